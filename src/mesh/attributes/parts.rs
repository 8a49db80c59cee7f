//! The material and the object of each cell.

use std::ops::Range;
use std::sync::Arc;

use super::Material;
use crate::{Mesh, NONE, Result, check, memory};

/// A list, and for each cell an index into it or [`NONE`]. Both are empty, or neither.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Labels<T> {
    /// Shared, so that a small submesh costs nothing for a long list.
    list: Option<Arc<Vec<T>>>,
    of_cell: Vec<u32>,
}

impl<T> Default for Labels<T> {
    fn default() -> Self {
        Self { list: None, of_cell: Vec::new() }
    }
}

impl<T> Labels<T> {
    /// Labels from indices that are known to be valid.
    pub fn new(list: Vec<T>, of_cell: Vec<u32>) -> Self {
        if list.is_empty() { Self::default() } else { Self { list: Some(list.into()), of_cell } }
    }

    fn checked(name: &str, list: Vec<T>, of_cell: Vec<u32>, cells: usize) -> Result<Self> {
        check::one_each(&format!("the list of each cell's {name}"), of_cell.len(), "cell", cells)?;
        let mut used = of_cell.iter().filter(|&&index| index != NONE);
        used.try_for_each(|&index| check::index(name, index, list.len()))?;
        Ok(Self::new(list, of_cell))
    }

    pub fn list(&self) -> &[T] {
        self.list.as_deref().map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn of(&self, cell: u32) -> u32 {
        self.of_cell.get(cell as usize).copied().unwrap_or(NONE)
    }

    /// The same list, for the cells of another mesh.
    #[cfg(feature = "io")]
    pub fn with_cells(&self, of_cell: Vec<u32>) -> Self {
        self.list.clone().map_or_else(Self::default, |list| Self { list: Some(list), of_cell })
    }

    /// Gives no label to the cells that were appended, up to `cells`.
    #[cfg(feature = "town")]
    pub fn pad(&mut self, cells: usize) -> Result<()> {
        memory::resize(&mut self.of_cell, if self.list.is_some() { cells } else { 0 }, NONE)
    }

    fn all(&self) -> Option<&[u32]> {
        self.list.as_ref().map(|_| &self.of_cell[..])
    }

    fn pick(&self, count: usize, old_cell: impl Fn(usize) -> u32) -> Result<Self> {
        let Some(list) = self.list.clone() else { return Ok(Self::default()) };
        let of_cell = memory::collect((0..count).map(|cell| self.of(old_cell(cell))))?;
        Ok(Self { list: Some(list), of_cell })
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Parts {
    pub materials: Labels<Material>,
    pub objects: Labels<String>,
}

impl Parts {
    pub fn is_empty(&self) -> bool {
        self.materials.list.is_none() && self.objects.list.is_none()
    }

    /// The material and the object of a cell.
    #[inline]
    pub fn of(&self, cell: u32) -> [u32; 2] {
        [self.materials.of(cell), self.objects.of(cell)]
    }

    /// The parts of `count` new cells, each of which takes after an old one.
    pub fn pick(&self, count: usize, old_cell: impl Fn(usize) -> u32) -> Result<Self> {
        Ok(Self {
            materials: self.materials.pick(count, &old_cell)?,
            objects: self.objects.pick(count, &old_cell)?,
        })
    }
}

/// Cells in a row that have one material, or belong to one object.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    /// Which of [`Mesh::materials`] or [`Mesh::objects`] it is, or [`NONE`].
    pub index: u32,
    /// The cells.
    pub cells: Range<u32>,
    /// Where their triangles lie in [`Mesh::triangles`].
    pub triangles: Range<usize>,
}

impl Mesh {
    /// The materials that cells may have. Steps keep the whole list, so its numbers last.
    pub fn materials(&self) -> &[Material] {
        self.parts.materials.list()
    }

    /// The material of a cell, if it has one.
    #[inline]
    pub(crate) fn material_of(&self, cell: u32) -> Option<&Material> {
        self.materials().get(self.parts.materials.of(cell) as usize)
    }

    /// For each cell its index in [`materials`](Self::materials), or [`NONE`], if there are any.
    pub fn cell_materials(&self) -> Option<&[u32]> {
        self.parts.materials.all()
    }

    /// The names of the objects that cells may belong to.
    pub fn objects(&self) -> &[String] {
        self.parts.objects.list()
    }

    /// For each cell its index in [`objects`](Self::objects), or [`NONE`], if there are any.
    pub fn cell_objects(&self) -> Option<&[u32]> {
        self.parts.objects.all()
    }

    /// Sets the materials, and for each cell the index of its own or [`NONE`].
    pub fn set_materials(&mut self, materials: Vec<Material>, of_cell: Vec<u32>) -> Result<()> {
        for channel in materials.iter().flat_map(|material| material.color.to_array()) {
            check::share("a channel of a material's color", channel)?;
        }
        self.parts.materials = Labels::checked("material", materials, of_cell, self.cell_count())?;
        Ok(())
    }

    /// Sets the names of the objects, and for each cell the index of its own or [`NONE`].
    pub fn set_objects(&mut self, names: Vec<String>, of_cell: Vec<u32>) -> Result<()> {
        self.parts.objects = Labels::checked("object", names, of_cell, self.cell_count())?;
        Ok(())
    }

    /// The runs of cells with one material, in order: an engine's submeshes or surfaces. After
    /// [`split_for_drawing`](Self::split_for_drawing) there is one for each material in use.
    pub fn material_runs(&self) -> impl Iterator<Item = Run> {
        self.runs(self.cell_materials())
    }

    /// The runs of cells that belong to one object, in order.
    pub fn object_runs(&self) -> impl Iterator<Item = Run> {
        self.runs(self.cell_objects())
    }

    fn runs<'a>(&'a self, labels: Option<&'a [u32]>) -> impl Iterator<Item = Run> {
        let whole = (labels.is_none() && self.cell_count() > 0).then(|| (NONE, self.cell_count()));
        let labeled = labels.unwrap_or_default().chunk_by(u32::eq).map(|run| (run[0], run.len()));
        let triangle = |cell: u32| (self.cells.offsets[cell as usize] - 2 * cell) as usize;
        labeled.chain(whole).scan(0, move |end, (index, count)| {
            let start = std::mem::replace(end, *end + count as u32);
            Some(Run { index, cells: start..*end, triangles: triangle(start)..triangle(*end) })
        })
    }
}
