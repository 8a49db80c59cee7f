//! Numbering the vertices of several chunks as one mesh.
//!
//! A chunk brings its inner points, then each group of its border that no earlier chunk brought,
//! then the centers of its single triangles.

use std::ops::Range;

use super::lattice::{GROUPS, owner, sharers};
use super::pairs::Pairs;
use super::template::Template;
use crate::chunks::count_ids;
use crate::{Chunk, VertexId};

/// Where a chunk's vertices stand in a mesh.
#[derive(Debug, Clone, Copy)]
pub struct Numbering {
    /// Its first vertex.
    pub start: u32,
    /// The first vertex of each group: before `start` if an earlier chunk brought it.
    groups: [u32; GROUPS],
    /// Its first center.
    pub centers: u32,
    pub end: u32,
}

impl Numbering {
    /// Numbers a chunk from `start` on, given the neighbors that are numbered already.
    pub fn new(template: &Template, pairs: Pairs, start: u32, earlier: [Option<&Self>; 6]) -> Self {
        let mut next = start + template.inner().len() as u32;
        let groups = std::array::from_fn(|group| {
            let brought = sharers(group)
                .find_map(|(direction, there)| Some(earlier[direction]?.groups[there]));
            brought.unwrap_or_else(|| {
                next += template.group(group).len() as u32;
                next - template.group(group).len() as u32
            })
        });
        Self { start, groups, centers: next, end: next + pairs.single_count() as u32 }
    }

    pub fn len(&self) -> usize {
        (self.end - self.start) as usize
    }

    /// The runs of the template's points that this chunk brings, in order, each with its group.
    pub fn brought(
        &self,
        template: &Template,
    ) -> impl Iterator<Item = (Range<usize>, Option<usize>)> {
        let groups = (0..GROUPS).filter(|&group| self.groups[group] >= self.start);
        std::iter::once((template.inner(), None))
            .chain(groups.map(|group| (template.group(group), Some(group))))
    }

    /// Writes the number in the mesh of each of the template's points.
    pub fn number_points(&self, template: &Template, numbers: &mut [u32]) {
        let groups = (0..GROUPS).map(|group| (template.group(group), self.groups[group]));
        for (points, first) in groups.chain([(template.inner(), self.start)]) {
            numbers[points].iter_mut().zip(first..).for_each(|(slot, number)| *slot = number);
        }
    }

    /// Writes the ids of the vertices that this chunk brings.
    pub fn write_ids(&self, template: &Template, chunk: Chunk, mut ids: &mut [VertexId]) {
        for (points, group) in self.brought(template) {
            let (owner, first) = group
                .map(|group| owner(chunk, group))
                .map_or((chunk, 0), |(owner, there)| (owner, template.group(there).start));
            let run;
            (run, ids) = ids.split_at_mut(points.len());
            count_ids(owner, first, run);
        }
        count_ids(chunk, template.points.len(), ids);
    }
}
