//! Growing a town.

use super::survey::{Parcel, survey};
use crate::chunks::{Grid, Region};
use crate::limits::{MAX_LAYERS, MAX_TOWN_VERTICES};
use crate::tiles::{Blocks, Column, Kind, Paint};
use crate::{Chunk, Mesh, Random, Result, check, memory};

/// The ground that [`Blocks::grow_town`] covers, relative to `center`. It is refused at once if it
/// would have more than [`MAX_TOWN_VERTICES`].
pub fn town_site(grid: &Grid, center: Chunk, radius: u32) -> Result<Mesh> {
    let region = Region::Around { center, radius };
    // Quads have as many vertices as cells, or more.
    let least = grid.layout.count(region) * grid.source.least_cells();
    ensure_limit!(
        least <= MAX_TOWN_VERTICES as u128,
        "radius {radius} would put at least {least} vertices under the town; the limit is \
         {MAX_TOWN_VERTICES}, so ask for a smaller radius"
    );
    let mesh = grid.mesh(region, center)?;
    check::count("vertices under a town", mesh.vertex_count(), MAX_TOWN_VERTICES).map(|_| mesh)
}

impl Blocks {
    /// Grows an island town of at most `layers` layers on the chunks within `radius` of `center`, or
    /// on the whole of a mesh: quays on layer 0, and painted houses that rise toward the middle. It
    /// keeps off the border, so its surface is closed. On a terrain the houses stand on the ground,
    /// where it is not steep, and quays only along the shore. A closed mesh, or all of a planet, gets
    /// many islands.
    pub fn grow_town(&mut self, seed: u64, layers: u32, center: Chunk, radius: u32) -> Result<()> {
        ensure!(layers > 0, "layers is 0; a town needs at least 1");
        check::count("layers", layers, MAX_LAYERS)?;
        let mesh = &town_site(self.ground(), center, radius)?;
        let (vertex_cells, mut random) = (mesh.vertex_cells()?, Random::new(seed));
        // A region starts with the chunk in its middle.
        let first = (mesh.cell_count() > 0)
            .then(|| self.ground().patch_of_cell(mesh.cell_id(0)))
            .transpose()?;
        let curved = first.as_ref().map(|first| first.ups()).transpose()?.flatten().is_some();
        let middle = first.filter(|_| curved).map(|first| first.center() - mesh.origin());
        let mut parcels = survey(mesh, middle, &mut random)?;
        if self.ground().terrain().is_some() {
            self.settle(mesh, &mut parcels)?;
        }
        let mut order = memory::collect(0..mesh.vertex_count() as u32)?;
        random.shuffle(&mut order);
        let mut heights = memory::collect(parcels.iter().map(|parcel| u32::from(parcel.land)))?;
        let mut paints = memory::filled(mesh.vertex_count(), None)?;
        for start in order {
            let free = |vertex: &u32| {
                heights[*vertex as usize] == 1 && parcels[*vertex as usize].buildable
            };
            let cells = vertex_cells.of(start);
            if !free(&start) || layers == 1 {
                continue;
            }
            // A house is a tower on one vertex, or takes two or all of the corners of a cell.
            let (central, luck) = (parcels[start as usize].central, random.unit());
            let corners = mesh.cells.of(cells[random.below(cells.len() as u32) as usize]);
            let next = corners.iter().cycle().skip_while(|&&at| at != start).nth(1);
            let tower = luck < 0.1 * central;
            let house = match next {
                _ if tower => vec![start],
                _ if luck > 0.6 && corners.iter().all(free) => memory::copy(corners)?,
                Some(next) if free(next) => vec![start, *next],
                _ => continue,
            };
            let rise =
                if tower { 0.55 + 0.6 * central } else { central * (0.15 + 0.6 * random.unit()) };
            let stories = 1 + (rise * (layers - 2) as f32 + random.unit() * 0.9) as u32;
            let paint = Paint::from_bits(random.bits());
            // Its roof is level, however its ground slopes.
            let street = |vertex: u32| parcels[vertex as usize].street;
            let highest = house.iter().map(|&vertex| street(vertex)).max().unwrap_or(0);
            for vertex in house {
                heights[vertex as usize] =
                    layers.min(1 + stories + highest.abs_diff(street(vertex)));
                paints[vertex as usize] = Some(paint);
            }
        }
        // Dry ground needs no quay.
        for (height, parcel) in heights.iter_mut().zip(&parcels) {
            *height -= u32::from(parcel.land && parcel.dry);
        }
        let mut built = memory::collect(0..heights.len())?;
        built.retain(|&vertex| heights[vertex] > 0);
        let vertex_of = |&vertex: &usize| mesh.vertex_id(vertex as u32);
        let change = |&vertex: &usize, column: &mut Column| {
            (0..heights[vertex]).for_each(|layer| column.set(layer, Some(Kind::HOUSE)));
            column.paint = paints[vertex].or(column.paint);
        };
        self.edit(&built, vertex_of, change, false).map(drop)
    }

    /// The height of the ground at each vertex of a part of it, and that of the sea.
    pub(super) fn heights_and_sea(&self, mesh: &Mesh) -> Result<(Vec<f32>, f32)> {
        let ids = memory::collect((0..mesh.vertex_count() as u32).map(|at| mesh.vertex_id(at)))?;
        let mut heights = memory::zeroed(ids.len())?;
        self.ground().vertex_heights(&ids, &mut heights)?;
        Ok((heights, self.ground().source.sea().unwrap_or(f32::MIN)))
    }

    /// Fits parcels to a terrain.
    fn settle(&self, mesh: &Mesh, parcels: &mut [Parcel]) -> Result<()> {
        let ((heights, sea), floors) = (self.heights_and_sea(mesh)?, self.floors());
        let mut ashore = memory::filled(parcels.len(), false)?;
        for corners in mesh.cells.iter() {
            let all = corners.iter().map(|&vertex| heights[vertex as usize].max(sea));
            let (low, high) = (all.clone().fold(f32::MAX, f32::min), all.fold(f32::MIN, f32::max));
            for &vertex in corners {
                parcels[vertex as usize].buildable &= high - low < self.layer_height();
                ashore[vertex as usize] |= high > sea;
            }
        }
        for ((parcel, height), ashore) in parcels.iter_mut().zip(heights).zip(ashore) {
            parcel.dry = height >= sea;
            parcel.street = floors.at(height) + i32::from(!parcel.dry);
            parcel.land &= ashore;
        }
        Ok(())
    }
}
