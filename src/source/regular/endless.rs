//! Regular grids as a [`Grid`]: a finite one is its mesh, and an endless one repeats a finite one.

use std::sync::Arc;

use glam::{DVec2, I64Vec2, IVec2, ivec2, vec2};

use super::kinds::{CellSize, HexGrid, HexTop, SquareGrid, TriangleGrid};
use super::queries::RegularGrid;
use crate::chunks::{Cache, ChunkLattice, Coordinates, Grid, GridRecipe, Layout};
use crate::source::stitched::{Sewing, Stitched};
use crate::{CellId, Chunk, Result};

// Saved ids depend on the sizes of chunks here, and on the order of their cells.

impl SquareGrid {
    /// Squares without end. They have the coordinates and the places that those of a
    /// [`rectangle`](Self::rectangle) have. A chunk is 16 by 16 cells.
    ///
    /// ```
    /// use quadrille::{glam::i64vec2, grid::SquareGrid};
    ///
    /// let grid = SquareGrid::endless(1.0)?;
    /// let cell = grid.cell_at([-1000.5, 20.5])?;
    /// assert_eq!(grid.coordinates(cell)?, i64vec2(-1001, -21));
    /// assert_eq!(grid.cell_with([-1001, -21])?, cell);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn endless(cell: impl Into<CellSize>) -> Result<Grid> {
        let cell = cell.into();
        Repeat::of_rectangle(*Self::rectangle(16, 16, cell)?, ivec2(16, 16), recipe(0, cell))
    }
}

impl TriangleGrid {
    /// Triangles without end. They have the coordinates and the places that those of a
    /// [`rectangle`](Self::rectangle) have. A chunk is 32 by 16 cells.
    pub fn endless(cell: impl Into<CellSize>) -> Result<Grid> {
        let cell = cell.into();
        Repeat::of_rectangle(*Self::rectangle(32, 16, cell)?, ivec2(32, 16), recipe(1, cell))
    }
}

impl HexGrid {
    /// Hexes without end. They have the axial coordinates and the places that those of a
    /// [`hexagon`](Self::hexagon) have. A chunk is a hexagon of 8 rings: 217 cells.
    pub fn endless(cell: impl Into<CellSize>, top: HexTop) -> Result<Grid> {
        let cell = cell.into();
        let (model, recipe) = (*Self::hexagon(8, cell, top)?, recipe(2 + top as u64, cell));
        Repeat::grid(model, [ivec2(17, -8), ivec2(9, -17)], IVec2::ZERO, true, recipe)
    }
}

/// What a save holds: the shape of the cells, and then their edge or their box.
fn recipe(shape: u64, cell: CellSize) -> GridRecipe {
    let lengths = match cell {
        CellSize::Edge(edge) => vec![edge],
        CellSize::Box(size) => size.to_array().into(),
    };
    let lengths = lengths.into_iter().map(|length| length.to_bits().into());
    GridRecipe::new("regular", [shape].into_iter().chain(lengths))
}

/// The grid that gave the numbers of a recipe.
pub(crate) fn endless_of_recipe(numbers: &[u64]) -> Option<Result<Grid>> {
    let length = |bits| f32::from_bits(bits as u32);
    let cell = match *numbers {
        [_, edge] => CellSize::Edge(length(edge)),
        [_, width, height] => CellSize::Box(vec2(length(width), length(height))),
        _ => return None,
    };
    Some(match numbers[0] {
        0 => SquareGrid::endless(cell),
        1 => TriangleGrid::endless(cell),
        2 => HexGrid::endless(cell, HexTop::Pointy),
        3 => HexGrid::endless(cell, HexTop::Flat),
        _ => return None,
    })
}

impl RegularGrid {
    /// This grid as a [`Grid`] of one chunk, whose cells have coordinates. It makes the mesh.
    pub fn grid(&self) -> Result<Grid> {
        Ok(Grid::of_mesh(Arc::new(self.mesh()?), Some(Box::new(*self))))
    }
}

impl Coordinates for RegularGrid {
    fn of(&self, cell: CellId) -> Option<I64Vec2> {
        self.coordinates(cell.index).ok().filter(|_| cell.chunk == Chunk::ORIGIN).map(Into::into)
    }

    fn cell(&self, coordinates: I64Vec2) -> Result<CellId> {
        let index = IVec2::try_from(coordinates).ok().and_then(|at| self.index(at));
        Ok(index.map_or(CellId::NONE, |index| CellId::new(0, 0, index)))
    }
}

/// The coordinates of an endless grid whose chunks are all like one finite grid.
struct Repeat {
    model: RegularGrid,
    /// How coordinates change from a chunk to the next in `q`, and in `r`.
    periods: [I64Vec2; 2],
    /// The model's coordinates of the cell (0, 0).
    zero: I64Vec2,
    /// The chunks, in the plane of the coordinates, counted from `middle`.
    chunks: ChunkLattice,
    middle: DVec2,
}

impl Repeat {
    /// Chunk (0, 0) lies round the origin, and `r` grows toward +Y.
    fn of_rectangle(model: RegularGrid, size: IVec2, recipe: GridRecipe) -> Result<Grid> {
        Self::grid(model, [ivec2(size.x, 0), ivec2(0, -size.y)], size / 2, false, recipe)
    }

    fn grid(
        mut model: RegularGrid,
        periods: [IVec2; 2],
        zero: IVec2,
        hexagonal: bool,
        recipe: GridRecipe,
    ) -> Result<Grid> {
        let from_first = |cell| model.exact_center(cell) - model.exact_center(IVec2::ZERO);
        let [a, b] = periods.map(from_first);
        let steps = model.across(IVec2::ZERO).map(|cell| from_first(cell).length());
        // A little more, so that no step is longer once it is rounded.
        let edge = (steps.fold(0.0, f64::max) * 1.001) as f32;
        model.origin -= from_first(zero);
        let lattice = ChunkLattice::new(a, b, hexagonal).with_margin(2.0 * f64::from(edge))?;
        let [q, r] = periods.map(DVec2::from);
        let (chunks, middle) =
            (ChunkLattice::new(q, r, hexagonal), DVec2::splat(if hexagonal { 0.0 } else { -0.5 }));
        let repeat =
            Self { model, periods: periods.map(Into::into), zero: zero.into(), chunks, middle };
        let sewing = Sewing::new(lattice, edge, 0.0, Arc::new(move |_| model.mesh()));
        Ok(Stitched::repeated(sewing, Some(Arc::new(repeat)), Some(recipe))?
            .grid(Cache::USUAL_BYTES))
    }

    /// What to add to the model's coordinates in a chunk.
    fn shift(&self, chunk: Chunk) -> I64Vec2 {
        self.periods[0] * i64::from(chunk.q) + self.periods[1] * i64::from(chunk.r) - self.zero
    }
}

impl Coordinates for Repeat {
    fn of(&self, cell: CellId) -> Option<I64Vec2> {
        let local = self.model.coordinates(cell.index).ok()?;
        self.chunks.home(cell.chunk).ok().map(|chunk| self.shift(chunk) + local.as_i64vec2())
    }

    fn cell(&self, coordinates: I64Vec2) -> Result<CellId> {
        // No cell's coordinates lie on the border between two chunks, so rounding cannot matter.
        let (chunk, _) = self.chunks.locate(coordinates.as_dvec2() - self.middle)?;
        let local = self.model.cell(coordinates - self.shift(chunk))?;
        Ok(CellId { chunk, ..local })
    }
}
