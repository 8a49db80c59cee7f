//! The quick way, for a flat mesh: sweep with no guard, and look at the cells once, at the end.

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::guard::{MOST_CORNERS, Outline, STRAIGHT, is_convex, is_convex_quad};
use super::sheet::Sheet;
use super::walk::{Spot, Surface};
use super::{Network, Relax, Relaxation, rules};
use crate::base::gather::{gather_runs, holds_for_all};
use crate::{Mesh, Result, memory, threads};

/// Cells or vertices in one job.
const JOB: usize = 1 << 14;
/// One size of square serves cells that are within this factor of the mean area.
const LIKE_SIZED: f64 = 6.0;
/// How many cells are asked which side of the plane is the front.
const SAMPLES: usize = 64;

/// Where the sweeps would leave the vertices of a flat mesh.
pub struct Trial {
    pub positions: Vec<Vec3>,
    /// The unit normal of the plane.
    normal: DVec3,
}

impl Trial {
    /// It is `None` unless the mesh is flat, and of like-sized cells if they are to be squares.
    pub fn new(mesh: &Mesh, options: &Relax, sweeps: u32) -> Result<Option<Self>> {
        let Some(normal) = plane_of(mesh) else { return Ok(None) };
        // Two axes of a level plane are two of the mesh's own, so nothing is rounded on the way.
        let x = DVec3::AXES[normal.abs().min_position()].reject_from_normalized(normal).normalize();
        let (x, y) = (x, normal.cross(x));
        let (across, mut held) = (mesh.across()?, false);
        let mut pinned: Vec<bool> = memory::zeroed(mesh.vertex_count())?;
        options.pinned.iter().for_each(|&vertex| pinned[vertex as usize] = true);
        if options.pin_border {
            mesh.for_each_open_edge(|from, to| {
                held = true;
                pinned[from as usize] |= from != to;
                pinned[to as usize] |= from != to;
            })?;
        }
        let (cells, pinned) = (&mesh.cells, &pinned[..]);
        let at = |corner: usize| mesh.positions[cells.items[corner] as usize];
        let positions = if options.relaxation == Relaxation::Square {
            // It works in units of a typical cell's side, so that any scale is safe.
            let Some(unit) = common_side(mesh)? else { return Ok(None) };
            let per_unit = 1.0 / unit;
            let rest = |from, to| {
                let step = at(to).as_dvec3() - at(from).as_dvec3();
                (DVec2::new(step.dot(x), step.dot(y)) * per_unit).as_vec2()
            };
            // Only a held border can keep smaller squares from shrinking the whole mesh.
            let side = if held { rules::SQUARE_SIZE } else { 1.0 };
            moved(
                mesh,
                &Network { cells, pinned, rest }.square(side, sweeps)?,
                [x * unit, y * unit],
            )?
        } else {
            let (flat_x, flat_y) = (x.as_vec3(), y.as_vec3());
            let rest = |from, to| {
                let step: Vec3 = at(to) - at(from);
                Vec2::new(step.dot(flat_x), step.dot(flat_y))
            };
            moved(mesh, &Network { cells, pinned, rest }.laplacian(across, sweeps)?, [x, y])?
        };
        Ok(Some(Self { positions, normal }))
    }

    /// Whether no cell is spoiled, in a mesh that is wound one way and has no line to hold but its
    /// border. A cell that came in folded over may then end unfolded.
    pub fn is_plainly_sound(&self, mesh: &Mesh) -> Result<bool> {
        let (parts, mut cells) = (&mesh.parts, 1..mesh.cell_count() as u32);
        Ok((parts.is_empty() || cells.all(|cell| parts.of(cell) == parts.of(0)))
            && !mesh.has_seams()
            && mesh.is_oriented()?
            && self.is_sound(mesh, true)?)
    }

    /// Where each vertex of the sheet ends on it, or `None` if the trial cannot be kept. `plain` is
    /// the answer of [`is_plainly_sound`](Self::is_plainly_sound).
    pub fn spots(
        &self,
        mesh: &Mesh,
        sheet: &Sheet,
        plain: bool,
        pin_border: bool,
    ) -> Result<Option<Vec<Spot>>> {
        let allowed = sheet.allows(mesh, &self.positions);
        if !(plain || allowed && self.is_sound(mesh, false)?) {
            return Ok(None);
        }
        // A vertex that leaves a fold, or passes a free border, has no true spot and takes a near one.
        let exact = allowed && pin_border;
        let surface = Surface::new(&sheet.mesh)?;
        let mut spots = surface.starts()?;
        for (spot, &vertex) in spots.iter_mut().zip(&sheet.sources.vertices) {
            let goal = self.positions[vertex as usize];
            if goal != mesh.positions[vertex as usize] {
                match surface.walk(*spot, goal.as_dvec3(), self.normal) {
                    Some(arrival) if !(arrival.fell_short && exact) => *spot = arrival.spot,
                    _ if exact => return Ok(None),
                    _ => {}
                }
            }
        }
        Ok(Some(spots))
    }

    /// Whether no cell is spoiled. If the mesh is `plain`, it is enough that a cell ends convex.
    fn is_sound(&self, mesh: &Mesh, plain: bool) -> Result<bool> {
        let (at, normal) = (|vertex: u32| self.positions[vertex as usize], self.normal.as_vec3());
        let is_sound = |cell: u32| {
            let vertices = mesh.cells.of(cell);
            let convex = plain
                && (matches!(*vertices, [a, b, c, d]
                    if is_convex_quad([at(a), at(b), at(c), at(d)], normal, STRAIGHT as f32))
                    || is_convex(
                        vertices.len(),
                        |k| at(vertices[k]).as_dvec3(),
                        self.normal,
                        STRAIGHT,
                    ));
            if convex { Ok(true) } else { self.keeps(mesh, cell, plain) }
        };
        let runs = gather_runs(mesh.cell_count(), JOB, |cells| {
            cells
                .map(|cell| is_sound(cell as u32))
                .find(|found| *found != Ok(true))
                .unwrap_or(Ok(true))
        })?;
        Ok(!runs.contains(&false))
    }

    #[cold]
    fn keeps(&self, mesh: &Mesh, cell: u32, plain: bool) -> Result<bool> {
        let vertices = mesh.cells.of(cell);
        let normal = mesh.normal_of(vertices);
        if plain && normal.dot(self.normal) <= 0.0 {
            // It may be the back of a two-sided part, whose rim the sweeps did not see.
            return Ok(false);
        }
        let [old, new] = [&mesh.positions, &self.positions].map(|all| |at: u32| all[at as usize]);
        if vertices.iter().all(|&vertex| old(vertex) == new(vertex)) {
            return Ok(true);
        }
        if vertices.len() > MOST_CORNERS {
            return Ok(false);
        }
        let (before, after) = (Outline::new(vertices, old), Outline::new(vertices, new));
        Ok(after.faces(normal) && before.compare(&after, mesh, cell)?.is_some())
    }
}

/// Positions that overflow are found with the cells that they spoil.
fn moved(mesh: &Mesh, moves: &[Vec2], [x, y]: [DVec3; 2]) -> Result<Vec<Vec3>> {
    let mut positions = memory::zeroed_by_all(moves.len())?;
    let jobs = positions.chunks_mut(JOB).zip(mesh.positions.chunks(JOB)).zip(moves.chunks(JOB));
    threads::for_each(jobs, |((new, old), moves)| {
        for ((new, &old), by) in new.iter_mut().zip(old).zip(moves) {
            *new = old + (x * f64::from(by.x) + y * f64::from(by.y)).as_vec3();
        }
        Ok(())
    })?;
    Ok(positions)
}

/// The side of a square of the mean area, if all cells are near that.
fn common_side(mesh: &Mesh) -> Result<Option<f64>> {
    const NO_CELLS: [f64; 3] = [0.0, f64::MAX, 0.0];
    let join = |[sum, least, most]: [f64; 3], [more, low, high]: [f64; 3]| {
        [sum + more, if low < least { low } else { least }, if high > most { high } else { most }]
    };
    let area = |&[a, b, c, d]: &[u32; 4]| {
        let to = |vertex| mesh.exact(vertex) - mesh.exact(a);
        [((to(b).cross(to(c)) + to(c).cross(to(d))) * 0.5).length(); 3]
    };
    let quads = mesh.corners().as_chunks().0;
    let runs =
        gather_runs(quads.len(), JOB, |run| Ok(quads[run].iter().map(area).fold(NO_CELLS, join)))?;
    let [sum, least, most] = runs.into_iter().fold(NO_CELLS, join);
    let mean = sum / quads.len() as f64;
    Ok((least * LIKE_SIZED > mean && most < mean * LIKE_SIZED).then(|| mean.sqrt()))
}

/// The unit normal of the plane that all cells lie in, but for rounding, if there is one.
fn plane_of(mesh: &Mesh) -> Option<DVec3> {
    let first = *mesh.positions.first()?;
    let is_level = |&axis: &usize| {
        let level = |at: &Vec3| at[axis] == first[axis];
        mesh.positions.iter().take(SAMPLES).all(level) && holds_for_all(&mesh.positions, level)
    };
    let normal = if let Some(axis) = [2, 1, 0].into_iter().find(is_level) {
        DVec3::AXES[axis]
    } else {
        let first = mesh.exact(*mesh.corners().first()?);
        let points = || mesh.corners().iter().map(|&vertex| mesh.exact(vertex) - first);
        let longest =
            |a: DVec3, b: DVec3| if b.length_squared() > a.length_squared() { b } else { a };
        let far = points().reduce(longest)?;
        let normal = points().map(|at| far.cross(at)).reduce(longest)?.try_normalize()?;
        let slack = 4e-7 * first.abs().dot(normal.abs()) + 2e-6 * far.length();
        points().all(|at| at.dot(normal).abs() <= slack).then_some(normal)?
    };
    let samples = (0..mesh.cell_count() as u32).step_by(mesh.cell_count() / SAMPLES + 1);
    let front: DVec3 = samples.map(|cell| mesh.area_vector(mesh.cells.of(cell))).sum();
    Some(if front.dot(normal) < 0.0 { -normal } else { normal })
}
