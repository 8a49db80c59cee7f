//! Bad input.

use super::support::assert_refused;
use super::*;

#[test]
fn bad_sizes_are_refused() {
    let usual = OrganicOptions::default();
    assert_refused(Planet::new(0, 0), "frequency is 0");
    assert_refused(Planet::new(0, u32::MAX), "the limit is 10000000");
    assert_refused(Planet::with_options(0, 1, OrganicOptions { side: 0, ..usual }), "side");
    let long = OrganicOptions { iterations: Some(33), ..usual };
    assert_refused(Planet::with_options(0, 1, long), "sweeps");
    for radius in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e30] {
        assert_refused(Planet::frequency_for(radius, &usual), "radius");
    }
    assert_eq!(Planet::frequency_for(1e-30, &usual), Ok(1));
    assert_refused(earth(0).whole_mesh(), "million cells");
}

#[test]
fn places_that_a_planet_lacks_are_refused() {
    let planet = Planet::new(0, 2).unwrap();
    for chunk in [(1, 0), (10, 1), (0, 5), (-1, 2), (i32::MIN, i32::MAX)] {
        assert_refused(planet.patch(Chunk::new(chunk.0, chunk.1)), "no chunk");
    }
    assert_eq!(planet.patch(Chunk::ORIGIN).unwrap().chunk(), planet.five_sided_chunks()[0]);
    assert_refused(planet.cell_vertices(CellId::new(0, 0, 1)), "no cell");
    assert_refused(planet.cell_center(CellId::new(0, 1, 1)), "three coordinates");
    assert_refused(planet.cell_under(DVec3::ZERO), "center");
    assert_refused(planet.cells_under_segment(DVec3::X, DVec3::NEG_X, &mut Vec::new()), "opposite");
    let first = Chunk::new(0, 1);
    assert_refused(planet.mesh(Region::Chunks(&[first]), Chunk::new(99, 99)), "no chunk");
    assert_refused(planet.chunks(Region::Rectangle { first, columns: 1, rows: 1 }), "rectangles");
    assert_refused(earth(0).region(first, 0), "move the origin");
    assert_refused(planet.point_at_degrees(90.5, 0.0), "latitude");
    assert_refused(planet.point_at_degrees(0.0, f64::NAN), "longitude");
    assert_refused(planet.cell_at([0.0, 0.0]), "three coordinates");
    assert_refused(planet.wrapped(4, 4), "wrap an endless one");
}
