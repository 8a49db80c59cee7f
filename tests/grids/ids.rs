//! An id means one thing, whichever mesh or grid it is used with.

use quadrille::glam::DVec3;
use quadrille::placement::{Candidate, Placement, Rules};
use quadrille::query::Ray;
use quadrille::tiles::{Block, Blocks, TileSet};
use quadrille::world::{Noise, NoiseOptions, WorldGenerator};

use super::support::assert_refused;
use super::*;

#[test]
fn a_block_on_a_region_stands_on_the_vertex_that_its_id_names() {
    let (grid, tiles) = (OrganicGrid::new(7), TileSet::built_in().unwrap());
    let block = Block { vertex: VertexId::new(0, 0, 50), layer: 0 };
    let [on_mesh, on_grid] =
        [grid.region(Chunk::ORIGIN, 1).unwrap().into(), Grid::from(grid)].map(|ground| {
            let mut blocks = Blocks::new(ground, 0.22).unwrap();
            (blocks.fill(block).unwrap(), blocks.mesh(&tiles, Chunk::ORIGIN).unwrap())
        });
    let (min, max) = on_mesh.1.bounds().unwrap();
    assert!(min.midpoint(max).truncate().as_dvec2().distance(dvec2(-1.19, -1.18)) < 0.05);
    assert!(on_mesh == on_grid);
}

#[test]
fn a_town_on_a_region_is_drawn_chunk_by_chunk_as_on_the_grid() {
    let (grid, tiles) = (OrganicGrid::new(7), TileSet::built_in().unwrap());
    let [on_mesh, on_grid] =
        [grid.region(Chunk::ORIGIN, 1).unwrap().into(), Grid::from(grid)].map(|ground| {
            let mut town = Blocks::new(ground, 0.22).unwrap();
            town.grow_town(7, 4, Chunk::ORIGIN, 1).unwrap();
            let cells = |chunk| {
                (chunk, town.mesh_chunk(&tiles, chunk, Chunk::ORIGIN).unwrap().cell_count())
            };
            town.chunks().map(cells).collect::<Vec<_>>()
        });
    assert!(on_mesh.len() == 7 && on_mesh == on_grid);
}

#[test]
fn a_ray_at_a_chunks_mesh_gives_the_lasting_id() {
    let (grid, chunk) = (OrganicGrid::new(7), Chunk::new(3, 2));
    let (mesh, ray) =
        (grid.patch(chunk).unwrap().mesh().clone(), Ray::new([0.3, 0.4, 1.0], DVec3::NEG_Z));
    let expected = grid.cell_at(grid.chunk_center(chunk) + dvec2(0.3, 0.4)).unwrap();
    assert_eq!(mesh.id_of_cell(mesh.raycast(ray).unwrap().unwrap().cell), Ok(expected));
    assert_eq!(
        (Grid::from(mesh).raycast(ray).unwrap().unwrap().cell, expected.chunk),
        (expected, chunk)
    );
}

#[test]
fn noise_and_an_overlay_on_the_meshes_of_chunks_show_one_world() {
    let (grid, mut field) = (OrganicGrid::new(7), Placement::new(Rules::new(2.0)).unwrap());
    let noise =
        Noise::with_options(7, NoiseOptions { feature_size: 3.0, ..Default::default() }).unwrap();
    field.add_tower(dvec2(4.0, 0.5)).unwrap();
    let [west, east] = [Chunk::ORIGIN, Chunk::new(1, 0)].map(|chunk| {
        let patch = grid.patch(chunk).unwrap();
        let centers = Vec::from_iter(
            cell_ids(patch.mesh()).into_iter().map(|id| grid.cell_center(id).unwrap()),
        );
        let (tiles, overlay) = (
            noise.generate_on(patch.mesh()),
            field.check_cells(Candidate::default(), patch.mesh()),
        );
        assert!(
            centers
                .iter()
                .map(|&at| noise.tile_of(noise.height_at(at).unwrap()))
                .eq(tiles.unwrap())
        );
        assert!(centers.iter().map(|&at| field.check(at).unwrap()).eq(overlay.clone().unwrap()));
        overlay.unwrap().iter().filter(|verdict| !verdict.is_legal()).count()
    });
    assert!(west == 0 && east > 20);
}

#[test]
fn a_mesh_converts_between_indices_and_ids_in_any_order() {
    let region = around(&OrganicGrid::new(2), kinds::FAR, 1);
    let mut chosen = Vec::from_iter(0..region.cell_count() as u32);
    Random::new(1).shuffle(&mut chosen);
    let (kept, left_out) = chosen.split_at(900);
    let part = region.submesh(kept).unwrap();
    for mesh in [&region, &part, &region.ortho().unwrap()] {
        assert!(
            cell_ids(mesh)
                .into_iter()
                .zip(0..)
                .all(|(id, at)| mesh.index_of_cell(id) == Ok(Some(at)))
        );
        assert!(
            vertex_ids(mesh)
                .into_iter()
                .zip(0..)
                .all(|(id, at)| mesh.index_of_vertex(id) == Ok(Some(at)))
        );
        assert_eq!(
            (mesh.index_of_cell(CellId::NONE), mesh.index_of_cell(CellId::new(1, 1, 0))),
            (Ok(None), Ok(None))
        );
        assert_refused(mesh.id_of_cell(mesh.cell_count() as u32), "out of range");
    }
    assert!(
        left_out
            .iter()
            .all(|&cell| part.index_of_cell(region.id_of_cell(cell).unwrap()) == Ok(None))
    );
}

#[test]
fn outside_a_finite_grid_lies_none_which_names_no_cell() {
    let grid = Grid::from(around(&OrganicGrid::new(2), Chunk::ORIGIN, 0));
    assert_eq!(
        (grid.cell_at([9.0, 0.0]), grid.vertex_at([9.0, 0.0])),
        (Ok(CellId::NONE), Ok(VertexId::NONE))
    );
    assert_refused(grid.cell_center(CellId::NONE), "outside the grid");
    assert_refused(grid.cell_center(CellId::new(1, 0, 3)), "there is no cell (1, 0, 3)");
    assert_refused(grid.coordinates(CellId::new(0, 0, 3)), "no coordinates");
}
