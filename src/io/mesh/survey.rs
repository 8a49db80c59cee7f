//! Models that lie far from zero, as surveyed ones do. At 5,000,000 an `f32` has steps of 0.5, so
//! their positions count from an origin near them.

use glam::{DVec3, Vec3};

use super::notes::Notes;
use crate::{Mesh, Result, memory};

/// Rounding is harmless below this share of a typical edge.
const SHARE_OF_EDGE: f64 = 1e-3;
/// Far out it must also be below this, since surveys in meters give millimeters.
const HALF_MILLIMETER: f64 = 5e-4;
/// So many vertices and cells stand for all. Their medians ignore a stray vertex.
const SAMPLES: usize = 255;

/// Where a model lies, and how exactly it must be kept.
struct Location {
    /// Its middle on each axis where that is far from zero for its size, and otherwise zero.
    origin: DVec3,
    /// The greatest coordinate.
    reach: DVec3,
    /// The length of a typical edge, if there are cells.
    edge: Option<f64>,
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
}

impl Location {
    fn new(mesh: &Mesh, at: impl Fn(usize) -> DVec3) -> Self {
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
    fn tolerance(&self) -> f64 {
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
const ROUNDING: f64 = f32::EPSILON as f64 / 2.0;

/// Whether `f32` may be too coarse for the mesh where it lies. It takes constant time.
pub(super) fn is_coarse(mesh: &Mesh) -> bool {
    let location = Location::new(mesh, |vertex| mesh.positions[vertex].as_dvec3());
    location.reach.max_element() * ROUNDING > location.tolerance()
}

/// The mesh's positions are the `exact` ones, rounded to `f32`. If that lost detail, it gets an origin.
pub(super) fn keep_detail(mesh: &mut Mesh, exact: &[DVec3], left_out: &mut Notes) -> Result<()> {
    let location = Location::new(mesh, |vertex| exact[vertex]);
    let error = |mesh: &Mesh| {
        let errors = exact.iter().zip(&mesh.positions);
        let errors = errors.map(|(&exact, at)| exact - mesh.origin.at - at.as_dvec3());
        errors.fold(0.0, |most, error| error.abs().max_element().max(most))
    };
    if location.edge != Some(0.0) && error(mesh) > location.tolerance() {
        recenter(mesh, exact)?;
        let error = error(mesh);
        if error > location.edge.map_or(f64::MAX, |edge| edge * SHARE_OF_EDGE) {
            left_out.add(format!(
                "the last digits of positions, which move by up to {error:.1e} since the model is \
                 too wide for 32 bits"
            ));
        }
    }
    Ok(())
}

/// Counts the `exact` positions of a mesh from an origin near them.
pub(super) fn recenter(mesh: &mut Mesh, exact: &[DVec3]) -> Result<()> {
    let origin = Location::new(mesh, |vertex| exact[vertex]).needed_origin();
    let positions: Vec<Vec3> = memory::collect(exact.iter().map(|&at| (at - origin).as_vec3()))?;
    if positions.iter().all(|at| at.is_finite()) {
        let normals = (mesh.attributes.normals.take(), mesh.corner_attributes.normals.take());
        mesh.set_positions(positions)?;
        (mesh.attributes.normals, mesh.corner_attributes.normals) = normals;
        mesh.origin.at = origin;
    }
    Ok(())
}

/// The origin that a written file accounts for. A mesh that counts from a chunk is written as it is.
pub(super) fn stated_origin(mesh: &Mesh) -> DVec3 {
    if mesh.origin.chunk.is_some() { DVec3::ZERO } else { mesh.origin.at }
}

/// The number with the fewest decimals that lies `offset` from `origin`, as far as `f32` can tell.
/// So a file's own numbers come back.
pub(super) fn absolute(origin: f64, offset: f32) -> f64 {
    let sum = origin + f64::from(offset);
    let scales = std::iter::successors(Some(1.0), |scale| Some(scale * 10.0)).take(16);
    let mut rounded = scales.map(|scale: f64| (sum * scale).round() / scale);
    rounded.find(|number| (number - origin) as f32 == offset).unwrap_or(sum)
}
