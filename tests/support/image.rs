//! Pictures, as another library reads them.

use quadrille::Color;
use quadrille::glam::{UVec2, Vec2, uvec2};
use quadrille::io::Drawing;

/// A decoded PNG.
pub struct Image {
    pub size: UVec2,
    pub pixels: Vec<Color>,
}

impl Image {
    pub fn new(png: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
        decoder.ignore_checksums(false);
        decoder.set_transformations(png::Transformations::EXPAND | png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgba);
        Self {
            size: uvec2(frame.width, frame.height),
            pixels: bytemuck::pod_collect_to_vec(&bytes),
        }
    }

    pub fn of(drawing: &Drawing) -> Self {
        let mut png = Vec::new();
        drawing.write(&mut png).unwrap();
        Self::new(&png)
    }

    pub fn at(&self, pixel: Vec2) -> Color {
        self.pixels[(pixel.y as u32 * self.size.x + pixel.x as u32) as usize]
    }
}
