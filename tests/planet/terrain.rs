//! Heights, layers and saves.

use quadrille::GameWorld;
use quadrille::terrain::Brush;

use super::support::{assert_refused, golden_hash};
use super::*;

#[test]
fn golden_noise_has_its_share_of_water_and_no_seam_or_pinch() {
    let planet = Planet::new(1, 3).unwrap();
    let hilly = planet.with_terrain(continents().with_sea(None).unwrap()).unwrap();
    let (flat, mesh) = (planet.whole_mesh().unwrap(), hilly.whole_mesh().unwrap());
    let mut heights = vec![0.0; mesh.vertex_count()];
    hilly.vertex_heights(mesh.vertex_ids().unwrap(), &mut heights).unwrap();
    assert_eq!(format!("{:016x}", golden_hash(&heights)), "ec4199028cdb9d4d");
    for ((lifted, at), height) in mesh.positions().iter().zip(flat.positions()).zip(&heights) {
        assert!(lifted.distance(at + at.normalize() * height) < 1e-5);
    }
    let wet = heights.iter().filter(|&&height| height < 0.0).count() as f64 / heights.len() as f64;
    assert!((wet - 0.4).abs() < 0.02, "{wet}");

    // The ground is as steep at the poles as at the equator, and steps nowhere.
    let mut bands = [[0.0; 2]; 4];
    for cell in flat.cells().iter() {
        let [a, b] =
            [cell[0], cell[1]].map(|at| (flat.positions()[at as usize], heights[at as usize]));
        let (slope, band) =
            ((a.1 - b.1).abs() / a.0.distance(b.0), (a.0.normalize().z.abs() * 3.999) as usize);
        assert!(slope < 0.6, "{slope}");
        bands[band] = [bands[band][0] + slope, bands[band][1] + 1.0];
    }
    let slopes = bands.map(|[sum, count]| sum / count);
    assert!(slopes.iter().all(|slope| (slope / slopes[0] - 1.0).abs() < 0.25), "{slopes:?}");
}

#[test]
fn a_distant_mesh_shows_the_same_ground() {
    let noise = NoiseOptions { feature_size: 2e6, octaves: 14, ..Default::default() };
    let earth = earth(0).with_terrain(Terrain::noise(1, noise, 9000.0).unwrap()).unwrap();
    let mesh = earth.distant_mesh(2).unwrap();
    assert!((7000..9000).contains(&mesh.cell_count()) && mesh.cell_ids().is_none());
    assert_eq!(mesh.border_edge_count(), Ok(0));
    let mut highest = 0f64;
    for at in mesh.positions().iter().step_by(400).map(|at| at.as_dvec3()) {
        let hit = earth.raycast(Ray::new(at * 2.0, -at)).unwrap().unwrap();
        assert!(hit.point.distance(at) < 3.0, "{}", hit.point.distance(at));
        highest = highest.max(earth.altitude_at(at));
    }
    assert!(highest > 1000.0);
    assert_refused(quadrille::grid::OrganicGrid::new(0).distant_mesh(2), "not a planet");
}

#[test]
fn a_sculpted_planet_comes_back_from_its_save() {
    let planet = Planet::new(6, 2).unwrap();
    let mut world = GameWorld::new(&planet, Some(continents()), 0.2).unwrap();
    let (spot, before) =
        (planet.point_at_degrees(-40.0, 100.0).unwrap(), world.grid().whole_mesh().unwrap());
    assert!(!world.sculpt_under(spot, 1.0, Brush::Level(0.75)).unwrap().is_empty());
    let (cell, vertex) = (planet.cell_under(-spot).unwrap(), planet.vertex_under(spot).unwrap());
    world.map_mut().set_wall(cell, true).unwrap();
    world.blocks_mut().fill(quadrille::tiles::Block { vertex, layer: 1 }).unwrap();

    let loaded = GameWorld::load(&world.save().unwrap()).unwrap();
    let after = loaded.grid().whole_mesh().unwrap();
    assert!(after == world.grid().whole_mesh().unwrap() && loaded.map().is_wall(cell));
    assert_eq!(loaded.blocks().filled().unwrap().len(), 1);
    for (old, new) in before.positions().iter().zip(after.positions()) {
        match planet.ground_distance(spot, *old) < 1.0 {
            true => assert!((planet.altitude_at(*new) - 0.75).abs() < 1e-5),
            false => assert_eq!(old, new),
        }
    }
    assert_refused(world.sculpt([1.0, 1.0], 1.0, Brush::Reset), "three coordinates");
    assert_refused(world.sculpt_under(spot, 1.0, Brush::Level(-5.0)), "must stay above");
}
