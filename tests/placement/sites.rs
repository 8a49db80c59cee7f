//! Building on cells, against building and then flooding.

use proptest::prelude::*;
use quadrille::grid::OrganicGrid;
use quadrille::path::{PathMap, Searcher, Step};
use quadrille::placement::Site;
use quadrille::{Chunk, Mesh, Random};

use crate::support::{assert_refused, seeded};

fn spawns_with_a_route(mesh: &Mesh, walls: &[bool], spawns: &[u32], goals: &[u32]) -> usize {
    let (mut reached, mut waiting) = (vec![false; walls.len()], goals.to_vec());
    while let Some(cell) = waiting.pop() {
        if !walls[cell as usize] && !std::mem::replace(&mut reached[cell as usize], true) {
            waiting.extend(mesh.adjacency().unwrap().of(cell));
        }
    }
    spawns.iter().filter(|&&spawn| reached[spawn as usize]).count()
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_site_cuts_the_route_if_building_there_strands_a_spawn(seed: u64, share in 0.1..0.4f32) {
        let (mesh, mut random) = (OrganicGrid::new(seed).region(Chunk::ORIGIN, 0)?, Random::new(seed));
        let count = mesh.cell_count() as u32;
        let mut walls: Vec<_> = (0..count).map(|_| random.unit() < share).collect();
        let [spawns, goals] = [(); 2].map(|()| [random.below(count), random.below(count)]);
        let (mut map, mut searcher) = (PathMap::new(&mesh, Step::One)?, Searcher::new());
        map.set_walls(&walls)?;
        let before = spawns_with_a_route(&mesh, &walls, &spawns, &goals);
        for (cell, site) in Site::of_every_cell(&map, &spawns, &goals)?.into_iter().enumerate() {
            let was_wall = std::mem::replace(&mut walls[cell], true);
            let expected = match spawns_with_a_route(&mesh, &walls, &spawns, &goals) {
                _ if was_wall => Site::Occupied,
                after if after < before => Site::CutsRoute,
                _ => Site::Free,
            };
            walls[cell] = was_wall;
            prop_assert_eq!(site, expected);
            prop_assert_eq!(Site::of(&map, &mut searcher, &spawns, &goals, cell as u32)?, expected);
        }
        assert_refused(Site::of(&map, &mut searcher, &spawns, &goals, count), &count.to_string());
    }
}
