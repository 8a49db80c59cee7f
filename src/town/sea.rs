//! Water round a town.

use glam::Vec3;

use crate::chunks::Region;
use crate::limits::MAX_TOWN_VERTICES;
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
    /// The tiles of the whole town, standing in a closed sheet of water that shows the cells. It
    /// covers the chunks that have blocks, or the whole of a mesh or of a small planet.
    /// On a terrain the sheet is the ground itself.
    pub fn mesh_with_sea(&self, tiles: &TileSet) -> Result<Mesh> {
        let chunks = memory::collect(self.chunks())?;
        let (grid, all) =
            (self.ground(), Region::Around { center: Chunk::ORIGIN, radius: u32::MAX });
        let round = grid.layout.sphere().is_some();
        let small = round
            && grid.layout.count(all) * grid.source.least_cells() <= MAX_TOWN_VERTICES as u128;
        let ground =
            &grid.mesh(if small { all } else { Region::Chunks(&chunks) }, Chunk::ORIGIN)?;
        let whole =
            grid.chunk_width().is_infinite().then(|| grid.patch(Chunk::ORIGIN)).transpose()?;
        let normals = whole.as_ref().map(|whole| whole.ups()).transpose()?.flatten();
        let up = &|vertex: u32| match normals {
            Some(normals) => normals[vertex as usize],
            None => grid.up_at(ground.positions[vertex as usize]).as_vec3(),
        };
        // Ground that is closed needs no underside.
        let open = !(small || normals.is_some());
        let mut scene = self.mesh(tiles, Chunk::ORIGIN)?;
        if self.ground().terrain().is_some() {
            let altitude = |vertex: u32| grid.altitude_at(ground.positions[vertex as usize]) as f32;
            let bottom = (0..ground.vertex_count() as u32).map(altitude).fold(f32::MAX, f32::min)
                - self.layer_height();
            let bed = |vertex: u32| {
                ground.positions[vertex as usize] - up(vertex) * altitude(vertex)
                    + up(vertex) * bottom
            };
            return add_land(&mut scene, ground, open.then_some([&bed, up])).map(|()| scene);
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
            ground.positions[vertex as usize] + up(vertex) * layers * self.layer_height()
        };
        let (surface, bed) = (|vertex| at(vertex, SEA), |vertex| at(vertex, -0.7));
        for (vertices, cell) in ground.cells.iter().zip(0u32..) {
            let shade = 0.965 + (id_bits(ground.cell_id(cell), 0) % 256) as f32 * (0.07 / 255.0);
            let water = |&vertex: &u32| {
                let [r, g, b] =
                    (WATER[depths[vertex as usize]] * shade).to_array().map(|part| part as u8);
                (surface(vertex), up(vertex), Color::rgb(r, g, b))
            };
            add_face(&mut scene, vertices.iter().map(water))?;
            if open {
                close(&mut scene, (ground, cell), [&surface, &bed, up], DEEP)?;
            }
        }
        Ok(scene)
    }
}

/// Appends ground that has normals: as a closed sheet, if its underside and which way is up are given.
fn add_land(
    scene: &mut Mesh,
    ground: &Mesh,
    sheet: Option<[&dyn Fn(u32) -> Vec3; 2]>,
) -> Result<()> {
    let top = |vertex: u32| ground.positions[vertex as usize];
    for (vertices, cell) in ground.cells.iter().zip(0..) {
        let corner = |&vertex: &u32| {
            let normal = ground.normals().map_or(Vec3::Z, |all| all[vertex as usize]);
            (top(vertex), normal, ground.colors().map_or(GRASS, |all| all[vertex as usize]))
        };
        add_face(scene, vertices.iter().map(corner))?;
        if let Some([bed, up]) = sheet {
            close(scene, (ground, cell), [&top, bed, up], EARTH)?;
        }
    }
    Ok(())
}

/// Appends a cell's part of the underside of a sheet, and of its sides.
fn close(
    scene: &mut Mesh,
    (ground, cell): (&Mesh, u32),
    [top, bed, up]: [&dyn Fn(u32) -> Vec3; 3],
    color: Color,
) -> Result<()> {
    let (vertices, across) = (ground.cells.of(cell), &ground.across()?[ground.cells.range(cell)]);
    add_face(
        scene,
        vertices.iter().rev().map(|&vertex| (bed(vertex), Vec3::ZERO - up(vertex), color)),
    )?;
    for corner in (0..vertices.len()).filter(|&corner| across[corner] == NONE) {
        let (from, to) = (vertices[corner], vertices[(corner + 1) % vertices.len()]);
        let normal = up(from).cross(bed(from) - bed(to)).normalize_or(up(from));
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
    scene.cells.end_row()?;
    scene.parts.materials.pad(scene.cells.len())
}
