//! Paths and flow fields, beside the `pathfinding` and `grid_pathfinding` crates.
//!
//! The Moving AI maps take part if `QUADRILLE_TEST_DATA` names a folder that has them in `maps/`.
//! `pathfinding` gets its best case: `u32` cells, integer costs and no allocation for successors.
//! `grid_pathfinding` lets diagonals cut corners, so its paths are a little shorter.

mod support;

use std::cell::LazyCell;
use std::hint::black_box;
use std::path::{Path, PathBuf};

use arrayvec::ArrayVec;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use grid_pathfinding::{PathingGrid, waypoints_to_path};
use grid_util::{grid::ValueGrid, point::Point};
use quadrille::glam::Vec3;
use quadrille::grid::OrganicGrid;
use quadrille::path::{
    Batch, FlowField, InfiniteMap, Neighbors, PathMap, Search, Searcher, Slopes, Step,
};
use quadrille::terrain::Terrain;
use quadrille::world::NoiseOptions;
use quadrille::{Chunk, Mesh, Random, io, limits, threads};
use support::group;

/// The peer's cost of a step of length 1.
const UNIT: f32 = 65536.0;
const QUERIES: usize = 12;
const STEPS: Search = Search { jump: false, ..Search::DEFAULT };

struct Case {
    map: PathMap,
    queries: Vec<[u32; 2]>,
    mesh: Option<Mesh>,
    /// For the peer: the steps from each cell of a mesh, the centers, and the costs.
    links: Vec<[(u32, u32); 4]>,
    centers: Vec<Vec3>,
    costs: Vec<u64>,
}

impl Case {
    /// A case whose queries join random cells of the largest part.
    fn new(map: PathMap, mesh: Option<Mesh>) -> Self {
        let (parts, mut random) = (map.parts().unwrap(), Random::new(1));
        let mut sizes = vec![0; parts.count];
        parts
            .of_cell
            .iter()
            .for_each(|&part| sizes.get_mut(part as usize).into_iter().for_each(|size| *size += 1));
        let largest = (0..parts.count).max_by_key(|&part| sizes[part]).unwrap() as u32;
        let mut cells = std::iter::repeat_with(|| random.below(map.cell_count() as u32))
            .filter(|&cell| parts.of_cell[cell as usize] == largest);
        let queries = (0..QUERIES).map(|_| [(); 2].map(|()| cells.next().unwrap())).collect();
        let centers = mesh.as_ref().map_or(Vec::new(), |mesh| mesh.centers().unwrap());
        let rows = mesh.iter().flat_map(|mesh| mesh.adjacency().unwrap().iter().zip(&centers));
        let links = rows.map(|(neighbors, center)| {
            let link =
                |&to: &u32| (to, (center.distance(centers[to as usize]) * UNIT).ceil() as u32);
            let mut open = neighbors.iter().filter(|&&to| !map.walls()[to as usize]).map(link);
            [(); 4].map(|()| open.next().unwrap_or_default())
        });
        let costs = (0..map.cell_count() as u32).map(|cell| map.cost(cell).unwrap() as u64);
        let costs = if costs.clone().all(|cost| cost == 1) { Vec::new() } else { costs.collect() };
        Self { links: links.collect(), map, queries, mesh, centers, costs }
    }

    /// A published map, with scenarios spread evenly from its shortest to its longest.
    fn read(file: &Path) -> Self {
        let map =
            io::read_grid_map(&io::read_file(file).unwrap(), Neighbors::Eight, Step::Distance)
                .unwrap();
        let all =
            io::read_scenarios(&io::read_file(file.with_extension("map.scen")).unwrap(), &map)
                .unwrap();
        let sample = (0..QUERIES).map(|index| all[all.len() * (2 * index + 1) / (2 * QUERIES)]);
        Self {
            queries: sample.map(|query| [query.from, query.to]).collect(),
            ..Self::new(map, None)
        }
    }

    /// An organic grid with a fifth of it walled.
    fn organic(radius: u32) -> Self {
        let mesh = OrganicGrid::new(7).region(Chunk::ORIGIN, radius).unwrap();
        Self::new(scatter(PathMap::new(&mesh, Step::Distance).unwrap(), 0.2), Some(mesh))
    }

    /// Squares with a quarter of them walled, and patches of ground that cost from 1 to 4.
    fn squares(side: u32, weighted: bool) -> Self {
        let mut map =
            scatter(PathMap::squares(side, side, Neighbors::Eight, Step::Distance).unwrap(), 0.25);
        for cell in (0..side * side).filter(|_| weighted) {
            let patch = cell % side / 8 + cell / side / 8 * side;
            map.set_cost(cell, 1.0 + Random::keyed(3, patch.into()).below(4) as f32).unwrap();
        }
        Self::new(map, None)
    }

    fn successors(&self, cell: u32) -> ArrayVec<(u32, u64), 8> {
        let Some([columns, rows]) = self.map.size() else {
            let links = self.links[cell as usize].iter().take_while(|link| link.1 > 0);
            return links.map(|&(to, length)| (to, length.into())).collect();
        };
        let (x, y, mut steps) = (cell % columns, cell / columns, ArrayVec::new());
        let mut step = |allowed: bool, to: u32, length: f32| {
            let open = allowed && !self.map.walls()[to as usize];
            if open {
                steps
                    .push((to, (length * UNIT) as u64 * self.costs.get(to as usize).unwrap_or(&1)));
            }
            open
        };
        let across = [(x > 0, -1), (x + 1 < columns, 1)];
        let down = [(y > 0, -(columns as i32)), (y + 1 < rows, columns as i32)];
        let [across, down] = [across, down].map(|both| {
            both.map(|(inside, by)| (step(inside, cell.wrapping_add_signed(by), 1.0), by))
        });
        for (beside, right) in across {
            for (below, down) in down {
                step(
                    beside && below,
                    cell.wrapping_add_signed(right + down),
                    std::f32::consts::SQRT_2,
                );
            }
        }
        steps
    }

    fn peer_cost(&self, [from, to]: [u32; 2]) -> f64 {
        let columns = self.map.size().map(|[columns, _]| columns);
        let estimate = |&cell: &u32| match columns {
            None => (self.centers[cell as usize].distance(self.centers[to as usize]) * UNIT) as u64,
            Some(columns) => {
                let (x, y) = (
                    (cell % columns).abs_diff(to % columns),
                    (cell / columns).abs_diff(to / columns),
                );
                let extra = ((std::f32::consts::SQRT_2 - 1.0) * UNIT) as u64;
                u64::from(x.max(y)) * UNIT as u64 + u64::from(x.min(y)) * extra
            }
        };
        let found = pathfinding::prelude::astar(
            &from,
            |&cell| self.successors(cell),
            estimate,
            |&cell| cell == to,
        );
        found.unwrap().1 as f64 / f64::from(UNIT)
    }

    fn total_cost(&self, searcher: &mut Searcher, search: Search) -> f64 {
        self.queries
            .iter()
            .map(|&[from, to]| searcher.find(&self.map, from, to, search).unwrap().cost)
            .sum()
    }
}

fn scatter(mut map: PathMap, share: f32) -> PathMap {
    let mut random = Random::new(2);
    let walls: Vec<_> = (0..map.cell_count()).map(|_| random.unit() < share).collect();
    map.set_walls(&walls).unwrap();
    map
}

/// `jumps` says whether the map is of squares of one cost.
fn compare(criterion: &mut Criterion, name: &str, jumps: bool, make: impl Fn() -> Case) {
    let (case, mut searcher) = (LazyCell::new(&make), Searcher::new());
    let prepared = LazyCell::new(|| {
        let mut case = make();
        case.map.prepare().unwrap();
        case
    });
    let mut find = group(criterion, &format!("find/{name}"), QUERIES);
    let mut ours = 0.0;
    find.bench_function("astar", |b| {
        let case = &*case;
        b.iter(|| ours = case.total_cost(&mut searcher, STEPS));
    });
    find.bench_function("prepared", |b| {
        let case = &*prepared;
        b.iter(|| case.total_cost(&mut searcher, Search::default()));
    });
    find.bench_function("pathfinding", |b| {
        let (case, mut theirs) = (&*case, 0.0);
        b.iter(|| theirs = case.queries.iter().map(|&query| case.peer_cost(query)).sum());
        assert!(ours == 0.0 || (theirs / ours - 1.0).abs() < 1e-4, "{theirs} is not {ours}");
    });
    if jumps {
        find.bench_function("jump", |b| {
            let case = &*case;
            b.iter(|| case.total_cost(&mut searcher, Search::default()));
        });
        let columns = || case.map.size().unwrap()[0];
        let point = |cell: u32| Point::new((cell % columns()) as i32, (cell / columns()) as i32);
        let peer = LazyCell::new(|| {
            let [columns, rows] = case.map.size().unwrap();
            let mut grid = PathingGrid::new(columns as usize, rows as usize, false);
            case.map
                .walls()
                .iter()
                .zip(0..)
                .for_each(|(&wall, cell)| grid.set_point(point(cell), wall));
            grid.initialize();
            grid.generate_components();
            grid
        });
        find.bench_function("grid_pathfinding", |b| {
            let peer = &*peer;
            b.iter(|| {
                for &[from, to] in &case.queries {
                    let turns = peer.get_waypoints_single_goal(point(from), point(to), false);
                    black_box(waypoints_to_path(turns.unwrap()));
                }
            });
        });
    }
    find.finish();

    let mut flow = group(criterion, &format!("flow/{name}"), 1);
    flow.bench_function("field", |b| {
        let case = &*case;
        b.iter(|| FlowField::new(&case.map, &case.queries[QUERIES / 2][1..]).unwrap());
    });
    flow.bench_function("dijkstra_all", |b| {
        let (case, goal) = (&*case, case.queries[QUERIES / 2][1]);
        b.iter(|| pathfinding::prelude::dijkstra_all(&goal, |&cell| case.successors(cell)));
    });
}

fn searches(criterion: &mut Criterion) {
    let folder =
        std::env::var_os("QUADRILLE_TEST_DATA").map(|data| PathBuf::from(data).join("maps"));
    let entries = folder.iter().flat_map(|folder| folder.read_dir().unwrap());
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension() == Some("map".as_ref()));
    files.sort();
    if files.is_empty() {
        eprintln!("QUADRILLE_TEST_DATA names no maps, so the Moving AI maps are left out");
    }
    for file in files {
        compare(criterion, &file.file_stem().unwrap().to_string_lossy(), true, || {
            Case::read(&file)
        });
    }
    compare(criterion, "organic_1m", false, || Case::organic(40));
    compare(criterion, "organic_20k", false, || Case::organic(5));
    compare(criterion, "squares_64", true, || Case::squares(64, false));
    compare(criterion, "weighted_256", false, || Case::squares(256, true));
}

/// What has no peer, on an organic grid of about 100,000 cells.
fn others(criterion: &mut Criterion) {
    let (case, mut searcher) = (LazyCell::new(|| Case::organic(12)), Searcher::new());
    let own = LazyCell::new(|| std::cell::RefCell::new(Case::organic(12).map));
    let mut group = group(criterion, "map", 1);
    group.bench_function("new", |b| {
        let mesh = case.mesh.as_ref().unwrap();
        b.iter(|| PathMap::new(mesh, Step::Distance).unwrap());
    });
    group.bench_function("read_512_by_512", |b| {
        let mut random = Random::new(4);
        let mut file = b"type octile\nheight 512\nwidth 512\nmap\n".to_vec();
        for _ in 0..512 {
            file.extend((0..512).map(|_| if random.unit() < 0.2 { b'@' } else { b'.' }));
            file.push(b'\n');
        }
        b.iter(|| io::read_grid_map(&file, Neighbors::Eight, Step::Distance).unwrap());
    });
    group.bench_function("prepare", |b| {
        let mut map = own.borrow_mut();
        b.iter(|| map.prepare().unwrap());
    });
    group.bench_function("parts", |b| {
        let map = &case.map;
        b.iter(|| map.parts().unwrap());
    });
    group.bench_function("cuts", |b| {
        let [from, to] = case.queries[0];
        b.iter(|| case.map.cuts(&[from], &[to]).unwrap());
    });
    let mut random = Random::new(5);
    group.bench_function("would_cut", |b| {
        let ([from, to], cells) = (case.queries[0], case.map.cell_count() as u32);
        b.iter(|| searcher.would_cut(&case.map, &[from], &[to], random.below(cells)).unwrap());
    });
    group.bench_function("within", |b| {
        let from = case.queries[0][0];
        b.iter(|| searcher.within(&case.map, from, 3.0).unwrap().len());
    });
    group.bench_function("smooth", |b| {
        let ([from, to], mut points) = (case.queries[0], Vec::new());
        let cells = searcher.find(&case.map, from, to, STEPS).unwrap().cells;
        b.iter(|| case.map.smooth(case.mesh.as_ref(), cells, &mut points).unwrap());
    });
    group.throughput(Throughput::Elements(2)).bench_function("repair", |b| {
        let mut map = own.borrow_mut();
        let mut field = FlowField::new(&map, &case.queries[0][1..]).unwrap();
        b.iter(|| {
            let cell = random.below(map.cell_count() as u32);
            for _ in 0..2 {
                let wall = map.walls()[cell as usize];
                map.set_wall(cell, !wall).unwrap();
                field.update(&map).unwrap();
            }
        });
    });
    group.throughput(Throughput::Elements(8 * QUERIES as u64));
    for (name, count) in [("batch_one_thread", 1), ("batch_all_threads", 0)] {
        group.bench_function(name, |b| {
            let (queries, mut batch) = (case.queries.repeat(8), Batch::new());
            threads::set(count).unwrap();
            b.iter(|| batch.find(&case.map, &queries, STEPS).unwrap());
            threads::set(1).unwrap();
        });
    }
}

/// Edges, slopes and links, on an organic grid of about 20,000 cells.
fn rules(criterion: &mut Criterion) {
    let mut group = group(criterion, "rules", 1);
    for name in ["none", "fences", "slopes", "portals"] {
        let case = LazyCell::new(|| {
            let (mut case, mut random) = (Case::organic(5), Random::new(6));
            let (map, adjacency) =
                (&mut case.map, case.mesh.as_ref().unwrap().adjacency().unwrap());
            let cells = map.cell_count() as u32;
            if name == "slopes" {
                map.set_heights(&(0..cells).map(|_| random.unit() / 8.0).collect::<Vec<_>>())
                    .unwrap();
                map.set_slopes(Slopes { max_up: 1.0, up_cost: 2.0, ..Slopes::default() }).unwrap();
            }
            for _ in 0..cells / 20 {
                let [cell, far] = [(); 2].map(|()| random.below(cells));
                match name {
                    "fences" => map.set_edge_wall(cell, adjacency.of(cell)[0], true).unwrap(),
                    "portals" if map.links().unwrap().len() < 8 => {
                        map.set_link(cell, far, 1.0).unwrap()
                    }
                    _ => {}
                }
            }
            case
        });
        let mut searcher = Searcher::new();
        group.bench_function(format!("find/{name}"), |b| {
            let case = &*case;
            b.iter(|| case.total_cost(&mut searcher, STEPS));
        });
        group.bench_function(format!("flow/{name}"), |b| {
            let case = &*case;
            b.iter(|| FlowField::new(&case.map, &case.queries[0][1..]).unwrap());
        });
        group.bench_function(format!("footprint/{name}"), |b| {
            let ([from, to], adjacency) =
                (case.queries[0], case.mesh.as_ref().unwrap().adjacency().unwrap());
            let mut cells = (0..adjacency.len() as u32).cycle().step_by(97);
            b.iter(|| {
                searcher.footprint(&case.map, &[from], &[to], adjacency.of(cells.next().unwrap()))
            });
        });
    }
}

fn endless(criterion: &mut Criterion) {
    let (mut group, mut searcher) = (group(criterion, "endless", 1), Searcher::new());
    let mut cross = |map: &InfiniteMap, ends: [[f64; 2]; 2], slack| {
        let [from, to] = ends.map(|at| map.grid().cell_at(at).unwrap());
        let search = Search { slack, budget: Some(limits::MAX_SEARCH_BUDGET), ..STEPS };
        assert!(searcher.find_infinite(map, from, to, search).unwrap().is_found());
    };
    let (new, short) =
        (|| InfiniteMap::new(OrganicGrid::new(7), Step::Distance), [[-20.0, -5.0], [20.0, 5.0]]);
    let map = LazyCell::new(new);
    group.bench_function("new_chunks", |b| b.iter(|| cross(&new(), short, 0.0)));
    group.bench_function("cached", |b| b.iter(|| cross(&map, short, 0.0)));
    group.bench_function("around_1600_cells", |b| b.iter(|| map.around([0.0; 3], 5.7).unwrap()));
    let hills = || {
        let terrain =
            Terrain::noise(4, NoiseOptions { feature_size: 16.0, ..Default::default() }, 4.0);
        let grid = OrganicGrid::new(7).with_terrain(terrain.unwrap().with_sea(None).unwrap());
        InfiniteMap::new(grid.unwrap(), Step::Distance)
    };
    // No chunk is cached at the start.
    for (name, slack) in
        [("5000_cells_over_hills/within_10_percent", 0.1), ("5000_cells_over_hills/exact", 0.0)]
    {
        group.bench_function(name, |b| {
            b.iter(|| cross(&hills(), [[0.0, 0.0], [1100.0, 400.0]], slack))
        });
    }
}

criterion_group!(name = benches; config = support::quick(); targets = searches, others, rules, endless);
criterion_main!(benches);
