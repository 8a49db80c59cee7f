//! `quadrille grid`.

use clap::ValueEnum;
use quadrille::glam::IVec2;
use quadrille::grid::{CellSize, HexGrid, HexTop, RegularGrid, SquareGrid, TriangleGrid, Wrap};
use quadrille::io::MeshStyle;
use quadrille::mesh::Walls;
use quadrille::path::{PathMap, Search, Searcher, Step};
use quadrille::{Color, Error, Result, memory};
use serde_json::json;

use crate::output::{Output, Picture, summary};
use crate::values::{WRAPS, cell_size, one_of, pair};

const BACKGROUND: Color = Color::rgb(200, 200, 200);
const UPWARD: Color = Color::rgb(60, 189, 88);
const FLIPPED: Color = Color::rgb(189, 60, 60);

#[derive(clap::Args)]
pub struct Args {
    /// The shape of the cells
    #[arg(value_enum, ignore_case = true)]
    tiling: Tiling,
    /// The cells in each row, and the rows
    #[arg(long, value_name = "COLUMNS,ROWS", value_parser = pair::<u32>, required_unless_present = "hexagon")]
    size: Option<[u32; 2]>,
    /// A hexagon in place of a rectangle: N triangles to a side, or N rings of hexes
    #[arg(long, value_name = "N", conflicts_with = "size")]
    hexagon: Option<u32>,
    /// The length of a cell's edges, or the box that it fills
    #[arg(long, value_name = "LENGTH|WIDTH,HEIGHT", default_value = "1", value_parser = cell_size, allow_hyphen_values = true)]
    cell: CellSize,
    /// Give hexes an edge at the top, in place of a corner
    #[arg(long)]
    flat: bool,
    /// Put the middle of the grid at this point
    #[arg(long, value_name = "X,Y", value_parser = pair::<f32>, allow_hyphen_values = true)]
    center: Option<[f32; 2]>,
    /// Join the left and right borders, the top and bottom ones, or both
    #[arg(long, value_parser = one_of(WRAPS), ignore_case = true, conflicts_with = "hexagon")]
    wrap: Option<Wrap>,
    /// Make a wall of a random cell this many times; a cell may be drawn twice
    #[arg(long, value_name = "DRAWS", default_value_t = 0)]
    walls: usize,
    /// The seed of the walls
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Draw a line for each link and a dot on each open cell
    #[arg(long)]
    links: bool,
    /// Find a path from this cell: an index, or X,Y
    #[arg(long, value_name = "CELL", value_parser = cell, requires = "to", allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The cell where the path ends
    #[arg(long, value_name = "CELL", value_parser = cell, requires = "from", allow_hyphen_values = true)]
    to: Option<Cell>,
    #[command(flatten)]
    picture: Picture,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Tiling {
    Triangle,
    Square,
    Hex,
}

#[derive(Clone, Copy)]
enum Cell {
    Index(u32),
    At(IVec2),
}

fn cell(text: &str) -> Result<Cell, String> {
    if text.contains(',') {
        return pair(text).map(|at| Cell::At(IVec2::from_array(at)));
    }
    text.trim().parse().map(Cell::Index).map_err(|_| "give a cell's index, or X,Y".into())
}

impl Cell {
    fn index(self, grid: &RegularGrid) -> Result<u32> {
        match self {
            Self::Index(index) => grid.coordinates(index).map(|_| index),
            Self::At(at @ IVec2 { x, y }) => grid.index(at).ok_or_else(|| {
                Error::Invalid(format!("the grid has no cell {x},{y}; choose one within its size"))
            }),
        }
    }
}

pub fn run(args: Args, output: &Output) -> Result<()> {
    let grid = make(&args)?;
    let ends = args
        .from
        .zip(args.to)
        .map(|(from, to)| Ok::<_, Error>([from.index(&grid)?, to.index(&grid)?]));
    let ends = ends.transpose()?;
    // Only a file needs the mesh, and only walls and paths need memory for each cell.
    let mesh = output.file.as_ref().map(|_| grid.mesh()).transpose()?;
    let walls = match args.walls > 0 || ends.is_some() || mesh.is_some() {
        true => Walls::random(grid.cell_count(), args.walls, args.seed)?,
        false => Walls::default(),
    };

    let (mut text, mut fields) =
        summary(grid.vertex_count(), grid.cell_count(), grid.border_edge_count(), grid.area());
    let (wall_count, links) = (walls.cells().count(), link_count(&grid, &walls)?);
    text += &format!(", {wall_count} walls, {links} links");
    (fields["walls"], fields["links"]) = (wall_count.into(), links.into());

    let (mut searcher, mut path): (_, &[u32]) = (Searcher::new(), &[]);
    if let Some([from, to]) = ends {
        let mut map = PathMap::regular(&grid, Step::Distance)?;
        map.set_walls(walls.mask())?;
        let found = searcher.find(&map, from, to, Search::default())?;
        (path, fields["found"]) = (found.cells, found.is_found().into());
        (fields["cost"], fields["path"]) =
            (json!(found.is_found().then_some(found.cost)), json!(path));
        text += &match found.is_found() {
            true => format!("\npath of {} cells, cost {}", path.len(), found.cost as f32),
            false => format!("\nno path from cell {from} to cell {to}"),
        };
    }

    let colors = output.is_picture().then(|| colors(&grid, args.tiling)).transpose()?;
    let style = MeshStyle {
        cell_colors: colors.as_deref(),
        walls: Some(&walls),
        links: args.links,
        path,
        background: BACKGROUND,
        ..args.picture.style()
    };
    mesh.iter().try_for_each(|mesh| output.save_mesh(mesh, &style))?;
    output.report(&text, &fields)
}

/// The pairs of open cells that share an edge.
fn link_count(grid: &RegularGrid, walls: &Walls) -> Result<u64> {
    let sides = grid.cell_count() as u64 * grid.corners_per_cell() as u64;
    let mut links = (sides - grid.border_edge_count() as u64) / 2;
    for wall in walls.cells() {
        let others = grid.neighbors(grid.coordinates(wall)?).filter_map(|other| grid.index(other));
        links -= others.filter(|&other| other > wall || !walls.is_wall(other)).count() as u64;
    }
    Ok(links)
}

fn make(
    &Args { tiling, size, hexagon, cell, flat, center, wrap, .. }: &Args,
) -> Result<RegularGrid> {
    let refuse = |message: &str| Err(Error::Invalid(message.into()));
    if flat && tiling != Tiling::Hex {
        return refuse("--flat is for hexes only; leave it out");
    }
    let (top, [columns, rows]) =
        (if flat { HexTop::Flat } else { HexTop::Pointy }, size.unwrap_or_default());
    let grid: RegularGrid = match (tiling, hexagon) {
        (Tiling::Triangle, None) => TriangleGrid::rectangle(columns, rows, cell)?.into(),
        (Tiling::Triangle, Some(side)) => TriangleGrid::hexagon(side, cell)?.into(),
        (Tiling::Square, None) => SquareGrid::rectangle(columns, rows, cell)?.into(),
        (Tiling::Square, Some(_)) => return refuse("squares make no hexagon; give --size"),
        (Tiling::Hex, None) => HexGrid::rectangle(columns, rows, cell, top)?.into(),
        (Tiling::Hex, Some(radius)) => HexGrid::hexagon(radius, cell, top)?.into(),
    };
    let grid = wrap.map_or(Ok(grid), |wrap| grid.wrapped(wrap))?;
    center.map_or(Ok(grid), |point| grid.centered_on(point.into()))
}

/// Red for triangles that point down, and green for every other cell.
fn colors(grid: &RegularGrid, tiling: Tiling) -> Result<Vec<Color>> {
    memory::collect((0..grid.cell_count() as u32).map(|cell| {
        let odd = grid.coordinates(cell).is_ok_and(TriangleGrid::is_flipped);
        if odd && tiling == Tiling::Triangle { FLIPPED } else { UPWARD }
    }))
}
