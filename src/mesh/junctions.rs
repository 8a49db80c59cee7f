//! Cells that meet along an edge without sharing it, as in a T-junction.

use std::cmp::{max_by, min_by};
use std::ops::ControlFlow;

use glam::DVec3;

use super::spatial::BoxTree;
use super::{Csr, Mesh, NONE, cached, for_each_edge};
use crate::{Result, memory};

/// How far from an edge a vertex may lie that is on it, as a share of the edge's length.
pub(crate) const JUNCTION: f64 = 1e-4;
/// The edges that are tried at one vertex. Only a heap of duplicates has more.
const MOST_TRIED: usize = 1024;

impl Mesh {
    /// The pairs of cells whose border edges overlap, both ways round and in rising order. Edges with
    /// the same two ends do not count: a weld joins those.
    pub(crate) fn junctions(&self) -> Result<&[[u32; 2]]> {
        cached(&self.spatial.junctions, || self.find_junctions()).map(Vec::as_slice)
    }

    /// The cells that meet one in a junction.
    pub(crate) fn junctions_of(&self, cell: u32) -> Result<impl Iterator<Item = u32>> {
        let pairs = self.junctions()?;
        let pairs = pairs[pairs.partition_point(|pair| pair[0] < cell)..].iter();
        Ok(pairs.take_while(move |pair| pair[0] == cell).map(|pair| pair[1]))
    }

    /// The two vertices at the ends of what another cell has along a border edge, in the edge's order.
    pub(crate) fn junction_on(&self, edge: [u32; 2], other: u32) -> Result<Option<[u32; 2]>> {
        let (slack, line) = (self.lay()?.slack, edge.map(|vertex| self.exact(vertex)));
        let along = |vertex: &u32| (line[1] - line[0]).dot(self.exact(*vertex) - line[0]);
        let sides = self.cells.range(other).map(|corner| self.edge_at(corner as u32));
        let ends = sides.filter(|side| {
            let side = side.map(|vertex| self.exact(vertex));
            lies_along(side, line, slack) || lies_along(line, side, slack)
        });
        let order = |a: &u32, b: &u32| along(a).total_cmp(&along(b));
        let (first, last) = (ends.clone().flatten().min_by(order), ends.flatten().max_by(order));
        Ok(first
            .zip(last)
            .map(|(first, last)| [max_by(first, edge[0], order), min_by(last, edge[1], order)]))
    }

    /// The cells that one shares an edge with, or meets in a junction.
    pub(crate) fn cells_beside(&self, cell: u32) -> Result<impl Iterator<Item = u32>> {
        Ok(self.adjacency()?.of(cell).iter().copied().chain(self.junctions_of(cell)?))
    }

    /// The [`adjacency`](Self::adjacency) with the junctions, if there are any.
    pub(crate) fn adjacency_with_junctions(&self) -> Result<Option<Csr>> {
        if self.junctions()?.is_empty() {
            return Ok(None);
        }
        let (shared, mut all) = (self.adjacency()?, Csr::default());
        for (neighbors, cell) in shared.iter().zip(0..) {
            let more = self.junctions_of(cell)?.filter(|other| !neighbors.contains(other));
            for other in neighbors.iter().copied().chain(more) {
                memory::push(&mut all.items, other)?;
            }
            all.end_row()?;
        }
        Ok(Some(all))
    }

    fn find_junctions(&self) -> Result<Vec<[u32; 2]>> {
        let (across, slack) = (self.across_join()?, self.lay()?.slack);
        let mut border = memory::with_capacity(across.iter().filter(|&&at| at == NONE).count())?;
        for_each_edge(&self.cells, |corner, from, to| {
            if across[corner] == NONE {
                border.push((corner as u32, [from, to]));
            }
        });
        let ends = |edge: usize| border[edge].1.map(|vertex| self.exact(vertex));
        let cell =
            |edge: usize| self.cells.offsets.partition_point(|&at| at <= border[edge].0) as u32 - 1;
        let bounds = |edge: usize| {
            let [from, to] = ends(edge);
            let margin = 2.0 * slack + JUNCTION * from.distance(to);
            let bounds = [from.min(to) - margin, from.max(to) + margin];
            (edge as u32, bounds.map(|corner| corner.as_vec3().to_array()))
        };
        let (tree, mut pairs) =
            (BoxTree::new(memory::collect((0..border.len()).map(bounds))?)?, Vec::new());
        for (edge, (_, vertices)) in border.iter().enumerate() {
            // Of two edges that overlap, the shorter has an end on the longer.
            for &vertex in vertices {
                let (mut tried, mut pushed) = (0, Ok(()));
                _ = tree.within([self.positions[vertex as usize].to_array(); 2], |other| {
                    let other = other as usize;
                    if lies_along(ends(edge), ends(other), slack) && cell(edge) != cell(other) {
                        pushed = memory::reserve(&mut pairs, 2).map(|()| {
                            pairs.extend([[cell(edge), cell(other)], [cell(other), cell(edge)]]);
                        });
                    }
                    tried += 1;
                    match tried < MOST_TRIED && pushed.is_ok() {
                        true => ControlFlow::Continue(()),
                        false => ControlFlow::Break(()),
                    }
                });
                pushed?;
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        Ok(pairs)
    }
}

/// Whether an edge overlaps one that is no shorter and has other ends.
fn lies_along(short: [DVec3; 2], [start, end]: [DVec3; 2], slack: f64) -> bool {
    let (along, length) = (end - start).normalize_and_length();
    let [a, b] = short.map(|point| along.dot(point - start));
    let (from, to, near) = (a.min(b), a.max(b), slack + JUNCTION * length);
    to - from <= length + near
        && to.min(length) - from.max(0.0) > 2.0 * slack + JUNCTION * (to - from)
        && (from.abs() > near || (to - length).abs() > near)
        && short.iter().all(|&point| along.cross(point - start).length() <= near)
}
