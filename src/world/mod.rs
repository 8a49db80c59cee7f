//! World maps: generators make the numbers, and a [`Palette`] colors them.
//!
//! ```
//! use quadrille::world::{Noise, WorldGenerator};
//!
//! let noise = Noise::new(7);
//! let map = noise.generate(64, 48)?;
//! let colors = noise.palette().colors(map.tiles())?;
//! assert_eq!(colors.len(), 64 * 48);
//! # Ok::<(), quadrille::Error>(())
//! ```

mod caves;
mod map;
mod noise;
mod palette;
mod random;

pub use caves::{CaveAutomaton, Caves};
pub use map::WorldMap;
pub(crate) use noise::SphereNoise;
pub use noise::{Island, Noise, NoiseOptions};
pub use palette::Palette;
pub use random::RandomTiles;

use crate::chunks::Fetch;
use crate::{CellId, Grid, Mesh, Result, check, memory};

/// Tiles in one job for a thread.
const JOB_TILES: usize = 1 << 18;

/// Makes maps. The built-in generators are [`RandomTiles`], [`Noise`] and [`Caves`].
///
/// ```
/// use quadrille::world::{WorldGenerator, WorldMap};
///
/// struct Checkers;
///
/// impl WorldGenerator for Checkers {
///     fn generate(&self, width: u32, height: u32) -> quadrille::Result<WorldMap> {
///         WorldMap::from_fn(width, height, |x, y| ((x + y) % 2) as u8)
///     }
/// }
///
/// assert_eq!(Checkers.generate(3, 2)?.tiles(), [0, 1, 0, 1, 0, 1]);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub trait WorldGenerator {
    /// A map `width` tiles across and `height` tiles down.
    fn generate(&self, width: u32, height: u32) -> Result<WorldMap>;

    /// A tile value for each cell of any mesh. A generator that needs rows and columns refuses.
    fn generate_on(&self, _mesh: &Mesh) -> Result<Vec<u8>> {
        Err(invalid!("this generator makes only rectangular maps; give it a width and a height"))
    }

    /// A tile value for each of some cells of any grid. A cell gets the same whatever is asked for
    /// with it, so the values have no seams. This one takes them from
    /// [`generate_on`](Self::generate_on) the mesh of each cell's chunk.
    fn generate_for(&self, grid: &Grid, cells: &[CellId]) -> Result<Vec<u8>> {
        by_chunk(self, grid, cells)
    }

    /// Colors that suit this generator's values.
    fn palette(&self) -> Palette {
        Palette::default()
    }
}

fn by_chunk(
    generator: &(impl WorldGenerator + ?Sized),
    grid: &Grid,
    cells: &[CellId],
) -> Result<Vec<u8>> {
    let (mut tiles, mut all, mut made) = (memory::zeroed(cells.len())?, Vec::new(), None);
    grid.by_chunk(cells.len(), |at| Ok(cells[at].chunk), Fetch::Chunks, &mut |_, patch, items| {
        // One mesh may hold the cells of many chunks, and is generated once for them all.
        if made.replace(patch.chunk()) != Some(patch.chunk()) {
            all = generator.generate_on(patch.mesh())?;
        }
        check::one_each("tiles", all.len(), "cell", patch.mesh().cell_count())?;
        items.iter().try_for_each(|&at| {
            patch.cell(cells[at as usize]).map(|cell| tiles[at as usize] = all[cell as usize])
        })
    })?;
    Ok(tiles)
}
