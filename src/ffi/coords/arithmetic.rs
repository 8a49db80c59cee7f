//! From each of an array of cells to one answer.

use glam::{IVec2, IVec3};

use super::kind::{Notation, check_coordinates};
use crate::coords::{Coord, Hex, Triangle};
use crate::ffi::*;
use crate::{Result, check};

/// Writes an answer for each item of `N` arrays of pairs. All is checked first. It reads and writes through
/// pointers, since the output may be one of the inputs, which slices would not allow.
#[inline]
unsafe fn each<const N: usize, T>(
    inputs: [*const i32; N],
    count: usize,
    out: *mut T,
    answer: impl Fn([IVec2; N]) -> T,
) -> Result<()> {
    let inputs = inputs.map(<*const i32>::cast::<IVec2>);
    unsafe {
        for input in inputs {
            check_coordinates(bytemuck::cast_slice(slice(input, count, "coordinates")?))?;
        }
        slice_mut(out, count, "the output array")?;
        (0..count)
            .for_each(|at| out.add(at).write(answer(inputs.map(|input| input.add(at).read()))));
    }
    Ok(())
}

/// Writes each of `count` cells in `coordinates` plus the matching one in `others`, or with `subtract`
/// at 1, less it. Hexes in an offset form add as the axial ones that they stand for. A shape of
/// triangles keeps its form only when moved by a pair whose sum is even.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_coords_add(
    kind: qd_coords,
    coordinates: *const i32,
    others: *const i32,
    count: usize,
    subtract: u32,
    results: *mut i32,
) -> qd_status {
    guard(|| unsafe {
        let (form, sign) = (Notation::of(kind)?, if flag(subtract, "subtract")? { -1 } else { 1 });
        let sum = |[a, b]: [IVec2; 2]| form.write(form.read::<Hex>(a) + form.read::<Hex>(b) * sign);
        each([coordinates, others], count, results.cast(), sum)
    })
}

/// Writes each of `count` hexes in another form: axial, or one of the four offset forms.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_coords_convert(
    kind: qd_coords,
    coordinates: *const i32,
    count: usize,
    new_kind: qd_coords,
    results: *mut i32,
) -> qd_status {
    guard(|| unsafe {
        let (old, new) = (Notation::of(kind)?, Notation::of(new_kind)?);
        ensure!(
            kind == new_kind || kind.min(new_kind) >= QD_COORDS_HEX,
            "coordinates of kind {kind} do not convert to kind {new_kind}; only hexes have several forms"
        );
        each([coordinates], count, results.cast(), |[pair]| new.write(old.read::<Hex>(pair)))
    })
}

/// Whether a kind that has cube coordinates is triangles.
fn is_triangles(kind: qd_coords) -> Result<bool> {
    ensure!(
        !matches!(kind, QD_COORDS_SQUARE | QD_COORDS_SQUARE_8),
        "squares have no cube coordinates; only hexes and triangles do"
    );
    Ok(kind == QD_COORDS_TRIANGLE)
}

/// Writes three cube coordinates for each of `count` hexes or triangles. Their sum is 0, or -1 for a
/// triangle that points down. `cubes` has room for `3 * count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_coords_to_cubes(
    kind: qd_coords,
    coordinates: *const i32,
    count: usize,
    cubes: *mut i32,
) -> qd_status {
    guard(|| unsafe {
        let (form, triangles) = (Notation::of(kind)?, is_triangles(kind)?);
        each([coordinates], count, cubes.cast(), |[pair]| match triangles {
            true => Triangle::from(pair).to_cube(),
            false => form.read::<Hex>(pair).to_cube(),
        })
    })
}

/// The reverse of `qd_coords_to_cubes`. `results` has room for `2 * count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_coords_from_cubes(
    kind: qd_coords,
    cubes: *const i32,
    count: usize,
    results: *mut i32,
) -> qd_status {
    guard(|| unsafe {
        let (form, triangles) = (Notation::of(kind)?, is_triangles(kind)?);
        let cubes = slice(cubes.cast::<IVec3>(), count, "cubes")?;
        check_coordinates(bytemuck::cast_slice(cubes))?;
        let pairs = cubes.iter().map(|&cube| match triangles {
            true => Triangle::from_cube(cube).map(IVec2::from),
            false => Hex::from_cube(cube).map(|hex| form.write(hex)),
        });
        pairs.clone().try_for_each(|pair| pair.map(drop))?;
        let results = slice_mut(results.cast(), count, "results")?;
        results.iter_mut().zip(pairs.flatten()).for_each(|(result, pair)| *result = pair);
        Ok(())
    })
}

/// Writes the fewest steps from each of `count` cells in `coordinates` to the matching one in `others`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_coords_distances(
    kind: qd_coords,
    coordinates: *const i32,
    others: *const i32,
    count: usize,
    distances: *mut u32,
) -> qd_status {
    guard(|| unsafe { by_kind!(kind, measure([coordinates, others], count, distances)) })
}

unsafe fn measure<C: Coord>(
    form: Notation,
    ends: [*const i32; 2],
    count: usize,
    out: *mut u32,
) -> Result<()> {
    unsafe { each(ends, count, out, |[a, b]| form.read::<C>(a).distance(form.read(b)) as u32) }
}

/// Where to take a cell. The pairs are in C's form.
#[derive(Clone, Copy)]
enum Move {
    Across { side: u32 },
    Rotate { center: [i32; 2], corner: u32, turns: i32 },
    Reflect { center: [i32; 2], mirror: i32 },
}

unsafe fn move_all<C: Coord>(
    form: Notation,
    cells: *const i32,
    count: usize,
    how: Move,
    out: *mut i32,
) -> Result<()> {
    let all = |moved: &dyn Fn(C) -> C| unsafe {
        each([cells], count, out.cast(), |[pair]| form.write(moved(form.read(pair))))
    };
    match how {
        Move::Across { side } => {
            check::index("side", side, C::SIDES)?;
            all(&|cell| cell.neighbor(side as usize))
        }
        Move::Rotate { center: [x, y], corner: QD_NONE, turns } => {
            let center = form.cell(x, y)?;
            all(&|cell| cell.rotate(center, turns))
        }
        Move::Rotate { center: [x, y], corner, turns } => {
            check::index("corner", corner, C::SIDES)?;
            let corner = form.cell::<C>(x, y)?.corner(corner as usize);
            all(&|cell| corner.rotate(cell, turns))
        }
        Move::Reflect { center: [x, y], mirror } => {
            let center = form.cell(x, y)?;
            all(&|cell| cell.reflect(center, mirror))
        }
    }
}

/// Writes the cell across one side of each of `count` cells. Sides count counter-clockwise: from the
/// bottom of a square or of a triangle that points up, from the right of one that points down, and from
/// the lower left of a pointy hex. A flat hex is a pointy one turned 30 degrees clockwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_coords_across(
    kind: qd_coords,
    coordinates: *const i32,
    count: usize,
    side: u32,
    results: *mut i32,
) -> qd_status {
    guard(|| unsafe {
        by_kind!(kind, move_all(coordinates, count, Move::Across { side }, results))
    })
}

/// Turns `count` cells counter-clockwise round the center of the cell (x, y), if `corner` is `QD_NONE`.
/// A full circle then has one turn for each side. Otherwise it turns them round that corner of the
/// cell, and a full circle has one turn for each cell that meets there. Negative turns are clockwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_coords_rotate(
    kind: qd_coords,
    coordinates: *const i32,
    count: usize,
    x: i32,
    y: i32,
    corner: u32,
    turns: i32,
    results: *mut i32,
) -> qd_status {
    let how = Move::Rotate { center: [x, y], corner, turns };
    guard(|| unsafe { by_kind!(kind, move_all(coordinates, count, how, results)) })
}

/// Reflects `count` cells in a mirror through the center of the cell (x, y). Mirror 0 swaps left and
/// right, and each next one lies half a turn further counter-clockwise. There is one for each side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_coords_reflect(
    kind: qd_coords,
    coordinates: *const i32,
    count: usize,
    x: i32,
    y: i32,
    mirror: i32,
    results: *mut i32,
) -> qd_status {
    let how = Move::Reflect { center: [x, y], mirror };
    guard(|| unsafe { by_kind!(kind, move_all(coordinates, count, how, results)) })
}
