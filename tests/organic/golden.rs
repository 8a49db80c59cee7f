//! What users have saved. These numbers never change.

use quadrille::grid::{Stage, TriangleGrid, organic_hexagon};
use quadrille::mesh::{Pairing, Relaxation};

use super::support::golden_hash;
use super::*;

/// The hashes of the ids, the cells and the position bits.
fn hashes(mesh: &Mesh) -> String {
    let ids = [mesh.cell_ids(), mesh.vertex_ids().map(bytemuck::cast_slice)]
        .map(Option::unwrap_or_default)
        .concat();
    let cells = [mesh.cells().offsets(), mesh.corners()].concat();
    format!(
        "{:016x} {:016x} {:016x}",
        golden_hash(&ids),
        golden_hash(&cells),
        golden_hash(mesh.positions())
    )
}

#[test]
fn golden_regions_keep_their_ids_cells_and_positions() {
    let far = Chunk::new(2_000_000_000, -2_000_000_000);
    let own = |_, random: &mut quadrille::Random| {
        TriangleGrid::hexagon(4, 0.5)?.mesh()?.pair(random.bits())?.ortho()
    };
    let found = [
        (OrganicGrid::new(0), Chunk::ORIGIN),
        (OrganicGrid::new(1), Chunk::new(-3, 2)),
        (OrganicGrid::new(u64::MAX), far),
        (
            grid_with(2, |options| {
                (options.pairing, options.relaxation) = (Pairing::Random, Relaxation::Laplacian)
            }),
            far,
        ),
        (
            grid_with(3, |options| (options.side, options.edge, options.variety) = (7, 3.0, 0.5)),
            Chunk::ORIGIN,
        ),
        (grid_with(4, |options| (options.side, options.iterations) = (1, Some(40))), Chunk::ORIGIN),
        (grid_with(5, |options| options.side = 32), Chunk::ORIGIN),
        (OrganicGrid::with_chunks(6, OrganicOptions::default(), own).unwrap(), far),
    ]
    .map(|(grid, center)| hashes(&around(&grid, center, 2, center)));
    assert_eq!(
        found,
        [
            "8c7dc88f06823aaa c7fe5a42d095cbb3 5ee420a35eadb398",
            "3f2ba6e2966b7654 e0cc3c253143afcd 97ca7d07cabf5f61",
            "dfb225303f9c9fb6 c018971b39641000 d99bdcdf2f4fde4c",
            "04a79ab4084d5b36 c2b37e44177eb093 be1f749d936e6793",
            "a0cb099ef2fc197f 76c8dbd3ad0e48ed d61c13c55e4e829c",
            "a1b291c9b2d99dc1 62385468fc2efe36 38f4201a51793527",
            "64dbbe9b73a6135f c5b4bf6301123dbd e47bca641bd64352",
            "48c15fba667dfda0 a8817e1af1b3e6fe 3ac4dd618d718338"
        ]
    );
}

#[test]
fn golden_hexagons_keep_their_cells_and_positions() {
    let classic = OrganicOptions {
        pairing: Pairing::Random,
        relaxation: Relaxation::Laplacian,
        side: 9,
        ..Default::default()
    };
    let found = [OrganicOptions::default(), classic].map(|options| {
        hashes(&organic_hexagon(11, &options, Chunk::ORIGIN, Stage::Relaxed).unwrap())
    });
    assert_eq!(
        found,
        [
            "cbf29ce484222325 623ac5fc5d1649ff 3c1700fe738330a6",
            "cbf29ce484222325 12cc75eb0e027898 0b4122ae8884a057"
        ]
    );
}
