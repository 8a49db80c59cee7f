use quadrille::glam::vec3;
use quadrille::grid::OrganicGrid;
use quadrille::{Chunk, Color, Mesh};

use crate::support::assert_refused;
use crate::{flat, points, rows, signed_area, sorted, squares, with_flipped};

#[test]
fn each_inner_vertex_gets_a_counter_clockwise_cell_of_the_cells_round_it() {
    let mesh = OrganicGrid::new(3).region(Chunk::ORIGIN, 1).unwrap();
    let (dual, sources) = mesh.dual_traced().unwrap();
    let (border, around) = (mesh.border().unwrap(), mesh.vertex_cells().unwrap());
    let inner = (0..mesh.vertex_count() as u32).filter(|vertex| !border.items().contains(vertex));
    assert!(inner.eq(sources.cells.iter().copied()));
    assert_eq!(dual.positions(), mesh.centers().unwrap());
    assert_eq!(
        (dual.cell_ids(), dual.vertex_ids(), dual.dual_ids().1),
        (None, None, mesh.cell_ids())
    );
    for (cell, (vertices, &hub)) in dual.cells().iter().zip(&sources.cells).enumerate() {
        assert_eq!(sorted(vertices.iter().copied()), around.of(hub));
        assert!(signed_area(&dual, vertices) > 0.0);
        assert_eq!(dual.dual_ids().0.unwrap()[cell], mesh.vertex_ids().unwrap()[hub as usize]);
    }
}

#[test]
fn the_dual_of_an_octahedron_is_a_cube_and_the_reverse() {
    let tips =
        [[1., 0., 0.], [0., 1., 0.], [-1., 0., 0.], [0., -1., 0.], [0., 0., 1.], [0., 0., -1.]];
    let faces = (0..4).flat_map(|at| [[at, (at + 1) % 4, 4], [(at + 1) % 4, at, 5]]);
    let octahedron = Mesh::from_cells(tips.map(Into::into).to_vec(), faces).unwrap();
    let cube = octahedron.dual().unwrap();
    assert_eq!((cube.vertex_count(), cube.cell_count(), cube.corners().len()), (8, 6, 24));
    for cell in cube.cells().iter() {
        let corners = points(&cube, cell);
        assert!(corners[0].dot(corners[1].cross(corners[2])) > 0.0, "it faces outward");
    }
    let as_sets = |mesh: &Mesh| rows(mesh.cells()).into_iter().map(sorted).collect::<Vec<_>>();
    assert_eq!(as_sets(&cube.dual().unwrap()), as_sets(&octahedron));
}

#[test]
fn flipped_cells_leave_the_same_rings() {
    let mesh = squares(4, 4);
    let [plain, mixed] = [mesh.clone(), with_flipped(&mesh, |cell| cell % 3 == 0)].map(|mesh| {
        let dual = mesh.dual().unwrap();
        assert!(dual.cells().iter().all(|cell| signed_area(&dual, cell).abs() == 1.0));
        rows(dual.cells()).into_iter().map(sorted).collect::<Vec<_>>()
    });
    assert_eq!((plain.len(), plain), (9, mixed));
}

#[test]
fn a_repeated_corner_counts_once() {
    let corners = [[0., 0.], [1., 0.], [0., 1.], [-1., -1.]];
    let dual = flat(&corners, &[&[0, 0, 1, 2], &[0, 2, 3, 0], &[0, 3, 1]]).dual().unwrap();
    assert_eq!((dual.cell_count(), sorted(dual.corners().iter().copied())), (1, vec![0, 1, 2]));
}

#[test]
fn two_cones_that_touch_at_their_tips_make_two_cells() {
    let ring = |z| [vec3(1., 0., z), vec3(0., 1., z), vec3(-1., -1., z)];
    let positions = [&[vec3(0., 0., 0.)][..], &ring(1.0), &ring(-1.0)].concat();
    let cells = [[0, 1, 2], [0, 2, 3], [0, 3, 1], [0, 4, 5], [0, 5, 6], [0, 6, 4]];
    let (dual, sources) = Mesh::from_cells(positions, cells).unwrap().dual_traced().unwrap();
    assert_eq!(
        (rows(dual.cells()), sources.cells),
        (vec![vec![0, 1, 2], vec![3, 4, 5]], vec![0, 0])
    );
}

#[test]
fn colors_are_blended_at_the_centers() {
    let mut mesh = squares(1, 1);
    mesh.set_colors([0, 100, 40, 60].map(|red| Color::rgb(red, 7, 9)).to_vec()).unwrap();
    assert_eq!(mesh.dual().unwrap().colors().unwrap(), [Color::rgb(50, 7, 9)]);
}

#[test]
fn three_cells_on_an_edge_are_refused_by_name() {
    let corners = [[0., 0.], [1., 0.], [0., 1.], [0., 2.], [0., 3.]];
    let book = flat(&corners, &[&[0, 1, 2], &[0, 1, 3], &[1, 0, 4]]);
    assert_refused(book.dual(), "edge from vertex 0 to vertex 1");
}
