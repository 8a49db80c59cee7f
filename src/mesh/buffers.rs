//! The buffers of a mesh, and the check that they pass where they enter.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, Vec3};

use super::spatial::Spatial;
use super::{Attributes, Csr, Ids, Origin, Parts};
use crate::base::gather::holds_for_all;
use crate::{Result, check, limits, memory};

/// A wrapped world is laid flat, so the vertices of its rim come twice, a period apart.
#[derive(Debug)]
pub(crate) struct Join {
    pub period: DVec2,
    /// The corners whose edges meet across the rim.
    pub corners: Vec<[u32; 2]>,
    /// For each vertex, the next of its copies. They form a ring.
    pub next: Vec<u32>,
}

/// Vertices and the cells that they bound, in flat buffers.
///
/// A mesh is valid by construction: positions are finite, indices are in range, and every cell has
/// three corners or more, counter-clockwise. Triangles and adjacency are built on first use, unless
/// the maker already knew them.
///
/// ```
/// use quadrille::{Mesh, glam::vec3};
///
/// let positions = vec![vec3(0., 0., 0.), vec3(1., 0., 0.), vec3(1., 1., 0.), vec3(0., 1., 0.)];
/// let mesh = Mesh::from_triangles(positions, vec![0, 1, 2, 0, 2, 3])?;
/// assert_eq!(mesh.adjacency()?.of(0), [1]);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Mesh {
    pub(crate) positions: Vec<Vec3>,
    pub(crate) cells: Csr,
    pub(crate) attributes: Attributes,
    /// Those of the `attributes` that have seams, for each corner.
    pub(crate) corner_attributes: Attributes,
    pub(crate) parts: Parts,
    pub(crate) ids: Ids,
    pub(crate) origin: Origin,
    pub(crate) join: Option<Arc<Join>>,
    pub(crate) triangles: OnceLock<Vec<[u32; 3]>>,
    pub(crate) across: OnceLock<Vec<u32>>,
    pub(crate) adjacency: OnceLock<Csr>,
    pub(crate) spatial: Spatial,
}

impl Mesh {
    /// A mesh whose cell `i` has the vertices `corners[cell_offsets[i]..cell_offsets[i + 1]]`.
    pub fn new(positions: Vec<Vec3>, corners: Vec<u32>, cell_offsets: Vec<u32>) -> Result<Self> {
        Self::check_size(positions.len(), cell_offsets.len().saturating_sub(1), corners.len())?;
        ensure!(cell_offsets.first() == Some(&0), "cell_offsets must start with 0");
        let end = cell_offsets[cell_offsets.len() - 1];
        ensure!(
            end as usize == corners.len(),
            "cell_offsets ends with {end}; it must end with the number of corners, {}",
            corners.len()
        );
        for (cell, ends) in cell_offsets.windows(2).enumerate() {
            let count = i64::from(ends[1]) - i64::from(ends[0]);
            ensure!(count >= 3, "cell {cell} has {count} corners; a cell needs at least 3");
        }
        check_positions(&positions)?;
        // The maximum vectorizes, where a search that stops early does not.
        if let Some(vertex) =
            corners.iter().copied().max().filter(|&most| most as usize >= positions.len())
        {
            let corner = corners.iter().position(|&other| other == vertex).unwrap_or(0);
            let cell = cell_offsets.partition_point(|&offset| offset as usize <= corner) - 1;
            return Err(invalid!(
                "cell {cell} uses vertex {vertex}, which is out of range; there are {} vertices",
                positions.len()
            ));
        }
        Ok(Self::trusted(positions, Csr { offsets: cell_offsets, items: corners }))
    }

    /// A mesh of triangles, from three indices for each.
    pub fn from_triangles(positions: Vec<Vec3>, indices: Vec<u32>) -> Result<Self> {
        Self::check_size(positions.len(), indices.len() / 3, indices.len())?;
        ensure!(
            indices.len().is_multiple_of(3),
            "{} corners do not make whole triangles; give 3 for each",
            indices.len()
        );
        let Csr { offsets, items } = Csr::uniform(3, indices)?;
        Self::new(positions, items, offsets)
    }

    /// A mesh from a list of vertices for each cell.
    pub fn from_cells<C: AsRef<[u32]>>(
        positions: Vec<Vec3>,
        cells: impl IntoIterator<Item = C>,
    ) -> Result<Self> {
        let mut all = Csr::default();
        for cell in cells {
            let cell = cell.as_ref();
            Self::check_size(positions.len(), all.len() + 1, all.items.len() + cell.len())?;
            memory::reserve(&mut all.items, cell.len())?;
            all.items.extend_from_slice(cell);
            all.end_row()?;
        }
        Self::new(positions, all.items, all.offsets)
    }

    /// A mesh from a maker whose buffers are valid by construction.
    pub(crate) fn trusted(positions: Vec<Vec3>, cells: Csr) -> Self {
        Self {
            positions,
            cells,
            attributes: Attributes::default(),
            corner_attributes: Attributes::default(),
            parts: Parts::default(),
            ids: Ids::default(),
            origin: Origin::default(),
            join: None,
            triangles: OnceLock::new(),
            across: OnceLock::new(),
            adjacency: OnceLock::new(),
            spatial: Spatial::default(),
        }
    }

    /// Refuses a mesh past the limits. A maker calls it before it allocates.
    #[inline]
    pub(crate) fn check_size<N: TryInto<u128>>(vertices: N, cells: N, corners: N) -> Result<()> {
        check::count("cells", cells, limits::MAX_CELLS)?;
        check::count("vertices", vertices, limits::MAX_VERTICES)?;
        check::count("corners", corners, limits::MAX_CORNERS).map(drop)
    }

    /// A copy, or an error where `clone` would abort for want of memory.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            attributes: self.attributes.try_clone()?,
            corner_attributes: self.corner_attributes.try_clone()?,
            parts: self.parts.pick(self.cell_count(), |cell| cell as u32)?,
            ids: self.ids.try_clone()?,
            origin: self.origin,
            join: self.join.clone(),
            ..Self::trusted(memory::copy(&self.positions)?, self.cells.try_clone()?)
        })
    }

    /// The number of vertices.
    #[inline]
    pub fn vertex_count(&self) -> usize {
        self.positions.len()
    }

    /// The number of cells.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// The position of each vertex.
    #[inline]
    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    /// Moves every vertex. Normals that the mesh had are dropped, since they no longer fit.
    pub fn set_positions(&mut self, positions: Vec<Vec3>) -> Result<()> {
        check::one_each("positions", positions.len(), "vertex", self.vertex_count())?;
        check_positions(&positions)?;
        self.positions = positions;
        self.set_by_vertex::<Vec3>(None);
        self.triangles.take();
        self.spatial = Spatial::default();
        Ok(())
    }

    /// The vertices of each cell, counter-clockwise.
    #[inline]
    pub fn cells(&self) -> &Csr {
        &self.cells
    }

    /// The vertex of each corner, cell after cell.
    #[inline]
    pub fn corners(&self) -> &[u32] {
        &self.cells.items
    }
}

/// Meshes are equal if their vertices, cells, attributes, materials, objects, ids and origins are.
impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        (&self.positions, &self.cells, &self.attributes, &self.ids, self.origin.at)
            == (&other.positions, &other.cells, &other.attributes, &other.ids, other.origin.at)
            && (&self.corner_attributes, &self.parts) == (&other.corner_attributes, &other.parts)
    }
}

pub(crate) fn check_positions(positions: &[Vec3]) -> Result<()> {
    let numbers: &[f32] = bytemuck::cast_slice(positions);
    if !holds_for_all(numbers, |number| number.is_finite()) {
        let vertex = positions.iter().position(|position| !position.is_finite()).unwrap_or(0);
        return Err(invalid!(
            "vertex {vertex} is at {}; positions must be finite",
            positions[vertex]
        ));
    }
    Ok(())
}

/// The content of `slot`, built now if this is its first use.
#[inline]
pub(crate) fn cached<T>(slot: &OnceLock<T>, build: impl FnOnce() -> Result<T>) -> Result<&T> {
    match slot.get() {
        Some(built) => Ok(built),
        None => build().map(|built| slot.get_or_init(|| built)),
    }
}
