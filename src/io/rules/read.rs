//! The XML of tiles and neighbors that most tools for wave function collapse read.

use std::path::Path;

use foldhash::HashMap;
use roxmltree::{Document, Node};

use crate::io::file::{check_room_to_parse, parse_file, text};
use crate::solve::{Moves, RuleBook, Symmetry, Tile, split_name};
use crate::{Error, Result, check, limits, memory};

/// Reads `<tiles>` and `<neighbors>`. A `subset` drops the other tiles, and the pairs that name them.
///
/// ```
/// let xml = r#"<set>
///   <tiles><tile name="sea"/><tile name="shore" symmetry="T" weight="0.5"/></tiles>
///   <neighbors><neighbor left="sea" right="shore 1"/></neighbors>
/// </set>"#;
/// assert_eq!(quadrille::io::read_rules(xml.as_bytes(), None)?.rules()?.variants().len(), 5);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn read_rules(bytes: &[u8], subset: Option<&str>) -> Result<RuleBook> {
    check::count("bytes of rules", bytes.len(), limits::MAX_RULE_BYTES)?;
    let text = text(bytes);
    let xml = text.trim_start();
    let skipped = text[..text.len() - xml.len()].matches('\n').count();
    check_room_to_parse(xml, &[(b'<', 256), (b'=', 128)])?;
    let document =
        Document::parse(xml).map_err(|error| invalid!("the rules are not XML: {error}"))?;
    let set = document.root_element();
    let at_line = |node: Node| {
        let (document, start) = (&document, node.range().start);
        move |error: Error| {
            error.about(format_args!("line {}", skipped + document.text_pos_at(start).row as usize))
        }
    };

    // Whether each tile is kept.
    let mut kept = HashMap::default();
    for node in listed(set, "tiles", "tile") {
        let name = required(node, "name").map_err(at_line(node))?;
        memory::reserve_table(&mut kept, 1)?;
        if kept.insert(name, subset.is_none()).is_some() {
            return Err(at_line(node)(invalid!("two tiles are named {name:?}; rename one")));
        }
    }
    ensure!(!kept.is_empty(), "the rules have no tiles; list each as a <tile> in <set><tiles>");
    if let Some(name) = subset {
        for node in children(find_subset(set, name)?, "tile") {
            let name = required(node, "name").map_err(at_line(node))?;
            *kept.get_mut(name).ok_or_else(|| at_line(node)(unknown(name)))? = true;
        }
    }

    let mut book = RuleBook::default();
    for node in listed(set, "tiles", "tile") {
        if kept[required(node, "name")?] {
            tile(node).and_then(|tile| book.add(tile)).map_err(at_line(node))?;
        }
    }
    for node in listed(set, "neighbors", "neighbor") {
        // The variant that an attribute names, if its tile is kept.
        let [left, right] = ["left", "right"].map(|key| {
            let name = required(node, key)?;
            let tile = split_name(name, |name| kept.contains_key(name)).0;
            kept.get(tile).map(|kept| kept.then_some(name)).ok_or_else(|| unknown(tile))
        });
        if let Some((left, right)) = left.map_err(at_line(node))?.zip(right.map_err(at_line(node))?)
        {
            // Sides count counter-clockwise from the bottom: 1 is the right, and 3 the left.
            book.pair((left, 1), (right, 3)).map_err(at_line(node))?;
        }
    }
    Ok(book)
}

/// As [`read_rules`], from a file.
pub fn load_rules(path: impl AsRef<Path>, subset: Option<&str>) -> Result<RuleBook> {
    parse_file(path.as_ref(), |bytes| read_rules(bytes, subset))
}

fn unknown(name: &str) -> Error {
    invalid!("there is no tile {name:?}; add it to <tiles>")
}

fn children<'a>(node: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(|child| child.tag_name().name().eq_ignore_ascii_case(tag))
}

fn listed<'a>(
    set: Node<'a, 'a>,
    list: &'a str,
    item: &'a str,
) -> impl Iterator<Item = Node<'a, 'a>> {
    children(set, list).flat_map(|list| children(list, item))
}

fn attribute<'a>(node: Node<'a, 'a>, key: &str) -> Option<&'a str> {
    let found = node.attributes().find(|it| it.name().eq_ignore_ascii_case(key));
    found.map(|it| it.value().trim()).filter(|value| !value.is_empty())
}

fn required<'a>(node: Node<'a, 'a>, key: &str) -> Result<&'a str> {
    attribute(node, key)
        .ok_or_else(|| invalid!("a <{}> has no {key}; give it one", node.tag_name().name()))
}

fn find_subset<'a>(set: Node<'a, 'a>, wanted: &str) -> Result<Node<'a, 'a>> {
    let named =
        || listed(set, "subsets", "subset").filter_map(|it| Some((attribute(it, "name")?, it)));
    let exact = named().find(|(name, _)| *name == wanted);
    let found =
        exact.or_else(|| named().find(|(name, _)| name.eq_ignore_ascii_case(wanted.trim())));
    found.map(|(_, node)| node).ok_or_else(|| {
        let names: Vec<String> = named().take(30).map(|(name, _)| format!("{name:?}")).collect();
        match names.is_empty() {
            true => invalid!("there is no subset {wanted:?}; these rules have none"),
            false => invalid!("there is no subset {wanted:?}; use one of {}", names.join(", ")),
        }
    })
}

fn tile(node: Node) -> Result<Tile> {
    let name = required(node, "name")?;
    let mut tile = match attribute(node, "sides") {
        Some(labels) => Tile::labeled(name, labels.split_whitespace().take(100)),
        None => Tile::new(name, 4),
    };
    if let Some(weight) = attribute(node, "weight") {
        let number = weight
            .parse()
            .map_err(|_| invalid!("the weight {weight:?} is not a number such as 0.5"));
        tile = tile.weight(number?);
    }
    if let Some(letter) = attribute(node, "symmetry") {
        tile = tile.symmetry(match &*letter.to_ascii_uppercase() {
            "X" => Symmetry::X,
            "I" => Symmetry::I,
            "\\" => Symmetry::DIAGONAL,
            "T" => Symmetry::T,
            "L" => Symmetry::L,
            "F" => Symmetry::F,
            _ => return Err(invalid!("there is no symmetry {letter:?}; use X, I, \\, T, L or F")),
        });
    }
    if let Some(moves) = attribute(node, "moves") {
        tile = tile.moves(match &*moves.to_ascii_lowercase() {
            "all" => Moves::All,
            "turns" => Moves::Turns,
            "none" => Moves::None,
            _ => return Err(invalid!("there are no moves {moves:?}; use all, turns or none")),
        });
    }
    for way in attribute(node, "ways").into_iter().flat_map(|ways| ways.split(',')).take(100) {
        let sides: Result<Vec<u32>, _> = way.split_whitespace().take(100).map(str::parse).collect();
        tile = tile.way(
            sides.map_err(|_| invalid!("the way {way:?} is not a list of sides such as 0 2"))?,
        );
    }
    Ok(tile)
}
