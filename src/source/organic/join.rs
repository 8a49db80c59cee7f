//! Numbering the vertices of several chunks as one mesh.
//!
//! A chunk brings its inner points, then each group of its border that no earlier chunk brought,
//! then the centers of its single triangles.

use std::ops::Range;

use super::lattice::{GROUPS, owner, sharers};
use super::template::Template;
use crate::chunks::count_ids;
use crate::{Chunk, VertexId};

/// A bit for each group of a chunk's border.
pub type Groups = u16;
pub const ALL_GROUPS: Groups = (1 << GROUPS) - 1;

/// The groups that a chunk brings, given which of its neighbors come before it.
pub fn brought_groups(earlier: [bool; 6]) -> Groups {
    let is_new = |&group: &usize| sharers(group).all(|(direction, _)| !earlier[direction]);
    (0..GROUPS).filter(is_new).map(|group| 1 << group).sum()
}

/// How many points a chunk's inside and some of its groups have. A corner is one point.
pub fn brought_points(template: &Template, groups: Groups) -> usize {
    let [sides, corners] = [groups & 0b11_1111, groups >> 6].map(|bits| bits.count_ones() as usize);
    template.inner().len() + sides * template.group(0).len() + corners
}

/// The runs of the template's points that a chunk brings, in order, each with its group.
pub fn brought_runs(
    template: &Template,
    groups: Groups,
) -> impl Iterator<Item = (Range<usize>, Option<usize>)> {
    let groups = (0..GROUPS).filter(move |group| groups >> group & 1 != 0);
    std::iter::once((template.inner(), None))
        .chain(groups.map(|group| (template.group(group), Some(group))))
}

/// Where a chunk's vertices stand in a mesh.
pub struct Numbering {
    /// Its first vertex.
    start: u32,
    brought: Groups,
    /// The first vertex of each group: before `start` if an earlier chunk brought it.
    groups: [u32; GROUPS],
    /// Its first center.
    pub centers: u32,
}

impl Numbering {
    /// A chunk and its `neighbors` in the mesh are given as their first vertex and what they bring.
    pub fn new(
        template: &Template,
        own: (u32, Groups),
        neighbors: [Option<(u32, Groups)>; 6],
    ) -> Self {
        let first = |(start, brought): (u32, Groups), group: usize| {
            (brought >> group & 1 != 0)
                .then(|| start + brought_points(template, brought & ((1 << group) - 1)) as u32)
        };
        let groups = std::array::from_fn(|group| {
            let shared = || {
                sharers(group).find_map(|(direction, there)| first(neighbors[direction]?, there))
            };
            first(own, group).or_else(shared).expect("one of those that share a group brings it")
        });
        let (start, brought) = own;
        Self { start, brought, groups, centers: start + brought_points(template, brought) as u32 }
    }

    /// Writes the number in the mesh of each of the template's points.
    #[inline(always)]
    pub fn number_points(&self, template: &Template, numbers: &mut [u32]) {
        let groups = (0..GROUPS).map(|group| (template.group(group), self.groups[group]));
        for (points, first) in groups.chain([(template.inner(), self.start)]) {
            numbers[points].iter_mut().zip(first..).for_each(|(slot, number)| *slot = number);
        }
    }

    /// Writes the ids of the vertices that this chunk brings.
    pub fn write_ids(&self, template: &Template, chunk: Chunk, mut ids: &mut [VertexId]) {
        for (points, group) in brought_runs(template, self.brought) {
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
