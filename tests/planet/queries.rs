//! Queries on small planets, where the curve shows, against plain work on the whole mesh.

use std::collections::HashSet;

use quadrille::grid::Streamer;
use quadrille::path::{FlowField, InfiniteMap, PathMap, Search, Searcher, Step};

use super::*;

/// Each planet, and all of it as a mesh.
fn planets() -> [(Grid, Mesh); 3] {
    let tiny = OrganicOptions { side: 1, ..Default::default() };
    let hilly = Planet::new(2, 2).unwrap().with_terrain(continents().with_sea(None).unwrap());
    [Planet::with_options(0, 1, tiny).map(Grid::from), Planet::new(1, 1).map(Grid::from), hilly]
        .map(Result::unwrap)
        .map(|grid| (grid.clone(), grid.whole_mesh().unwrap()))
}

/// The directions of a cell's corners.
fn outline(mesh: &Mesh, cell: CellId) -> [DVec3; 4] {
    let corners = mesh.cells().of(mesh.index_of_cell(cell).unwrap().unwrap());
    [0, 1, 2, 3].map(|k| mesh.positions()[corners[k] as usize].as_dvec3().normalize())
}

/// By what angle a direction is inside a cell; below 0 it is outside.
fn depth(corners: [DVec3; 4], way: DVec3) -> f64 {
    let inside = |k: usize| corners[k].cross(corners[(k + 1) % 4]).normalize().dot(way.normalize());
    (0..4).map(inside).fold(1.0, f64::min)
}

#[test]
fn a_point_of_any_height_picks_the_cell_under_it() {
    let mut random = Random::new(0);
    for (grid, mesh) in planets() {
        let mut points = Vec::from_iter(mesh.positions().iter().map(|at| at.as_dvec3()));
        points.extend(
            [1e-200, 0.5, 9.0, 1e30].repeat(200).iter().map(|far| direction(&mut random) * far),
        );
        let mut cells = vec![CellId::NONE; points.len()];
        grid.cells_under(&points, &mut cells).unwrap();
        for (point, cell) in points.into_iter().zip(cells) {
            assert_eq!(grid.cell_under(point), Ok(cell));
            assert!(depth(outline(&mesh, cell), point / point.abs().max_element()) > -1e-5);
        }
    }
}

#[test]
fn rays_meet_what_they_meet_on_the_mesh_from_outside_and_inside() {
    let mut random = Random::new(1);
    for (grid, mesh) in planets() {
        let (radius, mut hits) = (grid.planet_radius().unwrap(), 0);
        for far in [0.0, 0.7, 1.0, 1.02, 1.5, 1000.0].repeat(60) {
            let eye = direction(&mut random) * radius * far;
            let ray = Ray::new(eye, direction(&mut random) * radius * 1.3 - eye);
            let (hit, expected) = (grid.raycast(ray).unwrap(), mesh.raycast(ray).unwrap());
            assert_eq!(
                hit.map(|hit| hit.cell),
                expected.map(|hit| mesh.id_of_cell(hit.cell).unwrap())
            );
            assert!(hit.zip(expected).is_none_or(|(a, b)| (a.distance - b.distance).abs() < 1e-3));
            hits += usize::from(hit.is_some());
        }
        assert!((200..360).contains(&hits), "{hits}");
        for at in mesh.positions().iter().map(|at| at.as_dvec3()) {
            assert!(
                grid.raycast(Ray::new(3.0 * at, -at)).unwrap().unwrap().point.distance(at) < 1e-4
            );
        }
    }
}

#[test]
fn circles_and_segments_find_what_sampling_finds() {
    let (mut random, mut cells, mut crossed) = (Random::new(2), Vec::new(), Vec::new());
    for (grid, mesh) in planets() {
        for angle in [0.0, 0.1, 1.0, 2.5, 4.0] {
            let (from, to) = (direction(&mut random) * 3.0, direction(&mut random) * 8.0);
            grid.cells_under_circle(from, angle * grid.planet_radius().unwrap(), &mut cells)
                .unwrap();
            for &cell in mesh.cell_ids().unwrap() {
                let corners = outline(&mesh, cell);
                let rim = (0..32)
                    .map(|k| corners[k / 8].lerp(corners[(k / 8 + 1) % 4], (k % 8) as f64 / 8.0));
                let nearest = rim.map(|at| at.angle_between(from)).fold(9.0, f64::min);
                let nearest = if depth(corners, from) > 0.0 { -1.0 } else { nearest };
                let (found, step) =
                    (cells.binary_search(&cell).is_ok(), corners[0].distance(corners[2]) / 8.0);
                assert!(if found { nearest < angle + step } else { nearest > angle });
            }
            grid.cells_under_segment(from, to, &mut crossed).unwrap();
            assert_eq!(
                [crossed[0].enter, crossed.iter().map(|at| at.exit).fold(0.0, f64::max)],
                [0.0, 1.0]
            );
            assert!(crossed.windows(2).all(|two| two[1].enter <= two[0].exit + 1e-3));
            for at in &crossed {
                assert!(
                    depth(outline(&mesh, at.cell), from.lerp(to, at.enter.midpoint(at.exit)))
                        > -1e-5
                );
            }
        }
    }
}

#[test]
fn a_streamer_goes_round_the_world_and_holds_what_is_in_range() {
    let (planet, mut streamer) = (Planet::new(0, 5).unwrap(), Streamer::default());
    let (mut loaded, mut cells) = (HashSet::new(), Vec::new());
    for step in 0..60 {
        let camera = DVec3::X.rotate_y(f64::from(step) * 0.11).rotate_z(0.1) * 20.0;
        streamer.update_over(&planet, camera, 4.0).unwrap();
        assert!(streamer.left().iter().all(|chunk| loaded.remove(chunk)));
        assert!(streamer.entered().iter().all(|&chunk| loaded.insert(chunk)));
        planet.cells_under_circle(camera, 4.0, &mut cells).unwrap();
        assert!(loaded.len() < 30 && cells.iter().all(|cell| loaded.contains(&cell.chunk)));
    }
    streamer.update_over(&planet, DVec3::X, 1e300).unwrap();
    assert_eq!(loaded.len() + streamer.entered().len(), 252);
}

#[test]
fn a_path_to_the_far_side_costs_what_flow_says_and_straightens_round_walls() {
    let planet = Planet::new(4, 2).unwrap();
    let ends =
        [planet.cell_at_degrees(10.0, 0.0).unwrap(), planet.cell_at_degrees(-5.0, 170.0).unwrap()];
    let (mesh, mut map, mut walls) =
        (planet.whole_mesh().unwrap(), InfiniteMap::new(&planet, Step::Distance), Vec::new());
    planet.cells_under_circle(DVec3::Y, 4.0, &mut walls).unwrap();
    map.set_walls(&walls, true).unwrap();
    let (index, mut finite) = (
        |cell| mesh.index_of_cell(cell).unwrap().unwrap(),
        PathMap::new(&mesh, Step::Distance).unwrap(),
    );
    walls.iter().for_each(|&wall| finite.set_wall(index(wall), true).unwrap());
    let flow = FlowField::new(&finite, &[index(ends[1])]).unwrap();

    let (mut searcher, mut points) = (Searcher::new(), Vec::new());
    let path = searcher.find_infinite(&map, ends[0], ends[1], Search::default()).unwrap();
    assert!((path.cost - flow.distances()[index(ends[0]) as usize]).abs() < 1e-3);
    map.smooth_points(path.cells, Chunk::ORIGIN, &mut points).unwrap();
    assert!((2..10).contains(&points.len()) && path.cells.len() > 60, "{}", points.len());
    for (line, share) in
        points.windows(2).flat_map(|line| (0..50).map(move |k| (line, f64::from(k) / 50.0)))
    {
        assert!(!map.is_wall(planet.cell_under(line[0].lerp(line[1], share)).unwrap()));
    }
}
