//! Finding the walls round a viewer, and the cells that they may leave in sight.
//!
//! It goes from near to far, a cluster of cells at a time, and passes over those that are in shadow.

use std::ops::ControlFlow;

use glam::{DVec2, DVec3};

use super::outline::Lens;
use super::scene::{Scene, Sheet, all, clusters_near, lanes, mask};
use super::shadows::Shadows;
use crate::chunks::Zone;
use crate::limits::{MAX_QUERY_COORDINATE, MAX_SIGHT_ON_PLANET};
use crate::mesh::spatial::{Cluster, LANES};
use crate::{NONE, Result, memory};

/// A cell in range.
#[derive(Debug, Clone, Copy)]
pub(super) struct Target<Cell> {
    /// Its center, counted from the viewer's.
    pub point: DVec2,
    pub cell: Cell,
    /// Its number among the shadows' walls, or [`NONE`].
    pub wall: u32,
}

/// A cluster of a sheet.
#[derive(Debug, Clone, Copy)]
struct Near {
    /// Grows with its distance from the viewer.
    order: u32,
    sheet: u32,
    cluster: u32,
    /// A bit for each of its cells that is no wall, unless it is in shadow.
    open: u32,
}

#[derive(Debug)]
pub(super) struct Gathered<Cell> {
    pub seen: Vec<Cell>,
    /// Those that need a closer look.
    pub unsure: Vec<Target<Cell>>,
    /// Those that are halfway round a world that wraps, and so have two copies that are as near.
    pub halfway: Vec<Target<Cell>>,
    /// For each seen cell, whether it passes a slow test.
    pub passes: Vec<bool>,
    near: Vec<Near>,
}

impl<Cell> Default for Gathered<Cell> {
    fn default() -> Self {
        let (seen, unsure, halfway, passes, near) = Default::default();
        Self { seen, unsure, halfway, passes, near }
    }
}

/// Who looks, and how far.
struct Viewer<Cell> {
    cell: Cell,
    lens: Lens,
    /// As the lens shows it.
    range: f64,
    /// Half the size of the world, along the axes that wrap.
    half: DVec2,
    /// More than a graze, anywhere in range.
    wide: f64,
}

impl<Cell> Viewer<Cell> {
    fn new(scene: &impl Scene, cell: Cell, center: DVec3, range: f64) -> Result<(Self, Zone)> {
        let (graze, period) = (scene.graze(center), scene.period());
        let range = (range + graze).min(MAX_QUERY_COORDINATE / 4.0);
        // How far the range is in the lens, and how much larger things are there.
        let (shown, stretch) = match scene.globe() {
            None => (range, 1.0),
            Some(globe) => {
                ensure_limit!(
                    range <= MAX_SIGHT_ON_PLANET * globe.radius + graze,
                    "the range is {range:.6e}, and the limit is {MAX_SIGHT_ON_PLANET} times the \
                     planet's radius of {:.6e}; look less far",
                    globe.radius
                );
                let tangent = libm::tan(range / globe.radius);
                (tangent * globe.radius, 1.0 + tangent * tangent)
            }
        };
        let wide = 2.0 * graze * stretch;
        let half = DVec2::select(period.cmpgt(DVec2::ZERO), period / 2.0, DVec2::INFINITY);
        let reach = (half + wide).min(DVec2::splat(range));
        let zone = match reach.min_element() < range {
            true => Zone::Box(center - reach.extend(0.0), center + reach.extend(0.0)),
            false => Zone::Circle(center, range),
        };
        scene.check(zone)?;
        let lens = Lens::new(scene.globe(), center, center);
        Ok((Self { cell, lens, range: shown, half, wide }, zone))
    }

    #[inline(always)]
    fn center(&self, sheet: &impl Sheet<Cell>, cluster: &Cluster, lane: usize) -> DVec2 {
        let center = match self.lens.is_flat() {
            true => DVec3::new(cluster.xs[lane].into(), cluster.ys[lane].into(), 0.0),
            false => sheet.center(cluster.cells[lane]).as_dvec3(),
        };
        self.lens.show(sheet.offset() + center)
    }

    #[inline(always)]
    fn middle(&self, sheet: &impl Sheet<Cell>, cluster: &Cluster) -> DVec2 {
        self.lens.show(sheet.offset() + cluster.middle.as_dvec2().extend(0.0))
    }
}

impl<Cell: Copy + PartialEq> Gathered<Cell> {
    /// Lists the cells in range that are surely seen and those that may be, and gives `shadows` the
    /// walls that decide.
    pub fn gather(
        &mut self,
        shadows: &mut Shadows,
        scene: &impl Scene<Cell = Cell>,
        (from, center): (Cell, DVec3),
        range: f64,
    ) -> Result<()> {
        let ((viewer, zone), mut sheets) = (Viewer::new(scene, from, center, range)?, Vec::new());
        let mut near = std::mem::take(&mut self.near);
        near.clear();
        scene.sheets(zone, viewer.wide, |sheet, area| {
            let clusters = sheet.mesh().clusters()?;
            let listed = clusters_near(clusters, area, viewer.wide, |number| {
                let cluster = &clusters.all[number as usize];
                let square = viewer.middle(&sheet, cluster).length_squared();
                let reach = viewer.range + viewer.wide + f64::from(cluster.radius);
                if viewer.lens.is_flat() && square > reach * reach {
                    return ControlFlow::Continue(());
                }
                let (order, sheet) = ((square as f32).to_bits(), sheets.len() as u32);
                let pushed =
                    memory::push(&mut near, Near { order, sheet, cluster: number, open: 0 });
                pushed.map_or_else(ControlFlow::Break, ControlFlow::Continue)
            });
            listed.break_value().map_or_else(|| memory::push(&mut sheets, sheet), Err)
        })?;
        near.sort_unstable_by_key(|near| near.order);

        shadows.begin([scene.graze(center) / 2.0, viewer.wide], near.len() * LANES)?;
        self.seen.clear();
        self.unsure.clear();
        self.halfway.clear();
        memory::push(&mut self.seen, from)?;
        for near in &mut near {
            let sheet = &sheets[near.sheet as usize];
            let cluster = &sheet.mesh().clusters()?.all[near.cluster as usize];
            if !(viewer.lens.is_flat()
                && shadows.covers(viewer.middle(sheet, cluster), cluster.radius))
            {
                near.open = self.add_walls(shadows, &viewer, sheet, cluster)?;
            }
        }
        shadows.finish()?;
        for near in near.iter().filter(|near| near.open != 0) {
            let sheet = &sheets[near.sheet as usize];
            let cluster = &sheet.mesh().clusters()?.all[near.cluster as usize];
            self.add_open(shadows, &viewer, sheet, cluster, near.open)?;
        }
        self.near = near;
        Ok(())
    }

    /// Returns a bit for each cell that is open.
    #[inline]
    fn add_walls(
        &mut self,
        shadows: &mut Shadows,
        viewer: &Viewer<Cell>,
        sheet: &impl Sheet<Cell>,
        cluster: &Cluster,
    ) -> Result<u32> {
        let walls = mask(|lane| sheet.is_wall(cluster.cells[lane])) & all(cluster);
        let lens = &viewer.lens;
        for lane in lanes(walls) {
            let (index, point) = (cluster.cells[lane], viewer.center(sheet, cluster, lane));
            let cell = sheet.id(index);
            if cell != viewer.cell
                && !(lens.is_flat() && shadows.covers(point, cluster.cell_radius))
            {
                let vertices = sheet.mesh().cells.of(index).iter();
                let wall = shadows.add(vertices.map(|&vertex| lens.show(sheet.vertex(vertex))))?;
                self.add(viewer, Target { point, cell, wall })?;
            }
        }
        let mut added = Ok(());
        for &index in &cluster.cells[..if sheet.has_fences() { cluster.len } else { 0 }] {
            sheet.fences(index, |ends| {
                let ends = ends.into_iter().map(|end| lens.show(sheet.vertex(end)));
                if let Err(error) = shadows.add(ends) {
                    added = Err(error);
                }
            });
        }
        added.map(|()| all(cluster) & !walls)
    }

    #[inline]
    fn add_open(
        &mut self,
        shadows: &Shadows,
        viewer: &Viewer<Cell>,
        sheet: &impl Sheet<Cell>,
        cluster: &Cluster,
        open: u32,
    ) -> Result<()> {
        let (mut xs, mut ys) = ([0.0; LANES], [0.0; LANES]);
        let (shift, scale) = (viewer.lens.show(sheet.offset()).as_vec2(), shadows.scale());
        if viewer.lens.is_flat() {
            for lane in 0..LANES {
                xs[lane] = (cluster.xs[lane] + shift.x) * scale as f32;
                ys[lane] = (cluster.ys[lane] + shift.y) * scale as f32;
            }
        } else {
            for lane in 0..LANES {
                [xs[lane], ys[lane]] =
                    (viewer.center(sheet, cluster, lane) * scale).as_vec2().into();
            }
        }
        // Near the viewer, the end of its range or a join, these rounded points do not tell.
        let square = |distance: f64| ((distance * scale).max(0.0) as f32).powi(2);
        let within =
            square(viewer.range.min(viewer.half.min_element()) * 0.9999 - 4.0 * viewer.wide);
        let (own, beyond) =
            (square(4.0 * viewer.wide), square(viewer.range * 1.0001 + 4.0 * viewer.wide));
        let [squares, clear, hidden] = shadows.glance(&xs, &ys);
        let seen =
            mask(|at| (squares[at] < clear[at]) & (squares[at] < within) & (squares[at] > own));
        let unseen = mask(|at| (squares[at] > hidden[at]) | (squares[at] > beyond));

        // Seen and hidden cells follow each other at random, so this has no branch.
        let (mut count, seen) = (self.seen.len(), seen & open);
        memory::reserve(&mut self.seen, LANES)?;
        self.seen.extend([viewer.cell; LANES]);
        for lane in 0..LANES {
            self.seen[count] = sheet.id(cluster.cells[lane]);
            count += (seen >> lane & 1) as usize;
        }
        self.seen.truncate(count);
        for lane in lanes(open & !seen & !unseen) {
            let (point, cell) =
                (viewer.center(sheet, cluster, lane), sheet.id(cluster.cells[lane]));
            if cell != viewer.cell {
                self.add(viewer, Target { point, cell, wall: NONE })?;
            }
        }
        Ok(())
    }

    /// Keeps a cell for a closer look, if it is in range and its nearest copy.
    #[inline(always)]
    fn add(&mut self, viewer: &Viewer<Cell>, target: Target<Cell>) -> Result<()> {
        let apart = target.point.abs();
        if apart.length_squared() > viewer.range * viewer.range {
            Ok(())
        } else if apart.cmplt(viewer.half - viewer.wide).all() {
            memory::push(&mut self.unsure, target)
        } else if apart.cmple(viewer.half + viewer.wide).all() {
            memory::push(&mut self.halfway, target)
        } else {
            Ok(())
        }
    }
}
