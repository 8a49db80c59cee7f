//! Materials and textures in `.mtl` files, and the files that a model may open.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use quadrille::glam::{Vec2, Vec4, vec4};
use quadrille::io::{self, Format, Model, Up};
use quadrille::mesh::{Material, Texture};
use serde_json::{Value, json};

use crate::{encoded, obj_text, small, squares};

pub const PICTURE: &[u8] = b"\x89PNG, or so it starts";

fn put(folder: &Path, name: &str, content: impl AsRef<[u8]>) {
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    fs::write(folder.join(name), content).unwrap();
}

/// A triangle of the material `m`, from this library.
fn load(folder: &Path, library: &str) -> Model {
    put(folder, "a.obj", obj_text(&format!("mtllib {library};T;vt 0 0;usemtl m;f 1/1 2/1 3/1")));
    io::load_model(folder.join("a.obj"), Up::Y).unwrap()
}

fn picture(material: &Material) -> Option<&[u8]> {
    material.texture.as_ref()?.bytes.as_deref().map(Vec::as_slice)
}

#[test]
fn a_library_is_written_again_with_all_its_settings_and_pictures() {
    let (from, to) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    put(from.path(), "maps/old oak.png", PICTURE);
    put(from.path(), "maps/bumps.jpg", b"\xff\xd8\xff bumps");
    let library = "\u{feff}# by hand\r\nnewmtl spare\r\nTr 0.25\r\n\r\nNEWMTL m\r\n\tKd 0.8 0.1 0 # red\r\n\
                   d 0.5\r\nTr 0.9\r\nNs 250\r\nmap_Kd -s 2 2 -clamp on maps\\old oak.png\r\n\
                   map_Bump -bm 3 ./maps/bumps.jpg";
    put(from.path(), "my things.mtl", library);
    let model = load(from.path(), "my things.mtl");
    assert_eq!(model.left_out, [""; 0]);
    let [spare, used] = model.mesh.materials() else { panic!() };
    assert_eq!((spare.color.w, used.color), (0.75, vec4(0.8, 0.1, 0.0, 0.5)));
    assert_eq!(picture(used), Some(PICTURE));

    put(to.path(), "old_oak.png", "another file");
    for _ in 0..2 {
        io::save_mesh(&model.mesh, &small(), to.path().join("b c.obj")).unwrap();
    }
    let written = fs::read_to_string(to.path().join("b_c.mtl")).unwrap();
    let rest = "Ns 250\nmap_Kd -s 2 2 -clamp on old_oak-1.png\nmap_Bump -bm 3 bumps.jpg\n";
    assert!(written.contains(rest), "{written}");
    assert_eq!(fs::read(to.path().join("old_oak.png")).unwrap(), b"another file");
    assert_eq!(fs::read_dir(to.path()).unwrap().count(), 5);
    let again = io::load_obj(to.path().join("b c.obj")).unwrap();
    assert_eq!(picture(&again.materials()[1]), Some(PICTURE));

    let (_, theirs) = tobj::load_obj(to.path().join("b c.obj"), &Default::default()).unwrap();
    assert_eq!(theirs.unwrap()[1].diffuse, Some([0.8, 0.1, 0.0]));
    let lost = io::left_out(&again, Format::Glb);
    assert_eq!(lost, ["settings of materials other than color and texture"]);
    assert!(io::left_out(&again, Format::Obj).is_empty());
}

#[test]
fn nothing_outside_the_models_folder_is_opened() {
    let top = tempfile::tempdir().unwrap();
    let folder = top.path().join("model");
    put(top.path(), "private.png", PICTURE);
    put(top.path(), "private.mtl", "newmtl m\nKd 1 0 0");
    put(&folder, "notes.png", "not a picture");
    let mut paths = ["../private", "..\\private", "maps/../../private"].map(String::from).to_vec();
    paths.push(top.path().join("private").display().to_string());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(top.path(), folder.join("link")).unwrap();
        paths.push("link/private".to_owned());
    }
    for path in paths {
        let model = load(&folder, &format!("{path}.mtl"));
        assert_eq!(model.mesh.materials()[0].color, Vec4::ONE);
        assert!(model.left_out[0].contains("outside the model's folder"), "{path}");
        let written = String::from_utf8(encoded(&model.mesh, &small(), Format::Obj)).unwrap();
        assert!(written.contains(&format!("mtllib {path}.mtl\n")));

        put(&folder, "a.mtl", format!("newmtl m\nmap_Kd {path}.png"));
        let model = load(&folder, "a.mtl");
        let texture = Texture { path: format!("{path}.png"), bytes: None };
        assert_eq!(model.mesh.materials()[0].texture, Some(texture));
        assert!(model.check_saving(folder.join("a.obj")).is_ok(), "the path is not lost");
    }
    put(&folder, "a.mtl", "newmtl m\nmap_Kd notes.png");
    assert_eq!(picture(&load(&folder, "a.mtl").mesh.materials()[0]), None);
}

#[test]
fn a_fault_in_a_library_is_told_and_the_rest_is_read() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "a.mtl", "newmtl m\nKd 0,5 0,5 0,5\nd 0.5");
    let model = load(folder.path(), "missing.mtl a.mtl");
    assert_eq!(model.mesh.materials()[0].color, vec4(1.0, 1.0, 1.0, 0.5));
    assert!(model.left_out[0].starts_with("\"Kd 0,5 0,5 0,5\" of the material \"m\""));
    assert!(model.left_out[1].contains("\"missing.mtl\", since it is not there"));
    put(folder.path(), "a.mtl", "");
    assert!(load(folder.path(), "a.mtl").left_out[0].contains("\"m\", which no .mtl file defines"));
}

#[test]
fn names_and_paths_stay_text_in_every_format() {
    let names = ["a\nf 1 2 3", "a_f 1 2 3", "ends \\", "x # y", "(null)", "\"é\" <b>", ""];
    let mut mesh = squares(7, 1);
    mesh.set_uvs(vec![Vec2::ZERO; 16]).unwrap();
    let mut materials = names.map(|name| Material::new(name, Vec4::ONE));
    let texture = |path: &str, bytes| Some(Texture { path: path.to_owned(), bytes });
    materials[0].texture = texture("../../up.png", Some(Arc::new(PICTURE.to_vec())));
    materials[1].texture = texture("data:a b\nnewmtl c", None);
    mesh.set_materials(materials.into(), (0..7).collect()).unwrap();
    mesh.set_objects(names.map(String::from).into(), (0..7).collect()).unwrap();

    let folder = tempfile::tempdir().unwrap();
    io::save_mesh(&mesh, &small(), folder.path().join("a.obj")).unwrap();
    assert_eq!(fs::read(folder.path().join("up.png")).unwrap(), PICTURE);
    let back = io::load_obj(folder.path().join("a.obj")).unwrap();
    assert_eq!((back.cells(), back.cell_materials()), (mesh.cells(), mesh.cell_materials()));
    let safe = ["a_f 1 2 3", "a_f 1 2 3.001", "ends _", "x _ y", "(null).001", names[5], "object"];
    assert_eq!((back.objects(), back.materials().len()), (&safe.map(String::from)[..], 7));
    assert_eq!(io::left_out(&mesh, Format::Obj).len(), 5);

    let back = io::read_model(&encoded(&mesh, &small(), Format::Glb), Up::Y).unwrap().mesh;
    assert_eq!(back.objects(), names);
    for (ours, theirs) in mesh.materials().iter().zip(back.materials()) {
        assert_eq!((&ours.name, &ours.texture), (&theirs.name, &theirs.texture));
    }
    let file: Value = serde_json::from_slice(&encoded(&mesh, &small(), Format::Json)).unwrap();
    assert_eq!(
        (&file["objects"], &file["materials"][5]["name"]),
        (&json!(names), &json!(names[5]))
    );
}
