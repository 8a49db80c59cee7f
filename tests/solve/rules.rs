//! Variants, and which may meet.

use proptest::prelude::*;
use quadrille::glam::{Vec3, vec3};
use quadrille::solve::{ABOVE, BELOW, Moves, RuleBook, Rules, Symmetry, Tile};

use crate::checker::{flipped, shown};
use crate::sets::{Set, tile};
use crate::support::{assert_refused, seeded};

fn rules(tiles: impl IntoIterator<Item = Tile>) -> quadrille::Result<Rules> {
    RuleBook::from_iter(tiles).rules()
}

fn count(tile: Tile) -> usize {
    rules([tile]).unwrap().variants().len()
}

#[test]
fn symmetry_gives_the_number_of_variants() {
    for (sides, expected) in
        [("....", 1), ("r.r.", 2), ("rr..", 4), ("rw..", 8), (">>>>", 2), (".>s<", 4)]
    {
        assert_eq!(count(tile(sides)), expected, "{sides}");
    }
    for (sides, expected) in
        [("rrr", 1), ("r..", 3), ("rw.", 6), ("r.r.r.", 2), ("r..r..", 3), ("rr.r..", 12)]
    {
        assert_eq!(count(tile(sides)), expected, "{sides}");
    }
    assert_eq!(count(tile("rw..").moves(Moves::Turns)), 4);
    assert_eq!(count(tile("rw..").moves(Moves::None)), 1);
    assert_eq!(count(tile("....").symmetry(Symmetry::F)), 8);
    assert_eq!(count(Tile::new("a", 6).symmetry(Symmetry { period: 2, mirror: None })), 4);
    assert_eq!(count(Tile::labeled("crossing", ["r"; 4]).way([0, 1]).way([2, 3])), 2);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn sides_fit_where_their_labels_do(tiles in prop::collection::btree_set("[.rw<>]{3,6}", 1..9)) {
        let set = Set::new(&Vec::from_iter(tiles).join(" "));
        let all: Vec<Vec<char>> = (0..set.rules.variants().len() as u32).map(|it| shown(&set, it)).collect();
        let faces = || all.iter().zip(0..).flat_map(|(sides, it)| sides.iter().zip(0..).map(move |(&label, side)| (label, (it, side))));
        for (label, first) in faces() {
            for (other, second) in faces() {
                prop_assert_eq!(set.rules.fit(first, second).unwrap(), label == flipped(other));
            }
        }
    }
}

#[test]
fn a_pair_of_hexes_holds_in_every_turn_and_mirror() {
    let mut book =
        RuleBook::from_iter(["a", "b"].map(|name| Tile::new(name, 6).symmetry(Symmetry::F)));
    book.pair(("a", 1), ("b 2", 3)).unwrap();
    let rules = book.rules().unwrap();
    // The side of the tile that lies on a side of the cell.
    let own = |variant: u32, side: u32| {
        let it = &rules.variants()[variant as usize];
        (if it.mirrored { 12 - side - it.turns } else { 6 + side - it.turns } % 6, it.mirrored)
    };
    for (a, b) in (0..12).flat_map(|a| (12..24).map(move |b| (a, b))) {
        for (side, back) in (0..36).map(|both| (both / 6, both % 6)) {
            let expected = own(a, side) == (1, own(b, back).1) && own(b, back).0 == 1;
            assert_eq!(rules.fit((a, side), (b, back)).unwrap(), expected);
            assert_eq!(rules.fit((b, back), (a, side)).unwrap(), expected);
        }
    }
}

#[test]
fn tops_meet_bottoms_by_label_turn_and_pair() {
    let mut book = RuleBook::from_iter([
        Tile::labeled("stairs", ["a", ".", ".", "."]).ends("", "well^"),
        Tile::labeled("landing", ["."; 4]).ends("well^", ""),
        Tile::labeled("post", ["."; 4]),
        Tile::labeled("lamp", ["."; 4]),
    ]);
    book.pair(("post", ABOVE), ("lamp", BELOW)).unwrap();
    let rules = book.rules().unwrap();
    let on = |lower, upper| {
        rules
            .fit((rules.variant(lower).unwrap(), ABOVE), (rules.variant(upper).unwrap(), BELOW))
            .unwrap()
    };
    assert!(on("stairs 1", "landing 1") && !on("stairs 1", "landing 2") && !on("stairs", "post"));
    assert!(on("post", "lamp") && !on("post", "post") && !on("lamp", "lamp"));
    assert!(on("lamp", "post") && on("landing 3", "stairs"));
}

#[test]
fn modeled_sides_meet_where_their_vertices_do() {
    // A ground whose corners are low or high, with an exporter's noise.
    let ground = |name: &str| {
        let corners =
            [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].into_iter().zip(name.bytes());
        let noise = name.bytes().filter(|&it| it == b'1').count() as f32 * 1e-4;
        let vertices =
            corners.map(|((x, y), high)| vec3(x, y, if high == b'1' { 0.7 } else { 0.2 }) + noise);
        Tile::modeled(name, 4, vertices.clone().chain(vertices).collect::<Vec<Vec3>>())
    };
    let rules = rules(["0000", "1000", "1100", "1010", "1110", "1111"].map(ground)).unwrap();
    assert_eq!(rules.variants().len(), 16);
    let corners = |variant: u32| {
        let it = &rules.variants()[variant as usize];
        let mut corners: Vec<u8> = it.name.bytes().take(4).collect();
        corners.rotate_right(it.turns as usize);
        assert!(!it.mirrored);
        corners
    };
    for (left, right) in (0..256).map(|both| (both / 16, both % 16)) {
        let expected =
            corners(left)[1] == corners(right)[0] && corners(left)[2] == corners(right)[3];
        assert_eq!(rules.fit((left, 1), (right, 3)).unwrap(), expected);
    }
}

#[test]
fn modeled_hexes_and_tops_turn_with_their_tile() {
    let middle = vec3(0.5, 0.75f32.sqrt(), 0.5);
    let road = Tile::modeled("road", 6, [vec3(0.5, 0.0, 0.5), middle, vec3(0.5, 3f32.sqrt(), 0.5)]);
    let roads = rules([road]).unwrap();
    assert_eq!(roads.variants().len(), 3);
    assert!(roads.fit((0, 3), (1, 1)).unwrap() && !roads.fit((0, 3), (1, 0)).unwrap());

    let pole =
        rules([Tile::modeled("pole", 4, [vec3(0.2, 0.2, 0.0), vec3(0.2, 0.2, 1.0)])]).unwrap();
    assert!(
        (0..16).all(|both| pole.fit((both / 4, ABOVE), (both % 4, BELOW)).unwrap()
            == (both / 4 == both % 4))
    );
}

#[test]
fn bad_tiles_and_pairs_are_refused() {
    assert_refused(rules([]), "no tiles");
    assert_refused(rules([tile("...."), tile("....")]), "two tiles are named");
    assert_refused(rules([Tile::new("", 4)]), "name");
    for sides in [0, 2, 15, u32::MAX] {
        assert_refused(rules([Tile::new("a", sides)]), "from 3 to 14");
    }
    for weight in [-1.0, f32::NAN, f32::INFINITY, 1e-20] {
        assert_refused(rules([tile("....").weight(weight)]), "weight");
    }
    assert_refused(rules([tile("r...").symmetry(Symmetry::X)]), "lack the symmetry");
    assert_refused(rules([tile("...").symmetry(Symmetry::I)]), "period");
    assert_refused(rules([tile("....").way([4])]), "side 4");
    assert_refused(rules([tile("r...").way([0])]), "marked twice");
    assert_refused(rules([Tile::modeled("a", 4, [Vec3::NAN])]), "finite");
    assert_refused(rules([tile("r..."), Tile::new("r... 1", 4)]), "names both");
    assert_refused(
        rules((0..513).map(|it| Tile::new(format!("t{it}"), 4).symmetry(Symmetry::F))),
        "limit",
    );
    for (name, side, words) in [
        ("b", 0, "no tile \"b\""),
        ("a 8", 0, "below 8"),
        ("a", 4, "side 4"),
        ("a", ABOVE, "cannot meet"),
    ] {
        let mut book = RuleBook::from_iter([Tile::new("a", 4)]);
        assert_refused(book.pair(("a", 0), (name, side)).and_then(|()| book.rules()), words);
    }
}
