//! Regular grids, the plane and walls.
