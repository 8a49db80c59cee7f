//! Values at corners, materials and objects, through every step.

use quadrille::glam::{Vec2, Vec3, Vec4, vec2};
use quadrille::grid::{Plane, PlaneShape};
use quadrille::io::Format;
use quadrille::mesh::{EngineBuffers, Material};
use quadrille::{Axes, Color, Mesh, NONE};

use crate::support::assert_refused;
use crate::support::image::Image;
use crate::{encoded, flat, obj, points, small, squares};

/// What a corner at this point holds on the left half of a mesh, or on the right.
fn look(at: Vec3, side: u32) -> (Vec2, Vec3, Color) {
    let shade = 255 * side as u8;
    (
        at.truncate() + 100.0 * side as f32,
        [Vec3::Z, Vec3::X][side as usize],
        Color::rgb(shade, 9, 9),
    )
}

/// Gives the cells on each side of x = 2 a look, a material and an object of their own.
fn halved(mut mesh: Mesh) -> Mesh {
    let sides = Vec::from_iter(mesh.centers().unwrap().iter().map(|at| u32::from(at.x > 2.0)));
    let corners = points(&mesh, mesh.corners()).into_iter().zip(mesh.corner_cells().unwrap());
    let (uvs, normals, colors) = corners.map(|(at, cell)| look(at, sides[cell as usize])).collect();
    mesh.set_corner_uvs(uvs).unwrap();
    mesh.set_corner_normals(normals).unwrap();
    mesh.set_corner_colors(colors).unwrap();
    let materials = ["left", "right"].map(|name| Material::new(name, Vec4::ONE));
    mesh.set_materials(materials.into(), sides.clone()).unwrap();
    mesh.set_objects(vec!["west".into(), "east".into()], sides).unwrap();
    mesh
}

#[track_caller]
fn assert_halved(mesh: &Mesh) {
    let (uvs, normals) =
        (mesh.corner_uvs().unwrap().unwrap(), mesh.corner_normals().unwrap().unwrap());
    let colors = mesh.corner_colors().unwrap().unwrap();
    for (corners, cell) in mesh.cells().ranges().zip(0..) {
        let side = u32::from(mesh.center(cell as u32).unwrap().x > 2.0);
        assert_eq!(
            [mesh.cell_materials(), mesh.cell_objects()].map(|of| of.unwrap()[cell]),
            [side; 2]
        );
        for corner in corners {
            let (uv, normal, color) = look(mesh.positions()[mesh.corners()[corner] as usize], side);
            assert!(uvs[corner].distance(uv) < 1e-4, "{} is not {uv}", uvs[corner]);
            assert_eq!((normals[corner], colors[corner]), (normal, color));
        }
    }
}

#[test]
fn every_step_keeps_seams_materials_and_objects() {
    let triangles = halved(squares(4, 3)).triangulate().unwrap();
    let quads = triangles.pair(3).unwrap().ortho().unwrap();
    let soup = quads.split_for_drawing().unwrap();
    assert!(quads.has_seams() && !soup.has_seams());
    assert_eq!(soup.vertex_count(), quads.vertex_count() + 7, "only the seam is split");
    let welded = soup.weld(0.0).unwrap();
    assert_eq!(welded.border_edge_count(), quads.border_edge_count());
    let mut relaxed = quads.clone();
    relaxed.relax(Default::default()).unwrap();
    assert_ne!(relaxed.positions(), quads.positions());
    for mesh in
        [&triangles, &quads, &relaxed, &soup, &welded, &quads.submesh(&[40, 2, 17, 30]).unwrap()]
    {
        assert_halved(mesh);
    }
    assert_eq!(quads.try_clone().unwrap(), quads);
}

#[test]
fn ortho_keeps_seams_materials_and_objects_in_concave_cells() {
    let dart = [[2.0, 0.0], [10.0, 0.0], [3.0, 1.0], [2.0, 8.0]];
    let u =
        [[-1.0, 0.0], [-1.0, 3.0], [1.0, 3.0], [1.0, 4.0], [-2.0, 4.0], [-2.0, -1.0], [2.0, -1.0]];
    let mesh = flat(&[&dart[..], &u].concat(), &[&[0, 1, 2, 3], &[0, 4, 5, 6, 7, 8, 9, 10]]);
    let quads = halved(mesh).ortho().unwrap();
    assert!(quads.cell_count() > 12, "a cell is cut");
    assert_halved(&quads);
}

#[test]
fn a_weld_that_drops_edges_and_cells_keeps_the_other_corners() {
    let near = [[2.0, 0.0], [3.0, 0.0], [3.0, 0.0], [2.0, 1.0], [1.0, 0.0]];
    let welded = halved(flat(&near, &[&[1, 2, 3], &[0, 1, 2, 3], &[4, 0, 3]])).weld(0.0).unwrap();
    assert_eq!(welded.corners().len(), 6);
    assert_halved(&welded);
}

#[test]
fn a_cell_of_the_dual_stays_on_one_uv_island_and_has_its_material() {
    let dual = halved(squares(4, 3)).dual().unwrap();
    let uvs = dual.corner_uvs().unwrap().unwrap();
    for (corners, &side) in dual.cells().ranges().zip(dual.cell_materials().unwrap()) {
        assert!(uvs[corners].iter().all(|uv| u32::from(uv.x > 50.0) == side));
    }
    assert_eq!(crate::sorted(dual.cell_objects().unwrap().to_vec()), [0, 0, 0, 0, 1, 1]);
}

#[test]
fn corners_follow_their_vertices_into_the_core() {
    let mesh = halved(squares(4, 3)).into_core(Axes::Godot);
    let (uvs, normals) =
        (mesh.corner_uvs().unwrap().unwrap(), mesh.corner_normals().unwrap().unwrap());
    for (corner, cell) in mesh.corner_cells().unwrap().into_iter().enumerate() {
        let at = Axes::Godot.from_core(mesh.positions()[mesh.corners()[corner] as usize]);
        let (uv, normal, _) = look(at, mesh.cell_materials().unwrap()[cell as usize]);
        assert_eq!(
            (uvs[corner], normals[corner]),
            (Axes::Godot.uv(uv), Axes::Godot.to_core(normal))
        );
    }
}

#[test]
fn pair_joins_nothing_across_a_seam_a_material_an_object_or_a_crease() {
    for (text, cells) in [
        ("v 1 0 -1;f 1 2 3;f 2 4 3", 1),
        ("v 1 0 -1;vt 0 0;vt 0 0;f 1/1 2/1 3/1;f 2/2 4/2 3/2", 1),
        ("v 1 0 -1;vt 0 0;vt 1 0;f 1/1 2/1 3/1;f 2/1 4/1 3/2", 2),
        ("v 1 0 -1;vn 0 1 0;vn 1 1 0;f 1//1 2//1 3//1;f 2//2 4//2 3//1", 2),
        ("v 1 0 -1;vn 0 1 0;vn 0.1 1 0;f 1//1 2//1 3//1;f 2//2 4//2 3//2", 1),
        ("v 1 0 -1;usemtl a;f 1 2 3;usemtl b;f 2 4 3", 2),
        ("v 1 0 -1;o a;f 1 2 3;o b;f 2 4 3", 2),
        ("v 1 0.2 -1;f 1 2 3;f 2 4 3", 1),
        ("v 1 0.8 -1;f 1 2 3;f 2 4 3", 2),
    ] {
        assert_eq!(obj(&format!("T;{text}")).pair(0).unwrap().cell_count(), cells, "{text}");
    }
    let cube = obj("v 0 0 0;v 1 0 0;v 1 1 0;v 0 1 0;v 0 0 1;v 1 0 1;v 1 1 1;v 0 1 1;\
                    f 4 3 2 1;f 5 6 7 8;f 1 2 6 5;f 2 3 7 6;f 3 4 8 7;f 4 1 5 8");
    for seed in 0..20 {
        let paired = cube.triangulate().unwrap().pair(seed).unwrap();
        assert_eq!((paired.cell_count(), paired.area()), (6, 6.0));
    }
}

#[test]
fn the_buffers_of_vertices_keep_their_length_on_a_mesh_with_seams() {
    let sphere = Plane::new(6.0, 2.0, 9, 5).unwrap().shaped(PlaneShape::Sphere).unwrap();
    let (mut welded, remap) = sphere.weld_traced(0.0).unwrap();
    assert!(welded.has_seams());
    let mut uvs = vec![Vec2::NAN; welded.vertex_count()];
    welded.fill(Axes::Core, EngineBuffers { uvs: Some(&mut uvs), ..Default::default() }).unwrap();
    assert_eq!(uvs, welded.uvs().unwrap());
    for (new, &uv) in uvs.iter().enumerate() {
        let kept = remap.vertices.iter().position(|&it| it as usize == new).unwrap();
        assert_eq!(uv, sphere.uvs().unwrap()[kept]);
    }
    welded.set_uvs(uvs).unwrap();
    welded.smooth_normals().unwrap();
    assert!(!welded.has_seams());
}

#[test]
fn a_mesh_split_for_drawing_has_one_run_for_each_material() {
    let mut mesh = squares(5, 1);
    let materials = ["a", "unused", "c"].map(|name| Material::new(name, Vec4::ONE));
    mesh.set_materials(materials.into(), vec![2, NONE, 0, 2, 0]).unwrap();
    assert_eq!(mesh.material_runs().count(), 5);
    let (split, sources) = mesh.split_for_drawing_traced().unwrap();
    assert_eq!(sources.cells, [2, 4, 0, 3, 1]);
    let runs = Vec::from_iter(split.material_runs().map(|run| (run.index, run.triangles)));
    assert_eq!(runs, [(0, 0..4), (2, 4..8), (NONE, 8..10)]);
}

#[test]
fn a_picture_shows_a_seam_sharply_and_the_colors_of_materials() {
    let mut mesh = squares(4, 1);
    let shown = |mesh: &Mesh| {
        let image = Image::new(&encoded(mesh, &small(), Format::Png));
        [28.0, 35.0].map(|x| image.at(vec2(x, 9.0)))
    };
    assert_eq!(shown(&halved(mesh.clone())), [Color::rgb(0, 9, 9), Color::rgb(255, 9, 9)]);
    mesh.set_materials(vec![Material::new("", Vec4::new(0.216, 0.0, 1.0, 1.0))], vec![0; 4])
        .unwrap();
    assert_eq!(shown(&mesh), [Color::rgb(128, 0, 255); 2]);
}

#[test]
fn values_that_do_not_fit_are_refused() {
    let mut mesh = squares(1, 1);
    assert_refused(mesh.set_corner_uvs(vec![Vec2::ZERO; 3]), "one for each corner");
    assert_refused(mesh.set_corner_normals(vec![Vec3::NAN; 4]), "normal of corner 0");
    assert_refused(mesh.set_objects(vec!["a".into()], vec![1]), "object 1 is out of range");
    assert_refused(mesh.set_objects(vec![], vec![]), "one for each cell");
    assert_refused(mesh.set_materials(vec![Material::new("", Vec4::NAN)], vec![0]), "from 0 to 1");
    assert_eq!(mesh, squares(1, 1));
}
