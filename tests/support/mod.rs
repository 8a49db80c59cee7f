//! What several test programs share. Each uses a part of it.
#![allow(dead_code)]

pub mod allocations;
pub mod c;
#[cfg(feature = "io")]
pub mod image;
pub mod meshes;

use std::path::{Path, PathBuf};

/// A file of the public test data. Tests that call this are marked
/// `#[cfg_attr(not(test_data), ignore = "QUADRILLE_TEST_DATA is not set")]`.
pub fn data(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("QUADRILLE_TEST_DATA").expect("QUADRILLE_TEST_DATA is set"))
        .join(name)
}

/// FNV-1a over bytes, for golden tests: it is the same in every language and release.
pub fn golden_hash<T: bytemuck::NoUninit>(items: &[T]) -> u64 {
    let bytes: &[u8] = bytemuck::cast_slice(items);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// Settings for a property test: the same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(0x5eed),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Runs `work` on `count` threads. The count is global, so tests that set it take turns.
pub fn with_threads<T>(count: usize, work: impl FnOnce() -> T) -> T {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    quadrille::threads::set(count).unwrap();
    let result = work();
    quadrille::threads::set(0).unwrap();
    result
}

/// Holds that a call failed with a message that contains `words`.
#[track_caller]
pub fn assert_refused<T>(result: quadrille::Result<T>, words: &str) {
    let message = result.err().expect("the call is refused").to_string();
    assert!(message.contains(words), "{message:?} does not mention {words:?}");
}

/// The message of this thread's latest failed C call.
#[allow(unsafe_code)]
pub fn last_error() -> String {
    unsafe { std::ffi::CStr::from_ptr(quadrille::ffi::qd_last_error()) }
        .to_str()
        .unwrap()
        .to_owned()
}

/// What a JSON file holds.
#[cfg(feature = "io")]
#[track_caller]
pub fn read_json(file: impl AsRef<Path>) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}

/// What a run of the program gave.
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

#[cfg(feature = "cli")]
impl Run {
    /// Runs the program in `folder`, with arguments split at spaces.
    pub fn new(folder: &Path, arguments: &str) -> Self {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_quadrille"));
        let output =
            command.current_dir(folder).args(arguments.split_whitespace()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("no signal"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Holds that a run ends with `status`, prints no answer, and has `words` in its message.
    #[track_caller]
    pub fn assert_refused(folder: &Path, arguments: &str, status: i32, words: &str) {
        let run = Self::new(folder, arguments);
        assert_eq!((run.status, run.stdout.as_str()), (status, ""), "{arguments}");
        assert!(run.stderr.contains(words), "{arguments}: {}", run.stderr);
    }

    /// What a successful run with `--json` printed.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        assert_eq!(self.status, 0, "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }
}
