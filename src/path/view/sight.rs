//! The cells that a cell sees.

use glam::{DVec2, DVec3};

use super::endless::Endless;
use super::finite::Finite;
use super::line::{JOB, clears_ground, clears_walls};
use super::options::View;
use super::outline::Lens;
use super::scene::{Scene, Sheet};
use super::shadows::{Shadows, Verdict};
use crate::chunks::Zone;
use crate::limits::{MAX_QUERY_COORDINATE, MAX_SIGHT_ON_PLANET};
use crate::path::{InfiniteMap, PathMap};
use crate::{CellId, NONE, Result, memory, threads};

/// Finds the cells that a cell sees, and keeps its buffers from one call to the next.
///
/// A cell is seen if its center is in range and [seen](PathMap::sees) from the viewer's, so two open
/// cells see each other or neither does. A wall is also seen if the middle of one of its sides is.
///
/// ```
/// use quadrille::path::{Neighbors, PathMap, Sight, Step, View};
///
/// let mut map = PathMap::squares(5, 1, Neighbors::Four, Step::One)?;
/// map.set_wall(2, true)?;
/// let mut seen = Sight::new().cells(&map, 0, 10.0, View::default())?.to_vec();
/// seen.sort();
/// assert_eq!(seen, [0, 1, 2]);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Sight {
    shadows: Shadows,
    finite: Lists<u32>,
    endless: Lists<CellId>,
}

/// A cell in range.
#[derive(Debug, Clone, Copy)]
struct Target<Cell> {
    /// Its center, counted from the viewer's.
    point: DVec2,
    cell: Cell,
    /// Its number among the shadows' walls, or [`NONE`].
    wall: u32,
}

#[derive(Debug)]
struct Lists<Cell> {
    open: Vec<Target<Cell>>,
    walls: Vec<Target<Cell>>,
    /// Those that are halfway round a world that wraps, and so have two copies that are as near.
    halfway: Vec<Target<Cell>>,
    seen: Vec<Cell>,
    /// For each of those, whether it is above the hills.
    above: Vec<bool>,
}

impl<Cell> Default for Lists<Cell> {
    fn default() -> Self {
        let (open, walls, halfway, seen, above) = Default::default();
        Self { open, walls, halfway, seen, above }
    }
}

impl Sight {
    /// It allocates nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cells that `from` sees, once each and in no particular order. It sees itself, and it may be
    /// a wall, as a tower is.
    ///
    /// `range` is the most distance between centers, as seen from above. It may be infinite.
    pub fn cells(&mut self, map: &PathMap, from: u32, range: f64, view: View) -> Result<&[u32]> {
        self.finite.find(&mut self.shadows, &Finite::new(map, view.border)?, from, range, view)
    }

    /// As [`cells`](Self::cells), on any grid. The sea hides nothing.
    pub fn cells_infinite(
        &mut self,
        map: &InfiniteMap,
        from: CellId,
        range: f64,
        view: View,
    ) -> Result<&[CellId]> {
        self.endless.find(&mut self.shadows, &Endless::new(map, view.border), from, range, view)
    }
}

impl<Cell: Copy + Ord + Send + Sync> Lists<Cell> {
    fn find(
        &mut self,
        shadows: &mut Shadows,
        scene: &impl Scene<Cell = Cell>,
        from: Cell,
        range: f64,
        view: View,
    ) -> Result<&[Cell]> {
        ensure!(range >= 0.0, "the range is {range:?}; it must be 0 or more");
        let (heights, center) = (view.heights()?, scene.center(from)?);
        self.gather(shadows, scene, (from, center), range)?;
        shadows.cast(self.open.len() + self.walls.len())?;
        self.sift(shadows, from, |cell| clears_walls(scene, [center, scene.center(cell)?]))?;
        if let Some(heights) = heights {
            let foot = scene.foot(from)?;
            self.retain(|cell| {
                Ok(cell == from
                    || clears_ground(scene, [foot, scene.foot(cell)?], heights, view.blocks)?)
            })?;
        }
        Ok(&self.seen)
    }

    /// Lists the cells in range but the viewer's, and gives `shadows` the walls that may hide them.
    fn gather<S: Scene<Cell = Cell>>(
        &mut self,
        shadows: &mut Shadows,
        scene: &S,
        (from, center): (Cell, DVec3),
        range: f64,
    ) -> Result<()> {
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
        let zone = match (half + wide).min(DVec2::splat(range)).extend(0.0) {
            reach if reach.truncate().min_element() < range => {
                Zone::Box(center - reach, center + reach)
            }
            _ => Zone::Circle(center, range),
        };
        scene.check(zone)?;

        shadows.begin([graze / 2.0, wide]);
        [&mut self.open, &mut self.walls, &mut self.halfway].into_iter().for_each(Vec::clear);
        let (lens, mut room) = (Lens::new(scene.globe(), center, center), Ok(()));
        let mut keep = |done: Result<()>| {
            if done.is_err() {
                room = done;
            }
        };
        scene.near(
            zone,
            wide,
            #[inline(always)]
            |sheet: &S::Sheet, index| {
                sheet.fences(index, |side| {
                    let ends = sheet.side(index, side).map(|end| lens.show(end));
                    keep(shadows.add(ends.into_iter()).map(drop));
                });
                let cell = sheet.id(index);
                if cell == from {
                    return;
                }
                let point = lens.show(sheet.offset() + sheet.center(index).as_dvec3());
                let mut target = Target { point, cell, wall: NONE };
                if sheet.is_wall(index) {
                    let vertices = sheet.mesh().cells.of(index).iter();
                    let outline = vertices.map(|&vertex| lens.show(sheet.vertex(vertex)));
                    keep(shadows.add(outline).map(|wall| target.wall = wall));
                }
                if point.length_squared() <= shown * shown {
                    if point.abs().cmplt(half - wide).all() {
                        let list =
                            if target.wall == NONE { &mut self.open } else { &mut self.walls };
                        keep(memory::push(list, target));
                    } else if point.abs().cmple(half + wide).all() {
                        keep(memory::push(&mut self.halfway, target));
                    }
                }
            },
        )?;
        room
    }

    /// Lists the cells that no wall hides. `exactly` decides where rounding might.
    fn sift(
        &mut self,
        shadows: &Shadows,
        from: Cell,
        exactly: impl Fn(Cell) -> Result<bool>,
    ) -> Result<()> {
        let Self { open, walls, halfway, seen, .. } = self;
        seen.clear();
        memory::resize(seen, 1 + open.len() + walls.len() + halfway.len(), from)?;
        // Seen and hidden cells follow each other at random, so this has no branch.
        let (mut count, mut unsure) = (1, 0);
        for at in 0..open.len() {
            let target = open[at];
            let [clear, hidden] = shadows.glance(target.point);
            (seen[count], open[unsure]) = (target.cell, target);
            count += usize::from(clear);
            unsure += usize::from(!clear & !hidden);
        }
        seen.truncate(count);

        let by_side = |wall| wall != NONE && shadows.shows_a_side(wall);
        let facing = walls.iter().filter(|target| shadows.may_show(target.wall));
        for &Target { point, cell, wall } in open[..unsure].iter().chain(facing) {
            let verdict = shadows.look(point, wall);
            if verdict == Verdict::Seen
                || by_side(wall)
                || verdict == Verdict::Doubtful && exactly(cell)?
            {
                seen.push(cell);
            }
        }
        halfway.sort_unstable_by_key(|target| target.cell);
        for copies in halfway.chunk_by(|a, b| a.cell == b.cell) {
            if copies.iter().any(|copy| by_side(copy.wall)) || exactly(copies[0].cell)? {
                seen.push(copies[0].cell);
            }
        }
        Ok(())
    }

    /// Keeps the seen cells that pass a slow test, which runs on all threads.
    fn retain(&mut self, test: impl Fn(Cell) -> Result<bool> + Sync) -> Result<()> {
        memory::resize(&mut self.above, self.seen.len(), false)?;
        threads::for_each(
            self.above.chunks_mut(JOB).zip(self.seen.chunks(JOB)),
            |(above, cells)| {
                above
                    .iter_mut()
                    .zip(cells)
                    .try_for_each(|(above, &cell)| test(cell).map(|is| *above = is))
            },
        )?;
        let mut above = self.above.iter();
        self.seen.retain(|_| above.next() == Some(&true));
        Ok(())
    }
}
