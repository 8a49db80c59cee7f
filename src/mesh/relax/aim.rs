//! Where one vertex would best lie, while its neighbors stay.

use glam::{DVec2, DVec3, Vec3};

use super::rules::LAPLACIAN_STEP;
use super::sheet::Sheet;
use crate::{Result, memory};

/// Going past the best point makes up for neighbors that have yet to move.
const OVERSHOOT: f64 = 1.6;
/// A corner that is this near to straight, or past it, is opened gently and not at any price.
const FLAT: f64 = 2e-3;
/// The quality that such a corner is taken to have.
const SOFT: f64 = 0.2;
/// How many rings of cells round a quad its size is evened with.
const RINGS: usize = 4;

/// A move within the surface.
pub struct Aim {
    pub step: DVec3,
    /// The unit normal of the surface there.
    pub normal: DVec3,
    /// The square of the length of the vertex's shortest edge.
    pub scale: f64,
}

/// The area that each quad is drawn to: that of the quads near it, so that a graded mesh stays so.
pub fn sizes(sheet: &Sheet) -> Result<Vec<f64>> {
    let mesh = &sheet.mesh;
    let side = |cell| mesh.area_vector(cell).length().sqrt();
    let mut sides = memory::collect(mesh.cells.iter().map(side))?;
    let mut means: Vec<f64> = memory::zeroed(mesh.vertex_count())?;
    for _ in 0..RINGS {
        for (mean, corners) in means.iter_mut().zip(sheet.corners_at.iter()) {
            let around = corners.iter().map(|&corner| sides[corner as usize / 4]);
            *mean = around.sum::<f64>() / corners.len() as f64;
        }
        for (side, quad) in sides.iter_mut().zip(mesh.corners().as_chunks::<4>().0) {
            // No area can pass a vertex that stays.
            let at = |vertex: u32| {
                if sheet.held[vertex as usize] { *side } else { means[vertex as usize] }
            };
            *side = quad.map(at).iter().sum::<f64>() / 4.0;
        }
    }
    sides.iter_mut().for_each(|side| *side *= *side);
    Ok(sides)
}

/// Toward squares of these `sizes` or, with none, toward the mean of the neighbors.
pub fn aim(sheet: &Sheet, positions: &[Vec3], sizes: Option<&[f64]>, vertex: u32) -> Option<Aim> {
    let (corners, here) = (sheet.corners_at.of(vertex), positions[vertex as usize].as_dvec3());
    let to = |corner: usize| positions[sheet.mesh.corners()[corner] as usize].as_dvec3() - here;
    let facing = |corner: u32| sheet.normals[sheet.owners[corner as usize] as usize];
    let (mut normal, mut sum, mut scale) = (DVec3::ZERO, DVec3::ZERO, f64::MAX);
    for &corner in corners {
        let (cell, own) = (sheet.mesh.cells.range(sheet.owners[corner as usize]), corner as usize);
        let after = to(if own + 1 == cell.end { cell.start } else { own + 1 });
        let before = to(if own == cell.start { cell.end } else { own } - 1);
        normal += after.cross(before) * f64::from(facing(corner).dot(facing(corners[0])).signum());
        sum += after + before;
        scale = scale.min(after.length_squared());
    }
    let normal = normal.try_normalize()?;
    let step = match sizes {
        None => {
            sum.reject_from_normalized(normal)
                * (f64::from(LAPLACIAN_STEP) / (2 * corners.len()) as f64)
        }
        Some(sizes) => {
            let ((x, y), mut energy) = (normal.any_orthonormal_pair(), Energy::default());
            for &corner in corners {
                let way = if facing(corner).as_dvec3().dot(normal) > 0.0 { 1 } else { 3 };
                let flat = |k: u32| {
                    let offset = to((corner & !3 | (corner + k * way) & 3) as usize);
                    DVec2::new(offset.dot(x), offset.dot(y))
                };
                energy.add_quad([flat(1), flat(2), flat(3)], sizes[corner as usize / 4]);
            }
            let step = energy.newton_step() * OVERSHOOT;
            x * step.x + y * step.y
        }
    };
    step.is_finite().then_some(Aim { step, normal, scale })
}

/// The slope and the curvature of the quads' distortion, as a vertex at the origin moves.
///
/// A corner with the edges `a` and `b` and the area `s = a × b`, which should be `size`, adds its
/// error in shape, `(a² + b²) / 2s`, and its error in area, `(s / size + size / s) / 2`. Both are
/// least for a square, and grow without bound as the corner flattens, so no quad is given up for the
/// sake of the others. The second is weighted by the present value of the first, so that quads which
/// cannot be squares still get even areas.
#[derive(Default)]
struct Energy {
    slope: DVec2,
    /// The diagonal of the matrix of second derivatives, and its other entry.
    curvature: DVec2,
    twist: f64,
}

impl Energy {
    /// Adds the three corners that the vertex shapes, given the quad's others, counter-clockwise.
    #[inline]
    fn add_quad(&mut self, [after, far, before]: [DVec2; 3], size: f64) {
        let (out, back) = (after.length_squared(), before.length_squared());
        let mut add = |[from, to]: [DVec2; 2], squares: f64, pull: DVec2, edges: f64| {
            let (area, growth) = (from.perp_dot(to), (to - from).perp());
            let per_area = 1.0 / if area > FLAT * squares { area } else { SOFT * squares };
            let weight = squares * per_area / 4.0;
            let share = (squares / 2.0 + weight * size) * per_area;
            self.slope += growth * (weight / size - share * per_area) - pull * per_area;
            let bend = (growth * share + pull) * (per_area * per_area);
            self.curvature += 2.0 * growth * bend + edges * per_area;
            self.twist += growth.x * bend.y + growth.y * bend.x;
        };
        add([after, before], out + back, after + before, 2.0);
        add([after, far], out + far.distance_squared(after), after, 1.0);
        add([far, before], back + far.distance_squared(before), before, 1.0);
    }

    fn newton_step(&self) -> DVec2 {
        let Self { slope, curvature, twist } = *self;
        DVec2::new(twist * slope.y - curvature.y * slope.x, twist * slope.x - curvature.x * slope.y)
            / (curvature.x * curvature.y - twist * twist)
    }
}
