//! A square of ground, and the input for queries in it.

use quadrille::glam::{DVec2, DVec3, dvec2};
use quadrille::grid::{Region, Streamer};
use quadrille::path::{InfiniteMap, PathMap, Step};
use quadrille::{CellId, Chunk, Grid, Mesh, Random, Result, VertexId};

use super::kinds::Kind;

/// A point on the ground, and another up to twenty cells from it.
pub struct Trip {
    pub points: [DVec3; 2],
    pub cells: [CellId; 2],
}

pub struct Scene {
    /// On a world that wraps, it lies where the edges join.
    pub center: DVec3,
    pub east: DVec3,
    pub up: DVec3,
    /// That of a cell.
    pub width: f64,
    /// From the center to a side.
    pub reach: f64,
    /// About one for each cell.
    pub points: Vec<DVec3>,
    /// The cell and the vertex at each point.
    pub cells: Vec<CellId>,
    pub vertices: Vec<VertexId>,
    /// Those within `reach`.
    pub chunks: Vec<Chunk>,
    /// A tenth of the cells. No trip starts or ends in one.
    pub walls: Vec<CellId>,
    pub trips: Vec<Trip>,
}

impl Scene {
    pub fn new((_, make): Kind, count: usize, sorted: bool) -> Result<Self> {
        let (grid, mut random) = (make(count)?, Random::new(1));
        // A planet has no chunk at the origin, which is its center.
        let home = grid.chunk_at_degrees(20.0, 10.0).unwrap_or(Chunk::ORIGIN);
        let center = grid.chunk_point(home) + grid.period().extend(0.0) / 2.0;
        let (up, sample) = (grid.up_at(center), grid.region(home, 0)?);
        let east = DVec3::Y.cross(up).normalize_or(DVec3::X);
        let width = (sample.area() / sample.cell_count() as f64).sqrt();
        let reach = width * (count as f64).sqrt() / 2.0;
        let place = |at: DVec2| center + east * at.x + up.cross(east) * at.y;

        let mut spots = Vec::new();
        for _ in 0..count {
            let at = (dvec2(random.unit().into(), random.unit().into()) * 2.0 - 1.0) * reach;
            spots.push((at, grid.cell_under(place(at))?));
        }
        let mut trips = Vec::new();
        for &(at, from) in spots.iter().take(200) {
            let to = grid.cell_under(place(at - at.normalize() * reach.min(20.0 * width)))?;
            let (cells, mut points) = ([from, to], [DVec3::ZERO; 2]);
            grid.cell_points(&cells, &mut points)?;
            if grid.period() != DVec2::ZERO {
                // Both ends lie in the copy of the world that the scene is in.
                points = points
                    .map(|at| center + grid.offset(center.truncate(), at.truncate()).extend(0.0));
            }
            trips.push(Trip { points, cells });
        }
        if sorted {
            spots.sort_by_key(|spot| spot.1);
            trips.sort_by_key(|trip| trip.cells);
        }
        let (points, cells): (Vec<_>, Vec<_>) =
            spots.into_iter().map(|(at, cell)| (place(at), cell)).unzip();
        let mut vertices = vec![VertexId::NONE; count];
        grid.vertices_under(&points, &mut vertices)?;
        let mut streamer = Streamer::default();
        streamer.update_over(&grid, center, reach)?;
        let mut chunks = streamer.entered().to_vec();
        chunks.sort_unstable();
        if !sorted {
            random.shuffle(&mut chunks);
        }
        let is_free = |cell: &CellId| trips.iter().all(|trip| !trip.cells.contains(cell));
        let walls = cells.iter().copied().step_by(10).filter(is_free).collect();
        Ok(Self { center, east, up, width, reach, points, cells, vertices, chunks, walls, trips })
    }

    /// Its chunks as one mesh.
    pub fn mesh(&self, grid: &Grid) -> Result<Mesh> {
        grid.mesh(Region::Chunks(&self.chunks), self.chunks[0])
    }

    pub fn map(&self, grid: Grid) -> Result<InfiniteMap> {
        let mut map = InfiniteMap::new(grid, Step::Distance);
        map.set_walls(&self.walls, true)?;
        Ok(map)
    }

    /// A finite map that holds the square, and the trips as its indices.
    pub fn finite_map(&self, grid: Grid) -> Result<(PathMap, Vec<[u32; 2]>)> {
        let map = self.map(grid)?.around(self.center, 1.42 * self.reach + 2.0 * self.width)?;
        let index = |cell| map.index_of_cell(cell).ok().flatten().expect("it is in range");
        let trips = self.trips.iter().map(|trip| trip.cells.map(index)).collect();
        Ok((map, trips))
    }

    /// Some of the points, for calls that take microseconds.
    pub fn some_points(&self) -> &[DVec3] {
        &self.points[..self.points.len().min(2000)]
    }
}
