//! Sight beside `hexx`, and crowds.
//!
//! `hexx` gets its best case: its walls are one flat array. It follows a line to each hex of the rim, which
//! is neither exact nor mutual, and its hexagon has the same number of cells as our circle.

mod support;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use quadrille::glam::Vec3;
use quadrille::grid::{HexGrid, HexTop, OrganicGrid};
use quadrille::path::{Crowd, FlowField, InfiniteMap, Neighbors, PathMap, Sight, Step, Unit, View};
use quadrille::terrain::Terrain;
use quadrille::world::NoiseOptions;
use quadrille::{Chunk, Grid, Mesh, Random};
use support::{Group, group};

/// The shares of the cells that are walls, in percent.
const WALLS: [u32; 3] = [0, 10, 30];
const SIDE: u32 = 128;
const UNITS: usize = 10_000;
/// It holds 1,600 cells of the organic grid.
const RANGE: f64 = 5.15;

fn time<T>(group: &mut Group, name: &str, mut work: impl FnMut() -> T) {
    group.bench_function(name, |bencher| bencher.iter(&mut work));
}

fn furnish(map: &mut PathMap, percent: u32) {
    let mut random = Random::new(1);
    let walls: Vec<_> = (0..map.cell_count()).map(|_| random.below(100) < percent).collect();
    map.set_walls(&walls).unwrap();
}

/// Open cells within a distance of a map's middle, without end. They are many, so that the processor
/// cannot learn the answers.
fn viewers(map: &PathMap, within: f32) -> impl Iterator<Item = u32> + Clone + use<> {
    let ((min, max), mut random) = (map.mesh().unwrap().bounds().unwrap(), Random::new(2));
    let cells = std::iter::repeat_with(|| random.below(map.cell_count() as u32));
    let near = |&cell: &u32| map.center(cell).unwrap().distance(min.midpoint(max)) < within;
    let open = cells.filter(near).filter(|&cell| !map.walls()[cell as usize]);
    open.take(256).collect::<Vec<_>>().into_iter().cycle()
}

fn organic(grid: &Grid) -> PathMap {
    PathMap::new(&grid.region(Chunk::ORIGIN, 4).unwrap(), Step::Distance).unwrap()
}

fn hexes() -> PathMap {
    let grid = HexGrid::rectangle(SIDE, SIDE, 1.0, HexTop::Pointy).unwrap();
    PathMap::regular(&grid, Step::Distance).unwrap()
}

fn on_organic_cells(criterion: &mut Criterion) {
    let (grid, mut sight, view) = (OrganicGrid::new(7), Sight::new(), View::default());
    let (mut map, mut group) = (organic(&grid), group(criterion, "sight/organic", 1600));
    let count = sight.cells(&map, viewers(&map, 1.0).next().unwrap(), RANGE, view).unwrap().len();
    assert!(count.abs_diff(1600) < 80, "{count}");
    for percent in WALLS {
        furnish(&mut map, percent);
        let mut from = viewers(&map, 5.0);
        time(&mut group, &format!("{percent}% walls"), || {
            sight.cells(&map, from.next().unwrap(), RANGE, view).unwrap().len()
        });
    }

    furnish(&mut map, 10);
    let mut world = InfiniteMap::new(&*grid, Step::Distance);
    let id = |cell| map.id_of_cell(cell).unwrap();
    let walls = (0..map.cell_count() as u32).filter(|&cell| map.walls()[cell as usize]);
    world.set_walls(&walls.map(id).collect::<Vec<_>>(), true).unwrap();
    let mut from = viewers(&map, 5.0);
    time(&mut group, "10% walls, endless", || {
        sight.cells_infinite(&world, id(from.next().unwrap()), RANGE, view).unwrap().len()
    });

    let mut centers = viewers(&map, 4.0).map(|cell| map.center(cell).unwrap().as_dvec3());
    let lines: Vec<_> =
        (0..1600).map(|at| [at % 7, 0].map(|skip| centers.nth(skip).unwrap())).collect();
    let mut seen = vec![false; lines.len()];
    time(&mut group, "10% walls, 1,600 lines", || map.sees_all(&lines, view, &mut seen).unwrap());

    let noise = NoiseOptions { feature_size: 8.0, ..NoiseOptions::default() };
    let hills = organic(&grid.with_terrain(Terrain::noise(7, noise, 4.0).unwrap()).unwrap());
    let (mut from, view) = (viewers(&hills, 5.0), View { eye: Some(0.3), ..view });
    time(&mut group, "hills", || {
        sight.cells(&hills, from.next().unwrap(), RANGE, view).unwrap().len()
    });
}

/// Two floors of organic cells, which have 1,600 in range between them.
fn among_stories(criterion: &mut Criterion) {
    let floor = OrganicGrid::new(7).region(Chunk::ORIGIN, 3).unwrap();
    let raised = floor.positions().iter().map(|at| at.with_z(1.0));
    let positions = floor.positions().iter().copied().chain(raised).collect();
    let cells = [0, floor.vertex_count() as u32].into_iter().flat_map(|first| {
        floor.cells().iter().map(move |cell| [0, 1, 2, 3].map(|at| first + cell[at]))
    });
    let mut map = PathMap::new(&Mesh::from_cells(positions, cells).unwrap(), Step::One).unwrap();
    let (mut sight, mut group) = (Sight::new(), group(criterion, "sight/stories", 1600));
    for percent in WALLS {
        furnish(&mut map, percent);
        let (mut from, range) = (viewers(&map, 3.0), RANGE / std::f64::consts::SQRT_2);
        time(&mut group, &format!("{percent}% walls"), || {
            sight.cells(&map, from.next().unwrap(), range, View::default()).unwrap().len()
        });
    }
}

fn on_hexes(criterion: &mut Criterion) {
    const RINGS: u32 = 20;
    let (mut map, mut sight, cells) = (hexes(), Sight::new(), hexx::Hex::range_count(RINGS));
    let area = map.mesh().unwrap().area() / map.cell_count() as f64;
    let range = (f64::from(cells) * area / std::f64::consts::PI).sqrt();
    let mut group = group(criterion, "sight/hexes", cells as usize);
    for percent in WALLS {
        furnish(&mut map, percent);
        let mut from = viewers(&map, 25.0);
        time(&mut group, &format!("{percent}% walls"), || {
            sight.cells(&map, from.next().unwrap(), range, View::default()).unwrap().len()
        });
        let is_wall =
            |hex: hexx::Hex| map.walls()[(hex.y * SIDE as i32 + hex.x + (hex.y >> 1)) as usize];
        time(&mut group, &format!("{percent}% walls, hexx"), || {
            let cell = from.next().unwrap();
            let (x, y) = ((cell % SIDE) as i32, (cell / SIDE) as i32);
            hexx::algorithms::range_fov(hexx::Hex::new(x - (y >> 1), y), RINGS, is_wall).len()
        });
    }
}

fn crowds(criterion: &mut Criterion) {
    let squares = PathMap::squares(SIDE, SIDE, Neighbors::Eight, Step::Distance).unwrap();
    let maps =
        [("squares", squares), ("hexes", hexes()), ("organic", organic(&OrganicGrid::new(7)))];
    for (name, mut map) in maps {
        furnish(&mut map, 10);
        let (goal, mut random) = ([viewers(&map, 2.0).next().unwrap()], Random::new(3));
        let (mut crowd, mut field) = (Crowd::new(&map, &goal, 0.0).unwrap(), FlowField::default());
        let size = (map.mesh().unwrap().area() / map.cell_count() as f64).sqrt() as f32;
        let mut spot = || map.center(random.below(map.cell_count() as u32)).unwrap();
        let start: Vec<_> = (0..UNITS).map(|_| Unit::new(spot(), 3.0 * size)).collect();
        let mut group = group(criterion, &format!("crowd/{name}"), UNITS);

        // They start again every four seconds, before many have arrived.
        let (mut units, mut frame) = (start.clone(), 0);
        time(&mut group, "advance", || {
            frame += 1;
            if frame % 240 == 0 {
                units.copy_from_slice(&start);
            }
            crowd.advance(&map, black_box(&mut units), 1.0 / 60.0).unwrap()
        });
        let points: Vec<_> = units.iter().map(|unit| unit.position).collect();
        let mut ways = vec![Vec3::ZERO; UNITS];
        time(&mut group, "directions", || crowd.directions(&map, &points, &mut ways).unwrap());
        ways.iter_mut().for_each(|way| *way = way.cross(Vec3::Z) * 0.02 * size);
        time(&mut group, "push", || crowd.push(&map, &mut units, &ways).unwrap());
        time(&mut group, "field", || crowd.set_goals(&map, &goal).unwrap());
        time(&mut group, "field, by steps", || field.set_goals(&map, &goal).unwrap());
    }
}

criterion_group! {
    name = benches;
    config = support::quick();
    targets = on_organic_cells, among_stories, on_hexes, crowds
}
criterion_main!(benches);
