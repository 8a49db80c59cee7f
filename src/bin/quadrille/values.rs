//! Values that several commands take.

use std::fmt::Display;
use std::str::FromStr;

use clap::ValueEnum;
use quadrille::glam::Vec2;
use quadrille::grid::{self, CellSize};
use quadrille::terrain::Terrain;
use quadrille::world::{Noise, NoiseOptions};
use quadrille::{Chunk, mesh};

/// Two numbers with a comma between them. Set `allow_hyphen_values` where they may be negative.
pub fn pair<T: FromStr<Err: Display>>(text: &str) -> Result<[T; 2], String> {
    let (first, second) =
        text.split_once(',').ok_or("give two numbers with a comma between them, such as 3,2")?;
    let number = |text: &str| text.trim().parse().map_err(|error| format!("'{text}': {error}"));
    Ok([number(first)?, number(second)?])
}

pub fn chunk(text: &str) -> Result<Chunk, String> {
    pair(text).map(|[q, r]| Chunk::new(q, r))
}

pub fn cell_size(text: &str) -> Result<CellSize, String> {
    if text.contains(',') {
        return pair(text).map(|size| Vec2::from_array(size).into());
    }
    text.trim().parse().map(CellSize::Edge).map_err(|_| "give a length, or WIDTH,HEIGHT".into())
}

/// Noise whose highest ground is `height` above the sea.
pub fn hills(seed: u64, options: NoiseOptions, height: f32) -> quadrille::Result<Terrain> {
    // A bad height is refused before it is scaled, so that the message shows it as it was typed.
    Terrain::noise(seed, options, height)?;
    let shore = Noise::with_options(seed, options)?.thresholds()[0];
    Terrain::noise(seed, options, height / (1.0 - shore))
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Pairing {
    Balanced,
    Random,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Relaxation {
    Square,
    Laplacian,
    None,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Wrap {
    X,
    Y,
    Both,
}

impl From<Wrap> for grid::Wrap {
    fn from(wrap: Wrap) -> Self {
        match wrap {
            Wrap::X => Self::X,
            Wrap::Y => Self::Y,
            Wrap::Both => Self::Both,
        }
    }
}

impl From<Pairing> for mesh::Pairing {
    fn from(pairing: Pairing) -> Self {
        match pairing {
            Pairing::Balanced => Self::Balanced,
            Pairing::Random => Self::Random,
        }
    }
}

impl From<Relaxation> for mesh::Relaxation {
    fn from(relaxation: Relaxation) -> Self {
        match relaxation {
            Relaxation::Square => Self::Square,
            Relaxation::Laplacian => Self::Laplacian,
            Relaxation::None => Self::None,
        }
    }
}
