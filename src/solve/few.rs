//! Solving a few cubes, each of which may stay plain. A town lays its pieces with this.

use foldhash::HashMap;

use super::bits;
use super::cells::Link;
use super::graph::Graph;
use super::lot::Lot;
use super::options::Factors;
use super::pick::Picker;
use super::search::Search;
use super::support::Support;
use super::tile::FIRST_SIDE;
use super::wave::Wave;
use crate::{Result, memory};

/// The steps of repair for each cube.
const BUDGET: u64 = 50;

/// What a cube may show in place of its plain faces.
#[derive(Debug)]
pub(crate) struct CubeShape {
    /// For the bottom, the top and each side that is not plain: its socket, and the one that it meets.
    pub faces: [Option<[u32; 2]>; 6],
    pub lot: Lot,
}

/// Rules for shapes. Number 0 is plain on all faces, and the others count from 1.
#[derive(Debug)]
pub(crate) struct CubeShapes {
    support: Support,
    lots: Vec<Lot>,
    /// A bit for each face that is not plain.
    odd: Vec<u8>,
}

/// A cube to solve.
pub(crate) struct Cube {
    /// What its picks are hashed from.
    pub key: u64,
    /// The cube and its face across each face. Where there is none, the face stays plain.
    pub across: [Option<(u32, usize)>; 6],
    pub shapes: Vec<u32>,
}

impl CubeShapes {
    pub fn new(shapes: &[CubeShape]) -> Result<Self> {
        let plain = CubeShape { faces: [None; 6], lot: Lot::new(0, 1.0) };
        let (all, count) = (|| [&plain].into_iter().chain(shapes), shapes.len() + 1);
        let (mut classes, mut models) = (HashMap::default(), Vec::new());
        let mut class_of = memory::with_capacity(6 * count)?;
        for (face, shape) in (0..6).flat_map(|face| all().map(move |shape| (face, shape))) {
            let (way, sockets) = (face.min(FIRST_SIDE), shape.faces[face]);
            memory::reserve_table(&mut classes, 1)?;
            memory::reserve(&mut models, 1)?;
            class_of.push(*classes.entry((way, sockets.map(|it| it[0]))).or_insert_with(|| {
                models.push(([1, 0, FIRST_SIDE][way], sockets.map(|it| it[1])));
                models.len() as u32 - 1
            }));
        }
        let partners = models.iter().map(|mate| Vec::from_iter(classes.get(mate).copied()));
        let support = Support::new(count, class_of, &memory::collect(partners)?)?;
        let odd =
            |shape: &CubeShape| (0..6).map(|at| u8::from(shape.faces[at].is_some()) << at).sum();
        let (lots, odd) = (all().map(|shape| shape.lot).collect(), all().map(odd).collect());
        Ok(Self { support, lots, odd })
    }

    /// Whether some shape meets each of a shape's faces.
    pub fn has_mates(&self, shape: u32) -> bool {
        (0..6).all(|face| self.support.mates(shape, face).any(|set| !bits::is_empty(set)))
    }

    /// The shape of one of `cubes`, which pick in their order.
    pub fn solve(&self, cubes: &[Cube], wanted: usize) -> Result<u32> {
        let (count, words) = (cubes.len(), self.support.words);
        let mut sets = memory::zeroed((count + 1) * words)?;
        for (cube, set) in cubes.iter().zip(sets.chunks_mut(words)) {
            let alone: u8 = (0..6).map(|face| u8::from(cube.across[face].is_none()) << face).sum();
            let shapes = cube.shapes.iter().filter(|&&shape| self.odd[shape as usize] & alone == 0);
            shapes.chain(&[0]).for_each(|&shape| bits::insert(set, shape));
        }
        if bits::is_single(&sets[wanted * words..][..words]) {
            return Ok(0);
        }
        let link = |across: Option<(u32, usize)>| {
            let (cube, face) = across.unwrap_or((count as u32, FIRST_SIDE));
            Link::new(cube, face)
        };
        let graph = Graph {
            first_face: 0,
            width: 6,
            links: cubes.iter().flat_map(|cube| cube.across.map(link)).collect(),
            keys: cubes.iter().map(|cube| cube.key).collect(),
            places: (0..count as u32).collect(),
        };
        let (mut wave, factors) = (Wave::new(&self.support, &graph, sets)?, Factors::default());
        // All plain is a solution, so this leaves every cube something.
        wave.settle()?;
        let mut search = Search::new(wave, Picker::new(&self.lots, &factors), 0)?;
        let stuck = search.run(BUDGET * count as u64)?.is_some();
        Ok(search.variants().nth(wanted).filter(|_| !stuck).unwrap_or(0))
    }
}
