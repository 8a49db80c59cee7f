//! Tower placement.

use glam::{DVec2, DVec3};

use super::world::{mesh_origin, on_ground};
use super::*;
use crate::placement::{Candidate, Placement, Rules, Spacing, Square, Tower, Verdict};
use crate::{Result, memory};

/// A spot is illegal within half the size of a tower on both axes, so squares may overlap.
pub const QD_SPACING_HALF: u32 = 0;
/// Squares may neither overlap nor touch.
pub const QD_SPACING_FULL: u32 = 1;

/// A tower may stand here.
pub const QD_VERDICT_LEGAL: u32 = 0;
/// A tower is too near.
pub const QD_VERDICT_TOWER: u32 = 1;
/// A path is too near.
pub const QD_VERDICT_PATH: u32 = 2;
/// The spot is outside the bounds.
pub const QD_VERDICT_BOUNDS: u32 = 3;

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

/// Whether a spot is legal, and if not, why. A tower comes before a path, and that before bounds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct qd_verdict {
    /// A `QD_VERDICT_` constant.
    pub reason: u32,
    /// The number of the path in the way, or `QD_NONE`.
    pub path: u32,
    /// The point of that path where the segment in the way starts, or `QD_NONE`.
    pub segment: u32,
    /// A small number for the tower in the way, or `QD_NONE`: the low 32 bits of `tower`. Towers
    /// are numbered from 0 as they are added, and a removed tower's number is used again.
    pub tower_index: u32,
    /// The tower in the way, or 0.
    pub tower: u64,
}

impl From<Verdict> for qd_verdict {
    #[inline]
    fn from(verdict: Verdict) -> Self {
        let (path, segment, tower_index) = (QD_NONE, QD_NONE, QD_NONE);
        let legal = Self { reason: QD_VERDICT_LEGAL, path, segment, tower_index, tower: 0 };
        match verdict {
            Verdict::Legal => legal,
            Verdict::Tower(tower) => Self {
                reason: QD_VERDICT_TOWER,
                tower_index: tower.index(),
                tower: tower.to_bits(),
                ..legal
            },
            Verdict::Path { path, segment } => {
                Self { reason: QD_VERDICT_PATH, path, segment, ..legal }
            }
            Verdict::Bounds => Self { reason: QD_VERDICT_BOUNDS, ..legal },
        }
    }
}

/// Fills `*out` with the default rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_defaults(out: *mut qd_placement_options) -> qd_status {
    let Rules { spacing, whole_square, .. } = Rules::new(1.0);
    let options =
        qd_placement_options { spacing: spacing as u32, whole_square: whole_square.into() };
    unsafe { answer(out, || Ok(options)) }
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
            if !options.is_null() {
                let options = borrow(options, "options")?;
                rules.spacing =
                    choice(options.spacing, &[Spacing::Half, Spacing::Full], "spacing")?;
                rules.whole_square = flag(options.whole_square, "whole_square")?;
            }
            if !bounds.is_null() {
                let [a, b] =
                    borrow(bounds.cast::<[DVec3; 2]>(), "bounds")?.map(|at| on_ground(axes, at));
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
        let (field, axes) = (&mut borrow_mut(placement, "placement")?.0, to_axes(axes)?);
        let centers = slice(centers.cast::<DVec3>(), count, "centers")?;
        let sizes = slice(sizes, if sizes.is_null() { 0 } else { count }, "sizes")?;
        let (towers, usual) = (slice_mut(towers, count, "towers")?, field.rules().tower_size);
        let squares = centers.iter().enumerate().map(|(index, &center)| Square {
            center: on_ground(axes, center),
            size: sizes.get(index).copied().unwrap_or(usual),
        });
        let added = field.add_towers(squares)?;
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
    guard(|| unsafe { borrow_mut(placement, "placement") }.map(|field| field.0.clear_paths()))
}

/// Writes a verdict for each of `count` xyz `spots`. `moving` is the tower being moved, which does
/// not block itself, or 0. A `size` of 0 is that tower's size, or else the usual one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_check(
    placement: *const qd_placement,
    size: f64,
    moving: u64,
    axes: qd_axes,
    spots: *const f64,
    count: usize,
    verdicts: *mut qd_verdict,
) -> qd_status {
    guard(|| unsafe {
        let (axes, spots) = (to_axes(axes)?, slice(spots.cast::<DVec3>(), count, "spots")?);
        let (field, verdicts) =
            (&borrow(placement, "placement")?.0, slice_mut(verdicts, count, "verdicts")?);
        field.check_each(candidate(size, moving), |index| on_ground(axes, spots[index]), verdicts)
    })
}

/// As `qd_placement_check`, at the center of each of the `count` cells of a mesh. `origin` is the
/// xyz point where the mesh's own origin lies; NULL is (0, 0, 0).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_check_cells(
    placement: *const qd_placement,
    size: f64,
    moving: u64,
    mesh: *const qd_mesh,
    axes: qd_axes,
    origin: *const f64,
    count: usize,
    verdicts: *mut qd_verdict,
) -> qd_status {
    guard(|| unsafe {
        let (mesh, origin) = (&borrow(mesh, "mesh")?.0, mesh_origin(axes, origin)?);
        let (field, verdicts) =
            (&borrow(placement, "placement")?.0, slice_mut(verdicts, count, "verdicts")?);
        field.check_cells_into(candidate(size, moving), mesh, origin, verdicts)
    })
}

/// Finds the nearest legal spot to the xyz `cursor` with `clearance` to spare. `*found` is 1 if
/// there is one within `max_distance`, and the xyz `spot` is then that, at the cursor's height;
/// otherwise they are 0 and the cursor. `size` and `moving` are as for `qd_placement_check`. With no
/// clearance the spot is only just legal, so give a little if it will be rounded to `float`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_placement_snap(
    placement: *const qd_placement,
    size: f64,
    moving: u64,
    axes: qd_axes,
    cursor: *const f64,
    clearance: f64,
    max_distance: f64,
    spot: *mut f64,
    found: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let (axes, field) = (to_axes(axes)?, &borrow(placement, "placement")?.0);
        let cursor: DVec3 = axes.to_core(*borrow(cursor.cast(), "cursor")?);
        let (spot, found) = (output(spot.cast::<DVec3>(), "spot")?, output(found, "found")?);
        let snapped =
            field.snap(candidate(size, moving), cursor.truncate(), clearance, max_distance)?;
        spot.write(axes.from_core(snapped.map_or(cursor, |at| at.extend(cursor.z))));
        found.write(snapped.is_some().into());
        Ok(())
    })
}

fn candidate(size: f64, moving: u64) -> Candidate {
    Candidate {
        size: (size != 0.0).then_some(size),
        moving: (moving != 0).then(|| Tower::from_bits(moving)),
    }
}

pub(super) unsafe fn to_ground_points(
    axes: qd_axes,
    points: *const f64,
    count: usize,
    name: &str,
) -> Result<Vec<DVec2>> {
    let (axes, points) = (to_axes(axes)?, unsafe { slice(points.cast::<DVec3>(), count, name) }?);
    memory::collect(points.iter().map(|&point| on_ground(axes, point)))
}
