//! One hexagon: its triangles, how they are paired, and the five steps as a finite mesh.

use glam::{IVec2, ivec2};

use super::OrganicOptions;
use super::lattice::{CORNERS, FAR, NEAR, place, steps};
use crate::base::random::hash;
use crate::mesh::{Candidates, Matching, Relax};
use crate::{Chunk, Csr, Mesh, Random, Result, memory};

/// How far the making of a hexagon has gone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stage {
    /// Equilateral triangles.
    Triangles,
    /// Rhombi, and the triangles left single.
    Paired,
    /// Each of those split into quads.
    Quads,
    /// The quads evened out.
    #[default]
    Relaxed,
}

/// One finite hexagon of the organic grid, centered on the origin, with its border pinned.
///
/// It is paired as `chunk` of the infinite grid of the same seed and options is.
///
/// ```
/// use quadrille::Chunk;
/// use quadrille::grid::{OrganicOptions, Stage, organic_hexagon};
///
/// let triangles = organic_hexagon(7, &OrganicOptions::default(), Chunk::ORIGIN, Stage::Triangles)?;
/// assert_eq!(triangles.cell_count(), 96);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn organic_hexagon(
    seed: u64,
    options: &OrganicOptions,
    chunk: Chunk,
    stage: Stage,
) -> Result<Mesh> {
    options.check()?;
    let cells = options.least_cells()
        / if matches!(stage, Stage::Triangles | Stage::Paired) { 2 } else { 1 };
    Mesh::check_size(0, cells, 0)
        .map_err(|error| error.about(format_args!("side {}", options.side)))?;
    let hexagon = Hexagon::new(options.side, options.edge)?;
    if stage == Stage::Triangles {
        return Ok(hexagon.mesh);
    }
    let (candidates, mut matching) = (Candidates::of_lattice(&hexagon.mesh)?, Matching::default());
    hexagon.pair(&candidates, seed, options, chunk, &mut matching)?;
    let (paired, _) = hexagon.mesh.dissolve(&candidates, &matching)?;
    drop((hexagon, candidates, matching));
    if stage == Stage::Paired {
        return Ok(paired);
    }
    let mut quads = paired.ortho()?;
    if stage == Stage::Relaxed {
        quads.relax(Relax { iterations: options.iterations, ..options.relaxation.into() })?;
    }
    Ok(quads)
}

/// The seed of a chunk's own generator.
pub fn chunk_seed(seed: u64, chunk: Chunk) -> u64 {
    hash(seed, chunk.bits())
}

/// A hexagon of triangles, row by row along the lattice. Saved ids depend on this order.
#[derive(Debug)]
pub struct Hexagon {
    pub mesh: Mesh,
    /// The site of each vertex.
    pub sites: Vec<IVec2>,
    /// The site of each triangle, and which of its two it is.
    pub triangles: Vec<(IVec2, usize)>,
}

impl Hexagon {
    pub fn new(side: u32, edge: f32) -> Result<Self> {
        let (n, count) = (side as i32, 6 * (side as usize).pow(2));
        let mut sites = memory::with_capacity(count / 2 + 3 * side as usize + 1)?;
        // The number that the vertex (0, j) of each row has, or would have.
        let mut rows = memory::with_capacity(2 * side as usize + 1)?;
        for j in -n..=n {
            let first = (-n).max(-n - j);
            rows.push(sites.len() as i32 - first);
            sites.extend((first..=n.min(n - j)).map(|i| ivec2(i, j)));
        }
        let (mut triangles, mut corners) =
            (memory::with_capacity(count)?, memory::with_capacity(3 * count)?);
        for site in (-n..n).flat_map(|j| (-n..n).map(move |i| ivec2(i, j))) {
            for kind in [NEAR, FAR] {
                let at = CORNERS[kind].map(|corner| site + corner);
                if at.iter().all(|&corner| steps(corner) <= n) {
                    triangles.push((site, kind));
                    corners
                        .extend(at.map(|corner| (rows[(corner.y + n) as usize] + corner.x) as u32));
                }
            }
        }
        let positions = sites
            .iter()
            .map(|site| (place(site.as_dvec2()) * f64::from(edge)).as_vec2().extend(0.0));
        Ok(Self {
            mesh: Mesh::trusted(memory::collect(positions)?, Csr::uniform(3, corners)?),
            sites,
            triangles,
        })
    }

    /// Pairs the triangles as in `chunk`.
    pub fn pair(
        &self,
        candidates: &Candidates,
        seed: u64,
        options: &OrganicOptions,
        chunk: Chunk,
        matching: &mut Matching,
    ) -> Result<()> {
        let seed = chunk_seed(seed, chunk);
        let mut random = Random::new(seed);
        // A generator of its own, so that variety leaves the other chunks as they were.
        let mut dice = Random::keyed(seed, 1);
        if dice.unit() >= options.variety {
            return candidates.choose(options.pairing, &mut random, matching);
        }
        let fields = PATTERNS[dice.below(PATTERNS.len() as u32) as usize];
        let preferred =
            |[a, b]: [u32; 2]| in_pattern(fields, self.sites[a as usize], self.sites[b as usize]);
        candidates.choose_preferring(preferred, &mut random, matching)
    }
}

/// The directions from a hexagon's center to its corners.
const SPOKES: [IVec2; 6] =
    [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, -1)];

/// A pattern is a set of spokes. Round each lies a regular field, in which the edges parallel to the
/// spoke are dissolved: three fields that meet in the middle, or one that fills most of the hexagon.
const PATTERNS: [&[usize]; 7] = [&[0, 2, 4], &[1, 3, 5], &[0, 2, 4], &[1, 3, 5], &[0], &[1], &[2]];

fn in_pattern(fields: &[usize], a: IVec2, b: IVec2) -> bool {
    let middle = a + b;
    let nearness = |spoke: &IVec2| 2 * middle.dot(*spoke) + middle.x * spoke.y + middle.y * spoke.x;
    let nearest = fields.iter().map(|&field| SPOKES[field]).max_by_key(nearness);
    nearest.is_some_and(|spoke| spoke.perp_dot(b - a) == 0)
}
