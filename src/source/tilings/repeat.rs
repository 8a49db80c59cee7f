//! An endless grid from one unit of a tiling and the two vectors that repeat it.

use std::sync::Arc;

use glam::{DMat2, DVec2, Vec3Swizzles, dvec2};

use crate::chunks::{Cache, ChunkLattice, Grid, GridRecipe, Layout};
use crate::limits::MAX_TILING_CHUNK_CELLS;
use crate::source::stitched::{Sewing, Stitched};
use crate::{Csr, Mesh, Result, check, memory};

// Saved ids depend on these numbers, and on the order of a chunk's cells.

/// About how many cells a chunk has.
const CHUNK_CELLS: f64 = 256.0;
/// The least width of a chunk, in radii of the largest cell. No vertex then has cells in two chunks
/// that do not touch.
const CHUNK_RADII: f64 = 12.0;
/// Moves a cell's center off the border between two chunks, in units of the tiling.
const NUDGE: DVec2 = dvec2(0.013_7, 0.003_1);

impl Grid {
    /// The endless tiling in which the cells of `unit` repeat along the vectors `a` and `b`.
    ///
    /// The copies must cover the plane once and meet corner to corner, with counter-clockwise cells.
    /// They keep the unit's heights, colors and materials. A chunk is a hexagon of about 256 cells, and
    /// the cell with an id is a copy of the unit's cell `id.index % unit.cell_count()`. To
    /// [wrap](Self::wrapped) it, give an `a` along X.
    ///
    /// ```
    /// use quadrille::{Grid, Mesh, glam::vec3};
    ///
    /// // Each brick has six corners: two are where those above and below it meet.
    /// let corners = [(0., 0.), (1., 0.), (2., 0.), (2., 1.), (1., 1.), (0., 1.)];
    /// let brick = Mesh::from_cells(corners.map(|(x, y)| vec3(x, y, 0.0)).into(), [[0, 1, 2, 3, 4, 5]])?;
    /// let wall = Grid::repeating(&brick, [2.0, 0.0], [1.0, 1.0])?;
    /// assert_eq!(wall.cell_center(wall.cell_at([-99.5, 0.5])?)?, [-99.0, 0.5].into());
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn repeating(unit: &Mesh, a: impl Into<DVec2>, b: impl Into<DVec2>) -> Result<Self> {
        Self::of_unit(unit, [a.into(), b.into()], None)
    }

    pub(super) fn of_unit(
        unit: &Mesh,
        [a, b]: [DVec2; 2],
        recipe: Option<GridRecipe>,
    ) -> Result<Self> {
        ChunkLattice::parallelograms(a, b)?;
        let (basis, radius) = (DMat2::from_cols(a, b), check_unit(unit, a.perp_dot(b).abs())?);
        let steps = chunk_steps(unit.cell_count(), radius, a, b)?;
        let chunk = chunk_mesh(unit, basis, steps)?.weld(1e-3 * radius as f32)?;

        let [q, r] = steps.map(|step| basis * step);
        let lattice = ChunkLattice::new(q, r, true);
        let farthest = chunk.positions().iter().map(|at| at.xy().length()).fold(0.0, f32::max);
        let lattice = lattice.with_margin((f64::from(farthest) - lattice.reach()).max(0.0))?;
        // A little more, so that no step is longer once it is rounded.
        let edge = 1.001 * longest_step(&chunk)?.max(radius as f32);
        check::length("the distance between cells", edge)?;
        let relief = chunk.positions().iter().map(|at| at.z.abs()).fold(0.0, f32::max) / edge;
        let sewing = Sewing::new(lattice, edge, relief, Arc::new(move |_| chunk.try_clone()));
        let source = Stitched::repeated(sewing, None, recipe).map_err(|error| {
            error.about(format_args!("the copies of the unit do not meet corner to corner"))
        })?;
        Ok(source.grid(Cache::USUAL_BYTES))
    }
}

/// Checks that a unit could fill its `room`, and gives the radius of its largest cell.
fn check_unit(unit: &Mesh, room: f64) -> Result<f64> {
    let (mut area, mut radius) = (0.0, 0.0f32);
    for (cell, vertices) in unit.cells.iter().enumerate() {
        let corner = |at: usize| unit.positions[vertices[at] as usize].xy().as_dvec2();
        let fan = (2..vertices.len())
            .map(|at| (corner(at - 1) - corner(0)).perp_dot(corner(at) - corner(0)) / 2.0);
        let own: f64 = fan.sum();
        ensure!(
            own > 0.0,
            "cell {cell} of the unit is clockwise or has no area; list its corners counter-clockwise"
        );
        let center = unit.mean_of(vertices).xy();
        let reach = vertices.iter().map(|&at| unit.positions[at as usize].xy().distance(center));
        (area, radius) = (area + own, reach.fold(radius, f32::max));
    }
    ensure!(
        (area - room).abs() <= 1e-3 * room,
        "the unit's cells have an area of {area:.6}, and its vectors span {room:.6}; the copies must \
         cover the plane once"
    );
    Ok(radius.into())
}

/// The steps from a chunk to the next in `q` and in `r`, in units: `a` turned about 60 degrees.
fn chunk_steps(cells: usize, radius: f64, a: DVec2, b: DVec2) -> Result<[DVec2; 2]> {
    /// The height of a row of hexagons, in their widths.
    const ROW: f64 = 0.866;
    let room = a.perp_dot(b).abs();
    let width = (CHUNK_CELLS * room / cells as f64 / ROW).sqrt().max(CHUNK_RADII * radius);
    // Even numbers, so that the rows of a square or a hexagonal tiling stagger by exactly half.
    let even = |count: f64| 2.0 * (count / 2.0).round().max(1.0);
    let (columns, rows) = (even(width / a.length()), even(ROW * width * a.length() / room));
    check::count(
        "cells in a chunk",
        (columns * rows * cells as f64) as u128,
        MAX_TILING_CHUNK_CELLS,
    )?;
    let lean = (rows * b.dot(a) / a.length_squared() + NUDGE.x).round();
    Ok([dvec2(columns, 0.0), dvec2(columns / 2.0 - lean, rows)])
}

/// The copies whose centers lie in the hexagon round the origin: one of each in a chunk's worth.
fn chunk_mesh(unit: &Mesh, basis: DMat2, [q, r]: [DVec2; 2]) -> Result<Mesh> {
    let (chunks, inverse) = (ChunkLattice::new(q, r, true), basis.inverse());
    let (copies, cells) = ((q.x * r.y) as usize, unit.cell_count());
    let corners = copies.saturating_mul(unit.corners().len());
    Mesh::check_size(corners, copies * cells, corners)?;
    let (mut positions, mut rows) =
        (memory::with_capacity(corners)?, Csr::with_capacity(copies * cells, corners)?);
    for copy in 0..copies {
        let step = dvec2((copy % q.x as usize) as f64, (copy / q.x as usize) as f64);
        for vertices in unit.cells.iter() {
            let center = inverse * unit.mean_of(vertices).xy().as_dvec2();
            let (chunk, _) = chunks.locate(center + step + NUDGE)?;
            let shift = basis * (step - q * f64::from(chunk.q) - r * f64::from(chunk.r));
            for &vertex in vertices {
                rows.items.push(positions.len() as u32);
                let at = unit.positions[vertex as usize].as_dvec3() + shift.extend(0.0);
                positions.push(at.as_vec3());
            }
            rows.end_row()?;
        }
    }
    let mut mesh = Mesh::new(positions, rows.items, rows.offsets)?;
    mesh.inherit_from_pieces(&[unit], |cell| (0, (cell % cells) as u32)).map(|()| mesh)
}

/// The greatest distance between the centers of two neighbors.
fn longest_step(mesh: &Mesh) -> Result<f32> {
    let (centers, adjacency) = (mesh.centers()?, mesh.adjacency()?);
    let steps = adjacency.iter().zip(&centers).flat_map(|(others, center)| {
        others.iter().map(|&other| centers[other as usize].distance(*center))
    });
    Ok(steps.fold(0.0, f32::max))
}
