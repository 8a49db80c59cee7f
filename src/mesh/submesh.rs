//! The part of a mesh that chosen cells make up.
