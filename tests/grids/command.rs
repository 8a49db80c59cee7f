//! `quadrille tiling`.

use super::support::Run;

#[test]
fn it_makes_regions_of_each_tiling_anywhere() {
    let folder = tempfile::tempdir().unwrap();
    let root_3 = 3f64.sqrt();
    for (tiling, chunks, cells, area) in
        [("square", 9, 256, 1.0), ("triangle", 9, 512, root_3 / 4.0), ("HEX", 7, 217, 1.5 * root_3)]
    {
        let far = "--center -2000000000,5 --origin -2000000000,5";
        let summary =
            Run::new(folder.path(), &format!("tiling {tiling} --radius 1 {far} --json -o a.json"))
                .json();
        assert_eq!(summary["cells"], chunks * cells);
        assert!(
            (summary["area"].as_f64().unwrap() / f64::from(chunks * cells) - area).abs() < 1e-5
        );
        let file: serde_json::Value =
            serde_json::from_slice(&std::fs::read(folder.path().join("a.json")).unwrap()).unwrap();
        assert!(file["cell_ids"].as_array().unwrap().contains(&serde_json::json!([
            -2_000_000_000,
            5,
            0
        ])));
        assert!(file.get("origin").is_none());
    }
    let refused = Run::new(folder.path(), "tiling square --center 2000000000,0");
    assert!(refused.status == 1 && refused.stderr.contains("move the origin"));
}
