//! Modeling small meshes in code.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::tiles::{QuadShape, QuadTile, corner_digits};
use crate::{Color, Mesh, Result};

/// Takes a tile's name and its model.
pub(super) type Kit<'a> = &'a mut dyn FnMut(&str, Model) -> Result<()>;

/// A name, or some words of one, and what makes its model.
pub(super) type Named = (&'static str, fn(&mut Model));

/// The start of a tile's name, with the digit of a kind at the corners that `states` has bits for.
pub(super) fn corners(states: u8, kind: &str) -> String {
    corner_digits(states).replace('1', kind)
}

/// Flat faces, each with vertices of its own.
#[derive(Clone, Default)]
pub(super) struct Model {
    positions: Vec<Vec3>,
    colors: Vec<Color>,
    starts: Vec<u32>,
}

/// Whether some points all lie in one side of the cube.
pub(super) fn is_in_side(points: impl Iterator<Item = Vec2> + Clone) -> bool {
    (0..4).any(|side| points.clone().all(|at| at[side % 2] == (side / 2) as f32))
}

/// The outlines, counter-clockwise, of what reaches so far from some corners of the square. What they
/// show on a side depends on that side's corners alone.
pub(super) fn outlines(corners: u8, reach: f32) -> Vec<Vec<Vec2>> {
    let Ok(QuadTile { shape, turn }) = QuadTile::of(corners) else { return Vec::new() };
    let (r, far, cut) = (reach, 1.0 - reach, reach * 0.4375);
    let points: &[(f32, f32)] = match shape {
        QuadShape::Empty => return Vec::new(),
        QuadShape::Corner | QuadShape::Diagonal => {
            &[(0., 0.), (r, 0.), (r, cut), (cut, r), (0., r)]
        }
        QuadShape::Edge => &[(0., 0.), (1., 0.), (1., r), (0., r)],
        QuadShape::Notch => {
            &[(0., 0.), (1., 0.), (1., 1.), (far, 1.), (far, r + cut), (far - cut, r), (0., r)]
        }
        QuadShape::Full => &[(0., 0.), (1., 0.), (1., 1.), (0., 1.)],
    };
    let turned = |turns: u8| {
        let turn = |&point: &(f32, f32)| (0..turns).fold(point, |(x, y), _| (1.0 - y, x)).into();
        points.iter().map(turn).collect()
    };
    (0..=u8::from(shape == QuadShape::Diagonal)).map(|at| turned(turn.rotation + 2 * at)).collect()
}

/// Points of the upper half of an ellipse, from left to right. Each is exact, as is 1 minus it, so
/// that turned tiles agree to the bit.
pub(super) fn arch(center: Vec2, radii: Vec2) -> [Vec2; 7] {
    let unit =
        [(-1., 0.), (-0.87, 0.5), (-0.5, 0.87), (0., 1.), (0.5, 0.87), (0.87, 0.5), (1., 0.)];
    unit.map(|point| center + (Vec2::from(point) * radii * 256.0).round() / 256.0)
}

impl Model {
    pub fn of(make: impl FnOnce(&mut Self)) -> Self {
        let mut model = Self::default();
        make(&mut model);
        model
    }

    /// A face in a side of the cube is left out, since the neighbor goes on there.
    pub fn face(&mut self, corners: impl IntoIterator<Item = Vec3>, color: Color) {
        let start = self.positions.len();
        self.positions.extend(corners);
        if is_in_side(self.positions[start..].iter().map(|at| at.truncate())) {
            return self.positions.truncate(start);
        }
        self.starts.push(start as u32);
        self.colors.resize(self.positions.len(), color);
    }

    /// A solid through rings that run counter-clockwise about the way from first to last.
    pub fn solid(&mut self, rings: &[Vec<Vec3>], [side, end]: [Color; 2]) {
        for pair in rings.windows(2) {
            for a in 0..pair[0].len() {
                let b = (a + 1) % pair[0].len();
                self.face([pair[0][a], pair[0][b], pair[1][b], pair[1][a]], side);
            }
        }
        self.face(rings[0].iter().copied().rev(), side);
        self.face(rings[rings.len() - 1].iter().copied(), end);
    }

    /// An outline that runs counter-clockwise from above, between two heights.
    pub fn prism(&mut self, outline: &[Vec2], heights: [f32; 2], colors: [Color; 2]) {
        self.solid(&heights.map(|z| outline.iter().map(|at| at.extend(z)).collect()), colors);
    }

    /// Prisms that reach so far from some corners.
    pub fn plate(&mut self, corners: u8, reach: f32, heights: [f32; 2], colors: [Color; 2]) {
        outlines(corners, reach).iter().for_each(|outline| self.prism(outline, heights, colors));
    }

    /// A box between two corners.
    pub fn cuboid(&mut self, low: Vec3, high: Vec3, colors: [Color; 2]) {
        let outline = [(low.x, low.y), (high.x, low.y), (high.x, high.y), (low.x, high.y)];
        self.prism(&outline.map(Vec2::from), [low.z, high.z], colors);
    }

    /// An outline in X and Z that runs counter-clockwise as seen from -Y, between two values of Y.
    pub fn extrude(&mut self, outline: &[Vec2], depths: [f32; 2], colors: [Color; 2]) {
        let ring = |y: f32| outline.iter().rev().map(|at| vec3(at.x, y, at.y)).collect();
        self.solid(&depths.map(ring), colors);
    }

    /// An upright solid with a radius at each height.
    pub fn lathe(&mut self, center: Vec2, sides: u8, profile: &[(f32, f32)], colors: [Color; 2]) {
        let spoke = |side: u8| {
            let angle = (f32::from(side) + 0.5) / f32::from(sides) * std::f32::consts::TAU;
            vec2(libm::cosf(angle), libm::sinf(angle))
        };
        let spokes: Vec<Vec2> = (0..sides).map(spoke).collect();
        let ring = |&(radius, z): &(f32, f32)| {
            spokes.iter().map(|spoke| (center + spoke * radius).extend(z)).collect()
        };
        self.solid(&profile.iter().map(ring).collect::<Vec<_>>(), colors);
    }

    pub fn mesh(mut self) -> Result<Mesh> {
        let count = self.positions.len() as u32;
        self.starts.push(count);
        let mut mesh = Mesh::new(self.positions, (0..count).collect(), self.starts)?;
        let mut normals = Vec::with_capacity(count as usize);
        for face in mesh.cells.iter() {
            normals
                .resize(normals.len() + face.len(), mesh.area_vector(face).normalize().as_vec3());
        }
        (mesh.attributes.normals, mesh.attributes.colors) = (Some(normals), Some(self.colors));
        Ok(mesh)
    }
}
