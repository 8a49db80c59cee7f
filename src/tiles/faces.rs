//! A ray against the faces of blocks.

use glam::DVec3;

use super::{Block, BlockHit, Blocks, Face};
use crate::limits::MAX_LAYERS;
use crate::query::{Ground, Name, Piece, Ray, Shot};
use crate::{Id, NONE};

/// One ray against the exposed faces of one chunk.
pub(super) struct Search<'a, G: Ground> {
    pub blocks: &'a Blocks<G>,
    pub piece: &'a Piece<'a>,
    /// Which edges are a border, on a mesh.
    pub across: Option<&'a [u32]>,
    /// How far cells are grown, so that no ray slips between two chunks.
    pub overlap: f64,
    pub ray: Ray,
    pub shot: Shot,
    pub best: Option<BlockHit<G::Id>>,
}

impl<G: Ground> Search<'_, G> {
    /// Tries the faces of some layers of the blocks round a cell.
    pub fn cell(&mut self, cell: u32, layers: std::ops::Range<u32>) {
        let (blocks, piece) = (self.blocks, self.piece);
        let mesh = piece.mesh();
        let (vertices, first) = (mesh.cells.of(cell), mesh.cells.range(cell).start);
        let position = |corner: usize| mesh.positions[vertices[corner] as usize].as_dvec3();
        let count = vertices.len();
        let center = (0..count).map(position).sum::<DVec3>() / count as f64;
        let overlap = self.overlap;
        let position =
            |corner| position(corner) + (position(corner) - center).normalize_or_zero() * overlap;
        let clockwise = mesh.area_vector(vertices).z < 0.0;
        for corner in 0..count {
            let (before, after) = ((corner + count - 1) % count, (corner + 1) % count);
            let [vertex, previous, next] =
                [corner, before, after].map(|at| piece.vertex(vertices[at]));
            let (at, column) = (position(corner), blocks.column(vertex));
            // The quarter's outline, and beyond each edge of it a vertex or, at a border, none.
            let outline = [at, at.midpoint(position(after)), center, at.midpoint(position(before))];
            let outward = |edge: usize| {
                self.across.is_none_or(|across| across[first + edge] != NONE).then_some(vertex)
            };
            let beyond = [outward(corner), Some(next), Some(previous), outward(before)];
            for layer in layers.clone().filter(|&layer| column.has(layer)) {
                let ring = |layer: u32| {
                    outline
                        .map(|at| at + DVec3::Z * f64::from(layer) * f64::from(blocks.layer_height))
                };
                let (low, high) = (ring(layer), ring(layer + 1));
                let mut test =
                    |face, mut quad: [DVec3; 4], vertex_beyond: Option<Id>, layer_beyond: u32| {
                        if clockwise {
                            quad.swap(1, 3);
                        }
                        let block = |vertex, layer| Block { vertex: Name::from_id(vertex), layer };
                        let empty = vertex_beyond
                            .filter(|_| layer_beyond < MAX_LAYERS as u32)
                            .map(|at| block(at, layer_beyond));
                        if vertex_beyond != Some(vertex) || !column.has(layer_beyond) {
                            self.face(face, quad, block(vertex, layer), empty);
                        }
                    };
                test(Face::Top, high, Some(vertex), layer + 1);
                test(
                    Face::Bottom,
                    [low[0], low[3], low[2], low[1]],
                    Some(vertex),
                    layer.wrapping_sub(1),
                );
                for (a, beyond) in beyond.into_iter().enumerate() {
                    test(
                        Face::Side,
                        [low[a], low[(a + 1) % 4], high[(a + 1) % 4], high[a]],
                        beyond,
                        layer,
                    );
                }
            }
        }
    }

    /// Keeps a face if the ray enters it before any other.
    fn face(
        &mut self,
        face: Face,
        [a, b, c, d]: [DVec3; 4],
        block: Block<G::Id>,
        empty: Option<Block<G::Id>>,
    ) {
        for [a, b, c] in [[a, b, c], [a, c, d]] {
            let normal = (b - a).cross(c - a);
            if normal.dot(self.ray.direction) < 0.0
                && let Some(distance) = self.shot.distance([a, b, c])
                && distance <= self.ray.max_distance
                && empty.is_none_or(|slot| !self.blocks.is_filled(slot))
            {
                self.ray.max_distance = distance;
                let (point, normal) =
                    (self.ray.at(distance), normal.normalize_or(DVec3::Z).as_vec3());
                self.best =
                    Some(BlockHit { block: Some(block), empty, face, distance, point, normal });
            }
        }
    }
}
