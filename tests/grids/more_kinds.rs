//! Tilings, Voronoi cells and worlds that wrap, for the properties of every grid.

use quadrille::grid::{Pattern, SquareGrid, TriangleGrid, VoronoiGrid, VoronoiOptions};

use super::*;

pub fn kinds() -> impl Iterator<Item = (&'static str, Grid, Chunk)> {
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
