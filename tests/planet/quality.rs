//! How good the cells are.

use quadrille::glam::Vec3A;
use quadrille::grid::OrganicGrid;
use quadrille::mesh::{Pairing, Relaxation};

use super::*;

/// Angles in degrees, and the deviation of areas over their mean.
#[derive(Debug)]
struct Quality {
    rms: f64,
    least: f32,
    greatest: f32,
    deviation: f64,
}

/// Measures a mesh, and holds that it has only convex quads that face outward.
fn quality(mesh: &Mesh) -> Quality {
    let (mut squares, mut least, mut greatest, mut areas) = (0.0, 180f32, 0f32, [0.0; 2]);
    let origin = mesh.origin().as_vec3a();
    for cell in mesh.cells().iter() {
        let quad = <[u32; 4]>::try_from(cell).expect("a quad");
        let [a, b, c, d] = quad.map(|at| Vec3A::from(mesh.positions()[at as usize]));
        for (after, before) in [(b - a, d - a), (c - b, a - b), (d - c, b - c), (a - d, c - d)] {
            assert!(after.cross(before).dot(origin + a) > 0.0, "a corner is convex");
            let cosine = after.dot(before) / (after.dot(after) * before.dot(before)).sqrt();
            let angle = cosine.acos().to_degrees();
            squares += f64::from((angle - 90.0) * (angle - 90.0));
            (least, greatest) = (least.min(angle), greatest.max(angle));
        }
        let area = f64::from((c - a).cross(d - b).length());
        areas = [areas[0] + area, areas[1] + area * area];
    }
    let cells = mesh.cell_count() as f64;
    let deviation = (areas[1] * cells / (areas[0] * areas[0]) - 1.0).sqrt();
    Quality { rms: (squares / (4.0 * cells)).sqrt(), least, greatest, deviation }
}

fn assert_whole_planet_is_good(seed: u64, frequency: u32) {
    let planet = Planet::new(seed, frequency).unwrap();
    let mesh = planet.whole_mesh().unwrap();
    assert_eq!(mesh.vertex_count(), mesh.cell_count() + 2, "one sphere");
    assert_eq!(mesh.adjacency().unwrap().items().len(), 4 * mesh.cell_count(), "closed");
    let radius = planet.radius() as f32;
    assert!(mesh.positions().iter().all(|at| (at.length() / radius - 1.0).abs() < 1e-6));
    let found @ Quality { rms, least, greatest, deviation } = quality(&mesh);
    assert!(
        frequency < 3 || rms <= 13.5 && least >= 45.0 && greatest <= 140.0 && deviation <= 0.22,
        "seed {seed}, frequency {frequency}: {found:?}"
    );
}

#[test]
fn whole_planets_are_closed_with_true_angles_and_even_areas() {
    for frequency in 1..=12 {
        let seeds = if frequency <= 4 { 20 } else { 1 };
        (0..seeds).for_each(|seed| assert_whole_planet_is_good(seed, frequency));
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "26 million cells: run it with --release")]
fn larger_planets_of_twenty_seeds_are_closed_with_true_angles_and_even_areas() {
    for frequency in 5..=12 {
        (1..20).for_each(|seed| assert_whole_planet_is_good(seed, frequency));
    }
}

#[test]
fn the_earth_is_nearly_as_good_everywhere_and_its_cells_have_the_planes_size() {
    let mean = |mesh: &Mesh| mesh.area() / mesh.cell_count() as f64;
    let plane = OrganicGrid::with_options(0, *earth(0).options()).unwrap();
    let usual = mean(&plane.region(Chunk::ORIGIN, 5).unwrap());
    for planet in (0..8).map(earth) {
        assert!((planet.radius() - 6_371_000.0).abs() < 7.0);
        let marks = landmarks(&planet);
        assert!(marks[..4].iter().all(|chunk| planet.five_sided_chunks().contains(chunk)));
        for mesh in marks.map(|center| around(&planet, center, 3)) {
            let found @ Quality { rms, least, greatest, deviation } = quality(&mesh);
            assert!(
                rms <= 14.5 && least >= 40.0 && greatest <= 142.0 && deviation <= 0.23,
                "{found:?}"
            );
            assert!((mean(&mesh) / usual - 1.0).abs() < 0.07, "{}", mean(&mesh) / usual);
        }
    }
}

#[test]
fn cells_stay_convex_and_within_reach_with_any_options() {
    use Relaxation::{Laplacian, None, Square};
    for (relaxation, sweeps) in [(Square, 1), (Square, 32), (Laplacian, 32), (None, 0)] {
        for (side, frequency) in [(1, 1), (1, 5), (2, 2), (4, 1), (7, 2)] {
            for (pairing, variety) in [(Pairing::Balanced, 0.0), (Pairing::Random, 0.5)] {
                let iterations = Some(sweeps);
                let options = OrganicOptions {
                    side,
                    relaxation,
                    iterations,
                    pairing,
                    variety,
                    ..Default::default()
                };
                let planet = Planet::with_options(9, frequency, options).unwrap();
                let mesh = planet.whole_mesh().unwrap();
                assert_eq!(mesh.border_edge_count(), Ok(0));
                quality(&mesh);
                for (cell, id) in mesh.cells().iter().zip(mesh.cell_ids().unwrap()) {
                    let center = planet.patch(id.chunk).unwrap().center().as_vec3();
                    let far = |&at: &u32| mesh.positions()[at as usize].distance(center);
                    assert!(cell.iter().all(|at| far(at) < 0.5 * (1.15 * side as f32 + 1.0)));
                }
            }
        }
    }
}
