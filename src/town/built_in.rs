//! The built-in tiles: stone quays on the first layer, and houses above it.
//!
//! Two cuts each way part a tile's square into 3 x 3 patches. A patch is solid if all the corners
//! that it lies between are filled, so what a tile shows on one of its sides depends on that side's
//! corners alone, and neighbors meet. Roofs, windows and trees are closed solids of their own.

use glam::{Vec2, vec2, vec3};

use super::model::Model;
use crate::tiles::{LayeredTile, Paint, TileSet};
use crate::{Color, Mesh, Result};

/// How far walls and eaves stand from a block's vertex. Both are exact, as is 1 minus each.
const WALL: f32 = 27.0 / 64.0;
const EAVE: f32 = 63.0 / 128.0;
const CUTS: [f32; 4] = [0.0, WALL, 1.0 - WALL, 1.0];

const STONE: Color = Color::rgb(158, 152, 146);
const WET_STONE: Color = Color::rgb(116, 124, 120);
const PAVING: Color = Color::rgb(222, 210, 188);
const TRIM: Color = Color::rgb(252, 249, 242);
const GLASS: Color = Color::rgb(48, 72, 98);
const WOOD: Color = Color::rgb(112, 72, 52);
const BRICK: Color = Color::rgb(226, 212, 196);
const LAWN: Color = Color::rgb(142, 182, 98);
const LEAVES: [Color; 2] = [Color::rgb(104, 164, 84), Color::rgb(62, 128, 86)];

impl TileSet {
    /// Tiles made in code: layer 0 is a paved stone quay with trees, and the layers above it are
    /// houses with roofs, windows and doors. They suit layers about as high as a cell is wide.
    pub fn built_in() -> Result<Self> {
        let mut set = Self::new();
        for corners in LayeredTile::classes(true).filter(|&corners| corners != 0 && corners != 255)
        {
            for level in [Some(0), Some(1), Some(2), None] {
                let variants = match (level, corners & 15, corners >> 4) {
                    (Some(0), 0, _) => 1,
                    (Some(0), ..) => 0,
                    (Some(1), 15, 0) => 4,
                    (Some(1), ..) | (_, 0, _) => 1,
                    _ => 3,
                };
                for variant in 0..variants {
                    set.add(corners, level, &model(corners, level, variant)?)?;
                }
            }
        }
        Ok(set)
    }
}

fn model(corners: u8, level: Option<u32>, variant: usize) -> Result<Mesh> {
    let (lower, upper, mut model) = (corners & 15, corners >> 4, Model::default());
    match level {
        Some(0) => model.body(lower, upper, [STONE, WET_STONE]),
        Some(1) => {
            model.body(lower, upper, [STONE, Paint::WALL]);
            model.cover(lower, upper, [0.4375, 0.53125, 0.53125, 0.53125], [PAVING, PAVING]);
            if corners == 15 && variant > 0 {
                model.garden(variant - 1);
            }
        }
        _ => {
            model.body(lower, upper, [Paint::WALL; 2]);
            model.cover(lower, upper, [0.46875, 0.53125, 1.0, 1.28125], [Paint::ROOF, TRIM]);
            model.openings(lower, level == Some(2), variant);
            if variant == 1 && lower & !upper & 3 == 3 {
                let flue = [(0.1, 0.6), (0.1, 1.16), (0.125, 1.16), (0.125, 1.22)];
                model.lathe(vec2(0.3, 0.16), 4, &flue, [BRICK, WOOD]);
            }
        }
    }
    model.mesh()
}

/// The bits of the corners that a patch lies between.
fn between([x, y]: [usize; 2]) -> u8 {
    [0b1001, 0b1111, 0b0110][x] & [0b0011, 0b1111, 0b1100][y]
}

fn is_solid(patch: [usize; 2], filled: u8) -> bool {
    between(patch) & !filled == 0
}

fn patches() -> impl Iterator<Item = [usize; 2]> {
    (0..9).map(|index| [index % 3, index / 3])
}

/// The crossings of cuts round a patch, counter-clockwise.
fn outline([x, y]: [usize; 2]) -> [[usize; 2]; 4] {
    [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]
}

/// The two ends of each side of a patch that faces a patch which is not `solid`.
fn exposed(
    [x, y]: [usize; 2],
    solid: impl Fn([usize; 2]) -> bool,
) -> impl Iterator<Item = [[usize; 2]; 2]> {
    let beyond = [[x, y.wrapping_sub(1)], [x + 1, y], [x, y + 1], [x.wrapping_sub(1), y]];
    let outline = outline([x, y]);
    (0..4)
        .filter(move |&side| beyond[side].iter().all(|&at| at < 3) && !solid(beyond[side]))
        .map(move |side| [outline[side], outline[(side + 1) % 4]])
}

fn crossing(at: [usize; 2]) -> Vec2 {
    Vec2::from(at.map(|cut| CUTS[cut]))
}

impl Model {
    /// The walls, tops and undersides of the lower and the upper blocks.
    fn body(&mut self, lower: u8, upper: u8, colors: [Color; 2]) {
        for (filled, other, bottom, color) in
            [(lower, upper, 0.0, colors[0]), (upper, lower, 0.5, colors[1])]
        {
            for patch in patches().filter(|&patch| is_solid(patch, filled)) {
                for ends in exposed(patch, |patch| is_solid(patch, filled)) {
                    let ([a, b], top) = (ends.map(crossing), bottom + 0.5);
                    self.face(
                        [a.extend(bottom), b.extend(bottom), b.extend(top), a.extend(top)],
                        color,
                    );
                }
                if !is_solid(patch, other) {
                    let mut lid = outline(patch).map(|at| crossing(at).extend(0.5));
                    if bottom > 0.0 {
                        lid.reverse();
                    }
                    self.face(lid, color);
                }
            }
        }
    }

    /// A roof or a pavement on the lower blocks that have none above them. A ridge runs between two
    /// filled corners, and a peak stands among four.
    fn cover(
        &mut self,
        lower: u8,
        upper: u8,
        [under, eave, ridge, peak]: [f32; 4],
        [top, edge]: [Color; 2],
    ) {
        let covered = |patch| is_solid(patch, lower) && !is_solid(patch, upper);
        let point = |[x, y]: [usize; 2]| {
            // The patch at the nearest corner, and the one toward the middle from this crossing.
            let (own, inward) = ([x / 2 * 2, y / 2 * 2], [[0, 1, 1, 2][x], [0, 1, 1, 2][y]]);
            let open =
                [[inward[0], own[1]], [own[0], inward[1]]].map(|patch| !is_solid(patch, lower));
            let notch = !is_solid(inward, lower) && open == [false; 2];
            let cut = |cut: usize, out: bool| {
                if out { [0.0, EAVE, 1.0 - EAVE, 1.0][cut] } else { CUTS[cut] }
            };
            let z = match is_solid(inward, lower) {
                true if inward == [1, 1] => peak,
                true => ridge,
                false => eave,
            };
            vec3(cut(x, open[0] || notch), cut(y, open[1] || notch), z)
        };
        for patch in patches().filter(|&patch| covered(patch)) {
            let mut corners = outline(patch).map(point);
            self.face(corners.into_iter().rev().map(|at| at.with_z(under)), edge);
            // A hip or a valley runs from the tile's corner toward its middle.
            corners.rotate_left(usize::from(patch[0] != patch[1]));
            let [a, b, c, d] = corners;
            if (b - a).cross(c - a).dot(d - a).abs() < 1e-6 {
                self.face(corners, top);
            } else {
                self.face([a, b, c], top);
                self.face([a, c, d], top);
            }
            for [a, b] in exposed(patch, covered).map(|ends| ends.map(point)) {
                self.face([a.with_z(under), b.with_z(under), b, a], edge);
            }
        }
    }

    /// Windows and doors in the lower blocks' walls. They reach below the tile, to sit mid-story.
    fn openings(&mut self, lower: u8, street: bool, variant: usize) {
        let walls = patches()
            .filter(|&patch| between(patch).is_power_of_two() && is_solid(patch, lower))
            .flat_map(|patch| exposed(patch, move |patch| is_solid(patch, lower)));
        for (index, [a, b]) in walls.map(|ends| ends.map(crossing)).enumerate() {
            let (half, bottom, top, color) = match (variant, index) {
                (2, 0) if street => (0.14, -0.48, 0.2, WOOD),
                (1, 1) => continue,
                _ => (0.115, -0.17, 0.25, GLASS),
            };
            let (middle, along) = (a.midpoint(b), (b - a).normalize());
            let ring = |inset: f32, depth: f32| {
                let (middle, half) = (middle - along.perp() * depth, along * (half - inset));
                let (left, right, bottom, top) =
                    (middle - half, middle + half, bottom + inset, top - inset);
                vec![left.extend(bottom), right.extend(bottom), right.extend(top), left.extend(top)]
            };
            self.solid(&[ring(-0.012, -0.004), ring(0.035, 0.016)], [TRIM, color]);
        }
    }

    /// A round lawn, with a round tree, a cypress or nothing on it.
    fn garden(&mut self, kind: usize) {
        let center = Vec2::splat(0.5);
        self.lathe(center, 8, &[(0.46, 0.51), (0.44, 0.57)], [TRIM, LAWN]);
        let crown: &[_] = match kind {
            0 => &[(0.16, 0.86), (0.36, 1.02), (0.41, 1.26), (0.3, 1.5), (0.1, 1.62)],
            1 => &[(0.12, 0.7), (0.24, 0.92), (0.2, 1.4), (0.02, 1.95)],
            _ => return,
        };
        self.lathe(center, 4, &[(0.06, 0.55), (0.05, 0.9)], [WOOD; 2]);
        self.lathe(center, 7, crown, [LEAVES[kind]; 2]);
    }
}
