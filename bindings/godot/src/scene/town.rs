//! The town node.

use std::collections::BTreeSet;

use godot::classes::PackedScene;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use quadrille::Chunk;

use super::scenery::{Look, Scenery, adopt};
use super::stream::Site;
use super::terrain::QuadrilleTerrain3D;
use super::tiles::Tiles;
use crate::base::ids::chunk_in;
use crate::base::{Answer, Problem, engine, given, strings};
use crate::world::{QuadrilleWorld, Watch};

/// How many chunks that came into view are built in one frame. Edits never wait.
const CHUNKS_PER_FRAME: usize = 2;

/// Draws the blocks of a terrain as houses, with the built-in tiles or your own.
///
/// Add it as a child of a [QuadrilleTerrain3D] whose cells are quads. Fill blocks with
/// [method QuadrilleWorld.set_block], and they show at once. To see a tile set in the editor, raise
/// [member preview_stories].
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct QuadrilleTown3D {
    /// A scene, such as an imported glTF file, with a mesh for each tile. Each is named by its corners, as
    /// `1100_1000`, and is modeled from x 0 to 1, y 0 to 1 and z 0 to -1, wherever its node stands. They keep their
    /// materials. With none, the tiles are the built-in ones.
    #[export]
    tiles: Option<Gd<PackedScene>>,
    /// A material for all tiles, in place of their own.
    #[var(hint = RESOURCE_TYPE, hint_string = "BaseMaterial3D,ShaderMaterial", usage_flags = [DEFAULT])]
    material_override: Option<Gd<Resource>>,
    /// How high a sample town grows round the origin in the editor, or 0 for none. In a game, call
    /// [method QuadrilleWorld.grow_town] with the seed 0 and 1 ring for the same one.
    #[export(range = (0.0, 16.0, 1.0))]
    #[init(val = 5)]
    preview_stories: i64,
    /// Whether the tiles have collision shapes in the game. Picking and routes need none.
    #[export_group(name = "Collision")]
    #[export]
    #[init(val = true)]
    collision_enabled: bool,
    /// The physics layers that the town is in.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    collision_layer: i64,

    /// The state of the scene that `set` was made from. An import gives the scene a new one.
    source: Option<Option<Variant>>,
    set: Option<Tiles>,
    watched: Option<(InstanceId, Watch)>,
    /// The terrain's revision that `known` and `waiting` follow.
    revision: Option<u64>,
    /// The terrain's chunks that are drawn, or have nothing to draw.
    known: BTreeSet<Chunk>,
    waiting: Vec<(Chunk, Site)>,
    previewed: Option<i64>,
    was_solid: bool,
    scenery: Scenery,
    bad_tiles: Problem,
    bad_place: Problem,
    bad_blocks: Problem,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for QuadrilleTown3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.base_mut().set_process_internal(true),
            Node3DNotification::INTERNAL_PROCESS => self.advance(CHUNKS_PER_FRAME),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

#[godot_api]
impl QuadrilleTown3D {
    /// Builds all that stands on the chunks that the terrain shows, without waiting for the next frames.
    #[func]
    fn finish_loading(&mut self) {
        self.advance(usize::MAX);
    }

    /// The `MeshInstance3D` of a chunk's buildings, or null if none is shown.
    #[func]
    fn get_chunk_node(&self, chunk: Vector2i) -> Option<Gd<Node3D>> {
        self.scenery.node(chunk_in(chunk))
    }

    /// The names of the tiles.
    #[func]
    fn get_tile_names(&mut self) -> Answer<PackedStringArray> {
        self.follow_tiles();
        let tiles = given("the tile set", self.set.as_ref())?;
        Ok(strings(tiles.set.named().map(|tile| tile.0)))
    }

    /// What is wrong with the settings. The editor shows these beside the node, and a game logs them.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        Problem::list(&[&self.bad_place, &self.bad_tiles, &self.bad_blocks])
    }
}

impl QuadrilleTown3D {
    fn advance(&mut self, most: usize) {
        self.follow_tiles();
        let (followed, this) = (self.follow_terrain(most), self.to_gd().upcast());
        self.bad_place.note(followed, this);
        for node in self.scenery.take_new() {
            adopt(&mut self.base_mut(), &node);
        }
    }

    fn restart(&mut self) {
        self.scenery.clear();
        self.known.clear();
        self.waiting.clear();
        self.revision = None;
        let this = self.to_gd().upcast();
        self.bad_blocks.note(Ok(()), this);
    }

    fn follow_tiles(&mut self) {
        let source = Some(self.tiles.as_mut().map(|scene| scene.call("get_state", &[])));
        if self.source != source {
            self.source = source;
            let made = self.tiles.as_ref().map_or_else(Tiles::built_in, Tiles::of_scene);
            self.set = None;
            let (made, this) = (made.map(|made| self.set = Some(made)), self.to_gd().upcast());
            self.bad_tiles.note(made, this);
            self.restart();
        }
    }

    fn follow_terrain(&mut self, mut most: usize) -> Answer {
        let parent = self.base().get_parent().map(Gd::try_cast::<QuadrilleTerrain3D>);
        let Some(Ok(mut terrain)) = parent else {
            self.restart();
            return Err(failure!(
                "a town stands on a terrain; make it a child of a QuadrilleTerrain3D"
            ));
        };
        let mut world = given("the world", terrain.bind_mut().get_world())?;
        if self.watched.as_ref().is_none_or(|watched| watched.0 != world.instance_id()) {
            self.watched = Some((world.instance_id(), world.bind_mut().watch()));
            self.previewed = None;
            self.restart();
        }
        let changes = self.watched.as_ref().map(|watched| watched.1.take()).unwrap_or_default();
        let solid = self.collision_enabled && !engine::in_editor();
        if changes.all | (std::mem::replace(&mut self.was_solid, solid) != solid) {
            self.previewed = None;
            self.restart();
        }
        if engine::in_editor() && self.previewed != Some(self.preview_stories) {
            self.previewed = Some(self.preview_stories);
            let (grown, this) =
                (world.bind_mut().preview(self.preview_stories), self.to_gd().upcast());
            self.bad_blocks.note(grown, this);
        }
        ensure!(
            self.material_override.as_ref().is_none_or(|material| material.is_class("Material")),
            "the town's material_override is not a Material; give it one, or none"
        );
        let (world, terrain) = (world.bind(), terrain.bind());
        let (material, collision_layer) =
            (self.material_override.clone(), self.collision_layer as u32);
        self.scenery.set_look(Look { origin: world.origin, material, collision_layer });

        let sites = &terrain.stream.sites;
        if self.revision != Some(terrain.stream.revision) {
            self.revision = Some(terrain.stream.revision);
            self.known
                .extract_if(.., |it| !sites.contains_key(it))
                .for_each(|it| self.scenery.hide(it));
            let new = sites.iter().filter(|site| !self.known.contains(site.0));
            self.waiting = new.map(|(&chunk, &site)| (chunk, site)).collect();
        }
        if !changes.blocks.is_empty() {
            for (&chunk, &site) in sites.iter().filter(|site| changes.blocks.contains(&site.1.home))
            {
                self.build(&world, chunk, site);
            }
        }
        while most > 0
            && let Some((chunk, site)) = self.waiting.pop()
        {
            if !self.known.contains(&chunk) {
                most -= usize::from(self.build(&world, chunk, site));
            }
        }
        Ok(())
    }

    /// Draws a chunk, and returns whether it had anything.
    fn build(&mut self, world: &QuadrilleWorld, chunk: Chunk, site: Site) -> bool {
        self.known.insert(chunk);
        let Some(tiles) = &self.set else { return false };
        let draw = || {
            let mesh = world.game.blocks().mesh_chunk(&tiles.set, chunk, chunk)?;
            (mesh.cell_count() > 0).then(|| tiles.draw(&mesh, self.was_solid)).transpose()
        };
        match draw() {
            Ok(Some((mesh, faces))) => {
                self.scenery.show(chunk, site.center, &mesh, faces.as_ref());
                return true;
            }
            Ok(None) => self.scenery.hide(chunk),
            Err(failure) => {
                let this = self.to_gd().upcast();
                self.bad_blocks.note(Err(failure), this);
            }
        }
        false
    }
}
