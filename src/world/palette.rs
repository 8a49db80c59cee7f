//! From tile values to colors.

use crate::{Color, Result, check, memory};

/// A color for each tile value that has one. The default is blue water for 0 and green land for 1.
///
/// ```
/// use quadrille::{Color, world::Palette};
///
/// let lava = Color::rgb(255, 80, 0);
/// let palette = Palette::default().with(9, lava);
/// assert_eq!(palette.color(9)?, lava);
/// assert!(palette.color(2).unwrap_err().to_string().contains("value 2"));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Palette([Option<Color>; 256]);

const WATER: Color = Color::rgb(48, 108, 196);
const LAND: Color = Color::rgb(88, 164, 76);

impl Palette {
    /// The palette in which value `i` has `colors[i]`.
    pub fn new(colors: &[Color]) -> Result<Self> {
        check::count("colors in a palette", colors.len(), 256)?;
        Ok(Self::of(colors))
    }

    fn of(colors: &[Color]) -> Self {
        Self(std::array::from_fn(|value| colors.get(value).copied()))
    }

    /// Water, shore, land, hills and snow, for [`Noise`](super::Noise).
    pub fn landscape() -> Self {
        let (shore, hills) = (Color::rgb(226, 210, 154), Color::rgb(122, 116, 88));
        Self::of(&[WATER, shore, LAND, hills, Color::rgb(244, 246, 250)])
    }

    /// A pale floor and dark rock, for [`Caves`](super::Caves).
    pub fn caves() -> Self {
        Self::of(&[Color::rgb(214, 200, 172), Color::rgb(58, 52, 56)])
    }

    /// This palette with `color` for `value`.
    pub fn with(mut self, value: u8, color: Color) -> Self {
        self.0[usize::from(value)] = Some(color);
        self
    }

    /// The color of a value, if it has one.
    #[inline]
    pub fn get(&self, value: u8) -> Option<Color> {
        self.0[usize::from(value)]
    }

    /// The color of a value. One with no color is an error that names it.
    #[inline]
    pub fn color(&self, value: u8) -> Result<Color> {
        self.get(value)
            .ok_or_else(|| invalid!("the palette has no color for tile value {value}; add one"))
    }

    /// Refuses the first of `tiles` that has no color.
    pub fn check(&self, tiles: &[u8]) -> Result<()> {
        let greatest = tiles.iter().fold(0, |greatest, &tile| greatest.max(tile));
        if self.0[..=usize::from(greatest)].contains(&None) {
            tiles.iter().try_for_each(|&tile| self.color(tile).map(drop))?;
        }
        Ok(())
    }

    /// The color of each tile.
    pub fn colors(&self, tiles: &[u8]) -> Result<Vec<Color>> {
        let mut colors = memory::zeroed(tiles.len())?;
        self.paint(tiles, &mut colors).map(|()| colors)
    }

    /// As [`colors`](Self::colors), into the caller's buffer. On failure it is untouched.
    pub fn paint(&self, tiles: &[u8], colors: &mut [Color]) -> Result<()> {
        check::one_each("colors", colors.len(), "tile", tiles.len())?;
        self.check(tiles)?;
        let table = self.0.map(Option::unwrap_or_default);
        colors.iter_mut().zip(tiles).for_each(|(color, &tile)| *color = table[usize::from(tile)]);
        Ok(())
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::of(&[WATER, LAND])
    }
}
