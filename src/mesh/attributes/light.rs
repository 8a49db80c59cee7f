//! Between the sRGB of vertex colors and the linear light of materials.

use std::sync::LazyLock;

use glam::Vec3;

#[cfg(feature = "io")]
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
#[cfg(feature = "io")]
#[inline]
pub(crate) fn to_linear(super::Color { r, g, b, .. }: super::Color) -> Vec3 {
    Vec3::from([r, g, b].map(|channel| DECODED[usize::from(channel)]))
}

/// sRGB channels from 0 to 255. Light past 1 is clipped.
#[inline]
pub(crate) fn from_linear(light: Vec3) -> Vec3 {
    light.map(|channel| ENCODED[((channel * STEPS as f32 + 0.5) as usize).min(STEPS)])
}
