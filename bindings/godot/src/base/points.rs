//! Points, between Godot's axes and the library's. (x, y) in 2D is (x, 0, y) in 3D.

use godot::prelude::*;
use quadrille::Axes;
use quadrille::glam::{DVec3, Vec3};

use super::error::Answer;
use super::values::{each, wrong_type};

#[inline]
pub fn vector_in(Vector3 { x, y, z }: Vector3) -> DVec3 {
    Axes::Godot.to_core::<f32, _>(Vec3::new(x, y, z)).as_dvec3()
}

#[inline]
pub fn vector_out(vector: impl Into<DVec3>) -> Vector3 {
    Vector3::from_array(Axes::Godot.from_core::<f32, _>(vector.into().as_vec3().to_array()))
}

#[inline]
pub fn flat(point: Vector3) -> Vector2 {
    Vector2::new(point.x, point.z)
}

fn raised(point: Vector2) -> Vector3 {
    Vector3::new(point.x, 0.0, point.y)
}

/// A point in 2D or 3D.
pub fn point_in(name: &str, point: &Variant) -> Answer<DVec3> {
    Ok(vector_in(match point.get_type() {
        VariantType::VECTOR2 | VariantType::VECTOR2I => raised(super::typed(name, "", point)?),
        VariantType::VECTOR3 | VariantType::VECTOR3I => super::typed(name, "", point)?,
        _ => return Err(wrong_type(name, "a Vector2 or a Vector3", point)),
    }))
}

/// Points in 2D or 3D, in any kind of array.
pub fn points_in(name: &str, points: &Variant) -> Answer<Vec<DVec3>> {
    match points.get_type() {
        VariantType::PACKED_VECTOR2_ARRAY => {
            each(points.to::<PackedVector2Array>().as_slice(), |&at| Ok(vector_in(raised(at))))
        }
        VariantType::PACKED_VECTOR3_ARRAY => {
            each(points.to::<PackedVector3Array>().as_slice(), |&at| Ok(vector_in(at)))
        }
        VariantType::ARRAY => {
            let points = points.to::<AnyArray>();
            each(0..points.len(), |at| point_in("a point", &points.at(at)))
        }
        _ => Err(wrong_type(name, "an array of Vector2 or of Vector3", points)),
    }
}

/// An answer in as many dimensions as the question had.
pub fn point_like(question: &Variant, point: Vector3) -> Variant {
    match question.get_type() {
        VariantType::VECTOR2 | VariantType::VECTOR2I => flat(point).to_variant(),
        _ => point.to_variant(),
    }
}

pub fn flatten(points: &PackedVector3Array) -> PackedVector2Array {
    super::packed(points.as_slice().iter().copied().map(flat))
}
