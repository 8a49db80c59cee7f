//! Joining caves with tunnels.

use std::ops::Range;

use super::Caves;
use crate::base::forest::{join, root};
use crate::{Csr, NONE, Result, memory};

/// Which tiles share an edge.
pub(super) trait Links {
    fn each_neighbor(&self, tile: u32, visit: impl FnMut(u32));

    /// The run of open tiles from `first` on, in which each shares an edge with the next.
    fn run_from(&self, tiles: &[u8], first: u32) -> Range<u32>;

    /// Visits an open tile of each earlier run that shares an edge with `run`.
    fn each_earlier(&self, tiles: &[u8], run: Range<u32>, visit: impl FnMut(u32));
}

pub(super) struct Rectangle {
    pub width: u32,
    pub height: u32,
}

impl Links for Rectangle {
    #[inline(always)]
    fn each_neighbor(&self, tile: u32, mut visit: impl FnMut(u32)) {
        let Self { width, height } = *self;
        let (x, y) = (tile % width, tile / width);
        let sides = [
            (x > 0, -1),
            (x + 1 < width, 1),
            (y > 0, -(width as i32)),
            (y + 1 < height, width as i32),
        ];
        for (inside, step) in sides {
            if inside {
                visit(tile.wrapping_add_signed(step));
            }
        }
    }

    #[inline(always)]
    fn run_from(&self, tiles: &[u8], first: u32) -> Range<u32> {
        first..find(tiles, first..first - first % self.width + self.width, Caves::ROCK)
    }

    #[inline(always)]
    fn each_earlier(&self, tiles: &[u8], run: Range<u32>, mut visit: impl FnMut(u32)) {
        let Some(start) = run.start.checked_sub(self.width) else { return };
        let end = run.end - self.width;
        let mut above = find(tiles, start..end, Caves::OPEN);
        while above < end {
            visit(above);
            above = find(tiles, find(tiles, above..end, Caves::ROCK)..end, Caves::OPEN);
        }
    }
}

impl Links for Csr {
    #[inline(always)]
    fn each_neighbor(&self, tile: u32, visit: impl FnMut(u32)) {
        self.of(tile).iter().copied().for_each(visit);
    }

    #[inline(always)]
    fn run_from(&self, _: &[u8], first: u32) -> Range<u32> {
        first..first + 1
    }

    #[inline(always)]
    fn each_earlier(&self, tiles: &[u8], run: Range<u32>, visit: impl FnMut(u32)) {
        let is_earlier = |&other: &u32| other < run.start && tiles[other as usize] == Caves::OPEN;
        self.of(run.start).iter().copied().filter(is_earlier).for_each(visit);
    }
}

/// The first tile `within` a range that has `value`, or else the end of the range.
#[inline(always)]
fn find(tiles: &[u8], within: Range<u32>, value: u8) -> u32 {
    let searched = &tiles[within.start as usize..within.end as usize];
    within.start + searched.iter().position(|&tile| tile == value).unwrap_or(searched.len()) as u32
}

/// Opens rock until the open tiles are connected.
///
/// Every cave but the largest grows into the rock at the same pace. Where it meets another, the
/// ways that they came by are opened. So the shortest tunnels come first, and the time is linear.
pub(super) fn connect(tiles: &mut [u8], links: &impl Links) -> Result<()> {
    let (mut parents, runs) = find_caves(tiles, links)?;
    let mut sizes = memory::zeroed(tiles.len())?;
    let Some(mut largest) = largest_cave(runs.iter().cloned(), &mut parents, &mut sizes) else {
        return Ok(());
    };
    let (mut front, mut caves) = (Vec::new(), 0usize);
    for run in runs {
        let cave = root(&mut parents, run.start);
        caves += usize::from(cave == run.start);
        if cave != largest {
            memory::reserve(&mut front, run.len())?;
            front.extend(run);
        }
    }

    // Rock joins the tree of the first cave to reach it.
    let (mut came_from, mut done) = (sizes, 0);
    while caves > 1 && done < front.len() {
        let tile = front[done];
        done += 1;
        let (mut own, mut room) = (root(&mut parents, tile), Ok(()));
        largest = root(&mut parents, largest);
        if own == largest {
            continue;
        }
        links.each_neighbor(tile, |other| {
            if parents[other as usize] == NONE {
                (parents[other as usize], came_from[other as usize]) = (own, tile);
                memory::push(&mut front, other).unwrap_or_else(|error| room = Err(error));
            } else if parents[other as usize] != own {
                let theirs = root(&mut parents, other);
                if theirs != own {
                    own = join(&mut parents, own, theirs);
                    caves -= 1;
                    for mut at in [tile as usize, other as usize] {
                        while std::mem::replace(&mut tiles[at], Caves::OPEN) != Caves::OPEN {
                            at = came_from[at] as usize;
                        }
                    }
                }
            }
        });
        room?;
    }
    if caves > 1 {
        keep_largest(tiles, &mut parents, &mut came_from);
    }
    Ok(())
}

/// The parent of each open tile in a forest with a tree for each cave, and the runs of open tiles.
fn find_caves(tiles: &[u8], links: &impl Links) -> Result<(Vec<u32>, Vec<Range<u32>>)> {
    let (mut parents, mut runs) = (memory::filled(tiles.len(), NONE)?, Vec::new());
    let end = tiles.len() as u32;
    let mut first = find(tiles, 0..end, Caves::OPEN);
    while first < end {
        let (run, mut own) = (links.run_from(tiles, first), first);
        links.each_earlier(tiles, run.clone(), |other| {
            let theirs = root(&mut parents, other);
            own = join(&mut parents, own, theirs);
        });
        parents[run.start as usize..run.end as usize].fill(own);
        first = find(tiles, run.end..end, Caves::OPEN);
        memory::push(&mut runs, run)?;
    }
    Ok((parents, runs))
}

/// The root of the cave that has most of the tiles of `runs`. `sizes` starts as zeros.
fn largest_cave(
    runs: impl Iterator<Item = Range<u32>>,
    parents: &mut [u32],
    sizes: &mut [u32],
) -> Option<u32> {
    let grown = runs.map(|run| {
        let cave = root(parents, run.start);
        sizes[cave as usize] += run.len() as u32;
        (sizes[cave as usize], cave)
    });
    grown.max().map(|(_, cave)| cave)
}

/// Fills all caves but one, where no tunnel can lead from one to another.
fn keep_largest(tiles: &mut [u8], parents: &mut [u32], sizes: &mut [u32]) {
    sizes.fill(0);
    let open = (0..tiles.len() as u32).filter(|&tile| tiles[tile as usize] == Caves::OPEN);
    let largest = largest_cave(open.map(|tile| tile..tile + 1), parents, sizes);
    for (value, tile) in tiles.iter_mut().zip(0..) {
        if *value == Caves::OPEN && Some(root(parents, tile)) != largest {
            *value = Caves::ROCK;
        }
    }
}
