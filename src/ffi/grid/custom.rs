//! A user's own chunks.

use std::ffi::c_void;
use std::sync::Arc;

use crate::ffi::*;
use crate::grid::OrganicGrid;
use crate::{Chunk, Error, Mesh, Random, Result};

/// A chunk's own seeded generator, lent for one call of a `qd_chunk_fn`.
pub struct qd_random(Random);

/// 64 random bits, the same in every release; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_random_bits(random: *mut qd_random) -> u64 {
    unsafe { random.as_mut() }.map_or(0, |random| random.0.bits())
}

/// A random number below `count`, the same in every release; 0 for NULL or a count of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_random_below(random: *mut qd_random, count: u32) -> u32 {
    unsafe { random.as_mut() }.map_or(0, |random| random.0.below(count))
}

/// A random number from 0 up to 1, the same in every release; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_random_unit(random: *mut qd_random) -> f32 {
    unsafe { random.as_mut() }.map_or(0.0, |random| random.0.unit())
}

/// Makes chunk (`q`, `r`): it sets `*out` to a mesh, which the library frees, and returns `QD_OK`; any
/// other status fails the call that needed the chunk. It must give the same mesh each time, and may
/// be called from several threads at once. It may not throw, nor use the grid that calls it.
pub type qd_chunk_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        q: i32,
        r: i32,
        random: *mut qd_random,
        out: *mut *mut qd_mesh,
    ) -> qd_status,
>;

fn chunk(make: qd_chunk_fn, user: &User, chunk: Chunk, random: &Random) -> Result<Mesh> {
    let (mut random, mut out) = (qd_random(random.clone()), std::ptr::null_mut());
    let status = make.map_or(QD_ERROR_INVALID, |make| unsafe {
        make(user.pointer, chunk.q, chunk.r, &mut random, &mut out)
    });
    let mesh = (!out.is_null()).then(|| unsafe { Box::from_raw(out) });
    called("chunk", status)?;
    let mesh =
        mesh.ok_or_else(|| Error::Callback("the chunk function gave no mesh; set *out".into()))?;
    Arc::try_unwrap(mesh.0).or_else(|shared| shared.try_clone())
}

/// As `qd_organic_new`, with the chunks that `make` gives, joined and relaxed with exact seams. Each
/// fills the pointy-topped hexagon of radius `side * edge` round the origin, in the core's axes,
/// and has the same vertices along each side as the chunk next to it. It may hold any cells, and
/// keeps its heights and attributes. `pairing` and `variety` are not used. `release` may be NULL; it
/// is called once the grid and every handle made from it are freed, and not if this call fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_with_chunks(
    seed: u64,
    options: *const qd_organic_options,
    make: qd_chunk_fn,
    release: qd_release_fn,
    user: *mut c_void,
    out: *mut *mut qd_grid,
) -> qd_status {
    unsafe {
        produce(out, || {
            ensure!(make.is_some(), "make is NULL; pass a function");
            User::share(user, release, |user| {
                let make = move |at, random: &mut Random| chunk(make, &user, at, random);
                Ok(qd_grid(
                    OrganicGrid::with_chunks(seed, to_organic_options(options)?, make)?.into(),
                ))
            })
        })
    }
}
