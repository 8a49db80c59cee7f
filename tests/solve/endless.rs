//! The solution without end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use quadrille::grid::{
    OrganicGrid, OrganicOptions, Pattern, Planet, Region, SquareGrid, VoronoiGrid,
};
use quadrille::solve::{Beyond, EndlessOptions, EndlessSolver, RuleBook, Solver, Tile};
use quadrille::terrain::Terrain;
use quadrille::{CellId, Chunk, Grid, Random};

use crate::checker::check;
use crate::sets::{MIXED, QUADS, Set, grids};
use crate::support::{assert_refused, with_threads};

fn endless(set: &Set, grid: &Grid) -> EndlessSolver {
    EndlessSolver::new(&set.rules, grid, 9, EndlessOptions::default()).unwrap()
}

fn around(grid: &Grid, center: Chunk, radius: u32) -> Vec<Chunk> {
    grid.chunks(Region::Around { center, radius }).unwrap()
}

fn cells(grid: &Grid, chunks: &[Chunk]) -> Vec<CellId> {
    let meshes = grid.patches(chunks).unwrap().into_iter().map(|patch| patch.mesh().clone());
    meshes
        .flat_map(|mesh| (0..mesh.cell_count() as u32).map(move |it| mesh.id_of_cell(it).unwrap()))
        .collect()
}

fn all(solver: &EndlessSolver, chunks: &[Chunk]) -> Vec<u32> {
    solver.chunks(chunks).unwrap().iter().flat_map(|it| it.to_vec()).collect()
}

#[test]
fn chunks_fit_each_other_in_any_order_on_any_threads() {
    let set = Set::new(MIXED);
    for (name, grid) in grids() {
        let chunks = around(&grid, Chunk::new(2_000_000_000, -7), 1);
        let together = with_threads(1, || all(&endless(&set, &grid), &chunks));
        check(&set, &grid, &cells(&grid, &chunks), &together);
        let plain = together.iter().filter(|&&it| set.name(it).bytes().all(|side| side == b'.'));
        assert!(4 * plain.count() < together.len(), "{name}");

        let options = EndlessOptions { cache_bytes: 20_000, ..Default::default() };
        let solver = EndlessSolver::new(&set.rules, &grid, 9, options).unwrap();
        let mut apart =
            with_threads(4, || Vec::from_iter(chunks.iter().rev().map(|&it| all(&solver, &[it]))));
        apart.reverse();
        assert_eq!(apart.concat(), together, "{name}");
    }
}

#[test]
fn whole_planets_and_cells_of_any_shape_are_solved_both_ways() {
    let shapes = (3..=14)
        .flat_map(|sides| ["..", "rr"].map(|start| start.to_owned() + &".".repeat(sides - 2)));
    let set =
        Set::new(&(Vec::from_iter(shapes).join(" ") + " r.r. rrr. w.w. ww.. rwrw r.r.. r..r.."));
    let grids: [(Grid, u32); 5] = [
        ((&Planet::new(1, 1).unwrap()).into(), 9),
        ((&Planet::new(1, 2).unwrap()).into(), 9),
        (VoronoiGrid::new(1).into(), 1),
        (Pattern::ALL[0].endless(1.0).unwrap(), 1),
        (Pattern::ALL[1].endless(1.0).unwrap(), 1),
    ];
    for (grid, radius) in grids {
        let chunks = around(&grid, Chunk::ORIGIN, radius);
        let (cells, solver) = (cells(&grid, &chunks), endless(&set, &grid));
        let apart = Vec::from_iter(chunks.iter().flat_map(|&chunk| all(&solver, &[chunk])));
        assert!(check(&set, &grid, &cells, &apart) > 1);
        assert_eq!(apart, all(&endless(&set, &grid), &chunks));
        let finite = Solver::region(&set.rules, &grid, Region::Chunks(&chunks), 1).unwrap();
        check(&set, &grid, &cells, &finite.solve(0).unwrap().unwrap());
    }
}

#[test]
fn hills_change_no_tile() {
    let (set, flat) = (Set::new(QUADS), Grid::from(OrganicGrid::new(7)));
    let hills = flat.with_terrain(Terrain::noise(7, Default::default(), 40.0).unwrap()).unwrap();
    let chunks = [Chunk::new(2, 1)];
    assert_eq!(all(&endless(&set, &hills), &chunks), all(&endless(&set, &flat), &chunks));
}

#[test]
fn no_seam_or_grain_shows() {
    let (set, grid) = (Set::new(".... r.r. rr.. rrr. rrrr"), SquareGrid::endless(1.0).unwrap());
    let solved = endless(&set, &grid).chunks(&around(&grid, Chunk::ORIGIN, 6)).unwrap();
    for cell in 0..256 {
        let plain = solved.iter().filter(|chunk| chunk[cell] == 0).count();
        assert!(plain < solved.len() / 4, "cell {cell} is plain in {plain} chunks");
    }
    let count =
        |variant| solved.iter().flat_map(|it| it.iter()).filter(|&&it| it == variant).count();
    for tile in set.rules.tiles() {
        let turns = set.rules.variants_of(tile).unwrap().map(count);
        assert!(10 * turns.clone().max().unwrap() <= 12 * turns.min().unwrap(), "{tile}");
    }
}

#[test]
fn edits_are_met_reach_only_so_far_and_leave_no_history() {
    let set = Set::new(QUADS);
    for grid in [Grid::from(OrganicGrid::new(2)), SquareGrid::endless(1.0).unwrap()] {
        let (chunks, mut random) = (around(&grid, Chunk::ORIGIN, 3), Random::new(1));
        let (mut solver, own) = (endless(&set, &grid), cells(&grid, &[Chunk::ORIGIN]));
        let (untouched, bridge) = (all(&solver, &chunks), set.variant("rwrw"));
        for &cell in own.iter().step_by(5) {
            let before = solver.chunks(&chunks).unwrap();
            let variant = random.below(set.rules.variants().len() as u32);
            let reached = solver.pin(cell, 0, variant).unwrap();
            let after = solver.chunks(&chunks).unwrap();
            assert!(
                (0..chunks.len())
                    .all(|at| before[at] == after[at] || reached.contains(&chunks[at]))
            );
            assert_eq!(solver.variant(cell, 0), Ok(variant));
            solver.release(cell, 0).unwrap();
        }
        assert_eq!(all(&solver, &chunks), untouched);

        let mut fresh = endless(&set, &grid);
        for &cell in own.iter().step_by(37) {
            solver.forbid(cell, 0, [bridge]).unwrap();
            all(&solver, &chunks[20..22]);
            solver.pin(cell, 0, bridge).unwrap();
        }
        own.iter().step_by(37).rev().for_each(|&cell| drop(fresh.pin(cell, 0, bridge).unwrap()));
        assert_eq!(all(&solver, &chunks), all(&fresh, &chunks));
        check(&set, &grid, &cells(&grid, &chunks), &all(&solver, &chunks));
    }
}

#[test]
fn a_lake_can_be_pinned_in_any_cell() {
    let set = Set::new(QUADS);
    let (lake, mut unmet) = (set.variant("ssss"), Vec::new());
    let wrapped = SquareGrid::endless(1.0).unwrap().wrapped(1, 1).unwrap();
    for grid in [OrganicGrid::new(2).into(), SquareGrid::endless(1.0).unwrap(), wrapped] {
        let mut solver = endless(&set, &grid);
        for cell in cells(&grid, &[Chunk::ORIGIN]) {
            solver.pin(cell, 0, lake).unwrap();
            unmet.extend(solver.unmet().unwrap());
            solver.release(cell, 0).unwrap();
        }
    }
    assert_eq!(unmet, []);
}

#[test]
fn many_lakes_fit_each_other_and_each_edit_tells_all_that_it_changes() {
    let (set, mut random) = (Set::new(QUADS), Random::new(5));
    // Chunks this small leave many pins to the last blocks, which then meet.
    let small = OrganicOptions { side: 2, ..Default::default() };
    let grid = Grid::from(OrganicGrid::with_options(4, small).unwrap());
    let (lake, chunks) = (set.variant("ssss"), around(&grid, Chunk::ORIGIN, 6));
    let (mut solver, mut fresh) = (endless(&set, &grid), endless(&set, &grid));
    let (near, mut before) = (cells(&grid, &chunks[..19]), solver.chunks(&chunks).unwrap());
    let mut pins = Vec::new();
    for _ in 0..40 {
        let cell = near[random.below(near.len() as u32) as usize];
        let reached = solver.pin(cell, 0, lake).unwrap();
        if !solver.unmet().unwrap().is_empty() {
            solver.release(cell, 0).unwrap();
            continue;
        }
        pins.push(cell);
        let after = solver.chunks(&chunks).unwrap();
        assert!(
            (0..chunks.len()).all(|at| before[at] == after[at] || reached.contains(&chunks[at]))
        );
        before = after;
    }
    assert!(pins.len() > 20, "{}", pins.len());
    pins.iter().rev().for_each(|&cell| drop(fresh.pin(cell, 0, lake).unwrap()));
    let apart = Vec::from_iter(chunks.iter().flat_map(|&chunk| all(&fresh, &[chunk])));
    assert_eq!(all(&solver, &chunks), apart);
    check(&set, &grid, &cells(&grid, &chunks), &apart);
}

#[test]
fn of_two_pins_that_conflict_one_is_listed_and_is_never_read() {
    let (set, grid) = (Set::new(QUADS), SquareGrid::endless(1.0).unwrap());
    let mut solver = endless(&set, &grid);
    for (x, name) in [(0, "ssss"), (1, "...."), (5, "rwrw")] {
        solver.pin(grid.cell_with([x, 0]).unwrap(), 0, set.variant(name)).unwrap();
    }
    let unmet = solver.unmet().unwrap();
    assert!(unmet.len() == 1 && grid.coordinates(unmet[0].0).unwrap().x < 2);
    let (chunks, cell) = (around(&grid, Chunk::ORIGIN, 1), unmet[0].0);
    assert_refused(solver.variant(cell, 0), &format!("cell {cell} in layer 0 is unmet"));
    assert_refused(solver.chunks(&chunks), &format!("cell {cell} in layer 0 is unmet"));
    assert_eq!(solver.variant(grid.cell_with([5, 0]).unwrap(), 0), Ok(set.variant("rwrw")));

    solver.release(cell, 0).unwrap();
    check(&set, &grid, &cells(&grid, &chunks), &all(&solver, &chunks));
}

#[test]
fn weights_by_cell_are_read_again_when_refreshed() {
    let (set, grid) = (Set::new(".... r.r. rr.. rrr. r..."), SquareGrid::endless(1.0).unwrap());
    let (cell, barred) = (CellId::new(0, 0, 40), Arc::new(AtomicBool::new(false)));
    let read = Arc::clone(&barred);
    let weights = move |at: CellId, _, factors: &mut [f32]| {
        let is_barred = at == cell && read.load(Relaxed);
        factors[1..].fill(f32::from(at.chunk.q <= 0 && !is_barred));
        factors[0] = if at != cell || is_barred { 1.0 } else { 1e-9 };
        Ok(())
    };
    let options = EndlessOptions { weights: Some(Arc::new(weights)), ..Default::default() };
    let mut solver = EndlessSolver::new(&set.rules, &grid, 0, options).unwrap();
    assert_eq!(all(&solver, &[Chunk::new(1, 0)]), [0; 256]);
    assert_ne!(solver.variant(cell, 0).unwrap(), 0);
    barred.store(true, Relaxed);
    solver.refresh(cell).unwrap();
    assert_eq!(solver.variant(cell, 0).unwrap(), 0);
}

#[test]
fn weights_can_drive_the_plain_tile_out_of_a_sea() {
    let (set, grid) = (Set::new(".... .>s< ..>< ssss ss<>"), Grid::from(OrganicGrid::new(1)));
    let sea = set.variant("ssss");
    let weights = move |at: CellId, _, factors: &mut [f32]| {
        factors.fill(if at.chunk.q <= 0 { 1.0 } else { 1e-9 });
        factors[sea as usize] = 1.0;
        Ok(())
    };
    let options = EndlessOptions { weights: Some(Arc::new(weights)), ..Default::default() };
    let solver = EndlessSolver::new(&set.rules, &grid, 0, options).unwrap();
    let variants = all(&solver, &around(&grid, Chunk::new(5, 0), 1));
    // An islet may stay where the borders of all three phases pass close by.
    assert!(100 * variants.iter().filter(|&&it| it != sea).count() < variants.len());
}

#[test]
fn a_factor_of_0_is_kept_to_or_refused() {
    let (set, grid) = (Set::new(QUADS), Grid::from(OrganicGrid::new(1)));
    let without = |name: &str| {
        let barred = set.rules.variants_of(name).unwrap();
        let weights = move |_, _, factors: &mut [f32]| {
            barred.clone().for_each(|variant| factors[variant as usize] = 0.0);
            Ok(())
        };
        let options = EndlessOptions { weights: Some(Arc::new(weights)), ..Default::default() };
        EndlessSolver::new(&set.rules, &grid, 0, options).unwrap()
    };
    let variants = all(&without("rr.."), &around(&grid, Chunk::ORIGIN, 1));
    assert!(variants.iter().all(|&it| set.name(it) != "rr.."));
    assert_refused(without("....").chunks(&[Chunk::ORIGIN]), "last resort");
}

#[test]
fn the_plain_tile_is_one_that_leaves_room_for_others() {
    // Pools have no inner corners, so nothing could stand in a world of water.
    let (set, grid) = (Set::new("ssss .>s< ..>< ...."), SquareGrid::endless(1.0).unwrap());
    let variants = all(&endless(&set, &grid), &[Chunk::ORIGIN]);
    assert!(set.sides.iter().all(|name| variants.iter().any(|&it| set.name(it) == name)));
}

#[test]
fn layers_start_from_a_plain_column() {
    let ends = [
        ("air", "air", "air"),
        ("ground", "earth", "air"),
        ("base", "earth", "wall"),
        ("roof", "wall", "air"),
    ];
    let rules = RuleBook::from_iter(
        ends.map(|(name, bottom, top)| Tile::labeled(name, ["."; 4]).ends(bottom, top)),
    )
    .rules()
    .unwrap();
    let options = EndlessOptions { layers: 3, floor: Beyond::Label("earth"), ..Default::default() };
    let solver =
        EndlessSolver::new(&rules, &SquareGrid::endless(1.0).unwrap(), 0, options).unwrap();
    let variants = all(&solver, &[Chunk::ORIGIN]);
    let columns = std::collections::BTreeSet::from_iter(
        (0..256).map(|it| [0, 256, 512].map(|layer| variants[layer + it])),
    );
    assert_eq!(Vec::from_iter(columns), [[1, 0, 0], [2, 3, 0]]);
}

#[test]
fn it_needs_a_plain_solution_that_keeps_the_rules() {
    let (set, grid) = (Set::new("w..."), SquareGrid::endless(1.0).unwrap());
    assert_refused(EndlessSolver::new(&set.rules, &grid, 0, Default::default()), "fits itself");
    let given = |plain: fn(CellId) -> u32| {
        let options = EndlessOptions {
            plain: Some(Arc::new(move |cell, _| Ok(plain(cell)))),
            ..Default::default()
        };
        EndlessSolver::new(&set.rules, &grid, 0, options).unwrap()
    };
    assert_refused(given(|_| 0).chunks(&[Chunk::ORIGIN]), "do not fit");
    assert_refused(given(|_| 4).chunks(&[Chunk::ORIGIN]), "no tile of 4 sides");

    let chunks = around(&grid, Chunk::ORIGIN, 1);
    let dominoes = all(&given(|cell| 1 + cell.index % 2 * 2), &chunks);
    check(&set, &grid, &cells(&grid, &chunks), &dominoes);
    assert!(3 * dominoes.iter().filter(|&it| it % 2 == 0).count() > dominoes.len());
}

#[test]
fn close_lakes_in_two_chunks_share_a_block() {
    let set = Set::new(QUADS);
    let pairs = [(5, [(-2, 2, 40), (-1, 1, 190)]), (13, [(-1, 0, 179), (-1, 1, 106)])];
    for (seed, pins) in pairs {
        let mut solver = endless(&set, &OrganicGrid::new(seed));
        for (q, r, index) in pins {
            solver.pin(CellId::new(q, r, index), 0, set.variant("ssss")).unwrap();
        }
        assert_eq!(solver.unmet().unwrap(), []);
    }
}
