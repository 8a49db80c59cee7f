//! The colors of the built-in tiles. They are few, since a saved set has a material for each.

use crate::Color;

pub const STONE: Color = Color::rgb(158, 152, 146);
pub const WET_STONE: Color = Color::rgb(116, 124, 120);
pub const SANDSTONE: Color = Color::rgb(204, 184, 150);
pub const PAVING: Color = Color::rgb(222, 210, 188);
pub const COBBLES: Color = Color::rgb(164, 146, 132);
pub const TRIM: Color = Color::rgb(252, 249, 242);
pub const GLASS: Color = Color::rgb(48, 72, 98);
pub const WOOD: Color = Color::rgb(112, 72, 52);
pub const BRICK: Color = Color::rgb(226, 212, 196);
pub const SOIL: Color = Color::rgb(166, 130, 88);
pub const WHEAT: Color = Color::rgb(236, 198, 92);
pub const LAVENDER: Color = Color::rgb(160, 136, 204);
pub const BLOSSOM: Color = Color::rgb(244, 160, 180);
pub const WATER: Color = Color::rgb(112, 196, 196);
pub const LAWN: Color = Color::rgb(142, 182, 98);
pub const LEAVES: [Color; 2] = [Color::rgb(104, 164, 84), Color::rgb(62, 128, 86)];
