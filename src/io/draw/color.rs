//! Colors as numbers: sRGB for blending as browsers do, and linear for light.

use std::sync::LazyLock;

use glam::{U8Vec4, Vec3, Vec4};

use crate::Color;

static DECODED: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        value => libm::powf((value + 0.055) / 1.055, 2.4),
    })
});

const STEPS: usize = 4095;

static ENCODED: LazyLock<[f32; STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| match step as f32 / STEPS as f32 {
        dark @ ..=0.003_130_8 => 255.0 * 12.92 * dark,
        value => 255.0 * (1.055 * libm::powf(value, 1.0 / 2.4) - 0.055),
    })
});

/// The light of each channel, from 0 to 1.
#[inline]
pub fn to_linear(Color { r, g, b, .. }: Color) -> Vec3 {
    Vec3::from([r, g, b].map(|channel| DECODED[usize::from(channel)]))
}

/// sRGB channels from 0 to 255. Light past 1 is clipped.
#[inline]
pub fn from_linear(light: Vec3) -> Vec3 {
    light.map(|channel| ENCODED[((channel * STEPS as f32 + 0.5) as usize).min(STEPS)])
}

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
