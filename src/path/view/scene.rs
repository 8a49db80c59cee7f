//! What sight asks of a map.

use std::ops::ControlFlow;

use glam::{DVec2, DVec3, Vec3};

use crate::chunks::{Area, Zone};
use crate::mesh::Globe;
use crate::mesh::spatial::{Cluster, Clusters, LANES};
use crate::query::Ray;
use crate::tiles::Blocks;
use crate::{Mesh, Result};

/// A wall this near a segment touches it, as a share of a cell's size. It settles the ties of regular
/// grids, which rounding would settle at random.
pub(super) const GRAZE: f64 = 3e-5;

/// The cells of one mesh: a chunk, or one copy of a finite map.
pub(super) trait Sheet<Cell> {
    fn mesh(&self) -> &Mesh;

    /// Where the mesh counts from.
    fn offset(&self) -> DVec3;

    fn id(&self, cell: u32) -> Cell;

    /// Counted as the mesh is.
    fn center(&self, cell: u32) -> Vec3;

    /// Whether a cell is a wall that hides things, which the sea does not.
    fn is_wall(&self, cell: u32) -> bool;

    /// Whether any side of any cell may be a wall.
    fn has_fences(&self) -> bool;

    /// Calls `visit` with the two vertices of each wall on a side of a cell. Of two cells, only one tells
    /// of theirs.
    fn fences(&self, cell: u32, visit: impl FnMut([u32; 2]));

    #[inline(always)]
    fn vertex(&self, vertex: u32) -> DVec3 {
        self.offset() + self.mesh().exact(vertex)
    }
}

/// A map, as sight reads it.
pub(super) trait Scene: Sync {
    type Cell: Copy + Ord + Send + Sync;
    type Sheet: Sheet<Self::Cell> + Sync;

    /// The size of a world that wraps.
    fn period(&self) -> DVec2;

    fn globe(&self) -> Option<Globe>;

    /// The only sheet, if the map is a mesh with several stories.
    fn stories(&self) -> Option<&Self::Sheet>;

    /// How near a wall must come to a segment at this point, to touch it.
    fn graze(&self, point: DVec3) -> f64;

    /// The center of a cell, or an error if there is none.
    fn center(&self, cell: Self::Cell) -> Result<DVec3>;

    /// The point of the ground there.
    fn foot(&self, cell: Self::Cell) -> Result<DVec3>;

    /// Refuses a zone that is too large to look at.
    fn check(&self, zone: Zone) -> Result<()>;

    /// Calls `visit` with each sheet that may come within `slack` of a zone, and with an area of its mesh
    /// that holds the zone, unless that is all of it.
    fn sheets(
        &self,
        zone: Zone,
        slack: f64,
        visit: impl FnMut(Self::Sheet, Option<Area>) -> Result<()>,
    ) -> Result<()>;

    /// Whether a ray meets the ground.
    fn meets_ground(&self, ray: &Ray) -> Result<bool>;

    /// Where a point lies in the grid of some blocks.
    fn among(&self, blocks: &Blocks, point: DVec3) -> DVec3;
}

/// A bit for each lane that passes a test.
#[inline(always)]
pub(super) fn mask(test: impl Fn(usize) -> bool) -> u32 {
    let mut mask = 0;
    for lane in 0..LANES {
        mask |= u32::from(test(lane)) << lane;
    }
    mask
}

/// A bit for each cell of a cluster.
#[inline(always)]
pub(super) fn all(cluster: &Cluster) -> u32 {
    (1 << cluster.len) - 1
}

/// The numbers of the bits that are set.
#[inline(always)]
pub(super) fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize % LANES);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// Calls `visit` with the number of each cluster that may come within `slack` of an area's box.
#[inline]
pub(super) fn clusters_near<B>(
    clusters: &Clusters,
    area: Option<Area>,
    slack: f64,
    visit: impl FnMut(u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let Some([min, max]) = area.map(Area::bounds) else {
        return (0..clusters.all.len() as u32).try_for_each(visit);
    };
    let (min, max) = ((min - slack).as_vec2(), (max + slack).as_vec2());
    clusters.tree.within([min.into(), max.into()], visit)
}

/// Whether a cell passes a test, of those that may come within `slack` of an area.
#[inline]
pub(super) fn any_near(
    mesh: &Mesh,
    area: Option<Area>,
    slack: f64,
    mut test: impl FnMut(u32) -> bool,
) -> Result<bool> {
    let clusters = mesh.clusters()?;
    let mut any = |cluster: &Cluster, mask| lanes(mask).any(|lane| test(cluster.cells[lane]));
    let Some(Area::Segment(from, to)) = area else {
        let visit = |number: u32| {
            let cluster = &clusters.all[number as usize];
            if any(cluster, all(cluster)) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        return Ok(clusters_near(clusters, area, slack, visit).is_break());
    };
    let (across, mut found) = ((to - from).normalize_or_zero().perp(), false);
    clusters.tree.along(from.into(), (to - from).into(), slack, 1.0, |number| {
        let cluster = &clusters.all[number as usize];
        let reach = f64::from(cluster.cell_radius) + slack;
        let center = |lane: usize| DVec2::new(cluster.xs[lane].into(), cluster.ys[lane].into());
        let beside = mask(|lane| across.dot(center(lane) - from).abs() > reach);
        found = found || any(cluster, all(cluster) & !beside);
        if found { -1.0 } else { 1.0 }
    });
    Ok(found)
}

/// The point of a cell's triangles over or under its center, which on a bent cell is not on them.
pub(super) fn on_triangles(mesh: &Mesh, cell: u32, center: DVec3, up: DVec3) -> Result<DVec3> {
    Ok(mesh.surface_under(cell, center, up)?.unwrap_or(center))
}
