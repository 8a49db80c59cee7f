//! What lies at a point, in an area or along a line.
