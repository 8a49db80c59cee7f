//! The C# declarations, by csbindgen.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;

pub fn generate(root: &Path) -> Result<String> {
    let builder = csbindgen::Builder::default()
        .csharp_namespace("Quadrille")
        .csharp_class_name("Native")
        .csharp_dll_name("quadrille")
        // Unity links these players statically.
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        // IL2CPP calls back through delegates.
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|name| name.starts_with("QD_"));
    let builder = sources(&root.join("src/ffi"))?
        .into_iter()
        // Only JavaScript needs those functions, and only WebAssembly has them.
        .filter(|file| !file.ends_with("wasm.rs"))
        .fold(builder, |all, file| all.input_extern_file(file));

    // csbindgen writes only to a file.
    let output = tempfile::NamedTempFile::new()?;
    builder.generate_csharp_file(output.path())?;
    Ok(fs::read_to_string(output.path())?)
}

/// Every file under `folder`, in an order that is the same on every system.
fn sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(sources(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
