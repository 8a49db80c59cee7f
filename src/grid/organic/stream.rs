//! Which chunks a moving camera needs.

use foldhash::HashMap;
use glam::DVec2;

use super::OrganicGrid;
use super::region::checked_chunk;
use crate::{Chunk, Result, check, limits, memory};

/// Keeps track of the chunks near a camera.
///
/// A chunk enters once any of it may be within range. It leaves only when it is half a chunk's width
/// farther than that, so a camera that hovers on the boundary does not make it flicker.
///
/// ```
/// use quadrille::glam::DVec2;
/// use quadrille::grid::{OrganicGrid, Streamer};
///
/// let (grid, mut streamer) = (OrganicGrid::new(7), Streamer::default());
/// streamer.update(&grid, DVec2::ZERO, 10.0)?;
/// for patch in grid.patches(streamer.entered())? {
///     // Draw `patch.mesh()` at `grid.chunk_center(patch.chunk())`.
///     assert!(patch.mesh().cell_count() >= 192);
/// }
/// streamer.update(&grid, DVec2::ZERO, 10.0)?;
/// assert!(streamer.entered().is_empty() && streamer.left().is_empty());
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Streamer {
    loaded: HashMap<Chunk, ()>,
    entered: Vec<Chunk>,
    left: Vec<Chunk>,
    /// The next `entered`, so that a failed update changes nothing.
    found: Vec<Chunk>,
}

impl Streamer {
    /// Moves the camera to an absolute position. `range` is a distance, like the position.
    pub fn update(&mut self, grid: &OrganicGrid, camera: DVec2, range: f64) -> Result<()> {
        ensure!(
            range.is_finite() && range >= 0.0,
            "range is {range}; it must be finite, and 0 or more"
        );
        let (home, local) = grid.chunk_at(camera)?;
        // Relaxed cells reach less than an edge past their hexagon.
        let enter = range + grid.chunk_radius() + f64::from(grid.options().edge);
        let (leave, pitch) = (
            enter + grid.chunk_width() / 2.0,
            DVec2::new(grid.chunk_width(), 1.5 * grid.chunk_radius()),
        );
        check::count(
            "chunks in range",
            (std::f64::consts::PI * enter * enter / pitch.element_product()) as u128,
            limits::MAX_STREAMED_CHUNKS,
        )?;
        let distance = |chunk: Chunk| grid.chunk_offset(chunk, home).distance_squared(local);

        self.found.clear();
        for r in ((local.y - enter) / pitch.y).ceil() as i64
            ..=((local.y + enter) / pitch.y).floor() as i64
        {
            let half = (enter * enter - (r as f64 * pitch.y - local.y).powi(2)).max(0.0).sqrt();
            let column = |x: f64| x / pitch.x - r as f64 / 2.0;
            for q in column(local.x - half).ceil() as i64..=column(local.x + half).floor() as i64 {
                let chunk = checked_chunk(i64::from(home.q) + q, i64::from(home.r) + r)?;
                if !self.loaded.contains_key(&chunk) {
                    memory::push(&mut self.found, chunk)?;
                }
            }
        }
        memory::reserve_table(&mut self.loaded, self.found.len())?;
        let spare = self.loaded.len().saturating_sub(self.left.len());
        memory::reserve(&mut self.left, spare)?;

        self.left.clear();
        self.left.extend(
            self.loaded
                .extract_if(|&chunk, ()| distance(chunk) > leave * leave)
                .map(|(chunk, ())| chunk),
        );
        self.left.sort_unstable();
        std::mem::swap(&mut self.entered, &mut self.found);
        self.entered.sort_unstable_by(|&a, &b| distance(a).total_cmp(&distance(b)).then(a.cmp(&b)));
        self.loaded.extend(self.entered.iter().map(|&chunk| (chunk, ())));
        Ok(())
    }

    /// The chunks that came into range at the last update, nearest first.
    pub fn entered(&self) -> &[Chunk] {
        &self.entered
    }

    /// The chunks that went out of range at the last update.
    pub fn left(&self) -> &[Chunk] {
        &self.left
    }
}
