//! One of each kind of grid. A kind that is added here is held to every property.

use quadrille::glam::{DMat3, vec2, vec3};
use quadrille::grid::{
    ChunkLattice, HexGrid, HexTop, Pattern, Planet, SquareGrid, TriangleGrid, VoronoiGrid,
    VoronoiOptions,
};
use quadrille::mesh::Relaxation;

use super::*;

pub const FAR: Chunk = Chunk::new(2_000_000_000, -1_999_999_999);

/// A grid, and the chunk to look at it from.
pub struct Kind {
    pub name: &'static str,
    pub grid: Grid,
    pub center: Chunk,
}

impl Kind {
    /// The chunks within `radius` of the center, counted from it.
    pub fn region(&self, radius: u32) -> Mesh {
        around(&self.grid, self.center, radius)
    }

    /// The same, turned so that up is +Z. The Earth is flat enough for that.
    pub fn level_region(&self, radius: u32) -> Mesh {
        let mut mesh = self.region(radius);
        if self.axes() != DMat3::IDENTITY {
            let level = |at: &quadrille::glam::Vec3| self.level(at.as_dvec3()).as_vec3();
            mesh.set_positions(mesh.positions().iter().map(level).collect()).unwrap();
        }
        mesh
    }

    /// The absolute point that regions count from.
    pub fn origin(&self) -> DVec3 {
        self.grid.chunk_point(self.center)
    }

    /// East, north and up there.
    pub fn axes(&self) -> DMat3 {
        let up = self.grid.up_at(self.origin());
        let east = DVec3::Z.cross(up).normalize_or(DVec3::X);
        DMat3::from_cols(east, up.cross(east), up)
    }

    /// A vector of the grid, as a level region has it.
    pub fn level(&self, vector: DVec3) -> DVec3 {
        self.axes().transpose() * vector
    }

    /// The absolute point over one of a level region.
    pub fn over(&self, point: DVec2, height: f64) -> DVec3 {
        self.origin() + self.axes() * point.extend(height)
    }

    /// Where a vertex lies in the grid.
    pub fn vertex(&self, vertex: VertexId) -> DVec3 {
        let mut point = [DVec3::ZERO];
        self.grid.vertex_points(&[vertex], &mut point).unwrap();
        point[0]
    }
}

fn own(relaxation: Relaxation, make: fn(Chunk, &mut Random) -> quadrille::Result<Mesh>) -> Grid {
    OrganicGrid::with_chunks(7, OrganicOptions { relaxation, ..Default::default() }, make)
        .unwrap()
        .into()
}

/// Triangles and quads over rolling hills.
pub fn hills(chunk: Chunk, random: &mut Random) -> quadrille::Result<Mesh> {
    let center = OrganicGrid::new(0).chunk_center(chunk);
    let mut mesh = TriangleGrid::hexagon(4, 0.5)?.mesh()?.pair(random.bits())?;
    mesh.set_heights_with(|at| {
        (center + at.as_dvec2()).map(f64::sin).element_product() as f32 * 0.4
    })?;
    Ok(mesh)
}

/// Chevrons: concave cells that reach into the next chunk.
fn chevrons() -> Grid {
    let lattice = ChunkLattice::parallelograms(dvec2(4.0, 0.0), dvec2(0.0, 4.0)).unwrap();
    let make = |_| {
        let corners = [(0., 0.), (0.5, 0.2), (1., 0.), (1., 1.), (0.5, 1.2), (0., 1.)];
        let chevron = |at: u32| {
            corners.map(|(x, y)| vec3((at % 4) as f32 + x - 2.0, (at / 4) as f32 + y - 2.0, 0.0))
        };
        let cells = (0..16).map(|cell| [0, 1, 2, 3, 4, 5].map(|corner| 6 * cell + corner));
        Mesh::from_cells((0..16).flat_map(chevron).collect(), cells)
    };
    Grid::from_chunks(lattice.with_margin(0.2).unwrap(), 1.0, make).unwrap()
}

pub fn kinds() -> Vec<Kind> {
    let (organic, near) = (OrganicGrid::new(3), Chunk::new(-3, 2));
    let region = around(&organic, near, 1);
    let holed: Vec<u32> =
        (0..region.cell_count() as u32).rev().filter(|cell| cell % 29 != 0).collect();
    let tiny = OrganicOptions { side: 1, ..Default::default() };
    let quads = |_, random: &mut Random| {
        TriangleGrid::hexagon(4, 0.5)?.mesh()?.pair(random.bits())?.ortho()
    };
    let earth =
        Planet::new(5, Planet::frequency_for(6_371_000.0, &Default::default()).unwrap()).unwrap();
    let on_earth = |latitude, longitude| earth.chunk_at_degrees(latitude, longitude).unwrap();
    let kinds: [(_, Grid, _); _] = [
        ("the Earth, at a pole", (&earth).into(), on_earth(90.0, 0.0)),
        ("the Earth, at a five-sided chunk", (&earth).into(), earth.five_sided_chunks()[8]),
        ("the Earth, across an edge", (&earth).into(), on_earth(0.0, -18.0)),
        ("organic", organic.clone().into(), near),
        ("organic, far", organic.into(), FAR),
        ("organic, side 1", OrganicGrid::with_options(4, tiny).unwrap().into(), near),
        ("own quads", own(Relaxation::Square, quads), FAR),
        ("own hills", own(Relaxation::Square, hills), near),
        ("own hills, Laplacian", own(Relaxation::Laplacian, hills), near),
        ("chevrons", chevrons(), FAR),
        ("endless squares", SquareGrid::endless(1.0).unwrap(), near),
        ("endless boxes, far", SquareGrid::endless(vec2(0.3, 0.7)).unwrap(), FAR),
        ("endless triangles", TriangleGrid::endless(0.5).unwrap(), FAR),
        ("endless pointy hexes", HexGrid::endless(0.5, HexTop::Pointy).unwrap(), near),
        ("endless flat hexes", HexGrid::endless(vec2(0.6, 0.4), HexTop::Flat).unwrap(), FAR),
        (
            "a rectangle of hexes",
            HexGrid::rectangle(9, 7, 1.0, HexTop::Flat).unwrap().grid().unwrap(),
            near,
        ),
        ("a mesh with ids and holes", region.submesh(&holed).unwrap().into(), near),
        ("a dual", region.dual().unwrap().into(), near),
    ];
    let kinds = kinds.into_iter().chain(tilings_and_wrapped());
    kinds.map(|(name, grid, center)| Kind { name, grid, center }).collect()
}

/// Tilings, Voronoi cells and worlds that wrap.
fn tilings_and_wrapped() -> impl Iterator<Item = (&'static str, Grid, Chunk)> {
    let (near, far) = (Chunk::new(-3, 2), Chunk::new(1_000_000_000, -999_999_999));
    // A world of 8 by 8 chunks joins beside this one, whether they are boxes or hexagons.
    let (join, hexagons_join) = (Chunk::new(4, 4), Chunk::new(2, 4));
    let wrapped = |grid: &Grid| grid.wrapped(8, 8).unwrap();
    let [cairo, trihex, rhombille, snub] = Pattern::ALL.map(|it| it.endless(0.5).unwrap());
    let wild = VoronoiOptions { spacing: 0.6, wildness: 1.0, ..Default::default() };
    let (wild, voronoi) = (VoronoiGrid::with_options(2, wild).unwrap(), VoronoiGrid::new(1));
    let (organic, own) = (OrganicGrid::new(3), |_, random: &mut Random| {
        TriangleGrid::hexagon(3, 0.5)?.mesh()?.pair(random.bits())?.ortho()
    });
    let own = OrganicGrid::with_chunks(7, OrganicOptions { side: 3, ..Default::default() }, own);
    [
        ("organic, wrapped", wrapped(&organic), hexagons_join),
        ("organic, wrapped east to west", organic.wrapped(9, None).unwrap(), far),
        ("own quads, wrapped", wrapped(&own.unwrap()), hexagons_join),
        ("squares, wrapped", wrapped(&SquareGrid::endless(1.0).unwrap()), join),
        ("Cairo, wrapped", wrapped(&cairo), hexagons_join),
        ("trihex, wrapped", wrapped(&trihex), hexagons_join),
        ("rhombille, wrapped", wrapped(&rhombille), hexagons_join),
        ("snub square, wrapped north to south", snub.wrapped(None, 8).unwrap(), hexagons_join),
        ("Voronoi, wrapped", wrapped(&voronoi), hexagons_join),
        ("Cairo", cairo, near),
        ("trihex", trihex, far),
        ("rhombille", rhombille, near),
        ("snub square", snub, far),
        ("Voronoi", voronoi.into(), near),
        ("Voronoi, wild", wild.into(), far),
    ]
    .into_iter()
}
