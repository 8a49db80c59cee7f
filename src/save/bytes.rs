//! The envelope of a save, and the postcard values in it.

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};

use crate::layer::{Edits, Key};
use crate::limits::{MAX_FILE_BYTES, MAX_VALUE_BYTES};
use crate::{Chunk, Error, Result, check, memory};

const MAGIC: &[u8; 8] = b"QDWORLD\0";
const VERSION: u32 = 1;
/// The magic, the version, the length of the body, and its checksum.
const HEADER: usize = 24;

pub(super) struct Writer(Vec<u8>);

impl Flavor for &mut Writer {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        memory::reserve(&mut self.0, bytes.len())
            .map_err(|_| postcard::Error::SerializeBufferFull)?;
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

impl Writer {
    pub fn new() -> Result<Self> {
        memory::zeroed(HEADER).map(Self)
    }

    #[inline]
    pub fn put(&mut self, value: impl Serialize) -> Result<()> {
        postcard::serialize_with_flavor(&value, &mut *self)
            .map_err(|_| Error::OutOfMemory(2 * self.0.len()))
    }

    pub fn edits(&mut self, edits: &Edits) -> Result<()> {
        let mut pages = Vec::new();
        edits.pages().try_for_each(|page| memory::push(&mut pages, page))?;
        pages.sort_unstable_by_key(|page| page.0);
        self.put((edits.size() as u32, pages.len() as u32))?;
        pages.into_iter().try_for_each(|(Key { chunk, index, side }, present, values)| {
            self.put((chunk.q, chunk.r, index / 64, side, present, values))
        })
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        check::count("bytes in a save", self.0.len(), MAX_FILE_BYTES)?;
        let (header, body) = self.0.split_at_mut(HEADER);
        header[..8].copy_from_slice(MAGIC);
        header[8..12].copy_from_slice(&VERSION.to_le_bytes());
        header[12..20].copy_from_slice(&(body.len() as u64).to_le_bytes());
        header[20..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        Ok(self.0)
    }
}

pub(super) struct Reader<'a>(&'a [u8]);

pub fn damaged(what: impl std::fmt::Display) -> Error {
    invalid!("the save is damaged: {what}")
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        ensure!(
            MAGIC.starts_with(&bytes[..bytes.len().min(8)]),
            "this is not a saved world, which starts with QDWORLD"
        );
        let (header, body) = bytes.split_at_checked(HEADER).ok_or_else(|| {
            invalid!("the save is cut short: it has {} bytes, and its header {HEADER}", bytes.len())
        })?;
        let number = |at: std::ops::Range<usize>| {
            header[at].iter().rfold(0, |all, &byte| all << 8 | u64::from(byte))
        };
        let (version, length) = (number(8..12), number(12..20));
        ensure!(
            version <= VERSION.into(),
            "the save has version {version}, from a newer release; this one reads up to {VERSION}"
        );
        ensure!(
            body.len() as u64 >= length,
            "the save is cut short: it has {} of its {length} bytes",
            body.len()
        );
        match version > 0
            && body.len() as u64 == length
            && number(20..24) == u64::from(crc32fast::hash(body))
        {
            true => Ok(Self(body)),
            false => Err(damaged("it does not match its header's length and checksum")),
        }
    }

    #[inline]
    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T> {
        let (value, rest) = postcard::take_from_bytes(self.0).map_err(damaged)?;
        self.0 = rest;
        Ok(value)
    }

    /// Edits whose values have `wanted` bytes each, or with `None` any legal number.
    pub fn edits(&mut self, wanted: Option<usize>) -> Result<Edits> {
        let (size, pages): (u32, u32) = self.take()?;
        let size = size as usize;
        if !wanted.map_or((1..=MAX_VALUE_BYTES).contains(&size), |wanted| size == wanted) {
            return Err(damaged(format_args!("a value has {size} bytes")));
        }
        let (mut edits, mut last) = (Edits::new(size), None);
        for _ in 0..pages {
            let (q, r, number, side, present, values): (_, _, u32, _, u64, &[u8]) = self.take()?;
            let first = Key { chunk: Chunk::new(q, r), index: number.wrapping_mul(64), side };
            let whole = present != 0 && values.len() == present.count_ones() as usize * size;
            if !whole || first.index / 64 != number || last.replace(first) >= Some(first) {
                return Err(damaged("a page of values is out of order, or of the wrong length"));
            }
            edits.add_page(first, present, values)?;
        }
        Ok(edits)
    }

    pub fn is_at_end(&self) -> bool {
        self.0.is_empty()
    }

    pub fn finish(self) -> Result<()> {
        if self.is_at_end() { Ok(()) } else { Err(damaged("it goes on after its end")) }
    }
}
