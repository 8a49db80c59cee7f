//! `quadrille grid`, `plane` and `mesh`.

use std::fs;

use quadrille::glam::vec2;
use quadrille::grid::{Plane, PlaneShape, TriangleGrid};
use quadrille::io::{self, Drawing, Format, MeshStyle};
use quadrille::mesh::{Relax, Walls};
use quadrille::{Color, Mesh};
use serde_json::{Value, json};

use crate::support::Run;
use crate::support::image::Image;
use crate::{obj_text, small, squares};

fn summary(arguments: &str) -> Value {
    Run::new(".".as_ref(), &format!("{arguments} --json")).json()
}

/// The file that a command writes.
fn written(arguments: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    Run::new(folder.path(), &format!("{arguments} --json -o {name}")).json();
    fs::read(folder.path().join(name)).unwrap()
}

fn made(arguments: &str) -> Mesh {
    io::read_obj(&written(arguments, "a.obj")).unwrap()
}

#[test]
fn the_classic_grid_has_its_counts() {
    assert_eq!(
        summary("grid triangle --size 20,10 --cell 64,64"),
        json!({"vertices": 121, "cells": 200, "border_edges": 40, "area": 409_600.0, "walls": 0, "links": 280})
    );
    let run = Run::new(".".as_ref(), "grid SQUARE --size 3,2");
    assert_eq!(run.stdout, "12 vertices, 6 cells, 10 border edges, area 6, 0 walls, 7 links\n");
    assert_eq!(run.stderr, "");
}

#[test]
fn the_classic_picture_has_its_colors_dots_links_and_outlines() {
    let command = "grid triangle --size 20,10 --cell 64,64 --walls 50 --seed 0 --links";
    let image = Image::new(&written(command, "grid.png"));
    let mesh = TriangleGrid::rectangle(20, 10, vec2(64.0, 64.0)).unwrap().mesh().unwrap();
    let walls = Walls::random(200, 50, 0).unwrap();
    let frame = Drawing::of_mesh(&mesh, &MeshStyle::default(), Format::Svg).unwrap();
    let shown = |at: quadrille::glam::Vec3| image.at(frame.to_pixels(at.truncate()));
    let center = |cell| mesh.center(cell).unwrap();
    assert_eq!(image.pixels[0], Color::rgb(200, 200, 200));
    for cell in 0..200 {
        let corner = mesh.positions()[mesh.cells().of(cell)[0] as usize];
        let fill = match (walls.is_wall(cell), (cell % 20 + cell / 20) % 2) {
            (true, _) => Color::rgb(40, 20, 30),
            (false, 0) => Color::rgb(60, 189, 88),
            (false, _) => Color::rgb(189, 60, 60),
        };
        assert_eq!(shown(center(cell).midpoint(corner)), fill, "cell {cell}");
        assert_eq!(shown(center(cell)).b > 200, !walls.is_wall(cell), "a dot on cell {cell}");
        for &other in mesh.adjacency().unwrap().of(cell) {
            let (between, open) =
                (shown(center(cell).midpoint(center(other))), |at| !walls.is_wall(at));
            assert!(if open(cell) && open(other) { between.b > 200 } else { between.g < 130 });
        }
    }
}

#[test]
fn grids_come_as_hexagons_flat_topped_and_centered() {
    assert_eq!(summary("grid triangle --hexagon 4 --cell 0.5")["cells"], 96);
    let (min, max) = made("grid hex --hexagon 0 --flat --cell 2 --center -3,2").bounds().unwrap();
    assert_eq!((min.x, max.x), (-5.0, -1.0));
}

#[test]
fn a_path_goes_round_walls_by_links() {
    let command = "grid square --size 12,9 --cell 2 --walls 25 --seed 4";
    let file: Value = serde_json::from_slice(&written(command, "a.json")).unwrap();
    let neighbors: Vec<Vec<usize>> = serde_json::from_value(file["neighbors"].clone()).unwrap();
    let start = neighbors.iter().position(|cells| cells.len() == 4).unwrap();
    let mut steps = vec![None; 108];
    let mut queue = std::collections::VecDeque::from([(start, 0.0)]);
    while let Some((cell, cost)) = queue.pop_front() {
        if steps[cell].is_none() {
            steps[cell] = Some(cost);
            queue.extend(neighbors[cell].iter().map(|&next| (next, cost + 2.0)));
        }
    }
    let wall = file["walls"][0].as_u64().unwrap() as usize;
    for goal in [start, wall, 11, 60, 96, 107] {
        let found = summary(&format!("{command} --from {start} --to {},{}", goal % 12, goal / 12));
        assert_eq!(
            (found["found"] == true, found["cost"].as_f64()),
            (steps[goal].is_some(), steps[goal])
        );
        let path: Vec<usize> = serde_json::from_value(found["path"].clone()).unwrap();
        assert!(path.windows(2).all(|step| neighbors[step[0]].contains(&step[1])));
        assert_eq!(path.first().zip(path.last()), steps[goal].map(|_| (&start, &goal)));
    }
    assert_eq!(
        summary("grid hex --hexagon 2 --from -2,0 --to 2,0")["path"],
        json!([7, 8, 9, 10, 11])
    );
}

#[test]
fn a_plane_is_the_librarys_and_its_terrain_follows_the_seed() {
    let cone = Plane::new(6.0, 8.0, 9, 5).unwrap().shaped(PlaneShape::Cone).unwrap();
    assert_eq!(made("plane --size 6,8 --vertices 9,5 --shape cone"), cone);
    assert_eq!(summary("plane --size 1,1 --vertices 257,257")["vertices"], 66_049);
    let land = |more| {
        made(&format!("plane --size 9,9 --vertices 30,30 --terrain 2 --colors height {more}"))
    };
    let (min, max) = land("").bounds().unwrap();
    assert!(min.z == 0.0 && (max.z - 2.0).abs() < 1e-5 && land("").colors().is_some());
    assert!(land("") == land("--threads 1") && land("") != land("--seed 1"));
}

#[test]
fn terrain_keeps_closed_shapes_closed() {
    for shape in ["sphere", "torus"] {
        let mesh =
            made(&format!("plane --size 9,4 --vertices 30,20 --shape {shape} --terrain 0.2"));
        assert_eq!(mesh.weld(0.0).unwrap().border_edge_count().unwrap(), 0, "{shape}");
    }
}

#[test]
fn mesh_steps_run_in_one_order_and_may_replace_their_input() {
    let folder = tempfile::tempdir().unwrap();
    let (path, hexagon) =
        (folder.path().join("a.obj"), TriangleGrid::hexagon(3, 1.0).unwrap().mesh().unwrap());
    let soup = Mesh::from_triangles(crate::points(&hexagon, hexagon.corners()), (0..162).collect())
        .unwrap();
    io::save_mesh(&soup, &small(), &path).unwrap();
    let steps = "--triangulate --dual --relax square --ortho --pair --seed 5 --weld 0.001";
    let fields = Run::new(folder.path(), &format!("mesh a.obj {steps} -o a.obj --json")).json();
    let mut expected = soup.weld(0.001).unwrap().pair(5).unwrap().ortho().unwrap();
    expected.relax(Relax::default()).unwrap();
    let expected = expected.dual().unwrap().triangulate().unwrap();
    assert_eq!(fields["cells"], expected.cell_count());
    assert!(io::load_obj(&path).unwrap() == expected);
}

#[test]
fn a_file_with_z_up_is_a_floor() {
    let folder = tempfile::tempdir().unwrap();
    let text = obj_text("v 0 0 0;v 4 0 0;v 4 4 0;v 0 4 0;f 1 2 3 4");
    fs::write(folder.path().join("a.obj"), text).unwrap();
    Run::new(folder.path(), "mesh a.obj --up z -o b.obj --json").json();
    let floor = io::load_obj(folder.path().join("b.obj")).unwrap();
    assert_eq!(crate::signed_area(&floor, floor.corners()), 16.0);
}

#[test]
fn what_is_left_out_is_told_and_keeps_the_input_from_being_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (run, at) =
        (|arguments| Run::new(folder.path(), arguments), |name| folder.path().join(name));
    let lined = obj_text("T;f 1 2 3;l 1 2");
    fs::write(at("a.obj"), &lined).unwrap();
    let copy = run("mesh a.obj -o b.obj --json");
    assert_eq!(copy.json()["left_out"], json!(["lines"]));
    assert_eq!(copy.stderr, "warning: left out: lines\n");
    let refusal = run("mesh a.obj -o ./a.obj");
    assert!(refusal.status == 1 && refusal.stderr.contains("and lose: lines"));
    assert_eq!(fs::read_to_string(at("a.obj")).unwrap(), lined);
    assert_eq!(run("mesh b.obj -o b.obj").stderr, "");

    fs::write(at("c.obj"), obj_text("# mine;mtllib c.mtl;T;usemtl m;f 1 2 3")).unwrap();
    fs::write(at("c.mtl"), "newmtl m\nmap_Kd c.png").unwrap();
    fs::write(at("c.png"), b"\x89PNG").unwrap();
    assert!(run("mesh c.obj -o c.png").stderr.contains("c.png is a part of the model"));
    let replaced = run("mesh c.obj --ortho -o c.obj");
    assert_eq!(replaced.stderr, "warning: in the replaced input, comments are not kept\n");
    assert_eq!((replaced.status, fs::read(at("c.png")).unwrap()), (0, b"\x89PNG".to_vec()));
}

#[test]
fn bad_input_has_status_1_and_bad_usage_2_and_neither_touches_the_output() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.obj"), "v 0 0 0\nv 1,5 0 0\n").unwrap();
    fs::write(folder.path().join("old.png"), "old").unwrap();
    io::save_mesh(&squares(2, 2).triangulate().unwrap(), &small(), folder.path().join("a.obj"))
        .unwrap();
    for (arguments, status, words) in [
        ("grid hex --size 0,3", 1, "at least 1 column"),
        ("grid hex --size 4294967295,4294967295", 1, "limit"),
        ("grid hex --size 10000,10000", 1, "limit"),
        ("grid hex --size 3,3 --cell nan", 1, "the edge is NaN"),
        ("grid hex --size 3,3 --cell -1,2", 1, "width is -1"),
        ("grid hex --size 3,3 --walls 100000001", 1, "limit"),
        ("grid hex --size 3,3 --from 0 --to 9", 1, "cell 9"),
        ("grid hex --size 3,3 --from -1,0 --to 0", 1, "no cell -1,0"),
        ("grid hex --size 3,3 --pixels 0", 1, "1 pixel"),
        ("grid hex --size 3,3 --pixels 32769", 1, "limit"),
        ("grid square --hexagon 2", 1, "no hexagon"),
        ("grid square --size 2,2 --flat", 1, "hexes only"),
        ("grid hex --size 3", 2, "comma"),
        ("grid hex --size 3,3 --from 0", 2, "--to"),
        ("plane --size 1,1 --vertices 1,5", 1, "at least 2 by 2"),
        ("plane --size inf,1 --vertices 5,5", 1, "width is inf"),
        ("plane --size 1,1 --vertices 5,5 --terrain nan", 1, "--terrain is NaN"),
        ("plane --size 1,1 --vertices 5,5 --shape cube", 2, "torus"),
        ("mesh bad.obj", 1, "bad.obj: line 2: '1,5' has a decimal comma"),
        ("mesh missing.obj", 1, "cannot read missing.obj"),
        ("mesh a.obj --weld -1", 1, "tolerance"),
        ("mesh a.obj --relax square", 1, "ortho"),
    ] {
        Run::assert_refused(folder.path(), &format!("{arguments} -o old.png"), status, words);
    }
    assert_eq!(fs::read(folder.path().join("old.png")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}
