use std::f64::consts::{PI, TAU};

use quadrille::glam::{Vec3, vec2, vec3};
use quadrille::grid::{Plane, PlaneShape::*};

use crate::support::{assert_refused, with_threads};
use crate::{points, signed_area};

#[test]
fn vertices_run_in_longitude_then_latitude() {
    let plane = Plane::new(6.0, 8.0, 4, 5).unwrap();
    let mesh = plane.mesh().unwrap();
    assert_eq!([(2, 3), (4, 0), (0, 5)].map(|(x, y)| plane.index(x, y)), [Some(14), None, None]);
    for vertex in 0..20 {
        let uv = vec2((vertex % 4) as f32 / 3.0, (vertex / 4) as f32 / 4.0);
        assert_eq!(mesh.positions()[vertex], vec3(uv.x * 6.0, uv.y * 8.0, 0.0));
        assert_eq!((mesh.uvs().unwrap()[vertex], mesh.normals().unwrap()[vertex]), (uv, Vec3::Z));
    }
}

#[test]
fn each_square_has_a_bottom_left_triangle_then_a_top_right_one() {
    let mesh = Plane::new(2.0, 2.0, 3, 3).unwrap().mesh().unwrap();
    assert_eq!(mesh.triangles().unwrap()[..4], [[0, 1, 3], [1, 4, 3], [1, 2, 4], [2, 5, 4]]);
    assert_eq!(mesh.triangles().unwrap()[4..], [[3, 4, 6], [4, 7, 6], [4, 5, 7], [5, 8, 7]]);
    assert!(mesh.cells().iter().all(|cell| signed_area(&mesh, cell) == 0.5));
}

#[test]
fn large_wide_and_tall_planes_follow_the_same_rule_on_any_thread_count() {
    for (lon, lat) in [(400, 333), (150_001, 2), (2, 150_001)] {
        let make = || Plane::new(3.0, 2.0, lon, lat).unwrap().mesh().unwrap();
        let mesh = with_threads(3, make);
        assert!(mesh == with_threads(1, make));
        let squares = (0..lon * (lat - 1)).filter(|at| at % lon != lon - 1);
        let corners = squares.flat_map(|at| [0, 1, lon, 1, lon + 1, lon].map(|step| at + step));
        assert!(corners.eq(mesh.corners().iter().copied()));
        assert_eq!(mesh.positions().last(), Some(&vec3(3.0, 2.0, 0.0)));
    }
}

#[test]
fn shapes_have_their_known_areas_and_close_when_welded() {
    let (radius, tube) = (9.0 / TAU, 4.0 / TAU);
    for (shape, area, border_edges, euler) in [
        (Cylinder, 36.0, 2 * 96, 0),
        (Cone, PI * radius * radius.hypot(4.0), 96, 1),
        (Sphere, 4.0 * PI * radius * radius, 0, 2),
        (Torus, TAU * (radius + tube) * 4.0, 0, 0),
    ] {
        let mesh = Plane::new(9.0, 4.0, 97, 65).unwrap().shaped(shape).unwrap().weld(0.0).unwrap();
        assert!((mesh.area() / area - 1.0).abs() < 3e-3, "{shape:?}");
        assert_eq!(mesh.border_edge_count().unwrap(), border_edges, "{shape:?}");
        let edges = (mesh.corners().len() + border_edges) / 2;
        assert_eq!(mesh.vertex_count() + mesh.cell_count(), edges + euler, "{shape:?}");
    }
}

#[test]
fn normals_point_outward_and_no_seam_shows() {
    for shape in [Cylinder, Cone, Sphere, Torus] {
        let mesh = Plane::new(9.0, 4.0, 25, 17).unwrap().shaped(shape).unwrap();
        let (normals, mut volume) = (mesh.normals().unwrap(), 0.0);
        for cell in mesh.cells().iter() {
            let [a, b, c] = points(&mesh, cell)[..] else { panic!("a triangle") };
            volume += a.dot(b.cross(c));
            if let Some(face) = (b - a).cross(c - a).try_normalize() {
                assert!(cell.iter().all(|&at| normals[at as usize].dot(face) > 0.9), "{shape:?}");
            }
        }
        assert!(volume > 0.0, "{shape:?}");
        assert!(normals.iter().all(|normal| normal.is_normalized()));
        for buffer in [mesh.positions(), normals] {
            assert!(buffer.chunks(25).all(|row| row[0] == row[24]), "{shape:?}");
        }
    }
}

#[test]
fn bad_planes_are_refused() {
    for (lon, lat) in [(1, 2), (2, 0)] {
        assert_refused(Plane::new(1.0, 1.0, lon, lat), "at least 2 by 2");
    }
    assert_refused(Plane::new(1.0, 1.0, u32::MAX, u32::MAX), "limit");
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY, 1e-42] {
        assert_refused(Plane::new(bad, 1.0, 2, 2), "the width");
        assert_refused(Plane::new(1.0, bad, 2, 2), "the height");
    }
    assert_refused(Plane::new(1.0, 1.0, 4, 3).unwrap().shaped(Torus), "at least 4 by 4");
}
