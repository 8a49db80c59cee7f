//! Sequences of C calls, in which each may take the handles that earlier ones made or changed.
#![no_main]

#[path = "../../tests/limits/calls/mod.rs"]
mod calls;

use std::sync::LazyLock;

use calls::{Driver, FUNCTIONS, GRIDS, Name, Pool, allocator};
use quadrille::ffi::{QD_ERROR_INTERNAL, qd_status};

/// Larger requests fail, which keeps runs short and tries the paths that report it.
const LARGE: usize = 8 << 20;

/// Takes a byte for each decision. At the end of the input, all are the usual ones.
struct Input<'a> {
    rest: &'a [u8],
    verbose: bool,
}

impl Input<'_> {
    fn byte(&mut self) -> usize {
        self.rest.split_off_first().map_or(0, |&byte| byte.into())
    }
}

impl Driver for Input<'_> {
    fn pick(&mut self, name: Name, count: usize, show: &dyn Fn(usize) -> String) -> Option<usize> {
        let choice = self.byte().checked_sub(224)?.checked_rem(count)?;
        if self.verbose {
            eprintln!("    {name} = {}", show(choice));
        }
        Some(choice)
    }

    fn bits(&mut self) -> Option<u64> {
        let bits = self.rest.strip_prefix(b"#").and_then(<[u8]>::split_first_chunk);
        let (&bits, rest) = bits?;
        self.rest = rest;
        if self.verbose {
            eprintln!("    bits {:#x}", u64::from_le_bytes(bits));
        }
        Some(u64::from_le_bytes(bits))
    }

    fn reuse(&mut self, count: usize) -> Option<usize> {
        Some(self.byte()).filter(|&byte| byte < 192)?.checked_rem(count)
    }

    fn grid(&mut self) -> usize {
        self.byte() % GRIDS.len()
    }

    fn wants_large(&self) -> bool {
        false
    }

    fn run(&mut self, call: &dyn Fn() -> qd_status) {
        allocator::refuse(LARGE, 0);
        let status = call();
        allocator::refuse(usize::MAX, 0);
        assert_ne!(status, QD_ERROR_INTERNAL);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    // With QUADRILLE_VERBOSE set, a replay prints its calls and their odd arguments.
    let mut input = Input { rest: bytes, verbose: std::env::var_os("QUADRILLE_VERBOSE").is_some() };
    let (mut pool, mut place) = (Pool::default(), 0);
    while !input.rest.is_empty() {
        // Functions that take the same handles stand together, so half of the steps are short.
        place = match input.byte() {
            step @ ..128 => place + FUNCTIONS.len() + step % 24 - 12,
            far => 256 * (far % 2) + input.byte(),
        } % FUNCTIONS.len();
        let function = &FUNCTIONS[place];
        if input.verbose {
            eprintln!("{}", function.name);
        }
        function.call(&mut input, 3, FOLDER.path(), &mut pool);
        quadrille::threads::set(1).unwrap();
    }
});
