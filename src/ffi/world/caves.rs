//! Caves.

use super::generate_on;
use crate::ffi::*;
use crate::world::{CaveAutomaton, Caves, WorldGenerator};
use crate::{Result, check, limits};

/// A tile of caves that can be walked on.
pub const QD_CAVES_OPEN: u32 = 0;
/// A solid tile of caves.
pub const QD_CAVES_ROCK: u32 = 1;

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

/// Fills `*out` with the default options of caves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_caves_defaults(out: *mut qd_caves_options) -> qd_status {
    let Caves { rock, steps, connected, seed: _ } = Caves::new(0);
    unsafe { answer(out, || Ok(qd_caves_options { rock, steps, connected: connected.into() })) }
}

pub(super) unsafe fn to_caves(seed: u64, options: *const qd_caves_options) -> Result<Caves> {
    let Some(&qd_caves_options { rock, steps, connected }) =
        unsafe { optional(options, "options") }?
    else {
        return Ok(Caves::new(seed));
    };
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
            check::count("cave steps", steps, limits::MAX_CAVE_STEPS)?;
            let mut automaton = CaveAutomaton::new(&borrow(world, "world")?.0)?;
            (0..steps).try_for_each(|_| automaton.step())?;
            automaton.map().map(qd_world)
        })
    }
}
