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
