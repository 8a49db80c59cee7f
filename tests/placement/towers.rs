//! Handles, and changes that fail.

use quadrille::glam::{DVec2, dvec2};
use quadrille::placement::{Candidate, Placement, Rules, Square, Tower, Verdict};
use quadrille::{Error, Random};

use crate::support::{allocations, assert_refused};

fn empty() -> Placement {
    Placement::new(Rules::new(10.0)).unwrap()
}

#[test]
fn a_moved_tower_keeps_its_handle_and_does_not_block_itself() {
    let mut field = empty();
    let [first, second] = [0.0, 8.0].map(|x| field.add_tower(dvec2(x, 0.0)).unwrap());
    assert_eq!(field.check_for(Candidate::moving(first), dvec2(1.0, 0.0)), Ok(Verdict::Legal));
    assert_eq!(
        field.check_for(Candidate::moving(first), dvec2(4.0, 0.0)),
        Ok(Verdict::Tower(second))
    );
    field.move_tower(first, dvec2(500.0, 0.0)).unwrap();
    assert_eq!(field.check(DVec2::ZERO), Ok(Verdict::Legal));
    assert_eq!(field.check(dvec2(500.0, 0.0)), Ok(Verdict::Tower(first)));
    assert_eq!(
        field.tower(Tower::from_bits(first.to_bits())),
        Ok(Square { center: dvec2(500.0, 0.0), size: 10.0 })
    );
}

#[test]
fn a_stale_handle_is_an_error_even_when_its_number_is_used_again() {
    let mut field = empty();
    let old = field.add_tower(DVec2::ZERO).unwrap();
    field.remove_tower(old).unwrap();
    let new = field.add_tower(DVec2::ONE).unwrap();
    assert!(new.index() == old.index() && new != old);
    for stale in [old, Tower::from_bits(0), Tower::from_bits(u64::MAX)] {
        assert_refused(field.tower(stale), "stale");
        assert_refused(field.move_tower(stale, DVec2::ZERO), "stale");
        assert_refused(field.remove_tower(stale), "stale");
        assert_refused(field.check_for(Candidate::moving(stale), DVec2::ZERO), "stale");
        assert_refused(field.snap(Candidate::moving(stale), DVec2::ZERO, 0.0, 1.0), "stale");
    }
    assert_eq!(
        field.towers().collect::<Vec<_>>(),
        [(new, Square { center: DVec2::ONE, size: 10.0 })]
    );
}

#[test]
fn a_pile_of_towers_comes_off_one_by_one() {
    let mut field = empty();
    let towers = field.add_towers([Square { center: DVec2::ONE, size: 10.0 }; 200]).unwrap();
    for tower in towers {
        assert_eq!(field.check(DVec2::ZERO), Ok(Verdict::Tower(tower)));
        field.remove_tower(tower).unwrap();
    }
    assert_eq!((field.check(DVec2::ZERO), field.tower_count()), (Ok(Verdict::Legal), 0));
}

#[test]
fn a_pile_is_the_same_however_its_towers_come_go_and_move() {
    let (mut field, mut random, mut towers) = (empty(), Random::new(1), Vec::new());
    for step in 0..6000 {
        let (at, which) = (dvec2(f64::from(random.below(3)), 0.0), random.bits() as usize);
        match random.below(4) {
            0 | 1 if step < 3000 || towers.is_empty() => towers.push(field.add_tower(at).unwrap()),
            _ if towers.is_empty() => {}
            0 | 2 => field.remove_tower(towers.swap_remove(which % towers.len())).unwrap(),
            _ => field.move_tower(towers[which % towers.len()], at).unwrap(),
        }
        let first = towers.iter().min().map_or(Verdict::Legal, |&tower| Verdict::Tower(tower));
        assert_eq!(field.check(DVec2::X), Ok(first));
    }
}

/// Quadratic time would not finish.
#[test]
fn a_huge_pile_comes_off_in_any_order() {
    let mut field = empty();
    let pile = std::iter::repeat_n(Square { center: DVec2::ONE, size: 10.0 }, 500_000);
    let mut towers = field.add_towers(pile).unwrap();
    Random::new(1).shuffle(&mut towers);
    towers.into_iter().for_each(|tower| field.remove_tower(tower).unwrap());
    assert_eq!(field.check(DVec2::ZERO), Ok(Verdict::Legal));
}

#[test]
fn a_tower_that_wanders_leaves_no_memory_behind() {
    let mut field = empty();
    let tower = field.add_tower(DVec2::ZERO).unwrap();
    let wander = || {
        (0..20_000)
            .try_for_each(|step| field.move_tower(tower, DVec2::splat(f64::from(step) * 7.0)))
    };
    let (moved, usage) = allocations::measure(wander);
    assert!(moved.is_ok() && usage.peak < 10_000, "{usage:?}");
}

#[test]
fn many_towers_or_a_path_are_added_whole_or_not_at_all() {
    let mut field = empty();
    let points: Vec<_> = (0..2000).map(|at| dvec2(f64::from(at) * 90.0, 0.0)).collect();
    let mut squares: Vec<_> = points.iter().map(|&center| Square { center, size: 10.0 }).collect();
    allocations::refusing_over(100_000, || {
        assert!(matches!(field.add_towers(squares.iter().copied()), Err(Error::OutOfMemory(_))));
        assert!(matches!(field.add_path(&points, 3.0), Err(Error::OutOfMemory(_))));
    });
    squares[7].size = -1.0;
    assert_refused(field.add_towers(squares), "size of tower 7");
    assert!(points.iter().all(|&point| field.check(point) == Ok(Verdict::Legal)));
    assert_eq!((field.tower_count(), field.add_path(&points, 3.0)), (0, Ok(0)));
}
