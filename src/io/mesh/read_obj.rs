//! Reading Wavefront OBJ.

use std::path::Path;

use glam::{Vec2, Vec3};

use super::words::Words;
use crate::io::{read_file, text};
use crate::{Axes, Color, Csr, Error, Mesh, NONE, Result, memory};

/// The mesh in the OBJ file at `path`. See [`read_obj`].
pub fn load_obj(path: impl AsRef<Path>) -> Result<Mesh> {
    read_obj(&read_file(&path)?).map_err(|error| match error {
        Error::Invalid(message) => invalid!("{}: {message}", path.as_ref().display()),
        other => other,
    })
}

/// The mesh in the bytes of an OBJ file, turned from Y up to the core's axes.
///
/// Each `v` is a vertex and each `f` a cell, in the file's order. Colors after `v` are kept, and so
/// are UVs and normals if no vertex has two different ones. Materials, groups, lines and points are
/// skipped. An error names its line.
///
/// ```
/// let mesh = quadrille::io::read_obj(b"v 0 0 0\nv 1 0 0\nv 0 0 -1\nf -3 -2 -1")?;
/// assert_eq!(mesh.cells().of(0), [0, 1, 2]);
/// assert_eq!(mesh.positions()[2], quadrille::glam::Vec3::Y);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn read_obj(bytes: &[u8]) -> Result<Mesh> {
    let text = text(bytes);
    let (mut words, mut model) = (Words::new(&text), Model::default());
    loop {
        if words.more() {
            model.statement(&mut words)?;
        }
        if !words.next_statement() {
            return model.finish(&words);
        }
    }
}

#[derive(Default)]
struct Model {
    positions: Vec<Vec3>,
    /// As far as the last vertex that has one, with NaN for those that have none.
    colors: Vec<Vec3>,
    cells: Csr,
    uvs: CornerValues<Vec2>,
    normals: CornerValues<Vec3>,
    /// The greatest vertex number used before its `v` line, and where.
    farthest_ahead: (i64, usize),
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
    #[inline]
    fn statement(&mut self, words: &mut Words) -> Result<()> {
        let start = words.offset();
        match words.word() {
            [b'v' | b'V'] => self.vertex(words, start),
            // `fo` is an older spelling.
            [b'f' | b'F'] | b"fo" => self.face(words, start),
            [b'v' | b'V', b't' | b'T'] => memory::push(&mut self.uvs.values, Vec2::from_slice(&numbers(words)?.0)),
            [b'v' | b'V', b'n' | b'N'] => memory::push(&mut self.normals.values, to_core(&numbers(words)?.0)),
            // Tools add keywords of their own, so any word may be one. Other text is damage.
            word if word == b"curv2" || word.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'_') => Ok(()),
            _ => Err(words.bad_word(start, "is not an OBJ keyword; start the line with one, such as v or f, and a space, or with #")),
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

    fn finish(mut self, words: &Words) -> Result<Mesh> {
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
}

impl<T: Copy + Default + PartialEq> CornerValues<T> {
    #[inline]
    fn refer(&mut self, corner: usize, number: Option<i64>) -> Result<()> {
        match number {
            Some(number) if corner == self.of_corner.len() => {
                memory::push(&mut self.of_corner, resolve(number, self.values.len()))
            }
            _ => Ok(()),
        }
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
