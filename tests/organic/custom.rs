//! A user's own chunks.

use quadrille::grid::{Stage, TriangleGrid, organic_hexagon};
use quadrille::mesh::Relaxation;
use quadrille::{Error, Random, Result};

use super::support::assert_refused;
use super::*;

fn custom(
    relaxation: Relaxation,
    make: impl Fn(Chunk, &mut Random) -> Result<Mesh> + Send + Sync + 'static,
) -> OrganicGrid {
    OrganicGrid::with_chunks(7, OrganicOptions { relaxation, ..OrganicOptions::default() }, make)
        .unwrap()
}

fn triangles(side: u32) -> Result<Mesh> {
    TriangleGrid::hexagon(side, 2.0 / side as f32)?.mesh()
}

#[test]
fn the_built_in_chunks_given_as_a_users_own_make_the_built_in_grid() {
    for relaxation in [Relaxation::Square, Relaxation::Laplacian, Relaxation::None] {
        let own = custom(relaxation, |chunk, _| {
            organic_hexagon(7, &OrganicOptions::default(), chunk, Stage::Quads)
        });
        let built_in = grid_with(7, |options| options.relaxation = relaxation);
        let [own, built_in] =
            [own, built_in].map(|grid| grid.region(Chunk::new(1, -2), 1).unwrap());
        assert_same_shape(&own, &built_in, 2e-5);
    }
}

#[test]
fn own_chunks_have_exact_seams_and_answer_queries() {
    let quads = custom(Relaxation::Square, |_, random| triangles(2)?.pair(random.bits())?.ortho());
    let mixed = custom(Relaxation::Laplacian, |_, random| triangles(3)?.pair(random.bits()));
    for (grid, center) in [(quads, Chunk::new(-3, 1)), (mixed, Chunk::new(2_000_000_000, 5))] {
        let whole = around(&grid, center, 3, center);
        assert_eq!(whole.weld(1e-3).unwrap().vertex_count(), whole.vertex_count());
        let whole = positions_by_id(&whole);
        for (q, r) in [(0, 0), (0, 1), (-2, 3)] {
            assert_same_bits(
                &around(&grid, Chunk::new(center.q + q, center.r + r), 0, center),
                &whole,
            );
        }
        assert_same_bits(grid.patch(center).unwrap().mesh(), &whole);
        queries::check_against_a_region(&grid, center);
    }
}

#[test]
fn chunks_that_do_not_meet_are_named() {
    let grid = custom(Relaxation::Laplacian, |chunk, _| {
        triangles(if chunk == Chunk::new(1, 0) { 3 } else { 4 })
    });
    assert_refused(grid.region(Chunk::ORIGIN, 0), "and (1, 0) do not meet");
    assert_eq!(grid.region(Chunk::new(50, 0), 0).unwrap().cell_count(), 96);
}

#[test]
fn a_chunk_that_does_not_fill_its_hexagon_is_named() {
    let refused = |make: fn() -> Result<Mesh>, words| {
        let grid = custom(Relaxation::Laplacian, move |_, _| make());
        assert_refused(grid.region(Chunk::new(4, 2), 0), "chunk (4, 2): ");
        assert_refused(grid.patch(Chunk::ORIGIN), words);
    };
    refused(|| Ok(Mesh::default()), "must fill");
    refused(|| TriangleGrid::hexagon(4, 0.4)?.mesh(), "must fill");
    refused(
        || triangles(4)?.submesh(&(0..96).filter(|&cell| cell != 48).collect::<Vec<_>>()),
        "must fill",
    );
    refused(|| Err(Error::Callback("no luck".into())), "no luck");
    refused(|| TriangleGrid::hexagon(4, 2.0)?.mesh(), "must fill");
    refused(
        || triangles(4).and_then(|mut mesh| mesh.set_heights_with(|_| 65.0).map(|()| mesh)),
        "relief",
    );
}
