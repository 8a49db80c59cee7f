//! Moving vertices so that cells become even.

pub(crate) mod rules;
mod sweeps;
mod terms;

pub(crate) use sweeps::Network;

use super::{Mesh, NONE, for_each_edge};
use crate::{Result, check, limits, memory};

/// What vertices move toward.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Relaxation {
    /// Each quad pulls its corners toward a square of the mean size. For meshes of quads only.
    #[default]
    Square,
    /// The classic: each vertex moves toward the mean of its neighbors. For any mesh.
    Laplacian,
    /// Nothing moves.
    None,
}

impl Relaxation {
    /// The sweeps that this relaxation makes, given the number asked for, if any.
    pub fn sweeps(self, asked: Option<u32>) -> u32 {
        match self {
            Self::Square => asked.unwrap_or(12),
            Self::Laplacian => asked.unwrap_or(10),
            Self::None => 0,
        }
    }

    /// Refuses cells that this relaxation cannot take.
    pub(crate) fn check_cells(self, mesh: &Mesh) -> Result<()> {
        if self == Self::Square {
            for (cell, corners) in mesh.cells.ranges().map(|range| range.len()).enumerate() {
                ensure!(
                    corners == 4,
                    "square relaxation needs quads, and cell {cell} has {corners} corners; \
                     split the mesh with ortho first, or use the Laplacian"
                );
            }
        }
        Ok(())
    }
}

/// Refuses more work than one relaxation may be.
pub(crate) fn check_work(cells: usize, sweeps: u32) -> Result<()> {
    ensure_limit!(
        (cells as u64).saturating_mul(sweeps.into()) <= limits::MAX_CELL_SWEEPS,
        "{cells} cells times {sweeps} sweeps is past the limit of {}; ask for fewer of either",
        limits::MAX_CELL_SWEEPS
    );
    Ok(())
}

/// The options of [`Mesh::relax`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Relax<'a> {
    /// What vertices move toward.
    pub relaxation: Relaxation,
    /// The number of sweeps. Without one, it is 12 for `Square` and 10 for `Laplacian`.
    pub iterations: Option<u32>,
    /// Whether the vertices on the border stay. They do by default.
    pub pin_border: bool,
    /// Further vertices that stay.
    pub pinned: &'a [u32],
}

impl Default for Relax<'_> {
    fn default() -> Self {
        Self { relaxation: Relaxation::default(), iterations: None, pin_border: true, pinned: &[] }
    }
}

impl From<Relaxation> for Relax<'_> {
    fn from(relaxation: Relaxation) -> Self {
        Self { relaxation, ..Self::default() }
    }
}

impl Mesh {
    /// Moves vertices so that cells become even. On an error the mesh is as it was.
    ///
    /// ```
    /// use quadrille::{grid::TriangleGrid, mesh::Relax};
    ///
    /// let hexagon = TriangleGrid::hexagon(4, 0.5)?.mesh()?;
    /// let mut quads = hexagon.pair(7)?.ortho()?;
    /// quads.relax(Relax::default())?;
    /// assert!((quads.area() - hexagon.area()).abs() < 1e-4);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn relax(&mut self, options: Relax) -> Result<()> {
        let sweeps = options.relaxation.sweeps(options.iterations);
        check::count("sweeps", sweeps, limits::MAX_SWEEPS)?;
        check_work(
            self.cell_count().max(self.corners().len() / 6).max(self.vertex_count() / 3),
            sweeps,
        )?;
        options.relaxation.check_cells(self)?;
        let pinned = self.pinned(&options)?;
        // Square relaxation works in units of a typical cell's side, so that any scale is safe.
        let unit = match options.relaxation {
            Relaxation::Square => (self.area() / self.cell_count().max(1) as f64).sqrt(),
            _ => 1.0,
        };
        if sweeps == 0 || unit == 0.0 {
            return Ok(());
        }
        let at = |corner: usize| self.positions[self.cells.items[corner] as usize].as_dvec3();
        let per_unit = 1.0 / unit;
        let network = Network {
            cells: &self.cells,
            pinned: &pinned,
            rest: |from, to| ((at(to) - at(from)) * per_unit).as_vec3(),
        };
        let moves = match options.relaxation {
            Relaxation::Square => {
                // Only a held border can keep smaller squares from shrinking the whole mesh.
                let held = options.pin_border && self.across()?.contains(&NONE);
                network.square(if held { rules::SQUARE_SIZE } else { 1.0 }, sweeps)?
            }
            _ => network.laplacian(self.across()?, sweeps)?,
        };
        let moved = self
            .positions
            .iter()
            .zip(moves)
            .map(|(&from, by)| from + (by.truncate().as_dvec3() * unit).as_vec3());
        self.set_positions(memory::collect(moved)?)
            .map_err(|_| invalid!("the mesh's cells are too large, or too unlike in size, to relax in f32; scale or split it"))
    }

    fn pinned(&self, options: &Relax) -> Result<Vec<bool>> {
        let mut pinned: Vec<bool> = memory::zeroed(self.vertex_count())?;
        for &vertex in options.pinned {
            check::index("pinned vertex", vertex, self.vertex_count())?;
            pinned[vertex as usize] = true;
        }
        if options.pin_border && options.relaxation != Relaxation::None {
            let across = self.across()?;
            for_each_edge(&self.cells, |corner, from, to| {
                if across[corner] == NONE && from != to {
                    (pinned[from as usize], pinned[to as usize]) = (true, true);
                }
            });
        }
        Ok(pinned)
    }
}
