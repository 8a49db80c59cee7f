//! The plane, flat or rolled up.

use super::*;
use crate::grid::{Plane, PlaneShape};

/// The plane as it is: from the origin to (width, height, 0).
pub const QD_SHAPE_FLAT: u32 = 0;
/// An open tube round the Z axis, from 0 to the height. The width is its circumference.
pub const QD_SHAPE_CYLINDER: u32 = 1;
/// An open base at Z = 0 and a tip at the height. The width is the base's circumference.
pub const QD_SHAPE_CONE: u32 = 2;
/// A sphere round the origin. The width is its circumference.
pub const QD_SHAPE_SPHERE: u32 = 3;
/// A torus round the origin. The width is the hole's circumference, and the height the tube's.
pub const QD_SHAPE_TORUS: u32 = 4;

/// Makes a plane of triangles with normals and UVs, flat or rolled into a `QD_SHAPE_` constant. It has
/// `lon_count` vertices along X and `lat_count` along Y, at least 2 each; vertex (lon, lat) has the
/// index `lat * lon_count + lon`. Welding with a tolerance of 0 closes a shape's seams. Free `*out`
/// with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_plane_mesh(
    width: f32,
    height: f32,
    lon_count: u32,
    lat_count: u32,
    shape: u32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    use PlaneShape::*;
    unsafe {
        produce(out, || {
            let shape = choice(shape, &[Flat, Cylinder, Cone, Sphere, Torus], "shape")?;
            Ok(Plane::new(width, height, lon_count, lat_count)?.shaped(shape)?.into())
        })
    }
}
