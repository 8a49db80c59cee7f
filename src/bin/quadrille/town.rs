//! `quadrille town`.

use quadrille::glam::DVec2;
use quadrille::grid::{OrganicGrid, Planet};
use quadrille::tiles::Blocks;
use quadrille::town::town_site;
use quadrille::world::{Island, NoiseOptions};
use quadrille::{Chunk, Grid, Result};

use crate::output::{Output, Picture, mesh_summary};
use crate::planet::with_continents;
use crate::tile_files::TileFiles;
use crate::values::hills;

/// A little less than the width of a cell of the default grid.
const LAYER_HEIGHT: f32 = 0.22;

#[derive(clap::Args)]
pub struct Args {
    /// The seed of the grid and of the town
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Rings of chunks round the middle one: 0 is one chunk, 1 is seven
    #[arg(long, value_name = "CHUNKS", default_value_t = 1)]
    radius: u32,
    /// The most layers of blocks, the quays included
    #[arg(long, value_name = "N", default_value_t = 8)]
    layers: u32,
    #[command(flatten)]
    tiles: TileFiles,
    /// Build on a hilly island that rises about this high
    #[arg(long, value_name = "HEIGHT", allow_hyphen_values = true)]
    terrain: Option<f32>,
    /// Build all over a planet of this frequency
    #[arg(long, value_name = "FREQUENCY", conflicts_with = "radius")]
    planet: Option<u32>,
    /// Leave out the walls, fields, roads and arches
    #[arg(long)]
    houses_only: bool,
    /// Leave out the water and the ground
    #[arg(long)]
    no_sea: bool,
    #[command(flatten)]
    picture: Picture,
}

/// The ground to build on, and the rings of chunks that cover it.
fn site(args: &Args) -> Result<(Grid, u32)> {
    if let Some(frequency) = args.planet {
        let planet = Planet::new(args.seed, frequency)?;
        // A chunk has about 200 vertices.
        if planet.chunk_count() * 200 > quadrille::limits::MAX_TOWN_VERTICES as u64 {
            return Err(quadrille::Error::Limit(format!(
                "a planet of frequency {frequency} is too large for one town; the limit is 7"
            )));
        }
        return Ok((with_continents(&planet, args.seed, args.terrain)?, 3 * frequency));
    }
    let grid = OrganicGrid::new(args.seed);
    let mut site = Grid::from(town_site(&grid, Chunk::ORIGIN, args.radius)?);
    if let Some(height) = args.terrain {
        // An island, so that the town climbs from its shore.
        let radii = DVec2::splat((f64::from(args.radius) + 0.75) * grid.chunk_width());
        let options = NoiseOptions {
            feature_size: grid.chunk_width() as f32,
            roughness: 0.35,
            water: 0.25,
            hills: 0.03,
            snow: 0.0,
            island: Some(Island { center: DVec2::ZERO, radii }),
            ..NoiseOptions::default()
        };
        // The island flattens the peaks to about half of the noise's range.
        site = site.with_terrain(hills(args.seed, options, 2.0 * height)?)?;
    }
    Ok((site, args.radius))
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    let (tiles, warnings) = args.tiles.load()?;
    let (site, radius) = site(&args)?;
    let mut town = Blocks::new(site, LAYER_HEIGHT)?;
    town.grow_town(args.seed, args.layers, Chunk::ORIGIN, radius)?;
    // A tower takes three layers.
    if !args.houses_only && args.layers >= 3 {
        town.furnish_town(args.seed, Chunk::ORIGIN, radius)?;
    }
    let mesh =
        if args.no_sea { town.mesh(&tiles, Chunk::ORIGIN) } else { town.mesh_with_sea(&tiles) }?;
    args.tiles.save(&tiles)?;
    output.save_mesh(&mesh, &args.picture.style())?;
    let (blocks, (text, mut fields)) = (town.filled()?.len(), mesh_summary(&mesh)?);
    fields["blocks"] = blocks.into();
    (fields["tiles"], fields["warnings"]) = (tiles.tiles().len().into(), warnings.into());
    output.report(&format!("{blocks} blocks: {text}"), &fields)
}
