//! A failed write is an error, and leaves the old file whole.

use std::fs;
use std::path::Path;

use quadrille::io::{self, Format};

use crate::support::assert_refused;
use crate::{FORMATS, encoded, small, squares};

fn names(folder: &Path) -> Vec<String> {
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
    crate::sorted(fs::read_dir(folder).unwrap().map(|entry| name(entry).unwrap()))
}

#[test]
fn a_writer_that_fills_up_at_any_point_gives_an_error() {
    let mesh = squares(5, 4);
    for format in FORMATS {
        let len = encoded(&mesh, &small(), format).len();
        for room in (0..len).step_by(97).chain(len - 20..len) {
            let full = io::write_mesh(&mesh, &small(), format, &mut &mut vec![0; room][..]);
            assert!(matches!(full, Err(quadrille::Error::Io(_))), "{format:?}, {room}: {full:?}");
        }
    }
}

#[test]
fn the_extension_picks_the_format_in_any_case() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name| io::save_mesh(&squares(1, 1), &small(), folder.path().join(name));
    save("a.b.GLB").unwrap();
    let saved = fs::read(folder.path().join("a.b.GLB")).unwrap();
    assert_eq!(saved, encoded(&squares(1, 1), &small(), Format::Glb));
    assert_refused(save("a.stl"), "use .png, .svg, .obj, .glb or .json");
    assert_refused(save("missing/a.obj"), "cannot write");
    fs::create_dir(folder.path().join("folder.obj")).unwrap();
    assert_refused(save("folder.obj"), "not a regular file");
    assert_eq!(names(folder.path()), ["a.b.GLB", "folder.obj"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::process::{Command, Stdio};

    use super::*;

    const PROGRAM: &str = env!("CARGO_BIN_EXE_quadrille");

    #[test]
    fn a_link_is_followed_and_permissions_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("file", &link).unwrap();
        io::write_file(&link, |out| Ok(out.write_all(b"new")?)).unwrap();
        assert!(link.is_symlink() && fs::read(&file).unwrap() == b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_link_to_a_file_that_does_not_exist_yet_is_followed() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("inner")).unwrap();
        for (target, link) in
            [("inner/second", "first"), ("../file", "inner/second"), ("ring", "ring")]
        {
            symlink(target, at(link)).unwrap();
        }
        io::write_file(at("first"), |out| Ok(out.write_all(b"new")?)).unwrap();
        assert!(at("first").is_symlink() && fs::read(at("file")).unwrap() == b"new");
        assert_refused(io::write_file(at("ring"), |_| Ok(())), "go round in a circle");
    }

    #[test]
    fn the_owner_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        fs::write(&file, "old").unwrap();
        // Only root can give the file away. For other users it stays their own.
        let _ = chown(&file, Some(1234), Some(5678));
        let owner = || file.metadata().map(|it| (it.uid(), it.gid())).unwrap();
        let before = owner();
        io::write_file(&file, |out| Ok(out.write_all(b"new")?)).unwrap();
        assert_eq!(owner(), before);
    }

    #[test]
    fn tiles_that_cannot_all_be_saved_leave_no_folder() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("empty")).unwrap();
        let save = |limit: &str, name: &str| {
            let script =
                r#"trap "" XFSZ; ulimit -f "$1"; exec "$0" town --radius 0 --save-tiles "$2""#;
            let mut shell = Command::new("sh");
            shell.args(["-c", script, PROGRAM, limit, name]).current_dir(&folder).output().unwrap()
        };
        for name in ["new/tiles", "empty"] {
            assert!(save("4", name).stderr.starts_with(b"error: cannot write the folder"));
        }
        assert_eq!(names(folder.path()), ["empty"]);
        assert!(names(&folder.path().join("empty")).is_empty());
        for name in ["new/tiles", "empty"] {
            assert!(save("unlimited", name).status.success());
        }
        assert_eq!(names(folder.path()), ["empty", "new"]);
        assert_eq!(names(&folder.path().join("empty")), names(&folder.path().join("new/tiles")));
    }

    /// A limit on the size of files fails a write as a full disk does.
    #[test]
    fn a_full_disk_leaves_the_old_file_and_nothing_else() {
        for name in ["a.png", "a.svg", "a.obj", "a.glb", "a.json"] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join(name), "old").unwrap();
            let script = r#"trap "" XFSZ; ulimit -f 2; exec "$0" grid hex --size 20,20 --pixels 300 -o "$1""#;
            let mut shell = Command::new("sh");
            let run =
                shell.args(["-c", script, PROGRAM, name]).current_dir(&folder).output().unwrap();
            assert_eq!(run.status.code(), Some(1));
            assert!(run.stderr.starts_with(format!("error: cannot write {name}").as_bytes()));
            assert_eq!(fs::read(folder.path().join(name)).unwrap(), b"old");
            assert_eq!(names(folder.path()), [name]);
        }
    }

    #[test]
    fn a_closed_pipe_is_a_failed_write_and_the_file_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let (_, closed) = std::io::pipe().unwrap();
        let mut program = Command::new(PROGRAM);
        program.args(["grid", "square", "--size", "3,2", "-o", "a.obj"]).current_dir(&folder);
        // A program that another test is starting may hold the pipe's other end for a moment.
        while std::io::Write::write(&mut &closed, b"?").is_ok() {}
        let run = program.stdout(closed.try_clone().unwrap()).output().unwrap();
        assert_eq!(run.status.code(), Some(1));
        assert!(run.stderr.starts_with(b"error: cannot write to standard output"));
        assert_eq!(io::load_obj(folder.path().join("a.obj")).unwrap(), squares(3, 2));
        assert_eq!(program.stderr(closed).status().unwrap().code(), Some(1));
    }

    #[test]
    fn an_interrupt_in_mid_write_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.json"), "old").unwrap();
        let mut program = Command::new(PROGRAM);
        program.args("plane --size 1,1 --vertices 1000,1000 --threads 1 -o a.json".split(' '));
        let mut child = program.current_dir(&folder).stdout(Stdio::null()).spawn().unwrap();
        let is_growing =
            |name: &String| folder.path().join(name).metadata().is_ok_and(|file| file.len() > 3);
        while !names(folder.path()).iter().any(is_growing) {
            assert_eq!(child.try_wait().unwrap(), None, "it ended before it wrote");
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        // No program can tidy up after this signal, so it is the worst of the interrupts.
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!(fs::read(folder.path().join("a.json")).unwrap(), b"old");
    }
}
