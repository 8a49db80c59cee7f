//! Crowds on every kind of grid.

use quadrille::glam::Vec3;
use quadrille::path::{Crowd, FlowField, InfiniteMap, PathMap, Step, Unit, UnitState, View};

use super::kinds::{Kind, kinds};
use super::*;

/// About 700 cells of a grid, the one in their middle, and the usual distance between two.
fn part(kind: &Kind) -> (PathMap, u32, f32) {
    let (region, world) = (kind.region(1), InfiniteMap::new(&kind.grid, Step::Distance));
    let size = (region.area() / region.cell_count() as f64).sqrt();
    let mut center = [DVec3::ZERO];
    let middle = region.centers().unwrap().iter().sum::<Vec3>() / region.cell_count() as f32;
    let apart = |&cell: &u32| region.center(cell).unwrap().distance(middle).to_bits();
    let id = region.id_of_cell((0..region.cell_count() as u32).min_by_key(apart).unwrap()).unwrap();
    kind.grid.cell_points(&[id], &mut center).unwrap();
    let map = world.around(center[0], 15.0 * size).unwrap();
    let goal = map.index_of_cell(id).unwrap().unwrap();
    (map, goal, size as f32)
}

fn units(map: &PathMap) -> (Vec<u32>, Vec<Unit>) {
    let cells = (0..map.cell_count() as u32).step_by(3).filter(|&at| !map.walls()[at as usize]);
    cells.map(|cell| (cell, Unit::new(map.center(cell).unwrap(), 1.0))).unzip()
}

#[test]
fn on_open_ground_units_walk_within_2_percent_of_straight() {
    for kind in
        kinds().iter().filter(|kind| !kind.name.contains("hills") && !kind.name.contains("holes"))
    {
        let (map, goal, _) = part(kind);
        let (end, (_, mut units)) = (map.center(goal).unwrap(), units(&map));
        // Each is as fast as gets it there in a second, if it walks straight.
        units.iter_mut().for_each(|unit| unit.speed = unit.position.distance(end).max(0.01));
        let mut crowd = Crowd::new(&map, &[goal], 0.0).unwrap();
        (0..3).for_each(|_| crowd.advance(&map, &mut units, 0.34).unwrap());
        for unit in units {
            assert_eq!(
                (unit.state, unit.cell),
                (UnitState::Arrived, goal),
                "{}: {unit:?}",
                kind.name
            );
            assert!(unit.position.distance(end) < 0.01, "{}", kind.name);
        }
    }
}

#[test]
fn units_pass_no_wall_and_arrive_wherever_a_flow_field_leads() {
    for (kind, seed) in kinds().iter().zip(0..) {
        let ((mut map, goal, size), mut random, name) = (part(kind), Random::new(seed), kind.name);
        let neighbors = map.mesh().unwrap().adjacency().unwrap().clone();
        for cell in (0..map.cell_count() as u32).filter(|&cell| cell != goal) {
            let other = neighbors.of(cell).first().copied();
            match (random.below(20), other) {
                (0..3, _) => map.set_wall(cell, true),
                (3, Some(other)) => map.set_edge_wall(cell, other, true),
                (4, Some(other)) => map.set_edge_cost(cell, other, f32::INFINITY),
                (5, _) => map.set_cost(cell, 3.0),
                _ => Ok(()),
            }
            .unwrap();
        }
        let (field, (cells, start)) = (FlowField::new(&map, &[goal]).unwrap(), units(&map));
        let mut crowd = Crowd::new(&map, &[goal], (seed % 2) as f32 * 0.2 * size).unwrap();
        let (mut leaping, mut stepping, mut pushed) = (start.clone(), start.clone(), start.clone());
        crowd.advance(&map, &mut leaping, 1e30).unwrap();
        (0..150).for_each(|_| crowd.advance(&map, &mut stepping, 0.7 * size).unwrap());
        for ((cell, leaping), stepping) in cells.iter().zip(leaping).zip(stepping) {
            let reaches = field.distances()[*cell as usize].is_finite();
            let state = if reaches { UnitState::Arrived } else { UnitState::Stuck };
            assert_eq!([leaping.state, stepping.state], [state; 2], "{name}: from {cell}");
        }

        let (mesh, mut offsets) = (map.mesh().unwrap(), vec![Vec3::ZERO; start.len()]);
        for round in 0..30 {
            let (before, reach) = (pushed.clone(), if round % 3 == 0 { 9.0 } else { 0.1 });
            offsets.fill_with(|| (spot(&mut random, reach).as_vec2() * size).extend(0.0));
            match round % 3 {
                1 => crowd.advance(&map, &mut pushed, 0.1 * size).unwrap(),
                _ => crowd.push(&map, &mut pushed, &offsets).unwrap(),
            }
            for ((old, new), offset) in before.iter().zip(&pushed).zip(&offsets) {
                let under = mesh.cell_at(new.position.truncate()).unwrap().expect(name);
                assert!(!map.walls()[under as usize] && !map.walls()[new.cell as usize], "{name}");
                let most = if round % 3 == 1 { 0.1 * size } else { offset.length() };
                let moved = old.position.truncate().distance(new.position.truncate());
                assert!(moved <= most + 0.02 * size, "{name}: {old:?} to {new:?}");
                if round % 3 == 1 && old.cell == new.cell && !name.contains("chevrons") {
                    let sees = map.sees(old.position, new.position, View::default());
                    assert_eq!(sees, Ok(true), "{name}: {old:?} to {new:?}");
                }
            }
        }
    }
}
