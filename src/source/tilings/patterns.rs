//! The tilings that are ready made.

use glam::{DVec2, dvec2};

use crate::chunks::GridRecipe;
use crate::{Grid, Mesh, Result, check};

const SQRT_3: f64 = 1.732_050_807_568_877_2;
/// A square of the snub square tiling has a corner at (`SHORT`, `LONG`).
const SHORT: f64 = std::f64::consts::SQRT_2 / 4.0;
const LONG: f64 = SQRT_3 * SHORT;
/// Half the period of that tiling.
const HALF: f64 = SHORT + LONG;

/// A tiling that repeats.
///
/// ```
/// let grid = quadrille::grid::Pattern::Cairo.endless(1.0)?;
/// assert_eq!(grid.cell_neighbors(grid.cell_at([40.0, -7.5])?)?.len(), 5);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// Pentagons with four long edges and a short one: the dual of the snub square tiling.
    Cairo,
    /// Hexagons, with a triangle on each of their sides.
    Trihex,
    /// Rhombi, three to a hexagon, like a stack of cubes.
    Rhombille,
    /// Squares and triangles, with two of the one and three of the other at each vertex.
    SnubSquare,
}

impl Pattern {
    /// Each of them.
    pub const ALL: [Self; 4] = [Self::Cairo, Self::Trihex, Self::Rhombille, Self::SnubSquare];

    /// The tiling without end, with edges of this length. Cairo's short ones are 0.73 of it.
    pub fn endless(self, edge: f32) -> Result<Grid> {
        check::length("the edge", edge)?;
        let ((cells, [a, b]), scale) = (self.unit(), f64::from(edge));
        let positions = cells.iter().flatten().map(|&at| (at * scale).as_vec2().extend(0.0));
        let mut numbers = 0..;
        let corners = cells.iter().map(|cell| Vec::from_iter(numbers.by_ref().take(cell.len())));
        let unit = Mesh::from_cells(positions.collect(), corners)?;
        let recipe = GridRecipe::new("pattern", [self as u64, edge.to_bits().into()]);
        Grid::of_unit(&unit, [a * scale, b * scale], Some(recipe))
    }

    /// The pattern and the edge that gave the numbers of a recipe.
    pub(crate) fn of_recipe(numbers: &[u64]) -> Option<(Self, f32)> {
        let &[pattern, edge] = numbers else { return None };
        Some((*Self::ALL.get(usize::try_from(pattern).ok()?)?, f32::from_bits(edge as u32)))
    }

    /// The corners of each cell of a unit with edges of 1, and the vectors that repeat it. Saved ids
    /// depend on their order.
    fn unit(self) -> (Vec<Vec<DVec2>>, [DVec2; 2]) {
        let turned = |cell: &Vec<DVec2>| Some(cell.iter().map(|at| at.perp()).collect());
        let four_turns = |cell| std::iter::successors(Some(cell), turned).take(4);
        let (up, period) = (SQRT_3 / 2.0, [DVec2::X, DVec2::Y].map(|way| way * 2.0 * HALF));
        let flat = [(1., 0.), (0.5, up), (-0.5, up), (-1., 0.), (-0.5, -up), (0.5, -up)];
        let flat = flat.map(DVec2::from);
        let triangle = vec![dvec2(LONG, -SHORT), dvec2(HALF + SHORT, SHORT), dvec2(SHORT, LONG)];
        match self {
            Self::Trihex => {
                let above = [flat[0], dvec2(1.5, up), flat[1]];
                let cells = vec![flat.into(), above.into(), above.map(|at| -at).into()];
                (cells, [dvec2(2.0, 0.0), dvec2(1.0, SQRT_3)])
            }
            Self::Rhombille => {
                let corner = |at: usize| flat[at % 6].perp();
                let rhombus = |at| vec![DVec2::ZERO, corner(at), corner(at + 1), corner(at + 2)];
                ([1, 3, 5].map(rhombus).into(), [dvec2(SQRT_3, 0.0), dvec2(up, 1.5)])
            }
            Self::SnubSquare => {
                let square = |center: DVec2, to: DVec2| {
                    [to, to.perp(), -to, -to.perp()].map(|way| center + way).into()
                };
                let squares = [
                    square(DVec2::ZERO, dvec2(SHORT, LONG)),
                    square(DVec2::splat(HALF), dvec2(LONG, SHORT)),
                ];
                (squares.into_iter().chain(four_turns(triangle)).collect(), period)
            }
            Self::Cairo => {
                // The centers of the squares and the triangles round one vertex.
                let at = triangle.iter().sum::<DVec2>() / 3.0;
                let mirrored = dvec2(at.y, 2.0 * HALF - at.x);
                let pentagon = [DVec2::ZERO, at, DVec2::splat(HALF), mirrored, at.perp()];
                let longer = |point: DVec2| point / at.length();
                (four_turns(pentagon.map(longer).into()).collect(), period.map(longer))
            }
        }
    }
}
