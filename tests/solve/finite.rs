//! Solutions of rectangles, meshes and regions.

use proptest::prelude::*;
use quadrille::grid::{Region, Wrap};
use quadrille::solve::{ABOVE, BELOW, Beyond, RuleBook, Solver, Tile, Trouble};
use quadrille::{Chunk, Mesh};

use crate::checker::{check, flipped, shown, squares};
use crate::sets::{MIXED, QUADS, ROADS, Set, grids};
use crate::support::{assert_refused, seeded};

#[test]
fn every_kind_of_grid_is_solved_as_a_region_and_as_a_mesh() {
    let set = Set::new(MIXED);
    assert!(set.rules.variants().len() > 64);
    for (name, grid) in grids() {
        let region = Region::Around { center: Chunk::new(1, 1), radius: 1 };
        let patches = grid.patches(&grid.chunks(region).unwrap()).unwrap();
        let ids = |mesh: &Mesh| {
            Vec::from_iter((0..mesh.cell_count() as u32).map(|it| mesh.id_of_cell(it).unwrap()))
        };
        let cells: Vec<_> = patches.iter().flat_map(|patch| ids(patch.mesh())).collect();
        let solver = Solver::region(&set.rules, &grid, region, 1).unwrap();
        let variants = solver.solve(1).unwrap().expect(name);
        check(&set, &grid, &cells, &variants);
        assert_ne!(variants, solver.solve(2).unwrap().unwrap());

        let mesh = grid.mesh(region, Chunk::ORIGIN).unwrap();
        assert_eq!(ids(&mesh), cells, "{name}");
        let variants = Solver::mesh(&set.rules, &mesh, 1).unwrap().solve(1).unwrap().expect(name);
        check(&set, &mesh.into(), &cells, &variants);
    }
}

/// Whether the cells from `filled.len()` on can be filled, by trying everything.
fn brute(all: &[Vec<char>], size: [usize; 2], wrap: [bool; 2], filled: &mut Vec<usize>) -> bool {
    let fits = |filled: &[usize]| {
        (0..filled.len()).all(|at| {
            let (x, y) = (at % size[0], at / size[0]);
            let meets = |other: usize, side: usize| {
                filled
                    .get(other)
                    .is_none_or(|&it| all[it][side ^ 2] == flipped(all[filled[at]][side]))
            };
            (x + 1 == size[0] && !wrap[0] || meets(at - x + (x + 1) % size[0], 1))
                && (y + 1 == size[1] && !wrap[1] || meets((y + 1) % size[1] * size[0] + x, 0))
        })
    };
    fits(filled)
        && (filled.len() == size[0] * size[1]
            || (0..all.len()).any(|variant| {
                filled.push(variant);
                let found = brute(all, size, wrap, filled);
                filled.pop();
                found
            }))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_rectangles_are_solved_whenever_they_can_be(
        tiles in prop::collection::btree_set("[.r<>]{4}", 1..3),
        size in [1usize..4, 1usize..4],
        wrap in prop::sample::select(vec![None, Some(Wrap::X), Some(Wrap::Y), Some(Wrap::Both)]),
    ) {
        let set = Set::new(&Vec::from_iter(tiles).join(" "));
        let all: Vec<_> = (0..set.rules.variants().len() as u32).map(|it| shown(&set, it)).collect();
        let axes = wrap.map_or([false; 2], Wrap::axes);
        let mut solver = Solver::rectangle(&set.rules, size.map(|it| it as u32), wrap, 1).unwrap();
        solver.budget(20).unwrap();
        match solver.solve(0).unwrap() {
            Ok(found) => prop_assert!(brute(&all, size, axes, &mut found.iter().map(|&it| it as usize).collect())),
            Err(conflict) => prop_assert!(!brute(&all, size, axes, &mut Vec::new()), "{}", conflict),
        }
    }
}

#[test]
fn repairs_finish_what_a_sweep_alone_cannot() {
    // Dominoes.
    let (set, size) = (Set::new("w..."), [70, 50]);
    let mut solver = Solver::rectangle(&set.rules, size, None, 1).unwrap();
    solver.border(Beyond::Label(".")).unwrap();
    let (grid, cells) = squares(size);
    check(&set, &grid, &cells, &solver.solve(0).unwrap().unwrap());
    solver.budget(0).unwrap();
    assert_eq!(solver.solve(0).unwrap().unwrap_err().trouble, Trouble::OutOfBudget);
}

#[test]
fn no_turn_of_a_tile_is_favored() {
    let set = Set::weighted(QUADS, |name| if name == "r.r." { 6.0 } else { 1.0 });
    let mesh = quadrille::grid::SquareGrid::rectangle(128, 128, 1.0).unwrap().mesh().unwrap();
    for solver in
        [Solver::rectangle(&set.rules, [128, 128], None, 1), Solver::mesh(&set.rules, &mesh, 1)]
    {
        let (solver, mut counts) = (solver.unwrap(), vec![0; set.rules.variants().len()]);
        (0..4)
            .flat_map(|seed| solver.solve(seed).unwrap().unwrap())
            .for_each(|it| counts[it as usize] += 1);
        for tile in set.rules.tiles() {
            let turns = set.rules.variants_of(tile).unwrap().map(|it| counts[it as usize]);
            assert!(
                10 * turns.clone().max().unwrap() <= 13 * turns.min().unwrap(),
                "{tile}: {counts:?}"
            );
        }
    }
}

#[test]
fn tiles_are_picked_in_proportion_to_their_weights() {
    let weights = [0.0, 0.01, 1.0, 2.0, 7.0];
    let tiles = weights.map(|weight| Tile::labeled(weight.to_string(), ["."; 4]).weight(weight));
    let rules = RuleBook::from_iter(tiles).rules().unwrap();
    let variants =
        Solver::rectangle(&rules, [400, 250], None, 1).unwrap().solve(5).unwrap().unwrap();
    for (weight, variant) in weights.into_iter().zip(0..) {
        let (count, expected) =
            (variants.iter().filter(|&&it| it == variant).count(), 1e5 * weight / 10.01);
        assert!(
            (count as f32 - expected).abs() <= 4.0 * expected.sqrt(),
            "{count} of weight {weight}"
        );
    }
}

#[test]
fn picks_follow_names_so_a_new_tile_changes_only_its_own_cells() {
    let solve = |names: &[&str]| {
        let rules = RuleBook::from_iter(names.iter().map(|&it| Tile::labeled(it, ["."; 4])))
            .rules()
            .unwrap();
        let variants =
            Solver::rectangle(&rules, [30, 30], None, 1).unwrap().solve(5).unwrap().unwrap();
        Vec::from_iter(variants.iter().map(|&it| names[it as usize].to_owned()))
    };
    let (before, after) = (solve(&["a", "b", "c"]), solve(&["c", "new", "a", "b"]));
    assert!(
        before != after && before.iter().zip(&after).all(|(old, new)| old == new || new == "new")
    );
}

#[test]
fn layers_stand_on_the_floor_and_end_under_the_ceiling() {
    let ends = [
        ("ground", "earth", "air"),
        ("base", "earth", "wall"),
        ("wall", "wall", "wall"),
        ("roof", "wall", "air"),
        ("air", "air", "air"),
    ];
    let rules = RuleBook::from_iter(
        ends.map(|(name, bottom, top)| Tile::labeled(name, ["."; 4]).ends(bottom, top)),
    )
    .rules()
    .unwrap();
    let mesh = quadrille::grid::OrganicGrid::new(1).region(Chunk::ORIGIN, 0).unwrap();
    let mut solver = Solver::mesh(&rules, &mesh, 5).unwrap();
    solver.floor(Beyond::Label("earth")).unwrap();
    solver.ceiling(Beyond::Tile("air")).unwrap();
    let (variants, cells) = (solver.solve(0).unwrap().unwrap(), mesh.cell_count());
    for cell in 0..cells {
        let column = (0..5).map(|layer| ends[variants[layer * cells + cell] as usize]);
        let top = column
            .fold("earth", |under, (_, bottom, top)| (bottom == under).then_some(top).unwrap());
        assert_eq!(top, "air");
    }
    assert!(variants[3 * cells..].contains(&2));
}

#[test]
fn pieces_are_laid_whole() {
    let tiles =
        ["grass", "nw", "ne", "sw", "se", "spire"].map(|name| Tile::labeled(name, ["."; 4]));
    let mut book = RuleBook::from_iter(tiles);
    let joins = [
        ("nw", 1, "ne", 3),
        ("sw", 1, "se", 3),
        ("nw", 0, "sw", 2),
        ("ne", 0, "se", 2),
        ("nw", ABOVE, "spire", BELOW),
    ];
    joins
        .iter()
        .for_each(|&(first, side, second, back)| book.join((first, side), (second, back)).unwrap());
    let rules = book.rules().unwrap();
    let variants = Solver::rectangle(&rules, [9, 8], None, 2).unwrap().solve(3).unwrap().unwrap();
    let tile = |at: [i32; 3]| {
        assert!((0..9).contains(&at[0]) && (0..8).contains(&at[1]) && at[2] < 2);
        &rules.variants()[variants[(at[2] * 72 + at[1] * 9 + at[0]) as usize] as usize]
    };
    let pieces = Vec::from_iter(
        (0..144).map(|at| [at % 9, at / 9 % 8, at / 72]).filter(|&at| tile(at).tile == 1),
    );
    for &[x, y, layer] in &pieces {
        let first = tile([x, y, layer]);
        for (part, step, up) in [(2, (1, 0), 0), (3, (0, 1), 0), (4, (1, 1), 0), (5, (0, 0), 1)] {
            let (right, down) = (0..first.turns).fold(step, |(right, down), _| (down, -right));
            let other =
                tile([if first.mirrored { x - right } else { x + right }, y + down, layer + up]);
            assert_eq!(
                (other.tile, other.turns, other.mirrored),
                (part, first.turns, first.mirrored)
            );
        }
    }
    assert!(pieces.len() > 3);
    assert_eq!(variants.iter().filter(|&&it| it != 0).count(), 5 * pieces.len());
}

#[test]
fn marked_ways_become_one_network_on_every_kind_of_grid() {
    let set = Set::new(MIXED);
    for (name, grid) in grids() {
        let mesh = grid.region(Chunk::ORIGIN, 1).unwrap();
        let cells =
            Vec::from_iter((0..mesh.cell_count() as u32).map(|it| mesh.id_of_cell(it).unwrap()));
        let mut solver = Solver::mesh(&set.rules, &mesh, 1).unwrap();
        solver.connected(true).unwrap();
        let variants = solver.solve(0).unwrap().expect(name);
        assert_eq!(check(&set, &mesh.into(), &cells, &variants), 1, "{name}");
    }
}

#[test]
fn far_pins_are_joined_across_empty_land_unless_it_is_barred() {
    let set = Set::weighted(".... r.r. rr.. r...", |name| {
        [("....", 500.0), ("r...", 0.0)].iter().find(|it| it.0 == name).map_or(1.0, |it| it.1)
    });
    let (grid, cells) = squares([40, 40]);
    let mut solver = Solver::rectangle(&set.rules, [40, 40], None, 1).unwrap();
    solver.border(Beyond::Label(".")).unwrap();
    solver.connected(true).unwrap();
    [41, 1558]
        .into_iter()
        .for_each(|cell| solver.allow(cell, set.rules.variants_of("r...").unwrap()).unwrap());
    for seed in 0..5 {
        assert_eq!(check(&set, &grid, &cells, &solver.solve(seed).unwrap().unwrap()), 1);
    }
    solver.border(Beyond::Anything).unwrap();
    solver.budget(5).unwrap();
    (800..840).for_each(|cell| solver.pin(cell, 0).unwrap());
    assert_eq!(solver.solve(0).unwrap().unwrap_err().trouble, Trouble::Disconnected);
}

#[test]
fn what_cannot_be_solved_on_is_refused() {
    let rules = Set::new(ROADS).rules;
    assert_refused(Solver::rectangle(&rules, [0, 4], None, 1), "at least 1");
    assert_refused(Solver::rectangle(&rules, [4, 4], None, 0), "layers");
    assert_refused(Solver::rectangle(&rules, [u32::MAX; 2], None, 1), "limit");
    let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (2.0, 2.0)];
    let positions = corners.map(|(x, y)| quadrille::glam::vec3(x, y, 0.0)).to_vec();
    let fins = Mesh::from_triangles(positions, vec![0, 1, 2, 1, 0, 3, 0, 1, 4]).unwrap();
    assert_refused(Solver::mesh(&rules, &fins, 1), "3 sides");
    assert_refused(Solver::mesh(&Set::new("...").rules, &fins, 1), "more than two cells");
    let empty = Solver::mesh(&rules, &Mesh::from_triangles(Vec::new(), Vec::new()).unwrap(), 1);
    assert_eq!(empty.unwrap().solve(0).unwrap(), Ok(Vec::new()));
}
