//! One hexagon: its triangles, how they are paired, and the five steps as a finite mesh.

use glam::{IVec2, ivec2};

use super::OrganicOptions;
use super::lattice::{CORNERS, FAR, NEAR, SPOKES, place, steps};
use super::spokes::{Dissolved, Spokes};
use crate::base::random::hash;
use crate::mesh::{Pairing, Relax};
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
    let ((pairing, preferred, random), mut dissolved) =
        (hexagon.plan(seed, options, chunk), Dissolved::default());
    hexagon.spokes()?.choose(pairing, preferred, random, &mut dissolved)?;
    let gaps = memory::collect(hexagon.gaps(&dissolved).map(|gap| [0, 1, 2].map(|k| k == gap)))?;
    let (paired, _) = hexagon.mesh.dissolve(|corner| gaps.as_flattened()[corner])?;
    drop((hexagon, dissolved, gaps));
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
    /// The number that the vertex (0, j) of each row has, or would have.
    rows: Vec<i32>,
}

impl Hexagon {
    pub fn new(side: u32, edge: f32) -> Result<Self> {
        let (n, count) = (side as i32, 6 * (side as usize).pow(2));
        let mut sites = memory::with_capacity(count / 2 + 3 * side as usize + 1)?;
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
                    corners.extend(at.map(|corner| vertex_at(&rows, corner)));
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
            rows,
        })
    }

    /// The vertices of each triangle.
    pub fn corners(&self) -> &[[u32; 3]] {
        self.mesh.corners().as_chunks().0
    }

    pub fn spokes(&self) -> Result<Spokes> {
        let n = self.rows.len() as i32 / 2;
        let vertex = |at: IVec2| (steps(at) <= n).then(|| vertex_at(&self.rows, at));
        Spokes::new(&self.triangles, self.corners(), self.sites.len(), vertex)
    }

    /// How `chunk` is paired: the rule, the edges that go first if it has a pattern, and its generator.
    pub fn plan(
        &self,
        seed: u64,
        options: &OrganicOptions,
        chunk: Chunk,
    ) -> (Pairing, Option<impl Fn([u32; 2]) -> bool>, Random) {
        let seed = chunk_seed(seed, chunk);
        // A generator of its own, so that variety leaves the other chunks as they were.
        let mut dice = Random::keyed(seed, 1);
        let preferred = (dice.unit() < options.variety).then(|| {
            let fields = PATTERNS[dice.below(PATTERNS.len() as u32) as usize];
            |[a, b]: [u32; 2]| in_pattern(fields, self.sites[a as usize], self.sites[b as usize])
        });
        let pairing = if preferred.is_some() { Pairing::Random } else { options.pairing };
        (pairing, preferred, Random::new(seed))
    }

    /// The dissolved edge of each triangle, or `SINGLE`.
    pub fn gaps(&self, dissolved: &Dissolved) -> impl ExactSizeIterator<Item = usize> {
        let triangles = self.triangles.iter().zip(self.corners());
        triangles.map(|(&(_, kind), &vertices)| dissolved.gap(kind, vertices))
    }
}

fn vertex_at(rows: &[i32], site: IVec2) -> u32 {
    (rows[(site.y + rows.len() as i32 / 2) as usize] + site.x) as u32
}

/// A pattern is a set of spokes. Round each lies a regular field, in which the edges parallel to the
/// spoke are dissolved: three fields that meet in the middle, or one that fills most of the hexagon.
const PATTERNS: [&[usize]; 7] = [&[0, 2, 4], &[1, 3, 5], &[0, 2, 4], &[1, 3, 5], &[0], &[1], &[2]];

fn in_pattern(fields: &[usize], a: IVec2, b: IVec2) -> bool {
    let middle = a + b;
    let nearness = |spoke: &IVec2| 2 * middle.dot(*spoke) + middle.x * spoke.y + middle.y * spoke.x;
    let nearest = fields.iter().map(|&field| SPOKES[field]).max_by_key(nearness);
    nearest.is_some_and(|spoke| spoke.perp_dot(b - a) == 0)
}
