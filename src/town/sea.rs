//! Water round a town.

use glam::{Vec3, Vec3Swizzles};

use crate::chunks::Region;
use crate::mesh::for_each_edge;
use crate::tiles::{Blocks, SEA, TileSet, id_bits};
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
const GRASS: Color = Color::rgb(132, 178, 92);
const EARTH: Color = Color::rgb(124, 102, 84);

impl Blocks {
    /// The tiles of the whole town, standing in a closed slab of water that shows the cells. It
    /// covers the chunks that have blocks, or the whole of a mesh. On a terrain the slab is of that.
    pub fn mesh_with_sea(&self, tiles: &TileSet) -> Result<Mesh> {
        let chunks = memory::collect(self.chunks())?;
        let ground = &self.ground().mesh(Region::Chunks(&chunks), Chunk::ORIGIN)?;
        let mut scene = self.mesh(tiles, Chunk::ORIGIN)?;
        if self.ground().terrain().is_some() {
            return add_land(&mut scene, ground, self.layer_height()).map(|()| scene);
        }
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
        let (surface, bed) = (|vertex| at(vertex, SEA), |vertex| at(vertex, -0.7));
        for (vertices, cell) in ground.cells.iter().zip(0u32..) {
            let shade = 0.965 + (id_bits(ground.cell_id(cell), 0) % 256) as f32 * (0.07 / 255.0);
            let water = |&vertex: &u32| {
                let [r, g, b] =
                    (WATER[depths[vertex as usize]] * shade).to_array().map(|part| part as u8);
                (surface(vertex), Vec3::Z, Color::rgb(r, g, b))
            };
            add_face(&mut scene, vertices.iter().map(water))?;
            close(&mut scene, (ground, cell), [&surface, &bed], DEEP)?;
        }
        Ok(scene)
    }
}

/// Appends ground that has normals, as a slab that is `depth` thick at the least.
fn add_land(scene: &mut Mesh, ground: &Mesh, depth: f32) -> Result<()> {
    let bottom = ground.bounds().unwrap_or_default().0.z - depth;
    let top = |vertex: u32| ground.positions[vertex as usize];
    for (vertices, cell) in ground.cells.iter().zip(0..) {
        let corner = |&vertex: &u32| {
            let normal = ground.normals().map_or(Vec3::Z, |all| all[vertex as usize]);
            (top(vertex), normal, ground.colors().map_or(GRASS, |all| all[vertex as usize]))
        };
        add_face(scene, vertices.iter().map(corner))?;
        close(scene, (ground, cell), [&top, &|vertex| top(vertex).with_z(bottom)], EARTH)?;
    }
    Ok(())
}

/// Appends a cell's part of the underside of a slab, and of its sides.
fn close(
    scene: &mut Mesh,
    (ground, cell): (&Mesh, u32),
    [top, bed]: [&dyn Fn(u32) -> Vec3; 2],
    color: Color,
) -> Result<()> {
    let (vertices, across) = (ground.cells.of(cell), &ground.across()?[ground.cells.range(cell)]);
    add_face(scene, vertices.iter().rev().map(|&vertex| (bed(vertex), Vec3::NEG_Z, color)))?;
    for corner in (0..vertices.len()).filter(|&corner| across[corner] == NONE) {
        let (from, to) = (vertices[corner], vertices[(corner + 1) % vertices.len()]);
        let normal = (bed(from) - bed(to)).xy().perp().extend(0.0).normalize_or(Vec3::Z);
        let corners = [bed(from), bed(to), top(to), top(from)];
        add_face(scene, corners.into_iter().map(|at| (at, normal, color)))?;
    }
    Ok(())
}

/// Appends a face with vertices of its own: for each a position, a normal and a color.
fn add_face(
    scene: &mut Mesh,
    corners: impl ExactSizeIterator<Item = (Vec3, Vec3, Color)>,
) -> Result<()> {
    scene.triangles.take();
    let more = corners.len();
    Mesh::check_size(
        scene.vertex_count() + more,
        scene.cell_count() + 1,
        scene.corners().len() + more,
    )?;
    for (position, normal, color) in corners {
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
