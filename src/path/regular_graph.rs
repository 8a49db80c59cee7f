//! A regular grid as a graph, with no mesh behind it.
//!
//! The numbers of a cell's neighbors differ from its own by amounts that it shares with many others.
//! So a cell holds only its class and which neighbors are open, and a join costs a search nothing.

use arrayvec::ArrayVec;
use glam::{IVec2, Vec3, ivec2};

use super::directions::{ANY, DIRECTIONS, directions};
use super::graph::{Graph, Travel};
use super::step::Step;
use super::turns::{self, HEX_SIDES, Neighborhood, Turns};
use crate::grid::RegularGrid;
use crate::mesh::shortest;
use crate::source::Ruler;
use crate::{Result, memory};

/// The offset of a neighbor that the grid does not have.
const MISSING: i32 = i32::MIN;

/// What cells have in common that are as near the border, and odd or even alike.
#[derive(Debug, Clone, Copy)]
struct Class {
    offsets: [i32; 8],
    lengths: [f32; 8],
    /// A bit for each direction that has a neighbor.
    present: u8,
}

#[derive(Debug)]
pub(super) struct RegularGraph {
    pub grid: Box<RegularGrid>,
    /// For each cell, a bit for each direction in which its neighbor is open, and its class above those.
    cells: Vec<u32>,
    classes: Vec<Class>,
    /// Of a rectangle; 0 for a hexagon.
    columns: u32,
    /// The first cell of each row of a hexagon, and its coordinates. A class's row is `class / 8`.
    rows: Vec<(u32, IVec2)>,
    turns: Box<[Turns; 2]>,
    kind: Neighborhood,
    ruler: Ruler,
    step: Step,
    pub usual_length: f64,
    /// The least distance between the centers of neighbors.
    pub least_run: f64,
}

impl RegularGraph {
    /// With no walls. The grid must be within the limit of a map's cells.
    pub fn new(grid: &RegularGrid, diagonals: bool, step: Step) -> Result<Self> {
        let kind = match grid.corners_per_cell() {
            6 => Neighborhood::Hexes,
            _ if diagonals => Neighborhood::Diagonals,
            _ => Neighborhood::Edges,
        };
        let length = |to| f64::from(step.length(grid.span(IVec2::ZERO, to)) as f32);
        let across: ArrayVec<IVec2, 6> = grid.unwrapped().across(IVec2::ZERO).collect();
        let runs = across.iter().map(|&to| grid.span(IVec2::ZERO, to));
        let sides: ArrayVec<f64, 6> = across.iter().copied().map(length).collect();
        let stretched = sides.iter().any(|&side| side != sides[0]);
        let mut graph = Self {
            grid: Box::new(*grid),
            cells: memory::with_capacity(grid.cell_count())?,
            classes: Vec::new(),
            columns: grid.size().map_or(0, |[columns, _]| columns),
            rows: Vec::new(),
            turns: Box::new(turns::tables(kind, stretched, step == Step::Distance)),
            kind,
            ruler: Ruler::new(grid, diagonals, length),
            step,
            usual_length: sides.iter().sum::<f64>() / sides.len() as f64,
            least_run: runs.fold(f64::INFINITY, f64::min),
        };
        for (y, row) in grid.rows() {
            graph.add_row(y, row)?;
        }
        Ok(graph)
    }

    fn add_row(&mut self, y: i32, row: std::ops::Range<i32>) -> Result<()> {
        let row_kind = match self.grid.size() {
            Some([_, rows]) => {
                y as u32 & 1 | u32::from(y == 0) << 1 | u32::from(y as u32 + 1 == rows) << 2
            }
            None => {
                memory::push(&mut self.rows, (self.cells.len() as u32, ivec2(row.start, y)))?;
                self.rows.len() as u32 - 1
            }
        };
        let unknown = Class { offsets: [MISSING; 8], lengths: [0.0; 8], present: 0 };
        let count = self.classes.len().max(8 * row_kind as usize + 8);
        memory::resize(&mut self.classes, count, unknown)?;
        for x in row.clone() {
            // Three bits tell whether the column is odd, first or last, and those above tell the row's kind.
            let class = row_kind << 3
                | x as u32 & 1
                | u32::from(x == row.start) << 1
                | u32::from(x + 1 == row.end) << 2;
            if self.classes[class as usize].present == 0 {
                self.classes[class as usize] = self.classify(ivec2(x, y), unknown);
            }
            self.cells.push(class << 8 | u32::from(self.classes[class as usize].present));
        }
        Ok(())
    }

    /// Fills in the class of the next cell, which lies at `place`.
    #[cold]
    fn classify(&self, place: IVec2, mut class: Class) -> Class {
        let across: ArrayVec<IVec2, 8> = self.grid.unwrapped().across(place).collect();
        let near = match self.kind {
            Neighborhood::Edges => across,
            Neighborhood::Hexes => HEX_SIDES.iter().map(|&side| across[side]).collect(),
            Neighborhood::Diagonals => DIRECTIONS.map(|step| place + IVec2::from(step)).into(),
        };
        for (direction, &other) in near.iter().enumerate() {
            if let Some(index) = self.grid.index(other) {
                class.offsets[direction] = index as i32 - self.cells.len() as i32;
                class.lengths[direction] = self.step.length(self.grid.span(place, other)) as f32;
                class.present |= 1 << direction;
            }
        }
        class
    }

    /// A cell's class, and its open neighbors.
    #[inline(always)]
    fn read(&self, cell: u32) -> (&Class, u8) {
        let word = self.cells[cell as usize];
        (&self.classes[word as usize >> 8], word as u8)
    }

    /// The coordinates of a cell.
    #[inline(always)]
    pub fn place(&self, cell: u32) -> IVec2 {
        if self.columns == 0 {
            let (first, place) = self.rows[self.cells[cell as usize] as usize >> 11];
            return place + ivec2((cell - first) as i32, 0);
        }
        ivec2((cell % self.columns) as i32, (cell / self.columns) as i32)
    }

    /// The length of a step between neighbors.
    #[inline]
    pub fn length(&self, from: u32, to: u32) -> f64 {
        let (class, _) = self.read(from);
        class
            .lengths
            .get(class.direction(to as i32 - from as i32))
            .map_or(f64::INFINITY, |&length| length.into())
    }

    /// Brings what `cell` knows of its neighbors in line with `walls`.
    #[inline]
    fn look_round(&mut self, cell: u32, walls: &[bool]) {
        let (class, _) = self.read(cell);
        let is_open =
            |direction: usize| !walls[cell.wrapping_add_signed(class.offsets[direction]) as usize];
        let open = directions(class.present)
            .fold(0, |open, direction| open | u32::from(is_open(direction)) << direction);
        let word = &mut self.cells[cell as usize];
        *word = *word & !255 | open;
    }

    #[inline]
    pub fn center(&self, cell: u32) -> Vec3 {
        self.grid.center(self.place(cell)).extend(0.0)
    }

    pub fn wall_changed(&mut self, cell: u32, walls: &[bool]) {
        let class = *self.read(cell).0;
        for direction in directions(class.present) {
            self.look_round(cell.wrapping_add_signed(class.offsets[direction]), walls);
        }
    }

    pub fn walls_changed(&mut self, walls: &[bool]) {
        (0..walls.len() as u32).for_each(|cell| self.look_round(cell, walls));
    }
}

impl Class {
    /// The direction with this offset, or [`ANY`]. It compares all at once, with no branch.
    #[inline(always)]
    fn direction(&self, offset: i32) -> usize {
        let found = (0..8).fold(0u32, |found, direction| {
            found | u32::from(self.offsets[direction] == offset) << direction
        });
        (found | 1 << ANY).trailing_zeros() as usize
    }
}

impl Graph for RegularGraph {
    #[inline(always)]
    fn steps(
        &self,
        _: Travel,
        cell: u32,
        parent: u32,
        uniform: bool,
        mut visit: impl FnMut(u32, f64),
    ) {
        let (class, open) = self.read(cell);
        let back = class.direction(parent as i32 - cell as i32);
        for direction in directions(self.turns[usize::from(uniform)][back][usize::from(open)]) {
            visit(
                cell.wrapping_add_signed(class.offsets[direction]),
                class.lengths[direction].into(),
            );
        }
    }

    #[inline(always)]
    fn prefetch_steps(&self, cell: u32) {
        memory::prefetch(&self.cells, cell as usize);
    }

    #[inline(always)]
    fn beside(&self, cell: u32, mut visit: impl FnMut(u32)) {
        let (class, open) = self.read(cell);
        for direction in
            directions(if self.kind == Neighborhood::Diagonals { open & 15 } else { open })
        {
            visit(cell.wrapping_add_signed(class.offsets[direction]));
        }
    }

    #[inline]
    fn around(&self, cell: u32, visit: impl FnMut(u32)) {
        let (class, _) = self.read(cell);
        directions(class.present)
            .map(|direction| cell.wrapping_add_signed(class.offsets[direction]))
            .for_each(visit);
    }

    #[inline]
    fn bound(&self, goal: u32) -> impl Fn(u32) -> f64 {
        let length = self.ruler.to(self.place(goal));
        #[inline(always)]
        move |cell| length(self.place(cell))
    }

    #[inline]
    fn flanks(&self, from: u32, to: u32) -> Option<[u32; 2]> {
        let (class, _) = self.read(from);
        let direction = class.direction(to as i32 - from as i32);
        (self.kind == Neighborhood::Diagonals && (4..8).contains(&direction)).then(|| {
            [direction, direction + 1].map(|side| from.wrapping_add_signed(class.offsets[side % 4]))
        })
    }

    fn gap(&self, goal: u32) -> impl Fn(u32) -> f64 {
        let (goal, period) = (self.grid.exact_center(self.place(goal)), self.grid.period());
        // Rounded, so that cells that are equally near tie.
        move |cell| {
            (shortest(self.grid.exact_center(self.place(cell)) - goal, period).length() as f32)
                .into()
        }
    }
}
