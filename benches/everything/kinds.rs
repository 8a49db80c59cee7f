//! One of each kind of grid.

use quadrille::grid::{
    HexGrid, HexTop, OrganicGrid, OrganicOptions, Pattern, Planet, SquareGrid, TriangleGrid,
    VoronoiGrid,
};
use quadrille::terrain::Terrain;
use quadrille::world::NoiseOptions;
use quadrille::{Chunk, Grid, Random, Result};

/// A name, and what makes a new grid with room for a square of so many cells.
pub type Kind = (&'static str, fn(usize) -> Result<Grid>);

pub const KINDS: [Kind; 11] = [
    ("organic", |_| Ok(OrganicGrid::new(11).into())),
    ("own chunks", |_| Ok(OrganicGrid::with_chunks(11, OrganicOptions::default(), own)?.into())),
    ("finite mesh", |cells| {
        let radius = (cells as f64 / 300.0).sqrt().ceil() as u32;
        Ok(OrganicGrid::new(11).region(Chunk::ORIGIN, radius)?.into())
    }),
    ("squares", |_| SquareGrid::endless(1.0)),
    ("hexes", |_| HexGrid::endless(1.0, HexTop::Pointy)),
    ("triangles", |_| TriangleGrid::endless(1.0)),
    ("Cairo", |_| Pattern::Cairo.endless(1.0)),
    ("Voronoi", |_| Ok(VoronoiGrid::new(11).into())),
    ("wrapped", |_| OrganicGrid::new(11).wrapped(64, 64)),
    ("planet", |_| Ok(Planet::new(11, 300)?.into())),
    ("hills", |_| OrganicGrid::new(11).with_terrain(hills()?)),
];

fn own(_: Chunk, random: &mut Random) -> Result<quadrille::Mesh> {
    TriangleGrid::hexagon(4, 0.5)?.mesh()?.pair(random.bits())?.ortho()
}

pub fn hills() -> Result<Terrain> {
    let noise = NoiseOptions { feature_size: 12.0, ..NoiseOptions::default() };
    Terrain::noise(11, noise, 3.0)?.with_sea(None)
}
