//! Solving one block again, inside the tiles that lie round it.

use std::sync::Arc;

use super::cut::{Cut, Key};
use super::options::Setting;
use crate::base::random::hash;
use crate::chunks::Patch;
use crate::solve::cells::{Cells, Link};
use crate::solve::graph::Graph;
use crate::solve::options::{Factors, Wish};
use crate::solve::pick::Picker;
use crate::solve::search::Search;
use crate::solve::tile::{FIRST_SIDE, LEAST_WEIGHT, side_name, side_of};
use crate::solve::wave::Wave;
use crate::solve::{bits, order};
use crate::{CellId, Chunk, NONE, Result, memory};

/// A chunk as a phase finds it.
pub(super) struct Part {
    pub patch: Arc<Patch>,
    pub cut: Cut,
    /// Layer after layer.
    pub variants: Arc<Vec<u32>>,
}

impl Part {
    fn variant(&self, cell: u32, layer: u32) -> u32 {
        self.variants[layer as usize * self.patch.mesh().cell_count() + cell as usize]
    }
}

pub(super) struct Block<'a> {
    setting: &'a Setting,
    key: &'a Key,
    /// One for each chunk of the key.
    parts: &'a [&'a Part],
    /// The part and the index of each cell that may change.
    free: Vec<(usize, u32)>,
}

/// A chunk, a place in its variants, and the variant there.
pub(super) type Placed = (Chunk, usize, u32);

impl<'a> Block<'a> {
    /// Of two neighbors in different blocks at least one stays as it is, so blocks never touch.
    pub fn new(setting: &'a Setting, key: &'a Key, parts: &'a [&'a Part]) -> Result<Self> {
        let mut block = Self::of_cells(setting, key, parts, Vec::new());
        for (at, Part { patch, cut, .. }) in parts.iter().enumerate() {
            for cell in (0..patch.mesh().cell_count() as u32).filter(|&cell| cut.key(cell) == key) {
                let mut neighbors =
                    patch.links_of(cell)?.iter().filter_map(|&link| patch.target(link));
                let gives_way = |(chunk, other)| {
                    block.part(chunk).is_some_and(|at| parts[at].cut.key(other) >= key)
                };
                if neighbors.all(gives_way) {
                    memory::push(&mut block.free, (at, cell))?;
                }
            }
        }
        Ok(block)
    }

    /// A block of chosen cells, whose neighbors all lie in its parts.
    pub fn of_cells(
        setting: &'a Setting,
        key: &'a Key,
        parts: &'a [&'a Part],
        free: Vec<(usize, u32)>,
    ) -> Self {
        Self { setting, key, parts, free }
    }

    fn part(&self, chunk: Chunk) -> Option<usize> {
        self.key.iter().position(|&other| other == chunk)
    }

    /// The new variants. A block that cannot be solved has none, and keeps what it had.
    pub fn solve(&self, phase: usize) -> Result<Vec<Placed>> {
        let (Setting { rules, layers, .. }, count) = (self.setting, self.free.len() as u32);
        if count == 0 {
            return Ok(Vec::new());
        }
        let (cells, seed) = (self.cells()?, hash(self.setting.seed, phase as u64));
        let last = (hash(seed, cells.keys[0]) % u64::from(count)) as u32;
        let order = order::inward(count, last, |cell| cells.neighbors(cell))?;
        let graph = Graph::new(&cells, &order, *layers)?;
        let (factors, words) = (self.factors()?, rules.0.support.words);

        // A place whose old variant suits its wish and its weights is held to those that do. Any other
        // may keep its old variant, so the block's old tiles are always one solution. Its wish is
        // then granted below, if that leaves every place something.
        let (mut sets, mut unmet) = (memory::zeroed((graph.len() + 1) * words)?, Vec::new());
        let mut wanted = vec![0; words];
        for ((set, &place), node) in sets.chunks_mut(words).zip(&graph.places).zip(0u32..) {
            let (had, wish) = self.fitting(place, &cells, set)?;
            wanted.copy_from_slice(set);
            match wish {
                Some(wish) => wish.trim(rules, &factors, &mut wanted, place)?,
                None => factors.keep_above(LEAST_WEIGHT, rules, &mut wanted, place),
            }
            if bits::has(&wanted, had) {
                set.copy_from_slice(&wanted);
                continue;
            }
            factors.trim(rules, set, place);
            bits::unite(set, &wanted);
            bits::insert(set, had);
            if let Some(met) = wish.filter(|wish| bits::has(&wish.variants, had)) {
                bits::intersect(set, &met.variants);
            }
            memory::push(&mut unmet, (wish.is_none(), node, memory::copy(&wanted)?))?;
        }
        unmet.sort_unstable();
        // If repairs run out with the wishes granted, there is a second try without them.
        for wishes in [&unmet[..], &[]].into_iter().take(1 + usize::from(!unmet.is_empty())) {
            let mut wave = Wave::new(&rules.0.support, &graph, memory::copy(&sets)?)?;
            if wave.settle()?.is_some() {
                break;
            }
            for (_, node, wished) in wishes {
                if wave.narrow(*node, |word| wished[word])?.is_some() {
                    wave.undo();
                }
            }
            let mut search = Search::new(wave, Picker::new(&rules.0.lots, &factors), seed)?;
            if search.run(u64::from(self.setting.budget) * graph.len() as u64)?.is_none() {
                return memory::collect(search.variants().zip(&graph.places).map(
                    |(variant, &place)| {
                        let (part, cell, layer) = self.at(place);
                        let place = layer as usize * part.patch.mesh().cell_count() + cell as usize;
                        (part.patch.chunk(), place, variant)
                    },
                ));
            }
        }
        Ok(Vec::new())
    }

    /// The part, the cell and the layer of a place in the block.
    fn at(&self, place: u32) -> (&Part, u32, u32) {
        let count = self.free.len() as u32;
        let (part, cell) = self.free[(place % count) as usize];
        (self.parts[part], cell, place / count)
    }

    fn cells(&self) -> Result<Cells> {
        let none = |part: &&Part| memory::filled(part.patch.mesh().cell_count(), NONE);
        let (mut numbers, mut width) =
            (self.parts.iter().map(none).collect::<Result<Vec<_>>>()?, 0);
        for (&(part, cell), number) in self.free.iter().zip(0..) {
            numbers[part][cell as usize] = number;
            width = width.max(self.parts[part].patch.links_of(cell)?.len());
        }
        let mut cells = Cells::with_capacity(self.free.len(), width)?;
        for &(part, cell) in &self.free {
            let patch = &self.parts[part].patch;
            let links = patch.links_of(cell)?.iter().map(|&link| {
                let number = patch
                    .target(link)
                    .and_then(|(chunk, other)| Some(numbers[self.part(chunk)?][other as usize]));
                let free = number.filter(|&number| number != NONE);
                free.map_or(Link::OPEN, |number| Link::new(number, FIRST_SIDE + link.side as usize))
            });
            cells.push(patch.cell_id(cell), links);
        }
        cells.checked()
    }

    fn factors(&self) -> Result<Factors> {
        if self.setting.weights.is_none() {
            return Ok(Factors::default());
        }
        let (variants, places) =
            (self.setting.rules.variants().len(), self.free.len() * self.setting.layers as usize);
        let mut lists =
            (0..variants).map(|_| memory::with_capacity(places)).collect::<Result<Vec<_>>>()?;
        let mut factors = memory::zeroed(variants)?;
        for place in 0..places as u32 {
            let (part, cell, layer) = self.at(place);
            self.setting.factors((part.patch.cell_id(cell), layer), &mut factors)?;
            lists.iter_mut().zip(&factors).for_each(|(list, &factor)| list.push(factor));
        }
        Factors::of_each(lists)
    }

    /// Fills `set` with the variants that fit what stays round a place. It gives the variant that the
    /// place had, and its wish.
    fn fitting(&self, place: u32, cells: &Cells, set: &mut [u64]) -> Result<(u32, Option<&Wish>)> {
        let Setting { rules, border, layers, wishes, .. } = self.setting;
        let (part, cell, layer) = self.at(place);
        let (links, id, had) =
            (part.patch.links_of(cell)?, part.patch.cell_id(cell), part.variant(cell, layer));
        set.copy_from_slice(&rules.0.by_sides[links.len()]);
        border.trim_ends(set, layer, *layers);
        let inside = cells.links(place % self.free.len() as u32);
        for ((face, &link), &inside) in (FIRST_SIDE..).zip(links).zip(inside) {
            let target =
                part.patch.target(link).and_then(|(chunk, at)| Some((self.part(chunk)?, at)));
            let Some((at, other)) = target else {
                bits::intersect(set, &border.0[face]);
                continue;
            };
            let (variant, back) =
                (self.parts[at].variant(other, layer), FIRST_SIDE + link.side as usize);
            let fitting =
                rules.0.support.fitting(variant, back, face).filter(|it| bits::has(it, had));
            let fitting = fitting.ok_or_else(|| self.misfit(id, face, [had, variant]))?;
            if inside == Link::OPEN {
                bits::intersect(set, fitting);
            }
        }
        if let Some(below) = layer.checked_sub(1).map(|layer| part.variant(cell, layer))
            && !rules.0.support.fit(had, 0, below, 1)
        {
            return Err(self.misfit(id, 0, [had, below]));
        }
        Ok((had, wishes.0.get(&(id, layer))))
    }

    #[cold]
    fn misfit(&self, cell: CellId, face: usize, variants: [u32; 2]) -> crate::Error {
        let [own, other] = variants.map(|at| &self.setting.rules.variants()[at as usize].name);
        invalid!(
            "the plain solution has {own:?} in cell {cell} and {other:?} across its {}, which do not \
             fit; give one that keeps the rules",
            side_name(side_of(face))
        )
    }
}
