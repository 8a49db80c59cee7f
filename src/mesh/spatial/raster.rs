//! Where the buckets lie in the plane.

use glam::{DVec2, UVec2, Vec2};

use super::Bounds;
use crate::base::random::hash;

/// A bucket is cut into this many strips each way.
pub const STRIPS: u32 = 12;
const SAMPLES: usize = 32;
/// A cell that is this many times as wide or as high as a typical one does not stretch the raster.
const HUGE: f64 = 64.0;

/// Rows and columns of buckets. Those on the rim reach out without end.
#[derive(Debug, Clone, Copy)]
pub struct Raster {
    origin: DVec2,
    strips_per_unit: DVec2,
    last_strip: DVec2,
    size: UVec2,
}

/// The box round the bulk of the cells, without a few that are huge or far away, and the size of a
/// typical one.
pub fn survey(boxes: &[Bounds<2>]) -> ([DVec2; 2], DVec2) {
    let sample: [Bounds<2>; SAMPLES] = std::array::from_fn(|key| {
        let index = hash(0, key as u64) % boxes.len().max(1) as u64;
        boxes.get(index as usize).copied().unwrap_or_default()
    });
    let ranked = |rank: usize, of: fn(f64, f64) -> f64| {
        DVec2::from([0, 1].map(|axis| {
            let mut values = sample.map(|[min, max]| of(min[axis].into(), max[axis].into()));
            *values.select_nth_unstable_by(rank, f64::total_cmp).1
        }))
    };
    let (low, high) = (ranked(2, |min, _| min), ranked(SAMPLES - 3, |_, max| max));
    let (typical, mut bulk) = (ranked(SAMPLES / 2, |min, max| max - min), [low, high]);
    let (least, most) = (low - (high - low), high + (high - low));
    for &[min, max] in boxes {
        let (min, max) = (Vec2::from(min).as_dvec2(), Vec2::from(max).as_dvec2());
        if (min.cmpge(least) & max.cmple(most) & (max - min).cmple(typical * HUGE)).all() {
            bulk = [bulk[0].min(min), bulk[1].max(max)];
        }
    }
    (bulk, typical)
}

impl Raster {
    /// At most `count` buckets over a box, shaped as a `typical` cell.
    pub fn new([origin, end]: [DVec2; 2], typical: DVec2, count: usize) -> Self {
        let across = (end - origin) / typical;
        let aspect = Some(across.x / across.y).filter(|aspect| aspect.is_normal()).unwrap_or(1.0);
        // Strips are counted in 31 bits.
        let count = count.clamp(1, 1 << 26) as u32;
        let columns = ((f64::from(count) * aspect).sqrt() as u32).clamp(1, count);
        let size = UVec2::new(columns, count / columns);
        let strips = (size * STRIPS).as_dvec2();
        let strips_per_unit = strips / (end - origin).max(DVec2::splat(1e-60));
        Self { origin, strips_per_unit, last_strip: strips - 1.0, size }
    }

    /// The strips of a point. It never falls as the point rises, so a box's corners bound it exactly.
    #[inline]
    pub fn strip(&self, point: DVec2) -> UVec2 {
        let at = (point - self.origin) * self.strips_per_unit;
        at.max(DVec2::ZERO).min(self.last_strip).as_ivec2().as_uvec2()
    }

    /// Calls `visit` with each bucket under a box of strips, and with its column and row.
    #[inline]
    pub fn cover(&self, [min, max]: [UVec2; 2], mut visit: impl FnMut(usize, UVec2)) {
        for row in min.y / STRIPS..max.y / STRIPS + 1 {
            for column in min.x / STRIPS..max.x / STRIPS + 1 {
                let at = UVec2::new(column, row);
                visit(self.bucket(at), at);
            }
        }
    }

    pub fn bucket_count(&self) -> usize {
        self.size.element_product() as usize
    }

    /// The number of the bucket in a column and a row.
    #[inline]
    pub fn bucket(&self, at: UVec2) -> usize {
        (at.y * self.size.x + at.x) as usize
    }

    /// Boxes about a bucket thick that follow a segment in order and hold it with `margin` to spare.
    pub fn follow(self, from: DVec2, to: DVec2, margin: f64) -> impl Iterator<Item = [DVec2; 2]> {
        let crossed = (self.strip(to).as_dvec2() - self.strip(from).as_dvec2()).abs();
        let margin = margin + from.abs().max(to.abs()).max_element() * 1e-14;
        // Boxes shorter than their margin would only cover the same buckets again.
        let thickness = (margin * self.strips_per_unit.max_element()).max(STRIPS.into());
        let count = (crossed.min_element() / thickness) as u32 + 1;
        let axis = (to - from).abs().max_position();
        // The joints are spread over the part of the segment that lies among the buckets.
        let end = self.origin + (self.last_strip + 1.0) / self.strips_per_unit;
        let share = |at: DVec2| ((at - from) / (to - from))[axis].clamp(0.0, 1.0);
        let (a, b) = (share(self.origin), share(end));
        let joint = move |index: u32| match index {
            0 => from,
            _ if index == count => to,
            _ => {
                from + (to - from)
                    * (a.min(b) + (a - b).abs() * f64::from(index) / f64::from(count))
            }
        };
        (0..count).map(move |index| {
            let (start, end) = (joint(index), joint(index + 1));
            [start.min(end) - margin, start.max(end) + margin]
        })
    }
}
