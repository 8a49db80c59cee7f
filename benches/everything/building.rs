//! The solver, blocks and towers.

use quadrille::grid::Region;
use quadrille::placement::{self, Candidate, Placement};
use quadrille::query::Ray;
use quadrille::solve::{EndlessSolver, RuleBook, Rules, Solver, Tile};
use quadrille::tiles::{Block, Blocks, TileSet};
use quadrille::{Grid, Result};

use super::scene::Scene;
use super::{CELLS, FEW_CELLS, Feature, each, job};

pub const FEATURES: &[Feature] = &[
    Feature("solver", "cell", FEW_CELLS, |scene, grid| {
        let rules = roads()?;
        job(move || {
            let solver = Solver::region(&rules, &grid, Region::Chunks(&scene.chunks), 1)?;
            Ok(solver.solve(1)??.len())
        })
    }),
    Feature("endless solver", "cell", FEW_CELLS, |scene, grid| {
        let rules = roads()?;
        job(move || {
            let solver = EndlessSolver::new(&rules, &grid, 1, Default::default())?;
            Ok(solver.chunks(&scene.chunks)?.iter().map(|chunk| chunk.len()).sum())
        })
    }),
    Feature("blocks in bulk", "block", FEW_CELLS, |scene, grid| {
        let blocks = houses(scene);
        job(move || Blocks::new(&grid, 1.0)?.set(&blocks, true).map(|_| blocks.len()))
    }),
    Feature("blocks clicked", "click", FEW_CELLS, |scene, grid| {
        let (mut town, tiles) = (town(scene, grid)?, TileSet::built_in()?);
        each(&scene.vertices[..scene.vertices.len().min(100)], move |&vertex| {
            let block = Block { vertex, layer: 1 };
            let redraw = town.set(&[block], !town.is_filled(block))?;
            town.mesh_cells(&tiles, &redraw, vertex.chunk)
        })
    }),
    Feature("blocks meshed", "vertex", FEW_CELLS, |scene, grid| {
        let (town, tiles) = (town(scene, grid)?, TileSet::built_in()?);
        job(move || Ok(town.mesh(&tiles, scene.chunks[0])?.vertex_count()))
    }),
    Feature("blocks hit", "ray", FEW_CELLS, |scene, grid| {
        let (town, back) = (town(scene, grid)?, (scene.up + scene.east) * 20.0 * scene.width);
        each(scene.some_points(), move |&point| town.raycast(Ray::new(point + back, -back)))
    }),
    Feature("placement", "cell", CELLS, |scene, grid| {
        let mesh = scene.mesh(&grid)?;
        let mut field = Placement::new(placement::Rules::new(2.0 * scene.width))?;
        for at in mesh.positions().iter().step_by(20) {
            field.add_tower(at.truncate().as_dvec2())?;
        }
        job(move || Ok(field.check_cells(Candidate::default(), &mesh)?.len()))
    }),
];

/// Grass, a road, a bend and a fork for cells with up to ten sides.
fn roads() -> Result<Rules> {
    let tile = |sides: usize, start: &str| {
        let name = format!("{start:.<sides$}");
        Tile::labeled(&name, name.chars()).weight(if start.is_empty() { 8.0 } else { 1.0 })
    };
    let tiles = (3..=10).flat_map(|sides| {
        ["", "rr", "rrr", "r.r"].into_iter().take(sides).map(move |start| tile(sides, start))
    });
    RuleBook::from_iter(tiles).rules()
}

/// Houses of one to three stories, on about a third of the vertices.
fn houses(scene: &Scene) -> Vec<Block> {
    let house = |(&vertex, at): (_, u32)| (0..=at % 3).map(move |layer| Block { vertex, layer });
    scene.vertices.iter().step_by(2).zip(0..).flat_map(house).collect()
}

fn town(scene: &Scene, grid: Grid) -> Result<Blocks> {
    let mut town = Blocks::new(grid, scene.width as f32)?;
    town.set(&houses(scene), true)?;
    Ok(town)
}
