//! Arrays, files and callbacks.

use std::ffi::c_void;
use std::fs;
use std::ptr::null_mut;

use super::outputs::UNWRITTEN;
use super::*;

/// What a pointer among the arguments can point to.
pub(super) trait Pointee: Sized {
    const LATE: bool = true;

    fn to_read(call: &mut Call, name: Name) -> *mut Self;

    fn to_write(call: &mut Call, _: Name) -> *mut Self {
        room(call, Output::Values)
    }
}

/// An output with as many items as the counts may need.
fn room<T>(call: &mut Call, kind: fn(*const [usize]) -> Output) -> *mut T {
    let length = (6 * (call.longest + 1) * size_of::<T>()).div_ceil(size_of::<usize>());
    let words = call.keep(vec![UNWRITTEN; length]);
    call.outputs.push(kind(std::ptr::slice_from_raw_parts(words, length)));
    words.cast()
}

fn or_null<T>(call: &mut Call, name: Name, make: fn(&mut Call, Name) -> *mut T) -> *mut T {
    // Places are ids as a rule, and their chunk would stand in for those.
    if name == "chunk" {
        return call.pick(name, &["a chunk"]).map_or(null_mut(), |_| make(call, name));
    }
    call.pick(name, &["NULL"]).map_or_else(|| make(call, name), |_| null_mut())
}

impl<T: Pointee> Argument for *const T {
    const LATE: bool = T::LATE;

    fn make(call: &mut Call, name: Name) -> Self {
        or_null(call, name, T::to_read)
    }
}

impl<T: Pointee> Argument for *mut T {
    const LATE: bool = T::LATE;

    fn make(call: &mut Call, name: Name) -> Self {
        or_null(call, name, T::to_write)
    }
}

/// What an array can hold.
pub(super) trait Item: Argument + 'static {
    /// The most items that any function takes for each of its count.
    const PER_COUNT: usize = 6;
}

impl Item for u32 {}
impl Item for i32 {}
impl Item for u64 {}
impl Item for i64 {}
impl Item for usize {}
impl Item for f32 {}
impl Item for f64 {}

fn array<T: Argument + 'static>(call: &mut Call, name: Name, per_count: usize) -> *mut T {
    let single = matches!(name, "options" | "style" | "search" | "places" | "noise" | "caves");
    let per_count = if matches!(name, "pairs" | "queries") { per_count.max(2) } else { per_count };
    let length = if single { 1 } else { per_count * (call.longest + 1) };
    let items = (0..length).map(|index| {
        call.index = index;
        T::make(call, name)
    });
    let items = items.collect();
    call.index = 0;
    call.keep(items)
}

impl<T: Item> Pointee for T {
    fn to_read(call: &mut Call, name: Name) -> *mut Self {
        array(call, name, T::PER_COUNT)
    }

    /// Units are read before they are written.
    fn to_write(call: &mut Call, name: Name) -> *mut Self {
        if name == "units" { Self::to_read(call, name) } else { room(call, Output::Values) }
    }
}

/// A pointer in an array is written by the library, or is to a tile.
impl<T> Pointee for *const T {
    fn to_read(call: &mut Call, name: Name) -> *mut Self {
        let tile = or_null(call, name, handles::tile);
        call.keep(vec![tile; call.longest]).cast()
    }

    fn to_write(call: &mut Call, _: Name) -> *mut Self {
        room(call, Output::Pointers)
    }
}

/// The content of the file that the function reads.
pub(super) fn file(call: &Call) -> Vec<u8> {
    let (side, cells) = (call.side as usize, (call.side * call.side) as usize);
    let text = match call.function {
        "qd_mesh_read" | "qd_mesh_load" | "qd_mesh_read_model" | "qd_mesh_load_model" => {
            "v 0 0 0\nv 1 0 0\nv 0 0 1\nf -3 -2 -1\n".repeat(cells)
        }
        "qd_tiles_read" => {
            format!("o 1100_1000\n{}", "v 0 0 0\nv 1 0 0\nv 0 0 -1\nf -3 -2 -1\n".repeat(cells))
        }
        "qd_rule_book_read" => solve::XML.into(),
        "qd_game_world_restore" | "qd_game_world_carry_over" => return call.pool.saved.clone(),
        "qd_game_world_read" | "qd_game_world_load" => return game::saved_town(call.side),
        "qd_path_map_read" => {
            let rows = (".".repeat(side) + "\n").repeat(side);
            format!("type octile\nheight {side}\nwidth {side}\nmap\n{rows}")
        }
        "qd_path_map_read_scenarios" => format!("0 a.map {side} {side} 0 0 1 0 1\n").repeat(cells),
        _ => {
            let spots: Vec<_> = (0..cells).map(|cell| [cell % side, cell / side]).collect();
            format!(
                r#"{{"tower_size": 1, "path_radius": 1, "towers": {spots:?}, "path": {spots:?}}}"#
            )
        }
    };
    text.into_bytes()
}

/// The name of a file or folder to read or write, with its zero byte.
fn path(call: &mut Call, name: Name) -> Vec<u8> {
    let odd = ["a.png", "a.svg", "a.obj", "a.glb", "a.json", "a", "no/such.png", ""];
    let usual = match call.function {
        "qd_world_save_heightmap" => "a.png",
        "qd_mesh_load" | "qd_mesh_load_model" | "qd_placement_load" | "qd_game_world_load" => {
            fs::write(call.folder.join("input"), file(call)).unwrap();
            "input"
        }
        "qd_tiles_load" | "qd_tiles_load_checked" => {
            fs::create_dir_all(call.folder.join("tiles")).unwrap();
            let tile = "v 0 0 0\nv 1 0 0\nv 0 0 -1\nf 1 2 3\n";
            fs::write(call.folder.join("tiles/1100_1000.obj"), tile).unwrap();
            "tiles"
        }
        "qd_tiles_save" => {
            let _ = fs::remove_dir_all(call.folder.join("saved"));
            "saved"
        }
        _ => "a.svg",
    };
    let path = call.folder.join(call.pick(name, &odd).unwrap_or(usual));
    [path.as_os_str().as_encoded_bytes(), b"\0"].concat()
}

impl Pointee for u8 {
    fn to_read(call: &mut Call, name: Name) -> *mut Self {
        let mut bytes = match name {
            "bytes" => file(call),
            "path" | "folder" => path(call, name),
            _ if solve::is_text(call.function, name) => solve::text(call, name),
            "tile_name" => {
                let odd =
                    ["", "roof", "0000_0000", "xxxx_21xx", "0000_2200_odds3", "1100_1000_level999"];
                format!("{}\0", call.pick(name, &odd).unwrap_or("1100_1000 arch.001")).into()
            }
            "name" => b"another\0".to_vec(),
            "base" => vec![1; quadrille::limits::MAX_VALUE_BYTES],
            _ => return array(call, name, 4),
        };
        bytes.resize(bytes.len().max(call.longest), 0);
        call.keep(bytes)
    }
}

impl Pointee for i8 {
    fn to_read(call: &mut Call, name: Name) -> *mut Self {
        u8::to_read(call, name).cast()
    }
}

impl Pointee for c_void {
    fn to_read(_: &mut Call, _: Name) -> *mut Self {
        null_mut()
    }
}

/// Only a callback is lent one.
impl Argument for *mut qd_random {
    fn make(_: &mut Call, _: Name) -> Self {
        null_mut()
    }
}

pub(super) unsafe extern "C" fn make_chunk(
    _: *mut c_void,
    q: i32,
    r: i32,
    random: *mut qd_random,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe { qd_organic_hexagon(qd_random_bits(random), null_mut(), q, r, QD_STAGE_QUADS, out) }
}

impl Argument for qd_chunk_fn {
    fn make(call: &mut Call, name: Name) -> Self {
        unsafe extern "C" fn nothing(
            _: *mut c_void,
            _: i32,
            _: i32,
            _: *mut qd_random,
            _: *mut *mut qd_mesh,
        ) -> qd_status {
            QD_OK
        }
        call.pick::<Self>(name, &[None, Some(nothing)]).unwrap_or(Some(make_chunk))
    }
}

impl Argument for qd_release_fn {
    fn make(call: &mut Call, name: Name) -> Self {
        unsafe extern "C" fn release(_: *mut c_void) {}
        call.pick(name, &[None]).unwrap_or(Some(release))
    }
}

impl Argument for qd_bend_fn {
    fn make(call: &mut Call, name: Name) -> Self {
        unsafe extern "C" fn set<const BITS: u32, const STATUS: qd_status>(
            _: *mut c_void,
            points: *mut f32,
            count: usize,
        ) -> qd_status {
            if count > 0 {
                unsafe { points.write(f32::from_bits(BITS)) };
            }
            STATUS
        }
        let odd: [Self; 4] = [
            None,
            Some(set::<0, -1>),
            Some(set::<{ f32::NAN.to_bits() }, QD_OK>),
            Some(set::<{ f32::MAX.to_bits() }, QD_OK>),
        ];
        call.pick(name, &odd).unwrap_or(Some(set::<1, QD_OK>))
    }
}
