//! The organic grid.

use std::sync::Arc;

use crate::grid::OrganicGrid;

/// The endless organic grid. Free it with `qd_organic_free`.
pub struct qd_organic(pub(crate) Arc<OrganicGrid>);
