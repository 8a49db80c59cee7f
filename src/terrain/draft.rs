//! A chunk that is lifted by itself, and how such chunks come to agree.
//!
//! Two chunks round a shared vertex differently, so each would sample a slightly different height
//! there, and each knows only its own cells. A draft is a pure function of its chunk. A shared vertex
//! then takes its owner's height, and the sum of all drafts' normals in one order.

use glam::{Vec3, Vec3A};

use crate::chunks::{Patch, Stored};
use crate::mesh::for_each_edge;
use crate::{Result, VertexId, memory};

pub(super) struct Draft {
    pub flat: Patch,
    heights: Vec<f32>,
    /// For each vertex, the sum of the area vectors of this chunk's cells there.
    sums: Vec<Vec3>,
    /// The vertices that other chunks have too, in the order of their ids.
    rim: Vec<(u128, u32)>,
    epoch: u64,
}

impl Stored for Draft {
    const KIND: u8 = 200;

    fn bytes(&self) -> usize {
        self.flat.bytes() + 16 * self.heights.len() + size_of_val(self.rim.as_slice())
    }

    fn epoch(&self) -> Option<u64> {
        Some(self.epoch)
    }
}

/// An id as one number, which sorts faster.
fn number(VertexId { chunk, index }: VertexId) -> u128 {
    u128::from(chunk.bits()) << 32 | u128::from(index)
}

impl Draft {
    /// `lifted` has the position of each vertex of `flat` at its height. A chunk that `meets_itself`,
    /// round a world that wraps, has some vertices twice.
    pub fn new(
        (flat, meets_itself): (Patch, bool),
        mut heights: Vec<f32>,
        lifted: &[Vec3],
        epoch: u64,
    ) -> Result<Self> {
        let (mesh, mut sums) = (flat.mesh(), memory::zeroed::<Vec3>(lifted.len())?);
        for cell in mesh.cells.iter() {
            let at = |corner: usize| Vec3A::from(lifted[cell[corner] as usize]);
            let area = match cell.len() {
                4 => (at(2) - at(0)).cross(at(3) - at(1)),
                count => (2..count).map(|end| (at(end - 1) - at(0)).cross(at(end) - at(0))).sum(),
            };
            cell.iter().for_each(|&vertex| sums[vertex as usize] += Vec3::from(area));
        }
        let mut rim = Vec::new();
        if meets_itself {
            let entry = |vertex| (number(mesh.vertex_id(vertex)), vertex);
            rim = memory::collect((0..lifted.len() as u32).map(entry))?;
        } else if flat.has_neighbors() {
            let (links, mut noted) = (flat.links()?, Ok(()));
            // A rim closes, so each of its vertices starts one of its edges.
            for_each_edge(&mesh.cells, |corner, from, _| {
                if flat.target(links[corner]).is_none_or(|(chunk, _)| chunk != flat.chunk()) {
                    let entry = (number(mesh.vertex_id(from)), from);
                    noted = noted.clone().and_then(|()| memory::push(&mut rim, entry));
                }
            });
            noted?;
        }
        rim.sort_unstable();
        rim.dedup();
        for twins in rim.chunk_by(|a, b| a.0 == b.0).filter(|twins| twins.len() > 1) {
            let twins = twins.iter().map(|&(_, vertex)| vertex as usize);
            let (sum, mut first) = (twins.clone().map(|at| sums[at]).sum(), None);
            for at in twins {
                (sums[at], heights[at]) = (sum, *first.get_or_insert(heights[at]));
            }
        }
        Ok(Self { flat, heights, sums, rim, epoch })
    }

    /// The height and the normal of each vertex, not yet of unit length. `all` has this draft and
    /// those round it, in the order of their chunks.
    pub fn agreed<'a>(&self, all: impl Iterator<Item = &'a Self>) -> Result<(Vec<f32>, Vec<Vec3>)> {
        let (mut heights, mut sums) = (memory::copy(&self.heights)?, memory::copy(&self.sums)?);
        self.rim.iter().for_each(|&(_, vertex)| sums[vertex as usize] = Vec3::ZERO);
        for other in all {
            // Both rims are sorted, so one pass finds the vertices that they share.
            let (mut own, mut theirs) = (0, 0);
            while let (Some(&(a, vertex)), Some(&(b, twin))) =
                (self.rim.get(own), other.rim.get(theirs))
            {
                if a == b {
                    sums[vertex as usize] += other.sums[twin as usize];
                    if other.flat.mesh().vertex_id(twin).chunk == other.flat.chunk() {
                        heights[vertex as usize] = other.heights[twin as usize];
                    }
                }
                (own, theirs) = (own + usize::from(a <= b), theirs + usize::from(b < a));
            }
        }
        Ok((heights, sums))
    }
}
