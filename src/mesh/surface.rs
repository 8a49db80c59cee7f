//! Heights, bending, smooth normals and ready-made vertex colors.

use bytemuck::Zeroable;
use glam::{DVec3, Vec2, Vec3, vec3};

use super::{Color, Csr, Mesh};
use crate::base::random::hash;
use crate::{Result, check, memory};

/// Border vertices are one point of a seam if they are this near, as a share of their coordinates.
const SEAM_TOLERANCE: f32 = 2e-6;

impl Mesh {
    /// Sets the Z of each vertex, and gives the mesh smooth normals.
    pub fn set_heights(&mut self, heights: &[f32]) -> Result<()> {
        check::one_each("heights", heights.len(), "vertex", self.vertex_count())?;
        let raised = self.positions.iter().zip(heights).map(|(at, &height)| at.with_z(height));
        self.reshape(memory::collect(raised)?)
    }

    /// Sets the Z of each vertex to a function of its X and Y, and gives the mesh smooth normals.
    ///
    /// ```
    /// let mut ramp = quadrille::grid::Plane::new(2.0, 2.0, 3, 3)?.mesh()?;
    /// ramp.set_heights_with(|at| at.x)?;
    /// assert_eq!(ramp.positions()[2].z, 2.0);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn set_heights_with(&mut self, mut height: impl FnMut(Vec2) -> f32) -> Result<()> {
        self.bend(|at| at.with_z(height(at.truncate())))
    }

    /// Moves each vertex to a function of its position, and gives the mesh smooth normals.
    pub fn bend(&mut self, to: impl FnMut(Vec3) -> Vec3) -> Result<()> {
        self.reshape(memory::collect(self.positions.iter().copied().map(to))?)
    }

    /// Moves each vertex along its smooth normal: heights for a mesh that is already bent. A seam
    /// stays closed if both its sides get the same heights.
    pub fn displace(&mut self, heights: &[f32]) -> Result<()> {
        check::one_each("heights", heights.len(), "vertex", self.vertex_count())?;
        let mut moved = smooth_normals(&self.cells, &self.positions)?;
        for ((normal, &at), &height) in moved.iter_mut().zip(&self.positions).zip(heights) {
            *normal = at + *normal * height;
        }
        self.reshape(moved)
    }

    /// Gives each vertex the mean normal of its cells, weighted by their areas.
    ///
    /// Border vertices at one point share a normal, so a seam does not show. A vertex that no cell
    /// with an area uses gets +Z.
    pub fn smooth_normals(&mut self) -> Result<()> {
        self.set_by_vertex(Some(smooth_normals(&self.cells, &self.positions)?));
        Ok(())
    }

    /// Gives each vertex a random color. Vertices at one point get the same.
    pub fn color_randomly(&mut self, seed: u64) -> Result<()> {
        let color = |at: &Vec3| {
            // Adding 0 turns -0 into 0.
            let bits = (*at + 0.0).to_array().map(|axis| u64::from(axis.to_bits()));
            let [r, g, b, ..] = bits.into_iter().fold(seed, hash).to_le_bytes();
            Color::rgb(r, g, b)
        };
        self.set_colors(memory::collect(self.positions.iter().map(color))?)
    }

    /// Colors each vertex as a relief map does, from water at the least of `heights` to snow at the
    /// greatest.
    pub fn color_by_heights(&mut self, heights: &[f32]) -> Result<()> {
        const RELIEF: [(f32, Vec3); 8] = [
            (0.0, vec3(40., 92., 140.)),
            (0.26, vec3(84., 156., 186.)),
            (0.32, vec3(222., 208., 158.)),
            (0.40, vec3(126., 170., 88.)),
            (0.60, vec3(66., 122., 70.)),
            (0.76, vec3(134., 118., 100.)),
            (0.90, vec3(240., 240., 242.)),
            (1.0, vec3(255., 255., 255.)),
        ];
        heights.iter().try_for_each(|&height| check::finite("a height", height))?;
        let widen = |(low, high): (f64, f64), &height: &f32| {
            (low.min(height.into()), high.max(height.into()))
        };
        let (low, high) = heights.iter().fold((f64::MAX, f64::MIN), widen);
        let color = |&height: &f32| {
            let share =
                if high > low { ((f64::from(height) - low) / (high - low)) as f32 } else { 0.5 };
            let above = RELIEF[1..RELIEF.len() - 1].partition_point(|stop| stop.0 < share) + 1;
            let ((from, below), (to, above)) = (RELIEF[above - 1], RELIEF[above]);
            let [r, g, b] =
                (below.lerp(above, (share - from) / (to - from)) + 0.5).as_u8vec3().into();
            Color::rgb(r, g, b)
        };
        check::one_each("heights", heights.len(), "vertex", self.vertex_count())?;
        self.set_colors(memory::collect(heights.iter().map(color))?)
    }

    /// Sets positions and smooth normals together, or neither.
    pub(crate) fn reshape(&mut self, positions: Vec<Vec3>) -> Result<()> {
        super::buffers::check_positions(&positions)?;
        let normals = smooth_normals(&self.cells, &positions)?;
        self.set_positions(positions)?;
        self.set_by_vertex(Some(normals));
        Ok(())
    }
}

pub(super) fn smooth_normals(cells: &Csr, positions: &[Vec3]) -> Result<Vec<Vec3>> {
    let mut sums: Vec<Sum> = memory::zeroed(positions.len())?;
    for cell in cells.iter() {
        // Where the length is known, the loops are unrolled.
        match *cell {
            [a, b, c] => add_cell(&[a, b, c], positions, &mut sums),
            [a, b, c, d] => add_cell(&[a, b, c, d], positions, &mut sums),
            _ => add_cell(cell, positions, &mut sums),
        }
    }
    let mut border = Vec::new();
    for (_, vertex) in sums.iter().zip(0..).filter(|(sum, _)| sum.unmatched != 0) {
        memory::push(&mut border, vertex)?;
    }
    close_seams(&border, positions, &mut sums)?;
    memory::collect(sums.iter().map(|sum| sum.normal.normalize_or(DVec3::Z).as_vec3()))
}

/// What the cells round a vertex add up to.
#[derive(Clone, Copy, Zeroable)]
struct Sum {
    /// In `f64` it neither overflows nor vanishes, whatever the size of the cells.
    normal: DVec3,
    /// Round an inner vertex each neighbor comes once before it and once after, and so cancels.
    /// That finds the border without matching edges.
    unmatched: i64,
}

#[inline(always)]
fn add_cell(cell: &[u32], positions: &[Vec3], sums: &mut [Sum]) {
    let at = |corner: usize| positions[cell[corner] as usize].as_dvec3();
    let (first, last, mut normal) = (at(0), cell.len() - 1, DVec3::ZERO);
    for corner in 1..last {
        normal += (at(corner) - first).cross(at(corner + 1) - first);
    }
    for (corner, &vertex) in cell.iter().enumerate() {
        let before = cell[if corner == 0 { last } else { corner - 1 }];
        let after = cell[if corner == last { 0 } else { corner + 1 }];
        let sum = &mut sums[vertex as usize];
        sum.normal += normal;
        sum.unmatched += i64::from(after) - i64::from(before);
    }
}

/// Gives border vertices that are at one point the total of their sums.
fn close_seams(border: &[u32], positions: &[Vec3], sums: &mut [Sum]) -> Result<()> {
    let points = super::submesh::pick(positions, border)?;
    let reach = points.iter().fold(0.0, |reach, at| at.abs().max_element().max(reach));
    let numbers = super::weld_points(&points, reach * SEAM_TOLERANCE)?;
    let mut totals: Vec<DVec3> = memory::zeroed(points.len())?;
    let pairs = border.iter().zip(&numbers).map(|(&old, &new)| (old as usize, new as usize));
    pairs.clone().for_each(|(vertex, point)| totals[point] += sums[vertex].normal);
    pairs.for_each(|(vertex, point)| sums[vertex].normal = totals[point]);
    Ok(())
}
