//! `--terrain`.

use super::support::Run;

#[test]
fn terrain_gives_heights_and_normals_and_keeps_the_ids() {
    let folder = tempfile::tempdir().unwrap();
    let read = |arguments: String| {
        Run::new(folder.path(), &format!("{arguments} --radius 1 -o mesh.json --json")).json();
        let bytes = std::fs::read(folder.path().join("mesh.json")).unwrap();
        serde_json::from_slice::<serde_json::Value>(&bytes).unwrap()
    };
    for command in ["organic", "tiling hex", "town"] {
        let (flat, hilly) = (read(command.into()), read(format!("{command} --terrain 2")));
        let positions = hilly["positions"].as_array().unwrap();
        assert_eq!(hilly["normals"].as_array().unwrap().len(), positions.len());
        assert!(positions.iter().any(|at| at[2].as_f64().unwrap() > 0.2));
        assert_eq!(flat.get("cell_ids"), hilly.get("cell_ids"));
    }
}
