//! A lattice of triangles on the unfolded icosahedron. No float is involved.
//!
//! Five strips run from the north pole to the south pole, each of four faces. In a strip, `u` runs
//! from 0 to `size` and `v` to twice that:
//!
//! ```text
//!  u  U ----- L ----- S      N and S are the poles. U and L are vertices of the upper and
//!  |  | \     | \     |      the lower ring, and U' and L' the next ones to the east.
//!  |  |   \   |   \   |
//!  |  N ----- U' ---- L'     A strip owns its edges N U' L' S, and the one to the west of it
//!  +------ v                 owns the others.
//! ```

use arrayvec::ArrayVec;
use glam::I64Vec2;

use crate::Chunk;

pub const STRIPS: i64 = 5;
/// The chunks at the poles. None is (0, 0), which as an origin stands for the planet's center.
pub const NORTH: Chunk = Chunk::new(-1, 0);
pub const SOUTH: Chunk = Chunk::new(-1, 1);

/// The steps to the six sites round one, counter-clockwise.
pub const STEPS: [I64Vec2; 6] = [
    I64Vec2::new(1, 0),
    I64Vec2::new(0, 1),
    I64Vec2::new(-1, 1),
    I64Vec2::new(-1, 0),
    I64Vec2::new(0, -1),
    I64Vec2::new(1, -1),
];

/// A point of the lattice, as one strip sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Site {
    pub strip: i64,
    pub at: I64Vec2,
}

impl Site {
    fn new(strip: i64, u: i64, v: i64) -> Self {
        Self { strip: strip.rem_euclid(STRIPS), at: I64Vec2::new(u, v) }
    }
}

/// A triangle of the lattice: a site, and the steps `turn` and `turn + 1` from it.
#[derive(Clone, Copy)]
pub struct Wedge {
    pub site: Site,
    pub turn: usize,
}

impl Wedge {
    pub fn steps(self) -> [I64Vec2; 2] {
        [STEPS[self.turn], STEPS[(self.turn + 1) % 6]]
    }
}

/// The lattice with `size` steps along each edge of the icosahedron.
#[derive(Debug, Clone, Copy)]
pub struct Net {
    pub size: i64,
}

impl Net {
    /// The same point, as the strip that owns it sees it. The first strip owns the poles.
    #[inline]
    pub fn owned(self, site @ Site { strip, at }: Site) -> Site {
        let n = self.size;
        match at.to_array() {
            [u, v] if u < n && v > 0 => site,
            [u, v] if v == 2 * u && (u == 0 || u == n) => Site::new(0, u, v),
            [u, 0] => Site::new(strip - 1, 0, u),
            [_, v] if v <= n => Site::new(strip - 1, 0, n + v),
            [_, v] => Site::new(strip - 1, v - n, 2 * n),
        }
    }

    /// The chunk that is centered on a site. Saved ids depend on these numbers.
    pub fn chunk(self, site: Site) -> Chunk {
        let Site { strip, at } = self.owned(site);
        match at.to_array() {
            [_, 0] => NORTH,
            [u, _] if u == self.size => SOUTH,
            [u, v] => Chunk::new((strip * self.size + u) as i32, v as i32),
        }
    }

    /// The site of a chunk, if there is such a chunk.
    #[inline]
    pub fn site(self, chunk: Chunk) -> Option<Site> {
        let (n, q, r) = (self.size, i64::from(chunk.q), i64::from(chunk.r));
        if (0..STRIPS * n).contains(&q) && (1..=2 * n).contains(&r) {
            let strip = (1..STRIPS).filter(|strip| q >= strip * n).count() as i64;
            return Some(Site { strip, at: I64Vec2::new(q - strip * n, r) });
        }
        match chunk {
            NORTH => Some(Site::new(0, 0, 0)),
            SOUTH => Some(Site::new(0, n, 2 * n)),
            _ => None,
        }
    }

    /// The five or six triangles round an owned site, counter-clockwise.
    pub fn wedges(self, site @ Site { strip, at }: Site) -> ArrayVec<Wedge, 6> {
        let n = self.size;
        let views: ArrayVec<Site, 5> = match at.to_array() {
            [0, 0] => (0..STRIPS).map(|strip| Site { strip, at }).collect(),
            [u, _] if u == n => (0..STRIPS).rev().map(|strip| Site { strip, at }).collect(),
            [0, v] if v <= n => [site, Site::new(strip + 1, v, 0)].into_iter().collect(),
            [u, v] if u == 0 || v == 2 * n => {
                [site, Site::new(strip + 1, n, u + v - n)].into_iter().collect()
            }
            _ => return (0..6).map(|turn| Wedge { site, turn }).collect(),
        };
        let mut wedges = ArrayVec::new();
        for site in views {
            let inside = |at: I64Vec2| (0..=n).contains(&at.x) && (0..=2 * n).contains(&at.y);
            let wedge = |turn: usize| Wedge { site, turn: turn % 6 };
            let fits = |turn: &usize| wedge(*turn).steps().iter().all(|&by| inside(site.at + by));
            let run = (0..12).skip_while(fits).skip_while(|turn| !fits(turn)).take_while(fits);
            wedges.extend(run.map(wedge));
        }
        wedges
    }

    /// The chunk across each side of the one at an owned site, counter-clockwise.
    #[inline]
    pub fn around(self, site: Site) -> ArrayVec<Chunk, 6> {
        let (n, [u, v]) = (self.size, site.at.to_array());
        if (1..n - 1).contains(&u) && (2..2 * n).contains(&v) {
            // Away from the edges of a strip, coordinates add as on the plane.
            let q = site.strip * n + u;
            return STEPS.map(|step| Chunk::new((q + step.x) as i32, (v + step.y) as i32)).into();
        }
        let across = |Wedge { site, turn }| self.chunk(Site { at: site.at + STEPS[turn], ..site });
        self.wedges(site).into_iter().map(across).collect()
    }
}
