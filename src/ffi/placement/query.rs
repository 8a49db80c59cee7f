//! Checking spots, and snapping to a legal one.

use glam::DVec3;

use crate::ffi::*;
use crate::placement::{Candidate, Tower, Verdict};

/// A tower may stand here.
pub const QD_VERDICT_LEGAL: u32 = 0;
/// A tower is too near.
pub const QD_VERDICT_TOWER: u32 = 1;
/// A path is too near.
pub const QD_VERDICT_PATH: u32 = 2;
/// The spot is outside the bounds.
pub const QD_VERDICT_BOUNDS: u32 = 3;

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
        let (placement, verdicts) =
            (&borrow(placement, "placement")?.0, slice_mut(verdicts, count, "verdicts")?);
        placement.check_each(
            candidate(size, moving),
            |index| on_ground(axes, spots[index]),
            verdicts,
        )
    })
}

/// As `qd_placement_check`, at the center of each of the `count` cells of a mesh. `origin` is the
/// xyz point where the mesh lies; NULL is its own origin, such as the center of its chunk.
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
        let mesh = &borrow(mesh, "mesh")?.0;
        let origin = mesh_origin(mesh, axes, origin)?;
        let (placement, verdicts) =
            (&borrow(placement, "placement")?.0, slice_mut(verdicts, count, "verdicts")?);
        placement.check_cells_into(candidate(size, moving), mesh, origin, verdicts)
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
        let (axes, placement) = (to_axes(axes)?, &borrow(placement, "placement")?.0);
        let cursor: DVec3 = axes.to_core(*borrow(cursor.cast(), "cursor")?);
        let (spot, found) = (output(spot.cast::<DVec3>(), "spot")?, output(found, "found")?);
        let snapped =
            placement.snap(candidate(size, moving), cursor.truncate(), clearance, max_distance)?;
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
