//! From tile values to colors.

use crate::ffi::*;
use crate::world::Palette;
use crate::{Color, Result};

/// Blue water for 0 and green land for 1.
pub const QD_PALETTE_WATER_LAND: u32 = 0;
/// Colors for the `QD_NOISE_` values.
pub const QD_PALETTE_LANDSCAPE: u32 = 1;
/// Colors for the `QD_CAVES_` values.
pub const QD_PALETTE_CAVES: u32 = 2;

/// Lists the colors of a `QD_PALETTE_` constant, from that of value 0 up. `palette` has room for
/// `capacity` colors of 4 bytes, RGBA; `*count` is how many there are, at most 5.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_palette_preset(
    preset: u32,
    palette: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| {
        let presets: [fn() -> Palette; 3] = [Palette::default, Palette::landscape, Palette::caves];
        let preset = choice(preset, &presets, "preset")?();
        let colors = (0..=u8::MAX).map_while(|value| preset.get(value));
        unsafe { give(colors, palette.cast(), capacity, count) }
    })
}

/// Writes a color of 4 bytes, RGBA, for each of `count` tiles. `palette` holds `palette_count`
/// such colors, from that of value 0 up. A value with no color is an error that names it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_palette_paint(
    palette: *const u8,
    palette_count: usize,
    tiles: *const u8,
    count: usize,
    colors: *mut u8,
) -> qd_status {
    guard(|| unsafe {
        let (tiles, colors) =
            (slice(tiles, count, "tiles")?, slice_mut(colors.cast(), count, "colors")?);
        to_palette(palette, palette_count)?.paint(tiles, colors)
    })
}

pub(crate) unsafe fn to_palette(palette: *const u8, count: usize) -> Result<Palette> {
    Palette::new(unsafe { slice(palette.cast::<Color>(), count, "palette") }?)
}
