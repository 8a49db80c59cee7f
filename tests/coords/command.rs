//! `quadrille grid`, wrapped and with no mesh.

use serde_json::{Value, json};

use crate::support::Run;

#[test]
fn a_wrapped_grid_has_paths_links_and_neighbors_across_its_rim() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| Run::new(folder.path(), &format!("grid {arguments} --json"));
    let summary = run("hex --size 8,6 --wrap X --from 1,0 --to 6,0").json();
    assert_eq!((&summary["path"], &summary["border_edges"]), (&json!([1, 0, 7, 6]), &json!(32)));

    let summary = run("triangle --size 8,6 --wrap both --walls 12 -o out.json").json();
    let file: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("out.json")).unwrap()).unwrap();
    let neighbors: Vec<Vec<u32>> = serde_json::from_value(file["neighbors"].clone()).unwrap();
    assert_eq!(summary["links"], neighbors.concat().len() / 2);
    assert_eq!(summary["border_edges"], 0);

    let refused = run("hex --size 8,5 --wrap y");
    assert!(refused.status == 1 && refused.stderr.contains("5 rows cannot join"));
    assert_eq!(
        [run("hex --hexagon 2 --wrap x").status, run("hex --size 4,4 --wrap z").status],
        [2; 2]
    );
}

#[test]
fn a_summary_needs_no_cells() {
    let summary = Run::new(".".as_ref(), "grid square --size 60000,50000 --json").json();
    assert_eq!(
        (&summary["cells"], &summary["links"]),
        (&json!(3_000_000_000u64), &json!(5_999_890_000u64))
    );
}
