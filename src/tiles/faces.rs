//! A ray against the faces of blocks.

use glam::{DVec3, Vec3};

use super::blocks::{Block, Blocks};
use super::kind::Kind;
use crate::Result;
use crate::chunks::{Link, Patch};
use crate::limits::MAX_LAYERS;
use crate::query::{Ray, Shot};

/// How high the top of a flat block is, in layers.
const THICKNESS: f64 = 0.0625;
/// How high a gateway is, in layers, and the share of its quarter that is left as a post. Both are
/// those of the built-in gate.
const GATEWAY: f64 = 0.8125;
const POST: f64 = 0.375;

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

/// The faces of a quarter that is a gateway, in the unit cube, with the road at Y = 1 and a
/// foundation down to `foot`. The first is its far side, which is missing where the gate goes on.
fn gate_faces(foot: f64) -> [(Face, [[f64; 3]; 4]); 7] {
    let front = |[left, right]: [f64; 2], [low, high]: [f64; 2]| {
        (Face::Side, [[right, 1., low], [left, 1., low], [left, 1., high], [right, 1., high]])
    };
    [
        (Face::Side, [[1., 1., 0.], [1., 0., 0.], [1., 0., GATEWAY], [1., 1., GATEWAY]]),
        (Face::Side, [[POST, 0., 0.], [POST, 1., 0.], [POST, 1., GATEWAY], [POST, 0., GATEWAY]]),
        (Face::Top, [[POST, 0., 0.], [1., 0., 0.], [1., 1., 0.], [POST, 1., 0.]]),
        (
            Face::Bottom,
            [[POST, 1., GATEWAY], [1., 1., GATEWAY], [1., 0., GATEWAY], [POST, 0., GATEWAY]],
        ),
        front([0., POST], [0., GATEWAY]),
        front([0., 1.], [GATEWAY, 1.]),
        front([0., 1.], [foot, 0.]),
    ]
}

/// One ray against the exposed faces of one chunk.
pub(super) struct Cast<'a> {
    pub blocks: &'a Blocks,
    pub patch: &'a Patch,
    pub links: &'a [Link],
    /// Which way is up at each vertex, unless it is +Z.
    pub ups: Option<&'a [Vec3]>,
    /// How far cells are grown, so that no ray slips between two chunks.
    pub overlap: f64,
    pub ray: Ray,
    pub shot: Shot,
    pub best: Option<BlockHit>,
    /// The indexes that call it cannot stop for an error, so it is kept here.
    pub failure: Result<()>,
}

impl Cast<'_> {
    /// Tries the faces of the blocks round a cell that lie between two heights, in layers over the
    /// foot. Where columns lean, each finds its own heights.
    pub fn cell(&mut self, cell: u32, heights: [f64; 2]) {
        for (corner, &vertex) in self.patch.mesh().cells.of(cell).iter().enumerate() {
            let column = self.blocks.column(self.patch.mesh().vertex_id(vertex));
            if column.height() == 0 {
                continue;
            }
            let floor = f64::from(self.blocks.floors().of(self.patch, vertex));
            let top = floor + f64::from(column.height());
            let leaning = |ups| self.heights_passed(ups, cell, corner, top);
            let Some([low, high]) = self.ups.map_or(Some(heights), leaning) else { continue };
            // A height below the floor gives layer 0, whose walls reach down to the ground.
            let [first, last] = [low, high].map(|at| (at - floor).min(MAX_LAYERS as f64) as u32);
            let filled = (first..=last).filter(|&layer| column.has(layer));
            if filled.clone().next().is_some()
                && self.may_meet(cell, corner)
                && let Err(error) = self.quarter(cell, corner, filled)
            {
                self.failure = Err(error);
            }
        }
    }

    /// The heights, in layers, at which the ray may meet a quarter that leans and rises to `top`.
    /// They are those at which it is inside a cylinder round the quarter, if it ever is.
    fn heights_passed(&self, ups: &[Vec3], cell: u32, corner: usize, top: f64) -> Option<[f64; 2]> {
        let (floors, layer) = (self.blocks.floors(), f64::from(self.blocks.layer_height));
        let vertices = self.patch.mesh().cells.of(cell);
        let (own, count) = (vertices[corner], vertices.len() as f64);
        let (foot, up) = (floors.foot(self.patch, own), ups[own as usize].as_dvec3());
        let (mut sum, mut farthest, mut spread) = (DVec3::ZERO, 0f64, 0f64);
        for &vertex in vertices {
            let way = floors.foot(self.patch, vertex) - foot;
            (sum, farthest) = (sum + way, farthest.max(way.length_squared()));
            spread = spread.max(ups[vertex as usize].as_dvec3().distance_squared(up));
        }
        // The quarter reaches to the cell's center and the middles of two edges, and fans out as it rises.
        let reach = (sum / count).length_squared().max(farthest / 4.0).sqrt();
        let bottom =
            f64::from(floors.bottom(self.patch, cell).min(floors.of(self.patch, own) as f32));
        let fanned = spread.sqrt() * top.abs().max(bottom.abs()) * layer;
        let radius = (reach + fanned + self.overlap) * 1.001;

        let (up, origin) = (up.normalize_or(DVec3::Z), self.ray.origin - foot);
        let [from, way] = [origin, self.ray.direction].map(|it| it.reject_from_normalized(up));
        let pace = way.length_squared();
        if pace < 1e-12 {
            return Some([f64::NEG_INFINITY, f64::INFINITY]);
        }
        let nearest = -from.dot(way) / pace;
        let room = radius * radius - (from + way * nearest).length_squared();
        let half = (room / pace).sqrt();
        let [a, b] = [-half, half].map(|at| (origin + self.ray.direction * (nearest + at)).dot(up));
        (room >= 0.0 && nearest - half <= self.ray.max_distance)
            .then_some([(a.min(b) - radius) / layer, (a.max(b) + radius) / layer])
    }

    /// Whether the ray, seen from above, passes over a corner's quarter or near it. Most that cross a cell
    /// miss two of its quarters, and this is far less work than their faces.
    #[inline]
    fn may_meet(&self, cell: u32, corner: usize) -> bool {
        let (mesh, way) = (self.patch.mesh(), self.ray.direction.truncate());
        let (Ok(quad), None) = (<[u32; 4]>::try_from(mesh.cells.of(cell)), self.ups) else {
            return true;
        };
        let [own, after, far, before] = std::array::from_fn(|step| {
            let at = mesh.positions[quad[(corner + step) % 4] as usize];
            way.perp_dot(at.truncate().as_dvec2() - self.ray.origin.truncate())
        });
        let sides =
            [own, (own + after) / 2.0, (own + after + far + before) / 4.0, (own + before) / 2.0];
        let slack = 2.0 * self.overlap + 1e-4 * (own.abs() + far.abs());
        !(sides.iter().all(|&side| side > slack) || sides.iter().all(|&side| side < -slack))
    }

    /// The outline of a corner's quarter, and beyond each of its edges a vertex or, at a border, none.
    fn outline(&self, cell: u32, corner: usize) -> ([DVec3; 4], [Option<u32>; 4]) {
        let (mesh, floors) = (self.patch.mesh(), self.blocks.floors());
        let (vertices, first) = (mesh.cells.of(cell), mesh.cells.range(cell).start);
        let (count, position) = (vertices.len(), |at: usize| floors.foot(self.patch, vertices[at]));
        let center = (0..count).map(position).sum::<DVec3>() / count as f64;
        let grown = |at| position(at) + (position(at) - center).normalize_or_zero() * self.overlap;
        let (before, after) = ((corner + count - 1) % count, (corner + 1) % count);
        let (at, vertex) = (grown(corner), |at: usize| Some(vertices[at]));
        let outward =
            |edge: usize| vertex(corner).filter(|_| self.links[first + edge] != Link::OPEN);
        (
            [at, at.midpoint(grown(after)), center, at.midpoint(grown(before))],
            [outward(corner), vertex(after), vertex(before), outward(before)],
        )
    }

    /// Which way is up at each point of that outline.
    fn ups_of(&self, cell: u32, corner: usize) -> [DVec3; 4] {
        let Some(ups) = self.ups else { return [DVec3::Z; 4] };
        let vertices = self.patch.mesh().cells.of(cell);
        let count = vertices.len();
        let up = |step: usize| ups[vertices[(corner + step) % count] as usize].as_dvec3();
        let center =
            vertices.iter().map(|&at| ups[at as usize].as_dvec3()).sum::<DVec3>() / count as f64;
        [up(0), up(0).midpoint(up(1)), center, up(0).midpoint(up(count - 1))]
    }

    fn quarter(
        &mut self,
        cell: u32,
        corner: usize,
        filled: impl Iterator<Item = u32> + Clone,
    ) -> Result<()> {
        let (blocks, patch, floors) = (self.blocks, self.patch, self.blocks.floors());
        let own = patch.mesh().cells.of(cell)[corner];
        let (vertex, floor) = (patch.mesh().vertex_id(own), floors.of(patch, own));
        let (column, (outline, beyond)) = (blocks.column(vertex), self.outline(cell, corner));
        let (block, ups) = (|vertex, layer| Block { vertex, layer }, self.ups_of(cell, corner));
        let raised = |corner: usize, layers: f64| {
            outline[corner % 4] + ups[corner % 4] * (layers * f64::from(blocks.layer_height))
        };
        let at = |corner, layer: u32| raised(corner, f64::from(floor) + f64::from(layer));
        let clockwise = (outline[2] - outline[0]).cross(outline[3] - outline[1]).dot(ups[2]) < 0.0;
        let outward =
            |[a, b, c, d]: [DVec3; 4]| if clockwise { [a, d, c, b] } else { [a, b, c, d] };
        // What lies on the ground of a terrain is met as that ground.
        let is_draped = |layer| layer == 0 && patch.heights().is_some();
        for layer in filled.clone().filter(|&at| !is_draped(at) || column.is_solid(at)) {
            let flat = !column.is_solid(layer);
            let low = f64::from(floor) + f64::from(layer);
            let high = low + if flat { THICKNESS } else { 1.0 };
            for (face, next) in [(Face::Top, layer + 1), (Face::Bottom, layer.wrapping_sub(1))] {
                if !column.is_solid(next) || flat && face == Face::Top {
                    let lid = match face {
                        Face::Top => [0, 1, 2, 3].map(|corner| raised(corner, high)),
                        _ => [0, 3, 2, 1].map(|corner| raised(corner, low)),
                    };
                    let is_empty = next < MAX_LAYERS as u32 && !column.has(next);
                    let empty = is_empty.then(|| block(vertex, next));
                    self.face(face, outward(lid), block(vertex, layer), empty);
                }
            }
        }
        let bottom = floors.bottom(patch, cell).min(floor as f32);
        for (side, beyond) in beyond.into_iter().enumerate().filter(|(_, at)| *at != Some(own)) {
            for layer in filled.clone().filter(|&layer| column.is_solid(layer)) {
                // Beside a higher floor, the slot is that vertex's lowest.
                let slot = beyond.map(|other| {
                    let beside =
                        i64::from(floor) + i64::from(layer) - i64::from(floors.of(patch, other));
                    block(patch.mesh().vertex_id(other), beside.max(0) as u32)
                });
                let founded = layer == 0 && bottom < floor as f32;
                let kind = slot.and_then(|slot| blocks.kind_of(slot));
                // Beside a solid block, only a foundation may show.
                let is_hidden = kind.is_some_and(|kind| !kind.is_flat());
                if is_hidden && !founded {
                    continue;
                }
                let low =
                    |side| if founded { raised(side, bottom.into()) } else { at(side, layer) };
                let top = layer + u32::from(!is_hidden);
                let wall = [low(side), low(side + 1), at(side + 1, top), at(side, top)];
                let empty = slot.filter(|slot| kind.is_none() && slot.layer < MAX_LAYERS as u32);
                // A gate has a road beside it, across the side that does not lead along its wall.
                let by_road = kind == Some(Kind::ROAD);
                let gate = if by_road { blocks.gate(patch, cell, corner, layer)? } else { None };
                let Some(step) = gate.filter(|&step| side == if step == 1 { 2 } else { 1 }) else {
                    self.face(Face::Side, outward(wall), block(vertex, layer), empty);
                    continue;
                };
                // From the vertex, X runs along the wall and Y to the road, across the quarter.
                let point = |[x, y, z]: [f64; 3]| {
                    let at = |to: usize| raised(to, f64::from(floor) + f64::from(layer) + z);
                    at(0).lerp(at(step), x).lerp(at(4 - step).lerp(at(2), x), y)
                };
                let is_wide = blocks.gate(patch, cell, (corner + step) % 4, layer)?.is_some();
                let foot = if founded { f64::from(bottom) - f64::from(floor) } else { 0.0 };
                for (face, corners) in gate_faces(foot).into_iter().skip(is_wide.into()) {
                    let [a, b, c, d] = corners.map(point);
                    let corners = if step == 1 { [a, b, c, d] } else { [a, d, c, b] };
                    self.face(face, outward(corners), block(vertex, layer), None);
                }
            }
        }
        Ok(())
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
