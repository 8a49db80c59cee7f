//! `quadrille solve`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::checker::Listed;
use crate::files::GARDEN;
use crate::support::Run;

fn folder(xml: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("set.xml"), xml).unwrap();
    folder
}

fn names(file: &Path) -> Vec<String> {
    let solution: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    serde_json::from_value(solution["tiles"].clone()).unwrap()
}

fn pixels(file: &Path) -> (usize, Vec<u8>) {
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(fs::read(file).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut bytes).unwrap().width as usize, bytes)
}

#[test]
fn it_writes_a_solution_that_wraps() {
    let (folder, listed) = (folder(GARDEN), Listed::new(GARDEN));
    for (wrap, axes) in [("x", [true, false]), ("Y", [false, true]), ("both", [true; 2])] {
        let line =
            format!("solve set.xml --size 21,17 --wrap {wrap} --pin 3,2=gate --json -o out.json");
        let report = Run::new(folder.path(), &line).json();
        assert!(report["solved"] == true && report["solve_seconds"].is_f64());
        let names = names(&folder.path().join("out.json"));
        assert!(names.len() == 21 * 17 && names[45].starts_with("gate"));
        let tiles = Vec::from_iter(names.iter().map(|name| listed.numbers[name]));
        assert_eq!(listed.broken(&tiles, 21, axes), 0);
    }
}

#[test]
fn no_solution_is_an_answer_and_bad_input_is_not() {
    let folder = folder(GARDEN);
    let run = |rest: &str| Run::new(folder.path(), &format!("solve set.xml --size {rest}"));
    let report = run("5,5 --pin 1,1=bed --pin 2,1=bed --check --json -o out.png").json();
    assert_eq!(
        (&report["solved"], &report["conflict"]["pins"]),
        (&json!(false), &json!([[1, 1], [2, 1]]))
    );
    assert_eq!(report["unplaceable"], json!([]));
    assert!(!folder.path().join("out.png").exists());
    for rest in [
        "0,5",
        "100000,100000",
        "5,5 -o out.obj",
        "5,5 --subset none",
        "5,5 --pin 5,0=bed",
        "5,5 --scale 0 -o a.png",
    ] {
        assert_eq!(run(rest).status, 1, "{rest}");
    }
    assert_eq!(run("5,5 --wrap z").status, 2);
}

#[test]
fn a_picture_has_the_tiles_own_turned_or_else_plain_colors() {
    let folder =
        folder(r#"<set><tiles><tile name="a" sides="x x x x" symmetry="F"/></tiles></set>"#);
    let run = |file: &str| Run::new(folder.path(), &format!("solve set.xml --size 9,8 -o {file}"));
    assert_eq!([run("plain.png"), run("plain.svg"), run("out.json")].map(|it| it.status), [0; 3]);
    assert_eq!(pixels(&folder.path().join("plain.png")).0, 9 * 16);

    fs::create_dir(folder.path().join("set")).unwrap();
    let mut encoder =
        png::Encoder::new(fs::File::create(folder.path().join("set/A.PNG")).unwrap(), 2, 2);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.write_header().unwrap().write_image_data(&[1, 2, 3, 4]).unwrap();
    assert_eq!(run("art.png").status, 0);
    let (width, bytes) = pixels(&folder.path().join("art.png"));
    let turned = [[1, 2, 3, 4], [2, 4, 1, 3], [4, 3, 2, 1], [3, 1, 4, 2]];
    for (at, name) in names(&folder.path().join("out.json")).iter().enumerate() {
        let number: usize = name.strip_prefix("a ").map_or(0, |it| it.parse().unwrap());
        let first = at / 9 * 2 * width + at % 9 * 2;
        let order = if number < 4 { [0, 1, width, width + 1] } else { [1, 0, width + 1, width] };
        assert_eq!(order.map(|step| bytes[4 * (first + step)]), turned[number % 4], "{name}");
    }

    fs::write(folder.path().join("set/a 1.png"), "text").unwrap();
    assert!(run("art.png").stderr.contains("a 1.png: it cannot be read as a PNG"));
}
