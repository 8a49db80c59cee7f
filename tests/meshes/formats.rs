//! What OBJ, glTF and JSON files hold, as other readers see it. `.ci/gltf` validates the glTF too.

use quadrille::glam::{Vec2, Vec3, vec2, vec3};
use quadrille::grid::{OrganicGrid, Plane, PlaneShape};
use quadrille::io::{self, Format, MeshStyle};
use quadrille::mesh::Walls;
use quadrille::{Chunk, Color, Mesh};
use serde_json::{Value, from_value, json};

use crate::support::{assert_refused, with_threads};
use crate::{FORMATS, encoded, rows, small, squares};

/// It has more vertices than 16 bits can number.
fn torus() -> Mesh {
    let mut mesh = Plane::new(7.0, 3.0, 257, 257).unwrap().shaped(PlaneShape::Torus).unwrap();
    mesh.color_randomly(1).unwrap();
    mesh
}

fn y_up(points: &[Vec3]) -> Vec<Vec3> {
    points.iter().map(|at| vec3(at.x, at.z, -at.y)).collect()
}

fn as_json(mesh: &Mesh, style: &MeshStyle) -> Value {
    serde_json::from_slice(&encoded(mesh, style, Format::Json)).unwrap()
}

struct Glb {
    document: Value,
    buffer: Vec<u8>,
}

impl Glb {
    fn new(mesh: &Mesh, style: &MeshStyle) -> Self {
        let bytes = encoded(mesh, style, Format::Glb);
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&bytes[..4], word(4), word(8)), (&b"glTF"[..], 2, bytes.len()));
        let (text, rest) = bytes[20..].split_at(word(12));
        Self { document: serde_json::from_slice(text).unwrap(), buffer: rest[8..].to_vec() }
    }

    /// The items of the accessor that the primitive names at this JSON pointer.
    fn items<T: bytemuck::Pod>(&self, pointer: &str) -> Vec<T> {
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let accessor =
            number(self.document["meshes"][0]["primitives"][0].pointer(pointer).unwrap());
        let accessor = &self.document["accessors"][accessor];
        let view = &self.document["bufferViews"][number(&accessor["bufferView"])];
        let bytes = &self.buffer[number(&view["byteOffset"])..];
        bytemuck::pod_collect_to_vec(&bytes[..number(&accessor["count"]) * size_of::<T>()])
    }
}

#[test]
fn tobj_reads_the_obj_that_is_written() {
    let mesh = torus();
    let bytes = encoded(&mesh, &small(), Format::Obj);
    let (models, _) =
        tobj::load_obj_buf(&mut &bytes[..], &Default::default(), |_| unreachable!()).unwrap();
    let read = &models[0].mesh;
    for (values, indices, expected) in [
        (&read.positions, &read.indices, mesh.positions()),
        (&read.normals, &read.normal_indices, mesh.normals().unwrap()),
    ] {
        let (values, expected): (&[Vec3], _) = (bytemuck::cast_slice(values), y_up(expected));
        assert_eq!(values.len(), 66_049);
        let corners = mesh.corners().iter().map(|&at| expected[at as usize]);
        assert!(indices.iter().map(|&at| values[at as usize]).eq(corners));
    }
}

#[test]
fn gltf_is_y_up_with_v_running_down() {
    let mesh = torus();
    let glb = Glb::new(&mesh, &small());
    assert!(glb.items::<Vec3>("/attributes/POSITION") == y_up(mesh.positions()));
    assert!(glb.items::<Vec3>("/attributes/NORMAL") == y_up(mesh.normals().unwrap()));
    let uvs = glb.items::<Vec2>("/attributes/TEXCOORD_0");
    assert_eq!((uvs.len(), uvs[0], uvs[66_048]), (66_049, vec2(0.0, 1.0), vec2(1.0, 0.0)));
    assert!(glb.items::<u32>("/indices") == mesh.corners());
}

#[test]
fn gltf_colors_are_linear_and_cell_colors_do_not_bleed() {
    let colors = [Color::rgb(255, 128, 0), Color::rgb(0, 0, 255).with_alpha(51)];
    let glb = Glb::new(&squares(2, 1), &MeshStyle { cell_colors: Some(&colors), ..small() });
    let linear = glb.items::<[u16; 4]>("/attributes/COLOR_0");
    let drawn = Vec::from_iter(glb.items::<u32>("/indices").iter().map(|&at| linear[at as usize]));
    // 128 in sRGB is 21.586% of full light.
    assert_eq!(drawn, [[[65535, 14146, 0, 65535]; 6], [[0, 0, 65535, 13107]; 6]].concat());
    assert_eq!(glb.document["materials"][0]["alphaMode"], "BLEND");
}

#[test]
fn json_floats_read_back_to_the_same_bits() {
    let mut mesh = torus();
    let mut positions = mesh.positions().to_vec();
    positions[..2].copy_from_slice(&[vec3(-0.0, 1e-45, f32::MAX), vec3(0.1, 7.038531e-26, 1e21)]);
    mesh.set_positions(positions).unwrap();
    let json = as_json(&mesh, &small());
    let read: Vec<[f32; 3]> = from_value(json["positions"].clone()).unwrap();
    assert!(
        bytemuck::cast_slice::<_, u32>(&read) == bytemuck::cast_slice::<_, u32>(mesh.positions())
    );
    assert!(json["cells"] == json!(rows(mesh.cells())));
    assert!(json["neighbors"] == json!(rows(mesh.adjacency().unwrap())));
    assert!(["walls", "cell_ids", "vertex_ids"].iter().all(|key| json.get(key).is_none()));
}

#[test]
fn json_lists_walls_which_have_no_neighbors() {
    let walls = Walls::from(vec![false, false, true, false]);
    let json =
        as_json(&squares(4, 1), &MeshStyle { walls: Some(&walls), path: &[1, 0], ..small() });
    assert_eq!(json["neighbors"], json!([[1], [0], [], []]));
    assert_eq!((&json["walls"], &json["path"]), (&json!([2]), &json!([1, 0])));
}

#[test]
fn json_has_the_ids_of_the_infinite_grid() {
    let mesh = OrganicGrid::new(0).region(Chunk::ORIGIN, 1).unwrap();
    let json = as_json(&mesh, &small());
    for (key, ids) in
        [("cell_ids", mesh.cell_ids()), ("vertex_ids", mesh.vertex_ids().map(bytemuck::cast_slice))]
    {
        let ids = ids.unwrap().iter().map(|id| (id.chunk.q, id.chunk.r, id.index));
        assert!(json[key] == json!(Vec::from_iter(ids)));
    }
}

#[test]
fn no_file_depends_on_the_thread_count() {
    let torus = Plane::new(7.0, 3.0, 90, 70).unwrap().shaped(PlaneShape::Torus).unwrap();
    let style = MeshStyle { pixels: 400, ..small() };
    for (mesh, format) in
        [&torus, &squares(50, 45)].into_iter().flat_map(|mesh| FORMATS.map(|to| (mesh, to)))
    {
        let [one, three] =
            [1, 3].map(|count| with_threads(count, || encoded(mesh, &style, format)));
        assert!(one == three, "{format:?}");
    }
}

#[test]
fn a_style_that_does_not_fit_is_refused() {
    let walls = Walls::new(3).unwrap();
    for (style, words) in [
        (MeshStyle { walls: Some(&walls), ..small() }, "walls has 3 items"),
        (MeshStyle { cell_colors: Some(&[]), ..small() }, "cell_colors has 0 items"),
        (MeshStyle { path: &[0, 4], ..small() }, "cell 4 is out of range"),
    ] {
        for format in FORMATS {
            assert_refused(io::write_mesh(&squares(2, 2), &style, format, &mut Vec::new()), words);
        }
    }
}
