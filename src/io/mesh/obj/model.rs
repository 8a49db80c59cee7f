//! What the statements of an OBJ file add up to.

use glam::{Vec2, Vec3};

use super::words::Words;
use crate::{Axes, Color, Csr, Mesh, NONE, Result, memory};

#[derive(Default)]
pub(super) struct Model {
    positions: Vec<Vec3>,
    /// As far as the last vertex that has one, with NaN for those that have none.
    colors: Vec<Vec3>,
    cells: Csr,
    uvs: CornerValues<Vec2>,
    normals: CornerValues<Vec3>,
    /// The greatest vertex number used before its `v` line, and where.
    farthest_ahead: (i64, usize),
    /// Whether a vertex has been named by a negative number.
    counts_back: bool,
}

/// Up to 7 numbers that fill the rest of a statement, and how many there were.
#[inline]
fn numbers(words: &mut Words) -> Result<([f32; 7], usize)> {
    let (mut values, mut count) = ([0.0; 7], 0);
    while words.more() {
        let value = words.float()?;
        if let Some(slot) = values.get_mut(count) {
            *slot = value;
        }
        count += 1;
    }
    Ok((values, count))
}

/// Adding 0 turns the -0 that a change of axes makes into 0.
fn to_core(values: &[f32]) -> Vec3 {
    Axes::Gltf.to_core(Vec3::from_slice(values)) + 0.0
}

impl Model {
    /// Reads statements to the end of the text.
    pub fn read(&mut self, words: &mut Words) -> Result<()> {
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
    fn statement(&mut self, words: &mut Words) -> Result<()> {
        const NOT_A_KEYWORD: &str = "is not an OBJ keyword; start the line with one, such as v or f, and a space, or with #";
        let is_letter = |&byte: &u8| byte.is_ascii_alphabetic() || byte == b'_';
        let start = words.offset();
        match words.word() {
            [b'v' | b'V'] => self.vertex(words, start),
            // `fo` is an older spelling.
            [b'f' | b'F'] | b"fo" => self.face(words, start),
            [b'v' | b'V', b't' | b'T'] => {
                memory::push(&mut self.uvs.values, Vec2::from_slice(&numbers(words)?.0))
            }
            [b'v' | b'V', b'n' | b'N'] => {
                memory::push(&mut self.normals.values, to_core(&numbers(words)?.0))
            }
            // Tools add keywords of their own, so any word may be one. Other text is damage.
            word if word == b"curv2" || word.iter().all(is_letter) => Ok(()),
            _ => Err(words.bad_word(start, NOT_A_KEYWORD)),
        }
    }

    #[inline]
    fn vertex(&mut self, words: &mut Words, start: usize) -> Result<()> {
        let (values, count) = numbers(words)?;
        if !matches!(count, 3 | 4 | 6 | 7) {
            let problem = format!("a vertex has {count} numbers; give x y z, or x y z r g b");
            return Err(words.error(start, &problem));
        }
        let position = to_core(&values);
        if !position.is_finite() {
            return Err(
                words.error(start, "a vertex is not finite as f32; give numbers below 3.4e38")
            );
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

    pub fn finish(mut self, words: &Words) -> Result<Mesh> {
        let (vertices, (farthest, at)) = (self.positions.len(), self.farthest_ahead);
        if farthest > vertices as i64 {
            return Err(
                words.bad_word(at, &format!("names no vertex; the file has only {vertices}"))
            );
        }
        ensure!(vertices > 0, "there is no `v` line, so no mesh; give a Wavefront OBJ file");
        let mut mesh = Mesh::trusted(self.positions, self.cells);
        if !self.colors.is_empty() {
            // Most tools write shares of 1, and a few write bytes.
            let in_bytes = self.colors.iter().any(|color| color.max_element() >= 2.0);
            memory::resize(&mut self.colors, vertices, Vec3::NAN)?;
            let color = |color: &Vec3| {
                let scaled = *color * if in_bytes { 1.0 } else { 255.0 } + 0.5;
                let [r, g, b] = if color.is_nan() { [255; 3] } else { scaled.as_u8vec3().into() };
                Color::rgb(r, g, b)
            };
            mesh.set_colors(memory::collect(self.colors.iter().map(color))?)?;
        }
        if let Some(uvs) = self.uvs.by_vertex(&mesh, Vec2::is_finite)? {
            mesh.set_uvs(uvs)?;
        }
        if let Some(normals) = self.normals.by_vertex(&mesh, Vec3::is_finite)? {
            mesh.set_normals(normals)?;
        }
        Ok(mesh)
    }
}

fn extend<T>(items: &mut Vec<T>, more: impl ExactSizeIterator<Item = T>) -> Result<()> {
    memory::reserve(items, more.len()).map(|()| items.extend(more))
}

/// The index that a number of the file stands for after `defined` items, or `NONE`.
#[inline]
fn resolve(number: i64, defined: usize) -> u32 {
    let index = if number < 0 { defined as i64 + number } else { number - 1 };
    index.try_into().unwrap_or(NONE)
}

/// UVs or normals, which OBJ gives to corners and a mesh to vertices.
#[derive(Default)]
struct CornerValues<T> {
    values: Vec<T>,
    /// The value of each corner, up to the first corner that has none.
    of_corner: Vec<u32>,
    counts_back: bool,
}

impl<T: Copy + Default + PartialEq> CornerValues<T> {
    #[inline]
    fn refer(&mut self, corner: usize, number: Option<i64>) -> Result<()> {
        match number {
            Some(number) if corner == self.of_corner.len() => {
                self.counts_back |= number < 0;
                memory::push(&mut self.of_corner, resolve(number, self.values.len()))
            }
            _ => Ok(()),
        }
    }

    /// Adds the values of the piece that follows the first `corners` corners.
    fn append(&mut self, next: Self, corners: usize) -> Result<()> {
        if self.of_corner.len() == corners {
            extend(&mut self.of_corner, next.of_corner.into_iter())?;
        }
        extend(&mut self.values, next.values.into_iter())
    }

    /// The value of each vertex, if every corner has a usable one and those of a vertex agree.
    fn by_vertex(&self, mesh: &Mesh, usable: impl Fn(T) -> bool) -> Result<Option<Vec<T>>> {
        if self.of_corner.is_empty() || self.of_corner.len() != mesh.corners().len() {
            return Ok(None);
        }
        let mut chosen = memory::filled(mesh.vertex_count(), NONE)?;
        let value = |index: u32| self.values.get(index as usize).copied();
        for (&vertex, &index) in mesh.corners().iter().zip(&self.of_corner) {
            let earlier = std::mem::replace(&mut chosen[vertex as usize], index);
            let agrees = earlier == NONE || earlier == index || value(earlier) == value(index);
            if !agrees || !value(index).is_some_and(&usable) {
                return Ok(None);
            }
        }
        memory::collect(chosen.into_iter().map(|index| value(index).unwrap_or_default())).map(Some)
    }
}
