//! Every feature on every kind of grid, at three sizes, to find where one costs far more than it should.
//!
//! `cargo bench -p benches --bench everything -- sight /hexes` runs the rows whose `feature/grid`
//! holds all of those words. Times are nanoseconds for each item, on one thread, in shuffled order.
//!
//! - **cold** is the first run on a new grid, with the processor's caches emptied.
//! - **warm** is the best of the runs after it.
//! - **growth** is the warm cost of an item on the tenfold scene over that on the usual one.
//! - **shuffle** is the warm cost on the tenfold scene over that with the input sorted by id.
//! - **grid** is the warm cost on the usual scene over that of the median grid.

mod building;
mod ground;
mod kinds;
mod moving;
mod scene;

use std::collections::hash_map::{Entry, HashMap};
use std::hint::black_box;
use std::time::{Duration, Instant};

use kinds::{KINDS, Kind};
use quadrille::{Grid, Result};
use scene::Scene;

/// The cells of a tiny scene, a usual one and a tenfold one.
type Sizes = [usize; 3];
const CELLS: Sizes = [100, 10_000, 100_000];
/// For work that takes microseconds a cell.
const FEW_CELLS: Sizes = [16, 1_000, 10_000];

/// The work to time. It returns how many items it did.
type Job<'a> = Box<dyn FnMut() -> Result<usize> + 'a>;

/// A name, what an item is, and what sets the job up on a new grid, untimed.
struct Feature(&'static str, &'static str, Sizes, fn(&Scene, Grid) -> Result<Job<'_>>);

fn job<'a>(work: impl FnMut() -> Result<usize> + 'a) -> Result<Job<'a>> {
    Ok(Box::new(work))
}

/// A job that makes one call for each item.
fn each<'a, T, R>(items: &'a [T], mut call: impl FnMut(&T) -> Result<R> + 'a) -> Result<Job<'a>> {
    job(move || {
        items.iter().try_for_each(|item| call(item).map(|answer| drop(black_box(answer))))?;
        Ok(items.len())
    })
}

struct Bench {
    scenes: HashMap<(&'static str, usize, bool), Scene>,
    /// Reading it drives all else out of the processor's caches.
    ballast: Vec<u8>,
}

impl Bench {
    /// The cold and the warm cost of an item.
    fn time(
        &mut self,
        feature: &Feature,
        kind: Kind,
        cells: usize,
        sorted: bool,
    ) -> Result<[f64; 2]> {
        let scene = match self.scenes.entry((kind.0, cells, sorted)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Scene::new(kind, cells, sorted)?),
        };
        let mut job = feature.3(scene, kind.1(cells)?)?;
        let mut run = || {
            let started = Instant::now();
            job().map(|items| started.elapsed().as_secs_f64() * 1e9 / items.max(1) as f64)
        };
        black_box(self.ballast.iter().step_by(64).fold(0, |all, byte| all ^ byte));
        let (cold, started, mut warm) = (run()?, Instant::now(), run()?);
        while started.elapsed() < Duration::from_millis(5) {
            warm = warm.min(run()?);
        }
        Ok([cold, warm])
    }

    /// Those costs at each size, and then for the tenfold scene in order.
    fn row(&mut self, feature: &Feature, kind: Kind) -> Result<Vec<[f64; 2]>> {
        let [tiny, usual, tenfold] = feature.2;
        let scenes = [(tiny, false), (usual, false), (tenfold, false), (tenfold, true)];
        scenes.into_iter().map(|(cells, sorted)| self.time(feature, kind, cells, sorted)).collect()
    }
}

fn print(&Feature(name, item, sizes, _): &Feature, rows: &[(&str, Result<Vec<[f64; 2]>>)]) {
    let mut usual: Vec<_> = rows.iter().flat_map(|row| &row.1).map(|times| times[1][1]).collect();
    usual.sort_by(f64::total_cmp);
    print!("\n{:<32}", format!("{name}, a {item}"));
    sizes.iter().for_each(|cells| print!("{:>13}{:>10}", format!("{cells}: cold"), "warm"));
    println!("  growth shuffle    grid");
    for (grid, row) in rows {
        print!("  {grid:<30}");
        match row {
            Ok(times) => {
                times[..3].iter().for_each(|[cold, warm]| print!("{cold:>13.0}{warm:>10.0}"));
                let [warm, tenfold, sorted] = [1, 2, 3].map(|scene| times[scene][1]);
                let ratios = [tenfold / warm, tenfold / sorted, warm / usual[usual.len() / 2]];
                println!("{}", ratios.map(|ratio| format!("{ratio:>8.1}")).concat());
            }
            // Tiles need quads, for one.
            Err(error) => println!("refused: {error}"),
        }
    }
}

fn main() -> Result<()> {
    quadrille::threads::set(1)?;
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let mut bench = Bench { scenes: HashMap::new(), ballast: vec![1; 48 << 20] };
    for feature in [ground::FEATURES, moving::FEATURES, building::FEATURES].into_iter().flatten() {
        let is_wanted = |kind: &Kind| {
            words.iter().all(|word| format!("{}/{}", feature.0, kind.0).contains(word))
        };
        let kinds = KINDS.into_iter().filter(is_wanted);
        let rows: Vec<_> = kinds.map(|kind| (kind.0, bench.row(feature, kind))).collect();
        if !rows.is_empty() {
            print(feature, &rows);
        }
    }
    Ok(())
}
