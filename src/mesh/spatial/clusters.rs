//! The cells of a mesh in small, compact clusters, as seen from above.
//!
//! A query that meets many cells passes over a whole cluster at once, or reads its centers as vectors.

use glam::{DVec3, Vec2, Vec3Swizzles};

use super::tree::{Bounds, BoxTree};
use crate::{Mesh, Result, memory};

/// Cells in a cluster.
pub(crate) const LANES: usize = 16;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Cluster {
    /// Past `len`, the last cell comes again.
    pub cells: [u32; LANES],
    pub len: usize,
    /// The centers of the cells.
    pub xs: [f32; LANES],
    pub ys: [f32; LANES],
    /// A circle round all their corners.
    pub middle: Vec2,
    pub radius: f32,
    /// No corner is farther from its cell's center.
    pub cell_radius: f32,
}

#[derive(Debug, Clone)]
pub(crate) struct Clusters {
    pub all: Vec<Cluster>,
    pub tree: BoxTree<2>,
    /// The box round all vertices.
    pub bounds: [DVec3; 2],
}

impl Clusters {
    pub fn bytes(cells: usize) -> usize {
        let count = cells.div_ceil(LANES);
        count * size_of::<Cluster>() + BoxTree::<2>::bytes(count)
    }

    pub fn new(mesh: &Mesh) -> Result<Self> {
        let cells = 0..mesh.cell_count() as u32;
        let mut cells = memory::collect(cells.map(|cell| (cell, mesh.center_of(cell).xy())))?;
        split(&mut cells);
        let boxes =
            cells.chunks(LANES).enumerate().map(|(at, cells)| (at as u32, bounds(mesh, cells)));
        let boxes = memory::collect(boxes)?;
        let all = cells.chunks(LANES).zip(&boxes).map(|(cells, &(_, [min, max]))| {
            let lane = |lane: usize| cells[lane.min(cells.len() - 1)];
            let middle = Vec2::from(min) / 2.0 + Vec2::from(max) / 2.0;
            let reach = |cell: u32, from: Vec2| {
                let apart = |&at: &u32| mesh.exact(at).xy().distance(from.as_dvec2());
                (mesh.cells.of(cell).iter().map(apart).fold(0.0, f64::max) as f32).next_up()
            };
            Cluster {
                cells: std::array::from_fn(|at| lane(at).0),
                len: cells.len(),
                xs: std::array::from_fn(|at| lane(at).1.x),
                ys: std::array::from_fn(|at| lane(at).1.y),
                middle,
                radius: cells.iter().map(|&(cell, _)| reach(cell, middle)).fold(0.0, f32::max),
                cell_radius: cells.iter().map(|&(cell, at)| reach(cell, at)).fold(0.0, f32::max),
            }
        });
        let (min, max) = mesh.bounds().unwrap_or_default();
        let bounds = [min.as_dvec3(), max.as_dvec3()];
        Ok(Self { all: memory::collect(all)?, tree: BoxTree::new(boxes)?, bounds })
    }
}

fn bounds(mesh: &Mesh, cells: &[(u32, Vec2)]) -> Bounds<2> {
    let corners = cells.iter().flat_map(|&(cell, _)| mesh.cells.of(cell));
    span(corners.map(|&at| mesh.positions[at as usize].xy())).map(Into::into)
}

fn span(points: impl Iterator<Item = Vec2>) -> [Vec2; 2] {
    points.fold([Vec2::INFINITY, Vec2::NEG_INFINITY], |[min, max], at| [min.min(at), max.max(at)])
}

/// Halves the cells along their longer axis until each run of [`LANES`] lies together.
fn split(cells: &mut [(u32, Vec2)]) {
    if cells.len() <= LANES {
        return cells.sort_unstable_by_key(|&(cell, _)| cell);
    }
    let [min, max] = span(cells.iter().map(|&(_, center)| center));
    let (axis, half) = ((max - min).max_position(), cells.len().div_ceil(2 * LANES) * LANES);
    cells.select_nth_unstable_by(half, |a, b| a.1[axis].total_cmp(&b.1[axis]).then(a.0.cmp(&b.0)));
    let (first, second) = cells.split_at_mut(half);
    split(first);
    split(second);
}
