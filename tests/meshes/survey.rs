//! Models that lie far from zero.

use std::fs;

use quadrille::Mesh;
use quadrille::glam::{DVec3, dvec3, vec3};
use quadrille::io::{Format, Up, read_model, read_obj};
use quadrille::mesh::{Relax, Relaxation};
use serde_json::{Value, json};

use crate::support::{Run, assert_refused};
use crate::{encoded, obj, obj_text, small, squares};

const SURVEYED: &str = "v 500000 0 5000000;v 500000.2 0 5000000;v 500000 0 4999999.8;f 1 2 3";

fn vertices(file: &[u8]) -> Vec<Vec<f64>> {
    let lines = str::from_utf8(file).unwrap().lines().filter_map(|line| line.strip_prefix("v "));
    lines.map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect()
}

#[test]
fn survey_coordinates_keep_their_area_and_their_numbers_in_every_format() {
    let mesh = obj(SURVEYED);
    assert!((mesh.area() - 0.02).abs() < 1e-8);
    let through_gltf = read_model(&encoded(&mesh, &small(), Format::Glb), Up::Y).unwrap().mesh;
    for mesh in [&mesh, &through_gltf] {
        let written = encoded(mesh, &small(), Format::Obj);
        assert_eq!(vertices(&written), vertices(obj_text(SURVEYED).as_bytes()));
    }
    let json: Value = serde_json::from_slice(&encoded(&mesh, &small(), Format::Json)).unwrap();
    assert_eq!(json["origin"], json!([5e5, -5e6, 0.0]));
    assert_eq!(json["positions"][1][0], f64::from(0.2_f32));
}

#[test]
fn millimeters_come_back_from_a_wide_survey_with_a_stray_vertex() {
    let grid = squares(30, 30);
    let mut text = String::new();
    for (at, vertex) in grid.positions().iter().zip(0..) {
        let at = at.as_dvec3() * 50.001
            + dvec3(431_207.123, 6_702_113.457, 88.0 + 0.013 * f64::from(vertex));
        text += &format!("v {:.3} {:.3} {:.3}\n", at.x, at.z, -at.y);
    }
    text += "v 0 0 0\n";
    for cell in grid.cells().iter() {
        text += &format!("f {} {} {} {}\n", cell[0] + 1, cell[1] + 1, cell[2] + 1, cell[3] + 1);
    }
    let mesh = read_obj(text.as_bytes()).unwrap();
    assert_eq!(vertices(&encoded(&mesh, &small(), Format::Obj)), vertices(text.as_bytes()));
}

#[test]
fn there_is_no_origin_where_f32_holds_the_detail() {
    for text in [
        "v 20.123456789012 0 0;v 21.1 0 0;v 20.1 0 -1.1;f 1 2 3",
        "v 500000 0 5000000;v 500001 0 5000000;v 500000 0 4999999;f 1 2 3",
        "v -90000.1 0 0;v 90000.1 0 0;v 0.1 0 -90000.1;f 1 2 3",
    ] {
        assert_eq!(obj(text).origin(), DVec3::ZERO, "{text}");
    }
}

#[test]
fn a_model_too_wide_for_any_origin_says_so() {
    let text = obj_text(&format!("T;f 1 2 3;{}", SURVEYED.replace("f 1 2 3", "f 4 5 6")));
    assert!(read_model(text.as_bytes(), Up::Y).unwrap().left_out[0].contains("last digits"));
}

#[test]
fn steps_keep_the_origin_and_get_one_where_they_need_it() {
    let mesh = obj(SURVEYED);
    let steps = [mesh.weld(0.0), mesh.pair(1), mesh.ortho(), mesh.dual(), mesh.triangulate()];
    for made in steps.into_iter().chain([mesh.submesh(&[0]), mesh.split_for_drawing()]) {
        assert_eq!(made.unwrap().origin(), dvec3(5e5, -5e6, 0.0));
    }
    let folder = tempfile::tempdir().unwrap();
    let whole = obj_text("v 0 0 5000000;v 1 0 5000000;v 0 0 4999999;f 1 2 3");
    fs::write(folder.path().join("a.obj"), whole).unwrap();
    Run::new(folder.path(), "mesh a.obj --ortho -o b.obj --json").json();
    let center = &vertices(&fs::read(folder.path().join("b.obj")).unwrap())[3];
    assert!((center[2] - (5e6 - 1.0 / 3.0)).abs() < 1e-6, "{center:?}");
}

#[test]
fn a_step_that_rounding_would_spoil_is_refused_until_the_mesh_is_recentered() {
    let near = squares(4, 4).triangulate().unwrap();
    let (mut far, shift) = (near.clone(), vec3(5e5, -5e6, 0.0));
    far.set_positions(near.positions().iter().map(|&at| at + shift).collect()).unwrap();
    let relax = |mesh: &Mesh| {
        let (mut mesh, relaxation) = (mesh.clone(), Relaxation::Laplacian);
        mesh.relax(Relax { relaxation, pin_border: false, ..Default::default() }).map(|()| mesh)
    };
    let mut centered = far.clone();
    centered.recenter().unwrap();
    for step in [Mesh::ortho, Mesh::dual, relax] {
        assert_refused(step(&far), "recenter it first");
        let (right, made) = (step(&near).unwrap(), step(&centered).unwrap());
        assert_eq!(right.cells(), made.cells());
        for (right, at) in right.positions().iter().zip(made.positions()) {
            assert!(
                (made.origin() + at.as_dvec3()).distance(right.as_dvec3() + shift.as_dvec3())
                    < 1e-4
            );
        }
    }

    // The centers and midpoints of these squares fit, so there is nothing to refuse.
    let mut squares = squares(4, 4);
    squares.set_positions(near.positions().iter().map(|&at| at * 2.0 + shift).collect()).unwrap();
    assert_eq!(squares.ortho().map(|quads| quads.area()), Ok(64.0));
}
