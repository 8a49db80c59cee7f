//! `quadrille planet`.

use quadrille::glam::{Quat, Vec3, Vec4};
use quadrille::grid::{OrganicOptions, Planet, Region};
use quadrille::io::MeshStyle;
use quadrille::world::NoiseOptions;
use quadrille::{Chunk, Color, Grid, Mesh, Random, Result, memory};

use crate::output::{Output, Picture, Progress, mesh_summary};
use crate::values::{hills, pair};

#[derive(clap::Args)]
pub struct Args {
    /// The seed of the planet
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Its size: it has 10 x frequency² + 2 chunks
    #[arg(long, value_name = "N", default_value_t = 3)]
    frequency: u32,
    /// Choose the frequency that comes nearest to this radius
    #[arg(long, value_name = "LENGTH", conflicts_with = "frequency", allow_hyphen_values = true)]
    planet_radius: Option<f64>,
    /// Triangles along each side of a chunk
    #[arg(long, value_name = "N", default_value_t = OrganicOptions::default().side)]
    side: u32,
    /// The length of a triangle's edge, which is about two cells
    #[arg(long, value_name = "LENGTH", default_value_t = OrganicOptions::default().edge, allow_hyphen_values = true)]
    edge: f32,
    /// Only the chunks near this place, in degrees, counted from the center of the one there
    #[arg(long, value_name = "LATITUDE,LONGITUDE", value_parser = pair::<f64>, allow_hyphen_values = true)]
    at: Option<[f64; 2]>,
    /// Rings of chunks round that place: 0 is one chunk, and each more adds those that touch
    #[arg(long, value_name = "CHUNKS", default_value_t = 2, requires = "at")]
    radius: u32,
    /// Add seas and continents whose peaks are this high
    #[arg(long, value_name = "HEIGHT", allow_hyphen_values = true)]
    terrain: Option<f32>,
    /// A cheap mesh of the whole planet, with as many cells as one of this frequency has
    #[arg(long, value_name = "FREQUENCY", conflicts_with = "at")]
    distant: Option<u32>,
    #[command(flatten)]
    picture: Picture,
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    let options = OrganicOptions { side: args.side, edge: args.edge, ..Default::default() };
    let frequency = match args.planet_radius {
        Some(radius) => Planet::frequency_for(radius, &options)?,
        None => args.frequency,
    };
    let planet = Planet::with_options(args.seed, frequency, options)?;
    let grid = with_continents(&planet, args.seed, args.terrain)?;
    let mesh = match (args.at, args.distant) {
        (Some([latitude, longitude]), _) => {
            let center = planet.chunk_at_degrees(latitude, longitude)?;
            let (region, progress) =
                (Region::Around { center, radius: args.radius }, Progress::new("making chunks"));
            grid.mesh_with_progress(region, center, |done, all| progress.set(done, all))
        }
        (None, distant) => {
            let _making = Progress::spinner("making the planet");
            distant.map_or_else(|| grid.whole_mesh(), |frequency| grid.distant_mesh(frequency))
        }
    }?;
    if output.is_picture() {
        let colors = tints(&planet, &mesh)?;
        let style = MeshStyle { cell_colors: Some(&colors), ..args.picture.style() };
        output.save_mesh(&upright(&mesh)?, &style)?;
    } else {
        output.save_mesh(&mesh, &args.picture.style())?;
    }
    let (text, mut fields) = mesh_summary(&mesh)?;
    fields["frequency"] = frequency.into();
    fields["planet_radius"] = planet.radius().into();
    output.report(
        &format!("frequency {frequency}, radius {}: {text}", planet.radius() as f32),
        &fields,
    )
}

/// The planet with the seas and continents of `--terrain`, if that was given.
pub fn with_continents(planet: &Planet, seed: u64, height: Option<f32>) -> Result<Grid> {
    let Some(height) = height else { return Ok(planet.into()) };
    // The finest octave has features a few cells wide.
    let (size, edge) = (0.45 * planet.radius(), f64::from(planet.options().edge));
    let octaves = ((size / edge) as u64).max(1).ilog2().clamp(2, 15) + 1;
    let (feature_size, water) = (size.min(1e9) as f32, 0.5);
    let options = NoiseOptions { feature_size, octaves, water, ..Default::default() };
    planet.with_terrain(hills(seed, options, height)?)
}

/// A color for each cell: that of its ground, or else of its chunk.
fn tints(planet: &Planet, mesh: &Mesh) -> Result<Vec<Color>> {
    let five_sided = planet.five_sided_chunks();
    memory::collect(mesh.cells().iter().enumerate().map(|(cell, vertices)| {
        if let Some(colors) = mesh.colors() {
            let parts = |Color { r, g, b, a }| Vec4::from([r, g, b, a].map(f32::from));
            let sum: Vec4 = vertices.iter().map(|&at| parts(colors[at as usize])).sum();
            let [r, g, b, _] = (sum / vertices.len() as f32).as_u8vec4().to_array();
            return Color::rgb(r, g, b);
        }
        let chunk = mesh.cell_ids().map_or(Chunk::ORIGIN, |ids| ids[cell].chunk);
        let shade = Random::keyed(chunk.q as u64, chunk.r as u64).below(40) as u8;
        match five_sided.contains(&chunk) {
            true => Color::rgb(246, 200, 150),
            false => Color::rgb(180 + shade, 206 + shade / 2, 204),
        }
    }))
}

/// The bare shape of a mesh, whose picture then shows its cells. A region is turned to face up.
fn upright(mesh: &Mesh) -> Result<Mesh> {
    let turn = Quat::from_rotation_arc(mesh.origin().as_vec3().normalize_or(Vec3::Z), Vec3::Z);
    let turned = |all: &[Vec3]| memory::collect(all.iter().map(|&at| turn * at));
    let mut bare = Mesh::from_cells(turned(mesh.positions())?, mesh.cells().iter())?;
    mesh.normals().map_or(Ok(()), |normals| bare.set_normals(turned(normals)?))?;
    Ok(bare)
}
