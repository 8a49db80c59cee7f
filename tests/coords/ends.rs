//! At the ends of `i32`, a result is right or it is `NONE`.

use quadrille::CellId;
use quadrille::coords::{Coord, Hex, Offset, Square, Square8, Triangle};
use quadrille::glam::{I64Vec2, IVec2, ivec2};
use quadrille::grid::{HexGrid, HexTop, SquareGrid, Wrap};

use crate::support::assert_refused;

/// Lists whose shapes do not depend on where the two cells lie.
fn derived<C: Coord>(a: C, b: C) -> Vec<Vec<C>> {
    let turned = (0..6).flat_map(|k| [b.rotate(a, k), b.reflect(a, k), a.corner(1).rotate(b, k)]);
    let single = a.neighbors().chain(turned).chain([a + (b - a) * 3]).map(|cell| vec![cell]);
    let lists =
        [a.ring(3).collect(), a.range(2).collect(), a.spiral(4).collect(), a.line_to(b).collect()];
    single.chain(lists).collect()
}

/// The same work near zero, moved out in 64 bits, gives the right cells.
fn check<C: Coord>(none: C) {
    let (mut right, mut lost, far) = (0, 0, i32::MAX - 7);
    for shift in
        [[far, 0], [0, far], [far, far], [-far, 0], [far, -far], [-far, -far]].map(IVec2::from)
    {
        for (a, b) in (0..8).flat_map(|x| [-7, -2, 7].map(|y| (ivec2(x, y), ivec2(y, 5 - x)))) {
            let near = derived(C::from(a), C::from(b));
            for (near, found) in near.iter().zip(derived(C::from(a + shift), C::from(b + shift))) {
                assert!(found == [none] || found.len() == near.len());
                for (&near, &found) in near.iter().zip(&found) {
                    let expected = Into::<I64Vec2>::into(near) + shift.as_i64vec2();
                    assert!(found == none || expected == found.into(), "{found:?} for {expected}");
                    *if found == none { &mut lost } else { &mut right } += 1;
                }
            }
        }
    }
    assert!(lost > 500 && right > 4 * lost, "{lost} beside {right}");

    let cell = C::from([3, 4]);
    assert!(derived(none, cell).iter().all(|found| *found == [none]));
    assert_eq!([none * 2, -none, cell - none, cell.rotate(none, 1)], [none; 4]);
    assert!(cell.line_to(none).eq([none]));
    assert_eq!((cell.distance(none), C::from([i32::MAX; 2]).side_to(none)), (u64::MAX, None));
}

#[test]
fn no_cell_wraps_round() {
    check(Hex::NONE);
    check(Square::NONE);
    check(Square8::NONE);
    check(Triangle::NONE);
}

#[test]
fn other_forms_do_not_wrap_round() {
    let last = Hex::new(i32::MAX, i32::MAX);
    assert_eq!(Hex::from_offset(last.to_offset(Offset::OddRows), Offset::OddRows), Hex::NONE);
    assert_eq!(Hex::from_offset([i32::MIN, 2], Offset::OddRows), Hex::NONE);
    assert_refused(Hex::from_cube(last.to_cube()), "add up to 0");
    assert_refused(Hex::from_cube([i32::MAX, i32::MAX, 2]), "add up to 0");
    assert_refused(Triangle::from_cube([i32::MAX, -i32::MAX, 0]), "32 bits");
}

#[test]
fn no_grid_has_the_cell_past_the_end() {
    let (last, hexes) = (Hex::new(i32::MAX, 0), HexGrid::endless(1.0, HexTop::Flat).unwrap());
    assert_eq!(hexes.coordinates(hexes.cell_with(last).unwrap()), Ok(last.into()));
    assert_refused(hexes.cell_with(last.neighbor(2)), "past the end of the grid");

    let board = SquareGrid::rectangle(5, 5, 1.0).unwrap();
    let (torus, none) = (board.wrapped(Wrap::Both).unwrap(), IVec2::from(Square::NONE));
    assert_eq!((torus.index(none), torus.home(none)), (None, none));
    assert_eq!(torus.grid().unwrap().cell_with(Square::NONE), Ok(CellId::NONE));
    assert_eq!(torus.nearest_copy(ivec2(3, 0), last.into()), none);
    assert_eq!(board.across(last.into()).nth(1), Some(none));
}
