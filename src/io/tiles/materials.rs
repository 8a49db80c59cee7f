//! Tiles as they are saved: with materials that state their colors.

use foldhash::HashMap;

use crate::mesh::{Labels, Material};
use crate::tiles::look::material_for;
use crate::tiles::{Paint, TileSet};
use crate::{Color, Mesh, NONE, Result, memory};

/// More colors than an artist would want materials for stay with the vertices.
const MOST_COLORS: usize = 256;

/// The materials of all tiles.
#[derive(Default)]
struct MaterialList {
    list: Vec<Material>,
    by_name: HashMap<String, Vec<u32>>,
    by_color: HashMap<Color, u32>,
}

impl MaterialList {
    fn number(&mut self, material: &Material) -> Result<u32> {
        memory::reserve_table(&mut self.by_name, 1)?;
        let namesakes = self.by_name.entry(material.name.clone()).or_default();
        if let Some(&known) = namesakes.iter().find(|&&at| self.list[at as usize] == *material) {
            return Ok(known);
        }
        memory::push(namesakes, self.list.len() as u32)?;
        memory::push(&mut self.list, material.clone()).map(|()| self.list.len() as u32 - 1)
    }

    fn number_of_color(&mut self, color: Color) -> Result<u32> {
        if !self.by_color.contains_key(&color)
            && color.a == 255
            && self.by_color.len() < MOST_COLORS
        {
            let number = self.number(&material_for(color))?;
            self.by_color.insert(color, number);
        }
        Ok(self.by_color.get(&color).copied().unwrap_or(NONE))
    }
}

/// Each tile's name and mesh, all with one list of materials. A face of one color that has no
/// material gets the one for that color, and white vertices unless it `keeps_colors`.
pub(super) fn with_materials(tiles: &TileSet, keeps_colors: bool) -> Result<Vec<(String, Mesh)>> {
    let (mut materials, mut all) = (MaterialList::default(), Vec::new());
    for (name, tile) in tiles.named() {
        let mut own = memory::with_capacity(tile.materials().len())?;
        for material in tile.materials() {
            own.push(materials.number(material)?);
        }
        let mut colors = match tile.corner_colors()? {
            Some(colors) => memory::copy(&colors)?,
            None => memory::filled(tile.corners().len(), Paint::WALL)?,
        };
        let mut of_cell = memory::with_capacity(tile.cell_count())?;
        for (corners, cell) in tile.cells.ranges().zip(0..) {
            let (colors, material) = (&mut colors[corners], tile.parts.materials.of(cell));
            let mut number = own.get(material as usize).copied().unwrap_or(NONE);
            if number == NONE && colors.iter().all(|&color| color == colors[0]) {
                number = materials.number_of_color(colors[0])?;
                if number != NONE {
                    colors.fill(Paint::WALL);
                }
            }
            of_cell.push(number);
        }
        let mut mesh = tile.try_clone()?;
        if !keeps_colors {
            mesh.set_by_vertex::<Color>(None);
            if colors.iter().any(|&color| color != Paint::WALL) {
                mesh.set_corner_colors(colors)?;
            }
        }
        memory::push(&mut all, (name.to_string(), mesh, of_cell))?;
    }
    let shared = Labels::new(materials.list, Vec::new());
    memory::collect(all.into_iter().map(|(name, mut mesh, of_cell)| {
        mesh.parts.materials = shared.with_cells(of_cell);
        (name, mesh)
    }))
}
