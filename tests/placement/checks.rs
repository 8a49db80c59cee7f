//! Spots with known answers.

use quadrille::Chunk;
use quadrille::glam::{DVec2, dvec2};
use quadrille::grid::OrganicGrid;
use quadrille::placement::{Candidate, Placement, Rules, Spacing, Verdict};

use crate::support::{allocations, assert_refused, with_threads};

fn legal(field: &Placement, x: f64, y: f64) -> bool {
    field.check(dvec2(x, y)).unwrap().is_legal()
}

#[test]
fn half_spacing_blocks_up_to_half_the_size_and_no_further() {
    let mut field = Placement::new(Rules::new(40.0)).unwrap();
    let towers = [[100.0, 200.0], [150.0, 175.0], [200.0, 250.0]]
        .map(|at| field.add_tower(at.into()).unwrap());
    assert_eq!(field.check(dvec2(120.0, 220.0)), Ok(Verdict::Tower(towers[0])));
    assert_eq!(field.check(dvec2(120.01, 220.0)), Ok(Verdict::Legal));
}

#[test]
fn full_spacing_forbids_touching_and_takes_the_mean_size() {
    let mut field = Placement::new(Rules { spacing: Spacing::Full, ..Rules::new(40.0) }).unwrap();
    field.add_sized_tower(DVec2::ZERO, 80.0).unwrap();
    assert!(!legal(&field, 60.0, -60.0) && legal(&field, 60.01, 0.0));
}

#[test]
fn a_repeated_point_in_a_path_does_no_harm() {
    let mut field = Placement::new(Rules::new(1.0)).unwrap();
    field.add_path(&[DVec2::ZERO, DVec2::ZERO, dvec2(10.0, 0.0)], 1.0).unwrap();
    assert_eq!(field.check(dvec2(5.0, 0.5)), Ok(Verdict::Path { path: 0, segment: 1 }));
    assert!(
        legal(&field, 5.0, 2.0) && !legal(&field, 5.0, 1.0) && legal(&field, 5.0, 1.0f64.next_up())
    );
}

#[test]
fn a_segment_a_billion_long_takes_little_memory_and_is_exact_all_along() {
    let mut field = Placement::new(Rules::new(1.0)).unwrap();
    let ends = [dvec2(-3e8, -4e8), dvec2(3e8, 4e8)];
    let (path, usage) = allocations::measure(|| field.add_path(&ends, 5.0));
    assert!(path == Ok(0) && usage.peak < 20_000, "{usage:?}");
    for step in -1000..=1000 {
        let on = ends[1] * f64::from(step) / 1000.0;
        for side in [dvec2(4.0, -3.0), dvec2(-4.0, 3.0)] {
            let [inside, outside] =
                [0.9999, 1.0001].map(|share| field.check(on + side * share).unwrap());
            assert!(!inside.is_legal() && outside.is_legal(), "{on}");
        }
    }
}

#[test]
fn the_smallest_towers_work_at_the_greatest_coordinates() {
    let mut field = Placement::new(Rules::new(1e-9)).unwrap();
    for at in [DVec2::ZERO, DVec2::splat(1e12), DVec2::splat(-1e12)] {
        let tower = field.add_tower(at).unwrap();
        assert_eq!(field.check(at), Ok(Verdict::Tower(tower)));
        assert_eq!(field.check_for(Candidate::sized(1e9), at * 0.9999), Ok(Verdict::Tower(tower)));
    }
    field.add_path(&[dvec2(-1e12, 1e12), dvec2(1e12, 1e12)], 5e11).unwrap();
    assert!(!legal(&field, 0.0, 5e11) && legal(&field, 0.0, 4.9e11));
}

#[test]
fn an_overlay_has_the_verdict_at_each_center_on_any_thread_count() {
    let mesh = OrganicGrid::new(1).region(Chunk::ORIGIN, 5).unwrap();
    let bounds = Some([DVec2::splat(-15.0), DVec2::splat(15.0)]);
    let mut field = Placement::new(Rules { bounds, ..Rules::new(2.0) }).unwrap();
    field.add_path(&[dvec2(-9.0, -9.0), dvec2(9.0, 4.0)], 1.0).unwrap();
    field.add_tower(dvec2(-3.0, 5.0)).unwrap();
    let at = |center: &quadrille::glam::Vec3| field.check(center.truncate().as_dvec2()).unwrap();
    let expected: Vec<_> = mesh.centers().unwrap().iter().map(at).collect();
    assert!(
        expected.contains(&Verdict::Bounds)
            && expected.contains(&Verdict::Path { path: 0, segment: 0 })
    );
    for count in [1, 4] {
        let verdicts = with_threads(count, || field.check_cells(Candidate::default(), &mesh));
        assert!(verdicts.unwrap() == expected);
    }
}

#[test]
fn a_frame_of_a_drag_allocates_nothing() {
    let mut field = Placement::new(Rules { whole_square: true, ..Rules::new(4.0) }).unwrap();
    field.add_path(&[dvec2(0.0, 9.0), dvec2(90.0, 9.0)], 2.0).unwrap();
    let towers: Vec<_> =
        (0..20).map(|x| field.add_tower(dvec2(f64::from(x) * 3.0, 3.0)).unwrap()).collect();
    let spots: Vec<_> = (0..1000).map(|at| dvec2(f64::from(at % 70), f64::from(at / 70))).collect();
    let mut verdicts = vec![Verdict::Legal; spots.len()];
    let mut frame = || {
        for candidate in [Candidate::default(), Candidate::sized(9.0), Candidate::moving(towers[3])]
        {
            field.check_many(candidate, &spots, &mut verdicts).unwrap();
            assert!(!field.check(dvec2(0.0, 3.0)).unwrap().is_legal());
            assert!(field.snap(candidate, dvec2(30.0, 5.0), 0.1, 50.0).unwrap().is_some());
        }
    };
    frame();
    assert_eq!(allocations::measure(frame).1.allocations, 0);
}

#[test]
fn bad_numbers_are_named_and_change_nothing() {
    assert_refused(Placement::new(Rules::new(-4.0)), "tower_size is -4");
    let bounds = Some([DVec2::ONE, DVec2::ZERO]);
    assert_refused(Placement::new(Rules { bounds, ..Rules::new(1.0) }), "least x and y first");
    let mut field = Placement::new(Rules::new(1.0)).unwrap();
    assert_refused(field.check(dvec2(f64::NAN, 0.0)), "the spot is (NaN, 0.0)");
    assert_refused(field.check(dvec2(0.0, 2e12)), "limit");
    assert_refused(field.check_for(Candidate::sized(0.0), DVec2::ZERO), "size is 0");
    assert_refused(field.add_tower(DVec2::INFINITY), "finite");
    assert_refused(field.add_sized_tower(DVec2::ZERO, f64::NAN), "size is NaN");
    assert_refused(field.add_path(&[DVec2::ZERO], -1.0), "radius is -1");
    assert_refused(
        field.add_path(&[DVec2::ZERO, DVec2::ONE, DVec2::NAN], 1.0),
        "point 2 of path 0",
    );
    assert!(legal(&field, 0.0, 0.0) && field.segments().is_empty() && field.tower_count() == 0);
    let mut verdicts = [Verdict::Bounds; 2];
    assert_refused(
        field.check_many(Candidate::default(), &[DVec2::ZERO, DVec2::NAN], &mut verdicts),
        "spot 1",
    );
    assert_refused(
        field.check_many(Candidate::default(), &[DVec2::ZERO], &mut verdicts),
        "needs 1",
    );
    assert_eq!(verdicts, [Verdict::Bounds; 2]);
}
