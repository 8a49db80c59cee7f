//! Tiles, and which of them fit together.

use godot::prelude::*;
use quadrille::solve::{self, Moves, RuleBook, Rules, Symmetry, Tile};

use crate::base::points::points_in;
use crate::base::{Answer, each, packed, strings, typed, whole, wrong_type};

fn words(name: &str, value: &Variant) -> Answer<Vec<String>> {
    let words: PackedStringArray = typed(name, "an array of strings", value)?;
    Ok(words.as_slice().iter().map(GString::to_string).collect())
}

fn named<T: Copy>(name: &str, value: &Variant, options: &[(&str, T)]) -> Answer<T> {
    let word = typed::<GString>(name, "a string", value)?.to_string();
    options.iter().find(|option| option.0 == word).map(|option| option.1).ok_or_else(|| {
        let names: Vec<_> = options.iter().map(|option| option.0).collect();
        failure!("{name} is {word:?}; it must be one of {}", names.join(", "))
    })
}

fn with_option(tile: Tile, key: &str, value: &Variant) -> Answer<Tile> {
    Ok(match key {
        "name" | "sides" | "vertices" => tile,
        "weight" => tile.weight(typed(key, "a number", value)?),
        "ways" => {
            let ways: AnyArray = value.try_to().map_err(|_| wrong_type(key, "an array", value))?;
            ways.iter_shared().try_fold(tile, |tile, way| {
                let sides: PackedInt64Array = typed("a way", "an array of sides", &way)?;
                Answer::Ok(tile.way(each(sides.as_slice(), |&side| whole("a side", side))?))
            })?
        }
        "ends" => match &words(key, value)?[..] {
            [bottom, top] => tile.ends(bottom, top),
            _ => return Err(failure!("ends must be two labels: the bottom's and the top's")),
        },
        "moves" => {
            let moves = [("all", Moves::All), ("turns", Moves::Turns), ("none", Moves::None)];
            tile.moves(named(key, value, &moves)?)
        }
        "symmetry" => {
            use Symmetry as S;
            let letters = [
                ("X", S::X),
                ("I", S::I),
                ("\\", S::DIAGONAL),
                ("T", S::T),
                ("L", S::L),
                ("F", S::F),
            ];
            tile.symmetry(named(key, value, &letters)?)
        }
        _ => {
            return Err(failure!(
                "{key:?} means nothing in a tile; use name, sides, vertices, weight, ways, ends, moves or symmetry"
            ));
        }
    })
}

/// The variants that a number, a variant's name or a tile's name stands for.
pub fn variants_in(rules: &Rules, tiles: &Variant) -> Answer<Vec<u32>> {
    let one = |tile: &Variant| -> Answer<Vec<u32>> {
        if let Ok(variant) = tile.try_to::<i64>() {
            return Ok(vec![whole("variant", variant)?]);
        }
        let name = typed::<GString>("a tile", "a name or a variant's number", tile)?.to_string();
        Ok(rules
            .variants_of(&name)
            .map(Vec::from_iter)
            .or_else(|_| rules.variant(&name).map(|it| vec![it]))?)
    };
    match tiles
        .try_to::<AnyArray>()
        .or_else(|_| tiles.try_to_relaxed::<VarArray>().map(VarArray::upcast_any_array))
    {
        Ok(all) => Ok(each(0..all.len(), |at| one(&all.at(at)))?.concat()),
        Err(_) => one(tiles),
    }
}

/// Tiles for wave function collapse, and which of them fit together.
///
/// ```gdscript
/// var rules := QuadrilleRules.new()
/// rules.add_tile("grass", ["g", "g", "g", "g"], 12)
/// rules.add_tile("road", ["r", "g", "r", "g"], 3)
/// rules.add_tile("bend", ["g", "r", "r", "g"])
/// ```
///
/// Sides count counter-clockwise, seen from above: on a square, bottom, right, top and left. A variant is a tile in
/// one turn. [QuadrilleSolver] and [QuadrilleEndlessSolver] give a variant for each cell.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct QuadrilleRules {
    book: RuleBook,
    made: Option<Rules>,
}

#[godot_api]
impl QuadrilleRules {
    /// The side of a tile that faces the layer below.
    #[constant]
    const BELOW: i64 = solve::BELOW as i64;
    /// The side of a tile that faces the layer above.
    #[constant]
    const ABOVE: i64 = solve::ABOVE as i64;

    /// Adds a tile with a label for each side. Sides of one label meet, and a label that ends in `>` meets the same
    /// with `<`.
    #[func]
    fn add_tile(
        &mut self,
        name: GString,
        sides: PackedStringArray,
        #[opt(default = 1.0)] weight: f32,
    ) -> Answer {
        self.add_tile_from(record! { name: name, sides: sides, weight: weight })
    }

    /// Adds a tile from a dictionary that has `name`, `sides` and any of the others:
    ///
    /// - `sides`: labels, or the number of sides, which then meet by their vertices or by [method pair];
    /// - `vertices`: those of its model. A quad is modeled from x 0 to 1, y 0 to 1 and z 0 to -1;
    /// - `weight`: how often it is picked;
    /// - `ways`: lists of the sides that it joins, for [method QuadrilleSolver.set_connected];
    /// - `ends`: the labels of its bottom and its top, in layers;
    /// - `moves`: "all", "turns" for no mirror, or "none";
    /// - `symmetry`: for a square, one of the letters X, I, T, L and F, or a backslash.
    #[func]
    fn add_tile_from(&mut self, tile: VarDictionary) -> Answer {
        let entry = |key: &str| tile.get(key).unwrap_or_default();
        let name = typed::<GString>("name", "a string", &entry("name"))?.to_string();
        let (sides, vertices) = (entry("sides"), entry("vertices"));
        let plain = match (sides.try_to::<i64>(), vertices.is_nil()) {
            (Ok(count), true) => Tile::new(name, whole("sides", count)?),
            (Ok(count), false) => {
                let vertices = each(points_in("vertices", &vertices)?, |at| Ok(at.as_vec3()))?;
                Tile::modeled(name, whole("sides", count)?, vertices)
            }
            (Err(_), true) => Tile::labeled(name, words("sides", &sides)?),
            (Err(_), false) => return Err(wrong_type("sides", "a number, with vertices", &sides)),
        };
        let with =
            |tile, (key, value): (Variant, Variant)| with_option(tile, &key.to_string(), &value);
        self.made = None;
        Ok(self.book.add(tile.iter_shared().try_fold(plain, with)?)?)
    }

    /// Lets a side of one tile meet a side of another, in any turn or mirror of the pair.
    #[func]
    fn pair(&mut self, tile: GString, side: i64, other: GString, other_side: i64) -> Answer {
        let (side, other_side) = (whole("side", side)?, whole("other_side", other_side)?);
        self.made = None;
        Ok(self.book.pair((&tile.to_string(), side), (&other.to_string(), other_side))?)
    }

    /// As [method pair], but the sides then meet nothing else: the tiles are parts of one piece.
    #[func]
    fn join(&mut self, tile: GString, side: i64, other: GString, other_side: i64) -> Answer {
        let (side, other_side) = (whole("side", side)?, whole("other_side", other_side)?);
        self.made = None;
        Ok(self.book.join((&tile.to_string(), side), (&other.to_string(), other_side))?)
    }

    /// The name of each variant, such as "bend 1".
    #[func]
    fn get_variant_names(&mut self) -> Answer<PackedStringArray> {
        Ok(strings(self.rules()?.variants().iter().map(|variant| &variant.name)))
    }

    /// The variants of a tile, or the one of a name such as "bend 1".
    #[func]
    fn get_variants_of(&mut self, tile: GString) -> Answer<PackedInt32Array> {
        Ok(packed(
            variants_in(&self.rules()?, &tile.to_variant())?.into_iter().map(u32::cast_signed),
        ))
    }

    /// How to draw a variant: turn its `tile` counter-clockwise by `turns` sides, mirror it from left to right if
    /// it is `mirrored`, and lay its side 0 on the cell's side 0.
    #[func]
    fn get_variant(&mut self, variant: i64) -> Answer<VarDictionary> {
        let rules = self.rules()?;
        let (count, found) = (rules.variants().len(), rules.variants().get(variant as usize));
        let found =
            found.ok_or_else(|| failure!("variant is {variant}; the rules have {count}"))?;
        Ok(record! {
            name: found.name.as_str(),
            tile: rules.tiles().nth(found.tile as usize).unwrap_or_default(),
            turns: found.turns,
            mirrored: found.mirrored,
        })
    }
}

impl QuadrilleRules {
    pub fn rules(&mut self) -> Answer<Rules> {
        let rules = self.made.take().map_or_else(|| self.book.rules(), Ok)?;
        Ok(self.made.insert(rules).clone())
    }
}
