//! What relax promises on stretched, graded and curved meshes, and that it still evens them out.

use quadrille::Random;
use quadrille::glam::{Quat, Vec2, Vec4, vec2};
use quadrille::grid::{Plane, PlaneShape};
use quadrille::mesh::{Color, Material};

use super::measures::{assert_sound, normal, points, shape, unevenness};
use super::*;

/// Relaxes, and holds that the result is sound and that the border stayed.
#[track_caller]
fn checked(old: &Mesh, options: Relax<'static>) -> Mesh {
    let new = relaxed(old, options);
    assert_sound(old, &new);
    let stayed = |&at: &u32| old.positions()[at as usize] == new.positions()[at as usize];
    assert!(old.border().unwrap().items().iter().all(stayed));
    assert!(!old.is_flat() || (new.area() / old.area() - 1.0).abs() < 1e-5);
    new
}

fn organic(mesh: &Mesh, seed: u64) -> Mesh {
    mesh.triangulate().unwrap().pair(seed).unwrap().ortho().unwrap()
}

fn plane(width: f32, height: f32) -> Mesh {
    Plane::new(width, height, 12, 12).unwrap().mesh().unwrap()
}

/// Cells that grow by `factor` across a square, along X and along Y.
fn graded(factor: f32, side: u32) -> Mesh {
    let grow = |at: f32| factor.powf(at / side as f32);
    moved(&squares(side, side), |_, at| vec3(grow(at.x), grow(at.y), 0.0))
}

/// Bends 12 by 12 squares into most of a ring, where they grow by `factor` from the inside out.
fn spiral(factor: f32, at: Vec3) -> Vec3 {
    (Vec2::from_angle(at.y * 0.4) * factor.powf(at.x / 12.0)).extend(0.0)
}

fn hills(height: f32) -> Mesh {
    let hexagon = TriangleGrid::hexagon(5, 1.0).unwrap().mesh().unwrap();
    moved(&hexagon, |_, at| at.with_z(height * (at.x * 0.9).sin() * (at.y * 0.7).cos()))
}

fn rolled(shape: PlaneShape) -> Mesh {
    Plane::new(6.0, 2.0, 17, 9).unwrap().shaped(shape).unwrap().weld(0.0).unwrap()
}

/// A cube from 0 to 4, with the organic grid on each face.
fn cube() -> Mesh {
    let (face, mut positions, mut cells) =
        (organic(&squares(4, 4), 3), Vec::new(), Vec::<Vec<u32>>::new());
    for (axis, far) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
        let first = positions.len() as u32;
        cells.extend(face.cells().iter().map(|cell| cell.iter().map(|at| at + first).collect()));
        positions.extend(face.positions().iter().map(|at| {
            let mut at = if far { [at.x, at.y, 4.0] } else { [at.y, at.x, 0.0] };
            at.rotate_left(axis);
            Vec3::from(at)
        }));
    }
    Mesh::from_cells(positions, cells).unwrap().weld(0.0).unwrap()
}

/// Squares whose vertices are shaken, and then put `at` some place.
fn rough(at: impl Fn(Vec3) -> Vec3) -> Mesh {
    let mut random = Random::new(1);
    moved(&squares(12, 12), |_, from| at(from + vec3(random.unit(), random.unit(), 0.0) * 0.45))
}

#[test]
fn stretched_graded_and_curved_meshes_are_evened_out() {
    let meshes = [
        rough(|at| at * vec3(5.0, 1.0, 1.0)),
        rough(|at| spiral(100.0, at)),
        rough(|at| at.with_z(0.6 * (at.x * 0.9).sin() * (at.y * 0.7).cos())),
        // Without its UVs, whose seams would hold the worst cells, those round the poles.
        moved(&rolled(PlaneShape::Sphere), |_, at| at),
    ];
    for (old, number) in meshes.iter().map(|mesh| organic(mesh, 0)).zip(0..) {
        let [square, laplacian] = BOTH.map(|relaxation| checked(&old, relaxation.into()));
        assert!(shape(&square)[0] > shape(&old)[0] * 1.07, "mesh {number}");
        assert!(shape(&laplacian)[0] > shape(&old)[0] * 1.04, "mesh {number}");
        assert!(unevenness(&square) < unevenness(&old) * 0.92, "mesh {number}");
        assert!(
            shape(&square)[1] > shape(&old)[1] * if number < 3 { 2.0 } else { 0.9 },
            "mesh {number}"
        );
    }
}

#[test]
fn a_graded_mesh_stays_graded() {
    let old = organic(&moved(&squares(12, 12), |_, at| spiral(100.0, at)), 0);
    let new = checked(&old, Relax { iterations: Some(100), ..Relax::default() });
    for cell in old.cells().iter() {
        let [before, after] = [&old, &new].map(|mesh| normal(&points(mesh, cell)).length());
        assert!((0.25..4.0).contains(&(after / before)));
    }
}

#[test]
fn a_stretched_plane_keeps_its_area() {
    for (height, relaxation) in [5.0, 1.0].into_iter().flat_map(|at| BOTH.map(|both| (at, both))) {
        let old = organic(&plane(10.0, height), 0);
        let new = checked(&old, relaxation.into());
        assert!((new.area() - 10.0 * f64::from(height)).abs() < 1e-4);
    }
}

#[test]
fn a_tilted_plane_does_not_buckle() {
    let turn = Quat::from_scaled_axis(vec3(1.1556479, 2.3434672, 2.4234357));
    let flat = Plane::new(1.155174, 1.0, 7, 8).unwrap().mesh().unwrap();
    let old = organic(&moved(&flat, |_, at| turn * at), 14944675790337764642);
    for iterations in [29, 100] {
        checked(&old, Relax { iterations: Some(iterations), ..Relax::default() });
    }
}

#[test]
fn the_vertices_of_a_sphere_stay_on_it() {
    let old = organic(&rolled(PlaneShape::Sphere), 0);
    for relaxation in BOTH {
        let new = checked(&old, relaxation.into());
        let slid = old.positions().iter().zip(new.positions()).filter(|(was, at)| was != at);
        assert!(slid.count() > old.vertex_count() / 2 && new.area() > old.area() * 0.98);
    }
}

#[test]
fn the_edges_and_corners_of_a_cube_stay_and_its_faces_are_evened_out() {
    let old = cube();
    for relaxation in BOTH {
        let new = checked(&old, relaxation.into());
        let on_edge = |at: &Vec3| at.to_array().iter().filter(|&&x| x % 4.0 == 0.0).count() > 1;
        let mut pairs = old.positions().iter().zip(new.positions());
        assert!(pairs.all(|(was, at)| !on_edge(was) || was == at));
        assert!((new.area() - 96.0).abs() < 1e-4 && new != old);
        assert!(relaxation == Relaxation::Laplacian || shape(&new)[0] > shape(&old)[0] + 0.01);
    }
}

#[test]
fn the_tip_of_a_cone_stays() {
    let hexagon = TriangleGrid::hexagon(4, 1.0).unwrap().mesh().unwrap();
    let old = organic(&moved(&hexagon, |_, at| at.with_z(-0.45 * at.length())), 1);
    let tip = old.positions().iter().position(|&at| at == Vec3::ZERO).unwrap();
    for relaxation in BOTH {
        assert_eq!(checked(&old, relaxation.into()).positions()[tip], Vec3::ZERO);
    }
}

#[test]
fn attributes_stay_on_the_surface_and_seams_and_materials_hold_their_line() {
    // The UVs break along X = 3, and the material along Y = 2.
    let uv = |at: Vec3, cell: Vec3| at.truncate() * 0.1 + vec2(f32::from(cell.x > 3.0), 0.0);
    let gray = |at: Vec3| (at.x * 20.0 + at.y * 10.0).round() as u8;
    for (height, seamed) in [(0.0, false), (0.0, true), (0.3, false), (0.3, true)] {
        let mut mesh = moved(&squares(6, 6), |_, at| at.with_z(height * (at.x + at.y).sin()))
            .triangulate()
            .unwrap();
        let corners = |mesh: &Mesh| {
            let (centers, cells) = (mesh.centers().unwrap(), mesh.corner_cells().unwrap());
            let side = |cell: u32| if seamed { centers[cell as usize] } else { Vec3::ZERO };
            let all = mesh.corners().iter().zip(cells);
            Vec::from_iter(all.map(|(&at, cell)| (mesh.positions()[at as usize], side(cell))))
        };
        let materials = |mesh: &Mesh| {
            Vec::from_iter(mesh.centers().unwrap().iter().map(|at| u32::from(seamed && at.y > 2.0)))
        };
        mesh = mesh.ortho().unwrap();
        let off_line = |at: Vec3| at.x % 3.0 != 0.0 && at.y % 2.0 != 0.0;
        mesh = moved(
            &mesh,
            |k, at| if off_line(at) { at + Vec3::X * 0.04 * (k % 3) as f32 } else { at },
        );
        mesh.set_corner_uvs(corners(&mesh).iter().map(|&(at, cell)| uv(at, cell)).collect())
            .unwrap();
        mesh.set_colors(mesh.positions().iter().map(|&at| Color::rgb(gray(at), 0, 0)).collect())
            .unwrap();
        let lean = |at: Vec3| at.with_z(100.0).normalize();
        mesh.set_normals(mesh.positions().iter().map(|&at| lean(at)).collect()).unwrap();
        mesh.set_materials(
            ["a", "b"].map(|name| Material::new(name, Vec4::ONE)).into(),
            materials(&mesh),
        )
        .unwrap();
        for relaxation in BOTH {
            let new = checked(&mesh, relaxation.into());
            assert!(new.has_seams() == seamed && new.cell_materials() == mesh.cell_materials());
            assert_eq!(materials(&new), materials(&mesh));
            let pairs = || mesh.positions().iter().zip(new.positions());
            assert!(pairs().any(|(was, at)| was.distance(*at) > 0.04));
            assert!(pairs().all(|(was, at)| !seamed || was == at || was.x != 3.0 && was.y != 2.0));
            for (&(at, cell), found) in
                corners(&new).iter().zip(&*new.corner_uvs().unwrap().unwrap())
            {
                assert!(found.distance(uv(at, cell)) < 1e-5);
            }
            for (k, &at) in new.positions().iter().enumerate() {
                assert!(new.colors().unwrap()[k].r.abs_diff(gray(at)) <= 1);
                assert!(new.normals().unwrap()[k].distance(lean(at)) < 1e-4);
            }
        }
    }
}

#[test]
fn attributes_and_winding_change_no_position_of_a_flat_mesh() {
    let bare = quads(4);
    let mut dressed = bare.clone();
    dressed.set_uvs(bare.positions().iter().map(|at| at.truncate()).collect()).unwrap();
    let flip = |(cell, k): (&[u32], u32)| {
        if k % 3 == 0 { [0, 3, 2, 1] } else { [0, 1, 2, 3] }.map(|at| cell[at])
    };
    let flipped =
        Mesh::from_cells(bare.positions().to_vec(), bare.cells().iter().zip(0..).map(flip))
            .unwrap();
    for relaxation in BOTH {
        let expected = relaxed(&bare, relaxation);
        assert_eq!(relaxed(&dressed, relaxation).positions(), expected.positions());
        let found = relaxed(&flipped, relaxation);
        assert!(
            found.positions().iter().zip(expected.positions()).all(|(a, b)| a.distance(*b) < 1e-5)
        );
    }
}

#[test]
fn a_flat_mesh_that_is_folded_over_is_unfolded() {
    let folded =
        moved(&squares(4, 4), |vertex, at| if vertex == 12 { vec3(3.4, 3.3, 0.0) } else { at });
    let new = relaxed(&folded, Relaxation::Laplacian);
    assert!(folded.area() > 16.1 && (new.area() - 16.0).abs() < 1e-5);
}

#[test]
fn threads_change_no_bit_on_a_curved_mesh() {
    let old = moved(&quads(20), |_, at| at.with_z((at.x * 0.3).sin()));
    let options = Relax { iterations: Some(3), ..Relax::default() };
    let [one, many] = [1, 5].map(|count| support::with_threads(count, || relaxed(&old, options)));
    assert!(one == many && one != old);
}

/// Stretched, graded and curved meshes, with cells of three or four corners.
pub fn awkward() -> impl Strategy<Value = Mesh> {
    let shapes =
        vec![PlaneShape::Sphere, PlaneShape::Torus, PlaneShape::Cone, PlaneShape::Cylinder];
    prop_oneof![
        (0.0..2f32)
            .prop_map(|power| Plane::new(10f32.powf(power), 1.0, 7, 8).unwrap().mesh().unwrap()),
        (2.0..100f32).prop_map(|factor| graded(factor, 7)),
        (10.0..100f32).prop_map(|factor| moved(&squares(12, 12), |_, at| spiral(factor, at))),
        (0.0..3f32).prop_map(hills),
        prop::sample::select(shapes).prop_map(rolled),
    ]
}

proptest! {
    #![proptest_config(support::seeded(60))]

    #[test]
    fn no_cell_is_spoiled(
        mesh in awkward(),
        seed: u64,
        iterations in 1..40u32,
        turn in prop::option::of([-3.0..3f32, -3.0..3f32, -3.0..3f32]),
        scale in prop::sample::select(vec![1.0, 1e-12, 1e12]),
    ) {
        let turn = Quat::from_scaled_axis(turn.unwrap_or_default().into());
        let mesh = moved(&mesh, |_, at| turn * at * scale);
        let paired = mesh.triangulate().unwrap().pair(seed).unwrap();
        let options = |relaxation: Relaxation| Relax { iterations: Some(iterations), ..relaxation.into() };
        checked(&paired.ortho().unwrap(), options(BOTH[seed as usize % 2]));
        checked(&paired, options(Relaxation::Laplacian));
        checked(&paired.dual().unwrap(), options(Relaxation::Laplacian));
    }

    /// Holes and bays draw an unguarded vertex over the border.
    #[test]
    fn no_cell_gets_past_a_ragged_border(chosen in prop::collection::vec(0..49u32, 30..150), seed: u64) {
        let mut random = Random::new(seed);
        let mut shift = || random.unit() * 0.5;
        let grid = moved(&squares(7, 7), |_, at| at + vec3(shift(), shift(), 0.0));
        let old = organic(&grid.submesh(&chosen).unwrap(), seed);
        for relaxation in BOTH {
            checked(&old, Relax { iterations: Some(30), ..relaxation.into() });
        }
    }
}
