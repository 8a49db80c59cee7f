//! The solver from C gives what it does in Rust.
#![allow(unsafe_code)]

use std::ffi::CString;
use std::ptr::{null, null_mut};

use quadrille::ffi::*;
use quadrille::grid::{OrganicGrid, Wrap};
use quadrille::solve::{ABOVE, BELOW, Beyond, EndlessSolver, Solver};
use quadrille::{CellId, Chunk};

use crate::sets::{ROADS, Set};
use crate::support::c::{failed, made, ok, written};

unsafe fn roads() -> *mut qd_tile_rules {
    let book = made(|out| unsafe { qd_rule_book_new(out) });
    for name in ROADS.split(' ') {
        let labels =
            CString::new(name.chars().flat_map(|it| [it, ' ']).collect::<String>()).unwrap();
        let way: u32 = name.match_indices('r').map(|(side, _)| 1 << side).sum();
        let (name, ways) = (CString::new(name).unwrap(), usize::from(way != 0));
        ok(unsafe {
            qd_rule_book_add(
                book,
                name.as_ptr(),
                labels.as_ptr(),
                null(),
                null(),
                null(),
                &way,
                ways,
                null(),
            )
        });
    }
    let rules = made(|out| unsafe { qd_tile_rules_new(book, out) });
    unsafe { qd_rule_book_free(book) };
    rules
}

#[test]
fn a_rectangle_is_solved_or_its_conflict_is_given() {
    assert_eq!(
        [QD_SIDE_BELOW, QD_SIDE_ABOVE, QD_USUAL_REPAIR_BUDGET],
        [BELOW, ABOVE, Solver::USUAL_BUDGET]
    );
    let set = Set::new(ROADS);
    let mut expected = Solver::rectangle(&set.rules, [12, 9], Some(Wrap::X), 1).unwrap();
    expected.pin(30, set.variant("r.r. 1")).unwrap();
    expected.border(Beyond::Label(".")).unwrap();
    expected.connected(true).unwrap();
    unsafe {
        let rules = roads();
        let solver = made(|out| qd_solver_rectangle(rules, 12, 9, 1, 0, 1, out));
        let road = written(|out| qd_tile_rules_find(rules, c"r.r. 1".as_ptr(), out));
        qd_tile_rules_free(rules);
        ok(qd_solver_wish(solver, QD_WISH_ALLOW, &30, 1, &road, 1));
        failed(qd_solver_wish(solver, QD_WISH_ALLOW, [5, 108].as_ptr(), 2, &0, 1), "place 108");
        ok(qd_solver_set_border(solver, 0, QD_BEYOND_LABEL, c".".as_ptr()));
        ok(qd_solver_set_connected(solver, 1));
        let mut variants = [0; 108];
        assert!(
            written(|out| qd_solver_solve(solver, 3, variants.as_mut_ptr(), 108, out)).is_null()
        );
        assert_eq!(expected.solve(3).unwrap().unwrap(), variants);

        ok(qd_solver_wish(solver, QD_WISH_ALLOW, &31, 1, &0, 1));
        failed(qd_solver_solve(solver, 3, variants.as_mut_ptr(), 108, null_mut()), "no tile fits");
        let conflict = made(|out| qd_solver_solve(solver, 3, variants.as_mut_ptr(), 108, out));
        let count = written(|out| qd_conflict_places(conflict, 1, variants.as_mut_ptr(), 108, out));
        assert_eq!(
            (qd_conflict_trouble(conflict), &variants[..count]),
            (QD_TROUBLE_IMPOSSIBLE, &[30, 31][..])
        );
        qd_conflict_free(conflict);
        qd_solver_free(solver);
    }
}

#[test]
fn an_endless_solution_is_edited_and_read() {
    let mut expected =
        EndlessSolver::new(&Set::new(ROADS).rules, &OrganicGrid::new(7), 2, Default::default())
            .unwrap();
    let variant_count = expected.rules().variants().len() as u32;
    let reached = expected.pin(CellId::new(4, -1, 20), 0, 5).unwrap();
    let cells = Vec::from_iter((0..150).map(|index| qd_cell { q: 4, r: -1, index }));
    unsafe {
        let (rules, grid) = (roads(), made(|out| qd_organic_new(7, null(), out)));
        let solver = made(|out| {
            qd_endless_solver_new(
                rules,
                grid,
                2,
                1,
                0,
                null(),
                0,
                null(),
                None,
                None,
                None,
                null_mut(),
                out,
            )
        });
        qd_tile_rules_free(rules);
        qd_grid_free(grid);
        let count = written(|out| {
            qd_endless_solver_wish(solver, QD_WISH_ALLOW, &cells[20], 0, &5, 1, null_mut(), 0, out)
        });
        let mut variants = [0; 150];
        ok(qd_endless_solver_variants(solver, cells.as_ptr(), 150, 0, variants.as_mut_ptr()));
        assert_eq!((count, variants[20]), (reached.len(), 5));
        assert_eq!(expected.chunks(&[Chunk::new(4, -1)]).unwrap()[0][..150], variants);

        // With every variant forbidden, nothing can meet the wish.
        let (all, mut unmet, mut layer) = (Vec::from_iter(0..variant_count), cells[0], 9);
        written(|out| {
            qd_endless_solver_wish(
                solver,
                QD_WISH_FORBID,
                &cells[7],
                0,
                all.as_ptr(),
                all.len(),
                null_mut(),
                0,
                out,
            )
        });
        let count = written(|out| qd_endless_solver_unmet(solver, &mut unmet, &mut layer, 1, out));
        assert_eq!((count, unmet, layer), (1, cells[7], 0));
        failed(
            qd_endless_solver_variants(solver, cells.as_ptr(), 150, 0, variants.as_mut_ptr()),
            "unmet",
        );
        qd_endless_solver_free(solver);
    }
}
