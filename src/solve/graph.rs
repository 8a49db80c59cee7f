//! The places to fill, in the order of solving, and what lies across each face.

use super::cells::{Cells, Link};
use super::order;
use super::tile::FIRST_SIDE;
use crate::{Result, check, limits, memory};

/// A node is a cell in one layer, and its number is its turn to be solved.
#[derive(Debug, Clone)]
pub(super) struct Graph {
    /// The face of a node's first link: a flat graph has none for the bottom and the top.
    pub first_face: usize,
    pub width: usize,
    /// `width` for each node. An open one leads to the node past the last.
    pub links: Vec<Link>,
    pub keys: Vec<u64>,
    /// Where each node's answer goes: layer after layer, in the caller's order of cells.
    pub places: Vec<u32>,
}

/// Refuses more places than can be solved at once with sets of this many words.
pub(super) fn check_size(cells: u64, layers: u32, words: usize) -> Result<()> {
    ensure!(layers > 0, "there are 0 layers; give at least 1");
    check::count("layers", layers, limits::MAX_LAYERS)?;
    let places = u128::from(cells) * u128::from(layers);
    check::count("cells to solve", places, limits::MAX_SOLVED_CELLS / words).map(drop)
}

impl Graph {
    /// Columns of `layers` nodes, each from the bottom up, in about this `order`.
    pub fn new(cells: &Cells, order: &[u32], layers: u32) -> Result<Self> {
        let order = order::without_holes(order, |cell| cells.neighbors(cell))?;
        let mut bottoms: Vec<u32> = memory::zeroed(order.len())?;
        order.iter().zip(0..).for_each(|(&cell, turn)| bottoms[cell as usize] = turn * layers);
        let count = order.len() * layers as usize;
        let first_face = if layers > 1 { 0 } else { FIRST_SIDE };
        let mut graph =
            Self::with_capacity(count, first_face, cells.width + FIRST_SIDE - first_face)?;
        let open = Link::new(count as u32, FIRST_SIDE);
        for &cell in &order {
            for layer in 0..layers {
                if layers > 1 {
                    let node = graph.keys.len() as u32;
                    let below = if layer > 0 { Link::new(node - 1, 1) } else { open };
                    let above = if layer + 1 < layers { Link::new(node + 1, 0) } else { open };
                    graph.links.extend([below, above]);
                }
                graph.links.extend(cells.links(cell).iter().map(|link| {
                    let bottom = bottoms.get(link.node() as usize);
                    bottom.map_or(open, |bottom| Link::new(bottom + layer, link.face()))
                }));
                graph.keys.push(cells.keys[cell as usize] ^ u64::from(layer));
                graph.places.push(layer * order.len() as u32 + cell);
            }
        }
        Ok(graph)
    }

    fn with_capacity(count: usize, first_face: usize, width: usize) -> Result<Self> {
        let (keys, places) = (memory::with_capacity(count)?, memory::with_capacity(count)?);
        Ok(Self { first_face, width, links: memory::with_capacity(count * width)?, keys, places })
    }

    /// Some nodes, given in rising order, as a graph of their own with the same places.
    pub fn part(&self, nodes: &[u32]) -> Result<Self> {
        let mut part = Self::with_capacity(nodes.len(), self.first_face, self.width)?;
        for &node in nodes {
            part.links.extend(self.links(node).iter().map(|link| {
                let inside = nodes.binary_search(&link.node()).unwrap_or(nodes.len());
                Link::new(inside as u32, link.face())
            }));
            part.keys.push(self.keys[node as usize]);
            part.places.push(self.places[node as usize]);
        }
        Ok(part)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub fn links(&self, node: u32) -> &[Link] {
        &self.links[node as usize * self.width..][..self.width]
    }

    /// Each face of a node that has a neighbor, and the link to it.
    #[inline]
    pub fn across(&self, node: u32) -> impl Iterator<Item = (usize, Link)> {
        let links = (self.first_face..).zip(self.links(node).iter().copied());
        links.filter(|(_, link)| (link.node() as usize) < self.len())
    }
}

/// The nodes within some steps of others, nearest first.
#[derive(Default)]
pub(super) struct Ball {
    pub nodes: Vec<u32>,
    /// Where each ring ends in `nodes`.
    ends: Vec<usize>,
    inside: Vec<bool>,
}

impl Ball {
    /// Goes out `radius` steps from `centers`, through the nodes that `enter` takes at their distance.
    pub fn grow(
        &mut self,
        graph: &Graph,
        centers: &[u32],
        radius: usize,
        enter: impl Fn(u32, usize) -> bool,
    ) -> Result<()> {
        memory::resize(&mut self.inside, graph.len(), false)?;
        self.nodes.drain(..).for_each(|node| self.inside[node as usize] = false);
        self.ends.clear();
        centers.iter().try_for_each(|&node| self.take(node))?;
        let mut start = 0;
        while start < self.nodes.len() && self.ends.len() < radius {
            memory::push(&mut self.ends, self.nodes.len())?;
            for at in std::mem::replace(&mut start, self.nodes.len())..start {
                for (_, link) in graph.across(self.nodes[at]) {
                    if !self.has(link.node()) && enter(link.node(), self.ends.len()) {
                        self.take(link.node())?;
                    }
                }
            }
        }
        Ok(())
    }

    fn take(&mut self, node: u32) -> Result<()> {
        let known = std::mem::replace(&mut self.inside[node as usize], true);
        if known { Ok(()) } else { memory::push(&mut self.nodes, node) }
    }

    pub fn has(&self, node: u32) -> bool {
        self.inside[node as usize]
    }

    pub fn within(&self, radius: usize) -> &[u32] {
        &self.nodes[..self.ends.get(radius).copied().unwrap_or(self.nodes.len())]
    }
}
