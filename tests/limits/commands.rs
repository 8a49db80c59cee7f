//! Each command is run confined, with odd values for every option that its help lists.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use quadrille::limits::*;
use tempfile::TempDir;

use crate::{assert_none, confine, in_parallel};

/// Runs that succeed. Between them, they allow every option.
const USUAL: [&str; 28] = [
    "organic --radius 0",
    "organic --rectangle 1,1 --side 1 --dual",
    "organic --single --side 1 --pixels 32 -o out.png",
    "organic --wrap 2,2 --side 2 --terrain 1",
    "tiling voronoi --wrap 1,2 --terrain 1",
    "tiling square --radius 0",
    "tiling hex --flat --rectangle 1,1 --pixels 32 -o out.png",
    "tiling triangle --radius 0 --cell 1,1 -o out.glb",
    "grid triangle --size 3,3 --cell 1,1 --walls 1 --from 0 --to 8 --links --pixels 32 -o out.svg",
    "grid hex --hexagon 1 --pixels 32 -o out.png",
    "grid square --size 3,3 -o out.glb",
    "plane --size 1,1 --vertices 3,3 --terrain 1 --colors height --pixels 32 -o out.png",
    "plane --size 1,1 --vertices 4,4 --shape torus --terrain 0.1 -o out.obj",
    "mesh in.obj --weld 0 --pair --ortho --relax square --dual --pixels 32 -o out.png",
    "mesh in.obj --from 0.2,0,-0.2 --to 0.7,0,-0.7 --clearance 0.1 --max-slope 45",
    "town --radius 0 --layers 2",
    "town --planet 1 --layers 1 --no-sea --houses-only",
    "planet --frequency 1 --side 1 --terrain 0.1 --at 1,1 --radius 0 --pixels 32 -o out.png",
    "planet --planet-radius 9 --distant 1",
    "solve in.xml --size 3,3 --check -o out.png",
    "world random --size 3,3 -o out.png",
    "world noise --size 3,3 --island",
    "world caves --size 3,3 --connected",
    "world caves --on in.obj --pixels 32 -o out.png",
    "path in.map --from 0,0 --to 2,1 --partial --smooth --prepare -o out.svg",
    "path in.map --scenarios in.scen",
    "sight in.map --from 0,0 --range 3 -o out.svg",
    "place in.json --at 1,1 --snap 9 -o out.svg",
];

/// The ends of each type of number, and the floats that are not ordinary.
const ODD: &str = "0 -1 2147483647 -2147483648 4294967295 9223372036854775807 -9223372036854775808 \
                   18446744073709551615 NaN inf -inf 1e-45 5e-324 3.4e38 1.7e308";

fn limits_of(option: &str) -> &'static [usize] {
    match option {
        "--size" => &[MAX_CELLS, MAX_WORLD_TILES],
        "--radius" | "--rectangle" | "--hexagon" | "--vertices" => &[MAX_CELLS],
        "--center" | "--origin" => &[MAX_CHUNK_COORDINATE as usize],
        "--frequency" | "--planet" | "--distant" => &[MAX_PLANET_FREQUENCY],
        "--side" => &[MAX_CHUNK_SIDE, MAX_CELLS],
        "--iterations" => &[MAX_INFINITE_SWEEPS, MAX_SWEEPS],
        "--pixels" | "--scale" => &[MAX_PICTURE_SIDE],
        "--walls" => &[MAX_WALL_DRAWS],
        "--layers" => &[MAX_LAYERS],
        "--count" => &[MAX_WORLD_COUNT],
        "--octaves" => &[MAX_OCTAVES],
        "--steps" => &[MAX_CAVE_STEPS],
        "--budget" => &[MAX_REPAIR_BUDGET, MAX_SEARCH_BUDGET],
        "--threads" => &[MAX_THREADS],
        _ => &[],
    }
}

/// A folder with the inputs of `USUAL`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in [
        ("in.obj", "v 0 0 0\nv 1 0 0\nv 1 0 -1\nv 0 0 -1\nf 1 2 3\nf 1 3 4\n"),
        ("in.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"),
        ("in.scen", "version 1\n0 in.map 3 2 0 0 2 0 4\n"),
        ("in.xml", r#"<set><tiles><tile name="a" sides="a a b b"/></tiles></set>"#),
        ("in.json", r#"{"tower_size": 4, "towers": [[0, 0]]}"#),
    ] {
        fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
    command.current_dir(folder).args(arguments.split_whitespace());
    // SAFETY: `confine` may be called after a fork.
    unsafe {
        command.pre_exec(|| {
            confine();
            Ok(())
        })
    };
    command
}

/// The exit status if it is a result or a refusal with a message, and otherwise what happened.
fn run(command: &mut Command) -> Result<i32, String> {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    match output.status.code() {
        Some(0) => Ok(0),
        Some(status @ (1 | 2)) if message.starts_with("error: ") => Ok(status),
        _ => Err(format!("{:?}: {}: {message}", command.get_args(), output.status)),
    }
}

fn help(folder: &TempDir, name: &str) -> String {
    String::from_utf8(command(folder, &format!("{name} -h")).output().unwrap().stdout).unwrap()
}

/// The options of a command that take numbers, each with a value of the right form.
fn options(folder: &TempDir, name: &str) -> Vec<(String, String)> {
    let option = |line: &str| {
        let (option, form) = line.trim_start().split_once(" <")?;
        let form = form.split('>').next()?;
        let is_word = line.contains("possible values")
            || form.contains('.')
            || matches!(form, "FOLDER|FILE" | "NAME" | "TILE");
        let ones = vec!["1"; form.split(',').count()].join(",");
        let value = if form.ends_with("=TILE") { ones + "=a" } else { ones };
        (option.starts_with("--") && !is_word).then(|| (option.to_owned(), value))
    };
    help(folder, name).lines().filter_map(option).collect()
}

/// `usual` with `odd` in place of each of an option's numbers in turn. If it lacks the option, the
/// other numbers are those of `plain`.
fn changed(usual: &str, option: &str, plain: &str, odd: &str) -> Vec<String> {
    let mut words: Vec<_> = usual.split(' ').collect();
    let at = words.iter().position(|word| *word == option);
    let value = at.and_then(|at| words.drain(at..at + 2).next_back()).unwrap_or(plain);
    let (numbers, tile) = value.split_at(value.find('=').unwrap_or(value.len()));
    let with_odd = |place: usize| {
        let mut numbers: Vec<_> = numbers.split(',').collect();
        numbers[place] = odd;
        format!("{} {option}={}{tile}", words.join(" "), numbers.join(","))
    };
    (0..numbers.split(',').count()).map(with_odd).collect()
}

fn name_of(arguments: &str) -> &str {
    arguments.split(' ').next().unwrap()
}

#[test]
fn every_command_has_a_usual_run() {
    let help = help(&folder(), "");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let swept = USUAL.map(name_of).into_iter().chain(["help"]);
    assert_eq!(BTreeSet::from_iter(names), BTreeSet::from_iter(swept));
}

#[test]
fn every_command_answers_or_refuses_each_odd_value() {
    let sweeps = in_parallel(&USUAL, |&usual| {
        let (folder, mut faults, mut parsed) = (folder(), Vec::new(), Vec::new());
        assert_eq!(run(&mut command(&folder, usual)), Ok(0), "{usual}");
        for (option, plain) in options(&folder, name_of(usual)) {
            let past_limits = limits_of(&option).iter().map(|limit| (limit + 1).to_string());
            let values = ODD.split_whitespace().map(str::to_owned).chain(past_limits);
            let mut parses = false;
            for arguments in values.flat_map(|odd| changed(usual, &option, &plain, &odd)) {
                match run(&mut command(&folder, &arguments)) {
                    Ok(status) => parses |= status != 2,
                    Err(fault) => faults.push(fault),
                }
            }
            parsed.push(((name_of(usual), option), parses));
        }
        (faults, parsed)
    });
    let (faults, parsed): (Vec<_>, Vec<_>) = sweeps.into_iter().unzip();
    assert_none(&faults.concat());
    // If the parser refused every value of an option, the sweep would never reach what it does.
    let mut reached = BTreeMap::new();
    for (option, parses) in parsed.concat() {
        *reached.entry(option).or_insert(false) |= parses;
    }
    assert!(reached.len() > 50);
    reached.retain(|_, parses| !*parses);
    assert!(reached.is_empty(), "no usual run allows {reached:?}");
}

#[test]
fn a_legal_size_that_does_not_fit_in_memory_is_refused() {
    let (folder, mut faults) = (folder(), Vec::new());
    for (name, size) in [("large.obj", 1_500_000_000), ("large.map", 1_500_000_000)] {
        fs::File::create(folder.path().join(name)).unwrap().set_len(size).unwrap();
    }
    // These files are small, but their parsers would need gigabytes.
    fs::write(
        folder.path().join("wide.gltf"),
        format!(r#"{{"a":[{}0]}}"#, r#"{"a":0},"#.repeat(3_000_000)),
    )
    .unwrap();
    fs::write(folder.path().join("wide.xml"), format!("<set>{}</set>", "<a/>".repeat(15_000_000)))
        .unwrap();
    for arguments in [
        "mesh wide.gltf",
        "solve wide.xml --size 3,3",
        "organic --radius 350",
        "organic --rectangle 600,600",
        "organic --single --side 2000",
        "tiling square --radius 300",
        "tiling hex --rectangle 600,600",
        "grid hex --size 7000,7000 -o out.obj",
        "grid triangle --hexagon 4000 -o out.obj",
        "plane --size 1,1 --vertices 7000,7000",
        "mesh in.obj --pixels 16384 -o out.png",
        "mesh large.obj",
        "world noise --size 16384,16384",
        "path large.map --from 0,0 --to 1,1",
        "place large.map --at 0,0",
        "mesh /dev/zero",
    ] {
        faults.extend(run(&mut command(&folder, arguments)).err());
    }
    assert_none(&faults);
}

fn files(folder: &TempDir) -> BTreeMap<std::path::PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
}

#[test]
fn a_full_disk_or_a_closed_pipe_leaves_the_output_whole() {
    let folder = folder();
    for usual in USUAL {
        let arguments = &match usual.contains(" -o ") {
            true => usual.to_owned(),
            false if usual.starts_with("path") => format!("{usual} -o out.svg"),
            false => format!("{usual} -o out.json"),
        };
        assert_eq!(run(&mut command(&folder, arguments)), Ok(0));
        let before = files(&folder);

        // Past this size a write fails, as it does on a full disk.
        let mut full = command(&folder, arguments);
        // SAFETY: both calls may be made after a fork.
        unsafe {
            full.pre_exec(|| {
                libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
                libc::setrlimit(libc::RLIMIT_FSIZE, &libc::rlimit { rlim_cur: 9, rlim_max: 9 });
                Ok(())
            })
        };
        assert_eq!(run(&mut full), Ok(1), "{arguments}");
        assert!(files(&folder) == before, "{arguments}");

        let writer = std::io::pipe().unwrap().1;
        run(command(&folder, arguments).stdout(writer)).unwrap();
        assert!(files(&folder) == before, "{arguments}");
    }
}

#[test]
fn an_interrupt_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out.obj");
    fs::write(&output, "old").unwrap();
    let mut writer = command(&folder, "grid square --size 2000,2000 -o out.obj");
    let mut child = writer.stdout(Stdio::null()).spawn().unwrap();
    let has_begun = |entry: fs::DirEntry| entry.metadata().is_ok_and(|file| file.len() > 3);
    while !fs::read_dir(&folder).unwrap().flatten().any(has_begun) {
        assert_eq!(child.try_wait().unwrap(), None, "it ended without writing");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    // SAFETY: the child has not been waited for, so its id is still its own.
    unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    let finished = child.wait().unwrap().success();
    let content = fs::read(output).unwrap();
    assert!(content == b"old" || finished);
}
