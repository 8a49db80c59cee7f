//! Writes the files that are generated from `src/ffi`. With `--check` it writes nothing, and fails if
//! one is stale.

mod csharp;
mod exports;
mod header;
mod typescript;

use std::error::Error;
use std::fs;
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let check = std::env::args().any(|argument| argument == "--check");
    let header = header::generate(&root)?;
    let files = [
        ("tests/limits/calls/exports.rs", exports::generate(&header)?),
        ("include/quadrille.h", header),
        ("bindings/csharp/src/Native.g.cs", csharp::generate(&root)?),
        ("bindings/web/module/abi.ts", typescript::generate(&root)?),
    ];
    for (name, text) in files {
        if fs::read_to_string(root.join(name)).is_ok_and(|old| old == text) {
            continue;
        }
        if check {
            return Err(format!("{name} is stale; run `cargo run -p generate-bindings`").into());
        }
        fs::write(root.join(name), text)?;
    }
    Ok(())
}
