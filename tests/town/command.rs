//! `quadrille town`.

use std::fs;

use quadrille::io::{self, MeshStyle};

use super::brute::open_edges;
use super::support::Run;
use super::surface::{boxes, classes, name_of};

#[test]
fn it_writes_a_closed_town_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let run = |more: &str| {
        Run::new(folder.path(), &format!("town --radius 0 --seed 3 --json {more}")).json()
    };
    let summary = run("-o town.obj");
    let mesh = io::load_obj(folder.path().join("town.obj")).unwrap();
    assert_eq!(summary["cells"], mesh.cell_count());
    assert_eq!(open_edges(&mesh, 0.0), 0);
    for (file, start) in [
        ("town.glb", &b"glTF"[..]),
        ("town.png", b"\x89PNG"),
        ("town.json", b"{"),
        ("town.svg", b"<"),
    ] {
        assert_eq!(run(&format!("-o {file} --pixels 200 --threads 2")), summary);
        assert!(fs::read(folder.path().join(file)).unwrap().starts_with(start));
    }
    assert!(run("--layers 2")["blocks"].as_u64() < summary["blocks"].as_u64());
    assert!(run("--no-sea")["cells"].as_u64() < summary["cells"].as_u64());
    assert_eq!(run("--save-tiles saved"), run("--tiles saved"));
}

#[test]
fn it_builds_from_a_folder_and_names_a_missing_tile() {
    let folder = tempfile::tempdir().unwrap();
    for corners in classes() {
        let file = folder.path().join(format!("{}.obj", name_of(corners)));
        io::save_mesh(&boxes(corners), &MeshStyle::default(), file).unwrap();
    }
    let run = || Run::new(folder.path(), "town --radius 0 --tiles . --json -o .town.obj");
    assert!(run().json()["blocks"].as_u64() > Some(50));
    assert_eq!(open_edges(&io::load_obj(folder.path().join(".town.obj")).unwrap(), 0.0), 0);
    fs::remove_file(folder.path().join("1000_0000.obj")).unwrap();
    let failed = run();
    assert!(failed.status == 1 && failed.stderr.contains("no tile 1000_0000"), "{}", failed.stderr);
}

#[test]
fn it_refuses_bad_options_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (options, status, words) in [
        ("--layers 0", 1, "at least 1"),
        ("--layers 257", 1, "limit of 256"),
        ("--radius 4294967295", 1, "smaller radius"),
        ("--radius -1", 2, "-1"),
        ("--tiles absent", 1, "absent"),
    ] {
        Run::assert_refused(folder.path(), &format!("town -o town.glb {options}"), status, words);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
