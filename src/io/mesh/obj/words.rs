//! The words and numbers of an OBJ file.

use std::borrow::Cow;

use fast_float2::FastFloat;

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

#[cold]
fn clamped(digits: &[u8]) -> i64 {
    digits.iter().fold(0, |value, digit| (value * 10 + i64::from(digit - b'0')).min(1 << 40))
}

/// Calls `read` with the keyword of each statement, and the cursor after it.
pub(super) fn each_statement<'a>(
    text: &'a [u8],
    mut read: impl FnMut(&'a [u8], &mut Words<'a>) -> Result<()>,
) -> Result<()> {
    let mut words = Words::new(text, 0);
    loop {
        if words.more() {
            read(words.word(), &mut words)?;
        }
        if !words.next_statement() {
            return Ok(());
        }
    }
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
        let (start, mut value) = (self.rest, 0i64);
        let mut rest = start;
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            rest = after;
        }
        self.rest = rest;
        // Clamping each step would double the time that a digit takes.
        match start.len() - rest.len() {
            0 => return None,
            1..=12 => {}
            digits => value = clamped(&start[..digits]),
        }
        Some(if negative { -value } else { value })
    }

    /// The number here, which may be infinite or NaN.
    #[inline]
    pub fn float<T: FastFloat + From<f32>>(&mut self) -> Result<T> {
        let start = self.offset();
        if let Ok((value, len)) = fast_float2::parse_partial(self.rest) {
            self.rest = &self.rest[len..];
            if self.rest.first().is_none_or(|&byte| byte != b'#' && ends_word(byte)) {
                return Ok(value);
            } else if self.skip_windows_nan(start) {
                return Ok(f32::NAN.into());
            } else if self.at_word_end() {
                return Ok(value);
            }
        }
        Err(self.not_a_number(start))
    }

    /// Skips the rest of what Microsoft's C library prints for a number that is not finite:
    /// `-nan(ind)`, or in older versions `-1.#IND00`, `1.#QNAN` and `1.#INF`. Asked for few decimals,
    /// it even rounds those letters as if they were digits, to `1.#IO` or `1.#J`.
    #[cold]
    fn skip_windows_nan(&mut self, start: usize) -> bool {
        let number = &self.all[start..self.offset()];
        let tail = self.word_at(self.offset());
        let is_nan = match (number, tail) {
            ([.., b'n' | b'N'], [b'(', .., b')']) => true,
            (b"1." | b"-1." | b"+1.", [b'#', letters @ ..]) => {
                let starts =
                    |kind: &[u8]| letters.get(..3).is_some_and(|it| it.eq_ignore_ascii_case(kind));
                let rounded: [&[u8]; 8] = [b"IO", b"QO", b"SO", b"QNB", b"SNB", b"J", b"R", b"T"];
                [b"IND", b"INF", b"QNA", b"SNA"].iter().any(|kind| starts(*kind))
                    || rounded
                        .contains(&letters.split(|&byte| byte == b'e').next().unwrap_or(letters))
            }
            _ => false,
        };
        if is_nan {
            self.word();
        }
        is_nan
    }

    /// The rest of this statement as one text: a name or a path, which may hold spaces. Names such
    /// as `Material #25` are common, so here only a `#` that stands alone starts a comment.
    pub fn name(&mut self) -> Cow<'a, str> {
        let mut name = Cow::Borrowed("");
        loop {
            let line =
                &self.rest[..memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len())];
            let is_blank = |at: usize| line.get(at).is_none_or(u8::is_ascii_whitespace);
            let comment = memchr::memchr_iter(b'#', line)
                .find(|&at| is_blank(at.wrapping_sub(1)) && is_blank(at + 1));
            let text = line[..comment.unwrap_or(line.len())].trim_ascii();
            let joined = text.strip_suffix(b"\\").filter(|_| comment.is_none());
            if !name.is_empty() && !text.is_empty() {
                name += " ";
            }
            name += String::from_utf8_lossy(joined.map_or(text, <[u8]>::trim_ascii));
            self.rest = &self.rest[line.len()..];
            if joined.is_none() || self.rest.is_empty() {
                return name;
            }
            self.rest = self.rest.strip_prefix(b"\r\n").unwrap_or(&self.rest[1..]);
        }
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
