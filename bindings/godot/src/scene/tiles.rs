//! A tile set from a scene, with its materials.

use std::collections::BTreeMap;

use godot::classes::{self, ArrayMesh, PackedScene};
use godot::prelude::*;
use quadrille::glam::Vec4;
use quadrille::mesh::{Material, Texture};
use quadrille::tiles::{TileName, TileSet};
use quadrille::{Axes, Mesh, memory};

use crate::base::meshes::{Surface, mesh_in, upload};
use crate::base::{Answer, Failure, engine};

/// The library knows materials by name. Each is here as the scene has it, and as it is drawn.
type Materials = BTreeMap<String, [Gd<Resource>; 2]>;

pub struct Tiles {
    pub set: TileSet,
    materials: Materials,
    plain: Gd<Resource>,
}

fn describe(materials: &mut Materials, material: Option<Gd<Resource>>) -> Material {
    let Some(material) = material else { return Material::new("", Vec4::ONE) };
    let mut name = material.get_name().to_string();
    while name.is_empty() || materials.get(&name).is_some_and(|known| known[0] != material) {
        name.push('+');
    }
    let (Color { r, g, b, a }, textured) = engine::albedo_of(&material);
    materials.entry(name.clone()).or_insert_with(|| {
        // White and Blender's default gray take paint, which comes in the vertex colors. Others stay
        // the scene's own, so that a game can change them.
        let takes_paint = !textured && r.min(g).min(b) > 0.79;
        let drawn = match takes_paint || engine::shows_vertex_colors(&material) {
            true => engine::with_vertex_colors(material.duplicate_resource()),
            false => material.clone(),
        };
        [material, drawn]
    });
    let mut described = Material::new(name, Vec4::new(r, g, b, a));
    described.texture = textured.then(Texture::default);
    described
}

/// A tile's node and those under it.
#[derive(Default)]
struct Model {
    name: String,
    nodes: Vec<Gd<Node>>,
    parts: Vec<(Gd<classes::Mesh>, Transform3D)>,
}

fn models(root: &Gd<Node>) -> Vec<Model> {
    let (mut models, mut waiting) = (Vec::new(), vec![(root.clone(), Transform3D::IDENTITY, None)]);
    while let Some((node, mut place, mut model)) = waiting.pop() {
        place = place
            * node
                .clone()
                .try_cast::<Node3D>()
                .map_or(Transform3D::IDENTITY, |it| it.get_transform());
        let name = node.get_name().to_string();
        if TileName::has_corners(&name) {
            // Tiles lie side by side, each with its cube at its own origin.
            (place.origin, model) = (Vector3::ZERO, Some(models.len()));
            models.push(Model { name, ..Model::default() });
        }
        waiting.extend(node.get_children().iter_shared().map(|child| (child, place, model)));
        if let (Some(model), Some(mesh)) = (model, engine::mesh_of(&node)) {
            models[model].parts.push((mesh, place));
            models[model].nodes.push(node);
        }
    }
    models
}

impl Tiles {
    pub fn built_in() -> Answer<Self> {
        Ok(Self {
            set: TileSet::built_in()?,
            materials: Materials::new(),
            plain: engine::plain_material(),
        })
    }

    pub fn of_scene(scene: &Gd<PackedScene>) -> Answer<Self> {
        let root = scene.can_instantiate().then(|| scene.instantiate()).flatten();
        let root = root.ok_or_else(|| failure!("the scene of tiles is empty; give another"))?;
        let tiles = Self::under(&root);
        root.free();
        tiles
    }

    fn under(root: &Gd<Node>) -> Answer<Self> {
        let (mut set, mut materials) = (TileSet::new(), Materials::new());
        for Model { name, mut nodes, parts } in models(root) {
            let mesh = mesh_in(&parts, |part, surface| {
                describe(&mut materials, engine::material_of(&mut nodes[part], surface))
            });
            let added = mesh.and_then(|mesh| Ok(set.add_named(&name, &mesh)?));
            added.map_err(|Failure(message)| failure!("the tile {name}: {message}"))?;
        }
        ensure!(
            set.named().len() > 0,
            "the scene has no tiles; name each mesh by its corners, such as 1100_1000"
        );
        Ok(Self { set, materials, plain: engine::plain_material() })
    }

    /// A surface for each material of some tiles, and their faces if they are to be solid.
    pub fn draw(
        &self,
        mesh: &Mesh,
        solid: bool,
    ) -> Answer<(Gd<ArrayMesh>, Option<PackedVector3Array>)> {
        let (mut surfaces, mut materials) = (Vec::new(), Vec::new());
        let mut faces = solid.then(PackedVector3Array::new);
        for run in mesh.material_runs() {
            let surface = match run.cells.len() == mesh.cell_count() {
                true => Surface::new(mesh, Axes::Godot)?,
                false => Surface::new(&mesh.submesh(&memory::collect(run.cells)?)?, Axes::Godot)?,
            };
            faces.iter_mut().for_each(|faces| faces.extend_array(&surface.faces()));
            surfaces.push(surface.arrays(false));
            let own = mesh
                .materials()
                .get(run.index as usize)
                .and_then(|it| self.materials.get(&it.name));
            materials.push(own.map_or(&self.plain, |own| &own[1]));
        }
        let mut drawn = upload(&surfaces);
        (0..)
            .zip(materials)
            .for_each(|(at, material)| engine::set_material(&mut drawn, at, material));
        Ok((drawn, faces))
    }
}
