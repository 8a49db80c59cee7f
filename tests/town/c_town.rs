//! Blocks and tiles through the C ABI.
#![allow(unsafe_code)]

use std::ptr::{null, null_mut};

use bytemuck::cast;
use quadrille::ffi::*;
use quadrille::query::Ray;
use quadrille::tiles::{self, Fitting, LayeredCell, LayeredTile, TileSet, Turn};

use super::c_picking::{AXES, c_ray, listed};
use super::support::c::{failed, made, ok, positions, take_bytes, to_c, written};
use super::*;

fn c_block(Block { vertex, layer }: Block) -> qd_block {
    qd_block { vertex: cast(vertex), layer }
}

fn to_grid(mesh: &Mesh) -> *mut qd_grid {
    let mesh = to_c(mesh);
    let grid = made(|out| unsafe { qd_mesh_grid(mesh, out) });
    unsafe { qd_mesh_free(mesh) };
    grid
}

/// Holds that a call makes a mesh with these positions, and frees it.
#[track_caller]
fn assert_makes(expected: quadrille::Result<Mesh>, call: impl Fn(*mut *mut qd_mesh) -> qd_status) {
    let (mesh, expected) = (made(&call), expected.unwrap());
    assert!(expected.vertex_count() > 0 && positions(mesh) == expected.positions());
    failed(call(null_mut()), "out is NULL");
    unsafe { qd_mesh_free(mesh) };
}

#[test]
fn a_town_on_the_grid_is_that_of_rust() {
    let (place @ Chunk { q, r }, set) = (PLACES[4], TileSet::built_in().unwrap());
    let mut town = Blocks::new(OrganicGrid::new(3), 0.22).unwrap();
    town.grow_town(4, 5, place, 1).unwrap();
    unsafe {
        let (grid, tiles) =
            (made(|out| qd_organic_new(3, null(), out)), made(|out| qd_tiles_built_in(out)));
        let blocks = made(|out| qd_blocks_new(grid, 0.22, out));
        qd_grid_free(grid);
        ok(qd_blocks_grow_town(blocks, 4, 5, q, r, 1));
        let filled = listed(|to, room, count| qd_blocks_filled(blocks, to, room, count));
        assert!(filled.into_iter().eq(town.filled().unwrap().into_iter().map(c_block)));
        let chunks = listed(|to, room, count| qd_blocks_chunks(blocks, to, room, count));
        assert!(chunks.into_iter().eq(town.chunks().map(cast)));

        let ray = Ray::new([0.3, -2.0, 3.0], [0.1, 1.0, -1.5]);
        let center = town.ground().chunk_center(place).extend(0.0);
        let expected = town.raycast(Ray { origin: ray.origin + center, ..ray }).unwrap().unwrap();
        for (code, axes) in AXES {
            let hit =
                written(|hit| qd_blocks_raycast(blocks, code, q, r, &c_ray(axes, ray), 1, hit));
            assert_eq!(
                [hit.block, hit.empty],
                [expected.block, expected.empty].map(|at| c_block(at.unwrap()))
            );
            assert_eq!(
                (hit.found, hit.face, hit.distance),
                (1, expected.face as u32, expected.distance)
            );
            assert_eq!(axes.to_core(DVec3::from(hit.point)), expected.point - center);
            assert_eq!(axes.to_core(DVec3::from(hit.normal)), expected.normal.as_dvec3());
        }

        let (slot, mut lent, mut count) = (expected.empty.unwrap(), null(), 0);
        let redraw = town.fill(slot).unwrap();
        ok(qd_blocks_set(blocks, &c_block(slot), 1, 1, &mut lent, &mut count));
        let mut states = vec![0; count];
        ok(qd_blocks_corners(blocks, lent, count, states.as_mut_ptr()));
        let cells = std::slice::from_raw_parts(lent, count).iter();
        assert!(
            cells.map(|at| LayeredCell { cell: cast(at.cell), level: at.level }).eq(redraw.clone())
        );
        assert!(states.into_iter().eq(redraw.iter().map(|&cell| town.corners(cell).unwrap())));
        assert_makes(town.mesh_cells(&set, &redraw, place), |out| {
            qd_blocks_mesh_cells(blocks, tiles, lent, count, q, r, out)
        });
        let next = Chunk::new(q + 1, r);
        assert_makes(town.mesh_chunk(&set, next, place), |out| {
            qd_blocks_mesh_chunk(blocks, tiles, q + 1, r, q, r, out)
        });
        assert_makes(town.mesh(&set, place), |out| qd_blocks_mesh(blocks, tiles, q, r, out));
        failed(qd_blocks_mesh(blocks, tiles, 0, 0, &mut null_mut()), "move the origin");
        qd_blocks_free(blocks);
        qd_tiles_free(tiles);
    }
}

#[test]
fn blocks_on_a_mesh_take_paint_and_a_users_tiles() {
    let (slot, mut set) = (Block { vertex: VertexId::new(0, 0, 4), layer: 0 }, TileSet::new());
    let mut town = Blocks::new(squares(2), 0.5).unwrap();
    town.fill(Block { vertex: vertex(4), layer: 0 }).unwrap();
    unsafe {
        let (ground, tiles) = (to_grid(&squares(2)), made(|out| qd_tiles_new(out)));
        let blocks = made(|out| qd_blocks_new(ground, 0.5, out));
        qd_grid_free(ground);
        ok(qd_blocks_set(blocks, &c_block(slot), 1, 1, null_mut(), null_mut()));
        failed(qd_blocks_mesh(blocks, tiles, 0, 0, &mut null_mut()), "no tile 0000_1000");
        for (corners, level) in [(0x10, Some(0)), (0x01, None)] {
            let (tile, handle) = (surface::boxes(corners), to_c(&surface::boxes(corners)));
            set.add(corners, level, &tile).unwrap();
            ok(qd_tiles_add(tiles, corners.into(), level.unwrap_or(QD_NONE), handle));
            qd_mesh_free(handle);
        }
        assert_makes(town.mesh_with_sea(&set), |out| qd_blocks_mesh_with_sea(blocks, tiles, out));
        #[cfg(feature = "io")]
        {
            let folder = tempfile::tempdir().unwrap();
            let path =
                std::ffi::CString::new(folder.path().join("töwn").to_str().unwrap()).unwrap();
            failed(qd_tiles_load(path.as_ptr(), &mut null_mut()), "töwn");
            failed(qd_tiles_load(null(), &mut null_mut()), "path is NULL");
            failed(qd_tiles_save(null(), path.as_ptr()), "tiles is NULL");
            ok(qd_tiles_save(tiles, path.as_ptr()));
            let loaded = made(|out| qd_tiles_load(path.as_ptr(), out));
            assert_makes(town.mesh(&set, Chunk::ORIGIN), |out| {
                qd_blocks_mesh(blocks, loaded, 0, 0, out)
            });
            qd_tiles_free(loaded);
        }

        let paint = qd_paint { wall: [1, 2, 3, 255], roof: [4, 5, 6, 255] };
        assert_eq!(
            written(|count| qd_blocks_paint(
                blocks,
                &cast(slot.vertex),
                &paint,
                1,
                null_mut(),
                count
            )),
            8
        );
        let (slots, mut filled) = ([slot, Block { layer: 1, ..slot }].map(c_block), [9; 2]);
        ok(qd_blocks_get(blocks, slots.as_ptr(), 2, filled.as_mut_ptr(), null_mut()));
        assert_eq!(filled, [1, 0]);
        assert_eq!(written(|to| qd_blocks_get(blocks, slots.as_ptr(), 1, null_mut(), to)), paint);
        let cast_from = |origin: [f64; 3]| {
            let ray = c_ray(quadrille::Axes::Core, Ray::new(origin, DVec3::NEG_Z));
            let hit = written(|hit| qd_blocks_raycast(blocks, QD_AXES_CORE, 0, 0, &ray, 1, hit));
            [hit.found, hit.face, hit.block.layer, hit.empty.layer]
        };
        assert_eq!(cast_from([1.1, 1.1, 2.0]), [1, QD_FACE_TOP, 0, 1]);
        assert_eq!(cast_from([0.1, 0.1, 2.0]), [1, QD_FACE_TOP, QD_NONE, 0]);
        assert_eq!(cast_from([9.0, 0.1, 2.0]), [0, QD_FACE_TOP, QD_NONE, QD_NONE]);
        qd_blocks_free(blocks);
        qd_tiles_free(tiles);
    }
}

#[test]
fn classes_and_fittings_are_those_of_rust() {
    let (states, mut found): (Vec<u8>, _) = ((0..=255).collect(), [qd_tile::default(); 256]);
    for mirror in [false, true] {
        ok(unsafe { qd_classify_corners(states.as_ptr(), 256, mirror.into(), found.as_mut_ptr()) });
        for (&state, tile) in states.iter().zip(found) {
            let LayeredTile { class, corners, turn: Turn { rotation, mirrored } } =
                LayeredTile::of(state, mirror);
            assert_eq!(
                tile,
                qd_tile { shape: class, corners, rotation, mirrored: mirrored.into() }
            );
        }
    }
    let shapes = [
        QD_TILE_EMPTY,
        QD_TILE_CORNER,
        QD_TILE_EDGE,
        QD_TILE_DIAGONAL,
        QD_TILE_NOTCH,
        QD_TILE_FULL,
    ];
    assert_eq!([0, 8, 9, 10, 11, 15].map(|state| u32::from(found[state].shape)), shapes);

    let (tile, turn, id) =
        (surface::boxes(0x13), Turn { rotation: 3, mirrored: true }, CellId::new(-2, 5, 3));
    let on_grid = Fitting { cell: id, tile: 0, turn, bottom: 1.0, top: 3.0 };
    let on_mesh = Fitting { cell: cell(3), tile: 0, turn, bottom: 1.0, top: 3.0 };
    let mut given =
        qd_fitting { cell: cast(id), tile: 0, rotation: 3, mirrored: 1, bottom: 1.0, top: 3.0 };
    unsafe {
        let (grid, ground) = (made(|out| qd_organic_new(1, null(), out)), to_grid(&squares(2)));
        let handle = to_c(&tile).cast_const();
        let expected = tiles::fit(&OrganicGrid::new(1), &[&tile], &[on_grid], Chunk::new(1, 2));
        assert_makes(expected, |out| qd_grid_fit_tiles(grid, &handle, 1, &given, 1, 1, 2, out));
        let out = &mut null_mut();
        failed(qd_grid_fit_tiles(ground, &handle, 1, &given, 1, 0, 0, out), "no cell (-2, 5, 3)");
        given.cell = cast(CellId::new(0, 0, 3));
        let expected = tiles::fit(&squares(2).into(), &[&tile], &[on_mesh], Chunk::ORIGIN);
        assert_makes(expected, |out| qd_grid_fit_tiles(ground, &handle, 1, &given, 1, 0, 0, out));
        failed(qd_grid_fit_tiles(ground, &null(), 1, &given, 1, 0, 0, out), "a tile is NULL");
        failed(qd_grid_fit_tiles(ground, &handle, usize::MAX, &given, 1, 0, 0, out), "limit");
        failed(qd_grid_fit_tiles(ground, &handle, 1, &given, usize::MAX, 0, 0, out), "limit");
        failed(
            qd_grid_fit_tiles(
                ground,
                &handle,
                1,
                &qd_fitting { rotation: 256, ..given },
                1,
                0,
                0,
                out,
            ),
            "rotation",
        );
        failed(qd_grid_fit_tiles(null(), &handle, 1, &given, 1, 0, 0, out), "grid is NULL");
        qd_mesh_free(handle.cast_mut());
        qd_grid_free(ground);
        qd_grid_free(grid);
    }
}

#[test]
fn bad_arguments_are_refused_and_change_nothing() {
    unsafe {
        let (ground, tiles) = (to_grid(&squares(2)), made(|out| qd_tiles_new(out)));
        let (blocks, out) = (made(|out| qd_blocks_new(ground, 0.5, out)), &mut null_mut());
        let set = |slots: &[qd_block], filled| {
            qd_blocks_set(blocks, slots.as_ptr(), slots.len(), filled, null_mut(), null_mut())
        };
        let (good, cell) = (qd_block::default(), qd_layered_cell::default());
        failed(set(&[good], 16), "the kind is 16");
        failed(set(&[good, qd_block { layer: u32::MAX, ..good }], 1), "layer");
        failed(
            set(&[good, c_block(Block { vertex: VertexId::new(1, 0, 0), layer: 0 })], 1),
            "no vertex (1, 0, 0)",
        );
        failed(qd_blocks_set(null_mut(), &good, 1, 1, null_mut(), null_mut()), "blocks is NULL");
        failed(qd_blocks_set(blocks, &good, usize::MAX, 1, null_mut(), null_mut()), "limit");
        failed(qd_blocks_new(ground, f32::NAN, &mut null_mut()), "layer_height");
        failed(qd_blocks_new(null(), 1.0, &mut null_mut()), "grid is NULL");
        failed(
            qd_blocks_paint(blocks, &good.vertex, null(), 1, null_mut(), null_mut()),
            "paints is NULL",
        );
        failed(qd_blocks_get(blocks, null(), 1, &mut 0, null_mut()), "slots is NULL");
        failed(qd_blocks_grow_town(blocks, 0, u32::MAX, 0, 0, 0), "limit");
        failed(
            qd_blocks_raycast(blocks, 0, 0, 0, &qd_ray::default(), 1, null_mut()),
            "hits is NULL",
        );
        let (cells, mut states) = ([cell, qd_layered_cell { level: u32::MAX, ..cell }], [9; 2]);
        failed(qd_blocks_corners(blocks, cells.as_ptr(), 2, states.as_mut_ptr()), "level");
        assert_eq!(states, [9; 2]);
        failed(qd_blocks_mesh_cells(blocks, tiles, cells.as_ptr(), 2, 0, 0, out), "level");
        failed(qd_blocks_mesh_chunk(blocks, null(), 0, 0, 0, 0, out), "tiles is NULL");
        failed(qd_tiles_add(tiles, 256, QD_NONE, null()), "below 256");
        failed(qd_tiles_add(tiles, 1, 0, null()), "mesh is NULL");
        failed(qd_classify_corners(&0, 1, 2, &mut qd_tile::default()), "mirror 2");
        assert_eq!(written(|count| qd_blocks_filled(blocks, null_mut(), 0, count)), 0);
        qd_blocks_free(blocks);
        qd_blocks_free(null_mut());
        qd_tiles_free(tiles);
        qd_tiles_free(null_mut());
        qd_grid_free(ground);
    }
}

#[test]
fn kinds_names_and_placed_tiles_are_those_of_rust() {
    let (set, mut town) =
        (super::surface::built_in(), Blocks::new(OrganicGrid::new(7), 0.22).unwrap());
    town.grow_town(7, 3, Chunk::ORIGIN, 0).unwrap();
    town.furnish_town(7, Chunk::ORIGIN, 0).unwrap();
    unsafe {
        let (ground, tiles) =
            (made(|out| qd_organic_new(7, null(), out)), made(|out| qd_tiles_new(out)));
        let (blocks, ours) =
            (made(|out| qd_blocks_new(ground, 0.22, out)), made(|out| qd_tiles_built_in(out)));
        ok(qd_blocks_grow_town(blocks, 7, 3, 0, 0, 0));
        ok(qd_blocks_furnish_town(blocks, 7, 0, 0, 0));
        for tile in 0..qd_tiles_count(ours) as u32 {
            let (name, mesh) = (
                made(|out| qd_tiles_name(ours, tile, out)),
                made(|out| qd_tiles_mesh(ours, tile, out)),
            );
            let text = take_bytes(name);
            ok(qd_tiles_add_named(tiles, std::ffi::CString::new(text).unwrap().as_ptr(), mesh));
            failed(qd_tiles_add_named(tiles, c"Camera".as_ptr(), mesh), "such as 1100_1000");
            qd_mesh_free(mesh);
        }
        failed(qd_tiles_name(tiles, QD_NONE, &mut null_mut()), "out of range");

        let (slot, mut lent, mut count) = (town.filled().unwrap()[99], null(), 0);
        let redraw = town.build(&[slot], Some(tiles::Kind::WALL)).unwrap();
        ok(qd_blocks_set(blocks, &c_block(slot), 1, QD_BLOCK_WALL, &mut lent, &mut count));
        assert_eq!(written(|kind| qd_blocks_get(blocks, &c_block(slot), 1, kind, null_mut())), 2);
        for (code, axes) in AXES {
            let (in_chunk, in_cells) = (
                listed(|to, room, all| {
                    qd_blocks_placed_chunk(blocks, tiles, 0, 0, code, 0, 0, to, room, all)
                }),
                listed(|to, room, all| {
                    qd_blocks_placed_cells(blocks, tiles, lent, count, code, 0, 0, to, room, all)
                }),
            );
            let expected = [
                town.placed_chunk(set, Chunk::ORIGIN, Chunk::ORIGIN),
                town.placed_cells(set, &redraw, Chunk::ORIGIN),
            ];
            let expected = expected.map(Result::unwrap).concat();
            assert!(!in_cells.is_empty() && in_chunk.len() + in_cells.len() == expected.len());
            for (found, placed) in in_chunk.iter().chain(&in_cells).zip(expected) {
                let turn = Turn { rotation: found.rotation as u8, mirrored: found.mirrored == 1 };
                assert_eq!(
                    (cast(found.cell), found.tile, turn),
                    (placed.cell, placed.tile, placed.turn)
                );
                let corners: [quadrille::glam::Vec3; 8] = cast(found.corners);
                assert_eq!(corners.map(|at| axes.to_core::<f32, _>(at)), placed.corners);
                assert_eq!(
                    cast::<_, [quadrille::Color; 4]>(found.roofs),
                    placed.paints.map(|paint| paint.roof)
                );
            }
        }
        qd_blocks_free(blocks);
        [tiles, ours].into_iter().for_each(|set| qd_tiles_free(set));
        qd_grid_free(ground);
    }
}
