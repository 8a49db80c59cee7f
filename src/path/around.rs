//! The part of any grid within a range, as a finite map.

use std::sync::Arc;

use foldhash::HashMap;
use glam::{BVec2, DMat3, DVec2, DVec3, I64Vec2, Vec3};

use super::embedding::Embedding;
use super::infinite::{base_of, is_under};
use super::rules::Between;
use super::{InfiniteMap, PathMap};
use crate::chunks::{Frame, Grid, Patch};
use crate::mesh::{Ids, Origin, shortest};
use crate::{CellId, Csr, Edge, Mesh, NONE, Result, VertexId, memory};

impl InfiniteMap {
    /// The cells that touch a circle on the ground, as a finite map with all that this one knows of
    /// them: walls, costs, edges, slopes, heights, the sea, and the links that start and end there.
    /// Whatever takes a [`PathMap`] thus works on any grid. It is a copy, which later edits miss.
    ///
    /// Its coordinates count from the point at altitude 0 under `center`, with +Z up there:
    /// [`to_map`](PathMap::to_map) and [`to_grid`](PathMap::to_grid) convert points, and
    /// [`index_of_cell`](PathMap::index_of_cell) and [`id_of_cell`](PathMap::id_of_cell) cells. A
    /// world that wraps is unrolled round the center, and keeps its joins if the range reaches them.
    ///
    /// ```
    /// use quadrille::grid::OrganicGrid;
    /// use quadrille::path::{FlowField, InfiniteMap, Step};
    ///
    /// let world = InfiniteMap::new(OrganicGrid::new(7), Step::Distance);
    /// let base = world.grid().cell_at([1e6, 0.0])?;
    /// let near = world.around([1e6, 0.0, 0.0], 5.0)?;
    /// let goal = near.index_of_cell(base)?.expect("it is in the middle");
    /// assert!(FlowField::new(&near, &[goal])?.distances().iter().all(|&cost| cost < 7.0));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn around(&self, center: impl Into<DVec3>, range: f64) -> Result<PathMap> {
        let (grid, center, mut ids) = (self.grid(), center.into(), Vec::new());
        ensure!(range >= 0.0, "the range is {range:?}; it must be 0 or more");
        let wraps = grid.period().min_element() > 0.0;
        let range = if wraps { range.min(grid.period().length()) } else { range };
        grid.cells_under_circle(center, range, &mut ids)?;
        let (ground, home) = (ground(grid, center), grid.chunk_under(center)?);
        let start = ground.origin - grid.chunk_point(home);
        let mut cells = MeshBuilder::new(&ground, ids.len())?;
        let mut costs = memory::with_capacity(ids.len())?;
        let (sea, mut under) = (grid.source.sea(), Vec::new());
        for run in ids.chunk_by(|a, b| a.chunk == b.chunk) {
            let patch = grid.patch(run[0].chunk)?;
            let (base, edits) = (self.base.filled(&patch)?, self.cell_edits(run[0].chunk));
            let offset = grid.layout.offset(patch.chunk(), home) - start;
            cells.begin(&patch)?;
            for &id in run {
                let index = patch.cell(id)?;
                cells.add(&patch, index, offset)?;
                costs.push(edits.signed(id.index, base_of(base.as_deref(), index)));
                if sea.is_some() {
                    memory::push(&mut under, is_under(sea, &patch, index))?;
                }
            }
        }
        let mut mesh = Mesh::trusted(cells.positions, cells.cells);
        crate::mesh::check_positions(&mesh.positions)?;
        mesh.ids = Ids::new(ids, cells.ids);
        if ground.planet.is_none() {
            mesh.origin = Origin { at: ground.origin, chunk: None };
        }
        if ground.laps != DVec2::ZERO {
            join(grid, &mut mesh)?;
        }
        let mesh = Arc::new(mesh);
        let mut map = PathMap::sharing(Arc::clone(&mesh), self.step)?;
        *map.embedding = Embedding { mesh: Arc::clone(&mesh).into(), sea: under, ..ground };
        map.set_walls(&memory::collect(costs.iter().map(|&cost| cost < 0.0))?)?;
        costs.iter().zip(0..).try_for_each(|(cost, cell)| map.set_cost(cell, cost.abs()))?;
        self.copy_passages(&mesh, &mut map).map(|()| map)
    }

    fn copy_passages(&self, mesh: &Mesh, map: &mut PathMap) -> Result<()> {
        let passages = &self.passages;
        for (&id, cell) in mesh.cell_ids().unwrap_or_default().iter().zip(0..) {
            for (to, cost) in self.links_from(id) {
                mesh.index_of_cell(to)?.map_or(Ok(()), |to| map.set_link(cell, to, cost))?;
            }
            if passages.edges.stamp(Some(id.chunk)) == 0 {
                continue;
            }
            for side in 0..mesh.cells.range(cell).len() {
                let value = passages.side(Edge { cell: id, side: side as u32 });
                if value.to_bits() != 0
                    && let Some(other) = self.grid().cell_neighbors(id)?.nth(side)
                    && let Some(other) = mesh.index_of_cell(other)?
                {
                    map.set_between(Between::Cost, &[[cell, other]], &[value.abs()])?;
                    map.set_edge_wall(cell, other, value.is_sign_negative())?;
                }
            }
        }
        map.set_slopes(self.slopes())
    }
}

fn ground(grid: &Grid, center: DVec3) -> Embedding {
    let Some(radius) = grid.layout.sphere().map(|sphere| sphere.radius()) else {
        return Embedding {
            origin: center.with_z(0.0),
            laps: grid.period(),
            ..Embedding::default()
        };
    };
    let Frame { east, north, up, .. } = Frame::new(grid.up_at(center), radius);
    let (axes, planet) = (DMat3::from_cols(east, north, up), Some(DVec3::NEG_Z * radius));
    Embedding { origin: up * radius, axes, planet, ..Embedding::default() }
}

/// Cells of several patches on their way into one mesh.
struct MeshBuilder {
    positions: Vec<Vec3>,
    ids: Vec<VertexId>,
    cells: Csr,
    /// The number of a vertex, and of its copies that lie some periods from the first.
    numbers: HashMap<(VertexId, I64Vec2), u32>,
    /// The numbers of the present patch's vertices, where each has only one.
    known: Vec<u32>,
    turn: DMat3,
    period: DVec2,
}

impl MeshBuilder {
    fn new(ground: &Embedding, count: usize) -> Result<Self> {
        let mut numbers = HashMap::default();
        memory::reserve_table(&mut numbers, count + count / 4)?;
        Ok(Self {
            positions: Vec::new(),
            ids: Vec::new(),
            cells: Csr::with_capacity(count, 4 * count)?,
            numbers,
            known: Vec::new(),
            turn: ground.axes.transpose(),
            period: ground.laps,
        })
    }

    fn begin(&mut self, patch: &Patch) -> Result<()> {
        self.known.clear();
        let small = patch.has_neighbors() && self.period == DVec2::ZERO;
        memory::resize(&mut self.known, if small { patch.mesh().vertex_count() } else { 0 }, NONE)
    }

    /// Adds the copy of a cell that is nearest the origin. Its patch lies at `offset`.
    #[inline]
    fn add(&mut self, patch: &Patch, cell: u32, mut offset: DVec3) -> Result<()> {
        let mesh = patch.mesh();
        if self.period != DVec2::ZERO {
            let center = (mesh.center_of(cell).as_dvec3() + offset).truncate();
            offset += (shortest(center, self.period) - center).extend(0.0);
        }
        for &vertex in mesh.cells.of(cell) {
            let mut number = self.known.get(vertex as usize).copied().unwrap_or(NONE);
            if number == NONE {
                number = self.number(patch, vertex, offset)?;
                self.known.get_mut(vertex as usize).into_iter().for_each(|known| *known = number);
            }
            memory::push(&mut self.cells.items, number)?;
        }
        self.cells.end_row()
    }

    fn number(&mut self, patch: &Patch, vertex: u32, offset: DVec3) -> Result<u32> {
        let (mesh, next) = (patch.mesh(), self.positions.len() as u32);
        let at = self.turn * (mesh.positions[vertex as usize].as_dvec3() + offset);
        // The ids of a mesh that is a whole grid may come twice.
        let name = match patch.has_neighbors() {
            true => mesh.vertex_id(vertex),
            false => VertexId::new(0, 0, mesh.copies(vertex).fold(vertex, u32::min)),
        };
        memory::reserve_table(&mut self.numbers, 1)?;
        let mut number = *self.numbers.entry((name, I64Vec2::ZERO)).or_insert(next);
        if number != next && self.period != DVec2::ZERO {
            let apart = (at - self.positions[number as usize].as_dvec3()).truncate();
            let laps =
                DVec2::select(self.period.cmpgt(DVec2::ZERO), apart / self.period, DVec2::ZERO);
            number = *self.numbers.entry((name, laps.round().as_i64vec2())).or_insert(next);
        }
        if number == next {
            memory::push(&mut self.positions, at.as_vec3())?;
            memory::push(&mut self.ids, mesh.vertex_id(vertex))?;
        }
        Ok(number)
    }
}

/// Joins the edges of the rim that meet on the far side of the world, if any do.
fn join(grid: &Grid, mesh: &mut Mesh) -> Result<()> {
    let (across, mut pairs, mut wraps) = (mesh.across()?, Vec::new(), BVec2::FALSE);
    for (corners, cell) in mesh.cells.ranges().zip(0..) {
        if !across[corners.clone()].contains(&NONE) {
            continue;
        }
        for (corner, Edge { cell: id, side }) in corners.zip(grid.cell_across(mesh.cell_id(cell))?)
        {
            if across[corner] == NONE
                && let Some(id) = CellId::some(id)
                && let Some(other) = mesh.index_of_cell(id)?
                && let twin = mesh.cells.offsets[other as usize] + side
                && corner < twin as usize
            {
                let ends = [mesh.edge_at(corner as u32)[0], mesh.edge_at(twin)[1]];
                let [here, there] =
                    ends.map(|end| mesh.positions[end as usize].truncate().as_dvec2());
                wraps |= (here - there).abs().cmpgt(grid.period() / 2.0);
                memory::push(&mut pairs, [corner as u32, twin])?;
            }
        }
    }
    let period = DVec2::select(wraps, grid.period(), DVec2::ZERO);
    if pairs.is_empty() { Ok(()) } else { mesh.join_rim(period, pairs) }
}
