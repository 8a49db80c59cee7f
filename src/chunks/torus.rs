//! Which chunks of a lattice are copies of each other.

use foldhash::HashMap;
use glam::DVec2;

use super::lattice::{ChunkLattice, checked};
use crate::{CellId, Chunk, Mesh, NONE, Result, limits, memory};

/// A wrapped world repeats over the plane. Of the copies of a chunk, the one nearest (0, 0) is its
/// home, which ids name. The default does not wrap.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Torus {
    /// Chunks in a period, or 0 along an axis that does not wrap.
    pub columns: u32,
    pub rows: u32,
    /// How many columns each row lies to the right of the one before.
    slant: f64,
    pub period: DVec2,
}

impl Torus {
    pub fn new(lattice: &ChunkLattice, columns: Option<u32>, rows: Option<u32>) -> Result<Self> {
        ensure!(columns.or(rows).is_some(), "nothing wraps; give columns, rows or both");
        for (name, count) in [("columns", columns), ("rows", rows)] {
            ensure!(count != Some(0), "{name} is 0; a world needs at least 1 to wrap");
            crate::check::count(name, count.unwrap_or(0), limits::MAX_CHUNK_COORDINATE as usize)?;
        }
        let [a, b] = lattice.vectors();
        ensure!(
            a.y == 0.0,
            "a row of this grid's chunks runs toward {a}, so it cannot join along X; wrap a \
             rectangle of regular cells, or give a first vector along X"
        );
        let (columns, rows, slant) = (columns.unwrap_or(0), rows.unwrap_or(0), b.x / a.x);
        // Vectors that were given as f32 are a little off.
        let halves = (2.0 * slant).round() / 2.0;
        let slant = if (slant - halves).abs() < 1e-6 { halves } else { slant };
        let drift = slant * f64::from(rows);
        ensure!(
            (drift - drift.round()).abs() < 1e-5,
            "{rows} rows cannot join, as each lies {slant:.3} of a chunk to the right of the last; {}",
            if slant.fract().abs() == 0.5 {
                "give an even number"
            } else {
                "give a number of rows that makes that whole"
            }
        );
        let period = DVec2::new(a.x * f64::from(columns), b.y * f64::from(rows)).abs();
        Ok(Self { columns, rows, slant, period })
    }

    #[inline]
    pub fn wraps(&self) -> bool {
        self.columns | self.rows != 0
    }

    /// The least step in `q` that is its own nearest copy, `r` rows on.
    #[inline]
    pub fn first_column(&self, r: i64) -> i64 {
        -((self.slant * r as f64 + 0.5 * f64::from(self.columns)).floor() as i64)
    }

    /// The steps from `origin` to the nearest copy of `chunk`.
    #[inline]
    pub fn steps(&self, chunk: Chunk, origin: Chunk) -> [i64; 2] {
        let (columns, rows) = (i64::from(self.columns), i64::from(self.rows));
        let mut q = i64::from(chunk.q) - i64::from(origin.q);
        let mut r = i64::from(chunk.r) - i64::from(origin.r);
        if rows != 0 && !(0..rows).contains(&(r + rows / 2)) {
            let turns = (r + rows / 2).div_euclid(rows);
            q += turns * (self.slant * rows as f64).round() as i64;
            r -= turns * rows;
        }
        if columns != 0 {
            let first = self.first_column(r);
            if !(0..columns).contains(&(q - first)) {
                q = first + (q - first).rem_euclid(columns);
            }
        }
        [q, r]
    }

    /// The home of a chunk, unless either is past the end of the grid.
    #[inline]
    pub fn checked_home(&self, chunk: Chunk) -> Result<Chunk> {
        checked(chunk.q.into(), chunk.r.into())?;
        let [q, r] = self.steps(chunk, Chunk::ORIGIN);
        checked(q, r)
    }

    /// The home of a chunk that lies in or beside the grid.
    #[inline]
    pub fn home(&self, chunk: Chunk) -> Chunk {
        let [q, r] = self.steps(chunk, Chunk::ORIGIN);
        Chunk::new(q as i32, r as i32)
    }

    /// Moves ids, of cells or of vertices, to their homes.
    pub fn bring_home<T: bytemuck::Pod>(&self, ids: &mut [T]) {
        if self.wraps() {
            let ids: &mut [CellId] = bytemuck::cast_slice_mut(ids);
            for run in ids.chunk_by_mut(|a, b| a.chunk == b.chunk) {
                let home = self.home(run[0].chunk);
                run.iter_mut().for_each(|id| id.chunk = home);
            }
        }
    }

    /// Gives a mesh of some copies the ids of their homes, and joins its rim where that meets itself.
    pub fn join(&self, mut mesh: Mesh) -> Result<Mesh> {
        if !self.wraps() {
            return Ok(mesh);
        }
        let mut cells = memory::copy(mesh.cell_ids().unwrap_or_default())?;
        let mut vertices = memory::copy(mesh.vertex_ids().unwrap_or_default())?;
        self.bring_home(&mut cells);
        self.bring_home(&mut vertices);
        let (mut open, mut pairs) = (HashMap::default(), Vec::new());
        for (_, corner) in mesh.across()?.iter().zip(0..).filter(|at| *at.0 == NONE) {
            let [from, to] = mesh.edge_at(corner).map(|vertex| vertices[vertex as usize]);
            memory::reserve_table(&mut open, 1)?;
            match open.remove(&[to, from]) {
                Some(other) => memory::push(&mut pairs, [other, corner])?,
                None => _ = open.insert([from, to], corner),
            }
        }
        mesh.ids = crate::mesh::Ids::new(cells, vertices);
        mesh.join_rim(self.period, pairs).map(|()| mesh)
    }
}
