//! Models that lie far from zero, as surveyed ones do. At 5,000,000 an `f32` has steps of 0.5, so
//! their positions count from an origin near them.

use glam::DVec3;

use super::notes::Notes;
use crate::mesh::far::{Location, ROUNDING, SHARE_OF_EDGE};
use crate::{Mesh, Result};

/// Whether `f32` may be too coarse for the mesh where it lies. It takes constant time.
pub(super) fn is_coarse(mesh: &Mesh) -> bool {
    let location = Location::of(mesh);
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
        mesh.count_from_near(exact)?;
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
