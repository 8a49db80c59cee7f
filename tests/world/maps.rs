//! Maps, palettes, random tiles, and what holds for every generator.

use quadrille::world::{Caves, Noise, Palette, RandomTiles, WorldGenerator, WorldMap};
use quadrille::{Color, Error, Result};

use crate::support::{allocations, assert_refused};
use crate::{grids, share};

fn generators(seed: u64) -> [Box<dyn WorldGenerator>; 3] {
    [Box::new(RandomTiles::new(seed)), Box::new(Noise::new(seed)), Box::new(Caves::new(seed))]
}

#[test]
fn random_tiles_are_even_and_unrelated_to_their_neighbors() {
    let map = RandomTiles::new(1).generate(1001, 700).unwrap();
    let tiles = map.tiles();
    assert_eq!(map.counts().len(), 2);
    assert!((share(tiles, 1) - 0.5).abs() < 0.003);
    for step in [1, 8, 64, 1001, 1 << 18] {
        let differences: Vec<u8> = tiles.iter().zip(&tiles[step..]).map(|(a, b)| a ^ b).collect();
        assert!((share(&differences, 1) - 0.5).abs() < 0.003, "{step} apart");
    }
}

#[test]
fn neighboring_seeds_give_different_maps() {
    for (first, second) in generators(0).iter().zip(generators(1)) {
        assert_ne!(first.generate(40, 30).unwrap(), second.generate(40, 30).unwrap());
    }
}

#[test]
fn every_generator_fills_any_size_and_any_grid_with_values_that_it_can_color() {
    for generator in generators(2) {
        for (width, height) in [(1, 1), (1, 300), (300, 1), (65, 63)] {
            let map = generator.generate(width, height).unwrap();
            assert_eq!((map.width(), map.height()), (width, height));
            let colors = generator.palette().colors(map.tiles()).unwrap();
            assert_eq!(colors.len() as u32, width * height);
        }
        for grid in grids() {
            let colors = generator.palette().colors(&generator.generate_on(&grid).unwrap());
            assert_eq!(colors.unwrap().len(), grid.cell_count());
        }
    }
}

#[test]
fn an_empty_or_huge_map_is_refused_before_anything_is_allocated() {
    for generator in generators(0) {
        for (size, words) in [
            ([0, 5], "at least 1"),
            ([5, 0], "at least 1"),
            ([16385, 16384], "limit"),
            ([u32::MAX; 2], "limit"),
        ] {
            let (map, usage) = allocations::measure(|| generator.generate(size[0], size[1]));
            assert_refused(map, words);
            assert!(usage.peak < 1000);
        }
    }
}

#[test]
fn a_map_that_does_not_fit_in_memory_is_an_error() {
    for generator in generators(0) {
        let map = allocations::refusing_over(1 << 20, || generator.generate(2000, 2000));
        assert!(matches!(map, Err(Error::OutOfMemory(_))));
    }
}

#[test]
fn a_generator_of_ones_own_needs_only_one_method() {
    struct Stripes;
    impl WorldGenerator for Stripes {
        fn generate(&self, width: u32, height: u32) -> Result<WorldMap> {
            WorldMap::from_fn(width, height, |_, y| (y % 2) as u8)
        }
    }
    let map = Stripes.generate(2, 3).unwrap();
    assert_eq!(map.rows().collect::<Vec<_>>(), [[0, 0], [1, 1], [0, 0]]);
    assert_eq!([map.get(1, 1), map.get(2, 1), map.get(1, 3)], [Some(1), None, None]);
    assert_eq!(Stripes.palette(), Palette::default());
    assert_refused(Stripes.generate_on(&grids()[0]), "only rectangular");
}

#[test]
fn a_map_refuses_tiles_and_heights_that_do_not_fit_it() {
    assert_refused(WorldMap::new(2, 2, vec![0; 3]), "needs 4");
    let map = || WorldMap::new(2, 1, vec![0, 1]).unwrap();
    assert_refused(map().with_heights(vec![0.5]), "needs 2");
    assert_refused(map().with_heights(vec![0.5, f32::NAN]), "tile 1 is NaN");
    assert_refused(map().with_heights(vec![1.5, 0.0]), "tile 0 is 1.5");
}

#[test]
fn counts_run_up_to_the_greatest_value() {
    let mut map = WorldMap::new(7, 1, vec![0, 3, 3, 1, 3, 0, 0]).unwrap();
    map.tiles_mut()[6] = 3;
    assert_eq!(map.counts(), [2, 1, 0, 4]);
}

#[test]
fn the_simplest_palette_is_blue_water_and_green_land() {
    let [water, land] = Palette::default().colors(&[0, 1]).unwrap()[..] else { panic!() };
    assert!(water.b > water.r.max(water.g) && land.g > land.r.max(land.b));
}

#[test]
fn a_value_with_no_color_is_named_and_nothing_is_painted() {
    let (red, black) = (Color::rgb(255, 0, 0), Color::rgb(0, 0, 0));
    let (palette, mut colors) = (Palette::default().with(255, red), [black; 3]);
    assert_refused(palette.paint(&[0, 255, 7], &mut colors), "value 7");
    assert_eq!(colors, [black; 3]);
    palette.paint(&[255; 3], &mut colors).unwrap();
    assert_eq!(colors, [red; 3]);
    assert_refused(Palette::new(&[red; 257]), "256");
}
