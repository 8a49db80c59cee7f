//! Long runs of numbers as text, formatted on all threads.

use std::io::Write;

use crate::{Result, memory, threads};

const ROWS_PER_JOB: usize = 2048;

#[derive(Default)]
pub(super) struct Text(Vec<u8>);

impl Text {
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Inlined, a constant is one store and not a call.
    #[inline(always)]
    pub fn put(&mut self, text: &str) -> Result<()> {
        memory::reserve(&mut self.0, text.len())?;
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }

    #[inline]
    pub fn integer(&mut self, value: impl itoa::Integer) -> Result<()> {
        self.put(itoa::Buffer::new().format(value))
    }

    /// A value rounded to three decimals, without zeros at the end. It must be finite.
    #[inline]
    pub fn thousandths(&mut self, value: f32) -> Result<()> {
        let all = (f64::from(value.abs()) * 1000.0 + 0.5) as u64;
        if value < 0.0 && all > 0 {
            self.put("-")?;
        }
        self.integer(all / 1000)?;
        let [a, b, c] = [100, 10, 1].map(|place| b'0' + (all / place % 10) as u8);
        let zeros =
            [10, 100, 1000, 1000].iter().filter(|&&place| all.is_multiple_of(place)).count();
        memory::reserve(&mut self.0, 4)?;
        self.0.extend_from_slice(&[b'.', a, b, c]);
        self.0.truncate(self.0.len() - zeros);
        Ok(())
    }

    /// Two hexadecimal digits for each byte.
    #[inline]
    pub fn hex(&mut self, bytes: [u8; 3]) -> Result<()> {
        let digits =
            bytes.map(|byte| [byte >> 4, byte & 15].map(|at| b"0123456789abcdef"[usize::from(at)]));
        memory::reserve(&mut self.0, 6).map(|()| self.0.extend_from_slice(digits.as_flattened()))
    }

    /// The shortest digits that read back to the same bits. The value must be finite.
    #[inline]
    pub fn float(&mut self, value: impl zmij::Float) -> Result<()> {
        self.put(zmij::Buffer::new().format_finite(value))
    }
}

/// Writes what `row` gives for each number below `count`, in order.
pub(super) fn write_rows(
    out: &mut dyn Write,
    count: usize,
    row: impl Fn(&mut Text, usize) -> Result<()> + Sync,
) -> Result<()> {
    let mut texts: Vec<Text> = Vec::new();
    texts.resize_with(count.div_ceil(ROWS_PER_JOB).clamp(1, 4 * threads::count()), Text::default);
    for first in (0..count).step_by(texts.len() * ROWS_PER_JOB) {
        threads::for_each(texts.iter_mut().enumerate(), |(job, text)| {
            let first = first + job * ROWS_PER_JOB;
            // A local copy, so that threads do not share the cache line of a length.
            let mut own = std::mem::take(text);
            own.0.clear();
            (first..count.min(first + ROWS_PER_JOB)).try_for_each(|index| row(&mut own, index))?;
            *text = own;
            Ok(())
        })?;
        texts.iter().try_for_each(|text| out.write_all(&text.0))?;
    }
    Ok(())
}
