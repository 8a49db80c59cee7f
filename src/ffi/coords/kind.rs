//! The kinds of coordinates, and reading and writing each.

use glam::IVec2;

use crate::coords::{Coord, Hex, Offset};
use crate::ffi::*;
use crate::{Result, limits};

/// A `QD_COORDS_` constant: how a pair of `int32_t` names a cell. The first number grows to the right
/// and the second down the rows. The `qd_coords_` functions take pairs within 100 million of (0, 0),
/// and allocate nothing. One that turns pairs into pairs may write over its input.
pub type qd_coords = u32;
/// Triangles, as a rectangle and the endless tiling have them.
pub const QD_COORDS_TRIANGLE: qd_coords = 0;
/// Squares, where a step crosses an edge.
pub const QD_COORDS_SQUARE: qd_coords = 1;
/// Squares, where a step may also be diagonal. They still have four sides.
pub const QD_COORDS_SQUARE_8: qd_coords = 2;
/// Hexes in axial coordinates, as a hexagon and the endless tiling have them.
pub const QD_COORDS_HEX: qd_coords = 3;
/// Columns and rows of pointy hexes whose odd rows lie to the right, as a rectangle has them.
pub const QD_COORDS_HEX_ODD_ROWS: qd_coords = 4;
/// Columns and rows of pointy hexes whose even rows lie to the right.
pub const QD_COORDS_HEX_EVEN_ROWS: qd_coords = 5;
/// Columns and rows of flat hexes whose odd columns lie lower, as a rectangle has them.
pub const QD_COORDS_HEX_ODD_COLUMNS: qd_coords = 6;
/// Columns and rows of flat hexes whose even columns lie lower.
pub const QD_COORDS_HEX_EVEN_COLUMNS: qd_coords = 7;

/// Between C's pairs and cells: hexes may come in an offset form.
#[derive(Clone, Copy)]
pub(super) struct Notation(Option<Offset>);

impl Notation {
    pub fn of(kind: qd_coords) -> Result<Self> {
        use Offset::*;
        let offsets = [OddRows, EvenRows, OddColumns, EvenColumns].map(Some);
        let forms = [[None; 4], offsets];
        choice(kind, forms.as_flattened(), "the kind of coordinates").map(Self)
    }

    #[inline]
    pub fn read<C: Coord>(self, pair: IVec2) -> C {
        self.0.map_or(pair, |offset| Hex::from_offset(pair, offset).into()).into()
    }

    /// One cell, which it checks.
    pub fn cell<C: Coord>(self, x: i32, y: i32) -> Result<C> {
        check_coordinates(&[x, y]).map(|()| self.read(IVec2::new(x, y)))
    }

    #[inline]
    pub fn write<C: Coord>(self, cell: C) -> IVec2 {
        let pair: IVec2 = cell.into();
        self.0.map_or(pair, |offset| Hex::from(pair).to_offset(offset))
    }
}

pub(super) fn check_coordinates(numbers: &[i32]) -> Result<()> {
    let (most, limit) =
        (numbers.iter().map(|at| at.unsigned_abs()).max(), limits::MAX_CELL_COORDINATE);
    let most = most.unwrap_or(0);
    ensure_limit!(
        most as usize <= limit,
        "a coordinate is {most} from 0, past the limit of {limit}; count them from a cell nearby"
    );
    Ok(())
}

/// Calls `$function::<C>(form, ...)` with the type of cell that a kind stands for.
macro_rules! by_kind {
    ($kind:expr, $function:ident($($argument:expr),*)) => {{
        let form = Notation::of($kind)?;
        match $kind {
            QD_COORDS_TRIANGLE => $function::<$crate::coords::Triangle>(form, $($argument),*),
            QD_COORDS_SQUARE => $function::<$crate::coords::Square>(form, $($argument),*),
            QD_COORDS_SQUARE_8 => $function::<$crate::coords::Square8>(form, $($argument),*),
            _ => $function::<$crate::coords::Hex>(form, $($argument),*),
        }
    }};
}
