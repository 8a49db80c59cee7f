//! Building on the cells of a grid, where a tower is a wall.

pub use crate::path::Site;
use crate::path::{PathMap, Searcher};
use crate::{Result, memory};

impl Site {
    /// Whether `cell` is free, and whether building there would cut the route from one of `spawns`
    /// to the `goals`. Mark the cell of each tower as a wall of the map.
    ///
    /// ```
    /// use quadrille::path::{Neighbors, PathMap, Searcher, Step};
    /// use quadrille::placement::Site;
    ///
    /// let (mut map, mut searcher) = (PathMap::squares(3, 2, Neighbors::Four, Step::One)?, Searcher::new());
    /// assert_eq!(Site::of(&map, &mut searcher, &[0], &[2], 4)?, Site::Free);
    /// map.set_wall(4, true)?;
    /// assert_eq!(Site::of(&map, &mut searcher, &[0], &[2], 4)?, Site::Occupied);
    /// assert_eq!(Site::of(&map, &mut searcher, &[0], &[2], 1)?, Site::CutsRoute);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn of(
        map: &PathMap,
        searcher: &mut Searcher,
        spawns: &[u32],
        goals: &[u32],
        cell: u32,
    ) -> Result<Self> {
        searcher.footprint(map, spawns, goals, &[cell])
    }

    /// The answer of [`of`](Self::of) for every cell, in linear time.
    pub fn of_every_cell(map: &PathMap, spawns: &[u32], goals: &[u32]) -> Result<Vec<Self>> {
        let cuts = map.cuts(spawns, goals)?;
        memory::collect(map.walls().iter().zip(cuts).map(|(&wall, cuts)| Self::new(wall, cuts)))
    }

    fn new(wall: bool, cuts: bool) -> Self {
        match (wall, cuts) {
            (true, _) => Self::Occupied,
            (false, true) => Self::CutsRoute,
            (false, false) => Self::Free,
        }
    }
}
