//! The C header, by cbindgen.

use std::path::Path;

use crate::Result;

pub fn generate(root: &Path) -> Result<String> {
    let config = cbindgen::Config::from_file(root.join("bindings/generate/cbindgen.toml"))?;
    let builder = cbindgen::Builder::new().with_config(config);
    let mut header = Vec::new();
    builder.with_src(root.join("src/ffi/mod.rs")).generate()?.write(&mut header);
    Ok(String::from_utf8(header)?)
}
