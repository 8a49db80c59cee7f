//! What it costs to enter each cell.

use std::sync::OnceLock;

use crate::{Result, memory};

/// Refuses a cost that is not positive and finite.
pub(crate) fn check_cost(cell: impl std::fmt::Display, cost: f32) -> Result<()> {
    ensure!(
        cost > 0.0 && cost.is_finite(),
        "the cost of cell {cell} is {cost:?}; it must be finite and above 0, and a cell that \
         cannot be entered must be a wall"
    );
    Ok(())
}

#[derive(Debug)]
pub(super) struct Costs {
    cells: usize,
    /// Empty until a cost is set, so that searches of a plain map read no costs.
    values: Vec<f32>,
    /// The least cost and how many cells have it. It is counted again once the last of them rises.
    least: OnceLock<(f32, usize)>,
    /// The bits of a float grow as its logarithm does, so their mean is near the geometric mean.
    sum_of_bits: u64,
}

impl Costs {
    pub fn ones(cells: usize) -> Self {
        let sum_of_bits = cells as u64 * u64::from(1f32.to_bits());
        Self { cells, values: Vec::new(), least: OnceLock::from((1.0, cells)), sum_of_bits }
    }

    #[inline(always)]
    pub fn of(&self, cell: u32) -> f32 {
        self.values.get(cell as usize).copied().unwrap_or(1.0)
    }

    /// Only the first call can fail, and it then changes nothing.
    pub fn set(&mut self, cell: u32, cost: f32) -> Result<()> {
        memory::resize(&mut self.values, self.cells, 1.0)?;
        let old = std::mem::replace(&mut self.values[cell as usize], cost);
        self.sum_of_bits = self.sum_of_bits + u64::from(cost.to_bits()) - u64::from(old.to_bits());
        if let Some((least, count)) = self.least.get_mut() {
            *count = *count + usize::from(cost == *least) - usize::from(old == *least);
            if cost < *least {
                (*least, *count) = (cost, 1);
            } else if *count == 0 {
                self.least.take();
            }
        }
        Ok(())
    }

    fn least_and_count(&self) -> (f32, usize) {
        *self.least.get_or_init(|| {
            let bits = self.values.iter().map(|cost| cost.to_bits()).min();
            let least = bits.map_or(1.0, f32::from_bits);
            (least, self.values.iter().filter(|&&cost| cost == least).count())
        })
    }

    pub fn least(&self) -> f64 {
        self.least_and_count().0.into()
    }

    pub fn is_uniform(&self) -> bool {
        self.least_and_count().1 == self.cells
    }

    pub fn usual(&self) -> f64 {
        f32::from_bits((self.sum_of_bits / self.cells.max(1) as u64) as u32).into()
    }
}
