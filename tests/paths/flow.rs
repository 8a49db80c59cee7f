//! Flow fields and their repairs.

use proptest::prelude::*;
use quadrille::NONE;
use quadrille::path::{FlowField, Neighbors, PathMap, Step};

use crate::model::{Model, assert_close, drawn};
use crate::support::{allocations, assert_refused, seeded};

fn check(model: &Model, field: &FlowField, goals: &[u32]) {
    for (right, cell) in model.costs_to(goals).into_iter().zip(0..) {
        let (distance, next) = (field.distances()[cell as usize], field.next()[cell as usize]);
        assert_close(distance, right);
        if right.is_infinite() || goals.contains(&cell) {
            assert_eq!(next, if right.is_infinite() { NONE } else { cell });
        } else {
            assert_close(model.walk(&[cell, next]) + field.distances()[next as usize], right);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_field_agrees_with_dijkstra_after_every_repair(seed: u64) {
        let mut model = Model::new(seed);
        let goals = model.some_cells();
        let mut field = FlowField::new(&model.map, &goals).unwrap();
        check(&model, &field, &goals);
        for changes in [1, 1, 0, 1, 2, 1, 5, 1, 40, 1, 1100, 1] {
            (0..changes).for_each(|_| model.change());
            field.update(&model.map).unwrap();
            check(&model, &field, &goals);
        }
        let goals = model.some_cells();
        field.set_goals(&model.map, &goals).unwrap();
        check(&model, &field, &goals);
    }
}

#[test]
fn a_field_given_another_map_starts_anew() {
    let mut field = FlowField::new(&drawn(&["..."], Neighbors::Four), &[2]).unwrap();
    field.update(&drawn(&[".#.."], Neighbors::Four)).unwrap();
    assert_eq!(field.next(), [NONE, NONE, 2, 2]);
    assert_refused(field.update(&drawn(&["."], Neighbors::Four)), "the goal cell 2");
    assert_eq!(field.next(), [NONE, NONE, 2, 2]);
}

#[test]
fn repairs_allocate_nothing_once_the_buffers_have_grown() {
    let mut map = PathMap::squares(60, 60, Neighbors::Eight, Step::Distance).unwrap();
    let mut field = FlowField::new(&map, &[0]).unwrap();
    let mut frame = || {
        for wall in [true, false] {
            map.set_wall(1830, wall).unwrap();
            field.update(&map).unwrap();
        }
    };
    (0..2).for_each(|_| frame());
    assert_eq!(allocations::measure(frame).1.allocations, 0);
}
