//! Where a surface ends, even if cells that are degenerate, doubled or two-sided lie on its rim.

use glam::{DVec3, Vec3};

use super::{Mesh, NONE, for_each_edge};
use crate::base::gather::gather_runs;
use crate::base::random::hash;
use crate::{Result, memory};

/// Cells on an edge lie on one another if they are within a tenth of a degree.
const SAME_SIDE_COSINE: f64 = 1.0 - 1.5e-6;

impl Mesh {
    /// The number of edges where the surface ends: those with cells on one side only.
    ///
    /// Cells that lie on one another count as one, and a cell without area adds no side.
    pub fn border_edge_count(&self) -> Result<usize> {
        let (across, mut count) = (self.across()?, 0);
        self.for_each_open_edge(|from, to| count += usize::from(from != to))?;
        if self.is_one_layer()? {
            return Ok(count);
        }
        let (normals, owners) = (self.cell_normals()?, self.corner_cells()?);
        let mut one_sided = memory::with_capacity(across.len() / 2)?;
        for_each_edge(&self.cells, |corner, from, to| {
            let (mut side, mut slivers, mut solids) = (DVec3::ZERO, 0, 0);
            for member in ring(across, corner) {
                let along = self.exact(to) - self.exact(from);
                let along = if self.corners()[member] == from { along } else { -along };
                let inward = normals[owners[member] as usize].as_dvec3().cross(along);
                let lengths = (inward.length_squared() * side.length_squared()).sqrt();
                if inward == DVec3::ZERO {
                    slivers += 1;
                } else if inward.dot(side) < SAME_SIDE_COSINE * lengths {
                    return;
                } else {
                    (side, solids) = (inward, solids + 1);
                }
            }
            // One sliver may fill a crack and lead on. Two lead back to each other.
            if solids > 0 && slivers % 2 == 0 {
                one_sided.push(corner as u32);
            }
        });
        if !one_sided.is_empty() {
            let originals = self.doubled_corners()?;
            let counts = |&at: &usize| {
                originals[at] as usize == at && normals[owners[at] as usize] != Vec3::ZERO
            };
            // A front and a back may be cut differently. More cells than that are a branch.
            count += one_sided
                .iter()
                .filter(|&&at| ring(across, at as usize).filter(counts).count() <= 2)
                .count();
        }
        Ok(count)
    }

    /// Calls `visit(from, to)` for each edge that has no length or is not shared.
    #[inline]
    pub(super) fn for_each_open_edge(&self, mut visit: impl FnMut(u32, u32)) -> Result<()> {
        const BLOCK: usize = 32;
        let (offsets, corners, mut cell) = (self.cells.offsets(), self.corners(), 0);
        for (block, first) in self.across()?.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            // Few blocks have one, and this test vectorizes.
            if block.iter().fold(false, |any, &other| any | (other == NONE)) {
                for (_, corner) in block.iter().zip(first..).filter(|(other, _)| **other == NONE) {
                    if offsets[cell + 1] as usize <= corner {
                        // Most often it is the next cell, but an inner run of cells may lie between.
                        cell += 1;
                        if offsets[cell + 1] as usize <= corner {
                            cell +=
                                offsets[cell + 1..].partition_point(|&end| end as usize <= corner);
                        }
                    }
                    let is_last = corner + 1 == offsets[cell + 1] as usize;
                    visit(
                        corners[corner],
                        corners[if is_last { offsets[cell] as usize } else { corner + 1 }],
                    );
                }
            }
        }
        Ok(())
    }

    /// A quick yes for a grid or a terrain, where no cell can lie on its neighbor.
    pub(super) fn is_one_layer(&self) -> Result<bool> {
        Ok(self.cells.iter().all(|cell| self.faces_up(cell)) && self.is_oriented()?)
    }

    #[inline]
    fn faces_up(&self, vertices: &[u32]) -> bool {
        let at = |vertex: u32| self.positions[vertex as usize].truncate();
        match *vertices {
            [a, b, c] => (at(b) - at(a)).perp_dot(at(c) - at(a)) > 0.0,
            [a, b, c, d] => (at(c) - at(a)).perp_dot(at(d) - at(b)) > 0.0,
            _ => self.area_vector(vertices).z > 0.0,
        }
    }

    /// Whether every edge that is shared has two cells, which run along it in opposite directions.
    pub(super) fn is_oriented(&self) -> Result<bool> {
        let (across, corners) = (self.across()?, self.corners());
        // A ring of two has as many corners that name a later one as an earlier one.
        let rise = |(&other, corner): (&u32, u32)| {
            i32::from(other > corner && other != NONE) - i32::from(other < corner)
        };
        let alike = |(&other, vertex): (&u32, &u32)| corners.get(other as usize) == Some(vertex);
        let runs = gather_runs(across.len(), 1 << 16, |run| {
            let (across, numbers) = (&across[run.clone()], run.start as u32..run.end as u32);
            let any_alike = across.iter().zip(&corners[run]).any(alike);
            Ok((!any_alike).then(|| across.iter().zip(numbers).map(rise).sum::<i32>()))
        })?;
        Ok(runs.into_iter().sum::<Option<i32>>() == Some(0))
    }

    /// For each corner, the corner that it doubles, or else itself.
    ///
    /// A cell doubles an earlier one if they share an edge and have their corners at the same
    /// points, wound either way.
    pub(super) fn doubled_corners(&self) -> Result<Vec<u32>> {
        let (across, owners) = (self.across()?, self.corner_cells()?);
        let point = |&vertex: &u32| {
            // Adding 0 turns -0 into 0.
            let [x, y, z] = (self.positions[vertex as usize] + 0.0).to_array().map(f32::to_bits);
            hash(u64::from(x) << 32 | u64::from(y), z.into())
        };
        let shape = |cell: &[u32]| cell.iter().map(point).fold(0, u64::wrapping_add);
        let shapes = memory::collect(self.cells.iter().map(shape))?;
        let mut originals = memory::collect(0..across.len() as u32)?;
        // Each cell is compared with one other at most, which keeps the time linear.
        let mut compared: Vec<bool> = memory::zeroed(self.cell_count())?;
        let mut members = Vec::new();
        for corner in 0..across.len() {
            members.clear();
            for member in ring(across, corner) {
                memory::push(&mut members, (shapes[owners[member] as usize], member))?;
            }
            members.sort_unstable();
            for alike in members.chunk_by(|a, b| a.0 == b.0) {
                for &(_, member) in &alike[1..] {
                    let cells = [owners[alike[0].1], owners[member]];
                    if cells[0] != cells[1]
                        && !std::mem::replace(&mut compared[cells[1] as usize], true)
                    {
                        self.mark_if_doubled([alike[0].1, member], cells, &mut originals);
                    }
                }
            }
        }
        for corner in 0..originals.len() {
            originals[corner] = originals[originals[corner] as usize];
        }
        Ok(originals)
    }

    /// Compares two cells, starting from two corners of theirs on one edge.
    fn mark_if_doubled(&self, starts: [usize; 2], cells: [u32; 2], originals: &mut [u32]) {
        let [old, new] = cells.map(|cell| self.cells.range(cell));
        let (count, alike) = (new.len(), self.corners()[starts[0]] == self.corners()[starts[1]]);
        let pairs = (0..count).map(|k| {
            let along = starts[0] - old.start + if alike { k } else { count + 1 - k };
            (old.start + along % count, new.start + (starts[1] - new.start + k) % count)
        });
        let at = |corner: usize| self.positions[self.corners()[corner] as usize];
        if old.len() == count && pairs.clone().all(|(old, new)| at(old) == at(new)) {
            pairs.for_each(|(old, new)| originals[new] = old as u32);
        }
    }
}

/// Whether a cell has only two vertices or one, so that it is a line wherever they go.
pub(super) fn is_collapsed(vertices: &[u32]) -> bool {
    let mut others = vertices.iter().filter(|&&vertex| vertex != vertices[0]);
    others.next().is_none_or(|second| others.all(|vertex| vertex == second))
}

/// The corners on a shared edge if `corner` is the first of them, and otherwise none.
fn ring(across: &[u32], corner: usize) -> impl Iterator<Item = usize> {
    let is_first = across[corner] != NONE && across[corner] as usize > corner;
    let next = move |&member: &usize| Some(across[member] as usize).filter(|&next| next != corner);
    std::iter::successors(is_first.then_some(corner), next)
}
