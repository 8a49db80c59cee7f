//! The C functions give what Rust gives, and refuse NULL and bad values.
#![allow(unsafe_code)]

use std::ptr::{null, null_mut};
use std::slice;

use quadrille::ffi::*;
use quadrille::glam::{DVec2, dvec2};
use quadrille::world::*;
use quadrille::{Color, Result};

use crate::grids;
use crate::support::c::{failed, take_bytes, written};

/// Copies a map, and frees it.
unsafe fn take(world: *mut qd_world) -> Result<WorldMap> {
    unsafe {
        let (width, height) = (qd_world_width(world), qd_world_height(world));
        let (count, heights) = ((width * height) as usize, qd_world_heights(world));
        let tiles = slice::from_raw_parts(qd_world_tiles(world), count).to_vec();
        let mut map = WorldMap::new(width, height, tiles)?;
        if !heights.is_null() {
            map = map.with_heights(slice::from_raw_parts(heights, count).to_vec())?;
        }
        qd_world_free(world);
        Ok(map)
    }
}

#[test]
fn generators_make_the_maps_that_rust_makes() {
    unsafe {
        assert_eq!(
            take(written(|out| qd_world_random(3, 9, 7, out))),
            RandomTiles::new(3).generate(9, 7)
        );
        assert_eq!(
            take(written(|out| qd_world_caves(3, null(), 30, 20, out))),
            Caves::new(3).generate(30, 20)
        );
        let options = qd_caves_options { connected: 1, ..written(|out| qd_caves_defaults(out)) };
        let expected = Caves { connected: true, ..Caves::new(3) }.generate(70, 50);
        assert_eq!(take(written(|out| qd_world_caves(3, &options, 70, 50, out))), expected);

        let options = qd_noise_options {
            island: 1,
            island_x: 20.0,
            island_y: 15.0,
            island_radius_x: 19.5,
            island_radius_y: 14.5,
            ..written(|out| qd_noise_defaults(out))
        };
        let island = NoiseOptions { island: Some(Island::filling(40, 30)), ..Default::default() };
        let (noise, expected) = (
            written(|out| qd_noise_new(3, &options, out)),
            Noise::with_options(3, island).unwrap(),
        );
        assert_eq!(
            take(written(|out| qd_noise_window(noise, -2, 1, 40, 30, out))),
            expected.window([-2, 1], 40, 30)
        );
        assert_eq!(
            written::<[f32; 4]>(|out| qd_noise_thresholds(noise, out.cast())),
            expected.thresholds()
        );
        qd_noise_free(noise);
    }
}

#[test]
fn a_map_of_ones_own_is_copied_and_can_be_smoothed() {
    unsafe {
        let start = Caves { steps: 0, ..Caves::new(1) }.generate(20, 10).unwrap();
        let world =
            written(|out| qd_world_new(20, 10, start.tiles().as_ptr(), [0.25; 200].as_ptr(), out));
        assert_eq!(
            take(written(|out| qd_world_step_caves(world, 5, out))),
            Caves::new(1).generate(20, 10)
        );
        failed(qd_world_step_caves(world, 101, &mut null_mut()), "101 cave steps");
        assert_eq!(take(world), start.with_heights(vec![0.25; 200]));
    }
}

#[test]
fn points_are_sampled_in_the_callers_axes() {
    unsafe {
        let (noise, expected) = (written(|out| qd_noise_new(3, null(), out)), Noise::new(3));
        let height = expected.height_at(dvec2(10.0, 20.0)).unwrap();
        for (axes, point) in
            [(QD_AXES_UNITY, [10.0, 5.0, 20.0]), (QD_AXES_GODOT, [10.0, 5.0, -20.0])]
        {
            assert_eq!(
                written(|out| qd_noise_sample(noise, axes, point.as_ptr(), 1, out, null_mut())),
                height
            );
            let tile =
                written(|out| qd_noise_sample(noise, axes, point.as_ptr(), 1, null_mut(), out));
            assert_eq!(tile, expected.tile_of(height));
        }
        assert_eq!(qd_noise_sample(noise, 0, null(), 0, null_mut(), null_mut()), QD_OK);
        failed(
            qd_noise_sample(noise, 0, [0.0; 3].as_ptr(), 1, null_mut(), null_mut()),
            "both NULL",
        );
        failed(
            qd_noise_sample(noise, 0, [f64::NAN; 3].as_ptr(), 1, &mut 0.0, null_mut()),
            "finite",
        );
        failed(qd_noise_sample(noise, 9, [0.0; 3].as_ptr(), 1, &mut 0.0, null_mut()), "axes 9");
        failed(qd_noise_sample(noise, 0, null(), 1, &mut 0.0, null_mut()), "points is NULL");
        failed(qd_noise_window(noise, i64::MAX, 0, 1, 1, &mut null_mut()), "limit");
        qd_noise_free(noise);
    }
}

#[test]
fn generators_fill_a_mesh() {
    let [.., mesh] = grids();
    let (handle, cells, vertices) =
        (qd_mesh::from(mesh.try_clone().unwrap()), mesh.cell_count(), mesh.vertex_count());
    let (mut tiles, mut heights) = (vec![0; cells], vec![0.0; vertices]);
    unsafe {
        assert_eq!(qd_world_random_on(2, &handle, tiles.as_mut_ptr(), cells), QD_OK);
        assert!(tiles == RandomTiles::new(2).generate_on(&mesh).unwrap());
        assert_eq!(qd_world_caves_on(2, null(), &handle, tiles.as_mut_ptr(), cells), QD_OK);
        assert!(tiles == Caves::new(2).generate_on(&mesh).unwrap());
        failed(qd_world_caves_on(2, null(), &handle, tiles.as_mut_ptr(), 5), "one for each cell");
        failed(qd_world_random_on(2, &handle, null_mut(), cells), "tiles is NULL");

        let (noise, origin) = (written(|out| qd_noise_new(2, null(), out)), [100.0, 0.0, 50.0]);
        let sample = |at, origin, count, heights, tiles| {
            qd_noise_sample_mesh(noise, &handle, at, QD_AXES_UNITY, origin, count, heights, tiles)
        };
        assert_eq!(sample(QD_SAMPLE_CELLS, null(), cells, null_mut(), tiles.as_mut_ptr()), QD_OK);
        assert!(tiles == Noise::new(2).generate_on(&mesh).unwrap());
        assert_eq!(
            sample(QD_SAMPLE_VERTICES, origin.as_ptr(), vertices, heights.as_mut_ptr(), null_mut()),
            QD_OK
        );
        assert!(heights == Noise::new(2).vertex_heights(&mesh, DVec2::new(100.0, 50.0)).unwrap());
        failed(
            sample(QD_SAMPLE_VERTICES, null(), cells, heights.as_mut_ptr(), null_mut()),
            "each vertex",
        );
        failed(sample(2, null(), cells, heights.as_mut_ptr(), null_mut()), "at 2");
        qd_noise_free(noise);
    }
}

#[test]
fn palettes_paint_tiles() {
    let (mut palette, mut colors) = ([0u8; 20], [Color::rgb(0, 0, 0); 2]);
    unsafe {
        let count =
            written(|out| qd_palette_preset(QD_PALETTE_LANDSCAPE, palette.as_mut_ptr(), 5, out));
        let tiles = [QD_NOISE_SNOW as u8, QD_NOISE_SHORE as u8];
        assert_eq!(
            qd_palette_paint(
                palette.as_ptr(),
                count,
                tiles.as_ptr(),
                2,
                colors.as_mut_ptr().cast()
            ),
            QD_OK
        );
        assert_eq!(colors[..], Palette::landscape().colors(&[Noise::SNOW, Noise::SHORE]).unwrap());
        assert_eq!(written(|out| qd_palette_preset(QD_PALETTE_CAVES, null_mut(), 0, out)), 2);
        failed(qd_palette_preset(3, null_mut(), 0, &mut 0), "preset 3");
        failed(
            qd_palette_paint(palette.as_ptr(), 2, tiles.as_ptr(), 2, colors.as_mut_ptr().cast()),
            "value 4",
        );
        failed(
            qd_palette_paint(null(), 2, tiles.as_ptr(), 2, colors.as_mut_ptr().cast()),
            "palette is NULL",
        );
    }
}

#[test]
#[cfg(feature = "io")]
fn a_file_on_disk_and_one_in_memory_are_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("map.png");
    let (path, palette) =
        (std::ffi::CString::new(file.to_str().unwrap()).unwrap(), [9u8, 8, 7, 255]);
    unsafe {
        let is_saved = |bytes| take_bytes(bytes) == std::fs::read(&file).unwrap();
        let world = written(|out| qd_world_new(3, 2, [0; 6].as_ptr(), [0.5; 6].as_ptr(), out));
        assert_eq!(qd_world_save_heightmap(world, path.as_ptr()), QD_OK);
        assert!(is_saved(written(|out| qd_world_encode_heightmap(world, out))));
        assert_eq!(qd_world_save(world, path.as_ptr(), palette.as_ptr(), 1, 10), QD_OK);
        failed(qd_world_save(world, path.as_ptr(), null(), 0, 10), "value 0");
        assert!(is_saved(written(|out| qd_world_encode(
            world,
            QD_FORMAT_PNG,
            palette.as_ptr(),
            1,
            10,
            out
        ))));
        let image = crate::support::image::Image::new(&std::fs::read(&file).unwrap());
        assert_eq!(
            (image.size.x, image.size.y, image.pixels),
            (30, 20, vec![Color::rgb(9, 8, 7); 600])
        );

        failed(qd_world_encode(world, 99, null(), 0, 1, &mut null_mut()), "format 99");
        failed(qd_world_encode(null(), 0, null(), 0, 1, &mut null_mut()), "world is NULL");
        failed(qd_world_encode_heightmap(world, null_mut()), "out is NULL");
        failed(qd_world_save(world, null(), null(), 0, 1), "path is NULL");
        failed(qd_world_save_heightmap(null(), path.as_ptr()), "world is NULL");
        qd_world_free(world);

        let world = written(|out| qd_world_random(0, 900, 900, out));
        let encode = || qd_world_encode(world, QD_FORMAT_JSON, null(), 0, 1, &mut null_mut());
        assert_eq!(crate::support::allocations::refusing_over(1 << 20, encode), QD_ERROR_MEMORY);
        qd_world_free(world);
    }
}

#[test]
fn nulls_and_bad_values_are_refused() {
    unsafe {
        let mut world = std::ptr::dangling_mut();
        failed(qd_world_random(0, 0, 1, &mut world), "at least 1");
        assert!(world.is_null());
        failed(qd_world_random(0, 1, 1, null_mut()), "out is NULL");
        failed(qd_world_new(u32::MAX, u32::MAX, null(), null(), &mut world), "limit");
        failed(qd_world_new(1, 1, null(), null(), &mut world), "tiles is NULL");
        failed(qd_world_new(1, 1, &0, &f32::NAN, &mut world), "NaN");
        failed(qd_world_step_caves(null(), 1, &mut world), "world is NULL");
        failed(qd_world_caves_on(0, null(), null(), null_mut(), 0), "mesh is NULL");
        let caves = qd_caves_options { connected: 2, ..written(|out| qd_caves_defaults(out)) };
        failed(qd_world_caves(0, &caves, 1, 1, &mut world), "connected 2");
        let noise = qd_noise_options { island: 1, ..written(|out| qd_noise_defaults(out)) };
        failed(qd_noise_new(0, &noise, &mut null_mut()), "radius");
        failed(qd_noise_new(0, null(), null_mut()), "out is NULL");
        failed(qd_noise_defaults(null_mut()), "out is NULL");
        failed(qd_caves_defaults(null_mut()), "out is NULL");
        failed(qd_noise_thresholds(null(), [0.0; 4].as_mut_ptr()), "noise is NULL");
        failed(qd_noise_window(null(), 0, 0, 1, 1, &mut world), "noise is NULL");
        failed(
            qd_noise_sample_mesh(null(), null(), 0, 0, null(), 0, null_mut(), null_mut()),
            "is NULL",
        );
        assert_eq!((qd_world_width(null()), qd_world_height(null())), (0, 0));
        assert!(qd_world_tiles(null()).is_null() && qd_world_heights(null()).is_null());
        qd_world_free(null_mut());
        qd_noise_free(null_mut());
    }
}
