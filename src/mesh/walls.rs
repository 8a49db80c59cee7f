//! Walls over a mesh, and the links between open cells.

use super::Mesh;
use crate::{Random, Result, check, limits, memory};

/// Which cells of a mesh are walls. It lies beside the mesh, so changing a wall rebuilds nothing.
///
/// ```
/// use quadrille::{grid::SquareGrid, mesh::Walls};
///
/// let mesh = SquareGrid::rectangle(3, 1, 1.0)?.mesh()?;
/// let mut walls = Walls::new(mesh.cell_count())?;
/// walls.set(0, true)?;
/// assert!(walls.links(&mesh)?.eq([[1, 2]]));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Walls {
    mask: Vec<bool>,
}

impl Walls {
    /// No walls among `cell_count` cells.
    pub fn new(cell_count: usize) -> Result<Self> {
        check::count("cells", cell_count, limits::MAX_CELLS)?;
        Ok(Self { mask: memory::zeroed(cell_count)? })
    }

    /// The walls that [`draw`](Self::draw) puts among `cell_count` open cells.
    pub fn random(cell_count: usize, draws: usize, seed: u64) -> Result<Self> {
        let mut walls = Self::new(cell_count)?;
        walls.draw(draws, seed).map(|()| walls)
    }

    /// Makes a wall of a random cell, `draws` times. A cell may be drawn twice.
    pub fn draw(&mut self, draws: usize, seed: u64) -> Result<()> {
        draw_walls(&mut self.mask, true, draws, seed)
    }

    /// Makes a cell a wall, or opens it.
    #[inline]
    pub fn set(&mut self, cell: u32, wall: bool) -> Result<()> {
        check::index("cell", cell, self.mask.len())?;
        self.mask[cell as usize] = wall;
        Ok(())
    }

    /// Whether a cell is a wall. A cell that is out of range is not.
    #[inline]
    pub fn is_wall(&self, cell: u32) -> bool {
        self.mask.get(cell as usize) == Some(&true)
    }

    /// For each cell, whether it is a wall.
    #[inline]
    pub fn mask(&self) -> &[bool] {
        &self.mask
    }

    /// The mask, to change many cells at once.
    pub fn mask_mut(&mut self) -> &mut [bool] {
        &mut self.mask
    }

    /// The cells that are walls, in rising order.
    pub fn cells(&self) -> impl Iterator<Item = u32> + Clone {
        self.mask.iter().zip(0..).filter_map(|(&wall, cell)| wall.then_some(cell))
    }

    /// The open cells that share an edge with `cell`. A wall has none.
    pub fn neighbors<'a>(
        &'a self,
        mesh: &'a Mesh,
        cell: u32,
    ) -> Result<impl Iterator<Item = u32> + Clone + 'a> {
        self.check_fits(mesh)?;
        check::index("cell", cell, self.mask.len())?;
        let all = if self.is_wall(cell) { &[] } else { mesh.adjacency()?.of(cell) };
        Ok(all.iter().copied().filter(|&neighbor| !self.is_wall(neighbor)))
    }

    /// Each pair of open cells that share an edge, once, with the lesser cell first.
    pub fn links<'a>(
        &'a self,
        mesh: &'a Mesh,
    ) -> Result<impl Iterator<Item = [u32; 2]> + Clone + 'a> {
        self.check_fits(mesh)?;
        open_links(mesh, |cell| self.is_wall(cell))
    }

    pub(crate) fn check_fits(&self, mesh: &Mesh) -> Result<()> {
        check::one_each("walls", self.mask.len(), "cell", mesh.cell_count())
    }
}

/// Walls from a mask with one item for each cell.
impl From<Vec<bool>> for Walls {
    fn from(mask: Vec<bool>) -> Self {
        Self { mask }
    }
}

/// [`Walls::draw`] for any kind of mask, since C keeps its own in bytes.
pub(crate) fn draw_walls<T: Copy>(mask: &mut [T], wall: T, draws: usize, seed: u64) -> Result<()> {
    check::count("wall draws", draws, limits::MAX_WALL_DRAWS)?;
    let cells = check::count("cells", mask.len(), limits::MAX_CELLS)? as u32;
    ensure!(draws == 0 || cells > 0, "there are no cells to draw {draws} walls from");
    let mut random = Random::new(seed);
    (0..draws).for_each(|_| mask[random.below(cells) as usize] = wall);
    Ok(())
}

/// [`Walls::links`] for any kind of mask.
pub(crate) fn open_links(
    mesh: &Mesh,
    is_wall: impl Fn(u32) -> bool + Copy,
) -> Result<impl Iterator<Item = [u32; 2]> + Clone> {
    let open = mesh.adjacency()?.iter().zip(0..).filter(move |&(_, cell)| !is_wall(cell));
    Ok(open.flat_map(move |(neighbors, cell)| {
        let later = neighbors.iter().filter(move |&&other| other > cell && !is_wall(other));
        later.map(move |&other| [cell, other])
    }))
}
