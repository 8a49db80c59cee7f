//! `quadrille organic`.
#![cfg(feature = "cli")]

use super::support::{Run, read_json};
use super::*;

#[test]
fn json_holds_the_librarys_mesh_to_the_bit() {
    let folder = tempfile::tempdir().unwrap();
    let summary = Run::new(
        folder.path(),
        "organic --seed 9 --radius 1 --center -3,2 --origin -1,-1 -o grid.json --json",
    )
    .json();
    let mesh = around(&OrganicGrid::new(9), Chunk::new(-3, 2), 1, Chunk::new(-1, -1));
    assert_eq!(summary["cells"], mesh.cell_count());
    assert_eq!(summary["vertices"], mesh.vertex_count());
    assert_eq!(summary["border_edges"], 18 * 8);
    let file = read_json(folder.path().join("grid.json"));
    let positions: Vec<[f32; 3]> = serde_json::from_value(file["positions"].clone()).unwrap();
    assert_eq!(support::golden_hash(&positions), support::golden_hash(mesh.positions()));
    for (key, ids) in
        [("cell_ids", mesh.cell_ids()), ("vertex_ids", mesh.vertex_ids().map(bytemuck::cast_slice))]
    {
        let read: Vec<[i32; 3]> = serde_json::from_value(file[key].clone()).unwrap();
        assert_eq!(bytemuck::cast_slice::<_, CellId>(&read), ids.unwrap());
    }
    for (key, rows) in [("cells", mesh.cells()), ("neighbors", mesh.adjacency().unwrap())] {
        let read: Vec<Vec<u32>> = serde_json::from_value(file[key].clone()).unwrap();
        assert!(read.iter().eq(rows.iter()));
    }
}

#[test]
fn every_stage_and_format_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let cells = |arguments: &str| {
        Run::new(folder.path(), &format!("organic --json {arguments}")).json()["cells"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(cells("--single --stage triangles -o a.svg"), 96);
    let paired = cells("--single --stage paired -o a.png");
    assert_eq!(cells("--single --stage quads -o a.obj"), 96 + 2 * paired);
    assert_eq!(cells("--single -o a.glb"), 96 + 2 * paired);
    assert!(cells("--radius 0 --dual") < cells("--radius 0"));
    assert_eq!(cells("--rectangle 1,1"), cells("--radius 0"));
    for (name, start) in [("a.svg", "<"), ("a.png", "PNG"), ("a.obj", "v "), ("a.glb", "glTF")] {
        let bytes = std::fs::read(folder.path().join(name)).unwrap();
        assert!(String::from_utf8_lossy(&bytes[..200]).contains(start), "{name}");
    }
}

#[test]
fn bad_input_gives_status_1_and_bad_usage_2() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, status, words) in [
        ("--side 0", 1, "side is 0"),
        ("--edge NaN", 1, "edge is NaN"),
        ("--edge -1", 1, "edge is -1"),
        ("--radius 4000000000", 1, "ask for smaller regions"),
        ("--center 2000000000,-2000000000", 1, "move the origin"),
        ("--radius 300 -o missing/grid.png", 1, "cannot write missing/grid.png"),
        ("-o grid.bmp", 1, "no known extension"),
        ("--stage quads", 2, "--single"),
        ("--center 3", 2, "two numbers"),
    ] {
        Run::assert_refused(folder.path(), &format!("organic {arguments}"), status, words);
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}
