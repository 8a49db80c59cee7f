//! Moving AI maps and scenarios.

use quadrille::Result;
use quadrille::io::{Scenario, read_file, read_grid_map, read_scenarios};
use quadrille::path::{Batch, Neighbors, PathMap, Search, Step};

use crate::support::{assert_refused, data};

pub const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GT@\nS.OW\n";
pub const SCENARIOS: &str = "version 1\n0\tmy maps/a.map\t4\t2\t0\t0\t1\t1\t1.41421356\n";

fn read(text: impl AsRef<[u8]>) -> Result<PathMap> {
    read_grid_map(text.as_ref(), Neighbors::Eight, Step::Distance)
}

#[test]
#[cfg_attr(not(test_data), ignore = "QUADRILLE_TEST_DATA is not set")]
fn every_published_scenario_gives_its_cost_plain_and_prepared() {
    for name in ["8room_000", "Berlin_0_256", "maze512-32-0", "random512-10-0"] {
        let file = |extension| read_file(data(&format!("maps/{name}.{extension}"))).unwrap();
        let (mut map, mut batch) = (read(file("map")).unwrap(), Batch::new());
        let all = read_scenarios(&file("map.scen"), &map).unwrap();
        assert!(all.len() > 900);
        for _ in 0..2 {
            // Single steps are far slower on these maps, so they get a sample.
            for (jump, stride) in [(true, 1), (false, 29)] {
                let scenarios = all.iter().step_by(stride);
                let queries: Vec<_> =
                    scenarios.clone().map(|query| [query.from, query.to]).collect();
                batch.find(&map, &queries, Search { jump, ..Search::default() }).unwrap();
                for (scenario, path) in scenarios.zip(batch.paths()) {
                    assert!(scenario.agrees(path.cost), "{name}: {scenario:?} costs {}", path.cost);
                }
            }
            map.prepare().unwrap();
        }
    }
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let ways: [fn(&str) -> Vec<u8>; 9] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace('\n', " \n\n ").into(),
        |text| text.replace('\t', "  ").to_uppercase().into(),
        |text| text.to_lowercase().into(),
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for save in ways {
        let map = read(save(MAP)).unwrap();
        assert_eq!(
            (map.size(), map.walls()),
            (Some([4, 2]), &[false, false, true, true].repeat(2)[..])
        );
        let [Scenario { from: 0, to: 5, cost, .. }] =
            read_scenarios(&save(SCENARIOS), &map).unwrap()[..]
        else {
            panic!()
        };
        assert_eq!(cost.to_string(), "1.41421356");
    }
}

#[test]
fn a_cost_matches_within_half_of_its_last_printed_digit() {
    for (printed, near, far) in [
        ("244.95", [244.9451, 244.955], [244.944, 244.956]),
        ("244.950", [244.9496, 244.9504], [244.949, 244.951]),
        ("7", [6.6, 7.4], [6.4, 7.6]),
        ("2.4495e2", [244.946, 244.954], [244.944, f64::INFINITY]),
        ("0.00", [0.0, 0.004], [0.006, f64::NAN]),
    ] {
        let text = SCENARIOS.replace("1.41421356", printed);
        let scenario = read_scenarios(text.as_bytes(), &read(MAP).unwrap()).unwrap()[0];
        assert!(near.iter().all(|&cost| scenario.agrees(cost)), "{printed}");
        assert!(!far.iter().any(|&cost| scenario.agrees(cost)), "{printed}");
    }
}

#[test]
fn a_broken_map_gets_a_message_that_names_the_cause() {
    for (old, new, words) in [
        ("S.OW", "S.O", "line 6: the row has 3 tiles and the width is 4"),
        ("S.OW", "S.#W", "line 6, column 3: '#' is no tile"),
        ("S.OW", "S.é", "'é' is no tile"),
        ("S.OW\n", "", "ends after 1 rows"),
        ("S.OW", "S.OW\n....", "line 7: the map has more rows"),
        ("height 2\n", "", "no size"),
        ("height 2", "height -2", "line 2: the height is \"-2\""),
        ("height 2", "height 4000000000", "past the limit"),
        ("height 2", "width 4", "given twice"),
        ("map\n", "", "not part of a map's header"),
        (MAP, "", "empty"),
    ] {
        assert_refused(read(MAP.replace(old, new)), words);
    }
}

#[test]
fn a_broken_scenario_gets_a_message_that_names_the_cause() {
    for (old, new, words) in [
        ("\t4\t2", "\t2\t4", "line 2: the scenario is for a map of 2 by 4, and this one is 4 by 2"),
        ("\t1\t1\t", "\t1\t2\t", "line 2, goal: 1,2 is outside the map"),
        ("1.41", "1,41", "no comma"),
        ("1.41421356", "NaN", "the cost is \"NaN\""),
        ("my maps/a.map\t4", "a.map", "is no scenario"),
        ("356", "356\t7", "is no scenario"),
        (SCENARIOS, "\n", "empty"),
    ] {
        assert_refused(
            read_scenarios(SCENARIOS.replace(old, new).as_bytes(), &read(MAP).unwrap()),
            words,
        );
    }
}
