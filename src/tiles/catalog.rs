//! Finding the tiles for a cell's corners, where its neighbors have no say.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::class::{LayeredTile, Turn};
use super::kind::{FLAT, Kind, Kinds, SOLID, YARD};
use super::name::{TileName, corner_digits};
use super::pattern::Pattern;
use crate::base::random::hash;
use crate::solve::Lot;
use crate::{NONE, Result, memory};

/// A tile in one turn.
#[derive(Debug, Clone, Copy)]
pub(super) struct Choice {
    pub tile: u32,
    pub turn: Turn,
    pub pattern: Pattern,
    pub level: Option<u32>,
    pub lot: Lot,
}

/// A layered cell, as its tiles see it.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub kinds: Kinds,
    /// The level whose tiles draw it. On a terrain that is not always its own.
    pub level: u32,
    pub random: u64,
}

/// Is given a tile, or [`NONE`] for a quarter of the plain plate, and its turn.
pub(super) trait Lay: FnMut(u32, Turn) -> Result<()> {}

impl<F: FnMut(u32, Turn) -> Result<()>> Lay for F {}

impl Choice {
    pub fn new(tile: u32, name: &TileName, (pattern, turn): (Pattern, Turn)) -> Self {
        let lot = Lot::named(name.as_str(), name.weight());
        Self { tile, turn, pattern, level: name.level(), lot }
    }

    #[inline]
    pub fn fits(&self, room: Room) -> bool {
        self.level.is_none_or(|level| level == room.level) && self.pattern.fits(room.kinds)
    }

    /// Of those that fit, one for the level comes first, then one that names more corners, and then
    /// one that is not mirrored. Among equals each draws its own lot, so a new one takes cells from
    /// the others and moves none between them.
    #[inline]
    pub fn best<'a>(choices: impl IntoIterator<Item = &'a Self>, room: Room) -> Option<&'a Self> {
        choices.into_iter().filter(|choice| choice.fits(room)).max_by_key(|choice| {
            let first = Reverse((choice.lot.wait(room.random), choice.lot.name));
            (choice.level.is_some(), choice.pattern.strictness(), !choice.turn.mirrored, first)
        })
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Catalog {
    /// The tiles that are neither trims nor parts, by the corners that they draw.
    plain: HashMap<Kinds, Vec<Choice>>,
    /// The sets of kinds that some tile draws together, the largest first.
    mixes: Vec<u32>,
    /// The trims that name a solid kind, and those that name only flat ones. Each is sorted by pattern.
    trims: [Vec<(Pattern, Vec<Choice>)>; 2],
    /// The set of kinds that have tiles.
    drawn: u32,
    /// The levels of the tiles that name a yard.
    yard_levels: Vec<Option<u32>>,
}

impl Catalog {
    /// Adds a tile that is no part of a piece. After an error it has not changed what it finds.
    pub fn add(&mut self, tile: u32, name: &TileName) -> Result<()> {
        let (patterns, subject) = (Pattern::all(name), name.subject());
        memory::reserve(&mut self.mixes, 1)?;
        memory::reserve(&mut self.yard_levels, 1)?;
        for &(pattern, _) in &patterns {
            memory::reserve(self.shelf(name, pattern)?, patterns.len())?;
        }
        let first = Choice::new(tile, name, patterns[0]);
        for (pattern, turn) in patterns {
            self.shelf(name, pattern)?.push(Choice { pattern, turn, ..first });
        }
        if name.kinds().present() >> YARD != 0 && !self.yard_levels.contains(&name.level()) {
            self.yard_levels.push(name.level());
        }
        if !name.is_trim() {
            self.drawn |= subject;
            if !subject.is_power_of_two() && !self.mixes.contains(&subject) {
                self.mixes.push(subject);
                self.mixes.sort_unstable_by_key(|&mix| (Reverse(mix.count_ones()), mix));
            }
        }
        Ok(())
    }

    /// The list that a tile with this pattern goes in.
    fn shelf(&mut self, name: &TileName, pattern: Pattern) -> Result<&mut Vec<Choice>> {
        if !name.is_trim() {
            memory::reserve_table(&mut self.plain, 1)?;
            return Ok(self.plain.entry(pattern.kinds.only(name.subject())).or_default());
        }
        let trims = &mut self.trims[usize::from(name.subject() & SOLID == 0)];
        let at = trims.partition_point(|trim| trim.0 < pattern);
        if trims.get(at).is_none_or(|trim| trim.0 != pattern) {
            memory::reserve(trims, 1)?;
            trims.insert(at, (pattern, Vec::new()));
        }
        Ok(&mut trims[at].1)
    }

    #[inline]
    pub fn has_yards(&self, wanted: u32) -> bool {
        self.yard_levels.iter().any(|level| level.is_none_or(|level| level == wanted))
    }

    /// Corners as this set draws them: a solid kind that it has no tile for is a house.
    #[inline]
    pub fn known(&self, kinds: Kinds) -> Kinds {
        match kinds.present() & SOLID & !(self.drawn | 1 << Kind::HOUSE.0) {
            0 => kinds,
            unknown => {
                Kinds(kinds.only(!unknown).0 | Kinds::houses(kinds.only(unknown).states()).0)
            }
        }
    }

    /// The tile that draws the corners `own` of a room.
    #[inline]
    pub fn find(&self, own: Kinds, room: Room) -> Option<&Choice> {
        Choice::best(self.plain.get(&own)?, room)
    }

    /// Lays the tiles of a room's solid blocks, but for the set of kinds that is `done`, and their trims.
    #[inline]
    pub fn solids(&self, room: Room, done: u32, lay: &mut impl Lay) -> Result<()> {
        self.plain(room.kinds.only(SOLID & !done), room, lay)?;
        self.trims(0, room, lay)
    }

    /// Lays the tiles of the flat blocks and the yards at a room's upper corners, and their trims.
    #[inline]
    pub fn flats(&self, room: Room, lay: &mut impl Lay) -> Result<()> {
        if room.kinds.present() & FLAT == 0 {
            return Ok(());
        }
        self.plain(room.kinds.upper().only(FLAT), room, lay)?;
        self.trims(1, room, lay)
    }

    /// Lays a tile for each mix of kinds in `shown` that has one, and for each kind that is left.
    pub fn plain(&self, shown: Kinds, room: Room, lay: &mut impl Lay) -> Result<()> {
        let mut left = shown.present();
        for &mix in &self.mixes {
            if mix & !left == 0
                && let Some(choice) = self.find(shown.only(mix), room)
            {
                lay(choice.tile, choice.turn)?;
                left &= !mix;
            }
        }
        while left != 0 {
            let own = shown.only(1 << left.trailing_zeros());
            left &= left - 1;
            match self.find(own, room) {
                Some(choice) => lay(choice.tile, choice.turn)?,
                None => self.stand_in(own, room, lay)?,
            }
        }
        Ok(())
    }

    /// What draws the corners of one kind that have no tile: nothing, a plate or a house's tile.
    fn stand_in(&self, own: Kinds, room: Room, lay: &mut impl Lay) -> Result<()> {
        let (states, level) = (own.states(), room.level);
        if own.present() >> YARD != 0 || states == u8::MAX {
            return Ok(());
        }
        if own.present() & FLAT != 0 {
            let mut turns = Turn::all(false).filter(|turn| states >> 4 >> turn.rotation & 1 == 1);
            return turns.try_for_each(|turn| lay(NONE, turn));
        }
        let kinds = Kinds::houses(states);
        let choice = self.find(kinds, Room { kinds, ..room }).ok_or_else(|| {
            invalid!(
                "the tile set has no tile {} for level {level}; add it, or any rotation of it",
                corner_digits(LayeredTile::of(states, true).corners)
            )
        })?;
        lay(choice.tile, choice.turn)
    }

    #[inline]
    fn trims(&self, shelf: usize, room: Room, lay: &mut impl Lay) -> Result<()> {
        for (pattern, choices) in self.trims[shelf].iter().filter(|it| it.0.fits(room.kinds)) {
            let room = Room { random: hash(room.random, pattern.bits()), ..room };
            Choice::best(choices, room).map_or(Ok(()), |choice| lay(choice.tile, choice.turn))?;
        }
        Ok(())
    }
}
