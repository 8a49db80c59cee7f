//! The generators of `quadrille world`, and their options.

use std::path::PathBuf;

use quadrille::glam::DVec2;
use quadrille::world::{
    Caves, Island, Noise, NoiseOptions, Palette, RandomTiles, WorldGenerator, WorldMap,
};
use quadrille::{Error, Mesh, Result};

use crate::values::pair;

/// What gets a value for each of its tiles or cells.
pub enum Extent {
    Rectangle([u32; 2]),
    /// Its map is one row, with a tile for each cell.
    Mesh(Box<Mesh>),
}

#[derive(clap::Args)]
pub struct Generator {
    /// What makes the map
    #[arg(value_name = "GENERATOR", ignore_case = true)]
    kind: Kind,
    #[command(flatten)]
    pub noise: NoiseArgs,
    #[command(flatten)]
    caves: CavesArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// Water or land at random
    Random,
    /// A landscape of water, shore, land, hills and snow
    Noise,
    /// Open caves in rock
    Caves,
}

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Noise")]
pub struct NoiseArgs {
    /// The share of the endless map that is water [default: 0.4]
    #[arg(long, value_name = "SHARE")]
    water: Option<f32>,
    /// The share of the dry tiles that are shore [default: 0.1]
    #[arg(long, value_name = "SHARE")]
    shore: Option<f32>,
    /// The share of the dry tiles that are hills [default: 0.22]
    #[arg(long, value_name = "SHARE")]
    hills: Option<f32>,
    /// The share of the dry tiles that are snow [default: 0.06]
    #[arg(long, value_name = "SHARE")]
    snow: Option<f32>,
    /// Sink the land toward the border, leaving an island
    #[arg(long)]
    island: bool,
    /// About how many tiles or cells wide the largest hills and lakes are [default: 32]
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
    #[arg(conflicts_with = "on")]
    origin: Option<[i64; 2]>,
    /// Also write the heights as a 16-bit grayscale PNG, a pixel to a tile
    #[arg(long, value_name = "FILE.png", conflicts_with = "on")]
    pub heightmap: Option<PathBuf>,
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

impl Generator {
    /// Refuses the options of another generator.
    pub fn check(&self) -> Result<()> {
        let misplaced = if self.kind != Kind::Noise && self.noise != NoiseArgs::default() {
            "--water, --shore, --hills, --snow, --island, --feature-size, --octaves, --roughness, \
             --origin and --heightmap are for noise; leave them out, or use `world noise`"
        } else if self.kind != Kind::Caves && self.caves != CavesArgs::default() {
            "--rock, --steps and --connected are for caves; leave them out, or use `world caves`"
        } else {
            return Ok(());
        };
        Err(Error::Invalid(misplaced.into()))
    }

    pub fn generate(&self, seed: u64, extent: &Extent) -> Result<WorldMap> {
        let whole = |generator: &dyn WorldGenerator| match extent {
            &Extent::Rectangle([width, height]) => generator.generate(width, height),
            Extent::Mesh(mesh) => row(generator.generate_on(mesh)?),
        };
        match (self.kind, extent) {
            (Kind::Random, _) => whole(&RandomTiles::new(seed)),
            (Kind::Caves, _) => whole(&self.caves.caves(seed)),
            (Kind::Noise, &Extent::Rectangle(size)) => self.noise.window(seed, size),
            (Kind::Noise, Extent::Mesh(mesh)) => self.noise.cells(seed, mesh),
        }
    }

    pub fn palette(&self) -> Palette {
        match self.kind {
            Kind::Random => Palette::default(),
            Kind::Noise => Palette::landscape(),
            Kind::Caves => Palette::caves(),
        }
    }

    /// The share of each kind of tile, such as `40% water, 60% land`.
    pub fn describe(&self, counts: &[usize]) -> String {
        let names: &[&str] = match self.kind {
            Kind::Random => &["water", "land"],
            Kind::Noise => &["water", "shore", "land", "hills", "snow"],
            Kind::Caves => &["open", "rock"],
        };
        let total = counts.iter().sum::<usize>() as f64;
        let share = |(&count, name)| format!("{:.0}% {name}", 100.0 * count as f64 / total);
        counts.iter().zip(names).map(share).collect::<Vec<_>>().join(", ")
    }
}

impl NoiseArgs {
    fn window(&self, seed: u64, [width, height]: [u32; 2]) -> Result<WorldMap> {
        let ([x, y], mut island) =
            (self.origin.unwrap_or_default(), Island::filling(width, height));
        island.center += DVec2::new(x as f64, -(y as f64));
        self.noise(seed, 1.0, island)?.window([x, y], width, height)
    }

    fn cells(&self, seed: u64, mesh: &Mesh) -> Result<WorldMap> {
        let (least, greatest) = mesh.bounds().unwrap_or_default();
        let [least, greatest] = [least, greatest].map(|corner| corner.truncate().as_dvec2());
        let cell_width = (mesh.area() / mesh.cell_count() as f64).sqrt();
        if cell_width == 0.0 || least.cmpeq(greatest).any() {
            return Err(Error::Invalid(
                "the mesh covers no ground as seen from above; in an OBJ file, Y is up".into(),
            ));
        }
        let island = Island { center: least.midpoint(greatest), radii: (greatest - least) * 0.5 };
        // A bad feature size is named as it was typed, before it is scaled.
        self.noise(seed, 1.0, island)?;
        let noise = self.noise(seed, cell_width as f32, island)?;
        let heights = noise.cell_heights(mesh, DVec2::ZERO)?;
        row(noise.tiles_of(&heights)?)?.with_heights(heights)
    }

    fn noise(&self, seed: u64, tile_width: f32, island: Island) -> Result<Noise> {
        let usual = NoiseOptions::default();
        let options = NoiseOptions {
            feature_size: self.feature_size.unwrap_or(usual.feature_size) * tile_width,
            octaves: self.octaves.unwrap_or(usual.octaves),
            roughness: self.roughness.unwrap_or(usual.roughness),
            water: self.water.unwrap_or(usual.water),
            shore: self.shore.unwrap_or(usual.shore),
            hills: self.hills.unwrap_or(usual.hills),
            snow: self.snow.unwrap_or(usual.snow),
            island: self.island.then_some(island),
        };
        Noise::with_options(seed, options)
    }
}

impl CavesArgs {
    fn caves(&self, seed: u64) -> Caves {
        let usual = Caves::new(seed);
        let (rock, steps) = (self.rock.unwrap_or(usual.rock), self.steps.unwrap_or(usual.steps));
        Caves { seed, rock, steps, connected: self.connected }
    }
}

fn row(tiles: Vec<u8>) -> Result<WorldMap> {
    WorldMap::new(tiles.len() as u32, 1, tiles)
}
