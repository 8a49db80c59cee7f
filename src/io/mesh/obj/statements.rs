//! The statements of an OBJ file, or of a piece of one.

use glam::{Vec2, Vec3};

use super::labels::Marks;
use super::names::NO_MATERIAL;
use super::words::Words;
use crate::io::mesh::notes::{Notes, quoted};
use crate::{Axes, Csr, Mesh, NONE, Result, memory};

#[derive(Default)]
pub(super) struct Statements<'a> {
    axes: Axes,
    pub positions: Vec<Vec3>,
    /// As far as the last vertex that has one, with NaN for those that have none.
    pub colors: Vec<Vec3>,
    pub cells: Csr,
    pub uvs: CornerValues<Vec2>,
    pub normals: CornerValues<Vec3>,
    pub objects: Marks<'a>,
    pub groups: Marks<'a>,
    pub materials: Marks<'a>,
    pub libraries: Vec<String>,
    /// Whether a smoothing group was turned on.
    pub smooths: bool,
    pub skipped: Notes,
    /// The greatest vertex number used before its `v` line, and where.
    pub farthest_ahead: (i64, usize),
    /// Whether a vertex has been named by a negative number.
    counts_back: bool,
}

/// Reads the numbers that fill the rest of a statement, and says how many there were. It writes in
/// place, since copying numbers that were just stored one by one stalls the processor.
#[inline]
fn numbers(words: &mut Words, values: &mut [f32; 7]) -> Result<usize> {
    let mut count = 0;
    while words.more() {
        let value = words.float()?;
        if let Some(slot) = values.get_mut(count) {
            *slot = value;
        }
        count += 1;
    }
    Ok(count)
}

impl<'a> Statements<'a> {
    /// None yet, of a file in these axes.
    pub fn new(axes: Axes) -> Self {
        Self { axes, ..Self::default() }
    }

    /// Adding 0 turns the -0 that a change of axes makes into 0.
    #[inline]
    fn to_core(&self, values: &[f32]) -> Vec3 {
        self.axes.to_core(Vec3::from_slice(values)) + 0.0
    }

    /// Reads statements to the end of the text.
    pub fn read(&mut self, words: &mut Words<'a>) -> Result<()> {
        loop {
            if words.more() {
                self.statement(words)?;
            }
            if !words.next_statement() {
                return Ok(());
            }
        }
    }

    /// Whether the meaning of a corner depended on how much had been read before it.
    pub fn counts_back(&self) -> bool {
        self.counts_back || self.uvs.counts_back || self.normals.counts_back
    }

    /// Adds what was read from the next piece of the file, which starts at `offset` and does not
    /// count back.
    pub fn append(&mut self, next: Self, offset: usize) -> Result<()> {
        let (vertices, corners) = (self.positions.len(), self.cells.items.len());
        Mesh::check_size(
            vertices + next.positions.len(),
            self.cells.len() + next.cells.len(),
            corners + next.cells.items.len(),
        )?;
        if !next.colors.is_empty() {
            memory::resize(&mut self.colors, vertices, Vec3::NAN)?;
            extend(&mut self.colors, next.colors.into_iter())?;
        }
        if next.farthest_ahead.0 > self.farthest_ahead.0 {
            self.farthest_ahead = (next.farthest_ahead.0, offset + next.farthest_ahead.1);
        }
        self.objects.append(next.objects, self.cells.len())?;
        self.groups.append(next.groups, self.cells.len())?;
        self.materials.append(next.materials, self.cells.len())?;
        self.smooths |= next.smooths;
        self.skipped.append(next.skipped);
        extend(&mut self.libraries, next.libraries.into_iter())?;
        self.uvs.append(next.uvs, corners)?;
        self.normals.append(next.normals, corners)?;
        extend(&mut self.positions, next.positions.into_iter())?;
        extend(&mut self.cells.items, next.cells.items.into_iter())?;
        extend(
            &mut self.cells.offsets,
            next.cells.offsets[1..].iter().map(|end| corners as u32 + end),
        )
    }

    #[inline]
    fn statement(&mut self, words: &mut Words<'a>) -> Result<()> {
        const NOT_A_KEYWORD: &str = "is not an OBJ keyword; start the line with one, such as v or f, and a space, or with #";
        let is_letter = |&byte: &u8| byte.is_ascii_alphabetic() || byte == b'_';
        let start = words.offset();
        match words.word() {
            [b'v' | b'V'] => self.vertex(words, start),
            // `fo` is an older spelling.
            [b'f' | b'F'] | b"fo" => self.face(words, start),
            [b'v' | b'V', b't' | b'T'] => {
                let mut values = [0.0; 7];
                numbers(words, &mut values)?;
                self.skipped.add_if(values[2] != 0.0, "the third coordinate of UVs");
                memory::push(&mut self.uvs.values, Vec2::from_slice(&values))
            }
            [b'v' | b'V', b'n' | b'N'] => {
                let mut values = [0.0; 7];
                numbers(words, &mut values)?;
                let normal = self.to_core(&values);
                memory::push(&mut self.normals.values, normal)
            }
            // Tools add keywords of their own, so any word may be one. Other text is damage.
            word if word == b"curv2" || word.iter().all(is_letter) => self.other(word, words),
            _ => Err(words.bad_word(start, NOT_A_KEYWORD)),
        }
    }

    /// Whether the rest of a statement with this keyword is [a name](Words::name).
    pub fn takes_name(keyword: &[u8]) -> bool {
        let all: [&[u8]; 4] = [b"o", b"g", b"usemtl", b"mtllib"];
        all.iter().any(|known| keyword.eq_ignore_ascii_case(known))
    }

    #[inline(never)]
    fn other(&mut self, keyword: &[u8], words: &mut Words<'a>) -> Result<()> {
        let (cells, is) = (self.cells.len(), |known: &[u8]| keyword.eq_ignore_ascii_case(known));
        if Self::takes_name(keyword) {
            return match words.name() {
                name if is(b"o") => self.objects.add(cells, name),
                name if is(b"g") => self.groups.add(cells, name),
                name if is(b"mtllib") => memory::push(&mut self.libraries, name.into_owned()),
                name if name == NO_MATERIAL => self.materials.add(cells, "".into()),
                name => self.materials.add(cells, name),
            };
        } else if is(b"s") {
            self.smooths |= words.more() && !matches!(words.word(), b"0" | b"off" | b"OFF");
        } else if is(b"l") || is(b"p") {
            self.skipped.add(if is(b"l") { "lines" } else { "points" });
        } else {
            self.skipped.add(format!("{} statements", quoted(&String::from_utf8_lossy(keyword))));
        }
        Ok(())
    }

    #[inline]
    fn vertex(&mut self, words: &mut Words, start: usize) -> Result<()> {
        let mut values = [0.0; 7];
        let count = numbers(words, &mut values)?;
        if !matches!(count, 3 | 4 | 6 | 7) {
            let problem = format!("a vertex has {count} numbers; give x y z, or x y z r g b");
            return Err(words.error(start, &problem));
        }
        let position = self.to_core(&values);
        if !position.is_finite() {
            return Err(words.error(
                start,
                "a vertex is not finite as f32; give numbers below 3.4e38, and no NaN",
            ));
        }
        if count == 4 || count == 7 {
            let is_plain = values[count - 1] == 1.0 || (count == 7 && values[6] == 255.0);
            self.skipped.add_if(!is_plain, "the weight or the opacity after a vertex");
        }
        if count >= 6 {
            memory::resize(&mut self.colors, self.positions.len(), Vec3::NAN)?;
            memory::push(&mut self.colors, Vec3::from_slice(&values[3..]))?;
        }
        Mesh::check_size(self.positions.len() + 1, 0, 0)?;
        memory::push(&mut self.positions, position)
    }

    #[inline]
    fn face(&mut self, words: &mut Words, start: usize) -> Result<()> {
        let (first_corner, defined) = (self.cells.items.len(), self.positions.len());
        while words.more() {
            let (at, corner) = (words.offset(), self.cells.items.len());
            let number = words.integer();
            if words.take(b'/') {
                self.uvs.refer(corner, words.integer())?;
                if words.take(b'/') {
                    self.normals.refer(corner, words.integer())?;
                }
            }
            let Some(number) = number.filter(|_| words.at_word_end()) else {
                return Err(
                    words.bad_word(at, "is not a corner; write it as 7, 7/2, 7//3 or 7/2/3")
                );
            };
            let vertex = resolve(number, defined);
            self.counts_back |= number < 0;
            if vertex == NONE {
                let problem = format!(
                    "names no vertex; count up from 1, or back from -1 over the {defined} so far"
                );
                return Err(words.bad_word(at, &problem));
            }
            if vertex as usize >= defined && number > self.farthest_ahead.0 {
                self.farthest_ahead = (number, at);
            }
            memory::push(&mut self.cells.items, vertex)?;
        }
        let count = self.cells.items.len() - first_corner;
        if count < 3 {
            return Err(
                words.error(start, &format!("a face has {count} corners; it needs at least 3"))
            );
        }
        Mesh::check_size(0, self.cells.len() + 1, self.cells.items.len())?;
        self.cells.end_row()
    }
}

fn extend<T>(items: &mut Vec<T>, more: impl ExactSizeIterator<Item = T>) -> Result<()> {
    memory::reserve(items, more.len()).map(|()| items.extend(more))
}

/// The index that a number of the file stands for after `defined` items, or `NONE`.
#[inline]
pub(super) fn resolve(number: i64, defined: usize) -> u32 {
    let index = if number < 0 { defined as i64 + number } else { number - 1 };
    index.try_into().unwrap_or(NONE)
}

/// UVs or normals, and which of them each corner names.
#[derive(Default)]
pub(super) struct CornerValues<T> {
    pub values: Vec<T>,
    /// As far as the last corner that names one, with `NONE` for those that do not.
    pub of_corner: Vec<u32>,
    counts_back: bool,
}

impl<T> CornerValues<T> {
    #[inline]
    fn refer(&mut self, corner: usize, number: Option<i64>) -> Result<()> {
        let Some(number) = number else { return Ok(()) };
        self.counts_back |= number < 0;
        if self.of_corner.len() < corner {
            memory::resize(&mut self.of_corner, corner, NONE)?;
        }
        memory::push(&mut self.of_corner, resolve(number, self.values.len()))
    }

    /// Adds the values of the piece that follows the first `corners` corners.
    fn append(&mut self, next: Self, corners: usize) -> Result<()> {
        if !next.of_corner.is_empty() {
            memory::resize(&mut self.of_corner, corners, NONE)?;
            extend(&mut self.of_corner, next.of_corner.into_iter())?;
        }
        extend(&mut self.values, next.values.into_iter())
    }
}
