//! On what is read as a map, preparing changes no path's cost.
#![no_main]

use quadrille::path::{Neighbors, PathMap, Search, Searcher, Step};

fn corner_to_corner(map: &PathMap) -> Option<f64> {
    let last = map.walls().len().checked_sub(1)? as u32;
    let mut searcher = Searcher::new();
    let path = searcher.find(map, 0, last, Search::default()).unwrap();
    path.is_found().then_some(path.cost)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for neighbors in [Neighbors::Four, Neighbors::Eight] {
        let read = quadrille::io::read_grid_map(bytes, neighbors, Step::Distance);
        let Ok(mut map) = read else { return };
        let plain = corner_to_corner(&map);
        map.prepare().unwrap();
        let prepared = corner_to_corner(&map);
        assert_eq!(plain.is_some(), prepared.is_some());
        assert!(plain.zip(prepared).is_none_or(|(a, b)| (a - b).abs() < 1e-3));
    }
});
