//! Sight: whether one point sees another, and the cells that a cell sees.
//!
//! There is one rule, in `outline`: a wall hides what lies beyond if the segment touches it, as seen from
//! above. `line` applies it to the walls along a segment. `shadows` sorts the walls round a viewer by
//! direction, to give the same answers for many cells at once. On a mesh with several stories,
//! a `section` along each segment tells which of those walls are on its story.

mod border;
mod gather;
mod grid_scene;
mod line;
mod map_scene;
mod options;
mod outline;
mod scene;
mod section;
mod sectors;
mod shadows;
mod sight;

pub use options::View;
pub use sight::Sight;
