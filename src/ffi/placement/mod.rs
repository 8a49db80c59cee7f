//! Tower placement: the rules, the towers and the paths.

mod query;
mod site;

use glam::{DVec2, DVec3};

pub use {query::*, site::*};

use super::*;
use crate::placement::{Placement, Rules, Segment, Spacing, Square, Tower};

/// A spot is illegal within half the size of a tower on both axes, so squares may overlap.
pub const QD_SPACING_HALF: u32 = 0;
/// Squares may neither overlap nor touch.
pub const QD_SPACING_FULL: u32 = 1;

/// Towers, paths and rules. Points are xyz, and their height is ignored. A tower is named by a
/// `uint64_t` that is never 0 and lasts until it is removed. Free it with `qd_placement_free`.
pub struct qd_placement(pub(crate) Placement);

/// The rules of a placement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct qd_placement_options {
    /// A `QD_SPACING_` constant: half. Where two towers differ in size, their mean counts.
    pub spacing: u32,
    /// 1 measures to paths and bounds from a tower's whole square instead of its center: 0.
    pub whole_square: u32,
}

/// One stretch of a path.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct qd_placement_segment {
    /// The xyz point where it starts, at height 0.
    pub start: [f64; 3],
    /// The xyz point where it ends, at height 0.
    pub end: [f64; 3],
    /// The radius of its path.
    pub radius: f64,
    /// The number of its path.
    pub path: u32,
    /// Its number within that path.
    pub index: u32,
}

impl From<Rules> for qd_placement_options {
    fn from(Rules { spacing, whole_square, .. }: Rules) -> Self {
        Self { spacing: spacing as u32, whole_square: whole_square.into() }
    }
}

/// Fills `*out` with the default rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_defaults(out: *mut qd_placement_options) -> qd_status {
    unsafe { answer(out, || Ok(Rules::new(1.0).into())) }
}

/// Makes a placement with no towers and no paths. `tower_size` is the side of the usual tower, for
/// which checks are fastest. NULL `options` are the defaults. `bounds` is NULL, or two opposite xyz
/// corners of where towers may stand, border included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_new(
    tower_size: f64,
    options: *const qd_placement_options,
    axes: qd_axes,
    bounds: *const f64,
    out: *mut *mut qd_placement,
) -> qd_status {
    unsafe {
        produce(out, || {
            let (mut rules, axes) = (Rules::new(tower_size), to_axes(axes)?);
            if let Some(options) = optional(options, "options")? {
                rules.spacing =
                    choice(options.spacing, &[Spacing::Half, Spacing::Full], "spacing")?;
                rules.whole_square = flag(options.whole_square, "whole_square")?;
            }
            if let Some(corners) = optional(bounds.cast::<[DVec3; 2]>(), "bounds")? {
                let [a, b] = corners.map(|at| on_ground(axes, at));
                // Unlike `min` and `max`, this keeps a NaN for the check to find.
                rules.bounds =
                    Some([DVec2::select(a.cmple(b), a, b), DVec2::select(a.cmple(b), b, a)]);
            }
            Placement::new(rules).map(qd_placement)
        })
    }
}

/// Frees a placement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_free(placement: *mut qd_placement) {
    unsafe { release(placement) }
}

/// Writes what `qd_placement_new` was given, or a scene said. `*bounded` is 1 if there are bounds,
/// and their least and greatest xyz corners are then written to the 6 doubles of `bounds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_rules(
    placement: *const qd_placement,
    tower_size: *mut f64,
    options: *mut qd_placement_options,
    axes: qd_axes,
    bounds: *mut f64,
    bounded: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let (rules, axes) = (*borrow(placement, "placement")?.0.rules(), to_axes(axes)?);
        let (tower_size, options) =
            (output(tower_size, "tower_size")?, output(options, "options")?);
        let (bounds, bounded) =
            (output(bounds.cast::<[DVec3; 2]>(), "bounds")?, output(bounded, "bounded")?);
        tower_size.write(rules.tower_size);
        options.write(rules.into());
        bounded.write(rules.bounds.is_some().into());
        if let Some(corners) = rules.bounds {
            let [a, b] = corners.map(|corner| axes.from_core(corner.extend(0.0)));
            bounds.write([a.min(b), a.max(b)]);
        }
        Ok(())
    })
}

/// Adds `count` towers at xyz `centers`, all or none, without checking that their spots are legal.
/// `sizes` holds a size for each, or is NULL for the usual one. It writes `count` handles to `towers`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_add_towers(
    placement: *mut qd_placement,
    axes: qd_axes,
    centers: *const f64,
    sizes: *const f64,
    count: usize,
    towers: *mut u64,
) -> qd_status {
    guard(|| unsafe {
        let (placement, axes) = (&mut borrow_mut(placement, "placement")?.0, to_axes(axes)?);
        let centers = slice(centers.cast::<DVec3>(), count, "centers")?;
        let sizes = slice(sizes, if sizes.is_null() { 0 } else { count }, "sizes")?;
        let (towers, usual) = (slice_mut(towers, count, "towers")?, placement.rules().tower_size);
        let squares = centers.iter().enumerate().map(|(index, &center)| Square {
            center: on_ground(axes, center),
            size: sizes.get(index).copied().unwrap_or(usual),
        });
        let added = placement.add_towers(squares)?;
        towers.iter_mut().zip(added).for_each(|(slot, tower)| *slot = tower.to_bits());
        Ok(())
    })
}

/// Moves a tower to an xyz `center`, without checking that the spot is legal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_move_tower(
    placement: *mut qd_placement,
    tower: u64,
    axes: qd_axes,
    center: *const f64,
) -> qd_status {
    guard(|| unsafe {
        let center = on_ground(to_axes(axes)?, *borrow(center.cast(), "center")?);
        borrow_mut(placement, "placement")?.0.move_tower(Tower::from_bits(tower), center)
    })
}

/// Removes a tower. From then on its handle is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_remove_tower(
    placement: *mut qd_placement,
    tower: u64,
) -> qd_status {
    guard(|| unsafe { borrow_mut(placement, "placement") }?.0.remove_tower(Tower::from_bits(tower)))
}

/// Writes a tower's xyz `center`, at height 0, and its `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_tower(
    placement: *const qd_placement,
    tower: u64,
    axes: qd_axes,
    center: *mut f64,
    size: *mut f64,
) -> qd_status {
    guard(|| unsafe {
        let (center, size) = (output(center.cast::<DVec3>(), "center")?, output(size, "size")?);
        let square = borrow(placement, "placement")?.0.tower(Tower::from_bits(tower))?;
        center.write(to_axes(axes)?.from_core(square.center.extend(0.0)));
        size.write(square.size);
        Ok(())
    })
}

/// Lists at most `capacity` towers; `*count` is how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_towers(
    placement: *const qd_placement,
    towers: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let all = borrow(placement, "placement")?.0.towers();
        give(all.map(|(tower, _)| tower.to_bits()), towers, capacity, count)
    })
}

/// Adds a polyline of `count` xyz `points` that towers must stay further than `radius` from.
/// `*out` is its number, counted from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_add_path(
    placement: *mut qd_placement,
    axes: qd_axes,
    points: *const f64,
    count: usize,
    radius: f64,
    out: *mut u32,
) -> qd_status {
    unsafe {
        answer(out, || {
            let points = to_ground_points(axes, points, count, "points")?;
            borrow_mut(placement, "placement")?.0.add_path(&points, radius)
        })
    }
}

/// Removes every path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_clear_paths(placement: *mut qd_placement) -> qd_status {
    guard(|| {
        unsafe { borrow_mut(placement, "placement") }.map(|placement| placement.0.clear_paths())
    })
}

/// Lists at most `capacity` segments of all the paths, in order; `*count` is how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_segments(
    placement: *const qd_placement,
    axes: qd_axes,
    segments: *mut qd_placement_segment,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (placement, axes) = (&borrow(placement, "placement")?.0, to_axes(axes)?);
        let all = placement.segments().iter().map(|&Segment { ends, radius, path, index }| {
            let [start, end] = ends.map(|at| axes.from_core(at.extend(0.0)).to_array());
            qd_placement_segment { start, end, radius, path, index }
        });
        give(all, segments, capacity, count)
    })
}
