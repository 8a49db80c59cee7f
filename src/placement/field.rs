//! The towers and paths, and changes to them.

use std::sync::Mutex;

use glam::DVec2;

use super::index::{Blocked, Index};
use super::scratch::Scratch;
use super::towers::Towers;
use super::{Rules, Segment, Square, Tower, check_distance, check_point, check_size};
use crate::limits::{MAX_PATH_SEGMENTS, MAX_TOWERS};
use crate::{Result, check, memory};

/// In the index a tower is its own number, and a segment is its number plus this.
pub(super) const FIRST_SEGMENT: u32 = 1 << 31;

/// Towers, paths and rules, indexed so that a check looks only at what is near.
///
/// Adding or moving a tower does not check the spot: a level may put towers where a player may not.
#[derive(Debug)]
pub struct Placement {
    pub(super) rules: Rules,
    pub(super) towers: Towers,
    pub(super) segments: Vec<Segment>,
    path_count: u32,
    /// Where each obstacle blocks a tower of the usual size.
    pub(super) index: Index,
    pub(super) snap_scratch: Mutex<Scratch>,
}

impl Placement {
    /// No towers and no paths yet.
    pub fn new(rules: Rules) -> Result<Self> {
        rules.check()?;
        Ok(Self {
            rules,
            towers: Towers::new(),
            segments: Vec::new(),
            path_count: 0,
            index: Index::new(8.0 * rules.spacing.reach(rules.tower_size, rules.tower_size)),
            snap_scratch: Mutex::default(),
        })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Adds a tower of the usual size.
    pub fn add_tower(&mut self, center: DVec2) -> Result<Tower> {
        self.add_sized_tower(center, self.rules.tower_size)
    }

    /// Adds a tower with a size of its own.
    pub fn add_sized_tower(&mut self, center: DVec2, size: f64) -> Result<Tower> {
        check_point("the tower's center", center)?;
        check_size("the tower's size", size)?;
        let square = Square { center, size };
        let tower = self.towers.add(square)?;
        let listed = self.index.insert(tower.index(), tower_area(&self.rules, square));
        listed.map(|()| tower).inspect_err(|_| self.towers.remove(tower.index()))
    }

    /// Adds many towers, all or none.
    pub fn add_towers(
        &mut self,
        squares: impl IntoIterator<Item = Square, IntoIter: ExactSizeIterator + Clone>,
    ) -> Result<Vec<Tower>> {
        let squares = squares.into_iter();
        check::count("towers", self.tower_count().saturating_add(squares.len()), MAX_TOWERS)?;
        for (index, Square { center, size }) in squares.clone().enumerate() {
            check_point(format_args!("the center of tower {index}"), center)?;
            check_size(format_args!("the size of tower {index}"), size)?;
        }
        let mut added = memory::with_capacity(squares.len())?;
        self.towers.reserve(squares.len())?;
        if squares.len() > 0 {
            let widen = |[least, greatest]: [DVec2; 2], Square { center, .. }| {
                [least.min(center), greatest.max(center)]
            };
            let bounds = squares.clone().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], widen);
            self.index.reserve(squares.len(), bounds)?;
        }
        let rules = self.rules;
        let item = |(tower, square): (&Tower, _)| (tower.index(), tower_area(&rules, square));
        let listed = squares
            .clone()
            .try_for_each(|square| self.towers.add(square).map(|tower| added.push(tower)))
            .and_then(|()| self.index.insert_towers(added.iter().zip(squares).map(item)));
        if let Err(error) = listed {
            added.into_iter().rev().try_for_each(|tower| self.remove_tower(tower))?;
            return Err(error);
        }
        Ok(added)
    }

    /// Moves a tower. It keeps its handle.
    pub fn move_tower(&mut self, tower: Tower, center: DVec2) -> Result<()> {
        check_point("the tower's center", center)?;
        let old = self.towers.get(tower)?;
        let new = Square { center, ..old };
        self.index.insert(tower.index(), tower_area(&self.rules, new))?;
        self.index.remove(tower.index(), tower_area(&self.rules, old));
        self.towers.set(tower.index(), new);
        Ok(())
    }

    /// Removes a tower. From then on its handle is an error.
    pub fn remove_tower(&mut self, tower: Tower) -> Result<()> {
        self.index.remove(tower.index(), tower_area(&self.rules, self.towers.get(tower)?));
        self.towers.remove(tower.index());
        Ok(())
    }

    /// Where a tower stands.
    pub fn tower(&self, tower: Tower) -> Result<Square> {
        self.towers.get(tower)
    }

    /// Every tower, in the order of [`Tower::index`].
    pub fn towers(&self) -> impl Iterator<Item = (Tower, Square)> + Clone {
        self.towers.iter()
    }

    /// The number of towers.
    pub fn tower_count(&self) -> usize {
        self.towers.count()
    }

    /// Adds a polyline that towers must stay further than `radius` from, and gives its number,
    /// counted from 0. A single point blocks a disk.
    pub fn add_path(&mut self, points: &[DVec2], radius: f64) -> Result<u32> {
        check_distance("the path's radius", radius)?;
        let (path, first) = (self.path_count, self.segments.len());
        let count = if points.len() > 1 { points.len() - 1 } else { points.len() };
        check::count("paths", path + 1, MAX_PATH_SEGMENTS)?;
        check::count("path segments", first + count, MAX_PATH_SEGMENTS)?;
        for (index, &point) in points.iter().enumerate() {
            check_point(format_args!("point {index} of path {path}"), point)?;
        }
        memory::reserve(&mut self.segments, count)?;
        for index in 0..count {
            let ends = [points[index], points[(index + 1).min(points.len() - 1)]];
            let segment = Segment { ends, radius, path, index: index as u32 };
            let item = FIRST_SEGMENT + self.segments.len() as u32;
            let listed = self.index.insert(item, self.segment_area(&segment));
            listed.inspect_err(|_| self.keep_segments(first))?;
            self.segments.push(segment);
        }
        self.path_count += 1;
        Ok(path)
    }

    /// Removes every path. The next one is number 0 again.
    pub fn clear_paths(&mut self) {
        self.keep_segments(0);
        self.path_count = 0;
    }

    /// The segments of every path, in order.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    fn keep_segments(&mut self, count: usize) {
        for item in (count..self.segments.len()).rev() {
            self.index.remove(FIRST_SEGMENT + item as u32, self.segment_area(&self.segments[item]));
        }
        self.segments.truncate(count);
    }

    fn segment_area(&self, segment: &Segment) -> Blocked {
        let reach = segment.radius + self.rules.footprint(self.rules.tower_size);
        Blocked { ends: segment.ends, reach }
    }
}

#[inline(always)]
fn tower_area(rules: &Rules, Square { center, size }: Square) -> Blocked {
    Blocked { ends: [center; 2], reach: rules.spacing.reach(size, rules.tower_size) }
}
