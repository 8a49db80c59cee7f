//! A user's chunk, checked, with its border sorted by side.

use glam::{DVec2, Vec2};

use crate::grid::OrganicGrid;
use crate::grid::organic::lattice::{GROUPS, neighbor};
use crate::mesh::for_each_edge;
use crate::{Chunk, Csr, Mesh, NONE, Result, memory};

/// Vertices count as one if they are this many edges apart on each axis.
const TOLERANCE: f32 = 1e-3;

/// A user's chunk before relaxation.
pub struct Piece {
    pub mesh: Mesh,
    pub cells_at: Csr,
    /// The cell of each corner.
    pub owners: Vec<u32>,
    /// For each side, the corners whose edges lie along it, counter-clockwise.
    pub sides: [Vec<u32>; 6],
    /// For each vertex on the border, its group and its place in it; otherwise `NONE`.
    pub groups: Vec<(u32, u32)>,
}

impl Piece {
    pub fn new(grid: &OrganicGrid, mesh: &Mesh) -> Result<Self> {
        let tolerance = TOLERANCE * grid.options().edge;
        let raised = mesh.positions.iter().position(|position| position.z.abs() > tolerance);
        ensure!(
            raised.is_none(),
            "vertex {} is not in the XY plane; give every vertex a Z of 0",
            raised.unwrap_or(0)
        );
        let mut welded = mesh.weld(tolerance)?;
        ensure!(
            welded.cell_count() == mesh.cell_count(),
            "a cell is under {TOLERANCE} of an edge across; make it larger"
        );
        welded.positions.iter_mut().for_each(|position| position.z = 0.0);
        let mesh = Mesh::trusted(welded.positions, welded.cells);
        grid.options().relaxation.check_cells(&mesh)?;
        for (cell, vertices) in mesh.cells.iter().enumerate() {
            ensure!(
                mesh.area_vector(vertices).z > 0.0,
                "cell {cell} is clockwise or has no area; list its corners counter-clockwise"
            );
        }
        let sides = sort_border(grid, &mesh)?;
        let mut groups = memory::filled(mesh.vertex_count(), (NONE, 0))?;
        for (side, corners) in (0..).zip(&sides) {
            for (place, &corner) in (0..).zip(corners) {
                let group = if place == 0 { 6 + (side + 5) % 6 } else { side };
                groups[mesh.corners()[corner as usize] as usize] = (group, place);
            }
        }
        Ok(Self {
            cells_at: mesh.vertex_cells()?,
            owners: mesh.corner_cells()?,
            sides,
            groups,
            mesh,
        })
    }

    /// This chunk's vertex for one that another chunk has at `place`, in the group that is `group` here.
    pub fn shared_vertex(&self, group: usize, place: u32) -> u32 {
        debug_assert!(group < GROUPS);
        let corner = match group.checked_sub(6) {
            Some(corner) => self.sides[(corner + 1) % 6][0],
            None => self.sides[group][self.sides[group].len() - place as usize],
        };
        self.mesh.corners()[corner as usize]
    }

    /// Whether `other`, the chunk in `direction`, has the same vertices along their border.
    pub fn meets(&self, grid: &OrganicGrid, direction: usize, other: &Self) -> bool {
        let (ours, theirs) = (&self.sides[direction], &other.sides[(direction + 3) % 6]);
        let offset = grid.chunk_center(neighbor(Chunk::ORIGIN, direction)).as_vec2();
        let tolerance = 2.0 * TOLERANCE * grid.options().edge;
        let mut pairs = ours[1..].iter().zip(theirs[1..].iter().rev());
        ours.len() == theirs.len()
            && pairs.all(|(&a, &b)| {
                at(&self.mesh, a).abs_diff_eq(at(&other.mesh, b) + offset, tolerance)
            })
    }

    pub fn bytes(&self) -> usize {
        let border: usize = self.sides.iter().map(Vec::capacity).sum();
        let (vertices, cells, corners) = (
            self.mesh.vertex_count(),
            self.mesh.cells.offsets.capacity(),
            self.mesh.cells.items.capacity(),
        );
        size_of::<Self>() + 24 * vertices + 4 * cells + 16 * corners + 4 * border
    }
}

fn at(mesh: &Mesh, corner: u32) -> Vec2 {
    mesh.positions[mesh.corners()[corner as usize] as usize].truncate()
}

/// Sorts the open edges by side, and checks that they go once round the hexagon.
fn sort_border(grid: &OrganicGrid, mesh: &Mesh) -> Result<[Vec<u32>; 6]> {
    let tolerance = f64::from(TOLERANCE * grid.options().edge);
    let outward: [DVec2; 6] =
        std::array::from_fn(|d| grid.chunk_center(neighbor(Chunk::ORIGIN, d)) / grid.chunk_width());
    let position = |vertex: u32| mesh.positions[vertex as usize].truncate().as_dvec2();
    let unfilled = |why: String| {
        invalid!(
            "{why}; the mesh must fill the pointy-topped hexagon of radius {} round the origin, once",
            grid.chunk_radius()
        )
    };
    let (across, mut edges) = (mesh.across()?, memory::with_capacity(mesh.corners().len())?);
    for_each_edge(&mesh.cells, |corner, from, to| edges.push((corner as u32, from, to)));
    let mut sides: [Vec<(u32, u32, u32)>; 6] = Default::default();
    for &(corner, from, to) in &edges {
        let edge =
            || format!("the edge from {} to {}", position(from).as_vec2(), position(to).as_vec2());
        if let Some(&(other, back, _)) = edges.get(across[corner as usize] as usize) {
            if across[other as usize] != corner || back != to {
                return Err(unfilled(format!("cells overlap at {}", edge())));
            }
            continue;
        }
        let on = |side: usize, vertex| {
            (outward[side].dot(position(vertex)) - grid.chunk_width() / 2.0).abs() <= tolerance
        };
        let side = (0..6).find(|&side| on(side, from) && on(side, to));
        let side = side.ok_or_else(|| unfilled(format!("{} is open but not on a side", edge())))?;
        memory::push(&mut sides[side], (corner, from, to))?;
    }
    for (side, edges) in sides.iter_mut().enumerate() {
        let along = |&(_, from, _): &(u32, u32, u32)| outward[side].perp_dot(position(from));
        edges.sort_unstable_by(|a, b| along(a).total_cmp(&along(b)));
    }
    let rim = || sides.iter().flatten();
    if sides.iter().any(Vec::is_empty)
        || rim().zip(rim().cycle().skip(1)).any(|(edge, next)| edge.2 != next.1)
    {
        return Err(unfilled("the border does not go once round".into()));
    }
    Ok(sides.map(|edges| edges.into_iter().map(|(corner, ..)| corner).collect()))
}
