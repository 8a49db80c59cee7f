//! Reading OBJ, and reading back what is written.

use proptest::prelude::*;
use quadrille::glam::{Vec3, vec2, vec3};
use quadrille::grid::{Plane, PlaneShape};
use quadrille::io::{Format, Up, load_obj, read_model, read_obj};
use quadrille::{Color, Mesh, NONE};

use crate::support::{self, assert_refused, seeded, with_threads};
use crate::{encoded, obj, obj_text, rows, small};

const VERTICES: &str = "v 0 0 0\nv 1 0 0\nv 1 2 -3\n";
const CLEAN: &str = "v 0 0 0\nv 1 0 0\nv 1 2 -3\nf 1 2 3\n";

#[track_caller]
fn read(text: &str) -> Mesh {
    read_obj(text.as_bytes()).unwrap()
}

#[test]
fn y_up_becomes_z_up() {
    assert_eq!(read(CLEAN).positions()[2], vec3(1.0, 3.0, 2.0));
}

#[test]
fn negative_indices_count_back_from_the_vertices_so_far() {
    let mesh = read(&format!("{VERTICES}f -3 -2 -1\n").repeat(2));
    assert_eq!(rows(mesh.cells()), [[0, 1, 2], [3, 4, 5]]);
}

#[test]
fn a_file_as_people_save_it_is_the_same_as_a_clean_one() {
    for text in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "   ").replace('\n', " \t\n\n  "),
        CLEAN.replace('\n', " # a note\n"),
        CLEAN.replace('\n', "#\n"),
        CLEAN.trim_end().to_owned(),
        CLEAN.to_uppercase(),
        "v +0 -0. .0\nv 1e0 0E5 0.000000000000000000000000\nv 01 2.0 -30e-1 1\nf +1 02 3"
            .to_owned(),
        format!("f 1 2 3\n{VERTICES}"),
    ] {
        assert_eq!(read(&text), read(CLEAN), "{text:?}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"# caf\xe9\n", CLEAN.as_bytes()].concat();
    assert_eq!([utf16, latin1].map(|bytes| read_obj(&bytes).unwrap()), [read(CLEAN), read(CLEAN)]);
}

#[test]
fn a_backslash_continues_a_statement_but_not_a_comment() {
    for text in [
        format!("{VERTICES}f 1 \\\n2\\\r\n 3\n"),
        format!("{VERTICES}f 1 2 \\  \n3 \\"),
        format!("# from C:\\models\\\n{CLEAN}"),
        format!("{VERTICES}bevel on \\\n f 3 2 1\nf 1 2 3 # the end \\\n"),
        format!("mtllib ..\\textures\\a.mtl\n{CLEAN}"),
    ] {
        assert_eq!(read(&text), read(CLEAN), "{text:?}");
    }
}

#[test]
fn the_geometry_loads_whatever_else_is_there() {
    for rest in [
        "mtllib missing.mtl\nusemtl (null)\no\ns off\nf 1 2 3\ng b c",
        "f 1/1/1 2/1/1 3/1/1",
        "f 1//1 2//1 3//1",
        "f 1/ 2// 3/9/",
        "vn nan nan nan\nf 1//1 2//1 3//1",
        "vn -nan(ind) -nan(ind) -nan(ind)\nf 1//1 2//1 3//1",
        "vn -1.#IND00 -1.#IND00 -1.#IND00\nf 1//1 2//1 3//1",
        "vn 1.#QNAN0 0 0\nvt 1.#INF00e+000 1.#J\nf 1/1/1 2/1/1 3/1/1",
        "l 1 2 3\np 1\nvp 0.5\nf 1 2 3",
    ] {
        assert_eq!(read(&format!("{VERTICES}{rest}")), read(CLEAN), "{rest:?}");
    }
}

#[test]
fn colors_after_a_vertex_are_shares_or_bytes() {
    for color in ["1 0.2 0", "255 51 0", "1 0.2 0 1"] {
        let mesh = read(&format!("v 0 0 0\nv 1 0 0 {color}\nv 1 2 -3\nf 1 2 3"));
        let white = Color::rgb(255, 255, 255);
        assert_eq!(mesh.colors().unwrap(), [white, Color::rgb(255, 51, 0), white]);
        assert_eq!(mesh.positions(), read(CLEAN).positions());
    }
}

#[test]
fn bright_colors_are_not_taken_for_bytes() {
    let text = obj_text("v 0 0 0 2 2 2;v 1 0 0 1 0.5 0.25;v 0 0 -1 0.8 0.8 0.8;f 1 2 3");
    let model = read_model(text.as_bytes(), Up::Y).unwrap();
    let colors = [Color::rgb(255, 255, 255), Color::rgb(255, 128, 64), Color::rgb(204, 204, 204)];
    assert_eq!(model.mesh.colors().unwrap(), colors);
    assert!(model.left_out[0].contains("brighter than white"));
    assert_eq!(obj("v 0 0 0 1 0 1").colors().unwrap(), [Color::rgb(255, 0, 255)]);
}

#[test]
fn every_corner_keeps_its_uv_and_the_cells_stay_neighbors() {
    let mesh = obj("T;v 1 0 -1;vt 0.1 0.5;vt 0.9 0.5;f 1/1 2/1 3/1;f 2/2 4/2 3/2");
    let uvs = [[vec2(0.1, 0.5); 3], [vec2(0.9, 0.5); 3]].concat();
    for mesh in [&mesh, &read_obj(&encoded(&mesh, &small(), Format::Obj)).unwrap()] {
        assert_eq!(mesh.corner_uvs().unwrap().unwrap(), uvs);
        assert_eq!((mesh.vertex_count(), mesh.adjacency().unwrap().of(0)), (4, &[1][..]));
    }
}

#[test]
fn faces_without_uvs_or_normals_take_nothing_from_those_that_have_them() {
    let mesh = obj("T;v 1 0 -1;vt 0.5 1;vn 2 0 0;f 2 4 3;f 1/1/1 2/-1/-1 3/1/1;f 3 2 1");
    let normals = [[Vec3::Z; 3], [Vec3::X; 3], [Vec3::NEG_Z; 3]].concat();
    assert_eq!(mesh.corner_normals().unwrap().unwrap(), normals);
    assert_eq!(mesh.corner_uvs().unwrap().unwrap()[2..4], [vec2(0.0, 0.0), vec2(0.5, 1.0)]);
}

#[test]
fn a_hash_after_a_number_is_still_a_comment() {
    assert_eq!(obj("v 0 0 1.#note;v 0 0 1.# INDEX"), obj("v 0 0 1;v 0 0 1"));
}

#[test]
fn objects_and_materials_name_the_faces_after_them() {
    let mesh =
        obj("T;f 1 2 3;o empty;o big \\;door # oak;usemtl Material #25;f 1 2 3;o b;f 1 2 3;\
                    usemtl (null);o big door;f 1 2 3");
    assert_eq!(mesh.objects(), ["big door", "b"]);
    assert_eq!(mesh.cell_objects().unwrap(), [NONE, 0, 1, 0]);
    assert_eq!(mesh.materials()[0].name, "Material #25");
    assert_eq!(mesh.cell_materials().unwrap(), [NONE, 0, 0, NONE]);
    assert_eq!(read_obj(&encoded(&mesh, &small(), Format::Obj)).unwrap(), mesh);
    assert_eq!(obj("g default;T;g wall;f 1 2 3").objects(), ["wall"]);
}

#[test]
fn what_is_skipped_is_listed() {
    for (rest, phrase) in [
        ("l 1 2", "lines"),
        ("p 1", "points"),
        ("curv 0 1 1 2", "\"curv\" statements"),
        ("s 1;f 1 2 3", "smoothing groups"),
        ("o a;g b;f 1 2 3", "groups within objects"),
        ("vt 0 0 1;f 1/1 2/1 3/1", "the third coordinate of UVs"),
        ("vt 0 0;f 1/1 2/1 3/2", "UVs or normals that faces name and the file lacks"),
        ("vn 0 1 0", "UVs or normals that no face uses"),
        ("v 0 0 0 1 1 1 0.5", "the weight or the opacity after a vertex"),
    ] {
        let text = obj_text(&format!("T;s off;{rest}"));
        assert_eq!(read_model(text.as_bytes(), Up::Y).unwrap().left_out, [phrase]);
    }
}

#[test]
fn a_broken_file_names_its_line_and_the_cause() {
    for (line, cause) in [
        ("v 1,5 0 0", "'1,5' has a decimal comma"),
        ("vt 0,5 0", "decimal comma"),
        ("v 1 2", "2 numbers"),
        ("v 1 2 3 4 5", "5 numbers"),
        ("v 1 two 3", "'two' is not a number"),
        ("v 1.5.2 0 0", "not a number"),
        ("v - 0 0", "not a number"),
        ("v 1e39 0 0", "not finite"),
        ("v nan 0 0", "not finite"),
        ("v 0 0 -1.#IND00", "not finite"),
        ("v 0 -nan(ind) 0", "not finite"),
        ("v1 2 3", "keyword"),
        ("f 1 2", "2 corners"),
        ("f 0 1 2", "'0' names no vertex"),
        ("f 1 2 4", "'4' names no vertex"),
        ("f 1 2 -4", "'-4' names no vertex"),
        ("f 1 2 4294967297", "names no vertex"),
        ("f 1 2 99999999999999999999999", "names no vertex"),
        ("f 1 2 3.0", "not a corner"),
        ("f 1/1/1/1 2 3", "not a corner"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("{VERTICES}\n{line}\nf 1 2 3\n").replace('\n', end);
            assert_refused(read_obj(text.as_bytes()), "line 5: ");
            assert_refused(read_obj(text.as_bytes()), cause);
        }
    }
    assert_refused(read_obj(b""), "no `v` line");
    assert_refused(read_obj(b"\x89PNG\r\n"), "line 1");
    assert_refused(load_obj("no-such-file.obj"), "cannot read no-such-file.obj");
}

#[test]
fn a_large_mesh_survives_a_round_trip_with_its_attributes() {
    let mut mesh = Plane::new(7.0, 3.0, 257, 257).unwrap().shaped(PlaneShape::Torus).unwrap();
    mesh.color_randomly(1).unwrap();
    for threads in [1, 3] {
        let back =
            with_threads(threads, || read_obj(&encoded(&mesh, &small(), Format::Obj)).unwrap());
        assert!(back.vertex_count() == 66_049 && back == mesh);
    }
}

#[test]
fn a_large_file_reads_the_same_on_any_thread_count() {
    let group = |at: usize| {
        let [a, b, c] = [1, 2, 3].map(|step| 3 * at + step);
        let color = if at % 5000 == 4999 { "1 0 0" } else { "" };
        format!(
            "o part {}\nusemtl {}\nv {at} 0 0\nv 0 \\\r\n1 \\ \n0 {color}\nv 0 0 1\nvt {at} 0\nf {a}/{2} \\\n{b}/{2} {c}/{2}\n",
            at / 700,
            at % 3,
            at + 1
        )
    };
    let [start, end] = [0..9000, 9000..14_000].map(|groups| String::from_iter(groups.map(group)));
    for (middle, cells) in [
        ("", Ok(14_000)),
        ("f -1 -2 -3\n", Ok(14_001)),
        ("f 27000/-1 26999/-1 26998/-1\n", Ok(14_001)),
        ("f 1 2 42000\n", Ok(14_001)),
        ("f 1 2 42001\n", Err("line 90001: '42001' names no vertex")),
        ("v 1,5 0 0\n", Err("line 90001: '1,5'")),
    ] {
        let text = format!("{start}{middle}{end}");
        let [one, three] = [1, 3].map(|count| with_threads(count, || read_obj(text.as_bytes())));
        assert!(one == three, "{middle}");
        match cells {
            Ok(cells) => assert_eq!(three.unwrap().cell_count(), cells),
            Err(words) => assert_refused(three, words),
        }
    }
}

#[test]
fn uvs_and_normals_each_survive_a_round_trip_alone() {
    let (mut with_uvs, mut with_normals) = (read(CLEAN), read(CLEAN));
    with_uvs.set_uvs(vec![vec2(0.1, 0.2), vec2(3.0, -1.0), vec2(0.0, 1.0)]).unwrap();
    with_normals.smooth_normals().unwrap();
    for mesh in [with_uvs, with_normals] {
        assert_eq!(read_obj(&encoded(&mesh, &small(), Format::Obj)).unwrap(), mesh);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_number_is_read_as_the_standard_library_reads_it(
        number in r"[-+]?([0-9]{1,9}\.?|[0-9]{0,6}\.[0-9]{1,20})([eE][-+]?[0-2]?[0-9])?",
    ) {
        let mesh = read(&format!("v {number} {number} 0\n{VERTICES}# and room to read ahead"));
        assert_eq!(mesh.positions()[0].x, number.parse::<f32>().unwrap());
    }

    #[test]
    fn any_float_survives_a_round_trip(bits: [u32; 3]) {
        let at = Vec3::from(bits.map(f32::from_bits)).map(|x| if x.is_finite() { x } else { 0.0 });
        let mesh = Mesh::from_triangles(vec![at], vec![]).unwrap();
        assert_eq!(read_obj(&encoded(&mesh, &small(), Format::Obj)).unwrap(), mesh);
    }

    #[test]
    fn damage_gives_a_valid_mesh_or_a_line(
        edits in prop::collection::vec((0..60usize, prop::sample::select(b"vft n/-+.,e019#\\\r\n\0\xff".to_vec())), 1..5),
    ) {
        let mut bytes = format!("{VERTICES}vt 0 1\nvn 0 1 0\nf 1/1/1 -2/1/1 3/1/1\nv 1 1 1 1 1 1").into_bytes();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        match read_obj(&bytes) {
            Ok(mesh) => drop(Mesh::from_cells(mesh.positions().to_vec(), mesh.cells().iter()).unwrap()),
            refusal => assert_refused(refusal, "line"),
        }
    }
}

#[test]
#[cfg_attr(not(test_data), ignore = "QUADRILLE_TEST_DATA is not set")]
fn public_files_have_their_published_counts_and_survive_a_round_trip() {
    let files = [
        ("cornell_box.obj", 76, 18, Some(29)),
        ("nav_test.obj", 884, 792, None),
        ("negative_indices.obj", 8, 6, None),
        ("undulating.obj", 2800, 5202, None),
        ("wallhole.obj", 92, 13, Some(35)),
    ];
    assert_eq!(std::fs::read_dir(support::data("obj")).unwrap().count(), files.len());
    let load = |name| load_obj(support::data("obj").join(name)).unwrap();
    for (name, vertices, cells, welded) in files {
        let mesh = load(name);
        assert_eq!((mesh.vertex_count(), mesh.cell_count()), (vertices, cells), "{name}");
        assert!(
            welded.is_none_or(|count| mesh.weld(0.0).unwrap().vertex_count() == count),
            "{name}"
        );
        assert!(read_obj(&encoded(&mesh, &small(), Format::Obj)).unwrap() == mesh, "{name}");
        assert!((mesh.triangulate().unwrap().area() / mesh.area() - 1.0).abs() < 0.01, "{name}");
    }
    assert_eq!(load("undulating.obj").border_edge_count().unwrap(), 196);
}
