//! The command `path`.

use serde_json::json;
use tempfile::TempDir;

use crate::files::{MAP, SCENARIOS};
use crate::support::Run;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let unreachable = "0 a.map 4 2 0 0 3 1 0\n";
    std::fs::write(folder.path().join("a.map"), MAP).unwrap();
    std::fs::write(folder.path().join("a.scen"), format!("{SCENARIOS}{unreachable}")).unwrap();
    folder
}

#[test]
fn one_query_reports_its_path_or_that_there_is_none() {
    let folder = folder();
    let run = |options| {
        let fields =
            Run::new(folder.path(), &format!("path a.map --json --from 0,0 {options}")).json();
        json!([
            fields["found"],
            fields["partial"],
            fields["cost"],
            fields["cells"],
            fields["outcome"]
        ])
    };
    assert_eq!(
        run("--to 1,1 --prepare"),
        json!([true, false, std::f64::consts::SQRT_2, [[0, 0], [1, 1]], "found"])
    );
    assert_eq!(run("--to 1,1 --neighbors 4")[2], json!(2.0));
    assert_eq!(run("--to 3,0"), json!([false, false, null, [], "unreachable"]));
    assert_eq!(
        run("--to 3,0 --partial"),
        json!([false, true, 1.0, [[0, 0], [1, 0]], "unreachable"])
    );
    assert_eq!(run("--to 1,1 --budget 0")[4], "out_of_budget");
    let smoothed =
        Run::new(folder.path(), "path a.map --json --from 0,0 --to 1,1 --neighbors 4 --smooth")
            .json();
    assert_eq!(smoothed["points"], json!([[0, 0], [1, 1]]));
}

#[test]
fn scenarios_report_their_costs_in_order() {
    let folder = folder();
    let fields =
        Run::new(folder.path(), "path a.map --scenarios a.scen --prepare --json -o out.json")
            .json();
    assert_eq!(
        (&fields["costs"], &fields["matching"]),
        (&json!([std::f64::consts::SQRT_2, null]), &json!(1))
    );
    assert!(
        ["search_seconds", "prepare_seconds"]
            .iter()
            .all(|name| fields[name].as_f64().unwrap() > 0.0)
    );
    let saved = std::fs::read(folder.path().join("out.json")).unwrap();
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&saved).unwrap(), fields);
}

#[test]
fn the_picture_has_row_zero_on_top_and_the_route_over_it() {
    let folder = folder();
    assert_eq!(Run::new(folder.path(), "path a.map --from 0,0 --to 1,1 -o a.png").status, 0);
    let file = std::io::Cursor::new(std::fs::read(folder.path().join("a.png")).unwrap());
    let (mut reader, mut pixels) =
        (png::Decoder::new(file).read_info().unwrap(), vec![0; 1024 * 512 * 3]);
    assert_eq!(reader.next_frame(&mut pixels).unwrap().width, 1024);
    let at = |x: usize, y: usize| &pixels[3 * (y * 1024 + x)..][..3];
    let [start, route, ground, wall] = [at(128, 128), at(256, 256), at(128, 384), at(640, 128)];
    assert_eq!(
        [start, route, ground, wall],
        [[20, 160, 60], [232, 96, 28], [248, 246, 241], [58, 66, 84]]
    );
}

#[test]
fn a_straight_stretch_is_drawn_as_one_stroke() {
    let folder = folder();
    let map = format!("type octile\nheight 1\nwidth 900\nmap\n{}\n", ".".repeat(900));
    std::fs::write(folder.path().join("row.map"), map).unwrap();
    let [plain, smoothed] = ["", " --smooth"].map(|option| {
        let command = format!("path row.map --from 0,0 --to 899,0 -o row.svg{option}");
        assert_eq!(Run::new(folder.path(), &command).status, 0);
        std::fs::read_to_string(folder.path().join("row.svg")).unwrap()
    });
    assert_eq!(plain, smoothed);
}

#[test]
fn bad_input_has_status_one_and_bad_usage_two() {
    let folder = folder();
    for (arguments, status, words) in [
        ("a.map --from -1,0 --to 0,0", 1, "-1,0 is outside the map"),
        ("a.scen --from 0,0 --to 0,0", 1, "header"),
        ("b.map --from 0,0 --to 0,0", 1, "cannot read b.map"),
        ("a.map --scenarios a.map", 1, "is no scenario"),
        ("a.map --from 0,0 --to 0,0 -o a.glb", 1, "not a mesh"),
        ("a.map", 2, "--from"),
        ("a.map --from 0,0", 2, "--to"),
        ("a.map --scenarios a.scen --partial", 2, "cannot be used"),
        ("a.map --scenarios a.scen --neighbors 6", 2, "possible values"),
    ] {
        let run = Run::new(folder.path(), &format!("path {arguments}"));
        assert!(run.status == status && run.stderr.contains(words), "{arguments}: {}", run.stderr);
    }
}
