//! Finding the edges where a mesh's look breaks, and cutting it open there for drawing.

use std::hash::Hash;

use foldhash::HashMap;
use glam::{Vec2, Vec3};

use super::{Color, Value};
use crate::mesh::Sources;
use crate::mesh::crease::is_sharp;
use crate::mesh::submesh::pick;
use crate::{Csr, Mesh, NONE, Result, memory};

/// The corners of each vertex, grouped by some key.
pub(super) struct Wedges {
    /// The group of each corner. That of a vertex's first corner has the vertex's number, and the
    /// others follow the last vertex.
    pub of_corner: Vec<u32>,
    /// The first corner of each group, or `NONE` for a vertex that no cell uses.
    pub first: Vec<u32>,
}

#[cfg(feature = "io")]
pub(crate) struct Indexed<'a, T: Clone> {
    pub values: std::borrow::Cow<'a, [T]>,
    pub of_corner: std::borrow::Cow<'a, [u32]>,
}

impl Mesh {
    /// For each corner, whether the cells on the edge that starts there differ in material, object,
    /// UV or color, or meet at a hard edge. It is `None` if no edge can be such.
    pub(crate) fn seam_edges(&self) -> Result<Option<Vec<bool>>> {
        if !self.has_seams() && self.parts.is_empty() {
            return Ok(None);
        }
        let (across, owners, corners) = (self.across()?, self.corner_cells()?, self.corners());
        let next = |corner: usize| {
            let cell = self.cells.range(owners[corner]);
            if corner + 1 == cell.end { cell.start } else { corner + 1 }
        };
        let own = &self.corner_attributes;
        // Normals that differ by less are only the facets of a curved surface that is shaded flat.
        let is_hard = |a: Vec3, b: Vec3| a != b && is_sharp(a.as_dvec3(), b.as_dvec3());
        let differ = |a: usize, b: usize| {
            own.uvs.as_ref().is_some_and(|uvs| uvs[a] != uvs[b])
                || own.colors.as_ref().is_some_and(|colors| colors[a] != colors[b])
                || own.normals.as_ref().is_some_and(|ways| is_hard(ways[a], ways[b]))
        };
        let is_seam = |(from, &other): (usize, &u32)| {
            if other == NONE {
                return false;
            }
            let (start, end) = (other as usize, next(other as usize));
            let (start, end) =
                if corners[start] == corners[from] { (start, end) } else { (end, start) };
            self.parts.of(owners[from]) != self.parts.of(owners[start])
                || differ(from, start)
                || differ(next(from), end)
        };
        memory::collect(across.iter().enumerate().map(is_seam)).map(Some)
    }

    /// The mesh as an engine draws it: with no [seams](Self::has_seams), so that
    /// [`fill`](Self::fill) loses nothing, and with one [run](Self::material_runs) for each material.
    ///
    /// A vertex on a seam gets a copy for each further side, after the last vertex, so cells are no
    /// longer neighbors there. Cells are sorted by material, and otherwise keep their order.
    ///
    /// ```
    /// use quadrille::{glam::Vec2, grid::SquareGrid};
    ///
    /// let mut mesh = SquareGrid::rectangle(2, 1, 1.0)?.mesh()?;
    /// mesh.set_corner_uvs([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].repeat(2))?;
    /// assert_eq!((mesh.vertex_count(), mesh.split_for_drawing()?.vertex_count()), (6, 8));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn split_for_drawing(&self) -> Result<Mesh> {
        self.split_for_drawing_traced().map(|(mesh, _)| mesh)
    }

    /// As [`split_for_drawing`](Self::split_for_drawing), with the old index of each vertex and of
    /// each cell.
    pub fn split_for_drawing_traced(&self) -> Result<(Mesh, Sources)> {
        self.split_in_order(self.cells_by_material()?, |_| 0)
    }

    /// As [`split_for_drawing_traced`](Self::split_for_drawing_traced), and cells share a vertex only
    /// if they have the same material and the same item of `groups`.
    pub(crate) fn split_by_material(&self, groups: &[u8]) -> Result<(Mesh, Sources)> {
        let owners = self.corner_cells()?;
        let group = |corner: u32| {
            let cell = owners[corner as usize];
            u64::from(self.parts.materials.of(cell)) << 8 | u64::from(groups[cell as usize])
        };
        self.split_in_order(self.cells_by_material()?, group)
    }

    fn cells_by_material(&self) -> Result<Vec<u32>> {
        let last = self.materials().len() as u32;
        let cells = 0..self.cell_count() as u32;
        let by_material = cells.map(|cell| (self.parts.materials.of(cell).min(last), cell));
        Ok(Csr::grouped(last as usize + 1, by_material)?.items)
    }

    /// The mesh with a vertex for each side of a seam, and its cells in the same order.
    #[cfg(feature = "io")]
    pub(crate) fn split_seams(&self) -> Result<Mesh> {
        Ok(self.split_in_order(memory::collect(0..self.cell_count() as u32)?, |_| 0)?.0)
    }

    /// Corners that are in different groups get different vertices too.
    fn split_in_order(
        &self,
        order: Vec<u32>,
        group: impl Fn(u32) -> u64,
    ) -> Result<(Mesh, Sources)> {
        fn key<T: Value>(mesh: &Mesh, corner: u32) -> [u32; 3] {
            T::buffer(&mesh.corner_attributes).map_or([0; 3], |own| own[corner as usize].key())
        }
        fn take<T: Value>(split: &mut Mesh, old: &Mesh, first: &[u32]) {
            let own = T::buffer(&old.corner_attributes).unwrap_or_default();
            for (value, &corner) in T::slot(&mut split.attributes).iter_mut().flatten().zip(first) {
                *value = own.get(corner as usize).copied().unwrap_or(*value);
            }
        }
        let Wedges { of_corner, first } = self.wedges(|at| {
            (key::<Color>(self, at), key::<Vec3>(self, at), key::<Vec2>(self, at), group(at))
        })?;
        Mesh::check_size(first.len(), 0, 0)?;
        let old_vertex =
            |(new, &corner)| self.corners().get(corner as usize).copied().unwrap_or(new as u32);
        let vertices = memory::collect(first.iter().enumerate().map(old_vertex))?;
        let mut cells = Csr::with_capacity(order.len(), of_corner.len())?;
        for &cell in &order {
            cells.items.extend_from_slice(&of_corner[self.cells.range(cell)]);
            cells.end_row()?;
        }
        let mut mesh = Mesh::trusted(pick(&self.positions, &vertices)?, cells);
        mesh.attributes = self.attributes.pick(&vertices)?;
        take::<Color>(&mut mesh, self, &first);
        take::<Vec3>(&mut mesh, self, &first);
        take::<Vec2>(&mut mesh, self, &first);
        mesh.parts = self.parts.pick(order.len(), |cell| order[cell])?;
        (mesh.ids, mesh.origin) = (self.ids.pick(&order, &vertices)?, self.origin);
        Ok((mesh, Sources { vertices, cells: order }))
    }

    /// An attribute as a list, with an item for each side of a seam, and each corner's index in it.
    #[cfg(feature = "io")]
    pub(crate) fn indexed<T: Value>(&self) -> Result<Option<Indexed<'_, T>>> {
        let Some(shared) = T::buffer(&self.attributes) else { return Ok(None) };
        let Some(own) = T::buffer(&self.corner_attributes) else {
            return Ok(Some(Indexed { values: shared.into(), of_corner: self.corners().into() }));
        };
        let Wedges { of_corner, first } = self.wedges(|corner| own[corner as usize].key())?;
        let values = first.iter().map(|&at| own.get(at as usize).copied().unwrap_or(T::UNUSED));
        Ok(Some(Indexed { values: memory::collect(values)?.into(), of_corner: of_corner.into() }))
    }

    /// Only corners that differ from the first of their vertex are hashed, and most do not.
    pub(super) fn wedges<K: Eq + Hash>(&self, key: impl Fn(u32) -> K) -> Result<Wedges> {
        let mut first = memory::filled(self.vertex_count(), NONE)?;
        let mut of_corner = memory::copy(self.corners())?;
        let mut others = HashMap::default();
        for (wedge, corner) in of_corner.iter_mut().zip(0..) {
            let earliest = &mut first[*wedge as usize];
            *earliest = corner.min(*earliest);
            if key(*earliest) != key(corner) {
                memory::reserve_table(&mut others, 1)?;
                *wedge = *others.entry((*wedge, key(corner))).or_insert(first.len() as u32);
                if *wedge as usize == first.len() {
                    memory::push(&mut first, corner)?;
                }
            }
        }
        Ok(Wedges { of_corner, first })
    }
}
