//! What belongs to no one object.

use godot::prelude::*;
use quadrille::{CellId, threads};

use super::error::{Answer, LAST};
use super::ids::{self, Id, chunk_in, chunk_out, id_in, id_out};
use super::points::flatten;
use super::values::whole;

/// Ids, errors and threads of the quadrille addon.
///
/// Start with a [QuadrilleTerrain3D] node, or in 2D with [method QuadrilleWorld.create].
///
/// A cell or a vertex is an `int` that lasts: it means the same on every machine and in every
/// release. It has 63 bits, so JSON cannot hold it, but `var_to_bytes` can. An argument that is a
/// point takes a `Vector3` or a `Vector2`: (x, y) in 2D is (x, 0, y) in 3D.
///
/// A call with a bad argument logs an error, changes nothing, and returns -1, null or an empty value.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct Quadrille;

#[godot_api]
impl Quadrille {
    /// Stands for no cell or vertex: what lies outside a finite grid.
    #[constant]
    const NONE: i64 = ids::NONE;

    /// The message of this thread's last failure, or "" if there was none since it was last taken.
    #[func]
    fn take_error() -> GString {
        GString::from(&LAST.take())
    }

    /// Sets how many threads share large jobs, the caller's included. 0 is all cores, the default.
    /// No answer depends on it.
    #[func]
    fn set_threads(count: i64) -> Answer {
        Ok(threads::set(whole("count", count)? as usize)?)
    }

    /// How many threads share large jobs.
    #[func]
    fn get_threads() -> i64 {
        threads::count() as i64
    }

    /// The chunk that a cell or a vertex belongs to.
    #[func]
    fn chunk_of(id: i64) -> Answer<Vector2i> {
        Ok(chunk_out(id_in::<CellId>(id)?.chunk))
    }

    /// The number of a cell or a vertex within its chunk.
    #[func]
    fn index_of(id: i64) -> Answer<i64> {
        Ok(id_in::<CellId>(id)?.index.into())
    }

    /// The id of a cell or a vertex, from the chunk and the number that other languages name it by.
    #[func]
    fn id_of(chunk: Vector2i, index: i64) -> Answer<i64> {
        id_out(CellId::of(chunk_in(chunk), whole("index", index)?))
    }

    /// Points as 2D has them: the x and z of each.
    #[func]
    fn to_2d(points: PackedVector3Array) -> PackedVector2Array {
        flatten(&points)
    }
}
