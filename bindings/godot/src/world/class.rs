//! The world's state, its origin and its signals.

use godot::prelude::*;
use quadrille::glam::DVec3;
use quadrille::path::{Batch, Searcher, Sight};
use quadrille::terrain::Terrain;
use quadrille::{Chunk, GameWorld, Grid};

use super::changes::{Watch, Watchers};
use super::layers::Layers;
use super::settings::Kept;
use crate::base::ids::{chunk_in, chunk_out, chunks_out};
use crate::base::points::{point_in, points_in, vector_out};
use crate::base::{Answer, given, packed, report};
use crate::settings::{QuadrilleGrid, QuadrilleNoise};

/// A grid and all that a player can change on it: heights, blocks, walls and layers.
///
/// It picks cells, finds routes, undoes edits and saves them. Take it from [method QuadrilleTerrain3D.get_world],
/// which draws it, or make one with [method create].
///
/// ```gdscript
/// var world: QuadrilleWorld = $Terrain.get_world()
/// var cell := world.get_cell_at(Vector3(3, 0, 5))
/// for neighbor in world.get_neighbors(cell):
///     print(world.get_cell_center(neighbor))
/// ```
///
/// Points count from the center of [member origin_chunk], in the terrain's own space. See [Quadrille] for ids, 2D
/// and errors.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct QuadrilleWorld {
    /// The chunk whose center is the point (0, 0, 0). Keep it near the player, and points are as precise far out
    /// as at the start. Ids do not change with it. A terrain moves it by itself.
    #[var(set = set_origin_chunk)]
    pub origin_chunk: Vector2i,
    /// Where that lies in the library's coordinates.
    pub origin: DVec3,
    pub game: GameWorld,
    pub layers: Layers,
    pub(super) searcher: Searcher,
    pub(super) batch: Batch,
    pub(super) sight: Sight,
    pub(super) kept: Kept,
    watchers: Watchers,
    base: Base<RefCounted>,
}

#[godot_api]
impl QuadrilleWorld {
    /// The ground or the blocks of some chunks changed, or an undo changed anything in them.
    #[signal]
    fn changed(chunks: Array<Vector2i>);

    /// Anything may have changed: a save was loaded, or the terrain got other settings.
    #[signal]
    fn replaced();

    /// A world with no node. With a null noise its ground is level. Later changes to the resources do not reach it.
    #[func]
    fn create(
        grid: Option<Gd<QuadrilleGrid>>,
        noise: Option<Gd<QuadrilleNoise>>,
        #[opt(default = 0.9)] story_height: f32,
    ) -> Answer<Option<Gd<Self>>> {
        Ok(Some(Self::of(Self::game(&given("grid", grid)?, noise.as_ref(), story_height)?)))
    }

    #[func]
    fn set_origin_chunk(&mut self, chunk: Vector2i) {
        self.move_origin(chunk_in(chunk)).unwrap_or_else(report);
    }
}

impl QuadrilleWorld {
    pub fn game(
        grid: &Gd<QuadrilleGrid>,
        noise: Option<&Gd<QuadrilleNoise>>,
        story_height: f32,
    ) -> Answer<GameWorld> {
        let terrain = match noise {
            Some(noise) => Some(noise.bind().terrain()?),
            // Level ground can be sculpted, but a closed mesh can have no terrain.
            None => (!grid.bind().is_mesh()).then(Terrain::level),
        };
        Ok(GameWorld::new(grid.bind().make()?, terrain, story_height)?)
    }

    pub fn of(game: GameWorld) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            origin_chunk: Vector2i::ZERO,
            origin: DVec3::ZERO,
            game,
            layers: Layers::default(),
            searcher: Searcher::new(),
            batch: Batch::new(),
            sight: Sight::new(),
            kept: Kept::default(),
            watchers: Watchers::default(),
            base,
        })
    }

    pub fn grid(&self) -> &Grid {
        self.game.grid()
    }

    pub fn move_origin(&mut self, chunk: Chunk) -> Answer {
        // A planet has no chunk (0, 0). There it stands for the planet's center.
        self.origin = if chunk == Chunk::ORIGIN { DVec3::ZERO } else { self.chunk_point(chunk)? };
        self.origin_chunk = chunk_out(chunk);
        Ok(())
    }

    pub fn chunk_point(&self, chunk: Chunk) -> Answer<DVec3> {
        // For its error, if the grid has no such chunk.
        self.grid().patch(chunk)?;
        Ok(self.grid().chunk_point(chunk))
    }

    pub fn point_in(&self, name: &str, point: &Variant) -> Answer<DVec3> {
        Ok(point_in(name, point)? + self.origin)
    }

    pub fn points_in(&self, points: &Variant) -> Answer<Vec<DVec3>> {
        let mut points = points_in("points", points)?;
        points.iter_mut().for_each(|at| *at += self.origin);
        Ok(points)
    }

    pub fn point_out(&self, point: DVec3) -> Vector3 {
        vector_out(point - self.origin)
    }

    pub fn points_out(&self, points: &[DVec3]) -> PackedVector3Array {
        packed(points.iter().map(|&at| self.point_out(at)))
    }

    pub fn watch(&mut self) -> Watch {
        self.watchers.add()
    }

    /// Tells nodes and scripts of chunks whose blocks changed, and perhaps their ground.
    pub fn chunks_changed(&mut self, mut chunks: Vec<Chunk>, with_ground: bool) {
        chunks.sort_unstable();
        chunks.dedup();
        if chunks.is_empty() {
            return;
        }
        self.watchers.tell(|changes| {
            changes.blocks.extend(&chunks);
            changes.ground.extend(if with_ground { &chunks[..] } else { &[] });
        });
        self.base_mut().emit_signal("changed", vslice![chunks_out(chunks)]);
    }

    pub(super) fn all_changed(&mut self) {
        self.watchers.tell(|changes| changes.all = true);
        // Deferred, since a terrain may be in the middle of its work.
        self.base_mut().call_deferred("emit_signal", vslice!["replaced"]);
    }
}
