//! Coordinates and paths on hexes, beside `hexx` and beside our own squares.
//!
//! `hexx` gets its best case: its walls and costs are one flat array. A search's throughput counts the
//! cells that it expands, so that hexes, triangles and squares compare for each expansion.

mod support;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quadrille::Random;
use quadrille::coords::{Coord, Hex, Offset};
use quadrille::glam::ivec2;
use quadrille::grid::{HexGrid, HexTop, RegularGrid, TriangleGrid, Wrap};
use quadrille::path::{FlowField, Neighbors, PathMap, Search, Searcher, Step};
use support::{Group, group};

const SIDE: u32 = 512;
const QUERIES: usize = 12;
const STEPS: Search = Search { jump: false, ..Search::DEFAULT };

fn time<T>(group: &mut Group, name: &str, mut work: impl FnMut() -> T) {
    group.bench_function(name, |bencher| bencher.iter(&mut work));
}

fn hexes(side: u32) -> RegularGrid {
    *HexGrid::rectangle(side, side, 1.0, HexTop::Pointy).unwrap()
}

/// Makes a share of the cells walls, and if `weighted` gives patches of ground costs from 1 to 4. It
/// returns queries between random cells that paths join.
fn furnish(map: &mut PathMap, share: f32, weighted: bool) -> Vec<[u32; 2]> {
    let (cells, mut random) = (map.cell_count() as u32, Random::new(1));
    map.set_walls(&(0..cells).map(|_| random.unit() < share).collect::<Vec<_>>()).unwrap();
    for cell in (0..cells).filter(|_| weighted) {
        let patch = cell % SIDE / 8 + cell / SIDE / 8 * SIDE;
        map.set_cost(cell, 1.0 + Random::keyed(3, patch.into()).below(4) as f32).unwrap();
    }
    let parts = map.parts().unwrap().of_cell;
    let pairs = std::iter::repeat_with(|| [(); 2].map(|()| random.below(cells)));
    let joined =
        |&[a, b]: &[u32; 2]| !map.walls()[a as usize] && parts[a as usize] == parts[b as usize];
    pairs.filter(joined).take(QUERIES).collect()
}

/// The cost of all the paths, and the cells expanded.
fn search(searcher: &mut Searcher, map: &PathMap, queries: &[[u32; 2]]) -> (f64, usize) {
    queries.iter().fold((0.0, 0), |(cost, expanded), &[from, to]| {
        let path = searcher.find(map, from, to, STEPS).unwrap();
        (cost + path.cost, expanded + path.expanded)
    })
}

/// The same cost, by `hexx`. `tolls` is 0 for a wall.
fn peer_search(tolls: &[u8], queries: &[[u32; 2]]) -> f64 {
    let hex = |cell: u32| {
        let hex =
            Hex::from_offset(ivec2((cell % SIDE) as i32, (cell / SIDE) as i32), Offset::OddRows);
        hexx::Hex::new(hex.q, hex.r)
    };
    let toll = |hex: hexx::Hex| {
        let (x, y) = ((hex.x + (hex.y >> 1)) as u32, hex.y as u32);
        (x < SIDE && y < SIDE)
            .then(|| tolls[(y * SIDE + x) as usize].into())
            .filter(|&toll| toll > 0)
    };
    let path =
        |&[from, to]: &[u32; 2]| hexx::algorithms::a_star(hex(from), hex(to), |_, to| toll(to));
    let steps = queries.iter().flat_map(|query| path(query).unwrap().into_iter().skip(1));
    steps.filter_map(toll).sum::<u32>().into()
}

fn paths(criterion: &mut Criterion) {
    let mut searcher = Searcher::new();
    for (name, share, weighted) in
        [("open", 0.0, false), ("walls", 0.25, false), ("costs", 0.25, true)]
    {
        let mut group = group(criterion, &format!("hex paths/{name}"), QUERIES);
        let mut map = PathMap::regular(&hexes(SIDE), Step::One).unwrap();
        let queries = furnish(&mut map, share, weighted);
        let toll = |(&wall, cell)| if wall { 0 } else { map.cost(cell).unwrap() as u8 };
        let tolls: Vec<u8> = map.walls().iter().zip(0..).map(toll).collect();
        assert_eq!(search(&mut searcher, &map, &queries).0, peer_search(&tolls, &queries));
        time(&mut group, "quadrille", || search(&mut searcher, &map, &queries));
        time(&mut group, "hexx", || peer_search(&tolls, &queries));
    }
}

fn expansions(criterion: &mut Criterion) {
    let mut searcher = Searcher::new();
    let triangles = TriangleGrid::rectangle(SIDE, SIDE, 1.0).unwrap();
    let hexagon = HexGrid::hexagon(295, 1.0, HexTop::Pointy).unwrap();
    for (name, weighted) in [("walls", false), ("costs", true)] {
        let mut group = group(criterion, &format!("expansions/{name}"), 1);
        for (kind, map) in [
            ("squares", PathMap::squares(SIDE, SIDE, Neighbors::Eight, Step::Distance)),
            ("hexes", PathMap::regular(&hexes(SIDE), Step::Distance)),
            ("hexagon", PathMap::regular(&hexagon, Step::Distance)),
            ("torus", PathMap::regular(&hexes(SIDE).wrapped(Wrap::Both).unwrap(), Step::Distance)),
            ("triangles", PathMap::regular(&triangles, Step::Distance)),
            ("hex mesh", PathMap::new(&hexes(SIDE).mesh().unwrap(), Step::Distance)),
        ] {
            let mut map = map.unwrap();
            let queries = furnish(&mut map, 0.25, weighted);
            group.throughput(Throughput::Elements(search(&mut searcher, &map, &queries).1 as u64));
            time(&mut group, kind, || search(&mut searcher, &map, &queries));
        }
    }
}

fn large(criterion: &mut Criterion) {
    let (grid, mut searcher) = (hexes(2000), Searcher::new());
    let mut group = group(criterion, "2000 x 2000 hexes", 1);
    let map = PathMap::regular(&grid, Step::Distance).unwrap();
    let mut field = FlowField::default();
    time(&mut group, "make the map", || PathMap::regular(&grid, Step::Distance));
    time(&mut group, "corner to corner", || search(&mut searcher, &map, &[[0, 3_999_999]]));
    time(&mut group, "flow field", || field.set_goals(&map, &[0]));
}

/// Times one list both ways that a game uses it: in a `for` loop, and collected into a kept buffer.
fn list<T, I: Iterator<Item = T>>(group: &mut Group, name: &str, cells: impl Fn() -> I) {
    let mut kept = Vec::new();
    time(group, &format!("{name}, loop"), || {
        for cell in cells() {
            black_box(cell);
        }
    });
    time(group, &format!("{name}, collect"), || {
        kept.clear();
        kept.extend(cells());
        black_box(&kept).len()
    });
}

fn lists(criterion: &mut Criterion) {
    let (ours, theirs) = (|| black_box(Hex::new(-3, 8)), || black_box(hexx::Hex::new(-3, 8)));
    for radius in [3, 50] {
        let radius = || black_box(radius);
        macro_rules! compare {
            ($name:literal, $ours:expr, $theirs:expr) => {{
                let mut group = group(criterion, &format!("{} {}", $name, radius()), $ours.len());
                list(&mut group, "quadrille", || $ours);
                list(&mut group, "hexx", || $theirs);
            }};
        }
        compare!("ring", ours().ring(radius()), theirs().ring(radius()));
        compare!("range", ours().range(radius()), theirs().range(radius()));
        compare!("spiral", ours().spiral(radius()), theirs().spiral_range(0..=radius()));
        let far = || [radius() as i32, 2];
        compare!("line", ours().line_to(far().into()), theirs().line_to(far().into()));
    }
}

criterion_group! {
    name = benches;
    config = support::quick();
    targets = paths, expansions, large, lists
}
criterion_main!(benches);
