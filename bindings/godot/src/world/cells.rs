//! Cells, vertices and chunks by their ids.

use godot::classes::ArrayMesh;
use godot::prelude::*;
use quadrille::glam::{DVec3, I64Vec2};
use quadrille::grid::Region;
use quadrille::{CellId, Mesh, VertexId, memory};

use super::class::QuadrilleWorld;
use crate::base::ids::{chunk_in, chunks_out, id_in, id_out, ids_in, ids_out};
use crate::base::meshes::mesh_out;
use crate::base::points::{flat, flatten, vector_out};
use crate::base::{Answer, each, whole};

#[godot_api(secondary)]
impl QuadrilleWorld {
    /// The middle of a cell, on the ground.
    #[func]
    fn get_cell_center(&self, cell: i64) -> Answer<Vector3> {
        let mut point = [DVec3::ZERO];
        self.grid().cell_points(&[id_in(cell)?], &mut point)?;
        Ok(self.point_out(self.by_origin(point[0])))
    }

    /// The middle of a cell, in 2D.
    #[func]
    fn get_cell_center_2d(&self, cell: i64) -> Answer<Vector2> {
        self.get_cell_center(cell).map(flat)
    }

    /// The middle of each of some cells. For 2D, pass them to [method Quadrille.to_2d].
    #[func]
    fn get_cell_centers(&self, cells: PackedInt64Array) -> Answer<PackedVector3Array> {
        let mut points = memory::zeroed(cells.len())?;
        self.grid().cell_points(&ids_in(&cells)?, &mut points)?;
        points.iter_mut().for_each(|at| *at = self.by_origin(*at));
        Ok(self.points_out(&points))
    }

    /// A cell's corners, counter-clockwise from above. Side `k` starts at corner `k`.
    #[func]
    fn get_cell_corners(&self, cell: i64) -> Answer<PackedVector3Array> {
        let cell: CellId = id_in(cell)?;
        let (patch, mut middle) = (self.grid().patch_of_cell(cell)?, [DVec3::ZERO]);
        self.grid().cell_points(&[cell], &mut middle)?;
        let (mesh, center) = (patch.mesh(), patch.center() + self.by_origin(middle[0]) - middle[0]);
        let corners = mesh.cells().of(mesh.index_of_cell(cell)?.unwrap_or(cell.index));
        let place = |&at: &u32| Ok(center + mesh.positions()[at as usize].as_dvec3());
        Ok(self.points_out(&each(corners, place)?))
    }

    /// A cell's corners, as a polygon to draw in 2D.
    #[func]
    fn get_cell_corners_2d(&self, cell: i64) -> Answer<PackedVector2Array> {
        Ok(flatten(&self.get_cell_corners(cell)?))
    }

    /// The vertex at each of a cell's corners.
    #[func]
    fn get_cell_vertices(&self, cell: i64) -> Answer<PackedInt64Array> {
        ids_out(self.grid().cell_vertices(id_in(cell)?)?)
    }

    /// The cell across each of a cell's sides, or [constant Quadrille.NONE] at the border of a finite grid.
    #[func]
    fn get_neighbors(&self, cell: i64) -> Answer<PackedInt64Array> {
        ids_out(self.grid().cell_neighbors(id_in(cell)?)?)
    }

    /// The cells within some steps of one, whatever the walls, nearest first.
    #[func]
    fn get_cells_within(&self, cell: i64, steps: i64) -> Answer<PackedInt64Array> {
        let mut cells = Vec::new();
        self.grid().cells_within(id_in(cell)?, whole("steps", steps)?, &mut cells)?;
        ids_out(cells.iter().map(|found| found.0))
    }

    /// The column and the row of a square or a triangle, or of a hex on a board. Endless hexes have axial ones.
    #[func]
    fn get_cell_coordinates(&self, cell: i64) -> Answer<Vector2i> {
        // Ids reach 2^24 chunks, of at most 32 columns each.
        let at = self.grid().coordinates(id_in(cell)?)?;
        Ok(Vector2i::new(at.x as i32, at.y as i32))
    }

    /// The square, triangle or hex that has these coordinates.
    #[func]
    fn get_cell_with(&self, coordinates: Vector2i) -> Answer<i64> {
        id_out(self.grid().cell_with(I64Vec2::new(coordinates.x.into(), coordinates.y.into()))?)
    }

    /// Where a vertex lies, on the ground.
    #[func]
    fn get_vertex_position(&self, vertex: i64) -> Answer<Vector3> {
        Ok(self.vertex_positions(&[id_in(vertex)?])?[0])
    }

    /// Where each of some vertices lies.
    #[func]
    fn get_vertex_positions(&self, vertices: PackedInt64Array) -> Answer<PackedVector3Array> {
        self.vertex_positions(&ids_in(&vertices)?)
    }

    /// The cells round a vertex, counter-clockwise from above.
    #[func]
    fn get_vertex_cells(&self, vertex: i64) -> Answer<PackedInt64Array> {
        ids_out(self.grid().vertex_cells(id_in(vertex)?)?)
    }

    /// The vertices that an edge joins a vertex to.
    #[func]
    fn get_vertex_neighbors(&self, vertex: i64) -> Answer<PackedInt64Array> {
        ids_out(self.grid().vertex_neighbors(id_in(vertex)?)?)
    }

    /// The chunks within some rings of one, nearest first.
    #[func]
    fn get_chunks_around(&self, center: Vector2i, rings: i64) -> Answer<Array<Vector2i>> {
        let region = Region::Around { center: chunk_in(center), radius: whole("rings", rings)? };
        Ok(chunks_out(self.grid().chunks(region)?))
    }

    /// Where to draw a chunk's mesh.
    #[func]
    fn get_chunk_center(&self, chunk: Vector2i) -> Answer<Vector3> {
        Ok(self.point_out(self.chunk_point(chunk_in(chunk))?))
    }

    /// A chunk's cells. A board or a mesh is the one chunk (0, 0).
    #[func]
    fn get_chunk_cells(&self, chunk: Vector2i) -> Answer<PackedInt64Array> {
        cells_of(self.grid().patch(chunk_in(chunk))?.mesh())
    }

    /// A chunk's ground, counted from [method get_chunk_center], for a `MeshInstance3D` or a `MeshInstance2D`.
    /// It also holds the chunks within `rings` of that one.
    #[func]
    fn make_chunk_mesh(
        &self,
        chunk: Vector2i,
        #[opt(default = false)] in_2d: bool,
        #[opt(default = 0)] rings: i64,
    ) -> Answer<Option<Gd<ArrayMesh>>> {
        let (center, radius) = (chunk_in(chunk), whole("rings", rings)?);
        Ok(Some(match radius {
            0 => mesh_out(self.grid().patch(center)?.mesh(), in_2d)?,
            _ => mesh_out(&self.grid().mesh(Region::Around { center, radius }, center)?, in_2d)?,
        }))
    }

    /// All of a planet in less detail, to show from afar. It has about `2000 * detail * detail` cells.
    #[func]
    fn make_distant_mesh(&self, detail: i64) -> Answer<Option<Gd<ArrayMesh>>> {
        mesh_out(&self.grid().distant_mesh(whole("detail", detail)?)?, false).map(Some)
    }

    /// In a world that wraps, the copy of a point that is nearest to another, such as the camera.
    #[func]
    fn get_nearest_copy(&self, point: Variant, near: Variant) -> Answer<Vector3> {
        let (point, near) =
            (self.point_in("point", &point)?, self.point_in("near", &near)?.truncate());
        Ok(self.point_out((near + self.grid().offset(near, point.truncate())).extend(point.z)))
    }

    /// Which way is up at a point: +Y, or outward on a planet.
    #[func]
    fn get_up(&self, point: Variant) -> Answer<Vector3> {
        Ok(vector_out(self.grid().up_at(self.point_in("point", &point)?)))
    }

    /// The point of a planet's sphere at a latitude and a longitude.
    #[func]
    fn get_point_at_degrees(&self, latitude: f64, longitude: f64) -> Answer<Vector3> {
        Ok(self.point_out(self.grid().point_at_degrees(latitude, longitude)?))
    }
}

impl QuadrilleWorld {
    fn vertex_positions(&self, vertices: &[VertexId]) -> Answer<PackedVector3Array> {
        let mut points = memory::zeroed(vertices.len())?;
        self.grid().vertex_points(vertices, &mut points)?;
        points.iter_mut().for_each(|at| *at = self.by_origin(*at));
        Ok(self.points_out(&points))
    }

    /// Where a world wraps, a point keeps its place in the period that lies round the origin chunk.
    fn by_origin(&self, point: DVec3) -> DVec3 {
        let period = self.grid().period();
        let laps = (self.origin.truncate() / period).round();
        point + (laps * period).map(|shift| if shift.is_finite() { shift } else { 0.0 }).extend(0.0)
    }
}

/// The ids of a mesh's cells, in its order.
pub fn cells_of(mesh: &Mesh) -> Answer<PackedInt64Array> {
    ids_out(each(0..mesh.cell_count() as u32, |cell| Ok(mesh.id_of_cell(cell)?))?)
}
