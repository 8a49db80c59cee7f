//! Tiles that know their neighbors: pieces and yards.

use std::collections::{BTreeMap, BTreeSet};

use quadrille::GameWorld;
use quadrille::grid::Planet;
use quadrille::limits::MAX_YARD;
use quadrille::terrain::Terrain;
use quadrille::tiles::{Corner, Kind, LayeredCell, PlacedTile, TileSet};

use super::brute::open_edges;
use super::kinds::{census, planned};
use super::surface::{box_tiles, boxes, built_in};
use super::*;

/// Grids of each sort, and some vertices that lie together across the borders of chunks.
pub fn grounds() -> impl Iterator<Item = (Grid, Vec<VertexId>)> {
    let waves = Terrain::from_fn([-1.0, 1.0], |points, heights| {
        points.iter().zip(heights).for_each(|(at, height)| *height = 0.2 + at.x.sin() as f32 * 0.4);
        Ok(())
    });
    let hills = OrganicGrid::new(4).with_terrain(waves.unwrap().with_sea(Some(0.0)).unwrap());
    let grids = [
        OrganicGrid::new(3).into(),
        hills.unwrap(),
        SquareGrid::endless(0.25).unwrap(),
        Planet::new(1, 1).unwrap().into(),
        organic(2, 0).into(),
    ];
    grids.into_iter().map(|grid: Grid| {
        let patch = grid.patch(Chunk::ORIGIN).unwrap();
        let corner = patch.mesh().border().unwrap().items()[0];
        let mut near = vec![patch.mesh().id_of_vertex(corner).unwrap()];
        for at in 0..45 {
            let others = grid.vertex_neighbors(near[at]).unwrap();
            near.extend(Vec::from_iter(others.into_iter().filter(|other| !near.contains(other))));
        }
        (grid, near)
    })
}

/// A change at random, such that there are mostly floors, and on them much of everything.
fn click(vertices: &[VertexId], random: &mut Random) -> (Block, Option<Kind>) {
    let (vertex, layer) = (vertices[random.below(vertices.len() as u32) as usize], random.below(3));
    let kinds = [[1, 1, 1, 1, 1, 1, 0, 3], [0, 0, 1, 1, 2, 2, 2, 3], [0, 0, 0, 1, 1, 1, 2, 4]];
    (Block { vertex, layer }, Kind::new(kinds[layer as usize][random.below(8) as usize]).ok())
}

fn jumble(town: &mut Blocks, vertices: &[VertexId], random: &mut Random) {
    for _ in 0..6 * vertices.len() {
        let (block, kind) = click(vertices, random);
        town.build(&[block], kind).unwrap();
    }
}

/// The names and the corners of the tiles in each cell.
fn drawn(town: &Blocks, tiles: &TileSet) -> BTreeMap<LayeredCell, Vec<(String, PlacedTile)>> {
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    for placed in town.placed(tiles, Chunk::ORIGIN).unwrap() {
        let name = tiles.get(placed.tile).unwrap().0.to_string();
        cells.entry(placed.cell).or_default().push((name, PlacedTile { tile: 0, ..placed }));
    }
    cells
}

fn count(town: &Blocks, word: &str) -> usize {
    census(town, built_in()).iter().filter(|it| it.0.contains(word)).map(|it| it.1).sum()
}

#[test]
fn a_click_returns_every_cell_that_changes_and_only_its_neighborhood() {
    for (grid, vertices) in grounds() {
        let (mut town, mut random) = (Blocks::new(&grid, 0.22).unwrap(), Random::new(1));
        jumble(&mut town, &vertices, &mut random);
        let (mut before, mut far) = (drawn(&town, built_in()), [0; 2]);
        for _ in 0..150 {
            let clicks = [(); 2].map(|()| click(&vertices, &mut random));
            let blocks = &clicks.map(|click| click.0)[..1 + random.below(2) as usize];
            let redraw = town.build(blocks, clicks[0].1).unwrap();
            let after = drawn(&town, built_in());
            let own =
                Vec::from_iter(blocks.iter().flat_map(|it| grid.vertex_cells(it.vertex).unwrap()));
            for cell in
                before.keys().chain(after.keys()).filter(|it| before.get(it) != after.get(it))
            {
                assert!(redraw.contains(cell), "{cell:?} after {blocks:?}");
                let mut tiles = before.get(cell).into_iter().chain(after.get(cell)).flatten();
                let in_piece = tiles.any(|tile| tile.0.contains("odds"));
                far[usize::from(in_piece)] += usize::from(!own.contains(&cell.cell));
            }
            assert!(redraw.len() <= 150 * blocks.len(), "{}", redraw.len());
            before = after;
        }
        assert!(far[0] > 0 && far[1] > 0, "{far:?}");
    }
}

#[test]
fn any_mix_of_kinds_is_closed_so_all_parts_of_pieces_meet() {
    let mut laid = BTreeSet::new();
    for seed in 2..4 {
        let (ground, mut random) = (organic(1, 1), Random::new(seed));
        let (inner, mut town) = (inner_vertices(&ground), Blocks::new(ground, 0.22).unwrap());
        jumble(&mut town, &inner, &mut random);
        assert_eq!(open_edges(&town.mesh(built_in(), Chunk::ORIGIN).unwrap(), 0.0), 0);
        let names = census(&town, built_in()).into_keys().filter(|name| name.contains("odds"));
        laid.extend(names.map(|name| name.rsplit('_').next().unwrap().to_owned()));
    }
    assert!(["arch", "bracket", "gate"].iter().all(|&word| laid.contains(word)), "{laid:?}");
    assert_eq!(built_in().lone_parts().unwrap().len(), 0);
    assert_eq!(built_in().misfits().unwrap(), [""; 0]);
}

#[test]
fn a_town_has_the_same_tiles_in_any_order_and_after_saving() {
    let mut world = GameWorld::new(OrganicGrid::new(3), None, 0.22).unwrap();
    let (vertices, mut random) = (grounds().next().unwrap().1, Random::new(2));
    jumble(world.blocks_mut(), &vertices, &mut random);
    let (mut blocks, mut again) =
        (world.blocks().filled().unwrap(), Blocks::new(world.grid(), 0.22).unwrap());
    random.shuffle(&mut blocks);
    for block in blocks {
        again.build(&[block], world.blocks().kind_of(block)).unwrap();
    }
    let (mut named, mut shuffled) = (Vec::from_iter(built_in().named()), TileSet::new());
    random.shuffle(&mut named);
    named.iter().for_each(|(name, mesh)| shuffled.add_named(name.as_str(), mesh).unwrap());
    let (loaded, expected) =
        (GameWorld::load(&world.save().unwrap()).unwrap(), drawn(world.blocks(), built_in()));
    std::thread::scope(|scope| {
        for town in [&again, loaded.blocks(), &again] {
            scope.spawn(|| assert!(drawn(town, &shuffled) == expected));
        }
    });
}

#[test]
fn a_new_variant_changes_only_the_cells_that_take_it() {
    let (ground, mut random) = (organic(1, 1), Random::new(3));
    let (inner, mut town) = (inner_vertices(&ground), Blocks::new(ground, 0.22).unwrap());
    jumble(&mut town, &inner, &mut random);
    let before = drawn(&town, built_in());
    for old in ["1100_0000", "0000_3000", "1oxx_xxxx_flowers", "1oox_11xx_odds1000_arch"] {
        let (mut tiles, new) = (built_in().clone(), format!("{old}_weight3_001"));
        tiles
            .add_named(&new, built_in().named().find(|it| it.0.as_str() == old).unwrap().1)
            .unwrap();
        let (after, mut taken) = (drawn(&town, &tiles), 0);
        assert!(after.keys().eq(before.keys()));
        for (was, is) in before.values().zip(after.values()) {
            assert_eq!(was.len(), is.len());
            for (was, is) in was.iter().zip(is).filter(|(was, is)| was != is) {
                assert_eq!((&was.0[..9], &is.0), (&old[..9], &new));
                taken += 1;
            }
        }
        assert!(taken > 0, "{old}");
    }
}

#[test]
fn a_gate_needs_a_road_on_both_sides_and_an_arch_two_piers() {
    let quay: &[&str] = &["1111111"; 3];
    let through = planned(&[quay, &["..33...", "2222222", "..33..."]]);
    assert_eq!([count(&through, "0_gate"), count(&through, "side_gate")], [2, 4]);
    assert_eq!(count(&planned(&[quay, &["3333333", "2222222"]]), "gate"), 0);
    let bridge = |piers| planned(&[quay, &["", piers], &["", ".111"]]);
    assert_eq!([count(&bridge(".131"), "arch"), count(&bridge(".131"), "bracket")], [4, 0]);
    assert_eq!([count(&bridge(".1"), "arch"), count(&bridge(".1"), "bracket")], [0, 2]);
}

#[test]
fn a_piece_of_ones_own_may_stand_on_two_levels_and_a_lone_part_is_named() {
    // A flagpole in two lengths, at the corner of a tower.
    let pole = |low: f32, high: f32| {
        let ring = |z| [(0.6, 0.6), (0.7, 0.6), (0.6, 0.8)].map(|(x, y)| vec3(x, y, z));
        let walls = (0..3).map(|at| [at, (at + 1) % 3, (at + 1) % 3 + 3, at + 3]);
        Mesh::from_cells([ring(low), ring(high)].concat(), walls).unwrap()
    };
    let (mut tiles, town) = (box_tiles(true), planned(&[&["1"], &["1"]]));
    tiles.add_named("1000_1000_addon_odds9999_foot", &pole(0.5, 1.0)).unwrap();
    assert_eq!(tiles.lone_parts().unwrap()[0].as_str(), "1000_1000_addon_odds9999_foot");
    assert_eq!(census(&town, &tiles), census(&town, &box_tiles(true)));
    tiles.add_named("1000_0000_addon_odds9999_tip", &pole(0.0, 0.5)).unwrap();
    assert_eq!(tiles.lone_parts().unwrap().len(), 0);
    let mut wide = Blocks::new(organic(1, 0), 1.0).unwrap();
    scatter(&mut wide, inner_vertices(&organic(1, 0)), 2, 0.4, &mut Random::new(1));
    let cells = drawn(&wide, &tiles);
    let with = |word, up: u32| {
        let found = cells.iter().filter(|it| it.1.iter().any(|tile| tile.0.ends_with(word)));
        Vec::from_iter(found.map(|(at, _)| (at.cell, at.level + up)))
    };
    assert!(with("foot", 1).len() > 3 && with("foot", 1) == with("tip", 0));
}

#[test]
fn yards_are_the_small_closed_spaces_that_brute_force_finds() {
    let (mut tiles, mut sizes) = (box_tiles(true), BTreeSet::new());
    tiles.add_named("xxxx_yxxx", &boxes(16)).unwrap();
    assert_eq!(tiles.named().last().unwrap().0.corners()[4], Corner::Yard);
    for seed in 0..6 {
        let (mesh, mut random) = (organic(seed, 1), Random::new(seed));
        let (mut town, inner) = (Blocks::new(mesh.clone(), 1.0).unwrap(), inner_vertices(&mesh));
        let ids = mesh.vertex_ids().unwrap();
        scatter(&mut town, ids.iter().copied(), 1, [0.98, 0.45][seed as usize % 2], &mut random);
        scatter(&mut town, ids.iter().copied(), 2, 0.45 * (1 - seed % 2) as f32, &mut random);
        let (mut expected, inner) = (Vec::new(), BTreeSet::from_iter(inner));
        for layer in 0..3u32 {
            let filled = |at: usize, layer| town.is_filled(Block { vertex: ids[at], layer });
            // Each empty slot takes the least number in its space.
            let mut space = Vec::from_iter(0..ids.len());
            let edges =
                mesh.cells().iter().flat_map(brute::edges).map(|it| it.map(|at| at as usize));
            let floor = |at| !filled(at, layer) && (layer == 0 || filled(at, layer - 1));
            let edges = Vec::from_iter(edges);
            for _ in 0..2 * MAX_YARD {
                for &[a, b] in edges.iter().filter(|it| floor(it[0]) && floor(it[1])) {
                    (space[a], space[b]) = (space[a].min(space[b]), space[a].min(space[b]));
                }
            }
            let leaks = edges.iter().filter(|&&[a, b]| {
                !inner.contains(&ids[a]) || !filled(b, layer) && space[a] != space[b]
            });
            let leaks = BTreeSet::from_iter(leaks.map(|edge| space[edge[0]]));
            let mut size = vec![0; ids.len()];
            space.iter().for_each(|&at| size[at] += 1);
            let closed =
                |at: usize| floor(at) && !leaks.contains(&space[at]) && inner.contains(&ids[at]);
            sizes.extend((0..ids.len()).filter(|&at| closed(at)).map(|at| size[space[at]]));
            let corners = mesh.corners().iter().map(|&at| at as usize);
            let yards = corners.filter(|&at| closed(at) && size[space[at]] <= MAX_YARD);
            expected
                .extend(yards.map(|at| (layer, mesh.positions()[at].to_array().map(f32::to_bits))));
        }
        let placed = town.placed(&tiles, Chunk::ORIGIN).unwrap();
        let yards = placed.iter().filter(|it| it.tile as usize == tiles.named().len() - 1);
        let place = |it: &PlacedTile| it.corners[0].with_z(0.0).to_array().map(f32::to_bits);
        let mut found = Vec::from_iter(yards.map(|it| (it.cell.level, place(it))));
        found.sort();
        expected.sort();
        assert!(found == expected, "{} and {}", found.len(), expected.len());
    }
    assert!(sizes.range(15..=MAX_YARD).count() > 0 && sizes.last() > Some(&MAX_YARD), "{sizes:?}");
}
