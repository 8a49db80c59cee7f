//! Merging vertices that lie together.

mod repeats;
mod table;

use glam::{Vec2, Vec3};

use super::connect::{link_cells, match_edges};
use super::submesh::pick;
use super::{Color, Csr, Mesh, NONE, Remap, Value, check_positions};
use crate::{Result, check, limits, memory, threads};
use repeats::{merge_by_shards, merge_within_runs};
use table::{Exact, Merged, Near, merge_by};

impl Mesh {
    /// Joins each vertex to the earliest kept vertex that is within `tolerance` on every axis. A
    /// tolerance of 0 joins equal vertices.
    ///
    /// Kept vertices do not move, and keep their order and attributes. Corners keep theirs too, so
    /// joining vertices that differ makes a [seam](Self::has_seams). A cell loses the edges that
    /// shrink to nothing, and is dropped if it has under three vertices left.
    ///
    /// ```
    /// use quadrille::{Mesh, glam::vec3};
    ///
    /// let [a, b, c, d] = [vec3(0., 0., 0.), vec3(1., 0., 0.), vec3(1., 1., 0.), vec3(0., 1., 0.)];
    /// let soup = Mesh::from_triangles(vec![a, b, c, a, c, d], (0..6).collect())?;
    /// assert_eq!(soup.weld(0.0)?.corners(), [0, 1, 2, 0, 2, 3]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn weld(&self, tolerance: f32) -> Result<Mesh> {
        self.weld_traced(tolerance).map(|(mesh, _)| mesh)
    }

    /// As [`weld`](Self::weld), and says where each vertex and cell went.
    pub fn weld_traced(&self, tolerance: f32) -> Result<(Mesh, Remap)> {
        let Merged { remap, kept } = merge(&self.positions, tolerance)?;
        let (cells, cell_remap) = drop_lost_edges(self.renumbered_cells(&remap)?)?;
        let mut mesh = Mesh::trusted(pick(&self.positions, &kept)?, cells);
        mesh.attributes = self.attributes.pick(&kept)?;
        mesh.origin = self.origin;
        if let Some(across) = self.across.get().filter(|_| mesh.cells == self.cells) {
            mesh.across = memory::copy(across)?.into();
        }
        let welding = Welding { old: self, vertices: &remap, cells: &cell_remap };
        welding.keep_seams::<Color>(&mut mesh)?;
        welding.keep_seams::<Vec3>(&mut mesh)?;
        welding.keep_seams::<Vec2>(&mut mesh)?;
        if !self.ids.is_empty() || !self.parts.is_empty() {
            let mut left = memory::with_capacity(mesh.cell_count())?;
            left.extend(
                (0..).zip(&cell_remap).filter(|(_, new)| **new != NONE).map(|(old, _)| old),
            );
            mesh.ids = self.ids.pick(&left, &kept)?;
            mesh.inherit_cells(self, |cell| left[cell])?;
        }
        Ok((mesh, Remap { vertices: remap, cells: cell_remap }))
    }

    /// The cells that share an edge with each cell, once vertices within `tolerance` count as one.
    ///
    /// This is [`adjacency`](Self::adjacency) for a soup of separate cells. They keep their numbers.
    pub fn connect(&self, tolerance: f32) -> Result<Csr> {
        let Merged { remap, kept } = merge(&self.positions, tolerance)?;
        let cells = self.renumbered_cells(&remap)?;
        drop(remap);
        link_cells(&cells, &match_edges(&cells, kept.len())?)
    }

    fn renumbered_cells(&self, remap: &[u32]) -> Result<Csr> {
        Ok(Csr { offsets: memory::copy(&self.cells.offsets)?, items: pick(remap, self.corners())? })
    }
}

/// Where a weld took the vertices and cells of a mesh.
struct Welding<'a> {
    old: &'a Mesh,
    vertices: &'a [u32],
    cells: &'a [u32],
}

impl Welding<'_> {
    /// Gives the corners that are left the values that they had, if their vertices no longer do.
    fn keep_seams<T: Value>(&self, welded: &mut Mesh) -> Result<()> {
        let Self { old, vertices, cells } = *self;
        let (Some(before), Some(after), Some(value)) =
            (T::buffer(&old.attributes), T::buffer(&welded.attributes), old.corner_value::<T>())
        else {
            return Ok(());
        };
        if T::buffer(&old.corner_attributes).is_none()
            && before.iter().zip(vertices).all(|(&value, &new)| value == after[new as usize])
        {
            return Ok(());
        }
        let mut values = memory::with_capacity(welded.corners().len())?;
        let vertex = |corner: usize| vertices[old.corners()[corner] as usize];
        for (corners, _) in old.cells.ranges().zip(cells).filter(|(_, new)| **new != NONE) {
            let edges = corners.clone().zip(corners.clone().skip(1).chain([corners.start]));
            let left = edges.filter(|&(from, to)| vertex(from) != vertex(to));
            values.extend(left.map(|(corner, _)| value(corner as u32)));
        }
        welded.keep_if_seamed(values);
        Ok(())
    }
}

/// The new index of each point, as [`Mesh::weld`] would number them.
pub fn weld_points(points: &[Vec3], tolerance: f32) -> Result<Vec<u32>> {
    check::count("vertices", points.len(), limits::MAX_VERTICES)?;
    check_positions(points)?;
    merge(points, tolerance).map(|merged| merged.remap)
}

fn merge(points: &[Vec3], tolerance: f32) -> Result<Merged> {
    ensure!(
        tolerance.is_finite() && tolerance >= 0.0,
        "the tolerance is {tolerance}; it must be finite, and 0 or more"
    );
    let near = |points: &[Vec3]| merge_by(points, Near::new(tolerance, Near::WIDEST));
    // Which points are near depends on their order. But a repeat always goes where its first did, so
    // threads can take out repeats beforehand.
    let whole = |points: &[Vec3]| match (merge_by_shards(points)?, tolerance == 0.0) {
        (Some(merged), true) => Ok(merged),
        (Some(merged), false) => then(merged, points, near),
        (None, true) => merge_by(points, Exact),
        (None, false) => near(points),
    };
    match merge_within_runs(points)? {
        Some(merged) => then(merged, points, whole),
        None => whole(points),
    }
}

/// One merge of `points`, and then the `next` of those that it kept.
fn then(
    mut first: Merged,
    points: &[Vec3],
    next: impl Fn(&[Vec3]) -> Result<Merged>,
) -> Result<Merged> {
    let Merged { remap, kept } = next(&pick(points, &first.kept)?)?;
    threads::for_each(first.remap.chunks_mut(1 << 16), |run| {
        run.iter_mut().for_each(|new| *new = remap[*new as usize]);
        Ok(())
    })?;
    Ok(Merged { kept: pick(&first.kept, &kept)?, ..first })
}

/// Compacts the cells in place, and says where each went.
fn drop_lost_edges(Csr { mut offsets, items: mut corners }: Csr) -> Result<(Csr, Vec<u32>)> {
    let mut remap = memory::filled(offsets.len() - 1, NONE)?;
    let (mut start, mut kept, mut end) = (0, 0, 0);
    for (cell, new) in remap.iter_mut().enumerate() {
        let old = start..offsets[cell + 1] as usize;
        start = old.end;
        let first = end;
        if let [a, b, c] = corners[old.clone()] {
            corners[first..first + 3].copy_from_slice(&[a, b, c]);
            end += if a != b && b != c && c != a { 3 } else { 0 };
        } else {
            let opening = corners[old.start];
            for corner in old.clone() {
                let (vertex, next) = (
                    corners[corner],
                    if corner + 1 < old.end { corners[corner + 1] } else { opening },
                );
                corners[end] = vertex;
                end += usize::from(vertex != next);
            }
            if !matches!(&corners[first..end], [a, b, rest @ ..] if rest.iter().any(|c| c != a && c != b))
            {
                end = first;
            }
        }
        if end > first {
            *new = kept as u32;
            kept += 1;
            offsets[kept] = end as u32;
        }
    }
    offsets.truncate(kept + 1);
    corners.truncate(end);
    Ok((Csr { offsets, items: corners }, remap))
}
