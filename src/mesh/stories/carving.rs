//! The floors that things stand on, in convex parts, and the steps between those.

use std::ops::{ControlFlow, Range};

use glam::{DVec2, DVec3};

use super::carve::carve;
use super::feet::{Foot, check_tangle, feet};
use super::flat::{contact, holds, span};
use super::triangle::Triangle;
use crate::mesh::spatial::{Bounds, BoxTree};
use crate::mesh::{JUNCTION, Mesh, NONE, cached};
use crate::{Result, memory};

#[derive(Debug, Clone)]
struct Part {
    floor: Triangle,
    outline: Range<usize>,
    feet: Range<usize>,
    steps: Range<usize>,
}

/// The parts of each cell that a thing stands on, and of the cells round it. Others stay whole.
#[derive(Debug, Clone, Default)]
pub(crate) struct Carving {
    /// In the order of their cells.
    parts: Vec<Part>,
    corners: Vec<DVec2>,
    feet: Vec<Foot>,
    steps: Vec<(u32, bool)>,
    /// Points this near are one.
    margin: f64,
}

impl Mesh {
    /// The floors that things stand on, if there are any. It is made on first use.
    pub(crate) fn carving(&self) -> Result<Option<&Carving>> {
        if !self.has_stories()? {
            return Ok(None);
        }
        let carving = cached(&self.spatial.carving, || Carving::new(self).map(Box::new))?;
        Ok(Some(&**carving).filter(|carving| !carving.parts.is_empty()))
    }
}

impl Carving {
    fn new(mesh: &Mesh) -> Result<Self> {
        // Routes take a gap of twice the slack for a door, so no such gap may be lost here.
        let (margin, mut triangles) = (1.5 * mesh.lay()?.slack, Vec::new());
        for cell in 0..mesh.cell_count() as u32 {
            mesh.triangles_in_space(cell)?.try_for_each(|one| memory::push(&mut triangles, one))?;
        }
        let feet = feet(mesh, &triangles, margin)?;
        let mut is_carved: Vec<bool> = memory::zeroed(mesh.cell_count())?;
        for feet in feet.chunk_by(|a, b| a.floor == b.floor) {
            let cell = triangles[feet[0].floor as usize].cell;
            let ramps = feet.iter().map(|foot| foot.ramp).filter(|&ramp| ramp != NONE);
            let cells = mesh.cells_beside(cell)?.chain(ramps).chain([cell]);
            cells.for_each(|cell| is_carved[cell as usize] = true);
        }
        let (mut carving, mut rest) = (Self { margin, ..Self::default() }, &feet[..]);
        for (floor, number) in triangles.iter().zip(0..) {
            let (own, later) = rest.split_at(rest.partition_point(|foot| foot.floor == number));
            if is_carved[floor.cell as usize] && !floor.upright {
                carve(&floor.outline(), own, margin, |part, feet| {
                    check_tangle(carving.parts.len(), &triangles)?;
                    carving.add(floor, part, feet)
                })?;
            }
            rest = later;
        }
        carving.find_steps(mesh).map(|()| carving)
    }

    fn add(&mut self, &floor: &Triangle, outline: &[DVec2], feet: &[Foot]) -> Result<()> {
        fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Result<Range<usize>> {
            memory::reserve(all, more.len())?;
            all.extend_from_slice(more);
            Ok(all.len() - more.len()..all.len())
        }
        let (outline, feet) = (append(&mut self.corners, outline)?, append(&mut self.feet, feet)?);
        memory::push(&mut self.parts, Part { floor, outline, feet, steps: 0..0 })
    }

    fn find_steps(&mut self, mesh: &Mesh) -> Result<()> {
        let boxes = (0..self.parts.len() as u32).map(|part| (part, self.bounds(part)));
        let (tree, mut steps) = (BoxTree::new(memory::collect(boxes)?)?, Vec::new());
        for from in 0..self.parts.len() as u32 {
            let first = steps.len();
            let mut add = |to| match self.step(mesh, [from, to])? {
                Some(open) => memory::push(&mut steps, (to, open)),
                None => Ok(()),
            };
            let listed = tree.within(self.bounds(from), |to| {
                add(to).map_or_else(ControlFlow::Break, ControlFlow::Continue)
            });
            listed.break_value().map_or(Ok(()), Err)?;
            self.parts[from as usize].steps = first..steps.len();
        }
        self.steps = steps;
        Ok(())
    }

    fn bounds(&self, part: u32) -> Bounds<3> {
        let margin = 4.0 * self.margin + JUNCTION * self.parts[part as usize].floor.length;
        let spans = [0, 1, 2].map(|axis| span(self.corners(part).map(|corner| corner[axis])));
        [
            spans.map(|[least, _]| (least - margin) as f32),
            spans.map(|[_, most]| (most + margin) as f32),
        ]
    }

    /// Whether two parts lie side by side, and at one height there.
    fn meet(&self, mesh: &Mesh, parts: [u32; 2]) -> Result<bool> {
        let [one, other] = parts.map(|part| &self.parts[part as usize].floor);
        let loose = 4.0 * self.margin + JUNCTION * one.length.max(other.length);
        let is_junction = mesh.junctions_of(one.cell)?.any(|cell| cell == other.cell);
        let margin = if is_junction { loose } else { 3.0 * self.margin };
        let middle = contact(self.outline(parts[0]), self.outline(parts[1]), margin);
        let gap = |at| one.over(other.lift(at)).abs().min(other.over(one.lift(at)).abs());
        Ok(middle.is_some_and(|middle| gap(middle) <= loose))
    }

    /// Whether the step from one part to another is open, unless there is a wall between them.
    fn step(&self, mesh: &Mesh, parts @ [from, to]: [u32; 2]) -> Result<Option<bool>> {
        let (cells, outlines) =
            (parts.map(|part| self.cell(part)), parts.map(|part| self.outline(part)));
        if from == to || !self.meet(mesh, parts)? {
            return Ok(None);
        }
        let (mut is_parted, mut climbs, mut is_under) = (false, false, [false; 2]);
        for own in 0..2 {
            for foot in &self.feet[self.parts[parts[own] as usize].feet.clone()] {
                let is_left = |outline: &[DVec2]| {
                    let [least, most] = span(outline.iter().map(|&corner| foot.line.left(corner)));
                    (!foot.line.splits(outline, 3.0 * self.margin)).then_some(least + most > 0.0)
                };
                match [is_left(outlines[own]), is_left(outlines[1 - own])] {
                    [Some(here), Some(there)] if here != there => {
                        if foot.ramp == NONE {
                            return Ok(None);
                        }
                        is_parted = true;
                        is_under[own] |= here;
                        climbs |= foot.ramp == cells[1 - own];
                    }
                    _ => {}
                }
            }
        }
        let touch =
            cells[0] == cells[1] || mesh.cells_beside(cells[0])?.any(|cell| cell == cells[1]);
        Ok(match is_under {
            // A wall under a ramp's foot would keep a unit with a radius off the ramp.
            [true, _] => touch.then_some(false),
            [false, true] => None,
            [false, false] => (if is_parted { climbs } else { touch }).then_some(true),
        })
    }

    /// The numbers of a cell's parts: none if it is whole.
    pub fn parts_of(&self, cell: u32) -> Range<u32> {
        let before = |cell: u32| self.parts.partition_point(|part| part.floor.cell < cell) as u32;
        before(cell)..before(cell + 1)
    }

    pub fn cell(&self, part: u32) -> u32 {
        self.parts[part as usize].floor.cell
    }

    fn outline(&self, part: u32) -> &[DVec2] {
        &self.corners[self.parts[part as usize].outline.clone()]
    }

    pub fn corners(&self, part: u32) -> impl ExactSizeIterator<Item = DVec3> {
        self.outline(part).iter().map(move |&corner| self.parts[part as usize].floor.lift(corner))
    }

    /// Whether a part lies under or over a point.
    pub fn holds(&self, part: u32, point: DVec3) -> bool {
        holds(self.outline(part), point.truncate(), self.margin)
    }

    /// The parts that meet one with no wall between, and whether the step to each is open.
    pub fn steps(&self, part: u32) -> &[(u32, bool)] {
        &self.steps[self.parts[part as usize].steps.clone()]
    }
}
