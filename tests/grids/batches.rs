//! The order of a batch does not set its cost. Work is counted in chunks made, never in time.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use quadrille::glam::DVec3;
use quadrille::grid::{ChunkLattice, SquareGrid};
use quadrille::path::{InfiniteMap, Step};
use quadrille::query::Ray;
use quadrille::tiles::{Block, Blocks};

use super::support::with_threads;
use super::*;

/// Chunks of 4 by 4 squares, with a cache that holds a fifth of the 4,000 that the tests use.
fn counted() -> (Grid, Arc<AtomicUsize>) {
    let (made, model) = (Arc::new(AtomicUsize::new(0)), SquareGrid::rectangle(4, 4, 1.0).unwrap());
    let (lattice, count) =
        (ChunkLattice::parallelograms(dvec2(4.0, 0.0), dvec2(0.0, 4.0)), Arc::clone(&made));
    let make = move |_| {
        count.fetch_add(1, Relaxed);
        model.centered_on([0.0; 2].into())?.mesh()
    };
    (Grid::from_chunks(lattice.unwrap(), 1.0, make).unwrap().with_cache_bytes(12_000_000), made)
}

#[test]
fn a_shuffled_batch_makes_each_chunk_about_once() {
    let (mut random, (grid, made)) = (Random::new(1), counted());
    let points: Vec<_> = (0..20_000).map(|_| spot(&mut random, 125.0)).collect();
    let (mut cells, mut vertices) =
        (vec![CellId::NONE; points.len()], vec![VertexId::NONE; points.len()]);
    let check = |job: &str, work: &mut dyn FnMut(Grid) -> quadrille::Result<()>| {
        made.store(0, Relaxed);
        with_threads(1, || work(grid.with_cache_bytes(12_000_000))).unwrap();
        assert!((3900..8000).contains(&made.load(Relaxed)), "{job}: {made:?}");
    };
    check("cells", &mut |grid| grid.cells_at(&points, &mut cells));
    check("vertices", &mut |grid| grid.vertices_at(&points, &mut vertices));
    check("centers", &mut |grid| grid.cell_points(&cells, &mut vec![DVec3::ZERO; cells.len()]));
    check("walls", &mut |grid| InfiniteMap::new(grid, Step::One).set_walls(&cells, true));
    let blocks: Vec<_> = vertices.iter().map(|&vertex| Block { vertex, layer: 0 }).collect();
    check("blocks", &mut |grid| Blocks::new(grid, 1.0)?.set(&blocks, true).map(drop));
    let rays: Vec<_> = points.iter().map(|at| Ray::new(at.extend(1.0), DVec3::NEG_Z)).collect();
    let mut hits = vec![None; rays.len()];
    check("rays", &mut |grid| grid.raycast_all(&rays, &mut hits));
    assert!(hits.iter().map(|hit| hit.unwrap().cell).eq(cells));
}

#[test]
fn the_cache_holds_what_one_query_needs_whatever_the_side() {
    let options = OrganicOptions { side: 40, cache_bytes: 1_000_000, ..Default::default() };
    let grid = OrganicGrid::with_options(1, options).unwrap();
    // A corner of a chunk, where three meet.
    let corner = dvec2(0.0, grid.chunk_radius());
    let ask = || {
        let mut count = 0;
        grid.for_each_vertex_cell(grid.vertex_at(corner).unwrap(), |_| count += 1).unwrap();
        (grid.cell_at(corner).unwrap(), count)
    };
    let first = ask();
    let (again, usage) = support::allocations::measure(ask);
    assert_eq!((again, usage.allocations), (first, 0));
}
