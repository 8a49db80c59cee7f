//! Queries by id, and the cache behind them.

use std::sync::Arc;

use quadrille::Random;
use quadrille::glam::{DVec2, dvec2};

use super::*;

/// Holds every query by id in the seven middle chunks against a mesh of a wider region.
pub fn check_against_a_region(grid: &OrganicGrid, center: Chunk) {
    let region = around(grid, center, 2, center);
    let (mesh, cell_ids, vertex_ids) =
        (&bare(&region), region.cell_ids().unwrap(), region.vertex_ids().unwrap());
    let near = |absolute: DVec2, local: Vec3| {
        (absolute - grid.chunk_center(center)).as_vec2().distance(local.truncate()) < 1e-4
    };
    fn named<I: Copy>(indices: &[u32], ids: &[I]) -> Vec<I> {
        indices.iter().map(|&at| ids[at as usize]).collect()
    }
    for (&id, cell) in cell_ids.iter().zip(0..).filter(|(id, _)| id.chunk.distance(center) < 2) {
        assert!(near(grid.cell_center(id).unwrap(), mesh.center(cell).unwrap()));
        assert!(grid.cell_corners(id).unwrap().zip(corners(mesh, cell)).all(|(a, b)| near(a, b)));
        assert!(grid.cell_vertices(id).unwrap().eq(named(mesh.cells().of(cell), vertex_ids)));
        assert!(
            grid.cell_neighbors(id)
                .unwrap()
                .eq(named(mesh.adjacency().unwrap().of(cell), cell_ids))
        );
    }
    let cells_at = mesh.vertex_cells().unwrap();
    for (&id, vertex) in vertex_ids.iter().zip(0..).filter(|(id, _)| id.chunk.distance(center) < 2)
    {
        let position = grid.vertex_position(id).unwrap();
        assert!(near(position, mesh.positions()[vertex as usize]));
        let (mut found, mut expected) =
            (grid.vertex_cells(id).unwrap(), named(cells_at.of(vertex), cell_ids));
        let ways: Vec<_> =
            found.iter().map(|&cell| grid.cell_center(cell).unwrap() - position).collect();
        assert!(ways.windows(2).all(|pair| pair[0].perp_dot(pair[1]) > 0.0), "counter-clockwise");
        found.sort();
        expected.sort();
        assert_eq!(found, expected);
    }
}

#[test]
fn queries_by_id_agree_with_a_region_across_chunk_borders() {
    for (side, center) in [
        (4, Chunk::ORIGIN),
        (1, Chunk::new(-5, -8)),
        (3, Chunk::new(2_000_000_000, -2_000_000_000)),
    ] {
        check_against_a_region(&grid_with(3, |options| options.side = side), center);
    }
}

#[test]
fn the_chunk_at_a_point_has_the_nearest_center() {
    let (grid, mut random) =
        (grid_with(0, |options| (options.side, options.edge) = (3, 0.7)), Random::new(1));
    for _ in 0..20_000 {
        let point = dvec2(random.unit().into(), random.unit().into()) * 60.0 - 30.0;
        let all = (-20..20).flat_map(|q| (-12..12).map(move |r| Chunk::new(q, r)));
        let nearest =
            all.map(|chunk| grid.chunk_center(chunk).distance(point)).fold(f64::MAX, f64::min);
        let (chunk, local) = grid.chunk_at(point).unwrap();
        assert!(
            local.length() <= nearest + 1e-9
                && (grid.chunk_center(chunk) + local).distance(point) < 1e-9
        );
    }
}

#[test]
fn walking_100_000_chunks_stays_within_the_budget() {
    let budget = 4_000_000;
    let (grid, usage) = support::allocations::on_one_thread(|| {
        let grid = grid_with(0, |options| options.cache_bytes = budget);
        for step in 0..1000 {
            let ahead: Vec<_> = (0..100).map(|k| Chunk::new(10 * step + k % 10, k / 10)).collect();
            for patch in grid.patches(&ahead).unwrap().iter().filter(|_| step % 100 == 99) {
                // All that a mesh builds on first use counts too.
                let mesh = patch.mesh();
                mesh.triangles().and(mesh.adjacency()).unwrap();
                grid.cell_at(grid.chunk_center(patch.chunk())).unwrap();
            }
            assert!(grid.cached_bytes() <= budget);
        }
        grid
    });
    assert!(usage.held <= budget as isize && usage.held > budget as isize / 4, "{}", usage.held);
    assert!(grid.cached_bytes() > budget / 2);
}

#[test]
fn an_area_that_nearly_fills_the_budget_stays_whole() {
    let block = |width: i32, height: i32| -> Vec<_> {
        (0..width * height).map(|at| Chunk::new(at % width - 7000, at / width + 31)).collect()
    };
    let diagonal = (0..1000).map(|at| Chunk::new(at, -at)).collect();
    for chunks in [block(32, 32), block(1000, 1), block(3, 400), diagonal] {
        let roomy = grid_with(0, |options| options.cache_bytes = 1 << 30);
        roomy.patches(&chunks).unwrap();
        let grid = roomy.with_cache_bytes(roomy.cached_bytes() / 9 * 10);
        let held = grid.patches(&chunks).unwrap();
        let lost = held.iter().filter(|patch| Arc::strong_count(patch) == 1);
        assert_eq!(lost.count(), 0, "of {} chunks", chunks.len());
    }
}

#[test]
fn eight_threads_with_a_tiny_cache_get_the_answers_of_one() {
    let ask = |grid: &OrganicGrid, seed| -> Vec<_> {
        let mut random = Random::new(seed);
        let mut id = || {
            CellId::new(random.below(5) as i32 - 2, random.below(5) as i32 - 2, random.below(150))
        };
        let answer = |id| {
            (
                grid.cell_center(id).unwrap(),
                grid.cell_neighbors(id).unwrap().collect::<Vec<_>>(),
                grid.vertex_cells(bytemuck::cast(id)).unwrap(),
            )
        };
        (0..150).map(|_| answer(id())).collect()
    };
    let roomy = OrganicGrid::new(2);
    for cache_bytes in [0, 150_000] {
        let tiny = grid_with(2, |options| options.cache_bytes = cache_bytes);
        std::thread::scope(|scope| {
            let (tiny, roomy) = (&tiny, &roomy);
            (0..8).for_each(|seed| {
                drop(scope.spawn(move || assert_eq!(ask(tiny, seed), ask(roomy, seed))))
            });
        });
        // One query may need a dozen chunks, of about 60 kB each with all their indexes.
        assert!(tiny.cached_bytes() <= 760_000);
    }
}

#[test]
fn a_warm_query_allocates_nothing() {
    let (grid, id) = (OrganicGrid::new(0), CellId::new(1, 1, 7));
    let ask = || {
        grid.for_each_vertex_cell(VertexId::new(1, 1, 7), drop).unwrap();
        (
            grid.cell_center(id).unwrap(),
            grid.cell_neighbors(id).unwrap().count(),
            grid.cell_corners(id).unwrap().count(),
        )
    };
    let first = ask();
    let (again, usage) = support::allocations::measure(ask);
    assert_eq!((again, usage.allocations), (first, 0));
}
