//! `quadrille tiling`.

use clap::ValueEnum;
use quadrille::grid::{
    CellSize, HexGrid, HexTop, Pattern, SquareGrid, TriangleGrid, VoronoiGrid, VoronoiOptions,
};
use quadrille::io::MeshStyle;
use quadrille::{CellId, Color, Error, Grid, Result, memory};

use crate::output::{Output, Picture};
use crate::region::RegionArgs;
use crate::values::cell_size;

/// No two chunks that touch get the same, whether they are boxes or hexagons.
const CHUNK_COLORS: [Color; 4] = [
    Color::rgb(238, 214, 170),
    Color::rgb(176, 208, 216),
    Color::rgb(196, 218, 172),
    Color::rgb(232, 190, 180),
];

#[derive(clap::Args)]
pub struct Args {
    /// The shape of the cells
    #[arg(value_enum, ignore_case = true)]
    tiling: Tiling,
    /// The seed of Voronoi cells and of terrain
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    region: RegionArgs,
    /// The length of a cell's edges, or the spacing of Voronoi cells; or the box that a regular cell fills
    #[arg(long, value_name = "LENGTH|WIDTH,HEIGHT", default_value = "1", value_parser = cell_size, allow_hyphen_values = true)]
    cell: CellSize,
    /// Give hexes an edge at the top, in place of a corner
    #[arg(long)]
    flat: bool,
    /// How far Voronoi sites stray, from 0 for regular hexes to 1
    #[arg(long, value_name = "SHARE", default_value_t = VoronoiOptions::default().wildness, allow_hyphen_values = true)]
    wildness: f32,
    /// How much the shortest Voronoi edges are opened, from 0 for the exact diagram to 1
    #[arg(long, value_name = "SHARE", default_value_t = VoronoiOptions::default().evenness, allow_hyphen_values = true)]
    evenness: f32,
    #[command(flatten)]
    picture: Picture,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tiling {
    Square,
    Hex,
    Triangle,
    Cairo,
    Trihex,
    Rhombille,
    SnubSquare,
    Voronoi,
}

fn grid(args: &Args) -> Result<Grid> {
    let &Args { seed, cell, wildness, evenness, .. } = args;
    let length = || match cell {
        CellSize::Edge(length) => Ok(length),
        CellSize::Box(_) => Err(Error::Invalid(
            "only squares, hexes and triangles fill a box; give --cell one length".into(),
        )),
    };
    match args.tiling {
        Tiling::Square => SquareGrid::endless(cell),
        Tiling::Hex if args.flat => HexGrid::endless(cell, HexTop::Flat),
        Tiling::Hex => HexGrid::endless(cell, HexTop::Pointy),
        Tiling::Triangle => TriangleGrid::endless(cell),
        Tiling::Cairo => Pattern::Cairo.endless(length()?),
        Tiling::Trihex => Pattern::Trihex.endless(length()?),
        Tiling::Rhombille => Pattern::Rhombille.endless(length()?),
        Tiling::SnubSquare => Pattern::SnubSquare.endless(length()?),
        Tiling::Voronoi => {
            let options = VoronoiOptions { spacing: length()?, wildness, evenness };
            VoronoiGrid::with_options(seed, options).map(Grid::from)
        }
    }
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    let mesh = args.region.mesh(&grid(&args)?, args.seed)?;
    let color =
        |&CellId { chunk, .. }: &CellId| CHUNK_COLORS[(chunk.q & 1 | (chunk.r & 1) << 1) as usize];
    let ids = mesh.cell_ids().filter(|_| output.is_picture() && args.region.terrain.is_none());
    let colors = ids.map(|ids| memory::collect(ids.iter().map(color))).transpose()?;
    output.save_and_report(
        &mesh,
        &MeshStyle { cell_colors: colors.as_deref(), ..args.picture.style() },
    )
}
