//! What users have saved. These numbers never change.

use quadrille::mesh::{Pairing, Relaxation};

use super::support::golden_hash;
use super::*;

/// The hashes of the ids, the cells and the position bits.
fn hashes(mesh: &Mesh) -> String {
    let ids = [mesh.cell_ids().unwrap(), bytemuck::cast_slice(mesh.vertex_ids().unwrap())].concat();
    let all = [golden_hash(&ids), golden_hash(mesh.corners()), golden_hash(mesh.positions())];
    all.map(|hash| format!("{hash:016x}")).join(" ")
}

#[test]
fn golden_planets_keep_their_ids_cells_and_positions() {
    let classic = OrganicOptions {
        pairing: Pairing::Random,
        relaxation: Relaxation::Laplacian,
        side: 7,
        edge: 3.0,
        variety: 0.5,
        ..Default::default()
    };
    let small = [Planet::new(0, 1), Planet::new(1, 3), Planet::with_options(2, 2, classic)];
    let small = small.map(|planet| hashes(&planet.unwrap().whole_mesh().unwrap()));
    let planet = earth(u64::MAX);
    // A pole, a five-sided chunk, an edge and a face. By id, since a landmark may lie between chunks.
    let large = [(-1, 0), (1_510_515, 1_007_010), (2_014_020, 755_258), (167_835, 167_835)];
    let large = large.map(|(q, r)| hashes(&around(&planet, Chunk::new(q, r), 2)));
    assert_eq!(
        [&small[..], &large[..]].concat(),
        [
            "5949ecbe93379bec a31be6f7ba44524f e99cdc254ed71899",
            "9899275a677301c4 bb820de61547433a 344f7144d9dc184c",
            "0dae45a5e8b7786f 74cd3573a748f144 eea64f7ca09820cd",
            "18524a8c3e0836eb 0e8e1dbc18416ec6 04d99afbfbb08c8c",
            "ac146f4c56707790 0724a933f9b1768d aa4c2ed24e7f2555",
            "02cd03fad9933b41 33680d33f86b8db3 d78cd314c3d4ddc4",
            "804d6844b9add0b2 96a667df3fc6f61e 990f6a99a7e71543"
        ]
    );
}
