//! Rules from XML.

use quadrille::grid::Wrap;
use quadrille::io::read_rules;
use quadrille::solve::{Rules, Solver};

use crate::checker::Listed;
use crate::support::{assert_refused, data};

pub const GARDEN: &str = include_str!("garden.xml");

fn read(xml: &str, subset: Option<&str>) -> quadrille::Result<Rules> {
    read_rules(xml.as_bytes(), subset)?.rules()
}

/// The checker's number for each variant, once it holds that both agree on every pair.
fn numbers(rules: &Rules, listed: &Listed) -> Vec<usize> {
    let numbers = Vec::from_iter(rules.variants().iter().map(|it| listed.numbers[&it.name]));
    for (first, &a) in (0..).zip(&numbers) {
        for (second, &b) in (0..).zip(&numbers) {
            assert_eq!(
                rules.fit((first, 1), (second, 3)).unwrap(),
                listed.beside.contains(&(a, b))
            );
            assert_eq!(
                rules.fit((first, 2), (second, 0)).unwrap(),
                listed.stacked.contains(&(a, b))
            );
        }
    }
    numbers
}

#[test]
fn every_symmetry_reads_as_the_format_defines_it() {
    let (rules, listed) = (read(GARDEN, None).unwrap(), Listed::new(GARDEN));
    assert_eq!(numbers(&rules, &listed), Vec::from_iter(0..21));
    assert_eq!(numbers(&read(GARDEN, Some("plain paths")).unwrap(), &listed).len(), 7);
    assert_eq!(rules.variant("bend 4").unwrap(), rules.variant("bend 1").unwrap());
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let expected = read(GARDEN, None).unwrap();
    let utf16 = format!("\u{feff}{}", GARDEN.replace("UTF-8", "UTF-16"));
    let saved = [
        format!("\u{feff}{}", GARDEN.replace('\n', "\r\n")).into_bytes(),
        format!("\n\n{GARDEN}\n\n").into_bytes(),
        GARDEN
            .replace("tile", "Tile")
            .replace("\"L\"", "' l '")
            .replace("h 1", "h  1")
            .into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in saved {
        let rules = read_rules(&bytes, None).unwrap().rules().unwrap();
        assert_eq!(rules.variants(), expected.variants());
        numbers(&rules, &Listed::new(GARDEN));
    }
}

#[test]
fn mistakes_are_refused_with_their_line() {
    for (from, to, words) in [
        ("</set>", "", "not XML"),
        ("weight=\"4\"", "weight=\"4,5\"", "line 4: the weight \"4,5\""),
        ("weight=\"4\"", "weight=\"-1\"", "line 4: tile \"lawn\": the weight"),
        ("\"I\"", "\"Q\"", "line 5: there is no symmetry"),
        ("name=\"gate\"", "name=\"path\"", "line 7: two tiles"),
        ("right=\"bed\"", "right=\"pond 1\"", "line 21: there is no tile \"pond\""),
        ("right=\"bed\"", "", "line 21: a <neighbor> has no right"),
        ("bench 7", "bench 8", "below 8"),
        ("tiles>", "things>", "no tiles"),
    ] {
        assert_refused(read(&GARDEN.replace(from, to), None), words);
    }
    assert_refused(read(GARDEN, Some("ponds")), "use one of \"Plain paths\"");
    assert_refused(read(&"<set>".repeat(200_000), None), "not XML");
}

#[test]
#[cfg_attr(not(test_data), ignore = "QUADRILLE_TEST_DATA is not set")]
fn the_public_sets_solve_without_a_broken_rule_or_a_grain() {
    // The whole sample takes minutes without optimization.
    let sizes: &[(u32, u64)] = if cfg!(debug_assertions) {
        &[(32, 20), (128, 4)]
    } else {
        &[(32, 20), (128, 20), (1024, 20)]
    };
    for (file, variants, pairs) in
        [("Castle", 29, 170), ("Circuit", 40, 448), ("Knots", 13, 89), ("Rooms", 28, 113)]
    {
        let xml = std::fs::read_to_string(data(&format!("rules/{file}.xml"))).unwrap();
        let listed = Listed::new(&xml);
        assert_eq!(
            (read(&xml, None).unwrap().variants().len(), listed.beside.len()),
            (variants, pairs)
        );
        let subsets = xml.split("<subset name=\"").skip(1).map(|rest| rest.split('"').next());
        for subset in [None].into_iter().chain(subsets) {
            let rules = read(&xml, subset).unwrap();
            let numbers = numbers(&rules, &listed);
            let solved = |size: u32, wrap: Option<Wrap>, seed| {
                let solver = Solver::rectangle(&rules, [size; 2], wrap, 1).unwrap();
                let found = solver.solve(seed).unwrap();
                let found = found
                    .unwrap_or_else(|it| panic!("{file} {subset:?} at {size}, seed {seed}: {it}"));
                let tiles = Vec::from_iter(found.iter().map(|&it| numbers[it as usize]));
                assert_eq!(listed.broken(&tiles, size as usize, [wrap.is_some(); 2]), 0);
                found
            };
            solved(40, Some(Wrap::Both), 0);
            for &(size, seeds) in sizes {
                let mut counts = vec![0; numbers.len()];
                (0..seeds)
                    .flat_map(|seed| solved(size, None, seed))
                    .for_each(|it| counts[it as usize] += 1);
                // The rules of Fabric let all of one solution's lines run only one way.
                for tile in rules.tiles().filter(|_| size >= 128 && subset != Some("Fabric")) {
                    let turns = rules.variants_of(tile).unwrap().map(|it| counts[it as usize]);
                    let is_rare =
                        100 * turns.clone().sum::<u64>() <= seeds * u64::from(size * size);
                    let is_even = 2 * turns.clone().max().unwrap() <= 3 * turns.min().unwrap();
                    assert!(is_rare || is_even, "{tile} of {file} {subset:?}: {counts:?}");
                }
            }
        }
    }
}
