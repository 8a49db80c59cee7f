//! The tiles that are parts of pieces, sorted by the sides that they show.
//!
//! A side of a part is *odd* if it differs from that of the plain tiles which the part replaces. Only
//! another part can meet it.

use foldhash::HashMap;
use glam::Vec3;

use super::catalog::{Catalog, Choice, Room};
use super::class::Turn;
use super::name::TileName;
use super::pattern::Pattern;
use super::rim::rim;
use super::sides::{Rims, View, add_rims, mate};
use crate::base::random::hash;
use crate::solve::{CubeShape, CubeShapes, Lot, Sockets};
use crate::{Mesh, NONE, Result, memory};

/// A part in one turn.
#[derive(Debug)]
pub(super) struct Part {
    pub choice: Choice,
    /// The set of kinds whose tiles it replaces. A trim has none.
    pub replaces: u32,
    /// Its number among the solver's shapes. Parts with the same odd sides and odds share one.
    pub shape: u32,
    /// The corners that all its odd sides touch, as bits.
    pub anchors: u8,
    pub odds: f32,
}

#[derive(Debug)]
pub(super) struct Parts {
    all: Vec<Part>,
    pub shapes: CubeShapes,
}

impl Parts {
    /// `tile` gives the name and the mesh of each of `count` tiles.
    pub fn new<'a>(
        catalog: &Catalog,
        count: u32,
        tile: impl Fn(u32) -> (&'a TileName, &'a Mesh),
    ) -> Result<Self> {
        let (mut sockets, mut numbers) = (Sockets::default(), HashMap::default());
        let (mut all, mut shapes) = (Vec::new(), Vec::new());
        for index in 0..count {
            let (name, mesh) = tile(index);
            let Some(odds) = name.odds() else { continue };
            let replaces = if name.is_trim() { 0 } else { name.subject() };
            let (edges, plain) = (rim(mesh)?, plain_rims(catalog, name, replaces, &tile)?);
            let (mut own, mut odd) = (Rims::default(), [false; 6]);
            add_rims(&edges, Turn::default(), &mut own)?;
            for ((odd, own), plain) in odd.iter_mut().zip(own).zip(plain) {
                *odd = sockets.profile(own)? != sockets.profile(plain)?;
            }
            for turn in Turn::all(true) {
                let mut rims = Rims::default();
                add_rims(&edges, turn, &mut rims)?;
                let (mut faces, mut anchors, mut name_bits) = ([None; 6], u8::MAX, 0u64);
                for face in (0..6).filter(|&face| odd[face]).map(|face| turned(face, turn)) {
                    let points = std::mem::take(&mut rims[face]);
                    name_bits = name_bits.wrapping_add(hash(face as u64, outline_bits(&points)?));
                    let mate = sockets.profile(mate(face, &points)?)?;
                    faces[face] = Some([sockets.profile(points)?, mate]);
                    anchors &= View::FACES[face].corners();
                }
                memory::reserve_table(&mut numbers, 1)?;
                memory::reserve(&mut shapes, 1)?;
                let shape = *numbers.entry((faces, odds.to_bits())).or_insert_with(|| {
                    let lot = Lot::new(hash(name_bits, odds.to_bits().into()), odds);
                    shapes.push(CubeShape { faces, lot });
                    shapes.len() as u32
                });
                let choice = Choice::new(index, name, (Pattern::new(name, turn), turn));
                // A symmetric part is the same in several of its turns, which were added just before.
                let repeats = |other: &Part| {
                    (other.choice.tile, other.choice.pattern, other.shape)
                        == (index, choice.pattern, shape)
                };
                if !all.iter().rev().take(7).any(repeats) {
                    memory::push(&mut all, Part { choice, replaces, shape, anchors, odds })?;
                }
            }
        }
        Ok(Self { all, shapes: CubeShapes::new(&shapes)? })
    }

    pub fn all(&self) -> &[Part] {
        &self.all
    }

    /// The parts that fit a room's corners. One for any level does not replace a tile for that level.
    #[inline]
    pub fn fitting<'a>(
        &'a self,
        catalog: &'a Catalog,
        room: Room,
    ) -> impl Iterator<Item = &'a Part> {
        let all = if room.kinds.takes_parts() { &self.all[..] } else { &[] };
        all.iter().filter(move |part| {
            let plain = || catalog.find(room.kinds.only(part.replaces), room);
            part.choice.fits(room)
                && (part.choice.level.is_some() || plain().is_none_or(|it| it.level.is_none()))
        })
    }
}

/// The face of the cell that a face of the tile lands on.
fn turned(face: usize, turn: Turn) -> usize {
    face.checked_sub(2).map_or(face, |side| 2 + turn.corner(side + usize::from(turn.mirrored)))
}

/// What the tiles that a part replaces would show.
fn plain_rims<'a>(
    catalog: &Catalog,
    name: &TileName,
    replaces: u32,
    tile: &impl Fn(u32) -> (&'a TileName, &'a Mesh),
) -> Result<Rims> {
    let (kinds, mut rims) = (name.kinds().only(replaces), Rims::default());
    let room = Room { kinds, level: name.level().unwrap_or(NONE), random: 0 };
    let mut plain = arrayvec::ArrayVec::<_, 8>::new();
    // Where the set lacks them, every side that the part shows anything on is odd.
    _ = catalog.plain(kinds, room, &mut |index, turn| {
        plain.push((index, turn));
        Ok(())
    });
    for (index, turn) in plain {
        add_rims(&rim(tile(index).1)?, turn, &mut rims)?;
    }
    Ok(rims)
}

/// A hash of some points that their order, their repeats and their last digits do not change.
fn outline_bits(points: &[Vec3]) -> Result<u64> {
    // Modelers like round numbers, so the offset keeps those away from where a step ends.
    let step = |at: f32| (at * 64.0 + 0.371).floor() as i32 as u32 as u64;
    let mut steps = memory::collect(points.iter().map(|at| step(at.x) << 32 | step(at.y)))?;
    steps.sort_unstable();
    steps.dedup();
    Ok(steps.into_iter().fold(0, hash))
}
