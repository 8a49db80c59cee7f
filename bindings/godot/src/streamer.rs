//! Which chunks a moving camera needs, for a game that draws them itself.

use godot::prelude::*;
use quadrille::grid::Streamer;

use crate::base::ids::chunk_out;
use crate::base::{Answer, given};
use crate::world::QuadrilleWorld;

/// Tells which chunks of a world come into range and which leave, for a game that draws them itself, as in 2D.
///
/// A chunk leaves only once it is half a chunk past the range, so a camera on the boundary causes no flicker. A
/// [QuadrilleTerrain3D] needs none of this.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct QuadrilleStreamer {
    world: Gd<QuadrilleWorld>,
    streamer: Streamer,
    base: Base<RefCounted>,
}

#[godot_api]
impl QuadrilleStreamer {
    /// A chunk came into range. The nearest come first.
    #[signal]
    fn chunk_entered(chunk: Vector2i);

    /// A chunk went out of range.
    #[signal]
    fn chunk_exited(chunk: Vector2i);

    /// A streamer with no chunk in range.
    #[func]
    fn create(world: Option<Gd<QuadrilleWorld>>) -> Answer<Option<Gd<Self>>> {
        let world = given("world", world)?;
        Ok(Some(Gd::from_init_fn(|base| Self { world, streamer: Streamer::default(), base })))
    }

    /// Moves the camera, and emits the signals.
    #[func]
    fn update(&mut self, camera: Variant, distance: f64) -> Answer {
        let world = self.world.bind();
        self.streamer.update_over(world.grid(), world.point_in("camera", &camera)?, distance)?;
        drop(world);
        let (left, entered) = (self.streamer.left().to_vec(), self.streamer.entered().to_vec());
        for (signal, chunks) in [("chunk_exited", left), ("chunk_entered", entered)] {
            for chunk in chunks {
                self.base_mut().emit_signal(signal, vslice![chunk_out(chunk)]);
            }
        }
        Ok(())
    }
}
