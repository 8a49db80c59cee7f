//! Repeating tilings and Voronoi cells.
