//! Values that several commands take.

use std::fmt::Display;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use quadrille::Chunk;
use quadrille::glam::Vec2;
use quadrille::grid::{CellSize, Wrap};
use quadrille::mesh::{Pairing, Relaxation};
use quadrille::terrain::Terrain;
use quadrille::world::{Noise, NoiseOptions};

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

/// One of some words, each of which stands for a value. Set `ignore_case` where they have letters.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(|word| {
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        chosen.map(|&(_, value)| value).ok_or("it is none of the possible values")
    })
}

pub const PAIRINGS: &[(&str, Pairing)] =
    &[("balanced", Pairing::Balanced), ("random", Pairing::Random)];

pub const RELAXATIONS: &[(&str, Relaxation)] = &[
    ("square", Relaxation::Square),
    ("laplacian", Relaxation::Laplacian),
    ("none", Relaxation::None),
];

pub const WRAPS: &[(&str, Wrap)] = &[("x", Wrap::X), ("y", Wrap::Y), ("both", Wrap::Both)];
