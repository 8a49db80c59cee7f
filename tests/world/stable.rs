//! What a seed makes never changes: not with the threads, the processor or the release.

use quadrille::grid::{HexGrid, HexTop};
use quadrille::world::{Caves, Island, Noise, NoiseOptions, RandomTiles, WorldGenerator, WorldMap};

use crate::support::{golden_hash, with_threads};

fn hashes(map: &WorldMap) -> [u64; 2] {
    [golden_hash(map.tiles()), map.heights().map_or(0, golden_hash)]
}

#[test]
fn random_tiles_are_pinned() {
    assert_eq!(golden_hash(RandomTiles::new(42).generate(100, 75).unwrap().tiles()), 0x1);
}

#[test]
fn noise_is_pinned() {
    let island = NoiseOptions { island: Some(Island::filling(100, 75)), ..Default::default() };
    let rough = NoiseOptions {
        feature_size: 9.5,
        octaves: 7,
        roughness: 0.7,
        water: 0.6,
        ..Default::default()
    };
    let maps = [
        Noise::new(42).generate(100, 75),
        Noise::with_options(42, island).unwrap().generate(100, 75),
        Noise::with_options(42, rough).unwrap().window([30_000_000_000, -7], 100, 75),
    ];
    assert_eq!(maps.map(|map| hashes(&map.unwrap())), [[0x2; 2]; 3]);
}

#[test]
fn caves_are_pinned() {
    let hexes = HexGrid::rectangle(40, 30, 1.0, HexTop::Pointy).unwrap().mesh().unwrap();
    let made = [false, true].map(|connected| {
        let caves = Caves { connected, ..Caves::new(42) };
        let (map, cells) = (caves.generate(100, 75).unwrap(), caves.generate_on(&hexes).unwrap());
        [golden_hash(map.tiles()), golden_hash(&cells)]
    });
    assert_eq!(made, [[0x3; 2]; 2]);
}

#[test]
fn a_map_is_the_same_on_any_thread_count() {
    let hexes = HexGrid::rectangle(250, 200, 1.0, HexTop::Flat).unwrap().mesh().unwrap();
    let caves = Caves { connected: true, ..Caves::new(8) };
    let generators: [&dyn WorldGenerator; 3] = [&RandomTiles::new(8), &Noise::new(8), &caves];
    let [one, two, five] = [1, 2, 5].map(|count| {
        let both = |generator: &dyn WorldGenerator| {
            (generator.generate(2100, 1100).unwrap(), generator.generate_on(&hexes).unwrap())
        };
        with_threads(count, || generators.map(both))
    });
    assert!(one == two && one == five);
}
