//! Choosing a map's landmarks, and measuring the way to them.

use super::graph::Travel;
use super::landmarks::{LANES, Landmarks, Marks};
use super::{FlowField, Parts, PathMap};
use crate::{NONE, Result, memory};

impl PathMap {
    /// Makes later searches faster, for the time of about 17 flow fields and 68 bytes a cell.
    ///
    /// It measures the way to landmarks in every connected part. Those bounds still hold after a
    /// wall is added or a cost raised. Whatever makes a step cheaper drops them, and searches
    /// are plain until the next call. Paths are the cheapest either way.
    pub fn prepare(&mut self) -> Result<()> {
        self.landmarks = Some(measure(self)?);
        Ok(())
    }
}

/// Parts do not meet, so each flow field serves one landmark in every part.
fn measure(map: &PathMap) -> Result<Landmarks> {
    let (parts, symmetric) = (map.parts()?, map.costs.is_uniform() && !map.has_rules());
    let mut marks: Vec<Marks> = memory::zeroed(map.cell_count())?;
    let mut remoteness: Vec<f32> = memory::zeroed(map.cell_count())?;
    let mut chosen = memory::filled(parts.count, NONE)?;
    let (mut field, mut exact) = (FlowField::default(), true);

    choose(&parts, &remoteness, &mut chosen);
    field.set_goals(map, &chosen)?;
    remoteness.iter_mut().zip(field.distances()).for_each(|(sum, &far)| *sum = far as f32);
    for lane in 0..LANES {
        let travel = if symmetric || lane % 2 == 0 { Travel::Backward } else { Travel::Forward };
        if travel == Travel::Backward {
            choose(&parts, &remoteness, &mut chosen);
        }
        if lane == 0 {
            remoteness.fill(0.0);
        }
        field.measure(map, &chosen, travel)?;
        // Past a one-way step a cell may have no way to its landmark. It counts as the farthest.
        let finite = field.distances().iter().filter(|far| far.is_finite());
        let most = match map.has_rules() {
            true => finite.fold(1e-30_f32.into(), |most, &far| far.max(most)),
            false => f64::INFINITY,
        };
        for ((marks, sum), &far) in marks.iter_mut().zip(&mut remoteness).zip(field.distances()) {
            // Clamping only narrows differences, so the bound holds.
            let far = far.clamp(1e-30_f32.into(), most.min(1e38_f32.into()));
            exact &= f64::from(far as f32) == far;
            marks.0[lane] = if travel == Travel::Backward { far as f32 } else { -far as f32 };
            // A sum of roots spreads landmarks along the rim, where they bound the most paths.
            *sum += (far as f32).sqrt();
        }
    }
    let error = if exact { 0.0 } else { 2.0 * f32::EPSILON };
    Ok(Landmarks { marks, parts: parts.of_cell, symmetric, error })
}

/// Picks the most remote cell of each part.
fn choose(parts: &Parts, remoteness: &[f32], chosen: &mut [u32]) {
    for (&part, cell) in parts.of_cell.iter().zip(0..) {
        if let Some(best) = chosen.get_mut(part as usize)
            && remoteness.get(*best as usize).is_none_or(|&most| remoteness[cell as usize] > most)
        {
            *best = cell;
        }
    }
}
