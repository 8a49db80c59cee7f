//! Endless squares, hexes and triangles.

use quadrille::glam::{I64Vec2, i64vec2, ivec2, vec2};
use quadrille::grid::{HexGrid, HexTop, RegularGrid, SquareGrid, TriangleGrid};
use quadrille::tiles::{Blocks, TileSet};

use super::support::assert_refused;
use super::*;

/// Each endless grid, and the finite one whose coordinates and places it has.
pub fn pairs() -> [(Grid, RegularGrid); 5] {
    let size = vec2(2.0, 3.0);
    let hexes = |top| (HexGrid::endless(1.0, top), HexGrid::hexagon(2, 1.0, top).map(Into::into));
    [
        (SquareGrid::endless(1.0), SquareGrid::rectangle(2, 2, 1.0).map(Into::into)),
        (TriangleGrid::endless(1.0), TriangleGrid::rectangle(2, 2, 1.0).map(Into::into)),
        hexes(HexTop::Pointy),
        hexes(HexTop::Flat),
        (TriangleGrid::endless(size), TriangleGrid::rectangle(2, 2, size).map(Into::into)),
    ]
    .map(|(endless, finite)| (endless.unwrap(), finite.unwrap()))
}

#[test]
fn cells_have_the_places_and_the_neighbors_that_their_coordinates_have_on_a_finite_grid() {
    for (endless, finite) in pairs() {
        for at in (-40..40).flat_map(|y| (-40..40).map(move |x| ivec2(x, y))) {
            let cell = endless.cell_with(at).unwrap();
            assert_eq!(endless.coordinates(cell), Ok(at.into()));
            assert!(
                endless.cell_center(cell).unwrap().as_vec2().distance(finite.center(at)) < 1e-4
            );
            let neighbors = endless
                .cell_neighbors(cell)
                .unwrap()
                .map(|other| endless.coordinates(other).unwrap());
            assert!(neighbors.eq(finite.across(at).map(I64Vec2::from)));
        }
    }
}

#[test]
fn coordinates_convert_both_ways_up_to_the_end_without_making_a_chunk() {
    for (endless, _) in pairs() {
        for index in 0..217 {
            let cell = CellId { chunk: kinds::FAR, index };
            assert_eq!(endless.cell_with(endless.coordinates(cell).unwrap()), Ok(cell));
        }
        assert_refused(endless.cell_with(i64vec2(i64::MAX, i64::MIN)), "past the end");
        assert_refused(endless.coordinates(CellId::new(0, 0, 512)), "there is no cell");
        assert_refused(endless.coordinates(CellId::new(i32::MAX, 0, 0)), "there is no cell");
        assert_eq!(endless.cached_bytes(), 0);
    }
    let finite = SquareGrid::rectangle(4, 3, 1.0).unwrap().grid().unwrap();
    assert_eq!(
        [finite.cell_with([2, 1]), finite.cell_with([4, 0])],
        [CellId::new(0, 0, 6), CellId::NONE].map(Ok)
    );
}

#[test]
fn a_town_on_endless_squares_is_closed() {
    let mut town = Blocks::new(SquareGrid::endless(0.25).unwrap(), 0.22).unwrap();
    town.grow_town(1, 6, kinds::FAR, 1).unwrap();
    let mesh = town.mesh(&TileSet::built_in().unwrap(), kinds::FAR).unwrap();
    assert!(town.chunks().len() > 4 && mesh.cell_count() > 10_000);
    assert_eq!(mesh.weld(1e-5).unwrap().border_edge_count(), Ok(0));
}
