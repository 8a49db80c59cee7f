//! One view of a mesh and of the infinite grid, so that each query is written once.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::sync::Arc;

use glam::{DVec2, Vec2Swizzles};

use crate::grid::{OrganicGrid, Patch, checked_chunk};
use crate::limits::MAX_QUERY_CHUNKS;
use crate::{Chunk, Id, Mesh, Result};

/// What blocks stand on and tiles are fitted to: a [`Mesh`], whose cells and vertices are named by
/// their `u32` indices, or an [`OrganicGrid`], whose are named by [`Id`].
pub trait Ground: Pieces + Send + Sync {
    /// The name of a cell or of a vertex.
    type Id: Name;
}

/// Seals [`Ground`].
pub trait Pieces {
    fn land(&self) -> Land<'_>;
}

/// A name that can stand for an [`Id`]. A mesh is a single chunk at the origin.
pub trait Name: Copy + Ord + Hash + Debug + Display + Send + Sync {
    fn from_id(id: Id) -> Self;
    fn id(self) -> Id;
}

impl Name for u32 {
    fn from_id(id: Id) -> Self {
        id.index
    }

    fn id(self) -> Id {
        Id::new(0, 0, self)
    }
}

impl Name for Id {
    fn from_id(id: Id) -> Self {
        id
    }

    fn id(self) -> Id {
        self
    }
}

impl Ground for Mesh {
    type Id = u32;
}

impl Pieces for Mesh {
    fn land(&self) -> Land<'_> {
        Land::Finite(self)
    }
}

impl Ground for OrganicGrid {
    type Id = Id;
}

impl Pieces for OrganicGrid {
    fn land(&self) -> Land<'_> {
        Land::Infinite(self)
    }
}

/// Ground as a set of meshes, one for each chunk, each relative to its chunk's center.
#[derive(Clone, Copy)]
pub enum Land<'a> {
    Finite(&'a Mesh),
    Infinite(&'a OrganicGrid),
}

/// The mesh of one chunk.
pub enum Piece<'a> {
    Whole(&'a Mesh),
    Patch(Arc<Patch>),
}

impl Piece<'_> {
    #[inline]
    pub fn mesh(&self) -> &Mesh {
        match self {
            Self::Whole(mesh) => mesh,
            Self::Patch(patch) => patch.mesh(),
        }
    }

    /// The id of a vertex of the mesh, which may belong to another chunk.
    #[inline]
    pub fn vertex(&self, vertex: u32) -> Id {
        match self {
            Self::Whole(_) => vertex.id(),
            Self::Patch(patch) => patch.vertex_ids()[vertex as usize],
        }
    }
}

impl<'a> Land<'a> {
    #[inline]
    pub fn piece(self, chunk: Chunk) -> Result<Piece<'a>> {
        match self {
            Self::Finite(mesh) => {
                ensure!(chunk == Chunk::ORIGIN, "a mesh has no chunk {chunk}; use (0, 0)");
                Ok(Piece::Whole(mesh))
            }
            Self::Infinite(grid) => grid.patch(chunk).map(Piece::Patch),
        }
    }

    /// The center of `chunk`, relative to that of `origin`.
    #[inline]
    pub fn offset(self, chunk: Chunk, origin: Chunk) -> DVec2 {
        match self {
            Self::Finite(_) => DVec2::ZERO,
            Self::Infinite(grid) => grid.chunk_offset(chunk, origin),
        }
    }

    /// How far from its center a chunk's cells may lie: relaxation moves them past its hexagon.
    pub fn reach(self) -> f64 {
        match self {
            Self::Finite(_) => f64::INFINITY,
            Self::Infinite(grid) => 1.5 * grid.chunk_radius(),
        }
    }

    /// More than the crack between two chunks near `point`: their frames round a shared vertex
    /// differently, and far out their centers are rounded too.
    pub fn slack(self, point: DVec2) -> f64 {
        match self {
            Self::Finite(_) => 0.0,
            Self::Infinite(_) => {
                self.reach() * f64::from(f32::EPSILON)
                    + point.abs().max_element() * 4.0 * f64::EPSILON
            }
        }
    }

    /// At least the number of chunks that [`chunks_near`](Self::chunks_near) visits.
    pub fn count_near(self, [from, to]: [DVec2; 2], half: DVec2) -> f64 {
        let Self::Infinite(_) = self else { return 1.0 };
        let step = self.offset(Chunk::new(0, 1), Chunk::ORIGIN) * DVec2::new(2.0, 1.0);
        let (size, travel) = ((half + self.reach()) * 2.0 / step + 1.0, (to - from).abs() / step);
        size.element_product() + size.dot(travel.yx())
    }

    /// Calls `visit` with each chunk whose cells may meet a box that reaches `half` each way from
    /// its center, as that center moves along a segment.
    pub fn chunks_near(
        self,
        [from, to]: [DVec2; 2],
        half: DVec2,
        mut visit: impl FnMut(Chunk) -> Result<()>,
    ) -> Result<()> {
        let Self::Infinite(grid) = self else { return visit(Chunk::ORIGIN) };
        grid.chunk_at(from)?;
        grid.chunk_at(to)?;
        let (step, half) = (self.offset(Chunk::new(0, 1), Chunk::ORIGIN), half + self.reach());
        let (min, max) = (from.min(to), from.max(to));
        let x_at = |y: f64, level: f64| match from.y == to.y {
            true => level,
            false => from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0),
        };
        for r in
            ((min.y - half.y) / step.y).ceil() as i32..=((max.y + half.y) / step.y).floor() as i32
        {
            let row = step * f64::from(r);
            let (a, b) = (x_at(row.y - half.y, min.x), x_at(row.y + half.y, max.x));
            let column = |x: f64| (x - row.x) / (2.0 * step.x);
            for q in
                column(a.min(b) - half.x).ceil() as i32..=column(a.max(b) + half.x).floor() as i32
            {
                visit(Chunk::new(q, r))?;
            }
        }
        Ok(())
    }

    /// Refuses an area that reaches too many chunks or the end of the grid, before any is visited.
    pub fn check_reach(self, segment: [DVec2; 2], half: DVec2) -> Result<()> {
        let count = self.count_near(segment, half);
        ensure_limit!(
            count <= MAX_QUERY_CHUNKS as f64,
            "the query reaches about {count:.3e} chunks; the limit is {MAX_QUERY_CHUNKS}, so split it"
        );
        self.chunks_near(segment, half, |at| checked_chunk(at.q.into(), at.r.into()).map(drop))
    }
}
