//! Moving AI maps and scenarios.
