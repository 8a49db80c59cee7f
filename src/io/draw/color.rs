//! Colors as numbers: sRGB for blending as browsers do, and linear for light.

use glam::{U8Vec4, Vec4};

use crate::Color;
pub(crate) use crate::mesh::{from_linear, to_linear};

/// The channels from 0 to 255.
#[inline]
pub fn channels(color: Color) -> Vec4 {
    bytemuck::cast::<_, U8Vec4>(color).as_vec4()
}

/// The color nearest to channels from 0 to 255.
#[inline]
pub fn rounded(channels: Vec4) -> Color {
    bytemuck::cast((channels + 0.5).as_u8vec4())
}
