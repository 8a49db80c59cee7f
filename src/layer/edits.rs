//! Sparse values of one size, by id. They know nothing of the grid.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foldhash::HashMap;

use crate::{Chunk, Result, memory};

/// The id of a cell or a vertex, and for an edge its side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub chunk: Chunk,
    pub index: u32,
    pub side: u32,
}

/// A new value for a key, or none to bring back the base.
pub(crate) type Change<'a> = (Key, Option<&'a [u8]>);

/// The values of up to 64 keys in a row.
#[derive(Debug, Default)]
struct Page {
    present: u64,
    /// One for each bit that is set, from the lowest.
    values: Vec<u8>,
}

impl Page {
    /// Where the value of an index lies or would lie, and whether it is there.
    #[inline]
    fn find(&self, index: u32, size: usize) -> (usize, bool) {
        let bit = 1 << (index % 64);
        ((self.present & (bit - 1)).count_ones() as usize * size, self.present & bit != 0)
    }
}

/// The pages of a chunk, by `[index / 64, side]`.
type Pages = HashMap<[u32; 2], Page>;

/// A number above 0 that no other call gives.
pub(crate) fn new_stamp() -> u64 {
    static STAMPS: AtomicU64 = AtomicU64::new(1);
    STAMPS.fetch_add(1, Relaxed)
}

#[derive(Debug)]
pub(crate) struct Edits {
    size: usize,
    /// Each with the stamp of its last change.
    chunks: HashMap<Chunk, (Pages, u64)>,
    stamp: u64,
    /// What the keys that changed had been, if someone keeps a history.
    log: Option<Box<Undo>>,
}

/// The edits of one chunk.
#[derive(Clone, Copy)]
pub(crate) struct ChunkEdits<'a> {
    size: usize,
    pages: Option<&'a Pages>,
}

impl<'a> ChunkEdits<'a> {
    #[inline]
    pub fn get(self, index: u32, side: u32) -> Option<&'a [u8]> {
        let page = self.pages?.get(&[index / 64, side])?;
        let (start, present) = page.find(index, self.size);
        present.then(|| &page.values[start..][..self.size])
    }
}

impl Edits {
    pub fn new(size: usize) -> Self {
        Self { size, chunks: HashMap::default(), stamp: 0, log: None }
    }

    /// The bytes of each value.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// A number that is new after each change to `chunk`, or with `None` to any chunk. It is 0 where there
    /// are no edits.
    pub fn stamp(&self, chunk: Option<Chunk>) -> u64 {
        match chunk {
            _ if self.is_empty() => 0,
            Some(chunk) => self.chunks.get(&chunk).map_or(0, |&(_, stamp)| stamp),
            None => self.stamp,
        }
    }

    /// The keys, in rising order.
    pub fn keys(&self) -> Result<Vec<Key>> {
        let mut keys = Vec::new();
        self.iter().try_for_each(|(key, _)| memory::push(&mut keys, key))?;
        keys.sort_unstable();
        Ok(keys)
    }

    #[inline]
    pub fn of_chunk(&self, chunk: Chunk) -> ChunkEdits<'_> {
        ChunkEdits { size: self.size, pages: self.chunks.get(&chunk).map(|(pages, _)| pages) }
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&[u8]> {
        self.of_chunk(key.chunk).get(key.index, key.side)
    }

    /// Each page's first key, its bits and its values, in no order.
    pub fn pages(&self) -> impl Iterator<Item = (Key, u64, &[u8])> + Clone {
        self.chunks.iter().flat_map(|(&chunk, (pages, _))| {
            pages.iter().map(move |(&[number, side], page)| {
                (Key { chunk, index: number * 64, side }, page.present, page.values.as_slice())
            })
        })
    }

    /// Adds a page that [`pages`](Self::pages) gave.
    pub fn add_page(&mut self, first: Key, present: u64, values: &[u8]) -> Result<()> {
        let values = memory::copy(values)?;
        self.stamp = new_stamp();
        self.page(first).map(|page| *page = Page { present, values })
    }

    /// Every key and its value, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &[u8])> + Clone {
        self.pages().flat_map(|(first, present, values)| {
            let bits = (0..64).filter(move |bit| present >> bit & 1 == 1);
            bits.map(move |bit| Key { index: first.index + bit, ..first })
                .zip(values.chunks_exact(self.size))
        })
    }

    /// The last of `changes` for each key, where that changes anything.
    pub fn distinct<'a>(&self, changes: &[Change<'a>]) -> Result<Vec<Change<'a>>> {
        let mut order = memory::collect(changes.iter().enumerate().map(|(at, new)| (new.0, at)))?;
        order.sort_unstable();
        let mut last = memory::with_capacity(order.len())?;
        last.extend(order.chunk_by(|a, b| a.0 == b.0).map(|run| changes[run[run.len() - 1].1]));
        last.retain(|&(key, value): &Change| self.get(key) != value);
        Ok(last)
    }

    /// Makes all of some changes, or none. No key may come twice.
    pub fn apply<'a>(&mut self, changes: impl Iterator<Item = Change<'a>> + Clone) -> Result<()> {
        if let Some(mut log) = self.log.take() {
            let noted = changes.clone().try_for_each(|(key, _)| log.note(key, self.get(key)));
            self.log = Some(log);
            noted?;
        }
        if changes.clone().next().is_some() {
            self.stamp = new_stamp();
        }
        // Only adding a key can fail, so that comes first, and is taken back if it does.
        let mut added = Vec::new();
        let room = changes.clone().try_for_each(|(key, value)| match value {
            Some(value) if self.get(key).is_none() => {
                memory::push(&mut added, key)?;
                self.put(key, value)
            }
            _ => Ok(()),
        });
        room.inspect_err(|_| added.iter().for_each(|&key| self.remove(key)))?;
        for (key, value) in changes {
            match value {
                Some(value) => self.put(key, value)?,
                None => self.remove(key),
            }
        }
        Ok(())
    }

    fn page(&mut self, key: Key) -> Result<&mut Page> {
        let name = [key.index / 64, key.side];
        if !self.chunks.get(&key.chunk).is_some_and(|(pages, _)| pages.contains_key(&name)) {
            memory::reserve_table(&mut self.chunks, 1)?;
            memory::reserve_table(&mut self.chunks.entry(key.chunk).or_default().0, 1)?;
        }
        let (pages, stamp) = self.chunks.entry(key.chunk).or_default();
        *stamp = self.stamp;
        Ok(pages.entry(name).or_default())
    }

    fn put(&mut self, key: Key, value: &[u8]) -> Result<()> {
        let (size, page) = (self.size, self.page(key)?);
        let (start, present) = page.find(key.index, size);
        if !present {
            let end = page.values.len();
            memory::resize(&mut page.values, end + size, 0)?;
            page.values.copy_within(start..end, start + size);
            page.present |= 1 << (key.index % 64);
        }
        page.values[start..][..size].copy_from_slice(value);
        Ok(())
    }

    fn remove(&mut self, key: Key) {
        let Some((pages, stamp)) = self.chunks.get_mut(&key.chunk) else { return };
        *stamp = self.stamp;
        let name = [key.index / 64, key.side];
        if let Some(page) = pages.get_mut(&name) {
            if let (start, true) = page.find(key.index, self.size) {
                page.values.drain(start..start + self.size);
                page.present &= !(1 << (key.index % 64));
            }
            if page.present == 0 {
                pages.remove(&name);
            }
        }
        if pages.is_empty() {
            self.chunks.remove(&key.chunk);
        }
    }

    /// What takes back the changes since the last call. The first call starts to note them.
    pub fn take_undo(&mut self) -> Undo {
        let empty = || Undo { values: Self::new(self.size), absent: Self::new(1) };
        self.log.replace(Box::new(empty())).map_or_else(empty, |log| *log)
    }
}

/// What some keys were before they changed.
#[derive(Debug)]
pub(crate) struct Undo {
    /// The keys that had an edit, with its value.
    values: Edits,
    /// The keys that had none. Their values mean nothing.
    absent: Edits,
}

impl Undo {
    fn note(&mut self, key: Key, old: Option<&[u8]>) -> Result<()> {
        if self.values.get(key).is_some() || self.absent.get(key).is_some() {
            return Ok(());
        }
        let (edits, value) = match old {
            Some(value) => (&mut self.values, value),
            None => (&mut self.absent, &[0][..]),
        };
        edits.put(key, value).inspect_err(|_| edits.remove(key))
    }

    /// The changes that give those keys of `edits` their old values again.
    pub fn changes<'a>(&'a self, edits: &Edits) -> Result<Vec<Change<'a>>> {
        let all = self.values.iter().map(|(key, value)| (key, Some(value)));
        let mut changes = Vec::new();
        for (key, old) in all.chain(self.absent.iter().map(|(key, _)| (key, None))) {
            if edits.get(key) != old {
                memory::push(&mut changes, (key, old))?;
            }
        }
        Ok(changes)
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.absent.is_empty()
    }
}
