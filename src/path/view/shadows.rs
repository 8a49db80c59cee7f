//! The walls round a viewer, sorted into narrow sectors by their direction.
//!
//! A sector knows how far it is surely clear and from where it is surely hidden. That answers for most
//! points, and the rest are tested against the few walls that it lists.

use glam::{DVec2, Vec2};

use super::line::ENDS;
use super::outline::{Beam, sides};
use crate::{NONE, Result, memory};

/// A quarter turn, in directions.
const QUARTER: f32 = (1 << 30) as f32;
/// More than `f32` loses of a direction, in quarter turns, and of a square of a distance, as a share.
const ROUNDING: f32 = 4e-6;

/// A number that grows once round with the angle of a point, at a half to one quarter turn a radian.
#[inline(always)]
fn direction(point: Vec2) -> u32 {
    let rise = (point.y / (point.x.abs() + point.y.abs()) * QUARTER) as i32 as u32;
    if point.x < 0.0 { (1u32 << 31).wrapping_sub(rise) } else { rise }
}

/// The outline of a wall on a cell or on an edge.
#[derive(Debug, Clone, Copy, Default)]
struct Wall {
    corners: [u32; 2],
    /// It may be touched in the directions from `start` to `start + width`, and it fills those that
    /// are `fringe` inside them.
    start: u32,
    width: u32,
    fringe: u32,
    /// The squares of distances that it lies between.
    near: f32,
    far: f32,
    shows: bool,
}

#[derive(Debug, Clone, Copy)]
struct Sector {
    /// The square of the distance up to which all is seen.
    clear: f32,
    /// The square of that from which nothing is.
    hidden: f32,
    /// The first entry of its list of walls.
    first: u32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Seen,
    Hidden,
    /// A wall is about a graze from the segment, so rounding may decide.
    Doubtful,
}

/// Points count from the viewer.
#[derive(Debug, Default)]
pub(super) struct Shadows {
    corners: Vec<DVec2>,
    walls: Vec<Wall>,
    sectors: Vec<Sector>,
    /// A wall, and the next entry of its sector.
    entries: Vec<[u32; 2]>,
    /// From a direction to its sector.
    shift: u32,
    /// A wall that comes within the first of a segment surely touches it, and one beyond the second
    /// surely does not.
    grazes: [f64; 2],
    /// Takes distances to where `f32` can square them.
    scale: f64,
}

impl Shadows {
    pub fn begin(&mut self, grazes: [f64; 2]) {
        self.corners.clear();
        self.walls.clear();
        (self.grazes, self.scale) = (grazes, 1.0 / grazes[1].max(f64::MIN_POSITIVE));
    }

    /// Adds a wall, and returns its number.
    #[inline]
    pub fn add(&mut self, outline: impl ExactSizeIterator<Item = DVec2>) -> Result<u32> {
        let first = self.corners.len();
        memory::reserve(&mut self.corners, outline.len())?;
        self.corners.extend(outline);
        let wall =
            Wall { corners: [first as u32, self.corners.len() as u32], ..self.measure(first) };
        memory::push(&mut self.walls, wall).map(|()| self.walls.len() as u32 - 1)
    }

    /// The bounds of the wall whose corners are the last, from `first` on. Its unit is the wider graze.
    #[inline(always)]
    fn measure(&self, first: usize) -> Wall {
        const REACH: f32 = 2.0 * (1.0 + ENDS as f32);
        let corners = || self.corners[first..].iter().map(|&at| (at * self.scale).as_vec2());
        let middle = corners().sum::<Vec2>();
        let (mut left, mut right, mut ahead, mut far) = (middle, middle, f32::INFINITY, 0f32);
        for corner in corners() {
            left = if left.perp_dot(corner) > 0.0 { corner } else { left };
            right = if right.perp_dot(corner) < 0.0 { corner } else { right };
            let (along, square) = (corner.dot(middle), corner.length_squared());
            ahead = if along < ahead { along } else { ahead };
            far = if square > far { square } else { far };
        }
        let (near, far) = (ahead / middle.length() - REACH, far.sqrt() + REACH);
        let near = near - far * ROUNDING;
        if near > 4.0 * REACH && far.is_finite() {
            let margin = ((2.0 / near + ROUNDING) * QUARTER) as i32 as u32;
            let start = direction(right).wrapping_sub(margin);
            let width = direction(left).wrapping_add(margin).wrapping_sub(start);
            let (near, far) = (near * near, far * far * (1.0 + ROUNDING));
            return Wall { start, width, fringe: 2 * margin, near, far, ..Wall::default() };
        }
        // It reaches round the viewer.
        Wall { width: u32::MAX, far: f32::INFINITY, ..Wall::default() }
    }

    /// Sorts the walls into as many sectors as suit this many points.
    pub fn cast(&mut self, points: usize) -> Result<()> {
        let count = (16 * points.isqrt()).next_power_of_two().max(16);
        let (shift, mask) = (32 - count.ilog2(), count - 1);
        let open = Sector { clear: f32::INFINITY, hidden: f32::INFINITY, first: NONE };
        self.shift = shift;
        self.entries.clear();
        self.sectors.clear();
        memory::resize(&mut self.sectors, count, open)?;
        let sectors = &mut self.sectors[..=mask];
        let ends =
            |wall: &Wall| [0, wall.width].map(|more| u64::from(wall.start) + u64::from(more));
        for wall in &self.walls {
            let ([start, end], fringe) = (ends(wall), u64::from(wall.fringe));
            for at in ((start + fringe) >> shift) + 1..end.saturating_sub(fringe) >> shift {
                let hidden = &mut sectors[at as usize & mask].hidden;
                *hidden = if wall.far < *hidden { wall.far } else { *hidden };
            }
        }
        for (wall, number) in self.walls.iter_mut().zip(0..) {
            let [start, end] = ends(wall).map(|end| (end >> shift) as usize);
            memory::reserve(&mut self.entries, end + 1 - start)?;
            for at in start..end + 1 {
                let sector = &mut sectors[at & mask];
                if wall.near <= sector.hidden {
                    sector.clear = if wall.near < sector.clear { wall.near } else { sector.clear };
                    self.entries.push([number, sector.first]);
                    (sector.first, wall.shows) = (self.entries.len() as u32 - 1, true);
                }
            }
        }
        Ok(())
    }

    /// Whether a point is surely seen, and whether it is surely hidden.
    #[inline(always)]
    pub fn glance(&self, point: DVec2) -> [bool; 2] {
        let point = (point * self.scale).as_vec2();
        let sector = &self.sectors[(direction(point) >> self.shift) as usize];
        [point.length_squared() < sector.clear, point.length_squared() > sector.hidden]
    }

    /// Whether a point is seen past all walls but its `own`.
    #[inline]
    pub fn look(&self, point: DVec2, own: u32) -> Verdict {
        let rough = (point * self.scale).as_vec2();
        let (way, square) = (direction(rough), rough.length_squared());
        let sector = &self.sectors[(way >> self.shift) as usize];
        if square > sector.hidden {
            return Verdict::Hidden;
        }
        let (mut entry, mut verdict) = (sector.first, Verdict::Seen);
        while let Some(&[number, next]) = self.entries.get(entry as usize) {
            let wall = &self.walls[number as usize];
            let turn = way.wrapping_sub(wall.start);
            if (turn <= wall.width) & (square >= wall.near) & (number != own) {
                if (square > wall.far) & (turn >= wall.fringe) & (wall.width - turn >= wall.fringe)
                {
                    return Verdict::Hidden;
                }
                let ([narrow, wide], beam) = (self.grazes, Beam::new(point));
                for side in sides(self.outline(number)) {
                    if beam.touches(side, wide, wide) {
                        if beam.touches(side, narrow, -ENDS * wide) {
                            return Verdict::Hidden;
                        }
                        verdict = Verdict::Doubtful;
                    }
                }
            }
            entry = next;
        }
        verdict
    }

    /// Whether a wall is not wholly behind others.
    #[inline]
    pub fn may_show(&self, wall: u32) -> bool {
        self.walls[wall as usize].shows
    }

    /// Whether the middle of one of a wall's sides is seen past all others.
    pub fn shows_a_side(&self, wall: u32) -> bool {
        sides(self.outline(wall)).any(|[a, b]| self.look(a.midpoint(b), wall) == Verdict::Seen)
    }

    #[inline(always)]
    fn outline(&self, wall: u32) -> &[DVec2] {
        let [first, end] = self.walls[wall as usize].corners;
        &self.corners[first as usize..end as usize]
    }
}
