//! The order in which cells are solved.
//!
//! A sweep by rows leaves a grain, and taking the most constrained cell first walls in holes that
//! nothing can fill. So the sweep winds to and fro by rows of blocks, and inside each block follows a
//! Hilbert curve, which heads every way equally. Larger blocks leave less grain, but stick more.

use glam::{DVec2, DVec3, UVec2, Vec2Swizzles, Vec3Swizzles, uvec2};

use crate::{Result, memory};

/// The cells along a block.
const BLOCK: u32 = 16;

/// How far along the curve a point of a square with a side of `1 << bits` is. The curve starts at
/// (0, 0) and ends at the other end of that row.
fn along_curve(mut at: UVec2, bits: u32) -> u32 {
    (0..bits).rev().fold(0, |distance, bit| {
        let (right, up) = (at.x >> bit & 1, at.y >> bit & 1);
        // In the lower quarters the curve lies on its side: X and Y swap, and on the right both flip.
        at = if up == 0 { at.yx() ^ right.wrapping_neg() } else { at };
        distance << 2 | ((3 * right) ^ up)
    })
}

pub(super) fn of_rectangle(columns: u32, rows: u32) -> Result<Vec<u32>> {
    let mut curve = vec![UVec2::ZERO; (BLOCK * BLOCK) as usize];
    for at in (0..BLOCK * BLOCK).map(|index| uvec2(index % BLOCK, index / BLOCK)) {
        curve[along_curve(at, BLOCK.ilog2()) as usize] = at;
    }
    let mut order = memory::with_capacity(columns as usize * rows as usize)?;
    let width = columns.next_multiple_of(BLOCK);
    for top in (0..rows).step_by(BLOCK as usize) {
        for left in (0..width).step_by(BLOCK as usize) {
            for step in &curve {
                let (x, y) = (left + step.x, top + step.y);
                let x = if top / BLOCK % 2 == 1 { width - 1 - x } else { x };
                order.extend((x < columns && y < rows).then(|| y * columns + x));
            }
        }
    }
    Ok(order)
}

/// The order of cells with these centers, seen down the axis along which they spread least.
pub(super) fn of_points(points: &[DVec3]) -> Result<Vec<u32>> {
    /// A block is this many bits across: finer than its cells.
    const BITS: u32 = 6;
    let bounds = (DVec3::INFINITY, DVec3::NEG_INFINITY);
    let (min, max) = points.iter().fold(bounds, |(min, max), &at| (min.min(at), max.max(at)));
    let flatten: fn(DVec3) -> DVec2 = match (max - min).zyx().min_position() {
        0 => DVec3::xy,
        1 => DVec3::xz,
        _ => DVec3::yz,
    };
    let (size, count) = (flatten(max - min), points.len() as f64);
    let spacing = (size.element_product() / count).sqrt().max(size.max_element() / count);
    let scale = f64::from((1 << BITS) / BLOCK) / spacing;
    let mut keys = memory::collect(points.iter().enumerate().map(|(index, &point)| {
        let at = (flatten(point - min) * scale).as_uvec2();
        let at = if at.y >> BITS & 1 == 1 { at.with_x(!at.x) } else { at };
        let block = u64::from(at.y >> BITS) << 32 | u64::from(at.x >> BITS);
        (block, along_curve(at, BITS), index as u32)
    }))?;
    keys.sort_unstable();
    memory::collect(keys.iter().map(|key| key.2))
}

/// Ring by ring toward the cell `last`. It needs no positions.
pub(super) fn inward<I: Iterator<Item = u32>>(
    count: u32,
    last: u32,
    neighbors: impl Fn(u32) -> I,
) -> Result<Vec<u32>> {
    let mut seen = memory::filled(count as usize, false)?;
    let (mut order, mut next) = (memory::with_capacity(count as usize)?, 0);
    let mut is_new = |cell: &u32| !std::mem::replace(&mut seen[*cell as usize], true);
    for start in (last..count).chain(0..last) {
        order.extend(Some(start).filter(&mut is_new));
        while let Some(&cell) = order.get(next) {
            order.extend(neighbors(cell).filter(&mut is_new));
            next += 1;
        }
    }
    order.reverse();
    Ok(order)
}

/// Nearly the same order, changed so that the unsolved cells of each island always stay connected.
pub(super) fn without_holes<I: Iterator<Item = u32>>(
    order: &[u32],
    neighbors: impl Fn(u32) -> I,
) -> Result<Vec<u32>> {
    const PASSED: u8 = 1;
    const TAKEN: u8 = 2;
    let mut state: Vec<u8> = memory::zeroed(order.len())?;
    let mut taken = memory::with_capacity(order.len())?;
    let mut waiting = 0;
    // It is built from the end. A cell that touches none of the later ones waits until it does.
    for islands in [false, true] {
        for &cell in order.iter().rev() {
            if state[cell as usize] == TAKEN {
                continue;
            }
            let touches = || neighbors(cell).any(|other| state[other as usize] == TAKEN);
            if !(islands || taken.is_empty() || touches()) {
                state[cell as usize] = PASSED;
                waiting += 1;
                continue;
            }
            let mut next = taken.len();
            state[cell as usize] = TAKEN;
            taken.push(cell);
            while let Some(&from) = taken.get(next).filter(|_| waiting > 0) {
                for other in neighbors(from) {
                    if state[other as usize] == PASSED {
                        state[other as usize] = TAKEN;
                        taken.push(other);
                        waiting -= 1;
                    }
                }
                next += 1;
            }
        }
    }
    taken.reverse();
    Ok(taken)
}
