//! Rings, ranges and spirals, against a breadth-first search.

use std::collections::{BTreeMap, VecDeque};

use proptest::prelude::*;
use quadrille::coords::{Coord, Hex, Square, Square8, Triangle};

use crate::support::{allocations, seeded};

/// The cells of a list, which must know at each step how many are left.
fn listed<C: Coord>(list: impl ExactSizeIterator<Item = C> + Clone) -> Vec<C> {
    let (mut rest, mut folded) = (list.clone(), Vec::new());
    list.for_each(|cell| folded.push(cell));
    for (&cell, left) in folded.iter().zip((1..=folded.len()).rev()) {
        assert_eq!((rest.len(), rest.next()), (left, Some(cell)));
    }
    assert_eq!((rest.len(), rest.next()), (0, None));
    folded
}

fn sorted<C: Ord>(mut cells: Vec<C>) -> Vec<C> {
    cells.sort();
    cells
}

fn check<C: Coord>(center: C, radius: u32, steps_from: impl Fn(C) -> Vec<C>) {
    let (mut steps, mut queue) = (BTreeMap::new(), VecDeque::from([(center, 0)]));
    while let Some((cell, taken)) = queue.pop_front() {
        if taken <= radius && !steps.contains_key(&cell) {
            steps.insert(cell, taken);
            queue.extend(steps_from(cell).into_iter().map(|next| (next, taken + 1)));
        }
    }
    for (&cell, &taken) in &steps {
        assert_eq!([center.distance(cell), cell.distance(center)], [u64::from(taken); 2]);
        let line = listed(center.line_to(cell));
        assert_eq!((line[0], line[taken as usize], line.len()), (center, cell, taken as usize + 1));
        assert!(line.windows(2).all(|step| steps_from(step[0]).contains(&step[1])));
        assert!(cell.line_to(center).eq(line.iter().rev().copied()));
        let by = C::from([-31, 7]);
        assert!((center + by).line_to(cell + by).eq(line.iter().map(|&cell| cell + by)));
    }
    let (all, spiral) = (Vec::from_iter(steps.keys().copied()), listed(center.spiral(radius)));
    assert!(spiral.is_sorted_by_key(|cell| steps[cell]));
    assert_eq!([&sorted(listed(center.range(radius))), &sorted(spiral)], [&all; 2]);
    let ring = listed(center.ring(radius));
    assert!(ring.iter().zip(ring.iter().cycle().skip(1)).all(|(a, &b)| a.distance(b) <= 2));
    assert!(sorted(ring).iter().eq(all.iter().filter(|cell| steps[cell] == radius)));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn lists_and_distances_are_those_of_a_search(at in [-99..99i32, -99..99i32], radius in 0..10u32) {
        check(Hex::from(at), radius, |cell| cell.neighbors().collect());
        check(Square::from(at), radius, |cell| cell.neighbors().collect());
        check(Triangle::from(at), radius, |cell| cell.neighbors().collect());
        let king = |cell| (0..9).filter(|&way| way != 4).map(|way| cell + Square8::new(way % 3 - 1, way / 3 - 1)).collect();
        check(Square8::from(at), radius, king);
        assert_eq!(Triangle::from_cube(Triangle::from(at).to_cube()), Ok(at.into()));
    }
}

fn use_everything<C: Coord>() -> usize {
    let ends = [i32::MIN, -1, 0, i32::MAX];
    let cells = ends.into_iter().flat_map(|x| ends.map(|y| C::from([x, y])));
    let mut count = 0;
    for (a, b) in cells.clone().flat_map(|a| cells.clone().map(move |b| (a, b))) {
        assert_eq!(a.line_to(b).len() as u64 - 1, a.distance(b) % u64::MAX);
        let turned = a.rotate(b, i32::MIN).reflect(b, i32::MAX).neighbor(usize::MAX);
        let corner = (-turned * i32::MAX).corner(usize::MAX);
        count += corner.rotate(a, i32::MAX).edge(usize::MAX).corners().len();
        for radius in [2, 1 << 30, u32::MAX] {
            let lists = a.ring(radius).zip(a.range(radius)).zip(a.spiral(radius));
            count += lists.zip(a.line_to(b)).take(9).count();
        }
    }
    count
}

#[test]
fn nothing_allocates_or_panics_at_the_ends_of_the_range() {
    for work in [
        use_everything::<Hex>,
        use_everything::<Square>,
        use_everything::<Square8>,
        use_everything::<Triangle>,
    ] {
        let (count, usage) = allocations::measure(work);
        assert!(count > 1000 && usage.allocations == 0);
    }
}
