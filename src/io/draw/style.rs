//! What is shown with a mesh, and the picture of one.

use glam::{DVec2, DVec3};

use super::Drawing;
use crate::io::Format;
use crate::mesh::Walls;
use crate::{Color, Mesh, Result, check};

const WALL: Color = Color::rgb(40, 20, 30);
const LINK: Color = Color::rgb(250, 248, 240);
const PATH: Color = Color::rgb(255, 206, 40);
const INK: Color = Color::rgb(28, 28, 36);

/// What to write with a mesh, and how its picture looks.
#[derive(Debug, Clone, Copy)]
pub struct MeshStyle<'a> {
    /// A color for each cell, in place of the vertices' colors. For pictures and glTF.
    pub cell_colors: Option<&'a [Color]>,
    /// Walls: dark in pictures and glTF, and listed in JSON.
    pub walls: Option<&'a Walls>,
    /// Whether a picture has a line for each link and a dot on each open cell.
    pub links: bool,
    /// Cells to draw a path through, and to list in JSON.
    pub path: &'a [u32],
    /// Points in space that a picture draws a line through, such as a route's.
    pub route: &'a [DVec3],
    /// The length of a picture's longer side: 1600 by default.
    pub pixels: u32,
    /// The color behind the mesh.
    pub background: Color,
    /// The color of the cells' outlines; a transparent one leaves them out. They fade where cells
    /// are a few pixels across, and a shaded mesh with vertex colors has none.
    pub edges: Color,
}

impl Default for MeshStyle<'_> {
    fn default() -> Self {
        Self {
            cell_colors: None,
            walls: None,
            links: false,
            path: &[],
            route: &[],
            pixels: 1600,
            background: Color::rgb(248, 246, 241),
            edges: Color::rgb(38, 52, 66).with_alpha(215),
        }
    }
}

impl MeshStyle<'_> {
    pub(crate) fn check_fits(&self, mesh: &Mesh) -> Result<()> {
        let cells = mesh.cell_count();
        check::one_each("cell_colors", self.cell_colors.map_or(cells, <[_]>::len), "cell", cells)?;
        self.walls.map_or(Ok(()), |walls| walls.check_fits(mesh))?;
        let mut numbers = self.route.iter().flat_map(|point| point.to_array());
        numbers.try_for_each(|number| check::finite("a coordinate of the route", number))?;
        self.path.iter().try_for_each(|&cell| check::index("the path's cell", cell, cells))
    }

    #[inline]
    pub(crate) fn is_wall(&self, cell: u32) -> bool {
        self.walls.is_some_and(|walls| walls.is_wall(cell))
    }

    /// The color that the style gives a cell, if it gives one.
    #[inline]
    pub(crate) fn color_of(&self, cell: u32) -> Option<Color> {
        if self.is_wall(cell) {
            Some(WALL)
        } else {
            self.cell_colors.map(|colors| colors[cell as usize])
        }
    }

    /// The width in pixels and the color of outlines, for cells about `cell_pixels` across.
    pub(super) fn outline(&self, cell_pixels: f64) -> Option<(f64, Color)> {
        let alpha = f64::from(self.edges.a) * ((cell_pixels - 3.0) / 5.0).min(1.0);
        (alpha >= 1.0)
            .then(|| ((cell_pixels / 20.0).clamp(0.6, 2.0), self.edges.with_alpha(alpha as u8)))
    }
}

impl Drawing {
    /// The picture of a mesh: from above if it is flat, and otherwise shaded, from an angle.
    ///
    /// More can be drawn on it. For a flat mesh, its points are the mesh's X and Y.
    pub fn of_mesh(mesh: &Mesh, style: &MeshStyle, format: Format) -> Result<Self> {
        style.check_fits(mesh)?;
        // Colors and light come from the split mesh, and edges and links from the whole one.
        let split = mesh.has_seams().then(|| mesh.split_seams()).transpose()?;
        let split = split.as_ref().unwrap_or(mesh);
        if mesh.is_flat() {
            super::flat::draw(mesh, split, style, format)
        } else {
            super::shaded::draw(mesh, split, style, format)
        }
    }

    /// Draws the links, the path and the route, given where a point shows and how wide a cell is.
    /// A step across the rim of a wrapped world shows as two halves if the view is `flat`, and
    /// otherwise not at all.
    pub(super) fn overlay(
        &mut self,
        mesh: &Mesh,
        style: &MeshStyle,
        cell_size: f64,
        flat: bool,
        show: impl Fn(DVec3) -> DVec2,
    ) -> Result<()> {
        let center = |cell| show(mesh.center_of(cell).as_dvec3());
        let period = mesh.period();
        let place = |cell| mesh.mean_of(mesh.cells().of(cell)).truncate().as_dvec2();
        let segments = |step: [u32; 2]| {
            let [from, to] = step.map(&center);
            let apart =
                if period == DVec2::ZERO { period } else { place(step[1]) - place(step[0]) };
            let way = crate::mesh::shortest(apart, period);
            let halves = [[from, from + way / 2.0], [to - way / 2.0, to]];
            match way == apart {
                true => [Some([from, to]), None],
                false => halves.map(|half| flat.then_some(half)),
            }
        };
        // In smaller cells the links would only hide everything else.
        if style.links && cell_size >= 3.0 * self.pixel() {
            let links = crate::mesh::open_links(mesh, |cell| style.is_wall(cell))?;
            self.lines(links.flat_map(segments).flatten(), cell_size * 0.04, LINK)?;
            for cell in (0..mesh.cell_count() as u32).filter(|&cell| !style.is_wall(cell)) {
                self.fill_circle(center(cell), cell_size * 0.09, LINK)?;
            }
        }
        let width = (cell_size * 0.14).max(2.5 * self.pixel());
        for (scale, color) in [(1.5, INK), (1.0, PATH)] {
            let steps =
                style.path.windows(2).flat_map(|step| segments([step[0], step[1]])).flatten();
            self.lines(steps, width * scale, color)?;
            // The cells of a navigation mesh may be as wide as the picture.
            let fine = width.min(6.0 * self.pixel());
            self.lines(
                style.route.windows(2).map(|two| [two[0], two[1]].map(&show)),
                fine * scale,
                color,
            )?;
            for &end in style.route.first().into_iter().chain(style.route.last()) {
                self.fill_circle(show(end), fine * (0.8 + scale / 2.0), color)?;
            }
            for &end in style.path.first().into_iter().chain(style.path.last()) {
                self.fill_circle(center(end), width * (0.8 + scale / 2.0), color)?;
            }
        }
        Ok(())
    }
}
