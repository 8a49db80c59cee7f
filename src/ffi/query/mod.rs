//! Picking: what a mesh and the infinite grid share.

mod mesh;
mod organic;

use std::cmp::Ordering;
use std::mem::MaybeUninit;

use bytemuck::{Pod, Zeroable, cast};
use glam::{DVec2, DVec3, Vec3};
pub use {mesh::*, organic::*};

use super::ground::on_ground;
use super::*;
use crate::query::{Area, Crossing, Hit, Land, Ray, cast_each, collect_sorted};
use crate::{Axes, Chunk, Id, Result};

/// A half line in space.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_ray {
    /// Where it starts.
    pub origin: [f64; 3],
    /// Where it points. It may have any length but 0.
    pub direction: [f64; 3],
    /// How far it reaches. Infinity is allowed.
    pub max_distance: f64,
}

/// Where a ray meets a cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_hit {
    /// 1 for a hit. After a miss, every field is 0.
    pub found: u32,
    /// The cell. On a mesh, `q` and `r` are 0.
    pub cell: qd_id,
    /// How far from the ray's origin.
    pub distance: f64,
    /// The point.
    pub point: [f64; 3],
    /// The unit normal of the cell's front.
    pub normal: [f64; 3],
}

/// A cell that a segment touches. Places on the segment run from 0 at its start to 1 at its end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_crossing {
    /// The cell. On a mesh, `q` and `r` are 0.
    pub cell: qd_id,
    /// Always 0: it aligns the next field.
    pub padding: u32,
    /// Where the segment first touches the cell.
    pub enter: f64,
    /// Where it last does.
    pub exit: f64,
}

/// A ground as a caller sees it: in some axes, and counted from the center of some chunk.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    land: Land<'a>,
    axes: Axes,
    origin: DVec3,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) fn new(land: Land<'a>, axes: qd_axes, origin: Chunk) -> Result<Self> {
        Ok(Self {
            land,
            axes: to_axes(axes)?,
            origin: land.offset(origin, Chunk::ORIGIN).extend(0.0),
        })
    }

    #[inline]
    fn point(&self, point: impl Into<DVec3>) -> DVec3 {
        self.axes.to_core::<f64, _>(point.into()) + self.origin
    }

    /// Where a point lies as seen from above.
    #[inline]
    pub(crate) fn spot(&self, point: impl Into<DVec3>) -> DVec2 {
        on_ground(self.axes, point.into()) + self.origin.truncate()
    }

    /// A point of the ground, as the caller sees it.
    #[inline]
    pub(crate) fn seen(&self, spot: DVec2) -> DVec3 {
        self.axes.from_core((spot - self.origin.truncate()).extend(0.0))
    }

    pub(crate) fn ray(&self, ray: &qd_ray) -> Ray {
        let direction = self.axes.to_core(DVec3::from(ray.direction));
        Ray { origin: self.point(ray.origin), direction, max_distance: ray.max_distance }
    }

    /// The point and the normal of a hit, as the caller sees them.
    pub(crate) fn contact(&self, point: DVec3, normal: Vec3) -> [[f64; 3]; 2] {
        [point - self.origin, normal.as_dvec3()].map(|core| self.axes.from_core(core.to_array()))
    }

    unsafe fn cells_in<T: Pod + Ord>(
        &self,
        area: Area,
        name: fn(Id) -> T,
        cells: *mut T,
        capacity: usize,
        count: *mut usize,
    ) -> Result<()> {
        let find = |keep: &mut dyn FnMut(T)| self.land.cells_in(area, |id| keep(name(id)));
        unsafe { give_sorted(find, T::cmp, cells, capacity, count) }
    }

    unsafe fn cells_along(
        &self,
        [from, to]: [DVec2; 2],
        cells: *mut qd_crossing,
        capacity: usize,
        count: *mut usize,
    ) -> Result<()> {
        let find = |keep: &mut dyn FnMut(qd_crossing)| {
            self.land.cells_along::<Id>(from, to, |Crossing { cell, enter, exit }| {
                keep(qd_crossing { cell: cast(cell), padding: 0, enter, exit })
            })
        };
        let back = |at: &qd_crossing| Crossing::<Id> {
            cell: cast(at.cell),
            enter: at.enter,
            exit: at.exit,
        };
        unsafe { give_sorted(find, |a, b| back(a).order(&back(b)), cells, capacity, count) }
    }

    unsafe fn raycast(&self, rays: *const qd_ray, count: usize, hits: *mut qd_hit) -> Result<()> {
        let (rays, hits) =
            unsafe { (slice(rays, count, "rays")?, slice_mut(hits, count, "hits")?) };
        let convert = |Hit::<Id> { cell, distance, point, normal }| {
            let [point, normal] = self.contact(point, normal);
            qd_hit { found: 1, cell: cast(cell), distance, point, normal }
        };
        let cast = |ray: &Ray| Ok(self.land.raycast(ray)?.map(convert).unwrap_or_default());
        cast_each(|index| self.ray(&rays[index]), hits, cast)
    }
}

/// As `give`, for items that are found in no order. They are sorted in the caller's array, so only
/// a list that is cut short allocates.
unsafe fn give_sorted<T: Pod>(
    find: impl Fn(&mut dyn FnMut(T)) -> Result<()>,
    order: impl Fn(&T, &T) -> Ordering,
    out: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Result<()> {
    let room = unsafe { slice_mut(out.cast::<MaybeUninit<T>>(), capacity, "the output array") }?;
    let (total, mut found) = (unsafe { output(count, "count") }?, 0);
    find(&mut |item| {
        if let Some(slot) = room.get_mut(found) {
            slot.write(item);
        }
        found += 1;
    })?;
    if found > capacity && capacity > 0 {
        let mut all = Vec::new();
        collect_sorted(&mut all, order, find)?;
        return unsafe { give(all, out, capacity, count) };
    }
    total.write(found);
    unsafe { slice_mut(out, found.min(capacity), "the output array") }?.sort_unstable_by(order);
    Ok(())
}
