//! The cells that a cell sees.

use super::border::sides_of;
use super::gather::Gathered;
use super::grid_scene::GridScene;
use super::line::{JOB, clears_ground, clears_walls};
use super::map_scene::MapScene;
use super::options::View;
use super::scene::{Scene, Sheet};
use super::shadows::{Shadows, Verdict};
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
    finite: Gathered<u32>,
    endless: Gathered<CellId>,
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
        self.finite.find(&mut self.shadows, &MapScene::new(map, view.border)?, from, range, view)
    }

    /// As [`cells`](Self::cells), on any grid. The sea hides nothing.
    pub fn cells_infinite(
        &mut self,
        map: &InfiniteMap,
        from: CellId,
        range: f64,
        view: View,
    ) -> Result<&[CellId]> {
        self.endless.find(&mut self.shadows, &GridScene::new(map, view.border)?, from, range, view)
    }
}

impl<Cell: Copy + Ord + Send + Sync> Gathered<Cell> {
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
        if let Some(sheet) = scene.stories() {
            self.look_at_each(scene, sheet, from, range, heights)?;
        } else {
            self.gather(shadows, scene, (from, center), range)?;
            self.sift(shadows, |cell| {
                clears_walls(scene, [center, scene.center(cell)?], None, NONE)
            })?;
        }
        if let Some(heights) = heights {
            let foot = scene.foot(from)?;
            retain(&mut self.seen, &mut self.passes, |cell| {
                Ok(cell == from
                    || clears_ground(scene, [foot, scene.foot(cell)?], heights, view.blocks)?)
            })?;
        }
        Ok(&self.seen)
    }

    /// Adds the unsure cells that no wall hides. `exactly` decides where rounding might.
    fn sift(&mut self, shadows: &Shadows, exactly: impl Fn(Cell) -> Result<bool>) -> Result<()> {
        let Gathered { seen, unsure, halfway, .. } = self;
        memory::reserve(seen, unsure.len() + halfway.len())?;
        // A wall also shows if the middle of one of its sides does.
        let by_side = |wall| wall != NONE && shadows.shows_a_side(wall);
        for target in unsure.iter().filter(|target| shadows.may_show(target.wall)) {
            let verdict = shadows.look(target.point, target.wall);
            if verdict == Verdict::Seen
                || by_side(target.wall)
                || verdict == Verdict::Doubtful && exactly(target.cell)?
            {
                seen.push(target.cell);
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

    /// Lists the cells that no wall or floor hides, by a line to each: shadows know of no stories.
    fn look_at_each<S: Scene<Cell = Cell>>(
        &mut self,
        scene: &S,
        sheet: &S::Sheet,
        from: Cell,
        range: f64,
        heights: Option<[f64; 2]>,
    ) -> Result<()> {
        let (start, mut cells) = (scene.foot(from)?, Vec::new());
        let (place, reach) = (start.truncate(), range + scene.graze(start));
        for cell in 0..sheet.mesh().cell_count() as u32 {
            if sheet.center(cell).truncate().as_dvec2().distance(place) <= reach {
                memory::push(&mut cells, cell)?;
            }
        }
        retain(&mut cells, &mut self.passes, |cell| {
            let id = sheet.id(cell);
            let clears = |end, aim| clears_walls(scene, [start, end], heights, aim);
            let mut seen = id == from || clears(scene.foot(id)?, NONE)?;
            for [a, b] in sides_of(sheet.mesh(), cell).filter(|_| sheet.is_wall(cell)) {
                seen = seen || clears(sheet.vertex(a).midpoint(sheet.vertex(b)), cell)?;
            }
            Ok(seen)
        })?;
        self.seen.clear();
        cells.into_iter().try_for_each(|cell| memory::push(&mut self.seen, sheet.id(cell)))
    }
}

/// Keeps the cells that pass a slow test, which runs on all threads.
fn retain<Cell: Copy + Sync>(
    cells: &mut Vec<Cell>,
    passes: &mut Vec<bool>,
    test: impl Fn(Cell) -> Result<bool> + Sync,
) -> Result<()> {
    memory::resize(passes, cells.len(), false)?;
    threads::for_each(passes.chunks_mut(JOB).zip(cells.chunks(JOB)), |(passes, cells)| {
        let mut answers = passes.iter_mut().zip(cells);
        answers.try_for_each(|(passes, &cell)| test(cell).map(|is| *passes = is))
    })?;
    let mut passes = passes.iter();
    cells.retain(|_| passes.next() == Some(&true));
    Ok(())
}
