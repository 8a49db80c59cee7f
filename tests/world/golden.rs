//! What a seed makes never changes: not with the threads, the processor or the release.

use quadrille::grid::{HexGrid, HexTop};
use quadrille::world::{Caves, Island, Noise, NoiseOptions, RandomTiles, WorldGenerator, WorldMap};

use crate::support::{golden_hash, with_threads};

fn hashes(map: &WorldMap) -> [u64; 2] {
    [golden_hash(map.tiles()), map.heights().map_or(0, golden_hash)]
}

#[test]
fn random_tiles_are_pinned() {
    let map = RandomTiles::new(42).generate(100, 75).unwrap();
    assert_eq!(golden_hash(map.tiles()), 0xd38c_ab63_e0bf_9b52);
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
    let pinned = [
        [0xed93_018a_aad8_2243, 0x9225_6f26_0459_3107],
        [0x19c2_917a_bb6f_9665, 0x0136_52df_248c_733e],
        [0x2ef1_416a_68b4_b06f, 0x68ca_4c3b_7f61_d546],
    ];
    assert_eq!(maps.map(|map| hashes(&map.unwrap())), pinned);
}

#[test]
fn golden_wrapped_noise_keeps_its_heights() {
    let hashes = [[100.0, 60.5], [0.0, 3000.0]].map(|period| {
        let map = Noise::new(1).wrapped(period).unwrap().window([-70, -9], 200, 80).unwrap();
        format!("{:016x}", golden_hash(map.heights().unwrap()))
    });
    assert_eq!(Vec::from_iter(hashes), ["d15ddb3e0f2ce56d", "98c9ed30d8d42ddd"]);
}

#[test]
fn caves_are_pinned() {
    let hexes = HexGrid::rectangle(40, 30, 1.0, HexTop::Pointy).unwrap().mesh().unwrap();
    let made = [false, true].map(|connected| {
        let caves = Caves { connected, ..Caves::new(42) };
        let (map, cells) = (caves.generate(100, 75).unwrap(), caves.generate_on(&hexes).unwrap());
        [golden_hash(map.tiles()), golden_hash(&cells)]
    });
    let pinned = [
        [0xf712_dc67_980e_2059, 0x093d_9ef7_0399_5263],
        [0xb383_b9e5_299b_8fdd, 0x506c_bd83_b84c_a242],
    ];
    assert_eq!(made, pinned);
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
