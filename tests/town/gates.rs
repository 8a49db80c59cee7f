//! Rays and routes through gates, beside the tiles that draw them and a march along the ray.

use quadrille::glam::dvec3;
use quadrille::path::{Searcher, Town, Walker};
use quadrille::query::Ray;
use quadrille::terrain::Terrain;
use quadrille::tiles::{Kind, TileSet};
use quadrille::world::NoiseOptions;

use super::*;

/// Unit squares and layers, with rows along Y = -1, 0 and 1 at a height of 1. Their digits are kinds,
/// and `H` is a wall of two layers. They stand on quays, on quays wound clockwise, or on a terrain.
fn scene(rows: [&str; 3], footing: usize) -> Blocks {
    let (mut mesh, on_terrain) = (squares(40), footing == 2);
    let (scale, lift) =
        (vec3(1.0, [1.0, -1.0, 1.0][footing], 1.0), f32::from(u8::from(on_terrain)));
    mesh.bend(|at| (at - 20.0).with_z(lift) * scale).unwrap();
    let mut ground = Grid::from(mesh);
    if on_terrain {
        ground = ground.with_terrain(Terrain::level()).unwrap();
    }
    let (mut blocks, street) = (Blocks::new(ground, 1.0).unwrap(), u32::from(!on_terrain));
    for (row, y) in rows.into_iter().zip(-1..) {
        for (letter, x) in row.chars().zip(0..) {
            let vertex = blocks.ground().vertex_at([f64::from(x), f64::from(y)]).unwrap();
            let kind = if letter == 'H' { Some(2) } else { letter.to_digit(16) };
            blocks.fill(Block { vertex, layer: 0 }).unwrap();
            let column = [street, street + 1].map(|layer| Block { vertex, layer });
            let column = &column[..1 + usize::from(letter == 'H')];
            blocks.build(column, kind.map(|kind| Kind::new(kind).unwrap())).unwrap();
        }
    }
    blocks
}

#[test]
fn a_ray_passes_a_wall_just_where_the_built_in_tiles_draw_a_gate() {
    let (tiles, mut random, mut open) = (TileSet::built_in().unwrap(), Random::new(1), 0);
    for round in 0..21 {
        let rows = [b"333.", b"222H", b"33.4"].map(|letters| {
            String::from_iter((0..16).map(|_| letters[random.below(4) as usize] as char))
        });
        let blocks = scene([&rows[0], &rows[1], &rows[2]], round % 3);
        let mesh = blocks.mesh(&tiles, Chunk::ORIGIN).unwrap();
        for x in (0..15).flat_map(|x| [0.3, 0.7].map(|part| f64::from(x) + part)) {
            for way in [1.0, -1.0] {
                let ray =
                    Ray { max_distance: 1.4, ..Ray::new([x, -0.7 * way, 1.4], [0.0, way, 0.0]) };
                let passes = blocks.raycast(ray).unwrap().is_none();
                assert_eq!(passes, mesh.raycast(ray).unwrap().is_none(), "{x} of {rows:?}");
                open += usize::from(passes);
            }
        }
    }
    assert!((100..1000).contains(&open), "{open}");
}

#[test]
fn the_posts_and_the_lintel_of_a_gate_stop_rays_from_any_side() {
    // One road opens both sides of its vertex, and two open all between them.
    let gaps = [[0.5, 0.8125], [1.1875, 1.5], [2.5, 2.8125], [3.1875, 3.8125], [4.1875, 4.5]];
    let is_wall = |at: DVec3| {
        let is_gap = at.z < 1.8125 && gaps.iter().any(|&[from, to]| (from..to).contains(&at.x));
        (at - dvec3(2.5, 0.0, 1.5)).abs().cmplt(dvec3(3.0, 0.5, 0.5)).all() && !is_gap
    };
    let (mut random, mut inner) = (Random::new(2), 0);
    for footing in 0..3 {
        let blocks = scene([".3.33.", "222222", ".3.33."], footing);
        for _ in 0..1500 {
            let origin = dvec3(2.5, 0.0, 1.65)
                + spot(&mut random, 1.0).extend(signed(&mut random)) * dvec3(2.5, 0.9, 0.5);
            if is_wall(origin) {
                continue;
            }
            let ray = Ray { max_distance: 1.5, ..Ray::new(origin, direction(&mut random)) };
            let (hit, at) = (blocks.raycast(ray).unwrap(), |far: f64| origin + ray.direction * far);
            let free = hit.map_or(1.5, |hit| hit.distance) - 1e-6;
            assert!((0..=300).all(|step| !is_wall(at(free * f64::from(step) / 300.0))), "{ray:?}");
            let Some(hit) = hit.filter(|hit| hit.point.z > 1.1) else { continue };
            assert_eq!(blocks.kind_of(hit.block.unwrap()), Some(Kind::WALL));
            assert!(is_wall(hit.point - hit.normal.as_dvec3() * 1e-6), "{ray:?}");
            inner += usize::from(hit.point.y.abs() < 0.49 && hit.point.z < 1.9);
        }
    }
    assert!(inner > 100, "{inner}");
}

/// The length of the route between two points, if there is one.
fn walk(blocks: &Blocks, from: impl Into<DVec3>, to: impl Into<DVec3>) -> Option<f64> {
    let (mut searcher, town) = (Searcher::new(), Town { ground: false, ..Town::new(blocks) });
    let route = searcher.route(town, from.into(), to.into(), Walker::new(0.0)).unwrap();
    route.is_found().then(|| route.points.windows(2).map(|leg| leg[0].distance(leg[1])).sum())
}

#[test]
fn a_walker_goes_through_a_gate_and_over_it_but_through_no_other_wall() {
    for footing in 0..3 {
        let across = |rows| walk(&scene(rows, footing), [1.4, -1.0, 1.0], [1.4, 1.0, 1.0]);
        assert!((across([".33.", "2222", ".33."]).unwrap() - 2.0).abs() < 1e-4);
        assert_eq!(across([".33.", "2222", ".44."]), None);
        assert_eq!(across([".33.", "1111", ".33."]), None);
        let blocks = scene([".33.", "2222", ".33."], footing);
        assert!((walk(&blocks, [0.0, 0.1, 2.0], [3.0, 0.1, 2.0]).unwrap() - 3.0).abs() < 1e-4);
    }
}

#[test]
fn every_gate_of_a_furnished_town_can_be_entered_in_the_sea_and_on_hills() {
    let (tiles, flat) = (TileSet::built_in().unwrap(), Grid::from(OrganicGrid::new(5)));
    let noise = NoiseOptions { feature_size: 8.0, water: 0.0, ..NoiseOptions::default() };
    for ground in [flat.with_terrain(Terrain::noise(5, noise, 1.0).unwrap()).unwrap(), flat] {
        let (mut town, mut gates) = (Blocks::new(ground, 0.22).unwrap(), 0);
        town.grow_town(5, 8, Chunk::ORIGIN, 2).unwrap();
        town.furnish_town(5, Chunk::ORIGIN, 2).unwrap();
        for placed in town.placed(&tiles, Chunk::ORIGIN).unwrap() {
            if tiles.get(placed.tile).unwrap().0.as_str().ends_with("_gate") {
                let [road, gateway] = [0.8, 0.1].map(|y| placed.point(vec3(0.3, y, -0.5)));
                assert!(
                    walk(&town, road, gateway).is_some_and(|length| length < 0.5),
                    "{placed:?}"
                );
                gates += 1;
            }
        }
        assert!(gates >= 2, "{gates}");
    }
}
