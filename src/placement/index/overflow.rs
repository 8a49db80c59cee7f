//! The obstacles that a bucket has no room for.

use foldhash::HashMap;

use crate::{Result, memory};

/// A box within a bucket: how many steps, below 128, it stays from each of the four sides.
pub(super) type Margins = [u8; 4];

/// An obstacle's box within a bucket, and its number.
pub(super) type Entry = (Margins, u32);

/// A list this long is searched from end to end in less time than a table takes to keep.
const SHORT: usize = 64;

/// A list that checks read in a row, and that loses any entry in constant time however long it is.
#[derive(Debug, Clone, Default)]
pub(super) struct Overflow {
    entries: Vec<Entry>,
    /// Where the entries past the first [`SHORT`] are. A tower that is being moved may be listed
    /// twice alike, for a moment, so the key also says which of the two it is.
    places: HashMap<(Entry, bool), u32>,
}

impl Overflow {
    #[inline(always)]
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn push(&mut self, entry: Entry) -> Result<()> {
        memory::reserve(&mut self.entries, 1)?;
        if self.entries.len() >= SHORT {
            memory::reserve_table(&mut self.places, 1)?;
            let is_second = self.places.contains_key(&(entry, false));
            self.places.insert((entry, is_second), self.entries.len() as u32);
        }
        self.entries.push(entry);
        Ok(())
    }

    pub fn pop(&mut self) -> Option<Entry> {
        let entry = self.entries.pop()?;
        if let Some(key) = self.key_of(entry, self.entries.len()) {
            self.places.remove(&key);
        }
        Some(entry)
    }

    pub fn remove(&mut self, entry: Entry) {
        let listed =
            [true, false].into_iter().find_map(|second| self.places.remove(&(entry, second)));
        let early = || self.entries.iter().take(SHORT).position(|&other| other == entry);
        let Some(place) = listed.map(|place| place as usize).or_else(early) else { return };
        self.entries.swap_remove(place);
        if let Some(key) =
            self.entries.get(place).and_then(|&last| self.key_of(last, self.entries.len()))
        {
            if place < SHORT {
                self.places.remove(&key);
            } else if let Some(moved) = self.places.get_mut(&key) {
                *moved = place as u32;
            }
        }
    }

    /// The key that leads to `entry` at `place`, if the table has it.
    fn key_of(&self, entry: Entry, place: usize) -> Option<(Entry, bool)> {
        [(entry, false), (entry, true)]
            .into_iter()
            .find(|key| self.places.get(key) == Some(&(place as u32)))
    }
}
