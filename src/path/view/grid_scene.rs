//! Any grid with its walls, as sight reads it.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};

use super::border::{along_border, sides_of};
use super::outline::up;
use super::scene::{GRAZE, Scene, Sheet, on_triangles};
use crate::chunks::{Area, Grid, Patch, Zone};
use crate::layer::Filled;
use crate::limits::MAX_QUERY_CHUNKS;
use crate::mesh::Globe;
use crate::path::InfiniteMap;
use crate::path::cell_edits::CellEdits;
use crate::path::embedding::globe_of;
use crate::path::infinite::{base_of, is_under};
use crate::query::Ray;
use crate::tiles::Blocks;
use crate::{CellId, Chunk, Edge, Mesh, Result};

pub(super) struct GridScene<'a> {
    map: &'a InfiniteMap,
    grid: &'a Grid,
    border: bool,
    stories: Option<PatchSheet<'a>>,
}

/// One copy of a chunk, with its walls.
pub(super) struct PatchSheet<'a> {
    map: &'a InfiniteMap,
    patch: Arc<Patch>,
    offset: DVec3,
    base: Option<Arc<Filled>>,
    /// The edits, unless the cells' ids are of many chunks.
    edits: Option<CellEdits<'a>>,
    sea: Option<f32>,
    border: bool,
    has_fences: bool,
}

impl<'a> GridScene<'a> {
    pub fn new(map: &'a InfiniteMap, border: bool) -> Result<Self> {
        let scene = Self { map, grid: map.grid(), border, stories: None };
        // Chunks have one story, and only a grid that is one mesh has chunks without a width.
        if scene.grid.chunk_width().is_finite() {
            return Ok(scene);
        }
        let whole = scene.sheet(Chunk::ORIGIN)?;
        Ok(Self { stories: whole.mesh().has_stories()?.then_some(whole), ..scene })
    }

    fn sheet(&self, chunk: Chunk) -> Result<PatchSheet<'a>> {
        let (map, border, patch) = (self.map, self.border, self.grid.patch(chunk)?);
        let own = patch.has_neighbors().then(|| patch.chunk());
        let has_fences = border || map.passages.edges.stamp(own) != 0;
        if has_fences {
            patch.links()?;
        }
        if border && own.is_none() {
            patch.mesh().junctions()?;
        }
        let edits = own.map(|chunk| map.cell_edits(chunk));
        let (offset, base) = (self.grid.chunk_point(chunk), map.base.filled(&patch)?);
        let sea = self.grid.source.sea();
        Ok(PatchSheet { map, patch, offset, base, edits, sea, border, has_fences })
    }
}

impl Sheet<CellId> for PatchSheet<'_> {
    #[inline(always)]
    fn mesh(&self) -> &Mesh {
        self.patch.mesh()
    }

    #[inline(always)]
    fn offset(&self) -> DVec3 {
        self.offset
    }

    #[inline(always)]
    fn id(&self, cell: u32) -> CellId {
        self.patch.cell_id(cell)
    }

    #[inline(always)]
    fn center(&self, cell: u32) -> Vec3 {
        self.mesh().center_of(cell)
    }

    #[inline(always)]
    fn is_wall(&self, cell: u32) -> bool {
        let (id, base) = (self.id(cell), base_of(self.base.as_deref(), cell));
        let edits = self.edits.unwrap_or_else(|| self.map.cell_edits(id.chunk));
        edits.signed(id.index, base) < 0.0 && !is_under(self.sea, &self.patch, cell)
    }

    #[inline(always)]
    fn has_fences(&self) -> bool {
        self.has_fences
    }

    #[inline(always)]
    fn fences(&self, cell: u32, mut visit: impl FnMut([u32; 2])) {
        if !self.has_fences {
            return;
        }
        let (id, links) = (self.id(cell), self.patch.links_of(cell).unwrap_or_default());
        for ((ends, &link), side) in sides_of(self.mesh(), cell).zip(links).zip(0..) {
            let is_fenced = || self.map.passages.side(Edge { cell: id, side }).is_sign_negative();
            match self.patch.edge(link).cell.some() {
                Some(other) if id < other && is_fenced() => visit(ends),
                None if self.border && self.patch.has_neighbors() => visit(ends),
                None if self.border => along_border(self.mesh(), cell, ends, |other, ends| {
                    if other.is_none() {
                        visit(ends);
                    }
                }),
                _ => {}
            }
        }
    }
}

impl<'a> Scene for GridScene<'a> {
    type Cell = CellId;
    type Sheet = PatchSheet<'a>;

    fn period(&self) -> DVec2 {
        self.grid.period()
    }

    fn globe(&self) -> Option<Globe> {
        globe_of(self.grid, DVec3::ZERO)
    }

    fn stories(&self) -> Option<&PatchSheet<'a>> {
        self.stories.as_ref()
    }

    fn graze(&self, point: DVec3) -> f64 {
        GRAZE * self.grid.source.edge() + 2.0 * self.grid.layout.slack(point.truncate())
    }

    fn center(&self, cell: CellId) -> Result<DVec3> {
        self.grid.find_cell(cell).map(|(patch, cell)| patch.cell_point(cell))
    }

    fn foot(&self, cell: CellId) -> Result<DVec3> {
        let (patch, cell) = self.grid.find_cell(cell)?;
        let center = patch.mesh().center_of(cell).as_dvec3();
        let up = up(self.globe(), patch.center() + center);
        Ok(patch.center() + on_triangles(patch.mesh(), cell, center, up)?)
    }

    fn check(&self, zone: Zone) -> Result<()> {
        let count = self.grid.count_under(zone)?;
        ensure_limit!(
            count <= MAX_QUERY_CHUNKS as f64,
            "sight reaches about {count:.3e} chunks; the limit is {MAX_QUERY_CHUNKS}, so look less far"
        );
        Ok(())
    }

    #[inline]
    fn sheets(
        &self,
        zone: Zone,
        _: f64,
        mut visit: impl FnMut(PatchSheet<'a>, Option<Area>) -> Result<()>,
    ) -> Result<()> {
        let area = self.globe().is_none().then(|| zone.area()).transpose()?;
        self.grid.under(zone, &mut |chunk| {
            let sheet = self.sheet(chunk)?;
            let area = area.map(|area| area.seen_from(sheet.offset.truncate()));
            visit(sheet, area)
        })
    }

    fn meets_ground(&self, ray: &Ray) -> Result<bool> {
        self.grid.cast(ray).map(|hit| hit.is_some())
    }

    fn among(&self, _: &Blocks, point: DVec3) -> DVec3 {
        point
    }
}
