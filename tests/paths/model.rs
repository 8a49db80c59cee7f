//! Random maps, each beside a plain model of it that shares no code with the searches.

use quadrille::glam::{DVec2, DVec3, Vec3};
use quadrille::grid::{OrganicGrid, SquareGrid, TriangleGrid};
use quadrille::path::{Neighbors, PathMap, Search, Step};
use quadrille::{Chunk, Mesh, Random};

use crate::regular::Drawn;
use crate::steps::Steps;

pub const PARTIAL: Search = Search { partial: true, ..Search::DEFAULT };

pub struct Model {
    pub map: PathMap,
    /// Of a map of squares too.
    pub mesh: Mesh,
    pub walls: Vec<bool>,
    pub costs: Vec<f32>,
    pub random: Random,
    /// The size of a world that wraps; infinite along an axis that does not.
    pub period: DVec2,
    pub centers: Vec<DVec3>,
    pub adjacent: Vec<Vec<u32>>,
    step: Step,
    diagonals: bool,
    /// Costs run from 2 to the power of minus this to 2 to the power of this.
    spread: f32,
}

impl Model {
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let step = [Step::Distance, Step::Distance, Step::One][random.below(3) as usize];
        let [columns, rows] = [(); 2].map(|()| {
            let most = [3, 20, 20, 90][random.below(4) as usize];
            1 + random.below(most)
        });
        let squares = |positions: &mut dyn FnMut(u32, u32) -> Vec3| {
            let points = (0..=rows)
                .flat_map(|y| (0..=columns).map(move |x| (x, y)))
                .map(|(x, y)| positions(x, y));
            let first = (0..rows * columns).map(|cell| cell + cell / columns);
            Mesh::from_cells(
                points.collect(),
                first.map(|v| [v, v + columns + 1, v + columns + 2, v + 1]),
            )
            .unwrap()
        };
        let organic = || OrganicGrid::new(seed).region(Chunk::ORIGIN, seed as u32 % 2).unwrap();
        let kind = random.below(20);
        let regular = (kind >= 10).then(|| Drawn::new(&mut random, columns, rows));
        let mesh = match kind {
            10.. => regular.as_ref().unwrap().grid.mesh().unwrap(),
            0 => organic(),
            1 => organic().dual().unwrap(),
            2 => TriangleGrid::rectangle(columns, rows, 0.01).unwrap().mesh().unwrap(),
            3 => SquareGrid::rectangle(columns, rows, 30.0).unwrap().mesh().unwrap(),
            // Hilly triangles, some of them thin.
            4 => squares(&mut |x, y| {
                Vec3::new(
                    x as f32 + 0.45 * random.unit(),
                    0.45 * random.unit() - y as f32,
                    random.unit(),
                )
            })
            .triangulate()
            .unwrap(),
            _ => squares(&mut |x, y| Vec3::new(x as f32, -(y as f32), 0.0)),
        };
        // Four squares round a world, the opposite one would pass for a diagonal in `neighbors`.
        let roomy = mesh.cells().of(0).len() == 4 && columns != 4 && rows != 4;
        let diagonals = (6..10).contains(&kind) || (kind > 12 && roomy);
        let map = match (kind, &regular) {
            (..5 | 10, _) => PathMap::new(&mesh, step),
            (_, Some(drawn)) if diagonals => PathMap::regular_with_diagonals(&drawn.grid, step),
            (_, Some(drawn)) => PathMap::regular(&drawn.grid, step),
            (5, _) => PathMap::squares(columns, rows, Neighbors::Four, step),
            _ => PathMap::squares(columns, rows, Neighbors::Eight, step),
        };
        let spread = [0.0, 0.0, 0.0, 1.0, 4.0, 12.0][random.below(6) as usize];
        let share = [0.0, 0.03, 0.15, 0.3, 0.45][random.below(5) as usize];
        let walls = (0..mesh.cell_count()).map(|_| random.unit() < share).collect();
        let rounded = mesh.centers().unwrap().into_iter().map(Vec3::as_dvec3).collect();
        let (centers, adjacent, period) = match regular {
            Some(drawn) if kind == 10 => (rounded, drawn.adjacent, drawn.period),
            Some(drawn) => (drawn.centers, drawn.adjacent, drawn.period),
            None => (
                rounded,
                mesh.adjacency().unwrap().iter().map(Vec::from).collect(),
                DVec2::INFINITY,
            ),
        };
        let mut model = Self {
            map: map.unwrap(),
            mesh,
            walls,
            costs: Vec::new(),
            random,
            period,
            centers,
            adjacent,
            step,
            diagonals,
            spread,
        };
        let base = [1.0, 1.0, 0.1, 7.0][model.random.below(4) as usize];
        model.costs = (0..model.walls.len()).map(|_| base * model.any_cost()).collect();
        model.map.set_walls(&model.walls).unwrap();
        model.map.set_costs(&model.costs).unwrap();
        model
    }

    /// The first from a seed on that is small enough to try every edit on.
    pub fn small(seed: u32) -> Self {
        (seed.into()..).map(Self::new).find(|model| model.walls.len() < 500).unwrap()
    }

    fn any_cost(&mut self) -> f32 {
        (self.spread * (2.0 * self.random.unit() - 1.0)).exp2()
    }

    pub fn any_cell(&mut self) -> u32 {
        self.random.below(self.walls.len() as u32)
    }

    pub fn some_cells(&mut self) -> Vec<u32> {
        (0..=self.random.below(3)).map(|_| self.any_cell()).collect()
    }

    /// Adds or opens a wall, or changes a cost.
    pub fn change(&mut self) {
        let cell = self.any_cell();
        if self.spread > 0.0 && self.random.below(2) == 0 {
            self.costs[cell as usize] = self.any_cost();
            self.map.set_cost(cell, self.costs[cell as usize]).unwrap();
        } else {
            self.walls[cell as usize] ^= true;
            self.map.set_wall(cell, self.walls[cell as usize]).unwrap();
        }
    }

    pub fn distance(&self, from: u32, to: u32) -> f64 {
        let apart = (self.centers[from as usize] - self.centers[to as usize]).abs();
        apart.min(self.period.extend(f64::INFINITY) - apart).length()
    }

    pub fn neighbors(&self, cell: u32) -> Vec<u32> {
        let open = |cell: u32| {
            self.adjacent[cell as usize]
                .iter()
                .copied()
                .filter(|&other| !self.walls[other as usize])
        };
        let mut all: Vec<_> = open(cell).collect();
        if self.diagonals {
            // A square is a legal diagonal exactly if two open neighbors both touch it.
            let mut beyond: Vec<_> =
                open(cell).flat_map(open).filter(|&other| other != cell).collect();
            beyond.sort_unstable();
            all.extend(beyond.windows(2).filter(|two| two[0] == two[1]).map(|two| two[0]));
        }
        all
    }

    pub fn step_cost(&self, from: u32, to: u32) -> f64 {
        let length = if self.step == Step::One { 1.0 } else { self.distance(from, to) };
        length * f64::from(self.costs[to as usize])
    }

    /// The cost of a path, which must be legal.
    #[track_caller]
    pub fn walk(&self, cells: &[u32]) -> f64 {
        assert!(!self.walls[cells[0] as usize]);
        assert!(
            cells.windows(2).all(|step| self.neighbors(step[0]).contains(&step[1])),
            "{cells:?}"
        );
        cells.windows(2).map(|step| self.step_cost(step[0], step[1])).sum()
    }

    pub fn costs_from(&self, start: u32) -> Vec<f64> {
        self.steps().costs(&[start], &self.walls)
    }

    pub fn costs_to(&self, goals: &[u32]) -> Vec<f64> {
        self.steps().reversed().costs(goals, &self.walls)
    }

    fn steps(&self) -> Steps {
        let mut steps = Steps::new(self.walls.len());
        for from in (0..self.walls.len() as u32).filter(|&cell| !self.walls[cell as usize]) {
            self.neighbors(from)
                .into_iter()
                .for_each(|to| steps.add(from, to, self.step_cost(from, to)));
        }
        steps
    }
}

/// Lengths are kept as `f32`, so costs agree to its precision.
#[track_caller]
pub fn assert_close(ours: f64, right: f64) {
    assert!(ours == right || (ours / right - 1.0).abs() < 3e-7, "{ours} is not {right}");
}

/// Squares from rows of text, where `#` is a wall.
pub fn drawn(rows: &[&str], neighbors: Neighbors) -> PathMap {
    let mut map =
        PathMap::squares(rows[0].len() as u32, rows.len() as u32, neighbors, Step::Distance)
            .unwrap();
    map.set_walls(&rows.concat().bytes().map(|tile| tile == b'#').collect::<Vec<_>>()).unwrap();
    map
}
