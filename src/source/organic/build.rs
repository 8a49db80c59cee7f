//! The passes that make meshes of the built-in grid.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::{I64Vec2, Vec3};

use super::cells::{Cutter, Placed};
use super::field::{Field, halo_rings};
use super::join::Numbering;
use super::lattice::{center_site, neighbor};
use super::pairs::{PairTable, Recipe};
use super::template::Template;
use crate::chunks::{Cache, Layout, Link, Patch, Progress, count_ids};
use crate::mesh::Ids;
use crate::{CellId, Chunk, Csr, Mesh, NONE, Result, VertexId, memory, threads};

/// Cells in one job of cutting.
const JOB: usize = 1 << 14;
/// Sites that all threads' tiles may hold together: about 8 MB, a share of the last cache.
const SITES_IN_CACHE: usize = 80_000;

/// A request for some chunks, none of them twice.
pub struct Build<'a> {
    recipe: &'a Recipe,
    template: &'a Template,
    chunks: &'a [Chunk],
    table: PairTable,
}

/// Where a chunk's vertices, cells and links stand in a mesh.
struct Place {
    vertices: Numbering,
    first_cell: u32,
    first_link: u32,
    /// The place of each neighbor, or `NONE` if it is not in the mesh.
    around: [u32; 6],
}

impl<'a> Build<'a> {
    /// Patches come with a `cache`. They know the cells across their rims, and so need a ring of
    /// neighbors even with no sweeps.
    fn new(recipe: &'a Recipe, chunks: &'a [Chunk], cache: Option<&Cache>) -> Result<Self> {
        let rings =
            halo_rings(recipe.options.side, recipe.options.sweeps()).max(cache.is_some().into());
        let table = PairTable::new(recipe, chunks, rings, cache)?;
        Ok(Self { recipe, template: &recipe.template, chunks, table })
    }

    /// One mesh of all `chunks`, in their order, with ids and adjacency.
    pub fn mesh(
        recipe: &'a Recipe,
        chunks: &'a [Chunk],
        origin: Chunk,
        progress: Progress,
    ) -> Result<Mesh> {
        let build = Self::new(recipe, chunks, None)?;
        let (places, [vertices, cells, links]) = build.places()?;
        let mut positions = memory::zeroed(vertices)?;
        let mut mesh = build.topology(&places, [vertices, cells, links])?;
        let mut rest = &mut positions[..];
        let slots = memory::collect(
            places.iter().map(|place| (place.vertices, take(&mut rest, place.vertices.len()))),
        )?;
        build.positions(slots, Some(origin), progress)?;
        mesh.positions = positions;
        recipe.torus.join(mesh)
    }

    /// A patch for each of `chunks`.
    pub fn patches(recipe: &'a Recipe, cache: &Cache, chunks: &'a [Chunk]) -> Result<Vec<Patch>> {
        let (build, template) = (Self::new(recipe, chunks, Some(cache))?, &recipe.template);
        let numbering = |place| Numbering::new(template, build.table.at(place), 0, [None; 6]);
        let mut positions = memory::with_capacity(chunks.len())?;
        for place in 0..chunks.len() {
            positions.push(memory::zeroed(numbering(place).len())?);
        }
        let slots = positions
            .iter_mut()
            .enumerate()
            .map(|(place, slots)| (numbering(place), &mut slots[..]));
        build.positions(memory::collect(slots)?, None, &|_, _| ())?;

        let (mut cutter, mut patches) =
            (Cutter::new(template)?, memory::with_capacity(chunks.len())?);
        for (place, positions) in positions.into_iter().enumerate() {
            patches.push(build.patch(place, &numbering(place), positions, &mut cutter)?);
        }
        Ok(patches)
    }

    fn patch(
        &self,
        place: usize,
        numbering: &Numbering,
        positions: Vec<Vec3>,
        cutter: &mut Cutter,
    ) -> Result<Patch> {
        // Cells are numbered with their chunk's direction in the top bits: 6 is the chunk itself.
        const SHIFT: u32 = Link::SLOT_SHIFT;
        let (chunk, pairs) = (self.chunks[place], self.table.at(place));
        let chunks: [Chunk; 7] =
            std::array::from_fn(|d| if d < 6 { neighbor(chunk, d) } else { chunk });
        let around = std::array::from_fn(|d| {
            self.table.place(chunks[d]).map(|place| (self.table.at(place), (d as u32) << SHIFT))
        });
        let (mut quads, mut across) =
            (memory::zeroed(pairs.cell_count())?, memory::zeroed(pairs.cell_count())?);
        cutter.cut(self.template, (pairs, 6 << SHIFT), around, numbering, &mut quads, &mut across);
        // A quad's sides run from a vertex of the lattice to the center and back, so side `k` always
        // meets side `3 - k`.
        let links = across.iter().map(|cells: &[u32; 4]| {
            [0, 1, 2, 3].map(|k| Link { cell: cells[k], side: 3 - k as u32 })
        });
        let links = memory::collect(links)?.into_flattened();
        let mut vertex_ids = memory::zeroed(positions.len())?;
        numbering.write_ids(self.template, chunk, &mut vertex_ids);
        let mesh = Mesh::trusted(positions, Csr::uniform(4, quads.into_flattened())?);
        let place = (chunk, self.recipe.lattice.offset(chunk, Chunk::ORIGIN));
        let torus = &self.recipe.torus;
        torus.bring_home(&mut vertex_ids);
        Patch::new(
            place,
            mesh,
            vertex_ids,
            chunks.iter().map(|&at| torus.home(at)).collect(),
            links,
        )
    }

    /// The place of each chunk, and the numbers of vertices, cells and links in all.
    fn places(&self) -> Result<(Vec<Place>, [usize; 3])> {
        let mut places: Vec<Place> = memory::with_capacity(self.chunks.len())?;
        let [mut vertices, mut cells, mut links] = [0; 3];
        for (place, &chunk) in self.chunks.iter().enumerate() {
            let pairs = self.table.at(place);
            let around: [u32; 6] = std::array::from_fn(|direction| {
                let other = self.table.place(neighbor(chunk, direction));
                other.filter(|&other| other < self.chunks.len()).map_or(NONE, |other| other as u32)
            });
            let earlier =
                around.map(|other| places.get(other as usize).map(|other| &other.vertices));
            let numbering = Numbering::new(self.template, pairs, vertices as u32, earlier);
            places.push(Place {
                vertices: numbering,
                first_cell: cells as u32,
                first_link: links as u32,
                around,
            });
            vertices += numbering.len();
            cells += pairs.cell_count();
            links += self.link_count(place, &around);
            Mesh::check_size(vertices, cells, 0)?;
        }
        Ok((places, [vertices, cells, links]))
    }

    fn link_count(&self, place: usize, around: &[u32; 6]) -> usize {
        let open_sides = around.iter().filter(|&&other| other == NONE).count();
        4 * self.table.at(place).cell_count() - open_sides * 2 * self.recipe.options.side as usize
    }

    /// All of the mesh but its positions.
    fn topology(&self, places: &[Place], [vertices, cells, links]: [usize; 3]) -> Result<Mesh> {
        let (mut vertex_ids, mut cell_ids) = (memory::zeroed(vertices)?, memory::zeroed(cells)?);
        let mut quads =
            Csr { offsets: memory::zeroed(cells + 1)?, items: memory::zeroed(4 * cells)? };
        let mut adjacency =
            Csr { offsets: memory::zeroed(cells + 1)?, items: memory::zeroed(links)? };
        let mut rest = Buffers {
            vertex_ids: &mut vertex_ids,
            cell_ids: &mut cell_ids,
            quads: quads.items.as_chunks_mut().0,
            quad_ends: &mut quads.offsets[1..],
            links: &mut adjacency.items,
            link_ends: &mut adjacency.offsets[1..],
        };
        let sizes = |place: usize| {
            [
                places[place].vertices.len(),
                self.table.at(place).cell_count(),
                self.link_count(place, &places[place].around),
            ]
        };
        let per_job = JOB.div_ceil(2 * self.template.triangle_count());
        let jobs = (0..places.len()).step_by(per_job).map(|first| {
            let run = first..places.len().min(first + per_job);
            let total = run
                .clone()
                .map(sizes)
                .fold([0; 3], |sum, size| [0, 1, 2].map(|k| sum[k] + size[k]));
            (run, rest.take(total))
        });
        let placed = |place: usize| -> Placed { (self.table.at(place), places[place].first_cell) };
        let scratch = || {
            Ok((
                Cutter::new(self.template)?,
                memory::zeroed::<[u32; 4]>(self.template.corners.len())?,
            ))
        };
        threads::for_each_with(jobs, scratch, |(cutter, across), (run, mut rest)| {
            for index in run {
                let (chunk, place, own) =
                    (self.chunks[index], &places[index], rest.take(sizes(index)));
                place.vertices.write_ids(self.template, chunk, own.vertex_ids);
                count_ids(chunk, 0, own.cell_ids);
                count_ends(4 * place.first_cell, own.quad_ends);
                let around =
                    place.around.map(|other| (other != NONE).then(|| placed(other as usize)));
                if place.around.contains(&NONE) {
                    cutter.cut(
                        self.template,
                        placed(index),
                        around,
                        &place.vertices,
                        own.quads,
                        across,
                    );
                    drop_missing(across, place.first_link, own.links, own.link_ends);
                } else {
                    cutter.cut(
                        self.template,
                        placed(index),
                        around,
                        &place.vertices,
                        own.quads,
                        own.links.as_chunks_mut().0,
                    );
                    count_ends(place.first_link, own.link_ends);
                }
            }
            Ok(())
        })?;
        let mesh = Mesh::trusted(Vec::new(), quads);
        Ok(Mesh { ids: Ids::new(cell_ids, vertex_ids), adjacency: adjacency.into(), ..mesh })
    }

    /// Fills each chunk's slots with positions, counted from `origin` or else from the chunk itself.
    fn positions(
        &self,
        slots: Vec<(Numbering, &mut [Vec3])>,
        origin: Option<Chunk>,
        progress: Progress,
    ) -> Result<()> {
        let (options, done) = (&self.recipe.options, AtomicUsize::new(0));
        let tile_of = self.tiling();
        let mut work = memory::collect(
            slots
                .into_iter()
                .enumerate()
                .map(|(place, slots)| (tile_of(self.chunks[place]), place, slots)),
        )?;
        work.sort_unstable_by_key(|&(tile, place, _)| (tile, place));
        let mut tiles = Vec::new();
        work.chunk_by_mut(|a, b| a.0 == b.0).try_for_each(|tile| memory::push(&mut tiles, tile))?;
        // The largest first, so that threads finish together.
        tiles.sort_unstable_by_key(|tile| std::cmp::Reverse(tile.len()));
        threads::for_each_with(
            tiles.into_iter(),
            || Ok(Field::default()),
            |field, tile| {
                let chunks = memory::collect(tile.iter().map(|&(_, place, _)| self.chunks[place]))?;
                field.relax(self.template, options, &self.table, &chunks, self.recipe.level)?;
                for (&chunk, (_, place, (numbering, slots))) in chunks.iter().zip(tile) {
                    let from_origin = center_site(chunk, origin.unwrap_or(chunk), options.side);
                    field.write_positions(
                        self.template,
                        (chunk, self.table.at(*place)),
                        numbering,
                        from_origin,
                        options.edge,
                        slots,
                    );
                }
                progress(done.fetch_add(chunks.len(), Relaxed) + chunks.len(), self.chunks.len());
                Ok(())
            },
        )
    }

    /// Sorts chunks into tiles: wide beside their halo, small enough for the cache, and enough of
    /// them for every thread.
    fn tiling(&self) -> impl Fn(Chunk) -> [i64; 2] {
        let (side, sweeps) = (self.recipe.options.side, i64::from(self.recipe.options.sweeps()));
        let site = move |chunk| center_site(chunk, Chunk::ORIGIN, side);
        let (low, high) =
            self.chunks.iter().fold((I64Vec2::MAX, I64Vec2::MIN), |(low, high), &chunk| {
                (low.min(site(chunk)), high.max(site(chunk)))
            });
        let sites = self.chunks.len() * self.template.triangle_count() / 2;
        // A first chunk is not worth asking the system for its number of cores.
        let threads = if self.chunks.len() > 1 { threads::count() } else { 1 };
        let roomy = (SITES_IN_CACHE / threads).isqrt().clamp(128, 256);
        let shared = if threads > 1 { (sites / threads).isqrt() } else { roomy };
        let widest = (shared.clamp(48, roomy) as i64).max(3 * sweeps);
        let span = high.max(low) - low + 1;
        let tiles = (span + widest - 1) / widest;
        let size = (span + tiles - 1) / tiles;
        move |chunk| ((site(chunk) - low) / size).to_array()
    }
}

/// The parts of a mesh's buffers that some chunks fill.
struct Buffers<'a> {
    vertex_ids: &'a mut [VertexId],
    cell_ids: &'a mut [CellId],
    quads: &'a mut [[u32; 4]],
    quad_ends: &'a mut [u32],
    links: &'a mut [u32],
    link_ends: &'a mut [u32],
}

impl Buffers<'_> {
    fn take(&mut self, [vertices, cells, links]: [usize; 3]) -> Self {
        Self {
            vertex_ids: take(&mut self.vertex_ids, vertices),
            cell_ids: take(&mut self.cell_ids, cells),
            quads: take(&mut self.quads, cells),
            quad_ends: take(&mut self.quad_ends, cells),
            links: take(&mut self.links, links),
            link_ends: take(&mut self.link_ends, cells),
        }
    }
}

fn take<'a, T>(rest: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    rest.split_off_mut(..count).expect("the buffer was sized for every chunk")
}

/// The ends of rows of four that follow `start`.
fn count_ends(start: u32, ends: &mut [u32]) {
    ends.iter_mut().zip(1..).for_each(|(end, row)| *end = start + 4 * row);
}

/// Copies the neighbors that are in the mesh to `links`, which follow `start`.
fn drop_missing(across: &[[u32; 4]], start: u32, links: &mut [u32], ends: &mut [u32]) {
    let mut count = 0;
    for (end, neighbors) in ends.iter_mut().zip(across) {
        for &neighbor in neighbors.iter().filter(|&&neighbor| neighbor != NONE) {
            links[count] = neighbor;
            count += 1;
        }
        *end = start + count as u32;
    }
}
