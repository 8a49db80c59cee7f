//! Calls any function of the C ABI with arguments made from its parameters' types and names.
//!
//! Each argument has a usual value, with which the call succeeds, and odd ones. A [`Driver`] picks
//! among them: the sweep tries each odd value in turn, and the fuzzer follows its input. Whatever
//! it picks, each pointer is NULL or valid for its stated length.

/// Makes the numbers and handles first, so that each array can be as long as the counts say.
macro_rules! arguments {
    ($call:ident, $($name:ident)*) => {
        $(let $name = early($call, stringify!($name));)*
        $(let $name = $name.unwrap_or_else(|| Argument::make($call, stringify!($name)));)*
    };
}

macro_rules! structs {
    ($($name:ident($($field:ident)*))*) => {$(
        impl Argument for $name {
            fn make(call: &mut Call, _: Name) -> Self {
                arguments!(call, $($field)*);
                Self { $($field),* }
            }
        }

        impl Item for $name {
            const PER_COUNT: usize = 1;
        }
    )*};
}

macro_rules! functions {
    ($($name:ident($($parameter:ident)*))*) => {
        /// Every exported function.
        #[allow(unused_unsafe)]
        pub const FUNCTIONS: &[Function] = &[$(Function {
            name: stringify!($name),
            call: |call| {
                arguments!(call, $($parameter)*);
                let outputs = &call.outputs;
                call.driver.run(&|| status(&unsafe { $name($($parameter),*) }, outputs))
            },
        }),*];
    };
}

pub mod allocator;
mod exports;
mod game;
mod grids;
mod handles;
mod numbers;
mod outputs;
mod pointers;
mod solve;

use std::any::Any;
use std::path::Path;

use quadrille::ffi::*;

pub use exports::FUNCTIONS;
pub use grids::GRIDS;
use handles::Owned;
use outputs::{Output, status};
use pointers::{Item, Pointee};

/// The name of a function, a parameter or a field.
pub type Name = &'static str;

/// What decides the arguments of a call, and how it is run.
pub trait Driver {
    /// One of `count` odd values for `name`, or `None` for the usual one. `show` describes each.
    fn pick(&mut self, name: Name, count: usize, show: &dyn Fn(usize) -> String) -> Option<usize>;

    /// Bits from which to make a number that is in no list.
    fn bits(&mut self) -> Option<u64> {
        None
    }

    /// One of `count` handles from earlier calls, the newest first, or `None` for a new one.
    fn reuse(&mut self, _count: usize) -> Option<usize> {
        None
    }

    /// The place in `GRIDS` of the usual grid.
    fn grid(&mut self) -> usize;

    /// Whether the odd values include legal sizes that take long or do not fit in memory.
    fn wants_large(&self) -> bool;

    /// Makes the call, whose result is `QD_OK` if the function has no status.
    fn run(&mut self, call: &dyn Fn() -> qd_status);
}

pub struct Function {
    pub name: Name,
    call: fn(&mut Call),
}

impl Function {
    /// Calls it. Meshes and maps are `side` cells across, and files lie in `folder`. Handles may
    /// come from `pool`, and those that are made join it.
    pub fn call(&self, driver: &mut dyn Driver, side: u32, folder: &Path, pool: &mut Pool) {
        let cells = (side * side) as usize;
        let mut call = Call {
            function: self.name,
            driver,
            side,
            folder,
            pool,
            vertices: cells + 2 * side as usize + 1,
            cells,
            triangles: 2 * cells,
            chunks: 1,
            numbers: Vec::new(),
            area: 1,
            longest: 1,
            index: 0,
            arrays: Vec::new(),
            outputs: Vec::new(),
            results: Vec::new(),
        };
        (self.call)(&mut call);
        call.results.into_iter().for_each(|collect| collect(call.pool));
    }
}

/// What calls leave for later ones.
#[derive(Default)]
pub struct Pool {
    /// They are freed with the pool.
    handles: Vec<Owned>,
    /// What the newest world saved when it was made.
    saved: Vec<u8>,
}

/// Moves the handles that a call made to the pool.
type Collect = Box<dyn FnOnce(&mut Pool)>;

/// A call whose arguments are being made.
struct Call<'a> {
    function: Name,
    driver: &'a mut dyn Driver,
    side: u32,
    folder: &'a Path,
    pool: &'a mut Pool,
    /// The counts of the latest mesh or map among the arguments.
    vertices: usize,
    cells: usize,
    triangles: usize,
    /// For a grid of chunks among the arguments, how many it has along `q` from (0, 0), and the
    /// numbers that ids may have in each.
    chunks: usize,
    numbers: Vec<u32>,
    /// The width times the height.
    area: usize,
    /// The greatest count that the library may believe.
    longest: usize,
    /// The place in its array of the item that is being made.
    index: usize,
    arrays: Vec<Box<dyn Any>>,
    /// Those of them that the call may write.
    outputs: Vec<Output>,
    results: Vec<Collect>,
}

impl Call<'_> {
    /// One of `odd`, or `None` for the usual value.
    fn pick<T: std::fmt::Debug + Copy>(&mut self, name: Name, odd: &[T]) -> Option<T> {
        let index = self.index;
        let show = |choice: usize| format!("{:?} at [{index}]", odd[choice]);
        self.driver.pick(name, odd.len(), &show).map(|choice| odd[choice])
    }

    /// The `q` and the `index` of a usual cell or vertex.
    fn id(&self, item: usize) -> (usize, usize) {
        match self.numbers.len() {
            0 => (0, item % self.cells.max(1)),
            count => (item / 100 % self.chunks, self.numbers[item % count] as usize),
        }
    }

    /// Keeps an array until the call is over.
    fn keep<T: 'static>(&mut self, mut items: Vec<T>) -> *mut T {
        let pointer = items.as_mut_ptr();
        self.arrays.push(Box::new(items));
        pointer
    }
}

trait Argument: Sized {
    /// Whether it must wait for the counts.
    const LATE: bool = false;

    fn make(call: &mut Call, name: Name) -> Self;
}

fn early<T: Argument>(call: &mut Call, name: Name) -> Option<T> {
    (!T::LATE).then(|| T::make(call, name))
}
