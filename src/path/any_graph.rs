//! The kinds of graph that a finite map can be.

use glam::DVec2;

use super::mesh_graph::MeshGraph;
use super::regular_graph::RegularGraph;
use super::square_graph::SquareGraph;
use super::step::Step;

#[derive(Debug)]
pub(super) enum AnyGraph {
    Mesh(MeshGraph),
    Squares(SquareGraph),
    Regular(RegularGraph),
}

impl AnyGraph {
    /// A distance along the ground that no step falls below.
    #[inline]
    pub fn least_run(&self) -> f64 {
        match self {
            Self::Squares(_) => 1.0,
            Self::Mesh(_) => 0.0,
            Self::Regular(grid) => grid.least_run,
        }
    }

    /// The length of a usual step, which sizes the buckets of a queue.
    pub fn usual_length(&self) -> f64 {
        match self {
            Self::Squares(_) => 1.0,
            Self::Mesh(mesh) => mesh.usual_length,
            Self::Regular(grid) => grid.usual_length,
        }
    }

    /// The size of a world that wraps.
    #[inline]
    pub fn period(&self) -> DVec2 {
        match self {
            Self::Squares(_) => DVec2::ZERO,
            Self::Mesh(mesh) => mesh.period.unwrap_or_default(),
            Self::Regular(grid) => grid.grid.period(),
        }
    }

    /// Whether many paths are of exactly one length.
    pub fn has_ties(&self) -> bool {
        !matches!(self, Self::Mesh(mesh) if mesh.step == Step::Distance)
    }
}

/// Compiles `$body` once for each kind of graph, so that inner loops hold no dispatch.
macro_rules! with_graph {
    ($any:expr, |$graph:ident| $body:expr) => {
        match $any {
            $crate::path::any_graph::AnyGraph::Mesh($graph) => $body,
            $crate::path::any_graph::AnyGraph::Squares($graph) => $body,
            $crate::path::any_graph::AnyGraph::Regular($graph) => $body,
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
            with_graph!(&$map.graph, |$graph| $body)
        }
    };
}
