//! A rectangle of tile values.

use crate::limits::MAX_WORLD_TILES;
use crate::{Result, check, memory};

/// A value for each tile of a rectangle, row after row from the top, and perhaps a height.
///
/// Tile `(x, y)` is item `y * width + x`, which is also its cell in a square grid of that size.
#[derive(Debug, Clone, PartialEq)]
pub struct WorldMap {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) tiles: Vec<u8>,
    pub(super) heights: Option<Vec<f32>>,
}

impl WorldMap {
    /// A map of these tiles.
    pub fn new(width: u32, height: u32, tiles: Vec<u8>) -> Result<Self> {
        check::one_each("tiles", tiles.len(), "tile", Self::tile_count(width, height)?)?;
        Ok(Self { width, height, tiles, heights: None })
    }

    /// A map whose tile `(x, y)` has the value `tile(x, y)`.
    pub fn from_fn(width: u32, height: u32, mut tile: impl FnMut(u32, u32) -> u8) -> Result<Self> {
        let mut tiles = memory::with_capacity(Self::tile_count(width, height)?)?;
        for y in 0..height {
            tiles.extend((0..width).map(|x| tile(x, y)));
        }
        Self::new(width, height, tiles)
    }

    /// This map with a height from 0 to 1 for each tile.
    pub fn with_heights(self, heights: Vec<f32>) -> Result<Self> {
        check::one_each("heights", heights.len(), "tile", self.tiles.len())?;
        if let Some(tile) = heights.iter().position(|height| !(0.0..=1.0).contains(height)) {
            check::share(&format!("the height of tile {tile}"), heights[tile])?;
        }
        Ok(Self { heights: Some(heights), ..self })
    }

    /// The number of tiles in a map of this size. It refuses an empty map and one past the limit.
    pub fn tile_count(width: u32, height: u32) -> Result<usize> {
        ensure!(
            width > 0 && height > 0,
            "the map's size is {width} x {height}; its width and height must be at least 1"
        );
        let count = u64::from(width) * u64::from(height);
        ensure_limit!(
            count <= MAX_WORLD_TILES as u64,
            "a map of {width} x {height} has {count} tiles; the limit is {MAX_WORLD_TILES}, so ask \
             for smaller maps"
        );
        Ok(count as usize)
    }

    /// Tiles across.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Tiles down.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The value of tile `(x, y)`, if it is on the map.
    #[inline]
    pub fn get(&self, x: u32, y: u32) -> Option<u8> {
        (x < self.width && y < self.height).then(|| self.tiles[(y * self.width + x) as usize])
    }

    /// The value of each tile.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The value of each tile, to change.
    pub fn tiles_mut(&mut self) -> &mut [u8] {
        &mut self.tiles
    }

    /// The rows of tiles, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        self.tiles.chunks_exact(self.width as usize)
    }

    /// The height of each tile, from 0 to 1, if the generator has heights.
    pub fn heights(&self) -> Option<&[f32]> {
        self.heights.as_deref()
    }

    /// How many tiles have each value, up to the greatest value on the map.
    pub fn counts(&self) -> Vec<usize> {
        // Neighbors are mostly alike, and would wait for one another on a single counter.
        let mut lanes = [[0u32; 256]; 4];
        for tiles in self.tiles.chunks(lanes.len()) {
            lanes.iter_mut().zip(tiles).for_each(|(lane, &tile)| lane[usize::from(tile)] += 1);
        }
        let count = |value: usize| lanes.iter().map(|lane| lane[value] as usize).sum();
        let greatest = (0..256).rfind(|&value| count(value) > 0).unwrap_or(0);
        (0..=greatest).map(count).collect()
    }
}
