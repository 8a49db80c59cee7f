//! The two chunks of a binary glTF file, as they are put together.

use std::io::Write;

use bytemuck::Pod;
use serde_json::{Value, json};

use crate::Result;

type WriteView<'a> = Box<dyn Fn(&mut dyn Write) -> Result<()> + 'a>;

/// The JSON chunk, and what writes each buffer view of the binary one.
pub(super) struct Contents<'a> {
    json: Value,
    views: Vec<WriteView<'a>>,
    length: u64,
}

impl<'a> Contents<'a> {
    pub fn new() -> Self {
        let asset = json!({"version": "2.0", "generator": "quadrille"});
        Self { json: json!({"asset": asset, "scene": 0}), views: Vec::new(), length: 0 }
    }

    /// Adds an item to a list of the file, and gives its index. A list may not be empty, so it
    /// starts with its first item.
    pub fn add(&mut self, list: &str, item: Value) -> usize {
        let list = &mut self.json[list];
        match list.as_array_mut() {
            Some(items) => items.push(item),
            None => *list = json!([item]),
        }
        list.as_array().map_or(0, |items| items.len() - 1)
    }

    /// Adds a buffer view, which `write` fills up to a multiple of 4 bytes.
    fn view(&mut self, mut view: Value, length: u64, write: WriteView<'a>) -> usize {
        (view["buffer"], view["byteOffset"]) = (0.into(), self.length.into());
        view["byteLength"] = length.into();
        self.length += length.next_multiple_of(4);
        self.views.push(write);
        self.add("bufferViews", view)
    }

    /// Adds the buffer view of a picture.
    pub fn picture(&mut self, bytes: &'a [u8]) -> usize {
        let padding = &[0; 3][..bytes.len().next_multiple_of(4) - bytes.len()];
        let write = move |out: &mut dyn Write| {
            Ok(out.write_all(bytes).and_then(|()| out.write_all(padding))?)
        };
        self.view(json!({}), bytes.len() as u64, Box::new(write))
    }

    /// Adds an accessor of converted items.
    pub fn accessor<T: Copy, U: Pod>(
        &mut self,
        mut accessor: Value,
        target: u32,
        items: &'a [T],
        convert: impl Fn(T) -> U + 'a,
    ) -> Value {
        let length = items.len() as u64 * size_of::<U>() as u64;
        let write = move |out: &mut dyn Write| stream(out, items, &convert);
        let view = self.view(json!({"target": target}), length, Box::new(write));
        (accessor["bufferView"], accessor["count"]) = (view.into(), items.len().into());
        self.add("accessors", accessor).into()
    }

    pub fn write(mut self, out: &mut dyn Write) -> Result<()> {
        if self.length > 0 {
            self.add("buffers", json!({"byteLength": self.length}));
        }
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let total = 20 + text.len() as u64 + if self.length > 0 { 8 + self.length } else { 0 };
        ensure_limit!(
            total <= u32::MAX.into(),
            "the mesh needs {total} bytes, and a .glb file holds at most {}; write it in parts",
            u32::MAX
        );
        let word = |value: u64| (value as u32).to_le_bytes();
        out.write_all(
            [*b"glTF", word(2), word(total), word(text.len() as u64), *b"JSON"].as_flattened(),
        )?;
        out.write_all(&text)?;
        if self.length > 0 {
            out.write_all([word(self.length), *b"BIN\0"].as_flattened())?;
        }
        self.views.iter().try_for_each(|write| write(out))
    }
}

/// Writes converted items without a copy of them all.
fn stream<T: Copy, U: Pod>(
    out: &mut dyn Write,
    items: &[T],
    convert: impl Fn(T) -> U,
) -> Result<()> {
    const { assert!(cfg!(target_endian = "little"), "glTF buffers are little-endian") };
    let mut converted = Vec::new();
    for items in items.chunks(1 << 13) {
        converted.clear();
        converted.extend(items.iter().copied().map(&convert));
        out.write_all(bytemuck::cast_slice(&converted))?;
    }
    Ok(())
}
