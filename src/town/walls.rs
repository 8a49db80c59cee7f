//! The tiles of town walls, and their gates.
//!
//! A tile draws the whole story of its lower blocks, reaching below its cube. So a gate's opening lies
//! in one level, and takes just the two cells on either side of the wall.

use glam::{Vec2, vec2, vec3};

use super::colors::*;
use super::model::{Kit, Model, arch, corners, is_in_side, outlines};
use crate::Result;
use crate::tiles::{LayeredTile, Paint};

/// How far a wall's face stands from its vertices.
const FACE: f32 = 0.25;
/// The bottom and the top of a story.
const STORY: [f32; 2] = [-0.53125, 0.5];

/// The lower corners of a gate, the end of its name, and the middle and the radii of its arch.
const GATES: [(&str, &str, [Vec2; 2]); 3] = [
    ("2233", "odds1000000_gate", [vec2(0.5, 0.0), vec2(0.3125, 0.3125)]),
    ("2203", "odds1000_side_gate", [vec2(0.3125, -0.0625), vec2(0.1875, 0.21875)]),
    ("2200", "level2_odds0p05_postern", [vec2(0.5, -0.09375), vec2(0.15625, 0.1875)]),
];

pub(super) fn add(kit: Kit) -> Result<()> {
    for states in LayeredTile::classes(true).filter(|&states| states != 0) {
        let (lower, upper, name) = (states & 15, states >> 4, corners(states, "2"));
        let mut model = Model::of(|model| model.plate(lower, FACE, STORY, [SANDSTONE; 2]));
        model.crown(lower, upper);
        kit(&name, model)?;
        if lower == 0 {
            let footing = Model::of(|it| it.plate(upper, FACE + 0.0625, [0.5, 1.0], [STONE; 2]));
            kit(&format!("{name}_level0"), footing)?;
        }
    }
    for (lower, words, opening) in GATES {
        for (upper, digits) in [(0, "0000"), (3, "2200")] {
            let mut model = Model::of(|model| model.gateway(opening, lower.contains('3')));
            if (lower, upper) == ("2233", 0) {
                model.gatehouse();
            }
            model.crown(3, upper);
            kit(&format!("{lower}_{digits}_{words}"), model)?;
        }
    }
    // A wall goes on to a house beside it.
    let link = |it: &mut Model| {
        it.cuboid(
            vec3(0.09375, 0.0, -0.515625),
            vec3(0.625, 0.234375, 0.484375),
            [SANDSTONE, PAVING],
        );
    };
    kit("21xx_xxxx_link", Model::of(link))
}

impl Model {
    /// A course of stone under the upper blocks, and battlements on the lower ones that have none.
    fn crown(&mut self, lower: u8, upper: u8) {
        self.plate(upper, FACE + 0.03125, [0.4375, 0.546875], [STONE; 2]);
        for outline in outlines(lower & !upper, FACE + 0.046875) {
            self.prism(&outline, [0.40625, 0.5625], [SANDSTONE, PAVING]);
            for (at, &from) in outline.iter().enumerate() {
                let to = outline[(at + 1) % outline.len()];
                let count = (from.distance(to) * 3.0).round();
                if is_in_side([from, to].into_iter()) {
                    continue;
                }
                let along = (to - from).normalize();
                for merlon in 0..count as u8 {
                    let middle = from.lerp(to, (f32::from(merlon) + 0.5) / count);
                    let sizes = [(-0.09, 0.002), (0.09, 0.002), (0.09, 0.1), (-0.09, 0.1)];
                    let base = sizes.map(|(x, y)| middle + along * x + along.perp() * y);
                    self.prism(&base, [0.55, 0.74], [SANDSTONE, BRICK]);
                }
            }
        }
    }

    /// Half the thickness of a story from corner 0 to corner 1, with an arch through it.
    fn gateway(&mut self, [center, radii]: [Vec2; 2], paved: bool) {
        let [bottom, top] = STORY;
        let with_jambs = |radii: Vec2| {
            let feet = [-radii.x, radii.x].map(|x| vec2(center.x + x, bottom));
            [feet[0]].into_iter().chain(arch(center, radii)).chain([feet[1]])
        };
        let rest = [vec2(1.0, bottom), vec2(1.0, top), vec2(0.0, top), vec2(0.0, bottom)];
        self.extrude(&Vec::from_iter(with_jambs(radii).chain(rest)), [0.0, FACE], [SANDSTONE; 2]);
        let frame = with_jambs(radii - 0.0078125).chain(with_jambs(radii + 0.078125).rev());
        self.extrude(&Vec::from_iter(frame), [FACE - 0.02, FACE + 0.035], [BRICK, TRIM]);
        if paved {
            // Its ramp shows only on a hill, where the road lies lower.
            let section = [(0.0, -1.375), (1.375, -1.375), (0.75, -0.4296875), (0.0, -0.4296875)];
            let ring = |x: f32| section.map(|(y, z)| vec3(center.x + x, y, z)).to_vec();
            self.solid(&[-radii.x - 0.015625, radii.x + 0.015625].map(ring), [COBBLES; 2]);
        }
    }

    /// Half of a room with a gable, over a gate.
    fn gatehouse(&mut self) {
        let room =
            [(0.0625, 0.453125), (0.9375, 0.453125), (0.9375, 1.0), (0.5, 1.375), (0.0625, 1.0)];
        self.extrude(&room.map(Vec2::from), [0.0, 0.34], [SANDSTONE; 2]);
        let roof = [
            (0.015625, 0.9375),
            (0.5, 1.359375),
            (0.984375, 0.9375),
            (0.984375, 1.015625),
            (0.5, 1.453125),
            (0.015625, 1.015625),
        ];
        self.extrude(&roof.map(Vec2::from), [0.0, 0.4], [Paint::ROOF, TRIM]);
        let sill = [vec2(0.6, 0.72), vec2(0.4, 0.72)];
        let window = arch(vec2(0.5, 0.95), Vec2::splat(0.1)).into_iter().chain(sill).rev();
        self.extrude(&Vec::from_iter(window), [0.33, 0.35], [TRIM, GLASS]);
    }
}
