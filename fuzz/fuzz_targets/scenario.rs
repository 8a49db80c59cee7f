//! Every scenario that is read can be searched.
#![no_main]

use quadrille::path::{Neighbors, PathMap, Search, Searcher, Step};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let map = PathMap::squares(4, 3, Neighbors::Eight, Step::Distance).unwrap();
    let mut searcher = Searcher::new();
    for scenario in quadrille::io::read_scenarios(bytes, &map).unwrap_or_default() {
        let path = searcher.find(&map, scenario.from, scenario.to, Search::default()).unwrap();
        assert!(path.is_found() && scenario.cost.is_finite());
    }
});
