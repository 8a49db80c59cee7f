//! Joining caves with tunnels.

use super::Caves;
use crate::{Csr, NONE, Result, memory};

/// Which tiles share an edge.
pub(super) trait Links {
    fn each_neighbor(&self, tile: u32, visit: impl FnMut(u32));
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
}

impl Links for Csr {
    #[inline(always)]
    fn each_neighbor(&self, tile: u32, visit: impl FnMut(u32)) {
        self.of(tile).iter().copied().for_each(visit);
    }
}

/// Opens rock until the open tiles are connected.
///
/// Every cave grows into the rock at the same pace. Where two meet that are not yet joined, the
/// ways that they came by are opened. So the shortest tunnels come first, and the time is linear.
pub(super) fn connect(tiles: &mut [u8], links: &impl Links) -> Result<()> {
    // Open tiles form a forest with a tree for each cave. Rock joins the first to reach it.
    let mut parents = memory::filled(tiles.len(), NONE)?;
    let mut front = memory::with_capacity(tiles.len())?;
    let mut caves = 0usize;
    for tile in (0..tiles.len() as u32).filter(|&tile| tiles[tile as usize] == Caves::OPEN) {
        let (mut own, mut by_rock) = (tile, false);
        parents[tile as usize] = tile;
        caves += 1;
        links.each_neighbor(tile, |other| {
            if tiles[other as usize] != Caves::OPEN {
                by_rock = true;
            } else if other < tile && parents[other as usize] != own {
                let other = root(&mut parents, other);
                caves -= usize::from(other != own);
                own = join(&mut parents, own, other);
            }
        });
        if by_rock {
            front.push(tile);
        }
    }

    let mut came_from: Vec<u32> = memory::zeroed(tiles.len())?;
    let mut done = 0;
    while caves > 1 && done < front.len() {
        let tile = front[done];
        done += 1;
        let mut own = root(&mut parents, tile);
        links.each_neighbor(tile, |other| {
            if parents[other as usize] == NONE {
                (parents[other as usize], came_from[other as usize]) = (own, tile);
                front.push(other);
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
    }
    if caves > 1 {
        keep_largest(tiles, &mut parents, &mut came_from);
    }
    Ok(())
}

/// Fills all caves but one, where no tunnel can lead from one to another.
fn keep_largest(tiles: &mut [u8], parents: &mut [u32], sizes: &mut [u32]) {
    sizes.fill(0);
    for tile in (0..tiles.len()).filter(|&tile| tiles[tile] == Caves::OPEN) {
        sizes[root(parents, tile as u32) as usize] += 1;
    }
    let largest = (0..sizes.len() as u32).max_by_key(|&cave| sizes[cave as usize]);
    for (value, tile) in tiles.iter_mut().zip(0..) {
        if *value == Caves::OPEN && Some(root(parents, tile)) != largest {
            *value = Caves::ROCK;
        }
    }
}

#[inline]
fn root(parents: &mut [u32], mut tile: u32) -> u32 {
    while parents[tile as usize] != tile {
        let above = parents[parents[tile as usize] as usize];
        parents[tile as usize] = above;
        tile = above;
    }
    tile
}

/// Makes one tree of two roots, and gives its root.
#[inline]
fn join(parents: &mut [u32], first: u32, second: u32) -> u32 {
    parents[first.max(second) as usize] = first.min(second);
    first.min(second)
}
