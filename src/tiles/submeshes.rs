//! Giving joined tiles one run of faces for each material.

use std::sync::OnceLock;

use foldhash::HashMap;

use crate::mesh::{Labels, Material, Run};
use crate::{Csr, Mesh, NONE, Result, memory};

/// The different materials of some tiles.
#[derive(Default)]
struct Distinct<'a> {
    list: Vec<&'a Material>,
    by_name: HashMap<&'a str, Vec<u32>>,
    /// A tile comes many times, and its materials are compared only the first.
    by_address: HashMap<*const Material, u32>,
}

impl<'a> Distinct<'a> {
    fn number(&mut self, material: &'a Material) -> Result<u32> {
        if let Some(&number) = self.by_address.get(&std::ptr::from_ref(material)) {
            return Ok(number);
        }
        memory::reserve_table(&mut self.by_address, 1)?;
        memory::reserve_table(&mut self.by_name, 1)?;
        let namesakes = self.by_name.entry(&material.name).or_default();
        let known = namesakes.iter().copied().find(|&at| self.list[at as usize] == material);
        let number = known.unwrap_or(self.list.len() as u32);
        if known.is_none() {
            memory::push(namesakes, number)?;
            memory::push(&mut self.list, material)?;
        }
        self.by_address.insert(material, number);
        Ok(number)
    }
}

/// Gives `joined`, whose faces are those of `tiles` in a row, their materials, and sorts the faces
/// by them. Faces without one come last.
pub(super) fn sort_by_material<'a>(
    mut joined: Mesh,
    tiles: impl Iterator<Item = &'a Mesh>,
) -> Result<Mesh> {
    let (mut distinct, mut runs) = (Distinct::default(), Vec::new());
    let (mut cell, mut triangle) = (0, 0);
    for tile in tiles {
        for Run { index, cells, triangles } in tile.material_runs() {
            let material = tile.materials().get(index as usize);
            let run = Run {
                index: material.map_or(Ok(NONE), |material| distinct.number(material))?,
                cells: cell..cell + cells.len() as u32,
                triangles: triangle..triangle + triangles.len(),
            };
            (cell, triangle) = (run.cells.end, run.triangles.end);
            memory::push(&mut runs, run)?;
        }
    }
    runs.sort_unstable_by_key(|run| (run.index, run.cells.start));

    let (old, old_triangles) = (&joined.cells, joined.triangles()?);
    let mut cells = Csr::with_capacity(old.len(), old.items.len())?;
    let mut triangles = memory::with_capacity(old_triangles.len())?;
    let mut of_cell = memory::with_capacity(old.len())?;
    for run in runs {
        let ends = &old.offsets[run.cells.start as usize..=run.cells.end as usize];
        let first = cells.items.len() as u32;
        cells.offsets.extend(ends[1..].iter().map(|end| end - ends[0] + first));
        cells.items.extend_from_slice(&old.items[ends[0] as usize..ends[ends.len() - 1] as usize]);
        triangles.extend_from_slice(&old_triangles[run.triangles]);
        of_cell.resize(cells.len(), run.index);
    }
    (joined.cells, joined.triangles) = (cells, OnceLock::from(triangles));
    let materials = memory::collect(distinct.list.into_iter().cloned())?;
    joined.parts.materials = Labels::new(materials, of_cell);
    Ok(joined)
}
