//! A file that is read as tiles is checked, builds a town or is refused, and is saved with all its tiles.
#![no_main]

use quadrille::tiles::{Block, Blocks};
use quadrille::{Chunk, VertexId, grid::SquareGrid, io};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok((tiles, _)) = io::read_tiles(bytes) else { return };
    let mut town =
        Blocks::new(SquareGrid::rectangle(2, 2, 1.0).unwrap().mesh().unwrap(), 1.0).unwrap();
    town.fill(Block { vertex: VertexId::new(0, 0, 4), layer: 0 }).unwrap();
    if let Ok(mesh) = town.mesh(&tiles, Chunk::ORIGIN) {
        assert!(mesh.material_runs().map(|run| run.index).is_sorted_by(|a, b| a < b));
    }

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tiles.glb");
    if io::save_tiles(&tiles, &file).is_ok() {
        assert_eq!(io::load_tiles(&file).unwrap().tiles().len(), tiles.tiles().len());
    }
});
