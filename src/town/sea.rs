//! Water round a town.

use glam::{Vec3, Vec3Swizzles};

use crate::chunks::Region;
use crate::mesh::for_each_edge;
use crate::tiles::{Blocks, TileSet, id_bits};
use crate::{Chunk, Color, Mesh, NONE, Result, memory};

/// The water's color at each number of edges from the shore.
const WATER: [Vec3; 6] = [
    Vec3::new(214.0, 240.0, 230.0),
    Vec3::new(112.0, 196.0, 196.0),
    Vec3::new(84.0, 174.0, 188.0),
    Vec3::new(68.0, 156.0, 180.0),
    Vec3::new(58.0, 143.0, 173.0),
    Vec3::new(52.0, 134.0, 168.0),
];
const DEEP: Color = Color::rgb(40, 104, 140);

impl Blocks {
    /// The tiles of the whole town, standing in a closed slab of water that shows the cells. It
    /// covers the chunks that have blocks, or the whole of a mesh.
    pub fn mesh_with_sea(&self, tiles: &TileSet) -> Result<Mesh> {
        let chunks = memory::collect(self.chunks())?;
        let ground = &self.ground().mesh(Region::Chunks(&chunks), Chunk::ORIGIN)?;
        let mut scene = self.mesh(tiles, Chunk::ORIGIN)?;
        let shore = |vertex: u32| {
            if self.column(ground.vertex_id(vertex)).has(0) { 0 } else { WATER.len() - 1 }
        };
        let mut depths = memory::collect((0..ground.vertex_count() as u32).map(shore))?;
        for _ in WATER {
            for_each_edge(&ground.cells, |_, from, to| {
                let (from, to) = (from as usize, to as usize);
                depths[from] = depths[from].min(depths[to] + 1);
                depths[to] = depths[to].min(depths[from] + 1);
            });
        }
        let at = |vertex: u32, layers: f32| {
            ground.positions[vertex as usize] + Vec3::Z * layers * self.layer_height()
        };
        let (surface, bed, across) =
            (|vertex| at(vertex, 0.3), |vertex| at(vertex, -0.7), ground.across()?);
        scene.triangles.take();
        for (range, cell) in ground.cells.ranges().zip(0u32..) {
            let vertices = &ground.corners()[range.clone()];
            let shade = 0.965 + (id_bits(ground.cell_id(cell), 0) % 256) as f32 * (0.07 / 255.0);
            let water = |&vertex: &u32| {
                let [r, g, b] =
                    (WATER[depths[vertex as usize]] * shade).to_array().map(|part| part as u8);
                (surface(vertex), Color::rgb(r, g, b))
            };
            add_face(&mut scene, Vec3::Z, vertices.iter().map(water))?;
            add_face(
                &mut scene,
                Vec3::NEG_Z,
                vertices.iter().rev().map(|&vertex| (bed(vertex), DEEP)),
            )?;
            for corner in (0..vertices.len()).filter(|corner| across[range.start + corner] == NONE)
            {
                let (from, to) = (vertices[corner], vertices[(corner + 1) % vertices.len()]);
                let normal = (bed(from) - bed(to)).xy().perp().extend(0.0).normalize_or(Vec3::Z);
                let corners = [bed(from), bed(to), surface(to), surface(from)];
                add_face(&mut scene, normal, corners.into_iter().map(|at| (at, DEEP)))?;
            }
        }
        Ok(scene)
    }
}

/// Appends a flat face with vertices of its own.
fn add_face(
    scene: &mut Mesh,
    normal: Vec3,
    corners: impl ExactSizeIterator<Item = (Vec3, Color)>,
) -> Result<()> {
    let more = corners.len();
    Mesh::check_size(
        scene.vertex_count() + more,
        scene.cell_count() + 1,
        scene.corners().len() + more,
    )?;
    for (position, color) in corners {
        memory::push(&mut scene.cells.items, scene.positions.len() as u32)?;
        memory::push(&mut scene.positions, position)?;
        memory::push(scene.attributes.normals.get_or_insert_default(), normal)?;
        memory::push(scene.attributes.colors.get_or_insert_default(), color)?;
        if let Some(uvs) = &mut scene.attributes.uvs {
            memory::push(uvs, glam::Vec2::ZERO)?;
        }
    }
    scene.cells.end_row()
}
