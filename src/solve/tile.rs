//! One tile, as its maker describes it.

use glam::Vec3;

use super::symmetry::{Moves, Symmetry};
use crate::{Result, check, limits};

/// In place of a side's number: the bottom of a tile, toward the layer below.
pub const BELOW: u32 = 14;
/// In place of a side's number: the top of a tile, toward the layer above.
pub const ABOVE: u32 = 15;

/// Inside the solver a tile has faces: its bottom, its top, and then its sides.
pub(super) const FIRST_SIDE: usize = 2;

pub(super) fn face_of(side: u32) -> usize {
    (side as usize + FIRST_SIDE) % 16
}

pub(super) fn side_of(face: usize) -> u32 {
    ((face + 16 - FIRST_SIDE) % 16) as u32
}

/// A side in words.
pub(super) fn side_name(side: u32) -> String {
    match side {
        BELOW => "bottom".into(),
        ABOVE => "top".into(),
        _ => format!("side {side}"),
    }
}

/// A tile. Its sides count counter-clockwise: on a square they are bottom, right, top and left.
#[derive(Debug, Clone, PartialEq)]
pub struct Tile {
    pub(super) name: String,
    pub(super) sides: u32,
    pub(super) weight: f32,
    pub(super) symmetry: Option<Symmetry>,
    pub(super) moves: Moves,
    /// One for each side, or none.
    pub(super) labels: Vec<String>,
    /// The labels of the bottom and the top.
    pub(super) ends: [String; 2],
    pub(super) vertices: Option<Vec<Vec3>>,
    pub(super) ways: Vec<Vec<u32>>,
}

impl Tile {
    /// A tile whose sides meet only what [pairs](super::RuleBook::pair) list.
    pub fn new(name: impl Into<String>, sides: u32) -> Self {
        Self {
            name: name.into(),
            sides,
            weight: 1.0,
            symmetry: None,
            moves: Moves::All,
            labels: Vec::new(),
            ends: Default::default(),
            vertices: None,
            ways: Vec::new(),
        }
    }

    /// A tile with a label for each side. A side meets those with the same label. One that differs
    /// from its mirror image has a label that ends in `>` or `<`, and meets the other of the two.
    pub fn labeled(name: impl Into<String>, labels: impl IntoIterator<Item: Into<String>>) -> Self {
        let labels: Vec<String> = labels.into_iter().map(Into::into).collect();
        let sides = labels.len() as u32;
        Self { labels, ..Self::new(name, sides) }
    }

    /// A tile whose sides, top and bottom meet those that have the same vertices, to a thousandth.
    ///
    /// It is modeled from height 0 to 1 on a regular polygon whose side 0 runs from (0, 0) to (1, 0):
    /// with four sides, in the unit cube.
    pub fn modeled(name: impl Into<String>, sides: u32, vertices: impl Into<Vec<Vec3>>) -> Self {
        Self { vertices: Some(vertices.into()), ..Self::new(name, sides) }
    }

    /// How often each of its variants is picked, beside others that fit: 1 at first. With 0 it stands
    /// only where it is pinned.
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// States its symmetry, which is otherwise that of its labels, its vertices and its ways.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Keeps it from being mirrored, or turned.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Labels its bottom and its top, which are empty at first. Two that end in `^` meet only where
    /// both tiles are turned alike.
    pub fn ends(self, bottom: impl Into<String>, top: impl Into<String>) -> Self {
        Self { ends: [bottom.into(), top.into()], ..self }
    }

    /// Marks sides that a way through the tile joins, for [`connected`](super::Solver::connected).
    /// A bridge has two ways.
    pub fn way(mut self, sides: impl IntoIterator<Item = u32>) -> Self {
        self.ways.push(sides.into_iter().collect());
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure!(
            !self.name.is_empty() && self.name.trim() == self.name,
            "its name is empty, or has a space at an end; give it a plain name"
        );
        let (sides, most) = (self.sides, limits::MAX_TILE_SIDES as u32);
        ensure!((3..=most).contains(&sides), "it has {sides} sides; it must have from 3 to {most}");
        check_weight(self.weight)?;
        self.symmetry.map_or(Ok(()), |symmetry| symmetry.check(sides))?;
        for vertex in self.vertices.iter().flatten() {
            vertex.to_array().into_iter().try_for_each(|at| check::finite("a coordinate", at))?;
        }
        let mut marked = 0;
        for way in &self.ways {
            ensure!(!way.is_empty(), "one of its ways has no sides; give at least one");
            for &side in way {
                self.check_side(side)?;
                ensure!(marked >> side & 1 == 0, "its {} is marked twice", side_name(side));
                marked |= 1 << side;
            }
        }
        Ok(())
    }

    pub(super) fn check_side(&self, side: u32) -> Result<()> {
        if side == BELOW || side == ABOVE {
            return Ok(());
        }
        check::index("side", side, self.sides as usize)
    }
}

pub(super) const LEAST_WEIGHT: f32 = 1e-9;

pub(super) fn check_weight(weight: f32) -> Result<()> {
    ensure!(
        weight == 0.0 || (LEAST_WEIGHT..=1e9).contains(&weight),
        "the weight is {weight:?}; it must be 0, or from 1e-9 to 1e9"
    );
    Ok(())
}
