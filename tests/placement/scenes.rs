//! Reading scenes, and drawing them.

use quadrille::Color;
use quadrille::glam::{DVec2, dvec2};
use quadrille::io::{Drawing, Format, draw_placement, read_scene};
use quadrille::placement::{Placement, Rules, Segment, Spacing, Square};

use crate::support::assert_refused;
use crate::support::image::Image;

pub const SCENE: &str = r#"{
  "tower_size": 40,
  "path_radius": 20,
  "path": [[0, 50], [300, 50], [300, 300]],
  "towers": [[100, 200], [150, 175], [200, 250]],
  "bounds": [[0, 0], [400, 300]]
}"#;

fn contents(json: impl AsRef<[u8]>) -> (Rules, Vec<Square>, Vec<Segment>) {
    let field = read_scene(json.as_ref()).unwrap();
    (*field.rules(), field.towers().map(|(_, square)| square).collect(), field.segments().to_vec())
}

#[test]
fn every_key_is_read() {
    let (rules, towers, segments) = contents(
        r#"{"paths": [{"points": [[5, 6]], "radius": 0.5}, [[7, 8], [9, 1e1]]], "spacing": "Full",
            "towers": [[1, 2], {"at": [-3, 4], "size": 9}], "path": [[0, 0], [1, 0]], "path_radius": 2,
            "whole_square": true, "bounds": [[-9, -8], [7, 6]], "tower_size": 4}"#,
    );
    let bounds = Some([dvec2(-9.0, -8.0), dvec2(7.0, 6.0)]);
    assert_eq!(
        rules,
        Rules { tower_size: 4.0, spacing: Spacing::Full, whole_square: true, bounds }
    );
    assert_eq!(
        towers,
        [
            Square { center: dvec2(1.0, 2.0), size: 4.0 },
            Square { center: dvec2(-3.0, 4.0), size: 9.0 }
        ]
    );
    let segment = |ends, radius, path| Segment { ends, radius, path, index: 0 };
    let expected = [
        segment([DVec2::ZERO, DVec2::X], 2.0, 0),
        segment([dvec2(5.0, 6.0); 2], 0.5, 1),
        segment([dvec2(7.0, 8.0), dvec2(9.0, 10.0)], 2.0, 2),
    ];
    assert_eq!(segments, expected);
    assert_eq!(
        contents(r#"{"tower_size": 4, "path": [], "bounds": null}"#),
        (Rules::new(4.0), vec![], vec![])
    );
}

#[test]
fn a_scene_reads_the_same_however_an_editor_saved_it() {
    let marked = format!("\u{feff}{SCENE}");
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        marked,
        SCENE.replace('\n', "\r\n"),
        SCENE.replace('\n', "\r"),
        SCENE.replace(' ', "\t") + "\n\n",
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(contents(bytes), contents(SCENE));
    }
}

#[test]
fn a_fault_in_a_scene_is_named() {
    for (right, wrong, words) in [
        (": 40", ": NaN", &["tower_size", "NaN", "line 2"][..]),
        (": 40", ": -40", &["tower_size is -40"]),
        (": 40", ": \"40\"", &["tower_size", "a number"]),
        (": 40", ": null", &["no tower_size"]),
        (": 20", ": -1", &["path_radius is -1"]),
        (": 20", ": 1e999", &["path_radius", "1e999"]),
        ("\"path_radius\": 20,", "", &["no path_radius"]),
        ("\"towers\"", "\"towres\"", &["\"towres\"", "towers"]),
        ("\"towers\"", "\"path\"", &["\"path\" is given twice"]),
        ("[150, 175]", "[150, NaN]", &["towers", "NaN", "line 5"]),
        ("[150, 175]", "[150, 175, 0]", &["towers", "two numbers"]),
        ("[150, 175]", "[150, 1e13]", &["tower 1", "limit"]),
        ("[150, 175]", r#"{"at": [1, 2], "size": -3}"#, &["size of tower 1 is -3"]),
        ("[150, 175]", r#"{"at": [1, 2], "sise": 3}"#, &["sise", "size"]),
        ("[300, 300]]", "[300, 300],]", &["path", "trailing comma"]),
        ("[[0, 0], [400, 300]]", "[[0, 0]]", &["two corners"]),
        ("[[0, 0], [400, 300]]", "[[400, 300], [0, 0]]", &["least x and y first"]),
        ("{", r#"{"spacing": "wide","#, &["\"wide\"", "\"half\" or \"full\""]),
        ("{", "{ // é\n", &["no comments"]),
        ("}", "} {}", &["trailing"]),
        (SCENE, " \n", &["empty"]),
        (SCENE, "[]", &["an object"]),
    ] {
        for words in words {
            assert_refused(read_scene(SCENE.replacen(right, wrong, 1).as_bytes()), words);
        }
    }
}

#[test]
fn a_scene_cut_short_or_deeply_nested_is_refused() {
    assert!((0..SCENE.len()).all(|length| read_scene(&SCENE.as_bytes()[..length]).is_err()));
    assert_refused(read_scene(format!("{{\"paths\": {}", "[".repeat(100_000)).as_bytes()), "paths");
}

/// Says whether a picture is white at a point.
fn whiteness(drawing: &Drawing) -> impl Fn(DVec2) -> bool {
    let image = Image::of(drawing);
    move |point| image.at(drawing.to_pixels(point)) == Color::rgb(255, 255, 255)
}

/// Holds that the picture of `field` is white just where a spot is legal, away from any outline.
fn assert_shade_is_true(field: &Placement) {
    let drawing = draw_placement(field, &[], Format::Png).unwrap();
    let is_white = whiteness(&drawing);
    let mut seen = [0; 2];
    for spot in (0..106 * 81).map(|at| dvec2(f64::from(at % 106), f64::from(at / 106)) * 3.9 - 5.0)
    {
        let verdicts = [DVec2::ONE, -DVec2::ONE, dvec2(1.0, -1.0), dvec2(-1.0, 1.0)]
            .map(|by| field.check(spot + by).unwrap().is_legal());
        let on_tower = field
            .towers()
            .any(|(_, tower)| (spot - tower.center).abs().max_element() < tower.size / 2.0 + 1.0);
        if verdicts == [verdicts[0]; 4] && !on_tower {
            assert_eq!(is_white(spot), verdicts[0], "{spot}");
            seen[usize::from(verdicts[0])] += 1;
        }
    }
    assert!(seen[0] > 500 && seen[1] > 500);
}

#[test]
fn the_shade_of_a_picture_is_the_illegal_area() {
    assert_shade_is_true(&read_scene(SCENE.as_bytes()).unwrap());
    let strict =
        r#"{"spacing": "full", "whole_square": true, "paths": [[[-3e8, -9e8], [3e8, 9e8]]],"#;
    assert_shade_is_true(&read_scene(SCENE.replacen('{', strict, 1).as_bytes()).unwrap());
}

#[test]
fn asked_spots_are_green_or_red() {
    let field = read_scene(SCENE.as_bytes()).unwrap();
    for (spot, is_legal) in [(dvec2(120.0, 220.0), false), (dvec2(120.01, 220.0), true)] {
        let mut svg = Vec::new();
        draw_placement(&field, &[spot], Format::Svg).unwrap().write(&mut svg).unwrap();
        let svg = String::from_utf8(svg).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let last =
            document.descendants().filter_map(|node| node.attribute("fill")).next_back().unwrap();
        assert_eq!(last[3..5] > last[1..3], is_legal, "{last}");
    }
    assert_refused(draw_placement(&field, &[DVec2::NAN], Format::Svg), "finite");
    assert_refused(draw_placement(&field, &[], Format::Obj), ".png or .svg");
}

#[test]
fn a_tower_far_larger_than_the_picture_is_shaded_and_a_pile_of_them_is_refused() {
    let bounds = Some([DVec2::ZERO, DVec2::ONE]);
    let mut field = Placement::new(Rules { bounds, ..Rules::new(1e9) }).unwrap();
    field.add_tower(dvec2(0.5 - 5e8, 0.0)).unwrap();
    let drawing = draw_placement(&field, &[], Format::Png).unwrap();
    let is_white = whiteness(&drawing);
    assert!(!is_white(dvec2(0.49, 0.5)) && is_white(dvec2(0.51, 0.5)));
    field.add_towers([Square { center: DVec2::ZERO, size: 1e9 }; 2500]).unwrap();
    assert_refused(draw_placement(&field, &[], Format::Png), "write .svg");
    draw_placement(&field, &[], Format::Svg).unwrap();
}

#[test]
fn a_tower_too_small_to_have_a_width_where_it_stands_is_no_pile() {
    let mut field = Placement::new(Rules::new(1e-9)).unwrap();
    field.add_tower(DVec2::splat(1e12)).unwrap();
    for format in [Format::Png, Format::Svg] {
        draw_placement(&field, &[], format).unwrap();
    }
}
