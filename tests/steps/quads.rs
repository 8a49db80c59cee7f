//! Pair and ortho.

use quadrille::grid::TriangleGrid;
use quadrille::mesh::Pairing;

use super::*;

proptest! {
    #![proptest_config(support::seeded(100))]

    #[test]
    fn pairing_keeps_the_area_and_the_classic_one_leaves_no_two_singles_together(seed: u64, side in 1..8u32) {
        let triangles = TriangleGrid::hexagon(side, 1.0).unwrap().mesh().unwrap();
        for pairing in [Pairing::Random, Pairing::Balanced] {
            let (paired, remap) = triangles.pair_traced(seed, pairing).unwrap();
            prop_assert!((paired.area() - triangles.area()).abs() < 1e-3);
            prop_assert_eq!(paired.triangle_count(), triangles.cell_count());
            for (old, new) in triangles.cells().iter().zip(remap.cells) {
                prop_assert!(old.iter().all(|vertex| paired.cells().of(new).contains(vertex)));
            }
            let single = |cell: &u32| paired.cells().of(*cell).len() == 3;
            let mut beside_singles = (0..paired.cell_count() as u32).filter(single).flat_map(|cell| paired.adjacency().unwrap().of(cell));
            prop_assert!(pairing == Pairing::Balanced || !beside_singles.any(single));
        }
    }

    #[test]
    fn ortho_equals_splitting_each_cell_alone(mesh in tangle(), seed: u64) {
        for mesh in [mesh.pair(seed).unwrap(), mesh] {
            let (quads, sources) = mesh.ortho_traced().unwrap();
            prop_assert_eq!(&quads, &Mesh::from_cells(quads.positions().to_vec(), quads.cells().iter()).unwrap());
            // Cells that are cut first have tests of their own.
            if quads.cell_count() != mesh.corners().len() || sources.cells != mesh.corner_cells().unwrap() {
                continue;
            }
            let mut made = quads.cells().iter().zip(sources.cells);
            for (cell, number) in mesh.cells().iter().zip(0..) {
                let at = |k: usize| mesh.positions()[cell[k % cell.len()] as usize];
                for (k, (quad, source)) in (0..cell.len()).zip(&mut made) {
                    let expected = [at(k), at(k).midpoint(at(k + 1)), mesh.center(number).unwrap(), at(k).midpoint(at(k + cell.len() - 1))];
                    prop_assert!(quad.iter().map(|&vertex| quads.positions()[vertex as usize]).eq(expected) && source == number);
                }
            }
        }
    }
}

#[test]
fn ortho_shares_midpoints_and_blends_attributes() {
    let mut mesh = squares(2, 2);
    mesh.set_uvs(mesh.positions().iter().map(|at| at.truncate()).collect()).unwrap();
    let quads = mesh.ortho().unwrap();
    assert_eq!((quads.vertex_count(), quads.cell_count()), (25, 16));
    assert!(
        quads.positions().iter().map(|at| at.truncate()).eq(quads.uvs().unwrap().iter().copied())
    );
}

#[test]
fn triangles_that_would_make_a_concave_quad_stay_single() {
    let points = vec![Vec3::ZERO, Vec3::X, vec3(-1.0, 1.0, 0.0), vec3(-1.0, -1.0, 0.0)];
    let dart = Mesh::from_triangles(points, vec![0, 1, 2, 1, 0, 3]).unwrap();
    assert_eq!(dart.pair(0).unwrap(), dart);
}

proptest! {
    #![proptest_config(super::support::seeded(400))]

    #[test]
    fn ortho_knows_the_matching_corners_that_a_search_would_find(mesh in tangle(), cells in 1..6usize) {
        // A few cells are often a clean surface, and many never are.
        let few = Mesh::from_cells(mesh.positions().to_vec(), mesh.cells().iter().take(cells)).unwrap();
        for mesh in [mesh, few, squares(cells as u32, 3)] {
            let quads = mesh.ortho().unwrap();
            let searched = quads.try_clone().unwrap();
            prop_assert_eq!(quads.across().unwrap(), searched.across().unwrap());
        }
    }
}
