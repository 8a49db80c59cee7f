//! Rules for the solver, from files.
