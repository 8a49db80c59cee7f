//! Caves: rock scattered at random, then smoothed by a majority vote of neighbors.

mod automaton;
mod tunnels;

pub use automaton::CaveAutomaton;

use super::{JOB_TILES, Palette, WorldGenerator, WorldMap};
use crate::limits::MAX_CAVE_STEPS;
use crate::{Csr, Mesh, Random, Result, check, limits, memory, threads};

/// Makes caves of [`OPEN`](Self::OPEN) and [`ROCK`](Self::ROCK) tiles with a cellular automaton.
///
/// ```
/// use quadrille::world::{Caves, WorldGenerator};
///
/// let map = Caves { connected: true, ..Caves::new(7) }.generate(80, 50)?;
/// assert!(map.tiles().contains(&Caves::OPEN) && map.tiles().contains(&Caves::ROCK));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Caves {
    /// Picks the caves.
    pub seed: u64,
    /// The share of tiles that start as rock: 0.47. The steps widen whichever side leads.
    pub rock: f32,
    /// Steps of smoothing: 5, at most 100.
    pub steps: u32,
    /// Digs short tunnels until every open tile can be reached from every other, through shared
    /// edges: off. On a mesh of several pieces, only the piece with the most open cells keeps them.
    pub connected: bool,
}

impl Caves {
    /// The value of a tile that can be walked on.
    pub const OPEN: u8 = 0;
    /// The value of a solid tile.
    pub const ROCK: u8 = 1;

    /// The caves of `seed`, with the default options.
    pub fn new(seed: u64) -> Self {
        Self { seed, rock: 0.47, steps: 5, connected: false }
    }

    fn check(&self) -> Result<()> {
        check::share("rock", self.rock)?;
        check::count("cave steps", self.steps, MAX_CAVE_STEPS).map(drop)
    }
}

impl WorldGenerator for Caves {
    /// Each step is that of [`CaveAutomaton`].
    fn generate(&self, width: u32, height: u32) -> Result<WorldMap> {
        self.check()?;
        let mut automaton = CaveAutomaton::scattered(width, height, self.seed, self.rock)?;
        (0..self.steps).try_for_each(|_| automaton.step())?;
        let mut map = automaton.map()?;
        drop(automaton);
        if self.connected {
            tunnels::connect(&mut map.tiles, &tunnels::Rectangle { width, height })?;
        }
        Ok(map)
    }

    /// Each step gives a cell the majority of the cells within two edges of it, the nearer counting
    /// more: three or four neighbors alone are too few to smooth anything. Past the border is rock.
    fn generate_on(&self, mesh: &Mesh) -> Result<Vec<u8>> {
        self.check()?;
        let (links, count) = (mesh.adjacency()?, mesh.cell_count());
        ensure_limit!(
            links.items().len() as u64 * u64::from(self.steps) <= limits::MAX_CELL_SWEEPS,
            "{} steps over {} links are past the limit of {} in all; ask for fewer steps",
            self.steps,
            links.items().len(),
            limits::MAX_CELL_SWEEPS
        );
        // Rock votes 1 and an open cell -1, so the sign of a sum is its majority.
        let mut random = Random::new(self.seed);
        let vote = |_| if random.unit() < self.rock { 1 } else { -1 };
        let (mut votes, mut near) =
            (memory::collect((0..count).map(vote))?, memory::zeroed(count)?);
        for _ in 0..self.steps {
            tally(mesh, links, &votes, &mut near, |sum, missing, _| sum + missing)?;
            tally(mesh, links, &near, &mut votes, |sum, missing, old| {
                (2 * (sum + 3 * missing) + old).signum()
            })?;
        }
        let mut tiles = memory::collect(votes.iter().map(|&vote| u8::from(vote > 0)))?;
        if self.connected {
            tunnels::connect(&mut tiles, links)?;
        }
        Ok(tiles)
    }

    fn palette(&self) -> Palette {
        Palette::caves()
    }
}

/// Sets each of `results` to `rule(sum, missing, old)`: the sum of `values` over a cell and its
/// neighbors, the number of its edges with no neighbor, and the result that it had before.
fn tally(
    mesh: &Mesh,
    links: &Csr,
    values: &[i32],
    results: &mut [i32],
    rule: impl Fn(i64, i64, i64) -> i64 + Sync,
) -> Result<()> {
    const JOB: usize = JOB_TILES / 16;
    threads::for_each(results.chunks_mut(JOB).enumerate(), |(job, results)| {
        for (result, cell) in results.iter_mut().zip((job * JOB) as u32..) {
            let value = |cell: u32| i64::from(values[cell as usize]);
            let neighbors = links.of(cell);
            let sum = neighbors.iter().fold(value(cell), |sum, &other| sum + value(other));
            let missing = mesh.cells().range(cell).len().saturating_sub(neighbors.len());
            *result = rule(sum, missing as i64, (*result).into()) as i32;
        }
        Ok(())
    })
}
