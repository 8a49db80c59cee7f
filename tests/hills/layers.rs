//! Layers, against a plain table.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use quadrille::Edge;
use quadrille::layer::{Layer, Place};

use super::support::allocations;
use super::*;

/// Makes random edits of a layer and of a table whose key for a place is `name(place)`.
fn check<P: Place + Ord + std::fmt::Debug>(grid: &Grid, places: &[P], name: impl Fn(P) -> P) {
    let mut layer = Layer::<P, [u8; 3]>::constant(grid, [1; 3]).unwrap();
    let (mut table, mut random) = (BTreeMap::new(), Random::new(3));
    for round in 0..40 {
        let some = Vec::from_iter((0..random.below(90)).map(|_| pick(&mut random, places)));
        let values = Vec::from_iter(some.iter().map(|_| [random.below(4) as u8; 3]));
        if round % 5 == 4 {
            layer.reset(&some).unwrap();
            some.iter().for_each(|&place| _ = table.remove(&name(place)));
        } else {
            layer.set_all(&some, &values).unwrap();
            table.extend(some.iter().map(|&place| name(place)).zip(values));
        }
    }
    table.retain(|_, value| *value != [1; 3]);
    let mut values = vec![[0; 3]; places.len()];
    layer.get_all(places, &mut values).unwrap();
    assert!(places.iter().map(|&at| table.get(&name(at)).unwrap_or(&[1; 3])).eq(&values));
    assert_eq!(layer.edited().unwrap(), Vec::from_iter(table.into_keys()));
}

fn edges(mesh: &Mesh) -> Vec<Edge> {
    let sides = |(cell, corners): (CellId, &[u32])| {
        (0..corners.len() as u32).map(move |side| Edge { cell, side })
    };
    cell_ids(mesh).into_iter().zip(mesh.cells().iter()).flat_map(sides).collect()
}

fn across(grid: &Grid, edge: Edge) -> Edge {
    let other = grid.cell_across(edge.cell).unwrap().nth(edge.side as usize).unwrap();
    if other == Edge::NONE { edge } else { other }
}

#[test]
fn cells_vertices_and_edges_keep_their_values_on_every_grid() {
    for (_, grid, center) in grids() {
        let mesh = around(&grid, center, 1);
        check(&grid, &cell_ids(&mesh), |cell| cell);
        check(&grid, &vertex_ids(&mesh), |vertex| vertex);
        check(&grid, &edges(&mesh), |edge| edge.min(across(&grid, edge)));
    }
}

#[test]
fn what_chunks_share_has_one_value_though_their_functions_differ() {
    let grid = OrganicGrid::new(7);
    let fill = |patch: &quadrille::grid::Patch, values: &mut [[i32; 3]]| {
        let Chunk { q, r } = patch.chunk();
        values.iter_mut().zip(0..).for_each(|(value, at)| *value = [q, r, at]);
        Ok(())
    };
    let vertices = Layer::<VertexId, _>::from_fn(&grid, fill).unwrap();
    let mut sides = Layer::<Edge, _>::from_fn(&grid, fill).unwrap();
    let (chunk, patch) = (Chunk::new(2, -1), grid.patch(Chunk::new(2, -1)).unwrap());
    let owners =
        vertex_ids(patch.mesh()).into_iter().map(|id| [id.chunk.q, id.chunk.r, id.index as i32]);
    assert!(owners.eq(vertices.chunk(chunk).unwrap()));
    let mut array = sides.chunk(chunk).unwrap();
    for (edge, value) in edges(patch.mesh()).into_iter().zip(&array) {
        assert_eq!(sides.get(across(&grid, edge)).unwrap(), *value);
    }
    sides.set_chunk(chunk, &array).unwrap();
    assert_eq!(sides.edited().unwrap(), []);
    array.fill([9; 3]);
    sides.set_chunk(chunk, &array).unwrap();
    assert_eq!(sides.chunk(chunk).unwrap(), array);
    assert_eq!(sides.edited().unwrap().len(), (array.len() + 48) / 2);
}

#[test]
fn a_change_to_either_item_of_an_edge_is_kept() {
    let grid = SquareGrid::rectangle(3, 3, 1.0).unwrap().grid().unwrap();
    let mut fences = Layer::<Edge, usize>::constant(&grid, 0).unwrap();
    for (item, edge) in edges(&around(&grid, Chunk::ORIGIN, 0)).into_iter().enumerate() {
        let mut array = fences.chunk(Chunk::ORIGIN).unwrap();
        array[item] = item + 1;
        fences.set_chunk(Chunk::ORIGIN, &array).unwrap();
        assert_eq!(fences.get(across(&grid, edge)), Ok(item + 1));
    }
}

#[test]
fn a_key_finds_its_layer_in_a_world_that_added_them_in_another_order() {
    let with = |layers: [(&str, u8); 2]| {
        let mut world = world();
        let keys = layers.map(|(name, value)| {
            world
                .add_layer(name, Layer::<CellId, u8>::constant(world.grid(), value).unwrap())
                .unwrap()
        });
        (world, keys)
    };
    let ((_, [gold, _]), (other, _)) =
        (with([("gold", 1), ("wood", 2)]), with([("wood", 2), ("gold", 1)]));
    assert_eq!(other[gold].get(CellId::new(0, 0, 0)), Ok(1));
}

#[test]
fn a_function_is_asked_again_only_when_the_ground_changes() {
    let (mut world, calls) = (world(), Arc::new(AtomicUsize::new(0)));
    let counted = Arc::clone(&calls);
    let layer = Layer::<VertexId, f32>::from_fn(world.grid(), move |patch, values| {
        counted.fetch_add(1, Relaxed);
        values.copy_from_slice(patch.heights().unwrap());
        Ok(())
    });
    let (mut layer, vertex) = (layer.unwrap(), world.grid().vertex_at([0.0, 0.0]).unwrap());
    assert_eq!((layer.get(vertex), calls.load(Relaxed)), (layer.get(vertex), 1));
    world.set_heights(&[vertex], &[3.0]).unwrap();
    assert_eq!(layer.get(vertex).unwrap(), 3.0);

    // What was set stays, though the function gave the same at the time.
    layer.set(vertex, 3.0).unwrap();
    world.set_heights(&[vertex], &[4.0]).unwrap();
    assert_eq!(layer.get(vertex).unwrap(), 3.0);
}

#[test]
fn memory_follows_the_edits_and_not_the_ground_that_was_seen() {
    const BUDGET: usize = 3_000_000;
    let grid =
        SquareGrid::endless(1.0).unwrap().with_cache_bytes(BUDGET).with_terrain(hills()).unwrap();
    let mut layer = Layer::<CellId, [u64; 8]>::from_fn(&grid, |_, _| Ok(())).unwrap();
    let ((), usage) = allocations::on_one_thread(|| {
        for q in 0..400 {
            assert_eq!(layer.chunk(Chunk::new(q, 0)).unwrap().len(), 256);
            layer.set(CellId::new(q, 0, 255), [1; 8]).unwrap();
            assert!(grid.cached_bytes() <= BUDGET);
        }
    });
    assert!(usage.peak < BUDGET as isize + 600_000, "{}", usage.peak);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let (grid, good) = (OrganicGrid::new(7), CellId::new(0, 0, 1));
    let mut layer = Layer::<CellId, u16>::constant(&grid, 0).unwrap();
    assert_refused(layer.set_all(&[good, CellId::new(0, 0, 9999)], &[1, 1]), "no cell");
    assert_refused(layer.set_all(&[good], &[1, 1]), "values");
    assert_refused(layer.set_chunk(Chunk::ORIGIN, &[1]), "values");
    assert_eq!(layer.edited().unwrap(), []);
    let sides = Layer::<Edge, u8>::constant(&grid, 0).unwrap();
    assert_refused(sides.get(Edge { cell: good, side: 4 }), "side");
    assert_refused(Layer::<CellId, ()>::constant(&grid, ()), "0 bytes");
    let failing = Layer::<CellId, u8>::from_fn(&grid, |_, _| {
        Err(quadrille::Error::Callback("no luck".into()))
    });
    assert_refused(failing.unwrap().get(good), "no luck");
    assert_refused(world().add_layer("owners", layer), "another grid");
}
