//! Moving AI maps.
