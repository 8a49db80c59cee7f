//! The cells of a finite map.

use glam::{DVec2, DVec3};

use super::carved::{Carved, MeshCells};
use super::cells::{Cells, Key, Neighbor};
use super::meshes;
use super::plan::Plan;
use super::plots::{Plot, Plots};
use crate::path::PathMap;
use crate::{CellId, Mesh, Result, memory};

/// A map as routes see it. Squares need no mesh, and a plot of them is named by its first.
pub(super) struct MapCells<'a> {
    map: &'a PathMap,
    plan: Plan,
    outlines: Outlines<'a>,
}

enum Outlines<'a> {
    Mesh(&'a Mesh),
    Squares([u32; 2], Option<&'a Plots>),
}

impl<'a> MapCells<'a> {
    pub fn new(map: &'a PathMap, plots: Option<&'a Plots>) -> Result<Self> {
        let is_plain = |_: &f64| map.given_heights().is_none();
        if let Some(size @ [columns, rows]) = map.size() {
            let slack = 1e-10 * f64::from(columns.max(rows));
            let plan = Plan {
                globe: None,
                period: DVec2::ZERO,
                level: Some(0.0).filter(is_plain),
                has_stories: false,
                slack,
            };
            return Ok(Self { map, plan, outlines: Outlines::Squares(size, plots) });
        }
        let mesh = map.mesh()?;
        let plan = meshes::plan_of(mesh, map.globe()?)?;
        Ok(Self {
            map,
            plan: Plan { level: plan.level.filter(is_plain), ..plan },
            outlines: Outlines::Mesh(mesh),
        })
    }

    /// The plots of a map of squares: ground where nothing but distance matters.
    pub fn plots(map: &PathMap) -> Result<Option<Plots>> {
        let Some(size @ [columns, _]) = map.size().filter(|_| map.given_heights().is_none()) else {
            return Ok(None);
        };
        let plain = |cell: u32| {
            let same = |other: u32| {
                map.walls.get(other as usize) != Some(&false)
                    || map.costs.of(other) == map.costs.of(cell)
            };
            let beside =
                [cell.wrapping_sub(1), cell + 1, cell.wrapping_sub(columns), cell + columns];
            !map.walls[cell as usize] && !map.has_edges(cell) && beside.into_iter().all(same)
        };
        Plots::new(size, plain).map(Some)
    }

    /// The key of what a cell is a part of.
    pub fn key(&self, cell: u32) -> Key {
        match self.outlines {
            Outlines::Mesh(_) => cell.into(),
            Outlines::Squares([columns, _], plots) => {
                let [[left, top], _] = plot(columns, plots, cell);
                (top * columns + left).into()
            }
        }
    }

    /// The cells, parted where things stand on them, if any do.
    pub fn carved(&self) -> Result<Option<Carved<'_>>> {
        let Outlines::Mesh(mesh) = self.outlines else { return Ok(None) };
        Carved::new(self, mesh)
    }

    fn step(&self, from: u32, to: u32, neighbors: &mut Vec<Neighbor>) -> Result<()> {
        let key = self.key(to);
        if neighbors.last().is_some_and(|last| last.key == key) {
            return Ok(());
        }
        self.neighbor(from, to, key)?.map_or(Ok(()), |neighbor| memory::push(neighbors, neighbor))
    }
}

impl MeshCells for MapCells<'_> {
    fn id(&self, cell: u32) -> CellId {
        Key::from(cell).cell
    }

    fn index(&self, cell: CellId) -> Result<u32> {
        Ok(cell.index)
    }

    #[inline]
    fn neighbor(&self, from: u32, to: u32, key: Key) -> Result<Option<Neighbor>> {
        let map = self.map;
        let neighbor = || Neighbor::new(key, map.toll(from, to), || map.toll(to, from));
        Ok(if map.walls[to as usize] { None } else { neighbor() })
    }

    fn raise(&self, cell: u32, points: &mut [DVec3]) {
        if let (Some(heights), None) = (self.map.given_heights(), self.plan.globe) {
            points.iter_mut().for_each(|point| point.z = heights[cell as usize].into());
        }
    }
}

fn plot(columns: u32, plots: Option<&Plots>, cell: u32) -> Plot {
    let joined = plots.and_then(|plots| plots.all.get(plots.of_cell[cell as usize] as usize));
    joined.copied().unwrap_or_else(|| {
        let [x, y] = [cell % columns, cell / columns];
        [[x, y], [x + 1, y + 1]]
    })
}

impl Cells for MapCells<'_> {
    fn plan(&self) -> Plan {
        self.plan
    }

    fn least_cost(&self) -> f64 {
        self.map.costs.least()
    }

    fn near(&self, point: DVec3, keys: &mut Vec<Key>) -> Result<()> {
        let mut add = |cell| match self.key(cell) {
            key if keys.last() == Some(&key) => Ok(()),
            key => memory::push(keys, key),
        };
        match self.outlines {
            Outlines::Mesh(mesh) => meshes::near(mesh, &self.plan, point, add),
            Outlines::Squares([columns, rows], _) => {
                let span = |at: f64, count: u32| {
                    let [first, last] = [-1.0, 1.0].map(|way| (at + way * self.plan.slack) as u32);
                    first..=last.min(count - 1)
                };
                span(-point.y, rows)
                    .try_for_each(|y| span(point.x, columns).try_for_each(|x| add(y * columns + x)))
            }
        }
    }

    fn outline(&self, key: Key, corners: &mut Vec<DVec3>) -> Result<f32> {
        let cell = key.cell.index;
        match self.outlines {
            Outlines::Mesh(mesh) => meshes::place(mesh, mesh.cells.of(cell), DVec3::ZERO, corners)?,
            Outlines::Squares([columns, _], plots) => {
                let [[left, top], [right, bottom]] = plot(columns, plots, cell);
                let outline = [[left, bottom], [right, bottom], [right, top], [left, top]];
                memory::reserve(corners, 4)?;
                corners.extend(outline.map(|[x, y]| DVec3::new(x.into(), 0.0 - f64::from(y), 0.0)));
            }
        }
        self.raise(cell, corners);
        Ok(if self.map.walls[cell as usize] { f32::INFINITY } else { self.map.costs.of(cell) })
    }

    fn triangles(&self, key: Key, corners: &mut Vec<DVec3>) -> Result<()> {
        let mesh = self.map.mesh()?;
        meshes::place(mesh, meshes::triangles(mesh, key.cell.index)?, DVec3::ZERO, corners)?;
        self.raise(key.cell.index, corners);
        Ok(())
    }

    fn neighbors(&self, key: Key, neighbors: &mut Vec<Neighbor>) -> Result<()> {
        let cell = key.cell.index;
        match self.outlines {
            Outlines::Mesh(mesh) => {
                mesh.cells_beside(cell)?.try_for_each(|other| self.step(cell, other, neighbors))
            }
            Outlines::Squares([columns, rows], plots) => {
                let [[left, top], [right, bottom]] = plot(columns, plots, cell);
                let mut step = |[x, y]: [u32; 2], [to_x, to_y]: [u32; 2]| match to_x < columns
                    && to_y < rows
                {
                    true => self.step(y * columns + x, to_y * columns + to_x, neighbors),
                    false => Ok(()),
                };
                (left..right).try_for_each(|x| step([x, top], [x, top.wrapping_sub(1)]))?;
                (left..right).try_for_each(|x| step([x, bottom - 1], [x, bottom]))?;
                (top..bottom).try_for_each(|y| step([left, y], [left.wrapping_sub(1), y]))?;
                (top..bottom).try_for_each(|y| step([right - 1, y], [right, y]))
            }
        }
    }

    fn center(&self, key: Key) -> Result<DVec3> {
        let mut center = [self.map.center(key.cell.index)?.as_dvec3()];
        self.raise(key.cell.index, &mut center);
        Ok(center[0])
    }

    fn links(&self) -> Result<Vec<([Key; 2], f64)>> {
        let links = self.map.links()?.into_iter();
        memory::collect(links.map(|link| ([link.from.into(), link.to.into()], link.cost.into())))
    }
}
