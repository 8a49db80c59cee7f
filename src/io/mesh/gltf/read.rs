//! Reading a glTF scene as one mesh.

use glam::{DMat3, DVec3, Vec2, Vec3};

use super::document::{Document, damaged};
use super::geometry::Geometry;
use super::materials::Materials;
use super::scene::{Instance, instances};
use super::unread::note_unread;
use crate::io::mesh::reading::{Reading, set_where_given};
use crate::io::mesh::survey;
use crate::mesh::{Labels, Value};
use crate::{Axes, Color, Csr, Mesh, Result, memory};

pub(in crate::io::mesh) fn read(bytes: &[u8], reading: &mut Reading) -> Result<Mesh> {
    let document = Document::new(bytes, &mut reading.folder)?;
    note_unread(&document, reading);
    let materials = Materials::new(&document, reading)?;
    let instances = instances(&document, reading)?;

    // Instances can make a small file a huge mesh, so all are counted before any is placed.
    let mut geometries = memory::collect(document.root.meshes.iter().map(|_| None))?;
    let (mut vertices, mut triangles) = (0, 0);
    for &Instance { mesh, .. } in &instances {
        let geometry = match &mut geometries[mesh] {
            Some(geometry) => geometry,
            slot => {
                let mesh = &document.root.meshes[mesh];
                slot.insert(Geometry::new(&document, mesh, &materials, &mut reading.left_out)?)
            }
        };
        vertices += geometry.positions.len();
        triangles += geometry.listed;
        Mesh::check_size(vertices, triangles, 3 * triangles)?;
    }
    let mut merged = Merged {
        exact: memory::with_capacity(vertices)?,
        all: Geometry { corners: memory::with_capacity(3 * triangles)?, ..Geometry::default() },
        ..Merged::default()
    };
    for instance in &instances {
        if let Some(geometry) =
            geometries[instance.mesh].as_ref().filter(|it| !it.corners.is_empty())
        {
            merged.add(geometry, instance, reading.axes)?;
            if let Some(nodes) = &mut reading.nodes {
                nodes[instance.listed as usize].object = merged.names.len() as u32;
            }
            memory::push(&mut merged.names, name(&document, instance))?;
        }
    }
    drop(geometries);
    merged.into_mesh(materials, reading)
}

/// The name of the node, or else of its mesh.
fn name(Document { root, .. }: &Document, instance: &Instance) -> String {
    let of_node = root.nodes.get(instance.node).and_then(|node| node.name.as_ref());
    of_node.or(root.meshes[instance.mesh].name.as_ref()).cloned().unwrap_or_default()
}

/// The instances so far, in the core's axes.
#[derive(Default)]
struct Merged {
    exact: Vec<DVec3>,
    /// All but the positions.
    all: Geometry,
    names: Vec<String>,
    cell_objects: Vec<u32>,
}

impl Merged {
    fn add(&mut self, geometry: &Geometry, instance: &Instance, axes: Axes) -> Result<()> {
        let Self { exact, all, .. } = self;
        let linear = DMat3::from_mat4(instance.transform);
        // A mirror turns faces inside out, so their corners are reversed.
        let is_mirror = linear.determinant() < 0.0;
        let at = Appending { first: all.corners.len(), is_mirror };
        // The cofactors turn normals as the inverse transpose does, and exist for a flattened node too.
        let [x, y, z] = [linear.x_axis, linear.y_axis, linear.z_axis];
        let turn = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y))
            * if is_mirror { -1.0 } else { 1.0 };
        let is_turned = linear != DMat3::IDENTITY;
        let turned = |normal: Vec3| (turn * normal.as_dvec3()).normalize().as_vec3();
        // Adding 0 turns the -0 that a change of axes makes into 0.
        let normal = |normal| axes.to_core(if is_turned { turned(normal) } else { normal }) + 0.0;
        at.append(&mut all.corners, 0, &geometry.corners, |vertex| exact.len() as u32 + vertex)?;
        at.append(&mut all.normals, Vec3::NAN, &geometry.normals, normal)?;
        at.append(&mut all.uvs, Vec2::NAN, &geometry.uvs, |uv| uv)?;
        at.append(&mut all.colors, Color::UNUSED, &geometry.colors, |color| color)?;
        let place =
            |at: &Vec3| axes.to_core(instance.transform.transform_point3(at.as_dvec3())) + 0.0;
        exact.extend(geometry.positions.iter().map(place));
        memory::reserve(&mut all.materials, geometry.materials.len())?;
        all.materials.extend_from_slice(&geometry.materials);
        memory::resize(&mut self.cell_objects, all.materials.len(), self.names.len() as u32)
    }

    fn into_mesh(self, materials: Materials, reading: &mut Reading) -> Result<Mesh> {
        let Self { exact, all, names, cell_objects } = self;
        let Geometry { corners, mut normals, mut uvs, mut colors, .. } = all;
        let positions = memory::collect(exact.iter().map(|at| at.as_vec3()))?;
        if !positions.iter().all(|at| at.is_finite()) {
            return Err(damaged("a vertex is not finite as f32"));
        }
        let count = corners.len();
        let mut mesh = Mesh::trusted(positions, Csr::uniform(3, corners)?);
        if survey::is_coarse(&mesh) {
            survey::keep_detail(&mut mesh, &exact, &mut reading.left_out)?;
        }
        if !normals.is_empty() {
            memory::resize(&mut normals, count, Vec3::NAN)?;
            set_where_given(&mut mesh, normals, Mesh::set_corner_normals)?;
        }
        if !uvs.is_empty() {
            memory::resize(&mut uvs, count, Vec2::NAN)?;
            set_where_given(&mut mesh, uvs, Mesh::set_corner_uvs)?;
        }
        if !colors.is_empty() {
            memory::resize(&mut colors, count, Color::UNUSED)?;
            mesh.set_corner_colors(colors)?;
        }
        mesh.parts.materials = Labels::new(materials.list, all.materials);
        if !matches!(&names[..], [only] if only.is_empty()) {
            mesh.parts.objects = Labels::new(names, cell_objects);
        }
        Ok(mesh)
    }
}

/// Where the corners of an instance go.
struct Appending {
    first: usize,
    is_mirror: bool,
}

impl Appending {
    /// Adds what the corners hold, if anything. Earlier corners that lack it get `none`.
    fn append<T: Copy>(
        &self,
        all: &mut Vec<T>,
        none: T,
        own: &[T],
        convert: impl Fn(T) -> T,
    ) -> Result<()> {
        if !own.is_empty() {
            memory::resize(all, self.first, none)?;
            memory::reserve(all, own.len())?;
            for &[a, b, c] in own.as_chunks().0 {
                all.extend(if self.is_mirror { [a, c, b] } else { [a, b, c] }.map(&convert));
            }
        }
        Ok(())
    }
}
