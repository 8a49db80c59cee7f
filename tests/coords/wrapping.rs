//! Regular grids that wrap, against the middle of a plain grid three times their size.

use std::collections::VecDeque;

use proptest::prelude::*;
use quadrille::Random;
use quadrille::glam::{IVec2, ivec2, vec2};
use quadrille::grid::{HexGrid, HexTop, RegularGrid, SquareGrid, TriangleGrid, Wrap};

use crate::support::{assert_refused, seeded};

fn rectangles(columns: u32, rows: u32) -> [RegularGrid; 4] {
    let cell = vec2(1.5, 2.25);
    [
        TriangleGrid::rectangle(columns, rows, cell).unwrap().into(),
        SquareGrid::rectangle(columns, rows, cell).unwrap().into(),
        HexGrid::rectangle(columns, rows, cell, HexTop::Pointy).unwrap().into(),
        HexGrid::rectangle(columns, rows, cell, HexTop::Flat).unwrap().into(),
    ]
}

fn check(grid: RegularGrid, plain: RegularGrid, random: &mut Random) {
    let size = IVec2::from(grid.size().unwrap().map(|count| count as i32));
    let lap = size * IVec2::from(grid.wrap().unwrap().axes().map(i32::from));
    let inside = |cell: IVec2| (lap.cmpgt(IVec2::ZERO) | cell.cmplt(size)).all();
    let index =
        |cell: IVec2| inside(cell).then(|| (cell.y % size.y * size.x + cell.x % size.x) as u32);
    let (mesh, cells) = (grid.mesh().unwrap(), 0..grid.cell_count() as u32);
    let at = |cell: u32| grid.coordinates(cell).unwrap();
    let near = |cell: u32| plain.neighbors(at(cell) + lap).filter_map(index);
    let whole = grid.grid().unwrap();
    for cell in cells.clone() {
        assert!(grid.neighbors(at(cell)).eq(near(cell).map(at)));
        assert!(near(cell).eq(mesh.adjacency().unwrap().of(cell).iter().copied()));
        let across = whole.cell_neighbors(whole.cell_with(at(cell) - lap).unwrap()).unwrap();
        assert!(across.filter_map(|id| id.some()).map(|id| id.index).eq(near(cell)));
        for copy in [-2, 1].map(|laps| at(cell) + lap * laps) {
            assert_eq!((grid.index(copy), grid.home(copy)), (Some(cell), at(cell)));
            let point = plain.center(copy) + vec2(random.unit(), random.unit()) * 0.2;
            assert_eq!(grid.cell_at(point), Some(at(cell)));
            assert_eq!(whole.cell_at(point).unwrap().index, cell);
        }
    }
    let links: usize = cells.clone().map(|cell| near(cell).count()).sum();
    assert_eq!(grid.border_edge_count(), mesh.corners().len() - links);
    let period = plain.center(lap) - plain.center(IVec2::ZERO);
    assert!(grid.period().distance(period.abs().into()) < 1e-4);

    let start = random.below(cells.end);
    let (mut steps, mut queue) = (vec![u64::MAX; cells.len()], VecDeque::from([(start, 0)]));
    while let Some((cell, taken)) = queue.pop_front() {
        if steps[cell as usize] == u64::MAX {
            steps[cell as usize] = taken;
            queue.extend(near(cell).map(|next| (next, taken + 1)));
        }
    }
    for cell in cells.clone() {
        let copy = grid.nearest_copy(at(cell), at(start));
        assert_eq!(
            [grid.distance(at(start), at(cell)), plain.distance(at(start), copy)],
            [steps[cell as usize]; 2]
        );
    }
    for radius in [0, 1, 2, 3, 5, u32::MAX] {
        let mut range: Vec<_> =
            grid.range(at(start), radius).map(|cell| grid.index(cell).unwrap()).collect();
        range.sort_unstable();
        assert!(cells.clone().filter(|&cell| steps[cell as usize] <= radius.into()).eq(range));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_seam_shows(columns in 3..12u32, rows in 3..12u32, seed: u64) {
        let mut checked = 0;
        for (grid, plain) in rectangles(columns, rows).into_iter().zip(rectangles(3 * columns, 3 * rows)) {
            for grid in [Wrap::X, Wrap::Y, Wrap::Both].into_iter().filter_map(|wrap| grid.wrapped(wrap).ok()) {
                check(grid, plain, &mut Random::new(seed));
                checked += 1;
            }
        }
        assert_eq!(checked, [[12, 8], [8, 5]][columns as usize % 2][rows as usize % 2]);
    }
}

#[test]
fn a_size_that_cannot_join_is_refused() {
    let [triangles, squares, pointy, flat] = rectangles(5, 7);
    assert_refused(pointy.wrapped(Wrap::Both), "7 rows cannot join; give an even number");
    assert_refused(flat.wrapped(Wrap::X), "5 columns cannot join");
    assert_refused(triangles.wrapped(Wrap::Y), "7 rows cannot join");
    assert_refused(rectangles(2, 9)[1].wrapped(Wrap::X), "at least 3");
    assert_refused(HexGrid::hexagon(3, 1.0, HexTop::Flat).unwrap().wrapped(Wrap::X), "rectangle");
    assert_eq!(squares.wrapped(Wrap::X).unwrap().wrapped(Wrap::Y).unwrap().wrap(), Some(Wrap::Y));
    assert_eq!(squares.wrap(), None);
}

#[test]
fn far_copies_come_home_and_a_range_stops_at_the_border() {
    for grid in rectangles(6, 4) {
        let torus = grid.wrapped(Wrap::Both).unwrap();
        for cell in [IVec2::MIN, IVec2::MAX] {
            assert_eq!(torus.distance(cell, cell.rem_euclid(ivec2(6, 4))), 0);
            assert_eq!((torus.range(cell, u32::MAX).count(), grid.range(cell, 9).count()), (24, 0));
        }
        assert_eq!(torus.cell_at(vec2(f32::NAN, 0.0)), None);
    }
    let hexagon = HexGrid::hexagon(2, 1.0, HexTop::Pointy).unwrap();
    assert_eq!(hexagon.range(ivec2(2, 0), 1).count(), 4);
}
