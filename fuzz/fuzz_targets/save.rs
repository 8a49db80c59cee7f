//! The input is the body of a save. What is restored saves and loads again, and a refusal changes nothing.
#![no_main]

use quadrille::grid::OrganicGrid;
use quadrille::terrain::Terrain;
use quadrille::world::NoiseOptions;
use quadrille::{Error, GameWorld};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let (length, checksum) = (body.len() as u64, crc32fast::hash(body));
    let bytes =
        [b"QDWORLD\0\x01\0\0\0", &length.to_le_bytes()[..], &checksum.to_le_bytes(), body].concat();
    let noise = NoiseOptions { feature_size: 4.0, ..NoiseOptions::default() };
    let mut world =
        GameWorld::new(OrganicGrid::new(7), Terrain::noise(5, noise, 2.0).ok(), 0.22).unwrap();
    let empty = world.save().unwrap();
    match world.restore(&bytes) {
        Ok(()) => {
            let saved = world.save().unwrap();
            assert_eq!(GameWorld::load(&saved).unwrap().save().unwrap(), saved);
        }
        Err(_) => assert_eq!(world.save().unwrap(), empty),
    }
    assert!(!matches!(GameWorld::load(&bytes), Err(Error::OutOfMemory(_))));
});
