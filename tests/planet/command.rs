//! `quadrille planet` and `quadrille town --planet`.

use super::support::{Run, read_json};

#[test]
fn the_program_makes_whole_planets_regions_and_towns() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| Run::new(folder.path(), arguments);
    let whole = run("planet --frequency 2 --json").json();
    let radius = whole["planet_radius"].as_f64().unwrap();
    assert_eq!(whole["border_edges"], 0);
    assert!(
        (whole["area"].as_f64().unwrap() / (radius * radius) - 4.0 * std::f64::consts::PI).abs()
            < 0.01
    );

    let region =
        run("planet --frequency 2000000 --at -90,-10 --radius 0 --terrain 9 -o a.json --json");
    assert_eq!(region.json()["border_edges"], 40);
    let file = read_json(folder.path().join("a.json"));
    assert!(
        file["normals"][0][2].as_f64().unwrap() < -0.9
            && file["positions"][0][2].as_f64().unwrap().abs() < 10.0
    );

    assert_eq!(
        run("planet --planet-radius 6e6 --distant 1 --terrain 1e5 -o a.png --pixels 64 --json")
            .json()["border_edges"],
        0
    );
    assert!(run("town --planet 1 --json").json()["blocks"].as_u64().unwrap() > 500);
    for (arguments, status, words) in [
        ("planet --frequency 0", 1, "frequency is 0"),
        ("planet --at 91,0", 1, "latitude is 91"),
        ("planet --frequency 99999", 1, "100 million cells"),
        ("town --planet 8", 1, "the limit is 7"),
        ("planet --radius 1", 2, "--at"),
    ] {
        Run::assert_refused(folder.path(), arguments, status, words);
    }
}
