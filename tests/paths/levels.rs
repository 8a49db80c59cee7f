//! Routes on meshes from files, through the program.

use quadrille::glam::{DVec3, dvec3};
use quadrille::io::{Up, read_model};
use quadrille::path::{PathMap, Search, Searcher, Step};
use quadrille::query::Ray;

use crate::support::{Run, data};

const SLIVER: &str = "v 0 0 0;v 1 0 0;v 0 0 -1;v 2 0 0;v 3 0 0;v 3 0 -1;v 1.5 0 30;f 1 2 3;f 4 5 6;f 7 2 1;f 7 4 2;f 7 5 4";
const ELBOW: &str = "v 0 0 0;v 5 0 0;v 5 0 -1;v 1 0 -1;v 1 0 -5;v 0 0 -5;v 6 0 0;v 6 0 -1;v 1 0 -6;v 0 0 -6;f 1 2 3 4 5 6;f 2 7 8 3;f 6 5 9 10";
const HILL: &str = "v 0 0 0;v 1 0 0;v 2 2 0;v 3 0 0;v 4 0 0;v 0 0 -1;v 1 0 -1;v 2 2 -1;v 3 0 -1;v 4 0 -1;f 1 2 7 6;f 2 3 8 7;f 3 4 9 8;f 4 5 10 9";
const STORIES: &str =
    "v 0 0 0;v 4 0 0;v 4 0 -4;v 0 0 -4;v 0 3 0;v 4 3 0;v 4 3 -4;v 0 3 -4;f 1 2 3 4;f 5 6 7 8";
const JUNCTION: &str = "v 0 0 0;v 1 0 0;v 1 0 -2;v 0 0 -2;v 2 0 0;v 2 0 -1;v 1 0 -1;v 2 0 -2;f 1 2 3 4;f 2 5 6 7;f 7 6 8 3";

fn map(obj: &str) -> PathMap {
    PathMap::new(
        &read_model(obj.replace(';', "\n").as_bytes(), Up::Y).unwrap().mesh,
        Step::Distance,
    )
    .unwrap()
}

fn run(obj: &str, options: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.obj"), obj.replace(';', "\n")).unwrap();
    Run::new(folder.path(), &format!("mesh in.obj {options} --json"))
}

/// The points and the length of a route, in the file's axes.
fn route(obj: &str, options: &str) -> (Vec<DVec3>, Option<f64>) {
    let json = run(obj, options).json();
    let points: Vec<[f64; 3]> = serde_json::from_value(json["points"].clone()).unwrap();
    assert_eq!(json["found"], !points.is_empty());
    (points.into_iter().map(DVec3::from).collect(), json["length"].as_f64())
}

/// The turns of the route between two cells' centers, which smoothing their path must give too.
fn turns(obj: &str, cells: [u32; 2]) -> (Vec<DVec3>, f64) {
    let (map, mut smoothed) = (map(obj), Vec::new());
    let [from, to] = cells
        .map(|cell| map.center(cell).unwrap())
        .map(|at| format!("{},{},{}", at.x, at.z, -at.y));
    let (points, length) = route(obj, &format!("--from {from} --to {to}"));
    map.smooth(
        None,
        Searcher::new().find(&map, cells[0], cells[1], Search::default()).unwrap().cells,
        &mut smoothed,
    )
    .unwrap();
    assert_eq!(smoothed.len(), points.len());
    assert!(
        smoothed.iter().zip(&points).all(|(a, b)| Up::Y
            .axes()
            .from_core(a.as_dvec3())
            .distance(*b)
            < 0.05)
    );
    (points[1..points.len() - 1].to_vec(), length.unwrap())
}

#[test]
fn a_route_turns_at_corners_and_not_at_the_centers_of_long_cells() {
    let (turns, length) = turns(SLIVER, [0, 1]);
    assert_eq!(turns, [dvec3(1.0, 0.0, 0.0), dvec3(2.0, 0.0, 0.0)]);
    assert!((length - 2.49).abs() < 0.005);
}

#[test]
fn a_route_stays_inside_a_concave_cell() {
    assert_eq!(turns(ELBOW, [1, 2]).0, [dvec3(1.0, 0.0, -1.0)]);
}

#[test]
fn a_route_goes_over_a_crest() {
    let (points, length) = route(HILL, "--from 0.5,0,-0.5 --to 3.5,0,-0.5");
    let expected = [(0.5, 0.0), (1.0, 0.0), (2.0, 2.0), (3.0, 0.0), (3.5, 0.0)]
        .map(|(x, y)| dvec3(x, y, -0.5));
    assert!(
        points.len() == 5 && points.iter().zip(expected).all(|(a, b)| a.distance(b) < 1e-6),
        "{points:?}"
    );
    assert!((length.unwrap() - 1.0 - 2.0 * 5f64.sqrt()).abs() < 1e-6);
    assert_eq!(route(HILL, "--from 0.5,0,-0.5 --to 3.5,0,-0.5 --max-slope 60").1, None);
    assert_eq!(route(HILL, "--from 0.5,0,-0.5 --to 3.5,0,-0.5 --clearance 0.51").1, None);
}

#[test]
fn a_point_finds_the_floor_that_it_stands_on() {
    let floor = |height| map(STORIES).mesh().unwrap().floor_at([2.0, 2.0, height]).unwrap();
    assert_eq!([-5.0, 0.0, 1.7, 2.9, 3.0, 50.0].map(floor), [0, 0, 0, 1, 1, 1].map(Some));
    assert_eq!(
        route(STORIES, "--from 2,3,-2 --to 1,3.2,-2").0,
        [dvec3(2.0, 3.0, -2.0), dvec3(1.0, 3.0, -2.0)]
    );
    assert_eq!(route(STORIES, "--from 2,3,-2 --to 1,0,-2"), (vec![], None));
}

#[test]
fn cells_that_meet_in_a_t_junction_are_linked() {
    assert_eq!(
        Searcher::new().find(&map(JUNCTION), 0, 1, Search::default()).unwrap().cells,
        [0, 1]
    );
    assert_eq!(turns(JUNCTION, [0, 1]).0, []);
    // The junction's edges are no walls to keep clear of.
    assert_eq!(route(JUNCTION, "--from 0.75,0,-1 --to 1.25,0,-1 --clearance 0.7").1, Some(0.5));
}

#[test]
fn a_soup_a_filled_crack_and_a_far_origin_are_walked_as_any_mesh() {
    let soup = "v 0 0 0;v 1 0 0;v 0 0 -1;v 1 0 0;v 1 0 -1;v 0 0 -1;f 1 2 3;f 6 5 4";
    let filled = format!("{JUNCTION};f 2 7 3");
    for obj in [soup, &filled] {
        assert_eq!(route(obj, "--from 0.25,0,-0.5 --to 1,0,-0.5").1, Some(0.75));
    }
    assert_eq!(route(&filled, "--from 0.25,0,-0.5 --to 1.5,0,-0.5").1, Some(1.25));
    let far = "v 500000 5000000 0;v 500000.2 5000000 0;v 500000 5000000.2 0;f 1 2 3";
    let (points, _) = route(far, "--up z --from 500000.01,5000000.01,0 --to 500000.1,5000000.01,0");
    assert!(points[1].distance(dvec3(500000.1, 5000000.01, 0.0)) < 1e-6);
}

#[test]
fn bad_ends_are_reported() {
    assert_eq!(run(HILL, "--from 1,2 --to 1,2,3").status, 2);
    assert_eq!(run(HILL, "--from 1,2,3").status, 2);
    assert_eq!(run(HILL, "--from nan,0,0 --to 1,0,0").status, 1);
    assert!(
        run(HILL, "--from 0.5,0,-0.5 --to 9,0,9")
            .stderr
            .contains("no cell lies under or over --to")
    );
}

#[test]
#[cfg_attr(not(test_data), ignore = "QUADRILLE_TEST_DATA is not set")]
fn routes_in_a_published_level_lie_on_its_floors_and_pass_through_nothing() {
    let mesh =
        quadrille::io::load_model(data("obj/nav_test.obj"), Up::Y).unwrap().mesh.weld(0.0).unwrap();
    let (mut map, mut searcher) = (PathMap::new(&mesh, Step::Distance).unwrap(), Searcher::new());
    map.set_walls(&mesh.steep_cells(45.0).unwrap()).unwrap();
    let (mut random, mut found) = (quadrille::Random::new(1), 0);
    for _ in 0..1500 {
        let cells = [(); 2].map(|()| random.below(mesh.cell_count() as u32));
        let path = searcher.find(&map, cells[0], cells[1], Search::default()).unwrap();
        if !path.is_found() {
            continue;
        }
        let [from, to] = cells.map(|cell| map.center(cell).unwrap().as_dvec3());
        let route = searcher.route(&map, from, to, Default::default()).unwrap();
        found += usize::from(route.is_found());
        // Only an end that a slab has buried is out of reach.
        let is_covered =
            |end| mesh.raycast(Ray::new(end + DVec3::Z * 0.01, DVec3::Z)).unwrap().is_some();
        assert!(route.is_found() || is_covered(from) || is_covered(to), "{cells:?}");
        for two in route.points.windows(2) {
            // A little over the floor, and to one side or the other of the corners that it touches.
            let is_clear = |aside: f64| {
                let (way, length) = (two[1] - two[0]).normalize_and_length();
                let start = two[0] + (way + DVec3::Z + way.cross(DVec3::Z) * aside) * 0.01;
                mesh.raycast(Ray::new(start, way))
                    .unwrap()
                    .is_none_or(|hit| hit.distance > length - 0.1)
            };
            assert!([0.0, -0.2, 0.2].into_iter().any(is_clear), "{two:?}");
        }
        for point in route.points.windows(2).map(|two| two[0].midpoint(two[1])) {
            let hits = (0..4).filter_map(|way| {
                let aside = DVec3::from([1.0, 0.3, 0.0]).rotate_z(f64::from(way) * 1.57) * 1e-4;
                mesh.raycast(Ray::new(point + aside + DVec3::Z * 0.01, DVec3::NEG_Z)).unwrap()
            });
            assert!(hits.into_iter().any(|hit| hit.distance < 0.02), "{point}");
        }
    }
    assert!(found > 20, "{found}");
}
