//! Which chunks a moving camera needs.

use foldhash::HashMap;
use glam::{DVec2, DVec3};

use super::grid::Grid;
use super::heading::Heading;
use super::space::Zone;
use super::sphere::{chord, from_above};
use crate::{Chunk, Result, check, limits, memory};

/// Keeps track of the chunks near a camera.
///
/// A chunk enters once any of it may be within range. It leaves only when it is half a chunk's width
/// farther than that, so a camera that hovers on the boundary does not make it flicker.
///
/// Where the world wraps, it lists the copy of each chunk that is nearest the camera, and further
/// copies too if the range reaches them.
///
/// ```
/// use quadrille::glam::DVec2;
/// use quadrille::grid::{OrganicGrid, Streamer};
///
/// let (grid, mut streamer) = (OrganicGrid::new(7), Streamer::default());
/// streamer.update(&grid, DVec2::ZERO, 10.0)?;
/// for (&chunk, patch) in streamer.entered().iter().zip(grid.patches(streamer.entered())?) {
///     // Draw `patch.mesh()` at `grid.chunk_center(chunk)`.
///     assert!(patch.mesh().cell_count() >= 192 && grid.chunk_center(chunk).length() < 13.0);
/// }
/// streamer.update(&grid, DVec2::ZERO, 10.0)?;
/// assert!(streamer.entered().is_empty() && streamer.left().is_empty());
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Streamer {
    /// With the center of each.
    loaded: HashMap<Chunk, DVec3>,
    entered: Vec<Chunk>,
    left: Vec<Chunk>,
    /// The next `entered`, so that a failed update changes nothing.
    found: Vec<Chunk>,
    heading: Option<Heading>,
}

impl Streamer {
    /// Moves the camera to an absolute position. `range` is a distance, like the position.
    pub fn update(&mut self, grid: &Grid, camera: DVec2, range: f64) -> Result<()> {
        self.update_over(grid, from_above(camera), range)
    }

    /// As [`update`](Self::update), for a camera in space, as a planet needs. `range` counts along the
    /// ground, from the point under the camera.
    pub fn update_over(&mut self, grid: &Grid, camera: DVec3, range: f64) -> Result<()> {
        self.follow(grid, camera, range)?;
        grid.cache().set_heading(self.heading());
        Ok(())
    }

    /// Where the camera is going, once it has moved.
    pub(super) fn heading(&self) -> Option<Heading> {
        self.heading.filter(|heading| heading.toward != DVec3::ZERO)
    }

    /// An update that tells the grid nothing.
    pub(super) fn follow(&mut self, grid: &Grid, camera: DVec3, range: f64) -> Result<()> {
        ensure!(
            range.is_finite() && range >= 0.0,
            "range is {range}; it must be finite, and 0 or more"
        );
        let layout = &*grid.layout;
        layout.locate_under(camera)?;
        let zone = Zone::Circle(camera, range.min(limits::MAX_QUERY_COORDINATE));
        check::count(
            "chunks in range",
            grid.count_under(zone)? as u128,
            limits::MAX_STREAMED_CHUNKS,
        )?;
        let leave = range + layout.reach() + layout.width() / 2.0;
        // On a sphere, distances are chords.
        let (ground, leave) = match layout.sphere().map(|sphere| sphere.radius()) {
            None => (camera.with_z(0.0), leave),
            Some(radius) => (grid.up_at(camera) * radius, chord(leave / radius) * radius),
        };
        let distance = |chunk: Chunk| grid.chunk_point(chunk).distance_squared(ground);

        self.found.clear();
        grid.under(zone, &mut |chunk| match self.loaded.contains_key(&chunk) {
            true => Ok(()),
            false => memory::push(&mut self.found, chunk),
        })?;
        memory::reserve_table(&mut self.loaded, self.found.len())?;
        let spare = self.loaded.len().saturating_sub(self.left.len());
        memory::reserve(&mut self.left, spare)?;

        self.left.clear();
        self.left.extend(
            self.loaded
                .extract_if(|_, center| center.distance_squared(ground) > leave * leave)
                .map(|(chunk, _)| chunk),
        );
        self.left.sort_unstable();
        std::mem::swap(&mut self.entered, &mut self.found);
        self.entered.sort_unstable_by(|&a, &b| distance(a).total_cmp(&distance(b)).then(a.cmp(&b)));
        self.loaded.extend(self.entered.iter().map(|&chunk| (chunk, grid.chunk_point(chunk))));
        self.heading = Heading::next(self.heading, layout, ground, range).or(self.heading);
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
