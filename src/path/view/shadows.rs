//! The walls round a viewer, sorted into narrow sectors by their direction.
//!
//! A sector knows how far it is surely clear and from where it is surely hidden. That answers for most
//! points, and the rest are tested against the few walls in their direction.

use glam::{DVec2, Vec2};

use super::line::ENDS;
use super::outline::{Beam, sides};
use super::sectors::{Depths, QUARTER, Wedge, direction};
use crate::mesh::spatial::LANES;
use crate::{NONE, Result, memory};

/// More than `f32` loses of a direction, in quarter turns, and of a square of a distance, as a share.
const ROUNDING: f32 = 4e-6;
/// How far short of a wall a segment may end and still touch it, in scaled units.
const REACH: f32 = 2.0 * (1.0 + ENDS as f32);
/// Two to this power of sectors share a list of walls.
const SHARING: u32 = 2;

/// The outline of a wall on a cell or on an edge.
#[derive(Debug, Clone, Copy, Default)]
struct Wall {
    corners: [u32; 2],
    /// It may be touched in these directions, and it fills those that are `fringe` inside them.
    wedge: Wedge,
    fringe: u32,
    /// The squares of distances that it lies between.
    near: f32,
    far: f32,
    shows: bool,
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
    /// Up to where all is seen, and from where nothing is.
    clear: Depths,
    hidden: Depths,
    /// The first entry of each list of walls.
    lists: Vec<u32>,
    /// A wall, and the next entry of its list.
    entries: Vec<[u32; 2]>,
    /// From a direction to its sector.
    shift: u32,
    /// A wall that comes within the first of a segment surely touches it, and one beyond the second
    /// surely does not.
    grazes: [f64; 2],
    /// Makes the second of the `grazes` 1 long, so that `f32` can square distances at any size of map.
    scale: f64,
}

/// How much wider than a thing at a distance its wedge is on each side, for grazes and rounding.
#[inline(always)]
fn margin(distance: f32) -> u32 {
    ((2.0 / distance + ROUNDING) * QUARTER) as i32 as u32
}

impl Shadows {
    /// Starts with no walls, and as many sectors as suit this many points.
    pub fn begin(&mut self, grazes: [f64; 2], points: usize) -> Result<()> {
        let count = (12 * points.isqrt()).next_power_of_two().max(32);
        (self.grazes, self.scale) = (grazes, 1.0 / grazes[1].max(f64::MIN_POSITIVE));
        self.shift = 32 - count.ilog2();
        self.corners.clear();
        self.walls.clear();
        self.entries.clear();
        self.lists.clear();
        memory::resize(&mut self.lists, count >> SHARING, NONE)?;
        self.clear.reset(count)?;
        self.hidden.reset(count)
    }

    #[inline(always)]
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Whether the walls so far hide all of a circle.
    #[inline(always)]
    pub fn covers(&self, center: DVec2, radius: f32) -> bool {
        let (center, radius) =
            ((center * self.scale).as_vec2(), radius * self.scale as f32 + REACH);
        let square = center.length_squared();
        if self.walls.is_empty() || !(1.2 * radius * radius..f32::INFINITY).contains(&square) {
            return false;
        }
        let near = square.sqrt() * (1.0 - ROUNDING) - radius;
        let aside = center.perp() * (radius / (square - radius * radius).sqrt());
        let wedge = Wedge::between(center - aside, center + aside, (ROUNDING * QUARTER) as u32);
        self.hidden.all_before(wedge.touched(self.shift), near * near)
    }

    /// Adds a wall, and returns its number.
    #[inline(always)]
    pub fn add(&mut self, outline: impl ExactSizeIterator<Item = DVec2>) -> Result<u32> {
        let first = self.corners.len();
        memory::reserve(&mut self.corners, outline.len())?;
        for corner in outline {
            self.corners.push(corner);
        }
        let wall =
            Wall { corners: [first as u32, self.corners.len() as u32], ..self.measure(first) };
        self.hidden.lower(wall.wedge.filled(self.shift, wall.fringe), wall.far);
        memory::push(&mut self.walls, wall).map(|()| self.walls.len() as u32 - 1)
    }

    /// The bounds of the wall whose corners are the last, from `first` on.
    #[inline(always)]
    fn measure(&self, first: usize) -> Wall {
        let corners = &self.corners[first..];
        let middle = ((corners[0] + corners[corners.len() / 2]) * self.scale).as_vec2();
        // Each pair holds the least and the greatest.
        let widen = |[least, most]: [f32; 2], value: f32| {
            [if value < least { value } else { least }, if value > most { value } else { most }]
        };
        let [mut tangents, mut along, mut squares] = [[f32::INFINITY, f32::NEG_INFINITY]; 3];
        for corner in corners {
            let corner = (*corner * self.scale).as_vec2();
            tangents = widen(tangents, middle.perp_dot(corner) / middle.dot(corner));
            along = widen(along, middle.dot(corner));
            squares = widen(squares, corner.length_squared());
        }
        let far = squares[1].sqrt() + REACH;
        let near = along[0] / middle.length() - REACH - far * ROUNDING;
        if near > 4.0 * REACH && near > 1e-2 * far {
            let (margin, aside) = (margin(near), middle.perp());
            let wedge =
                Wedge::between(middle + aside * tangents[0], middle + aside * tangents[1], margin);
            let (near, far) = (near * near, far * far * (1.0 + ROUNDING));
            return Wall { wedge, fringe: 2 * margin, near, far, ..Wall::default() };
        }
        // It reaches round the viewer.
        Wall { wedge: Wedge::ALL, far: f32::INFINITY, ..Wall::default() }
    }

    /// Lists the walls that are not wholly behind others.
    pub fn finish(&mut self) -> Result<()> {
        let last = self.lists.len() - 1;
        for (wall, number) in self.walls.iter_mut().zip(0..) {
            let (sectors, lists) =
                (wall.wedge.touched(self.shift), wall.wedge.touched(self.shift + SHARING));
            wall.shows = !self.hidden.all_before(sectors.clone(), wall.near);
            if wall.shows {
                self.clear.lower(sectors, wall.near);
                memory::reserve(&mut self.entries, lists.len())?;
                for list in lists {
                    let next =
                        std::mem::replace(&mut self.lists[list & last], self.entries.len() as u32);
                    self.entries.push([number, next]);
                }
            }
        }
        Ok(())
    }

    /// For points that are [scaled](Self::scale), the square of each one's distance, of that up to which
    /// it is surely seen, and of that from which it is surely hidden.
    #[inline(always)]
    pub fn glance(&self, xs: &[f32; LANES], ys: &[f32; LANES]) -> [[f32; LANES]; 3] {
        let ([mut squares, mut clear, mut hidden], mut sectors) =
            ([[f32::INFINITY; LANES]; 3], [0; LANES]);
        for lane in 0..LANES {
            let point = Vec2::new(xs[lane], ys[lane]);
            (squares[lane], sectors[lane]) =
                (point.length_squared(), direction(point) >> self.shift);
        }
        for (lane, &sector) in sectors.iter().enumerate() {
            (clear[lane], hidden[lane]) =
                (self.clear.at(sector as usize), self.hidden.at(sector as usize));
        }
        [squares, clear, hidden]
    }

    /// Whether a point is seen past all walls but its `own`.
    #[inline(always)]
    pub fn look(&self, point: DVec2, own: u32) -> Verdict {
        let rough = (point * self.scale).as_vec2();
        let (way, square) = (direction(rough), rough.length_squared());
        let sector = (way >> self.shift) as usize;
        if square > self.hidden.at(sector) {
            return Verdict::Hidden;
        }
        let (mut entry, mut verdict) = (self.lists[sector >> SHARING], Verdict::Seen);
        while let Some(&[number, next]) = self.entries.get(entry as usize) {
            let wall = &self.walls[number as usize];
            let turn = way.wrapping_sub(wall.wedge.start);
            if (turn <= wall.wedge.width) & (square >= wall.near) & (number != own) {
                if (square > wall.far)
                    & (turn >= wall.fringe)
                    & (wall.wedge.width - turn >= wall.fringe)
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

    /// Whether a wall is not wholly behind others, or is [`NONE`].
    #[inline]
    pub fn may_show(&self, wall: u32) -> bool {
        self.walls.get(wall as usize).is_none_or(|wall| wall.shows)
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
