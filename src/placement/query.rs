//! Checking spots.

use arrayvec::ArrayVec;
use glam::DVec2;

use super::field::FIRST_SEGMENT;
use super::{Placement, Tower, check_point, check_size};
use crate::{Mesh, NONE, Result, check, memory, threads};

/// Spots in one job for a thread.
const JOB_SPOTS: usize = 8192;
/// Spots whose buckets are fetched together.
const BATCH_SPOTS: usize = 64;

/// Whether a spot is legal, and if not, why.
///
/// Where several things are in the way, a tower comes before a path and a path before the bounds,
/// and of several towers or segments the one with the lowest number is named.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Verdict {
    /// A tower may stand here.
    #[default]
    Legal,
    /// This tower is too near.
    Tower(Tower),
    /// A path is too near.
    Path {
        /// The number of the path.
        path: u32,
        /// The segment that starts at this point of the path.
        segment: u32,
    },
    /// The spot is outside the bounds.
    Bounds,
}

impl Verdict {
    /// Whether a tower may stand here.
    #[inline]
    pub fn is_legal(self) -> bool {
        matches!(self, Self::Legal)
    }
}

/// The tower that a spot is sought for. The default is a new one of the usual size.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Candidate {
    /// Its size. With none, it is that of the tower being moved, or else the usual one.
    pub size: Option<f64>,
    /// The placed tower that is being moved or upgraded. It does not block itself.
    pub moving: Option<Tower>,
}

impl Candidate {
    /// A new tower of this size.
    pub fn sized(size: f64) -> Self {
        Self { size: Some(size), moving: None }
    }

    /// A placed tower that is being moved.
    pub fn moving(tower: Tower) -> Self {
        Self { size: None, moving: Some(tower) }
    }
}

/// A checked candidate.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Probe {
    pub(super) size: f64,
    ignored: u32,
    /// How much wider than it is every obstacle counts.
    pub(super) clearance: f64,
}

impl Placement {
    /// Whether a new tower of the usual size may stand at `spot`. It allocates nothing.
    pub fn check(&self, spot: DVec2) -> Result<Verdict> {
        check_point("the spot", spot)?;
        Ok(self.judge(Probe { size: self.rules.tower_size, ignored: NONE, clearance: 0.0 }, spot))
    }

    /// Whether `candidate` may stand at `spot`. It allocates nothing.
    pub fn check_for(&self, candidate: Candidate, spot: DVec2) -> Result<Verdict> {
        check_point("the spot", spot)?;
        Ok(self.judge(self.probe(candidate)?, spot))
    }

    /// Checks many spots, into the caller's buffer. On failure it is untouched.
    pub fn check_many(
        &self,
        candidate: Candidate,
        spots: &[DVec2],
        verdicts: &mut [Verdict],
    ) -> Result<()> {
        check::one_each("verdicts", verdicts.len(), "spot", spots.len())?;
        self.check_each(candidate, |index| spots[index], verdicts)
    }

    /// The verdict at the center of each cell of a mesh, for an overlay. A chunk's mesh lies where
    /// its [origin](Mesh::origin) says. Z is ignored.
    pub fn check_cells(&self, candidate: Candidate, mesh: &Mesh) -> Result<Vec<Verdict>> {
        let mut verdicts = memory::filled(mesh.cell_count(), Verdict::Legal)?;
        self.check_cells_into(candidate, mesh, mesh.origin().truncate(), &mut verdicts)
            .map(|()| verdicts)
    }

    /// As [`check_cells`](Self::check_cells), into the caller's buffer, for a mesh whose own
    /// (0, 0) lies at `origin`.
    pub fn check_cells_into<T: From<Verdict> + Send>(
        &self,
        candidate: Candidate,
        mesh: &Mesh,
        origin: DVec2,
        verdicts: &mut [T],
    ) -> Result<()> {
        check::one_each("verdicts", verdicts.len(), "cell", mesh.cell_count())?;
        let center = |cell| mesh.center_of(cell as u32).truncate().as_dvec2();
        self.check_each(candidate, |cell| origin + center(cell), verdicts)
    }

    /// Sets each of `verdicts` to that at `spot(index)`.
    pub(crate) fn check_each<T: From<Verdict> + Send>(
        &self,
        candidate: Candidate,
        spot: impl Fn(usize) -> DVec2 + Sync,
        verdicts: &mut [T],
    ) -> Result<()> {
        let probe = self.probe(candidate)?;
        for index in 0..verdicts.len() {
            check_point(format_args!("spot {index}"), spot(index))?;
        }
        if let [verdict] = verdicts {
            *verdict = self.judge(probe, spot(0)).into();
            return Ok(());
        }
        let is_large = verdicts.len() >= BATCH_SPOTS && self.index.is_large();
        threads::for_each(verdicts.chunks_mut(JOB_SPOTS).enumerate(), |(job, verdicts)| {
            let firsts = (job * JOB_SPOTS..).step_by(BATCH_SPOTS);
            for (verdicts, first) in verdicts.chunks_mut(BATCH_SPOTS).zip(firsts) {
                let spots: ArrayVec<_, BATCH_SPOTS> =
                    (first..).take(verdicts.len()).map(&spot).collect();
                if is_large {
                    self.index.fetch(&spots);
                }
                for (verdict, &spot) in verdicts.iter_mut().zip(&spots) {
                    *verdict = self.judge(probe, spot).into();
                }
            }
            Ok(())
        })
    }

    #[inline]
    pub(super) fn probe(&self, Candidate { size, moving }: Candidate) -> Result<Probe> {
        let moved = moving.map(|tower| self.towers.get(tower)).transpose()?;
        let size = size.or(moved.map(|square| square.size)).unwrap_or(self.rules.tower_size);
        check_size("the tower's size", size)?;
        Ok(Probe { size, ignored: moving.map_or(NONE, Tower::index), clearance: 0.0 })
    }

    #[inline(always)]
    fn judge(&self, probe: Probe, spot: DVec2) -> Verdict {
        match self.obstacle(probe, spot) {
            NONE => match self.rules.room(probe.size, 0.0) {
                Some([least, greatest])
                    if spot.cmplt(least).any() || spot.cmpgt(greatest).any() =>
                {
                    Verdict::Bounds
                }
                _ => Verdict::Legal,
            },
            tower @ ..FIRST_SEGMENT => Verdict::Tower(self.towers.at(tower).0),
            item => {
                let segment = &self.segments[(item - FIRST_SEGMENT) as usize];
                Verdict::Path { path: segment.path, segment: segment.index }
            }
        }
    }

    /// The lowest item of the index that blocks a spot, or `NONE`.
    #[inline(always)]
    fn obstacle(&self, probe: Probe, spot: DVec2) -> u32 {
        let mut lowest = NONE;
        self.near(
            probe,
            spot,
            #[inline(always)]
            |item| {
                // A tower takes less time to test than a wrong guess at this branch would.
                if item < FIRST_SEGMENT || item < lowest {
                    lowest = lowest.min(if self.blocks(item, probe, spot) { item } else { NONE });
                }
            },
        );
        lowest
    }

    /// Visits each item of the index that may block a spot.
    #[inline(always)]
    pub(super) fn near(&self, probe: Probe, spot: DVec2, visit: impl FnMut(u32)) {
        // The index allows for a tower of the usual size; a larger one has to look further.
        let further = (probe.size - self.rules.tower_size).max(0.0) * 0.5 + probe.clearance;
        self.index.near(spot, further, visit);
    }

    #[inline(always)]
    pub(super) fn blocks(&self, item: u32, probe: Probe, spot: DVec2) -> bool {
        let Probe { size, ignored, clearance } = probe;
        if item < FIRST_SEGMENT {
            let (_, square) = self.towers.at(item);
            let reach = self.rules.spacing.reach(size, square.size) + clearance;
            let apart = (spot - square.center).abs();
            (apart.x <= reach) & (apart.y <= reach) & (item != ignored)
        } else {
            let segment = &self.segments[(item - FIRST_SEGMENT) as usize];
            segment.is_near(spot, self.rules.footprint(size), segment.radius + clearance)
        }
    }
}
