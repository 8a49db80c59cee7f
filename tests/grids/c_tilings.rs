//! Tilings and wrapping through the C ABI.
