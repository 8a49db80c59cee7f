//! Which faces may meet.
//!
//! A *look* is what a tile shows on its bottom, its top or its side 0 in one transform. Any other side
//! shows the look of the transform that turns it to side 0, so a pair holds in every turn.

use foldhash::HashMap;

use super::rules::Names;
use super::sockets::Shown;
use super::symmetry::Transform;
use super::tile::{BELOW, FIRST_SIDE, face_of};
use crate::{Csr, NONE, Result, check, limits, memory};

/// Two tiles, each with a transform and a side.
pub(super) struct Pair {
    pub ends: [(u32, Transform, u32); 2],
    pub joined: bool,
}

#[derive(Clone, Copy)]
struct Look {
    socket: u32,
    /// The socket that it meets.
    mate: u32,
    joined: bool,
}

pub(super) struct Meetings<'a> {
    names: &'a Names,
    /// Each tile's first look. It has three for each transform.
    starts: Vec<u32>,
    looks: Vec<Look>,
    /// The looks that each is paired with.
    listed: Csr,
}

impl<'a> Meetings<'a> {
    pub fn new(names: &'a Names, shown: &[Vec<Shown>], pairs: &[Pair]) -> Result<Self> {
        let (mut starts, mut looks) = (memory::with_capacity(shown.len())?, Vec::new());
        for (tile, shown) in names.tiles.iter().zip(shown) {
            starts.push(looks.len() as u32);
            for (transform, &[bottom, top, side]) in Transform::all(tile.sides).zip(shown) {
                let mate = shown[transform.mirror().number()][2];
                for (socket, mate) in [(bottom, bottom), (top, top), (side, mate)] {
                    memory::push(&mut looks, Look { socket, mate, joined: false })?;
                }
            }
        }
        let mut meetings = Self { names, starts, looks, listed: Csr::default() };
        let mut listed = Vec::new();
        for Pair { ends, joined } in pairs {
            let (sides, upright) = (ends[0].1.sides, ends[0].2 >= BELOW);
            ensure!(
                !upright || sides == ends[1].1.sides,
                "{:?} cannot stand on {:?}, which has another number of sides",
                names.tiles[ends[0].0 as usize].name,
                names.tiles[ends[1].0 as usize].name
            );
            for both in Transform::all(sides).filter(|both| upright || both.turns == 0) {
                let [first, second] = ends.map(|(tile, transform, side)| match upright {
                    true => meetings.look(tile, transform.then(both), face_of(side)),
                    false => {
                        let front = transform.facing(side);
                        let front = if both.mirrored { front.mirror() } else { front };
                        meetings.look(tile, front, FIRST_SIDE)
                    }
                });
                for (look, other) in [(first, second), (second, first)] {
                    meetings.looks[look as usize].joined |= joined;
                    memory::push(&mut listed, (look, other, *joined))?;
                }
            }
        }
        let is_free = |look: u32| !meetings.is_joined(look);
        listed.retain(|&(look, other, joined)| joined || is_free(look) && is_free(other));
        listed.sort_unstable();
        listed.dedup();
        let listed = listed.iter().map(|&(look, other, _)| (look, other));
        meetings.listed = Csr::grouped(meetings.looks.len(), listed)?;
        Ok(meetings)
    }

    pub fn look(&self, tile: u32, transform: Transform, face: usize) -> u32 {
        let front = transform.facing(face.saturating_sub(FIRST_SIDE) as u32);
        let first = self.names.tiles[tile as usize].first_alike[front.number()];
        self.starts[tile as usize] + 3 * u32::from(first) + face.min(FIRST_SIDE) as u32
    }

    pub fn is_joined(&self, look: u32) -> bool {
        self.looks[look as usize].joined
    }

    /// The socket by which a look meets others. A top or a bottom that is in a pair has none.
    pub fn socket(&self, look: u32) -> u32 {
        let paired_end = (look as usize % 3) < FIRST_SIDE && !self.listed.of(look).is_empty();
        if paired_end || self.is_joined(look) { NONE } else { self.looks[look as usize].socket }
    }

    /// Replaces looks with classes of those that meet the same, and lists the classes that each meets.
    pub fn classify(&self, shown: &mut [u32]) -> Result<Vec<Vec<u32>>> {
        let (mut numbers, mut models) = (HashMap::default(), Vec::new());
        let mut class_of = memory::filled(self.looks.len(), NONE)?;
        let mut by_socket: HashMap<(u32, u32), Vec<u32>> = HashMap::default();
        for look in shown.iter_mut().filter(|look| **look != NONE) {
            let (class, socket) = (&mut class_of[*look as usize], (*look % 3, self.socket(*look)));
            if *class == NONE {
                memory::reserve_table(&mut numbers, 1)?;
                *class =
                    *numbers.entry((socket, self.listed.of(*look))).or_insert(models.len() as u32);
            }
            if *class as usize == models.len() {
                check::count("different sides of tiles", models.len() + 1, limits::MAX_SIDE_KINDS)?;
                memory::push(&mut models, *look)?;
                memory::push(by_socket.entry(socket).or_default(), *class)?;
            }
            *look = *class;
        }
        let mut partners = memory::with_capacity(models.len())?;
        for look in models {
            let listed = self.listed.of(look).iter().map(|&other| class_of[other as usize]);
            let mut classes = memory::collect(listed)?;
            classes.retain(|&class| class != NONE);
            // A bottom meets a top, a top a bottom, and a side a side.
            let mate = ([1, 0, 2][look as usize % 3], self.looks[look as usize].mate);
            if let Some(mates) = by_socket.get(&mate).filter(|_| self.socket(look) != NONE) {
                memory::reserve(&mut classes, mates.len())?;
                classes.extend(mates);
            }
            classes.sort_unstable();
            classes.dedup();
            partners.push(classes);
        }
        Ok(partners)
    }
}
