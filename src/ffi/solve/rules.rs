//! Tiles, and which may meet.

use std::ffi::c_char;

use crate::ffi::*;
use crate::solve::{Beyond, Moves, RuleBook, Rules, Symmetry, Tile, Variant};
use crate::{Result, check, limits, memory};

/// Tiles, and the pairs that may meet beyond what their labels allow. Free it with `qd_rule_book_free`.
pub struct qd_rule_book(pub(crate) RuleBook);

/// The variants of a book's tiles, and which may meet. Free it with `qd_tile_rules_free`.
pub struct qd_tile_rules(pub(crate) Rules);

/// In place of a side's number: the bottom of a tile.
pub const QD_SIDE_BELOW: u32 = 14;
/// In place of a side's number: the top of a tile.
pub const QD_SIDE_ABOVE: u32 = 15;

/// A tile may be turned and mirrored.
pub const QD_MOVES_ALL: u32 = 0;
/// A tile may be turned, but not mirrored.
pub const QD_MOVES_TURNS: u32 = 1;
/// A tile is laid only as it is.
pub const QD_MOVES_NONE: u32 = 2;

/// Past a border lies anything.
pub const QD_BEYOND_ANYTHING: u32 = 0;
/// Past a border lie sides with a label.
pub const QD_BEYOND_LABEL: u32 = 1;
/// Past a border lies a tile, in whichever turn fits.
pub const QD_BEYOND_TILE: u32 = 2;

/// Leaves a cell only some variants, whatever was asked of it before. One variant pins it.
pub const QD_WISH_ALLOW: u32 = 0;
/// Keeps some variants from a cell.
pub const QD_WISH_FORBID: u32 = 1;
/// Forgets what was asked of a cell.
pub const QD_WISH_RELEASE: u32 = 2;
/// Leaves a cell's wish as it is, and has an endless solver ask its functions about the cell again.
pub const QD_WISH_REFRESH: u32 = 3;

/// The options of a tile in a rule book.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct qd_rule_options {
    /// The number of its sides, unless it has labels: 4.
    pub sides: u32,
    /// How often each variant is picked: 1. With 0 it stands only where it is pinned.
    pub weight: f32,
    /// A `QD_MOVES_` constant: `QD_MOVES_ALL`.
    pub moves: u32,
    /// The fewest steps of a turn that leave it as it was, or 0 for a whole turn. With `QD_NONE`, the
    /// default, its symmetry is that of its labels, vertices and ways.
    pub period: u32,
    /// With a period: the side that a mirror which leaves it as it was swaps with side 0, or `QD_NONE`.
    pub mirror: u32,
}

/// A tile in one of its turns. To draw it, turn the tile, mirror it if it is mirrored, and lay its
/// side 0 on the cell's side 0.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct qd_variant {
    /// The tile's place in its book.
    pub tile: u32,
    /// The number of its sides.
    pub sides: u32,
    /// Steps counter-clockwise.
    pub turns: u32,
    /// 1 if it is then mirrored so that side 0 stays.
    pub mirrored: u32,
}

const USUAL: qd_rule_options = qd_rule_options {
    sides: 4,
    weight: 1.0,
    moves: QD_MOVES_ALL,
    period: QD_NONE,
    mirror: QD_NONE,
};

pub(super) unsafe fn to_beyond<'a>(beyond: u32, name: *const c_char) -> Result<Beyond<'a>> {
    match choice(beyond, &[QD_BEYOND_ANYTHING, QD_BEYOND_LABEL, QD_BEYOND_TILE], "beyond")? {
        QD_BEYOND_ANYTHING => Ok(Beyond::Anything),
        QD_BEYOND_LABEL => unsafe { string(name, "the label") }.map(Beyond::Label),
        _ => unsafe { string(name, "the tile") }.map(Beyond::Tile),
    }
}

pub(super) fn to_wish(wish: u32) -> Result<u32> {
    choice(wish, &[QD_WISH_ALLOW, QD_WISH_FORBID, QD_WISH_RELEASE, QD_WISH_REFRESH], "wish")
}

/// Fills `*out` with the default options of a tile in a rule book.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_rule_defaults(out: *mut qd_rule_options) -> qd_status {
    unsafe { answer(out, || Ok(USUAL)) }
}

/// Makes a book with no tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_rule_book_new(out: *mut *mut qd_rule_book) -> qd_status {
    unsafe { produce(out, || Ok(qd_rule_book(RuleBook::default()))) }
}

/// Frees a book. Rules made from it stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_rule_book_free(book: *mut qd_rule_book) {
    unsafe { release(book) }
}

/// Adds a tile. All after `name` may be NULL.
///
/// `labels` has one for each side, counter-clockwise, with spaces between. Equal labels meet, but one
/// that ends in `>` meets that with `<`. Without labels, sides meet where they have the same vertices
/// in `mesh`, which is modeled from height 0 to 1 on a regular polygon whose side 0 runs from (0, 0) to
/// (1, 0). `bottom` and `top` are labels for layers. Each of `way_count` `ways` has bit `1 << side` set
/// for each side that it joins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_rule_book_add(
    book: *mut qd_rule_book,
    name: *const c_char,
    labels: *const c_char,
    mesh: *const qd_mesh,
    bottom: *const c_char,
    top: *const c_char,
    ways: *const u32,
    way_count: usize,
    options: *const qd_rule_options,
) -> qd_status {
    guard(|| unsafe {
        let (book, name) = (borrow_mut(book, "book")?, string(name, "name")?);
        let options = optional(options, "options")?.unwrap_or(&USUAL);
        let mut tile = match optional_string(labels, "labels")? {
            Some(labels) => Tile::labeled(name, labels.split_whitespace().take(100)),
            None if mesh.is_null() => Tile::new(name, options.sides),
            None => Tile::modeled(
                name,
                options.sides,
                memory::copy(borrow(mesh, "mesh")?.0.positions())?,
            ),
        };
        check::count("ways", way_count, limits::MAX_TILE_SIDES + 2)?;
        for way in slice(ways, way_count, "ways")? {
            tile = tile.way((0..u32::BITS).filter(|side| way >> side & 1 == 1));
        }
        if options.period != QD_NONE {
            let mirror = Some(options.mirror).filter(|&side| side != QD_NONE);
            tile = tile.symmetry(Symmetry { period: options.period, mirror });
        }
        let (bottom, top) = (optional_string(bottom, "bottom")?, optional_string(top, "top")?);
        let moves = choice(options.moves, &[Moves::All, Moves::Turns, Moves::None], "moves")?;
        book.0.add(
            tile.ends(bottom.unwrap_or(""), top.unwrap_or("")).weight(options.weight).moves(moves),
        )
    })
}

/// Lets a side of one variant, named as in `corner 1`, meet a side of another, in every turn and mirror
/// of the two. If `joined` is 1 they are parts of one piece: those sides meet nothing else, not even
/// the border.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_rule_book_pair(
    book: *mut qd_rule_book,
    first: *const c_char,
    first_side: u32,
    second: *const c_char,
    second_side: u32,
    joined: u32,
) -> qd_status {
    guard(|| unsafe {
        let list = if flag(joined, "joined")? { RuleBook::join } else { RuleBook::pair };
        let (first, second) = (string(first, "first")?, string(second, "second")?);
        list(&mut borrow_mut(book, "book")?.0, (first, first_side), (second, second_side))
    })
}

/// Works out every tile's variants, and which may meet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tile_rules_new(
    book: *const qd_rule_book,
    out: *mut *mut qd_tile_rules,
) -> qd_status {
    unsafe { produce(out, || borrow(book, "book")?.0.rules().map(qd_tile_rules)) }
}

/// Frees rules. Solvers made from them stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tile_rules_free(rules: *mut qd_tile_rules) {
    unsafe { release(rules) }
}

/// Writes at most `capacity` of the variants, tile after tile, and their number to `*count`. A solution
/// holds indices into them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tile_rules_variants(
    rules: *const qd_tile_rules,
    variants: *mut qd_variant,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    let plain = |&Variant { tile, sides, turns, mirrored, .. }: &Variant| qd_variant {
        tile,
        sides,
        turns,
        mirrored: mirrored.into(),
    };
    guard(|| unsafe {
        give(borrow(rules, "rules")?.0.variants().iter().map(plain), variants, capacity, count)
    })
}

/// The name of a variant in UTF-8, such as `corner 1`. Free `*out` with `qd_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tile_rules_name(
    rules: *const qd_tile_rules,
    variant: u32,
    out: *mut *mut qd_bytes,
) -> qd_status {
    unsafe {
        produce(out, || {
            let variants = borrow(rules, "rules")?.0.variants();
            check::index("variant", variant, variants.len())?;
            memory::copy(variants[variant as usize].name.as_bytes()).map(qd_bytes)
        })
    }
}

/// The variant with a name such as `corner 1`, or the one that looks the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tile_rules_find(
    rules: *const qd_tile_rules,
    name: *const c_char,
    out: *mut u32,
) -> qd_status {
    unsafe { answer(out, || borrow(rules, "rules")?.0.variant(string(name, "name")?)) }
}
