//! Moving vertices so that cells become even.
//!
//! A flat mesh is swept as the infinite grid is, with no guard, and the result is kept if it is sound.
//! Otherwise the vertices slide along the surface one guarded move at a time, which is slower.

mod aim;
mod flat;
mod guard;
pub(crate) mod rules;
mod sheet;
mod slide;
mod sweeps;
mod terms;
mod walk;

use flat::Trial;
use sheet::Sheet;
pub(crate) use sweeps::Network;

use super::Mesh;
use crate::{Result, check, limits};

/// What vertices move toward.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Relaxation {
    /// Each quad pulls its corners toward a square, sized as the quads round it. For meshes of quads only.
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
    /// No cell turns over, and no convex cell becomes concave. Vertices slide along the surface that
    /// came in, and take their colors, normals and UVs from where they land. Those on a crease, a tip
    /// or a seam stay, and so do those where materials or objects meet.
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
        self.check_detail(|mesh| {
            let mut copy = mesh.try_clone()?;
            copy.bare_relax(options).map(|()| copy)
        })?;
        self.bare_relax(options)
    }

    fn bare_relax(&mut self, options: Relax) -> Result<()> {
        let sweeps = options.relaxation.sweeps(options.iterations);
        check::count("sweeps", sweeps, limits::MAX_SWEEPS)?;
        check_work(
            self.cell_count().max(self.corners().len() / 6).max(self.vertex_count() / 3),
            sweeps,
        )?;
        options.relaxation.check_cells(self)?;
        for &vertex in options.pinned {
            check::index("pinned vertex", vertex, self.vertex_count())?;
        }
        if sweeps == 0 {
            return Ok(());
        }
        let trial = Trial::new(self, &options, sweeps)?;
        let plain = trial.as_ref().map_or(Ok(false), |trial| trial.is_plainly_sound(self))?;
        if plain && self.attributes.is_empty() {
            return trial.map_or(Ok(()), |trial| self.set_positions(trial.positions));
        }
        let sheet = Sheet::new(self, &options)?;
        if let Some(trial) = trial
            && let Some(spots) = trial.spots(self, &sheet, plain, options.pin_border)?
        {
            return sheet.settle(self, trial.positions, &spots);
        }
        let (positions, spots) = slide::slide(&sheet, options.relaxation, sweeps)?;
        let positions = sheet.spread(self, &positions)?;
        sheet.settle(self, positions, &spots)
    }
}
