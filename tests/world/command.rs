//! `quadrille world`.

use std::fs;

use quadrille::Color;
use quadrille::world::{Caves, Noise, NoiseOptions, WorldGenerator};
use serde_json::{Value, json};

use crate::support::image::Image;
use crate::support::{Run, read_json};

#[test]
fn a_count_of_five_writes_five_different_maps_that_their_seeds_make_again() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let run = Run::new(folder, "world random --size 100,100 --count 5 -o generatedMap.png");
    assert_eq!((run.status, run.stdout.lines().count()), (0, 5));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 5);
    let mut seen = Vec::new();
    for (index, line) in run.stdout.lines().enumerate() {
        let png = fs::read(folder.join(format!("generatedMap{index}.png"))).unwrap();
        assert!(Image::new(&png).size.to_array() == [1000, 1000] && !seen.contains(&png));
        let seed = line.strip_prefix("seed ").unwrap().split(':').next().unwrap();
        Run::new(folder, &format!("world random --size 100,100 --seed {seed} -o again.png"));
        assert!(fs::read(folder.join("again.png")).unwrap() == png);
        seen.push(png);
    }
}

#[test]
fn options_reach_the_generators() {
    let folder = tempfile::tempdir().unwrap();
    let made = |arguments: &str| -> (Value, Value) {
        let command = format!("world {arguments} --size 40,30 --seed 5 -o map.json --json");
        let summary = Run::new(folder.path(), &command).json();
        (summary, read_json(folder.path().join("map.json")))
    };
    let (summary, file) = made("caves --rock 0.5 --steps 2 --connected");
    let map = Caves { seed: 5, rock: 0.5, steps: 2, connected: true }.generate(40, 30).unwrap();
    assert_eq!(file, json!({"width": 40, "height": 30, "tiles": map.tiles()}));
    assert_eq!(summary["maps"][0]["counts"], json!(map.counts()));

    let (_, file) = made(
        "noise --water 0.6 --feature-size 9 --octaves 3 --roughness 0.7 --origin -7,-9 --heightmap h.png",
    );
    let options = NoiseOptions {
        water: 0.6,
        feature_size: 9.0,
        octaves: 3,
        roughness: 0.7,
        ..Default::default()
    };
    let map = Noise::with_options(5, options).unwrap().window([-7, -9], 40, 30).unwrap();
    assert_eq!(file["tiles"], json!(map.tiles()));
    assert_eq!(file["heights"].as_array().unwrap().len(), 1200);
    assert!(fs::read(folder.path().join("h.png")).unwrap().starts_with(b"\x89PNG"));

    let (summary, file) = made("noise --island --origin 500,500");
    assert!(file["tiles"].as_array().unwrap()[..40].iter().all(|tile| tile == 0));
    assert!(summary["maps"][0]["counts"][0].as_u64().unwrap() < 1150);
}

#[test]
fn a_palette_of_ones_own_colors_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let run = Run::new(
        folder.path(),
        "world random --size 9,4 --scale 1 --palette #FF0000,00ff0080 -o m.png",
    );
    assert_eq!(run.status, 0);
    let Image { pixels, .. } = Image::new(&fs::read(folder.path().join("m.png")).unwrap());
    let colors = [Color::rgb(255, 0, 0), Color::rgb(0, 255, 0).with_alpha(128)];
    assert!(pixels.iter().all(|pixel| colors.contains(pixel)) && pixels.contains(&colors[1]));
}

#[test]
fn a_map_is_made_on_the_cells_of_a_mesh() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| Run::new(folder.path(), arguments);
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let tiles = |name: &str| read_json(folder.path().join(name))["tiles"].take();
    assert_eq!(run("grid square --size 60,40 --cell 0.25 -o grid.obj").status, 0);
    let mesh = quadrille::io::load_obj(folder.path().join("grid.obj")).unwrap();

    let summary = run("world caves --on grid.obj --seed 3 -o caves.json --json").json();
    assert_eq!(summary["cells"], 2400);
    assert_eq!(tiles("caves.json"), json!(Caves::new(3).generate_on(&mesh).unwrap()));

    // The feature size is counted in cells.
    run("world noise --on grid.obj --feature-size 8 -o noise.json");
    let noise = Noise::with_options(0, NoiseOptions { feature_size: 2.0, ..Default::default() });
    assert_eq!(tiles("noise.json"), json!(noise.unwrap().generate_on(&mesh).unwrap()));

    run("world random --on grid.obj --palette ff0000,0000ff --pixels 600 -o random.png");
    let Image { size, pixels } = Image::new(&read("random.png"));
    let [red, blue] = [Color::rgb(255, 0, 0), Color::rgb(0, 0, 255)]
        .map(|color| pixels.iter().filter(|&&pixel| pixel == color).count());
    assert!(size.x == 600 && red > pixels.len() / 5 && blue > pixels.len() / 5);

    fs::write(folder.path().join("wall.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    assert!(run("world noise --on grid.obj --feature-size -3").stderr.contains("is -3"));
    assert!(run("world noise --on wall.obj").stderr.contains("Y is up"));
    assert!(run("world noise --on grid.obj -o grid.obj").stderr.contains("no colors for cells"));
}

#[test]
fn bad_requests_are_refused_and_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, status, words) in [
        ("random --size 0,10 -o m.png", 1, "0 x 10"),
        ("noise --size 16000,16000 -o m.png", 1, "lower the scale"),
        ("noise --size 100000,100000", 1, "limit"),
        ("random --size 9,9 --count 0", 1, "--count is 0"),
        ("random --size 9,9 --count 4294967295 -o m.png", 1, "limit"),
        ("random --size 9,9 --scale 0 -o m.png", 1, "--scale is 0"),
        ("random --size 9,9 -o m.obj", 1, "not a mesh"),
        ("random --size 9,9 --palette 000000 -o m.png", 1, "value 1"),
        ("random --size 9,9 --island", 1, "for noise"),
        ("noise --size 9,9 --connected", 1, "for caves"),
        ("noise --size 9,9 --water NaN -o m.png", 1, "water is NaN"),
        ("noise --size 9,9 --heightmap m.png -o m.png", 1, "of its own"),
        ("noise --size 9,9 --heightmap ./m.png -o m.png", 1, "of its own"),
        ("random --size 9,9 --palette red", 2, "hexadecimal"),
        ("random --size -9,9", 2, "-9"),
        ("random", 2, "--size"),
        ("random --size 9,9 --on grid.obj", 2, "--on"),
        ("random --size 9,9 --pixels 90", 2, "--pixels"),
        ("noise --size 9,9 --snow 0.9", 1, "add up to"),
        ("lava --size 9,9", 2, "caves"),
    ] {
        Run::assert_refused(folder.path(), &format!("world {arguments}"), status, words);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
