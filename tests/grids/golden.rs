//! What users have saved of regular grids, tilings, Voronoi cells and wrapped worlds. These numbers never change.

use quadrille::grid::{Pattern, VoronoiGrid, VoronoiOptions};

use super::support::golden_hash;
use super::*;

/// The hashes of the ids, the cells and the position bits.
fn hashes(mesh: &Mesh) -> String {
    let ids = golden_hash(&cell_ids(mesh)) ^ golden_hash(&vertex_ids(mesh));
    let [corners, positions] = [golden_hash(mesh.corners()), golden_hash(mesh.positions())];
    format!("{ids:016x} {corners:016x} {positions:016x}")
}

#[test]
fn golden_grids_keep_their_ids_cells_and_positions() {
    let exact = VoronoiOptions { spacing: 0.3, wildness: 1.0, evenness: 0.0 };
    let others = [
        Ok(VoronoiGrid::new(1).into()),
        VoronoiGrid::with_options(u64::MAX, exact).map(Grid::from),
        VoronoiGrid::new(2).wrapped(3, 4),
        OrganicGrid::new(3).wrapped(4, 2),
        OrganicGrid::new(4).wrapped(5, None),
    ];
    let grids = Pattern::ALL.map(|pattern| pattern.endless(0.7)).into_iter().chain(others);
    let found = grids.map(|grid| hashes(&around(&grid.unwrap(), kinds::FAR, 2)));
    assert_eq!(
        Vec::from_iter(found),
        [
            "3de84d9f12cc64b2 b77601978f276a9d c58fa80f4e31a8b2",
            "e9a13172bf4e95a5 3db6d737f2ef6ba3 768b2bea0088c948",
            "b3c09e09c3808377 68d69d93a73de350 65e2236b3e4a1822",
            "270eeb83faf439a6 e35266f69f0a28d0 09878db8fbcf13af",
            "d7d8a1452867fa03 a88f31c5e0fd21d6 0635e42f345f013a",
            "e142cc5797ad8dd4 d0190a7f4947a187 a83856584def29db",
            "2f341d6fcfe9448c 338ca26c2d36cf5f 6504bd4a0a237733",
            "81f788b341ccc015 a298cefca647eb93 530ca362f6154e6f",
            "c908a9c4cb8b32ed 06461906239e8303 6d587eaac65237c4"
        ]
    );
}

#[test]
fn golden_regular_grids_keep_their_ids_cells_and_positions() {
    let found = regular::pairs().map(|(endless, _)| hashes(&around(&endless, kinds::FAR, 1)));
    assert_eq!(
        found,
        [
            "b11417184574ad08 e60e44ac2f62bd2c d7b68d34bf1e7085",
            "03b2ad1d9158a808 ffe053c506e3e469 2f441da5cb0c7f36",
            "359bb2e8da5c23ad fc68d1ea21d15a8b f06be5bab32cf17d",
            "359bb2e8da5c23ad fc68d1ea21d15a8b 652a5275a1842d82",
            "03b2ad1d9158a808 ffe053c506e3e469 f986c5eff9ccb343"
        ]
    );
}
