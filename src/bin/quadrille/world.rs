//! `quadrille world`.

use std::path::{Path, PathBuf};

use quadrille::io::{self, Format};
use quadrille::limits::{MAX_WORLD_BATCH, MAX_WORLD_COUNT};
use quadrille::world::{
    Caves, Island, Noise, NoiseOptions, Palette, RandomTiles, WorldGenerator, WorldMap,
};
use quadrille::{Color, Error, Result};
use serde_json::json;

use crate::output::{Output, Progress};
use crate::values::pair;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// What makes the map
    generator: Generator,
    /// Tiles across and down
    #[arg(long, value_name = "WIDTH,HEIGHT", value_parser = pair::<u32>)]
    size: [u32; 2],
    /// The seed of the first map; each further map takes the next
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Pixels along the side of a tile
    #[arg(long, value_name = "PIXELS", default_value_t = 10)]
    scale: u32,
    /// Make this many maps, and number their files from 0
    #[arg(long, value_name = "N")]
    count: Option<u32>,
    /// Colors for the tile values from 0 up, such as 306cc4,58a44c
    #[arg(long, value_name = "RRGGBB[AA],...", value_delimiter = ',', value_parser = color)]
    palette: Vec<Color>,
    #[command(flatten)]
    noise: NoiseArgs,
    #[command(flatten)]
    caves: CavesArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Generator {
    /// Water or land at random
    Random,
    /// A landscape of water, shore, land, hills and snow
    Noise,
    /// Open caves in rock
    Caves,
}

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Noise")]
struct NoiseArgs {
    /// The share of the endless map that is water [default: 0.4]
    #[arg(long, value_name = "SHARE")]
    water: Option<f32>,
    /// Sink the land toward the border, leaving an island
    #[arg(long)]
    island: bool,
    /// About how wide the largest hills and lakes are [default: 32]
    #[arg(long, value_name = "TILES")]
    feature_size: Option<f32>,
    /// Layers of ever finer detail [default: 5]
    #[arg(long, value_name = "N")]
    octaves: Option<u32>,
    /// From 0, smooth, to 1, jagged [default: 0.5]
    #[arg(long, value_name = "SHARE")]
    roughness: Option<f32>,
    /// The tile of the endless map at the top left [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = pair::<i64>, allow_hyphen_values = true)]
    origin: Option<[i64; 2]>,
    /// Also write the heights as a 16-bit grayscale PNG, a pixel to a tile
    #[arg(long, value_name = "FILE.png")]
    heightmap: Option<PathBuf>,
}

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Caves")]
struct CavesArgs {
    /// The share of tiles that start as rock [default: 0.47]
    #[arg(long, value_name = "SHARE")]
    rock: Option<f32>,
    /// Steps of smoothing [default: 5]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    /// Dig tunnels until all open tiles are connected
    #[arg(long)]
    connected: bool,
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    args.check(output.file.as_deref())?;
    let ([width, height], count) = (args.size, args.count.unwrap_or(1));
    let own_palette = Palette::new(&args.palette)?;
    let (mut lines, mut maps) = (Vec::new(), Vec::new());
    let progress = Progress::new("making maps");
    for index in 0..count {
        let seed = args.seed.wrapping_add(index.into());
        let (map, palette) = args.generate(seed)?;
        let palette = if args.palette.is_empty() { &palette } else { &own_palette };
        let name = |file: &Path| args.count.map_or(file.to_owned(), |_| numbered(file, index));
        let file = output.file.as_deref().map(name);
        let heightmap = args.noise.heightmap.as_deref().map(name);
        if let Some(file) = &file {
            let format = Format::of(file)?;
            io::write_file(file, |out| io::write_world(&map, format, palette, args.scale, out))?;
        }
        if let Some(file) = &heightmap {
            io::write_file(file, |out| io::write_heightmap(&map, out))?;
        }
        let counts = map.counts();
        let [file, heightmap] = [file, heightmap].map(|file| Some(file?.display().to_string()));
        let written = file.iter().chain(&heightmap).map(|file| format!(", {file}"));
        lines.push(format!(
            "seed {seed}: {width} x {height} tiles, {}{}",
            args.generator.describe(&counts),
            written.collect::<String>()
        ));
        maps.push(json!({"seed": seed, "counts": counts, "file": file, "heightmap": heightmap}));
        progress.set(index as usize + 1, count as usize);
    }
    drop(progress);
    output.report(&lines.join("\n"), &json!({"width": width, "height": height, "maps": maps}))
}

impl Args {
    /// Refuses what cannot be done before any map is made.
    fn check(&self, file: Option<&Path>) -> Result<()> {
        let refuse = |message: &str| Err(Error::Invalid(message.into()));
        if self.generator != Generator::Noise && self.noise != NoiseArgs::default() {
            return refuse(
                "--water, --island, --feature-size, --octaves, --roughness, --origin and \
                 --heightmap are for noise; leave them out, or use `world noise`",
            );
        }
        if self.generator != Generator::Caves && self.caves != CavesArgs::default() {
            return refuse(
                "--rock, --steps and --connected are for caves; leave them out, or use `world caves`",
            );
        }
        let ([width, height], count) = (self.size, self.count.unwrap_or(1));
        let mut work = WorldMap::tile_count(width, height)? as u64;
        if count == 0 || self.scale == 0 {
            let name = if count == 0 { "--count" } else { "--scale" };
            return refuse(&format!("{name} is 0; it must be at least 1"));
        }
        if let Some(format) = file.map(Format::of).transpose()? {
            io::check_world_format(format)?;
            if format != Format::Json {
                let [across, down] = io::world_picture_size(width, height, self.scale)?;
                work = u64::from(across) * u64::from(down);
            }
        }
        if let Some(heightmap) = self.noise.heightmap.as_deref() {
            io::world_picture_size(width, height, 1)?;
            let full = |file: &Path| std::path::absolute(file).ok();
            if Format::of(heightmap) != Ok(Format::Png) || full(heightmap) == file.and_then(full) {
                let name = heightmap.display();
                return refuse(&format!("--heightmap is {name}; it needs a .png file of its own"));
            }
        }
        let most = (MAX_WORLD_BATCH / work).min(MAX_WORLD_COUNT as u64);
        if u64::from(count) > most {
            return Err(Error::Limit(format!(
                "--count is {count}; the limit for maps of this size is {most}, so ask for fewer"
            )));
        }
        Ok(())
    }

    fn generate(&self, seed: u64) -> Result<(WorldMap, Palette)> {
        let [width, height] = self.size;
        let whole = |generator: &dyn WorldGenerator| {
            Ok((generator.generate(width, height)?, generator.palette()))
        };
        match self.generator {
            Generator::Random => whole(&RandomTiles::new(seed)),
            Generator::Caves => whole(&self.caves.caves(seed)),
            Generator::Noise => {
                let origin = self.noise.origin.unwrap_or_default();
                let noise = Noise::with_options(seed, self.noise.options(origin, self.size))?;
                Ok((noise.window(origin, width, height)?, noise.palette()))
            }
        }
    }
}

impl NoiseArgs {
    fn options(&self, [x, y]: [i64; 2], [width, height]: [u32; 2]) -> NoiseOptions {
        let (usual, mut island) = (NoiseOptions::default(), Island::filling(width, height));
        island.center += quadrille::glam::DVec2::new(x as f64, -(y as f64));
        NoiseOptions {
            feature_size: self.feature_size.unwrap_or(usual.feature_size),
            octaves: self.octaves.unwrap_or(usual.octaves),
            roughness: self.roughness.unwrap_or(usual.roughness),
            water: self.water.unwrap_or(usual.water),
            island: self.island.then_some(island),
            ..usual
        }
    }
}

impl CavesArgs {
    fn caves(&self, seed: u64) -> Caves {
        let usual = Caves::new(seed);
        let (rock, steps) = (self.rock.unwrap_or(usual.rock), self.steps.unwrap_or(usual.steps));
        Caves { seed, rock, steps, connected: self.connected }
    }
}

impl Generator {
    /// The share of each kind of tile, such as `40% water, 60% land`.
    fn describe(self, counts: &[usize]) -> String {
        let names: &[&str] = match self {
            Self::Random => &["water", "land"],
            Self::Noise => &["water", "shore", "land", "hills", "snow"],
            Self::Caves => &["open", "rock"],
        };
        let total = counts.iter().sum::<usize>() as f64;
        let share = |(&count, name)| format!("{:.0}% {name}", 100.0 * count as f64 / total);
        counts.iter().zip(names).map(share).collect::<Vec<_>>().join(", ")
    }
}

/// `map.png` as `map0.png`, `map1.png` and so on.
fn numbered(file: &Path, index: u32) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(format!("{index}."));
    name.push(file.extension().unwrap_or_default());
    file.with_file_name(name)
}

fn color(text: &str) -> Result<Color, &'static str> {
    let digits = text.trim().trim_start_matches('#');
    let bits = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    let [r, g, b, a] = match (bits, digits.len()) {
        (Some(bits), 6) => (bits << 8 | 0xff).to_be_bytes(),
        (Some(bits), 8) => bits.to_be_bytes(),
        _ => return Err("give a color as 6 or 8 hexadecimal digits, such as 306cc4"),
    };
    Ok(Color { r, g, b, a })
}
