//! The careful way, for any mesh: vertices take turns to slide along it, and each move is guarded.

use glam::Vec3;

use super::Relaxation;
use super::aim::{Aim, aim, sizes};
use super::guard::{Outline, is_fair};
use super::sheet::Sheet;
use super::walk::{Spot, Surface};
use crate::{Csr, Result, limits, memory, threads};

/// Vertices in one job.
const JOB: usize = 1 << 9;
/// How many sweeps of a flat mesh one of these counts for, toward the limit on work.
const COST: u64 = 8;
/// No move makes the worst corner that it changes worse, unless that stays above this quality.
const FAIR: f64 = 0.4;
/// How often a move that is refused is halved.
const HALVINGS: usize = 4;
/// A vertex is at rest if it would move by less than this share of its shortest edge.
const AT_REST: f64 = 1e-4;

struct Slide<'a> {
    sheet: &'a Sheet,
    surface: Surface<'a>,
    /// For square relaxation, the area that each quad is drawn to.
    sizes: Option<Vec<f64>>,
    positions: Vec<Vec3>,
    spots: Vec<Spot>,
}

/// Where the vertices of a sheet go, in space and on the surface that it was.
pub fn slide(sheet: &Sheet, relaxation: Relaxation, sweeps: u32) -> Result<(Vec<Vec3>, Vec<Spot>)> {
    let (cells, limit) = (sheet.mesh.cell_count(), limits::MAX_CELL_SWEEPS / COST);
    ensure_limit!(
        cells as u64 * u64::from(sweeps) <= limit,
        "{cells} cells times {sweeps} sweeps is past the limit of {limit} for a mesh that is \
         curved or uneven; ask for fewer of either"
    );
    let (surface, turns) = (Surface::new(&sheet.mesh)?, turns(sheet)?);
    let mut slide = Slide {
        sheet,
        sizes: (relaxation == Relaxation::Square).then(|| sizes(sheet)).transpose()?,
        positions: memory::copy(&sheet.mesh.positions)?,
        spots: surface.starts()?,
        surface,
    };
    let mut moves = memory::filled(turns.iter().map(<[u32]>::len).max().unwrap_or(0), None)?;
    for _ in 0..sweeps {
        let mut at_rest = true;
        for vertices in turns.iter() {
            threads::for_each(
                vertices.chunks(JOB).zip(moves.chunks_mut(JOB)),
                |(vertices, moves)| {
                    for (&vertex, slot) in vertices.iter().zip(moves) {
                        *slot = slide.step(vertex)?;
                    }
                    Ok(())
                },
            )?;
            for (&vertex, &to) in vertices.iter().zip(&moves) {
                if let Some(to) = to {
                    (slide.positions[vertex as usize], slide.spots[vertex as usize]) = to;
                    at_rest = false;
                }
            }
        }
        if at_rest {
            break;
        }
    }
    Ok((slide.positions, slide.spots))
}

/// The vertices that may move, in groups of which no two share a cell. So those of one group can be
/// judged at once, on any number of threads. One that finds all 64 groups taken stays.
fn turns(sheet: &Sheet) -> Result<Csr> {
    let mut taken: Vec<u64> = memory::zeroed(sheet.mesh.cell_count())?;
    let mut members = memory::with_capacity(sheet.held.len())?;
    for (corners, vertex) in sheet.corners_at.iter().zip(0..) {
        let cells = corners.iter().map(|&corner| sheet.owners[corner as usize] as usize);
        let group = cells.clone().fold(0, |all, cell| all | taken[cell]).trailing_ones();
        if !sheet.held[vertex as usize] && group < u64::BITS {
            cells.for_each(|cell| taken[cell] |= 1 << group);
            members.push((group, vertex));
        }
    }
    Csr::grouped(u64::BITS as usize, members.iter().copied())
}

impl Slide<'_> {
    /// As much of a vertex's move as the guard allows, if any.
    fn step(&self, vertex: u32) -> Result<Option<(Vec3, Spot)>> {
        let aimed = aim(self.sheet, &self.positions, self.sizes.as_deref(), vertex);
        let Some(Aim { mut step, normal, scale }) = aimed else { return Ok(None) };
        let (here, spot) = (self.positions[vertex as usize], self.spots[vertex as usize]);
        for _ in 0..=HALVINGS {
            if step.length_squared() <= AT_REST * AT_REST * scale {
                break;
            }
            if let Some(to) = self.surface.walk(spot, here.as_dvec3() + step, normal)
                && to.position != here
                && self.allows(vertex, to.position)?
            {
                return Ok(Some((to.position, to.spot)));
            }
            step *= 0.5;
        }
        Ok(None)
    }

    fn allows(&self, vertex: u32, position: Vec3) -> Result<bool> {
        let Sheet { mesh, normals, owners, corners_at, .. } = self.sheet;
        let cells = corners_at.of(vertex).iter().map(|&corner| owners[corner as usize]);
        let old = |at: u32| self.positions[at as usize];
        let new = |at: u32| if at == vertex { position } else { old(at) };
        if cells.clone().all(|cell| is_fair(mesh.cells.of(cell), new, normals[cell as usize], FAIR))
        {
            return Ok(true);
        }
        let (mut was, mut is) = (FAIR, FAIR);
        for cell in cells {
            let (vertices, came_in) = (mesh.cells.of(cell), normals[cell as usize].as_dvec3());
            let after = Outline::new(vertices, new);
            match Outline::new(vertices, old).compare(&after, mesh, cell)? {
                Some([old, new]) if after.faces(came_in) => (was, is) = (was.min(old), is.min(new)),
                _ => return Ok(false),
            }
        }
        Ok(is >= was)
    }
}
