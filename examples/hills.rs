//! A city builder on endless hills: `cargo run --example hills -- town.world`.
//!
//! The first run plays and saves. The second finds the same town.

use std::collections::HashMap;
use std::path::PathBuf;

use quadrille::glam::{DVec2, dvec2, dvec3};
use quadrille::grid::{OrganicGrid, Streamer};
use quadrille::path::{Search, Searcher};
use quadrille::query::Ray;
use quadrille::terrain::{Brush, Terrain};
use quadrille::tiles::TileSet;
use quadrille::world::NoiseOptions;
use quadrille::{Chunk, GameWorld, Mesh, Result};

/// Stands for the engine: the triangles of the ground and of the town in each chunk.
type Scene = HashMap<Chunk, [usize; 2]>;

fn draw(scene: &mut Scene, world: &GameWorld, tiles: &TileSet, chunks: &[Chunk]) -> Result<()> {
    for patch in world.grid().patches(chunks)? {
        // Both meshes count from `patch.center()`, and have normals and colors.
        let town = world.blocks().mesh_chunk(tiles, patch.chunk(), patch.chunk())?;
        scene.insert(patch.chunk(), [&**patch.mesh(), &town].map(Mesh::triangle_count));
    }
    Ok(())
}

fn play(world: &mut GameWorld, scene: &mut Scene, tiles: &TileSet) -> Result<()> {
    // Clicks from a camera. Each builds on the ground, or against the block that it meets.
    for click in 0..60 {
        let toward = dvec3(f64::from(click % 5) * 0.2, 6.0 + f64::from(click % 4) * 0.2, -8.0);
        let hit = world.blocks().raycast(Ray::new([0.0, -6.0, 8.0], toward))?;
        if let Some(slot) = hit.and_then(|hit| hit.empty) {
            let changed = world.blocks_mut().fill(slot)?;
            draw(scene, world, tiles, &Vec::from_iter(changed.iter().map(|at| at.cell.chunk)))?;
            world.commit()?;
        }
    }

    // A field with a lake in it, and the way round.
    let field = dvec2(8.0, 0.0);
    for (radius, height) in [(4.0, 0.3), (2.0, -0.5)] {
        let changed = world.sculpt(field, radius, Brush::Level(height))?;
        draw(scene, world, tiles, &changed)?;
        world.commit()?;
    }
    let shore = |x| world.grid().cell_at(field + dvec2(x, 0.0));
    let (from, to, mut searcher) = (shore(-3.0)?, shore(3.0)?, Searcher::new());
    let round = searcher.find_infinite(world.map(), from, to, Search::default())?.cost;

    // Without the lake, the way is straight.
    let changed = world.undo()?.unwrap_or_default();
    draw(scene, world, tiles, &changed)?;
    let straight = searcher.find_infinite(world.map(), from, to, Search::default())?.cost;
    println!("round the lake: {round:.1}; once that is undone: {straight:.1}");
    Ok(())
}

fn main() -> Result<()> {
    let file = std::env::args_os().nth(1).map_or("town.world".into(), PathBuf::from);
    let mut world = if file.exists() {
        GameWorld::load_file(&file)?
    } else {
        let noise = NoiseOptions { feature_size: 8.0, water: 0.2, ..NoiseOptions::default() };
        GameWorld::new(OrganicGrid::new(7), Some(Terrain::noise(7, noise, 3.0)?), 0.22)?
    };

    // The camera flies in from the west.
    let (tiles, mut scene, mut streamer) =
        (TileSet::built_in()?, Scene::new(), Streamer::default());
    for x in -60..=0 {
        streamer.update(world.grid(), DVec2::X * f64::from(x), 15.0)?;
        scene.retain(|chunk, _| !streamer.left().contains(chunk));
        draw(&mut scene, &world, &tiles, streamer.entered())?;
    }
    if !file.exists() {
        play(&mut world, &mut scene, &tiles)?;
        world.save_file(&file)?;
    }
    let (blocks, drawn) = (world.blocks().filled()?.len(), scene.values().flatten().sum::<usize>());
    println!("{blocks} blocks, {drawn} triangles");
    Ok(())
}
