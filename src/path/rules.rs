//! What lies between two cells: a wall on their edge, a cost for crossing it, or a link.

use std::fmt::Display;

use crate::{Result, memory};

/// A step that the user added, such as a ladder or a portal. It leads one way.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Link<Cell = u32> {
    /// Where it starts.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// The whole cost of taking it.
    pub cost: f32,
}

/// One of the numbers that a pair of cells has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Between {
    /// 1 for a wall on their edge, and otherwise 0.
    Wall,
    /// What crossing that edge adds to a step.
    Cost,
    /// The cost of a link; infinite if there is none.
    Link,
}

impl Between {
    /// Its value at first.
    pub(super) fn unset(self) -> f32 {
        if self == Self::Link { f32::INFINITY } else { 0.0 }
    }

    /// Refuses a value that this cannot have, and gives the one to keep.
    pub(super) fn check<C: Display + PartialEq>(
        self,
        [from, to]: [C; 2],
        value: f32,
    ) -> Result<f32> {
        ensure!(from != to, "both cells are {from}; an edge or a link joins two different cells");
        match self {
            Self::Wall => {
                ensure!(
                    value == 0.0 || value == 1.0,
                    "the wall between cells {from} and {to} is {value:?}; it must be 0 or 1"
                );
            }
            Self::Cost | Self::Link => {
                ensure!(
                    value >= 0.0,
                    "the cost from cell {from} to {to} is {value:?}; it must be 0 or more, or infinity \
                 where there is no way"
                );
            }
        }
        Ok(value.abs())
    }
}

#[cold]
pub(super) fn no_edge([from, to]: [impl Display; 2]) -> crate::Error {
    invalid!("cells {from} and {to} share no edge; name two neighbors, or add a link")
}

/// What lies between a cell and one other. Each array has the way out and then the way in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Rule {
    pub other: u32,
    pub wall: bool,
    pub costs: [f32; 2],
    pub links: [f32; 2],
}

impl Rule {
    fn plain(other: u32) -> Self {
        Self { other, wall: false, costs: [0.0; 2], links: [f32::INFINITY; 2] }
    }

    /// The value on the way out.
    pub fn get(self, what: Between) -> f32 {
        match what {
            Between::Wall => u8::from(self.wall).into(),
            Between::Cost => self.costs[0],
            Between::Link => self.links[0],
        }
    }
}

/// The rules of a finite map. Both cells of a pair hold theirs, so it can be searched backward.
#[derive(Debug, Default)]
pub(super) struct Rules {
    /// For each cell, the number of its list from 1, or 0. Empty until a rule is set.
    slots: Vec<u32>,
    /// Each is sorted by the other cell.
    lists: Vec<Vec<Rule>>,
    count: usize,
}

impl Rules {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    pub fn of(&self, cell: u32) -> &[Rule] {
        match self.slots.get(cell as usize) {
            None | Some(0) => &[],
            Some(&slot) => &self.lists[slot as usize - 1],
        }
    }

    #[inline]
    pub fn get(&self, cell: u32, other: u32) -> Rule {
        let list = self.of(cell);
        list.binary_search_by_key(&other, |rule| rule.other)
            .map_or(Rule::plain(other), |at| list[at])
    }

    /// Sets one value on a map of `cells` cells. A failure changes none.
    pub fn set(&mut self, cells: usize, what: Between, pair: [u32; 2], value: f32) -> Result<()> {
        if self.slots.is_empty() {
            self.slots = memory::zeroed(cells)?;
        }
        for cell in pair.map(|cell| cell as usize) {
            if self.slots[cell] == 0 {
                memory::push(&mut self.lists, Vec::new())?;
                self.slots[cell] = self.lists.len() as u32;
            }
            memory::reserve(&mut self.lists[self.slots[cell] as usize - 1], 1)?;
        }
        for way in 0..2 {
            let (cell, other) = (pair[way], pair[1 - way]);
            let list = &mut self.lists[self.slots[cell as usize] as usize - 1];
            let at = list.binary_search_by_key(&other, |rule| rule.other).unwrap_or_else(|at| {
                list.insert(at, Rule::plain(other));
                self.count += 1;
                at
            });
            match what {
                Between::Wall => list[at].wall = value != 0.0,
                Between::Cost => list[at].costs[way] = value,
                Between::Link => list[at].links[way] = value,
            }
            if list[at] == Rule::plain(other) {
                list.remove(at);
                self.count -= 1;
            }
        }
        Ok(())
    }
}
