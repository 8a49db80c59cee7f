//! Numbers for what tiles show on their faces: equal labels, or equal vertices, get the same one.

use std::f64::consts::PI;

use foldhash::HashMap;
use glam::{DVec2, Vec3, dvec2, vec3};

use super::symmetry::Transform;
use super::tile::Tile;
use crate::{NONE, Result, memory};

pub(crate) const TOLERANCE: f32 = 1e-3;

/// The sockets of a tile's bottom, top and side 0, in one transform. A side may have [`NONE`].
pub(super) type Shown = [u32; 3];

#[derive(Default)]
pub(crate) struct Sockets {
    labels: HashMap<String, u32>,
    /// Sets of vertices, by their number.
    profiles: HashMap<usize, Vec<(Vec<Vec3>, u32)>>,
    count: u32,
}

impl Sockets {
    pub(super) fn shown(&mut self, tile: &Tile, transform: Transform) -> Result<Shown> {
        let mut shown = [NONE; 3];
        if let Some(vertices) = &tile.vertices {
            let moved = moved(vertices, transform)?;
            for (face, socket) in shown.iter_mut().enumerate() {
                let mut on_face = memory::with_capacity(moved.len())?;
                on_face.extend(moved.iter().filter_map(|&Vec3 { x, y, z }| {
                    let (away, place) = [(z, y), (z - 1.0, y), (y, z)][face];
                    (away.abs() <= TOLERANCE).then_some(vec3(x, place, 0.0))
                }));
                *socket = self.profile(on_face)?;
            }
        }
        for (socket, label) in shown.iter_mut().zip(&tile.ends) {
            if label.ends_with('^') {
                *socket = self.label(&format!("{label}{}", transform.number()))?;
            } else if *socket == NONE || !label.is_empty() {
                *socket = self.label(label)?;
            }
        }
        let front = (0..tile.sides).find(|&side| transform.side(side) == 0).unwrap_or(0);
        if let Some(label) = tile.labels.get(front as usize) {
            let label = if transform.mirrored { &reversed(label) } else { label };
            shown[2] = self.label(label)?;
        }
        Ok(shown)
    }

    pub fn into_labels(self) -> HashMap<String, u32> {
        self.labels
    }

    fn label(&mut self, label: &str) -> Result<u32> {
        if let Some(&socket) = self.labels.get(label) {
            return Ok(socket);
        }
        memory::reserve_table(&mut self.labels, 1)?;
        self.labels.insert(label.into(), self.count);
        self.count += 1;
        Ok(self.count - 1)
    }

    /// A face with no vertices has the empty label, so that it meets a tile of air.
    pub fn profile(&mut self, points: Vec<Vec3>) -> Result<u32> {
        if points.is_empty() {
            return self.label("");
        }
        let points = distinct(points)?;
        memory::reserve_table(&mut self.profiles, 1)?;
        let known = self.profiles.entry(points.len()).or_default();
        if let Some(&(_, socket)) = known.iter().find(|(other, _)| covers(other, &points)) {
            return Ok(socket);
        }
        memory::push(known, (points, self.count))?;
        self.count += 1;
        Ok(self.count - 1)
    }
}

/// The label of a side's mirror image, which is also that of the side it meets.
pub(super) fn reversed(label: &str) -> String {
    match (label.strip_suffix('>'), label.strip_suffix('<')) {
        (Some(stem), _) => format!("{stem}<"),
        (_, Some(stem)) => format!("{stem}>"),
        _ => label.into(),
    }
}

/// Whether a transform takes every vertex to the place of one.
pub(super) fn keeps_vertices(vertices: &[Vec3], transform: Transform) -> Result<bool> {
    Ok(covers(&distinct(memory::copy(vertices)?)?, &moved(vertices, transform)?))
}

fn moved(vertices: &[Vec3], transform: Transform) -> Result<Vec<Vec3>> {
    let half_step = PI / f64::from(transform.sides);
    let center = dvec2(0.5, 0.5 / libm::tan(half_step));
    let (sin, cos) = libm::sincos(2.0 * half_step * f64::from(transform.turns));
    let flip = if transform.mirrored { dvec2(-1.0, 1.0) } else { DVec2::ONE };
    memory::collect(vertices.iter().map(|vertex| {
        let turned = dvec2(cos, sin).rotate(vertex.truncate().as_dvec2() - center);
        (center + turned * flip).as_vec2().extend(vertex.z)
    }))
}

/// What points are sorted by. It is slanted, since modeled vertices line up along the axes.
fn along(point: Vec3) -> f32 {
    0.53 * point.x + 0.29 * point.y + 0.17 * point.z
}

/// The points in order, without repeats.
fn distinct(mut points: Vec<Vec3>) -> Result<Vec<Vec3>> {
    points.sort_by(|a, b| along(*a).total_cmp(&along(*b)));
    let mut kept = Vec::new();
    for point in points {
        if !covers(&kept, &[point]) {
            memory::push(&mut kept, point)?;
        }
    }
    Ok(kept)
}

/// Whether each of `points` is near one of `sorted`.
fn covers(sorted: &[Vec3], points: &[Vec3]) -> bool {
    points.iter().all(|&point| {
        let from = sorted.partition_point(|&other| along(other) < along(point) - TOLERANCE);
        let near = sorted[from..].iter().take_while(|&&at| along(at) <= along(point) + TOLERANCE);
        near.into_iter().any(|other| other.abs_diff_eq(point, TOLERANCE))
    })
}
