//! The organic grid on a sphere.
