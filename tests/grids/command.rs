//! `quadrille tiling`.

use super::support::{Run, read_json};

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
        let file = read_json(folder.path().join("a.json"));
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

#[test]
fn it_makes_each_pattern_and_voronoi_cells() {
    let folder = tempfile::tempdir().unwrap();
    let root_3 = 3f64.sqrt();
    for (tiling, area) in [
        ("cairo", 1.5),
        ("trihex", 2.0 / root_3),
        ("rhombille", root_3 / 2.0),
        ("snub-square", (2.0 + root_3) / 6.0),
        ("voronoi --wildness 1", root_3 / 2.0),
    ] {
        let run = Run::new(folder.path(), &format!("tiling {tiling} --wrap 2,2 --cell 2 --json"));
        let [total, cells] = ["area", "cells"].map(|field| run.json()[field].as_f64().unwrap());
        assert!((total / cells / 4.0 - area).abs() < 1e-5, "{tiling}");
    }
    assert_eq!(Run::new(folder.path(), "tiling cairo --cell 1,2").status, 1);
}

#[test]
fn a_wrapped_world_has_neighbors_and_heights_across_its_rim() {
    let folder = tempfile::tempdir().unwrap();
    Run::new(folder.path(), "organic --wrap 5,4 --terrain 2 --json -o a.json").json();
    let file = read_json(folder.path().join("a.json"));
    let list = |key: &str| file[key].as_array().unwrap();
    assert!(list("neighbors").iter().all(|others| others.as_array().unwrap().len() == 4));
    let (mut seen, mut twice) = (std::collections::HashMap::new(), 0);
    for ((id, at), normal) in list("vertex_ids").iter().zip(list("positions")).zip(list("normals"))
    {
        if let Some(first) = seen.insert(id.to_string(), (&at[2], normal)) {
            assert_eq!(first, (&at[2], normal));
            twice += 1;
        }
    }
    assert!(twice > 100);
    let refused = Run::new(folder.path(), "organic --wrap 5,3");
    assert!(refused.status == 1 && refused.stderr.contains("even number"));
}
