//! How good the cells of a mesh are, and whether relaxing spoiled any.

use quadrille::Mesh;
use quadrille::glam::DVec3;

pub fn points(mesh: &Mesh, cell: &[u32]) -> Vec<DVec3> {
    cell.iter().map(|&vertex| mesh.positions()[vertex as usize].as_dvec3()).collect()
}

pub fn normal(points: &[DVec3]) -> DVec3 {
    points.windows(2).map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0])).sum()
}

/// For each corner: 1 for a square's, 0 for a straight one, and less for a concave one.
fn qualities(points: &[DVec3]) -> Vec<f64> {
    let (up, at) = (normal(points).normalize_or_zero(), |k: usize| points[k % points.len()]);
    let edges = (0..points.len()).map(|k| (at(k + 1) - at(k), at(k + 2) - at(k + 1)));
    edges.map(|(a, b)| 2.0 * a.cross(b).dot(up) / (a.dot(a) + b.dot(b) + 1e-300)).collect()
}

fn worst(points: &[DVec3]) -> f64 {
    qualities(points).into_iter().fold(1.0, f64::min)
}

/// The mean over the cells of their worst corner, and the worst of all.
pub fn shape(mesh: &Mesh) -> [f64; 2] {
    let solid = mesh.cells().iter().map(|cell| points(mesh, cell));
    let all = Vec::from_iter(solid.filter(|at| normal(at).length() > 1e-7).map(|at| worst(&at)));
    [all.iter().sum::<f64>() / all.len() as f64, all.iter().copied().fold(1.0, f64::min)]
}

/// The mean factor between the areas of neighbors, as a logarithm.
pub fn unevenness(mesh: &Mesh) -> f64 {
    let area = |cell: u32| normal(&points(mesh, mesh.cells().of(cell))).length().ln();
    let links = mesh.adjacency().unwrap();
    let steps = links.iter().zip(0..).flat_map(|(others, cell)| {
        others.iter().map(move |&other| (area(cell) - area(other)).abs())
    });
    steps.sum::<f64>() / links.items().len() as f64
}

fn distance_to_triangle(point: DVec3, corners: &[DVec3]) -> f64 {
    let up = normal(corners).normalize_or_zero();
    let edges = || (0..3).map(|k| (corners[k] - point, corners[(k + 1) % 3] - corners[k]));
    if edges().all(|(from, along)| from.cross(along).dot(up) > 0.0) {
        return (corners[0] - point).dot(up).abs();
    }
    let nearest = |(from, along): (DVec3, DVec3)| {
        (from - along * (from.dot(along) / (along.dot(along) + 1e-300)).clamp(-1.0, 0.0)).length()
    };
    edges().map(nearest).fold(f64::MAX, f64::min)
}

/// Holds that no cell turned over or became concave, and that every vertex is on the old surface.
#[track_caller]
pub fn assert_sound(old: &Mesh, new: &Mesh) {
    for (cell, number) in old.cells().iter().zip(0..) {
        let (before, after) = (points(old, cell), points(new, cell));
        let spread: f64 = before.iter().map(|at| at.distance_squared(before[0])).sum();
        if before != after && normal(&before).length() > spread * 1e-6 {
            assert!(normal(&before).dot(normal(&after)) > 0.0, "cell {number} turned over");
            assert!(
                worst(&before) < -1e-6 || worst(&after) >= worst(&before).min(0.0) - 1e-6,
                "cell {number} is concave"
            );
        }
    }
    let reach = old.positions().iter().fold(0.0, |reach, at| at.length().max(reach));
    let triangles = Vec::from_iter(old.triangles().unwrap().iter().map(|at| points(old, at)));
    let mut likely = 0;
    for (was, at) in old.positions().iter().zip(new.positions()).filter(|(was, at)| was != at) {
        let holds = |&k: &usize| {
            distance_to_triangle(at.as_dvec3(), &triangles[k]) < f64::from(reach) * 1e-5
        };
        let found = (likely..triangles.len()).chain(0..likely).find(holds);
        likely = found.unwrap_or_else(|| panic!("{was} left the surface, to {at}"));
    }
}
