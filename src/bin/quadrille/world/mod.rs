//! `quadrille world`.

mod generator;

use std::path::{Path, PathBuf};

use quadrille::io::{self, Format, MeshStyle};
use quadrille::limits::{MAX_WORLD_BATCH, MAX_WORLD_COUNT};
use quadrille::world::{Palette, WorldMap};
use quadrille::{Color, Error, Result};
use serde_json::json;

use crate::output::{Output, Progress};
use crate::values::pair;
use generator::{Extent, Generator};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// Tiles across and down
    #[arg(long, value_name = "WIDTH,HEIGHT", value_parser = pair::<u32>, allow_hyphen_values = true)]
    #[arg(required_unless_present = "on")]
    size: Option<[u32; 2]>,
    /// Make the map on the cells of this mesh instead
    #[arg(long, value_name = "IN.obj", conflicts_with_all = ["size", "scale"])]
    on: Option<PathBuf>,
    /// The seed of the first map; each further map takes the next
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Pixels along the side of a tile
    #[arg(long, value_name = "PIXELS", default_value_t = 10)]
    scale: u32,
    /// The length of the longer side of a mesh's picture
    #[arg(long, value_name = "N", default_value_t = MeshStyle::default().pixels, conflicts_with = "size")]
    pixels: u32,
    /// Make this many maps, and number their files from 0
    #[arg(long, value_name = "N")]
    count: Option<u32>,
    /// Colors for the tile values from 0 up, such as 306cc4,58a44c
    #[arg(long, value_name = "RRGGBB[AA],...", value_delimiter = ',', value_parser = color)]
    palette: Vec<Color>,
    #[command(flatten)]
    generator: Generator,
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    args.generator.check()?;
    let extent = match &args.on {
        Some(file) => Extent::Mesh(Box::new(io::load_obj(file)?)),
        None => Extent::Rectangle(args.size.unwrap_or_default()),
    };
    args.check(&extent, output.file.as_deref())?;
    let palette = match args.palette[..] {
        [] => args.generator.palette(),
        _ => Palette::new(&args.palette)?,
    };
    let (size, mut fields) = match &extent {
        Extent::Rectangle([width, height]) => {
            (format!("{width} x {height} tiles"), json!({"width": width, "height": height}))
        }
        Extent::Mesh(mesh) => {
            (format!("{} cells", mesh.cell_count()), json!({"cells": mesh.cell_count()}))
        }
    };
    let (mut lines, mut maps, count) = (Vec::new(), Vec::new(), args.count.unwrap_or(1));
    let progress = Progress::new("making maps");
    for index in 0..count {
        let seed = args.seed.wrapping_add(index.into());
        let map = args.generator.generate(seed, &extent)?;
        let name = |file: &Path| args.count.map_or(file.to_owned(), |_| numbered(file, index));
        let file = output.file.as_deref().map(name);
        let heightmap = args.generator.noise.heightmap.as_deref().map(name);
        if let Some(file) = &file {
            args.save(&map, &extent, &palette, file)?;
        }
        if let Some(file) = &heightmap {
            io::write_file(file, |out| io::write_heightmap(&map, out))?;
        }
        let counts = map.counts();
        let [file, heightmap] = [file, heightmap].map(|file| Some(file?.display().to_string()));
        let written: String =
            file.iter().chain(&heightmap).map(|file| format!(", {file}")).collect();
        lines.push(format!("seed {seed}: {size}, {}{written}", args.generator.describe(&counts)));
        maps.push(json!({"seed": seed, "counts": counts, "file": file, "heightmap": heightmap}));
        progress.set(index as usize + 1, count as usize);
    }
    drop(progress);
    fields["maps"] = maps.into();
    output.report(&lines.join("\n"), &fields)
}

impl Args {
    /// Refuses what cannot be done before any map is made.
    fn check(&self, extent: &Extent, file: Option<&Path>) -> Result<()> {
        let refuse = |message: &str| Err(Error::Invalid(message.into()));
        let count = self.count.unwrap_or(1);
        if count == 0 || self.scale == 0 {
            let name = if count == 0 { "--count" } else { "--scale" };
            return refuse(&format!("{name} is 0; it must be at least 1"));
        }
        let work = self.work(extent, file.map(Format::of).transpose()?)?;
        if let Some((heightmap, [width, height])) =
            self.generator.noise.heightmap.as_deref().zip(self.size)
        {
            io::world_picture_size(width, height, 1)?;
            let full = |file: &Path| std::path::absolute(file).ok();
            if Format::of(heightmap) != Ok(Format::Png) || full(heightmap) == file.and_then(full) {
                let name = heightmap.display();
                return refuse(&format!("--heightmap is {name}; it needs a .png file of its own"));
            }
        }
        let most = (MAX_WORLD_BATCH / work.max(1)).clamp(1, MAX_WORLD_COUNT as u64);
        if u64::from(count) > most {
            return Err(Error::Limit(format!(
                "--count is {count}; the limit for maps of this size is {most}, so ask for fewer"
            )));
        }
        Ok(())
    }

    /// The tiles, cells or pixels of one map, if it can be written in this format.
    fn work(&self, extent: &Extent, format: Option<Format>) -> Result<u64> {
        match (extent, format) {
            (&Extent::Rectangle([width, height]), None | Some(Format::Json)) => {
                Ok(WorldMap::tile_count(width, height)? as u64)
            }
            (&Extent::Rectangle([width, height]), Some(format)) => {
                io::check_world_format(format)?;
                let [across, down] = io::world_picture_size(width, height, self.scale)?;
                Ok(u64::from(across) * u64::from(down))
            }
            (Extent::Mesh(_), Some(Format::Obj)) => Err(Error::Invalid(
                "OBJ has no colors for cells; write .png, .svg, .glb or .json".into(),
            )),
            (Extent::Mesh(mesh), Some(Format::Png)) => {
                Ok(u64::from(self.pixels).pow(2).max(mesh.cell_count() as u64))
            }
            (Extent::Mesh(mesh), _) => Ok(mesh.cell_count() as u64),
        }
    }

    fn save(&self, map: &WorldMap, extent: &Extent, palette: &Palette, file: &Path) -> Result<()> {
        let format = Format::of(file)?;
        match extent {
            Extent::Mesh(mesh) if format != Format::Json => {
                let colors = palette.colors(map.tiles())?;
                let usual = MeshStyle::default();
                let (cell_colors, edges) = (Some(&colors[..]), usual.edges.with_alpha(70));
                io::save_mesh(
                    mesh,
                    &MeshStyle { cell_colors, edges, pixels: self.pixels, ..usual },
                    file,
                )
            }
            _ => io::write_file(file, |out| io::write_world(map, format, palette, self.scale, out)),
        }
    }
}

/// `map.png` as `map0.png`, `map1.png` and so on.
fn numbered(file: &Path, index: u32) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(format!("{index}."));
    name.push(file.extension().unwrap_or_default());
    file.with_file_name(name)
}

fn color(text: &str) -> Result<Color, &'static str> {
    let digits = text.trim().trim_start_matches('#');
    let bits = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    let [r, g, b, a] = match (bits, digits.len()) {
        (Some(bits), 6) => (bits << 8 | 0xff).to_be_bytes(),
        (Some(bits), 8) => bits.to_be_bytes(),
        _ => return Err("give a color as 6 or 8 hexadecimal digits, such as 306cc4"),
    };
    Ok(Color { r, g, b, a })
}
