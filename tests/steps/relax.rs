use quadrille::glam::Quat;

use super::support::assert_refused;
use super::*;

#[test]
fn a_moved_center_comes_to_rest_and_the_border_stays() {
    let dented =
        moved(&squares(2, 2), |vertex, at| if vertex == 4 { vec3(1.3, 1.2, 0.0) } else { at });
    for relaxation in BOTH {
        let mesh = relaxed(&dented, Relax { iterations: Some(200), ..relaxation.into() });
        assert!(
            mesh.positions()[4].distance(vec3(1.0, 1.0, 0.0)) < 1e-5
                && (mesh.area() - 4.0).abs() < 1e-5
        );
        assert!((0..9).all(|vertex| vertex == 4 || mesh.positions()[vertex] == dented.positions()[vertex]));
        assert_eq!(relaxed(&dented, Relax { pinned: &[4], ..relaxation.into() }), dented);
    }
}

#[test]
fn an_unused_vertex_and_a_quad_of_equal_points_stay() {
    let points = [squares(1, 1).positions(), &[Vec3::splat(5.0); 4], &[Vec3::splat(9.0)]].concat();
    for cells in [&[[0, 1, 3, 2], [4, 5, 6, 7]][..], &[[4, 5, 6, 7]], &[[4; 4]]] {
        let mesh = Mesh::from_cells(points.clone(), cells).unwrap();
        for relaxation in BOTH {
            assert_eq!(
                relaxed(&mesh, Relax { pin_border: false, ..relaxation.into() }).positions()[4..],
                points[4..]
            );
        }
    }
}

#[test]
fn the_laplacian_agrees_with_a_plain_loop() {
    let mesh = TriangleGrid::hexagon(5, 1.0).unwrap().mesh().unwrap().pair(2).unwrap();
    let mut neighbors = vec![std::collections::BTreeSet::new(); mesh.vertex_count()];
    for (&a, &b) in
        mesh.cells().iter().flat_map(|cell| cell.iter().zip(cell.iter().cycle().skip(1)))
    {
        neighbors[a as usize].insert(b as usize);
        neighbors[b as usize].insert(a as usize);
    }
    let (mut at, border) = (mesh.positions().to_vec(), mesh.border().unwrap());
    for _ in 0..10 {
        let mean = |vertex: usize| {
            neighbors[vertex].iter().map(|&other| at[other]).sum::<Vec3>()
                / neighbors[vertex].len() as f32
        };
        let share =
            |vertex: usize| if border.items().contains(&(vertex as u32)) { 0.0 } else { 0.8 };
        at = (0..at.len()).map(|vertex| at[vertex].lerp(mean(vertex), share(vertex))).collect();
    }
    let found = relaxed(&mesh, Relaxation::Laplacian);
    assert!(found.positions().iter().zip(at).all(|(a, b)| a.distance(b) < 1e-5));
}

#[test]
fn relaxation_is_the_same_in_any_plane_and_at_any_scale() {
    let (flat, turn) = (quads(3), Quat::from_scaled_axis(vec3(1.0, -2.0, 0.5)));
    for (relaxation, scale) in
        BOTH.into_iter().flat_map(|both| [1e-12, 1.0, 1e12].map(|scale| (both, scale)))
    {
        let found = relaxed(&moved(&flat, |_, at| turn * at * scale), relaxation);
        let expected = relaxed(&flat, relaxation);
        assert!(expected != flat);
        assert!(
            found
                .positions()
                .iter()
                .zip(expected.positions())
                .all(|(&a, &b)| (a / scale).distance(turn * b) < 1e-4)
        );
    }
}

#[test]
fn a_free_border_keeps_its_area_under_square_relaxation() {
    let mesh =
        relaxed(&quads(4), Relax { pin_border: false, iterations: Some(300), ..Relax::default() });
    assert!((mesh.area() / quads(4).area() - 1.0).abs() < 0.05);
}

#[test]
fn threads_change_no_bit() {
    for relaxation in BOTH {
        let [one, many] = [1, 5]
            .map(|threads| support::with_threads(threads, || relaxed(&quads(110), relaxation)));
        assert!(one == many);
    }
}

#[test]
fn a_refusal_names_the_cause_and_changes_nothing() {
    let mut triangles = squares(2, 2).triangulate().unwrap();
    assert_refused(triangles.relax(Relax::default()), "split the mesh with ortho");
    let mut mesh = quads(2);
    assert_refused(mesh.relax(Relax { pinned: &[9999], ..Relax::default() }), "pinned vertex 9999");
    assert_refused(
        mesh.relax(Relax { iterations: Some(u32::MAX), ..Relax::default() }),
        "past the limit",
    );
    assert_eq!(mesh, quads(2));
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn tangled_cells_stay_near_where_they_were(mesh in tangle(), pin_border: bool) {
        for relaxation in BOTH {
            let mesh = relaxed(&mesh.ortho().unwrap(), Relax { pin_border, iterations: Some(60), ..relaxation.into() });
            prop_assert!(mesh.positions().iter().all(|at| at.length() < 20.0));
        }
    }
}
