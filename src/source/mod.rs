//! Each kind of grid: where its chunks come from.

/// Lets a type that holds a `grid` stand wherever a [`Grid`](crate::Grid) can.
macro_rules! stands_for_its_grid {
    ($kind:ty) => {
        impl std::ops::Deref for $kind {
            type Target = Grid;

            #[inline]
            fn deref(&self) -> &Grid {
                &self.grid
            }
        }

        impl From<$kind> for Grid {
            fn from(kind: $kind) -> Self {
                kind.grid
            }
        }

        impl From<&$kind> for Grid {
            fn from(kind: &$kind) -> Self {
                kind.grid.clone()
            }
        }
    };
}

mod organic;
mod parcels;
mod plane;
mod planet;
mod quads;
mod regular;
mod remake;
mod stitched;
mod tilings;

pub(crate) use remake::{have_same_ids, remake};
pub use {organic::*, plane::*, planet::*, regular::*, tilings::*};
