//! A tree of boxes, in two or three dimensions.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use crate::{Result, memory};

/// A closed box: its least corner, then its greatest.
pub(crate) type Bounds<const D: usize> = [[f32; D]; 2];

/// Marks a child that is an item rather than a node.
const ITEM: u32 = 1 << 31;
/// Three waiting siblings on each of at most 16 levels, and the root.
const STACK: usize = 49;

/// Four boxes side by side, so that one vector comparison tests them all. A spare lane holds NaN.
#[derive(Debug, Clone)]
struct Node<const D: usize> {
    min: [[f32; 4]; D],
    max: [[f32; 4]; D],
    children: [u32; 4],
}

/// A fixed set of boxes, to search. It is split by count, so it is balanced however the boxes lie,
/// and a search allocates nothing.
#[derive(Debug, Clone, Default)]
pub(crate) struct BoxTree<const D: usize> {
    nodes: Vec<Node<D>>,
}

impl<const D: usize> BoxTree<D> {
    /// A tree of items, each a number below 2^31 with its box. No box may hold NaN.
    pub fn new(mut items: Vec<(u32, Bounds<D>)>) -> Result<Self> {
        let mut tree = Self { nodes: memory::with_capacity(Self::node_count(items.len()))? };
        if !items.is_empty() {
            tree.grow(&mut items);
        }
        debug_assert_eq!(tree.nodes.len(), Self::node_count(items.len()));
        Ok(tree)
    }

    /// The bytes that a tree of `items` holds.
    pub fn bytes(items: usize) -> usize {
        Self::node_count(items) * size_of::<Node<D>>()
    }

    /// The items under each child of a node over `items`, but for the last child: a power of 4.
    /// For 5 to 16 items it is 4, and for 17 to 64 it is 16.
    fn share(items: usize) -> usize {
        1 << ((items - 1).max(1).ilog2() & !1)
    }

    fn node_count(items: usize) -> usize {
        if items == 0 {
            return 0;
        }
        let share = Self::share(items);
        let last = if items % share > 1 { Self::node_count(items % share) } else { 0 };
        1 + items / share * (share - 1) / 3 + last
    }

    /// Adds the subtree of `items` and returns their box.
    fn grow(&mut self, items: &mut [(u32, Bounds<D>)]) -> Bounds<D> {
        let index = self.nodes.len();
        let spare = [[f32::NAN; 4]; D];
        self.nodes.push(Node { min: spare, max: spare, children: [0; 4] });
        let share = Self::share(items.len());
        if share > 1 {
            split(items, 2 * share);
            items.chunks_mut(2 * share).for_each(|half| split(half, share));
        }
        let mut all = items[0].1;
        for (lane, part) in items.chunks_mut(share).enumerate() {
            let (child, [min, max]) = match part {
                [(item, bounds)] => (*item | ITEM, *bounds),
                _ => (self.nodes.len() as u32, self.grow(part)),
            };
            let node = &mut self.nodes[index];
            node.children[lane] = child;
            for axis in 0..D {
                (node.min[axis][lane], node.max[axis][lane]) = (min[axis], max[axis]);
                all[0][axis] = all[0][axis].min(min[axis]);
                all[1][axis] = all[1][axis].max(max[axis]);
            }
        }
        all
    }

    /// Calls `visit` for each item whose box meets `[min, max]`, until it breaks.
    #[inline]
    pub fn within<B>(
        &self,
        [min, max]: Bounds<D>,
        mut visit: impl FnMut(u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut waiting = ArrayVec::<u32, STACK>::new();
        let mut next = self.nodes.first();
        while let Some(node) = next {
            let mut meets = [true; 4];
            for axis in 0..D {
                for (lane, meets) in meets.iter_mut().enumerate() {
                    *meets &=
                        (node.min[axis][lane] <= max[axis]) & (node.max[axis][lane] >= min[axis]);
                }
            }
            let mut lanes = (0..4).fold(0, |lanes, lane| lanes | u32::from(meets[lane]) << lane);
            while lanes != 0 {
                let child = node.children[lanes.trailing_zeros() as usize & 3];
                lanes &= lanes - 1;
                if child & ITEM == 0 { waiting.push(child) } else { visit(child & !ITEM)? }
            }
            next = waiting.pop().map(|index| &self.nodes[index as usize]);
        }
        ControlFlow::Continue(())
    }

    /// Calls `visit` for each item whose box, grown by `margin`, `origin + t * direction` may meet
    /// with `t` from 0 to `reach`, the nearer first as a rule. `visit` returns the reach that is left.
    #[inline]
    pub fn along(
        &self,
        origin: [f64; D],
        direction: [f64; D],
        margin: f64,
        mut reach: f64,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        // Widens each interval by more than its rounding, so that a graze is never missed.
        const WIDEN: f64 = 1.0 + 1e-14;
        let inverse = direction.map(f64::recip);
        let mut waiting = ArrayVec::<(f64, u32), { STACK + 4 }>::new();
        waiting.extend(self.nodes.first().map(|_| (0.0, 0)));
        while let Some((distance, child)) = waiting.pop() {
            if distance > reach * WIDEN {
                continue;
            }
            if child & ITEM != 0 {
                reach = visit(child & !ITEM);
                continue;
            }
            let node = &self.nodes[child as usize];
            let (mut enter, mut exit) = ([0.0; 4], [reach.min(f64::MAX / 2.0); 4]);
            for axis in 0..D {
                let (min, max) = (&node.min[axis], &node.max[axis]);
                let (near, far) = if inverse[axis] < 0.0 { (max, min) } else { (min, max) };
                let margin = margin.copysign(inverse[axis]);
                for lane in 0..4 {
                    // A ray that runs along a face gives NaN, which these comparisons pass over.
                    let near = (f64::from(near[lane]) - origin[axis] - margin) * inverse[axis];
                    let far = (f64::from(far[lane]) - origin[axis] + margin) * inverse[axis];
                    enter[lane] = if near > enter[lane] { near } else { enter[lane] };
                    exit[lane] = if far < exit[lane] { far } else { exit[lane] };
                }
            }
            let first = waiting.len();
            for lane in 0..4 {
                if (enter[lane] <= exit[lane] * WIDEN) & (node.children[lane] != 0) {
                    waiting.push((enter[lane], node.children[lane]));
                }
            }
            waiting[first..].sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        }
    }
}

/// Moves to the front the `count` items that come first along the axis on which centers spread most.
fn split<const D: usize>(items: &mut [(u32, Bounds<D>)], count: usize) {
    if count >= items.len() {
        return;
    }
    let center = |[min, max]: &Bounds<D>, axis: usize| min[axis] * 0.5 + max[axis] * 0.5;
    let (mut least, mut most) = ([f32::MAX; D], [f32::MIN; D]);
    for (_, bounds) in items.iter() {
        for axis in 0..D {
            least[axis] = least[axis].min(center(bounds, axis));
            most[axis] = most[axis].max(center(bounds, axis));
        }
    }
    let spread = |axis: &usize| most[*axis] - least[*axis];
    let axis = (0..D).max_by(|a, b| spread(a).total_cmp(&spread(b))).unwrap_or(0);
    items.select_nth_unstable_by(count, |a, b| center(&a.1, axis).total_cmp(&center(&b.1, axis)));
}
