//! Slow and plain answers, which share no code with the library's.

use std::collections::HashMap;

use quadrille::NONE;

use super::*;

pub fn outline(mesh: &Mesh, cell: u32) -> Vec<DVec2> {
    let at = |&vertex: &u32| mesh.positions()[vertex as usize].truncate().as_dvec2();
    mesh.cells().of(cell).iter().map(at).collect()
}

pub fn outlines(mesh: &Mesh) -> Vec<Vec<DVec2>> {
    (0..mesh.cell_count() as u32).map(|cell| outline(mesh, cell)).collect()
}

pub fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..corners.len()).map(|k| [corners[k], corners[(k + 1) % corners.len()]])
}

/// Whether a ray toward +X crosses the outline an odd number of times.
pub fn inside(outline: &[DVec2], point: DVec2) -> bool {
    let crosses = |&[a, b]: &[DVec2; 2]| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    edges(outline).filter(crosses).count() % 2 == 1
}

fn to_segment(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    let along = (point - a).dot(b - a) / a.distance_squared(b).max(1e-300);
    point.distance(a + (b - a) * along.clamp(0.0, 1.0))
}

/// The distance from a point to a polygon: 0 inside it.
pub fn distance(outline: &[DVec2], point: DVec2) -> f64 {
    let to_edges = edges(outline).map(|edge| to_segment(point, edge));
    if inside(outline, point) { 0.0 } else { to_edges.fold(f64::MAX, f64::min) }
}

/// The distance between two polygons. The second may be a segment.
pub fn gap(one: &[DVec2], other: &[DVec2]) -> f64 {
    let parts = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    if edges(one).any(|a| edges(other).any(|b| parts(a, b) && parts(b, a))) {
        return 0.0;
    }
    let from_one = one.iter().map(|&at| distance(other, at));
    from_one.chain(other.iter().map(|&at| distance(one, at))).fold(f64::MAX, f64::min)
}

/// The first cell that holds each point. Every cell tries every point between its least and its
/// greatest X, by which `points` are sorted.
pub fn first_cells(mesh: &Mesh, points: &[DVec2]) -> Vec<u32> {
    assert!(points.is_sorted_by(|a, b| a.x <= b.x));
    let mut found = vec![NONE; points.len()];
    for (cell, outline) in outlines(mesh).iter().enumerate().rev() {
        let [min, max] =
            [DVec2::min, DVec2::max].map(|of| outline.iter().copied().reduce(of).unwrap());
        let range =
            points.partition_point(|at| at.x < min.x)..points.partition_point(|at| at.x <= max.x);
        for (found, &point) in found[range.clone()].iter_mut().zip(&points[range]) {
            if min.y <= point.y && point.y <= max.y && inside(outline, point) {
                *found = cell as u32;
            }
        }
    }
    found
}

pub fn triangles(mesh: &Mesh) -> impl Iterator<Item = [DVec3; 3]> {
    let at = |vertex: u32| mesh.positions()[vertex as usize].as_dvec3();
    mesh.triangles().unwrap().iter().map(move |triangle| triangle.map(at))
}

/// Möller and Trumbore's test of a ray against a triangle.
pub fn ray_distance(origin: DVec3, toward: DVec3, [a, b, c]: [DVec3; 3]) -> Option<f64> {
    let (p, q) = (toward.cross(c - a), (origin - a).cross(b - a));
    let scale = (b - a).dot(p).recip();
    let (u, v, t) = ((origin - a).dot(p) * scale, toward.dot(q) * scale, (c - a).dot(q) * scale);
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && t >= 0.0).then_some(t)
}

/// What a closed surface holds: negative if it faces inward.
pub fn volume(mesh: &Mesh) -> f64 {
    triangles(mesh).map(|[a, b, c]| a.dot(b.cross(c))).sum::<f64>() / 6.0
}

/// The edges, after welding, that are not walked as often one way as the other.
pub fn open_edges(mesh: &Mesh, tolerance: f32) -> usize {
    let mut balance = HashMap::new();
    for [a, b] in mesh.weld(tolerance).unwrap().cells().iter().flat_map(edges) {
        *balance.entry([a.min(b), a.max(b)]).or_insert(0) += a.cmp(&b) as i32;
    }
    balance.values().filter(|&&balance| balance != 0).count()
}
