//! Tile sets of our own, and grids to lay them on.

use quadrille::Grid;
use quadrille::grid::{HexGrid, HexTop, OrganicGrid, SquareGrid, TriangleGrid};
use quadrille::solve::{RuleBook, Rules, Tile};

/// Tiles with a character for each side: `.` is grass, `r` a road, `w` a river, and `>` and `<` the two
/// ends of a shore.
pub struct Set {
    pub sides: Vec<String>,
    pub rules: Rules,
}

pub fn tile(sides: &str) -> Tile {
    let tile = Tile::labeled(sides, sides.chars());
    let roads: Vec<u32> = sides.match_indices('r').map(|(side, _)| side as u32).collect();
    if roads.is_empty() { tile } else { tile.way(roads) }
}

impl Set {
    pub fn new(tiles: &str) -> Self {
        Self::weighted(tiles, |_| 1.0)
    }

    pub fn weighted(tiles: &str, weight: impl Fn(&str) -> f32) -> Self {
        let book: RuleBook = tiles.split(' ').map(|it| tile(it).weight(weight(it))).collect();
        Self { sides: tiles.split(' ').map(String::from).collect(), rules: book.rules().unwrap() }
    }

    pub fn variant(&self, name: &str) -> u32 {
        self.rules.variant(name).unwrap()
    }

    pub fn name(&self, variant: u32) -> &str {
        &self.sides[self.rules.variants()[variant as usize].tile as usize]
    }
}

/// Roads, rivers that never end, and lakes, on triangles, quads and hexes: more than 64 variants.
pub const MIXED: &str = "... rr. rrr ww. >.< >s< sss .... r.r. rr.. rrr. w.w. ww.. rwrw .>s< ..>< ssss ss<> \
                         ...... r..r.. r.r... r.r.r. w..w.. w.w... rw.rw. rr.w.w";
pub const QUADS: &str = ".... r.r. rr.. rrr. w.w. ww.. rwrw .>s< ..>< ssss ss<>";
pub const ROADS: &str = ".... r.r. rr.. rrr.";

pub fn grids() -> Vec<(&'static str, Grid)> {
    let organic = Grid::from(OrganicGrid::new(3));
    let dual = organic.region(quadrille::Chunk::ORIGIN, 0).unwrap().triangulate().unwrap();
    vec![
        ("organic", organic.clone()),
        ("organic that wraps", organic.wrapped(3, 2).unwrap()),
        ("squares", SquareGrid::endless(1.0).unwrap()),
        (
            "squares that wrap in one chunk",
            SquareGrid::endless(1.0).unwrap().wrapped(1, 1).unwrap(),
        ),
        ("triangles", TriangleGrid::endless(1.0).unwrap()),
        ("hexes", HexGrid::endless(1.0, HexTop::Pointy).unwrap()),
        ("a mesh", dual.into()),
    ]
}
