//! The one grid, and asking it for chunks.

use std::fmt;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use glam::{DVec2, DVec3, I64Vec2};

use super::cache::Cache;
use super::layout::Layout;
use super::patch::Patch;
use super::region::Region;
use super::source::{Coordinates, Source};
use crate::mesh::Origin;
use crate::{CellId, Chunk, Mesh, Result, limits, memory};

/// Any grid: a set of chunks, each a flat [`Mesh`] that knows its place and its neighbors.
///
/// The organic grid, regular grids, a user's chunks and any mesh are grids, and everything that
/// takes one works on them all. A chunk is a pure function of its coordinates: no answer depends on
/// the order of requests, the threads or the cache. One grid can be read from many threads at once,
/// and a clone shares its cache.
///
/// ```
/// use quadrille::grid::{Grid, HexGrid, HexTop, OrganicGrid, SquareGrid};
///
/// let mesh = SquareGrid::rectangle(4, 3, 1.0)?.mesh()?;
/// let grids: [Grid; 3] =
///     [OrganicGrid::new(7).into(), HexGrid::endless(1.0, HexTop::Flat)?, mesh.into()];
/// for grid in grids {
///     let cell = grid.cell_at([1.5, -1.5])?;
///     for neighbor in grid.cell_neighbors(cell)? {
///         assert!(grid.cell_neighbors(neighbor)?.any(|back| back == cell));
///     }
/// }
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) layout: Arc<dyn Layout>,
    pub(crate) source: Arc<dyn Source>,
    pub(super) shared: Arc<Shared>,
}

pub(super) struct Shared {
    pub cache: Cache,
    /// Buffers that batches have left for the next, so that one for each frame allocates nothing.
    pub spare: Mutex<Vec<Groups>>,
}

/// Which of the chunks that a request makes stay in the cache.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    None,
    Asked,
    /// Also some more, which are made because they will likely be asked for next.
    AndAhead,
}

/// The items of a batch, sorted by chunk.
#[derive(Default)]
pub(super) struct Groups {
    pub numbers: HashMap<Chunk, u32>,
    /// The chunk of each group, and its number.
    pub chunks: Vec<(Chunk, u32)>,
    pub of_item: Vec<u32>,
    pub ends: Vec<u32>,
    pub items: Vec<u32>,
    pub held: HashMap<Chunk, Arc<Patch>>,
}

impl Grid {
    pub(crate) fn new(
        layout: Arc<dyn Layout>,
        source: Arc<dyn Source>,
        cache_bytes: usize,
    ) -> Self {
        let cache = Cache::new(cache_bytes, source.least_cells() as usize);
        Self::with_cache(layout, source, cache)
    }

    pub(super) fn with_cache(
        layout: Arc<dyn Layout>,
        source: Arc<dyn Source>,
        cache: Cache,
    ) -> Self {
        Self { layout, source, shared: Arc::new(Shared { cache, spare: Mutex::default() }) }
    }

    /// The same grid with an empty cache of its own, of this many bytes: 64 million at first.
    pub fn with_cache_bytes(&self, bytes: usize) -> Self {
        let cache = self.shared.cache.with_budget(bytes);
        Self::with_cache(Arc::clone(&self.layout), Arc::clone(&self.source), cache)
    }

    /// The bytes that the cache counts now. They pass its budget only where that is too small for
    /// the dozen chunks that one query may need.
    pub fn cached_bytes(&self) -> usize {
        self.shared.cache.bytes()
    }

    /// The least distance between the centers of two chunks. It is infinite on a mesh.
    pub fn chunk_width(&self) -> f64 {
        self.layout.width()
    }

    /// The absolute position of a chunk's center, seen from above. Where the world wraps, it is
    /// that of the copy which the coordinates name.
    #[inline]
    pub fn chunk_center(&self, chunk: Chunk) -> DVec2 {
        self.chunk_offset(chunk, Chunk::ORIGIN)
    }

    /// The position of a chunk's center, counted from that of `origin`.
    #[inline]
    pub fn chunk_offset(&self, chunk: Chunk, origin: Chunk) -> DVec2 {
        self.layout.place(chunk, origin).truncate()
    }

    /// The chunk whose outline holds an absolute point, and the point counted from its center.
    ///
    /// Cells reach a little past that outline, so near a border the cell at the point may be the
    /// next chunk's.
    #[inline]
    pub fn chunk_at(&self, point: DVec2) -> Result<(Chunk, DVec2)> {
        self.layout.locate(point)
    }

    /// The center of `chunk` counted from that of `origin`, unless it is so far that `f32` cannot
    /// place its vertices.
    #[inline]
    pub(crate) fn near_offset(&self, chunk: Chunk, origin: Chunk) -> Result<DVec3> {
        self.check_near(self.layout.offset(chunk, origin), chunk, origin)
    }

    #[inline]
    fn check_near(&self, offset: DVec3, chunk: Chunk, origin: Chunk) -> Result<DVec3> {
        if offset != DVec3::ZERO {
            let far = (offset.abs().max_element() + self.layout.reach()) / self.source.edge();
            ensure_limit!(
                far <= limits::MAX_EDGES_FROM_ORIGIN as f64,
                "chunk {chunk} is {far:.0} edges from the origin chunk {origin}, and past {} f32 cannot place a vertex \
                 within 1% of an edge; move the origin to a chunk nearby",
                limits::MAX_EDGES_FROM_ORIGIN
            );
        }
        Ok(offset)
    }

    /// The chunks within `radius` steps of `center` as one mesh, with its origin at chunk (0, 0).
    pub fn region(&self, center: Chunk, radius: u32) -> Result<Mesh> {
        self.mesh(Region::Around { center, radius }, Chunk::ORIGIN)
    }

    /// Any region as one mesh, with ids. Positions count from the center of `origin`.
    pub fn mesh(&self, region: Region, origin: Chunk) -> Result<Mesh> {
        self.mesh_with_progress(region, origin, |_, _| ())
    }

    /// As [`mesh`](Self::mesh), and tells `progress`, from any thread, how many of how many chunks
    /// are done.
    pub fn mesh_with_progress(
        &self,
        region: Region,
        origin: Chunk,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Mesh> {
        let chunks = self.chunks(region)?;
        self.checked_point(origin)?;
        for &chunk in &chunks {
            self.check_near(self.layout.place(chunk, origin), chunk, origin)?;
        }
        let mut mesh = self.source.mesh(&self.shared.cache, &chunks, origin, &progress)?;
        // A grid that is a mesh stays where that mesh is.
        if self.layout.width().is_finite() {
            mesh.origin =
                Origin { at: self.layout.place(origin, Chunk::ORIGIN), chunk: Some(origin) };
        }
        Ok(mesh)
    }

    /// The chunks of a region, once each, and of each only one copy. A region with more cells than
    /// a mesh can hold is refused.
    pub fn chunks(&self, region: Region) -> Result<Vec<Chunk>> {
        let count = self.layout.count(region);
        let cells = count * self.source.least_cells();
        ensure_limit!(
            cells <= limits::MAX_CELLS as u128,
            "{} would make over {} million cells; the limit is {} million, so ask for smaller regions",
            match region {
                Region::Around { radius, .. } => format!("radius {radius}"),
                _ => format!("{count} chunks"),
            },
            cells / 1_000_000,
            limits::MAX_CELLS / 1_000_000
        );
        let (mut chunks, mut seen) = (memory::with_capacity(count as usize)?, HashMap::default());
        memory::reserve_table(&mut seen, count as usize)?;
        let mut found = Ok(());
        self.layout.list(region, &mut |chunk| match self.layout.home(chunk) {
            Ok(home) => chunks.extend(seen.insert(home, ()).is_none().then_some(chunk)),
            Err(error) => found = Err(error),
        })?;
        found.map(|()| chunks)
    }

    /// One chunk, from the cache or made now. All copies of a chunk have the one patch.
    #[inline]
    pub fn patch(&self, chunk: Chunk) -> Result<Arc<Patch>> {
        match self.shared.cache.patch(chunk) {
            Some(patch) => Ok(patch),
            None => self.missed_patch(chunk),
        }
    }

    #[inline(never)]
    fn missed_patch(&self, chunk: Chunk) -> Result<Arc<Patch>> {
        match self.shared.cache.patch(self.layout.home(chunk)?) {
            Some(patch) => Ok(patch),
            None => self.patches(&[chunk]).map(|mut made| made.remove(0)),
        }
    }

    /// A patch for each of `chunks`. Those not in the cache are made together, on all threads, which
    /// costs far less than asking for them one by one.
    pub fn patches(&self, chunks: &[Chunk]) -> Result<Vec<Arc<Patch>>> {
        self.fetch(chunks, Keep::AndAhead)
    }

    /// As [`patches`](Self::patches).
    pub(super) fn fetch(&self, chunks: &[Chunk], keep: Keep) -> Result<Vec<Arc<Patch>>> {
        let cache = &self.shared.cache;
        let (mut found, mut missing) = (memory::with_capacity(chunks.len())?, Vec::new());
        for &chunk in chunks {
            let home = self.layout.home(chunk)?;
            found.push(cache.patch(home).ok_or(home));
            if let Some(Err(_)) = found.last() {
                memory::push(&mut missing, home)?;
            }
        }
        let mut made = Vec::new();
        if !missing.is_empty() {
            if keep == Keep::AndAhead {
                let kept = |it| self.layout.home(it).is_ok_and(|it| cache.patch(it).is_some());
                self.read_ahead(cache, &mut missing, kept)?;
            }
            missing.sort_unstable();
            missing = self.chunks(Region::Chunks(&missing))?;
            made =
                memory::collect(self.source.patches(cache, &missing)?.into_iter().map(Arc::new))?;
            made.iter().filter(|_| keep != Keep::None).for_each(|patch| cache.keep_patch(patch));
        }
        let new = |chunk| Arc::clone(&made[missing.partition_point(|&other| other < chunk)]);
        memory::collect(found.into_iter().map(|patch| patch.unwrap_or_else(new)))
    }

    /// The coordinates of a cell of a regular grid, in constant time.
    pub fn coordinates(&self, cell: CellId) -> Result<I64Vec2> {
        let at_home = |_: &_| self.layout.home(cell.chunk) == Ok(cell.chunk);
        let found = self.coordinate_system()?.of(cell).filter(at_home);
        found.ok_or_else(|| invalid!("there is no cell {cell}; use an id that this grid gave"))
    }

    /// The cell of a regular grid that has these coordinates, in constant time. Outside a finite
    /// one it is [`CellId::NONE`].
    pub fn cell_with(&self, coordinates: impl Into<I64Vec2>) -> Result<CellId> {
        let cell = self.coordinate_system()?.cell(coordinates.into())?;
        Ok(CellId { chunk: self.layout.home(cell.chunk)?, ..cell })
    }

    fn coordinate_system(&self) -> Result<&dyn Coordinates> {
        self.source.coordinates().ok_or_else(|| {
            invalid!("this grid's cells have no coordinates, as regular grids' do; use their ids")
        })
    }
}

/// A clone, which shares the cache.
impl From<&Grid> for Grid {
    fn from(grid: &Grid) -> Self {
        grid.clone()
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Grid").field("chunk_width", &self.chunk_width()).finish_non_exhaustive()
    }
}
