//! A seed gives the same tiles on every platform and in every release.

use quadrille::Chunk;
use quadrille::grid::{OrganicGrid, Region, Wrap};
use quadrille::solve::{EndlessSolver, Solver};

use crate::sets::{MIXED, QUADS, Set};
use crate::support::golden_hash;

#[test]
fn solutions_never_change() {
    let (quads, mixed) =
        (Set::weighted(QUADS, |name| 0.3 + name.matches('.').count() as f32), Set::new(MIXED));
    let (grid, chunk) = (OrganicGrid::new(7), Chunk::new(-3, 2));
    let mut connected = Solver::rectangle(&quads.rules, [30, 30], None, 1).unwrap();
    connected.connected(true).unwrap();
    let solvers = [
        Solver::rectangle(&quads.rules, [50, 37], Some(Wrap::Both), 2).unwrap(),
        Solver::rectangle(&Set::new("w...").rules, [64, 64], None, 1).unwrap(),
        Solver::region(&mixed.rules, &grid, Region::Around { center: chunk, radius: 1 }, 1)
            .unwrap(),
        connected,
    ];
    let mut hashes = Vec::from_iter(solvers.map(|it| golden_hash(&it.solve(7).unwrap().unwrap())));
    let endless = EndlessSolver::new(&quads.rules, &grid, 7, Default::default()).unwrap();
    hashes.push(golden_hash(&endless.chunks(&[chunk]).unwrap()[0]));
    assert_eq!(
        hashes,
        [
            18128833967199616785,
            12737547973761476148,
            15631586865295683834,
            1388749380011594673,
            11311387509286602704
        ]
    );
}
