//! One tile, made ready to fit and to paint.

use glam::{DVec2, Vec3Swizzles};

use super::Paint;
use super::class::SQUARE;
use super::look::{shows_paint, with_plain_colors};
use crate::mesh::{Attributes, Run};
use crate::{Color, Csr, Mesh, Result, limits, memory};

/// A mesh with normals and triangles, and its faces sorted by material, ready to fit.
#[derive(Debug, Clone)]
pub(super) struct Tile {
    pub mesh: Mesh,
    /// Its faces, material by material.
    pub runs: Vec<Run>,
    /// For each vertex that takes paint: the corners nearest to it, and [`ROOF`] if it is a roof's.
    painters: Vec<u8>,
}

const ROOF: u8 = 16;

impl Tile {
    /// `corners` are the states that it is modeled with.
    pub fn new(mesh: &Mesh, corners: u8) -> Result<Self> {
        if let Some((min, max)) = mesh.bounds() {
            let most = min.abs().max(max.abs()).max_element();
            ensure!(
                most <= limits::MAX_LENGTH,
                "a tile reaches to {most:?}; model it round the cube from 0 to 1"
            );
        }
        let filled = (corners | corners >> 4) & 15;
        let nearest =
            memory::collect(middles(mesh)?.iter().map(|&at| nearest_corners(at, filled)))?;
        // A vertex has one color, so faces that take different paints may not share it.
        let (mesh, old) = with_plain_colors(mesh)?.split_by_material(&nearest)?;
        let mesh = if mesh.normals().is_some() { mesh } else { faceted(&mesh)? };
        mesh.triangles()?;
        let mut painters = memory::zeroed(mesh.vertex_count())?;
        for (face, cell) in mesh.cells.iter().zip(0..) {
            let is_bare = mesh.material_of(cell).is_none_or(shows_paint);
            let nearest = nearest[old.cells[cell as usize] as usize];
            for &vertex in face {
                painters[vertex as usize] =
                    match mesh.colors().map(|colors| colors[vertex as usize]) {
                        None | Some(Paint::WALL) if is_bare => nearest,
                        Some(Paint::ROOF) => nearest | ROOF,
                        _ => 0,
                    };
            }
        }
        let mut runs = Vec::new();
        mesh.material_runs().try_for_each(|run| memory::push(&mut runs, run))?;
        Ok(Self { mesh, runs, painters })
    }

    /// Writes the colors of the vertices, given the paint at each of the corners.
    pub fn paint(&self, paints: Option<[Paint; 4]>, colors: &mut [Color]) {
        match self.mesh.colors() {
            Some(modeled) => colors.copy_from_slice(modeled),
            None => colors.fill(Paint::WALL),
        }
        let Some(paints) = paints else { return };
        // The table has the color for each value of `painters`, made from that with one corner less.
        // A tie goes to the greater color, which is the same however the tile is turned.
        let mut table = [0u32; 2 * ROOF as usize];
        for corners in 1..ROOF as usize {
            let (Paint { wall, roof }, others) =
                (paints[corners.trailing_zeros() as usize], corners & (corners - 1));
            for (color, part) in [(wall, 0), (roof, ROOF as usize)] {
                table[part + corners] =
                    table[part + others].max(u32::from_le_bytes(bytemuck::cast(color)));
            }
        }
        for (color, &painter) in colors.iter_mut().zip(&self.painters) {
            if painter & !ROOF != 0 {
                *color = bytemuck::cast(table[usize::from(painter)].to_le_bytes());
            }
        }
    }
}

/// The middle of each face, seen from above. Two triangles in a row that make a flat quad both have
/// the quad's, so a face that an exporter has cut still takes one paint.
fn middles(mesh: &Mesh) -> Result<Vec<DVec2>> {
    let quad = |one: &[u32], other: &[u32]| {
        let (&[a, b, c], [_, _, _]) = (one, other) else { return None };
        let is_new = |at: &&u32| one.iter().all(|&own| mesh.exact(own) != mesh.exact(**at));
        let mut new = other.iter().filter(is_new);
        let (&last, None) = (new.next()?, new.next()) else { return None };
        (mesh.normal_of(one).dot(mesh.normal_of(other)) > 0.9999).then_some([a, b, c, last])
    };
    let (mut middles, mut faces) =
        (memory::with_capacity(mesh.cell_count())?, mesh.cells.iter().peekable());
    while let Some(face) = faces.next() {
        let whole = faces.peek().and_then(|next| quad(face, next));
        let middle = mesh.mean_of(whole.as_ref().map_or(face, |whole| whole)).xy().as_dvec2();
        middles.push(middle);
        middles.extend(whole.and_then(|_| faces.next()).map(|_| middle));
    }
    Ok(middles)
}

/// Those of the `filled` corners of the unit square that are nearest to a point, as bits.
fn nearest_corners(point: DVec2, filled: u8) -> u8 {
    let square = SQUARE.map(DVec2::from);
    let filled = (0..4).filter(|corner| filled >> corner & 1 == 1);
    let least =
        filled.clone().map(|corner| point.distance(square[corner])).fold(f64::MAX, f64::min);
    filled
        .filter(|&corner| point.distance(square[corner]) < least + 1e-4)
        .map(|corner| 1 << corner)
        .sum()
}

/// A copy in which each corner has its own vertex, with the normal of its cell.
fn faceted(mesh: &Mesh) -> Result<Mesh> {
    let count = mesh.corners().len();
    Mesh::check_size(count, mesh.cell_count(), count)?;
    let mut normals = memory::with_capacity(count)?;
    for cell in mesh.cells.iter() {
        let normal = mesh.area_vector(cell).normalize_or(glam::DVec3::Z).as_vec3();
        normals.extend(cell.iter().map(|_| normal));
    }
    let positions = memory::collect(mesh.corners().iter().map(|&at| mesh.positions[at as usize]))?;
    let cells = Csr {
        offsets: memory::copy(&mesh.cells.offsets)?,
        items: memory::collect(0..count as u32)?,
    };
    let attributes = Attributes { normals: Some(normals), ..mesh.attributes.pick(mesh.corners())? };
    let parts = mesh.parts.pick(mesh.cell_count(), |cell| cell as u32)?;
    Ok(Mesh { attributes, parts, ..Mesh::trusted(positions, cells) })
}
