//! `quadrille mesh`.

use std::path::PathBuf;

use quadrille::io::{Format, Model};
use quadrille::mesh::Relax;
use quadrille::{Mesh, Result, io};

use crate::output::{Output, Picture, Progress, mesh_summary, warn};
use crate::values::{Pairing, Relaxation};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Up {
    Y,
    Z,
}

// The steps are applied in the order listed here.
#[derive(clap::Args)]
pub struct Args {
    /// A Wavefront OBJ or a glTF file
    #[arg(value_name = "IN.obj|IN.glb|IN.gltf")]
    input: PathBuf,
    /// The axis that points up in the input; what is written has Y up
    #[arg(long, value_enum, default_value = "y", ignore_case = true)]
    up: Up,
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
    let model = make(&args)?;
    let (text, mut fields) = mesh_summary(&model.mesh)?;
    let (mut left_out, mut reworded) = (model.left_out.clone(), &[][..]);
    if let Some(file) = &output.file {
        reworded = model.check_saving(file)?;
        left_out.extend(io::left_out(&model.mesh, Format::of(file)?));
    }
    output.save_mesh(&model.mesh, &args.picture.style())?;
    left_out.iter().for_each(|phrase| warn(format_args!("left out: {phrase}")));
    reworded.iter().for_each(|phrase| warn(format_args!("in the replaced input, {phrase}")));
    if !left_out.is_empty() {
        fields["left_out"] = left_out.into();
    }
    output.report(&text, &fields)
}

fn make(args: &Args) -> Result<Model> {
    let _working = Progress::spinner("working");
    let up = match args.up {
        Up::Y => io::Up::Y,
        Up::Z => io::Up::Z,
    };
    let mut model = io::load_model(&args.input, up)?;
    if args.ortho || args.relax.is_some() || args.dual {
        model.recenter()?;
    }
    let had_normals = model.mesh.normals().is_some();
    model.mesh = apply_steps(args, std::mem::take(&mut model.mesh))?;
    if had_normals && model.mesh.normals().is_none() {
        model.left_out.push("normals, since vertices have moved".to_owned());
    }
    Ok(model)
}

fn apply_steps(args: &Args, mut mesh: Mesh) -> Result<Mesh> {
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
