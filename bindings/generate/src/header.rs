//! The C header. cbindgen writes the declarations, sorted by kind; this puts them back in the order
//! of the source, under headings, so that the header reads as a manual.

use std::collections::HashMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;

/// Each chapter's title, and its files and folders in `src/ffi`. A folder stands for those of its
/// files that were not named before it, `mod.rs` first.
const CHAPTERS: [(&str, &[&str]); 13] = [
    ("Basics", &["types.rs", "library.rs", "user.rs"]),
    ("Meshes", &["mesh", "surface.rs"]),
    ("Grids", &["grid/mod.rs", "grid/organic.rs", "grid/custom.rs", "grid/stream.rs", "grid"]),
    ("Regular grids", &["regular.rs", "coords", "plane.rs"]),
    ("Tilings, wrapping and planets", &["tilings.rs", "wrap.rs", "planet.rs"]),
    ("Picking", &["query.rs"]),
    ("Tiles and blocks", &["tiles", "town.rs"]),
    ("Paths", &["path/map.rs", "path/search.rs", "path"]),
    ("World maps", &["world"]),
    ("Terrain, layers and saves", &["game/mod.rs", "game/terrain.rs", "game/world.rs", "game"]),
    ("The solver", &["solve"]),
    ("Tower placement", &["placement"]),
    ("Pictures and files", &["io/mod.rs", "io/format.rs", "io/mesh.rs", "io"]),
];

const OPENING: &str = "
#ifndef QUADRILLE_H
#define QUADRILLE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern \"C\" {
#endif
";

const CLOSING: &str = "
#ifdef __cplusplus
}
#endif

#endif
";

pub fn generate(root: &Path) -> Result<String> {
    let mut config = cbindgen::Config::from_file(root.join("bindings/generate/cbindgen.toml"))?;
    let mut header = config.header.take().unwrap_or_default() + "\n//\n// Contents:\n";
    let (ffi, mut sorted) = (root.join("src/ffi"), Vec::new());
    let builder = cbindgen::Builder::new().with_config(config);
    builder.with_src(ffi.join("mod.rs")).generate()?.write(&mut sorted);
    let sorted = String::from_utf8(sorted)?;
    let mut waiting: HashMap<_, _> = sorted
        .split("\n\n")
        .filter_map(|declaration| Some((declared(declaration)?, declaration.trim())))
        .collect();

    for (number, (title, _)) in (1..).zip(CHAPTERS) {
        writeln!(header, "// {number:3}. {title}")?;
    }
    header += OPENING;
    let rule = "=".repeat(97);
    for (number, (title, places)) in (1..).zip(CHAPTERS) {
        writeln!(header, "\n// {rule}\n// {number}. {title}\n// {rule}")?;
        for (place, file) in files(&ffi, places)?.into_iter().enumerate() {
            let source = fs::read_to_string(file)?;
            let mut section = String::new();
            source.lines().filter_map(exported).for_each(|name| {
                take(name, &mut waiting, &mut section);
            });
            if section.is_empty() && place > 0 {
                continue;
            }
            let summary = source.lines().map_while(|line| line.strip_prefix("//! "));
            for (line, lead) in summary.zip(["\n// ---"].into_iter().chain(["//    "; 8])) {
                writeln!(header, "{lead} {line}")?;
            }
            header += &section;
        }
    }
    match waiting.keys().min() {
        Some(name) => Err(format!("{name} is in no chapter; add its file in {}", file!()).into()),
        None => Ok(header + CLOSING),
    }
}

fn files(ffi: &Path, places: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for place in places.iter().map(|place| ffi.join(place)) {
        let mut found = vec![place.clone()];
        if place.is_dir() {
            found = place.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
            found.sort_by_key(|file| (!file.ends_with("mod.rs"), file.clone()));
        }
        found.retain(|file| !files.contains(file));
        files.extend(found);
    }
    Ok(files)
}

/// The library's names in some code, comments aside.
fn names(code: &str) -> impl Iterator<Item = &str> {
    code.lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
        .filter(|word| word.starts_with("qd_") || word.starts_with("QD_"))
}

/// The name that a line of Rust exports.
fn exported(line: &str) -> Option<&str> {
    names(line.strip_prefix("pub ")?).next()
}

/// The name that a C declaration declares: the last before its parameters, or else its last.
fn declared(declaration: &str) -> Option<&str> {
    let code = declaration.lines().skip_while(|line| line.starts_with("//"));
    let (first, last) = (code.clone().next()?, code.last()?);
    match first.split_once("(*").or(first.split_once('(')) {
        Some((_, pointer)) if first.starts_with("typedef") => names(pointer).next(),
        Some((function, _)) => names(function).last(),
        None if first.starts_with("#define") => names(first).next(),
        None => names(last).last(),
    }
}

/// Moves a declaration to `out`, after those that it needs.
fn take(name: &str, waiting: &mut HashMap<&str, &str>, out: &mut String) {
    if let Some(declaration) = waiting.remove(name) {
        names(declaration).for_each(|needed| take(needed, waiting, out));
        out.extend(["\n", declaration, "\n"]);
    }
}
