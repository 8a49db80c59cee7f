//! What an endless solution is a function of.

use std::sync::Arc;

use foldhash::HashMap;

use super::plain::{self, Columns};
use crate::chunks::Patch;
use crate::solve::bits;
use crate::solve::cells::most_sides;
use crate::solve::graph::check_size;
use crate::solve::options::{Beyond, Border, Wishes};
use crate::solve::rules::Rules;
use crate::solve::solver::{Solver, check_budget};
use crate::solve::tile::check_weight;
use crate::{CellId, Chunk, Result, memory};

/// Gives the variant of a plain solution in a cell and a layer.
pub type PlainFn = Arc<dyn Fn(CellId, u32) -> Result<u32> + Send + Sync>;

/// Sets, for a cell and a layer, what each variant's weight is multiplied by. All are 1 when it is called.
/// One at 0 is never picked there, and one at 1e-9 only as a last resort. The plain solution is such
/// a resort, so its variant cannot have 0.
pub type WeightsFn = Arc<dyn Fn(CellId, u32, &mut [f32]) -> Result<()> + Send + Sync>;

/// The options of an [`EndlessSolver`](super::EndlessSolver). Its functions are called from any thread, and
/// must give the same answer until their cell is [refreshed](super::EndlessSolver::refresh).
#[derive(Clone)]
pub struct EndlessOptions<'a> {
    /// Layers: 1.
    pub layers: u32,
    /// What lies under the lowest layer.
    pub floor: Beyond<'a>,
    /// What lies over the highest layer.
    pub ceiling: Beyond<'a>,
    /// The solution to start from. Without it, tiles that fit themselves are taken.
    pub plain: Option<PlainFn>,
    /// Weights by cell.
    pub weights: Option<WeightsFn>,
    /// The steps of repair for each place of a block, after which it keeps what it had.
    pub budget: u32,
    /// The bytes of solved chunks that are kept: 16 million.
    pub cache_bytes: usize,
}

impl Default for EndlessOptions<'_> {
    fn default() -> Self {
        let (floor, ceiling, plain, weights) = Default::default();
        let (budget, cache_bytes) = (Solver::USUAL_BUDGET, 16_000_000);
        Self { layers: 1, floor, ceiling, plain, weights, budget, cache_bytes }
    }
}

/// A cell and a layer.
pub(super) type Place = (CellId, u32);

enum Plain {
    Found(Columns),
    Given(PlainFn),
}

pub(super) struct Setting {
    pub rules: Rules,
    pub seed: u64,
    pub layers: u32,
    pub budget: u32,
    pub border: Border,
    pub weights: Option<WeightsFn>,
    pub wishes: Wishes<Place>,
    /// The places of the wishes, by chunk.
    pub wished: HashMap<Chunk, Vec<Place>>,
    plain: Plain,
}

impl Setting {
    pub fn new(rules: &Rules, seed: u64, options: EndlessOptions, sample: &Patch) -> Result<Self> {
        let EndlessOptions { layers, floor, ceiling, plain, weights, budget, .. } = options;
        check_size(sample.mesh().cell_count() as u64, layers, rules.0.support.words)?;
        check_budget(budget)?;
        most_sides(sample.mesh(), &rules.0)?;
        let mut border = Border::new(rules);
        border.set(rules, 0, floor)?;
        border.set(rules, 1, ceiling)?;
        let plain = match plain {
            Some(given) => Plain::Given(given),
            None => Plain::Found(plain::find(&rules.0, &border, layers, sample)?),
        };
        let (wishes, wished) = (Wishes(Default::default()), Default::default());
        Ok(Self {
            rules: rules.clone(),
            seed,
            layers,
            budget,
            border,
            weights,
            wishes,
            wished,
            plain,
        })
    }

    /// Whether a variant is one of those that were asked of a place, if any were.
    #[inline]
    pub fn is_met(&self, place: Place, variant: u32) -> bool {
        self.wishes.0.get(&place).is_none_or(|wish| bits::has(&wish.variants, variant))
    }

    #[inline]
    pub fn check_met(&self, place @ (cell, layer): Place, variant: u32) -> Result<()> {
        ensure!(
            self.is_met(place, variant),
            "what was asked of cell {cell} in layer {layer} is unmet, since it fits nothing nearby; \
             release it, or what is in its way"
        );
        Ok(())
    }

    /// Fills `factors` with what each variant's weight is multiplied by in a place.
    pub fn factors(&self, (cell, layer): Place, factors: &mut [f32]) -> Result<()> {
        factors.fill(1.0);
        self.weights.as_ref().map_or(Ok(()), |weights| weights(cell, layer, factors))?;
        factors.iter().try_for_each(|&factor| check_weight(factor))
    }

    /// A block that fails keeps what it had, so nothing could promise that the plain variant goes.
    fn check_may_stay(
        &self,
        place @ (cell, layer): Place,
        plain: u32,
        factors: &mut [f32],
    ) -> Result<()> {
        let is_weighted = bits::has(&self.rules.0.weighted, plain)
            && (self.weights.is_none()
                || self.factors(place, factors).map(|()| factors[plain as usize] > 0.0)?);
        ensure!(
            is_weighted,
            "{:?} has the weight 0 in cell {cell}, layer {layer}, but it is the plain solution, which stays \
             where nothing else fits; give it a weight of 1e-9 to make it a last resort",
            self.rules.variants()[plain as usize].name
        );
        Ok(())
    }

    /// The plain solution of a chunk, layer after layer.
    pub fn plain(&self, patch: &Patch) -> Result<Vec<u32>> {
        let cells = patch.mesh().cells();
        check_size(cells.len() as u64, self.layers, self.rules.0.support.words)?;
        let mut variants = memory::with_capacity(cells.len() * self.layers as usize)?;
        let mut factors = memory::zeroed(self.rules.variants().len())?;
        for layer in 0..self.layers {
            for (sides, cell) in cells.iter().map(<[_]>::len).zip(0..) {
                let id = patch.cell_id(cell);
                let variant = match &self.plain {
                    Plain::Given(given) => Some(given(id, layer)?),
                    Plain::Found(columns) => {
                        columns.get(sides).and_then(|it| it.get(layer as usize)).copied()
                    }
                };
                let sides_of = |at: u32| self.rules.variants().get(at as usize).map(|it| it.sides);
                let suits = |&at: &u32| sides_of(at) == Some(sides as u32);
                let variant = variant.filter(suits).ok_or_else(|| {
                    invalid!(
                        "the plain solution has no tile of {sides} sides for cell {id}; add one"
                    )
                })?;
                self.check_may_stay((id, layer), variant, &mut factors)?;
                variants.push(variant);
            }
        }
        Ok(variants)
    }
}
