//! `quadrille mesh`.

use std::path::PathBuf;

use quadrille::mesh::Relax;
use quadrille::{Mesh, Result, io};

use crate::output::{Output, Picture, Progress, mesh_summary};
use crate::values::{Pairing, Relaxation};

// The steps are applied in the order listed here.
#[derive(clap::Args)]
pub struct Args {
    /// A Wavefront OBJ file, Y up
    #[arg(value_name = "IN.obj")]
    input: PathBuf,
    /// Join vertices that are this near on every axis; 0 joins equal ones
    #[arg(long, value_name = "TOLERANCE", allow_hyphen_values = true)]
    weld: Option<f32>,
    /// Join neighboring triangles into quads at random
    #[arg(long)]
    pair: bool,
    /// How triangles are paired
    #[arg(long, value_enum, default_value = "balanced", requires = "pair", ignore_case = true)]
    pairing: Pairing,
    /// The seed of the pairing
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Split each cell into quads, at its center and the midpoints of its edges
    #[arg(long)]
    ortho: bool,
    /// Even out the cells, with the border pinned
    #[arg(long, value_enum, ignore_case = true)]
    relax: Option<Relaxation>,
    /// Sweeps of relaxation [default: 12 for square, 10 for laplacian]
    #[arg(long, value_name = "N", requires = "relax")]
    iterations: Option<u32>,
    /// Take the dual: a cell round each inner vertex
    #[arg(long)]
    dual: bool,
    /// Cut each cell into triangles
    #[arg(long)]
    triangulate: bool,
    #[command(flatten)]
    picture: Picture,
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    let mesh = make(&args)?;
    let (text, fields) = mesh_summary(&mesh)?;
    output.save_mesh(&mesh, &args.picture.style())?;
    output.report(&text, &fields)
}

fn make(args: &Args) -> Result<Mesh> {
    let _working = Progress::spinner("working");
    let mut mesh = io::load_obj(&args.input)?;
    if let Some(tolerance) = args.weld {
        mesh = mesh.weld(tolerance)?;
    }
    if args.pair {
        mesh = mesh.pair_traced(args.seed, args.pairing.into())?.0;
    }
    if args.ortho {
        mesh = mesh.ortho()?;
    }
    if let Some(relaxation) = args.relax.map(Into::into) {
        mesh.relax(Relax { relaxation, iterations: args.iterations, ..Relax::default() })?;
    }
    if args.dual {
        mesh = mesh.dual()?;
    }
    if args.triangulate {
        mesh = mesh.triangulate()?;
    }
    Ok(mesh)
}
