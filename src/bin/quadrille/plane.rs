//! `quadrille plane`.

use clap::ValueEnum;
use quadrille::glam::{DVec2, Vec3, Vec3Swizzles};
use quadrille::grid::{Plane, PlaneShape};
use quadrille::world::{Noise, NoiseOptions};
use quadrille::{Error, Mesh, Result, memory};

use crate::output::{Output, Picture};
use crate::values::{one_of, pair};

/// The share of the range of heights that is under water, as in `Mesh::color_by_heights`.
const SEA_LEVEL: f32 = 0.29;

#[derive(clap::Args)]
pub struct Args {
    /// The width and height before bending
    #[arg(long, value_name = "WIDTH,HEIGHT", value_parser = pair::<f32>, allow_hyphen_values = true)]
    size: [f32; 2],
    /// The vertices along the width and along the height: at least 2 each
    #[arg(long, value_name = "LON,LAT", value_parser = pair::<u32>)]
    vertices: [u32; 2],
    /// What to roll the plane into
    #[arg(long, value_parser = one_of(SHAPES), default_value = "flat", ignore_case = true)]
    shape: PlaneShape,
    /// Raise hills from a level sea, up to this height
    #[arg(long, value_name = "HEIGHT", allow_hyphen_values = true)]
    terrain: Option<f32>,
    /// Color the vertices
    #[arg(long, value_enum, ignore_case = true)]
    colors: Option<Colors>,
    /// The seed of the terrain and of random colors
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    picture: Picture,
}

const SHAPES: &[(&str, PlaneShape)] = &[
    ("flat", PlaneShape::Flat),
    ("cylinder", PlaneShape::Cylinder),
    ("cone", PlaneShape::Cone),
    ("sphere", PlaneShape::Sphere),
    ("torus", PlaneShape::Torus),
];

#[derive(Clone, Copy, ValueEnum)]
enum Colors {
    Random,
    Height,
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    let ([width, height], [lon, lat]) = (args.size, args.vertices);
    let mut mesh = Plane::new(width, height, lon, lat)?.shaped(args.shape)?;
    let relief = args.terrain.map(|_| relief(&mesh, args.seed)).transpose()?;
    match (args.colors, &relief) {
        (Some(Colors::Random), _) => mesh.color_randomly(args.seed)?,
        (Some(Colors::Height), Some(relief)) => mesh.color_by_heights(relief)?,
        (Some(Colors::Height), None) => mesh.color_by_heights(&each_vertex(&mesh, |at| at.z)?)?,
        (None, _) => {}
    }
    if let Some((top, mut heights)) = args.terrain.zip(relief) {
        if !top.is_finite() {
            return Err(Error::Invalid(format!("--terrain is {top}; it must be a finite number")));
        }
        for height in &mut heights {
            // Gentle at the shore and steep at the peaks.
            let dry = (*height - SEA_LEVEL).max(0.0) / (1.0 - SEA_LEVEL);
            *height = top * dry * (0.4 + 0.6 * dry);
        }
        mesh.displace(&heights)?;
    }
    output.save_and_report(&mesh, &args.picture.style())
}

/// A landscape with a few hills across the mesh, stretched to run from 0 to 1.
///
/// It depends on position alone, so both sides of a seam get the same. A bent shape adds up the
/// landscape as seen along each axis, since one view would smear it down the sides.
fn relief(mesh: &Mesh, seed: u64) -> Result<Vec<f32>> {
    let options =
        NoiseOptions { feature_size: 1.0, octaves: 7, roughness: 0.46, ..NoiseOptions::default() };
    let noise = Noise::with_options(seed, options)?;
    let (min, max) = mesh.bounds().unwrap_or_default();
    let scale = 2.2 / f64::from((max - min).max_element());
    let views = [Vec3::xy, Vec3::yz, Vec3::zx];
    let (mut relief, mut view_heights) = (each_vertex(mesh, |_| 0.0)?, each_vertex(mesh, |_| 0.0)?);
    for (view, shift) in views[..if mesh.is_flat() { 1 } else { 3 }].iter().zip([0.0, 50.0, 100.0])
    {
        let points: Vec<DVec2> = each_vertex(mesh, |at| view(at).as_dvec2() * scale + shift)?;
        noise.heights_at(&points, &mut view_heights)?;
        relief.iter_mut().zip(&view_heights).for_each(|(sum, height)| *sum += height);
    }
    let (low, high) = relief
        .iter()
        .fold((f32::MAX, f32::MIN), |(low, high), &height| (low.min(height), high.max(height)));
    relief.iter_mut().for_each(|height| *height = (*height - low) / (high - low).max(f32::EPSILON));
    Ok(relief)
}

fn each_vertex<T>(mesh: &Mesh, value: impl Fn(Vec3) -> T) -> Result<Vec<T>> {
    memory::collect(mesh.positions().iter().copied().map(value))
}
