//! The tiles of houses: stone quays on the first layer, and stories with roofs above it.
//!
//! Two cuts each way part a tile's square into 3 x 3 panels. A panel is solid if all the corners
//! that it lies between are filled, so what a tile shows on one of its sides depends on that side's
//! corners alone, and neighbors meet. Roofs and windows are closed solids of their own.

use glam::{Vec2, vec2, vec3};

use super::colors::*;
use super::model::{Kit, Model, Named, arch, corners};
use crate::tiles::{LayeredTile, Paint};
use crate::{Color, Result};

/// How far walls and eaves stand from a block's vertex. Both are exact, as is 1 minus each.
const WALL: f32 = 27.0 / 64.0;
const EAVE: f32 = 63.0 / 128.0;
const CUTS: [f32; 4] = [0.0, WALL, 1.0 - WALL, 1.0];

pub(super) fn add(kit: Kit) -> Result<()> {
    for states in LayeredTile::classes(true).filter(|&states| states != 0 && states != 255) {
        let (lower, upper, name) = (states & 15, states >> 4, corners(states, "1"));
        let body = |colors| Model::of(|model| model.body(lower, upper, colors));
        if lower == 0 {
            kit(&format!("{name}_level0"), body([STONE, WET_STONE]))?;
        } else {
            let mut quay = body([STONE, Paint::WALL]);
            quay.cover(lower, upper, [0.4375, 0.53125, 0.53125, 0.53125], [PAVING, PAVING]);
            kit(&format!("{name}_level1"), quay)?;
        }
        let mut house = body([Paint::WALL; 2]);
        house.cover(lower, upper, [0.46875, 0.53125, 1.0, 1.28125], [Paint::ROOF, TRIM]);
        if lower & !upper & 3 == 3 {
            let flue = [(0.1, 0.6), (0.1, 1.16), (0.125, 1.16), (0.125, 1.22)];
            let mut smoking = house.clone();
            smoking.lathe(vec2(0.3, 0.16), 4, &flue, [BRICK, WOOD]);
            kit(&format!("{name}_weight0p5_chimney"), smoking)?;
        }
        kit(&name, house)?;
    }
    TRIMS.iter().try_for_each(|(name, make)| kit(name, Model::of(make)))
}

/// What is added to the wall of corner 0 that faces corner 1. It reaches below the tile, to sit mid-story.
const TRIMS: [Named; 8] = [
    ("1oxx_xxxx_weight8_window", |it| it.window()),
    ("1oxx_xxxx_flowers", |it| {
        it.window();
        it.cuboid(vec3(WALL - 0.01, 0.08, -0.25), vec3(WALL + 0.06, 0.34, -0.14), [WOOD, BLOSSOM]);
    }),
    ("1oxx_xxxx_level2_weight4_window", |it| it.window()),
    ("1oxx_xxxx_level2_door", |it| it.opening(0.14, [-0.48, 0.2], WOOD)),
    ("1oxx_xxxx_level1_pier", |it| {
        it.cuboid(vec3(WALL - 0.01, 0.15, -0.49), vec3(WALL + 0.03, 0.27, 0.42), [STONE; 2]);
    }),
    // A quarter of an arch under a block that bridges a gap, and half of a bracket where none can stand.
    ("1oox_11xx_odds1000_arch", |it| {
        let curve = arch(vec2(1.0, -0.15625), vec2(1.0 - WALL + 0.0078125, 0.5625));
        let top = [vec2(1.0, 0.5078125), vec2(curve[0].x, 0.5078125)];
        it.extrude(&[&curve[..4], &top].concat(), [0.0, WALL - 0.00390625], [TRIM, Paint::WALL]);
    }),
    ("1oxx_11xx_odds30_bracket", |it| {
        let outline = [(0.40625, 0.0625), (0.9375, 0.515625), (0.40625, 0.515625)];
        it.extrude(&outline.map(Vec2::from), [0.0, 0.0625], [WOOD; 2]);
    }),
    // A step from a house down to a road.
    ("xxxx_13xx_step", |it| {
        it.cuboid(vec3(WALL - 0.01, 0.0, 0.453125), vec3(0.6, 0.1875, 0.5859375), [STONE, BRICK]);
    }),
];

/// The bits of the corners that a panel lies between.
fn between([x, y]: [usize; 2]) -> u8 {
    [0b1001, 0b1111, 0b0110][x] & [0b0011, 0b1111, 0b1100][y]
}

fn is_solid(panel: [usize; 2], filled: u8) -> bool {
    between(panel) & !filled == 0
}

fn panels() -> impl Iterator<Item = [usize; 2]> {
    (0..9).map(|index| [index % 3, index / 3])
}

/// The crossings of cuts round a panel, counter-clockwise.
fn outline([x, y]: [usize; 2]) -> [[usize; 2]; 4] {
    [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]
}

/// The two ends of each side of a panel that faces a panel which is not `solid`.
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
            for panel in panels().filter(|&panel| is_solid(panel, filled)) {
                for ends in exposed(panel, |panel| is_solid(panel, filled)) {
                    let ([a, b], top) = (ends.map(crossing), bottom + 0.5);
                    self.face(
                        [a.extend(bottom), b.extend(bottom), b.extend(top), a.extend(top)],
                        color,
                    );
                }
                if !is_solid(panel, other) {
                    let mut lid = outline(panel).map(|at| crossing(at).extend(0.5));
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
        let covered = |panel| is_solid(panel, lower) && !is_solid(panel, upper);
        let point = |[x, y]: [usize; 2]| {
            // The panel at the nearest corner, and the one toward the middle from this crossing.
            let (own, inward) = ([x / 2 * 2, y / 2 * 2], [[0, 1, 1, 2][x], [0, 1, 1, 2][y]]);
            let open =
                [[inward[0], own[1]], [own[0], inward[1]]].map(|panel| !is_solid(panel, lower));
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
        for panel in panels().filter(|&panel| covered(panel)) {
            let mut corners = outline(panel).map(point);
            self.face(corners.into_iter().rev().map(|at| at.with_z(under)), edge);
            // A hip or a valley runs from the tile's corner toward its middle.
            corners.rotate_left(usize::from(panel[0] != panel[1]));
            let [a, b, c, d] = corners;
            if (b - a).cross(c - a).dot(d - a).abs() < 1e-6 {
                self.face(corners, top);
            } else {
                self.face([a, b, c], top);
                self.face([a, c, d], top);
            }
            for [a, b] in exposed(panel, covered).map(|ends| ends.map(point)) {
                self.face([a.with_z(under), b.with_z(under), b, a], edge);
            }
        }
    }

    fn window(&mut self) {
        self.opening(0.115, [-0.17, 0.25], GLASS);
    }

    /// A framed pane or door, twice `half` wide.
    fn opening(&mut self, half: f32, [bottom, top]: [f32; 2], color: Color) {
        let ring = |inset: f32, depth: f32| {
            let [left, right] =
                [inset - half, half - inset].map(|y| vec2(WALL + depth, WALL / 2.0 + y));
            let (bottom, top) = (bottom + inset, top - inset);
            vec![left.extend(bottom), right.extend(bottom), right.extend(top), left.extend(top)]
        };
        self.solid(&[ring(-0.012, -0.004), ring(0.035, 0.016)], [TRIM, color]);
    }
}
