//! A patch for each of some chunks.

use glam::{I64Vec2, Vec3};

use super::cells::Cutter;
use super::field::{Wanted, halo_rings, into_parcels, relax};
use super::join::{ALL_GROUPS, Numbering};
use super::lattice::neighbor;
use super::pairs::{OrganicSource, PairTable};
use crate::base::gather::gather_with;
use crate::chunks::{Cache, Layout, Link, Patch};
use crate::{Chunk, Csr, Mesh, Result, memory, threads};

/// Cells in one job of cutting.
const JOB: usize = 1 << 12;

pub fn patches(source: &OrganicSource, cache: &Cache, chunks: &[Chunk]) -> Result<Vec<Patch>> {
    // Patches know the cells across their rims, and so need a ring of neighbors even with no sweeps.
    let rings = halo_rings(source.options.side, source.options.sweeps()).max(1);
    let (table, template) = (PairTable::new(source, chunks, rings, Some(cache))?, &source.template);
    let mut positions = memory::with_capacity(chunks.len())?;
    for place in 0..chunks.len() {
        positions.push(memory::zeroed(template.points.len() + table.at(place).single_count())?);
    }
    let wanted =
        positions.iter_mut().zip(chunks).enumerate().map(|(place, (positions, &chunk))| Wanted {
            chunk,
            place,
            center: I64Vec2::ZERO,
            brought: ALL_GROUPS,
            positions,
        });
    let mut wanted = memory::collect(wanted)?;
    let parcels = into_parcels(&source.options, &mut wanted)?;
    threads::for_each(parcels.into_iter(), |parcel| relax(source, &table, parcel))?;

    gather_with(
        positions.into_iter().zip(chunks).enumerate(),
        JOB.div_ceil(2 * template.triangle_count()),
        || Cutter::new(template),
        |cutter, (place, (positions, &chunk))| {
            patch(source, &table, (chunk, place), positions, cutter)
        },
    )
}

fn patch(
    OrganicSource { template, lattice, torus, level, .. }: &OrganicSource,
    table: &PairTable,
    (chunk, place): (Chunk, usize),
    positions: Vec<Vec3>,
    cutter: &mut Cutter,
) -> Result<Patch> {
    // Cells are numbered with their chunk's direction in the top bits: 6 is the chunk itself.
    const SHIFT: u32 = Link::SLOT_SHIFT;
    let (pairs, numbering) =
        (table.at(place), Numbering::new(template, (0, ALL_GROUPS), [None; 6]));
    let chunks: [Chunk; 7] =
        std::array::from_fn(|d| if d < 6 { neighbor(chunk, d) } else { chunk });
    let around = std::array::from_fn(|d| {
        table.place(chunks[d]).map(|place| (table.at(place), (d as u32) << SHIFT))
    });
    cutter.cut(*level, (pairs, 6 << SHIFT), around, &numbering);
    // A quad's sides run from a vertex of the lattice to the center and back, so side `k` always
    // meets side `3 - k`.
    let link = |cells: [u32; 4]| [0, 1, 2, 3].map(|k| Link { cell: cells[k], side: 3 - k as u32 });
    let links = memory::collect(cutter.neighbors().map(link))?.into_flattened();
    let mut vertex_ids = memory::zeroed(positions.len())?;
    numbering.write_ids(template, chunk, &mut vertex_ids);
    torus.bring_home(&mut vertex_ids);
    let mesh = Mesh::trusted(
        positions,
        Csr::uniform(4, memory::collect(cutter.quads())?.into_flattened())?,
    );
    let slots = chunks.iter().map(|&at| torus.home(at)).collect();
    Patch::new((chunk, lattice.offset(chunk, Chunk::ORIGIN)), mesh, vertex_ids, slots, links)
}
