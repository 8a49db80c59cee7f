//! Whole worlds that wrap, down to the smallest. Each is held to plain work on its flat mesh.

use std::collections::{BTreeSet, HashMap, HashSet};

use quadrille::glam::{DVec3, dvec3};
use quadrille::grid::{
    HexGrid, HexTop, Pattern, SquareGrid, Streamer, TriangleGrid, VoronoiGrid, Wrap,
};
use quadrille::path::{InfiniteMap, Search, Searcher, Step};
use quadrille::query::Ray;
use quadrille::tiles::{Block, Blocks};

use super::support::assert_refused;
use super::*;

/// Each world, and all of it as a mesh.
fn worlds() -> Vec<(Grid, Mesh)> {
    let organic = OrganicGrid::new(5);
    let worlds = [
        organic.wrapped(1, 2),
        organic.wrapped(2, 2),
        organic.wrapped(5, 4),
        SquareGrid::endless(0.5).unwrap().wrapped(1, 1),
        TriangleGrid::endless(0.5).unwrap().wrapped(2, 1),
        Pattern::Cairo.endless(0.5).unwrap().wrapped(1, 2),
        VoronoiGrid::new(1).wrapped(1, 2),
        organic.wrapped(3, 2).map(|world| around(&world, Chunk::ORIGIN, 9).into()),
        SquareGrid::rectangle(9, 7, 0.5).and_then(|it| it.wrapped(Wrap::Both)?.grid()),
        TriangleGrid::rectangle(14, 6, 0.5).and_then(|it| it.wrapped(Wrap::Both)?.grid()),
        HexGrid::rectangle(7, 8, 0.5, HexTop::Pointy).and_then(|it| it.wrapped(Wrap::Both)?.grid()),
    ];
    let whole = |grid| (Grid::clone(&grid), around(&grid, Chunk::ORIGIN, u32::MAX));
    worlds.into_iter().map(Result::unwrap).map(whole).collect()
}

/// The shortest of the nine copies of an offset.
fn nearest(grid: &Grid, offset: DVec2) -> DVec2 {
    let steps = (0..9).map(|at| dvec2(f64::from(at % 3), f64::from(at / 3)) - 1.0);
    let copies = steps.map(|step| offset + step * grid.period());
    copies.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap()
}

#[test]
fn a_whole_world_is_a_torus_that_its_cells_cover_once() {
    for (grid, mesh) in worlds() {
        let (cells, vertices) = (cell_ids(&mesh), vertex_ids(&mesh));
        let distinct = HashSet::<_>::from_iter(&vertices).len();
        assert_eq!(2 * (distinct + cells.len()), mesh.corners().len(), "Euler's number is 0");
        assert!((mesh.area() / grid.period().element_product() - 1.0).abs() < 1e-5);
        assert_eq!(mesh.period(), grid.period());
        let mut round = HashMap::<_, BTreeSet<_>>::new();
        for (&cell, index) in cells.iter().zip(0..) {
            let listed = mesh.adjacency().unwrap().of(index).iter().map(|&at| cells[at as usize]);
            assert!(grid.cell_neighbors(cell).unwrap().eq(listed));
            for other in grid.cell_neighbors(cell).unwrap() {
                assert!(grid.cell_offset(cell, other).unwrap().length() < 1.8);
            }
            for &vertex in mesh.cells().of(index) {
                let (id, at) = (vertices[vertex as usize], mesh.positions()[vertex as usize]);
                let apart = grid.vertex_position(id).unwrap() - at.truncate().as_dvec2();
                assert!(nearest(&grid, apart).length() < 1e-5, "no seam shows");
                assert_eq!(mesh.id_of_vertex(mesh.index_of_vertex(id).unwrap().unwrap()), Ok(id));
                round.entry(id).or_default().insert(cell);
            }
        }
        for (vertex, cells) in round {
            assert_eq!(BTreeSet::from_iter(grid.vertex_cells(vertex).unwrap()), cells);
        }
    }
}

#[test]
fn every_copy_of_a_point_an_area_or_a_ray_finds_the_same() {
    let (mut random, mut found, mut indices) = (Random::new(1), Vec::new(), Vec::new());
    for (grid, mesh) in worlds() {
        let (ids, period) = (cell_ids(&mesh), grid.period());
        let copies = |at: DVec2| {
            (0..9).map(move |k| at + (dvec2(f64::from(k % 3), f64::from(k / 3)) - 1.0) * period)
        };
        let points = Vec::from_iter((0..200).map(|_| spot(&mut random, 0.5) * period));
        let moved = points.iter().map(|point| point + spot(&mut random, 1000.0).round() * period);
        let (moved, mut cells) = (Vec::from_iter(moved), vec![CellId::NONE; points.len()]);
        grid.cells_at(&moved, &mut cells).unwrap();
        for ((point, moved), cell) in points.into_iter().zip(moved).zip(cells) {
            let index = copies(point).find_map(|at| mesh.cell_at(at).unwrap()).unwrap();
            assert_eq!((cell, grid.cell_at(moved).unwrap()), (ids[index as usize], cell));
            let ray = Ray::new((moved - 3.0).extend(1.0), dvec3(3.0, 3.0, -1.0));
            assert_eq!(grid.raycast(ray).unwrap().unwrap().cell, cell);
            assert!((grid.offset(DVec2::ZERO, moved) - nearest(&grid, point)).length() < 1e-9);

            let mut expected = BTreeSet::new();
            for center in copies(point) {
                mesh.cells_in_circle(center, 0.9, &mut indices).unwrap();
                expected.extend(indices.iter().map(|&at| ids[at as usize]));
            }
            grid.cells_in_circle(moved, 0.9, &mut found).unwrap();
            assert!(found.iter().eq(&expected));
        }
        grid.cells_in_box(-2.0 * period, period, &mut found).unwrap();
        assert_eq!(found.len(), ids.len());
    }
}

#[test]
fn paths_cross_the_join_and_cost_what_dijkstras_do() {
    let (mut random, mut searcher, mut points) = (Random::new(2), Searcher::new(), Vec::new());
    for (grid, mesh) in worlds() {
        let (ids, centers) = (cell_ids(&mesh), mesh.centers().unwrap());
        let mut map = InfiniteMap::new(&grid, Step::Distance);
        let walls = Vec::from_iter(ids.iter().copied().filter(|_| random.below(12) == 0));
        map.set_walls(&walls, true).unwrap();
        let apart = |a: u32, b: u32| (centers[b as usize] - centers[a as usize]).truncate().into();
        let steps = |&from: &u32| {
            let next = mesh.adjacency().unwrap().of(from).iter();
            next.filter(|&&to| !map.is_wall(ids[to as usize]))
                .map(|&to| (to, (nearest(&grid, apart(from, to)).length() * 1e9) as u64))
                .collect::<Vec<_>>()
        };
        let (mut crossings, mut turns, mut cells) = (0, 0, 0);
        for _ in 0..20 {
            let ends = [(); 2].map(|()| random.below(ids.len() as u32));
            let [from, to] = ends.map(|end| ids[end as usize]);
            let expected = pathfinding::prelude::dijkstra(&ends[0], steps, |&at| at == ends[1]);
            let Some((_, cost)) = expected.filter(|_| !map.is_wall(from)) else { continue };
            let path = searcher.find_infinite(&map, from, to, Search::default()).unwrap();
            assert!((path.cost - cost as f64 / 1e9).abs() < 1e-4);
            let flat: DVec2 = apart(ends[0], ends[1]);
            crossings += usize::from(nearest(&grid, flat) != flat);

            map.smooth(path.cells, Chunk::ORIGIN, &mut points).unwrap();
            let length: f64 = points.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
            assert!(length < 1.05 * path.cost + 1e-4);
            (turns, cells) = (turns + points.len(), cells + path.cells.len());
            assert_eq!(grid.cell_at(points[points.len() - 1]), Ok(to));
            for (ends, k) in points.windows(2).flat_map(|ends| (1..32).map(move |k| (ends, k))) {
                let point = ends[0].lerp(ends[1], f64::from(k) / 32.0);
                assert!(!map.is_wall(grid.cell_at(point).unwrap()));
            }
        }
        assert!(crossings > 2 && 5 * turns < 3 * cells, "{crossings} {turns} {cells}");
    }
}

#[test]
fn a_camera_that_goes_round_the_world_has_each_chunk_at_its_nearest_copy() {
    let grid = OrganicGrid::new(1).wrapped(9, 10).unwrap();
    let (mut streamer, mut loaded, mut seen) =
        (Streamer::default(), HashMap::new(), HashSet::new());
    for camera in (0..400).map(|step| dvec2(0.9, 0.2) * f64::from(step)) {
        streamer.update(&grid, camera, 6.0).unwrap();
        for &chunk in streamer.left() {
            assert!(loaded.remove(&grid.patch(chunk).unwrap().chunk()).is_some());
        }
        for &chunk in streamer.entered() {
            let (patch, center) = (grid.patch(chunk).unwrap(), grid.chunk_center(chunk));
            assert!(loaded.insert(patch.chunk(), center).is_none());
            seen.insert(patch.chunk());
        }
        for (&home, center) in &loaded {
            assert!(
                (camera + grid.offset(camera, grid.chunk_center(home))).distance(*center) < 1e-9
            );
        }
    }
    assert_eq!(seen.len(), 90);
}

#[test]
fn the_middle_of_a_wrapped_world_is_that_of_the_endless_one() {
    for endless in [Grid::from(OrganicGrid::new(2)), VoronoiGrid::new(2).into()] {
        let wrapped = endless.wrapped(12, 12).unwrap();
        let [plain, wrapped] = [endless, wrapped].map(|grid| around(&grid, Chunk::ORIGIN, 1));
        assert!(plain.positions() == wrapped.positions() && plain.cells() == wrapped.cells());
    }
}

#[test]
fn a_block_is_hit_from_every_copy() {
    for (grid, mesh) in worlds().into_iter().filter(|it| it.1.cells().of(0).len() == 4) {
        let (mut blocks, period) = (Blocks::new(&grid, 0.2).unwrap(), grid.period());
        let rim = vertex_ids(&mesh)
            .into_iter()
            .zip(0..)
            .find(|&(id, at)| mesh.index_of_vertex(id).unwrap() != Some(at));
        let block = Block { vertex: rim.unwrap().0, layer: 0 };
        let at = grid.vertex_position(block.vertex).unwrap();
        let down = |at: DVec2| Ray::new(at.extend(3.0), DVec3::NEG_Z);
        let far = at + period * 7.0 + 0.02;
        assert_eq!(blocks.raycast(down(far)).unwrap().unwrap().empty, Some(block));
        let changed = blocks.fill(block).unwrap().len();
        assert_eq!(changed, 2 * grid.vertex_cells(block.vertex).unwrap().len());
        for step in (0..8).map(|k| DVec2::from_angle(f64::from(k) * 0.8)) {
            let at = at + (step * 3.0).round() * period;
            let level = Ray::new((at - step).extend(0.1), step.extend(0.0));
            for ray in [down(at + step * 0.02), level] {
                assert_eq!(blocks.raycast(ray).unwrap().unwrap().block, Some(block));
            }
        }
    }
}

#[test]
fn a_cylinder_of_hexes_joins_east_to_west_and_ends_north_and_south() {
    let hexes = HexGrid::rectangle(8, 5, 1.0, HexTop::Flat).unwrap().wrapped(Wrap::X).unwrap();
    let (grid, mut random) = (hexes.grid().unwrap(), Random::new(3));
    let id = |at| hexes.index(at).map_or(CellId::NONE, |index| CellId::new(0, 0, index));
    for point in (0..2000).map(|_| (spot(&mut random, 1.0) * dvec2(60.0, 12.0)).as_vec2()) {
        assert_eq!(grid.cell_at(point), Ok(hexes.cell_at(point).map_or(CellId::NONE, id)));
    }
    let mut round = HashMap::<_, usize>::new();
    for at in (0..40).map(|index| hexes.coordinates(index).unwrap()) {
        assert!(grid.cell_neighbors(id(at)).unwrap().eq(hexes.across(at).map(id)));
        grid.cell_vertices(id(at)).unwrap().for_each(|it| *round.entry(it).or_default() += 1);
    }
    assert_eq!(round.len(), 2 * 8 * 6);
    assert!(
        round.iter().all(|(&vertex, &count)| grid.vertex_cells(vertex).unwrap().len() == count)
    );
    let mut streamer = Streamer::default();
    streamer.update(&grid, dvec2(120.0, -4.0), 3.0).unwrap();
    let mut places = Vec::from_iter(streamer.entered().iter().map(|&it| grid.chunk_center(it).x));
    places.sort_by(f64::total_cmp);
    assert_eq!(places, [108.0, 120.0]);
}

#[test]
fn coordinates_come_round() {
    let grid = SquareGrid::endless(1.0).unwrap().wrapped(3, None).unwrap();
    let cell = grid.cell_with([5 + 48 * 7, -900]).unwrap();
    assert_eq!(grid.coordinates(cell).unwrap().to_array(), [5, -900]);
    assert_eq!(grid.period(), dvec2(48.0, 0.0));
    assert_refused(grid.cell_center(CellId::new(3, 0, 0)), "no cell");
    assert_refused(grid.coordinates(CellId::new(3, 0, 0)), "no cell");
}

#[test]
fn sizes_that_cannot_join_are_refused() {
    let organic = OrganicGrid::new(0);
    assert_refused(organic.wrapped(4, 3), "even number");
    assert_refused(organic.wrapped(None, 1), "even number");
    assert_refused(organic.wrapped(0, 2), "at least 1");
    assert_refused(organic.wrapped(None, None), "nothing wraps");
    assert_refused(organic.wrapped(u32::MAX, 2), "past the limit");
    assert_refused(organic.wrapped(4, 4).unwrap().wrapped(2, 2), "wraps already");
    assert_refused(Grid::from(around(&organic, Chunk::ORIGIN, 0)).wrapped(2, 2), "finite");
    assert_refused(HexGrid::endless(1.0, HexTop::Pointy).unwrap().wrapped(4, 4), "cannot join");
    let tiny = OrganicGrid::with_options(0, OrganicOptions { side: 1, ..Default::default() });
    assert_refused(tiny.unwrap().wrapped(1, 2), "too few cells");
    assert_refused(organic.wrapped(9999, 9998).unwrap().region(Chunk::ORIGIN, u32::MAX), "limit");
}
