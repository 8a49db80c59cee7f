//! Modeling small meshes in code.

use glam::{Vec2, Vec3};

use crate::{Color, Mesh, Result};

/// Flat faces, each with vertices of its own.
#[derive(Default)]
pub(super) struct Model {
    positions: Vec<Vec3>,
    colors: Vec<Color>,
    starts: Vec<u32>,
}

impl Model {
    pub fn face(&mut self, corners: impl IntoIterator<Item = Vec3>, color: Color) {
        self.starts.push(self.positions.len() as u32);
        self.positions.extend(corners);
        self.colors.resize(self.positions.len(), color);
    }

    /// A closed solid through rings that run counter-clockwise about the way from first to last.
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

    /// An upright solid with a radius at each height.
    pub fn lathe(&mut self, center: Vec2, sides: u8, profile: &[(f32, f32)], colors: [Color; 2]) {
        let spoke = |side: u8| {
            Vec2::from_angle((f32::from(side) + 0.5) / f32::from(sides) * std::f32::consts::TAU)
        };
        let ring = |&(radius, z): &(f32, f32)| {
            (0..sides).map(|side| (center + spoke(side) * radius).extend(z)).collect()
        };
        self.solid(&profile.iter().map(ring).collect::<Vec<_>>(), colors);
    }

    pub fn mesh(mut self) -> Result<Mesh> {
        let count = self.positions.len() as u32;
        self.starts.push(count);
        let mut mesh = Mesh::new(self.positions, (0..count).collect(), self.starts)?;
        mesh.set_colors(self.colors).map(|()| mesh)
    }
}
