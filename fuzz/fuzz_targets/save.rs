//! The input is the body of a save. What is restored saves again and can be played, and a refusal
//! changes nothing.
#![no_main]

use std::sync::{LazyLock, Mutex};

use quadrille::grid::OrganicGrid;
use quadrille::path::{Search, Searcher};
use quadrille::terrain::{Brush, Terrain};
use quadrille::tiles::TileSet;
use quadrille::world::NoiseOptions;
use quadrille::{CellId, Chunk, Error, GameWorld};

/// One world for all inputs, so that its chunks are made once, and its save with no edits.
static WORLD: LazyLock<Mutex<(GameWorld, Vec<u8>)>> = LazyLock::new(|| {
    let noise = NoiseOptions { feature_size: 4.0, ..NoiseOptions::default() };
    let terrain = Terrain::noise(5, noise, 2.0).ok();
    let world = GameWorld::new(OrganicGrid::new(7), terrain, 0.22).unwrap();
    let empty = world.save().unwrap();
    Mutex::new((world, empty))
});

/// Each of these may refuse what the save held, but not panic.
fn play(world: &mut GameWorld) {
    static TILES: LazyLock<TileSet> = LazyLock::new(|| TileSet::built_in().unwrap());
    let search = Search { budget: Some(40), ..Search::default() };
    let [from, to] = [0, 100].map(|index| CellId::new(0, 0, index));
    let _ = Searcher::new().find_infinite(world.map(), from, to, search);
    let blocks = world.blocks().filled().unwrap();
    if let Ok(cells) = world.blocks_mut().set(&blocks[..blocks.len().min(3)], false) {
        let _ = world.blocks().mesh_cells(&TILES, &cells[..cells.len().min(8)], Chunk::ORIGIN);
    }
    if blocks.len() % 8 == 7 {
        let _ = world.sculpt([0.0, 0.0], 0.5, Brush::Raise(1.0));
    }
    let _ = world.undo();
}

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let (length, checksum) = (body.len() as u64, crc32fast::hash(body));
    let bytes =
        [b"QDWORLD\0\x01\0\0\0", &length.to_le_bytes()[..], &checksum.to_le_bytes(), body].concat();
    let (world, empty) = &mut *WORLD.lock().unwrap();
    match world.restore(&bytes) {
        Ok(()) => {
            let saved = world.save().unwrap();
            play(world);
            world.restore(&saved).unwrap();
            assert_eq!(world.save().unwrap(), saved);
            world.restore(empty).unwrap();
        }
        Err(refusal) => {
            assert_eq!(world.save().unwrap(), *empty);
            if refusal.to_string().contains("of another") {
                assert!(!matches!(GameWorld::load(&bytes), Err(Error::OutOfMemory(_))));
            }
        }
    }
});
