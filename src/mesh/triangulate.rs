//! The triangles that draw each cell.

use std::ops::Range;

use glam::DVec3;

use super::ears::Ears;
use super::{Csr, Mesh, Sources, cached};
use crate::limits::MAX_CONCAVE_CORNERS;
use crate::{Result, check, memory, threads};

const CELLS_PER_JOB: usize = 1 << 14;

impl Mesh {
    /// The index buffer for drawing: `n - 2` triangles for each cell of `n` corners, in cell order.
    ///
    /// They cover each cell exactly, concave or not, and are wound as it is. A concave cell may
    /// have up to [`MAX_CONCAVE_CORNERS`] corners.
    ///
    /// ```
    /// use quadrille::{Mesh, glam::vec3};
    ///
    /// let dart = vec![vec3(0., 0., 0.), vec3(2., 1., 0.), vec3(4., 0., 0.), vec3(2., 3., 0.)];
    /// let mesh = Mesh::from_cells(dart, [[0, 1, 2, 3]])?;
    /// assert_eq!(mesh.triangles()?, [[0, 1, 3], [1, 2, 3]]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    #[inline]
    pub fn triangles(&self) -> Result<&[[u32; 3]]> {
        if self.triangle_count() == self.cell_count() {
            return Ok(bytemuck::cast_slice(self.corners()));
        }
        cached(&self.triangles, || self.cut_cells()).map(Vec::as_slice)
    }

    /// The length of [`triangles`](Self::triangles), without building them.
    #[inline]
    pub fn triangle_count(&self) -> usize {
        self.first_triangle(self.cell_count())
    }

    /// Where the triangles of a cell lie in [`triangles`](Self::triangles).
    #[inline]
    pub fn triangles_of_cell(&self, cell: u32) -> Result<Range<usize>> {
        check::index("cell", cell, self.cell_count())?;
        Ok(self.first_triangle(cell as usize)..self.first_triangle(cell as usize + 1))
    }

    /// The cell that a triangle draws. It takes constant time if all cells have as many corners.
    #[inline]
    pub fn cell_of_triangle(&self, triangle: u32) -> Result<u32> {
        check::index("triangle", triangle, self.triangle_count())?;
        let (cells, triangles) = (self.cell_count() as u64, self.triangle_count() as u64);
        let (mut low, mut high) = (0, self.cell_count());
        let mut cell = (u64::from(triangle) * cells / triangles) as usize;
        loop {
            if (triangle as usize) < self.first_triangle(cell) {
                high = cell;
            } else if triangle as usize >= self.first_triangle(cell + 1) {
                low = cell + 1;
            } else {
                return Ok(cell as u32);
            }
            cell = low.midpoint(high);
        }
    }

    /// The cell of every triangle.
    pub fn triangle_cells(&self) -> Result<Vec<u32>> {
        let mut cells = memory::with_capacity(self.triangle_count())?;
        for (corners, cell) in self.cells.ranges().zip(0..) {
            cells.extend(std::iter::repeat_n(cell, corners.len() - 2));
        }
        Ok(cells)
    }

    /// A mesh with the same vertices, whose cells are this one's [`triangles`](Self::triangles).
    pub fn triangulate(&self) -> Result<Mesh> {
        let count = self.triangle_count() as u64;
        Mesh::check_size(self.vertex_count() as u64, count, 3 * count)?;
        let cells = Csr::uniform(3, memory::copy(self.triangles()?.as_flattened())?)?;
        let mut mesh = Mesh::trusted(memory::copy(&self.positions)?, cells);
        mesh.inherit_from_cut(self, || self.triangle_cells())?;
        (mesh.ids, mesh.origin) = (self.ids.of_vertices()?, self.origin);
        Ok(mesh)
    }

    /// As [`triangulate`](Self::triangulate), with the old cell of each triangle. Vertices keep
    /// their numbers.
    pub fn triangulate_traced(&self) -> Result<(Mesh, Sources)> {
        let mesh = self.triangulate()?;
        let vertices = memory::collect(0..self.vertex_count() as u32)?;
        Ok((mesh, Sources { vertices, cells: self.triangle_cells()? }))
    }

    #[inline]
    fn first_triangle(&self, cell: usize) -> usize {
        self.cells.offsets[cell] as usize - 2 * cell
    }

    fn cut_cells(&self) -> Result<Vec<[u32; 3]>> {
        let mut triangles = memory::zeroed(self.triangle_count())?;
        let mut rest = triangles.as_mut_slice();
        let jobs = (0..self.cell_count()).step_by(CELLS_PER_JOB).map(|first| {
            let end = self.cell_count().min(first + CELLS_PER_JOB);
            let count = self.first_triangle(end) - self.first_triangle(first);
            (first as u32..end as u32, memory::take(&mut rest, count))
        });
        threads::for_each(jobs, |(cells, mut rest)| {
            let mut ears = Ears::default();
            for cell in cells {
                let vertices = self.cells.of(cell);
                let out = memory::take(&mut rest, vertices.len() - 2);
                if let &[a, b, c, d] = vertices {
                    out.copy_from_slice(&self.cut_quad([a, b, c, d]));
                } else if vertices.len() == 3 || self.fan_fits(vertices) {
                    for (triangle, edge) in out.iter_mut().zip(vertices[1..].windows(2)) {
                        *triangle = [vertices[0], edge[0], edge[1]];
                    }
                } else {
                    ears.cut(self, cell)?;
                    for (triangle, ear) in out.iter_mut().zip(&ears.triangles) {
                        *triangle = ear.map(|corner| vertices[corner as usize]);
                    }
                }
            }
            Ok(())
        })?;
        Ok(triangles)
    }

    /// Cuts from the first corner, unless the halves would then face opposite ways.
    #[inline]
    fn cut_quad(&self, [a, b, c, d]: [u32; 4]) -> [[u32; 3]; 2] {
        let agreement = |[a, b, c, d]: [u32; 4]| {
            let from = |vertex| self.exact(vertex) - self.exact(a);
            from(b).cross(from(c)).dot(from(c).cross(from(d)))
        };
        let first = agreement([a, b, c, d]);
        if first > 0.0 || first >= agreement([b, c, d, a]) {
            [[a, b, c], [a, c, d]]
        } else {
            [[a, b, d], [b, c, d]]
        }
    }

    /// Whether every triangle of the fan from the first corner faces the way that the cell does.
    /// A cell of no area has nothing to cover, so it is not refused for its size.
    fn fan_fits(&self, vertices: &[u32]) -> bool {
        let (normal, first) = (self.area_vector(vertices), self.exact(vertices[0]));
        let from = |vertex| self.exact(vertex) - first;
        vertices[1..].windows(2).all(|edge| from(edge[0]).cross(from(edge[1])).dot(normal) > 0.0)
            || vertices.len() > MAX_CONCAVE_CORNERS && normal == DVec3::ZERO
    }
}
