//! The options that choose some chunks of an endless grid.

use quadrille::grid::Region;
use quadrille::world::NoiseOptions;
use quadrille::{Chunk, Grid, Mesh, Result};

use crate::output::Progress;
use crate::values::{chunk, hills, pair};

#[derive(clap::Args)]
pub struct RegionArgs {
    /// Rings of chunks round the center: 0 is one chunk, and each more adds those that touch
    #[arg(long, value_name = "CHUNKS", default_value_t = 2)]
    radius: u32,
    /// A rectangle of chunks with the center in its middle, in place of the radius
    #[arg(long, value_name = "COLUMNS,ROWS", value_parser = pair::<u32>, conflicts_with = "radius")]
    rectangle: Option<[u32; 2]>,
    /// The whole of a world this many chunks across that wraps both ways, laid flat
    #[arg(long, value_name = "COLUMNS,ROWS", value_parser = pair::<u32>, conflicts_with_all = ["radius", "rectangle"])]
    wrap: Option<[u32; 2]>,
    /// The chunk in the middle
    #[arg(long, value_name = "Q,R", default_value = "0,0", value_parser = chunk, allow_hyphen_values = true)]
    pub center: Chunk,
    /// The chunk that positions count from
    #[arg(long, value_name = "Q,R", default_value = "0,0", value_parser = chunk, allow_hyphen_values = true)]
    origin: Chunk,
    /// Hills and sea from the seed, with this height between the lowest and the highest ground
    #[arg(long, value_name = "HEIGHT", allow_hyphen_values = true)]
    pub terrain: Option<f32>,
}

impl RegionArgs {
    pub fn mesh(&self, grid: &Grid, seed: u64) -> Result<Mesh> {
        let Self { center, radius, origin, .. } = *self;
        let grid = match self.wrap {
            Some([columns, rows]) => grid.wrapped(columns, rows)?,
            None => grid.clone(),
        };
        let grid = with_hills(&grid, seed, self.terrain)?;
        let region = match self.wrap.or(self.rectangle) {
            Some([columns, rows]) => {
                // Rows of hexagons are staggered, so the first starts further along.
                let [right, up] =
                    [Chunk::new(1, 0), Chunk::new(0, 1)].map(|at| grid.chunk_center(at));
                let stagger = if right.dot(up) > 0.0 { rows / 4 } else { 0 };
                let q =
                    center.q.saturating_sub_unsigned(columns / 2).saturating_add_unsigned(stagger);
                Region::Rectangle {
                    first: Chunk::new(q, center.r.saturating_sub_unsigned(rows / 2)),
                    columns,
                    rows,
                }
            }
            None => Region::Around { center, radius },
        };
        let progress = Progress::new("making chunks");
        grid.mesh_with_progress(region, origin, |done, total| progress.set(done, total))
    }
}

/// The grid with the hills of `--terrain`, if that was given.
fn with_hills(grid: &Grid, seed: u64, height: Option<f32>) -> Result<Grid> {
    let feature_size = grid.chunk_width() as f32;
    let options = NoiseOptions { feature_size, roughness: 0.42, water: 0.3, ..Default::default() };
    height
        .map_or_else(|| Ok(grid.clone()), |height| grid.with_terrain(hills(seed, options, height)?))
}
