//! Choosing the edges of any mesh to dissolve.

use super::Pairing;
use super::turns::{RISE_PER_SINGLE, each_move, each_once, rise_at_vertex};
use crate::mesh::crease::is_sharp;
use crate::mesh::{Mesh, NONE};
use crate::{Random, Result, memory};

/// An edge `ab` between the triangles `abc` and `bad`.
#[derive(Debug, Clone, Copy)]
struct Edge {
    /// `a`, `b`, `c` and `d`.
    vertices: [u32; 4],
    /// The edges `bc`, `ca`, `ad` and `db`, which cannot be dissolved along with this one.
    rivals: [u32; 4],
}

/// What dissolving an edge does.
#[derive(Clone, Copy)]
struct Move {
    /// The change in dissolved edges at each of its vertices.
    changes: [i32; 4],
    /// The cost rises if the sum of each change times the excess there is over this.
    most: i32,
}

/// A move for each state of five bits: whether `ab`, `bc`, `ca`, `ad` and `db` are dissolved.
///
/// In state `0b01000` only `bc` is. Dissolving `ab` brings `bc` back, so `a` gains a dissolved edge,
/// `c` loses one, and `b` does both: the changes are `[1, 0, -1, 0]`. As many triangles stay single,
/// and the cost rises by `6 * (excess[a] - excess[c]) + 18`. So `most` is -3.
const MOVES: [Move; 32] = {
    // An edge that is dissolved already is never a move.
    let mut moves = [Move { changes: [0; 4], most: -1 }; 32];
    let mut state = 0;
    while state < 16 {
        let [bc, ca, ad, db] = [state >> 3 & 1, state >> 2 & 1, state >> 1 & 1, state & 1];
        let changes = [1 - ca - ad, 1 - bc - db, -bc - ca, -ad - db];
        // The move pairs two triangles, and each undone pair frees two.
        let (mut fixed, mut k) = (2 * RISE_PER_SINGLE * (bc + ca + ad + db - 1), 0);
        while k < 4 {
            fixed += rise_at_vertex(0, changes[k]);
            k += 1;
        }
        moves[state as usize] = Move { changes, most: (-fixed).div_euclid(2) };
        state += 1;
    }
    moves
};

/// The edges of a mesh that may be dissolved: those between two triangles that make a convex quad.
#[derive(Debug, Clone)]
pub(crate) struct Candidates {
    edges: Vec<Edge>,
    /// The edge that starts at each corner. Other edges have the number after the last candidate.
    edge_of: Vec<u32>,
    /// Minus the number of triangles at each vertex.
    deficits: Vec<i32>,
}

/// The state of one pairing, kept between uses.
#[derive(Debug, Default)]
pub(crate) struct Matching {
    /// 1 for each dissolved edge, and a last 0 for the edges that are no candidates.
    dissolved: Vec<u8>,
    order: Vec<u32>,
    /// At each vertex: 3 times the dissolved edges, minus the triangles.
    excess: Vec<i32>,
}

impl Candidates {
    pub fn new(mesh: &Mesh) -> Result<Self> {
        let seams = mesh.seam_edges()?;
        let is_seam = |corner: u32| seams.as_ref().is_some_and(|seams| seams[corner as usize]);
        Self::among(mesh, |corner, vertices| !is_seam(corner) && makes_a_quad(mesh, vertices))
    }

    /// As `new`, for a mesh whose triangles are known to be equilateral.
    pub fn of_lattice(mesh: &Mesh) -> Result<Self> {
        Self::among(mesh, |_, _| true)
    }

    fn among(mesh: &Mesh, may_join: impl Fn(u32, [u32; 4]) -> bool) -> Result<Self> {
        let (corners, across) = (mesh.corners(), mesh.across()?);
        let mut deficits: Vec<i32> = memory::zeroed(mesh.vertex_count())?;
        let mut next = memory::filled(corners.len(), NONE)?;
        for range in mesh.cells.ranges().filter(|range| range.len() == 3) {
            let first = range.start as u32;
            corners[range.clone()].iter().for_each(|&vertex| deficits[vertex as usize] -= 1);
            next[range].copy_from_slice(&[first + 1, first + 2, first]);
        }
        let mut edges = memory::with_capacity(corners.len() / 2)?;
        let mut edge_of = memory::filled(corners.len(), NONE)?;
        for (ab, &ba) in (0..).zip(across) {
            let after = |corner: u32| next[corner as usize];
            if ba == NONE
                || ba < ab
                || across[ba as usize] != ab
                || after(ab) == NONE
                || after(ba) == NONE
            {
                continue;
            }
            let rivals = [after(ab), after(after(ab)), after(ba), after(after(ba))];
            let vertices = [ab, ba, rivals[1], rivals[3]].map(|corner| corners[corner as usize]);
            if vertices[0] != vertices[1] && may_join(ab, vertices) {
                (edge_of[ab as usize], edge_of[ba as usize]) =
                    (edges.len() as u32, edges.len() as u32);
                edges.push(Edge { vertices, rivals });
            }
        }
        edge_of.iter_mut().for_each(|edge| *edge = (*edge).min(edges.len() as u32));
        edges
            .iter_mut()
            .for_each(|edge| edge.rivals = edge.rivals.map(|corner| edge_of[corner as usize]));
        Ok(Self { edges, edge_of, deficits })
    }

    /// Whether the edge that starts at a corner is dissolved.
    #[inline]
    pub fn is_gone(&self, matching: &Matching, corner: usize) -> bool {
        matching.dissolved[self.edge_of[corner] as usize] != 0
    }

    /// Dissolves each edge whose triangles are still free: the `preferred` ones first, in order, and
    /// then the others at random. A balanced pairing goes on with its moves.
    pub fn choose(
        &self,
        pairing: Pairing,
        preferred: Option<impl Fn([u32; 2]) -> bool>,
        mut random: Random,
        Matching { dissolved, order, excess }: &mut Matching,
    ) -> Result<()> {
        dissolved.clear();
        memory::resize(dissolved, self.edges.len() + 1, 0)?;
        let dissolved = &mut dissolved[..];
        let mut offer = |index: usize, edge: &Edge| {
            dissolved[index] =
                edge.rivals.iter().fold(1, |free, &rival| free & !dissolved[rival as usize]);
        };
        if let Some(preferred) = preferred {
            let is_first = |(_, it): &(_, &Edge)| preferred([it.vertices[0], it.vertices[1]]);
            self.edges.iter().enumerate().filter(is_first).for_each(|(at, edge)| offer(at, edge));
        }
        each_once(&self.edges, &mut random, order, offer)?;
        if pairing == Pairing::Balanced {
            memory::resize(excess, self.deficits.len(), 0)?;
            self.balance(random, dissolved, excess);
        }
        Ok(())
    }

    /// A move dissolves a random edge and undoes the pairs in its way. It is kept unless it raises
    /// the [cost](rise_at_vertex).
    fn balance(&self, random: Random, dissolved: &mut [u8], excess: &mut [i32]) {
        excess.copy_from_slice(&self.deficits);
        for (edge, &gone) in self.edges.iter().zip(&*dissolved) {
            edge.vertices[..2]
                .iter()
                .for_each(|&vertex| excess[vertex as usize] += 3 * i32::from(gone));
        }
        each_move(&self.edges, random, |index, &Edge { vertices, rivals }| {
            let state = rivals.iter().fold(usize::from(dissolved[index]), |state, &rival| {
                2 * state + usize::from(dissolved[rival as usize])
            });
            let Move { changes, most } = &MOVES[state % MOVES.len()];
            if (0..4).map(|k| changes[k] * excess[vertices[k] as usize]).sum::<i32>() <= *most {
                rivals.iter().for_each(|&rival| dissolved[rival as usize] = 0);
                dissolved[index] = 1;
                (0..4).for_each(|k| excess[vertices[k] as usize] += 3 * changes[k]);
            }
        });
    }
}

/// Whether the quad `adbc` turns the same way at all four corners, and has no crease along `ab`.
fn makes_a_quad(mesh: &Mesh, vertices: [u32; 4]) -> bool {
    let at = |k: usize| mesh.positions[vertices[k] as usize].as_dvec3();
    let (a, b, c, d) = (at(0), at(1), at(2), at(3));
    let normal = (b - a).cross(c - d);
    // The turns at opposite corners add up to the normal. The margin counts a corner that is
    // straight but for rounding as straight.
    let (at_a, at_c, whole) = (
        (d - a).cross(c - a).dot(normal),
        (b - a).cross(c - a).dot(normal),
        normal.length_squared(),
    );
    at_a.min(whole - at_a).min(at_c).min(whole - at_c) > 1e-3 * whole
        && !is_sharp((b - a).cross(c - a), (d - a).cross(b - a))
}
