//! The lines along which things stand on floors.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

use super::flat::{Line, span};
use super::triangle::Triangle;
use crate::base::forest::{join, root};
use crate::mesh::spatial::BoxTree;
use crate::mesh::{Mesh, NONE};
use crate::{Result, limits, memory};

/// A triangle stands on a floor if the gap under it is at most this share of its size. So a crate
/// may hover a little, or lie on uneven ground, but what is over a door does not close it.
const HOVER: f64 = 1.0 / 16.0;
/// One that shows less than this share of its size over a floor is sunk in it.
const SUNK: f64 = 0.01;
/// The Z of the normal of the steepest ramp: 45 degrees, and a little for rounding.
const RAMP: f64 = 0.707;
/// Nothing passes under this share of a ramp, from its foot up.
const UNDER_RAMP: f64 = 0.5;
/// Trying this many pairs of triangles is about as much work as a foot or a part is.
const PAIRS_PER_PIECE: usize = 64;

/// A line on a floor that the floor cannot be walked across.
#[derive(Debug, Clone, Copy)]
pub(super) struct Foot {
    /// The number of the floor's triangle.
    pub floor: u32,
    pub line: Line,
    /// The cell that rises on its left, if that is a ramp to walk on, or else [`NONE`].
    pub ramp: u32,
}

/// Refuses more feet or parts than any level has: a heap of triangles would make them without end.
pub(super) fn check_tangle(pieces: usize, triangles: &[Triangle]) -> Result<()> {
    let most = triangles.len().saturating_mul(32).saturating_add(100_000).min(limits::MAX_CELLS);
    ensure_limit!(
        pieces <= most,
        "so many of the mesh's cells pass through one another that they cut it into more than the \
         limit of {most} pieces; remove its duplicates, or walk on a simpler mesh"
    );
    Ok(())
}

/// The feet on each of a mesh's triangles, in their order, with the longest first.
pub(super) fn feet(mesh: &Mesh, triangles: &[Triangle], margin: f64) -> Result<Vec<Foot>> {
    let mut boxes = memory::with_capacity(triangles.len())?;
    let floors = triangles.iter().zip(0..).filter(|(floor, _)| !floor.upright);
    boxes.extend(floors.map(|(floor, number)| (number, floor.bounds(4.0 * margin))));
    let (tree, mut tried) = (BoxTree::new(boxes)?, 0);
    let (mut feet, mut near, mut beside) = (Vec::new(), Vec::new(), Vec::new());
    let surfaces = surfaces(mesh)?;
    for thing in triangles {
        let mut bounds = thing.bounds(0.0);
        bounds[0][2] -= (HOVER * thing.size) as f32;
        near.clear();
        let listed = tree.within(bounds, |floor| {
            memory::push(&mut near, floor).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        listed.break_value().map_or(Ok(()), Err)?;
        tried += near.len();
        check_tangle(feet.len().max(tried / PAIRS_PER_PIECE), triangles)?;
        let first = feet.len();
        for &number in &near {
            let floor = &triangles[number as usize];
            let Some(pair) = Pair::new(thing, floor, margin) else { continue };
            let on_floor = |line: Line, ramp| {
                let [from, to] = line.within(&floor.outline(), margin)?;
                let line = Line { start: line.at(from), length: to - from, ..line };
                Some(Foot { floor: number, line, ramp })
            };
            let is_ramp = thing.normal.z >= RAMP && floor.normal.z >= RAMP;
            let foot = pair
                .foot()
                .and_then(|line| on_floor(line, if is_ramp { thing.cell } else { NONE }));
            // A surface that folds over, as a tube does, stands on itself only where it ends or goes in.
            let (surface, has_end) = surfaces[thing.cell as usize];
            let goes_in = foot.is_some() && pair.heights.iter().any(|&height| height < 0.0);
            if surface == surfaces[floor.cell as usize].0 && !has_end && !goes_in {
                continue;
            }
            let covers = thing.is_sheer() || thing.overlaps(floor, margin);
            let list = if covers { &mut feet } else { &mut beside };
            foot.map_or(Ok(()), |foot| memory::push(list, foot))?;
            for side in (0..3).filter(|_| covers && !thing.upright) {
                if let Some(foot) = pair.low_part(side).and_then(|line| on_floor(line, NONE))
                    && (!is_ramp || is_rim(mesh, thing, side)?)
                {
                    memory::push(&mut feet, foot)?;
                }
            }
        }
        // A foot may run along the edge between a floor that the thing covers and one that it does
        // not. Where it covers none, the thing is only the next cell of a hill.
        let own = first..feet.len();
        for foot in beside.drain(..) {
            let middle = foot.line.at(foot.line.length / 2.0);
            let is_along = |other: &Foot| {
                other.line.holds(middle, margin) && other.line.along.dot(foot.line.along) > 0.999
            };
            if feet[own.clone()].iter().any(is_along) {
                memory::push(&mut feet, foot)?;
            }
        }
    }
    let longest =
        |a: &Foot, b: &Foot| b.line.length.total_cmp(&a.line.length).then(a.ramp.cmp(&b.ramp));
    feet.sort_unstable_by(|a, b| a.floor.cmp(&b.floor).then_with(|| longest(a, b)));
    Ok(feet)
}

/// For each cell, the first cell of its surface, and whether that ends at one of its sides. A surface
/// goes on across each edge that just two cells share.
fn surfaces(mesh: &Mesh) -> Result<Vec<(u32, bool)>> {
    let (across, cells) = (mesh.across()?, mesh.corner_cells()?);
    let goes_on = |corner: usize| across.get(across[corner] as usize) == Some(&(corner as u32));
    let mut firsts = memory::collect(0..mesh.cell_count() as u32)?;
    for corner in (0..across.len()).filter(|&corner| goes_on(corner)) {
        let [one, other] = [corner, across[corner] as usize].map(|at| root(&mut firsts, cells[at]));
        join(&mut firsts, one, other);
    }
    let surface = |cell| (root(&mut firsts, cell), !mesh.cells.range(cell).all(goes_on));
    memory::collect((0..mesh.cell_count() as u32).map(surface))
}

/// A triangle that comes down to the plane of a floor.
struct Pair<'a> {
    thing: &'a Triangle,
    /// Those of its corners, over that plane.
    heights: [f64; 3],
    /// The height up to which nothing passes under it.
    low: f64,
}

impl<'a> Pair<'a> {
    fn new(thing: &'a Triangle, floor: &Triangle, margin: f64) -> Option<Self> {
        let heights = thing.corners.map(|corner| floor.over(corner));
        let heights = heights.map(|height| if height.abs() <= 2.0 * margin { 0.0 } else { height });
        let [least, most] = span(heights);
        let share = if least <= 0.0 && thing.normal.z >= RAMP { UNDER_RAMP } else { HOVER };
        let low = share * thing.size.min(most - least.max(0.0));
        (thing.cell != floor.cell && most > SUNK * thing.size.min(most - least) && least <= low)
            .then_some(Self { thing, heights, low })
    }

    /// The ends of the part of a side that lies from the floor up to a height, as seen from above.
    fn up_to(&self, side: usize, height: f64) -> Option<[DVec2; 2]> {
        let mut ends = [side, (side + 1) % 3].map(|at| (self.heights[at], self.thing.corners[at]));
        ends.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let [(low, from), (high, to)]: [(f64, DVec3); 2] = ends;
        let at = |height: f64| from.lerp(to, (height - low) / (high - low));
        let ends =
            [if low < 0.0 { at(0.0) } else { from }, if high > height { at(height) } else { to }];
        (low <= height && high >= 0.0).then(|| ends.map(DVec3::truncate))
    }

    /// Where it meets the floor, with the rest of it on the left. Of an upright one, all that is low.
    fn foot(&self) -> Option<Line> {
        let height = if self.thing.upright { self.low } else { 0.0 };
        let points: ArrayVec<_, 6> =
            (0..3).filter_map(|side| self.up_to(side, height)).flatten().collect();
        let farthest = |from: DVec2| {
            let apart = |point: &DVec2| point.distance_squared(from);
            points.iter().copied().max_by(|a, b| apart(a).total_cmp(&apart(b)))
        };
        let start = farthest(*points.first()?)?;
        let end = farthest(start).filter(|&end| end != start)?;
        let top = (0..3).max_by(|&a, &b| self.heights[a].total_cmp(&self.heights[b]))?;
        let on_left = Line::new([start, end]).left(self.thing.corners[top].truncate()) >= 0.0;
        Some(Line::new(if on_left { [start, end] } else { [end, start] }))
    }

    /// The part of a side that is just over the floor.
    fn low_part(&self, side: usize) -> Option<Line> {
        let rises = self.heights[side].max(self.heights[(side + 1) % 3]) > 0.0;
        self.up_to(side, self.low).filter(|[from, to]| rises && from != to).map(Line::new)
    }
}

/// Whether a triangle's side is one where its surface ends, as seen from above.
fn is_rim(mesh: &Mesh, triangle: &Triangle, side: usize) -> Result<bool> {
    let ends @ [a, b] = [side, (side + 1) % 3].map(|at| triangle.vertices[at]);
    let has_side = |cell: u32| {
        let mut sides = mesh.cells.range(cell).map(|corner| mesh.edge_at(corner as u32));
        sides.any(|side| side == ends || side == [b, a])
    };
    let facing = |cell: u32| mesh.area_vector(mesh.cells.of(cell)).z;
    let goes_on = |&other: &u32| has_side(other) && facing(other) * facing(triangle.cell) > 0.0;
    Ok(has_side(triangle.cell) && !mesh.adjacency()?.of(triangle.cell).iter().any(goes_on))
}
