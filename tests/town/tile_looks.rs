//! The colors, materials and textures of tiles, on their way into a town and its files.

use std::sync::Arc;

use quadrille::glam::{Vec4, vec4};
use quadrille::io::{self, Format, MeshStyle, Up};
use quadrille::mesh::{Material, Texture};
use quadrille::tiles::{Paint, TileSet};
use quadrille::{Color, NONE};

use super::surface::{boxes, classes};
use super::tile_files::town;
use super::*;

const GREEN: Color = Color::rgb(0, 255, 0);

fn green_png() -> Vec<u8> {
    let (style, mut png) =
        (MeshStyle { pixels: 16, background: GREEN, ..Default::default() }, Vec::new());
    let mesh = squares(1);
    let style = MeshStyle { cell_colors: Some(&[GREEN]), edges: Color::default(), ..style };
    io::write_mesh(&mesh, &style, Format::Png, &mut png).map(|()| png).unwrap()
}

fn textured(name: &str, color: Vec4) -> Material {
    let mut material = Material::new(name, color);
    material.texture =
        Some(Texture { path: "moss.png".into(), bytes: Some(Arc::new(green_png())) });
    material
}

/// Boxes with shared vertices, whose tops have one material and whose walls another.
fn tiles(top: &Material, wall: &Material) -> TileSet {
    let mut tiles = TileSet::new();
    for corners in classes() {
        let mut tile = boxes(corners).weld(0.0).unwrap();
        let flip = u32::from(corners % 2);
        let of_cell = (0..tile.cell_count() as u32).map(|cell| match rise(&tile, cell) {
            0.5.. => flip,
            -0.5.. => 1 - flip,
            _ => NONE,
        });
        let (of_cell, mut list) = (of_cell.collect(), vec![top.clone(), wall.clone()]);
        list.rotate_left(flip as usize);
        tile.set_materials(list, of_cell).unwrap();
        tile.set_uvs(tile.positions().iter().map(|at| at.truncate() + at.z).collect()).unwrap();
        tiles.add(corners, None, &tile).unwrap();
    }
    tiles
}

/// How much a face looks up.
fn rise(mesh: &Mesh, cell: u32) -> f32 {
    let [a, b, c] = [0, 1, 2].map(|at| mesh.positions()[mesh.cells().of(cell)[at] as usize]);
    (b - a).cross(c - a).normalize().z
}

/// For each run: its material, and the colors of its vertices.
fn looks(mesh: &Mesh) -> Vec<(Option<&Material>, Vec<Color>)> {
    let look = |run: quadrille::mesh::Run| {
        let corners = mesh.triangles().unwrap()[run.triangles].as_flattened();
        let mut colors: Vec<_> =
            corners.iter().map(|&at| mesh.colors().unwrap()[at as usize]).collect();
        colors.sort_by_key(|&color| bytemuck::cast::<_, u32>(color));
        colors.dedup();
        (mesh.materials().get(run.index as usize), colors)
    };
    let mut all: Vec<_> = mesh.material_runs().map(look).collect();
    all.sort_by_key(|look| look.0.map(|material| &material.name));
    all
}

#[test]
fn each_material_is_one_run_of_the_faces_that_had_it_and_takes_no_paint() {
    let (moss, clay) =
        (textured("Moss", Vec4::ONE), Material::new("Clay", vec4(0.5, 0.2, 0.1, 1.0)));
    let mesh = town(&tiles(&moss, &clay));
    let found = looks(&mesh);
    assert_eq!(found[1..], [(Some(&clay), vec![Paint::WALL]), (Some(&moss), vec![Paint::WALL])]);
    assert!(found[0].0.is_none() && found[0].1.len() > 3);
    for run in mesh.material_runs() {
        let name = mesh.materials().get(run.index as usize).map(|it| it.name.as_str());
        let expected = name.map_or(-1.0, |name| f32::from(name == "Moss"));
        assert!(run.cells.clone().all(|cell| rise(&mesh, cell) == expected));
        for (cell, pair) in run.cells.zip(mesh.triangles().unwrap()[run.triangles].chunks(2)) {
            assert!(pair.as_flattened().iter().all(|at| mesh.cells().of(cell).contains(at)));
        }
    }
}

#[test]
fn materials_last_through_a_saved_set_the_sea_and_the_files_of_a_town() {
    let set =
        tiles(&textured("Moss", Vec4::ONE), &Material::new("Clay", vec4(0.5, 0.25, 0.0, 1.0)));
    let folder = tempfile::tempdir().unwrap();
    let summary = |mesh: &Mesh| {
        let part = |run: quadrille::mesh::Run| {
            let Material { name, color, texture, .. } = mesh.materials().get(run.index as usize)?;
            let corners = mesh.triangles().unwrap()[run.triangles].as_flattened();
            let sum = |at: &u32| mesh.uvs().unwrap()[*at as usize].max_element() as f64;
            let most = corners.iter().map(sum).fold(0.0, f64::max);
            Some((name.clone(), *color, texture.clone().map(|it| it.bytes), corners.len(), most))
        };
        let mut parts: Vec<_> = mesh.material_runs().filter_map(part).collect();
        parts.sort_by(|a, b| a.0.cmp(&b.0));
        parts
    };
    let mut blocks = Blocks::new(squares(4), 1.0).unwrap();
    blocks.set(&[6, 7, 12].map(|at| Block { vertex: vertex(at), layer: 0 }), true).unwrap();
    let expected = summary(&blocks.mesh(&set, Chunk::ORIGIN).unwrap());
    assert_eq!(expected.len(), 2);
    for (saved, written) in [("set.glb", "town.obj"), ("set.obj", "town.glb"), ("set", "other.glb")]
    {
        let [saved, written] = [saved, written].map(|name| folder.path().join(name));
        io::save_tiles(&set, &saved).unwrap();
        let (again, warnings) = io::load_tiles_checked(&saved).unwrap();
        assert_eq!(warnings, [""; 0]);
        io::save_mesh(&blocks.mesh_with_sea(&again).unwrap(), &MeshStyle::default(), &written)
            .unwrap();
        let model = io::load_model(&written, Up::Y).unwrap().mesh.split_for_drawing().unwrap();
        assert_eq!(summary(&model), expected, "{saved:?}");
    }
}

#[test]
fn materials_with_the_names_of_colors_are_vertex_colors_and_paint() {
    let magenta = vec4(1.0, 0.0, 1.0, 1.0);
    let (roof, wall) =
        (Material::new("roof_paint", magenta), Material::new("Wall_Paint.001", Vec4::ONE));
    let painted = town(&tiles(&roof, &wall));
    let (paints, plain) = (&looks(&painted)[0].1, painted.materials().is_empty());
    assert!(
        plain
            && paints.len() > 10
            && !paints.contains(&Paint::ROOF)
            && !paints.contains(&Paint::WALL)
    );

    // The material's color counts, and not its name's.
    let recolored = town(&tiles(&Material::new("color_123abc", vec4(0.0, 1.0, 0.0, 1.0)), &wall));
    assert!(recolored.materials().is_empty() && looks(&recolored)[0].1.contains(&GREEN));

    // With a texture they stay, and the paint tints them.
    let tinted = town(&tiles(&textured("roof_paint", magenta), &textured("wall_paint", Vec4::ONE)));
    assert_eq!(looks(&tinted).len(), 3);
    for (material, colors) in &looks(&tinted)[1..] {
        assert!(
            material.unwrap().color == Vec4::ONE && colors.iter().all(|it| paints.contains(it))
        );
    }
}

#[test]
fn the_picture_of_a_town_shows_textures_and_the_colors_of_materials() {
    let blue = Material::new("Blue", vec4(0.0, 0.0, 1.0, 1.0));
    let (mesh, mut file) = (town(&tiles(&textured("Moss", Vec4::ONE), &blue)), Vec::new());
    let style = MeshStyle { pixels: 96, ..MeshStyle::default() };
    io::write_mesh(&mesh, &style, Format::Png, &mut file).unwrap();
    let pixels = super::support::image::Image::new(&file).pixels;
    let count = |is: fn([u8; 3]) -> bool| pixels.iter().filter(|it| is([it.r, it.g, it.b])).count();
    assert!(
        count(|it| matches!(it, [0, 60..=255, 0])) > 200
            && count(|it| matches!(it, [0, 0, 60..=255])) > 200
    );
}
