//! `quadrille tiling`.

use clap::ValueEnum;
use quadrille::grid::{CellSize, HexGrid, HexTop, SquareGrid, TriangleGrid};
use quadrille::io::MeshStyle;
use quadrille::{CellId, Color, Result, memory};

use crate::output::{Output, Picture, mesh_summary};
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
    /// The seed, where the tiling is random
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    region: RegionArgs,
    /// The length of a cell's edges, or the box that it fills
    #[arg(long, value_name = "LENGTH|WIDTH,HEIGHT", default_value = "1", value_parser = cell_size, allow_hyphen_values = true)]
    cell: CellSize,
    /// Give hexes an edge at the top, in place of a corner
    #[arg(long)]
    flat: bool,
    #[command(flatten)]
    picture: Picture,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tiling {
    Square,
    Hex,
    Triangle,
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    let top = if args.flat { HexTop::Flat } else { HexTop::Pointy };
    let mesh = args.region.mesh(&match args.tiling {
        Tiling::Square => SquareGrid::endless(args.cell)?,
        Tiling::Hex => HexGrid::endless(args.cell, top)?,
        Tiling::Triangle => TriangleGrid::endless(args.cell)?,
    })?;
    let color =
        |&CellId { chunk, .. }: &CellId| CHUNK_COLORS[(chunk.q & 1 | (chunk.r & 1) << 1) as usize];
    let ids = mesh.cell_ids().filter(|_| output.is_picture());
    let colors = ids.map(|ids| memory::collect(ids.iter().map(color))).transpose()?;
    output
        .save_mesh(&mesh, &MeshStyle { cell_colors: colors.as_deref(), ..args.picture.style() })?;
    let (text, fields) = mesh_summary(&mesh)?;
    output.report(&text, &fields)
}
