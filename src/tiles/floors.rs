//! Where the layers of blocks lie.
//!
//! On a grid without a terrain they follow the ground. On a terrain they are level slabs, counted from
//! one datum, and each vertex has a floor: the slab that its layer 0 is in. So neighbors on a slope
//! meet story to story, and the tiles need not know of it.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::column::Column;
use super::kind::Kinds;
use crate::chunks::{Patch, Source};
use crate::limits::MAX_LAYERS;
use crate::{Result, check};

/// How far up the slab of the quays the sea stands, in layers.
pub(crate) const SEA: f32 = 0.3;
/// How far the ground at a vertex may be above its floor, in layers.
const SUNK: f32 = 0.1;
/// No floor is farther from the datum, so levels fit in their type.
const MOST: f32 = (1 << 29) as f32;

#[derive(Clone, Copy)]
pub(crate) struct Floors<'a> {
    ground: &'a dyn Source,
    layer_height: f32,
}

impl<'a> Floors<'a> {
    #[inline]
    pub(super) fn new(ground: &'a dyn Source, layer_height: f32) -> Self {
        Self { ground, layer_height }
    }

    /// The altitude of the bottom of slab 0 on a terrain.
    pub(super) fn datum(self) -> f64 {
        self.ground.sea().map_or(0.0, |sea| sea - SEA * self.layer_height).into()
    }

    fn layers(self, height: f32) -> f32 {
        (height - self.datum() as f32) / self.layer_height
    }

    /// The floor of a vertex. Where there is a sea, 0 is for quays in it, and dry ground is above.
    #[inline]
    pub fn of(self, patch: &Patch, vertex: u32) -> i32 {
        patch.heights().map_or(0, |heights| self.at(heights[vertex as usize]))
    }

    /// The floor of ground at a height.
    pub fn at(self, height: f32) -> i32 {
        let floor = (self.layers(height) - SUNK).ceil().clamp(-MOST, MOST) as i32;
        self.ground.sea().map_or(floor, |sea| if height < sea { 0 } else { floor.max(1) })
    }

    /// The lowest floor of a cell's corners, which its levels count from.
    pub(super) fn lowest(self, patch: &Patch, cell: u32) -> i32 {
        patch.mesh().cells.of(cell).iter().map(|&vertex| self.of(patch, vertex)).min().unwrap_or(0)
    }

    /// The point of the patch that the layers over a vertex count from.
    #[inline]
    pub(super) fn foot(self, patch: &Patch, vertex: u32) -> DVec3 {
        let at = patch.mesh().positions[vertex as usize].as_dvec3();
        if patch.heights().is_none() {
            return at;
        }
        let (up, altitude) =
            (self.ground.up(patch.center() + at), self.ground.altitude(patch.center() + at));
        (at - up * altitude) + up * self.datum()
    }

    /// A height in layers that is below all the ground and the water that a cell shows.
    pub(super) fn bottom(self, patch: &Patch, cell: u32) -> f32 {
        let Some(heights) = patch.heights() else { return 0.0 };
        let corners = patch.mesh().cells.of(cell).iter();
        let lowest = corners.map(|&at| heights[at as usize]).fold(f32::MAX, f32::min);
        self.layers(lowest.max(self.ground.sea().unwrap_or(f32::MIN))) - SEA
    }

    /// Whether a corner on a terrain stands in the sea.
    pub(super) fn is_wet(self, stack: &Stack, corner: usize) -> bool {
        stack.floor(corner) == 0 && self.ground.sea().is_some()
    }

    /// The level whose tiles draw a level on a terrain. The tiles for levels 0 and 1 are
    /// quays, so they go only in the sea, and a first story on dry ground takes those for level 2.
    pub(super) fn tile_level(self, stack: &Stack, level: u32) -> u32 {
        let (wet, slab) = (self.ground.sea().is_some(), stack.slab(level));
        if wet && slab < 2 {
            return slab as u32;
        }
        let story = |corner: usize| {
            let (layer, quay) = (stack.layer(corner, level), self.is_wet(stack, corner));
            stack.columns[corner].is_solid(layer).then(|| layer - u32::from(quay))
        };
        ((0..4).filter_map(story).max().unwrap_or(0) + 2).min(MAX_LAYERS as u32)
    }

    /// The foundations of a quad, from the top down to `bottom`, cut wherever another corner's begins:
    /// for each part, its corners as bits and its two heights in layers.
    pub(super) fn foundations(
        self,
        stack: &Stack,
        bottom: f32,
    ) -> impl Iterator<Item = (u8, [f32; 2])> {
        let founded = (0..4).filter(|&corner| stack.columns[corner].is_solid(0));
        let mut tops: ArrayVec<_, 4> = founded.map(|at| (stack.floor(at) as f32, at)).collect();
        tops.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let mut corners = 0;
        (0..tops.len()).filter_map(move |at| {
            corners |= 1 << tops[at].1;
            let low = tops.get(at + 1).map_or(bottom, |next| next.0.max(bottom));
            (low < tops[at].0 - 1e-3).then_some((corners, [low, tops[at].0]))
        })
    }
}

/// The columns at the corners of a quad.
#[derive(Clone, Copy)]
pub(super) struct Stack<'a> {
    pub columns: [&'a Column; 4],
    pub on_terrain: bool,
    lowest: i32,
    /// How far each corner's floor is above the lowest.
    shifts: [u32; 4],
}

impl<'a> Stack<'a> {
    #[inline]
    pub fn new(columns: [&'a Column; 4], floors: Option<[i32; 4]>) -> Self {
        let Some(floors) = floors else {
            return Self { columns, on_terrain: false, lowest: 0, shifts: [0; 4] };
        };
        let lowest = floors.into_iter().fold(i32::MAX, i32::min);
        Self {
            columns,
            on_terrain: true,
            lowest,
            shifts: floors.map(|floor| floor.abs_diff(lowest)),
        }
    }

    fn floor(&self, corner: usize) -> i32 {
        self.lowest.saturating_add_unsigned(self.shifts[corner])
    }

    #[inline]
    pub fn check(&self, level: u32) -> Result<()> {
        let highest = self.shifts.into_iter().fold(0, u32::max) as usize;
        check::index("level", level, highest + MAX_LAYERS + 1)
    }

    /// The slab of a level's upper corners, whose bottom is the level's middle.
    #[inline]
    pub fn slab(&self, level: u32) -> i32 {
        self.lowest.saturating_add_unsigned(level)
    }

    /// The level whose upper corners are in a slab, unless that is below them all.
    #[inline]
    pub fn level_of(&self, slab: i32) -> Option<u32> {
        (slab >= self.lowest).then(|| slab.abs_diff(self.lowest))
    }

    /// The layer at one of a level's eight corners. Below a floor it wraps round.
    #[inline]
    pub fn layer(&self, corner: usize, level: u32) -> u32 {
        level.wrapping_sub(self.shifts[corner % 4]).wrapping_sub(u32::from(corner < 4))
    }

    /// The blocks at a level's corners.
    #[inline]
    pub fn kinds(&self, level: u32) -> Kinds {
        Kinds::from_fn(|corner| self.columns[corner % 4].number(self.layer(corner, level)))
    }

    /// The blocks of layer 0, as upper corners.
    pub fn on_ground(&self) -> Kinds {
        Kinds::from_fn(|corner| self.columns[corner % 4].number(0)).upper()
    }

    /// Level 0 and those that may have a filled corner, in rising order.
    pub fn levels(self) -> impl Iterator<Item = u32> {
        let mut spans: [[u32; 2]; 4] = std::array::from_fn(|at| {
            [self.shifts[at], self.shifts[at] + self.columns[at].height()]
        });
        spans.sort_unstable();
        let mut next = 0;
        spans.into_iter().flat_map(move |[first, last]| {
            let levels = first.max(next)..last + 1;
            next = next.max(last + 1);
            levels
        })
    }
}
