//! Outlines and submeshes.

use proptest::prelude::*;
use quadrille::Chunk;
use quadrille::grid::{HexGrid, HexTop, OrganicGrid, Plane, TriangleGrid};

use crate::support::{allocations, assert_refused, seeded};
use crate::{flat, points, round, rows, signed_area, sorted, squares, with_flipped};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn loops_hold_each_edge_between_a_chosen_cell_and_another_once(
        kind in 0..3,
        chosen in prop::collection::vec(0..48u32, 0..90),
    ) {
        let mesh = match kind {
            0 => TriangleGrid::rectangle(8, 6, 1.0).unwrap().mesh().unwrap(),
            1 => HexGrid::rectangle(8, 6, 1.0, HexTop::Flat).unwrap().mesh().unwrap(),
            _ => squares(8, 6),
        };
        let cells = (0..48).filter(|cell| chosen.contains(cell));
        let edges: Vec<_> = cells.flat_map(|cell| round(mesh.cells().of(cell))).collect();
        let outer = edges.iter().copied().filter(|&(from, to)| !edges.contains(&(to, from)));
        let loops = mesh.outline(&chosen).unwrap();
        assert_eq!(sorted(loops.iter().flat_map(round)), sorted(outer));
        assert_eq!(loops.items().len(), mesh.submesh(&chosen).unwrap().border_edge_count().unwrap());
    }

    #[test]
    fn a_submesh_keeps_the_shapes_and_attributes_of_its_cells(
        chosen in prop::collection::vec(0..3042u32, 0..80),
    ) {
        let mesh = Plane::new(1.0, 1.0, 40, 40).unwrap().mesh().unwrap();
        let (part, sources) = mesh.submesh_traced(&chosen).unwrap();
        let firsts = chosen.iter().enumerate().filter(|&(at, cell)| !chosen[..at].contains(cell));
        assert!(firsts.map(|(_, cell)| cell).eq(&sources.cells));
        for (vertices, &cell) in part.cells().iter().zip(&sources.cells) {
            assert_eq!(points(&part, vertices), points(&mesh, mesh.cells().of(cell)));
        }
        let uvs = sources.vertices.iter().map(|&vertex| &mesh.uvs().unwrap()[vertex as usize]);
        assert!(uvs.eq(part.uvs().unwrap()));
        assert_eq!(part.weld(0.0).unwrap().vertex_count(), part.vertex_count());
    }
}

#[test]
fn outer_loops_run_counter_clockwise_and_holes_clockwise() {
    let mesh = squares(7, 7);
    // A ring round a moat round an island.
    let chosen: Vec<u32> =
        (0..49u32).filter(|at| (at % 7).abs_diff(3).max((at / 7).abs_diff(3)) != 2).collect();
    let loops = mesh.outline(&chosen).unwrap();
    assert_eq!(sorted(loops.iter().map(|row| signed_area(&mesh, row) as i32)), [-25, 9, 49]);
}

#[test]
fn cells_that_touch_at_a_vertex_keep_their_own_loops() {
    let mesh = squares(2, 2);
    assert_eq!(rows(&mesh.outline(&[0, 3]).unwrap()), [mesh.cells().of(0), mesh.cells().of(3)]);
}

#[test]
fn flipped_cells_do_not_break_a_loop() {
    let mesh = with_flipped(&squares(4, 3), |cell| cell % 2 == 1);
    let border = mesh.border().unwrap();
    assert_eq!((border.len(), border.items().len()), (1, 14));
    assert_eq!(signed_area(&mesh, border.of(0)), 12.0);
}

#[test]
fn a_crowded_edge_matters_only_among_the_chosen_cells() {
    let corners = [[9., 9.], [0., 0.], [1., 0.], [0., 1.], [0., 2.], [0., -1.]];
    let book = flat(&corners, &[&[1, 2, 3], &[1, 2, 4], &[2, 1, 5]]);
    assert_eq!(rows(&book.outline(&[0, 2]).unwrap()), [[2, 3, 1, 5]]);
    assert_refused(book.outline(&[0, 1, 2]), "from vertex 1 to vertex 2");
    assert_refused(book.outline(&[3]), "cell 3 is out of range");
    assert_refused(book.submesh(&[u32::MAX]), "out of range");
}

#[test]
fn a_submesh_of_the_infinite_grid_keeps_its_ids() {
    let mesh = OrganicGrid::new(1).region(Chunk::ORIGIN, 0).unwrap();
    let part = mesh.submesh(&[70]).unwrap();
    assert_eq!(part.cell_ids().unwrap(), &mesh.cell_ids().unwrap()[70..71]);
    assert_eq!(
        part.vertex_ids().unwrap()[0],
        mesh.vertex_ids().unwrap()[mesh.cells().of(70)[0] as usize]
    );
}

#[test]
fn a_few_cells_of_a_large_mesh_cost_little() {
    let mesh = squares(500, 500);
    let (loops, usage) = allocations::measure(|| mesh.outline(&[1000, 1001, 90_000]).unwrap());
    assert_eq!(loops.len(), 2);
    assert!(usage.peak < 4000, "{usage:?}");
}
