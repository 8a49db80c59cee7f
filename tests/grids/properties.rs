//! The properties that every grid has. Each is held to plain work on one mesh of a region.

use std::collections::{BTreeSet, HashMap, HashSet};

use quadrille::Edge;
use quadrille::glam::dvec3;
use quadrille::grid::Streamer;
use quadrille::query::Ray;

use super::kinds::{Kind, kinds};
use super::support::with_threads;
use super::*;

/// More than the rounding of an `f32` in a small region, and of an `f64` 2 billion chunks out.
const BLUR: f64 = 1e-4;

#[test]
fn neighbors_are_mutual_and_name_the_same_edge() {
    for kind @ Kind { name, grid, .. } in &kinds() {
        let region = kind.region(1);
        let vertices = |cell| grid.cell_vertices(cell).unwrap().collect::<Vec<_>>();
        let mut open = 0;
        for cell in cell_ids(&region) {
            let own = vertices(cell);
            for (edge, side) in grid.cell_across(cell).unwrap().zip(0..) {
                if edge == Edge::NONE {
                    open += 1;
                    continue;
                }
                let back = grid.cell_across(edge.cell).unwrap().nth(edge.side as usize);
                assert_eq!(back, Some(Edge { cell, side }), "{name}");
                let (theirs, side, other) =
                    (vertices(edge.cell), side as usize, edge.side as usize);
                let ends = [own[side], own[(side + 1) % own.len()]];
                assert_eq!(ends, [theirs[(other + 1) % theirs.len()], theirs[other]], "{name}");
            }
            assert!(
                grid.cell_neighbors(cell)
                    .unwrap()
                    .eq(grid.cell_across(cell).unwrap().map(|edge| edge.cell))
            );
        }
        let border =
            if grid.chunk_width().is_finite() { 0 } else { region.border_edge_count().unwrap() };
        assert_eq!(open, border, "{name}");
    }
}

#[test]
fn a_vertex_has_the_cells_and_the_neighbors_that_a_region_gives_it() {
    for kind @ Kind { name, grid, .. } in &kinds() {
        let (region, mut expected) =
            (kind.region(2), HashMap::<_, (BTreeSet<_>, BTreeSet<_>)>::new());
        let ids = vertex_ids(&region);
        for (vertices, cell) in region.cells().iter().zip(cell_ids(&region)) {
            for (&from, &to) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
                let [from, to] = [from, to].map(|vertex| ids[vertex as usize]);
                expected.entry(from).or_default().0.insert(cell);
                expected.entry(from).or_default().1.insert(to);
                expected.entry(to).or_default().1.insert(from);
            }
        }
        for vertex in vertex_ids(&kind.region(1)) {
            let Some((cells, neighbors)) = expected.get(&vertex) else { continue };
            let (mut found, mut joined) =
                (grid.vertex_cells(vertex).unwrap(), grid.vertex_neighbors(vertex).unwrap());
            let plan = |vertex| kind.level(kind.vertex(vertex) - kind.origin()).truncate();
            let ways: Vec<_> =
                joined.iter().map(|&other| grid.offset(plan(vertex), plan(other))).collect();
            let turn: f64 = ways
                .windows(2)
                .map(|pair| pair[0].angle_to(pair[1]).rem_euclid(std::f64::consts::TAU))
                .sum();
            // Where holes meet at a vertex, its cells make two fans, in no order.
            assert!(
                turn < std::f64::consts::TAU || joined.len() > found.len() + 1,
                "{name}: counter-clockwise"
            );
            found.sort();
            joined.sort();
            assert!(found.iter().eq(cells) && joined.iter().eq(neighbors), "{name}: {vertex}");
        }
    }
}

#[test]
fn a_cells_center_picks_that_cell_and_a_vertex_that_vertex() {
    for kind @ Kind { name, grid, .. } in &kinds() {
        let region = kind.region(1);
        let (cells, mut points) = (cell_ids(&region), vec![DVec3::ZERO; region.cell_count()]);
        grid.cell_points(&cells, &mut points).unwrap();
        let mut found = vec![CellId::NONE; cells.len()];
        grid.cells_under(&points, &mut found).unwrap();
        assert!(found == cells, "{name}");
        for ((&cell, point), index) in cells.iter().zip(points).zip(0..) {
            let expected = region.center(index).unwrap().as_dvec3() + kind.origin();
            let apart = grid.offset(point.truncate(), expected.truncate());
            assert!(apart.extend(expected.z - point.z).length() < BLUR, "{name}");
            assert_eq!(grid.cell_under(point), Ok(cell), "{name}");
            if grid.planet_radius().is_ok() {
                for vertex in grid.cell_vertices(cell).unwrap() {
                    let corner = kind.vertex(vertex);
                    assert_eq!(grid.vertex_under(corner.lerp(point, 0.1)), Ok(vertex), "{name}");
                    assert!(
                        grid.vertex_cells(vertex)
                            .unwrap()
                            .contains(&grid.cell_under(corner).unwrap()),
                        "{name}"
                    );
                }
                continue;
            }
            assert_eq!(grid.cell_at(grid.cell_center(cell).unwrap()), Ok(cell), "{name}");
            for (vertex, corner) in
                grid.cell_vertices(cell).unwrap().zip(grid.cell_corners(cell).unwrap())
            {
                assert_eq!(
                    grid.vertex_at(corner.lerp(point.truncate(), 0.1)),
                    Ok(vertex),
                    "{name}"
                );
                assert!(grid.cell_at(corner).unwrap().some().is_some(), "{name}");
            }
        }
    }
}

#[test]
fn regions_agree_to_the_bit_where_they_overlap() {
    for kind @ Kind { name, grid, center } in &kinds() {
        let whole = kind.region(2);
        assert_eq!(whole.weld(1e-3).unwrap().vertex_count(), whole.vertex_count(), "{name}");
        let mut chunks = grid.chunks(Region::Around { center: *center, radius: 2 }).unwrap();
        Random::new(1).shuffle(&mut chunks);
        let parts = chunks.chunks(3).map(|some| grid.mesh(Region::Chunks(some), *center).unwrap());
        let patch = (**grid.patch(*center).unwrap().mesh()).clone();
        for part in parts.chain([patch]) {
            let corners = |mesh: &Mesh, cell| -> Vec<_> {
                let corner =
                    |&at: &u32| (mesh.id_of_vertex(at).unwrap(), mesh.positions()[at as usize]);
                mesh.cells().of(cell).iter().map(corner).collect()
            };
            for (id, cell) in cell_ids(&part).into_iter().zip(0..) {
                let there = whole.index_of_cell(id).unwrap().unwrap();
                assert_eq!(corners(&part, cell), corners(&whole, there), "{name}");
            }
        }
    }
}

#[test]
fn each_ring_of_a_region_is_the_chunks_that_touch() {
    for kind @ Kind { name, .. } in
        kinds().iter().filter(|kind| kind.grid.chunk_width().is_finite())
    {
        let (wide, inner) = (kind.region(3), HashSet::<_>::from_iter(vertex_ids(&kind.region(1))));
        let touches = |&(vertices, _): &(&[u32], _)| {
            vertices.iter().any(|&at| inner.contains(&wide.id_of_vertex(at).unwrap()))
        };
        let touching =
            wide.cells().iter().zip(cell_ids(&wide)).filter(touches).map(|(_, id)| id.chunk);
        let listed = cell_ids(&kind.region(2)).into_iter().map(|id| id.chunk);
        assert_eq!(BTreeSet::from_iter(touching), BTreeSet::from_iter(listed), "{name}");
    }
}

#[test]
fn areas_and_rays_find_what_they_find_on_a_region() {
    let (mut random, mut ids, mut indices) = (Random::new(2), Vec::new(), Vec::new());
    let (mut crossed_ids, mut crossed) = (Vec::new(), Vec::new());
    for kind @ Kind { name, grid, .. } in &kinds() {
        let (region, on) = (kind.level_region(3), |point| kind.over(point, 0.0));
        let (reach, mut hits) = (grid.chunk_width().min(8.0), 0);
        let mut among = |ids: &[CellId], ask: &dyn Fn(f64, &mut Vec<u32>)| {
            let found: BTreeSet<_> =
                ids.iter().map(|&id| region.index_of_cell(id).unwrap().unwrap()).collect();
            ask(-BLUR, &mut indices);
            assert!(
                found.len() == ids.len() && indices.iter().all(|cell| found.contains(cell)),
                "{name}"
            );
            ask(BLUR, &mut indices);
            assert!(found.iter().all(|cell| indices.contains(cell)), "{name}");
        };
        for _ in 0..60 {
            let [a, b] = [(); 2].map(|()| spot(&mut random, reach * 0.7));
            // Near a pole, only a box round the pole itself has the region's east.
            let corner = if name.ends_with("pole") { -a } else { b };
            let (min, max, radius) = (a.min(corner), a.max(corner), 0.4 * a.distance(b));
            grid.cells_under_box(on(a), on(corner), &mut ids).unwrap();
            among(&ids, &|more, cells| region.cells_in_box(min - more, max + more, cells).unwrap());
            grid.cells_under_circle(on(a), radius, &mut ids).unwrap();
            among(&ids, &|more, cells| region.cells_in_circle(a, radius + more, cells).unwrap());
            grid.cells_under_segment(on(a), on(b), &mut crossed_ids).unwrap();
            region.cells_along(a, b, &mut crossed).unwrap();
            for at in crossed.iter().filter(|at| at.exit - at.enter > 1e-3) {
                assert!(
                    crossed_ids.iter().any(|other| Ok(other.cell) == region.id_of_cell(at.cell)),
                    "{name}"
                );
            }
            let (eye, toward) = (a.extend(0.6), (b - a).extend(-1.0));
            let expected = region.raycast(Ray::new(eye, toward)).unwrap();
            let hit = grid.raycast(Ray::new(kind.over(a, 0.6), kind.axes() * toward)).unwrap();
            assert_eq!(
                hit.map(|hit| hit.cell),
                expected.map(|hit| region.id_of_cell(hit.cell).unwrap()),
                "{name}"
            );
            if let Some((hit, expected)) = hit.zip(expected) {
                assert!(
                    (hit.distance - expected.distance).abs() < BLUR
                        && kind.level(hit.normal.into()).distance(expected.normal.into()) < 1e-3
                );
                hits += 1;
            }
        }
        assert!(hits > 5, "{name}");
        assert_eq!(
            grid.raycast(Ray::new(kind.over(DVec2::ZERO, 0.6), kind.axes() * dvec3(0.0, 1.0, 9.0))),
            Ok(None)
        );
    }
}

#[test]
fn a_streamer_holds_every_chunk_in_range() {
    let (mut random, mut cells) = (Random::new(4), Vec::new());
    for kind @ Kind { name, grid, .. } in &kinds() {
        let (mut streamer, mut loaded, width) =
            (Streamer::default(), HashSet::new(), grid.chunk_width().min(20.0));
        for _ in 0..12 {
            let camera = kind.over(spot(&mut random, 2.0 * width), 3.0);
            streamer.update_over(grid, camera, width).unwrap();
            assert!(streamer.left().iter().all(|chunk| loaded.remove(chunk)), "{name}");
            assert!(streamer.entered().iter().all(|&chunk| loaded.insert(chunk)), "{name}");
            grid.cells_under_circle(camera, width, &mut cells).unwrap();
            let patches = grid.patches(&Vec::from_iter(loaded.iter().copied())).unwrap();
            let homes = HashSet::<_>::from_iter(patches.iter().map(|patch| patch.chunk()));
            assert!(
                cells
                    .iter()
                    .all(|&cell| homes.contains(&grid.patch_of_cell(cell).unwrap().chunk())),
                "{name}"
            );
            assert!(loaded.len() < 60, "{name}");
        }
    }
}

#[test]
fn nothing_depends_on_order_threads_or_the_cache() {
    for kind @ Kind { name, grid, center } in &kinds() {
        let (mut random, reach) = (Random::new(5), 3.0 * grid.chunk_width().min(20.0));
        let points: Vec<_> = (0..5000).map(|_| kind.over(spot(&mut random, reach), 0.0)).collect();
        let ask = |threads, cache_bytes, seed| {
            let (grid, mut order) =
                (grid.with_cache_bytes(cache_bytes), Vec::from_iter(0..points.len()));
            Random::new(seed).shuffle(&mut order);
            let (shuffled, mut found) = (
                Vec::from_iter(order.iter().map(|&at| points[at])),
                vec![VertexId::NONE; points.len()],
            );
            let region = with_threads(threads, || {
                grid.vertices_under(&shuffled, &mut found).map(|()| around(&grid, *center, 2))
            });
            let mut answers: Vec<_> = order.into_iter().zip(found).collect();
            answers.sort();
            (answers, region.unwrap(), grid.patch(*center).unwrap().mesh().clone())
        };
        let plain = ask(1, 64_000_000, 0);
        assert!(plain == ask(3, 64_000_000, 1) && plain == ask(2, 0, 2), "{name}");
        assert!(
            plain.0.iter().all(|&(at, vertex)| grid.vertex_under(points[at]) == Ok(vertex)),
            "{name}"
        );
    }
}
