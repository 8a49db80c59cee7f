//! From tiles and pairs to rules.

use std::sync::Arc;

use foldhash::HashMap;

use super::bits;
use super::lot::Lot;
use super::meetings::{Meetings, Pair};
use super::rules::{Named, Names, Rules, Tables, Variant};
use super::sockets::{Shown, Sockets, keeps_vertices};
use super::support::Support;
use super::symmetry::{Moves, Transform};
use super::tile::{ABOVE, BELOW, FIRST_SIDE, Tile, face_of};
use crate::{NONE, Result, check, limits, memory};

/// Tiles, and the pairs that may meet beyond what their labels allow.
#[derive(Debug, Clone, Default)]
pub struct RuleBook {
    tiles: Vec<Tile>,
    /// Two variants' names and sides, and whether they are joined.
    pairs: Vec<([(String, u32); 2], bool)>,
}

impl FromIterator<Tile> for RuleBook {
    fn from_iter<T: IntoIterator<Item = Tile>>(tiles: T) -> Self {
        Self { tiles: Vec::from_iter(tiles), pairs: Vec::new() }
    }
}

impl RuleBook {
    /// Adds a tile.
    pub fn add(&mut self, tile: Tile) -> Result<()> {
        check_tile(&tile)?;
        check::count("tiles", self.tiles.len() + 1, limits::MAX_VARIANTS)?;
        memory::push(&mut self.tiles, tile)
    }

    /// Lets a side of one variant meet a side of another, in every turn and mirror of the two. On
    /// squares, `("a", 1), ("b 2", 3)` puts `a` to the left of `b 2`.
    pub fn pair(&mut self, first: (&str, u32), second: (&str, u32)) -> Result<()> {
        self.list([first, second], false)
    }

    /// Makes two tiles parts of one piece: these sides meet each other and nothing else, not even
    /// the border. So a piece of any size is laid whole or not at all.
    pub fn join(&mut self, first: (&str, u32), second: (&str, u32)) -> Result<()> {
        self.list([first, second], true)
    }

    fn list(&mut self, ends: [(&str, u32); 2], joined: bool) -> Result<()> {
        let [low, high] = [ends[0].1.min(ends[1].1), ends[0].1.max(ends[1].1)];
        ensure!(
            high < BELOW || [low, high] == [BELOW, ABOVE],
            "sides {low} and {high} cannot meet; pair two sides, or a top with a bottom"
        );
        check::count("pairs", self.pairs.len() + 1, limits::MAX_PAIRS)?;
        memory::push(&mut self.pairs, (ends.map(|(name, side)| (name.into(), side)), joined))
    }

    /// Works out every tile's variants, and which may meet.
    pub fn rules(&self) -> Result<Rules> {
        let mut names = self.names()?;
        let pairs = self.parse_pairs(&names)?;
        let mut joined = memory::zeroed::<u16>(self.tiles.len())?;
        for (tile, transform, side) in
            pairs.iter().filter(|pair| pair.joined).flat_map(|it| it.ends)
        {
            let own = (0..transform.sides).find(|&own| transform.side(own) == side);
            joined[tile as usize] |= 1 << own.unwrap_or(side);
        }

        let (mut sockets, mut shown, mut variants) = (Sockets::default(), Vec::new(), Vec::new());
        for ((tile, named), number) in self.tiles.iter().zip(&mut names.tiles).zip(0..) {
            let all = Transform::all(tile.sides);
            let own = all.clone().map(|it| sockets.shown(tile, it)).collect::<Result<Vec<_>>>()?;
            named.first_alike = first_alike(tile, &own, joined[number as usize] != 0)
                .map_err(|error| error.about(format_args!("tile {:?}", tile.name)))?;
            memory::push(&mut shown, own)?;
            named.variants.start = variants.len() as u32;
            let is_first =
                |it: &Transform| usize::from(named.first_alike[it.number()]) == it.number();
            for transform in all.filter(|&it| tile.moves.allow(it)).filter(is_first) {
                let name = match transform.number() {
                    0 => tile.name.clone(),
                    turn => format!("{} {turn}", tile.name),
                };
                ensure!(
                    transform.number() == 0 || !names.numbers.contains_key(&name),
                    "{name:?} names both a tile and a turn of {:?}; rename one",
                    tile.name
                );
                let (Transform { sides, turns, mirrored }, weight) = (transform, tile.weight);
                let variant = Variant { name, tile: number, sides, turns, mirrored, weight };
                memory::push(&mut variants, variant)?;
            }
            named.variants.end = variants.len() as u32;
            check::count("variants of tiles", variants.len(), limits::MAX_VARIANTS)?;
        }
        let meetings = Meetings::new(&names, &shown, &pairs)?;
        let tables = self.tables(&meetings, variants)?;
        Ok(Rules(Arc::new(Tables { names, labels: sockets.into_labels(), ..tables })))
    }

    fn names(&self) -> Result<Names> {
        ensure!(!self.tiles.is_empty(), "the rules have no tiles; add at least one");
        check::count("tiles", self.tiles.len(), limits::MAX_VARIANTS)?;
        let mut names = Names::default();
        for (tile, number) in self.tiles.iter().zip(0..) {
            check_tile(tile)?;
            let (name, sides) = (tile.name.clone(), tile.sides);
            let earlier = names.numbers.insert(name.clone(), number);
            ensure!(earlier.is_none(), "two tiles are named {name:?}; rename one");
            names.tiles.push(Named { name, sides, variants: 0..0, first_alike: Vec::new() });
        }
        Ok(names)
    }

    fn parse_pairs(&self, names: &Names) -> Result<Vec<Pair>> {
        let end = |(name, side): &(String, u32)| {
            let (tile, transform) = names.parse(name)?;
            let checked = self.tiles[tile as usize].check_side(*side);
            checked.map_err(|error| error.about(format_args!("a pair with {name:?}")))?;
            Ok::<_, crate::Error>((tile, transform, *side))
        };
        let mut pairs = memory::with_capacity(self.pairs.len())?;
        for ([first, second], joined) in &self.pairs {
            pairs.push(Pair { ends: [end(first)?, end(second)?], joined: *joined });
        }
        Ok(pairs)
    }

    /// All but the names and the labels.
    fn tables(&self, meetings: &Meetings, variants: Vec<Variant>) -> Result<Tables> {
        let most_sides = self.tiles.iter().map(|tile| tile.sides as usize).max().unwrap_or(0);
        let (count, faces) = (variants.len(), FIRST_SIDE + most_sides);
        let empty = vec![0; count.div_ceil(64)];
        let (mut by_sides, mut outer) =
            (vec![empty.clone(); most_sides + 1], vec![empty.clone(); faces]);
        let (mut weighted, mut ways) = (empty, memory::with_capacity(count)?);
        let (mut shown, mut sockets) =
            (memory::filled(faces * count, NONE)?, vec![[NONE; 16]; count]);
        for (&Variant { tile, sides, turns, mirrored, weight, .. }, at) in variants.iter().zip(0..)
        {
            let transform = Transform { sides, turns, mirrored };
            bits::insert(&mut by_sides[sides as usize], at);
            if weight > 0.0 {
                bits::insert(&mut weighted, at);
            }
            for face in 0..FIRST_SIDE + sides as usize {
                let look = meetings.look(tile, transform, face);
                shown[face * count + at as usize] = look;
                sockets[at as usize][face] = meetings.socket(look);
                if !meetings.is_joined(look) {
                    bits::insert(&mut outer[face], at);
                }
            }
            ways.push(moved_ways(&self.tiles[tile as usize], transform));
        }
        let partners = meetings.classify(&mut shown)?;
        let lot = |variant: &Variant| Lot::named(&variant.name, variant.weight);
        let (lots, support) =
            (variants.iter().map(lot).collect(), Support::new(count, shown, &partners)?);
        let (names, labels) = (Names::default(), HashMap::default());
        Ok(Tables {
            names,
            variants,
            support,
            lots,
            weighted,
            by_sides,
            outer,
            sockets,
            labels,
            ways,
        })
    }
}

fn check_tile(tile: &Tile) -> Result<()> {
    tile.check().map_err(|error| error.about(format_args!("tile {:?}", tile.name)))
}

/// The faces of each way, as bits, in rising order.
fn moved_ways(tile: &Tile, transform: Transform) -> Vec<u16> {
    let face = |&side: &u32| 1 << face_of(if side < BELOW { transform.side(side) } else { side });
    let mut ways: Vec<u16> = tile.ways.iter().map(|way| way.iter().map(face).sum()).collect();
    ways.sort_unstable();
    ways
}

/// For each transform of a tile, the first that looks the same.
fn first_alike(tile: &Tile, shown: &[Shown], is_part: bool) -> Result<Vec<u8>> {
    let (all, unmoved) = (Transform::all(tile.sides), Transform::numbered(tile.sides, 0));
    let mut keeping = Vec::new();
    for transform in all.clone() {
        let same =
            |other: Transform| shown[transform.then(other).number()] == shown[other.number()];
        let kept =
            all.clone().all(same) && moved_ways(tile, transform) == moved_ways(tile, unmoved);
        let keeps = match (tile.symmetry, &tile.vertices) {
            (Some(symmetry), _) => symmetry.keeps(transform),
            _ if is_part || tile.moves == Moves::None => transform == unmoved,
            (None, Some(vertices)) => kept && keeps_vertices(vertices, transform)?,
            (None, None) => kept,
        };
        ensure!(kept || !keeps, "its sides lack the symmetry that it states; state less, or none");
        keeping.extend(keeps.then_some(transform));
    }
    // Tolerances need not add up, so follow each chain of likenesses to its end.
    let mut first: Vec<u8> = Vec::new();
    for transform in all {
        let least = keeping.iter().map(|kept| kept.then(transform).number()).min().unwrap_or(0);
        first.push(first.get(least).copied().unwrap_or(transform.number() as u8));
    }
    Ok(first)
}
