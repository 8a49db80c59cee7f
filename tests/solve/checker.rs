//! Checks of solutions, from the tiles' descriptions alone.

use std::collections::HashMap;
#[cfg(feature = "io")]
use std::collections::HashSet;

use quadrille::{CellId, Grid};

use crate::sets::Set;

/// What a variant shows on each side of its cell.
pub fn shown(set: &Set, variant: u32) -> Vec<char> {
    let about = &set.rules.variants()[variant as usize];
    let mut sides: Vec<char> = set.name(variant).chars().collect();
    sides.rotate_right(about.turns as usize);
    if about.mirrored {
        sides[1..].reverse();
        sides = sides.into_iter().map(flipped).collect();
    }
    sides
}

pub fn flipped(label: char) -> char {
    match label {
        '>' => '<',
        '<' => '>',
        other => other,
    }
}

/// Holds that all neighbors among `cells` fit, and gives the number of road networks.
#[track_caller]
pub fn check(set: &Set, grid: &Grid, cells: &[CellId], variants: &[u32]) -> usize {
    assert_eq!(cells.len(), variants.len());
    let sides: HashMap<_, _> =
        cells.iter().zip(variants).map(|(&id, &it)| (id, shown(set, it))).collect();
    let mut roads: HashMap<CellId, Vec<CellId>> = HashMap::new();
    for (&cell, own) in &sides {
        assert_eq!(own.len(), grid.cell_across(cell).unwrap().len());
        for (&label, edge) in own.iter().zip(grid.cell_across(cell).unwrap()) {
            if let Some(other) = sides.get(&edge.cell) {
                assert_eq!(
                    flipped(label),
                    other[edge.side as usize],
                    "{cell} beside {}",
                    edge.cell
                );
            }
            if label == 'r' {
                roads.entry(cell).or_default().push(edge.cell);
            }
        }
    }
    let mut networks = 0;
    while let Some(&first) = roads.keys().next() {
        let mut stack = vec![first];
        while let Some(cell) = stack.pop() {
            stack.extend(roads.remove(&cell).unwrap_or_default());
        }
        networks += 1;
    }
    networks
}

/// The cells of a rectangle of squares, to [`check`] them by.
pub fn squares([columns, rows]: [u32; 2]) -> (Grid, Vec<CellId>) {
    let grid = quadrille::grid::SquareGrid::rectangle(columns, rows, 1.0).unwrap().grid().unwrap();
    (grid, (0..columns * rows).map(|cell| CellId::new(0, 0, cell)).collect())
}

/// The pairs of an XML file, worked out with the tables of its format's definition.
#[cfg(feature = "io")]
pub struct Listed {
    /// Each name that a solution may hold, and its number.
    pub numbers: HashMap<String, usize>,
    pub beside: HashSet<(usize, usize)>,
    /// The lower, and the upper.
    pub stacked: HashSet<(usize, usize)>,
}

#[cfg(feature = "io")]
impl Listed {
    pub fn new(xml: &str) -> Self {
        let document = roxmltree::Document::parse(xml).unwrap();
        let all = |tag, parent| {
            let within = move |node: &roxmltree::Node| node.parent().unwrap().has_tag_name(parent);
            document.descendants().filter(move |node| node.has_tag_name(tag)).filter(within)
        };
        let (mut numbers, mut turn, mut mirror) = (HashMap::new(), Vec::new(), Vec::new());
        for tile in all("tile", "tiles") {
            let (turned, mirrored): (&[usize], &[usize]) = match tile.attribute("symmetry") {
                Some("L") => (&[1, 2, 3, 0], &[1, 0, 3, 2]),
                Some("T") => (&[1, 2, 3, 0], &[0, 3, 2, 1]),
                Some("I") => (&[1, 0], &[0, 1]),
                Some("\\") => (&[1, 0], &[1, 0]),
                Some("F") => (&[1, 2, 3, 0, 7, 4, 5, 6], &[4, 5, 6, 7, 0, 1, 2, 3]),
                _ => (&[0], &[0]),
            };
            let (first, name) = (turn.len(), tile.attribute("name").unwrap());
            turn.extend(turned.iter().map(|to| first + to));
            mirror.extend(mirrored.iter().map(|to| first + to));
            numbers.insert(name.to_owned(), first);
            for number in 0..8 {
                let turned = (0..number % 4).fold(first, |at, _| turn[at]);
                numbers.insert(
                    format!("{name} {number}"),
                    if number < 4 { turned } else { mirror[turned] },
                );
            }
        }
        let mut beside = HashSet::new();
        for pair in all("neighbor", "neighbors") {
            let [left, right] = ["left", "right"].map(|key| numbers[pair.attribute(key).unwrap()]);
            for (left, right) in [(left, right), (turn[turn[right]], turn[turn[left]])] {
                beside.extend([(left, right), (mirror[right], mirror[left])]);
            }
        }
        let stacked = beside.iter().map(|&(left, right)| (turn[left], turn[right])).collect();
        Self { numbers, beside, stacked }
    }

    /// The number of neighbors that break a rule.
    pub fn broken(&self, tiles: &[usize], columns: usize, [wrap_x, wrap_y]: [bool; 2]) -> usize {
        let broken = |(at, &tile): (usize, &usize)| {
            let (right, below) =
                (at - at % columns + (at + 1) % columns, (at + columns) % tiles.len());
            usize::from((wrap_x || right > at) && !self.beside.contains(&(tile, tiles[right])))
                + usize::from(
                    (wrap_y || below > at) && !self.stacked.contains(&(tiles[below], tile)),
                )
        };
        tiles.iter().enumerate().map(broken).sum()
    }
}
