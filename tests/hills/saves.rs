//! Saved worlds.

use quadrille::layer::Layer;
use quadrille::path::{InfiniteMap, Search, Searcher, Step};
use quadrille::tiles::{Block, TileSet};

use super::history::{Keys, add_layers, edit};
use super::*;

/// What version 1 wrote for [`sample`]. It must open in every release.
const SAMPLE: &[u8] = include_bytes!("version-1.world");

/// Edits of every sort, each at a place of its own.
fn edits() -> Vec<(u32, DVec2, u32)> {
    (0..96).map(|at| (at, dvec2((at % 12).into(), (at / 12).into()) * 0.7 - 3.0, at % 13)).collect()
}

fn edited(mut world: GameWorld, edits: &[(u32, DVec2, u32)]) -> (GameWorld, Keys) {
    let keys = add_layers(&mut world);
    for &(sort, at, number) in edits {
        // The sample has no wall in the sea, and opens no cell that was open.
        let is_wall = world.map().is_wall(world.grid().cell_at(at).unwrap());
        if sort % 8 != 3 || is_wall != number.is_multiple_of(2) {
            edit(&mut world, keys, sort, at, number);
        }
    }
    (world, keys)
}

fn sample() -> (GameWorld, Keys) {
    edited(world(), &edits())
}

/// Mends the length and the checksum of a save that was changed.
fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let (length, checksum) = (bytes.len() as u64 - 24, crc32fast::hash(&bytes[24..]));
    bytes[12..20].copy_from_slice(&length.to_le_bytes());
    bytes[20..24].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn the_golden_sample_of_version_1_opens_whole() {
    let ((made, old), mut loaded) = (sample(), GameWorld::load(SAMPLE).unwrap());
    assert_eq!(made.save().unwrap(), SAMPLE);
    // Layers that nobody has asked for are not lost.
    assert_eq!(loaded.save().unwrap(), SAMPLE);
    let (new, tiles) = (add_layers(&mut loaded), TileSet::built_in().unwrap());
    let region = around(made.grid(), Chunk::ORIGIN, 2);
    assert_eq!(region, around(loaded.grid(), Chunk::ORIGIN, 2));
    assert_eq!(
        made.blocks().mesh(&tiles, Chunk::ORIGIN),
        loaded.blocks().mesh(&tiles, Chunk::ORIGIN)
    );
    assert_eq!(loaded.blocks().filled().unwrap().len(), 12);
    for cell in cell_ids(&region) {
        let read = |world: &GameWorld, keys: Keys| {
            (world.map().is_wall(cell), world.map().cost(cell), world[keys.0].get(cell))
        };
        assert_eq!(read(&made, old), read(&loaded, new));
    }
    assert_eq!(made[old.1].chunk(Chunk::ORIGIN), loaded[new.1].chunk(Chunk::ORIGIN));
    assert_eq!(made[old.2].edited(), loaded[new.2].edited());
    assert_eq!(loaded.undo().unwrap(), None);
}

#[test]
fn the_bytes_depend_on_no_order_and_no_detour() {
    let (mut edits, mut random) = (edits(), Random::new(9));
    for _ in 0..4 {
        random.shuffle(&mut edits);
        let (mut world, Keys(gold, ..)) = edited(world(), &edits);
        let (cell, block) = (
            CellId::new(40, 1, 3),
            Block { vertex: world.grid().vertex_at([90.0, 0.0]).unwrap(), layer: 3 },
        );
        [7, 0].into_iter().for_each(|amount| world[gold].set(cell, amount).unwrap());
        [true, false]
            .into_iter()
            .for_each(|filled| _ = world.blocks_mut().set(&[block], filled).unwrap());
        assert_eq!(world.save().unwrap(), SAMPLE);
    }
}

#[test]
fn every_grid_is_restored_and_those_with_a_recipe_are_loaded() {
    let all = grids();
    for (name, flat, center) in &all {
        let new = |grid: &Grid| GameWorld::new(grid, Some(hills()), LAYER).unwrap();
        let cells = cell_ids(&around(flat, *center, 0));
        let edits = Vec::from_iter(
            (0..16).map(|at| (at, flat.cell_center(cells[at as usize % cells.len()]).unwrap(), at)),
        );
        let bytes = edited(new(flat), &edits).0.save().unwrap();
        let mut again = new(flat);
        again.restore(&bytes).unwrap();
        assert_eq!(again.save().unwrap(), bytes, "{name}");
        match GameWorld::load(&bytes) {
            Ok(loaded) => {
                assert_eq!(
                    around(loaded.grid(), *center, 1),
                    around(again.grid(), *center, 1),
                    "{name}"
                );
                assert_eq!(loaded.save().unwrap(), bytes);
            }
            refused => {
                assert!(name.starts_with("own") || name.starts_with("a "), "{name}");
                assert_refused(refused, "restore the save into it");
            }
        }
        // The first two kinds are one grid.
        for (_, other, _) in all[2..].iter().filter(|other| other.0 != *name) {
            assert_refused(new(other).restore(&bytes), "another grid");
        }
    }
}

/// What a path between two cells costs on a world without a sea.
fn fare(world: &GameWorld) -> f64 {
    let (from, to) = (CellId::new(0, 0, 0), CellId::new(2, 0, 9));
    Searcher::new().find_infinite(world.map(), from, to, Search::default()).unwrap().cost
}

#[test]
fn a_map_comes_back_with_the_same_costs_or_says_what_it_needs() {
    let new = || GameWorld::new(OrganicGrid::new(7), None, LAYER).unwrap();
    let swamp = |_: &_, costs: &mut [f32]| {
        costs.fill(3.0);
        Ok(())
    };
    let (mut made, mut again) = (new(), new());
    made.map_mut().set_base(3.0, swamp).unwrap();
    made.map_mut().set_cost(CellId::new(2, 0, 9), 8.0).unwrap();
    let bytes = made.save().unwrap();
    assert_refused(GameWorld::load(&bytes), "costs come from a function");
    assert_refused(again.restore(&bytes), "set its map's base");
    assert_eq!(again.save(), new().save());
    again.map_mut().set_base(3.0, swamp).unwrap();
    again.restore(&bytes).unwrap();
    assert!(fare(&again) == fare(&made) && fare(&made) > 3.0 * fare(&new()));

    *made.map_mut() = InfiniteMap::new(made.grid(), Step::One);
    assert_eq!(fare(&GameWorld::load(&made.save().unwrap()).unwrap()), fare(&made));
}

#[test]
fn a_refused_save_names_its_cause_and_changes_nothing() {
    let (mut world, _) = edited(world(), &edits()[..20]);
    let before = world.save().unwrap();
    for length in 0..SAMPLE.len() {
        assert_refused(world.restore(&SAMPLE[..length]), "cut short");
    }
    for at in 0..SAMPLE.len() {
        let mut bytes = SAMPLE.to_vec();
        bytes[at] ^= 0x10;
        let cause = match at {
            0..8 => "not a saved world",
            8..12 => "newer release",
            12..20 => "the save is",
            _ => "damaged",
        };
        assert_refused(world.restore(&bytes), cause);
    }
    assert_refused(world.restore(&[SAMPLE, b"\n"].concat()), "damaged");
    assert_refused(world.restore(&sealed([SAMPLE, b"\n"].concat())), "damaged");
    // The map's function is noted in the last part of a save, which the sample lacks.
    let mut full = super::world();
    full.map_mut().set_base(1.0, |_, _| Ok(())).unwrap();
    assert_refused(world.restore(&sealed([&full.save().unwrap()[..], b"\n"].concat())), "goes on");
    let level = GameWorld::new(OrganicGrid::new(7), Some(Terrain::level()), LAYER).unwrap();
    assert_refused(world.restore(&level.save().unwrap()), "another terrain");
    let mut other = super::world();
    let gold =
        other.add_layer("gold", Layer::<CellId, u8>::constant(other.grid(), 0).unwrap()).unwrap();
    assert_refused(other.restore(SAMPLE), "has 4 bytes for each cell, and this one 1");
    other[gold].set(CellId::new(0, 0, 0), 1).unwrap();
    assert_refused(world.restore(&other.save().unwrap()), "\"gold\"");
    assert_eq!(world.save().unwrap(), before);
    assert!(world.undo().unwrap().is_some());
}

#[test]
fn any_bytes_under_a_good_checksum_load_or_are_refused_whole() {
    let (mut world, mut random, mut counts) = (world(), Random::new(10), [0; 2]);
    for _ in 0..300 {
        let (mut bytes, before) = (SAMPLE.to_vec(), world.save().unwrap());
        let at = 24 + random.below(bytes.len() as u32 - 24) as usize;
        match random.below(3) {
            0 => bytes[at] = random.bits() as u8,
            1 => drop(bytes.splice(at..at, [0xff; 4])),
            _ => drop(bytes.remove(at)),
        }
        let restored = world.restore(&sealed(bytes));
        assert!(restored.is_ok() || world.save().unwrap() == before);
        counts[usize::from(restored.is_ok())] += 1;
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn a_grown_town_takes_under_four_bytes_a_block() {
    for terrain in [None, Some(hills())] {
        let mut world = GameWorld::new(OrganicGrid::new(7), terrain, LAYER).unwrap();
        world.blocks_mut().grow_town(7, 8, Chunk::ORIGIN, 4).unwrap();
        let (bytes, blocks) = (world.save().unwrap(), world.blocks().filled().unwrap());
        assert!(bytes.len() < 4 * blocks.len(), "{} for {}", bytes.len(), blocks.len());
        assert_eq!(GameWorld::load(&bytes).unwrap().blocks().filled().unwrap(), blocks);
    }
}

#[cfg(feature = "io")]
#[test]
fn a_file_holds_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("town.world");
    assert_refused(GameWorld::load_file(&path), "town.world");
    sample().0.save_file(&path).unwrap();
    assert_eq!(GameWorld::load_file(&path).unwrap().save().unwrap(), SAMPLE);
    std::fs::write(&path, &SAMPLE[..99]).unwrap();
    assert_refused(GameWorld::load_file(&path), "town.world: the save is cut short");
}

#[test]
fn edits_carry_over_to_other_hills_and_sizes_but_not_to_other_ids() {
    use quadrille::grid::*;
    use quadrille::mesh::Relaxation;

    let grids = |size: f32, seed: u64| {
        let relaxation = if size > 1.0 { Relaxation::None } else { Relaxation::Square };
        let organic = OrganicOptions { edge: size, relaxation, ..Default::default() };
        let voronoi = VoronoiOptions { spacing: size, evenness: size / 4.0, ..Default::default() };
        let mut grids: Vec<Grid> = vec![
            OrganicGrid::with_options(seed, organic).unwrap().into(),
            OrganicGrid::with_options(seed, organic).unwrap().wrapped(3, 4).unwrap(),
            Planet::with_options(seed, 4, organic).unwrap().into(),
            VoronoiGrid::with_options(seed, voronoi).unwrap().into(),
            SquareGrid::endless(size).unwrap(),
            TriangleGrid::endless(size).unwrap(),
            HexGrid::endless(size, HexTop::Flat).unwrap(),
            SquareGrid::rectangle(5, 4, size).unwrap().grid().unwrap(),
        ];
        grids.extend(Pattern::ALL.map(|pattern| pattern.endless(size).unwrap()));
        grids
    };
    let hills = |seed| Some(Terrain::noise(seed, Default::default(), 0.5).unwrap());
    for (kind, grid) in grids(1.0, 1).into_iter().enumerate() {
        let mut old = GameWorld::new(grid, hills(1), 0.2).unwrap();
        let cell = old.grid().patch(Chunk::ORIGIN).unwrap().mesh().id_of_cell(7).unwrap();
        let vertex = old.grid().cell_vertices(cell).unwrap().next().unwrap();
        old.set_heights(&[vertex], &[0.75]).unwrap();
        old.map_mut().set_wall(cell, true).unwrap();
        let bytes = old.save().unwrap();
        for (other, grid) in grids(2.7, 1).into_iter().chain(grids(1.0, 2).drain(..4)).enumerate() {
            let mut new = GameWorld::new(grid, hills(2), 0.3).unwrap();
            let before = new.save().unwrap();
            assert_eq!(new.carry_over(&bytes), Ok(other == kind), "{kind} to {other}");
            if other == kind {
                let mut height = [0.0];
                new.grid().vertex_heights(&[vertex], &mut height).unwrap();
                assert!(height == [0.75] && new.map().is_wall(cell));
            } else {
                assert_eq!(new.save().unwrap(), before);
            }
        }
    }

    // Heights are not dropped for want of a terrain.
    let mut flat = GameWorld::new(OrganicGrid::new(1), None, 0.2).unwrap();
    let mut level = GameWorld::new(OrganicGrid::new(1), Some(Terrain::level()), 0.2).unwrap();
    assert_eq!(flat.carry_over(&level.save().unwrap()), Ok(true));
    assert_eq!(level.carry_over(&flat.save().unwrap()), Ok(true));
    level.sculpt([0.0, 0.0], 2.0, Brush::Raise(1.0)).unwrap();
    assert_refused(flat.carry_over(&level.save().unwrap()), "no terrain");
}
