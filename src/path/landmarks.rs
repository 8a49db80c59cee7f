//! Bounds from landmarks: a path is at least as dear as the difference between the costs from its
//! ends to any third cell.

use super::graph::Way;
use super::{FlowField, Parts, PathMap};
use crate::{NONE, Result, memory};

const LANES: usize = 16;

/// What one cell knows, in one cache line.
#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
struct Marks([f32; LANES]);

/// Where all cells cost the same and no rule applies, a path costs the same both ways, and a lane is a landmark.
/// Elsewhere a landmark takes two: the cost to it, and the negated cost from it.
#[derive(Debug)]
pub(super) struct Landmarks {
    marks: Vec<Marks>,
    parts: Parts,
    symmetric: bool,
    /// The share by which a mark may be off.
    error: f32,
}

impl Landmarks {
    /// Parts do not meet, so each flow field serves one landmark in every part.
    pub fn new(map: &PathMap) -> Result<Self> {
        let (parts, symmetric) = (map.parts()?, map.costs.is_uniform() && !map.has_rules());
        let mut marks: Vec<Marks> = memory::zeroed(map.cell_count())?;
        let mut remoteness: Vec<f32> = memory::zeroed(map.cell_count())?;
        let mut chosen = memory::filled(parts.count, NONE)?;
        let (mut field, mut exact) = (FlowField::default(), true);

        choose(&parts, &remoteness, &mut chosen);
        field.set_goals(map, &chosen)?;
        remoteness.iter_mut().zip(field.distances()).for_each(|(sum, &far)| *sum = far as f32);
        for lane in 0..LANES {
            let way = if symmetric || lane % 2 == 0 { Way::ToGoals } else { Way::FromGoals };
            if way == Way::ToGoals {
                choose(&parts, &remoteness, &mut chosen);
            }
            if lane == 0 {
                remoteness.fill(0.0);
            }
            field.measure(map, &chosen, way)?;
            // Past a one-way step a cell may have no way to its landmark. It counts as the farthest.
            let finite = field.distances().iter().filter(|far| far.is_finite());
            let most = match map.has_rules() {
                true => finite.fold(1e-30_f32.into(), |most, &far| far.max(most)),
                false => f64::INFINITY,
            };
            for ((marks, sum), &far) in marks.iter_mut().zip(&mut remoteness).zip(field.distances())
            {
                // Clamping only narrows differences, so the bound holds.
                let far = far.clamp(1e-30_f32.into(), most.min(1e38_f32.into()));
                exact &= f64::from(far as f32) == far;
                marks.0[lane] = if way == Way::ToGoals { far as f32 } else { -far as f32 };
                // A sum of roots spreads landmarks along the rim, where they bound the most paths.
                *sum += (far as f32).sqrt();
            }
        }
        Ok(Self { marks, parts, symmetric, error: if exact { 0.0 } else { 2.0 * f32::EPSILON } })
    }

    /// Whether two cells lie in different parts.
    pub fn separate(&self, from: u32, to: u32) -> bool {
        self.parts.of_cell[from as usize] != self.parts.of_cell[to as usize]
    }

    /// Says that the bound of `cell` may be asked for soon.
    #[inline(always)]
    pub fn prefetch(&self, cell: u32) {
        memory::prefetch(&self.marks, cell as usize);
    }

    /// For each cell of the goal's part, a cost that no path from it to `goal` falls below.
    #[inline]
    pub fn bound(&self, goal: u32) -> impl Fn(u32) -> f64 {
        let goal = self.marks[goal as usize].0;
        let above = goal.map(|mark| mark + mark.abs() * self.error);
        let below = goal
            .map(|mark| if self.symmetric { mark - mark * self.error } else { f32::NEG_INFINITY });
        #[inline(always)]
        move |cell| {
            // Unlike `f32::max`, this is one vector instruction.
            let max = |a: f32, b: f32| if a > b { a } else { b };
            let marks = &self.marks[cell as usize].0;
            let all: [f32; LANES] =
                std::array::from_fn(|i| max(marks[i] - above[i], below[i] - marks[i]));
            let four: [f32; 4] =
                std::array::from_fn(|i| max(max(all[i], all[i + 4]), max(all[i + 8], all[i + 12])));
            max(max(four[0], four[2]), max(four[1], four[3])).into()
        }
    }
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
