//! A mesh with several stories, cut open along a segment: which floors and walls are on its story.

use glam::{DVec2, DVec3, dvec2};

use super::scene::any_near;
use crate::base::forest::{join, root};
use crate::chunks::Area;
use crate::query::misfit;
use crate::{Mesh, Result, memory};

/// The Z of a normal below which a cell is upright.
const UPRIGHT: f64 = 1e-3;

/// What the cut shows of one triangle.
#[derive(Debug, Clone, Copy)]
struct Stroke {
    cell: u32,
    /// Its nearer end and its farther one.
    ends: [DVec2; 2],
    /// Whether the segment passes over or through the floor that it is a part of, anywhere. So a hill
    /// is ground, and a bridge overhead is not.
    is_ground: bool,
    /// Whether an end of the segment stands on that floor.
    is_own: bool,
}

impl Stroke {
    fn height(&self, along: f64) -> f64 {
        let [near, far] = self.ends;
        near.y + (far.y - near.y) * ((along - near.x) / (far.x - near.x)).clamp(0.0, 1.0)
    }

    fn spans(&self, along: f64, margin: f64) -> bool {
        (self.ends[0].x - margin..=self.ends[1].x + margin).contains(&along)
    }
}

/// A point of it is a distance along the segment, as seen from above, and a height.
pub(super) struct Section<'a> {
    mesh: &'a Mesh,
    start: DVec2,
    direction: DVec2,
    length: f64,
    /// Points this near are one.
    margin: f64,
    /// In the order of their nearer ends.
    strokes: Vec<Stroke>,
    /// The heights of the segment's ends, and of the floors that those stand on.
    heights: [f64; 2],
    floors: [f64; 2],
    /// How far under those floors another story starts: a quarter of the way to the next one down.
    depth: f64,
}

impl<'a> Section<'a> {
    /// An end that is no eye is put on its floor if it lies a little under that.
    pub fn new(mesh: &'a Mesh, [from, to]: [DVec3; 2], has_eyes: bool, graze: f64) -> Result<Self> {
        let (start, way) = (from.truncate(), (to - from).truncate());
        let mut section = Self {
            mesh,
            start,
            direction: way.normalize_or(DVec2::X),
            length: way.length(),
            margin: 4.0 * graze,
            strokes: memory::with_capacity(64)?,
            heights: [from.z, to.z],
            floors: [from.z, to.z],
            depth: f64::INFINITY,
        };
        let mut cut = Ok(());
        let area = Some(Area::Segment(start, to.truncate()));
        any_near(mesh, area, section.margin, |cell| {
            cut = section.cut(cell);
            cut.is_err()
        })?;
        cut?;
        section.strokes.sort_unstable_by(|a, b| a.ends[0].x.total_cmp(&b.ends[0].x));
        (0..2).for_each(|end| section.stand(end, has_eyes));
        section.find_ground().map(|()| section)
    }

    /// A vertex in the section, and how far it lies to one side, which is 0 if it is on the cut.
    fn place(&self, vertex: u32) -> (DVec2, f64) {
        let at = self.mesh.exact(vertex);
        let way = at.truncate() - self.start;
        let aside =
            Some(self.direction.perp_dot(way)).filter(|aside| aside.abs() > self.margin / 2.0);
        (dvec2(self.direction.dot(way), at.z), aside.unwrap_or(0.0))
    }

    fn cut(&mut self, cell: u32) -> Result<()> {
        for triangle in &self.mesh.triangles()?[self.mesh.triangles_of_cell(cell)?] {
            let [a, b, c] = triangle.map(|vertex| self.place(vertex));
            let [mut near, mut far] = [DVec2::INFINITY, DVec2::NEG_INFINITY];
            for point in [[a, b], [b, c], [c, a]].into_iter().filter_map(crossing).flatten() {
                near = if point.x < near.x { point } else { near };
                far = if point.x > far.x { point } else { far };
            }
            let is_wide = far.x - near.x > self.margin.max(UPRIGHT * (far.y - near.y).abs()) / 4.0;
            if is_wide && far.x >= -self.margin && near.x <= self.length + self.margin {
                let stroke = Stroke { cell, ends: [near, far], is_ground: false, is_own: false };
                memory::push(&mut self.strokes, stroke)?;
            }
        }
        Ok(())
    }

    /// Finds the floor of one end.
    fn stand(&mut self, end: usize, has_eyes: bool) {
        let (along, height, margin) = ([0.0, self.length][end], self.heights[end], self.margin);
        let there = self.strokes.iter().enumerate().filter(|(_, it)| it.spans(along, margin));
        let floors = there.map(|(number, stroke)| (stroke.height(along), number));
        let rank = |(floor, _): &(f64, _)| misfit(height - floor);
        let allowed = floors.clone().filter(|&(floor, _)| !has_eyes || floor <= height + margin);
        if let Some((floor, number)) = allowed.min_by(|a, b| rank(a).total_cmp(&rank(b))) {
            let below = floors.map(|(other, _)| floor - other).filter(|&gap| gap > 4.0 * margin);
            self.depth = below.fold(self.depth, |depth, gap| depth.min(gap / 4.0));
            self.strokes[number].is_own = true;
            (self.heights[end], self.floors[end]) = (height.max(floor), floor);
        }
    }

    /// Joins the strokes that go on from one another into floors, and marks those that are ground.
    fn find_ground(&mut self) -> Result<()> {
        let (strokes, near) = (&self.strokes, 2.0 * self.margin);
        let mut floors = memory::collect(0..strokes.len() as u32)?;
        for (Stroke { ends: [_, far], .. }, number) in strokes.iter().zip(0..) {
            let first = strokes.partition_point(|next| next.ends[0].x < far.x - near);
            let after = strokes[first..].iter().take_while(|next| next.ends[0].x <= far.x + near);
            for (next, other) in after.zip(first as u32..) {
                if (next.ends[0].y - far.y).abs() <= near {
                    let [one, other] = [number, other].map(|stroke| root(&mut floors, stroke));
                    join(&mut floors, one, other);
                }
            }
        }
        for number in 0..self.strokes.len() {
            let stroke = self.strokes[number];
            let is_reached = |end: usize| {
                let along = stroke.ends[end].x.clamp(0.0, self.length);
                stroke.height(along) <= self.between(self.heights, along) + self.margin
            };
            let is_reached = is_reached(0) || is_reached(1);
            let first = &mut self.strokes[root(&mut floors, number as u32) as usize];
            first.is_ground |= is_reached;
            first.is_own |= stroke.is_own;
        }
        for number in 0..self.strokes.len() {
            let Stroke { is_ground, is_own, .. } =
                self.strokes[root(&mut floors, number as u32) as usize];
            self.strokes[number] = Stroke { is_ground, is_own, ..self.strokes[number] };
        }
        Ok(())
    }

    /// The height of a line from one end to the other. Where they lie over each other, it is the higher.
    fn between(&self, [from, to]: [f64; 2], along: f64) -> f64 {
        match self.length > self.margin {
            true => from + (to - from) * (along / self.length).clamp(0.0, 1.0),
            false => from.max(to),
        }
    }

    /// Whether the segment goes from under a floor to over it.
    pub fn passes_a_floor(&self) -> bool {
        let ends = [0.0, self.length].into_iter().zip(self.heights);
        let covers = |stroke: &Stroke, (along, height): (f64, f64)| {
            stroke.spans(along, 0.0) && stroke.height(along) > height + 4.0 * self.margin
        };
        let mut ground = self.strokes.iter().filter(|stroke| stroke.is_ground);
        ground.any(|stroke| ends.clone().any(|end| covers(stroke, end)))
    }

    /// Whether a wall that the segment touches as seen from above is on its story. The wall has these
    /// vertices, and is a cell or a fence of one.
    pub fn meets(&self, cell: u32, vertices: &[u32]) -> bool {
        let side = |at: usize| [at, (at + 1) % vertices.len()].map(|at| self.place(vertices[at]));
        let [mut least, mut most] = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        for point in (0..vertices.len()).map(side).filter_map(crossing).flatten() {
            (least, most) = (least.min(point), most.max(point));
        }
        let along = least.x.midpoint(most.x);
        let ground = || self.strokes.iter().filter(|stroke| stroke.is_ground);
        let others = ground().filter(|it| it.cell != cell && it.spans(along, self.margin));
        let under = others.map(|stroke| stroke.height(along)).fold(f64::NEG_INFINITY, f64::max);
        // An upright wall that ends at a floor is under it, and a flat one in a floor is on it.
        let near = 4.0 * self.margin;
        let top = match self.mesh.normal_of(self.mesh.cells.of(cell)).z.abs() < UPRIGHT {
            true => most.y - near,
            false => least.y.midpoint(most.y) + near,
        };
        let is_reached = least.y <= self.between(self.heights, along).max(under) + near
            || ground().any(|stroke| stroke.cell == cell);
        let stands_on = |stroke: &Stroke| {
            stroke.spans(along, self.margin)
                && (least.y - near..=top).contains(&stroke.height(along))
        };
        let is_high_enough = top >= self.between(self.floors, along) - self.depth
            || ground().any(|stroke| stroke.is_own && (stroke.cell == cell || stands_on(stroke)));
        top >= under && is_reached && is_high_enough
    }
}

/// The ends of what a side has on the cut, if anything.
#[inline]
fn crossing([(a, left), (b, right)]: [(DVec2, f64); 2]) -> Option<[DVec2; 2]> {
    match left == right {
        true => (left == 0.0).then_some([a, b]),
        false => (left * right <= 0.0).then(|| [a.lerp(b, left / (left - right)); 2]),
    }
}
