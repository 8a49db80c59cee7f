//! The terrain node.

use std::time::{Duration, Instant};

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use quadrille::GameWorld;
use quadrille::glam::DVec3;
use quadrille::grid::{OrganicGrid, Pace};

use super::origin;
use super::scenery::{Look, adopt};
use super::stream::{Event, Stream};
use crate::base::ids::{chunk_in, chunk_out, chunks_out};
use crate::base::points::vector_in;
use crate::base::{Answer, Problem, engine, given, whole};
use crate::settings::{QuadrilleGrid, QuadrilleNoise};
use crate::world::{QuadrilleWorld, Watch};

/// How many chunks the first frame waits for, so that a player has ground to stand on.
const FIRST_CHUNKS: usize = 19;

/// Tells whether the settings that the world was made from have changed.
type Stamp = ([Option<(InstanceId, u64)>; 2], u32);

/// Endless terrain, or a planet, that is made on worker threads as the camera moves.
///
/// Add one to a scene, and it shows in the editor. Pick its cells in [member grid] and its hills in [member noise],
/// and add a [QuadrilleTown3D] under it for buildings. Scripts ask and change it through [method get_world].
///
/// ```gdscript
/// func _unhandled_input(event):
///     if event is InputEventMouseButton and event.pressed:
///         var hit: Dictionary = $Terrain.pick(event.position)
///         if hit:
///             $Terrain.get_world().raise_ground(hit.position, 3, 1)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct QuadrilleTerrain3D {
    /// The shape of the cells. A terrain that starts with none gets the organic grid, and hills too if it has no
    /// [member noise].
    #[export]
    grid: Option<Gd<QuadrilleGrid>>,
    /// The hills, the sea and their colors. With none, the ground is level.
    #[export]
    noise: Option<Gd<QuadrilleNoise>>,
    /// The ground's material. With none, it shows the vertex colors, which are sRGB.
    #[var(hint = RESOURCE_TYPE, hint_string = "BaseMaterial3D,ShaderMaterial", usage_flags = [DEFAULT])]
    material: Option<Gd<Resource>>,
    /// The height of a block.
    #[export(range = (0.01, 10.0, 0.01, or_greater))]
    #[init(val = 0.9)]
    story_height: f32,
    /// How far from the viewer the ground is shown.
    #[export_group(name = "Streaming")]
    #[export(range = (0.0, 1000.0, 1.0, or_greater))]
    #[init(val = 150.0)]
    view_distance: f64,
    /// The node that the ground is made round. With none, it is the current camera.
    #[export(node_path = ("Node3D"))]
    viewer: NodePath,
    /// The most chunks that enter the scene in one frame.
    #[export(range = (1.0, 64.0, 1.0, or_greater))]
    #[init(val = 6)]
    chunks_per_frame: i64,
    /// Once the viewer is this far from the origin, the terrain moves the origin to it, so that floats stay precise.
    /// It also moves the other 3D nodes under its parent, and emits [signal origin_shifted]. At 0 it never does.
    #[export(range = (0.0, 20000.0, 1.0, or_greater))]
    #[init(val = 8192.0)]
    recenter_distance: f32,
    /// Whether chunks have collision shapes in the game. Picking needs none.
    #[export_group(name = "Collision")]
    #[export]
    #[init(val = true)]
    collision_enabled: bool,
    /// The physics layers that the ground is in.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    collision_layer: i64,

    state: Option<(Gd<QuadrilleWorld>, Watch)>,
    stamp: Option<Stamp>,
    pub(super) stream: Stream,
    was_solid: bool,
    is_starting: bool,
    #[init(val = engine::plain_material())]
    plain: Gd<Resource>,
    bad_settings: Problem,
    bad_view: Problem,
    time: Duration,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for QuadrilleTerrain3D {
    // A script on the node would replace `process`, but not this.
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                self.base_mut().set_process_internal(true);
                self.follow_settings();
            }
            Node3DNotification::INTERNAL_PROCESS => self.advance(false),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

#[godot_api]
impl QuadrilleTerrain3D {
    /// A chunk came into view. `node` is its `MeshInstance3D`: children that you give it, such as trees, move and
    /// leave with it.
    #[signal]
    fn chunk_entered(chunk: Vector2i, node: Gd<Node3D>);

    /// A chunk was drawn again, after sculpting or an undo.
    #[signal]
    fn chunk_changed(chunk: Vector2i, node: Gd<Node3D>);

    /// A chunk went out of view.
    #[signal]
    fn chunk_exited(chunk: Vector2i);

    /// The origin moved. Add `offset` to the points that you keep, such as those of routes.
    #[signal]
    fn origin_shifted(offset: Vector3);

    /// The world that is drawn. It is the same object for the life of the node, and keeps its edits through a change
    /// of settings. If that gives the cells other ids, as another seed does, the edits wait for the old ids to return.
    #[func]
    pub fn get_world(&mut self) -> Option<Gd<QuadrilleWorld>> {
        self.follow_settings();
        self.state.as_ref().map(|state| state.0.clone())
    }

    /// Makes the world anew, as for a new game. It drops all edits, and those that wait for other settings too.
    #[func]
    fn rebuild(&mut self) {
        self.follow_settings();
        let (made, this) = (self.make_world(false), self.to_gd().upcast());
        self.bad_settings.note(made, this);
    }

    /// What the current camera shows at a point of the screen, as [method QuadrilleWorld.raycast] gives it. It looks
    /// as far as the camera does, but over 900 chunks at most.
    #[func]
    fn pick(
        &mut self,
        screen_position: Vector2,
        #[opt(default = true)] with_blocks: bool,
    ) -> Answer<VarDictionary> {
        let camera =
            self.base().is_inside_tree().then(|| engine::camera_for(&self.base())).flatten();
        let mut camera =
            camera.ok_or_else(|| failure!("there is no camera to pick from; add a Camera3D"))?;
        let (from, direction, far) = engine::ray_through(&mut camera, screen_position);
        let [from, to] = [from, from + direction * far].map(|at| self.base().to_local(at));
        let world = given("the world", self.get_world())?;
        let reach = world.bind().reach(from, to - from).min(from.distance_to(to).into());
        world.bind().raycast(from, to - from, reach, with_blocks)
    }

    /// Waits for all chunks in view, as behind a loading screen.
    #[func]
    fn finish_loading(&mut self) -> Answer {
        ensure!(self.base().is_inside_tree(), "the terrain is not in the scene; add it first");
        self.advance(true);
        Ok(())
    }

    /// The chunks that are shown.
    #[func]
    fn get_loaded_chunks(&self) -> Array<Vector2i> {
        chunks_out(self.stream.sites.keys().copied())
    }

    /// A chunk's `MeshInstance3D`, or null if it is not shown.
    #[func]
    fn get_chunk_node(&self, chunk: Vector2i) -> Option<Gd<Node3D>> {
        self.stream.scenery.node(chunk_in(chunk))
    }

    /// How many `chunks` and `cells` are shown, and how many chunks are `pending`. Of the last frame's time on the
    /// main thread, Godot took `engine_usec` to make meshes, shapes and nodes, and the addon took `own_usec`.
    #[func]
    fn get_statistics(&self) -> VarDictionary {
        let Stream { sites, engine_time, .. } = &self.stream;
        record! {
            chunks: sites.len() as i64,
            cells: sites.values().map(|site| site.cells as i64).sum::<i64>(),
            pending: self.stream.pending() as i64,
            own_usec: self.time.saturating_sub(*engine_time).as_secs_f64() * 1e6,
            engine_usec: engine_time.as_secs_f64() * 1e6,
        }
    }

    /// What is wrong with the settings. The editor shows these beside the node, and a game logs them.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        Problem::list(&[&self.bad_settings, &self.bad_view])
    }
}

impl QuadrilleTerrain3D {
    /// Makes the world anew if its settings have changed.
    fn follow_settings(&mut self) {
        if self.stamp.is_none() && self.grid.is_none() {
            self.grid = Some(QuadrilleGrid::new_gd());
            self.noise.get_or_insert_with(QuadrilleNoise::first);
        }
        let grid = self.grid.as_ref().map(|it| (it.instance_id(), it.bind().revision));
        let noise = self.noise.as_ref().map(|it| (it.instance_id(), it.bind().revision));
        let stamp = Some(([grid, noise], self.story_height.to_bits()));
        if std::mem::replace(&mut self.stamp, stamp) != stamp {
            let made = self.make_world(true);
            let this = self.to_gd().upcast();
            self.bad_settings.note(made, this);
        }
    }

    fn make_world(&mut self, keep_edits: bool) -> Answer {
        self.stream.restart(None);
        if self.state.is_none() {
            // Scripts get a world to hold even while the settings are bad.
            let mut world = QuadrilleWorld::of(GameWorld::new(OrganicGrid::new(0), None, 1.0)?);
            let watch = world.bind_mut().watch();
            self.state = Some((world, watch));
        }
        let grid = self.grid.as_ref();
        let grid =
            grid.ok_or_else(|| failure!("the terrain has no grid; give it a new QuadrilleGrid"))?;
        let game = QuadrilleWorld::game(grid, self.noise.as_ref(), self.story_height)?;
        self.state.as_mut().map_or(Ok(()), |(world, _)| world.bind_mut().replace(game, keep_edits))
    }

    fn advance(&mut self, wait: bool) {
        let start = Instant::now();
        self.stream.engine_time = Duration::ZERO;
        let Some(world) = self.get_world() else { return };
        let viewer = self.find_viewer();
        let shift = viewer.as_ref().ok().and_then(|viewer| self.recenter(&world, viewer.as_ref()?));
        let streamed = viewer.and_then(|viewer| self.stream_round(&world, viewer.as_ref(), wait));
        let this = self.to_gd().upcast();
        self.bad_view.note(streamed, this);

        // Scripts may run from here on, and call back.
        let (nodes, events) =
            (self.stream.scenery.take_new(), std::mem::take(&mut self.stream.events));
        let adding = Instant::now();
        nodes.iter().for_each(|node| adopt(&mut self.base_mut(), node));
        self.stream.engine_time += adding.elapsed();
        self.time = start.elapsed();
        let mut this = self.base_mut();
        if let Some(offset) = shift {
            this.emit_signal("origin_shifted", vslice![offset]);
        }
        for event in events {
            match event {
                Event::Entered(at, node) => {
                    this.emit_signal("chunk_entered", vslice![chunk_out(at), node])
                }
                Event::Changed(at, node) => {
                    this.emit_signal("chunk_changed", vslice![chunk_out(at), node])
                }
                Event::Exited(at) => this.emit_signal("chunk_exited", vslice![chunk_out(at)]),
            };
        }
    }

    fn find_viewer(&self) -> Answer<Option<Gd<Node3D>>> {
        let named = self.base().get_node_or_null(&self.viewer).and_then(|it| it.try_cast().ok());
        ensure!(
            self.viewer.is_empty() || named.is_some(),
            "the viewer, {}, is not a Node3D in the scene; pick one, or clear it to follow the camera",
            self.viewer
        );
        Ok(named.filter(|_| !engine::in_editor()).or_else(|| engine::camera_for(&self.base())))
    }

    fn stream_round(
        &mut self,
        world: &Gd<QuadrilleWorld>,
        viewer: Option<&Gd<Node3D>>,
        wait: bool,
    ) -> Answer {
        let (Some((_, watch)), false) = (&self.state, self.bad_settings.is_noted()) else {
            return Ok(());
        };
        let (changes, world) = (watch.take(), world.bind());
        let solid = self.collision_enabled && !engine::in_editor();
        if changes.all | (std::mem::replace(&mut self.was_solid, solid) != solid) {
            self.stream.restart(Some(world.grid()));
            self.is_starting = true;
        }
        self.stream.refresh(&Vec::from_iter(changes.ground))?;
        ensure!(
            self.material.as_ref().is_none_or(|material| material.is_class("Material")),
            "the terrain's material is not a Material; give it one, or none"
        );
        let material = Some(self.material.as_ref().unwrap_or(&self.plain).clone());
        let collision_layer = self.collision_layer as u32;
        self.stream.scenery.set_look(Look { origin: world.origin, material, collision_layer });

        let local =
            viewer.map_or(Vector3::ZERO, |it| self.base().to_local(it.get_global_position()));
        let camera = world.origin + vector_in(local);
        // No ground lies under the very center of a planet.
        let camera = if camera == DVec3::ZERO { DVec3::Z } else { camera };
        let pace = match (wait, std::mem::take(&mut self.is_starting)) {
            (true, _) => Pace::Wait(usize::MAX),
            (_, true) => Pace::Wait(FIRST_CHUNKS),
            _ => Pace::AtMost(whole("chunks_per_frame", self.chunks_per_frame)? as usize),
        };
        self.stream.update(camera, self.view_distance, pace, solid)
    }

    fn recenter(&mut self, world: &Gd<QuadrilleWorld>, viewer: &Gd<Node3D>) -> Option<Vector3> {
        let (this, distance) = (self.to_gd().upcast(), self.recenter_distance);
        let _reentrant = self.base_mut();
        origin::recenter(&this, world.clone(), viewer, distance)
    }
}
