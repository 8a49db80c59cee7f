//! Undo and redo, against the saves of each state.

use quadrille::layer::Layer;
use quadrille::tiles::{Block, Paint, TileSet};
use quadrille::{Color, Edge, LayerKey};

use super::*;

#[derive(Clone, Copy)]
pub struct Keys(pub LayerKey<CellId, u32>, pub LayerKey<VertexId, f32>, pub LayerKey<Edge, u8>);

pub fn add_layers(world: &mut GameWorld) -> Keys {
    let grid = world.grid().clone();
    Keys(
        world.add_layer("gold", Layer::constant(&grid, 0).unwrap()).unwrap(),
        world.add_layer("snow", Layer::constant(&grid, 0.0).unwrap()).unwrap(),
        world.add_layer("fences", Layer::constant(&grid, 0).unwrap()).unwrap(),
    )
}

/// An edit of the sort `sort % 8`, which `number` decides.
pub fn edit(
    world: &mut GameWorld,
    Keys(gold, snow, fences): Keys,
    sort: u32,
    at: DVec2,
    number: u32,
) {
    let (cell, vertex) = (world.grid().cell_at(at).unwrap(), world.grid().vertex_at(at).unwrap());
    let (amount, color) = (number as f32 / 8.0 + 0.25, Color::rgb(number as u8, 2, 3));
    match sort % 8 {
        0 => world.set_heights(&[vertex], &[amount]).map(drop),
        1 => world.blocks_mut().fill(Block { vertex, layer: number * number }).map(drop),
        2 => world.blocks_mut().paint(vertex, Paint { wall: color, roof: color }).map(drop),
        3 => world.map_mut().set_wall(cell, number.is_multiple_of(2)),
        4 => world.map_mut().set_cost(cell, amount),
        5 => world[gold].set(cell, number),
        6 => world[snow].set(vertex, amount),
        _ => world[fences].set(Edge { cell, side: number % 3 }, number as u8),
    }
    .unwrap()
}

#[test]
fn every_group_is_undone_and_redone_with_what_to_redraw() {
    let (mut world, mut random, tiles) = (world(), Random::new(8), TileSet::built_in().unwrap());
    let keys = add_layers(&mut world);
    let chunks = world.grid().chunks(Region::Around { center: Chunk::ORIGIN, radius: 1 }).unwrap();
    let shown = |world: &GameWorld| {
        Vec::from_iter(chunks.iter().map(|&chunk| {
            let ground = world.grid().patch(chunk).unwrap().mesh().clone();
            let tolls = Vec::from_iter(
                cell_ids(&ground).iter().map(|&at| (world.map().is_wall(at), world.map().cost(at))),
            );
            let layers = (
                world[keys.0].chunk(chunk),
                world[keys.1].chunk(chunk),
                world[keys.2].chunk(chunk),
            );
            (ground, world.blocks().mesh_chunk(&tiles, chunk, chunk), tolls, layers)
        }))
    };
    let mut states = vec![world.save().unwrap()];
    for _ in 0..24 {
        while world.save().unwrap() == states[states.len() - 1] || random.below(2) == 0 {
            let at = dvec2(1.73, 0.9) + spot(&mut random, 0.5);
            edit(&mut world, keys, random.below(8), at, random.below(9));
        }
        world.commit().unwrap();
        states.push(world.save().unwrap());
    }
    let mut place = states.len() - 1;
    for turn in 0..70 {
        let (back, before) = (turn < 26 || turn % 4 == 0, shown(&world));
        let redraw = if back { world.undo() } else { world.redo() }.unwrap();
        let next = if back {
            place.checked_sub(1)
        } else {
            Some(place + 1).filter(|&at| at < states.len())
        };
        assert_eq!(redraw.is_some(), next.is_some());
        place = next.unwrap_or(place);
        assert_eq!(world.save().unwrap(), states[place]);
        for ((before, after), chunk) in before.iter().zip(shown(&world)).zip(&chunks) {
            assert!(*before == after || redraw.as_ref().unwrap().contains(chunk));
        }
    }
}

#[test]
fn a_new_edit_ends_redo_and_the_limit_drops_the_oldest() {
    let mut world = world();
    let (Keys(gold, ..), cell) = (add_layers(&mut world), CellId::new(0, 0, 0));
    world.set_undo_limit(2);
    for amount in 1..=4 {
        world[gold].set(cell, amount).unwrap();
        world.commit().unwrap();
        world.commit().unwrap();
    }
    assert_eq!(world.undo().unwrap(), Some(vec![Chunk::ORIGIN]));
    assert!(world.undo().unwrap().is_some() && world.undo().unwrap().is_none());
    assert_eq!(world[gold].get(cell).unwrap(), 2);
    world[gold].set(cell, 9).unwrap();
    assert_eq!(world.redo().unwrap(), None);
    world.undo().unwrap();
    assert_eq!(world[gold].get(cell).unwrap(), 2);
}

#[test]
fn a_grown_town_is_one_step() {
    let mut world = world();
    let empty = world.save().unwrap();
    world.blocks_mut().grow_town(1, 6, Chunk::ORIGIN, 1).unwrap();
    assert!(world.blocks().chunks().len() > 1);
    world.undo().unwrap();
    assert_eq!((world.save().unwrap(), world.blocks().chunks().len()), (empty, 0));
}
