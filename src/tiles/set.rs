//! The tiles that draw blocks.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use glam::vec3;

use super::catalog::Catalog;
use super::name::{TileName, corner_digits};
use super::parts::Parts;
use super::tile::Tile;
use crate::limits::{MAX_PARTS, MAX_TILES};
use crate::mesh::cached;
use crate::{Color, Mesh, Result, check, memory};

/// Meshes for layered cells, found by what is at a cell's corners, by its level and by its neighbors.
///
/// A tile is modeled in the unit cube, whose corners are the centers of eight blocks. It is rotated
/// and mirrored to stand for its whole [class](super::LayeredTile), so 53 tiles draw any town. Its
/// [name](TileName) says where it goes, and the order in which tiles are added does not matter.
#[derive(Debug, Clone, Default)]
pub struct TileSet {
    tiles: Vec<(TileName, Tile)>,
    /// The names that are taken, each with the last number that was put after it to make another.
    names: HashMap<String, u32>,
    part_count: usize,
    pub(super) catalog: Catalog,
    parts: OnceLock<Arc<Parts>>,
    plate: OnceLock<Tile>,
}

impl TileSet {
    /// A set with no tiles.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a tile for houses that is modeled with the states `corners`, which may be any of its class.
    ///
    /// With a `level` it is used there only, in place of those without. Several tiles for the same
    /// states are variants, and each cell picks one by its id. A tile is mirrored only where no
    /// other fits without that.
    pub fn add(&mut self, corners: u8, level: Option<u32>, mesh: &Mesh) -> Result<()> {
        let level = level.map(|level| format!("_level{level}")).unwrap_or_default();
        self.add_named(&(corner_digits(corners) + &level), mesh)
    }

    /// Adds any tile, as its [name](TileName) describes it. A name that is taken gets a number.
    pub fn add_named(&mut self, name: &str, mesh: &Mesh) -> Result<()> {
        check::count("tiles", self.tiles.len() + 1, MAX_TILES)?;
        let wanted: TileName = name.parse()?;
        let part_count = self.part_count + usize::from(wanted.odds().is_some());
        check::count("parts of pieces", part_count, MAX_PARTS)?;
        let mut name = wanted.clone();
        let mut number = self.names.get(wanted.as_str()).copied().unwrap_or(1);
        while self.names.contains_key(name.as_str()) {
            number += 1;
            name = format!("{wanted}_{number}").parse()?;
        }
        let tile = Tile::new(mesh, name.kinds().only(name.subject()).states())?;
        memory::reserve(&mut self.tiles, 1)?;
        memory::reserve_table(&mut self.names, 1)?;
        if name.odds().is_none() {
            self.catalog.add(self.tiles.len() as u32, &name)?;
        }
        self.names.insert(name.as_str().into(), 1);
        self.names.get_mut(wanted.as_str()).into_iter().for_each(|last| *last = number);
        self.tiles.push((name, tile));
        (self.part_count, self.parts) = (part_count, OnceLock::new());
        Ok(())
    }

    /// Each tile's name and mesh, in the order that they were added.
    pub fn named(&self) -> impl ExactSizeIterator<Item = (&TileName, &Mesh)> {
        self.tiles.iter().map(|(name, tile)| (name, &tile.mesh))
    }

    /// The name and the mesh of one of those.
    pub fn get(&self, tile: u32) -> Result<(&TileName, &Mesh)> {
        check::index("tile", tile, self.tiles.len())?;
        let (name, tile) = &self.tiles[tile as usize];
        Ok((name, &tile.mesh))
    }

    /// All of them, with only the filled corners and the level of each name.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = (u8, Option<u32>, &Mesh)> {
        self.named().map(|(name, mesh)| (name.kinds().states(), name.level(), mesh))
    }

    /// The parts of pieces that can never be laid: no part meets one of their odd sides, or those
    /// share no corner.
    pub fn lone_parts(&self) -> Result<Vec<&TileName>> {
        let Some(parts) = self.parts()? else { return Ok(Vec::new()) };
        let tiles = parts.all().chunk_by(|a, b| a.choice.tile == b.choice.tile);
        let lone = tiles.filter(|turns| {
            turns.iter().all(|part| part.anchors == 0 || !parts.shapes.has_mates(part.shape))
        });
        Ok(lone.map(|turns| &self.tiles[turns[0].choice.tile as usize].0).collect())
    }

    pub(super) fn parts(&self) -> Result<Option<&Parts>> {
        if self.part_count == 0 {
            return Ok(None);
        }
        let tile = |index: u32| (&self.tiles[index as usize].0, &self.tiles[index as usize].1.mesh);
        let make = || Parts::new(&self.catalog, self.tiles.len() as u32, tile).map(Arc::new);
        cached(&self.parts, make).map(|parts| Some(&**parts))
    }

    /// A tile by its number. Past the last is the plain plate.
    #[inline]
    pub(super) fn tile(&self, index: u32) -> Result<&Tile> {
        self.tiles
            .get(index as usize)
            .map_or_else(|| cached(&self.plate, plate), |tile| Ok(&tile.1))
    }
}

/// The quarter of a gray plate at corner 0, for a flat kind that has no tile.
fn plate() -> Result<Tile> {
    let square = [(0.0, 0.0), (0.5, 0.0), (0.5, 0.5), (0.0, 0.5)];
    let positions = [0.4375, 0.5625].map(|z| square.map(|(x, y)| vec3(x, y, z))).concat();
    let faces = [[3, 2, 1, 0], [4, 5, 6, 7], [1, 2, 6, 5], [2, 3, 7, 6]];
    let mut mesh = Mesh::from_cells(positions, faces)?;
    mesh.set_colors(vec![Color::rgb(168, 162, 152); 8])?;
    Tile::new(&mesh, 0x10)
}
