//! Whether a mesh has more than one story.

use std::ops::ControlFlow;

use glam::DVec3;

use super::triangle::Triangle;
use crate::mesh::spatial::BoxTree;
use crate::mesh::{JUNCTION, Mesh, NONE, cached};
use crate::{Result, memory};

/// The triangles that are tried over and under one. Only the middle of a huge fan has more.
const MOST_TRIED: usize = 1024;

impl Mesh {
    /// Whether any cell lies over another, or stands upright on a floor. A globe has one story, and so
    /// has a world that wraps.
    pub(crate) fn has_stories(&self) -> Result<bool> {
        let plain = self.level().is_some() || self.join.is_some();
        Ok(!plain && *cached(&self.spatial.stories, || self.find_stories())?)
    }

    fn find_stories(&self) -> Result<bool> {
        let lay = self.lay()?;
        if lay.globe.is_some() {
            return Ok(false);
        }
        // Where one sheet begins to cover another, it has a border or it folds over.
        let (across, mut rim) = (self.across()?, Vec::new());
        let faces_up = |vertices| self.area_vector(vertices).z > 0.0;
        let usual =
            2 * self.cells.iter().filter(|&cell| faces_up(cell)).count() > self.cell_count();
        for (vertices, cell) in self.cells.iter().zip(0..) {
            let is_odd =
                faces_up(vertices) != usual || across[self.cells.range(cell)].contains(&NONE);
            for triangle in self.triangles_in_space(cell)? {
                if triangle.is_sheer() && self.has_floors_beside(&triangle, lay.slack)? {
                    return Ok(true);
                } else if is_odd && !triangle.upright {
                    memory::push(&mut rim, triangle)?;
                }
            }
        }
        let from_above = |triangle: &Triangle| triangle.bounds(0.0).map(|[x, y, _]| [x, y]);
        let boxes = rim.iter().enumerate().map(|(at, triangle)| (at as u32, from_above(triangle)));
        let tree = BoxTree::new(memory::collect(boxes)?)?;
        for cell in 0..self.cell_count() as u32 {
            for triangle in self.triangles_in_space(cell)? {
                let mut tried = 0;
                let found = tree.within(from_above(&triangle), |other| {
                    let other = &rim[other as usize];
                    let overlaps = other.cell != cell && other.overlaps(&triangle, lay.slack);
                    tried += 1;
                    match overlaps || tried == MOST_TRIED {
                        true => ControlFlow::Break(overlaps),
                        false => ControlFlow::Continue(()),
                    }
                });
                if found == ControlFlow::Break(true) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether a sheer triangle has a floor below its middle on both sides, as a cliff has not.
    fn has_floors_beside(&self, sheer: &Triangle, slack: f64) -> Result<bool> {
        let middle = sheer.corners.iter().sum::<DVec3>() / 3.0;
        let aside = sheer.normal * (8.0 * slack + JUNCTION * sheer.length);
        let mut floors = [false; 2];
        for (point, floor) in [middle + aside, middle - aside].into_iter().zip(&mut floors) {
            self.cells_near(point, None, |cell| {
                let under = self.surface_under(cell, point, DVec3::Z)?;
                *floor |= under.is_some_and(|under| under.z < point.z);
                Ok(())
            })?;
        }
        Ok(floors == [true; 2])
    }
}
