//! Filling, clearing and painting blocks, and growing towns of them.

use std::collections::BTreeSet;

use quadrille::Color;
use quadrille::tiles::{LayeredCell, Paint, TileSet};
use quadrille::town::town_site;

use super::support::allocations::on_one_thread;
use super::support::{assert_refused, golden_hash};
use super::*;

#[test]
fn a_change_lists_the_cells_whose_corners_changed_in_order() {
    let (mesh, mut random) = (organic(1, 0), Random::new(1));
    let (mut blocks, mut model) = (Blocks::new(mesh.clone(), 0.25).unwrap(), BTreeSet::new());
    let layers = [0, 1, 31, 32, 255];
    let cells: Vec<_> = (0..mesh.cell_count() as u32)
        .map(cell)
        .flat_map(|cell| [0, 1, 2, 31, 32, 33, 255, 256].map(|level| LayeredCell { cell, level }))
        .collect();
    let mut before = vec![0; cells.len()];
    for _ in 0..150 {
        let filled = random.below(3) > 0;
        let mut pick = || Block {
            vertex: mesh.id_of_vertex(random.below(25)).unwrap(),
            layer: layers[random.below(5) as usize],
        };
        let [one, other] = [pick(), pick()];
        let redraw = blocks.set(&[one, other, one], filled).unwrap();
        for block in [one, other] {
            if filled {
                model.insert(block)
            } else {
                model.remove(&block)
            };
            assert_eq!(blocks.is_filled(block), filled);
        }
        let state = |&LayeredCell { cell, level }: &LayeredCell| {
            let has = |bit: usize| {
                let layer = (level + bit as u32 / 4).wrapping_sub(1);
                model.contains(&Block {
                    vertex: mesh.id_of_vertex(mesh.cells().of(cell.index)[bit % 4]).unwrap(),
                    layer,
                })
            };
            (0..8).filter(|&bit| has(bit)).map(|bit| 1 << bit).sum::<u8>()
        };
        let after: Vec<_> = cells.iter().map(state).collect();
        let changed = (0..cells.len()).filter(|&at| before[at] != after[at]).map(|at| cells[at]);
        assert!(redraw.is_sorted_by(|a, b| a < b));
        assert_eq!(redraw.is_empty(), changed.clone().count() == 0);
        assert!(changed.clone().all(|cell| redraw.contains(&cell)));
        assert!(cells.iter().zip(&after).all(|(&cell, &state)| blocks.corners(cell) == Ok(state)));
        assert!(blocks.filled().unwrap().iter().eq(&model));
        before = after;
    }
}

#[test]
fn blocks_on_the_infinite_grid_redraw_across_chunk_borders_near_and_far() {
    for place in PLACES {
        let mut blocks = Blocks::new(OrganicGrid::new(2), 0.25).unwrap();
        let mesh = around(blocks.ground(), place, 1);
        let (cell_ids, round) = (mesh.cell_ids().unwrap(), mesh.vertex_cells().unwrap());
        let mut most_chunks = 0;
        for vertex in inner_vertices(&mesh) {
            let (block, vertex) =
                (Block { vertex, layer: 3 }, mesh.index_of_vertex(vertex).unwrap().unwrap());
            let cells: BTreeSet<_> =
                round.of(vertex).iter().map(|&at| cell_ids[at as usize]).collect();
            let expected: Vec<_> = cells
                .iter()
                .flat_map(|&cell| [3, 4].map(|level| LayeredCell { cell, level }))
                .collect();
            assert_eq!(blocks.fill(block).unwrap(), expected);
            let chunks: BTreeSet<_> = cells.iter().map(|cell| cell.chunk).collect();
            most_chunks = most_chunks.max(chunks.len());
            assert!(blocks.chunks().eq(chunks));
            assert_eq!(blocks.fill(block).unwrap(), []);
            assert_eq!(blocks.clear(block).unwrap(), expected);
            assert_eq!(blocks.chunks().len(), 0);
        }
        assert_eq!(most_chunks, 3);
    }
}

#[test]
fn paint_shows_on_walls_and_roofs_and_outlasts_its_blocks() {
    let (mut blocks, tiles) = (Blocks::new(squares(2), 1.0).unwrap(), TileSet::built_in().unwrap());
    let house = [0, 1].map(|layer| Block { vertex: vertex(4), layer });
    let paint = Paint { wall: Color::rgb(1, 2, 3), roof: Color::rgb(4, 5, 6) };
    let cells = blocks.set(&house, true).unwrap();
    assert_eq!(blocks.paint(vertex(4), paint).unwrap(), cells);
    let mesh = blocks.mesh(&tiles, Chunk::ORIGIN).unwrap();
    let shows = |color| mesh.colors().unwrap().contains(&color);
    assert!(shows(paint.wall) && shows(paint.roof) && !shows(Paint::WALL) && !shows(Paint::ROOF));
    blocks.set(&house, false).unwrap();
    assert_eq!(blocks.paint_of(vertex(4)), paint);
    assert_eq!(blocks.paint(vertex(4), paint).unwrap(), []);
}

#[test]
fn a_bad_block_is_refused_and_changes_nothing() {
    let (mut blocks, good) =
        (Blocks::new(squares(2), 1.0).unwrap(), Block { vertex: vertex(4), layer: 0 });
    assert_refused(
        blocks.set(&[good, Block { vertex: vertex(9), ..good }], true),
        "vertex (0, 0, 9)",
    );
    assert_refused(blocks.set(&[good, Block { layer: 256, ..good }], true), "below 256");
    assert_refused(blocks.fill(Block { vertex: VertexId::NONE, layer: u32::MAX }), "out of range");
    assert_refused(blocks.paint(vertex(9), blocks.paint_of(vertex(0))), "vertex (0, 0, 9)");
    assert_refused(blocks.corners(LayeredCell { cell: cell(4), level: 0 }), "cell (0, 0, 4)");
    assert_refused(blocks.corners(LayeredCell { cell: cell(0), level: 257 }), "level 257");
    assert_eq!(blocks.filled().unwrap(), []);
    for height in [0.0, -1.0, f32::NAN, f32::INFINITY, 1e-40] {
        assert_refused(Blocks::new(squares(1), height), "layer_height");
    }
    let mut blocks = Blocks::new(OrganicGrid::new(1), 1.0).unwrap();
    assert_refused(blocks.fill(Block { vertex: VertexId::new(0, 0, 9999), layer: 0 }), "no vertex");
    assert_refused(
        blocks.fill(Block { vertex: VertexId::new(i32::MAX, 0, 0), layer: 0 }),
        "past the end",
    );
    assert_refused(blocks.grow_town(1, 0, Chunk::ORIGIN, 1), "at least 1");
    assert_refused(blocks.grow_town(1, 257, Chunk::ORIGIN, 1), "limit of 256");
    assert_refused(blocks.grow_town(1, 4, Chunk::ORIGIN, u32::MAX), "smaller radius");
    assert_eq!((blocks.filled().unwrap(), blocks.chunks().len()), (vec![], 0));
}

#[test]
fn a_bulk_edit_of_a_million_blocks_peaks_at_no_more_memory_than_one_by_one() {
    let region = around(&OrganicGrid::new(1), Chunk::ORIGIN, 20);
    let column = |&vertex: &VertexId| (0..4).map(move |layer| Block { vertex, layer });
    let mut all: Vec<_> = region.vertex_ids().unwrap()[..250_000].iter().flat_map(column).collect();
    let town = || Blocks::new(OrganicGrid::new(1), 0.22).unwrap();
    let (singly, one_by_one) = on_one_thread(|| {
        let mut town = town();
        all.iter().for_each(|&block| drop(town.fill(block).unwrap()));
        town
    });
    Random::new(1).shuffle(&mut all);
    let (together, bulk) = on_one_thread(|| {
        let mut town = town();
        town.set(&all, true).map(|_| town).unwrap()
    });
    assert!(bulk.peak <= one_by_one.peak, "{bulk:?} against {one_by_one:?}");
    assert!(together.filled() == singly.filled() && together.chunks().eq(singly.chunks()));
}

#[test]
fn a_grown_town_stands_on_the_ground_and_keeps_to_its_layers() {
    for (seed, layers) in [1, 2, 3, 8, 40].into_iter().enumerate() {
        let mut town = Blocks::new(organic(seed as u64, 1), 0.22).unwrap();
        town.grow_town(seed as u64, layers, Chunk::ORIGIN, 0).unwrap();
        let blocks = town.filled().unwrap();
        let height = blocks.iter().map(|block| block.layer + 1).max().unwrap();
        assert!(layers.div_ceil(2) <= height && height <= layers, "{height} of {layers}");
        let below = |block: &Block| Block { layer: block.layer.saturating_sub(1), ..*block };
        assert!(blocks.iter().all(|block| town.is_filled(below(block))));
    }
}

#[test]
fn a_seed_grows_its_golden_town_on_a_region_and_on_the_grid() {
    let mut endless = Blocks::new(OrganicGrid::new(7), 0.22).unwrap();
    let site = town_site(endless.ground(), PLACES[2], 1).unwrap();
    let mut finite = Blocks::new(site.clone(), 0.22).unwrap();
    endless.grow_town(7, 8, PLACES[2], 1).unwrap();
    finite.grow_town(7, 8, Chunk::ORIGIN, 0).unwrap();
    assert_eq!(endless.filled(), finite.filled());
    let numbered =
        |block: &Block| [site.index_of_vertex(block.vertex).unwrap().unwrap(), block.layer];
    let mut numbers: Vec<_> = finite.filled().unwrap().iter().map(numbered).collect();
    numbers.sort();
    assert_eq!(golden_hash(&numbers), 12_073_002_973_867_364_213);
}

#[test]
fn a_town_that_runs_out_of_memory_leaves_no_block() {
    let ground = std::sync::Arc::new(organic(1, 2));
    let refusals = (12..22).filter(|power| {
        let mut town = Blocks::new(ground.clone(), 0.22).unwrap();
        let grown = super::support::allocations::refusing_over(1 << power, || {
            town.grow_town(1, 8, Chunk::ORIGIN, 0)
        });
        assert_eq!(town.filled().unwrap().is_empty(), grown.is_err());
        grown.is_err()
    });
    assert!((1..10).contains(&refusals.count()));
}

#[test]
fn a_town_is_drawn_the_same_on_any_number_of_threads() {
    let tiles = quadrille::tiles::TileSet::built_in().unwrap();
    let mut town = Blocks::new(OrganicGrid::new(5), 0.22).unwrap();
    town.grow_town(5, 8, Chunk::ORIGIN, 1).unwrap();
    town.furnish_town(5, Chunk::ORIGIN, 1).unwrap();
    let draw =
        || (town.mesh(&tiles, Chunk::ORIGIN).unwrap(), town.placed(&tiles, Chunk::ORIGIN).unwrap());
    let (mesh, placed) = super::support::with_threads(1, draw);
    let mut cells = Vec::from_iter(placed.iter().map(|tile| tile.cell));
    cells.dedup();
    assert!(town.mesh_cells(&tiles, &cells, Chunk::ORIGIN).unwrap() == mesh);
    assert!(super::support::with_threads(4, draw) == (mesh, placed));
}
