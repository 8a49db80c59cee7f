//! World maps.

use glam::{DVec2, DVec3};

use super::*;
use crate::world::{
    CaveAutomaton, Caves, Island, Noise, NoiseOptions, Palette, RandomTiles, WorldGenerator,
    WorldMap, limits::MAX_CAVE_STEPS,
};
use crate::{Axes, Color, Result, check, memory};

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
/// A tile of caves that can be walked on.
pub const QD_CAVES_OPEN: u32 = 0;
/// A solid tile of caves.
pub const QD_CAVES_ROCK: u32 = 1;

/// Blue water for 0 and green land for 1.
pub const QD_PALETTE_WATER_LAND: u32 = 0;
/// Colors for the `QD_NOISE_` values.
pub const QD_PALETTE_LANDSCAPE: u32 = 1;
/// Colors for the `QD_CAVES_` values.
pub const QD_PALETTE_CAVES: u32 = 2;

/// Samples at the center of each cell.
pub const QD_SAMPLE_CELLS: u32 = 0;
/// Samples at each vertex.
pub const QD_SAMPLE_VERTICES: u32 = 1;

/// A value for each tile of a rectangle, and perhaps a height. Free it with `qd_world_free`.
pub struct qd_world(pub(crate) WorldMap);

/// An endless landscape. Free it with `qd_noise_free`.
pub struct qd_noise(Noise);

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

/// The options of caves.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct qd_caves_options {
    /// The share of tiles that start as rock: 0.47.
    pub rock: f32,
    /// Steps of smoothing: 5, at most 100.
    pub steps: u32,
    /// 1 digs tunnels until all open tiles are connected through shared edges: 0.
    pub connected: u32,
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
    unsafe {
        produce(out, || {
            if options.is_null() {
                return Ok(qd_noise(Noise::new(seed)));
            }
            let given = *borrow(options, "options")?;
            let qd_noise_options {
                feature_size,
                octaves,
                roughness,
                water,
                shore,
                hills,
                snow,
                ..
            } = given;
            let island = flag(given.island, "island")?.then_some(Island {
                center: DVec2::new(given.island_x, -given.island_y),
                radii: DVec2::new(given.island_radius_x, given.island_radius_y),
            });
            let options = NoiseOptions {
                feature_size,
                octaves,
                roughness,
                water,
                shore,
                hills,
                snow,
                island,
            };
            Noise::with_options(seed, options).map(qd_noise)
        })
    }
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
        sample(noise, |index| on_ground(axes, points[index]), count, heights, tiles)
    })
}

/// As `qd_noise_sample`, at the cells or the vertices of a mesh: `at` is a `QD_SAMPLE_` constant,
/// and `count` is the number of them. `origin` is the xyz point where the mesh's own origin lies,
/// such as the center of a region's origin chunk; NULL is (0, 0, 0).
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
        let (mesh, origin) = (&borrow(mesh, "mesh")?.0, mesh_origin(axes, origin)?);
        if choice(at, &[true, false], "at")? {
            check::one_each("the output", count, "cell", mesh.cell_count())?;
            let center = |cell| mesh.mean_of(mesh.cells().of(cell as u32)).truncate();
            sample(noise, |cell| origin + center(cell).as_dvec2(), count, heights, tiles)
        } else {
            check::one_each("the output", count, "vertex", mesh.vertex_count())?;
            let position = |vertex: usize| mesh.positions()[vertex].truncate();
            sample(noise, |vertex| origin + position(vertex).as_dvec2(), count, heights, tiles)
        }
    })
}

unsafe fn sample(
    noise: *const qd_noise,
    point: impl Fn(usize) -> DVec2 + Sync,
    count: usize,
    heights: *mut f32,
    tiles: *mut u8,
) -> Result<()> {
    ensure!(
        count == 0 || !heights.is_null() || !tiles.is_null(),
        "heights and tiles are both NULL; pass at least one"
    );
    let noise = &unsafe { borrow(noise, "noise") }?.0;
    let tiles = unsafe { slice_mut(tiles, if tiles.is_null() { 0 } else { count }, "tiles") }?;
    let heights = match heights.is_null() {
        true => &mut memory::zeroed(count)?[..],
        false => unsafe { slice_mut(heights, count, "heights") }?,
    };
    noise.sample_each(point, heights)?;
    tiles.iter_mut().zip(heights).for_each(|(tile, height)| *tile = noise.tile_of(*height));
    Ok(())
}

/// The point of the core's ground that lies under `point`.
#[inline]
pub(super) fn on_ground(axes: Axes, point: DVec3) -> DVec2 {
    axes.to_core(point).truncate()
}

/// An optional xyz point, on the ground.
pub(super) unsafe fn mesh_origin(axes: qd_axes, origin: *const f64) -> Result<DVec2> {
    let axes = to_axes(axes)?;
    match origin.is_null() {
        true => Ok(DVec2::ZERO),
        false => Ok(on_ground(axes, *unsafe { borrow(origin.cast(), "origin") }?)),
    }
}

/// Fills `*out` with the default options of caves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_caves_defaults(out: *mut qd_caves_options) -> qd_status {
    let Caves { rock, steps, connected, seed: _ } = Caves::new(0);
    unsafe { answer(out, || Ok(qd_caves_options { rock, steps, connected: connected.into() })) }
}

unsafe fn to_caves(seed: u64, options: *const qd_caves_options) -> Result<Caves> {
    if options.is_null() {
        return Ok(Caves::new(seed));
    }
    let qd_caves_options { rock, steps, connected } = *unsafe { borrow(options, "options") }?;
    Ok(Caves { seed, rock, steps, connected: flag(connected, "connected")? })
}

/// Makes a map of caves. NULL `options` are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_caves(
    seed: u64,
    options: *const qd_caves_options,
    width: u32,
    height: u32,
    out: *mut *mut qd_world,
) -> qd_status {
    unsafe { produce(out, || to_caves(seed, options)?.generate(width, height).map(qd_world)) }
}

/// Makes a map whose tiles are each 0 or 1, evenly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_random(
    seed: u64,
    width: u32,
    height: u32,
    out: *mut *mut qd_world,
) -> qd_status {
    unsafe { produce(out, || RandomTiles::new(seed).generate(width, height).map(qd_world)) }
}

/// Makes caves on any mesh. It writes a `QD_CAVES_` value for each of its `count` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_caves_on(
    seed: u64,
    options: *const qd_caves_options,
    mesh: *const qd_mesh,
    tiles: *mut u8,
    count: usize,
) -> qd_status {
    guard(|| unsafe { generate_on(&to_caves(seed, options)?, mesh, tiles, count) })
}

/// Writes 0 or 1, evenly, for each of the `count` cells of a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_random_on(
    seed: u64,
    mesh: *const qd_mesh,
    tiles: *mut u8,
    count: usize,
) -> qd_status {
    guard(|| unsafe { generate_on(&RandomTiles::new(seed), mesh, tiles, count) })
}

unsafe fn generate_on(
    generator: &dyn WorldGenerator,
    mesh: *const qd_mesh,
    tiles: *mut u8,
    count: usize,
) -> Result<()> {
    let mesh = &unsafe { borrow(mesh, "mesh") }?.0;
    check::one_each("tiles", count, "cell", mesh.cell_count())?;
    unsafe { slice_mut(tiles, count, "tiles") }?.copy_from_slice(&generator.generate_on(mesh)?);
    Ok(())
}

/// Makes a map from a copy of `width * height` tiles, row after row from the top, and of as many
/// heights from 0 to 1, unless `heights` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_new(
    width: u32,
    height: u32,
    tiles: *const u8,
    heights: *const f32,
    out: *mut *mut qd_world,
) -> qd_status {
    unsafe {
        produce(out, || {
            let count = WorldMap::tile_count(width, height)?;
            let mut map =
                WorldMap::new(width, height, memory::copy(slice(tiles, count, "tiles")?)?)?;
            if !heights.is_null() {
                map = map.with_heights(memory::copy(slice(heights, count, "heights")?)?)?;
            }
            Ok(qd_world(map))
        })
    }
}

/// Makes the map that at most 100 `steps` of the cave rule turn `world` into. Every value but 0
/// counts as rock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_step_caves(
    world: *const qd_world,
    steps: u32,
    out: *mut *mut qd_world,
) -> qd_status {
    unsafe {
        produce(out, || {
            check::count("cave steps", steps, MAX_CAVE_STEPS)?;
            let mut automaton = CaveAutomaton::new(&borrow(world, "world")?.0)?;
            (0..steps).try_for_each(|_| automaton.step())?;
            automaton.map().map(qd_world)
        })
    }
}

/// Tiles across; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_width(world: *const qd_world) -> u32 {
    unsafe { world.as_ref() }.map_or(0, |world| world.0.width())
}

/// Tiles down; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_height(world: *const qd_world) -> u32 {
    unsafe { world.as_ref() }.map_or(0, |world| world.0.height())
}

/// The `width * height` tiles, row after row from the top, borrowed; NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_tiles(world: *const qd_world) -> *const u8 {
    unsafe { world.as_ref() }.map_or(std::ptr::null(), |world| world.0.tiles().as_ptr())
}

/// The height of each tile, from 0 to 1, borrowed; NULL if the map has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_heights(world: *const qd_world) -> *const f32 {
    let heights = unsafe { world.as_ref() }.and_then(|world| world.0.heights());
    heights.map_or(std::ptr::null(), <[f32]>::as_ptr)
}

/// Frees a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_free(world: *mut qd_world) {
    unsafe { release(world) }
}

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
        let preset =
            choice(preset, &[Palette::default, Palette::landscape, Palette::caves], "preset")?();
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

pub(super) unsafe fn to_palette(palette: *const u8, count: usize) -> Result<Palette> {
    Palette::new(unsafe { slice(palette.cast::<Color>(), count, "palette") }?)
}
