use proptest::prelude::*;
use quadrille::glam::vec2;
use quadrille::grid::{HexGrid, HexTop, TriangleGrid};
use quadrille::mesh::Walls;

use crate::support::{allocations, assert_refused, golden_hash, seeded};
use crate::{sorted, squares};

#[test]
fn the_classic_grid_has_200_cells_121_vertices_and_280_links() {
    let mesh = TriangleGrid::rectangle(20, 10, vec2(64.0, 64.0)).unwrap().mesh().unwrap();
    let links = Walls::new(200).unwrap().links(&mesh).unwrap().count();
    assert_eq!((mesh.cell_count(), mesh.vertex_count(), links), (200, 121, 280));
}

#[test]
fn golden_seeds_give_the_same_walls_for_ever() {
    let cells = |count, draws, seed| sorted(Walls::random(count, draws, seed).unwrap().cells());
    assert_eq!(cells(200, 8, 0), [2, 4, 64, 71, 76, 99, 169, 171]);
    assert_eq!(golden_hash(&cells(1_000_003, 40_000, u64::MAX)), 0xc9e1_7942_081d_1e9c);
}

#[test]
fn a_cell_may_be_drawn_twice() {
    // As many draws as cells leave about 1/e of them open.
    let walls = Walls::random(100_000, 100_000, 5).unwrap();
    assert!((62_700..63_700).contains(&walls.cells().count()));
}

#[test]
fn changing_a_wall_allocates_nothing() {
    let (mesh, mut walls) = (squares(3, 3), Walls::new(9).unwrap());
    assert_eq!(walls.links(&mesh).unwrap().count(), 12);
    let (links, usage) = allocations::measure(|| {
        [true, false].map(|wall| {
            walls.set(4, wall).unwrap();
            walls.links(&mesh).unwrap().count()
        })
    });
    assert_eq!((links, usage.allocations), ([8, 12], 0));
}

#[test]
fn walls_that_do_not_fit_are_refused() {
    let mut walls = Walls::new(4).unwrap();
    assert_refused(walls.set(4, true), "out of range");
    assert_refused(walls.links(&squares(3, 3)), "one for each cell");
    assert_refused(walls.neighbors(&squares(2, 2), 4), "out of range");
    assert_refused(walls.draw(usize::MAX, 0), "limit");
    assert_refused(Walls::new(usize::MAX), "limit");
    assert_refused(Walls::random(0, 1, 0), "no cells");
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn links_join_open_cells_that_share_an_edge_once(mask in prop::collection::vec(any::<bool>(), 37)) {
        let mesh = HexGrid::hexagon(3, 1.0, HexTop::Flat).unwrap().mesh().unwrap();
        let walls = Walls::from(mask.clone());
        let linked = |a: u32, b: u32| {
            let shared = mesh.cells().of(a).iter().filter(|at| mesh.cells().of(b).contains(at));
            shared.count() == 2 && !mask[a as usize] && !mask[b as usize]
        };
        let pairs = (0..37).flat_map(|a| (a..37).map(move |b| [a, b]));
        assert_eq!(sorted(walls.links(&mesh).unwrap()), sorted(pairs.filter(|&[a, b]| linked(a, b))));
        for cell in 0..37 {
            let expected = (0..37).filter(|&other| linked(cell, other));
            assert_eq!(sorted(walls.neighbors(&mesh, cell).unwrap()), sorted(expected));
        }
    }
}
