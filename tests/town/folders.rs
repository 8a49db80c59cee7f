//! Tile sets as folders of OBJ files.

use std::fs;

use quadrille::io::{load_tiles, save_tiles};
use quadrille::tiles::TileSet;

use super::support::assert_refused;
use super::*;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 0.5 -1\nf 1 2 3\n";

#[test]
fn saved_tiles_build_the_same_town() {
    let (folder, tiles) = (tempfile::tempdir().unwrap(), TileSet::built_in().unwrap());
    save_tiles(&tiles, folder.path()).unwrap();
    let mut blocks = Blocks::new(squares(9), 1.0).unwrap();
    scatter(&mut blocks, (0..100).map(vertex), 5, 0.6, &mut Random::new(1));
    let [ours, theirs] = [&tiles, &load_tiles(folder.path()).unwrap()]
        .map(|tiles| blocks.mesh(tiles, Chunk::ORIGIN).unwrap());
    assert!(ours.positions() == theirs.positions() && ours.cells() == theirs.cells());
    assert!(ours.colors() == theirs.colors());
    assert_refused(save_tiles(&tiles, folder.path()), "is not empty");
}

#[test]
fn names_give_states_and_levels_however_they_are_typed() {
    let folder = tempfile::tempdir().unwrap();
    let windows = format!("\u{feff}{}", TRIANGLE.replace('\n', "\r\n"));
    for name in [
        "1000_0000.obj",
        "1100-1000 Level2 Arch.OBJ",
        "1110_0001_level_3.obj",
        "1111_0000_levelled.obj",
    ] {
        fs::write(folder.path().join(name), &windows).unwrap();
    }
    for name in ["._1000_0000.obj", "1000_0000.mtl", "notes.txt"] {
        fs::write(folder.path().join(name), [0, 255]).unwrap();
    }
    let tiles = load_tiles(folder.path()).unwrap();
    let keys: Vec<_> = tiles.tiles().map(|(corners, level, _)| (corners, level)).collect();
    assert_eq!(keys, [(0x01, None), (0x13, Some(2)), (0x87, Some(3)), (0x0f, None)]);
    assert!(tiles.tiles().all(|(.., mesh)| mesh.positions()[2] == vec3(0.0, 1.0, 0.5)));
}

#[test]
fn a_bad_folder_is_refused_with_the_name_of_the_file() {
    let folder = tempfile::tempdir().unwrap();
    assert_refused(load_tiles(folder.path().join("absent")), "cannot read the folder");
    assert_refused(load_tiles(folder.path()), "no .obj files");
    for (name, content, words) in [
        ("roof.obj", TRIANGLE, "such as 1100_1000"),
        ("1g00_0000.obj", TRIANGLE, "such as 1100_1000"),
        ("0000_0000.obj", TRIANGLE, "never drawn"),
        ("1000_0000_level257.obj", TRIANGLE, "level 257"),
        ("1000_0000_level99999999999.obj", TRIANGLE, "names no level"),
        ("1000_0000_level.obj", TRIANGLE, "names no level"),
        ("1000_0000.obj", "v 1,5 0 0", "line 1"),
    ] {
        let file = folder.path().join(name);
        fs::write(&file, content).unwrap();
        assert_refused(load_tiles(folder.path()), words);
        assert_refused(load_tiles(folder.path()), name);
        fs::remove_file(file).unwrap();
    }
}
