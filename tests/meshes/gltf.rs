//! Reading glTF. `.ci/blender` does so with real exports.

use std::fs;

use bytemuck::cast_slice;
use proptest::prelude::*;
use quadrille::glam::{Vec3, dvec3, vec2, vec3};
use quadrille::grid::{Plane, PlaneShape};
use quadrille::io::{self, Format, Model, Up};
use quadrille::{Color, Result};
use serde_json::{Value, json};

use crate::materials::PICTURE;
use crate::support::{assert_refused, seeded};
use crate::{encoded, points, rows, small};

const U8: u32 = 5121;
const I16: u32 = 5122;
const FLOAT: u32 = 5126;
const SQUARE: [[f32; 3]; 4] = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [1., 1., 0.]];

#[derive(Clone)]
struct File {
    json: Value,
    buffer: Vec<u8>,
}

impl File {
    /// One node with a square as two indexed triangles: accessors 0 and 1.
    fn square() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "bufferViews": [], "accessors": [],
            "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        });
        let mut file = Self { json, buffer: Vec::new() };
        file.accessor(cast_slice(&SQUARE), FLOAT, "VEC3", 4);
        file.accessor(&[0, 1, 2, 1, 3, 2], U8, "SCALAR", 6);
        file
    }

    fn push(&mut self, list: &str, item: Value) -> Value {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        json!(list.len() - 1)
    }

    fn view(&mut self, bytes: &[u8]) -> Value {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, kind: &str, count: usize) -> Value {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": kind, "count": count}),
        )
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// A copy with one value set, at a path such as `nodes/0/mesh`.
    fn with(&self, path: &str, value: Value) -> Self {
        let mut file = self.clone();
        *path.split('/').fold(&mut file.json, |json, key| match key.parse::<usize>() {
            Ok(index) => &mut json[index],
            Err(_) => &mut json[key],
        }) = value;
        file
    }

    fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let total = word(28 + text.len() + self.buffer.len());
        let header = [*b"glTF", word(2), total, word(text.len()), *b"JSON"];
        [header.as_flattened(), &text, &word(self.buffer.len()), b"BIN\0", &self.buffer].concat()
    }

    /// With Z up, positions are the file's own.
    fn read(&self) -> Result<Model> {
        io::read_model(&self.glb(), Up::Z)
    }
}

/// A square with one of all that a reader must check.
fn rich() -> File {
    let mut file = File::square();
    let (at, by) = (file.view(&[1, 3]), file.view(cast_slice(&[2f32, 0., 0., 2., 1., 0.])));
    file.json["accessors"][0]["sparse"] = json!({"count": 2, "indices": {"bufferView": at, "componentType": U8}, "values": {"bufferView": by}});
    file.primitive()["attributes"]["NORMAL"] = json!(0);
    file.primitive()["attributes"]["TEXCOORD_0"] = file.accessor(&[0; 32], FLOAT, "VEC2", 4);
    file.primitive()["material"] = json!(0);
    file.json["images"] = json!([{"bufferView": file.view(PICTURE), "mimeType": "image/png"}]);
    file.json["samplers"] = json!([{"magFilter": 9728, "wrapS": 33071}]);
    file.json["textures"] = json!([{"source": 0, "sampler": 0}]);
    file.json["materials"] = json!([{
        "name": "oak", "alphaMode": "MASK", "alphaCutoff": 0.25, "normalTexture": {"index": 0, "scale": 2},
        "pbrMetallicRoughness": {
            "baseColorFactor": [0.8, 0.5, 0.25, 0.5], "baseColorTexture": {"index": 0}, "metallicFactor": 0.25,
        },
    }]);
    file.with("nodes", json!([{"children": [1], "scale": [1, 1, 2]}, {"mesh": 0, "name": "door"}]))
}

#[test]
fn what_is_written_is_read_back() {
    let mut torus = Plane::new(7.0, 3.0, 17, 17).unwrap().shaped(PlaneShape::Torus).unwrap();
    let shade = |vertex: u32| Color::rgb(vertex as u8, 0, 255).with_alpha(!vertex as u8);
    torus.set_colors((0..289).map(shade).collect()).unwrap();
    torus.set_objects(vec!["ring".into()], vec![0; 512]).unwrap();
    let model = io::read_model(&encoded(&torus, &small(), Format::Glb), Up::Y).unwrap();
    assert!(model.mesh == torus && model.left_out.is_empty());
}

#[test]
fn a_material_goes_back_with_its_settings_its_sampler_and_all_its_textures() {
    let model = rich().read().unwrap();
    let material = &model.mesh.materials()[0];
    assert_eq!((&*material.name, material.color.to_array()), ("oak", [0.8, 0.5, 0.25, 0.5]));
    assert_eq!(material.texture.as_ref().unwrap().bytes.as_deref().unwrap(), PICTURE);
    assert!(model.left_out.is_empty() && io::left_out(&model.mesh, Format::Glb).is_empty());
    let written = encoded(&model.mesh, &small(), Format::Glb);
    for words in
        [r#""alphaCutoff":0.25"#, r#""scale":2.0"#, r#""wrapS":33071"#, r#""metallicFactor":0.25"#]
    {
        assert!(String::from_utf8_lossy(&written).contains(words), "{words}");
    }
    assert_eq!(written.windows(PICTURE.len()).filter(|&bytes| bytes == PICTURE).count(), 1);
    assert_eq!(io::read_model(&written, Up::Y).unwrap().mesh, model.mesh);
}

#[test]
fn nodes_nest_share_a_mesh_and_mirror_it() {
    let mut file = File::square();
    let slanted = [[0.6f32, 0., 0.8]; 4];
    file.primitive()["attributes"]["NORMAL"] =
        file.accessor(cast_slice(&slanted), FLOAT, "VEC3", 4);
    file.json["meshes"][0]["name"] = json!("square");
    let quarter_turn = [0.0, 0.0, 0.5f64.sqrt(), 0.5f64.sqrt()];
    file.json["nodes"] = json!([
        {"children": [1, 2], "translation": [10, 0, 0]},
        {"mesh": 0, "name": "turned", "rotation": quarter_turn, "scale": [3, 1, 4]},
        {"mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]},
    ]);
    let mesh = file.read().unwrap().mesh;
    assert_eq!(mesh.objects(), ["turned", "square"]);
    assert_eq!(mesh.cell_objects().unwrap(), [0, 0, 1, 1]);
    assert!(mesh.positions()[3].distance(vec3(9., 3., 0.)) < 1e-6);
    assert_eq!(mesh.positions()[7], vec3(9., 1., 5.));
    assert!(mesh.cells().iter().all(|cell| crate::signed_area(&mesh, cell) > 0.0));
    assert!(mesh.normals().unwrap()[0].distance(vec3(0., 1., 1.).normalize()) < 1e-6);
    assert!(mesh.normals().unwrap()[4].distance(vec3(-0.6, 0., 0.8)) < 1e-6);
}

#[test]
fn a_node_that_stands_far_out_keeps_its_digits() {
    let mesh = File::square().with("nodes/0/translation", json!([0, 5_000_000.125, 0])).read();
    let mesh = mesh.unwrap().mesh;
    assert_eq!(mesh.origin() + mesh.positions()[3].as_dvec3(), dvec3(1.0, 5_000_001.125, 0.0));
}

#[test]
fn strips_fans_and_bare_lists_become_triangles() {
    for (mode, indices, cells) in [
        (5, &[0, 1, 2, 3][..], &[[0, 1, 2], [1, 3, 2]][..]),
        (5, &[0, 1, 2, 2, 1, 1, 1, 3, 2], &[[0, 1, 2], [1, 3, 2]]),
        (6, &[0, 1, 3, 2], &[[1, 3, 0], [3, 2, 0]]),
    ] {
        let mut file = File::square();
        file.primitive()["mode"] = json!(mode);
        file.primitive()["indices"] = file.accessor(indices, U8, "SCALAR", indices.len());
        assert_eq!(rows(file.read().unwrap().mesh.cells()), cells);
    }
    let bare = json!({"attributes": {"POSITION": 0}, "mode": 5});
    let model = File::square().with("meshes/0/primitives/0", bare).read().unwrap();
    assert_eq!(model.mesh, File::square().read().unwrap().mesh);
}

#[test]
fn primitives_that_share_positions_stay_connected() {
    let mut file = File::square();
    let halves = [[0, 1, 2], [1, 3, 2]].map(|half| file.accessor(&half, U8, "SCALAR", 3));
    let uvs = file.accessor(cast_slice(&[0.25f32; 8]), FLOAT, "VEC2", 4);
    file.json["meshes"][0]["primitives"] = json!([
        {"attributes": {"POSITION": 0}, "indices": halves[0]},
        {"attributes": {"POSITION": 0, "TEXCOORD_0": uvs}, "indices": halves[1]},
    ]);
    let mesh = file.read().unwrap().mesh;
    assert_eq!(mesh.adjacency().unwrap().of(0), [1]);
    assert_eq!(mesh.corner_uvs().unwrap().unwrap()[2..4], [vec2(0., 0.), vec2(0.25, 0.75)]);
}

#[test]
fn data_may_be_interleaved_quantized_or_sparse() {
    let mut file = File::square();
    let vertex = |at: [f32; 3]| {
        [cast_slice(&at.map(|it| -300 * it as i16)), &[0, 0, 255, 55, 0, 51][..]].concat()
    };
    let view = file.view(&SQUARE.map(vertex).concat());
    file.json["bufferViews"][2]["byteStride"] = json!(12);
    file.json["accessors"][0] =
        json!({"bufferView": view, "componentType": I16, "type": "VEC3", "count": 4});
    let colors = json!({"bufferView": view, "byteOffset": 8, "componentType": U8, "normalized": true, "type": "VEC4", "count": 4});
    file.primitive()["attributes"]["COLOR_0"] = file.push("accessors", colors);
    let mesh =
        file.with("extensionsRequired", json!(["KHR_mesh_quantization"])).read().unwrap().mesh;
    assert_eq!(mesh.positions(), SQUARE.map(|at| Vec3::from(at) * -300.0));
    assert_eq!(mesh.colors().unwrap(), [Color::rgb(255, 128, 0).with_alpha(51); 4]);

    let stretched = [vec3(2., 0., 0.), Vec3::Y, vec3(2., 1., 0.)];
    assert_eq!(points(&rich().read().unwrap().mesh, &[1, 2, 3]), stretched);
    let over_zeros = rich().with("accessors/0/bufferView", Value::Null).read().unwrap().mesh;
    assert_eq!(points(&over_zeros, &[1, 2]), [stretched[0], Vec3::ZERO]);
}

#[test]
fn text_takes_its_buffers_from_its_own_folder_or_from_itself() {
    let (top, file) = (tempfile::tempdir().unwrap(), File::square());
    let folder = top.path().join("model");
    fs::create_dir(&folder).unwrap();
    for path in [folder.join("my data.bin"), top.path().join("outside.bin")] {
        fs::write(path, &file.buffer).unwrap();
    }
    let load = |uri: &str| {
        let json = file.with("buffers/0/uri", json!(uri)).json;
        fs::write(folder.join("a.gltf"), format!("\u{feff}\r\n{json:#}")).unwrap();
        io::load_model(folder.join("a.gltf"), Up::Z).map(|model| model.mesh)
    };
    let embedded = "data:application/octet-stream;base64,\
                    AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAACAPwAAgD8AAAAAAAECAQMCAAA=";
    for uri in ["my%20data.bin", embedded] {
        assert_eq!(load(uri).unwrap(), file.read().unwrap().mesh);
    }
    assert_refused(load("../outside.bin"), "outside the model's folder");
    assert_refused(load("%2E%2E%2Foutside.bin"), "outside the model's folder");
    assert_refused(load("gone.bin"), "\"gone.bin\" cannot be read, since it is not there");
}

#[test]
fn an_integer_may_have_a_point() {
    let file = rich().with("nodes/1/mesh", json!(0.0)).with("accessors/1/count", json!(6.0));
    assert_eq!(file.read().unwrap().mesh, rich().read().unwrap().mesh);
}

#[test]
fn what_is_not_read_is_listed() {
    for (path, value, phrase) in [
        ("meshes/0/primitives/0/mode", json!(1), "lines"),
        ("meshes/0/primitives/0/targets", json!([{"POSITION": 0}]), "morph targets"),
        ("meshes/0/primitives/0/attributes/TEXCOORD_1", json!(0), "further sets of UVs"),
        ("meshes/0/primitives/0/attributes/_HEAT", json!(0), "custom attributes"),
        ("animations", json!([{"channels": [], "samplers": []}]), "animations"),
        ("nodes/0/extras", json!({"health": 3}), "custom properties"),
        ("scenes/0", json!({}), "meshes that are not in the default scene"),
        (
            "extensionsUsed",
            json!(["KHR_lights_punctual"]),
            "what the extension \"KHR_lights_punctual\" adds",
        ),
    ] {
        assert_eq!(File::square().with(path, value).read().unwrap().left_out, [phrase]);
    }
}

#[test]
fn a_file_that_cannot_be_read_names_the_cause() {
    for (path, value, words) in [
        (
            "extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "extension \"KHR_draco_mesh_compression\"",
        ),
        ("asset/version", json!("1.0"), "export it as glTF 2"),
        ("asset", json!(null), "JSON, but not glTF"),
        ("nodes/1/children", json!([0]), "node 0 has two parents"),
        ("nodes/1/name", json!("n".repeat(4097)), "limit of 4096 bytes"),
        ("nodes/1/mesh", json!(7), "there is no mesh 7"),
        ("nodes/1/mesh", json!("seven"), "at line 1"),
        ("nodes/1/scale", json!([3e38, 1, 1]), "not finite"),
        ("meshes/0/primitives/0/attributes/POSITION", json!(9), "there is no accessor 9"),
        ("meshes/0/primitives/0/attributes/POSITION", json!(1), "of positions, has the wrong type"),
        ("accessors/1/count", json!(u64::MAX), "does not fit in its buffer view"),
        ("accessors/2/count", json!(3), "fewer UVs than positions"),
        ("accessors/0/count", json!(3), "sparse indices"),
        ("bufferViews/1/byteOffset", json!(12), "vertex 128 of only 4"),
        (
            "accessors/1",
            json!({"componentType": U8, "type": "SCALAR", "count": 9_000_000}),
            "more items",
        ),
        ("bufferViews/1/byteOffset", json!(u64::MAX), "past the end of its buffer"),
    ] {
        assert_refused(rich().with(path, value).read(), words);
    }
    let bytes = rich().glb();
    for length in 4..bytes.len() {
        assert_refused(io::read_model(&bytes[..length], Up::Y), "damaged");
    }
    assert_refused(io::read_obj(&bytes), "this is glTF");
    assert_refused(io::read_model(&[0; 999], Up::Y), "neither OBJ nor glTF");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_numbers_give_a_valid_mesh_or_an_error(
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(
            &[0, 1, 2, 3, 5, 12, 5120, 5125, 5126, 65_535, u32::MAX as u64, u64::MAX][..]
        )), 1..4),
    ) {
        fn numbers(json: &mut Value) -> Vec<&mut Value> {
            match json {
                Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
                Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
                other => Vec::from_iter(other.is_number().then_some(other)),
            }
        }
        let mut file = rich();
        for (place, number) in edits {
            **place.get_mut(&mut numbers(&mut file.json)) = json!(number);
        }
        if let Ok(Model { mesh, .. }) = file.read() {
            quadrille::Mesh::from_cells(mesh.positions().to_vec(), mesh.cells().iter()).unwrap();
            io::read_model(&encoded(&mesh, &small(), Format::Glb), Up::Y).unwrap();
        }
    }
}
