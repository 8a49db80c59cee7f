//! The solver, against the `wfc` crate.
//!
//! The public rules take part if `QUADRILLE_TEST_DATA` names a folder that has them in `rules/`.

mod support;

use std::num::NonZeroU32;
use std::path::PathBuf;

use criterion::{Criterion, criterion_group, criterion_main};
use direction::{CardinalDirection, CardinalDirectionTable};
use quadrille::grid::{OrganicGrid, Region};
use quadrille::solve::{EndlessSolver, RuleBook, Rules, Solver, Tile};
use quadrille::{CellId, Chunk, io, threads};
use rand08::SeedableRng;
use support::group;

const SIDE: u32 = 128;

fn roads() -> Rules {
    let tile = |name: &str| {
        let roads = Vec::from_iter(name.match_indices('r').map(|(side, _)| side as u32));
        let tile = Tile::labeled(name, name.chars());
        if roads.is_empty() { tile.weight(8.0) } else { tile.way(roads) }
    };
    let names = ["....", "r.r.", "rr..", "rrr.", "w.w.", "ww..", "rwrw"];
    RuleBook::from_iter(names.map(tile)).rules().unwrap()
}

/// The same rules as the peer takes them.
fn for_peer(rules: &Rules) -> wfc::GlobalStats {
    use CardinalDirection::*;
    let count = rules.variants().len() as u32;
    let patterns = rules.variants().iter().zip(0..).map(|(variant, at)| {
        let mut allowed = CardinalDirectionTable::<Vec<u32>>::default();
        for (direction, side) in [South, East, North, West].into_iter().zip(0..) {
            let fits = |&other: &u32| rules.fit((at, side), (other, side ^ 2)).unwrap();
            allowed[direction] = (0..count).filter(fits).collect();
        }
        wfc::PatternDescription::new(NonZeroU32::new((variant.weight * 100.0) as u32), allowed)
    });
    wfc::GlobalStats::new(wfc::PatternTable::from_vec(patterns.collect()))
}

fn rectangles(c: &mut Criterion) {
    let mut sets = vec![("roads", roads())];
    match std::env::var_os("QUADRILLE_TEST_DATA").map(PathBuf::from) {
        Some(data) => {
            for (name, subset) in [
                ("Castle", None),
                ("Circuit", Some("Turnless")),
                ("Knots", Some("Standard")),
                ("Rooms", None),
            ] {
                let book = io::load_rules(data.join(format!("rules/{name}.xml")), subset).unwrap();
                sets.push((name, book.rules().unwrap()));
            }
        }
        None => eprintln!("QUADRILLE_TEST_DATA is not set, so the public rules are left out"),
    }
    for (name, rules) in sets {
        let (mut group, mut seed) = (group(c, &format!("solve/{name}"), (SIDE * SIDE) as usize), 0);
        group.bench_function("quadrille", |b| {
            b.iter(|| {
                seed += 1;
                Solver::rectangle(&rules, [SIDE; 2], None, 1).unwrap().solve(seed).unwrap().unwrap()
            });
        });
        // One try, which ends at its first contradiction: on Castle, long before it is done.
        let (stats, mut random) = (for_peer(&rules), rand08::rngs::StdRng::seed_from_u64(0));
        let (size, mut tries) = (wfc::Size::new(SIDE, SIDE), [0, 0]);
        group.bench_function("wfc", |b| {
            b.iter(|| {
                let mut run = wfc::RunOwn::new_wrap(size, &stats, wfc::wrap::WrapNone, &mut random);
                tries[usize::from(run.collapse(&mut random).is_ok())] += 1;
            });
        });
        eprintln!("wfc finished {} of {} tries", tries[1], tries[0] + tries[1]);
    }
}

fn organic(c: &mut Criterion) {
    let (rules, grid) = (roads(), OrganicGrid::new(1));
    let region = Region::Around { center: Chunk::ORIGIN, radius: 8 };
    let chunks = grid.chunks(region).unwrap();
    let mut solver = Solver::region(&rules, &grid, region, 1).unwrap();
    let mut whole = group(c, "solve/organic", solver.place_count());
    whole.bench_function("region", |b| {
        b.iter(|| Solver::region(&rules, &grid, region, 1).unwrap().solve(1).unwrap().unwrap())
    });
    solver.connected(true).unwrap();
    whole.bench_function("connected", |b| b.iter(|| solver.solve(1).unwrap().unwrap()));
    let endless = || EndlessSolver::new(&rules, &grid, 1, Default::default()).unwrap();
    for (name, count) in [("endless, all threads", 0), ("endless", 1)] {
        threads::set(count).unwrap();
        whole.bench_function(name, |b| b.iter(|| endless().chunks(&chunks).unwrap()));
    }
    drop(whole);

    let (mut endless, mut variant) = (endless(), 0);
    group(c, "solve/organic", 1).bench_function("endless edit", |b| {
        b.iter(|| {
            variant ^= 1;
            let changed = endless.pin(CellId::new(0, 0, 50), 0, variant).unwrap();
            endless.chunks(&changed).unwrap()
        });
    });
}

criterion_group!(name = benches; config = support::quick(); targets = rectangles, organic);
criterion_main!(benches);
