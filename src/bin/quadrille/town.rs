//! `quadrille town`.

use std::path::PathBuf;

use quadrille::grid::OrganicGrid;
use quadrille::io;
use quadrille::tiles::{Blocks, TileSet};
use quadrille::town::town_site;
use quadrille::{Chunk, Result};

use crate::output::{Output, Picture, mesh_summary};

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
    /// A folder of OBJ tiles, in place of the built-in ones
    #[arg(long, value_name = "FOLDER")]
    tiles: Option<PathBuf>,
    /// Write the tiles to this new folder, as a start for modeling others
    #[arg(long, value_name = "FOLDER")]
    save_tiles: Option<PathBuf>,
    /// Leave out the water
    #[arg(long)]
    no_sea: bool,
    #[command(flatten)]
    picture: Picture,
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    let tiles = args.tiles.map_or_else(TileSet::built_in, io::load_tiles)?;
    let site = town_site(&OrganicGrid::new(args.seed), Chunk::ORIGIN, args.radius)?;
    let mut town = Blocks::new(site, LAYER_HEIGHT)?;
    town.grow_town(args.seed, args.layers, Chunk::ORIGIN, args.radius)?;
    let mesh =
        if args.no_sea { town.mesh(&tiles, Chunk::ORIGIN) } else { town.mesh_with_sea(&tiles) }?;
    if let Some(folder) = args.save_tiles {
        io::save_tiles(&tiles, folder)?;
    }
    output.save_mesh(&mesh, &args.picture.style())?;
    let (blocks, (text, mut fields)) = (town.filled()?.len(), mesh_summary(&mesh)?);
    fields["blocks"] = blocks.into();
    output.report(&format!("{blocks} blocks: {text}"), &fields)
}
