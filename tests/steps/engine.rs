//! Buffers in the engines' axes.

use quadrille::Axes;
use quadrille::glam::{Vec2, vec2};
use quadrille::mesh::EngineBuffers;

use super::*;

#[test]
fn the_ground_faces_up_in_every_engine_and_comes_back_the_same() {
    let mesh = squares(1, 1).triangulate().unwrap();
    // The cross product of a front face's edges points out of it, except in Godot, where a
    // right-handed space has clockwise front faces. Godot's 2D plane is seen from +Z mirrored.
    for (axes, corner, up, cross, uv) in [
        (Axes::Core, vec3(1., 1., 0.), Vec3::Z, Vec3::Z, vec2(1., 1.)),
        (Axes::Gltf, vec3(1., 0., -1.), Vec3::Y, Vec3::Y, vec2(1., 0.)),
        (Axes::Godot, vec3(1., 0., -1.), Vec3::Y, -Vec3::Y, vec2(1., 0.)),
        (Axes::Unity, vec3(1., 0., 1.), Vec3::Y, Vec3::Y, vec2(1., 1.)),
        (Axes::Godot2d, vec3(1., -1., 0.), Vec3::Z, Vec3::Z, vec2(1., 0.)),
        (Axes::Unity2d, vec3(1., 1., 0.), -Vec3::Z, -Vec3::Z, vec2(1., 1.)),
    ] {
        let (mut positions, mut normals, mut triangles) =
            ([Vec3::NAN; 4], [Vec3::NAN; 4], [[0; 3]; 2]);
        let (mut flat, mut uvs) = ([Vec2::NAN; 4], [Vec2::NAN; 4]);
        let buffers = EngineBuffers {
            positions: Some(&mut positions),
            positions_2d: Some(&mut flat),
            normals: Some(&mut normals),
            uvs: Some(&mut uvs),
            colors: None,
            triangles: Some(&mut triangles),
        };
        mesh.fill(axes, buffers).unwrap();
        assert_eq!(
            (positions[3], flat[3], normals, uvs[3]),
            (corner, corner.truncate(), [up; 4], uv)
        );
        for [a, b, c] in triangles.map(|triangle| triangle.map(|vertex| positions[vertex as usize]))
        {
            assert_eq!((b - a).cross(c - a), cross, "{axes:?}");
        }
        assert_eq!(Mesh::from_cells(positions.to_vec(), triangles).unwrap().into_core(axes), mesh);
    }
}

#[test]
fn a_buffer_of_the_wrong_length_leaves_the_others_alone() {
    let (mut positions, mut triangles) = ([Vec3::ONE; 4], [[0; 3]; 1]);
    let buffers = EngineBuffers {
        positions: Some(&mut positions),
        triangles: Some(&mut triangles),
        ..Default::default()
    };
    support::assert_refused(
        squares(1, 1).fill(Axes::Unity, buffers),
        "triangles has 1 items; it needs 2",
    );
    assert_eq!(positions, [Vec3::ONE; 4]);
}
