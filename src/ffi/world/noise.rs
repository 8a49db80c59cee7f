//! The endless landscape.

use glam::{DVec2, DVec3};

use crate::ffi::*;
use crate::world::{Island, Noise, NoiseOptions};
use crate::{Result, check, memory};

/// A tile of noise: water.
pub const QD_NOISE_WATER: u32 = 0;
/// A tile of noise: just above the water.
pub const QD_NOISE_SHORE: u32 = 1;
/// A tile of noise: the plains.
pub const QD_NOISE_LAND: u32 = 2;
/// A tile of noise: high ground.
pub const QD_NOISE_HILLS: u32 = 3;
/// A tile of noise: the peaks.
pub const QD_NOISE_SNOW: u32 = 4;

/// Samples at the center of each cell.
pub const QD_SAMPLE_CELLS: u32 = 0;
/// Samples at each vertex.
pub const QD_SAMPLE_VERTICES: u32 = 1;

/// An endless landscape. Free it with `qd_noise_free`.
pub struct qd_noise(pub(crate) Noise);

/// The options of a landscape. The shares hold over the endless map, before any island is cut out.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct qd_noise_options {
    /// About how wide the largest hills and lakes are, in tiles or in a mesh's units: 32.
    pub feature_size: f32,
    /// Layers of noise, each with features half as wide as the one before: 5, from 1 to 16.
    pub octaves: u32,
    /// The height of each layer against the one before, from 0 to 1: 0.5.
    pub roughness: f32,
    /// The share of all tiles that are water: 0.4.
    pub water: f32,
    /// The share of the dry tiles that are shore: 0.1.
    pub shore: f32,
    /// The share of the dry tiles that are hills: 0.22.
    pub hills: f32,
    /// The share of the dry tiles that are snow: 0.06.
    pub snow: f32,
    /// 1 sinks the land toward the rim of the ellipse below: 0.
    pub island: u32,
    /// The island's center, in tiles to the right of the origin. To fill a map, half its width.
    pub island_x: f64,
    /// The island's center, in tiles down from the origin. To fill a map, half its height.
    pub island_y: f64,
    /// Half the island's width. To fill a map, `island_x - 0.5`.
    pub island_radius_x: f64,
    /// Half the island's height. To fill a map, `island_y - 0.5`.
    pub island_radius_y: f64,
}

/// Fills `*out` with the default options of a landscape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_noise_defaults(out: *mut qd_noise_options) -> qd_status {
    let NoiseOptions { feature_size, octaves, roughness, water, shore, hills, snow, island: _ } =
        NoiseOptions::default();
    let options = qd_noise_options {
        feature_size,
        octaves,
        roughness,
        water,
        shore,
        hills,
        snow,
        island: 0,
        island_x: 0.0,
        island_y: 0.0,
        island_radius_x: 0.0,
        island_radius_y: 0.0,
    };
    unsafe { answer(out, || Ok(options)) }
}

/// Makes the landscape of `seed`. NULL `options` are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_noise_new(
    seed: u64,
    options: *const qd_noise_options,
    out: *mut *mut qd_noise,
) -> qd_status {
    unsafe { produce(out, || Noise::with_options(seed, to_noise_options(options)?).map(qd_noise)) }
}

pub(crate) unsafe fn to_noise_options(options: *const qd_noise_options) -> Result<NoiseOptions> {
    let Some(&given) = unsafe { optional(options, "options") }? else {
        return Ok(NoiseOptions::default());
    };
    let qd_noise_options { feature_size, octaves, roughness, water, shore, hills, snow, .. } =
        given;
    let island = flag(given.island, "island")?.then_some(Island {
        center: DVec2::new(given.island_x, -given.island_y),
        radii: DVec2::new(given.island_radius_x, given.island_radius_y),
    });
    Ok(NoiseOptions { feature_size, octaves, roughness, water, shore, hills, snow, island })
}

/// Frees a landscape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_noise_free(noise: *mut qd_noise) {
    unsafe { release(noise) }
}

/// Writes 4 floats: the heights at which shore, land, hills and snow begin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_noise_thresholds(noise: *const qd_noise, out: *mut f32) -> qd_status {
    unsafe { answer(out.cast(), || Ok(borrow(noise, "noise")?.0.thresholds())) }
}

/// Makes the part of the endless map whose top left tile is (`x`, `y`), with heights. Tile (x, y)
/// is the point (x + 0.5, -y - 0.5) in the core's axes, and neighboring windows agree.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_noise_window(
    noise: *const qd_noise,
    x: i64,
    y: i64,
    width: u32,
    height: u32,
    out: *mut *mut qd_world,
) -> qd_status {
    unsafe {
        produce(out, || borrow(noise, "noise")?.0.window([x, y], width, height).map(qd_world))
    }
}

/// Samples the landscape under `count` xyz `points`. It writes `count` heights from 0 to 1 and
/// `count` `QD_NOISE_` values; either array may be NULL. Given `heights`, it allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_noise_sample(
    noise: *const qd_noise,
    axes: qd_axes,
    points: *const f64,
    count: usize,
    heights: *mut f32,
    tiles: *mut u8,
) -> qd_status {
    guard(|| unsafe {
        let (axes, points) = (to_axes(axes)?, slice(points.cast::<DVec3>(), count, "points")?);
        let point = |index: usize| on_ground(axes, points[index]);
        sample(noise, count, heights, tiles, |noise, found| noise.sample_each(point, found))
    })
}

/// As `qd_noise_sample`, at the cells or the vertices of a mesh: `at` is a `QD_SAMPLE_` constant,
/// and `count` is the number of them. `origin` is the xyz point where the mesh lies. NULL is its own
/// origin, so that the chunks of a grid show one landscape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_noise_sample_mesh(
    noise: *const qd_noise,
    mesh: *const qd_mesh,
    at: u32,
    axes: qd_axes,
    origin: *const f64,
    count: usize,
    heights: *mut f32,
    tiles: *mut u8,
) -> qd_status {
    guard(|| unsafe {
        let mesh = &borrow(mesh, "mesh")?.0;
        let origin = mesh_origin(mesh, axes, origin)?;
        let choices = [("cell", mesh.cell_count()), ("vertex", mesh.vertex_count())];
        let (place, expected) = choice(at, &choices, "at")?;
        check::one_each("the output", count, place, expected)?;
        let point = |index: usize| match at {
            QD_SAMPLE_CELLS => mesh.center_of(index as u32),
            _ => mesh.positions()[index],
        };
        sample(noise, count, heights, tiles, |noise, found| {
            noise.sample_mesh(mesh, origin, point, found)
        })
    })
}

/// Writes the heights that `find` gives and their tile values, as far as the caller wants them.
unsafe fn sample(
    noise: *const qd_noise,
    count: usize,
    heights: *mut f32,
    tiles: *mut u8,
    find: impl FnOnce(&Noise, &mut [f32]) -> Result<()>,
) -> Result<()> {
    ensure!(
        count == 0 || !heights.is_null() || !tiles.is_null(),
        "heights and tiles are both NULL; pass at least one"
    );
    let noise = &unsafe { borrow(noise, "noise") }?.0;
    let tiles = unsafe { optional_slice_mut(tiles, count, "tiles") }?;
    let heights = match heights.is_null() {
        true => &mut memory::zeroed(count)?[..],
        false => unsafe { slice_mut(heights, count, "heights") }?,
    };
    find(noise, heights)?;
    tiles.iter_mut().zip(heights).for_each(|(tile, height)| *tile = noise.tile_of(*height));
    Ok(())
}
