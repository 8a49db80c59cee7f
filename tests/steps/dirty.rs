//! Degenerate, doubled and two-sided cells hide no border, and do not keep a mesh from relaxing.

use quadrille::glam::Vec2;

use super::measures::{assert_sound, shape};
use super::promises::awkward;
use super::*;

fn with_cells(mesh: &Mesh, more: impl IntoIterator<Item = Vec<u32>>) -> Mesh {
    Mesh::from_cells(mesh.positions().to_vec(), rows(mesh.cells()).into_iter().chain(more)).unwrap()
}

fn backs(mesh: &Mesh) -> impl Iterator<Item = Vec<u32>> {
    mesh.cells().iter().map(|cell| cell.iter().rev().copied().collect())
}

#[test]
fn a_triangle_keeps_its_rim() {
    let triangle = Mesh::from_cells(vec![Vec3::ZERO, Vec3::X, Vec3::Y], [[0, 1, 2]]).unwrap();
    let extras: [&[[u32; 3]]; 4] =
        [&[[0, 1, 1], [0, 2, 2]], &[[2, 1, 0]], &[[1, 2, 0]], &[[2, 1, 0], [0, 1, 2], [1, 1, 1]]];
    for extra in extras {
        let mesh = with_cells(&triangle, extra.iter().map(Vec::from));
        assert_eq!(mesh.border_edge_count().unwrap(), 3);
        assert_eq!(rows(&mesh.border().unwrap()), [[0, 1, 2]]);
        assert_eq!(relaxed(&mesh, Relaxation::Laplacian), mesh);
        let quads = mesh.ortho().unwrap();
        assert_eq!(quads.border_edge_count().unwrap(), 6);
        for relaxation in BOTH {
            assert!((relaxed(&quads, relaxation).area() - mesh.area()).abs() < 1e-6);
        }
    }
}

#[test]
fn a_back_that_is_cut_along_the_other_diagonal_hides_no_border() {
    let cells = [[0, 1, 3], [0, 3, 2], [2, 1, 0], [2, 3, 1]];
    let mesh = Mesh::from_cells(squares(1, 1).positions().to_vec(), cells).unwrap();
    assert_eq!(mesh.border_edge_count().unwrap(), 4);
    assert_eq!(relaxed(&mesh, Relaxation::Laplacian), mesh);
}

#[test]
fn a_sliver_that_fills_a_crack_is_no_border() {
    let cells: [&[u32]; 4] = [&[0, 1, 4, 3], &[1, 2, 5, 4], &[3, 4, 5], &[3, 5, 8, 6]];
    let mesh = Mesh::from_cells(squares(2, 2).positions().to_vec(), cells).unwrap();
    assert_eq!(mesh.border_edge_count().unwrap(), 7);
}

#[test]
fn a_twisted_corner_that_looks_straight_does_not_become_concave() {
    let points = vec![vec3(2., 0., 1.), Vec3::ZERO, vec3(0., 2., 1.), vec3(3., 0., 1.)];
    let old = Mesh::from_cells(points, [[0, 1, 2, 3]]).unwrap().ortho().unwrap();
    BOTH.into_iter().for_each(|both| assert_sound(&old, &relaxed(&old, both)));
}

#[test]
fn both_sides_of_a_mesh_relax_as_one_and_keep_their_own_look() {
    let front = TriangleGrid::hexagon(3, 1.0).unwrap().mesh().unwrap().pair(1).unwrap();
    let mut old = with_cells(&front, backs(&front)).ortho().unwrap();
    let half = old.corners().len() / 2;
    let uvs = |mesh: &Mesh| -> Vec<Vec2> {
        let flat = mesh.corners().iter().map(|&at| mesh.positions()[at as usize].truncate());
        flat.enumerate().map(|(corner, at)| if corner < half { at } else { 5.0 - at }).collect()
    };
    old.set_corner_uvs(uvs(&old)).unwrap();
    for relaxation in BOTH {
        let new = relaxed(&old, relaxation);
        assert_sound(&old, &new);
        assert!(shape(&new)[0] > shape(&old)[0] + 0.03);
        assert_eq!(new.weld(0.0).unwrap().vertex_count(), front.ortho().unwrap().vertex_count());
        let found = new.corner_uvs().unwrap().unwrap();
        assert!(found.iter().zip(uvs(&new)).all(|(a, b)| a.distance(b) < 1e-5));
    }
}

proptest! {
    #![proptest_config(support::seeded(40))]

    #[test]
    fn dirt_changes_no_border_and_spoils_no_cell(
        mesh in awkward(),
        seed: u64,
        dirt in prop::collection::vec((any::<prop::sample::Index>(), 0..4), 1..40),
    ) {
        let clean = mesh.triangulate().unwrap().pair(seed).unwrap();
        let mut cells = rows(clean.cells());
        for (index, kind) in dirt {
            let cell = index.index(clean.cell_count());
            match kind {
                0 => cells.push(cells[cell].clone()),
                1 => cells.push(cells[cell].iter().rev().copied().collect()),
                2 => cells.push(vec![cells[cell][0], cells[cell][1], cells[cell][1]]),
                _ => cells[cell].reverse(),
            }
        }
        let dirty = Mesh::from_cells(clean.positions().to_vec(), cells).unwrap();
        let (border, quads) = (clean.border().unwrap(), dirty.ortho().unwrap());
        prop_assert_eq!(dirty.border_edge_count().unwrap(), border.items().len());
        prop_assert_eq!(quads.border_edge_count().unwrap(), 2 * border.items().len());
        prop_assert_eq!(dirty.border().unwrap().items().len(), border.items().len());
        for (old, relaxation) in [(&dirty, Relaxation::Laplacian), (&quads, BOTH[seed as usize % 2])] {
            let new = relaxed(old, relaxation);
            assert_sound(old, &new);
            let stayed = |&at: &u32| old.positions()[at as usize] == new.positions()[at as usize];
            prop_assert!(border.items().iter().all(stayed));
            prop_assert!(old == &dirty || &new != old);
        }
    }

    #[test]
    fn no_cell_of_a_tangle_is_spoiled(mesh in tangle(), cells in 1..6usize) {
        let few = Mesh::from_cells(mesh.positions().to_vec(), mesh.cells().iter().take(cells)).unwrap();
        for old in [mesh, few] {
            assert_sound(&old, &relaxed(&old, Relaxation::Laplacian));
            let quads = old.ortho().unwrap();
            BOTH.into_iter().for_each(|both| assert_sound(&quads, &relaxed(&quads, both)));
        }
    }
}
