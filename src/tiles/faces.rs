//! A ray against the faces of blocks.

use std::ops::Range;

use glam::{DVec3, Vec3};

use super::blocks::{Block, Blocks};
use crate::VertexId;
use crate::chunks::{Link, Patch};
use crate::limits::MAX_LAYERS;
use crate::query::{Ray, Shot};

/// A face of a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Face {
    /// Its top, or the ground.
    Top,
    /// Its underside.
    Bottom,
    /// One of its walls.
    Side,
}

/// Where a ray meets a block or the ground.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BlockHit {
    /// The block that was hit, which a click would clear. The ground has none.
    pub block: Option<Block>,
    /// The empty slot against the face, which a click would fill. There is none past a mesh's
    /// border, below the first layer or above the last.
    pub empty: Option<Block>,
    /// The face that was hit.
    pub face: Face,
    /// How far from the ray's origin.
    pub distance: f64,
    /// The point.
    pub point: DVec3,
    /// The unit normal of the face, pointing out of the block.
    pub normal: Vec3,
}

/// One ray against the exposed faces of one chunk.
pub(super) struct Search<'a> {
    pub blocks: &'a Blocks,
    pub patch: &'a Patch,
    pub links: &'a [Link],
    /// How far cells are grown, so that no ray slips between two chunks.
    pub overlap: f64,
    pub ray: Ray,
    pub shot: Shot,
    pub best: Option<BlockHit>,
}

impl Search<'_> {
    /// Tries the faces of some layers of the blocks round a cell.
    pub fn cell(&mut self, cell: u32, layers: Range<u32>) {
        for (corner, &vertex) in self.patch.mesh().cells.of(cell).iter().enumerate() {
            let column = self.blocks.column(self.patch.mesh().vertex_id(vertex));
            if layers.clone().any(|layer| column.has(layer)) {
                self.quarter(cell, corner, layers.clone());
            }
        }
    }

    /// The outline of a corner's quarter, and beyond each of its edges a vertex or, at a border, none.
    fn outline(&self, cell: u32, corner: usize) -> ([DVec3; 4], [Option<VertexId>; 4]) {
        let mesh = self.patch.mesh();
        let (vertices, first) = (mesh.cells.of(cell), mesh.cells.range(cell).start);
        let (count, position) =
            (vertices.len(), |at: usize| mesh.positions[vertices[at] as usize].as_dvec3());
        let center = (0..count).map(position).sum::<DVec3>() / count as f64;
        let grown = |at| position(at) + (position(at) - center).normalize_or_zero() * self.overlap;
        let (before, after) = ((corner + count - 1) % count, (corner + 1) % count);
        let (at, id) = (grown(corner), |at: usize| Some(self.patch.mesh().vertex_id(vertices[at])));
        let outward = |edge: usize| id(corner).filter(|_| self.links[first + edge] != Link::OPEN);
        (
            [at, at.midpoint(grown(after)), center, at.midpoint(grown(before))],
            [outward(corner), id(after), id(before), outward(before)],
        )
    }

    fn quarter(&mut self, cell: u32, corner: usize, layers: Range<u32>) {
        let (blocks, mesh) = (self.blocks, self.patch.mesh());
        let vertex = self.patch.mesh().vertex_id(mesh.cells.of(cell)[corner]);
        let (column, (outline, beyond)) = (blocks.column(vertex), self.outline(cell, corner));
        let block = |vertex, layer| Block { vertex, layer };
        let at = |corner: usize, layer: u32| {
            outline[corner % 4] + DVec3::Z * (f64::from(layer) * f64::from(blocks.layer_height))
        };
        let clockwise = (outline[2] - outline[0]).cross(outline[3] - outline[1]).z < 0.0;
        let outward =
            |[a, b, c, d]: [DVec3; 4]| if clockwise { [a, d, c, b] } else { [a, b, c, d] };
        let filled = layers.filter(|&layer| column.has(layer));
        for layer in filled.clone() {
            for (face, next) in [(Face::Top, layer + 1), (Face::Bottom, layer.wrapping_sub(1))] {
                if !column.has(next) {
                    let lid = match face {
                        Face::Top => [at(0, next), at(1, next), at(2, next), at(3, next)],
                        _ => [at(0, layer), at(3, layer), at(2, layer), at(1, layer)],
                    };
                    let empty = (next < MAX_LAYERS as u32).then(|| block(vertex, next));
                    self.face(face, outward(lid), block(vertex, layer), empty);
                }
            }
        }
        for (side, beyond) in beyond.into_iter().enumerate().filter(|(_, at)| *at != Some(vertex)) {
            let other = beyond.map(|vertex| blocks.column(vertex));
            for layer in
                filled.clone().filter(|&layer| !other.is_some_and(|other| other.has(layer)))
            {
                let wall = [
                    at(side, layer),
                    at(side + 1, layer),
                    at(side + 1, layer + 1),
                    at(side, layer + 1),
                ];
                self.face(
                    Face::Side,
                    outward(wall),
                    block(vertex, layer),
                    beyond.map(|at| block(at, layer)),
                );
            }
        }
    }

    /// Keeps a face if the ray enters it before any other.
    fn face(&mut self, face: Face, [a, b, c, d]: [DVec3; 4], block: Block, empty: Option<Block>) {
        for [a, b, c] in [[a, b, c], [a, c, d]] {
            let normal = (b - a).cross(c - a);
            if normal.dot(self.ray.direction) < 0.0
                && let Some(distance) = self.shot.distance([a, b, c])
                && distance <= self.ray.max_distance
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
