//! One surface, for meshes, queries and rays.

use std::collections::HashMap;

use quadrille::Color;
use quadrille::glam::{Vec3, Vec3Swizzles, dvec3};
use quadrille::grid::Wrap;
use quadrille::query::Ray;
use quadrille::tiles::{Block, Blocks};
use quadrille::world::Noise;

use super::support::{golden_hash, with_threads};
use super::*;

type Look = (u32, [u32; 3], Color);

/// The bits of each vertex's height, normal and color.
fn looks(mesh: &Mesh) -> impl Iterator<Item = (VertexId, Look)> {
    vertex_ids(mesh).into_iter().enumerate().map(|(at, id)| {
        let normal = mesh.normals().unwrap()[at].to_array().map(f32::to_bits);
        (id, (mesh.positions()[at].z.to_bits(), normal, mesh.colors().unwrap()[at]))
    })
}

fn assert_seamless(name: &str, grid: &Grid, center: Chunk) {
    let mut seen: HashMap<_, _> = looks(&around(grid, center, 1)).collect();
    let chunks = grid.chunks(Region::Around { center, radius: 2 }).unwrap();
    let mut shared = 0;
    for &chunk in chunks.iter().rev() {
        // Alone, with an empty cache.
        let patch = with_threads(1, || grid.with_cache_bytes(0).patch(chunk).unwrap());
        assert_eq!(patch.mesh(), grid.patch(chunk).unwrap().mesh(), "{name}");
        for (id, look) in looks(patch.mesh()) {
            shared += usize::from(seen.contains_key(&id));
            assert_eq!(*seen.entry(id).or_insert(look), look, "{name}: {id}");
        }
    }
    assert!(shared > 50, "{name}");
}

#[test]
fn heights_and_normals_agree_to_the_bit_across_seams() {
    for (name, flat, center) in grids() {
        let mut world = GameWorld::new(&flat, Some(hills()), LAYER).unwrap();
        assert_seamless(name, world.grid(), center);
        let middle = flat.cell_center(flat.patch(center).unwrap().mesh().id_of_cell(0).unwrap());
        assert!(!world.sculpt(middle.unwrap(), 1.5, Brush::Raise(1.0)).unwrap().is_empty());
        assert_seamless(name, world.grid(), center);
    }
}

#[test]
fn a_terrain_changes_no_id_and_moves_nothing_sideways() {
    for (name, flat, center) in grids() {
        let (plain, mut lifted) =
            (around(&flat, center, 2), around(&flat.with_terrain(hills()).unwrap(), center, 2));
        assert_eq!(
            (plain.cells(), plain.cell_ids()),
            (lifted.cells(), lifted.cell_ids()),
            "{name}"
        );
        assert_eq!((plain.vertex_ids(), plain.origin()), (lifted.vertex_ids(), lifted.origin()));
        assert!(plain.positions().iter().zip(lifted.positions()).all(|(a, b)| a.xy() == b.xy()));
        // Inside the region, its own cells give the same normals.
        let (normals, cells) = (lifted.normals().unwrap().to_vec(), lifted.vertex_cells().unwrap());
        lifted.smooth_normals().unwrap();
        let mut inner = 0;
        for (at, id) in vertex_ids(&lifted).into_iter().enumerate() {
            if cells.of(at as u32).len() == flat.vertex_cells(id).unwrap().len() {
                assert!(normals[at].distance(lifted.normals().unwrap()[at]) < 1e-3, "{name}: {id}");
                inner += 1;
            }
        }
        assert!(inner > 100, "{name}");
    }
}

#[test]
fn heights_are_the_golden_noise_and_the_sea_covers_the_low_ones() {
    let grid = OrganicGrid::new(7).with_terrain(hills()).unwrap();
    let noise =
        Noise::with_options(5, NoiseOptions { feature_size: 4.0, ..Default::default() }).unwrap();
    let ids = vertex_ids(&around(&grid, Chunk::ORIGIN, 2));
    let (mut heights, mut points) = (vec![0.0; ids.len()], vec![DVec3::ZERO; ids.len()]);
    grid.vertex_heights(&ids, &mut heights).unwrap();
    grid.vertex_points(&ids, &mut points).unwrap();
    for (&height, point) in heights.iter().zip(&points) {
        let expected = (noise.height_at(point.xy()).unwrap() - noise.thresholds()[0]) * 2.0;
        assert_eq!((height, point.z), (expected, f64::from(expected.max(0.0))));
    }
    assert!(heights.iter().any(|&at| at < -0.1) && heights.iter().any(|&at| at > 0.1));
    let coarse = Vec::from_iter(heights.iter().map(|height| (height * 64.0).floor() as i32));
    assert_eq!(golden_hash(&coarse), 7_911_422_770_095_128_149);
}

#[test]
fn uvs_run_on_across_seams_far_out() {
    let terrain = Terrain::level().with_texture_size(3.0).unwrap();
    let grid = OrganicGrid::new(7).with_terrain(terrain).unwrap();
    let mut seen = HashMap::new();
    for chunk in
        grid.chunks(Region::Around { center: Chunk::new(9_000_000, 5), radius: 1 }).unwrap()
    {
        let patch = grid.patch(chunk).unwrap();
        assert!(patch.mesh().colors().is_none() && patch.mesh().normals().unwrap()[0] == Vec3::Z);
        for (id, &uv) in vertex_ids(patch.mesh()).into_iter().zip(patch.mesh().uvs().unwrap()) {
            let apart = *seen.entry(id).or_insert(uv) - uv;
            assert!((apart - apart.round()).length() < 1e-5);
        }
    }
}

#[test]
fn colors_blend_between_their_heights() {
    let (black, white) = (Color::rgb(0, 0, 0), Color::rgb(200, 100, 40));
    let ramp = Terrain::from_fn([-9.0, 9.0], |points, heights| {
        points.iter().zip(heights).for_each(|(at, height)| *height = at.x as f32);
        Ok(())
    });
    let terrain = ramp.unwrap().with_colors(&[(1.0, black), (5.0, white)]).unwrap();
    let grid =
        SquareGrid::rectangle(6, 1, 1.0).unwrap().grid().unwrap().with_terrain(terrain).unwrap();
    let mesh = around(&grid, Chunk::ORIGIN, 0);
    for (at, color) in mesh.positions().iter().zip(mesh.colors().unwrap()) {
        let share = ((at.z - 1.0) / 4.0).clamp(0.0, 1.0);
        let [r, g, b] = [200.0, 100.0, 40.0].map(|full| (full * share) as u8);
        assert_eq!(*color, Color::rgb(r, g, b));
    }
}

#[test]
fn ten_thousand_rays_at_any_angle_agree_with_the_drawn_triangles() {
    let mut world = world();
    world.sculpt([1.0, 1.0], 1.5, Brush::Raise(4.0)).unwrap();
    let (grid, mut random) = (world.grid(), Random::new(1));
    let patches =
        grid.patches(&grid.chunks(Region::Around { center: Chunk::ORIGIN, radius: 4 }).unwrap());
    let drawn = Vec::from_iter(patches.unwrap().into_iter().map(|patch| {
        let triangles = Vec::from_iter(triangles_of(patch.mesh(), patch.center()));
        (patch, triangles)
    }));
    let mut hits = 0;
    for index in 0..10_000 {
        let origin = spot(&mut random, 2.5).extend(f64::from(random.unit()) * 2.5 - 0.3);
        // Half are shallow, down to a ten thousandth.
        let rise =
            spot(&mut random, 2.0).x * if index % 2 == 0 { 1.0 } else { 0.1f64.powi(index % 5) };
        let direction = spot(&mut random, 1.0).extend(rise).normalize();
        let found = grid.raycast(Ray { max_distance: 8.0, ..Ray::new(origin, direction) }).unwrap();
        let line = direction.xy().normalize();
        let near = drawn.iter().filter(|(patch, _)| {
            let to = (patch.center() - origin).xy();
            to.perp_dot(line).abs() < 2.6 && (-2.6..10.6).contains(&to.dot(line))
        });
        let casts = near.filter_map(|(patch, triangles)| {
            let (distance, at) = brute_cast(triangles, origin, direction)?;
            let cell = patch.mesh().cell_of_triangle(at as u32).unwrap();
            Some((distance, patch.mesh().id_of_cell(cell).unwrap()))
        });
        let expected = casts.filter(|hit| hit.0 <= 8.0).min_by(|a, b| a.0.total_cmp(&b.0));
        assert_eq!(found.map(|hit| hit.cell), expected.map(|hit| hit.1), "{origin} {direction}");
        if let Some((found, (distance, _))) = found.zip(expected) {
            assert!((found.distance - distance).abs() < 1e-6);
            hits += 1;
        }
    }
    assert!((2_000..9_000).contains(&hits), "{hits}");
}

#[test]
fn a_ray_finds_a_far_hill_on_every_grid() {
    for (name, flat, center) in grids() {
        let mut world = GameWorld::new(&flat, Some(Terrain::level()), LAYER).unwrap();
        let patch = flat.patch(center).unwrap();
        let cell = patch.mesh().id_of_cell(patch.mesh().cell_count() as u32 / 2).unwrap();
        let peak = flat.cell_center(cell).unwrap();
        world.sculpt(peak, 0.9, Brush::Level(3.0)).unwrap();
        let away = if flat.period() == DVec2::ZERO { 40.0 } else { 1.6 };
        let ray = Ray::new(peak.extend(2.0) + dvec3(away, 0.0, 0.001), [-away, 0.0, -0.001]);
        let hit = world.grid().raycast(ray).unwrap().expect(name);
        assert!(hit.point.xy().distance(peak) < 1.5, "{name}");
    }
}

#[test]
fn a_ray_that_the_limit_stops_is_refused_and_is_no_miss() {
    // Small chunks, so that a thousand of them are soon made.
    let flat =
        OrganicGrid::with_options(4, OrganicOptions { side: 1, ..Default::default() }).unwrap();
    let mut world = GameWorld::new(&flat, Some(Terrain::level()), LAYER).unwrap();
    let peak = 1500.0 * flat.chunk_width();
    world.sculpt([peak, 0.0], 2.0, Brush::Level(3.0)).unwrap();
    let from = |x: f64| Ray::new([x, 0.0, 0.1], DVec3::X);
    assert!((world.grid().raycast(from(peak / 2.0)).unwrap().unwrap().point.x - peak).abs() < 3.0);
    assert_refused(world.grid().raycast(from(0.0)), "limit of 1000 chunks");
    assert_refused(world.blocks().raycast(from(0.0)), "limit of 1000 chunks");
    assert_eq!(world.grid().raycast(Ray { max_distance: peak / 2.0, ..from(0.0) }), Ok(None));

    // A block in its way ends it before the limit does.
    let block = Block { vertex: flat.vertex_at([5.0, 0.0]).unwrap(), layer: 0 };
    world.blocks_mut().fill(block).unwrap();
    assert_eq!(world.blocks().raycast(from(0.0)).unwrap().unwrap().block, Some(block));
}

#[test]
fn a_ray_misses_if_it_leaves_a_cylinder_and_is_refused_if_it_circles_it() {
    let board = SquareGrid::rectangle(8, 8, 1.0).unwrap().wrapped(Wrap::X).unwrap();
    let mut world = GameWorld::new(board.grid().unwrap(), Some(Terrain::level()), LAYER).unwrap();
    world.sculpt([2.0, -2.0], 1.0, Brush::Level(3.0)).unwrap();
    let toward = |direction| Ray::new([6.0, -6.0, 0.1], direction);
    assert_eq!(world.grid().raycast(toward(DVec3::Y)), Ok(None));
    assert_refused(world.grid().raycast(toward(DVec3::X)), "limit");

    // On flat ground only blocks can stop it: this one lies 1,500 laps away.
    let mut blocks = Blocks::new(board.grid().unwrap(), LAYER).unwrap();
    blocks
        .fill(Block { vertex: blocks.ground().vertex_at([2.0, -2.0]).unwrap(), layer: 0 })
        .unwrap();
    assert_eq!(blocks.raycast(toward(DVec3::Y)), Ok(None));
    assert!(blocks.raycast(toward(dvec3(500.0 * 8.0, 3.5, 0.0))).unwrap().is_some());
    assert_refused(blocks.raycast(toward(dvec3(1500.0 * 8.0, 3.5, 0.0))), "limit");
}

#[test]
fn an_edit_returns_every_chunk_that_changed_and_all_clones_see_it() {
    let (mut world, mut random) = (world(), Random::new(2));
    let (clone, small) = (world.grid().clone(), world.grid().with_cache_bytes(3_000_000));
    let chunks = clone.chunks(Region::Around { center: Chunk::ORIGIN, radius: 2 }).unwrap();
    for round in 0..30 {
        let before = clone.patches(&chunks).unwrap();
        small.patches(&chunks).unwrap();
        let brush = [Brush::Raise(0.7), Brush::Level(0.4), Brush::Reset][round % 3];
        let redraw =
            world.sculpt(spot(&mut random, 2.5), 0.2 + f64::from(random.unit()), brush).unwrap();
        assert!(redraw.len() <= 4 && redraw.is_sorted());
        let fresh = clone.with_cache_bytes(64_000_000).patches(&chunks).unwrap();
        for ((before, fresh), chunk) in before.iter().zip(fresh).zip(&chunks) {
            assert!(before.mesh() == fresh.mesh() || redraw.contains(chunk));
            assert!(
                [&clone, &small]
                    .iter()
                    .all(|grid| grid.patch(*chunk).unwrap().mesh() == fresh.mesh())
            );
        }
    }
    world.sculpt([0.0, 0.0], 1.0, Brush::Level(0.7)).unwrap();
    assert_eq!(
        clone.raycast(Ray::new([0.1, 0.1, 9.0], [0.0, 0.0, -1.0])).unwrap().unwrap().point.z as f32,
        0.7
    );
    world.sculpt([0.0, 0.0], 9.0, Brush::Reset).unwrap();
    assert_eq!(world.save().unwrap(), super::world().save().unwrap());
}

#[test]
fn threads_that_read_during_edits_leave_nothing_stale() {
    let mut world = world();
    let (grid, done) = (world.grid().clone(), std::sync::atomic::AtomicBool::new(false));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(std::sync::atomic::Ordering::Relaxed) {
                grid.patch(Chunk::ORIGIN).unwrap();
            }
        });
        let vertex = [grid.vertex_at([0.0, 0.0]).unwrap()];
        let seen = Vec::from_iter((0..100).map(|height| {
            world.set_heights(&vertex, &[height as f32]).unwrap();
            let mut seen = [0.0];
            grid.vertex_heights(&vertex, &mut seen).unwrap();
            seen[0] as u32
        }));
        done.store(true, std::sync::atomic::Ordering::Relaxed);
        assert!(seen.into_iter().eq(0..100));
    });
}

#[test]
fn bad_terrains_and_edits_are_refused() {
    let flat = OrganicGrid::new(7);
    let constant = |height: f32| {
        let fill = move |_: &[DVec3], heights: &mut [f32]| {
            heights.fill(height);
            Ok(())
        };
        flat.with_terrain(Terrain::from_fn([0.0, 1.0], fill).unwrap()).unwrap()
    };
    assert_refused(constant(1.5).patch(Chunk::ORIGIN), "outside the function's bounds");
    assert_refused(constant(f32::NAN).region(Chunk::ORIGIN, 0), "NaN");
    assert_refused(Terrain::from_fn([1.0, 0.0], |_, _| Ok(())), "above the greatest");
    assert_refused(Terrain::noise(0, Default::default(), -1.0), "height");
    assert_refused(hills().with_sea(Some(f32::INFINITY)), "sea level");
    assert_refused(
        hills().with_colors(&[(1.0, Color::default()), (0.0, Color::default())]),
        "fall",
    );
    let mut plain = GameWorld::new(&flat, None, LAYER).unwrap();
    assert_refused(plain.sculpt([0.0, 0.0], 1.0, Brush::Reset), "no terrain");
    let (mut world, good) = (world(), flat.vertex_at([0.0, 0.0]).unwrap());
    let before = world.save().unwrap();
    assert_refused(world.sculpt([0.0, 0.0], 1.0, Brush::Raise(f32::NAN)), "amount");
    assert_refused(world.sculpt([0.0, 0.0], 1e9, Brush::Reset), "limit");
    assert_refused(world.set_heights(&[good, VertexId::new(0, 0, 9999)], &[1.0; 2]), "no vertex");
    assert_refused(world.set_heights(&[good], &[]), "heights");
    assert_eq!(world.save().unwrap(), before);
}
