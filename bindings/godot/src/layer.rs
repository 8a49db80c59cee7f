//! A value for each cell, vertex or edge.

use godot::prelude::*;
use quadrille::{Edge, memory};

use crate::base::ids::{id_in, id_out, ids_in, ids_out};
use crate::base::{Answer, color_in, color_out, each, given, packed, typed, whole, wrong_type};
use crate::world::{Key, QuadrilleWorld};

/// How a value is kept in four bytes.
#[derive(Clone, Copy)]
enum Type {
    Int,
    Float,
    Color,
}

fn color_bits(color: Color) -> u32 {
    let quadrille::Color { r, g, b, a } = color_in(color);
    u32::from_ne_bytes([r, g, b, a])
}

fn bits_color(bits: u32) -> Color {
    let [r, g, b, a] = bits.to_ne_bytes();
    color_out(quadrille::Color { r, g, b, a })
}

fn int_bits(value: i64) -> Answer<u32> {
    let bits = i32::try_from(value).map(i32::cast_unsigned);
    bits.map_err(|_| failure!("the value is {value}; a layer's int must fit in 32 bits"))
}

impl Type {
    fn value_in(self, value: &Variant) -> Answer<u32> {
        match self {
            Self::Int => int_bits(typed("the value", "an int", value)?),
            Self::Float => typed("the value", "a float", value).map(f32::to_bits),
            Self::Color => typed("the value", "a Color", value).map(color_bits),
        }
    }

    fn value_out(self, bits: u32) -> Variant {
        match self {
            Self::Int => bits.cast_signed().to_variant(),
            Self::Float => f32::from_bits(bits).to_variant(),
            Self::Color => bits_color(bits).to_variant(),
        }
    }

    /// An array of values, or `count` times one.
    fn values_in(self, values: &Variant, count: usize) -> Answer<Vec<u32>> {
        match (self, values.get_type()) {
            (_, VariantType::ARRAY) => {
                let values = values.to::<AnyArray>();
                each(0..values.len(), |at| self.value_in(&values.at(at)))
            }
            (Self::Int, VariantType::PACKED_BYTE_ARRAY) => {
                each(values.to::<PackedByteArray>().as_slice(), |&it| Ok(it.into()))
            }
            (Self::Int, VariantType::PACKED_INT32_ARRAY) => {
                each(values.to::<PackedInt32Array>().as_slice(), |&it| Ok(it as u32))
            }
            (Self::Int, VariantType::PACKED_INT64_ARRAY) => {
                each(values.to::<PackedInt64Array>().as_slice(), |&it| int_bits(it))
            }
            (Self::Float, VariantType::PACKED_FLOAT32_ARRAY) => {
                each(values.to::<PackedFloat32Array>().as_slice(), |it| Ok(it.to_bits()))
            }
            (Self::Float, VariantType::PACKED_FLOAT64_ARRAY) => {
                each(values.to::<PackedFloat64Array>().as_slice(), |&it| Ok((it as f32).to_bits()))
            }
            (Self::Color, VariantType::PACKED_COLOR_ARRAY) => {
                each(values.to::<PackedColorArray>().as_slice(), |&it| Ok(color_bits(it)))
            }
            _ => Ok(memory::filled(count, self.value_in(values)?)?),
        }
    }

    fn values_out(self, bits: Vec<u32>) -> Variant {
        let bits = bits.into_iter();
        match self {
            Self::Int => packed(bits.map(u32::cast_signed)).to_variant(),
            Self::Float => packed(bits.map(f32::from_bits)).to_variant(),
            Self::Color => packed(bits.map(bits_color)).to_variant(),
        }
    }
}

fn edges_in(pairs: &PackedInt64Array) -> Answer<Vec<Edge>> {
    let (pairs, rest) = pairs.as_slice().as_chunks();
    ensure!(rest.is_empty(), "an edge is two numbers; give a cell and a side for each");
    each(pairs, |&[cell, side]| Ok(Edge { cell: id_in(cell)?, side: whole("side", side)? }))
}

/// Runs the same code on a layer of cells, of vertices or of edges.
macro_rules! at_places {
    ($key:expr, $ids:expr, |$layer:ident, $places:ident| $body:expr) => {
        match $key {
            Key::Cells($layer) => ids_in($ids).and_then(|$places| $body),
            Key::Vertices($layer) => ids_in($ids).and_then(|$places| $body),
            Key::Edges($layer) => edges_in($ids).and_then(|$places| $body),
        }
    };
}

/// A value for each cell, vertex or edge of a world: owners, crops or fences.
///
/// Only edits take memory. The world saves and undoes them.
///
/// ```gdscript
/// var owners := QuadrilleLayer.create(world, "owners", 0)
/// owners.set_values(world.get_cells_in_circle(Vector3.ZERO, 5), 2)
/// ```
///
/// An edge is a cell and one of its sides, and has one value whichever of its two cells names it. In an array of
/// ids it takes two numbers.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct QuadrilleLayer {
    world: Gd<QuadrilleWorld>,
    number: usize,
    kind: Type,
}

#[godot_api]
impl QuadrilleLayer {
    /// A value for each cell.
    #[constant]
    const CELLS: i64 = 0;
    /// A value for each vertex.
    #[constant]
    const VERTICES: i64 = 1;
    /// A value for each edge.
    #[constant]
    const EDGES: i64 = 2;

    /// Adds a layer to a world. `base` is the value of all that is not edited, and gives the type: an `int` of 32
    /// bits, a `float` of 32, or a `Color` of 8 to a channel. A save's layer of this name comes back, whether it is
    /// loaded before or after.
    #[func]
    fn create(
        world: Option<Gd<QuadrilleWorld>>,
        name: GString,
        base: Variant,
        #[opt(default = 0)] places: i64,
    ) -> Answer<Option<Gd<Self>>> {
        let kind = match base.get_type() {
            VariantType::INT => Type::Int,
            VariantType::FLOAT => Type::Float,
            VariantType::COLOR => Type::Color,
            _ => return Err(wrong_type("base", "an int, a float or a Color", &base)),
        };
        let mut world = given("world", world)?;
        let number = {
            let QuadrilleWorld { game, layers, .. } = &mut *world.bind_mut();
            layers.add(game, &name.to_string(), kind.value_in(&base)?, places)?
        };
        Ok(Some(Gd::from_object(Self { world, number, kind })))
    }

    /// The value of a cell, of a vertex, or of a cell's side.
    #[func]
    fn get_value(&self, id: i64, #[opt(default = 0)] side: i64) -> Answer<Variant> {
        let world = self.world.bind();
        let bits = match world.layers.key(self.number) {
            Key::Cells(layer) => world.game[layer].get(id_in(id)?),
            Key::Vertices(layer) => world.game[layer].get(id_in(id)?),
            Key::Edges(layer) => {
                world.game[layer].get(Edge { cell: id_in(id)?, side: whole("side", side)? })
            }
        };
        Ok(self.kind.value_out(bits?))
    }

    /// Sets the value of a cell, of a vertex, or of a cell's side.
    #[func]
    fn set_value(&mut self, id: i64, value: Variant, #[opt(default = 0)] side: i64) -> Answer {
        let (mut world, bits) = (self.world.bind_mut(), self.kind.value_in(&value)?);
        Ok(match world.layers.key(self.number) {
            Key::Cells(layer) => world.game[layer].set(id_in(id)?, bits),
            Key::Vertices(layer) => world.game[layer].set(id_in(id)?, bits),
            Key::Edges(layer) => {
                world.game[layer].set(Edge { cell: id_in(id)?, side: whole("side", side)? }, bits)
            }
        }?)
    }

    /// The value of each of some ids, as a `PackedInt32Array`, a `PackedFloat32Array` or a `PackedColorArray`.
    #[func]
    fn get_values(&self, ids: PackedInt64Array) -> Answer<Variant> {
        let world = self.world.bind();
        at_places!(world.layers.key(self.number), &ids, |layer, places| {
            let mut values = memory::zeroed(places.len())?;
            world.game[layer].get_all(&places, &mut values)?;
            Ok(self.kind.values_out(values))
        })
    }

    /// Gives some ids the values of an array, or all the same value.
    #[func]
    fn set_values(&mut self, ids: PackedInt64Array, values: Variant) -> Answer {
        let mut world = self.world.bind_mut();
        at_places!(world.layers.key(self.number), &ids, |layer, places| {
            Ok(world.game[layer].set_all(&places, &self.kind.values_in(&values, places.len())?)?)
        })
    }

    /// Gives some ids the base's value again.
    #[func]
    fn reset(&mut self, ids: PackedInt64Array) -> Answer {
        let mut world = self.world.bind_mut();
        at_places!(world.layers.key(self.number), &ids, |layer, places| {
            Ok(world.game[layer].reset(&places)?)
        })
    }

    /// The ids whose values are not the base's.
    #[func]
    fn get_edited(&self) -> Answer<PackedInt64Array> {
        let world = self.world.bind();
        match world.layers.key(self.number) {
            Key::Cells(layer) => ids_out(world.game[layer].edited()?),
            Key::Vertices(layer) => ids_out(world.game[layer].edited()?),
            Key::Edges(layer) => {
                let pair = |edge: Edge| Ok([id_out(edge.cell)?, edge.side.into()]);
                Ok(each(world.game[layer].edited()?, pair)?.as_flattened().into())
            }
        }
    }
}
