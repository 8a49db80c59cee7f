//! The tiles that lie on the ground: roads, fields, the gardens of yards, and the trees of squares.

use glam::{Vec2, vec2, vec3};

use super::colors::*;
use super::model::{Kit, Model, Named, corners};
use crate::{Color, Result};

/// The classes of a quad, as upper corners.
const CORNER: u8 = 0x10;
const EDGE: u8 = 0x30;
const DIAGONAL: u8 = 0x50;
const NOTCH: u8 = 0x70;
const FULL: u8 = 0xf0;

const CROPS: [(&str, Color); 3] =
    [("weight4_wheat", WHEAT), ("weight2_greens", LEAVES[0]), ("weight0p5_lavender", LAVENDER)];

pub(super) fn add(kit: Kit) -> Result<()> {
    for states in [CORNER, EDGE, DIAGONAL, NOTCH, FULL] {
        // At level 0 they are a causeway and a bank, above the sea.
        for (level, top) in [("", 0.5625), ("_level0", 0.9375)] {
            let road = Model::of(|model| {
                model.plate(states >> 4, 0.421875, [0.40625, top - 0.0078125], [STONE, BRICK]);
                model.plate(states >> 4, 0.34375, [0.421875, top + 0.015625], [COBBLES; 2]);
            });
            kit(&format!("{}{level}", corners(states, "3")), road)?;
            let sown = level.is_empty() && states & EDGE == EDGE;
            for (crop, color) in &CROPS[..if sown { 3 } else { 1 }] {
                let field = Model::of(|model| model.field(states, top, *color));
                kit(&format!("{}{level}_{crop}", corners(states, "4")), field)?;
            }
        }
        for (look, plant) in gardens(states) {
            let mut model = Model::of(*plant);
            model.plate(states >> 4, 0.484375, [0.4375, 0.5703125], [LEAVES[1], LAWN]);
            kit(&format!("{}_level1_{look}", corners(states, "y")), model)?;
        }
    }
    let middle = Vec2::splat(0.5);
    let bed = || Model::of(|it| it.lathe(middle, 8, &[(0.46, 0.51), (0.44, 0.57)], [TRIM, LAWN]));
    let (mut tree, mut cypress) = (bed(), bed());
    tree.tree(middle, 1.0, LEAVES[0]);
    cypress.cypress(middle, 1.0);
    let rose = Model::of(|it| it.lathe(middle, 4, &[(0.2, 0.51), (0.2, 0.535)], [SANDSTONE; 2]));
    [
        ("weight2_tree", tree),
        ("weight1p5_cypress", cypress),
        ("lawn", bed()),
        ("weight0p7_paving", rose),
    ]
    .into_iter()
    .try_for_each(|(look, model)| kit(&format!("1111_0000_level1_addon_{look}"), model))
}

/// What may grow on the lawn of a yard's corners.
fn gardens(states: u8) -> &'static [Named] {
    match states {
        CORNER => &[
            ("flowers", |it| it.bush(vec2(0.22, 0.22), 0.13, BLOSSOM)),
            ("bush", |it| it.bush(vec2(0.2, 0.2), 0.17, LEAVES[1])),
            ("weight0p6_cypress", |it| it.cypress(vec2(0.18, 0.18), 0.8)),
        ],
        EDGE => &[
            ("flowers", |it| {
                let colors = [(0.22, BLOSSOM), (0.5, WHEAT), (0.78, LAVENDER)];
                colors.into_iter().for_each(|(x, color)| it.bush(vec2(x, 0.3), 0.11, color));
            }),
            ("cherry", |it| it.tree(vec2(0.5, 0.16), 0.75, BLOSSOM)),
            ("tree", |it| it.tree(vec2(0.5, 0.16), 0.8, LEAVES[0])),
        ],
        DIAGONAL => &[("flowers", |it| it.bush(vec2(0.2, 0.2), 0.13, LAVENDER))],
        NOTCH => &[
            ("cherry", |it| it.tree(vec2(0.68, 0.32), 0.85, BLOSSOM)),
            ("bush", |it| it.bush(vec2(0.7, 0.3), 0.2, LEAVES[1])),
        ],
        _ => &[
            ("cherry", |it| it.tree(Vec2::splat(0.5), 1.1, BLOSSOM)),
            ("fountain", |it| {
                let middle = Vec2::splat(0.5);
                it.lathe(middle, 8, &[(0.36, 0.55), (0.36, 0.7)], [TRIM; 2]);
                it.lathe(middle, 8, &[(0.29, 0.6), (0.29, 0.71)], [WATER; 2]);
                it.lathe(middle, 6, &[(0.05, 0.65), (0.04, 0.92), (0.15, 1.0)], [TRIM, WATER]);
            }),
        ],
    }
}

impl Model {
    /// Soil, with rows of a crop where there is room.
    fn field(&mut self, states: u8, top: f32, crop: Color) {
        self.plate(states >> 4, 0.46875, [0.40625, top], [SOIL; 2]);
        for y in [0.125, 0.365, 0.635, 0.875] {
            let pair = if y < 0.5 { [4, 5] } else { [7, 6] };
            let (from, to) = match pair.map(|corner| states >> corner & 1 == 1) {
                [true, true] => (0.03, 0.97),
                [true, false] => (0.03, if (0.25..0.75).contains(&y) { 0.22 } else { 0.42 }),
                [false, true] => (if (0.25..0.75).contains(&y) { 0.78 } else { 0.58 }, 0.97),
                [false, false] => continue,
            };
            let section = [(-0.1, -0.01), (0.1, -0.01), (0.055, 0.11), (-0.055, 0.11)];
            let ring = |x: f32| section.map(|(across, up)| vec3(x, y + across, top + up)).to_vec();
            self.solid(&[ring(from), ring(to)], [crop; 2]);
        }
    }

    fn bush(&mut self, at: Vec2, radius: f32, color: Color) {
        let profile = [(0.8, 0.0), (1.0, 0.8), (0.5, 1.6)];
        self.lathe(at, 5, &profile.map(|(r, z)| (r * radius, 0.55 + z * radius)), [color; 2]);
    }

    fn tree(&mut self, at: Vec2, size: f32, color: Color) {
        self.plant(
            at,
            size,
            &[(0.16, 0.31), (0.36, 0.47), (0.41, 0.71), (0.3, 0.95), (0.1, 1.07)],
            color,
        );
    }

    fn cypress(&mut self, at: Vec2, size: f32) {
        self.plant(at, size, &[(0.12, 0.15), (0.24, 0.37), (0.2, 0.85), (0.02, 1.4)], LEAVES[1]);
    }

    fn plant(&mut self, at: Vec2, size: f32, crown: &[(f32, f32)], color: Color) {
        let grown = |&(radius, z): &(f32, f32)| (radius * size, 0.55 + z * size);
        self.lathe(at, 4, &[(0.06, 0.0), (0.05, 0.35)].each_ref().map(grown), [WOOD; 2]);
        self.lathe(at, 7, &Vec::from_iter(crown.iter().map(grown)), [color; 2]);
    }
}
