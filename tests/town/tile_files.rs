//! Tile sets as one file, and what is reported of a set.
#![allow(unsafe_code)]

use std::fmt::Write;
use std::fs;

use quadrille::ffi::*;
use quadrille::glam::Vec3;
use quadrille::io::{self, Format, MeshStyle};
use quadrille::tiles::TileSet;
use serde_json::{Value, json};

use super::brute::open_edges;
use super::support::assert_refused;
use super::support::c::{made, take_bytes};
use super::surface::{boxes, classes, name_of};
use super::*;

/// Random blocks away from the border of some squares.
pub fn town(tiles: &TileSet) -> Mesh {
    let ground = squares(7);
    let (inner, mut blocks) = (inner_vertices(&ground), Blocks::new(ground, 1.0).unwrap());
    scatter(&mut blocks, inner, 4, 0.5, &mut Random::new(1));
    blocks.mesh(tiles, Chunk::ORIGIN).unwrap()
}

/// An object of an OBJ file, with two opposite corners of its cube joined by a line if `is_marked`.
fn object(name: &str, mesh: &Mesh, place: Vec3, is_marked: bool) -> String {
    let vertex = |at: Vec3| format!("v {:.6} {:.6} {:.6}\n", at.x, at.z, -at.y);
    let mut text = format!("o {name}\n");
    for face in mesh.cells().iter() {
        text.extend(face.iter().map(|&at| vertex(mesh.positions()[at as usize] + place)));
        let corners = (1..=face.len()).rev().map(|back| format!(" -{back}"));
        writeln!(text, "f{}", String::from_iter(corners)).unwrap();
    }
    if is_marked { text + &vertex(place) + &vertex(place + 1.0) + "l -2 -1\n" } else { text }
}

fn box_file(mut place: impl FnMut(u8) -> Vec3, is_marked: bool) -> String {
    classes().map(|it| object(&name_of(it), &boxes(it), place(it), is_marked)).collect()
}

fn warnings(text: &str) -> Vec<String> {
    io::read_tiles(text.as_bytes()).unwrap().1
}

#[test]
fn a_saved_file_builds_the_same_closed_town_without_a_warning() {
    let (folder, tiles) = (tempfile::tempdir().unwrap(), TileSet::built_in().unwrap());
    // For each color, the middles of its triangles by their areas, which no order of faces changes.
    let look = |mesh: Mesh| {
        assert!(mesh.materials().is_empty());
        let mut sums = std::collections::BTreeMap::<[u8; 4], DVec3>::new();
        for triangle in mesh.triangles().unwrap() {
            let [a, b, c] = triangle.map(|at| mesh.positions()[at as usize].as_dvec3());
            let color = bytemuck::cast(mesh.colors().unwrap()[triangle[0] as usize]);
            *sums.entry(color).or_default() += (a + b + c) * (b - a).cross(c - a).length();
        }
        sums
    };
    let expected = look(town(&tiles));
    for name in ["tiles.glb", "Tiles.OBJ"] {
        let file = folder.path().join(name);
        io::save_tiles(&tiles, &file).unwrap();
        let (again, warnings) = io::load_tiles_checked(&file).unwrap();
        assert_eq!((again.tiles().len(), warnings), (tiles.tiles().len(), Vec::new()));
        assert_eq!(open_edges(&town(&again), 0.0), 0);
        let found = look(town(&again));
        assert!(found.keys().eq(expected.keys()));
        assert!(
            found.values().zip(expected.values()).all(|(a, b)| a.distance(*b) < 3e-3 * b.length())
        );
        assert_refused(io::save_tiles(&tiles, &file), "choose a new name");
    }
    assert_refused(io::save_tiles(&tiles, folder.path().join("tiles.gltf")), "name it .glb");
}

#[test]
fn tiles_of_an_obj_file_are_found_wherever_they_lie() {
    let home = town(&io::read_tiles(box_file(|_| Vec3::ZERO, false).as_bytes()).unwrap().0);
    assert!(home.cell_count() > 500 && open_edges(&home, 0.0) == 0);
    let mut random = Random::new(2);
    let anywhere = box_file(|_| (direction(&mut random) * 90.0).as_vec3(), true);
    let in_rows = box_file(|it| vec3(f32::from(it % 16), -f32::from(it / 16), 0.0) * 3.0, false);
    // Without lines, a tile that crosses its cube's sides in all three directions is told by those.
    let dragged = box_file(|it| if it == 1 { vec3(7.31, -2.77, 4.1) } else { Vec3::ZERO }, false);
    let windows = format!("\u{feff}{}", anywhere.replace('\n', "\r\n").replace("o ", "g "));
    for text in [anywhere, in_rows, dragged, windows] {
        let (tiles, warnings) = io::read_tiles(text.as_bytes()).unwrap();
        assert!(
            town(&tiles).positions() == home.positions() && warnings.is_empty(),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_node_is_a_tile_with_its_children_round_its_own_origin() {
    let folder = tempfile::tempdir().unwrap();
    let shape = Mesh::from_triangles(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![0, 1, 2]).unwrap();
    let mut glb = Vec::new();
    io::write_mesh(&shape, &MeshStyle::default(), Format::Glb, &mut glb).unwrap();
    let end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let mut gltf: Value = serde_json::from_slice(&glb[20..end]).unwrap();
    gltf["buffers"][0]["uri"] = "shape.bin".into();
    gltf["scenes"][0]["nodes"] = json!([0]);
    gltf["nodes"] = json!([
        {"name": "All", "translation": [1e6, 3.3, 0], "children": [1, 3, 4, 6]},
        {"name": "1000_0000.001", "mesh": 0, "translation": [0.7, 0, 9], "scale": [0.5, 0.5, 0.5], "children": [2]},
        {"name": "Lamp", "mesh": 0, "translation": [0, 1, 0]},
        {"name": "1100_0000 Level2"},
        {"name": "1110_0000", "children": [5]},
        {"name": "1110_0000", "mesh": 0},
        {"name": "Suzanne", "mesh": 0},
    ]);
    fs::write(folder.path().join("shape.bin"), &glb[end + 8..]).unwrap();
    fs::write(folder.path().join("set.gltf"), gltf.to_string()).unwrap();
    let (tiles, warnings) = io::load_tiles_checked(folder.path().join("set.gltf")).unwrap();
    let found: Vec<_> = tiles.tiles().map(|(at, level, mesh)| (at, level, mesh.bounds())).collect();
    let up_to = |max| Some((Vec3::ZERO, max));
    assert_eq!(
        found,
        [
            (1, None, up_to(Vec3::splat(0.5))),
            (3, Some(2), None),
            (7, None, up_to(vec3(1.0, 1.0, 0.0)))
        ]
    );
    let unused: Vec<_> = warnings.iter().filter(|it| it.contains("not used")).collect();
    assert!(matches!(unused[..], [only] if only.contains("\"Suzanne\"")), "{warnings:?}");
}

#[test]
fn exactly_the_tiles_that_open_cracks_are_reported() {
    let (sound, mut random) = (box_file(|_| Vec3::ZERO, true), Random::new(3));
    for corners in classes().step_by(3) {
        let (tile, name) = (boxes(corners), format!("{}_odd", name_of(corners)));
        // Cutting its edges keeps a tile's sides.
        let divided = tile.weld(0.0).unwrap().ortho().unwrap();
        assert_eq!(
            warnings(&(sound.clone() + &object(&name, &divided, Vec3::ZERO, true))),
            [""; 0]
        );

        let moved = tile.positions()[random.below(tile.vertex_count() as u32) as usize];
        let nudge = |&at: &Vec3| if at == moved { at.lerp(Vec3::splat(0.4), 0.05) } else { at };
        let mut bent = tile.clone();
        bent.set_positions(tile.positions().iter().map(nudge).collect()).unwrap();
        let found = warnings(&(sound.clone() + &object(&name, &bent, Vec3::ZERO, true)));
        match moved == Vec3::splat(0.5) {
            true => assert_eq!(found, [""; 0]),
            false => assert!(found.len() == 1 && found[0].contains(&name), "{name}: {found:?}"),
        }
    }
}

#[test]
fn a_tile_is_compared_only_with_those_that_can_stand_by_it() {
    // At level 3 all floors are lower, which only their own level sees.
    let lowered = |corners: u8| {
        let mut tile = boxes(corners);
        let sag = |at: &Vec3| if at.z == 0.5 { at.with_z(0.4) } else { *at };
        tile.set_positions(tile.positions().iter().map(sag).collect()).unwrap();
        object(&format!("{}_level3", name_of(corners)), &tile, Vec3::ZERO, false)
    };
    let sound = box_file(|_| Vec3::ZERO, false);
    assert_eq!(warnings(&(sound.clone() + &String::from_iter(classes().map(lowered)))), [""; 0]);
    let found = warnings(&(sound + &lowered(1)));
    assert!(
        found.len() == 1
            && found[0].contains("of \"1000_0000_level3\"")
            && found[0].contains("z 0.400"),
        "{found:?}"
    );
}

#[test]
fn what_is_not_used_of_a_folder_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["pictures", "old"] {
        fs::create_dir(folder.path().join(name)).unwrap();
    }
    for (name, content) in [
        (
            "1111_0000.obj",
            &b"mtllib a.mtl\nv 0.2 0.5 -0.2\nv 0.8 0.5 -0.2\nv 0.2 0.5 -0.8\nusemtl tar\nf 1 2 3"[..],
        ),
        ("a.mtl", b"newmtl tar\nmap_Kd pictures/tar.png\nnewmtl lost\nmap_Kd lost.png"),
        ("pictures/tar.png", b"\x89PNG"),
        ("old/1000_0000.obj", b""),
        ("1100_0000.glb", b""),
        (".DS_Store", b""),
    ] {
        fs::write(folder.path().join(name), content).unwrap();
    }
    let found = io::load_tiles_checked(folder.path()).unwrap().1;
    let words = ["\"lost.png\"", "\"1100_0000.glb\" is not used", "\"old\" is not used", "no UVs"];
    assert!(
        found.len() == 4 && found.iter().zip(words).all(|(it, word)| it.contains(word)),
        "{found:?}"
    );
}

#[test]
fn a_bad_file_is_refused_with_the_name_of_the_object() {
    let read = |name: &str| io::read_tiles(object(name, &boxes(1), Vec3::ZERO, true).as_bytes());
    assert_refused(read("Cube"), "no object is named as a tile (the first is \"Cube\")");
    assert_refused(read("1000_0000_level999"), "the object \"1000_0000_level999\"");
    assert_refused(io::read_tiles(b""), "no `v` line");
    assert_refused(io::load_tiles("absent.glb"), "absent.glb");
}

#[test]
fn c_gives_the_warnings_of_rust() {
    let text = box_file(|_| Vec3::ZERO, true) + &object("Cube", &boxes(1), Vec3::ZERO, false);
    let mut lines = std::ptr::null_mut();
    let slot = &raw mut lines;
    unsafe {
        qd_tiles_free(made(|out| qd_tiles_read(text.as_ptr(), text.len(), out, slot)));
    }
    assert_eq!(take_bytes(lines), (warnings(&text).concat() + "\n").as_bytes());
}
