//! Raising and leveling ground.

use std::sync::{PoisonError, RwLockWriteGuard};

use glam::DVec3;

use super::draft::Draft;
use super::lifted::{Edited, Lifted};
use super::relief::check_height;
use crate::chunks::{Fetch, Grid};
use crate::layer::{Change, Edits, Sealed, Undo};
use crate::{Chunk, Result, VertexId, memory};

/// What to do to the ground within a circle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Brush {
    /// Raises the middle by this much, and the rest less, down to nothing at the rim. Below 0 it digs.
    Raise(f32),
    /// Brings all of it to this height.
    Level(f32),
    /// Takes away its edits.
    Reset,
}

fn height_of(bytes: &[u8]) -> f32 {
    bytemuck::pod_read_unaligned(bytes)
}

impl Edited {
    fn widen(&mut self, height: f32) {
        self.bounds = [self.bounds[0].min(height), self.bounds[1].max(height)];
    }

    /// The heights of a save.
    pub(crate) fn checked(heights: Edits) -> Result<Self> {
        let mut edited = Self::new(Edits::new(4));
        for (_, bytes) in heights.iter() {
            check_height("a height", height_of(bytes))?;
            edited.widen(height_of(bytes));
        }
        Ok(Self { heights, ..edited })
    }
}

impl Lifted {
    fn edited_mut(&self) -> RwLockWriteGuard<'_, Edited> {
        self.edited.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take_undo(&self) -> Undo {
        self.edited_mut().heights.take_undo()
    }
}

/// Every clone of the grid sees these edits, so only a [`GameWorld`](crate::GameWorld) makes them, on a grid
/// of its own. Each returns the chunks whose meshes change, in rising order.
impl Grid {
    fn sculpted(&self) -> Result<&Lifted> {
        self.lifted().ok_or_else(|| {
            invalid!("the grid has no terrain to edit; give it one first, which may be level")
        })
    }

    pub(crate) fn sculpt(&self, center: DVec3, radius: f64, brush: Brush) -> Result<Vec<Chunk>> {
        self.sculpted()?;
        let (mut cells, mut vertices) = (Vec::new(), Vec::new());
        self.cells_under_circle(center, radius, &mut cells)?;
        for cell in cells {
            self.cell_vertices(cell)?.try_for_each(|vertex| memory::push(&mut vertices, vertex))?;
        }
        vertices.sort_unstable();
        vertices.dedup();
        let mut points = memory::zeroed::<DVec3>(vertices.len())?;
        self.vertex_points(&vertices, &mut points)?;
        let mut outs =
            memory::collect(points.iter().map(|&at| self.ground_distance(center, at) / radius))?;
        let mut inside = outs.iter().map(|&out| out < 1.0);
        vertices.retain(|_| inside.next() == Some(true));
        outs.retain(|&out| out < 1.0);
        let mut heights = memory::zeroed(vertices.len())?;
        match brush {
            Brush::Reset => return self.set_heights(&vertices, None),
            Brush::Level(height) => {
                check_height("the height", height).map(|()| heights.fill(height))?
            }
            Brush::Raise(amount) => {
                check_height("the amount", amount)?;
                self.vertex_heights(&vertices, &mut heights)?;
                for (height, out) in heights.iter_mut().zip(outs) {
                    *height += amount * ((1.0 - out * out) * (1.0 - out * out)) as f32;
                }
            }
        }
        self.set_heights(&vertices, Some(&heights))
    }

    /// Gives each vertex its height, in order, or without heights takes away its edit.
    pub(crate) fn set_heights(
        &self,
        vertices: &[VertexId],
        heights: Option<&[f32]>,
    ) -> Result<Vec<Chunk>> {
        let mut old = memory::zeroed(heights.map_or(vertices.len(), <[f32]>::len))?;
        self.vertex_heights(vertices, &mut old)?;
        heights.into_iter().flatten().try_for_each(|&height| {
            check_height("a height", height).and_then(|()| self.check_depth(height))
        })?;
        let edited = self.sculpted()?.edited();
        let change = |at: usize| {
            let key = vertices[at].key();
            let height = heights.and_then(|heights| match heights[at] == old[at] {
                // The height that a vertex has leaves it as it is, with an edit or without.
                true => edited.heights.get(key).map(|_| &old[at]),
                false => Some(&heights[at]),
            });
            (key, height.map(bytemuck::bytes_of))
        };
        let changes =
            edited.heights.distinct(&memory::collect((0..vertices.len()).map(change))?)?;
        drop(edited);
        let redraw = self.moved_by(&changes)?;
        self.change_heights(&changes, &redraw).map(|()| redraw)
    }

    /// The chunks of the cells that have a corner whose height or normal the changes reach.
    pub(crate) fn moved_by(&self, changes: &[Change]) -> Result<Vec<Chunk>> {
        let mut vertices = memory::collect(changes.iter().map(|(key, _)| VertexId::of_key(*key)))?;
        let round = |vertices: &[VertexId]| {
            let mut cells = Vec::new();
            self.each_vertex(vertices, Fetch::Chunks, |_, reader, patch, vertex| {
                reader.cells_round(patch, vertex, |cell| memory::push(&mut cells, cell))
            })?;
            cells.sort_unstable();
            cells.dedup();
            Ok::<_, crate::Error>(cells)
        };
        self.each_cell(&round(&vertices)?, |_, patch, cell| {
            let mut corners = patch.mesh().cells.of(cell).iter();
            corners.try_for_each(|&at| memory::push(&mut vertices, patch.mesh().vertex_id(at)))
        })?;
        vertices.sort_unstable();
        vertices.dedup();
        let mut chunks = memory::collect(round(&vertices)?.iter().map(|cell| cell.chunk))?;
        chunks.dedup();
        Ok(chunks)
    }

    /// Makes changes that reach the chunks `moved`.
    pub(crate) fn change_heights(&self, changes: &[Change], moved: &[Chunk]) -> Result<()> {
        let (lifted, mut homes) = (self.sculpted()?, memory::copy(moved)?);
        homes
            .iter_mut()
            .try_for_each(|chunk| self.layout.home(*chunk).map(|home| *chunk = home))?;
        self.cache().outdate::<Draft>(Some(&homes), || {
            let mut edited = lifted.edited_mut();
            edited.heights.apply(changes.iter().copied())?;
            changes
                .iter()
                .filter_map(|change| change.1)
                .for_each(|new| edited.widen(height_of(new)));
            Ok(())
        })
    }

    /// Replaces all edits.
    pub(crate) fn replace_heights(&self, edited: Edited) -> Result<()> {
        let lifted = self.sculpted()?;
        self.check_depth(edited.bounds[0])?;
        self.cache().outdate::<Draft>(None, || {
            *lifted.edited_mut() = edited;
            Ok(())
        })
    }
}
