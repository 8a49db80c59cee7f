//! A tile set as one file, with an object for each tile.

use std::path::Path;

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};

use super::loaded::Loaded;
use super::materials::with_materials;
use crate::io::Format;
use crate::io::mesh::{Object, Objects, quoted, save_objects};
use crate::tiles::{Corner, Kind, TileName, TileSet, rim};
use crate::{Mesh, Result, memory};

/// From one tile's cube to the next, in a saved file.
const PITCH: f32 = 2.0;

/// The set of a file's objects, and a warning for each thing in it that is not used.
pub(super) fn read(objects: Objects) -> Result<Loaded> {
    let Objects { wanted, others, left_out } = objects;
    ensure!(
        !wanted.is_empty(),
        "no object is named as a tile{}; start each name with its four lower and four upper \
         corners, such as 1100_1000",
        others.first().map(|name| format!(" (the first is {name})")).unwrap_or_default()
    );
    let mut loaded = Loaded::default();
    for name in others {
        loaded.warn(format!(
            "the object {name} is not used: a tile's name starts with its corners, such as 1100_1000"
        ))?;
    }
    for Object { name, mut mesh, corner } in wanted {
        let added = move_to_unit_cube(&mut mesh, corner, &name)
            .and_then(|()| loaded.add(&name, &name, &mesh));
        added.map_err(|error| error.about(format_args!("the object {}", quoted(&name))))?;
    }
    // Lines are expected here: they draw the cubes.
    for phrase in left_out.iter().filter(|phrase| *phrase != "lines") {
        loaded.warn(format!("left out: {phrase}"))?;
    }
    Ok(loaded)
}

/// Moves a tile into the unit cube, from the one whose least `corner` is given or can be told.
fn move_to_unit_cube(mesh: &mut Mesh, corner: Option<Vec3>, name: &str) -> Result<()> {
    /// A tile far from zero was rounded in its file. Snapping to so many steps a unit makes the vertices
    /// on its sides equal to its neighbors' again.
    const STEPS: f32 = 16384.0;
    let corner = corner.map_or_else(|| find_corner(mesh, &name.parse()?), Ok)?;
    let snap = |value: f32| match corner == Vec3::ZERO {
        // Turning an object leaves its sides a few bits off.
        true if (value - value.round()).abs() < 1e-6 => value.round() + 0.0,
        true => value,
        false => (value * STEPS).round() / STEPS + 0.0,
    };
    mesh.positions.iter_mut().for_each(|at| *at = (*at - corner).map(snap));
    crate::mesh::check_positions(&mesh.positions)
}

/// The least corner of a tile's cube, when no lines draw that. A tile that touches the unit cube is taken
/// to be in place. Otherwise its open edges lie on the sides of its cube that it runs across; along an
/// axis with no such side, the cube starts at the whole number below the tile's middle.
fn find_corner(mesh: &Mesh, name: &TileName) -> Result<Vec3> {
    /// The cube's corners on the low side of each axis, as bits.
    const LOW: [u8; 3] = [0b1001_1001, 0b0011_0011, 0b0000_1111];
    let Some((min, max)) = mesh.bounds() else { return Ok(Vec3::ZERO) };
    let is_near_zero = min.cmplt(vec3(1.0, 1.0, 2.0)) & max.cmpgt(vec3(0.0, 0.0, -1.0));
    if is_near_zero.all() {
        return Ok(Vec3::ZERO);
    }
    // Only houses are sure to fill the eighths of their corners.
    let is_house = |at: usize| !name.is_trim() && name.corners()[at] == Corner::Block(Kind::HOUSE);
    let (rim, filled) = (rim(mesh)?, (0..8).map(|at| u8::from(is_house(at)) << at).sum::<u8>());
    let is_crossed = |side: u8| filled & side != 0 && filled & side != side;
    Ok(Vec3::from([0, 1, 2].map(|axis| {
        let ends = rim.as_flattened().iter().map(|end| end[axis]);
        let low = ends.clone().reduce(f32::min).filter(|_| is_crossed(LOW[axis]));
        let high = ends.reduce(f32::max).filter(|_| is_crossed(!LOW[axis]));
        // Above or below, a roof or a tree may pull the middle out of the cube.
        let whole = match axis == 2 && is_near_zero.test(axis) {
            true => 0.0,
            false => min[axis].midpoint(max[axis]).floor(),
        };
        low.or(high.map(|high| high - 1.0)).unwrap_or(whole)
    })))
}

/// Writes the tiles in rows, in the order of their names.
pub(super) fn save(tiles: &TileSet, path: &Path) -> Result<()> {
    let mut tiles = with_materials(tiles, false)?;
    tiles.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let columns = tiles.len().saturating_sub(1).isqrt() + 1;
    let mut objects = memory::with_capacity(tiles.len())?;
    for (index, (name, mut mesh)) in tiles.into_iter().enumerate() {
        if mesh.uvs().is_none() {
            project_uvs(&mut mesh)?;
        }
        // Faces that are joined are easier to edit. OBJ would lose colors that differ at a vertex.
        if Format::of(path)? == Format::Obj && mesh.colors().is_none() {
            mesh = mesh.weld(0.0)?;
        }
        let place = vec3((index % columns) as f32, (index / columns) as f32, 0.0) * PITCH;
        objects.push((name, mesh, place));
    }
    save_objects(&objects, path)
}

/// Gives each face the UVs of the cube's side that it looks at, so that a texture shows at once and
/// runs on into the next tile.
fn project_uvs(mesh: &mut Mesh) -> Result<()> {
    let mut uvs: Vec<Vec2> = memory::with_capacity(mesh.corners().len())?;
    for face in mesh.cells.iter() {
        let axis = mesh.area_vector(face).abs().max_position();
        let corners = face.iter().map(|&vertex| mesh.positions[vertex as usize]);
        uvs.extend(corners.map(|at| [at.yz(), at.xz(), at.xy()][axis]));
    }
    mesh.set_corner_uvs(uvs)
}
