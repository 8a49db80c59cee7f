//! Numbers, colors and arrays, to and from Godot's.

use godot::builtin::PackedArray;
use godot::meta::PackedElement;
use godot::prelude::*;
use quadrille::memory;

use super::error::Answer;

/// A dictionary whose keys read as members in GDScript.
macro_rules! record {
    ($($key:ident: $value:expr),* $(,)?) => {
        $crate::base::record(&[$((stringify!($key), $value.to_variant())),*])
    };
}

pub fn record(entries: &[(&str, Variant)]) -> VarDictionary {
    let mut record = VarDictionary::new();
    entries.iter().for_each(|(key, value)| record.set(*key, value));
    record
}

/// A count or an index.
pub fn whole(name: &str, value: impl Into<i64>) -> Answer<u32> {
    let value = value.into();
    u32::try_from(value)
        .map_err(|_| failure!("{name} is {value}; it must be from 0 to {}", u32::MAX))
}

pub fn extent(name: &str, size: Vector2i) -> Answer<[u32; 2]> {
    ensure!(size.x >= 0 && size.y >= 0, "{name} is {size}; it must not be negative");
    Ok([size.x as u32, size.y as u32])
}

/// The option that a constant stands for.
pub fn choice<T: Copy>(name: &str, value: i64, options: &[T]) -> Answer<T> {
    let found = usize::try_from(value).ok().and_then(|at| options.get(at)).copied();
    found.ok_or_else(|| failure!("{name} is {value}; it must be from 0 to {}", options.len() - 1))
}

pub fn given<T>(name: &str, object: Option<T>) -> Answer<T> {
    object.ok_or_else(|| failure!("{name} is null; give one"))
}

/// The content of an argument that takes several types.
pub fn typed<T: FromGodot>(name: &str, wanted: &str, value: &Variant) -> Answer<T> {
    value.try_to_relaxed().map_err(|_| wrong_type(name, wanted, value))
}

pub fn wrong_type(name: &str, wanted: &str, value: &Variant) -> super::Failure {
    use godot::obj::EngineEnum;
    let found = godot::global::type_string(value.get_type().ord().into());
    failure!("{name} is of type {found}; it must be {wanted}")
}

/// Converts each item, or gives the first failure.
pub fn each<S, T>(
    items: impl IntoIterator<Item = S, IntoIter: ExactSizeIterator>,
    mut convert: impl FnMut(S) -> Answer<T>,
) -> Answer<Vec<T>> {
    let items = items.into_iter();
    let mut all = memory::with_capacity(items.len())?;
    for item in items {
        all.push(convert(item)?);
    }
    Ok(all)
}

/// A packed array, made at its full size: each `push` would be a call into the engine.
pub fn packed<T: PackedElement>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
) -> PackedArray<T> {
    let (items, mut array) = (items.into_iter(), PackedArray::new());
    array.resize(items.len());
    array.as_mut_slice().iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
    array
}

pub fn strings(items: impl IntoIterator<Item: ToString>) -> PackedStringArray {
    items.into_iter().map(|item| GString::from(&item.to_string())).collect()
}

pub fn color_in(color: Color) -> quadrille::Color {
    let [r, g, b, a] = [color.r, color.g, color.b, color.a].map(|it| (it * 255.0).round() as u8);
    quadrille::Color { r, g, b, a }
}

pub fn color_out(quadrille::Color { r, g, b, a }: quadrille::Color) -> Color {
    Color::from_rgba8(r, g, b, a)
}
