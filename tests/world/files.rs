//! Maps as pictures and as JSON, read back by other libraries.

use quadrille::io::{self, Format};
use quadrille::world::{Noise, Palette, WorldGenerator, WorldMap};
use quadrille::{Color, Result};

use crate::support::assert_refused;
use crate::support::image::Image;

fn written(map: &WorldMap, format: Format, palette: &Palette, scale: u32) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::write_world(map, format, palette, scale, &mut bytes).map(|()| bytes)
}

#[test]
fn three_tiles_by_two_at_scale_ten_make_a_picture_thirty_wide_and_twenty_high() {
    let map = WorldMap::new(3, 2, vec![0, 0, 1, 0, 0, 0]).unwrap();
    let Image { size, pixels } =
        Image::new(&written(&map, Format::Png, &Palette::default(), 10).unwrap());
    assert_eq!(size.to_array(), [30, 20]);
    let land = Palette::default().color(1).unwrap();
    for (index, &pixel) in pixels.iter().enumerate() {
        assert_eq!(pixel == land, index % 30 >= 20 && index / 30 < 10);
    }
}

#[test]
fn every_pixel_has_the_color_of_its_tile() {
    let color = |value: u8| Color { r: value, g: !value, b: 7, a: value | 1 };
    let palette = Palette::new(&(0..=255).map(color).collect::<Vec<_>>()).unwrap();
    for (values, scale) in [(1, 3), (2, 1), (2, 10), (3, 7), (5, 1), (16, 3), (17, 2), (256, 5)] {
        let map = WorldMap::from_fn(37, 23, |x, y| ((x * x + y * 37) % values) as u8).unwrap();
        let Image { size, pixels } =
            Image::new(&written(&map, Format::Png, &palette, scale).unwrap());
        assert_eq!(size.to_array(), [37 * scale, 23 * scale]);
        let tile = |pixel: u32| map.get(pixel % size.x / scale, pixel / size.x / scale).unwrap();
        assert!(pixels.iter().zip(0..).all(|(&pixel, at)| pixel == color(tile(at))));
    }
}

#[test]
fn an_svg_covers_each_tile_once_in_its_color() {
    let (map, palette) = (Noise::new(1).generate(60, 40).unwrap(), Palette::landscape());
    let svg = String::from_utf8(written(&map, Format::Svg, &palette, 4).unwrap()).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let root = document.root_element();
    assert_eq!(["width", "height"].map(|name| root.attribute(name).unwrap()), ["240", "160"]);
    let mut fills = vec![None; 60 * 40];
    for path in root.children().filter(|node| node.is_element()) {
        for run in path.attribute("d").unwrap().split('M').skip(1) {
            let numbers = run.split([' ', 'H', 'v']).map(|number| number.parse().unwrap());
            let [x, y, end, 1, back] = numbers.collect::<Vec<usize>>()[..] else { panic!("{run}") };
            assert_eq!(back, x);
            for fill in &mut fills[y * 60..][x..end] {
                assert_eq!(fill.replace(path.attribute("fill").unwrap()), None);
            }
        }
    }
    for (fill, Color { r, g, b, .. }) in fills.iter().zip(palette.colors(map.tiles()).unwrap()) {
        assert_eq!(fill.unwrap(), format!("#{r:02x}{g:02x}{b:02x}"));
    }
}

#[test]
fn json_reads_back_to_the_same_bits() {
    let map = Noise::new(1).generate(30, 20).unwrap();
    let json = written(&map, Format::Json, &Palette::default(), 0).unwrap();
    #[derive(serde::Deserialize)]
    struct World {
        width: u32,
        height: u32,
        tiles: Vec<u8>,
        heights: Vec<f32>,
    }
    let World { width, height, tiles, heights } = serde_json::from_slice(&json).unwrap();
    assert_eq!(WorldMap::new(width, height, tiles).unwrap().with_heights(heights).unwrap(), map);
}

#[test]
fn a_heightmap_is_sixteen_bit_gray_from_black_to_white() {
    let flat = WorldMap::new(3, 2, vec![0; 6]).unwrap();
    let mut png = Vec::new();
    assert_refused(io::write_heightmap(&flat, &mut png), "no heights");
    let map = flat.with_heights(vec![0.0, 1.0, 0.5, 0.25, 1.0 / 65535.0, 0.2]).unwrap();
    io::write_heightmap(&map, &mut png).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = [[0; 2]; 6];
    let frame = reader.next_frame(pixels.as_flattened_mut()).unwrap();
    assert_eq!((frame.width, frame.height), (3, 2));
    assert_eq!(
        (frame.color_type, frame.bit_depth),
        (png::ColorType::Grayscale, png::BitDepth::Sixteen)
    );
    assert_eq!(pixels.map(u16::from_be_bytes), [0, 65535, 32768, 16384, 1, 13107]);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let (map, palette) = (WorldMap::new(2, 2, vec![0, 1, 9, 0]).unwrap(), Palette::default());
    assert_refused(written(&map, Format::Png, &palette, 1), "value 9");
    assert_refused(written(&map, Format::Svg, &palette, 1), "value 9");
    assert_refused(written(&map, Format::Png, &palette, 0), "scale is 0");
    assert_refused(written(&map, Format::Png, &palette, u32::MAX), "lower the scale");
    assert_refused(written(&map, Format::Obj, &palette, 1), "not a mesh");
    assert_eq!(io::world_picture_size(4096, 1024, 8), Ok([32768, 8192]));
    assert_refused(io::world_picture_size(4097, 1, 8), "32776 x 8");
    assert_refused(io::world_picture_size(4096, 1025, 8), "32768 x 8200");
}

#[test]
fn a_full_disk_is_an_error() {
    let map = Noise::new(1).generate(30, 20).unwrap();
    for format in [Format::Png, Format::Svg, Format::Json] {
        let mut room = written(&map, format, &Palette::landscape(), 2).unwrap();
        room.pop();
        assert!(
            io::write_world(&map, format, &Palette::landscape(), 2, &mut &mut room[..]).is_err()
        );
    }
}
