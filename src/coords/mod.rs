//! Coordinates of hexes, squares and triangles.
