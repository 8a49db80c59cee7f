//! The cell and the vertex at a point.

use std::collections::HashMap;

use proptest::prelude::*;
use quadrille::NONE;
use quadrille::grid::OrganicOptions;
use quadrille::mesh::Relaxation;

use super::brute::{distance, edges, first_cells, outline};
use super::support::{allocations, assert_refused, seeded, with_threads};
use super::*;

fn sorted_points(seed: u64, count: usize, reach: f64) -> Vec<DVec2> {
    let mut random = Random::new(seed);
    let step = 2.0 * reach / count as f64;
    let x =
        |index: usize, random: &mut Random| (index as f64 + signed(random) / 2.0) * step - reach;
    (0..count).map(|index| dvec2(x(index, &mut random), signed(&mut random) * reach)).collect()
}

#[track_caller]
fn assert_cells_are_right(mesh: &Mesh, points: &[DVec2]) {
    let (expected, mut cells) = (first_cells(mesh, points), vec![0; points.len()]);
    mesh.cells_at(points, &mut cells).unwrap();
    for ((&point, expected), cell) in points.iter().zip(expected).zip(cells) {
        assert_eq!(cell, expected, "{point}");
        assert_eq!(mesh.cell_at(point).unwrap().unwrap_or(NONE), expected, "{point}");
    }
}

/// Every vertex and every edge's midpoint, with the cells that touch it in rising order.
fn joints(mesh: &Mesh) -> Vec<(DVec2, Vec<u32>)> {
    let mut touching: HashMap<[u32; 2], Vec<u32>> = HashMap::new();
    for (vertices, cell) in mesh.cells().iter().zip(0..) {
        for [a, b] in edges(vertices) {
            touching.entry([a, a]).or_default().push(cell);
            touching.entry([a.min(b), a.max(b)]).or_default().push(cell);
        }
    }
    let at = |vertex: u32| mesh.positions()[vertex as usize].truncate().as_dvec2();
    touching.into_iter().map(|([a, b], cells)| (at(a).midpoint(at(b)), cells)).collect()
}

/// Holds the grid to a mesh of the chunks round `place`, at points counted from there.
#[track_caller]
fn assert_grid_is_right(grid: &OrganicGrid, place: Chunk, local: &[DVec2]) {
    let (mesh, center) = (around(grid, place, 2), grid.chunk_center(place));
    let (ids, mut cells) = (mesh.cell_ids().unwrap(), vec![CellId::default(); local.len()]);
    let points: Vec<_> = local.iter().map(|&at| at + center).collect();
    grid.cells_at(&points, &mut cells).unwrap();
    for ((&at, expected), cell) in local.iter().zip(first_cells(&mesh, local)).zip(cells) {
        assert_eq!(grid.cell_at(at + center).unwrap(), cell);
        if cell != ids[expected as usize] {
            let index = ids.iter().position(|&id| id == cell).unwrap() as u32;
            assert!(
                distance(&outline(&mesh, index), at) < BLUR,
                "{at} of {place} is not in {cell}"
            );
        }
    }
}

#[test]
fn a_million_points_on_a_mesh_agree_with_brute_force() {
    assert_cells_are_right(&organic(4, 4), &sorted_points(1, 1_000_000, 16.0));
}

#[test]
fn points_on_every_kind_of_mesh_agree_with_brute_force() {
    for mesh in meshes() {
        assert_cells_are_right(&mesh, &sorted_points(2, 30_000, 5.5));
    }
}

#[test]
fn a_million_points_on_the_infinite_grid_agree_with_brute_force_near_and_far() {
    for (place, seed) in PLACES.into_iter().zip(0..) {
        assert_grid_is_right(&OrganicGrid::new(seed), place, &sorted_points(seed, 200_000, 4.5));
    }
}

#[test]
fn grids_with_other_options_and_a_users_chunks_agree_with_brute_force() {
    let options = |side: u32, relaxation, iterations| OrganicOptions {
        side,
        edge: 2.0 / side as f32,
        relaxation,
        iterations,
        variety: 0.5,
        ..Default::default()
    };
    let triangles = |_, _: &mut _| TriangleGrid::hexagon(4, 0.5)?.mesh();
    for grid in [
        OrganicGrid::with_options(1, options(1, Relaxation::Square, Some(40))),
        OrganicGrid::with_options(2, options(2, Relaxation::Laplacian, Some(60))),
        OrganicGrid::with_options(3, options(9, Relaxation::Square, Some(0))),
        OrganicGrid::with_chunks(4, options(4, Relaxation::Laplacian, None), triangles),
    ] {
        assert_grid_is_right(&grid.unwrap(), PLACES[1], &sorted_points(5, 20_000, 4.0));
    }
}

#[test]
fn a_vertex_or_a_midpoint_of_a_mesh_gets_the_first_cell_that_touches_it() {
    for mesh in &meshes()[..5] {
        for (point, cells) in joints(mesh) {
            assert_eq!(mesh.cell_at(point).unwrap(), Some(cells[0]), "{point}");
        }
    }
}

#[test]
fn a_vertex_or_a_midpoint_of_the_infinite_grid_gets_a_cell_that_touches_it_every_time() {
    let grid = OrganicGrid::new(6);
    let forgetful = OrganicOptions { cache_bytes: 400_000, ..Default::default() };
    let forgetful = OrganicGrid::with_options(6, forgetful).unwrap();
    for place in PLACES {
        let (mesh, center) = (around(&grid, place, 2), grid.chunk_center(place));
        let ids = mesh.cell_ids().unwrap();
        let mut joints = joints(&mesh);
        joints.retain(|(_, cells)| {
            cells.iter().any(|&at| ids[at as usize].chunk.distance(place) < 2)
        });
        joints.sort_by_key(|(_, cells)| cells[0]);
        for (point, cells) in joints {
            let found = grid.cell_at(point + center).unwrap();
            assert!(cells.iter().any(|&cell| ids[cell as usize] == found), "{point} of {place}");
            assert_eq!(forgetful.cell_at(point + center).unwrap(), found);
        }
        for &cell in ids {
            assert_eq!(grid.cell_at(grid.cell_center(cell).unwrap()).unwrap(), cell);
            for (vertex, at) in
                grid.cell_vertices(cell).unwrap().zip(grid.cell_corners(cell).unwrap())
            {
                assert_eq!(grid.vertex_at(at).unwrap(), vertex);
            }
        }
    }
}

#[test]
fn the_vertex_at_a_point_owns_the_quad_that_ortho_cuts_there() {
    let points = sorted_points(3, 20_000, 4.5);
    // Whether `vertex` owns the quad at the point, or one that misses it by rounding.
    let owns = |mesh: &Mesh, quads: &Mesh, quad: u32, point: DVec2, vertex: u32| {
        let mut own = (0..).zip(mesh.corners()).filter(|(_, at)| **at == vertex);
        mesh.corners()[quad as usize] == vertex
            || own.any(|(quad, _)| distance(&outline(quads, quad), point) < BLUR)
    };
    for mesh in &meshes()[..5] {
        let (quads, mut vertices) = (mesh.ortho().unwrap(), vec![0; points.len()]);
        mesh.vertices_at(&points, &mut vertices).unwrap();
        for ((&point, quad), vertex) in
            points.iter().zip(first_cells(&quads, &points)).zip(vertices)
        {
            assert_eq!(mesh.vertex_at(point).unwrap().unwrap_or(NONE), vertex);
            assert!(if quad == NONE {
                vertex == NONE
            } else {
                owns(mesh, &quads, quad, point, vertex)
            });
        }
    }
    let grid = OrganicGrid::new(8);
    for place in PLACES {
        let (mesh, center) = (around(&grid, place, 2), grid.chunk_center(place));
        let (quads, mut vertices) =
            (mesh.ortho().unwrap(), vec![VertexId::default(); points.len()]);
        let index: HashMap<_, _> = mesh.vertex_ids().unwrap().iter().zip(0..).collect();
        let absolute: Vec<_> = points.iter().map(|&at| at + center).collect();
        grid.vertices_at(&absolute, &mut vertices).unwrap();
        for ((&point, quad), vertex) in
            points.iter().zip(first_cells(&quads, &points)).zip(vertices)
        {
            assert!(owns(&mesh, &quads, quad, point, index[&vertex]), "{point} of {place}");
        }
    }
}

#[test]
fn huge_and_far_cells_among_tiny_ones_are_all_found() {
    let tiny = squares(100);
    let (mut positions, first) = (tiny.positions().to_vec(), tiny.vertex_count() as u32);
    let more = [[100.0, -1e6], [1e6, 0.0], [100.0, 1e6], [-3e30, 0.0], [-2e30, 0.0], [-2e30, 1e30]];
    positions.extend(more.map(|[x, y]| vec3(x, y, 0.0)));
    let added = [[first, first + 1, first + 2], [first + 3, first + 4, first + 5]];
    let mesh =
        Mesh::from_cells(positions, tiny.cells().iter().chain(added.iter().map(|at| &at[..])));
    let mesh = mesh.unwrap();
    assert_cells_are_right(&mesh, &sorted_points(4, 20_000, 130.0));
    assert_eq!(mesh.cell_at([5e5, 0.0]).unwrap(), Some(10_000));
    assert_eq!(mesh.cell_at([-2.1e30, 1e29]).unwrap(), Some(10_001));
}

#[test]
fn meshes_without_area_answer_too() {
    let empty = Mesh::from_triangles(Vec::new(), Vec::new()).unwrap();
    assert_eq!(empty.cell_at([0.0, 0.0]).unwrap(), None);
    let dots = Mesh::from_cells(vec![vec3(1.0, 2.0, 0.0); 4], [[0, 1, 2, 3]; 200]).unwrap();
    assert_eq!(dots.cell_at([1.0, 2.0]).unwrap(), Some(0));
    assert!(dots.vertex_at([1.0, 2.0]).unwrap().is_some());
    assert_eq!(dots.cell_at([1.0, 2.1]).unwrap(), None);
}

#[test]
fn answers_follow_vertices_that_move() {
    let mut mesh = squares(2);
    assert_eq!(mesh.cell_at([1.5, 0.5]).unwrap(), Some(1));
    mesh.bend(|at| at * 2.0).unwrap();
    assert_eq!(mesh.cell_at([1.5, 0.5]).unwrap(), Some(0));
    let (mut relaxed, points) = (organic(1, 0), sorted_points(6, 5000, 2.0));
    assert_cells_are_right(&relaxed, &points);
    relaxed.relax(Default::default()).unwrap();
    assert_cells_are_right(&relaxed, &points);
}

#[test]
fn batches_are_the_same_on_any_number_of_threads() {
    let points = sorted_points(7, 30_000, 12.0);
    let pick = || {
        let (mut cells, mut ids) = (vec![0; points.len()], vec![VertexId::default(); points.len()]);
        organic(1, 4).vertices_at(&points, &mut cells).unwrap();
        OrganicGrid::new(1).vertices_at(&points, &mut ids).unwrap();
        (cells, ids)
    };
    assert!(with_threads(1, pick) == with_threads(4, pick));
}

#[test]
fn warm_picking_allocates_nothing() {
    let (grid, mesh, points) = (OrganicGrid::new(1), organic(1, 1), sorted_points(8, 3000, 6.0));
    let (mut cells, mut ids) = (vec![0; points.len()], vec![CellId::default(); points.len()]);
    let (mut near, mut crossed) = (Vec::new(), Vec::new());
    let mut pick = || {
        mesh.cells_at(&points, &mut cells).unwrap();
        grid.cells_at(&points, &mut ids).unwrap();
        for &at in &points {
            mesh.vertex_at(at).unwrap();
            grid.cell_at(at).unwrap();
            grid.vertex_at(at).unwrap();
        }
        grid.cells_in_circle(points[0], 2.0, &mut near).unwrap();
        grid.cells_along(points[0], points[2999], &mut crossed).unwrap();
    };
    pick();
    assert_eq!(allocations::measure(pick).1.allocations, 0);
}

#[test]
fn bad_points_are_refused_and_leave_the_output_alone() {
    let (grid, mesh) = (OrganicGrid::new(1), squares(2));
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX] {
        for point in [dvec2(bad, 0.0), dvec2(0.0, bad)] {
            assert_refused(mesh.cell_at(point), "must be finite");
            assert_refused(mesh.vertex_at(point), "must be finite");
            assert_refused(grid.cell_at(point), "must be finite");
            assert_refused(grid.vertex_at(point), "must be finite");
            let (mut cells, mut ids) = ([7; 2], [CellId::new(7, 7, 7); 2]);
            assert_refused(mesh.cells_at(&[DVec2::ONE, point], &mut cells), "must be finite");
            assert_refused(grid.cells_at(&[DVec2::ONE, point], &mut ids), "must be finite");
            assert_eq!((cells, ids), ([7; 2], [CellId::new(7, 7, 7); 2]));
        }
    }
    assert_refused(grid.cell_at([1e12, 0.0]), "past the end of the grid");
    let mut ids = [CellId::new(7, 7, 7); 2];
    assert_refused(grid.cells_at(&[[0.0, 0.0], [1e12, 0.0]], &mut ids), "past the end of the grid");
    assert_eq!(ids, [CellId::new(7, 7, 7); 2]);
    assert_refused(mesh.cells_at(&[DVec2::ONE], &mut []), "one for each point");
    assert_eq!(mesh.cell_at([5e-324, 5e-324]).unwrap(), Some(0));
    assert_eq!(mesh.cell_at([-5e-324, 0.5]).unwrap(), None);
}

#[test]
fn an_index_that_does_not_fit_in_memory_is_an_error_and_can_be_tried_again() {
    let mesh = squares(100);
    assert_refused(allocations::refusing_over(100_000, || mesh.cell_at([0.5; 2])), "out of memory");
    assert_eq!(mesh.cell_at([0.5; 2]).unwrap(), Some(0));
}

#[test]
fn a_point_a_hair_from_an_edge_is_on_its_own_side_at_any_scale() {
    for scale in [1e-30, 1e-9, 1.0, 3.7e5, 1e30] {
        let mut mesh = squares(3);
        mesh.bend(|at| vec3(at.x - at.y, at.x + at.y, 0.0) * 2f32.powi(f32::log2(scale) as i32))
            .unwrap();
        // The edge between cells 0 and 1.
        let [a, b] = [1, 5].map(|vertex| mesh.positions()[vertex].truncate().as_dvec2());
        for share in (1..64).map(|step| f64::from(step) / 64.0 + 2f64.powi(-40)) {
            let on = a + (b - a) * share;
            let cells =
                [on.y.next_down(), on.y, on.y.next_up()].map(|y| mesh.cell_at([on.x, y]).unwrap());
            assert_eq!(cells, [0, 0, 1].map(Some), "{on}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_pile_of_cells_agrees_with_brute_force(seed: u64, count in 1..400u32, squash in 0..4i32) {
        let (mut mesh, scale) = (stars(seed, count), 0.03f32.powi(squash));
        mesh.bend(|at| at * vec3(1.0, scale, 1.0)).unwrap();
        let mut points = sorted_points(seed, 2000, 3.0);
        points.iter_mut().for_each(|at| at.y *= f64::from(scale));
        assert_cells_are_right(&mesh, &points);
    }
}
