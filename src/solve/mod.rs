//! Wave function collapse on any grid.
