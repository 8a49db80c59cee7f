//! What a tile shows its neighbors: the edges of its rim in each side of the cube.

use glam::{Vec2, Vec3, vec2};

use super::class::{SQUARE, Turn};
use crate::solve::TOLERANCE;
use crate::{Result, memory};

/// A side of the cube, seen in one of the ways that a turned tile shows it. These are its corners
/// at (0, 0), (1, 0), (1, 1) and (0, 1), of the cube's eight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct View(pub [usize; 4]);

impl View {
    /// The bottom, the top and walls 0 to 3, as the solver numbers and sees the faces of a cube.
    pub const FACES: [Self; 6] = [
        Self([0, 1, 2, 3]),
        Self([4, 5, 6, 7]),
        Self([0, 1, 5, 4]),
        Self([1, 2, 6, 5]),
        Self([2, 3, 7, 6]),
        Self([3, 0, 4, 7]),
    ];

    /// The walls, each from both ends, and the bottom and the top, each in eight ways.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..4)
            .flat_map(|first| [1, 3].map(|step| [0, 1, 2, 3].map(|k| (first + k * step) % 4)))
            .flat_map(|ring @ [a, b, ..]| {
                [[a, b, b + 4, a + 4], ring, ring.map(|corner| corner + 4)].map(Self)
            })
    }

    /// Its corners, as bits.
    pub fn corners(self) -> u8 {
        self.0.iter().map(|corner| 1 << corner).sum()
    }

    /// 0 for the bottom, 1 for the top, and none for a wall.
    pub fn floor(self) -> Option<u32> {
        (self.0[0] / 4 == self.0[2] / 4).then_some(self.0[0] as u32 / 4)
    }

    /// Its first corner, and the ways to the two beside it.
    fn frame(self) -> [Vec3; 3] {
        let place = |corner: usize| SQUARE[corner % 4].extend((corner / 4) as f32);
        let [origin, right, _, up] = self.0.map(place);
        [origin, right - origin, up - origin]
    }

    /// Where a point of the side is in the cube.
    pub fn point(self, at: Vec2) -> Vec3 {
        let [origin, right, up] = self.frame();
        origin + right * at.x + up * at.y
    }

    /// Such as `side at x = 1`.
    pub fn name(self) -> String {
        let middle = self.point(Vec2::splat(0.5));
        match self.floor() {
            Some(floor) => ["bottom", "top"][floor as usize].to_owned(),
            None if middle.x != 0.5 => format!("side at x = {}", middle.x),
            None => format!("side at y = {}", middle.y),
        }
    }

    /// Both ends of an edge, as points of this side, if it lies there. One that lies in a wall too is
    /// the wall's.
    fn ends(self, edge: [Vec3; 2]) -> Option<[Vec2; 2]> {
        let [origin, right, up] = self.frame();
        let lies_in = |origin: Vec3, normal: Vec3| {
            edge.iter().all(|&end| (end - origin).dot(normal).abs() <= TOLERANCE)
        };
        let is_in_wall = |&way: &Vec3| lies_in(Vec3::ZERO, way) || lies_in(way, way);
        let is_own = lies_in(origin, right.cross(up))
            && (self.floor().is_none() || ![Vec3::X, Vec3::Y].iter().any(is_in_wall));
        is_own.then(|| edge.map(|end| vec2((end - origin).dot(right), (end - origin).dot(up))))
    }

    /// The edges of a rim that lie in this side.
    pub fn profile(self, rim: &[[Vec3; 2]]) -> Result<Profile> {
        let mut edges = Vec::new();
        for ends in rim.iter().filter_map(|&edge| self.ends(edge)) {
            let mut ends = ends.map(|end| (end / STEP).round().as_ivec2().to_array());
            ends.sort_unstable();
            memory::push(&mut edges, ends)?;
        }
        edges.sort_unstable();
        Ok(Profile(edges))
    }
}

/// Profiles are rounded to this, so that most that meet are equal.
const STEP: f32 = 1.0 / 8192.0;

/// The edges that a tile shows on a side.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Profile(Vec<[[i32; 2]; 2]>);

impl Profile {
    /// A point where one of two profiles has an edge and the other none. Edges may be cut differently.
    pub fn gap(&self, other: &Self) -> Option<Vec2> {
        self.stray(other).or_else(|| other.stray(self))
    }

    /// A point of this profile that is far from the other.
    fn stray(&self, other: &Self) -> Option<Vec2> {
        /// Each edge that the other lacks is compared with all of its edges, so only this many are.
        const MOST: usize = 256;
        let ends = |edge: &[[i32; 2]; 2]| edge.map(|end| glam::IVec2::from(end).as_vec2() * STEP);
        let is_near = |point: Vec2, [a, b]: [Vec2; 2]| {
            let along = (point - a).dot(b - a) / a.distance_squared(b).max(1e-12);
            point.distance(a.lerp(b, along.clamp(0.0, 1.0))) <= TOLERANCE
        };
        let own = self.0.iter().filter(|edge| other.0.binary_search(edge).is_err()).take(MOST);
        let mut points = own.map(ends).flat_map(|[a, b]| [a, b, a.midpoint(b)]);
        points.find(|&point| !other.0.iter().any(|edge| is_near(point, ends(edge))))
    }
}

/// For each of [`View::FACES`], points in it.
pub(super) type Rims = [Vec<Vec3>; 6];

/// Adds the ends of each edge of a rim to the last face that it lies in, for a tile that lies this way.
pub(super) fn add_rims(rim: &[[Vec3; 2]], turn: Turn, rims: &mut Rims) -> Result<()> {
    let [origin, x, _, y] = turn.pick(SQUARE);
    let turned = |at: Vec3| (origin + (x - origin) * at.x + (y - origin) * at.y).extend(at.z);
    for edge in rim.iter().map(|edge| edge.map(turned)) {
        let mut faces = View::FACES.iter().zip(&mut *rims).rev();
        if let Some((ends, points)) = faces.find_map(|(face, it)| Some((face.ends(edge)?, it))) {
            ends.iter().try_for_each(|at| memory::push(points, at.extend(0.0)))?;
        }
    }
    Ok(())
}

/// The points that the face across must have. A wall is seen from behind there.
pub(super) fn mate(face: usize, points: &[Vec3]) -> Result<Vec<Vec3>> {
    memory::collect(points.iter().map(|&at| if face < 2 { at } else { at.with_x(1.0 - at.x) }))
}
