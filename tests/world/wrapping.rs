//! Landscapes that repeat.

use quadrille::glam::dvec2;
use quadrille::world::{Island, Noise, NoiseOptions};

use crate::support::assert_refused;

#[test]
fn wrapped_noise_repeats_smoothly_and_is_the_same_by_window_and_by_point() {
    let island = Some(Island { center: dvec2(3.0, 0.0), radii: dvec2(200.0, 90.0) });
    let usual = NoiseOptions::default();
    let fine = NoiseOptions { feature_size: 8.0, island, ..usual };
    for (options, [width, height]) in [(usual, [301, 77]), (fine, [700, 0]), (usual, [9, 5])] {
        let plain = Noise::with_options(3, options).unwrap();
        let noise = plain.wrapped([width as f64, height as f64]).unwrap();
        let map = noise.window([-150, -20], 300, 40).unwrap();
        assert!(map == noise.window([-150 + 9 * width, -20 - 4 * height], 300, 40).unwrap());
        let center = |at: i32| dvec2(f64::from(at % 300) - 149.5, 19.5 - f64::from(at / 300));
        let (points, mut heights) = (Vec::from_iter((0..12_000).map(center)), vec![0.0; 12_000]);
        noise.heights_at(&points, &mut heights).unwrap();
        assert!(map.heights() == Some(&heights));
        assert!(points.iter().zip(heights).all(|(&at, height)| noise.height_at(at) == Ok(height)));
        // No step across the joins, or anywhere between them.
        let walk = (-20_000..20_000).map(|step| dvec2(1e-2, 3e-3) * f64::from(step));
        let heights = Vec::from_iter(walk.map(|at| noise.height_at(at).unwrap()));
        assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 6e-3));
        assert!(
            plain.wrapped([0.0; 2]).unwrap().window([0; 2], 9, 9) == plain.window([0; 2], 9, 9)
        );
    }
    let map = Noise::new(1).wrapped([1024.0; 2]).unwrap().window([0; 2], 1024, 1024).unwrap();
    let water = map.tiles().iter().filter(|&&tile| tile == Noise::WATER).count();
    assert!((water as f64 / map.tiles().len() as f64 - 0.4).abs() < 0.05);
    for period in [-1.0, f64::NAN, f64::INFINITY, 1e-30, 1e30] {
        assert_refused(Noise::new(1).wrapped([period, 1.0]), "period");
    }
}
