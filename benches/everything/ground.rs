//! Making ground, asking about it, and keeping values on it.

use std::hint::black_box;

use quadrille::glam::DVec3;
use quadrille::grid::Streamer;
use quadrille::io::{self, Format, MeshStyle};
use quadrille::layer::Layer;
use quadrille::query::Ray;
use quadrille::terrain::{Brush, Terrain};
use quadrille::world::{Caves, Noise, WorldGenerator};
use quadrille::{CellId, Edge, GameWorld, Grid, Result};

use super::kinds::hills;
use super::scene::Scene;
use super::{CELLS, FEW_CELLS, Feature, Job, each, job};

pub const FEATURES: &[Feature] = &[
    Feature("region", "cell", CELLS, |scene, grid| {
        job(move || Ok(scene.mesh(&grid)?.cell_count()))
    }),
    Feature("streaming", "cell", CELLS, |scene, grid| job(move || stream(scene, &grid))),
    Feature("terrain", "cell", CELLS, |scene, grid| {
        let grid = if grid.terrain().is_some() { grid } else { grid.with_terrain(hills()?)? };
        job(move || Ok(scene.mesh(&grid)?.cell_count()))
    }),
    Feature("centers by id", "cell", CELLS, |scene, grid| {
        let mut points = vec![DVec3::ZERO; scene.cells.len()];
        job(move || grid.cell_points(&scene.cells, &mut points).map(|()| points.len()))
    }),
    Feature("neighbors by id", "cell", CELLS, |scene, grid| {
        each(&scene.cells, move |&cell| Ok(grid.cell_neighbors(cell)?.last()))
    }),
    Feature("fans by id", "vertex", CELLS, |scene, grid| {
        each(&scene.vertices, move |&at| grid.for_each_vertex_cell(at, |cell| _ = black_box(cell)))
    }),
    Feature("picking one", "point", CELLS, |scene, grid| {
        each(&scene.points, move |&point| grid.cell_under(point))
    }),
    Feature("picking many", "point", CELLS, |scene, grid| {
        let mut cells = scene.cells.clone();
        job(move || grid.cells_under(&scene.points, &mut cells).map(|()| cells.len()))
    }),
    Feature("rays", "ray", CELLS, |scene, grid| {
        let back = (scene.up + scene.east) * 20.0 * scene.width;
        each(scene.some_points(), move |&point| grid.raycast(Ray::new(point + back, -back)))
    }),
    Feature("small areas", "circle", CELLS, |scene, grid| {
        let (radius, mut cells) = (3.0 * scene.width, Vec::new());
        each(scene.some_points(), move |&point| grid.cells_under_circle(point, radius, &mut cells))
    }),
    Feature("large area", "cell", CELLS, |scene, grid| {
        let mut cells = Vec::new();
        job(move || {
            grid.cells_under_circle(scene.center, scene.reach, &mut cells).map(|()| cells.len())
        })
    }),
    Feature("segments", "segment", CELLS, |scene, grid| {
        let mut cells = Vec::new();
        each(&scene.trips, move |it| {
            grid.cells_under_segment(it.points[0], it.points[1], &mut cells)
        })
    }),
    Feature("cell layer", "value", CELLS, |scene, grid| {
        let mut layer = Layer::<CellId, u32>::constant(grid, 0)?;
        let mut values = vec![1; scene.cells.len()];
        job(move || {
            layer.set_all(&scene.cells, &values)?;
            layer.get_all(&scene.cells, &mut values).map(|()| 2 * values.len())
        })
    }),
    Feature("edge layer", "set and get", FEW_CELLS, |scene, grid| {
        let mut layer = Layer::<Edge, u8>::constant(grid, 0)?;
        each(&scene.cells, move |&cell| {
            layer.set(Edge { cell, side: 1 }, 1)?;
            layer.get(Edge { cell, side: 2 })
        })
    }),
    Feature("noise", "cell", CELLS, |scene, grid| generate(scene, grid, Noise::new(1))),
    Feature("caves", "cell", CELLS, |scene, grid| generate(scene, grid, Caves::new(1))),
    Feature("sculpting", "stroke", FEW_CELLS, |scene, grid| {
        let terrain = grid.terrain().is_none().then(Terrain::level);
        let mut world = GameWorld::new(grid, terrain, 1.0)?;
        each(&scene.points[..10], move |&point| {
            let changed = world.sculpt_under(point, 4.0 * scene.width, Brush::Raise(0.01))?;
            world.grid().patches(&changed)
        })
    }),
    Feature("saves", "edit", CELLS, |scene, grid| {
        let mut world = GameWorld::new(grid, None, 1.0)?;
        world.map_mut().set_walls(&scene.cells, true)?;
        job(move || world.restore(&world.save()?).map(|()| scene.cells.len()))
    }),
    Feature("export OBJ", "cell", FEW_CELLS, |scene, grid| export(scene, &grid, Format::Obj)),
    Feature("export glTF", "cell", FEW_CELLS, |scene, grid| export(scene, &grid, Format::Glb)),
    Feature("export JSON", "cell", FEW_CELLS, |scene, grid| export(scene, &grid, Format::Json)),
    Feature("export SVG", "cell", FEW_CELLS, |scene, grid| export(scene, &grid, Format::Svg)),
    Feature("export PNG", "cell", FEW_CELLS, |scene, grid| export(scene, &grid, Format::Png)),
];

/// A camera crosses the scene in fifty frames, and sees half as far.
fn stream(scene: &Scene, grid: &Grid) -> Result<usize> {
    let (mut streamer, mut cells) = (Streamer::default(), 0);
    for frame in -25..25 {
        let camera = scene.center + scene.east * scene.reach * f64::from(frame) / 25.0;
        streamer.update_over(grid, camera, scene.reach / 2.0)?;
        let patches = grid.patches(streamer.entered())?;
        cells += patches.iter().map(|patch| patch.mesh().cell_count()).sum::<usize>();
    }
    Ok(cells)
}

fn generate(scene: &Scene, grid: Grid, with: impl WorldGenerator + 'static) -> Result<Job<'_>> {
    job(move || Ok(with.generate_for(&grid, &scene.cells)?.len()))
}

fn export(scene: &Scene, grid: &Grid, format: Format) -> Result<Job<'static>> {
    let (mesh, mut bytes) = (scene.mesh(grid)?, Vec::new());
    // A cell is about five pixels wide.
    let pixels = 5 * mesh.cell_count().isqrt() as u32;
    job(move || {
        bytes.clear();
        io::write_mesh(&mesh, &MeshStyle { pixels, ..Default::default() }, format, &mut bytes)?;
        Ok(mesh.cell_count())
    })
}
