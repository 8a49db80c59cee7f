//! Wave function collapse.

mod endless;
mod rules;
mod solver;
