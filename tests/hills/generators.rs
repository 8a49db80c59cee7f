//! Generators by id.

use quadrille::world::{Caves, Noise, RandomTiles, WorldGenerator};

use super::support::golden_hash;
use super::*;

fn generators() -> [Box<dyn WorldGenerator>; 3] {
    let noise = Noise::with_options(3, NoiseOptions { feature_size: 3.0, ..Default::default() });
    [Box::new(RandomTiles::new(3)), Box::new(noise.unwrap()), Box::new(Caves::new(3))]
}

#[test]
fn a_cell_gets_the_same_value_whatever_is_asked_with_it() {
    let mut random = Random::new(0);
    for (name, grid, center) in grids() {
        let cells = cell_ids(&around(&grid, center, 1));
        for generator in generators() {
            let all = generator.generate_for(&grid, &cells).unwrap();
            assert!(all.iter().any(|&tile| tile != all[0]), "{name}");
            for _ in 0..5 {
                let at = random.below(cells.len() as u32) as usize;
                assert_eq!(
                    generator.generate_for(&grid, &cells[at..=at]).unwrap(),
                    all[at..=at],
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn the_middle_of_a_large_region_has_the_golden_values_by_id() {
    let grid = OrganicGrid::new(7);
    let (region, middle) =
        (around(&grid, Chunk::new(1, 0), 4), cell_ids(&around(&grid, Chunk::ORIGIN, 1)));
    let hashes = generators().map(|generator| {
        let (all, by_id) = (
            generator.generate_on(&region).unwrap(),
            generator.generate_for(&grid, &middle).unwrap(),
        );
        let found =
            middle.iter().map(|&id| all[region.index_of_cell(id).unwrap().unwrap() as usize]);
        assert!(found.eq(by_id.iter().copied()));
        golden_hash(&by_id)
    });
    assert_eq!(
        hashes,
        [11_056_799_758_884_799_672, 10_175_762_259_321_344_493, 3_103_843_529_991_038_064]
    );
}

#[test]
fn chunks_do_not_repeat_each_other() {
    let grid = SquareGrid::endless(0.5).unwrap();
    for generator in generators() {
        let [a, b] = [0, 1].map(|q| {
            let cells = Vec::from_iter((0..256).map(|index| CellId::new(q, 0, index)));
            generator.generate_for(&grid, &cells).unwrap()
        });
        assert!(a.iter().zip(&b).filter(|(a, b)| a != b).count() > 50);
    }
    let tunnels = Caves { connected: true, ..Caves::new(0) };
    assert_refused(tunnels.generate_for(&grid, &[CellId::new(0, 0, 0)]), "tunnels");
}
