//! Adding walls, gates, fields, roads and arches to a town.

use super::grow::town_site;
use super::plan::{Addition, Spot, Town};
use super::streets::Streets;
use crate::limits::MAX_TOWN_VERTICES;
use crate::tiles::{Blocks, Column, Kind};
use crate::{Chunk, Mesh, Random, Result, check, memory};

impl Blocks {
    /// Adds to a town, such as a [grown](Self::grow_town) one on the same chunks: a wall with towers and
    /// gates on one side, fields beyond it, garden walls, roads, and arches over its alleys. It changes no block that is
    /// there, and lays quays under what it builds in the sea.
    pub fn furnish_town(&mut self, seed: u64, center: Chunk, radius: u32) -> Result<()> {
        let mesh = &town_site(self.ground(), center, radius)?;
        check::count("vertices under a town", mesh.vertex_count(), MAX_TOWN_VERTICES)?;
        let (streets, mut random) = (Streets::new(mesh)?, Random::keyed(seed, 1));
        let mut order = memory::collect(0..mesh.vertex_count() as u32)?;
        random.shuffle(&mut order);
        let mut town = Town { mesh, spots: self.spots(mesh, &streets)?, streets, order };
        let country = town.wall(&mut random)?;
        town.gates_and_towers()?;
        town.gardens()?;
        town.roads()?;
        country.into_iter().for_each(|vertex| town.add(vertex, Kind::FIELD));
        town.arches(&mut random, |vertex| self.paint_of(mesh.vertex_id(vertex)))?;

        let Town { spots, order: mut built, .. } = town;
        built.retain(|&vertex| spots[vertex as usize].free && spots[vertex as usize].land);
        let change = |&vertex: &u32, column: &mut Column| {
            let Spot { street, added, .. } = spots[vertex as usize];
            if street > 0 && !column.has(0) {
                column.set(0, Some(Kind::HOUSE));
            }
            if let Some(Addition { kind, stories: [first, last], paint }) = added {
                if first > 0 {
                    column.set(street, Some(Kind::ROAD));
                }
                (first..=last).for_each(|story| column.set(street + story, Some(kind)));
                column.paint = paint.or(column.paint);
            }
        };
        self.edit(&built, |&vertex| mesh.vertex_id(vertex), change, false).map(drop)
    }

    fn spots(&self, mesh: &Mesh, streets: &Streets) -> Result<Vec<Spot>> {
        let ids = memory::collect((0..mesh.vertex_count() as u32).map(|at| mesh.vertex_id(at)))?;
        let (mut heights, hilly) = (memory::zeroed(ids.len())?, self.ground().terrain().is_some());
        if hilly {
            self.ground().vertex_heights(&ids, &mut heights)?;
        }
        let sea = self.ground().source.sea().unwrap_or(f32::MIN);
        memory::collect(ids.iter().zip(heights).enumerate().map(|(vertex, (&id, height))| {
            let (column, dry) = (self.column(id), hilly && height >= sea);
            let (street, land) = (u32::from(!dry), dry || column.is_solid(0));
            // The sea of a terrain is not filled in.
            let open = land || !hilly && column.height() == 0;
            Spot {
                street,
                slab: street as i32 + if hilly { self.floors().at(height) } else { 0 },
                stories: (street..).take_while(|&layer| column.is_solid(layer)).count() as u32,
                free: open && column.height() <= street && streets.is_inland(vertex as u32),
                land,
                ..Spot::default()
            }
        }))
    }
}
