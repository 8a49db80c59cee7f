//! Pins, weights by cell and borders.

use quadrille::solve::{Beyond, Solver};

use crate::checker::{check, shown, squares};
use crate::sets::{QUADS, Set};
use crate::support::assert_refused;

const SIZE: [u32; 2] = [24, 20];

fn solver(set: &Set) -> Solver {
    Solver::rectangle(&set.rules, SIZE, None, 1).unwrap()
}

fn solved(set: &Set, solver: &Solver) -> Vec<u32> {
    let (variants, (grid, cells)) = (solver.solve(4).unwrap().unwrap(), squares(SIZE));
    check(set, &grid, &cells, &variants);
    variants
}

#[test]
fn pinned_and_forbidden_tiles_are_heeded_until_they_are_released() {
    let set = Set::new(QUADS);
    let (mut solver, bridge) = (solver(&set), set.variant("rwrw 1"));
    let free = solved(&set, &solver);
    (0..480).for_each(|cell| solver.forbid(cell, [free[cell as usize]]).unwrap());
    solver.pin(100, bridge).unwrap();
    let variants = solved(&set, &solver);
    assert!((0..480).all(|cell| if cell == 100 {
        variants[cell] == bridge
    } else {
        variants[cell] != free[cell]
    }));
    (0..480).for_each(|cell| solver.release(cell).unwrap());
    assert_eq!(solved(&set, &solver), free);
}

#[test]
fn a_tile_without_weight_stands_only_where_it_is_pinned() {
    let set = Set::weighted(QUADS, |name| f32::from(name != "rwrw"));
    let mut solver = solver(&set);
    solver.allow(77, set.rules.variants_of("rwrw").unwrap()).unwrap();
    solver.allow(300, [set.variant("rwrw"), set.variant("....")]).unwrap();
    let variants = solved(&set, &solver);
    assert_eq!(Vec::from_iter((0..480).filter(|&cell| set.name(variants[cell]) == "rwrw")), [77]);
}

#[test]
fn weights_by_cell_move_a_tile() {
    let set = Set::new(QUADS);
    let mut solver = solver(&set);
    let factors = Vec::from_iter((0..480).map(|cell| if cell < 240 { 0.0 } else { 1000.0 }));
    solver.weigh([0], &[1.0; 480]).unwrap();
    solver.weigh([0], &factors).unwrap();
    let variants = solved(&set, &solver);
    assert!(!variants[..240].contains(&0));
    assert!(variants[240..].iter().filter(|&&it| it == 0).count() > 160);
}

#[test]
fn the_border_meets_a_label_or_a_tile() {
    let set = Set::new(QUADS);
    for (beyond, label) in [(Beyond::Label("s"), 's'), (Beyond::Tile("...."), '.')] {
        let mut solver = solver(&set);
        solver.border(beyond).unwrap();
        for (variant, cell) in solved(&set, &solver).into_iter().zip(0..) {
            let outward = [cell / 24 == 19, cell % 24 == 23, cell / 24 == 0, cell % 24 == 0];
            assert!(
                shown(&set, variant).into_iter().zip(outward).all(|(it, out)| !out || it == label)
            );
        }
    }
}

#[test]
fn bad_wishes_are_refused_and_change_nothing() {
    let set = Set::new(".... w.w.");
    let mut solver = solver(&set);
    let before = solved(&set, &solver);
    assert_refused(solver.pin(480, 0), "place 480");
    assert_refused(solver.forbid(0, [0, 3]), "variant 3");
    assert_refused(solver.allow(0, []), "at least one");
    assert_refused(solver.weigh([0], &[1.0]), "one for each place");
    assert_refused(solver.weigh([0], &[f32::NAN; 480]), "weight");
    assert_refused(solver.border(Beyond::Label("lava")), "lava");
    assert_refused(solver.floor(Beyond::Tile("lava")), "lava");
    assert_refused(solver.connected(true), "no tile has a way");
    assert_refused(solver.budget(u32::MAX), "limit");
    assert_eq!(solved(&set, &solver), before);
}
