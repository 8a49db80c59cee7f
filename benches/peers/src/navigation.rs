//! The best mesh for polyanya: no vertex but the walls' corners, and its polygons merged and baked.

use quadrille::glam::vec3;
use quadrille::path::PathMap;
use quadrille::{Mesh, NONE};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::Result;

/// The constrained Delaunay triangles of a map's open squares.
pub fn of_squares(map: &PathMap) -> Result<Mesh> {
    let [columns, rows] = map.size().ok_or("the map has no squares")?.map(i64::from);
    let is_open = |[x, y]: [i64; 2]| map.square(x, y).is_ok_and(|cell| !map.walls()[cell as usize]);
    let mut triangulation = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    for (turned, [lines, length]) in [(false, [rows, columns]), (true, [columns, rows])] {
        let place = |line, along| if turned { [line, along] } else { [along, line] };
        let point = |[x, y]: [i64; 2]| Point2::new(x as f64, -y as f64);
        for line in 0..=lines {
            // Which side of the line is open, if just one is.
            let facing = |along| {
                i8::from(is_open(place(line, along))) - i8::from(is_open(place(line - 1, along)))
            };
            let mut start = 0;
            for along in (1..=length).filter(|&along| facing(along) != facing(along - 1)) {
                if facing(along - 1) != 0 {
                    triangulation.add_constraint_edge(
                        point(place(line, start)),
                        point(place(line, along)),
                    )?;
                }
                start = along;
            }
        }
    }
    let positions = triangulation
        .vertices()
        .map(|at| vec3(at.position().x as f32, at.position().y as f32, 0.0));
    let open = triangulation
        .inner_faces()
        .filter(|face| is_open([face.center().x as i64, -face.center().y as i64]));
    let corners = open.flat_map(|face| face.vertices().map(|vertex| vertex.fix().index() as u32));
    Ok(Mesh::from_triangles(positions.collect(), corners.collect())?)
}

/// For each item, the least of those that the pairs join it to.
fn groups(count: usize, pairs: impl Iterator<Item = [usize; 2]> + Clone) -> Vec<usize> {
    let mut groups: Vec<usize> = (0..count).collect();
    loop {
        let before = groups.clone();
        for [one, other] in pairs.clone() {
            let least = groups[one].min(groups[other]);
            (groups[one], groups[other]) = (least, least);
        }
        if groups == before {
            return groups;
        }
    }
}

/// The pairs of corners that start one edge.
fn twins(mesh: &Mesh) -> Result<impl Iterator<Item = [usize; 2]> + Clone> {
    let across = mesh.across()?.iter().enumerate().filter(|(_, other)| **other != NONE);
    Ok(across.map(|(corner, &other)| [corner, other as usize]))
}

/// The connected part of each triangle.
pub fn parts(mesh: &Mesh) -> Result<Vec<usize>> {
    Ok(groups(mesh.cell_count(), twins(mesh)?.map(|corners| corners.map(|corner| corner / 3))))
}

/// A mesh of triangles with each connected part at a height of its own. So none stands in another's
/// way, which polyanya would not notice.
pub fn apart(mesh: &Mesh) -> Result<Mesh> {
    let (mut positions, parts) = (mesh.positions().to_vec(), parts(mesh)?);
    let (min, max) = mesh.bounds().ok_or("the mesh is empty")?;
    let mut firsts = parts.clone();
    firsts.sort_unstable();
    firsts.dedup();
    for (corner, &vertex) in mesh.corners().iter().enumerate() {
        let story = firsts.partition_point(|&first| first < parts[corner / 3]) as f32;
        positions[vertex as usize].z =
            mesh.positions()[vertex as usize].z + 2.0 * story * (max.z - min.z);
    }
    Ok(Mesh::from_triangles(positions, mesh.corners().to_vec())?)
}

/// A mesh of triangles as polyanya's. Where two walls touch at a vertex, each side gets its own.
pub fn for_polyanya(mesh: &Mesh) -> Result<polyanya::Mesh> {
    let next = |corner: usize| corner - corner % 3 + (corner + 1) % 3;
    let fans =
        groups(mesh.corners().len(), twins(mesh)?.map(|[corner, other]| [corner, next(other)]));
    let (mut vertices, mut numbers) = (Vec::new(), vec![0; fans.len()]);
    for (corner, &fan) in fans.iter().enumerate() {
        if fan == corner {
            let at = mesh.positions()[mesh.corners()[corner] as usize];
            numbers[corner] = vertices.len();
            vertices.push(glam::vec2(at.x, at.y));
        }
        numbers[corner] = numbers[fan];
    }
    let triangles = numbers.as_chunks().0.to_vec();
    let mut peer = polyanya::Mesh::try_from(polyanya::Trimesh { vertices, triangles })?;
    peer.unbake();
    while peer.merge_polygons() {}
    peer.bake();
    Ok(peer)
}
