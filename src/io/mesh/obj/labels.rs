//! The statements that name the faces after them: `o`, `g` and `usemtl`.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::{NONE, Result, memory};

/// Each name, with the number of cells that came before it. An empty one ends the name before.
#[derive(Default)]
pub(super) struct Marks<'a>(Vec<(u32, Cow<'a, str>)>);

impl<'a> Marks<'a> {
    pub fn add(&mut self, cells: usize, name: Cow<'a, str>) -> Result<()> {
        // A name that no face follows names nothing.
        self.0.pop_if(|last| last.0 as usize == cells);
        memory::push(&mut self.0, (cells as u32, name))
    }

    /// Adds the marks of the piece that follows the first `cells` cells.
    pub fn append(&mut self, next: Self, cells: usize) -> Result<()> {
        next.0.into_iter().try_for_each(|(at, name)| self.add(cells + at as usize, name))
    }

    /// The index of each of `cells` cells in `names`, to which those that it lacks are added. It is
    /// empty if there are no names.
    pub fn number(&self, cells: usize, names: &mut Vec<String>) -> Result<Vec<u32>> {
        let mut known: HashMap<Cow<str>, u32> = HashMap::default();
        memory::reserve_table(&mut known, names.len())?;
        known.extend(names.iter().cloned().map(Cow::Owned).zip(0..));
        let (mut of_cell, mut current) = (Vec::new(), NONE);
        for (start, name) in self.0.iter().filter(|mark| (mark.0 as usize) < cells) {
            memory::resize(&mut of_cell, *start as usize, current)?;
            memory::reserve_table(&mut known, 1)?;
            current = match name.as_ref() {
                "" => NONE,
                name => *known.entry(name.into()).or_insert(names.len() as u32),
            };
            if current as usize == names.len() {
                memory::push(names, name.to_string())?;
            }
        }
        memory::resize(&mut of_cell, if names.is_empty() { 0 } else { cells }, current)?;
        Ok(of_cell)
    }
}
