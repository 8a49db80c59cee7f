use proptest::prelude::*;
use quadrille::glam::{Quat, Vec2, Vec3};
use quadrille::grid::OrganicGrid;
use quadrille::limits::MAX_CONCAVE_CORNERS;
use quadrille::{Chunk, Mesh};

use crate::support::{assert_refused, seeded, with_threads};
use crate::{flat, round, signed_area, sorted, squares};

fn polygon(corners: &[Vec3]) -> Mesh {
    Mesh::from_cells(corners.to_vec(), [Vec::from_iter(0..corners.len() as u32)]).unwrap()
}

fn star(radii: &[f32]) -> Vec<Vec3> {
    let way = |at| Vec2::from_angle(at as f32 / radii.len() as f32 * std::f32::consts::TAU);
    radii.iter().enumerate().map(|(at, &radius)| (way(at) * radius).extend(0.0)).collect()
}

/// Triangles cover a cell exactly if their edges cancel but for the cell's, and none is turned over.
#[track_caller]
fn assert_covered(mesh: &Mesh) {
    let triangles = mesh.triangles().unwrap();
    assert_eq!(triangles.len(), mesh.corners().len() - 2);
    let edges: Vec<_> = triangles.iter().flat_map(|triangle| round(triangle)).collect();
    let outer = edges.iter().copied().filter(|&(from, to)| !edges.contains(&(to, from)));
    assert_eq!(sorted(outer), sorted(round(mesh.corners())));
    let area = mesh.triangulate().unwrap().area();
    assert!((area / mesh.area() - 1.0).abs() < 1e-4, "{area} is not {}", mesh.area());
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_concave_cell_is_covered_in_any_plane(
        radii in prop::collection::vec(0.1..1f32, 4..24),
        turn in [-3.0..3f32, -3.0..3f32, -3.0..3f32],
    ) {
        let turn = Quat::from_scaled_axis(turn.into());
        assert_covered(&polygon(&Vec::from_iter(star(&radii).into_iter().map(|at| turn * at))));
    }

    /// Outlines of squares have many straight corners, and corners in line with others.
    #[test]
    fn a_cell_with_straight_corners_is_covered_from_any_start(
        chosen in prop::collection::vec(0..36u32, 1..70),
        start in 0..50usize,
    ) {
        let mesh = squares(6, 6);
        for vertices in mesh.outline(&chosen).unwrap().iter() {
            let mut corners = crate::points(&mesh, vertices);
            corners.rotate_left(start % vertices.len());
            assert_covered(&polygon(&corners));
        }
    }

    #[test]
    fn each_triangle_is_traced_to_its_cell(sizes in prop::collection::vec(3..9u32, 1..30)) {
        let mesh = Mesh::from_cells(star(&[1.0; 8]), sizes.iter().map(|&size| Vec::from_iter(0..size))).unwrap();
        let (cut, sources) = mesh.triangulate_traced().unwrap();
        assert_eq!(cut.corners(), mesh.triangles().unwrap().as_flattened());
        assert_eq!(sources.cells.len(), cut.cell_count());
        for (&cell, triangle) in sources.cells.iter().zip(0..) {
            assert_eq!(mesh.cell_of_triangle(triangle), Ok(cell));
            assert!(mesh.triangles_of_cell(cell).unwrap().contains(&(triangle as usize)));
        }
        assert_refused(mesh.cell_of_triangle(cut.cell_count() as u32), "out of range");
    }
}

#[test]
fn a_dart_is_cut_at_its_notch_from_any_start_and_at_any_scale() {
    for (start, scale) in
        (0..4).flat_map(|start| [1e-30, 1e-12, 1.0, 1e12, 1e30].map(|by| (start, by)))
    {
        let mut corners = [[0., 0.], [2., 1.], [4., 0.], [2., 3.]].map(|at| at.map(|x| x * scale));
        corners.rotate_left(start);
        let mesh = flat(&corners, &[&[0, 1, 2, 3]]);
        assert!(mesh.triangles().unwrap().iter().all(|half| signed_area(&mesh, half) > 0.0));
    }
}

#[test]
fn a_convex_cell_may_be_huge_and_a_concave_one_has_a_limit() {
    let mut parabola = Vec::from_iter((0..4000).map(|x| Vec3::new(x as f32, (x * x) as f32, 0.0)));
    assert_eq!(polygon(&parabola).triangles().unwrap().len(), 3998);
    parabola[2000].y += 1e7;
    assert_refused(polygon(&parabola).triangles(), "cell 0");
    let spikes = star(&[1.0, 0.2].repeat(MAX_CONCAVE_CORNERS / 2));
    assert_covered(&polygon(&spikes));
}

#[test]
fn triangles_do_not_depend_on_the_thread_count() {
    let mesh = OrganicGrid::new(2).region(Chunk::ORIGIN, 8).unwrap().dual().unwrap();
    let [one, three] = [1, 3]
        .map(|count| with_threads(count, || mesh.try_clone().unwrap().triangulate().unwrap()));
    assert!(one == three && one.cells().iter().all(|cell| signed_area(&one, cell) > 0.0));
}
