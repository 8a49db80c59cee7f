//! The surface that a mesh describes, without the cells that add nothing to it, and what must stay.

use glam::{DVec3, Vec3};

use super::Relax;
use super::guard::MOST_CORNERS;
use super::walk::Spot;
use crate::mesh::border::is_collapsed;
use crate::mesh::crease::{is_sharp, is_tip};
use crate::mesh::fan::{Fans, Past, Spoke};
use crate::mesh::{Sources, for_each_edge};
use crate::{Csr, Mesh, NONE, Result, memory};

/// One layer of cells that each have an area. Vertices slide on it, and the rest of the mesh follows.
pub struct Sheet {
    pub mesh: Mesh,
    /// The unit normal that each cell came in with.
    pub normals: Vec<Vec3>,
    /// The cell of each corner.
    pub owners: Vec<u32>,
    /// The corners at each vertex.
    pub corners_at: Csr,
    /// Whether each vertex stays.
    pub held: Vec<bool>,
    /// Where its vertices and cells are in the whole mesh.
    pub sources: Sources,
    /// For each vertex of the whole mesh, the one here that it goes with, or [`NONE`].
    leaders: Vec<u32>,
    /// For each corner of the whole mesh, the same corner in the other layer of a doubled cell.
    doubles: Option<Vec<u32>>,
}

impl Sheet {
    pub fn new(whole: &Mesh, options: &Relax) -> Result<Self> {
        let mut held: Vec<bool> = memory::zeroed(whole.vertex_count())?;
        options.pinned.iter().for_each(|&vertex| held[vertex as usize] = true);
        let originals = whole.doubled_corners()?;
        let (mut kept, mut normals, mut doubled) = (Vec::new(), Vec::new(), Vec::new());
        for (vertices, cell) in whole.cells.iter().zip(0..) {
            let (first, normal) = (whole.cells.offsets[cell as usize], whole.normal_of(vertices));
            let repeats = || (1..vertices.len()).any(|k| vertices[..k].contains(&vertices[k]));
            if is_collapsed(vertices) {
                continue;
            } else if normal == DVec3::ZERO || vertices.len() > MOST_CORNERS || repeats() {
                vertices.iter().for_each(|&vertex| held[vertex as usize] = true);
            } else if originals[first as usize] != first {
                memory::push(&mut doubled, cell)?;
            } else {
                memory::push(&mut kept, cell)?;
                memory::push(&mut normals, normal.as_vec3())?;
            }
        }
        let (mesh, sources) = whole.submesh_traced(&kept)?;
        let mut leaders = memory::filled(whole.vertex_count(), NONE)?;
        sources.vertices.iter().zip(0..).for_each(|(&old, new)| leaders[old as usize] = new);
        let doubles = (!doubled.is_empty())
            .then(|| tie_doubles(whole, &doubled, originals, &mut leaders, &mut held))
            .transpose()?;
        let mut sheet = Self {
            owners: mesh.corner_cells()?,
            corners_at: Csr::grouped(mesh.vertex_count(), mesh.corners().iter().copied().zip(0..))?,
            held: memory::zeroed(mesh.vertex_count())?,
            mesh,
            normals,
            sources,
            leaders,
            doubles,
        };
        for (&leader, _) in sheet.leaders.iter().zip(held).filter(|&(&to, held)| held && to != NONE)
        {
            sheet.held[leader as usize] = true;
        }
        sheet.hold_lines(options.pin_border)?;
        sheet.hold_points()?;
        Ok(sheet)
    }

    /// Holds the border, creases, seams, and edges where the surface branches.
    fn hold_lines(&mut self, pin_border: bool) -> Result<()> {
        let (across, seams) = (self.mesh.across()?, self.mesh.seam_edges()?);
        let normal = |corner: usize| self.normals[self.owners[corner] as usize].as_dvec3();
        for_each_edge(&self.mesh.cells, |corner, from, to| {
            let other = across[corner] as usize;
            let is_line = across.get(other).map_or(pin_border, |&back| {
                let winding = if self.mesh.corners()[other] == from { -1.0 } else { 1.0 };
                back as usize != corner
                    || seams.as_ref().is_some_and(|seams| seams[corner])
                    || other > corner && is_sharp(normal(corner), normal(other) * winding)
            });
            if is_line {
                (self.held[from as usize], self.held[to as usize]) = (true, true);
            }
        });
        Ok(())
    }

    /// Holds tips, and vertices where parts of the surface only touch.
    fn hold_points(&mut self) -> Result<()> {
        let (fans, mut normals) = (Fans::new(&self.mesh)?, Vec::new());
        let all = self.corners_at.iter().zip(&mut self.held);
        for (corners, held) in all.filter(|(_, held)| !**held) {
            let normal =
                |corner: u32| self.normals[self.owners[corner as usize] as usize].as_dvec3();
            normals.clear();
            memory::push(&mut normals, normal(corners[0]))?;
            // Only on the border does one way round fall short.
            'round: for outgoing in [true, false] {
                let mut spoke = Spoke { corner: corners[0], outgoing };
                while let Ok(Past::Across(next)) = fans.turn(spoke) {
                    if next.corner == corners[0] {
                        break 'round;
                    }
                    // A cell that the walk leaves by its other edge is wound the other way.
                    let winding = if next.outgoing == outgoing { 1.0 } else { -1.0 };
                    memory::push(&mut normals, normal(next.corner) * winding)?;
                    spoke = next;
                }
            }
            let sum = normals.iter().sum();
            *held = normals.len() < corners.len() || normals.iter().any(|&one| is_tip(one, sum));
        }
        Ok(())
    }

    /// Whether `positions`, for the whole mesh, move nothing that must stay or must follow another.
    pub fn allows(&self, whole: &Mesh, positions: &[Vec3]) -> bool {
        let is_free = |&leader: &u32| self.held.get(leader as usize) == Some(&false);
        let mut all = self.leaders.iter().zip(&whole.positions).zip(positions);
        self.doubles.is_none() && all.all(|((leader, old), new)| old == new || is_free(leader))
    }

    /// The positions of the whole mesh, given those of the sheet.
    pub fn spread(&self, whole: &Mesh, positions: &[Vec3]) -> Result<Vec<Vec3>> {
        let all = self.leaders.iter().zip(&whole.positions);
        memory::collect(all.map(|(&leader, old)| *positions.get(leader as usize).unwrap_or(old)))
    }

    /// Moves the whole mesh, and gives each vertex the attributes of its leader's spot.
    pub fn settle(&self, whole: &mut Mesh, positions: Vec<Vec3>, spots: &[Spot]) -> Result<()> {
        if whole.attributes.is_empty() {
            return whole.set_positions(positions);
        }
        let (triangles, cells) = (self.mesh.triangles()?, self.mesh.triangle_cells()?);
        let places = memory::collect(spots.iter().map(|spot| {
            let cell = cells[spot.triangle as usize];
            let first = whole.cells.offsets[self.sources.cells[cell as usize] as usize];
            let place = |vertex| self.mesh.cells.of(cell).iter().position(|&at| at == vertex);
            triangles[spot.triangle as usize].map(|at| first + place(at).unwrap_or(0) as u32)
        }))?;
        let moved_with = memory::collect(whole.corners().iter().map(|&vertex| {
            let moved = positions[vertex as usize] != whole.positions[vertex as usize];
            if moved { self.leaders[vertex as usize] } else { NONE }
        }))?;
        whole.slide(positions, |corner| {
            let leader = moved_with[corner as usize] as usize;
            let doubles = self.doubles.as_ref().filter(|doubles| doubles[corner as usize] < corner);
            let in_layer = |own: u32| doubles.map_or(own, |doubles| doubles[own as usize]);
            let (corners, weights) = (places.get(leader)?, spots[leader].weights);
            Some([0, 1, 2].map(|k| (in_layer(corners[k]), weights[k])))
        })
    }
}

/// Makes the vertices of `doubled` cells follow those of their originals, and holds those that
/// cannot. It returns [`Sheet::doubles`].
fn tie_doubles(
    whole: &Mesh,
    doubled: &[u32],
    mut doubles: Vec<u32>,
    leaders: &mut [u32],
    held: &mut [bool],
) -> Result<Vec<u32>> {
    let (corners, mut second_layer) = (whole.corners(), Vec::new());
    let has_looks = whole.has_seams() || !whole.parts.is_empty();
    for &cell in doubled {
        let mut is_second = true;
        for corner in whole.cells.range(cell) {
            let original = doubles[corner] as usize;
            let [own, other] = [corners[corner] as usize, corners[original] as usize];
            if doubles[original] as usize == original {
                doubles[original] = corner as u32;
            } else {
                is_second = false;
            }
            if leaders[own] == NONE {
                leaders[own] = leaders[other];
            }
            if leaders[own] != leaders[other] || has_looks && !is_second {
                (held[own], held[other]) = (true, true);
            }
        }
        if has_looks && is_second {
            memory::push(&mut second_layer, cell)?;
        }
    }
    // The second layer may have a look of its own, and then its seams and its rim stay too.
    let (layer, sources) = whole.submesh_traced(&second_layer)?;
    let (across, seams) = (layer.across()?, layer.seam_edges()?);
    for_each_edge(&layer.cells, |corner, from, to| {
        if across[corner] == NONE || seams.as_ref().is_some_and(|seams| seams[corner]) {
            for vertex in [from, to] {
                held[sources.vertices[vertex as usize] as usize] = true;
            }
        }
    });
    Ok(doubles)
}
