//! Every step of a map in a list, and a plain Dijkstra over it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use quadrille::Random;
use quadrille::path::Slopes;

/// For each cell, the cheapest step to each other.
pub struct Steps(pub Vec<BTreeMap<u32, f64>>);

impl Steps {
    pub fn new(cells: usize) -> Self {
        Self(vec![BTreeMap::new(); cells])
    }

    pub fn add(&mut self, from: u32, to: u32, cost: f64) {
        if cost.is_finite() {
            let least = self.0[from as usize].entry(to).or_insert(cost);
            *least = least.min(cost);
        }
    }

    pub fn all(&self) -> impl Iterator<Item = (u32, u32, f64)> {
        self.0
            .iter()
            .zip(0..)
            .flat_map(|(row, from)| row.iter().map(move |(&to, &cost)| (from, to, cost)))
    }

    pub fn reversed(&self) -> Self {
        let mut back = Self::new(self.0.len());
        self.all().for_each(|(from, to, cost)| back.add(to, from, cost));
        back
    }

    /// The cost from the nearest source to each cell, by a way that enters none of `walls`.
    pub fn costs(&self, sources: &[u32], walls: &[bool]) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; self.0.len()];
        let mut heap: BinaryHeap<_> = sources.iter().map(|&cell| Reverse((0, cell))).collect();
        while let Some(Reverse((bits, cell))) = heap.pop() {
            if costs[cell as usize].is_infinite() && !walls[cell as usize] {
                let cost = f64::from_bits(bits);
                costs[cell as usize] = cost;
                let row = self.0[cell as usize].iter();
                heap.extend(row.map(|(&next, step)| Reverse(((cost + step).to_bits(), next))));
            }
        }
        costs
    }

    /// The cost of a path, which must be legal.
    #[track_caller]
    pub fn walk(&self, cells: &[u32]) -> f64 {
        let step =
            |at: &[u32]| *self.0[at[0] as usize].get(&at[1]).expect("a step that the map has");
        cells.windows(2).map(step).sum()
    }
}

/// What lies between the cells of a model.
#[derive(Default)]
pub struct Rules {
    pub fences: BTreeSet<[u32; 2]>,
    pub costs: BTreeMap<[u32; 2], f32>,
    pub links: BTreeMap<[u32; 2], f32>,
    pub slopes: Slopes,
}

/// A change of those, for a map to make too.
pub enum Edit {
    Fence([u32; 2], bool),
    Cost([u32; 2], f32),
    Link([u32; 2], f32),
}

impl Rules {
    /// Changes an edge between two neighbors or a link to a far cell, where a step costs about `usual`.
    pub fn change(
        &mut self,
        random: &mut Random,
        [cell, beside, far]: [u32; 3],
        usual: f32,
    ) -> Edit {
        let (edge, cost) = ([cell, beside], usual * [0.0, 0.3, 2.0, 9.0][random.below(4) as usize]);
        let old_link = self.links.keys().nth(random.below(8) as usize).copied();
        match (random.below(12), old_link) {
            (0, _) if far != cell => {
                self.links.insert([cell, far], cost);
                Edit::Link([cell, far], cost)
            }
            (1, Some(ends)) if random.below(3) == 0 => {
                self.links.remove(&ends);
                Edit::Link(ends, f32::INFINITY)
            }
            (kind @ ..8, _) => {
                let cost = if kind < 5 { f32::INFINITY } else { cost };
                self.costs.insert(edge, cost);
                Edit::Cost(edge, cost)
            }
            _ => {
                let pair = [cell.min(beside), cell.max(beside)];
                Edit::Fence(edge, !self.fences.remove(&pair) && self.fences.insert(pair))
            }
        }
    }

    pub fn edge(&self, from: u32, to: u32) -> f64 {
        match self.fences.contains(&[from.min(to), from.max(to)]) {
            true => f64::INFINITY,
            false => self.costs.get(&[from, to]).map_or(0.0, |&cost| cost.into()),
        }
    }

    pub fn slope(&self, rise: f64, run: f64) -> f64 {
        let Slopes { max_up, max_down, up_cost, down_cost } = self.slopes;
        match rise / run > max_up.into() || -rise / run > max_down.into() {
            true => f64::INFINITY,
            false => rise.max(0.0) * f64::from(up_cost) - rise.min(0.0) * f64::from(down_cost),
        }
    }
}

#[track_caller]
pub fn assert_near(ours: f64, right: f64, share: f64) {
    assert!(
        ours == right || (right.is_finite() && (ours - right).abs() <= share * right),
        "{ours} is not {right}"
    );
}
