//! Bounds from landmarks: a path is at least as dear as the difference between the costs from its
//! ends to any third cell.

use crate::memory;

pub(super) const LANES: usize = 16;

/// What one cell knows, in one cache line.
#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Marks(pub [f32; LANES]);

/// Where all cells cost the same and no rule applies, a path costs the same both ways, and a lane is a landmark.
/// Elsewhere a landmark takes two: the cost to it, and the negated cost from it.
#[derive(Debug)]
pub(super) struct Landmarks {
    pub marks: Vec<Marks>,
    /// The connected part of each cell.
    pub parts: Vec<u32>,
    pub symmetric: bool,
    /// The share by which a mark may be off.
    pub error: f32,
}

impl Landmarks {
    /// Whether two cells lie in different parts.
    pub fn separate(&self, from: u32, to: u32) -> bool {
        self.parts[from as usize] != self.parts[to as usize]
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
