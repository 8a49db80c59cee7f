//! Whether a tower may stand at a spot.

use godot::prelude::*;
use quadrille::glam::DVec2;
use quadrille::memory;
use quadrille::placement::{Candidate, Placement, Rules, Spacing, Tower, Verdict};

use crate::base::ids::NONE;
use crate::base::points::{flat, point_in, point_like, points_in, vector_out};
use crate::base::{Answer, each, packed};

fn spot_in(name: &str, spot: &Variant) -> Answer<DVec2> {
    Ok(point_in(name, spot)?.truncate())
}

fn spots_in(name: &str, spots: &Variant) -> Answer<Vec<DVec2>> {
    each(points_in(name, spots)?, |at| Ok(at.truncate()))
}

fn tower_in(tower: i64) -> Tower {
    Tower::from_bits(tower as u64)
}

fn tower_out(tower: Tower) -> i64 {
    tower.to_bits() as i64
}

fn candidate(moving: i64, size: f64) -> Candidate {
    Candidate {
        size: (size != 0.0).then_some(size),
        moving: (moving != NONE).then(|| tower_in(moving)),
    }
}

/// Says whether a tower may stand on a spot, off the grid: not on a road, another tower or the edge of the map.
///
/// A check looks only at what is near, so ask on every frame of a drag. Towers are squares, seen from above. Where a
/// method takes `moving`, that tower does not block itself; where it takes `size`, 0 is the usual one.
///
/// For towers that stand on cells and block the way, see [method QuadrillePathMap.check_site].
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct QuadrillePlacement {
    placement: Placement,
}

#[godot_api]
impl QuadrillePlacement {
    /// A tower may stand there.
    #[constant]
    const LEGAL: i64 = 0;
    /// Another tower is too near.
    #[constant]
    const TOWER: i64 = 1;
    /// A path is too near.
    #[constant]
    const PATH: i64 = 2;
    /// It is outside the bounds.
    #[constant]
    const BOUNDS: i64 = 3;

    /// An empty field, within `bounds` if they have a size. With `may_overlap`, a tower's center need only keep out
    /// of the other towers. With `whole_square`, all of a tower must keep off the paths and within the bounds, and
    /// else only its center.
    #[func]
    fn create(
        tower_size: f64,
        #[opt(default = Rect2::default())] bounds: Rect2,
        #[opt(default = true)] may_overlap: bool,
        #[opt(default = false)] whole_square: bool,
    ) -> Answer<Option<Gd<Self>>> {
        let corner = |x: f32, y: f32| spot_in("bounds", &Vector2::new(x, y).to_variant());
        let (start, end) = (bounds.position, bounds.end());
        let corners = [corner(start.x, end.y)?, corner(end.x, start.y)?];
        let placement = Placement::new(Rules {
            tower_size,
            spacing: if may_overlap { Spacing::Half } else { Spacing::Full },
            whole_square,
            bounds: (bounds.size != Vector2::ZERO).then_some(corners),
        })?;
        Ok(Some(Gd::from_object(Self { placement })))
    }

    /// Adds a road through some points, and returns its number. One point blocks a disk.
    #[func]
    fn add_path(&mut self, points: Variant, radius: f64) -> Answer<i64> {
        Ok(self.placement.add_path(&spots_in("points", &points)?, radius)?.into())
    }

    /// Removes all roads.
    #[func]
    fn clear_paths(&mut self) {
        self.placement.clear_paths();
    }

    /// Adds a tower, whether or not the spot is legal, and returns a number that never names another.
    #[func]
    fn add_tower(&mut self, center: Variant, #[opt(default = 0.0)] size: f64) -> Answer<i64> {
        let size = if size == 0.0 { self.placement.rules().tower_size } else { size };
        Ok(tower_out(self.placement.add_sized_tower(spot_in("center", &center)?, size)?))
    }

    /// Moves a tower, whether or not the spot is legal.
    #[func]
    fn move_tower(&mut self, tower: i64, center: Variant) -> Answer {
        Ok(self.placement.move_tower(tower_in(tower), spot_in("center", &center)?)?)
    }

    /// Removes a tower.
    #[func]
    fn remove_tower(&mut self, tower: i64) -> Answer {
        Ok(self.placement.remove_tower(tower_in(tower))?)
    }

    /// All towers.
    #[func]
    fn get_towers(&self) -> PackedInt64Array {
        self.placement.towers().map(|(tower, _)| tower_out(tower)).collect()
    }

    /// A tower's center. In 3D, these are its x and z.
    #[func]
    fn get_tower_center(&self, tower: i64) -> Answer<Vector2> {
        Ok(flat(vector_out(self.placement.tower(tower_in(tower))?.center.extend(0.0))))
    }

    /// [constant LEGAL], or what is in the way.
    #[func]
    fn check(
        &self,
        spot: Variant,
        #[opt(default = -1)] moving: i64,
        #[opt(default = 0.0)] size: f64,
    ) -> Answer<i64> {
        Ok(Self::code(self.placement.check_for(candidate(moving, size), spot_in("spot", &spot)?)?))
    }

    /// As [method check], for each of some spots.
    #[func]
    fn check_all(
        &self,
        spots: Variant,
        #[opt(default = -1)] moving: i64,
        #[opt(default = 0.0)] size: f64,
    ) -> Answer<PackedByteArray> {
        let spots = spots_in("spots", &spots)?;
        let mut verdicts = memory::filled(spots.len(), Verdict::Legal)?;
        self.placement.check_many(candidate(moving, size), &spots, &mut verdicts)?;
        Ok(packed(verdicts.into_iter().map(|verdict| Self::code(verdict) as u8)))
    }

    /// The tower that is in the way at a spot, or -1.
    #[func]
    fn get_tower_at(&self, spot: Variant) -> Answer<i64> {
        Ok(match self.placement.check(spot_in("spot", &spot)?)? {
            Verdict::Tower(tower) => tower_out(tower),
            _ => NONE,
        })
    }

    /// The nearest legal spot that has `clearance` to spare, or null if there is none within `max_distance`. It is a
    /// `Vector2` or a `Vector3`, as the cursor is.
    #[func]
    fn snap(
        &self,
        cursor: Variant,
        max_distance: f64,
        #[opt(default = 0.01)] clearance: f64,
        #[opt(default = -1)] moving: i64,
        #[opt(default = 0.0)] size: f64,
    ) -> Answer<Variant> {
        let (from, candidate) = (point_in("cursor", &cursor)?, candidate(moving, size));
        let spot = self.placement.snap(candidate, from.truncate(), clearance, max_distance)?;
        Ok(spot
            .map(|spot| point_like(&cursor, vector_out(spot.extend(from.z))))
            .unwrap_or_default())
    }
}

impl QuadrillePlacement {
    fn code(verdict: Verdict) -> i64 {
        match verdict {
            Verdict::Legal => Self::LEGAL,
            Verdict::Tower(_) => Self::TOWER,
            Verdict::Path { .. } => Self::PATH,
            Verdict::Bounds => Self::BOUNDS,
        }
    }
}
