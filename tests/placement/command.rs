//! `quadrille place`.

use std::fs;

use serde_json::json;

use crate::scenes::SCENE;
use crate::support::Run;

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scene.json"), SCENE).unwrap();
    folder
}

#[test]
fn each_spot_gets_its_reason_and_illegal_is_not_a_failure() {
    let folder = folder();
    let spots = "--at 120,220 --at 120.01,220 --at 310,200 --at -5,150";
    let printed =
        Run::new(folder.path(), &format!("place scene.json {spots} --json -o out.json")).json();
    let expected = json!({"results": [
        {"at": [120.0, 220.0], "legal": false, "reason": "tower", "tower": 0},
        {"at": [120.01, 220.0], "legal": true, "reason": null},
        {"at": [310.0, 200.0], "legal": false, "reason": "path", "path": 0, "segment": 1},
        {"at": [-5.0, 150.0], "legal": false, "reason": "bounds"},
    ]});
    assert_eq!(printed, expected);
    assert_eq!(
        fs::read_to_string(folder.path().join("out.json")).unwrap().trim(),
        expected.to_string()
    );

    let run = Run::new(folder.path(), &format!("place scene.json {spots} -o out.png"));
    assert!(run.stdout.starts_with("120,220: illegal, too near tower 0\n120.01,220: legal\n"));
    assert!(fs::read(folder.path().join("out.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn spots_snap_within_the_distance() {
    let command = "place scene.json --at -5,150 --at -50,150 --snap 10 --clearance 2 --json";
    let results = &Run::new(folder().path(), command).json()["results"];
    assert_eq!([&results[0]["snap"], &results[1]["snap"]], [&json!([2.0, 150.0]), &json!(null)]);
}

#[test]
fn bad_requests_are_refused_and_the_scene_is_kept() {
    let folder = folder();
    fs::write(folder.path().join("bad.json"), SCENE.replace("tower_size", "towersize")).unwrap();
    for (arguments, status, words) in [
        ("bad.json --at 0,0", 1, "towersize"),
        ("missing.json --at 0,0", 1, "missing.json"),
        ("scene.json --at NaN,0", 1, "NaN"),
        ("scene.json --at 0,0 --snap -1", 1, "distance is -1"),
        ("scene.json --at 0,0 -o ./scene.json", 1, "the scene itself"),
        ("scene.json --at 0,0 -o out.glb", 1, ".png or .svg"),
        ("scene.json --at 0", 2, "--at"),
        ("scene.json", 2, "--at"),
    ] {
        Run::assert_refused(folder.path(), &format!("place {arguments}"), status, words);
    }
    assert_eq!(fs::read_to_string(folder.path().join("scene.json")).unwrap(), SCENE);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
