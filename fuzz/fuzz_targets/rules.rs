//! What is read as rules is solved with neighbors that fit, or has a conflict.
#![no_main]

use quadrille::io;
use quadrille::solve::Solver;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = io::read_rules(bytes, Some("Plain paths"));
    let Ok(rules) = io::read_rules(bytes, None).and_then(|book| book.rules()) else { return };
    let Ok(mut solver) = Solver::rectangle(&rules, [5, 4], None, 1) else { return };
    solver.budget(2).unwrap();
    let _ = solver.connected(true);
    solver.check().unwrap();
    let Ok(variants) = solver.solve(0).unwrap() else { return };
    for pair in variants.chunks(5).flat_map(|row| row.windows(2)) {
        assert!(rules.fit((pair[0], 1), (pair[1], 3)).unwrap());
    }
});
