//! A glTF file, parsed, with its buffers.

use std::cell::OnceCell;
use std::sync::Arc;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::{self, Index, Root};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::Value;

use crate::io::file::{check_room_to_parse, text};
use crate::io::mesh::folder::Folder;
use crate::io::mesh::notes::quoted;
use crate::limits::MAX_NAME_BYTES;
use crate::{Error, Result, memory};

/// The one extension that is understood. It only allows more types of numbers, and all types are read.
pub(super) const KNOWN_EXTENSION: &str = "KHR_mesh_quantization";

pub(super) struct Document<'a> {
    pub root: Root,
    /// The same, for what `root` rounds to `f32` or leaves out.
    pub json: Value,
    /// The binary chunk of a `.glb`.
    chunk: Option<&'a [u8]>,
    /// The content of each buffer that has a URI, or why it cannot be had.
    buffers: Vec<Option<Result<Arc<Vec<u8>>>>>,
    /// For each accessor, whether its sparse indices rise.
    pub sorted: Vec<OnceCell<bool>>,
}

/// Whether these are the bytes of binary glTF, or of JSON.
pub fn is_gltf(bytes: &[u8]) -> bool {
    let start = text(&bytes[..bytes.len().min(4096)]);
    bytes.starts_with(b"glTF") || start.trim_start().starts_with('{')
}

/// The error for a file that breaks the format's rules.
pub(super) fn damaged(problem: impl std::fmt::Display) -> Error {
    invalid!("the glTF is damaged: {problem}; export it again")
}

/// The item that an index of the file names.
pub(super) fn item<'a, T>(list: &'a [T], index: Index<T>, name: &str) -> Result<&'a T> {
    list.get(index.value()).ok_or_else(|| damaged(format_args!("there is no {name} {index}")))
}

impl<'a> Document<'a> {
    pub fn new(bytes: &'a [u8], folder: &mut Folder) -> Result<Self> {
        let (source, chunk) = split(bytes)?;
        let source = text(source);
        // Each object is a node of a map and a struct of the crate's, and each other item a slot in a list.
        check_room_to_parse(&source, &[(b'{', 1024), (b'[', 160), (b',', 128)])?;
        let mut json: Value =
            serde_json::from_str(source.trim_end_matches('\0')).map_err(damaged)?;
        check_readable(&json)?;
        tidy(&mut json)?;
        // The format lets an empty scene go without its list of nodes, and the crate does not.
        let scenes = json.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
        for scene in scenes.filter_map(Value::as_object_mut) {
            scene.entry("nodes").or_insert(Value::Array(Vec::new()));
        }
        // After an error it parses the text instead, since only that error names its line.
        let root =
            Root::deserialize(&json).or_else(|_| Root::from_str(&source)).map_err(damaged)?;
        let load = |buffer: &json::Buffer| {
            let uri = buffer.uri.as_ref()?;
            Some(embedded(uri).unwrap_or_else(|| folder.read(&path_of(uri))).map_err(|why| {
                invalid!("its buffer {} cannot be read, since {why}; put that beside the model, or export as .glb", quoted(uri))
            }))
        };
        let buffers = memory::collect(root.buffers.iter().map(load))?;
        let sorted = memory::filled(root.accessors.len(), OnceCell::new())?;
        Ok(Self { root, json, chunk, buffers, sorted })
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        item(&self.root.buffers, view.buffer, "buffer")?;
        let buffer = match (&self.buffers[view.buffer.value()], self.chunk) {
            (Some(loaded), _) => loaded.as_ref().map_err(Error::clone)?.as_slice(),
            (None, Some(chunk)) if view.buffer.value() == 0 => chunk,
            (None, _) => return Err(damaged(format_args!("buffer {} has no data", view.buffer))),
        };
        let bytes = part(buffer, view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0);
        let past_end =
            || damaged(format_args!("buffer view {index} goes past the end of its buffer"));
        Ok((bytes.ok_or_else(past_end)?, view.byte_stride.map(|stride| stride.0)))
    }

    /// How many bytes all buffers hold.
    pub fn buffer_bytes(&self) -> usize {
        let loaded = self.buffers.iter().flatten().flatten().map(|bytes| bytes.len());
        loaded.fold(self.chunk.map_or(0, <[u8]>::len), usize::saturating_add)
    }
}

/// The `length` bytes from `offset` on, if there are so many.
pub(super) fn part(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

/// The JSON of a file, and its binary chunk.
fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    const HEADER: usize = 12;
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let word = |at: usize| bytes.get(at..at + 4).map_or(0, bytemuck::pod_read_unaligned::<u32>);
    let (version, stated) = (word(4), word(8) as usize);
    ensure!(version != 1, "this is glTF 1; export it as glTF 2");
    let Some(whole) = bytes.get(..stated).filter(|_| stated > HEADER) else {
        return Err(damaged(format_args!(
            "it has {} bytes, and its header says {stated}",
            bytes.len()
        )));
    };
    let glb = gltf::Glb::from_slice(whole).map_err(damaged)?;
    // The chunks are borrowed, but the crate's type does not say so. Each follows 8 bytes of its own.
    let (json, rest) = whole[HEADER + 8..].split_at(glb.json.len());
    Ok((json, glb.bin.map(|chunk| &rest[8..][..chunk.len()])))
}

fn check_readable(json: &Value) -> Result<()> {
    let Some(version) = json["asset"]["version"].as_str() else {
        return Err(invalid!("this is JSON, but not glTF; give a Wavefront OBJ or a glTF file"));
    };
    ensure!(version.starts_with('2'), "this is glTF {}; export it as glTF 2", quoted(version));
    let required = json["extensionsRequired"].as_array().into_iter().flatten();
    let lacked = required.filter_map(Value::as_str).filter(|&name| name != KNOWN_EXTENSION);
    let lacked: Vec<String> = lacked.take(8).map(quoted).collect();
    ensure!(
        lacked.is_empty(),
        "it needs the glTF extension {}, which quadrille lacks; export it without that",
        lacked.join(" and ")
    );
    Ok(())
}

/// Makes integers of whole numbers, since the format lets an index be `3.0` and the crate does not.
/// It also refuses a name so long that a copy for each of its uses would fill the memory.
fn tidy(json: &mut Value) -> Result<()> {
    match json {
        Value::Number(number) => {
            let float = number.as_f64().filter(|_| number.is_f64());
            if let Some(whole) = float.filter(|&it| f64::from(it as u32) == it) {
                *number = (whole as u32).into();
            }
        }
        Value::Array(items) => items.iter_mut().try_for_each(tidy)?,
        Value::Object(fields) => {
            let text = |key| fields.get(key).and_then(Value::as_str);
            for name in
                text("name").into_iter().chain(text("uri").filter(|it| !it.starts_with("data:")))
            {
                ensure_limit!(
                    name.len() <= MAX_NAME_BYTES,
                    "the name {} is longer than the limit of {MAX_NAME_BYTES} bytes; shorten it",
                    quoted(name)
                );
            }
            let known = fields.iter_mut().filter(|(key, _)| *key != "extras");
            known.map(|(_, value)| value).try_for_each(tidy)?;
        }
        _ => {}
    }
    Ok(())
}

/// The path that a URI spells.
pub(super) fn path_of(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().into_owned()
}

/// The bytes of a `data:` URI, if it is one.
pub(super) fn embedded(uri: &str) -> Option<Result<Arc<Vec<u8>>>> {
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    let decode = |rest: &str| {
        let not_base64 = || invalid!("it is not base64");
        let (_, digits) = rest.split_once(";base64,").ok_or_else(not_base64)?;
        let mut bytes = memory::zeroed(base64::decoded_len_estimate(digits.len()))?;
        let length = BASE64.decode_slice(digits, &mut bytes).map_err(|_| not_base64())?;
        bytes.truncate(length);
        Ok(Arc::new(bytes))
    };
    uri.strip_prefix("data:").map(decode)
}
