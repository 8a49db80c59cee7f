//! One finished chunk.

use std::sync::{Arc, OnceLock};

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec3};

use super::sphere::{Chart, Frame, needs_space};
use crate::mesh::spatial::Spatial;
use crate::mesh::{Ids, Origin, cached};
use crate::{CellId, Chunk, Csr, Edge, Mesh, NONE, Result, VertexId, check, memory};

/// What lies across the edge that starts at a corner.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Link {
    /// The cell's index in its own patch, under a slot of four bits that names that patch.
    pub cell: u32,
    pub side: u32,
}

impl Link {
    /// The border of the grid.
    pub const OPEN: Self = Self { cell: NONE, side: NONE };
    pub const SLOT_SHIFT: u32 = 28;

    #[inline]
    pub fn new(slot: usize, cell: u32, side: u32) -> Self {
        Self { cell: (slot as u32) << Self::SLOT_SHIFT | cell, side }
    }

    /// The links between the cells of one mesh, which is in `slot`.
    pub fn within(mesh: &Mesh, slot: usize) -> Result<Vec<Self>> {
        let cells = mesh.corner_cells()?;
        let link = |&corner: &u32| match cells.get(corner as usize) {
            Some(&cell) => Self::new(slot, cell, corner - mesh.cells.offsets[cell as usize]),
            None => Self::OPEN,
        };
        memory::collect(mesh.across_join()?.iter().map(link))
    }
}

/// One chunk of a grid: a flat mesh that knows its place and, across each edge, the cell and the side.
#[derive(Debug)]
// What picking reads comes first, in one cache line with the count of references.
#[repr(C)]
pub struct Patch {
    mesh: Arc<Mesh>,
    /// How it looks from above, if it lies on a sphere.
    chart: Option<Box<Chart>>,
    chunk: Chunk,
    /// The chunk in each slot of a link.
    slots: ArrayVec<Chunk, 9>,
    /// One for each corner. A whole mesh builds them on first use.
    links: OnceLock<Vec<Link>>,
    vertex_cells: OnceLock<Csr>,
    center: DVec3,
    ups: OnceLock<Option<Vec<Vec3>>>,
    most_bytes: OnceLock<usize>,
    /// The height of the ground at each vertex, if the grid has a terrain.
    heights: Option<Vec<f32>>,
    /// How often the ground had been edited when this was made, if it can be.
    pub(super) epoch: Option<u64>,
}

impl Patch {
    /// A chunk among others. `mesh` counts from `center`, and the number in each id that the chunk
    /// owns is its index there.
    pub(crate) fn new(
        (chunk, center): (Chunk, DVec3),
        mut mesh: Mesh,
        vertex_ids: Vec<VertexId>,
        slots: ArrayVec<Chunk, 9>,
        links: Vec<Link>,
    ) -> Result<Self> {
        let mut cell_ids = memory::zeroed(mesh.cell_count())?;
        count_ids(chunk, 0, &mut cell_ids);
        mesh.ids = Ids::new(cell_ids, vertex_ids);
        mesh.origin = Origin { at: center, chunk: Some(chunk) };
        let (mesh, vertex_cells) = (Arc::new(mesh), OnceLock::new());
        let (links, heights, epoch) = (links.into(), None, None);
        Ok(Self {
            chunk,
            center,
            mesh,
            slots,
            links,
            vertex_cells,
            chart: None,
            ups: OnceLock::new(),
            most_bytes: OnceLock::new(),
            heights,
            epoch,
        })
    }

    /// The same chunk, as one of a sphere round the origin.
    pub(crate) fn on_sphere(self, frame: Frame) -> Self {
        Self { chart: Some(Chart::new(frame)), ..self }
    }

    /// The unit vector that points up at each vertex of the mesh, unless that is +Z. It points outward
    /// on a planet, and along the normals of a mesh that is closed.
    pub fn ups(&self) -> Result<Option<&[Vec3]>> {
        let outward = |vertex| self.vertex_point(vertex).normalize_or(DVec3::Z).as_vec3();
        let ups = cached(&self.ups, || match self.chart {
            Some(_) => memory::collect((0..self.mesh.vertex_count() as u32).map(outward)).map(Some),
            None if !self.has_neighbors() && self.mesh.is_closed()? => {
                self.mesh.outward().map(Some)
            }
            None => Ok(None),
        });
        ups.map(Option::as_deref)
    }

    /// Its cells as seen from above, in X and Y. On a plane that is its mesh.
    #[inline]
    pub(crate) fn plan(&self) -> Result<&Mesh> {
        match &self.chart {
            None => Ok(&self.mesh),
            Some(chart) => chart.plan(&self.mesh, self.center),
        }
    }

    /// Where an absolute point lies in the [plan](Self::plan) of the copy of this chunk at `center`.
    #[inline]
    pub(crate) fn flatten(&self, point: DVec3, center: DVec3) -> DVec2 {
        match &self.chart {
            None => point.truncate() - center.truncate(),
            Some(chart) => chart.frame.flatten(point),
        }
    }

    /// Refuses a chunk whose points X and Y cannot name.
    #[inline]
    pub(super) fn flat(&self) -> Result<&Self> {
        if self.chart.is_none() { Ok(self) } else { Err(needs_space()) }
    }

    /// The one chunk of a grid that is a mesh.
    pub(super) fn whole(mesh: Arc<Mesh>) -> Self {
        let (chunk, (links, vertex_cells)) = (Chunk::ORIGIN, Default::default());
        let slots = ArrayVec::from_iter([chunk]);
        let (center, heights, epoch) = (DVec3::ZERO, None, None);
        Self {
            chunk,
            center,
            mesh,
            slots,
            links,
            vertex_cells,
            chart: None,
            ups: OnceLock::new(),
            most_bytes: OnceLock::new(),
            heights,
            epoch,
        }
    }

    /// This chunk with a mesh of the same cells, whose vertices a terrain has lifted.
    pub(crate) fn lifted(&self, mesh: Mesh, heights: Vec<f32>, epoch: u64) -> Result<Self> {
        let links = self.links.get().map(|links| memory::copy(links)).transpose()?;
        Ok(Self {
            mesh: Arc::new(mesh),
            slots: self.slots.clone(),
            links: links.map_or_else(OnceLock::new, OnceLock::from),
            vertex_cells: OnceLock::new(),
            chart: self.chart.as_ref().map(|chart| Chart::new(chart.frame)),
            ups: OnceLock::new(),
            most_bytes: OnceLock::new(),
            heights: Some(heights),
            epoch: Some(epoch),
            ..*self
        })
    }

    /// The height of the ground at each vertex of the mesh, if the grid has a terrain. Under the sea
    /// it is that of the sea's bed, where the mesh shows its surface.
    #[inline]
    pub fn heights(&self) -> Option<&[f32]> {
        self.heights.as_deref()
    }

    /// The chunk.
    #[inline]
    pub fn chunk(&self) -> Chunk {
        self.chunk
    }

    /// Where in the grid to draw its mesh.
    #[inline]
    pub fn center(&self) -> DVec3 {
        self.center
    }

    /// Its mesh, counted from its center.
    #[inline]
    pub fn mesh(&self) -> &Arc<Mesh> {
        &self.mesh
    }

    /// The cell and the side across each edge of the mesh's cell with this index, in other chunks
    /// too. On the border of a grid it is [`Edge::NONE`].
    pub fn across(&self, cell: u32) -> Result<impl ExactSizeIterator<Item = Edge>> {
        check::index("cell", cell, self.mesh.cell_count())?;
        Ok(self.links_of(cell)?.iter().map(|&link| self.edge(link)))
    }

    #[inline]
    pub(crate) fn links(&self) -> Result<&[Link]> {
        cached(&self.links, || Link::within(&self.mesh, 0)).map(Vec::as_slice)
    }

    #[inline]
    pub(crate) fn links_of(&self, cell: u32) -> Result<&[Link]> {
        Ok(&self.links()?[self.mesh.cells.range(cell)])
    }

    /// The chunk that a link leads to, and the cell's index in that chunk's patch.
    #[inline]
    pub(crate) fn target(&self, link: Link) -> Option<(Chunk, u32)> {
        let chunk = self.slots.get((link.cell >> Link::SLOT_SHIFT) as usize)?;
        Some((*chunk, link.cell & ((1 << Link::SLOT_SHIFT) - 1)))
    }

    /// The id of a cell of the mesh. Among chunks, that takes no look-up.
    #[inline]
    pub(crate) fn cell_id(&self, index: u32) -> CellId {
        if self.has_neighbors() {
            CellId { chunk: self.chunk, index }
        } else {
            self.mesh.cell_id(index)
        }
    }

    #[inline]
    pub(crate) fn edge(&self, link: Link) -> Edge {
        let cell = match self.target(link) {
            Some((chunk, index)) if self.has_neighbors() => CellId { chunk, index },
            Some((_, index)) => self.mesh.cell_id(index),
            None => CellId::NONE,
        };
        Edge { cell, side: link.side }
    }

    /// Whether other chunks lie all round it. Its cells are then wound alike, and close round every
    /// vertex.
    #[inline]
    pub(crate) fn has_neighbors(&self) -> bool {
        self.slots.len() > 1
    }

    /// The cells of this patch that use a vertex.
    #[inline]
    pub(super) fn cells_at_vertex(&self, vertex: u32) -> Result<&[u32]> {
        Ok(cached(&self.vertex_cells, || self.mesh.vertex_cells())?.of(vertex))
    }

    /// Where a vertex of the mesh lies in the grid.
    #[inline]
    pub(crate) fn vertex_point(&self, vertex: u32) -> DVec3 {
        self.center + self.mesh.positions[vertex as usize].as_dvec3()
    }

    /// Where the center of a cell of the mesh lies in the grid.
    #[inline]
    pub(crate) fn cell_point(&self, cell: u32) -> DVec3 {
        self.center + self.mesh.center_of(cell).as_dvec3()
    }

    /// The index of a cell in the mesh, or an error if there is no such cell.
    #[inline(always)]
    pub(crate) fn cell(&self, cell: CellId) -> Result<u32> {
        if self.has_neighbors()
            && cell.chunk == self.chunk
            && (cell.index as usize) < self.mesh.cell_count()
        {
            return Ok(cell.index);
        }
        self.search_cell(cell)
    }

    #[inline(never)]
    fn search_cell(&self, cell: CellId) -> Result<u32> {
        self.mesh.index_of_cell(cell)?.ok_or_else(|| missing("cell", cell.into()))
    }

    #[inline]
    pub(crate) fn vertex(&self, vertex: VertexId) -> Result<u32> {
        self.mesh.index_of_vertex(vertex)?.ok_or_else(|| missing("vertex", vertex.into()))
    }

    /// About its size before anything is asked of it.
    pub(crate) fn bytes(&self) -> usize {
        let ids = 12 * (self.mesh.vertex_count() + self.mesh.cell_count());
        let (links, heights) = (8 * self.mesh.corners().len(), self.heights().unwrap_or_default());
        size_of::<(Self, Mesh)>() + self.mesh.bytes() + ids + links + size_of_val(heights)
    }

    /// Its size once all that a mesh builds on first use is built.
    pub(super) fn most_bytes(&self) -> usize {
        *self.most_bytes.get_or_init(|| self.count_most_bytes())
    }

    fn count_most_bytes(&self) -> usize {
        let (cells, corners) = (self.mesh.cell_count(), self.mesh.corners().len());
        let own = self.bytes() + 4 * (self.mesh.vertex_count() + corners);
        let (triangles, across, adjacency) =
            (12 * (corners - 2 * cells), 4 * corners, 4 * (cells + corners));
        let plan = self.chart.as_ref().map_or(0, |_| size_of::<Chart>() + 2 * self.mesh.bytes());
        own + plan + triangles + across + adjacency + Spatial::most_bytes(&self.mesh)
    }
}

impl Mesh {
    /// About the bytes of its positions, cells and attributes.
    pub(crate) fn bytes(&self) -> usize {
        let attributes = |of: &crate::mesh::Attributes| {
            size_of_val(of.colors.as_deref().unwrap_or_default())
                + size_of_val(of.normals.as_deref().unwrap_or_default())
                + size_of_val(of.uvs.as_deref().unwrap_or_default())
        };
        let labels = if self.parts.is_empty() { 0 } else { 8 * self.cell_count() };
        let shape = 12 * self.vertex_count() + 4 * (self.cell_count() + self.corners().len());
        shape + attributes(&self.attributes) + attributes(&self.corner_attributes) + labels
    }
}

#[cold]
fn missing(thing: &str, (q, r, index): (i32, i32, u32)) -> crate::Error {
    match index {
        NONE => invalid!("the {thing} is NONE, which lies outside the grid; test for it first"),
        _ => invalid!("there is no {thing} ({q}, {r}, {index}); use an id that this grid gave"),
    }
}

/// Fills `ids`, of cells or of vertices, with those of `chunk` from `first` on.
pub(crate) fn count_ids<T: bytemuck::Pod>(chunk: Chunk, first: usize, ids: &mut [T]) {
    let ids = bytemuck::cast_slice_mut(ids).iter_mut();
    ids.zip(first as u32..).for_each(|(id, index)| *id = CellId { chunk, index });
}
