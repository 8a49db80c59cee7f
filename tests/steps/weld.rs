use quadrille::mesh::weld_points;
use quadrille::{NONE, Random};

use super::*;

fn remap_of(xs: &[f32], tolerance: f32) -> Vec<u32> {
    weld_points(&xs.iter().map(|&x| vec3(x, 0.0, 0.0)).collect::<Vec<_>>(), tolerance).unwrap()
}

fn by_scanning(points: &[Vec3], tolerance: f32) -> Vec<u32> {
    let mut kept: Vec<Vec3> = Vec::new();
    let mut number = |&point: &Vec3| {
        kept.iter()
            .position(|&other| (other - point).abs().max_element() <= tolerance)
            .unwrap_or_else(|| {
                kept.push(point);
                kept.len() - 1
            }) as u32
    };
    points.iter().map(&mut number).collect()
}

#[test]
fn close_points_meet_across_buckets() {
    assert_eq!(remap_of(&[0.999, 1.001, 2.004, 2.006], 0.01), [0, 0, 1, 1]);
}

#[test]
fn a_tolerance_of_zero_joins_equal_points_and_both_zeros() {
    assert_eq!(remap_of(&[0.0, 8.0, 0.0], 0.0), [0, 1, 0]);
    assert_eq!(remap_of(&[0.0, -0.0], 0.0), [0, 0]);
}

#[test]
fn welds_do_not_chain() {
    assert_eq!(remap_of(&[0.0, 0.008, 0.016], 0.01), [0, 0, 1]);
}

#[test]
fn a_million_copies_and_a_million_points_with_an_outlier_are_welded() {
    let mut spread: Vec<_> =
        (0..1_000_000).map(|k| vec3((k % 1000) as f32, (k / 1000) as f32, 0.0)).collect();
    spread[500] = Vec3::splat(1e30);
    for tolerance in [0.0, 1e-42, 1e-4, 0.9] {
        assert!(
            weld_points(&vec![vec3(1.0, 2.0, 3.0); 1_000_000], tolerance)
                .unwrap()
                .iter()
                .all(|&new| new == 0)
        );
        assert!(weld_points(&spread, tolerance).unwrap().into_iter().eq(0..1_000_000));
    }
}

proptest! {
    #![proptest_config(support::seeded(300))]

    #[test]
    fn weld_agrees_with_a_plain_scan(
        seed: u64,
        count in prop_oneof![0..60usize, 1000..1500usize],
        tolerance in prop_oneof![Just(0.0f32), Just(1.0), 0.0..3f32, Just(1e-40), Just(f32::MAX)],
        scale in prop::sample::select(vec![1e-38f32, 1e-3, 0.5, 1.0, 80.0, 1e37]),
        shift in prop::sample::select(vec![0.0f32, -5.0, 77.8, 1e7]),
    ) {
        let mut random = Random::new(seed);
        let mut axis = || (random.below(12) as f32 - 6.0 + if seed % 2 == 0 { random.unit() } else { 0.0 }) * scale + shift;
        let points: Vec<_> = (0..count).map(|_| vec3(axis(), axis(), axis())).collect();
        prop_assert_eq!(weld_points(&points, tolerance).unwrap(), by_scanning(&points, tolerance));
    }

    #[test]
    fn welded_cells_have_no_edge_without_length(mesh in tangle()) {
        let (welded, remap) = mesh.weld_traced(0.0).unwrap();
        for (old, new) in mesh.cells().iter().zip(remap.cells) {
            let mut expected: Vec<_> = old.iter().map(|&vertex| remap.vertices[vertex as usize]).collect();
            expected.push(expected[0]);
            expected.dedup();
            expected.pop();
            let distinct = expected.iter().collect::<std::collections::HashSet<_>>().len();
            prop_assert_eq!(new == NONE, distinct < 3);
            prop_assert!(new == NONE || welded.cells().of(new) == expected);
        }
    }
}

#[test]
fn threads_change_no_number_of_a_large_weld() {
    let mut random = Random::new(3);
    // Many repeat exactly, many more lie within the tolerance, and zero has both signs.
    let mut number =
        || (random.below(41) as f32 - 20.0) * [0.25, -0.25, 0.251][random.below(3) as usize];
    let scattered: Vec<_> = (0..300_001).map(|_| vec3(number(), number(), number())).collect();
    // As in a soup, repeats lie together too.
    let together = (0..900_001).map(|at| scattered[at / 30 * 10 + at % 10]).collect();
    for points in [together, scattered] {
        let corners = (0..points.len() as u32 - 1).collect();
        let soup = Mesh::from_triangles(points, corners).unwrap();
        for tolerance in [0.0, 0.01] {
            let [one, few, many] = [1, 3, 9]
                .map(|count| support::with_threads(count, || soup.weld_traced(tolerance).unwrap()));
            assert!(one.0.vertex_count() < 250_000 && one == few && one == many);
        }
    }
}

#[test]
fn a_large_soup_gets_meshopts_numbers() {
    let mesh = squares(300, 300).triangulate().unwrap();
    let mut soup: Vec<[f32; 3]> =
        mesh.corners().iter().map(|&at| mesh.positions()[at as usize].into()).collect();
    for _ in 0..2 {
        let expected = meshopt::generate_vertex_remap(&soup, None).1;
        for tolerance in [0.0, 0.001, 0.4] {
            assert!(weld_points(bytemuck::cast_slice(&soup), tolerance).unwrap() == expected);
        }
        Random::new(1).shuffle(&mut soup);
    }
}

#[test]
fn a_quad_that_loses_an_edge_is_a_triangle_and_a_sliver_is_dropped() {
    let points = vec![Vec3::ZERO, Vec3::X, vec3(1.0, 0.001, 0.0), Vec3::Y];
    let mesh = Mesh::from_cells(points, [&[0, 1, 2][..], &[0, 1, 2, 3]]).unwrap();
    let (welded, remap) = mesh.weld_traced(0.01).unwrap();
    assert_eq!(
        (rows(welded.cells()), remap.vertices, remap.cells),
        (vec![vec![0, 1, 2]], vec![0, 1, 1, 2], vec![NONE, 0])
    );
}

#[test]
fn a_bad_tolerance_is_named() {
    for tolerance in [-1.0, f32::NAN, f32::INFINITY] {
        support::assert_refused(
            squares(1, 1).weld(tolerance),
            &format!("tolerance is {tolerance}"),
        );
    }
}
