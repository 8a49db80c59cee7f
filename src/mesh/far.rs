//! Meshes that lie far from zero, where `f32` is coarse: at 5,000,000 it has steps of 0.5.

use glam::{DVec3, Vec3};

use super::buffers::Mesh;
use crate::{Result, memory};

/// Rounding is harmless below this share of a typical edge.
pub(crate) const SHARE_OF_EDGE: f64 = 1e-3;
/// Far out it must also be below this, since surveys in meters give millimeters.
const HALF_MILLIMETER: f64 = 5e-4;
/// A step is refused if rounding would move its vertices by more than this share of an edge.
const SPOILING_SHARE: f64 = 1e-2;
/// So many vertices and cells stand for all. Their medians ignore a stray vertex.
const SAMPLES: usize = 255;

/// Where a mesh lies, and how exactly it must be kept.
pub(crate) struct Location {
    /// Its middle on each axis where that is far from zero for its size, and otherwise zero.
    origin: DVec3,
    /// The greatest coordinate.
    pub reach: DVec3,
    /// The length of a typical edge, if there are cells.
    pub edge: Option<f64>,
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
}

impl Location {
    pub fn of(mesh: &Mesh) -> Self {
        Self::new(mesh, |vertex| mesh.positions[vertex].as_dvec3())
    }

    /// `at` gives the position of a vertex.
    pub fn new(mesh: &Mesh, at: impl Fn(usize) -> DVec3) -> Self {
        let some = |count: usize| (0..count).step_by(count.div_ceil(SAMPLES).max(1));
        let points = some(mesh.vertex_count()).map(&at);
        let origin = DVec3::from_array([0, 1, 2].map(|axis| {
            let along = points.clone().map(|point| point[axis]);
            let middle = median(along.clone()).unwrap_or(0.0);
            let spread = median(along.map(|value| (value - middle).abs())).unwrap_or(0.0);
            // Most programs keep a glTF node's place in `f32`, so the origin must be exact in one.
            if middle.abs() > 8.0 * spread { f64::from(middle as f32) } else { 0.0 }
        }));
        let edge = median(some(mesh.cell_count()).map(|cell| {
            let corner = |k: usize| at(mesh.cells().of(cell as u32)[k] as usize);
            corner(1).distance(corner(0)).max(corner(1).distance(corner(2)))
        }));
        Self { origin, reach: points.fold(DVec3::ZERO, |most, point| most.max(point.abs())), edge }
    }

    /// How far rounding may move a vertex.
    pub fn tolerance(&self) -> f64 {
        let by_edge = self.edge.map_or(f64::MAX, |edge| edge * SHARE_OF_EDGE);
        let is_far = (self.origin.abs() * ROUNDING).max_element() > HALF_MILLIMETER;
        if is_far { by_edge.min(HALF_MILLIMETER) } else { by_edge }
    }

    /// The origin on those axes where `f32` is too coarse.
    fn needed_origin(&self) -> DVec3 {
        let coarse = (self.reach * ROUNDING).cmpgt(DVec3::splat(self.tolerance()));
        DVec3::select(coarse, self.origin, DVec3::ZERO)
    }
}

/// The most that `f32` changes a number, as a share of it.
pub(crate) const ROUNDING: f64 = f32::EPSILON as f64 / 2.0;

impl Mesh {
    /// Counts the positions from an [`origin`](Self::origin) near them, if they lie so far out that
    /// steps would round the vertices that they make. Any other mesh stays as it is, and so does one
    /// that counts from a chunk.
    pub fn recenter(&mut self) -> Result<()> {
        if self.origin.chunk.is_some() || Location::of(self).needed_origin() == DVec3::ZERO {
            return Ok(());
        }
        self.count_from_near(&memory::collect(self.absolute_positions())?)
    }

    fn absolute_positions(&self) -> impl ExactSizeIterator<Item = DVec3> {
        self.positions.iter().map(|at| self.origin.at + at.as_dvec3())
    }

    /// Gives the vertices their `exact` positions, counted from an origin near them.
    pub(crate) fn count_from_near(&mut self, exact: &[DVec3]) -> Result<()> {
        let origin = Location::new(self, |vertex| exact[vertex]).needed_origin();
        let positions: Vec<Vec3> =
            memory::collect(exact.iter().map(|&at| (at - origin).as_vec3()))?;
        if positions.iter().all(|at| at.is_finite()) {
            let normals = (self.attributes.normals.take(), self.corner_attributes.normals.take());
            self.set_positions(positions)?;
            (self.attributes.normals, self.corner_attributes.normals) = normals;
            self.origin.at = origin;
        }
        Ok(())
    }

    /// Refuses a step whose result rounding would spoil. That takes constant time unless the mesh is
    /// far out, where the step is tried both there and near zero.
    pub(super) fn check_detail(&self, step: impl Fn(&Mesh) -> Result<Mesh>) -> Result<()> {
        let is_fine =
            |at: DVec3, edge: f64| at.abs().max_element() * ROUNDING <= edge * SPOILING_SHARE;
        let Some(&[first, second, ..]) = self.cells.iter().next() else { return Ok(()) };
        let [first, second] = [first, second].map(|at| self.positions[at as usize].as_dvec3());
        if self.origin.chunk.is_some() || is_fine(first, first.distance(second)) {
            return Ok(());
        }
        let Location { origin, edge, .. } = Location::of(self);
        let Some(edge) = edge.filter(|&edge| edge > 0.0 && !is_fine(origin, edge)) else {
            return Ok(());
        };
        let mut near = self.try_clone()?;
        near.recenter()?;
        let (right, rounded) = (step(&near)?, step(self)?);
        let mut pairs = right.absolute_positions().zip(rounded.absolute_positions());
        ensure!(
            right.vertex_count() == rounded.vertex_count()
                && pairs.all(|(a, b)| (a - b).abs().max_element() <= edge * SPOILING_SHARE),
            "the mesh lies {:.0} from zero, where 32 bits cannot place new vertices within 1% of an \
             edge; recenter it first",
            origin.length()
        );
        Ok(())
    }
}
