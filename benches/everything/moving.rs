//! Paths, fields, routes, sight and crowds, among scattered walls.

use quadrille::path::{Crowd, FlowField, Search, Searcher, Sight, Unit, View, Walker};
use quadrille::{Grid, Result};

use super::scene::Scene;
use super::{CELLS, FEW_CELLS, Feature, Job, each, job};

pub const FEATURES: &[Feature] = &[
    Feature("short paths", "path", CELLS, |scene, grid| {
        let (map, mut searcher) = (scene.map(grid)?, Searcher::new());
        each(&scene.trips, move |trip| {
            let [from, to] = trip.cells;
            Ok(searcher.find_infinite(&map, from, to, Search::default())?.cost)
        })
    }),
    Feature("long paths", "cell expanded", CELLS, |scene, grid| {
        let (map, mut searcher) = (scene.map(grid)?, Searcher::new());
        let ends = scene.trips.iter().zip(scene.trips.iter().rev()).take(8);
        job(move || {
            let mut find =
                |from, to| Ok(searcher.find_infinite(&map, from, to, Search::default())?.expanded);
            ends.clone().map(|(from, to)| find(from.cells[0], to.cells[0])).sum()
        })
    }),
    Feature("finite map", "cell", CELLS, |scene, grid| {
        let map = scene.map(grid)?;
        job(move || Ok(map.around(scene.center, scene.reach)?.cell_count()))
    }),
    Feature("finite paths", "path", FEW_CELLS, |scene, grid| {
        let ((map, trips), mut searcher) = (scene.finite_map(grid)?, Searcher::new());
        job(move || {
            for &[from, to] in &trips {
                searcher.find(&map, from, to, Search::default())?;
            }
            Ok(trips.len())
        })
    }),
    Feature("flow field", "cell", CELLS, |scene, grid| {
        let (map, trips) = scene.finite_map(grid)?;
        job(move || Ok(FlowField::new(&map, &trips[0])?.next().len()))
    }),
    Feature("thin routes", "route", CELLS, |scene, grid| routes(scene, grid, 0.0)),
    Feature("wide routes", "route", CELLS, |scene, grid| routes(scene, grid, 0.2)),
    Feature("sight of cells", "view", CELLS, |scene, grid| {
        let (map, mut sight, range) = (scene.map(grid)?, Sight::new(), 10.0 * scene.width);
        each(&scene.trips, move |trip| {
            Ok(sight.cells_infinite(&map, trip.cells[0], range, View::default())?.len())
        })
    }),
    Feature("sight lines", "line", CELLS, |scene, grid| {
        let map = scene.map(grid)?;
        each(&scene.trips, move |trip| map.sees(trip.points[0], trip.points[1], View::default()))
    }),
    Feature("crowd's field", "cell", FEW_CELLS, |scene, grid| {
        let (map, trips) = scene.finite_map(grid)?;
        job(move || Crowd::new(&map, &trips[0], 0.0).map(|_| map.cell_count()))
    }),
    Feature("crowd's frame", "unit", FEW_CELLS, |scene, grid| {
        let (map, trips) = scene.finite_map(grid)?;
        let (mut crowd, speed) = (Crowd::new(&map, &trips[0], 0.0)?, scene.width as f32);
        let unit = |&point| Unit::new(map.to_map(point).as_vec3(), speed);
        let mut units: Vec<_> = scene.points.iter().map(unit).collect();
        job(move || crowd.advance(&map, &mut units, 1.0 / 60.0).map(|()| units.len()))
    }),
];

/// `radius` is in cells.
fn routes(scene: &Scene, grid: Grid, radius: f64) -> Result<Job<'_>> {
    let (map, mut searcher) = (scene.map(grid)?, Searcher::new());
    let walker = Walker::new((radius * scene.width) as f32);
    each(&scene.trips[..20], move |trip| {
        Ok(searcher.route(&map, trip.points[0], trip.points[1], walker)?.length)
    })
}
