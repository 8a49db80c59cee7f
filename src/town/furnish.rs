//! Adding walls, gates, fields, roads and arches to a town.

use super::graph::VertexGraph;
use super::grow::town_site;
use super::plan::{Addition, Planner, Plot};
use crate::tiles::{Blocks, Column, Kind};
use crate::{Chunk, Mesh, Random, Result, memory};

impl Blocks {
    /// Adds to a town, such as a [grown](Self::grow_town) one on the same chunks: a wall with towers and
    /// gates on one side, fields beyond it, garden walls, roads, and arches over its alleys.
    /// It changes no block that is there, and lays quays under what it builds in the sea.
    pub fn furnish_town(&mut self, seed: u64, center: Chunk, radius: u32) -> Result<()> {
        let mesh = &town_site(self.ground(), center, radius)?;
        let (graph, mut random) = (VertexGraph::new(mesh)?, Random::keyed(seed, 1));
        let mut order = memory::collect(0..mesh.vertex_count() as u32)?;
        random.shuffle(&mut order);
        let mut town = Planner { mesh, plots: self.plots(mesh, &graph)?, graph, order };
        let country = town.wall(&mut random)?;
        town.gates_and_towers()?;
        town.gardens()?;
        town.roads()?;
        country.into_iter().for_each(|vertex| town.add(vertex, Kind::FIELD));
        town.arches(&mut random, |vertex| self.paint_of(mesh.vertex_id(vertex)))?;

        let Planner { plots, order: mut built, .. } = town;
        built.retain(|&vertex| plots[vertex as usize].free && plots[vertex as usize].land);
        let change = |&vertex: &u32, column: &mut Column| {
            let Plot { street, added, .. } = plots[vertex as usize];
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

    fn plots(&self, mesh: &Mesh, graph: &VertexGraph) -> Result<Vec<Plot>> {
        let hilly = self.ground().terrain().is_some();
        let (heights, sea) = if hilly { self.heights_and_sea(mesh)? } else { Default::default() };
        memory::collect((0..mesh.vertex_count() as u32).map(|vertex| {
            let height = heights.get(vertex as usize).copied().unwrap_or(0.0);
            let (column, dry) = (self.column(mesh.vertex_id(vertex)), hilly && height >= sea);
            let (street, land) = (u32::from(!dry), dry || column.is_solid(0));
            // The sea of a terrain is not filled in.
            let open = land || !hilly && column.height() == 0;
            Plot {
                street,
                slab: street as i32 + if hilly { self.floors().at(height) } else { 0 },
                stories: (street..).take_while(|&layer| column.is_solid(layer)).count() as u32,
                free: open && column.height() <= street && graph.is_inland(vertex),
                land,
                ..Plot::default()
            }
        }))
    }
}
