//! Heights, bending, normals and colors.

use std::f32::consts::TAU;

use quadrille::glam::{Vec3, vec3};
use quadrille::grid::{HexGrid, HexTop, Plane, PlaneShape};
use quadrille::{Color, Mesh};

use crate::support::assert_refused;
use crate::{flat, squares};

#[test]
fn heights_from_an_array_or_a_function_give_the_normals_of_the_slope() {
    let mut mesh = HexGrid::hexagon(3, 1.0, HexTop::Pointy).unwrap().mesh().unwrap();
    let mut other = mesh.clone();
    let heights: Vec<_> = mesh.positions().iter().map(|at| 2.0 * at.x - at.y).collect();
    mesh.set_heights(&heights).unwrap();
    other.set_heights_with(|at| 2.0 * at.x - at.y).unwrap();
    assert_eq!(mesh, other);
    let slope = vec3(-2.0, 1.0, 1.0).normalize();
    assert!(mesh.normals().unwrap().iter().all(|normal| normal.distance(slope) < 1e-5));
}

#[test]
fn a_plane_bent_by_a_function_has_one_normal_on_both_sides_of_its_seam() {
    let mut tube = Plane::new(TAU, 2.0, 13, 5).unwrap().mesh().unwrap();
    tube.bend(|at| vec3(at.x.cos(), at.x.sin(), at.y)).unwrap();
    let normals = tube.normals().unwrap();
    assert!(normals.chunks(13).all(|row| row[0] == row[12]));
    for (normal, at) in normals.iter().zip(tube.positions()).take(4 * 13).skip(13) {
        assert!(normal.distance(at.with_z(0.0)) < 1e-4);
    }
}

#[test]
fn displacing_a_sphere_grows_it_and_keeps_it_closed() {
    let mut ball = Plane::new(TAU, 1.0, 33, 17).unwrap().shaped(PlaneShape::Sphere).unwrap();
    ball.displace(&[0.5; 33 * 17]).unwrap();
    assert!(ball.positions().iter().all(|at| (at.length() - 1.5).abs() < 5e-3));
    assert_eq!(ball.weld(0.0).unwrap().border_edge_count().unwrap(), 0);
}

#[test]
fn normals_are_of_unit_length_at_any_scale_and_up_where_there_is_no_area() {
    for scale in [1e-40, 1.0, 3e38] {
        let corners = vec![Vec3::ZERO, Vec3::Y * scale, Vec3::Z * scale];
        let mut mesh = Mesh::from_triangles(corners, vec![0, 1, 2]).unwrap();
        mesh.smooth_normals().unwrap();
        assert_eq!(mesh.normals().unwrap(), [Vec3::X; 3]);
    }
    let mut mesh = flat(&[[0., 0.], [1., 0.], [2., 0.], [5., 5.]], &[&[0, 1, 2]]);
    mesh.smooth_normals().unwrap();
    assert_eq!(mesh.normals().unwrap(), [Vec3::Z; 4]);
}

#[test]
fn bad_heights_change_nothing() {
    let mut mesh = squares(1, 1);
    assert_refused(mesh.set_heights(&[1.0; 3]), "one for each vertex");
    assert_refused(mesh.set_heights(&[1.0, 1.0, f32::NAN, 1.0]), "vertex 2");
    assert_refused(mesh.displace(&[f32::INFINITY; 4]), "finite");
    assert_refused(mesh.bend(|at| at / 0.0), "finite");
    assert_refused(mesh.color_by_heights(&[f32::NAN; 4]), "finite");
    assert_eq!(mesh, squares(1, 1));
}

#[test]
fn random_colors_follow_the_seed_and_match_across_a_seam() {
    let colors = |seed| {
        let mut tube = Plane::new(1.0, 1.0, 9, 3).unwrap().shaped(PlaneShape::Cylinder).unwrap();
        tube.color_randomly(seed).unwrap();
        tube.colors().unwrap().to_vec()
    };
    assert!(colors(1) == colors(1) && colors(1) != colors(2));
    assert!(colors(1).chunks(9).all(|row| row[0] == row[8] && row[0] != row[1]));
}

#[test]
fn heights_are_colored_from_water_to_snow() {
    let mut mesh = squares(1, 1);
    mesh.color_by_heights(&[f32::MIN, 0.0, f32::MAX, 0.0]).unwrap();
    let [water, grass, snow, _] = *mesh.colors().unwrap() else { panic!("four colors") };
    assert!(water.b > water.g && grass.g > grass.r.max(grass.b));
    assert_eq!(snow, Color::rgb(255, 255, 255));
    mesh.color_by_heights(&[7.0; 4]).unwrap();
    assert_eq!(mesh.colors().unwrap(), [grass; 4]);
}
