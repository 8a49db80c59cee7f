//! Rules, and solvers of them.

use std::ffi::{CString, c_void};
use std::ptr::{null, null_mut};

use quadrille::limits::MAX_TILE_SIDES;

use super::handles::{fixture, made, ok};
use super::*;

pub(super) const XML: &str = r#"<set><tiles><tile name="a" symmetry="L"/></tiles>
    <neighbors><neighbor left="a" right="a 1"/></neighbors>
    <subsets><subset name="a"><tile name="a"/></subset></subsets></set>"#;

/// Whether a parameter names a tile, a label or a subset.
pub(super) fn is_text(function: Name, name: Name) -> bool {
    let owners = ["qd_rule_book_", "qd_tile_rules_", "qd_solver_", "qd_endless_solver_"];
    owners.iter().any(|owner| function.starts_with(owner)) && name != "bytes"
}

pub(super) fn text(call: &mut Call, name: Name) -> Vec<u8> {
    let odd: [&[u8]; 5] = [b"", b"a 1", b"a 4294967295", b"a> a< a^", b"\xff"];
    let usual: &[u8] = if name == "labels" { b"a a a a" } else { b"a" };
    [call.pick(name, &odd).unwrap_or(usual), b"\0"].concat()
}

/// Roads on squares, and a plain tile for each other shape.
pub(super) unsafe fn book(kind: &str) -> *mut qd_rule_book {
    let book = made(|out| unsafe { qd_rule_book_new(out) });
    let tiles: &[_] = match kind {
        "empty" => &[],
        "dominoes" => &[(c"a", c"b a a a", 1)],
        _ => &[(c"a", c"a a a a", 0), (c"b", c"b b a a", 3)],
    };
    for &(name, labels, way) in tiles {
        let (name, labels, ways) = (name.as_ptr(), labels.as_ptr(), usize::from(way != 0));
        ok(unsafe {
            qd_rule_book_add(book, name, labels, null(), null(), null(), &way, ways, null())
        });
    }
    for sides in (3..=MAX_TILE_SIDES).filter(|&sides| kind.is_empty() && sides != 4) {
        let labels = CString::new(vec!["a"; sides].join(" ")).unwrap();
        let text = labels.as_ptr();
        ok(unsafe {
            qd_rule_book_add(book, text, text, null(), null(), null(), null(), 0, null())
        });
    }
    book
}

/// Dominoes cannot fill the torus if its side is odd.
pub(super) unsafe fn solver(call: &mut Call, kind: &str) -> *mut qd_solver {
    made(|out| unsafe {
        qd_solver_rectangle(fixture(call, kind), call.side, call.side, 1, 1, 1, out)
    })
}

pub(super) unsafe fn conflict(call: &mut Call) -> *mut qd_conflict {
    let solver = made(|out| unsafe { qd_solver_rectangle(fixture(call, ""), 2, 1, 0, 0, 1, out) });
    let solver = call.pool.own(solver);
    ok(unsafe { qd_solver_wish(solver, QD_WISH_FORBID, &0, 1, [0, 1, 2, 3, 4].as_ptr(), 5) });
    made(|out| unsafe { qd_solver_solve(solver, 0, [0; 2].as_mut_ptr(), 2, out) })
}

pub(super) unsafe fn endless(call: &mut Call, kind: &str) -> *mut qd_endless_solver {
    let (rules, grid) = (fixture(call, ""), fixture(call, kind));
    made(|out| unsafe {
        qd_endless_solver_new(
            rules,
            grid,
            1,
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
    })
}

impl Argument for qd_weights_fn {
    fn make(call: &mut Call, name: Name) -> Self {
        unsafe extern "C" fn even(
            _: *mut c_void,
            _: *const qd_cell,
            _: u32,
            _: *mut f32,
            _: usize,
        ) -> qd_status {
            QD_OK
        }
        call.pick(name, &[None]).unwrap_or(Some(even))
    }
}

impl Argument for qd_plain_fn {
    fn make(call: &mut Call, name: Name) -> Self {
        unsafe extern "C" fn nothing(
            _: *mut c_void,
            _: *const qd_cell,
            _: u32,
            _: *mut u32,
        ) -> qd_status {
            QD_OK
        }
        call.pick::<Self>(name, &[Some(nothing)]).unwrap_or(None)
    }
}
