//! Routes beside the `polyanya` crate's, which are the shortest. From the repository's root:
//!
//! ```sh
//! cargo run --release --manifest-path benches/peers/Cargo.toml -- DATA [QUERIES]
//! ```
//!
//! `DATA` is the folder of public test data, with `maps/` and `obj/`.

mod navigation;

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use quadrille::glam::{DVec3, dvec3};
use quadrille::io::{self, Up};
use quadrille::path::{Neighbors, PathMap, Searcher, Step, Walker};
use quadrille::{Mesh, Random};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let data = arguments.next().ok_or("give the folder of test data")?;
    let count: usize = arguments.next().map_or(Ok(200), |count| count.parse())?;
    let data = Path::new(&data);
    println!("| ground | routes | polyanya, µs | ours, µs | times as fast | mean excess | worst |");
    for name in ["8room_000", "Berlin_0_256", "maze512-32-0", "random512-10-0"] {
        let read = |ending| std::fs::read(data.join(format!("maps/{name}.{ending}")));
        let mut map = io::read_grid_map(&read("map")?, Neighbors::Eight, Step::Distance)?;
        let scenarios = io::read_scenarios(&read("map.scen")?, &map)?;
        let mut queries = Vec::new();
        for scenario in scenarios.iter().step_by(scenarios.len().div_ceil(count)) {
            queries
                .push([map.center(scenario.from)?.as_dvec3(), map.center(scenario.to)?.as_dvec3()]);
        }
        let mesh = navigation::of_squares(&map)?;
        let peer = Peer::new(&mesh, queries)?;
        peer.compare(name, &mut map)?;
        peer.compare(&format!("{name}, as triangles"), &mut PathMap::new(&mesh, Step::Distance)?)?;
    }
    for name in ["nav_test", "undulating"] {
        let mesh = io::load_model(data.join(format!("obj/{name}.obj")), Up::Y)?.mesh;
        let mesh = mesh.weld(0.0)?.triangulate()?;
        let steep = mesh.steep_cells(45.0)?;
        let open: Vec<u32> =
            (0..).zip(steep).filter(|(_, steep)| !steep).map(|(cell, _)| cell).collect();
        let mesh = navigation::apart(&mesh.submesh(&open)?)?;
        let mut map = PathMap::new(&mesh, Step::Distance)?;
        Peer::new(&mesh, joined_points(&mesh, count)?)?.compare(name, &mut map)?;
    }
    Ok(())
}

/// Random pairs of centers that shared edges join, each with no other floor over or under it.
fn joined_points(mesh: &Mesh, count: usize) -> Result<Vec<[DVec3; 2]>> {
    let (mut random, mut queries, mut near) = (Random::new(1), Vec::new(), Vec::new());
    let parts = navigation::parts(mesh)?;
    while queries.len() < count {
        let cells = [(); 2].map(|()| random.below(mesh.cell_count() as u32));
        let ends = [mesh.center(cells[0])?.as_dvec3(), mesh.center(cells[1])?.as_dvec3()];
        let mut clear =
            cells[0] != cells[1] && parts[cells[0] as usize] == parts[cells[1] as usize];
        for end in ends {
            mesh.cells_in_circle(end.truncate(), 0.01, &mut near)?;
            clear &= near.len() == 1;
        }
        queries.extend(clear.then_some(ends));
    }
    Ok(queries)
}

/// What polyanya answered.
struct Peer {
    queries: Vec<[DVec3; 2]>,
    lengths: Vec<Option<f64>>,
    seconds: f64,
}

/// The answers to all queries, and the least time that they took in a few runs.
fn timed<T>(mut run: impl FnMut() -> T) -> (T, f64) {
    let (mut least, mut total) = (f64::INFINITY, 0.0);
    loop {
        let start = Instant::now();
        let answers = run();
        let seconds = start.elapsed().as_secs_f64();
        (least, total) = (least.min(seconds), total + seconds);
        if total > 0.1 {
            return (answers, least);
        }
    }
}

impl Peer {
    fn new(mesh: &Mesh, queries: Vec<[DVec3; 2]>) -> Result<Self> {
        let peer = navigation::for_polyanya(mesh)?;
        let flat = |at: DVec3| glam::vec2(at.x as f32, at.y as f32);
        let length = |&[from, to]: &[DVec3; 2]| {
            peer.path(flat(from), flat(to)).map(|path| path.length.into())
        };
        let (lengths, seconds) = timed(|| queries.iter().map(length).collect());
        Ok(Self { queries, lengths, seconds })
    }

    fn compare(&self, name: &str, map: &mut PathMap) -> Result<()> {
        map.prepare_routes()?;
        let mut searcher = Searcher::new();
        // Seen from above, as the peer measures.
        let mut length = |&[from, to]: &[DVec3; 2]| -> Result<Option<f64>> {
            let route = searcher.route(&*map, from, to, Walker::default())?;
            let steps = route
                .points
                .windows(2)
                .map(|two| ((two[1] - two[0]) * dvec3(1.0, 1.0, 0.0)).length());
            Ok(route.is_found().then(|| steps.sum()))
        };
        let (lengths, seconds) =
            timed(|| self.queries.iter().map(&mut length).collect::<Result<Vec<_>>>());
        let mut excesses = Vec::new();
        for (ours, shortest) in lengths?.into_iter().zip(&self.lengths) {
            if let Some(shortest) = shortest.filter(|&shortest| shortest > 0.0) {
                excesses.push(
                    100.0
                        * (ours.ok_or("polyanya found a route, and we did not")? / shortest - 1.0),
                );
            }
        }
        let each = |seconds: f64| 1e6 * seconds / self.queries.len() as f64;
        println!(
            "| {name} | {} | {:.1} | {:.1} | {:.1} | {:.2}% | {:.1}% |",
            excesses.len(),
            each(self.seconds),
            each(seconds),
            self.seconds / seconds,
            excesses.iter().sum::<f64>() / excesses.len() as f64,
            excesses.iter().copied().fold(0.0, f64::max),
        );
        Ok(())
    }
}
