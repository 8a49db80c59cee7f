//! A level of cells on a small lattice, where many touch, cross or coincide. Routes and sight may
//! refuse it, but not panic, and sight is mutual.
#![no_main]

use quadrille::Mesh;
use quadrille::glam::{Vec3, vec3};
use quadrille::path::{PathMap, Searcher, Sight, Step, View, Walker};

/// The corner with this number, of 8 x 8 x 4.
fn corner(number: u8) -> Vec3 {
    vec3(f32::from(number & 7), f32::from(number >> 3 & 7), f32::from(number >> 6))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[from, to, options], rest)) = bytes.split_first_chunk() else { return };
    // Three corners, and a byte that says whether it is a wall and whether a parallelogram.
    let given = &rest.as_chunks::<4>().0[..(rest.len() / 4).min(24)];
    let cells = given.iter().map(|&[a, b, c, kind]| {
        let fourth = (kind & 1 == 1).then(|| a.wrapping_sub(b).wrapping_add(c));
        Vec::from_iter([a, b, c].into_iter().chain(fourth).map(u32::from))
    });
    let Ok(mesh) = Mesh::from_cells((0..=255).map(corner).collect(), cells) else { return };
    let Ok(mut map) = PathMap::new(&mesh, Step::Distance) else { return };
    map.set_walls(&Vec::from_iter(given.iter().map(|cell| cell[3] >= 224))).unwrap();
    if options & 1 == 1 {
        let _ = map.prepare_routes();
    }

    let [from, to] = [from, to].map(|at| (corner(at) + vec3(0.3, 0.45, 0.0)).as_dvec3());
    let walker = Walker::new(f32::from(options >> 1 & 3) * 0.15);
    if let Ok(route) = Searcher::new().route(&map, from, to, walker) {
        assert!(route.points.iter().all(|point| point.is_finite()));
    }
    let eye = (options & 8 != 0).then_some(0.5);
    let view = View { eye, border: options & 16 != 0, ..View::default() };
    if let (Ok(there), Ok(back)) = (map.sees(from, to, view), map.sees(to, from, view)) {
        assert_eq!(there, back);
    }
    let _ = Sight::new().cells(&map, 0, 6.0, view);
});
