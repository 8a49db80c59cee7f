//! Snapping, against a search of many spots.

use proptest::collection::vec;
use proptest::prelude::*;
use quadrille::glam::{DVec2, dvec2};
use quadrille::placement::{Candidate, Placement, Rules, Spacing, Square};

use crate::support::{assert_refused, seeded};

const NEW: Candidate = Candidate { size: None, moving: None };

fn points(reach: i32) -> impl Strategy<Value = DVec2> + Clone {
    let whole = [-reach..=reach, -reach..=reach].prop_map(|at| DVec2::from(at.map(f64::from)));
    prop_oneof![whole.clone(), (whole, 0.0..1.0).prop_map(|(at, by)| at + dvec2(by, by * by))]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_snapped_spot_is_legal_and_no_legal_spot_is_nearer(
        towers in vec((points(20), 2..16), 0..40),
        paths in vec((vec(points(25), 1..5), 0..6), 0..4),
        (full, whole_square, bounded) in any::<(bool, bool, bool)>(),
        (cursor, size) in (points(22), 2.0..12.0),
        clearance in prop_oneof![Just(0.0), 0.0..2.0],
        max_distance in prop_oneof![Just(f64::INFINITY), 0.0..12.0],
        origin in prop::sample::select(vec![DVec2::ZERO, dvec2(1e9, -3e7)]),
    ) {
        let spacing = if full { Spacing::Full } else { Spacing::Half };
        // Clearance is the same as obstacles that are so much wider.
        let [field, wider] = [0.0, clearance].map(|by| {
            let bounds = bounded.then_some([origin - 18.0 + by, origin + 19.0 - by]);
            let mut field = Placement::new(Rules { tower_size: 6.0, spacing, whole_square, bounds }).unwrap();
            for &(at, size) in &towers {
                field.add_sized_tower(origin + at, f64::from(size) + by * if full { 2.0 } else { 4.0 }).unwrap();
            }
            for (points, radius) in &paths {
                let points: Vec<_> = points.iter().map(|&at| origin + at).collect();
                field.add_path(&points, f64::from(*radius) + by).unwrap();
            }
            field
        });
        let (candidate, cursor) = (Candidate::sized(size), origin + cursor);
        let is_roomy = |spot| wider.check_for(candidate, spot).unwrap().is_legal();
        let snapped = field.snap(candidate, cursor, clearance, max_distance)?;
        if let Some(spot) = snapped {
            prop_assert!(field.check_for(candidate, spot)?.is_legal() && spot.distance(cursor) <= max_distance);
            prop_assert!(is_roomy(spot.move_towards(origin, 1e-6)) || is_roomy(spot));
        }
        let nearest = snapped.map_or(max_distance.min(60.0), |spot| spot.distance(cursor)) - 1e-3;
        for step in (1..=3000).filter(|_| nearest > 0.0) {
            // Half of the spots fill the disk, and half lie on its rim.
            let distance = nearest * (f64::from(step) / 1500.0).sqrt().min(1.0);
            let spot = cursor + DVec2::from_angle(f64::from(step) * 2.399_963) * distance;
            prop_assert!(!is_roomy(spot), "{} is nearer than {:?}", spot, snapped);
        }
    }
}

#[test]
fn a_legal_cursor_stays_and_a_moved_tower_is_no_obstacle() {
    let mut field = Placement::new(Rules::new(40.0)).unwrap();
    let (tower, cursor) = (field.add_tower(DVec2::ZERO).unwrap(), dvec2(3.0, 1.0));
    assert_eq!(field.snap(Candidate::moving(tower), cursor, 5.0, 0.0), Ok(Some(cursor)));
    assert_eq!(field.snap(NEW, cursor, 0.0, 16.9), Ok(None));
    assert!(
        field.snap(NEW, cursor, 0.0, 17.1).unwrap().unwrap().abs_diff_eq(dvec2(20.0, 1.0), 1e-6)
    );
}

#[test]
fn a_snap_finds_a_hairline_gap_and_leaves_a_long_segment() {
    let mut field = Placement::new(Rules::new(2.0)).unwrap();
    for y in [-10.0, 10.001] {
        field.add_path(&[dvec2(-5e8, y), dvec2(5e8, y)], 10.0).unwrap();
    }
    let spot = field.snap(NEW, dvec2(7.0, -3.0), 0.0, 100.0).unwrap().unwrap();
    assert!(spot.abs_diff_eq(dvec2(7.0, 0.0), 1e-4), "{spot}");
    let spot = field.snap(NEW, dvec2(7.0, -3.0), 1.0, 100.0).unwrap().unwrap();
    assert!(spot.abs_diff_eq(dvec2(7.0, -21.0), 1e-4), "{spot}");
}

#[test]
fn a_snap_deep_in_a_crowd_gets_out_or_says_why_not() {
    let mut field = Placement::new(Rules::new(2.0)).unwrap();
    let square = |at: i32| Square {
        center: dvec2(f64::from(at % 200), f64::from(at / 200)) * 2.0,
        size: 2.0,
    };
    field.add_towers((0..40_000).map(square)).unwrap();
    let spot = field.snap(NEW, dvec2(40.0, 200.0), 0.0, f64::INFINITY).unwrap().unwrap();
    assert!(spot.abs_diff_eq(dvec2(-1.0, 200.0), 1e-6));
    assert_eq!(field.snap(NEW, DVec2::splat(200.0), 0.0, 20.0), Ok(None));
    assert_refused(
        field.snap(NEW, DVec2::splat(200.0), 0.0, f64::INFINITY),
        "lower the largest distance",
    );
}

#[test]
fn a_snap_leaves_a_curve_of_many_short_segments_by_the_nearest_way() {
    let ring: Vec<_> =
        (0..=6283).map(|at| DVec2::from_angle(f64::from(at) * 1e-3) * 50.0).collect();
    let mut field = Placement::new(Rules::new(4.0)).unwrap();
    field.add_path(&ring, 20.0).unwrap();
    for (from, to) in [(45.0, 29.0), (52.0, 71.0)] {
        let outward = DVec2::from_angle(2.0);
        let spot = field.snap(NEW, outward * from, 1.0, f64::INFINITY).unwrap().unwrap();
        assert!(spot.abs_diff_eq(outward * to, 0.05), "{spot}");
    }
}

#[test]
fn bounds_with_no_room_give_no_spot_and_bad_numbers_are_named() {
    let field =
        Placement::new(Rules { bounds: Some([DVec2::ZERO, DVec2::ONE]), ..Rules::new(1.0) })
            .unwrap();
    assert_eq!(field.snap(NEW, dvec2(5.0, 0.5), 0.25, 9.0), Ok(Some(dvec2(0.75, 0.5))));
    assert_eq!(field.snap(NEW, dvec2(5.0, 0.5), 0.6, 9.0), Ok(None));
    assert_refused(field.snap(NEW, DVec2::NAN, 0.0, 1.0), "cursor");
    assert_refused(field.snap(NEW, DVec2::ZERO, -1.0, 1.0), "clearance is -1");
    assert_refused(field.snap(NEW, DVec2::ZERO, 0.0, f64::NAN), "distance is NaN");
}
