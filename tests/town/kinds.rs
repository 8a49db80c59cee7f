//! Kinds of block, and the names and lists of the tiles that draw them.

use std::collections::BTreeMap;

use quadrille::query::Ray;
use quadrille::terrain::Terrain;
use quadrille::tiles::{Corner, Face, Kind, TileName, TileSet};
use quadrille::{GameWorld, NONE};

use super::brute::open_edges;
use super::support::{assert_refused, golden_hash};
use super::surface::{box_tiles, boxes, built_in};
use super::*;

/// The names of the tiles that draw a town, and how often each does.
pub fn census(town: &Blocks, tiles: &TileSet) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for placed in town.placed(tiles, Chunk::ORIGIN).unwrap() {
        let name = tiles.get(placed.tile).map_or("slab", |tile| tile.0.as_str());
        *counts.entry(name.to_owned()).or_default() += 1;
    }
    counts
}

/// A town on squares from a plan for each layer, in which a digit is a kind.
pub fn planned(layers: &[&[&str]]) -> Blocks {
    let mut town = Blocks::new(squares(11), 1.0).unwrap();
    for (rows, layer) in layers.iter().zip(0..) {
        for (row, y) in rows.iter().zip(1..) {
            for (kind, x) in row.chars().map(|it| it.to_digit(16)).zip(1..) {
                let kind = kind.map(|number| Kind::new(number).unwrap());
                town.build(&[Block { vertex: vertex(12 * y + x), layer }], kind).unwrap();
            }
        }
    }
    town
}

#[test]
fn kinds_are_kept_undone_and_saved_in_every_layer() {
    let mut world = GameWorld::new(OrganicGrid::new(1), None, 0.22).unwrap();
    let vertices = around(world.grid(), Chunk::ORIGIN, 0).vertex_ids().unwrap()[..3].to_vec();
    let slots = vertices
        .iter()
        .flat_map(|&vertex| [0, 1, 5, 6, 15, 16, 31, 32, 255].map(|layer| Block { vertex, layer }));
    let (slots, mut random) = (Vec::from_iter(slots), Random::new(1));
    let kinds =
        |world: &GameWorld| Vec::from_iter(slots.iter().map(|&it| world.blocks().kind_of(it)));
    let (mut model, mut history) = (vec![None; slots.len()], Vec::new());
    while history.len() < 150 {
        let (at, kind) = (random.below(27) as usize, Kind::new(random.below(24)).ok());
        let (before, redraw) =
            (model.clone(), world.blocks_mut().build(&[slots[at]], kind).unwrap());
        model[at] = kind;
        assert_eq!((kinds(&world), redraw.is_empty()), (model.clone(), before == model));
        assert_eq!(kinds(&GameWorld::load(&world.save().unwrap()).unwrap()), model);
        world.commit().unwrap();
        history.extend((before != model).then_some(before));
    }
    for before in history.into_iter().rev() {
        world.undo().unwrap().unwrap();
        assert_eq!(kinds(&world), before);
    }
    assert_eq!(world.save(), GameWorld::new(OrganicGrid::new(1), None, 0.22).unwrap().save());
    assert_refused(Kind::new(0), "from 1 to 15");
}

#[test]
fn a_lone_field_is_saved_in_four_bytes() {
    let mut world = GameWorld::new(OrganicGrid::new(1), None, 0.22).unwrap();
    let vertices = around(world.grid(), Chunk::ORIGIN, 2).vertex_ids().unwrap().to_vec();
    let slots = Vec::from_iter(vertices.into_iter().map(|vertex| Block { vertex, layer: 0 }));
    world.blocks_mut().build(&slots, Some(Kind::FIELD)).unwrap();
    assert!(world.save().unwrap().len() <= 4 * slots.len());
}

#[test]
fn a_name_means_the_same_in_a_file_in_blender_and_in_godot() {
    let name = |text: &str| text.parse::<TileName>();
    let gate = name("2203_0xOf Level_2 weight0p25-odds20 Gate.001").unwrap();
    assert_eq!(gate.as_str(), "2203_0xof_level_2_weight0p25_odds20_gate_001");
    assert_eq!(name(gate.as_str()).unwrap(), gate);
    assert_eq!((gate.level(), gate.weight(), gate.odds()), (Some(2), 0.25, Some(20.0)));
    let [road, own] = [3, 15].map(|number| Corner::Block(Kind::new(number).unwrap()));
    assert_eq!(gate.corners()[3..], [road, Corner::Empty, Corner::Any, Corner::Open, own]);
    let plain = name("1100_1000_weighty_odds_levelled_trim_piece").unwrap();
    assert_eq!((plain.level(), plain.weight(), plain.odds()), (None, 1.0, None));
    assert!(gate.is_trim() && !plain.is_trim());
    for (text, words) in [
        ("Camera", "such as 1100_1000"),
        ("1100_100", "such as 1100_1000"),
        ("11\u{e9}_1000", "such as 1100_1000"),
        ("xxxx_oooo", "never drawn"),
        ("3300_0000", "upper corner"),
        ("0000_3300_odds2", "solid corner"),
        ("1100_1000_weight2x", "no number"),
        ("1100_1000_odds99999999999", "no number"),
        ("1100_1000_level257", "level 257"),
    ] {
        assert_refused(name(text), words);
    }
    let mut tiles = TileSet::new();
    for text in ["1000_0000_2", "1000-0000", "1000_0000", "1000 0000"] {
        tiles.add_named(text, &boxes(1)).unwrap();
    }
    let names = Vec::from_iter(tiles.named().map(|tile| tile.0.as_str()));
    assert_eq!(names, ["1000_0000_2", "1000_0000", "1000_0000_3", "1000_0000_4"]);
}

#[test]
fn a_set_of_houses_alone_draws_solid_kinds_as_houses_and_flat_ones_as_slabs() {
    let (tiles, houses) = (box_tiles(true), planned(&[&["111", ".1."]]));
    let mesh = |town: &Blocks| town.mesh(&tiles, Chunk::ORIGIN).unwrap();
    assert_eq!(mesh(&planned(&[&["12b", ".5."]])), mesh(&houses));
    let town = planned(&[&["134", ".c."]]);
    assert_eq!((census(&town, &tiles)["slab"], open_edges(&mesh(&town), 0.0)), (12, 0));
    assert!(town.placed(&tiles, Chunk::ORIGIN).unwrap().iter().any(|it| it.tile == NONE));
}

#[test]
fn a_tile_for_where_kinds_meet_takes_the_place_of_theirs() {
    let (mut tiles, town) = (box_tiles(true), planned(&[&["312"]]));
    let mut add = |name: &str| {
        tiles.add_named(name, &boxes(1)).unwrap();
        census(&town, &tiles)
    };
    // The wall has no tile for its foot, and takes the house's.
    let apart = add("2000_0000");
    assert_eq!([apart["2000_0000"], apart["1000_0000"], apart["0000_1000"]], [4, 4, 8]);
    let mixed = add("1200_0000");
    assert_eq!([mixed["1200_0000"], mixed["2000_0000"], mixed["1000_0000"]], [2, 2, 2]);
    let by_road = add("0000_1300");
    assert_eq!([by_road["0000_1300"], by_road["0000_1000"], by_road["slab"]], [2, 6, 4]);
    let trimmed = add("xxxx_2oxx");
    assert_eq!([trimmed["xxxx_2oxx"], trimmed["0000_1000"]], [6, 6]);
}

#[test]
fn variants_are_picked_by_weight() {
    let (mut tiles, mut town) = (box_tiles(true), Blocks::new(squares(40), 1.0).unwrap());
    scatter(&mut town, (0..41 * 41).map(vertex), 1, 1.0, &mut Random::new(0));
    for name in ["1111_0000_weight2p5", "1111_0000_weight0p5", "1111_0000_weight0"] {
        tiles.add_named(name, &boxes(15)).unwrap();
    }
    let counts = census(&town, &tiles);
    assert!(counts["1111_0000_weight2p5"].abs_diff(1000) < 70, "{counts:?}");
    assert!(counts["1111_0000_weight0p5"].abs_diff(200) < 50, "{counts:?}");
    assert!(!counts.contains_key("1111_0000_weight0"));
    let picks = town.placed(&tiles, Chunk::ORIGIN).unwrap();
    assert_eq!(
        golden_hash(&Vec::from_iter(picks.iter().map(|it| it.tile))),
        16_136_318_894_931_465_892
    );
}

#[test]
fn a_ray_meets_a_road_where_it_lies() {
    let down = |town: &Blocks, x: f64| {
        let hit = town.raycast(Ray::new([x, 1.1, 9.0], [0.0, 0.0, -1.0])).unwrap().unwrap();
        (hit.block.map(|it| it.layer), hit.empty.map(|it| it.layer), hit.point.z)
    };
    let town = planned(&[&["131"], &["3.1"]]);
    assert_eq!(down(&town, 1.1), (Some(1), Some(2), 1.0625));
    assert_eq!(down(&town, 2.1), (Some(0), Some(1), 0.0625));
    // It passes over a road to the wall behind, whose slot is taken.
    let hit = town.raycast(Ray::new([2.0, 1.1, 0.5], [1.0, 0.0, 0.0])).unwrap().unwrap();
    assert_eq!((hit.face, hit.point.x, hit.empty), (Face::Side, 2.5, None));

    let slope = Terrain::from_fn([0.0, 9.0], |points, heights| {
        points.iter().zip(heights).for_each(|(at, height)| *height = at.x as f32 * 0.7);
        Ok(())
    });
    let ground = Grid::from(squares(11)).with_terrain(slope.unwrap()).unwrap();
    let mut town = Blocks::new(ground, 1.0).unwrap();
    let road = [13, 14, 15, 16].map(|at| Block { vertex: vertex(at), layer: 0 });
    town.build(&road, Some(Kind::ROAD)).unwrap();
    let (block, empty, height) = down(&town, 2.1);
    assert!((block, empty) == (Some(0), Some(1)) && (height - 1.47).abs() < 1e-5);
    let mesh = town.mesh(built_in(), Chunk::ORIGIN).unwrap();
    assert!(mesh.positions().iter().all(|at| (at.z - 0.7 * at.x).abs() < 0.1));
    assert_eq!(open_edges(&mesh, 0.0), 0);
}

#[test]
fn the_placed_tiles_bent_by_hand_are_the_mesh() {
    for (ground, _) in super::pieces::grounds() {
        let mut town = Blocks::new(ground, 0.22).unwrap();
        town.grow_town(1, 4, Chunk::ORIGIN, 0).unwrap();
        town.furnish_town(1, Chunk::ORIGIN, 0).unwrap();
        let (chunk, origin) = (town.chunks().next().unwrap(), Chunk::new(0, 0));
        let placed = town.placed_chunk(built_in(), chunk, origin).unwrap();
        let mesh = town.mesh_chunk(built_in(), chunk, origin).unwrap();
        let bent = Vec::from_iter(placed.iter().flat_map(|placed| {
            built_in().get(placed.tile).unwrap().1.positions().iter().map(|&at| placed.point(at))
        }));
        assert!(bent.len() > 1000 && bent.len() == mesh.vertex_count());
        assert!(bent.iter().zip(mesh.positions()).all(|(a, b)| a.distance(*b) < 1e-4));
        let mut cells = Vec::from_iter(placed.iter().map(|placed| placed.cell));
        cells.dedup();
        assert_eq!(town.placed_cells(built_in(), &cells, origin).unwrap(), placed);
    }
}

#[test]
fn furnishing_keeps_a_town_and_shows_all_of_the_built_in_set() {
    let mut town = Blocks::new(OrganicGrid::new(7), 0.22).unwrap();
    town.grow_town(7, 8, Chunk::ORIGIN, 1).unwrap();
    let grown = town.filled().unwrap();
    town.furnish_town(7, Chunk::ORIGIN, 1).unwrap();
    assert!(grown.iter().all(|&block| town.kind_of(block) == Some(Kind::HOUSE)));
    let counts = census(&town, built_in());
    for word in ["_gate", "_arch", "_link", "0000_3300", "_wheat", "0000_y000"] {
        assert!(counts.keys().any(|name| name.contains(word)), "{word}");
    }
    assert_eq!(open_edges(&town.mesh(built_in(), Chunk::ORIGIN).unwrap(), 1e-5), 0);
    let blocks = town.filled().unwrap();
    let kinds = Vec::from_iter(blocks.iter().map(|&it| town.kind_of(it).unwrap().number()));
    assert_eq!(
        [golden_hash(&blocks), golden_hash(&kinds)],
        [9_596_844_185_363_401_619, 6_211_780_289_514_259_959]
    );
    assert_refused(town.furnish_town(7, Chunk::ORIGIN, u32::MAX), "smaller radius");
}
