//! Solving a finite set of cells.

use super::cells::Cells;
use super::check::{self as checking, Unplaceable};
use super::conflict::{Conflict, Trouble, Witness};
use super::connect::connect;
use super::graph::{Graph, check_size};
use super::options::{Beyond, Border, Factors, Wishes, set_of};
use super::pick::Picker;
use super::rules::Rules;
use super::search::{Search, steps};
use super::tile::{FIRST_SIDE, check_weight};
use super::wave::Wave;
use super::{bits, order};
use crate::chunks::{Grid, Region, Wrap};
use crate::{Mesh, Result, check, limits, memory};

/// Cells to fill with tiles, and what is asked of them. It can be solved for many seeds, on many threads.
///
/// A *place* is a cell in a layer: `layer * cells + cell`. With one layer it is the cell's index.
#[derive(Debug, Clone)]
pub struct Solver {
    rules: Rules,
    graph: Graph,
    /// The number of each cell's sides.
    sides: Vec<u8>,
    layers: u32,
    /// The cells in a row, on a rectangle.
    columns: Option<u32>,
    border: Border,
    factors: Factors,
    wishes: Wishes<u32>,
    connected: bool,
    budget: u32,
}

impl Solver {
    /// The budget that a solver starts with.
    pub const USUAL_BUDGET: u32 = 200;

    /// Squares, row after row from the top.
    pub fn rectangle(
        rules: &Rules,
        [columns, rows]: [u32; 2],
        wrap: Option<Wrap>,
        layers: u32,
    ) -> Result<Self> {
        ensure!(columns > 0 && rows > 0, "the size is {columns} x {rows}; both must be at least 1");
        check_size(u64::from(columns) * u64::from(rows), layers, rules.0.support.words)?;
        rules.0.with_sides(4)?;
        let cells = Cells::rectangle(columns, rows, wrap.map_or([false; 2], Wrap::axes))?;
        let solver = Self::new(rules, cells, &order::of_rectangle(columns, rows)?, layers)?;
        Ok(Self { columns: Some(columns), ..solver })
    }

    /// The cells of any mesh. Each takes a tile with as many sides as it has.
    pub fn mesh(rules: &Rules, mesh: &Mesh, layers: u32) -> Result<Self> {
        check_size(mesh.cell_count() as u64, layers, rules.0.support.words)?;
        let cells = Cells::of_mesh(mesh, &rules.0)?;
        let centers = memory::collect(mesh.cells.iter().map(|cell| mesh.mean_of(cell).as_dvec3()))?;
        Self::new(rules, cells, &order::of_points(&centers)?, layers)
    }

    /// A region of any grid, with its cells in the order of [its mesh](Grid::mesh). Where the grid
    /// wraps, tiles fit across the rim too.
    pub fn region(rules: &Rules, grid: &Grid, region: Region, layers: u32) -> Result<Self> {
        let (chunks, words) = (grid.chunks(region)?, rules.0.support.words);
        check_size(chunks.len() as u64 * grid.source.least_cells() as u64, layers, words)?;
        let patches = grid.patches(&chunks)?;
        let count: usize = patches.iter().map(|patch| patch.mesh().cell_count()).sum();
        check_size(count as u64, layers, words)?;
        let (cells, mut centers) =
            (Cells::of_patches(&patches, &rules.0)?, memory::with_capacity(count)?);
        for (patch, &chunk) in patches.iter().zip(&chunks) {
            let (mesh, offset) = (patch.mesh(), grid.layout.offset(chunk, chunks[0]));
            centers.extend(mesh.cells.iter().map(|cell| offset + mesh.mean_of(cell).as_dvec3()));
        }
        Self::new(rules, cells, &order::of_points(&centers)?, layers)
    }

    fn new(rules: &Rules, cells: Cells, order: &[u32], layers: u32) -> Result<Self> {
        Ok(Self {
            rules: rules.clone(),
            graph: Graph::new(&cells, order, layers)?,
            sides: cells.sides,
            layers,
            columns: None,
            border: Border::new(rules),
            factors: Factors::default(),
            wishes: Wishes(Default::default()),
            connected: false,
            budget: Self::USUAL_BUDGET,
        })
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of cells times the number of layers.
    pub fn place_count(&self) -> usize {
        self.graph.len()
    }

    /// Puts one variant in a place.
    pub fn pin(&mut self, place: u32, variant: u32) -> Result<()> {
        self.allow(place, [variant])
    }

    /// Leaves a place only these variants, whatever was asked of it before.
    pub fn allow(&mut self, place: u32, variants: impl IntoIterator<Item = u32>) -> Result<()> {
        check::index("place", place, self.graph.len())?;
        self.wishes.allow(place, set_of(&self.rules, variants)?)
    }

    /// Keeps these variants from a place.
    pub fn forbid(&mut self, place: u32, variants: impl IntoIterator<Item = u32>) -> Result<()> {
        check::index("place", place, self.graph.len())?;
        self.wishes.forbid(place, set_of(&self.rules, variants)?)
    }

    /// Makes room first, so that a batch of wishes does not fail half way.
    pub(crate) fn reserve_wishes(&mut self, count: usize) -> Result<()> {
        memory::reserve_table(&mut self.wishes.0, count.min(self.graph.len()))
    }

    /// Forgets what was pinned, allowed or forbidden in a place.
    pub fn release(&mut self, place: u32) -> Result<()> {
        check::index("place", place, self.graph.len())?;
        self.wishes.0.remove(&place);
        Ok(())
    }

    /// Multiplies the weight of some variants by a factor for each place, in place of earlier factors.
    pub fn weigh(
        &mut self,
        variants: impl IntoIterator<Item = u32>,
        factors: &[f32],
    ) -> Result<()> {
        check::one_each("factors", factors.len(), "place", self.graph.len())?;
        factors.iter().try_for_each(|&factor| check_weight(factor))?;
        let variants = set_of(&self.rules, variants)?;
        self.factors.set(self.rules.variants().len(), &variants, memory::copy(factors)?)
    }

    /// Says what lies round the cells.
    pub fn border(&mut self, beyond: Beyond) -> Result<()> {
        self.border.set(&self.rules, FIRST_SIDE, beyond)
    }

    /// Says what lies under the lowest layer.
    pub fn floor(&mut self, beyond: Beyond) -> Result<()> {
        self.border.set(&self.rules, 0, beyond)
    }

    /// Says what lies over the highest layer.
    pub fn ceiling(&mut self, beyond: Beyond) -> Result<()> {
        self.border.set(&self.rules, 1, beyond)
    }

    /// Asks that all the tiles' [ways](super::Tile::way) form one network.
    pub fn connected(&mut self, connected: bool) -> Result<()> {
        ensure!(
            !connected || self.rules.0.ways.iter().any(|ways| !ways.is_empty()),
            "no tile has a way to connect; mark the sides that a way joins"
        );
        self.connected = connected;
        Ok(())
    }

    /// Sets the steps of repair for each place, after which it gives up. Solving a place takes 4 to 10.
    pub fn budget(&mut self, budget: u32) -> Result<()> {
        check_budget(budget).map(|()| self.budget = budget)
    }

    /// The variant in each place, or why none were found. `solve(seed)??` makes that an error too.
    pub fn solve(&self, seed: u64) -> Result<Result<Vec<u32>, Conflict>> {
        let mut wave = self.wave(true)?;
        if wave.settle()?.is_some() {
            return self.explain().map(Err);
        }
        let (picker, steps) =
            (Picker::new(&self.rules.0.lots, &self.factors), steps(self.budget, self.graph.len()));
        let mut search = Search::new(wave, picker, seed)?;
        if let Some(stuck) = search.run(steps)? {
            let trouble =
                if search.has_picked { Trouble::OutOfBudget } else { Trouble::Impossible };
            return self.witness(&search.wave, &search.start).near(trouble, stuck).map(Err);
        }
        let mut variants = memory::collect(search.variants())?;
        if self.connected {
            let (rules, start) = (&*self.rules.0, &search.start);
            if let Some(apart) =
                connect(rules, &self.graph, start, picker, (seed, steps), &mut variants)?
            {
                return self
                    .witness(&search.wave, start)
                    .near(Trouble::Disconnected, apart)
                    .map(Err);
            }
        }
        let mut placed = memory::zeroed(variants.len())?;
        for (&place, variant) in self.graph.places.iter().zip(variants) {
            placed[place as usize] = variant;
        }
        Ok(Ok(placed))
    }

    /// The tiles that can never be placed here, and why. One that fits only where a free border
    /// hides one of its sides is listed too. Pins are left out of account.
    pub fn check(&self) -> Result<Vec<Unplaceable>> {
        let is_free = self.border.0[FIRST_SIDE..] == self.rules.0.outer[FIRST_SIDE..];
        let is_inner = |node: u32| {
            let sides = self.graph.across(node).filter(|&(face, _)| face >= FIRST_SIDE).count();
            !is_free || sides == usize::from(self.sides_at(self.graph.places[node as usize]).0)
        };
        let sets = self.sets(|place, set| {
            self.factors.trim(&self.rules, set, place);
            Ok(())
        })?;
        let wave = Wave::new(&self.rules.0.support, &self.graph, sets)?;
        checking::unplaceable(&self.rules.0, wave, &self.sides, is_inner)
    }

    /// The sides of a place's cell, and its layer.
    #[inline]
    fn sides_at(&self, place: u32) -> (u8, u32) {
        let cells = self.sides.len() as u32;
        let layer = if self.layers == 1 { 0 } else { place / cells };
        (self.sides[(place - layer * cells) as usize], layer)
    }

    /// For each node, the variants with its number of sides that `trim` leaves and that suit the border.
    fn sets(&self, trim: impl Fn(u32, &mut [u64]) -> Result<()>) -> Result<Vec<u64>> {
        let (graph, words) = (&self.graph, self.rules.0.support.words);
        let mut sets = memory::filled((graph.len() + 1) * words, 0)?;
        for ((set, &place), node) in sets.chunks_mut(words).zip(&graph.places).zip(0..) {
            let (sides, layer) = self.sides_at(place);
            bits::unite(set, &self.rules.0.by_sides[usize::from(sides)]);
            self.border.trim_ends(set, layer, self.layers);
            let links = &graph.links(node)[FIRST_SIDE - graph.first_face..][..sides.into()];
            for (link, allowed) in links.iter().zip(&self.border.0[FIRST_SIDE..]) {
                if link.node() as usize == graph.len() {
                    bits::intersect(set, allowed);
                }
            }
            trim(place, set)?;
        }
        Ok(sets)
    }

    /// Without `wishes`, a place that has one may take anything.
    fn wave(&self, wishes: bool) -> Result<Wave<'_>> {
        let sets = self.sets(|place, set| {
            match self.wishes.0.get(&place) {
                Some(wish) if wishes => wish.trim(&self.rules, &self.factors, set, place)?,
                Some(_) => {}
                None => self.factors.trim(&self.rules, set, place),
            }
            Ok(())
        })?;
        Wave::new(&self.rules.0.support, &self.graph, sets)
    }

    /// Adds the wishes one by one until a node is left nothing, and traces which of them led there.
    fn explain(&self) -> Result<Conflict> {
        let (mut wave, wished) = (self.wave(false)?, self.wave(true)?);
        let (mut emptied, mut causes) = (wave.settle()?, Vec::new());
        for (place, node) in self.graph.places.iter().zip(0..) {
            if emptied.is_none() && self.wishes.0.contains_key(place) {
                emptied = wave.narrow(node, |word| wished.set(node)[word])?;
                wave.causes().try_for_each(|cause| memory::push(&mut causes, cause))?;
            }
        }
        self.witness(&wave, &wished.sets).traced(emptied.unwrap_or(0), &causes)
    }

    fn witness<'a>(&'a self, wave: &'a Wave, start: &'a [u64]) -> Witness<'a> {
        let (rules, wishes, cells) = (&*self.rules.0, &self.wishes, self.sides.len() as u32);
        Witness { rules, wave, start, wishes, cells, columns: self.columns }
    }
}

pub(super) fn check_budget(budget: u32) -> Result<()> {
    check::count("steps of repair for each cell", budget, limits::MAX_REPAIR_BUDGET).map(drop)
}
