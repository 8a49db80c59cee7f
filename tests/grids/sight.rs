//! Sight on every kind of grid, against each wall tested with each segment.

use std::collections::BTreeSet;

use quadrille::path::{InfiniteMap, Sight, Step, View};

use super::kinds::kinds;
use super::*;

/// A wall this near a segment touches it, and one that is a hundred times as far does not.
const TOUCH: f64 = 5e-6;

fn apart([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> f64 {
    let to = |p: DVec2, a: DVec2, b: DVec2| {
        p.distance(a.lerp(b, ((p - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
    };
    let parts = |a: DVec2, b: DVec2, c: DVec2, d: DVec2| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < -1e-9
    };
    match parts(a, b, c, d) && parts(c, d, a, b) {
        true => 0.0,
        false => to(a, c, d).min(to(b, c, d)).min(to(c, a, b)).min(to(d, a, b)),
    }
}

#[test]
fn sight_is_mutual_and_what_brute_force_gives() {
    let (mut sight, view) = (Sight::new(), View::default());
    for kind in kinds() {
        let (name, mesh, mut random) = (kind.name, kind.level_region(1), Random::new(1));
        let (ids, mut map) = (cell_ids(&mesh), InfiniteMap::new(&kind.grid, Step::One));
        let center = |cell: usize| mesh.center(cell as u32).unwrap().truncate().as_dvec2();
        let sides = |cell: usize| {
            let corners = mesh.cells().of(cell as u32).iter();
            let corners = corners.map(|&at| mesh.positions()[at as usize].truncate().as_dvec2());
            corners.clone().zip(corners.cycle().skip(1)).map(|(a, b)| [a, b])
        };
        let middle = (0..ids.len()).map(center).sum::<DVec2>() / ids.len() as f64;
        let mut near: Vec<usize> = (0..ids.len()).collect();
        near.sort_by(|&a, &b| center(a).distance(middle).total_cmp(&center(b).distance(middle)));
        let range = center(near[near.len().min(900) / 3]).distance(middle) * 0.987;
        near.truncate(600);

        // Each side that is a wall, and the cell that it belongs to if that is one.
        let mut walls = Vec::new();
        for &cell in &near[1..] {
            let other = kind.grid.cell_neighbors(ids[cell]).unwrap().next().unwrap();
            if random.below(16) == 0 || cell == near[5] {
                map.set_wall(ids[cell], true).unwrap();
                walls.extend(sides(cell).map(|side| (side, Some(cell))));
            } else if random.below(24) == 0 && other != CellId::NONE {
                map.set_edge_wall(ids[cell], other, true).unwrap();
                walls.extend(sides(cell).take(1).map(|side| (side, None)));
            }
        }
        let mut points = vec![DVec3::ZERO; ids.len()];
        kind.grid.cell_points(&ids, &mut points).unwrap();
        let finite = map.around(points[near[0]], 2.0 * range).unwrap();

        let mut counts = [0; 2];
        for from in [near[0], near[5]] {
            let found = sight.cells_infinite(&map, ids[from], range, view).unwrap().to_vec();
            let seen = BTreeSet::from_iter(found.iter().copied());
            assert!(seen.len() == found.len() && seen.contains(&ids[from]), "{name}");
            let start = finite.index_of_cell(ids[from]).unwrap().unwrap();
            let same = sight.cells(&finite, start, range, view).unwrap().iter();
            let same: BTreeSet<_> = same.map(|&cell| finite.id_of_cell(cell).unwrap()).collect();

            for to in (0..ids.len()).filter(|&to| to != from) {
                let (is_seen, is_wall) = (seen.contains(&ids[to]), map.is_wall(ids[to]));
                if center(to).distance(center(from)) > range {
                    assert!(!is_seen || center(to).distance(center(from)) < range + 1e-3, "{name}");
                    continue;
                }
                let room = |end: DVec2| {
                    let others =
                        walls.iter().filter(|(_, cell)| ![Some(from), Some(to)].contains(cell));
                    others.map(|&(side, _)| apart([center(from), end], side)).fold(1.0, f64::min)
                };
                let middles = sides(to).filter(|_| is_wall).map(|[a, b]| room(a.midpoint(b)));
                let most = middles.fold(room(center(to)), f64::max);
                if !(TOUCH..100.0 * TOUCH).contains(&most) {
                    assert_eq!(is_seen, most > TOUCH, "{name}: {from} to {to}, {most}");
                    assert_eq!(same.contains(&ids[to]), is_seen, "{name}: {from} to {to}, finite");
                    counts[usize::from(is_seen)] += 1;
                }
                if !is_wall {
                    assert_eq!(map.sees(points[to], points[from], view), Ok(is_seen), "{name}");
                }
                if !is_wall && from == near[0] && to % 16 == 0 {
                    let back = sight.cells_infinite(&map, ids[to], range, view).unwrap();
                    assert_eq!(back.contains(&ids[from]), is_seen, "{name}: {to} to {from}");
                }
            }
        }
        assert!(counts[0] > 0 && counts[1] > 5, "{name}: {counts:?}");
    }
}
