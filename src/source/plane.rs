//! The plane of triangles, flat or rolled into a shape.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, Vec2, Vec3, dvec2, vec2};

use crate::{Csr, Mesh, Result, check, memory, threads};

const ITEMS_PER_JOB: usize = 1 << 16;

/// What a [`Plane`] is rolled into. Longitude runs counter-clockwise round the Z axis, from +X.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PlaneShape {
    /// From the origin to (width, height, 0).
    #[default]
    Flat,
    /// An open tube from Z = 0 to the height. The width is its circumference.
    Cylinder,
    /// An open base at Z = 0 and a tip at the height. The width is the base's circumference.
    Cone,
    /// Round the origin. The width is its circumference, and the height is not used.
    Sphere,
    /// Round the origin. The width is the circumference of the hole, and the height that of the tube.
    Torus,
}

/// A rectangle of triangles, with vertices counted in longitude (along X) and latitude (along Y).
///
/// Each square between four vertices has a bottom-left triangle and then a top-right one. Its mesh
/// has normals, and UVs from (0, 0) to (1, 1).
///
/// ```
/// use quadrille::{glam::vec3, grid::{Plane, PlaneShape}};
///
/// let plane = Plane::new(6.0, 8.0, 4, 5)?;
/// assert_eq!(plane.index(2, 3), Some(14));
/// assert_eq!(plane.mesh()?.positions()[14], vec3(4.0, 6.0, 0.0));
/// assert_eq!(plane.shaped(PlaneShape::Torus)?.weld(0.0)?.border_edge_count()?, 0);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Plane {
    size: DVec2,
    lon_count: u32,
    lat_count: u32,
}

impl Plane {
    /// A plane with at least 2 vertices each way.
    pub fn new(width: f32, height: f32, lon_count: u32, lat_count: u32) -> Result<Self> {
        check::length("the width", width)?;
        check::length("the height", height)?;
        let plane = Self { size: vec2(width, height).as_dvec2(), lon_count, lat_count };
        plane.check_counts("a plane", 2, 2)?;
        let (lon, lat) = (u128::from(lon_count), u128::from(lat_count));
        Mesh::check_size(lon * lat, 2 * (lon - 1) * (lat - 1), 6 * (lon - 1) * (lat - 1))?;
        Ok(plane)
    }

    /// The index of a vertex, `lat * lon_count + lon`, if the plane has it.
    pub fn index(&self, lon: u32, lat: u32) -> Option<u32> {
        (lon < self.lon_count && lat < self.lat_count).then(|| lat * self.lon_count + lon)
    }

    /// The flat plane. [`Mesh::set_heights`] and [`Mesh::bend`] take it from there.
    pub fn mesh(&self) -> Result<Mesh> {
        let columns = steps(self.lon_count, |u| (u * self.size.x) as f32)?;
        let rows = steps(self.lat_count, |v| (v * self.size.y) as f32)?;
        let positions = table(&columns, &rows, |x, y| Vec3::new(x, y, 0.0))?;
        self.assemble(positions, table(&columns, &rows, |_, _| Vec3::Z)?)
    }

    /// The plane rolled into a shape, with normals that point outward.
    ///
    /// The two sides of a seam keep their own vertices, for their UVs, but have the same positions
    /// and normals. So no seam shows, and `weld(0.0)` closes it.
    pub fn shaped(&self, shape: PlaneShape) -> Result<Mesh> {
        let (radius, height) = (self.size.x / TAU, self.size.y);
        // For each latitude: the distance from the axis and the Z of the vertex, then of its normal.
        let profile: &dyn Fn(f64) -> (DVec2, DVec2) = match shape {
            PlaneShape::Flat => return self.mesh(),
            PlaneShape::Cylinder => {
                self.check_counts("a cylinder", 4, 2)?;
                &|v| (dvec2(radius, v * height), DVec2::X)
            }
            PlaneShape::Cone => {
                self.check_counts("a cone", 4, 2)?;
                &|v| (dvec2((1.0 - v) * radius, v * height), dvec2(height, radius).normalize())
            }
            PlaneShape::Sphere => {
                self.check_counts("a sphere", 4, 3)?;
                &|v| {
                    // Measured from the nearer pole, so that both are exactly on the axis.
                    let normal = dvec2(libm::sin(v.min(1.0 - v) * PI), -libm::cos(v * PI));
                    (normal * radius, normal)
                }
            }
            PlaneShape::Torus => {
                self.check_counts("a torus", 4, 4)?;
                &|v| (dvec2(radius, 0.0) + (DVec2::X - circle(v)) * (height / TAU), -circle(v))
            }
        };
        let columns = steps(self.lon_count, |u| circle(u).as_vec2())?;
        let rows =
            steps(self.lat_count, |v| <[DVec2; 2]>::from(profile(v)).map(|pair| pair.as_vec2()))?;
        // Adding 0 turns -0 into 0, so that the vertices of a pole have the same bits.
        let revolve = |way: Vec2, profile: Vec2| (way * profile.x + 0.0).extend(profile.y);
        let positions = table(&columns, &rows, |way, [at, _]| revolve(way, at))?;
        self.assemble(positions, table(&columns, &rows, |way, [_, normal]| revolve(way, normal))?)
    }

    fn check_counts(&self, shape: &str, lon: u32, lat: u32) -> Result<()> {
        let Self { lon_count, lat_count, .. } = *self;
        ensure!(
            lon_count >= lon && lat_count >= lat,
            "there are {lon_count} by {lat_count} vertices; {shape} needs at least {lon} by {lat}"
        );
        Ok(())
    }

    fn assemble(&self, positions: Vec<Vec3>, normals: Vec<Vec3>) -> Result<Mesh> {
        let width = self.lon_count;
        let square = |lon: u32| [lon, lon + 1, lon + width, lon + 1, lon + width + 1, lon + width];
        let first_row = memory::collect((0..width - 1).map(square))?;
        let starts = memory::collect((0..self.lat_count - 1).map(|lat| lat * width))?;
        let squares =
            table(&first_row, &starts, |square, start| square.map(|vertex| vertex + start))?;
        let mut mesh = Mesh::trusted(positions, Csr::uniform(3, squares.into_flattened())?);
        let [us, vs] = [width, self.lat_count].map(|count| steps(count, |share| share as f32));
        mesh.attributes.uvs = Some(table(&us?, &vs?, vec2)?);
        mesh.attributes.normals = Some(normals);
        Ok(mesh)
    }
}

/// The point of the unit circle after a share of a turn. A whole turn is exactly the start.
fn circle(turns: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(turns.fract() * TAU);
    dvec2(cos, sin)
}

/// A function's values at `count` even steps from 0 to 1.
fn steps<T>(count: u32, value: impl Fn(f64) -> T) -> Result<Vec<T>> {
    memory::collect((0..count).map(|step| value(f64::from(step) / f64::from(count - 1))))
}

/// A function's values for each row and, within it, each column.
fn table<C: Copy + Sync, R: Copy + Sync, T: bytemuck::Zeroable + Send>(
    columns: &[C],
    rows: &[R],
    value: impl Fn(C, R) -> T + Sync,
) -> Result<Vec<T>> {
    let mut items = memory::zeroed(columns.len() * rows.len())?;
    let rows_per_job = ITEMS_PER_JOB.div_ceil(columns.len());
    let jobs = items.chunks_mut(rows_per_job * columns.len()).zip(rows.chunks(rows_per_job));
    threads::for_each(jobs, |(items, rows)| {
        for (items, &row) in items.chunks_exact_mut(columns.len()).zip(rows) {
            items.iter_mut().zip(columns).for_each(|(item, &column)| *item = value(column, row));
        }
        Ok(())
    })?;
    Ok(items)
}
