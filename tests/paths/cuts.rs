//! What a new wall cuts off, and connected parts.

use proptest::prelude::*;
use quadrille::NONE;
use quadrille::path::Searcher;

use crate::model::Model;
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_cut_test_agrees_with_walling_the_cell_and_searching_again(seed: u64) {
        let (mut model, mut searcher) = (Model::new(seed), Searcher::new());
        let (spawns, goals) = (model.some_cells(), model.some_cells());
        let routed = |model: &Model| {
            let costs = model.costs_to(&goals);
            spawns.iter().filter(|&&spawn| costs[spawn as usize].is_finite()).count()
        };
        let (before, cuts) = (routed(&model), model.map.cuts(&spawns, &goals).unwrap());
        for (&cuts, cell) in cuts.iter().zip(0..) {
            assert_eq!(searcher.would_cut(&model.map, &spawns, &goals, cell), Ok(cuts), "cell {cell}");
        }
        let mut cells: Vec<_> = (0..cuts.len() as u32).filter(|&cell| cuts[cell as usize]).take(6).collect();
        cells.extend((0..10).map(|_| model.any_cell()).chain(goals.iter().copied()));
        for cell in cells {
            let was = std::mem::replace(&mut model.walls[cell as usize], true);
            assert_eq!(cuts[cell as usize], routed(&model) < before, "cell {cell}");
            model.walls[cell as usize] = was;
        }
    }

    #[test]
    fn two_cells_share_a_part_exactly_if_a_path_joins_them(seed: u64) {
        let mut model = Model::new(seed);
        let parts = model.map.parts().unwrap();
        for from in model.some_cells() {
            for (cost, &part) in model.costs_from(from).into_iter().zip(&parts.of_cell) {
                assert_eq!(cost.is_finite(), part != NONE && part == parts.of_cell[from as usize]);
            }
        }
        let mut seen = 0;
        for (&part, &wall) in parts.of_cell.iter().zip(&model.walls) {
            assert!(if wall { part == NONE } else { part <= seen });
            seen += u32::from(part == seen);
        }
        assert_eq!(seen as usize, parts.count);
    }
}
