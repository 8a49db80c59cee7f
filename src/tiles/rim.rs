//! Where a tile's surface ends, and what it shows on each side of its cube.

use glam::{Vec2, Vec3, vec2};

use super::class::SQUARE;
use crate::mesh::{for_each_edge, weld_points};
use crate::{Mesh, Result, memory};

/// A gap below this does not show: it is a thousandth of a cell.
const TOLERANCE: f32 = 1e-3;

/// The edges that no other runs back along. Vertices at one place count as one.
pub(crate) fn rim(mesh: &Mesh) -> Result<Vec<[Vec3; 2]>> {
    let same = weld_points(mesh.positions(), 0.1 * TOLERANCE)?;
    let mut edges = memory::with_capacity(mesh.corners().len())?;
    for_each_edge(&mesh.cells, |_, from, to| {
        let (a, b) = (same[from as usize], same[to as usize]);
        edges.push(([a.min(b), a.max(b)], a.cmp(&b) as i32, [from, to]));
    });
    edges.sort_unstable();
    let mut open = Vec::new();
    for twins in edges.chunk_by(|a, b| a.0 == b.0) {
        if twins.iter().map(|edge| edge.1).sum::<i32>() != 0 {
            memory::push(&mut open, twins[0].2.map(|vertex| mesh.positions[vertex as usize]))?;
        }
    }
    Ok(open)
}

/// A side of the cube, seen in one of the ways that a turned tile shows it. These are its corners
/// at (0, 0), (1, 0), (1, 1) and (0, 1), of the cube's eight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct View(pub [usize; 4]);

impl View {
    /// The walls, each from both ends, and the bottom and the top, each in eight ways.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..4)
            .flat_map(|first| [1, 3].map(|step| [0, 1, 2, 3].map(|k| (first + k * step) % 4)))
            .flat_map(|ring @ [a, b, ..]| {
                [[a, b, b + 4, a + 4], ring, ring.map(|corner| corner + 4)].map(Self)
            })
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

    /// The edges of a rim that lie in this side. One that lies in a wall too is the wall's.
    pub fn profile(self, rim: &[[Vec3; 2]]) -> Result<Profile> {
        let [origin, right, up] = self.frame();
        let lies_in = |edge: &[Vec3; 2], origin: Vec3, normal: Vec3| {
            edge.iter().all(|&end| (end - origin).dot(normal).abs() <= TOLERANCE)
        };
        let is_in_wall = |edge| {
            [Vec3::X, Vec3::Y]
                .iter()
                .any(|&way| lies_in(edge, Vec3::ZERO, way) || lies_in(edge, way, way))
        };
        let mut edges = Vec::new();
        for edge in rim.iter().filter(|edge| lies_in(edge, origin, right.cross(up))) {
            if self.floor().is_none() || !is_in_wall(edge) {
                let flat = |end: Vec3| vec2((end - origin).dot(right), (end - origin).dot(up));
                let mut ends = edge.map(|end| (flat(end) / STEP).round().as_ivec2().to_array());
                ends.sort_unstable();
                memory::push(&mut edges, ends)?;
            }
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
