//! Tables of what may stand across a face from a set of variants.

use super::bits;
use super::tile::FIRST_SIDE;
use crate::{NONE, Result, memory};

/// Faces that meet the same faces are of one class.
#[derive(Debug)]
pub(super) struct Support {
    /// The length of a set of variants.
    pub words: usize,
    /// The faces of the tile that has the most.
    pub faces: usize,
    variants: usize,
    classes: usize,
    /// By face and variant; [`NONE`] where a tile has no such side.
    class_of: Vec<u32>,
    /// By face: the classes that are seen there.
    seen: Vec<Vec<u32>>,
    /// By face and class: the variants that show the class there.
    members: Vec<u64>,
    /// By face and class: the variants whose face meets the class.
    fitting: Vec<u64>,
    /// Where a set is one word: by two faces and a byte of the set, what fits each value of that byte.
    pub by_byte: Vec<[u64; 256]>,
}

impl Support {
    /// `partners` lists the classes that each class meets.
    pub fn new(variants: usize, class_of: Vec<u32>, partners: &[Vec<u32>]) -> Result<Self> {
        let (words, faces) = (variants.div_ceil(64), class_of.len() / variants);
        let classes = partners.len();
        let row = |face: usize, class: u32| {
            let start = (face * classes + class as usize) * words;
            start..start + words
        };
        let mut members = memory::zeroed(faces * classes * words)?;
        let (mut fitting, mut seen) = (memory::zeroed(members.len())?, vec![Vec::new(); faces]);
        for (face, shown) in class_of.chunks(variants).enumerate() {
            for (&class, variant) in shown.iter().zip(0..).filter(|(class, _)| **class != NONE) {
                if bits::is_empty(&members[row(face, class)]) {
                    memory::push(&mut seen[face], class)?;
                }
                bits::insert(&mut members[row(face, class)], variant);
            }
            for &shown in &seen[face] {
                for &class in &partners[shown as usize] {
                    bits::unite(&mut fitting[row(face, class)], &members[row(face, shown)]);
                }
            }
        }
        let by_byte = Vec::new();
        let mut support =
            Self { words, faces, variants, classes, class_of, seen, members, fitting, by_byte };
        if words == 1 {
            support.by_byte = support.tabulate()?;
        }
        Ok(support)
    }

    /// The bytes of a set that are in use.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.variants.div_ceil(8)
    }

    fn tabulate(&self) -> Result<Vec<[u64; 256]>> {
        let mut tables: Vec<[u64; 256]> = memory::zeroed(self.faces * self.faces * self.bytes())?;
        for (index, table) in tables.iter_mut().enumerate() {
            let (pair, byte) = (index / self.bytes(), index % self.bytes());
            let (face, back) = (pair / self.faces, pair % self.faces);
            if (face < FIRST_SIDE) != (back < FIRST_SIDE) {
                continue;
            }
            for bit in 0..8.min(self.variants - 8 * byte) {
                let fitting =
                    self.fitting((8 * byte + bit) as u32, face, back).map_or(0, |set| set[0]);
                let (without, with) = table.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | fitting);
            }
        }
        Ok(tables)
    }

    #[inline]
    fn row<'a>(&self, table: &'a [u64], face: usize, class: u32) -> &'a [u64] {
        &table[(face * self.classes + class as usize) * self.words..][..self.words]
    }

    /// The variants whose face `back` meets a face of `variant`, unless it has no such face.
    #[inline]
    pub fn fitting(&self, variant: u32, face: usize, back: usize) -> Option<&[u64]> {
        let class = *self.class_of.get(face * self.variants + variant as usize)?;
        (class != NONE && back < self.faces).then(|| self.row(&self.fitting, back, class))
    }

    #[inline]
    pub fn fit(&self, variant: u32, face: usize, other: u32, back: usize) -> bool {
        self.fitting(variant, face, back).is_some_and(|set| bits::has(set, other))
    }

    /// For each face that may meet one of a variant's, the variants that fit it there.
    pub fn mates(&self, variant: u32, face: usize) -> impl Iterator<Item = &[u64]> {
        let backs = if face < FIRST_SIDE { 1 - face..2 - face } else { FIRST_SIDE..self.faces };
        backs.filter_map(move |back| self.fitting(variant, face, back))
    }

    /// Fills `out` with the variants whose face `back` meets `face` of one of `set`.
    pub fn across(&self, set: &[u64], face: usize, back: usize, out: &mut [u64]) {
        out.fill(0);
        if bits::count(set) <= self.seen[face].len() {
            let rows = bits::items(set).filter_map(|variant| self.fitting(variant, face, back));
            rows.for_each(|row| bits::unite(out, row));
            return;
        }
        for &class in &self.seen[face] {
            if bits::overlap(set, self.row(&self.members, face, class)) {
                bits::unite(out, self.row(&self.fitting, back, class));
            }
        }
    }
}
