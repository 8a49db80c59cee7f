//! The cells within some steps, on grids with and without coordinates.

use quadrille::coords::{Coord, Hex};
use quadrille::grid::{HexGrid, HexTop, OrganicGrid, SquareGrid, Wrap};
use quadrille::path::{PathMap, Searcher, Step};
use quadrille::{CellId, Chunk};

use crate::support::assert_refused;

#[test]
fn on_hexes_they_are_a_spiral() {
    let (grid, center, mut cells) =
        (HexGrid::endless(1.0, HexTop::Flat).unwrap(), Hex::new(-7, 3), Vec::new());
    grid.cells_within(grid.cell_with(center).unwrap(), 20, &mut cells).unwrap();
    assert!(cells.is_sorted_by_key(|&(_, steps)| steps));
    let mut right: Vec<_> = center
        .spiral(20)
        .map(|hex| (grid.cell_with(hex).unwrap(), hex.distance(center) as u32))
        .collect();
    cells.sort();
    right.sort();
    assert_eq!(cells, right);
}

#[test]
fn on_the_organic_grid_they_are_those_that_a_search_of_its_mesh_reaches() {
    let (grid, mut cells) = (OrganicGrid::new(3), Vec::new());
    let mesh = grid.region(Chunk::ORIGIN, 3).unwrap();
    let center = grid.cell_at([1.0, -0.5]).unwrap();
    let index = |cell| mesh.index_of_cell(cell).unwrap().unwrap();
    grid.cells_within(center, 18, &mut cells).unwrap();
    let mut found: Vec<_> =
        cells.iter().map(|&(cell, steps)| (index(cell), f64::from(steps))).collect();
    found.sort_by_key(|&(cell, steps)| (steps as u32, cell));
    let map = PathMap::new(&mesh, Step::One).unwrap();
    assert_eq!(found, Searcher::new().within(&map, index(center), 18.0).unwrap());

    assert_refused(grid.cells_within(center, 100_000, &mut cells), "limit");
    assert_refused(grid.cells_within(CellId::new(0, 0, 9999), 1, &mut cells), "no cell");
    assert!(cells.is_empty());
}

#[test]
fn they_stop_at_a_border_and_cross_a_join() {
    let (flat, mut cells) = (SquareGrid::rectangle(6, 4, 1.0).unwrap(), Vec::new());
    for (grid, farthest) in [(*flat, 8), (flat.wrapped(Wrap::X).unwrap(), 6)] {
        grid.grid().unwrap().cells_within(CellId::new(0, 0, 0), u32::MAX, &mut cells).unwrap();
        assert_eq!((cells.len(), cells[23].1), (24, farthest));
    }
}
