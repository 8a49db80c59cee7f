//! Centers, ortho and triangles of cells that are concave or touch themselves.

use quadrille::glam::{Quat, Vec2, vec2};

use super::*;

fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Mesh {
    let points = Vec::from_iter(corners.into_iter().map(|at| at.extend(0.0)));
    let cell = Vec::from_iter(0..points.len() as u32);
    Mesh::from_cells(points, [cell]).unwrap()
}

/// Holds that the triangles and the quads of a flat cell cover it once, that its center is inside,
/// and that picking finds the quarters that ortho cuts.
#[track_caller]
fn assert_covered(cell: &Mesh) {
    let mut cell = cell.clone();
    cell.set_uvs(cell.positions().iter().map(|at| at.truncate()).collect()).unwrap();
    let turn = Quat::from_scaled_axis(vec3(1.0, -2.0, 0.5));
    let turned = cell.positions().iter().map(|&at| turn * at).collect();
    for mesh in [&cell, &Mesh::from_cells(turned, cell.cells().iter()).unwrap()] {
        let quads = mesh.ortho().unwrap();
        let mut pieces = vec![quads.triangulate().unwrap(), mesh.triangulate().unwrap(), quads];
        // Rounding may make a cell that touched itself cross itself.
        pieces.retain(|_| mesh == &cell || !touches_itself(&cell));
        for pieces in pieces {
            assert!((pieces.area() / cell.area() - 1.0).abs() < 1e-4, "{mesh:?}");
        }
    }
    let at = |point: Vec3| point.truncate().as_dvec2();
    assert_eq!(cell.cell_at(at(cell.center(0).unwrap())).unwrap(), Some(0));
    let (quads, sources) = cell.ortho_traced().unwrap();
    assert!(sources.cells.iter().all(|&source| source == 0));
    for (position, uv) in quads.positions().iter().zip(quads.uvs().unwrap()) {
        assert!(position.truncate().distance(*uv) < 1e-5);
    }
    for (quad, number) in quads.cells().iter().zip(0..) {
        if quads.submesh(&[number]).unwrap().area() > 1e-3 {
            let inside = at(quads.center(number).unwrap());
            assert_eq!(cell.vertex_at(inside).unwrap(), Some(quad[0]));
        }
    }
}

fn touches_itself(cell: &Mesh) -> bool {
    let points = Vec::from_iter(cell.corners().iter().map(|&at| cell.positions()[at as usize]));
    let on = |point: Vec3, edge: usize| {
        let (a, b) = (points[edge] - point, points[(edge + 1) % points.len()] - point);
        a.cross(b) == Vec3::ZERO && a.dot(b) <= 0.0
    };
    points.iter().any(|&point| (0..points.len()).filter(|&edge| on(point, edge)).count() > 2)
}

#[test]
fn ortho_keeps_the_area_of_a_dart() {
    let dart = polygon([vec2(0., 0.), vec2(8., 0.), vec2(1., 1.), vec2(0., 8.)]);
    let quads = dart.ortho().unwrap();
    assert!(quads.cell_count() == 4 && (quads.area() - 8.0).abs() < 1e-5);
    assert_covered(&dart);
}

#[test]
fn a_cell_that_no_point_sees_is_cut_and_stays_joined_to_its_neighbors() {
    let grid = squares(3, 2);
    let (cup, filling) = ([0, 3, 11, 10, 6, 5, 9, 8], [5, 6, 10, 9]);
    let mesh = Mesh::from_cells(grid.positions().to_vec(), [&filling[..], &cup]).unwrap();
    let (quads, sources) = mesh.ortho_traced().unwrap();
    assert_eq!(quads, mesh.ortho().unwrap());
    assert!((quads.area() - 6.0).abs() < 1e-5);
    assert_eq!(quads.border_edge_count().unwrap(), 2 * mesh.border_edge_count().unwrap());
    for (quad, &source) in quads.cells().iter().zip(&sources.cells) {
        let center = quads.positions()[quad[2] as usize].truncate().as_dvec2();
        assert_eq!(mesh.cell_at(center).unwrap(), Some(source));
        assert_eq!(sources.vertices[quad[2] as usize], source);
        let at = |vertex: u32| quads.positions()[vertex as usize];
        let start = at(mesh.corners()[sources.vertices[quad[1] as usize] as usize]);
        assert!(start == at(quad[0]) || start.midpoint(at(quad[0])) == at(quad[1]));
    }
}

#[test]
fn a_cell_that_touches_itself_is_covered_once_from_any_start() {
    let cells: [&[[i8; 2]]; 6] = [
        // Two triangles that meet at a corner, and a corner that meets an edge.
        &[[0, 0], [2, -1], [2, 1], [0, 0], [-2, 1], [-2, -1]],
        &[[0, 0], [4, 0], [4, 2], [2, 0], [0, 2]],
        // A hole that touches the rim, and one at the end of a slit.
        &[[0, 0], [6, 0], [0, 6], [0, 0], [1, 3], [3, 1]],
        &[[0, 0], [9, 0], [0, 9], [0, 0], [1, 1], [1, 4], [4, 1], [1, 1]],
        // Two triangles joined by a bent line, and one with a bent spike.
        &[[0, 0], [2, 0], [2, 2], [4, 3], [3, 4], [2, 2], [2, 0], [0, 0], [-2, 1], [-2, -1]],
        &[[0, 0], [2, 0], [2, 2], [2, 0], [0, 0], [-2, 1], [-2, -1]],
    ];
    for (cell, start) in cells.iter().flat_map(|cell| (0..cell.len()).map(move |k| (cell, k))) {
        let corners = cell.iter().cycle().skip(start).take(cell.len());
        let mesh = polygon(corners.map(|at| at.map(f32::from).into()));
        assert_covered(&mesh);
        assert_covered(&mesh.weld(0.0).unwrap());
    }
}

proptest! {
    #![proptest_config(support::seeded(300))]

    #[test]
    fn a_star_is_covered_by_one_quad_for_each_corner(radii in prop::collection::vec(0.05..1f32, 4..16)) {
        let way = |k: usize| Vec2::from_angle(k as f32 / radii.len() as f32 * std::f32::consts::TAU);
        let star = polygon((0..radii.len()).map(|k| way(k) * radii[k]));
        prop_assert_eq!(star.ortho().unwrap().cell_count(), radii.len());
        assert_covered(&star);
    }

    /// They wind about, have straight corners, and often touch themselves.
    #[test]
    fn outlines_of_triangles_are_covered(chosen in prop::collection::vec(0..50u32, 1..70), start in 0..50usize) {
        let mesh = squares(5, 5).triangulate().unwrap();
        for vertices in mesh.outline(&chosen).unwrap().iter() {
            let mut cell = vertices.to_vec();
            cell.rotate_left(start % vertices.len());
            assert_covered(&Mesh::from_cells(mesh.positions().to_vec(), [cell]).unwrap());
        }
    }
}
