//! The engine's classes that are called by name.
//!
//! The `godot` crate binds either a few classes or all thousand of them, which takes minutes to
//! compile. The few others that we need are reached here, at most a few times for each chunk.

use godot::classes::{ArrayMesh, ClassDb, Engine, Mesh};
use godot::prelude::*;

fn new<T: Inherits<Object>>(class: &str) -> Gd<T> {
    ClassDb::singleton().instantiate(class).to()
}

pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// A `MeshInstance3D`.
pub fn mesh_instance() -> Gd<Node3D> {
    new("MeshInstance3D")
}

pub fn show_mesh(instance: &mut Gd<Node3D>, mesh: &Gd<ArrayMesh>) {
    instance.set("mesh", &mesh.to_variant());
}

pub fn override_material(instance: &mut Gd<Node3D>, material: Option<&Gd<Resource>>) {
    instance.set("material_override", &material.cloned().to_variant());
}

pub fn set_material(mesh: &mut Gd<ArrayMesh>, surface: i32, material: &Gd<Resource>) {
    mesh.call("surface_set_material", vslice![surface, *material]);
}

/// The mesh of a node that is a `MeshInstance3D`.
pub fn mesh_of(node: &Gd<Node>) -> Option<Gd<Mesh>> {
    node.is_class("MeshInstance3D").then(|| node.get("mesh").try_to().ok()).flatten()
}

/// The material that a `MeshInstance3D` draws a surface with.
pub fn material_of(instance: &mut Gd<Node>, surface: i32) -> Option<Gd<Resource>> {
    instance.call("get_active_material", vslice![surface]).try_to().ok()
}

/// A material's linear color, and whether it has a texture. A shader counts as one.
pub fn albedo_of(material: &Gd<Resource>) -> (Color, bool) {
    match material.get("albedo_color").try_to::<Color>() {
        Ok(color) => (color.srgb_to_linear(), material.get("albedo_texture").booleanize()),
        Err(_) => (Color::WHITE, true),
    }
}

pub fn shows_vertex_colors(material: &Gd<Resource>) -> bool {
    material.get("vertex_color_use_as_albedo").booleanize()
}

/// The material, now showing vertex colors as the library has them.
pub fn with_vertex_colors(mut material: Gd<Resource>) -> Gd<Resource> {
    material.set("vertex_color_use_as_albedo", &true.to_variant());
    material.set("vertex_color_is_srgb", &true.to_variant());
    material
}

/// A material that shows the colors of vertices.
pub fn plain_material() -> Gd<Resource> {
    let mut material = with_vertex_colors(new("StandardMaterial3D"));
    // At full white, the usual sun and sky wash the colors out.
    material.set("albedo_color", &Color::from_rgb(0.78, 0.78, 0.78).to_variant());
    material.set("metallic_specular", &0.0.to_variant());
    material
}

/// A `StaticBody3D` whose one owner of shapes is number 0.
pub fn static_body() -> Gd<Node3D> {
    let mut body = new::<Node3D>("StaticBody3D");
    let owner = body.to_variant();
    body.call("create_shape_owner", &[owner]);
    body.call("set_collision_mask", vslice![0]);
    body
}

pub fn set_collision_layer(body: &mut Gd<Node3D>, layer: u32) {
    body.call("set_collision_layer", vslice![layer]);
}

/// Gives a [`static_body`] the shape of some triangles.
pub fn set_faces(body: &mut Gd<Node3D>, faces: &PackedVector3Array) {
    let mut shape = new::<Resource>("ConcavePolygonShape3D");
    shape.call("set_faces", vslice![*faces]);
    body.call("shape_owner_clear_shapes", vslice![0]);
    body.call("shape_owner_add_shape", vslice![0, shape]);
}

/// The camera that looks at a node: in the editor, that of the first 3D view.
pub fn camera_for(node: &Gd<Node3D>) -> Option<Gd<Node3D>> {
    let mut viewport: Gd<Object> = if in_editor() {
        let mut editor = Engine::singleton().get_singleton("EditorInterface")?;
        editor.call("get_editor_viewport_3d", vslice![0]).try_to().ok()?
    } else {
        node.get_viewport()?.upcast()
    };
    viewport.call("get_camera_3d", &[]).try_to().ok()
}

/// The global origin, direction and length of a `Camera3D`'s ray through a point of the screen.
pub fn ray_through(camera: &mut Gd<Node3D>, point: Vector2) -> (Vector3, Vector3, f32) {
    let [origin, direction] =
        ["project_ray_origin", "project_ray_normal"].map(|it| camera.call(it, vslice![point]).to());
    (origin, direction, camera.get("far").to())
}

/// An `Image` of RGBA bytes.
pub fn image(size: Vector2i, pixels: &PackedByteArray) -> Gd<Resource> {
    const FORMAT_RGBA8: i32 = 5;
    let mut image: Gd<Resource> = new("Image");
    image.call("set_data", vslice![size.x, size.y, false, FORMAT_RGBA8, *pixels]);
    image
}
