//! The words and numbers of an OBJ file.

use crate::{Error, Result};

/// A cursor over statements. A statement is a line, unless a backslash at its end joins the next.
pub(super) struct Words<'a> {
    all: &'a [u8],
    rest: &'a [u8],
}

#[inline]
fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\x0c' | b'\r' | b'\n' | b'#' | b'\\')
}

impl<'a> Words<'a> {
    /// A cursor at the statement that starts at `offset`.
    pub fn new(text: &'a [u8], offset: usize) -> Self {
        Self { all: text, rest: &text[offset..] }
    }

    /// How many bytes have been read.
    #[inline]
    pub fn offset(&self) -> usize {
        self.all.len() - self.rest.len()
    }

    /// Moves to the next word of this statement, and says whether there is one.
    #[inline]
    pub fn more(&mut self) -> bool {
        loop {
            match self.rest {
                [b' ' | b'\t' | b'\x0c', rest @ ..] => self.rest = rest,
                [] | [b'\r' | b'\n' | b'#', ..] => return false,
                [b'\\', ..] => {
                    if !self.join_lines() {
                        return true;
                    }
                }
                _ => return true,
            }
        }
    }

    /// Skips a backslash that ends its line.
    #[cold]
    fn join_lines(&mut self) -> bool {
        let blanks = self.rest[1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        match &self.rest[1 + blanks..] {
            [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..] | rest @ [] => self.rest = rest,
            _ => return false,
        }
        true
    }

    /// Skips what is left of this statement, and says whether the file goes on.
    #[inline]
    pub fn next_statement(&mut self) -> bool {
        while self.more() {
            self.word();
        }
        if self.rest.first() == Some(&b'#') {
            self.rest =
                &self.rest[memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len())..];
        }
        self.rest.split_off_first().is_some()
    }

    /// The word here. Call [`more`](Self::more) first, as for a number.
    #[inline]
    pub fn word(&mut self) -> &'a [u8] {
        let word = self.word_at(self.offset());
        self.rest = &self.rest[word.len()..];
        word
    }

    #[inline]
    fn word_at(&self, offset: usize) -> &'a [u8] {
        let rest = &self.all[offset..];
        &rest[..rest
            .iter()
            .skip(1)
            .position(|&byte| ends_word(byte))
            .map_or(rest.len(), |len| len + 1)]
    }

    #[inline]
    pub fn at_word_end(&self) -> bool {
        self.rest.first().is_none_or(|&byte| ends_word(byte))
    }

    /// Skips this byte if it is next.
    #[inline]
    pub fn take(&mut self, byte: u8) -> bool {
        self.rest.first() == Some(&byte) && self.rest.split_off_first().is_some()
    }

    /// The whole number here, if there is one. A huge one is clamped.
    #[inline]
    pub fn integer(&mut self) -> Option<i64> {
        let negative = self.take(b'-');
        if !negative {
            self.take(b'+');
        }
        let (mut rest, mut value) = (self.rest, 0);
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            value = (value * 10 + i64::from(digit - b'0')).min(1 << 40);
            rest = after;
        }
        let digits = std::mem::replace(&mut self.rest, rest).len() - rest.len();
        (digits > 0).then_some(if negative { -value } else { value })
    }

    /// The number here, which may be infinite or NaN.
    #[inline]
    pub fn float(&mut self) -> Result<f32> {
        let start = self.offset();
        if let Ok((value, len)) = fast_float2::parse_partial(self.rest) {
            self.rest = &self.rest[len..];
            if self.at_word_end() {
                return Ok(value);
            }
        }
        Err(self.not_a_number(start))
    }

    #[cold]
    fn not_a_number(&self, offset: usize) -> Error {
        let decimal_comma = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
        if self.word_at(offset).windows(3).any(decimal_comma) {
            self.bad_word(
                offset,
                "has a decimal comma; write numbers with a point and spaces between them",
            )
        } else {
            self.bad_word(
                offset,
                "is not a number; write numbers such as -1.5, with spaces between them",
            )
        }
    }

    /// An error that quotes the word at `offset`.
    #[cold]
    pub fn bad_word(&self, offset: usize, problem: &str) -> Error {
        let word = self.word_at(offset);
        let shown = String::from_utf8_lossy(&word[..word.len().min(40)]);
        self.error(offset, &format!("'{}' {problem}", shown.escape_default()))
    }

    /// An error that names the line of `offset`. Lines are counted only now.
    #[cold]
    pub fn error(&self, offset: usize, problem: &str) -> Error {
        let breaks = memchr::memchr2_iter(b'\n', b'\r', &self.all[..offset]);
        let line = 1 + breaks.filter(|&at| !self.all[at..].starts_with(b"\r\n")).count();
        invalid!("line {line}: {problem}")
    }
}
