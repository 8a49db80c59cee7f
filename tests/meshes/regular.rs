//! Each constant-time answer of a regular grid, against its mesh.

use std::collections::VecDeque;

use proptest::prelude::*;
use quadrille::glam::{IVec2, Vec2, ivec2, vec2};
use quadrille::grid::{CellSize, HexGrid, HexTop, RegularGrid, SquareGrid, TriangleGrid};

use crate::support::{allocations, assert_refused, golden_hash, seeded, with_threads};
use crate::{points, round, signed_area, sorted};

/// Every kind of grid. The hexagons take their size from `columns`.
fn kinds(columns: u32, rows: u32, cell: CellSize) -> [RegularGrid; 7] {
    [
        TriangleGrid::rectangle(columns, rows, cell).unwrap().into(),
        SquareGrid::rectangle(columns, rows, cell).unwrap().into(),
        HexGrid::rectangle(columns, rows, cell, HexTop::Pointy).unwrap().into(),
        HexGrid::rectangle(columns, rows, cell, HexTop::Flat).unwrap().into(),
        TriangleGrid::hexagon(columns, cell).unwrap().into(),
        HexGrid::hexagon(columns - 1, cell, HexTop::Pointy).unwrap().into(),
        HexGrid::hexagon(columns - 1, cell, HexTop::Flat).unwrap().into(),
    ]
}

fn any_grid() -> impl Strategy<Value = RegularGrid> {
    let cell = prop_oneof![
        (0.5..9f32).prop_map(CellSize::Edge),
        [0.5..9f32, 0.5..9f32].prop_map(|size| CellSize::Box(size.into())),
    ];
    (0..7usize, 1..8u32, 1..19u32, cell, [-50.0..50f32, -50.0..50f32]).prop_map(
        |(kind, columns, rows, cell, center)| {
            kinds(columns, rows, cell)[kind].centered_on(center.into()).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn cells_have_the_index_center_and_neighbors_that_the_mesh_gives(grid in any_grid()) {
        let mesh = grid.mesh().unwrap();
        assert_eq!((mesh.cell_count(), mesh.vertex_count()), (grid.cell_count(), grid.vertex_count()));
        for (vertices, index) in mesh.cells().iter().zip(0..) {
            let cell = grid.coordinates(index).unwrap();
            assert_eq!(grid.index(cell), Some(index));
            assert_eq!(vertices.len(), grid.corners_per_cell());
            assert!(signed_area(&mesh, vertices) > 0.0);
            assert!(grid.center(cell).distance(mesh.center(index).unwrap().truncate()) < 1e-4);
            assert!(grid.cell_corners(cell).eq(points(&mesh, vertices).iter().map(|at| at.truncate())));
            let neighbors: Vec<_> = grid.neighbors(cell).map(|at| grid.index(at).unwrap()).collect();
            assert_eq!(neighbors, mesh.adjacency().unwrap().of(index));
        }
        assert_eq!(grid.border_edge_count(), mesh.border_edge_count().unwrap());
        assert!((grid.area() / mesh.area() - 1.0).abs() < 1e-4);
        let (min, max) = mesh.bounds().unwrap();
        assert_eq!(grid.bounds(), (min.truncate(), max.truncate()));
    }

    #[test]
    fn no_vertex_is_unused_or_doubled(grid in any_grid()) {
        let mesh = grid.mesh().unwrap();
        assert!(mesh.vertex_cells().unwrap().iter().all(|cells| !cells.is_empty()));
        assert_eq!(mesh.weld(1e-3).unwrap().vertex_count(), mesh.vertex_count());
    }

    #[test]
    fn a_point_is_in_the_cell_that_holds_it(grid in any_grid(), seed: u64) {
        let (mesh, mut random) = (grid.mesh().unwrap(), quadrille::Random::new(seed));
        let (min, max) = grid.bounds();
        // How far inside a cell a point is; negative if it is outside.
        let depth = |cell: u32, point: Vec2| {
            round(&points(&mesh, mesh.cells().of(cell)))
                .map(|(a, b)| (b - a).truncate().normalize().perp_dot(point - a.truncate()))
                .fold(f32::MAX, f32::min)
        };
        let anywhere = (0..60).map(|_| min - 1.0 + (max - min + 2.0) * vec2(random.unit(), random.unit()));
        for point in anywhere {
            match grid.cell_at(point) {
                Some(cell) => assert!(depth(grid.index(cell).unwrap(), point) > -3e-3),
                None => assert!((0..grid.cell_count() as u32).all(|cell| depth(cell, point) < 0.0)),
            }
        }
        for cell in mesh.cells().iter() {
            for (a, b) in round(&points(&mesh, cell)) {
                for point in [a.truncate(), a.midpoint(b).truncate()] {
                    let found = grid.cell_at(point).expect("a point on an edge has a cell");
                    assert!(depth(grid.index(found).unwrap(), point) > -3e-3);
                }
            }
        }
    }
}

#[test]
fn distance_is_that_of_a_breadth_first_search() {
    for grid in kinds(24, 24, 1.0.into()) {
        let mesh = grid.mesh().unwrap();
        let middle = grid.cell_at(grid.bounds().0.midpoint(grid.bounds().1)).unwrap();
        for start in grid.neighbors(middle).chain([middle]) {
            let mut seen = vec![false; grid.cell_count()];
            let mut queue = VecDeque::from([(grid.index(start).unwrap(), 0)]);
            // Further out, the border could lengthen the way.
            while let Some((index, steps @ ..9)) = queue.pop_front() {
                if !std::mem::replace(&mut seen[index as usize], true) {
                    let cell = grid.coordinates(index).unwrap();
                    assert_eq!(
                        [grid.distance(start, cell), grid.distance(cell, start)],
                        [steps; 2]
                    );
                    let next = mesh.adjacency().unwrap().of(index);
                    queue.extend(next.iter().map(|&next| (next, steps + 1)));
                }
            }
        }
    }
}

#[test]
fn one_length_makes_regular_polygons() {
    for grid in kinds(3, 4, 2.5.into()) {
        let mesh = grid.mesh().unwrap();
        for (vertices, cell) in mesh.cells().iter().zip(0..) {
            let center = mesh.center(cell).unwrap();
            for (a, b) in round(&points(&mesh, vertices)) {
                assert!((a.distance(b) - 2.5).abs() < 1e-5);
                assert!((a.distance(center) - b.distance(center)).abs() < 1e-5);
            }
        }
    }
}

#[test]
fn a_width_and_a_height_make_cells_that_fill_that_box() {
    for grid in kinds(3, 4, vec2(8.0, 20.0).into()) {
        let mesh = grid.mesh().unwrap();
        for cell in 0..mesh.cell_count() as u32 {
            let (min, max) = mesh.submesh(&[cell]).unwrap().bounds().unwrap();
            assert_eq!((max - min).truncate(), vec2(8.0, 20.0));
        }
    }
}

#[test]
fn triangles_step_half_a_width_and_flip_when_x_plus_y_is_odd() {
    let mesh = TriangleGrid::rectangle(5, 4, vec2(64.0, 48.0)).unwrap().mesh().unwrap();
    for (x, y) in (0..4).flat_map(|y| (0..5).map(move |x| (x, y))) {
        let (left, top) = (32 * x, -48 * y);
        let (base, tip) = if (x + y) % 2 == 1 { (top, top - 48) } else { (top - 48, top) };
        let corners = points(&mesh, mesh.cells().of((y * 5 + x) as u32));
        assert_eq!(
            sorted(corners.iter().map(|at| [at.x as i32, at.y as i32])),
            [[left, base], [left + 32, tip], [left + 64, base]]
        );
        assert_eq!(TriangleGrid::is_flipped(ivec2(x, y)), (x + y) % 2 == 1);
    }
}

#[test]
fn a_grid_can_be_centered_on_any_point() {
    for grid in kinds(4, 3, 2.0.into()) {
        let moved = grid.centered_on(vec2(9.0, 9.0)).unwrap().centered_on(vec2(-7.0, 3.5)).unwrap();
        let (min, max) = moved.mesh().unwrap().bounds().unwrap();
        assert!(min.midpoint(max).truncate().distance(vec2(-7.0, 3.5)) < 1e-5);
        assert_refused(grid.centered_on(Vec2::NAN), "finite");
    }
}

#[test]
fn a_hexagon_of_triangles_has_the_shape_of_a_chunk() {
    let mesh = TriangleGrid::hexagon(4, 0.5).unwrap().mesh().unwrap();
    assert_eq!((mesh.cell_count(), mesh.vertex_count()), (96, 61));
    assert_eq!(mesh.bounds().unwrap().1.y, 2.0);
}

#[test]
fn the_largest_grids_number_their_cells_without_a_mesh() {
    let grids: [RegularGrid; 3] = [
        TriangleGrid::hexagon(26_754, 1.0).unwrap().into(),
        HexGrid::hexagon(37_836, 1.0, HexTop::Flat).unwrap().into(),
        HexGrid::rectangle(65_535, 65_537, 1.0, HexTop::Pointy).unwrap().into(),
    ];
    assert_refused(HexGrid::hexagon(37_837, 1.0, HexTop::Flat), "use an endless grid");
    assert_refused(SquareGrid::rectangle(1, 1_000_000_001, 1.0), "columns or rows");
    for grid in grids {
        assert_refused(grid.mesh(), "limit");
        for index in (0..grid.cell_count() as u32).rev().step_by(299_993) {
            let cell = grid.coordinates(index).unwrap();
            assert_eq!(
                (grid.index(cell), grid.cell_at(grid.center(cell))),
                (Some(index), Some(cell))
            );
        }
    }
}

#[test]
fn far_cells_and_points_that_are_not_finite_are_outside() {
    for grid in kinds(3, 3, 1.0.into()) {
        for cell in [IVec2::MIN, IVec2::MAX, ivec2(i32::MIN, i32::MAX)] {
            assert_eq!((grid.index(cell), grid.neighbors(cell).count()), (None, 0));
            assert!(grid.center(cell).is_finite() && grid.distance(cell, IVec2::ZERO) >= 1 << 30);
        }
        for value in [f32::NAN, f32::INFINITY, f32::MIN, 1e9] {
            assert_eq!([vec2(value, 0.0), vec2(0.0, value)].map(|at| grid.cell_at(at)), [None; 2]);
        }
        assert_refused(grid.coordinates(grid.cell_count() as u32), "out of range");
    }
}

#[test]
fn bad_sizes_are_refused_before_anything_is_allocated() {
    assert_refused(SquareGrid::rectangle(0, 3, 1.0), "at least 1 column");
    assert_refused(TriangleGrid::hexagon(0, 1.0), "at least 1 triangle");
    assert_refused(SquareGrid::rectangle(u32::MAX, u32::MAX, 1.0), "limit");
    assert_refused(TriangleGrid::hexagon(u32::MAX, 1.0), "limit");
    assert_refused(HexGrid::hexagon(u32::MAX, 1.0, HexTop::Flat), "limit");
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY, 1e-42] {
        assert_refused(TriangleGrid::rectangle(2, 2, bad), "the edge");
        assert_refused(SquareGrid::rectangle(2, 2, vec2(1.0, bad)), "height");
    }
    let far = SquareGrid::rectangle(2, 2, 1.0).unwrap().centered_on(vec2(1e9, 0.0)).unwrap();
    assert_refused(far.mesh(), "nearer the origin");
    let tall = HexGrid::rectangle(12, 4_000_000, 1.0, HexTop::Flat).unwrap();
    let (refusal, usage) = allocations::measure(|| tall.mesh());
    assert_refused(refusal, "vertices are past the limit");
    assert!(usage.peak < 1000);
}

#[test]
fn golden_meshes_hold_whatever_the_thread_count() {
    let hashes = || {
        kinds(301, 403, 0.7.into()).map(|grid| {
            let mesh = grid.mesh().unwrap();
            golden_hash(mesh.positions()) ^ golden_hash(mesh.corners())
        })
    };
    let golden = [
        0x3490_a953_88c1_f700,
        0xc759_2f6d_c8e8_6cde,
        0xcc02_97b9_8eee_5680,
        0xc5cb_1a07_d6b9_b3f2,
        0xa5a5_94e5_e41f_01ae,
        0x9bea_a8a9_f3a7_9b69,
        0x6b43_e679_67fc_0fe9,
    ];
    assert_eq!([1, 3].map(|count| with_threads(count, hashes)), [golden; 2]);
}
