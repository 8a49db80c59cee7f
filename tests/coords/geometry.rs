//! Turns, mirrors, lines, edges and corners, against the places that grids give their cells.

use std::f64::consts::TAU;

use proptest::prelude::*;
use quadrille::Grid;
use quadrille::coords::{Coord, Hex, Offset, Square, Square8, Triangle};
use quadrille::glam::{DVec2, IVec2};
use quadrille::grid::{HexGrid, HexTop, SquareGrid, TriangleGrid};

use crate::support::seeded;

#[track_caller]
fn assert_near(a: DVec2, b: DVec2) {
    assert!(a.distance(b) < 1e-3, "{a} is not {b}");
}

fn check<C: Coord>(grid: &Grid, [cell, other]: [C; 2], turns: i32) {
    let id = |cell: C| grid.cell_with(cell).unwrap();
    let place = |cell: C| grid.cell_center(id(cell)).unwrap();
    let turn = |count: usize| DVec2::from_angle(TAU * f64::from(turns) / count as f64);
    let (pivot, way) = (place(other), place(cell) - place(other));
    assert_near(place(cell.rotate(other, turns)), pivot + turn(C::SIDES).rotate(way));
    let mirror = turn(2 * C::SIDES).perp();
    assert_near(place(cell.reflect(other, turns)), pivot + 2.0 * way.project_onto(mirror) - way);

    assert!(cell.neighbors().map(id).eq(grid.cell_neighbors(id(cell)).unwrap()));
    let vertex =
        |(cell, corner): (C, usize)| grid.cell_vertices(id(cell)).unwrap().nth(corner).unwrap();
    for (side, (corner, edge)) in cell.corners().zip(cell.edges()).enumerate() {
        let (at, beyond) = (vertex((cell, side)), cell.neighbor(side));
        assert_eq!((vertex(corner.name()), cell.side_to(beyond)), (at, Some(side)));
        let mut cells = grid.vertex_cells(at).unwrap();
        let first = cells.iter().position(|&cell| cell == id(corner.name().0)).unwrap();
        cells.rotate_left(first);
        assert!(corner.cells().map(id).eq(cells));
        assert!(
            corner.cells().all(|cell| cell.corners().filter(|&own| own == corner).count() == 1)
        );
        let joined = grid.vertex_neighbors(at).unwrap();
        for (edge, end) in corner.edges().zip(corner.neighbors()) {
            assert!(joined.contains(&vertex(end.name())));
            assert!([[corner, end], [end, corner]].contains(&edge.corners()));
        }
        assert_eq!(edge, beyond.edge(beyond.side_to(cell).unwrap()));
        assert_eq!(
            (edge.cells(), edge.name().0.edge(edge.name().1)),
            ([cell.min(beyond), cell.max(beyond)], edge)
        );
        assert!(
            edge.corners().contains(&corner) && edge.corners().contains(&cell.corner(side + 1))
        );
        let pivot = grid.vertex_position(at).unwrap();
        let turned = pivot + turn(corner.cells().len()).rotate(place(other) - pivot);
        assert_near(place(corner.rotate(other, turns)), turned);
    }

    let mut touched = Vec::new();
    grid.cells_along(place(cell), place(other), &mut touched).unwrap();
    assert!(
        cell.line_to(other).all(|cell| touched.iter().any(|crossing| crossing.cell == id(cell)))
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn coordinates_agree_with_the_endless_grids(cells in [[-14..14i32, -14..14i32], [-14..14i32, -14..14i32]], turns in -8..8i32) {
        let squares = SquareGrid::endless(1.0).unwrap();
        check(&HexGrid::endless(1.0, HexTop::Pointy).unwrap(), cells.map(Hex::from), turns);
        check(&TriangleGrid::endless(1.0).unwrap(), cells.map(Triangle::from), turns);
        check(&squares, cells.map(Square::from), turns);
        check(&squares, cells.map(Square8::from), turns);
    }
}

#[test]
fn offset_coordinates_are_those_of_rectangles() {
    for (top, offset) in [(HexTop::Pointy, Offset::OddRows), (HexTop::Flat, Offset::OddColumns)] {
        let rectangle = HexGrid::rectangle(5, 5, 1.0, top).unwrap();
        let hexagon = HexGrid::hexagon(3, 1.0, top).unwrap();
        for hex in Hex::ZERO.range(6) {
            let place = rectangle.center(hex.to_offset(offset)) - rectangle.center(IVec2::ZERO);
            assert_near(place.into(), hexagon.center(hex.into()).into());
        }
    }
}
