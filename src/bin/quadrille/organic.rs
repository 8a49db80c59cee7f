//! `quadrille organic`.

use quadrille::grid::{OrganicGrid, OrganicOptions, Stage, organic_hexagon};
use quadrille::io::{self, MeshStyle};
use quadrille::mesh::{Pairing, Relaxation};
use quadrille::{Mesh, Result};

use crate::output::{Output, Picture, Progress};
use crate::region::RegionArgs;
use crate::values::{PAIRINGS, RELAXATIONS, one_of};

#[derive(clap::Args)]
pub struct Args {
    /// The seed of the grid
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    region: RegionArgs,
    /// Triangles along each side of a chunk
    #[arg(long, value_name = "N", default_value_t = OrganicOptions::default().side)]
    side: u32,
    /// The length of a triangle's edge, which is about two cells
    #[arg(long, value_name = "LENGTH", default_value_t = OrganicOptions::default().edge, allow_hyphen_values = true)]
    edge: f32,
    /// How triangles are paired
    #[arg(long, value_parser = one_of(PAIRINGS), default_value = "balanced", ignore_case = true)]
    pairing: Pairing,
    /// How the quads are evened out
    #[arg(long, value_parser = one_of(RELAXATIONS), default_value = "square", ignore_case = true)]
    relax: Relaxation,
    /// Sweeps of relaxation [default: 12 for square, 10 for laplacian]
    #[arg(long, value_name = "N")]
    iterations: Option<u32>,
    /// The share of chunks, from 0 to 1, that are paired in a pattern
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, allow_hyphen_values = true)]
    variety: f32,
    /// One finite hexagon round (0, 0), with its border pinned
    #[arg(long, conflicts_with_all = ["origin", "radius", "rectangle", "wrap", "terrain"])]
    single: bool,
    /// How far to take the single hexagon
    #[arg(long, value_parser = one_of(STAGES), default_value = "relaxed", requires = "single", ignore_case = true)]
    stage: Stage,
    /// Give the dual: a cell round each inner vertex
    #[arg(long, conflicts_with_all = ["wrap", "terrain"])]
    dual: bool,
    #[command(flatten)]
    picture: Picture,
}

const STAGES: &[(&str, Stage)] = &[
    ("triangles", Stage::Triangles),
    ("paired", Stage::Paired),
    ("quads", Stage::Quads),
    ("relaxed", Stage::Relaxed),
];

pub fn run(args: Args, output: &Output) -> Result<()> {
    let mut mesh = make(&args)?;
    if args.dual {
        mesh = mesh.dual()?;
    }
    let tinted = output.is_picture() && args.region.terrain.is_none();
    let colors = tinted.then(|| io::tint_by_direction(&mesh)).transpose()?;
    output.save_and_report(
        &mesh,
        &MeshStyle { cell_colors: colors.as_deref(), ..args.picture.style() },
    )
}

fn make(args: &Args) -> Result<Mesh> {
    let options = OrganicOptions {
        side: args.side,
        edge: args.edge,
        pairing: args.pairing,
        relaxation: args.relax,
        iterations: args.iterations,
        variety: args.variety,
        ..OrganicOptions::default()
    };
    if args.single {
        let _making = Progress::spinner("making the hexagon");
        return organic_hexagon(args.seed, &options, args.region.center, args.stage);
    }
    args.region.mesh(&OrganicGrid::with_options(args.seed, options)?.into(), args.seed)
}
