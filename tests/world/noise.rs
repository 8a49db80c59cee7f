//! The endless landscape.

use fastnoise_lite::{FastNoiseLite, NoiseType};
use proptest::prelude::*;
use quadrille::Chunk;
use quadrille::glam::{DVec2, dvec2};
use quadrille::grid::{OrganicGrid, Planet, SquareGrid};
use quadrille::world::{Island, Noise, NoiseOptions, WorldGenerator, WorldMap};

use crate::share;
use crate::support::{allocations, assert_refused, seeded};

fn noise(seed: u64, change: impl FnOnce(&mut NoiseOptions)) -> quadrille::Result<Noise> {
    let mut options = NoiseOptions::default();
    change(&mut options);
    Noise::with_options(seed, options)
}

/// The greatest difference in height between tiles side by side, across or down.
fn steepest(map: &WorldMap) -> f32 {
    let (heights, width) = (map.heights().unwrap(), map.width() as usize);
    let across = heights.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
    let down = heights.iter().zip(&heights[width..]);
    across.chain(down).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

fn assert_varied(heights: &[f32]) {
    assert!(heights.iter().all(|height| (0.0..=1.0).contains(height)));
    let (least, most) = heights.iter().fold((1.0f32, 0.0f32), |(a, b), &at| (a.min(at), b.max(at)));
    assert!(most - least > 0.2, "heights run only from {least} to {most}");
}

#[test]
fn samples_at_whole_coordinates_are_not_all_equal() {
    for feature_size in [1.0, 32.0] {
        let noise = noise(1, |options| options.feature_size = feature_size).unwrap();
        let at = |step: i32| noise.height_at(dvec2(f64::from(step * 32), 64.0)).unwrap();
        assert_varied(&(-20..20).map(at).collect::<Vec<_>>());
    }
}

#[test]
fn the_land_far_from_the_origin_is_varied_and_smooth() {
    for far in [30_000_000_000, -30_000_000_000, 9_000_000_000_000] {
        let map = Noise::new(4).window([far, -far], 200, 200).unwrap();
        assert_varied(map.heights().unwrap());
        assert!(steepest(&map) < 0.12);
    }
}

#[test]
fn a_point_past_the_reach_is_refused() {
    let noise = Noise::new(0);
    assert_refused(noise.height_at(dvec2(0.0, 2e13)), "limit of 1e13");
    assert_refused(noise.height_at(dvec2(f64::NAN, 0.0)), "finite");
    assert_refused(noise.window([i64::MAX, i64::MIN], 2, 2), "limit");
    assert_refused(noise.window([9_999_999_999_999, 0], 5, 1), "limit");
    let mut heights = [7.0; 2];
    assert_refused(noise.heights_at(&[DVec2::ZERO, DVec2::INFINITY], &mut heights), "finite");
    assert_eq!(heights, [7.0; 2]);
}

#[test]
fn the_land_has_no_step_where_the_lattice_is_folded() {
    let noise = noise(5, |options| (options.feature_size, options.octaves) = (4.0, 1)).unwrap();
    let height = |x: i64| noise.height_at(dvec2(x as f64 + 0.5, -0.5)).unwrap();
    // The first two numbers of the seed place the origin on the lattice; X takes the first.
    let shift = f64::from(quadrille::Random::new(5).below(u32::MAX)) / 256.0;
    let fold = ((f64::from(1 << 29) - shift) * 4.0) as i64;
    assert!((1..40).all(|step| (height(fold + step) - height(fold - step)).abs() < 0.2));
    let map = noise.window([fold - 100, 0], 200, 1).unwrap();
    assert!(map.heights().unwrap().iter().zip(fold - 100..).all(|(&at, x)| at == height(x)));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn scattered_points_and_lone_ones_have_the_bits_of_the_noise_crate(
        seed: u64,
        octaves in 1..=16u32,
        points in proptest::collection::vec([-1e5..1e5f64, -1e5..1e5f64], 2..300),
    ) {
        let noise = noise(seed, |options| options.octaves = octaves).unwrap();
        let weights = (0..octaves).map(|octave| 1.0 / (1 << octave) as f32);
        let power: f32 = weights.clone().map(|weight| weight * weight).sum();
        let (mut random, mut sums) = (quadrille::Random::new(seed), vec![0.0f32; points.len()]);
        for weight in weights {
            // The seed gives each octave its place on the lattice, and then its own seed.
            let shift = [(); 2].map(|()| f64::from(1 << 29) + f64::from(random.below(u32::MAX)) / 256.0);
            let mut peer = FastNoiseLite::with_seed(random.bits() as i32);
            (peer.frequency, peer.noise_type) = (1.0, NoiseType::ValueCubic);
            for (sum, &point) in sums.iter_mut().zip(&points) {
                let at = DVec2::from(point) / f64::from(32.0 * weight) + DVec2::from(shift) + 1.0;
                *sum += peer.get_noise_2d(at.x, at.y) * (weight * 0.45 / power.sqrt());
            }
        }
        let points: Vec<_> = points.into_iter().map(DVec2::from).collect();
        let mut heights = vec![0.0; points.len()];
        noise.heights_at(&points, &mut heights).unwrap();
        for ((point, height), sum) in points.into_iter().zip(heights).zip(sums) {
            prop_assert_eq!([height, noise.height_at(point).unwrap()], [(sum + 0.5).clamp(0.0, 1.0); 2]);
        }
    }

    #[test]
    fn a_window_has_the_bits_of_its_points(
        seed: u64,
        corner in prop_oneof![[-500..500i64, -500..500i64], [-1i64 << 26..1 << 26, -1i64 << 26..1 << 26]],
        (width, height) in prop_oneof![(1..600u32, 1..12u32), (1..12u32, 1..300u32), (250..270u32, 125..135u32)],
        feature_size in prop_oneof![0.4..4.0f32, 4.0..300.0f32],
        octaves in 1..9u32,
        roughness in 0.0..=1.0f32,
        island: bool,
    ) {
        let center = dvec2(corner[0] as f64, -corner[1] as f64);
        let island = island.then_some(Island { center, radii: dvec2(300.0, 170.0) });
        let options = NoiseOptions { feature_size, octaves, roughness, island, ..Default::default() };
        let noise = Noise::with_options(seed, options).unwrap();
        let map = noise.window(corner, width, height).unwrap();
        let point = |tile: u32| center + dvec2(f64::from(tile % width) + 0.5, -f64::from(tile / width) - 0.5);
        let points: Vec<_> = (0..width * height).map(point).collect();
        let mut heights = vec![0.0; points.len()];
        noise.heights_at(&points, &mut heights).unwrap();
        prop_assert!(map.heights().unwrap() == heights);
        prop_assert!(map.tiles() == noise.tiles_of(&heights).unwrap());
        prop_assert!(points.iter().zip(heights).all(|(&at, height)| noise.height_at(at) == Ok(height)));
    }
}

#[test]
fn neighboring_windows_agree() {
    let noise = Noise::new(9);
    let whole = noise.window([-300, -150], 600, 300).unwrap();
    for [x, y] in [[0, 0], [300, 0], [0, 150], [300, 150]] {
        let part = noise.window([i64::from(x) - 300, i64::from(y) - 150], 300, 150).unwrap();
        let cut = WorldMap::from_fn(300, 150, |a, b| whole.get(x + a, y + b).unwrap()).unwrap();
        assert!(part.tiles() == cut.tiles());
    }
}

#[test]
fn each_kind_of_tile_gets_its_share() {
    for (water, octaves, roughness) in [(0.4, 5, 0.5), (0.1, 1, 0.5), (0.8, 4, 1.0), (0.6, 3, 0.2)]
    {
        let (feature_size, usual) = (5.0, NoiseOptions::default());
        let options = NoiseOptions { water, octaves, roughness, feature_size, ..usual };
        let map = Noise::with_options(11, options).unwrap().generate(800, 800).unwrap();
        let dry = [0.1, 0.62, 0.22, 0.06].map(|share| share * (1.0 - water));
        for (value, wanted) in (0..).zip([water].into_iter().chain(dry)) {
            let found = share(map.tiles(), value);
            assert!((found - f64::from(wanted)).abs() < 0.015, "{value}: {found} for {wanted}");
        }
    }
}

#[test]
fn a_share_of_none_or_all_is_exact() {
    let tiles = |water, snow| {
        let change = |o: &mut NoiseOptions| (o.water, o.snow, o.feature_size) = (water, snow, 2.0);
        noise(3, change).unwrap().generate(400, 400).unwrap().tiles().to_vec()
    };
    assert_eq!(share(&tiles(0.0, 0.1), Noise::WATER), 0.0);
    assert_eq!(share(&tiles(1.0, 0.1), Noise::WATER), 1.0);
    assert_eq!(share(&tiles(0.4, 0.0), Noise::SNOW), 0.0);
}

#[test]
fn the_default_is_a_landscape_with_wide_regions_and_no_flat_peaks() {
    let map = Noise::new(0).generate(1000, 1000).unwrap();
    let alike = map.tiles().windows(2).filter(|pair| pair[0] == pair[1]).count();
    assert!(alike > 850_000 && map.counts().iter().all(|&count| count > 10_000));
    let clipped = map.heights().unwrap().iter().filter(|&&at| at == 0.0 || at == 1.0).count();
    assert!(clipped < 2000, "{clipped} tiles are cut off");
}

#[test]
fn an_island_has_water_all_round_and_little_snow() {
    let mut all = Vec::new();
    for seed in 0..30 {
        let noise = noise(seed, |options| options.island = Some(Island::filling(120, 80))).unwrap();
        let map = noise.generate(120, 80).unwrap();
        let border = (0..120).flat_map(|at| [(at, 0), (at, 79), (0, at % 80), (119, at % 80)]);
        assert!(border.into_iter().all(|(x, y)| map.get(x, y) == Some(Noise::WATER)));
        assert!(share(map.tiles(), Noise::WATER) < 0.95, "seed {seed}");
        all.extend_from_slice(map.tiles());
    }
    assert!(share(&all, Noise::WATER) < 0.75);
    assert!(share(&all, Noise::SNOW) < share(&all, Noise::LAND) / 8.0);
}

#[test]
fn a_square_grid_shows_the_same_land_as_a_map() {
    let (noise, grid) = (Noise::new(6), SquareGrid::rectangle(50, 40, 1.0).unwrap());
    let (map, mesh) = (noise.generate(50, 40).unwrap(), grid.mesh().unwrap());
    let corner = dvec2(grid.bounds().0.x.into(), grid.bounds().1.y.into());
    assert!(noise.cell_heights(&mesh, -corner).unwrap() == map.heights().unwrap());
}

#[test]
fn the_organic_grid_is_sampled_at_its_centers_and_vertices() {
    let (noise, origin) = (Noise::new(6), dvec2(1e9, -3.0));
    let mesh = OrganicGrid::new(1).region(Chunk::ORIGIN, 1).unwrap();
    let under = |points: &[quadrille::glam::Vec3], origin: DVec2| -> Vec<f32> {
        points
            .iter()
            .map(|at| noise.height_at(origin + at.truncate().as_dvec2()).unwrap())
            .collect()
    };
    assert!(noise.vertex_heights(&mesh, origin).unwrap() == under(mesh.positions(), origin));
    let heights = under(&mesh.centers().unwrap(), DVec2::ZERO);
    assert!(noise.generate_on(&mesh).unwrap() == noise.tiles_of(&heights).unwrap());
}

#[test]
fn a_closed_mesh_of_a_users_keeps_the_noise_of_its_plan() {
    let planet = Planet::new(3, 1).unwrap().whole_mesh().unwrap();
    let ball =
        quadrille::Mesh::from_cells(planet.positions().to_vec(), planet.cells().iter()).unwrap();
    let noise = noise(3, |options| options.feature_size = 1.0).unwrap();
    let plan = ball.positions().iter().map(|at| noise.height_at(at.truncate().as_dvec2()).unwrap());
    assert!(plan.eq(noise.vertex_heights(&ball, DVec2::ZERO).unwrap()));
}

#[test]
fn the_halves_of_a_globe_are_not_mirror_images() {
    let mesh = Planet::new(3, 1).unwrap().whole_mesh().unwrap();
    let size = mesh.bounds().unwrap().1.z / 4.0;
    let noise = noise(3, |options| options.feature_size = size).unwrap();
    let tiles = noise.generate_on(&mesh).unwrap();
    let mut mirrored = mesh.clone();
    mirrored.bend(|at| at.with_z(-at.z)).unwrap();
    let across = noise.generate_on(&mirrored).unwrap();
    assert!(tiles.iter().zip(across).filter(|&(&a, b)| a != b).count() > tiles.len() / 3);
    let water = tiles.iter().filter(|&&tile| tile == Noise::WATER).count() as f32;
    assert!((water / tiles.len() as f32 - 0.4).abs() < 0.05);
}

#[test]
fn sampling_a_frames_points_allocates_nothing() {
    let (noise, points, mut heights) = (Noise::new(0), [DVec2::ONE; 100], [0.0; 100]);
    let (sampled, usage) = allocations::measure(|| noise.heights_at(&points, &mut heights));
    assert_eq!((sampled, usage.allocations), (Ok(()), 0));
}

#[test]
fn bad_options_are_named() {
    assert_refused(noise(0, |options| options.feature_size = 0.0), "feature size is 0");
    assert_refused(noise(0, |options| options.feature_size = f32::NAN), "feature size is NaN");
    assert_refused(noise(0, |options| options.octaves = 0), "octaves is 0");
    assert_refused(noise(0, |options| options.octaves = 17), "17 octaves");
    assert_refused(noise(0, |options| options.roughness = -1.0), "roughness is -1");
    assert_refused(noise(0, |options| options.water = 40.0), "water is 40");
    assert_refused(noise(0, |options| options.hills = 0.9), "add up to");
    let flat = Island { center: DVec2::ZERO, radii: dvec2(1.0, 0.0) };
    assert_refused(noise(0, |options| options.island = Some(flat)), "radius along Y");
}

#[test]
fn extreme_options_give_heights_in_range_or_a_refusal() {
    let far = Island { center: DVec2::splat(1e300), radii: DVec2::splat(1e-9) };
    for (feature_size, roughness, island) in
        [(1e-3, 1.0, None), (1e9, 1e-40, None), (0.5, 0.0, None), (32.0, 0.5, Some(far))]
    {
        let options =
            NoiseOptions { feature_size, roughness, island, octaves: 16, ..Default::default() };
        let map = Noise::with_options(0, options).unwrap().generate(300, 3).unwrap();
        assert!(map.heights().unwrap().iter().all(|height| (0.0..=1.0).contains(height)));
    }
    let finest = noise(0, |options| (options.feature_size, options.octaves) = (1e-9, 16));
    assert_refused(finest.unwrap().generate(9, 9), "larger features");
}
