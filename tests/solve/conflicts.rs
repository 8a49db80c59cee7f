//! What is said where there is no answer.

use quadrille::grid::Wrap;
use quadrille::solve::{Beyond, Reason, RuleBook, Solver, Symmetry, Tile, Trouble};

use crate::sets::{ROADS, Set};

#[test]
fn pins_that_conflict_are_named_and_others_are_not() {
    let set = Set::new(".... r.r.");
    let mut solver = Solver::rectangle(&set.rules, [10, 10], None, 1).unwrap();
    for (cell, name) in [(31, "r.r. 1"), (38, "...."), (75, "...."), (3, "....")] {
        solver.pin(cell, set.variant(name)).unwrap();
    }
    let conflict = solver.solve(0).unwrap().unwrap_err();
    assert_eq!((conflict.trouble, &conflict.pins[..]), (Trouble::Impossible, &[31, 38][..]));
    assert_eq!(conflict.neighbors.len(), 1);
    assert_eq!(conflict.neighbors[0].place.abs_diff(conflict.place), 1);
    let message = conflict.to_string();
    assert!(
        message.contains("which is \"r.r. 1\"") && message.ends_with("cell (1, 3) or cell (8, 3)"),
        "{message}"
    );
}

#[test]
fn a_cell_with_everything_forbidden_is_named() {
    let set = Set::new(ROADS);
    let mut solver = Solver::rectangle(&set.rules, [4, 4], None, 2).unwrap();
    solver.forbid(22, 0..set.rules.variants().len() as u32).unwrap();
    let conflict = solver.solve(0).unwrap().unwrap_err();
    assert_eq!((conflict.place, &conflict.pins[..], conflict.neighbors.len()), (22, &[22][..], 0));
    assert!(conflict.to_string().starts_with("no tile fits cell (2, 1) in layer 1;"));
}

#[test]
fn a_first_cell_whose_every_tile_fails_proves_that_there_is_no_answer() {
    // Bends alternate along a row, so they cannot close one of odd length.
    let solver = Solver::rectangle(&Set::new("rr..").rules, [33, 8], Some(Wrap::X), 1).unwrap();
    assert_eq!(solver.solve(0).unwrap().unwrap_err().trouble, Trouble::Impossible);
}

#[test]
fn what_no_repair_can_mend_ends_with_the_budget() {
    // An odd number of cells cannot be covered with dominoes.
    let set = Set::new("w...");
    let solver = Solver::rectangle(&set.rules, [3, 3], Some(Wrap::Both), 1).unwrap();
    let conflict = solver.solve(0).unwrap().unwrap_err();
    assert_eq!(conflict.trouble, Trouble::OutOfBudget);
}

#[test]
fn the_check_lists_tiles_that_are_never_placed() {
    let set =
        Set::weighted(".... r.r. >... ...... wwww ss.. sw..", |name| f32::from(name != "wwww"));
    let reasons = |set: &Set| {
        let found = Solver::rectangle(&set.rules, [8, 8], None, 1).unwrap().check().unwrap();
        Vec::from_iter(found.into_iter().map(|it| (set.sides[it.tile as usize].clone(), it.reason)))
    };
    assert_eq!(
        reasons(&set),
        [("......".into(), Reason::NoCell), ("wwww".into(), Reason::NoWeight)]
    );

    let mut book =
        RuleBook::from_iter(["grass", "stub", "lonely", "rock"].map(|it| Tile::new(it, 4)));
    book.add(Tile::new("cap", 4).symmetry(Symmetry::T)).unwrap();
    book.add(Tile::new("ring", 4).symmetry(Symmetry::I)).unwrap();
    book.add(Tile::new("moss", 4)).unwrap();
    let pairs = [("grass", "grass"), ("stub", "cap"), ("rock", "ring"), ("moss", "ring 1")];
    pairs.iter().for_each(|&(left, right)| book.pair((left, 1), (right, 3)).unwrap());
    let rules = book.rules().unwrap();
    let found = Solver::rectangle(&rules, [8, 8], None, 1).unwrap().check().unwrap();
    let expected = [
        "\"stub\" is never placed: its side 0 meets only \"cap\", which cannot be placed",
        "\"lonely\" is never placed: its side 0 meets no tile",
        "\"cap\" is never placed: its side 0 meets no tile",
    ];
    assert_eq!(Vec::from_iter(found.iter().map(ToString::to_string)), expected);
}

#[test]
fn the_check_finds_a_tile_whose_neighbors_cannot_fit_each_other() {
    // Water meets itself, but no tile lies between it and the grass of the border.
    let set = Set::new(".... wwww");
    let mut solver = Solver::rectangle(&set.rules, [6, 6], None, 1).unwrap();
    assert_eq!(solver.check().unwrap(), []);
    solver.border(Beyond::Label(".")).unwrap();
    let found = solver.check().unwrap();
    assert_eq!((found.len(), found[0].tile, &found[0].reason), (1, 1, &Reason::Surroundings));
}
