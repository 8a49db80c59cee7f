//! Maps of regular grids. The properties in the other files hold on them too, through the model.

use std::collections::HashMap;

use quadrille::Random;
use quadrille::glam::{DVec2, DVec3, Vec2, dvec2, vec2};
use quadrille::grid::{CellSize, HexGrid, HexTop, RegularGrid, SquareGrid, TriangleGrid, Wrap};
use quadrille::path::{Batch, PathMap, Search, Searcher, Step};

use crate::model::assert_close;
use crate::support::{allocations, assert_refused};

const KINDS: u32 = 7;

fn grid_of(kind: u32, columns: u32, rows: u32, cell: CellSize) -> RegularGrid {
    match kind {
        0 => TriangleGrid::rectangle(columns, rows, cell).unwrap().into(),
        1 => SquareGrid::rectangle(columns, rows, cell).unwrap().into(),
        2 => HexGrid::rectangle(columns, rows, cell, HexTop::Pointy).unwrap().into(),
        3 => HexGrid::rectangle(columns, rows, cell, HexTop::Flat).unwrap().into(),
        4 => TriangleGrid::hexagon(columns.div_ceil(4), cell).unwrap().into(),
        5 => HexGrid::hexagon(columns / 3, cell, HexTop::Pointy).unwrap().into(),
        _ => HexGrid::hexagon(columns / 3, cell, HexTop::Flat).unwrap().into(),
    }
}

/// A random grid, with centers and neighbors that are read from its flat mesh.
pub struct Drawn {
    pub grid: RegularGrid,
    pub centers: Vec<DVec3>,
    pub adjacent: Vec<Vec<u32>>,
    pub period: DVec2,
}

impl Drawn {
    pub fn new(random: &mut Random, columns: u32, rows: u32) -> Self {
        let kind = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6][random.below(12) as usize];
        let cell = match random.below(3) {
            0 => CellSize::Box(vec2(0.3 + 3.0 * random.unit(), 0.3 + 3.0 * random.unit())),
            _ => CellSize::Edge(0.5 + random.unit()),
        };
        let flat = grid_of(kind, columns, rows, cell);
        let wraps = [Wrap::Both, Wrap::X, Wrap::Y].into_iter().skip(random.below(4) as usize);
        let grid = wraps.filter_map(|wrap| flat.wrapped(wrap).ok()).next().unwrap_or(flat);

        // With cells of 4 by 4, every vertex is whole. It is scaled to the true size afterward.
        let whole = grid_of(kind, columns, rows, Vec2::splat(4.0).into()).mesh().unwrap();
        let edge = match cell {
            CellSize::Edge(edge) => f64::from(edge),
            CellSize::Box(_) => 0.0,
        };
        let root = 3f64.sqrt();
        let size = match (cell, kind) {
            (CellSize::Box(size), _) => size.as_dvec2(),
            (_, 0) => dvec2(1.0, root / 2.0) * edge,
            (_, 1) => DVec2::splat(edge),
            (_, 2 | 5) => dvec2(root, 2.0) * edge,
            (_, 4) => dvec2(root / 2.0, 1.0) * edge,
            _ => dvec2(2.0, root) * edge,
        };
        let pitch = [[2, 4], [4, 4], [4, 3], [3, 4]][kind as usize % 4];
        let axes = grid.wrap().map_or([false; 2], Wrap::axes);
        let laps =
            [0, 1].map(|axis| axes[axis].then(|| pitch[axis] * [columns, rows][axis] as i32));

        let point = |vertex: u32| whole.positions()[vertex as usize].truncate().as_dvec2();
        let (mut edges, mut adjacent) = (HashMap::new(), vec![Vec::new(); whole.cell_count()]);
        for (vertices, cell) in whole.cells().iter().zip(0..) {
            for (&from, &to) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
                let twice = (point(from) + point(to)).as_ivec2();
                let key = [0, 1]
                    .map(|at| laps[at].map_or(twice[at], |lap| twice[at].rem_euclid(2 * lap)));
                if let Some(other) = edges.insert(key, cell) {
                    adjacent[cell as usize].push(other);
                    adjacent[other as usize].push(cell);
                }
            }
        }
        let center =
            |cell: &[u32]| cell.iter().map(|&at| point(at)).sum::<DVec2>() / cell.len() as f64;
        let centers =
            whole.cells().iter().map(|cell| (center(cell) * size / 4.0).extend(0.0)).collect();
        let period = DVec2::from(laps.map(|lap| lap.map_or(f64::INFINITY, f64::from))) * size / 4.0;
        Self { grid, centers, adjacent, period }
    }
}

#[test]
fn on_open_ground_a_search_expands_only_its_path() {
    let (mut searcher, mut random) = (Searcher::new(), Random::new(5));
    for kind in 0..KINDS {
        for cell in [CellSize::Edge(0.7), CellSize::Box(vec2(3.0, 1.0))] {
            let flat = grid_of(kind, 120, 90, cell);
            for grid in [flat, flat.wrapped(Wrap::Both).unwrap_or(flat)] {
                for step in [Step::Distance, Step::One] {
                    let map = PathMap::regular(&grid, step).unwrap();
                    for _ in 0..20 {
                        let [from, to] = [(); 2].map(|()| random.below(map.cell_count() as u32));
                        let path = searcher.find(&map, from, to, Search::default()).unwrap();
                        let [a, b] = [from, to].map(|cell| grid.coordinates(cell).unwrap());
                        assert_eq!(path.cells.len() as u64, grid.distance(a, b) + 1);
                        assert!(
                            path.expanded <= 2 * path.cells.len(),
                            "{grid:?} {a} {b} {}",
                            path.expanded
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_map_of_hexes_takes_five_bytes_a_cell() {
    let grid = HexGrid::rectangle(500, 400, 1.0, HexTop::Pointy).unwrap();
    let (map, usage) = allocations::measure(|| PathMap::regular(&grid, Step::Distance).unwrap());
    assert!(usage.peak < 5 * 200_000 + 50_000, "{usage:?}");
    let mut batch = Batch::new();
    batch.find(&map, &[[0, 499], [0, 199_500]], Search::default()).unwrap();
    for (path, steps) in batch.paths().zip([499.0, 399.0]) {
        assert_close(path.cost, steps * 3f64.sqrt());
    }
}

#[test]
fn a_smoothed_line_runs_on_across_the_join() {
    let grid = SquareGrid::rectangle(10, 4, 1.0).unwrap().wrapped(Wrap::X).unwrap();
    let (mesh, mut points) = (grid.mesh().unwrap(), Vec::new());
    for map in [PathMap::regular(&grid, Step::One), PathMap::new(&mesh, Step::One)] {
        map.unwrap().smooth(Some(&mesh), &[1, 0, 9, 19, 18], &mut points).unwrap();
        assert!(
            points.iter().map(|point| point.truncate()).eq([vec2(1.5, -0.5), vec2(-1.5, -1.5)])
        );
    }
}

#[test]
fn a_grid_that_makes_no_map_is_refused() {
    let vast = HexGrid::rectangle(20_000, 20_000, 1.0, HexTop::Flat).unwrap();
    assert_refused(PathMap::regular(&vast, Step::One), "cells in a path map are past the limit");
    let hexes = HexGrid::hexagon(2, 1.0, HexTop::Flat).unwrap();
    assert_refused(PathMap::regular_with_diagonals(&hexes, Step::One), "only squares");
    let map = PathMap::regular(&hexes, Step::One).unwrap();
    assert_refused(map.smooth(None, &[0, 2], &mut Vec::new()), "not neighbors");
}
