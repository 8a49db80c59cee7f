//! The `quadrille` program: one file for each command.

mod grid;
mod mesh;
mod organic;
mod output;
mod path;
mod place;
mod plane;
mod planet;
mod region;
mod sight;
mod solve;
mod tile_files;
mod tiling;
mod town;
mod values;
mod world;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::Output;

/// Grids for games: organic, regular and terrain meshes, towns, world maps, paths and towers.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
enum Command {
    /// Make a region of the endless organic quad grid
    Organic(organic::Args),
    /// Make a region of an endless regular grid
    Tiling(tiling::Args),
    /// Make the organic grid on a sphere
    Planet(planet::Args),
    /// Make a triangle, square or hex grid
    Grid(grid::Args),
    /// Make a plane of triangles: flat, bent or raised into terrain
    Plane(plane::Args),
    /// Read an OBJ or a glTF file and apply steps to it
    Mesh(mesh::Args),
    /// Grow a town on the organic grid
    Town(town::Args),
    /// Fill a rectangle with tiles that fit by rules
    Solve(solve::Args),
    /// Make a world map
    World(world::Args),
    /// Find paths on a Moving AI map
    Path(path::Args),
    /// Find the cells that one sees on a Moving AI map
    Sight(sight::Args),
    /// Check where a tower may stand in a scene
    Place(place::Args),
}

fn run(Cli { command, output }: Cli) -> quadrille::Result<()> {
    output.prepare()?;
    match command {
        Command::Organic(args) => organic::run(args, &output),
        Command::Tiling(args) => tiling::run(args, &output),
        Command::Planet(args) => planet::run(args, &output),
        Command::Solve(args) => solve::run(args, &output),
        Command::Grid(args) => grid::run(args, &output),
        Command::Plane(args) => plane::run(args, &output),
        Command::Mesh(args) => mesh::run(args, &output),
        Command::Town(args) => town::run(args, &output),
        Command::World(args) => world::run(args, &output),
        Command::Path(args) => path::run(args, &output),
        Command::Sight(args) => sight::run(args, &output),
        Command::Place(args) => place::run(args, &output),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error closed there is nobody to tell; the status still says it.
            let _ = writeln!(std::io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}
