//! What a cell may take before its neighbors have a say: by weight, by the border and by wish.

use std::hash::Hash;

use foldhash::HashMap;

use super::bits;
use super::rules::Rules;
use super::sockets::reversed;
use super::tile::FIRST_SIDE;
use crate::{NONE, Result, memory};

/// What lies past a border.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Beyond<'a> {
    /// Nothing is asked of the tiles there, but that no piece is cut.
    #[default]
    Anything,
    /// Sides with this label.
    Label(&'a str),
    /// This tile, in whichever turn fits.
    Tile(&'a str),
}

/// By face: the variants that may show it to the border.
#[derive(Debug, Clone)]
pub(super) struct Border(pub Vec<Vec<u64>>);

impl Border {
    pub fn new(rules: &Rules) -> Self {
        Self(rules.0.outer.clone())
    }

    /// Sets the rule for the bottom or the top, or with [`FIRST_SIDE`] for all sides.
    pub fn set(&mut self, rules: &Rules, first: usize, beyond: Beyond) -> Result<()> {
        let (tables, upright) = (&*rules.0, first < FIRST_SIDE);
        for face in first..if upright { first + 1 } else { self.0.len() } {
            let mut fitting = vec![0; tables.support.words];
            match beyond {
                Beyond::Anything => fitting.fill(!0),
                Beyond::Label(label) => {
                    let mate = if upright { label.into() } else { reversed(label) };
                    let socket = tables.labels.get(&mate).ok_or_else(|| {
                        invalid!("no tile meets the label {label:?}; use one that the rules have")
                    })?;
                    let shown = tables.sockets.iter().zip(0..).filter(|it| it.0[face] == *socket);
                    shown.for_each(|(_, variant)| bits::insert(&mut fitting, variant));
                }
                Beyond::Tile(name) => {
                    for other in rules.variants_of(name)? {
                        let backs = if upright { 1 - face..2 - face } else { tables.sides(other) };
                        let sets =
                            backs.filter_map(|back| tables.support.fitting(other, back, face));
                        sets.for_each(|set| bits::unite(&mut fitting, set));
                    }
                }
            }
            bits::intersect(&mut fitting, &tables.outer[face]);
            self.0[face] = fitting;
        }
        Ok(())
    }

    /// Keeps those of `set` that suit the bottom and the top, if `layer` touches them.
    #[inline]
    pub fn trim_ends(&self, set: &mut [u64], layer: u32, layers: u32) {
        if layer == 0 {
            bits::intersect(set, &self.0[0]);
        }
        if layer + 1 == layers {
            bits::intersect(set, &self.0[1]);
        }
    }
}

/// What weights are multiplied by, from place to place.
#[derive(Debug, Clone, Default)]
pub(super) struct Factors {
    /// For each variant, its list or [`NONE`]. It is empty while there are no lists.
    list_of: Vec<u32>,
    lists: Vec<Vec<f32>>,
}

impl Factors {
    /// Gives some of `count` variants a list, in place of any that they had.
    pub fn set(&mut self, count: usize, variants: &[u64], list: Vec<f32>) -> Result<()> {
        memory::reserve(&mut self.lists, 1)?;
        memory::resize(&mut self.list_of, count, NONE)?;
        bits::items(variants).for_each(|variant| self.list_of[variant as usize] = NONE);
        let unused = (0..self.lists.len()).find(|&at| !self.list_of.contains(&(at as u32)));
        let at = unused.unwrap_or(self.lists.len());
        self.lists.resize(self.lists.len().max(at + 1), Vec::new());
        self.lists[at] = list;
        bits::items(variants).for_each(|variant| self.list_of[variant as usize] = at as u32);
        Ok(())
    }

    /// A list for each variant.
    pub fn of_each(lists: Vec<Vec<f32>>) -> Result<Self> {
        Ok(Self { list_of: memory::collect(0..lists.len() as u32)?, lists })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lists.is_empty()
    }

    #[inline]
    pub fn of(&self, variant: u32, place: u32) -> f32 {
        let list = self.lists.get(self.list_of[variant as usize] as usize);
        list.map_or(1.0, |list| list[place as usize])
    }

    /// Keeps those of `set` whose weight at a place is not 0.
    #[inline]
    pub fn trim(&self, rules: &Rules, set: &mut [u64], place: u32) {
        self.keep_above(0.0, rules, set, place);
    }

    /// Keeps those of `set` that have a weight, and at a place a factor above `least`.
    #[inline]
    pub fn keep_above(&self, least: f32, rules: &Rules, set: &mut [u64], place: u32) {
        bits::intersect(set, &rules.0.weighted);
        for variant in 0..self.list_of.len() as u32 {
            if self.of(variant, place) <= least {
                bits::remove(set, variant);
            }
        }
    }
}

/// The variants that the user leaves a place.
#[derive(Debug, Clone)]
pub(super) struct Wish {
    pub variants: Vec<u64>,
    /// Whether they were asked for, so that one of weight 0 will do if no other is left.
    asked: bool,
}

impl Wish {
    /// Keeps those of `set` that are wished for, and have a weight unless none has.
    pub fn trim(
        &self,
        rules: &Rules,
        factors: &Factors,
        set: &mut [u64],
        place: u32,
    ) -> Result<()> {
        bits::intersect(set, &self.variants);
        let mut weighted = memory::copy(set)?;
        factors.trim(rules, &mut weighted, place);
        if !self.asked || !bits::is_empty(&weighted) {
            set.copy_from_slice(&weighted);
        }
        Ok(())
    }
}

#[derive(Debug, Clone)]
pub(super) struct Wishes<Place>(pub HashMap<Place, Wish>);

pub(super) fn set_of(rules: &Rules, variants: impl IntoIterator<Item = u32>) -> Result<Vec<u64>> {
    let mut set = memory::zeroed(rules.0.support.words)?;
    for variant in variants {
        rules.check_variant(variant)?;
        bits::insert(&mut set, variant);
    }
    Ok(set)
}

impl<Place: Eq + Hash> Wishes<Place> {
    pub fn allow(&mut self, place: Place, variants: Vec<u64>) -> Result<()> {
        ensure!(!bits::is_empty(&variants), "no variants are allowed; give at least one");
        memory::reserve_table(&mut self.0, 1)?;
        self.0.insert(place, Wish { variants, asked: true });
        Ok(())
    }

    pub fn forbid(&mut self, place: Place, mut variants: Vec<u64>) -> Result<()> {
        memory::reserve_table(&mut self.0, 1)?;
        variants.iter_mut().for_each(|word| *word = !*word);
        match self.0.get_mut(&place) {
            Some(wish) => bits::intersect(&mut wish.variants, &variants),
            None => drop(self.0.insert(place, Wish { variants, asked: false })),
        }
        Ok(())
    }
}
