//! Where a town may be built.

use fastnoise_lite::FastNoiseLite;
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::mesh::for_each_edge;
use crate::{Mesh, NONE, Random, Result, memory};

/// What may be built on a vertex.
#[derive(Clone, Copy, Default)]
pub struct Parcel {
    pub land: bool,
    /// Whether a house may stand here, rather than a street or a square.
    pub buildable: bool,
    /// From 0 at the shore to 1 in the middle of town.
    pub central: f32,
    /// Whether a house stands on the ground here, and not on a quay.
    pub dry: bool,
    /// The slab of a house's lowest story.
    pub street: i32,
}

/// The side of a square with the mean area of the cells.
pub fn cell_width(mesh: &Mesh) -> f64 {
    (mesh.area() / mesh.cell_count() as f64).sqrt()
}

/// The parcels of one island, or of many on a closed surface. Ground that curves has its `middle` given.
pub fn survey(mesh: &Mesh, middle: Option<DVec3>, random: &mut Random) -> Result<Vec<Parcel>> {
    let (min, max) = mesh.bounds().unwrap_or_default();
    let [min, max] = [min, max].map(|corner| corner.xy().as_dvec2());
    let cell = cell_width(mesh);
    let radius = (mesh.area() / std::f64::consts::PI).sqrt() / cell;
    let [coast, canals, squares] = [(); 3].map(|()| {
        let mut noise = FastNoiseLite::with_seed(random.bits() as i32);
        noise.set_frequency(Some(1.0));
        move |at: DVec3| match middle {
            None => f64::from(noise.get_noise_2d(at.x, at.y)),
            Some(_) => f64::from(noise.get_noise_3d(at.x, at.y, at.z)),
        }
    });
    let closed = middle.is_some() && mesh.is_closed()?;
    let mut parcels = memory::filled(mesh.vertex_count(), Parcel::default())?;
    for &vertex in mesh.corners() {
        // In cells from the middle.
        let point = mesh.positions[vertex as usize].as_dvec3();
        let flat = |point: DVec2| (point - min.midpoint(max)).extend(0.0);
        let at = middle.map_or_else(|| flat(point.xy()), |middle| point - middle) / cell;
        // How far out a vertex is on its island, and how many cells from the shore.
        let (out, inland) = if closed {
            let size = radius.min(50.0);
            let out = 0.78 - 0.8 * coast(at / size * 1.6 + 7.5);
            (out.max(0.0), (0.72 - out) * size * 0.4)
        } else {
            let out = at.length() / radius;
            (out, (0.76 + 0.17 * coast(at / radius * 1.3 + 7.5) - out) * radius)
        };
        if out < 2.0 {
            let from_canal = canals(at / 30.0 + 3.5).abs() * 9.0 + (0.4 - out).max(0.0) * 8.0;
            parcels[vertex as usize] = Parcel {
                land: inland > 0.0 && from_canal > 1.0,
                buildable: squares(at / 8.0 + 1.5) < 0.05 + (inland * 0.12).min(0.3),
                central: (1.0 - out / 0.85).max(0.0) as f32,
                ..Parcel::default()
            };
        }
    }
    let across = mesh.across()?;
    for_each_edge(&mesh.cells, |corner, from, to| {
        if across[corner] == NONE {
            (parcels[from as usize], parcels[to as usize]) = Default::default();
        }
    });
    Ok(parcels)
}
