//! The pictures of tiles.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::io::file::{folder_of, parse_file};
use crate::io::png_file::decode_png;
use crate::solve::{Rules, Variant};
use crate::{Result, check, limits, memory};

/// A square picture for each variant of some rules.
#[derive(Debug, Clone)]
pub struct TileArt {
    pub(super) size: u32,
    /// Rows of RGBA from the top.
    pub(super) pictures: Vec<Vec<[u8; 4]>>,
}

impl TileArt {
    /// Reads the PNGs in the folder that is named like a file of rules, or else beside that file. A
    /// variant is `corner 1.png`, or `corner.png` turned. If no tile has a picture, there is no art.
    pub fn load(rules: &Rules, rules_file: impl AsRef<Path>) -> Result<Option<Self>> {
        let file = rules_file.as_ref();
        for folder in [&file.with_extension(""), folder_of(file)] {
            let files = pictures_in(folder);
            let tiles: Vec<&str> = rules.tiles().collect();
            // The picture of a variant, and whether that shows it turned already.
            let find = |variant: &Variant| {
                let (tile, number) =
                    (tiles[variant.tile as usize], variant.turns + 4 * u32::from(variant.mirrored));
                let named =
                    |name: &str| files.get(name).or_else(|| files.get(&name.to_lowercase()));
                let own = named(&format!("{tile} {number}")).map(|path| (path, true));
                own.or_else(|| {
                    named(tile).or_else(|| named(&format!("{tile} 0"))).map(|path| (path, false))
                })
            };
            if rules.variants().iter().all(|variant| find(variant).is_none()) {
                continue;
            }
            let mut art = Self { size: 0, pictures: Vec::new() };
            for variant in rules.variants() {
                let (path, is_turned) = find(variant).ok_or_else(|| {
                    let name = tiles[variant.tile as usize];
                    invalid!(
                        "{} has pictures of some tiles, but no {name}.png; add it",
                        folder.display()
                    )
                })?;
                parse_file(path, |png| art.add(png, (!is_turned).then_some(variant)))?;
            }
            return Ok(Some(art));
        }
        Ok(None)
    }

    fn add(&mut self, png: &[u8], turn_as: Option<&Variant>) -> Result<()> {
        let (glam::UVec2 { x: size, .. }, pixels) = decode_png(png, |size| {
            let (size, height) = size.into();
            ensure!(size == height, "it is {size} x {height} pixels; a tile must be square");
            ensure!(
                self.pictures.is_empty() || size == self.size,
                "it is {size} pixels wide, and the other tiles {}; make them all alike",
                self.size
            );
            let pixels = u128::from(size).pow(2) * (self.pictures.len() as u128 + 1);
            check::count("pixels of tiles", pixels, limits::MAX_PICTURE_PIXELS).map(drop)
        })?;
        let (turns, mirrored) = turn_as.map_or((0, false), |it| (it.turns, it.mirrored));
        let (width, last) = (size as usize, size as usize - 1);
        let picture = memory::collect((0..width * width).map(|at| {
            let (x, y) = (if mirrored { last - at % width } else { at % width }, at / width);
            let (x, y) = (0..turns).fold((x, y), |(x, y), _| (last - y, x));
            bytemuck::cast(pixels[y * width + x])
        }))?;
        self.size = size;
        memory::push(&mut self.pictures, picture)
    }
}

/// The PNGs in a folder by their stems, as they are and in lower case. Since a tile's name is only
/// looked up here, it cannot lead out of the folder.
fn pictures_in(folder: &Path) -> HashMap<String, PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let is_png = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_png).collect();
    paths.sort_unstable();
    let named = paths
        .iter()
        .filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path.clone())));
    named.clone().map(|(stem, path)| (stem.to_lowercase(), path)).chain(named).collect()
}
