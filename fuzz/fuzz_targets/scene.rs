//! In what is read as a scene, a snap ends on a legal spot.
#![no_main]

use quadrille::glam::DVec2;
use quadrille::io::{self, Format};
use quadrille::placement::Candidate;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(field) = io::read_scene(bytes) else { return };
    let spots = [DVec2::ZERO, DVec2::new(100.0, 200.0)];
    for spot in spots {
        field.check(spot).unwrap();
        if let Ok(Some(snapped)) = field.snap(Candidate::default(), spot, 0.0, 500.0) {
            assert!(field.check(snapped).unwrap().is_legal());
        }
    }
    let drawing = io::draw_placement(&field, &spots, Format::Svg);
    let _ = drawing.and_then(|drawing| drawing.write(&mut std::io::sink()));
});
