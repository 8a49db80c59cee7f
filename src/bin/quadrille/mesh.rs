//! `quadrille mesh`.

use std::path::PathBuf;

use quadrille::glam::DVec3;
use quadrille::io::{Format, MeshStyle, Model, Up};
use quadrille::mesh::{Pairing, Relax, Relaxation, Walls};
use quadrille::path::{PathMap, Searcher, Step, Walker};
use quadrille::{Mesh, Result, io, memory};
use serde_json::json;

use crate::output::{Output, Picture, Progress, mesh_summary, warn};
use crate::values::{PAIRINGS, RELAXATIONS, one_of};

const UPS: &[(&str, Up)] = &[("y", Up::Y), ("z", Up::Z)];

fn point(text: &str) -> std::result::Result<DVec3, String> {
    let number = |text: &str| text.trim().parse().map_err(|error| format!("'{text}': {error}"));
    let numbers = text.split(',').map(number).collect::<std::result::Result<Vec<f64>, _>>()?;
    let numbers = <[f64; 3]>::try_from(numbers);
    numbers
        .map(DVec3::from)
        .map_err(|_| "give three numbers with commas between them, such as 3,0,2".into())
}

// The steps are applied in the order listed here.
#[derive(clap::Args)]
pub struct Args {
    /// A Wavefront OBJ or a glTF file
    #[arg(value_name = "IN.obj|IN.glb|IN.gltf")]
    input: PathBuf,
    /// The axis that points up in the input; what is written has Y up
    #[arg(long, value_parser = one_of(UPS), default_value = "y", ignore_case = true)]
    up: Up,
    /// Join vertices that are this near on every axis; 0 joins equal ones
    #[arg(long, value_name = "TOLERANCE", allow_hyphen_values = true)]
    weld: Option<f32>,
    /// Join neighboring triangles into quads at random
    #[arg(long)]
    pair: bool,
    /// How triangles are paired
    #[arg(long, value_parser = one_of(PAIRINGS), default_value = "balanced", requires = "pair", ignore_case = true)]
    pairing: Pairing,
    /// The seed of the pairing
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Split each cell into quads, at its center and the midpoints of its edges
    #[arg(long)]
    ortho: bool,
    /// Even out the cells, with the border pinned
    #[arg(long, value_parser = one_of(RELAXATIONS), ignore_case = true)]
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
    /// Find a straight route from this point, in the input's axes, over the finished mesh
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, requires = "to")]
    from: Option<DVec3>,
    /// Where the route ends
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, requires = "from")]
    to: Option<DVec3>,
    /// How far the route keeps from the mesh's border and from steep cells
    #[arg(
        long,
        value_name = "LENGTH",
        default_value_t = 0.0,
        allow_hyphen_values = true,
        requires = "from"
    )]
    clearance: f32,
    /// Keep the route off cells that are steeper than this
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, requires = "from")]
    max_slope: Option<f64>,
    #[command(flatten)]
    picture: Picture,
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    let model = make(&args)?;
    let (mut text, mut fields) = mesh_summary(&model.mesh)?;
    let mut route = Vec::new();
    if let Some(ends) = args.from.zip(args.to) {
        let (axes, origin) = (args.up.axes(), model.mesh.origin());
        let ends = <[_; 2]>::from(ends).map(|end| axes.to_core(end) - origin);
        let length = find_route(&args, &model.mesh, ends, &mut route)?;
        // Adding 0 makes 0 of -0.
        let points = route.iter().map(|&point| (axes.from_core(point + origin) + 0.0).to_array());
        fields["points"] = json!(points.collect::<Vec<_>>());
        (fields["found"], fields["length"]) = (length.is_some().into(), length.into());
        text += &match length {
            Some(length) => {
                format!("\na route of {} points, length {}", route.len(), length as f32)
            }
            None => "\nno route".to_owned(),
        };
    }
    let (mut left_out, mut reworded) = (model.left_out.clone(), &[][..]);
    if let Some(file) = &output.file {
        reworded = model.check_saving(file)?;
        left_out.extend(io::left_out(&model.mesh, Format::of(file)?));
    }
    let steep = args
        .max_slope
        .filter(|_| output.is_picture())
        .map(|degrees| model.mesh.steep_cells(degrees));
    let walls = steep.transpose()?.map(Walls::from);
    output.save_mesh(
        &model.mesh,
        &MeshStyle { route: &route, walls: walls.as_ref(), ..args.picture.style() },
    )?;
    left_out.iter().for_each(|phrase| warn(format_args!("left out: {phrase}")));
    reworded.iter().for_each(|phrase| warn(format_args!("in the replaced input, {phrase}")));
    if !left_out.is_empty() {
        fields["left_out"] = left_out.into();
    }
    output.report(&text, &fields)
}

/// Fills `points` with the route, and gives its length if there is one.
fn find_route(
    args: &Args,
    mesh: &Mesh,
    [from, to]: [DVec3; 2],
    points: &mut Vec<DVec3>,
) -> Result<Option<f64>> {
    let _working = Progress::spinner("routing");
    // Files split vertices for normals and UVs, and a route must be able to cross those seams.
    let mesh = mesh.weld(0.0)?;
    let mut map = PathMap::new(&mesh, Step::Distance)?;
    if let Some(degrees) = args.max_slope {
        map.set_walls(&mesh.steep_cells(degrees)?)?;
    }
    let mut searcher = Searcher::new();
    let route = searcher.route(&map, from, to, Walker::new(args.clearance))?;
    *points = memory::copy(route.points)?;
    if !route.is_found() {
        for (name, end) in [("--from", from), ("--to", to)] {
            if mesh.floor_at(end)?.is_none() {
                warn(format_args!("no cell lies under or over {name}"));
            }
        }
    }
    Ok(route.is_found().then_some(route.length))
}

fn make(args: &Args) -> Result<Model> {
    let _working = Progress::spinner("working");
    let mut model = io::load_model(&args.input, args.up)?;
    if args.ortho || args.relax.is_some() || args.dual {
        model.mesh.recenter()?;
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
        mesh = mesh.pair_traced(args.seed, args.pairing)?.0;
    }
    if args.ortho {
        mesh = mesh.ortho()?;
    }
    if let Some(relaxation) = args.relax {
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
