//! The check that a mesh passes where it enters.

use super::support::assert_refused;
use super::*;

#[test]
fn broken_buffers_are_named() {
    let points = || vec![Vec3::ZERO, Vec3::X, Vec3::Y];
    assert_refused(
        Mesh::from_triangles(vec![Vec3::ZERO, Vec3::NAN, Vec3::Y], vec![0, 1, 2]),
        "vertex 1 is at [NaN",
    );
    assert_refused(Mesh::from_triangles(points(), vec![0, 1, 2, 0, 1, 3]), "cell 1 uses vertex 3");
    assert_refused(Mesh::from_triangles(points(), vec![0, 1]), "whole triangles");
    assert_refused(Mesh::new(points(), vec![0, 1, 2], vec![1, 3]), "start with 0");
    assert_refused(Mesh::new(points(), vec![0, 1, 2], vec![0, 4]), "ends with 4");
    assert_refused(Mesh::new(points(), vec![0, 1, 2], vec![0, 9, 3]), "cell 1 has -6 corners");
    assert_refused(squares(1, 1).set_positions(vec![Vec3::INFINITY; 4]), "must be finite");
    assert_refused(squares(1, 1).center(1), "cell 1 is out of range");
}

#[test]
fn an_empty_mesh_goes_through_every_step() {
    let mut mesh = Mesh::default().weld(0.1).unwrap().pair(0).unwrap().ortho().unwrap();
    mesh.relax(Default::default()).unwrap();
    assert!(
        mesh == Mesh::default()
            && mesh.adjacency().unwrap().is_empty()
            && mesh.connect(0.0).unwrap().is_empty()
    );
}

#[test]
fn a_step_that_does_not_fit_in_memory_is_an_error() {
    let mesh = squares(100, 100).triangulate().unwrap();
    support::allocations::refusing_over(20_000, || {
        let steps = [mesh.weld(0.0), mesh.weld(0.1), mesh.pair(0), mesh.ortho(), mesh.try_clone()];
        steps.into_iter().for_each(|step| assert_refused(step, "out of memory"));
        assert_refused(mesh.adjacency(), "out of memory");
    });
}
