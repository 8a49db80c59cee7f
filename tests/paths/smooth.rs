//! Smoothed paths.

use proptest::prelude::*;
use quadrille::glam::{Vec2, Vec3, vec2, vec3};
use quadrille::grid::SquareGrid;
use quadrille::path::{Neighbors, PathMap, Search, Searcher, Step};

use crate::model::{Model, PARTIAL, drawn};
use crate::support::{assert_refused, seeded};

fn length(points: &[Vec3]) -> f32 {
    points.windows(2).map(|two| two[0].truncate().distance(two[1].truncate())).sum()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_smoothed_path_stays_inside_open_cells(seed: u64) {
        let (mut model, mut searcher) = (Model::new(seed), Searcher::new());
        let (from, to, mut points, mut touched) = (model.any_cell(), model.any_cell(), Vec::new(), Vec::new());
        let cells = searcher.find(&model.map, from, to, PARTIAL).unwrap().cells;
        model.map.smooth(Some(&model.mesh), cells, &mut points).unwrap();
        let centers: Vec<_> = cells.iter().map(|&cell| model.map.center(cell).unwrap()).collect();
        // Where the world wraps, the line runs on into copies of it.
        let period = model.mesh.period().as_vec2();
        let laps = |point: Vec3| (point.truncate() / period).floor().map(|laps| if laps.is_finite() { laps } else { 0.0 });
        assert_eq!(points.is_empty(), cells.is_empty());
        if let (Some(&start), Some(&end)) = (points.first(), points.last()) {
            let apart = end - centers[centers.len() - 1];
            let miss = apart - (laps(apart + period.extend(0.0) / 2.0) * period).extend(0.0);
            assert!(start.distance(centers[0]) < 1e-4 && miss.length() < 1e-3);
        }
        let walked: f64 = cells.windows(2).map(|step| model.distance(step[0], step[1])).sum();
        assert!(points.len() <= 2 * cells.len() && length(&points) <= walked as f32 * 1.1);
        for two in points.windows(2) {
            let mut open = Vec::new();
            for copy in 0..if period == Vec2::ZERO { 1 } else { 9 } {
                let shift = (laps(two[0]) + vec2((copy % 3 - 1) as f32, (copy / 3 - 1) as f32) + Vec2::Y) * period;
                model.mesh.cells_along(two[0].truncate() - shift, two[1].truncate() - shift, &mut touched).unwrap();
                open.extend(touched.iter().filter(|crossing| !model.walls[crossing.cell as usize]).copied());
            }
            open.sort_by(|a, b| a.enter.total_cmp(&b.enter));
            let covered = open.iter().fold(0.0, |end: f64, crossing| if crossing.enter < end + 1e-4 { end.max(crossing.exit) } else { end });
            assert!(covered > 1.0 - 1e-4, "{two:?} leaves the open cells at {covered}");
        }
    }
}

fn smoothed(map: &PathMap, mesh: Option<&quadrille::Mesh>, from: u32, to: u32) -> Vec<Vec3> {
    let mut points = Vec::new();
    map.smooth(
        mesh,
        Searcher::new().find(map, from, to, Search::default()).unwrap().cells,
        &mut points,
    )
    .unwrap();
    points
}

#[test]
fn open_ground_needs_only_the_two_ends() {
    let mesh = SquareGrid::rectangle(40, 40, 1.0).unwrap().mesh().unwrap();
    for map in
        [PathMap::new(&mesh, Step::One), PathMap::squares(40, 40, Neighbors::Four, Step::One)]
    {
        let map = map.unwrap();
        assert!(
            (1..1600)
                .step_by(41)
                .chain([1599])
                .all(|to| smoothed(&map, Some(&mesh), 0, to).len() == 2)
        );
    }
}

#[test]
fn a_line_does_not_graze_the_corner_of_a_wall() {
    let mesh = SquareGrid::rectangle(2, 2, 1.0).unwrap().mesh().unwrap();
    for wall in [1, 2] {
        for map in
            [PathMap::new(&mesh, Step::One), PathMap::squares(2, 2, Neighbors::Four, Step::One)]
        {
            let mut map = map.unwrap();
            map.set_wall(wall, true).unwrap();
            let points = smoothed(&map, Some(&mesh), 0, 3);
            assert!(
                points.len() == 3
                    && (1e-4..1e-2).contains(&points[1].distance(vec3(1.0, -1.0, 0.0)))
            );
        }
    }
}

#[test]
fn a_shortcut_keeps_out_of_a_swamp() {
    let mut map = drawn(&["...", "..."], Neighbors::Four);
    map.set_cost(1, 9.0).unwrap();
    let corners = [(0.5, -0.5), (1.0, -1.0), (2.0, -1.0), (2.5, -0.5)];
    assert_eq!(smoothed(&map, None, 0, 2), corners.map(|(x, y)| vec3(x, y, 0.0)));
}

#[test]
fn what_is_no_path_is_refused() {
    let (map, mut points) = (drawn(&["...#"], Neighbors::Four), Vec::new());
    assert_refused(map.smooth(None, &[0, 2], &mut points), "not neighbors");
    assert_refused(map.smooth(None, &[2, 3], &mut points), "cell 3 of the path is a wall");
    assert_refused(map.smooth(None, &[4], &mut points), "out of range");
    let [small, large] =
        [2, 3].map(|side| SquareGrid::rectangle(side, side, 1.0).unwrap().mesh().unwrap());
    let map = PathMap::new(&large, Step::One).unwrap();
    assert_refused(map.smooth(Some(&small), &[8], &mut points), "it needs 9");
    assert_refused(map.smooth(Some(&large), &[0, 4], &mut points), "not neighbors");
}
