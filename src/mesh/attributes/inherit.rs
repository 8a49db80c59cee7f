//! How a mesh that a step makes takes its look from the meshes that it was made of.

use std::ops::Range;

use arrayvec::ArrayVec;
use foldhash::HashMap;
use glam::{Vec2, Vec3};

use super::seams::Wedges;
use super::values::{Term, mix};
use super::{Attributes, Color, Labels, Parts, Value};
use crate::mesh::center::OffCenter;
use crate::mesh::submesh::pick;
use crate::{Mesh, NONE, Result, memory};

/// Indices with weights, for a new point to be blended from: a row of equal shares, or up to three.
#[derive(Clone)]
pub(crate) struct Shares(Range<usize>, arrayvec::IntoIter<(u32, f32), 3>);

impl Shares {
    #[inline]
    pub fn equal<const N: usize>(indices: [u32; N]) -> Self {
        Self(0..0, ArrayVec::from_iter(indices.map(|index| (index, 1.0))).into_iter())
    }
}

impl Iterator for Shares {
    type Item = (u32, f32);

    #[inline]
    fn next(&mut self) -> Option<(u32, f32)> {
        self.0.next().map(|index| (index as u32, 1.0)).or_else(|| self.1.next())
    }
}

impl Mesh {
    /// The corners that the center of a cell lies between, given the mesh's `off_centers`.
    #[inline]
    pub(crate) fn center_shares(&self, cell: u32, off_centers: &[(u32, OffCenter)]) -> Shares {
        match off_centers.binary_search_by_key(&cell, |center| center.0) {
            Ok(at) => {
                let OffCenter { corners, weights, .. } = off_centers[at].1;
                let shares = [0, 1, 2].map(|k| (corners[k], weights[k] as f32));
                Shares(0..0, ArrayVec::from(shares).into_iter())
            }
            Err(_) => Shares(self.cells.range(cell), ArrayVec::new().into_iter()),
        }
    }

    /// Takes the origin of `old`, and for each cell the material and the object of an old one.
    pub(crate) fn inherit_cells(
        &mut self,
        old: &Mesh,
        old_cell: impl Fn(usize) -> u32,
    ) -> Result<()> {
        self.origin = old.origin;
        self.parts = old.parts.pick(self.cell_count(), old_cell)?;
        Ok(())
    }

    /// Sets the attributes that have seams in `old`: each corner takes the mean over the old corners
    /// that `sources` lists. The other attributes are the vertices', which the step blends first.
    pub(crate) fn inherit_corners<I: Iterator<Item: Term> + Clone>(
        &mut self,
        old: &Mesh,
        sources: impl Fn(usize) -> I,
    ) -> Result<()> {
        self.set_corner_attributes(old.corner_attributes.blend(self.corners().len(), sources)?)
    }

    /// Takes all from `old`, whose cells were cut into these with no new vertex. `old_cells` gives the
    /// old cell of each new one, with those of one old cell in a row.
    pub(crate) fn inherit_from_cut<C: AsRef<[u32]>>(
        &mut self,
        old: &Mesh,
        old_cells: impl FnOnce() -> Result<C>,
    ) -> Result<()> {
        (self.attributes, self.origin) = (old.attributes.try_clone()?, old.origin);
        if !old.has_seams() && old.parts.is_empty() {
            return Ok(());
        }
        let old_cells = old_cells()?;
        let old_cells = old_cells.as_ref();
        if old.has_seams() {
            let mut corner_at: Vec<u32> = memory::zeroed(old.vertex_count())?;
            let (mut sources, mut current) = (memory::with_capacity(self.corners().len())?, NONE);
            for (vertices, &cell) in self.cells.iter().zip(old_cells) {
                if std::mem::replace(&mut current, cell) != cell {
                    for corner in old.cells.range(cell) {
                        corner_at[old.corners()[corner] as usize] = corner as u32;
                    }
                }
                sources.extend(vertices.iter().map(|&vertex| corner_at[vertex as usize]));
            }
            self.set_corner_attributes(old.corner_attributes.pick(&sources)?)?;
        }
        self.inherit_cells(old, |cell| old_cells[cell])
    }

    /// Takes the attributes, materials and objects of several meshes. `source` gives for each cell
    /// the piece and the cell there that it copies, corner for corner. Where pieces share a vertex
    /// and disagree, there is a seam. Equal materials become one, and so do objects of one name.
    pub(crate) fn inherit_from_pieces(
        &mut self,
        pieces: &[&Mesh],
        source: impl Fn(usize) -> (usize, u32),
    ) -> Result<()> {
        let corners = Attributes {
            colors: self.gather(pieces, &source)?,
            normals: self.gather(pieces, &source)?,
            uvs: self.gather(pieces, &source)?,
        };
        self.set_corner_attributes(corners)?;
        let (cells, parts) = (self.cell_count(), || pieces.iter().map(|piece| &piece.parts));
        self.parts = Parts {
            materials: merge(parts().map(|of| &of.materials), |it| &it.name, cells, &source)?,
            objects: merge(parts().map(|of| &of.objects), |name| name, cells, &source)?,
        };
        Ok(())
    }

    fn gather<T: Value>(
        &self,
        pieces: &[&Mesh],
        source: impl Fn(usize) -> (usize, u32),
    ) -> Result<Option<Vec<T>>> {
        if pieces.iter().all(|piece| T::buffer(&piece.attributes).is_none()) {
            return Ok(None);
        }
        let mut values = memory::with_capacity(self.corners().len())?;
        for (cell, vertices) in self.cells.iter().enumerate() {
            let (piece, old) = source(cell);
            let corners = pieces[piece].cells.range(old).map(|corner| corner as u32);
            match pieces[piece].corner_value::<T>() {
                Some(value) => values.extend(corners.map(value)),
                None => {
                    values.extend(std::iter::repeat_n(T::missing(self, vertices), corners.len()))
                }
            }
        }
        Ok(Some(values))
    }

    /// Moves the vertices along the surface, and leaves colors, normals and UVs where they were on it.
    ///
    /// `place` says where a corner's vertex has gone, on that corner's side of any seam: as old
    /// corners with weights, or `None` if it keeps its values. Of the corners of a vertex that agree
    /// only the first is asked, so they still agree afterwards. On an error nothing has changed.
    pub(crate) fn slide(
        &mut self,
        positions: Vec<Vec3>,
        place: impl Fn(u32) -> Option<[(u32, f32); 3]>,
    ) -> Result<()> {
        let mut moved = Mesh::trusted(positions, self.cells.try_clone()?);
        moved.attributes = self.attributes.try_clone()?;
        let corners = Attributes {
            colors: self.sample::<Color>(&place)?,
            normals: self.sample::<Vec3>(&place)?,
            uvs: self.sample::<Vec2>(&place)?,
        };
        moved.set_corner_attributes(corners)?;
        self.set_positions(moved.positions)?;
        (self.attributes, self.corner_attributes) = (moved.attributes, moved.corner_attributes);
        Ok(())
    }

    fn sample<T: Value>(
        &self,
        place: impl Fn(u32) -> Option<[(u32, f32); 3]>,
    ) -> Result<Option<Vec<T>>> {
        let Some(value) = self.corner_value::<T>() else { return Ok(None) };
        let Wedges { of_corner, first } = self.wedges(|corner| value(corner).key())?;
        let sampled = first.iter().map(|&corner| match corner {
            NONE => T::UNUSED,
            _ => place(corner).map_or(value(corner), |sources| mix(sources.into_iter(), value)),
        });
        pick(&memory::collect(sampled)?, &of_corner).map(Some)
    }
}

/// The labels of `cells` cells that come from several meshes.
fn merge<'a, T: Clone + PartialEq + 'a>(
    pieces: impl Iterator<Item = &'a Labels<T>>,
    name: impl Fn(&T) -> &String,
    cells: usize,
    source: impl Fn(usize) -> (usize, u32),
) -> Result<Labels<T>> {
    let (mut list, mut renumbered) = (Vec::new(), Vec::new());
    let mut by_name: HashMap<&String, u32> = HashMap::default();
    for labels in pieces {
        let mut numbers = memory::with_capacity(labels.list().len())?;
        memory::reserve_table(&mut by_name, labels.list().len())?;
        for item in labels.list() {
            let number = by_name.entry(name(item)).or_insert(NONE);
            if list.get(*number as usize) != Some(item) {
                *number = list.len() as u32;
                memory::push(&mut list, item.clone())?;
            }
            numbers.push(*number);
        }
        memory::push(&mut renumbered, (labels, numbers))?;
    }
    let label = |(piece, cell): (usize, u32)| {
        let (labels, numbers) = &renumbered[piece];
        numbers.get(labels.of(cell) as usize).copied().unwrap_or(NONE)
    };
    let count = if list.is_empty() { 0 } else { cells };
    Ok(Labels::new(list, memory::collect((0..count).map(source).map(label))?))
}
