//! The kinds of graph that a finite map can be.

use super::lattice::Lattice;
use super::links::Links;
use super::regular::Regular;

#[derive(Debug)]
pub(super) enum Shape {
    Mesh(Links),
    Squares(Lattice),
    Regular(Regular),
}

impl Shape {
    /// A distance along the ground that no step falls below.
    #[inline]
    pub fn least_run(&self) -> f64 {
        match self {
            Self::Squares(_) => 1.0,
            Self::Mesh(_) => 0.0,
            Self::Regular(grid) => grid.least_run,
        }
    }

    /// The exact length of a step between neighbors.
    #[inline]
    pub fn length(&self, from: u32, to: u32) -> f64 {
        match self {
            Self::Squares(lattice) => lattice.exact_length(from, to),
            Self::Mesh(links) => links.length(from, to),
            Self::Regular(grid) => grid.length(from, to).unwrap_or(f64::INFINITY),
        }
    }
}

/// Compiles `$body` once for each kind of graph, so that inner loops hold no dispatch.
macro_rules! with_graph {
    ($shape:expr, |$graph:ident| $body:expr) => {
        match $shape {
            $crate::path::shape::Shape::Mesh($graph) => $body,
            $crate::path::shape::Shape::Squares($graph) => $body,
            $crate::path::shape::Shape::Regular($graph) => $body,
        }
    };
}

/// As `with_graph`, for a map with its edges, slopes and links.
macro_rules! with_steps {
    ($map:expr, |$graph:ident| $body:expr) => {
        if $map.has_rules() {
            let $graph = &$crate::path::ruled::Ruled::new($map);
            $body
        } else {
            with_graph!(&$map.shape, |$graph| $body)
        }
    };
}
