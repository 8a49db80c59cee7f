//! The surface that tiles make of blocks.

use proptest::prelude::*;
use quadrille::tiles::{LayeredCell, LayeredTile, TileSet};

use super::brute::{edges, open_edges, outline, triangles, volume};
use super::support::{allocations, assert_refused, seeded};
use super::*;

/// The faces between the filled and the empty eighths of the unit cube.
pub fn boxes(corners: u8) -> Mesh {
    let filled = |[x, y, z]: [usize; 3]| corners >> ([[0, 1], [3, 2]][y][x] + 4 * z) & 1 == 1;
    let mut positions = Vec::new();
    for eighth in (0..8).map(|bits| [bits & 1, bits >> 1 & 1, bits >> 2]).filter(|&at| filled(at)) {
        for axis in 0..3 {
            let mut beyond = eighth;
            beyond[axis] ^= 1;
            let mut face = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(u, v)| {
                let mut at = eighth;
                at[axis] = 1;
                at[(axis + 1) % 3] += u;
                at[(axis + 2) % 3] += v;
                quadrille::glam::Vec3::from(at.map(|halves| halves as f32 / 2.0))
            });
            if eighth[axis] == 1 {
                face.reverse();
            }
            positions.extend(face.into_iter().filter(|_| !filled(beyond)));
        }
    }
    let cells = (0..positions.len() as u32).step_by(4).map(|at| [at, at + 1, at + 2, at + 3]);
    Mesh::from_cells(positions, cells).unwrap()
}

/// The corners of each tile that a whole set has, where tiles may be mirrored.
pub fn classes() -> impl Iterator<Item = u8> {
    LayeredTile::classes(true).filter(|corners| (1..255).contains(corners))
}

pub fn name_of(corners: u8) -> String {
    let digits = format!("{:08b}", corners.reverse_bits());
    format!("{}_{}", &digits[..4], &digits[4..])
}

pub fn box_tiles(mirror: bool) -> TileSet {
    let mut tiles = TileSet::new();
    for corners in LayeredTile::classes(mirror).filter(|corners| (1..255).contains(corners)) {
        tiles.add(corners, None, &boxes(corners)).unwrap();
    }
    tiles
}

pub fn built_in() -> &'static TileSet {
    static TILES: std::sync::OnceLock<TileSet> = std::sync::OnceLock::new();
    TILES.get_or_init(|| TileSet::built_in().unwrap())
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn random_blocks_on_a_mesh_are_closed_after_an_exact_weld(seed: u64, share in 0.05..0.95f32, hilly: bool) {
        let mut ground = organic(seed, 0);
        ground.set_heights_with(|at| if hilly { at.x.sin() * 0.3 } else { 0.0 }).unwrap();
        let (inner, mut blocks) = (inner_vertices(&ground), Blocks::new(ground, 0.22).unwrap());
        scatter(&mut blocks, inner, 5, share, &mut Random::new(seed));
        let town = blocks.mesh(built_in(), Chunk::ORIGIN).unwrap();
        prop_assert!(volume(&town) > 0.0);
        prop_assert_eq!(open_edges(&town, 0.0), 0);
    }

    #[test]
    fn plain_tiles_enclose_just_the_quarters_of_the_blocks(seed: u64, share in 0.05..0.95f32, mirror: bool) {
        let ground = organic(seed, 0);
        let (inner, mut blocks) = (inner_vertices(&ground), Blocks::new(ground.clone(), 0.25).unwrap());
        scatter(&mut blocks, inner, 4, share, &mut Random::new(seed));
        let (quarters, mut expected) = (ground.ortho().unwrap(), 0.0);
        for (&vertex, quarter) in ground.corners().iter().zip(0..) {
            let area = edges(&outline(&quarters, quarter)).map(|[a, b]| a.perp_dot(b)).sum::<f64>() / 2.0;
            expected += area * 0.25 * (0..4).filter(|&layer| blocks.is_filled(Block { vertex: ground.id_of_vertex(vertex).unwrap(), layer })).count() as f64;
        }
        let town = blocks.mesh(&box_tiles(mirror), Chunk::ORIGIN).unwrap();
        prop_assert_eq!(open_edges(&town, 0.0), 0);
        prop_assert!((volume(&town) - expected).abs() < 1e-4);
    }
}

#[test]
fn every_state_of_a_cell_is_closed_at_every_kind_of_level() {
    for (corners, first) in
        (1..=255u8).flat_map(|corners| (0..3).map(move |first| (corners, first)))
    {
        let mut blocks = Blocks::new(squares(3), 1.0).unwrap();
        for bit in (0..8).filter(|bit| corners >> bit & 1 == 1) {
            blocks
                .fill(Block {
                    vertex: vertex([5, 6, 10, 9][bit % 4]),
                    layer: first + bit as u32 / 4,
                })
                .unwrap();
        }
        let town = blocks.mesh(built_in(), Chunk::ORIGIN).unwrap();
        assert_eq!(open_edges(&town, 0.0), 0, "{corners:08b} from layer {first}");
        for ([a, b, c], [vertex, ..]) in triangles(&town).zip(town.triangles().unwrap()) {
            let normal = town.normals().unwrap()[*vertex as usize].as_dvec3();
            assert!((b - a).cross(c - a).normalize().dot(normal) > 0.999, "{corners:08b}");
        }
    }
}

#[test]
fn random_blocks_are_closed_across_chunks_near_and_far() {
    for (place, seed) in PLACES.into_iter().zip(0..) {
        let mut blocks = Blocks::new(OrganicGrid::new(seed), 0.22).unwrap();
        let vertices = around(blocks.ground(), place, 0).vertex_ids().unwrap().to_vec();
        scatter(&mut blocks, vertices, 4, 0.5, &mut Random::new(seed));
        let town = blocks.mesh(built_in(), place).unwrap();
        assert_eq!(open_edges(&town, 1e-5), 0);
        let parts =
            blocks.chunks().map(|chunk| blocks.mesh_chunk(built_in(), chunk, place).unwrap());
        let parts: Vec<_> = parts.collect();
        assert!(parts.len() == 7 && parts.iter().all(|part| open_edges(part, 1e-5) > 0));
        assert!(parts.iter().flat_map(Mesh::positions).eq(town.positions()));
    }
}

#[test]
fn redrawing_the_listed_cells_keeps_a_town_up_to_date() {
    let (mut blocks, mut random) = (Blocks::new(squares(4), 1.0).unwrap(), Random::new(1));
    let mut drawn = std::collections::BTreeMap::new();
    for _ in 0..300 {
        let block = Block { vertex: vertex(random.below(25)), layer: random.below(4) };
        let redraw = match random.below(4) {
            0 => blocks.paint(block.vertex, blocks.paint_of(vertex(random.below(25)))),
            choice => blocks.set(&[block], choice > 1),
        };
        for cell in redraw.unwrap() {
            drawn.insert(cell, blocks.mesh_cells(built_in(), &[cell], Chunk::ORIGIN).unwrap());
        }
    }
    let whole = blocks.mesh(built_in(), Chunk::ORIGIN).unwrap();
    assert!(drawn.values().flat_map(Mesh::positions).eq(whole.positions()));
    assert!(drawn.values().flat_map(|part| part.colors().unwrap()).eq(whole.colors().unwrap()));
}

#[test]
fn a_tile_for_a_level_comes_first_variants_mix_and_mirrors_come_last() {
    // A tile is known by its number of cells.
    let drawn = |tiles: &TileSet, corners: u8, first: u32| {
        let mut blocks = Blocks::new(squares(1), 1.0).unwrap();
        for bit in (0..8).filter(|bit| corners >> bit & 1 == 1) {
            blocks
                .fill(Block {
                    vertex: vertex([0, 1, 3, 2][bit % 4]),
                    layer: first + bit as u32 / 4,
                })
                .unwrap();
        }
        let cell = LayeredCell { cell: cell(0), level: first + 1 };
        blocks.mesh_cells(tiles, &[cell], Chunk::ORIGIN).map(|mesh| mesh.cell_count())
    };
    let (mut tiles, left, right) = (TileSet::new(), 0b0001_0011, 0b0010_0011);
    assert_refused(drawn(&tiles, right, 0), "no tile 1100_1000");
    assert_eq!(drawn(&tiles, 255, 0), Ok(0));
    tiles.add(left, None, &squares(1)).unwrap();
    assert_eq!(drawn(&tiles, right, 0), Ok(1));
    tiles.add(right, None, &squares(2)).unwrap();
    tiles.add(left, Some(3), &squares(3)).unwrap();
    assert_eq!(
        [drawn(&tiles, left, 0), drawn(&tiles, right, 0), drawn(&tiles, left, 2)],
        [1, 4, 9].map(Ok)
    );
    tiles.add(left, None, &squares(4)).unwrap();
    let seen: std::collections::BTreeSet<_> =
        (3..40).map(|at| drawn(&tiles, left, at).unwrap()).collect();
    assert_eq!(seen, [1, 16].into());
    assert_refused(tiles.add(0, None, &squares(1)), "never drawn");
    assert_refused(tiles.add(1, Some(257), &squares(1)), "level 257");
}

#[test]
fn a_grown_town_and_its_sea_are_closed() {
    let mut town = Blocks::new(organic(3, 1), 0.22).unwrap();
    town.grow_town(3, 8, Chunk::ORIGIN, 0).unwrap();
    let (dry, wet) =
        (town.mesh(built_in(), Chunk::ORIGIN).unwrap(), town.mesh_with_sea(built_in()).unwrap());
    assert_eq!(open_edges(&wet, 0.0), 0);
    assert!((volume(&wet) - volume(&dry) - organic(3, 1).area() * 0.22).abs() < 1e-3);
    let starved = allocations::refusing_over(100_000, || town.mesh(built_in(), Chunk::ORIGIN));
    assert_refused(starved, "out of memory");
    let mut endless = Blocks::new(OrganicGrid::new(3), 0.22).unwrap();
    endless.grow_town(3, 8, Chunk::ORIGIN, 1).unwrap();
    let wet = endless.mesh_with_sea(built_in()).unwrap();
    assert!(open_edges(&wet, 1e-5) == 0 && volume(&wet) > volume(&dry) + 1.0);
}
