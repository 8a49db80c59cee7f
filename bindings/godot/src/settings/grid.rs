//! Which grid a world lies on.

use godot::classes::Mesh;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use quadrille::Grid;
use quadrille::glam::Vec4;
use quadrille::grid::*;
use quadrille::mesh::{Material, Pairing, Relaxation};

use crate::base::meshes::mesh_in;
use crate::base::{Answer, choice, extent, whole};

settings! {
    /// The shape of the cells: organic quads, a planet, hexes, squares and more.
    ///
    /// Give it to a [QuadrilleTerrain3D], or to [method QuadrilleWorld.create]. The same settings give the same
    /// cells and ids on every machine.
    pub struct QuadrilleGrid {
        /// The kind of grid. Towns need quads: organic, planet, squares or rhombille.
        #[export(enum = (Organic, Planet, Squares, Triangles, PointyHexes, FlatHexes, Cairo, Trihex, Rhombille, SnubSquare, Voronoi, Mesh))]
        kind, set_kind: [i64] = 0,
        /// Picks one of the organic grids, planets or sets of Voronoi cells.
        #[export]
        seed, set_seed: [i64] = 0,
        /// The length of a cell's edge, in meters or pixels. On the organic grid and the planet it spans about two
        /// cells, and between Voronoi cells it is the distance of their centers.
        #[export(range = (0.01, 64.0, 0.01, or_greater))]
        edge_length, set_edge_length: [f32] = 2.0,
        /// About how large the planet is. It lies round the origin, with its north pole toward +Y.
        #[export(range = (1.0, 1000.0, 0.1, or_greater))]
        planet_radius, set_planet_radius: [f64] = 50.0,
        /// The columns and rows of a board of squares, triangles or hexes, or (0, 0) for no end. A board starts
        /// at the origin, and its cell in column x and row y has the id `y * columns + x`.
        #[export]
        board_size, set_board_size: [Vector2i] = Vector2i::ZERO,
        /// After how many chunks the world repeats along each axis, or 0 for never. A board is one chunk.
        #[export]
        wrap, set_wrap: [Vector2i] = Vector2i::ZERO,
        /// The mesh whose triangles are the cells.
        #[export]
        mesh, set_mesh: [Option<Gd<Mesh>>] = None,
        /// How many edges lie along each side of an organic chunk. At 4 it has about 200 cells.
        #[export(range = (1.0, 32.0, 1.0, or_greater))]
        chunk_side, set_chunk_side: [i64] = 4,
        /// How triangles are paired into quads. Balanced gives most vertices four cells.
        #[export(enum = (Balanced, Random))]
        pairing, set_pairing: [i64] = 0,
        /// How the quads are evened out.
        #[export(enum = (Square, Laplacian, None))]
        relaxation, set_relaxation: [i64] = 0,
        /// The share of organic chunks that are paired in a pattern.
        #[export(range = (0.0, 1.0, 0.01))]
        variety, set_variety: [f32] = 0.0,
        /// How far Voronoi cells stray from regular hexes.
        #[export(range = (0.0, 1.0, 0.01))]
        wildness, set_wildness: [f32] = VoronoiOptions::default().wildness,
        /// How much the shortest edges of Voronoi cells are opened.
        #[export(range = (0.0, 1.0, 0.01))]
        evenness, set_evenness: [f32] = VoronoiOptions::default().evenness,
    }

    /// Endless irregular quads, as in Townscaper.
    #[constant]
    const ORGANIC: i64 = 0;
    /// The organic grid on a sphere.
    #[constant]
    const PLANET: i64 = 1;
    /// Squares.
    #[constant]
    const SQUARES: i64 = 2;
    /// Triangles.
    #[constant]
    const TRIANGLES: i64 = 3;
    /// Hexes that lie in rows.
    #[constant]
    const POINTY_HEXES: i64 = 4;
    /// Hexes that lie in columns.
    #[constant]
    const FLAT_HEXES: i64 = 5;
    /// Pentagons.
    #[constant]
    const CAIRO: i64 = 6;
    /// Hexagons and triangles.
    #[constant]
    const TRIHEX: i64 = 7;
    /// Rhombi.
    #[constant]
    const RHOMBILLE: i64 = 8;
    /// Squares and triangles.
    #[constant]
    const SNUB_SQUARE: i64 = 9;
    /// Seeded cells of mostly five to seven sides.
    #[constant]
    const VORONOI: i64 = 10;
    /// The triangles of [member mesh].
    #[constant]
    const MESH: i64 = 11;
}

#[godot_api]
impl IResource for QuadrilleGrid {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let is_organic = self.kind <= Self::PLANET;
        let applies = match property.property_name.to_string().as_str() {
            "seed" => is_organic || self.kind == Self::VORONOI,
            "edge_length" => self.kind != Self::MESH,
            "planet_radius" => self.kind == Self::PLANET,
            "board_size" => self.is_regular(),
            "wrap" => ![Self::PLANET, Self::MESH].contains(&self.kind),
            "mesh" => self.kind == Self::MESH,
            "chunk_side" | "pairing" | "relaxation" | "variety" => is_organic,
            "wildness" | "evenness" => self.kind == Self::VORONOI,
            _ => true,
        };
        if !applies {
            property.usage = PropertyUsageFlags::STORAGE;
        }
    }
}

impl QuadrilleGrid {
    fn is_regular(&self) -> bool {
        (Self::SQUARES..=Self::FLAT_HEXES).contains(&self.kind)
    }

    pub fn is_mesh(&self) -> bool {
        self.kind == Self::MESH
    }

    pub fn make(&self) -> Answer<Grid> {
        if self.is_regular() && self.board_size != Vector2i::ZERO {
            return self.board();
        }
        let (seed, edge) = (self.seed as u64, self.edge_length);
        let grid = match self.kind {
            Self::ORGANIC => OrganicGrid::with_options(seed, self.organic()?)?.into(),
            Self::PLANET => {
                let frequency = Planet::frequency_for(self.planet_radius, &self.organic()?)?;
                return Ok(Planet::with_options(seed, frequency, self.organic()?)?.into());
            }
            Self::SQUARES => SquareGrid::endless(edge)?,
            Self::TRIANGLES => TriangleGrid::endless(edge)?,
            Self::POINTY_HEXES | Self::FLAT_HEXES => HexGrid::endless(edge, self.top())?,
            Self::CAIRO..=Self::SNUB_SQUARE => {
                Pattern::ALL[(self.kind - Self::CAIRO) as usize].endless(edge)?
            }
            Self::VORONOI => {
                let (wildness, evenness) = (self.wildness, self.evenness);
                let options = VoronoiOptions { spacing: edge, wildness, evenness };
                VoronoiGrid::with_options(seed, options)?.into()
            }
            Self::MESH => {
                let mesh = self.mesh.as_ref();
                let mesh = mesh.ok_or_else(|| failure!("the grid has no mesh; give it one"))?;
                let mesh = mesh_in(&[(mesh.clone(), Transform3D::IDENTITY)], |_, _| {
                    Material::new("", Vec4::ONE)
                })?;
                return Ok(mesh.weld(0.0)?.into());
            }
            kind => return Err(failure!("kind is {kind}; it must be from 0 to {}", Self::MESH)),
        };
        Ok(match extent("wrap", self.wrap)?.map(|chunks| (chunks > 0).then_some(chunks)) {
            [None, None] => grid,
            [columns, rows] => grid.wrapped(columns, rows)?,
        })
    }

    fn board(&self) -> Answer<Grid> {
        let ([columns, rows], edge) = (extent("board_size", self.board_size)?, self.edge_length);
        let board: RegularGrid = match self.kind {
            Self::SQUARES => SquareGrid::rectangle(columns, rows, edge)?.into(),
            Self::TRIANGLES => TriangleGrid::rectangle(columns, rows, edge)?.into(),
            _ => HexGrid::rectangle(columns, rows, edge, self.top())?.into(),
        };
        let wrap = match extent("wrap", self.wrap)? {
            [0, 0] => return Ok(board.grid()?),
            [1, 0] => Wrap::X,
            [0, 1] => Wrap::Y,
            [1, 1] => Wrap::Both,
            _ => {
                return Err(failure!("wrap is {}; a board is one chunk, so use 0 or 1", self.wrap));
            }
        };
        Ok(board.wrapped(wrap)?.grid()?)
    }

    fn top(&self) -> HexTop {
        if self.kind == Self::FLAT_HEXES { HexTop::Flat } else { HexTop::Pointy }
    }

    fn organic(&self) -> Answer<OrganicOptions> {
        let relaxations = [Relaxation::Square, Relaxation::Laplacian, Relaxation::None];
        Ok(OrganicOptions {
            side: whole("chunk_side", self.chunk_side)?,
            edge: self.edge_length,
            pairing: choice("pairing", self.pairing, &[Pairing::Balanced, Pairing::Random])?,
            relaxation: choice("relaxation", self.relaxation, &relaxations)?,
            variety: self.variety,
            ..OrganicOptions::default()
        })
    }
}
