use quadrille::glam::{Vec2, Vec3, uvec2, vec2};
use quadrille::grid::{Plane, PlaneShape, TriangleGrid};
use quadrille::io::{Drawing, Format, MeshStyle};
use quadrille::{Color, Mesh};

use crate::support::assert_refused;
use crate::support::image::Image;
use crate::{encoded, flat, small, squares};

const WHITE: Color = Color::rgb(255, 255, 255);
const BLACK: Color = Color::rgb(0, 0, 0);
const RED: Color = Color::rgb(255, 0, 0);
const CLEAR: Color = BLACK.with_alpha(0);

fn canvas(format: Format) -> Drawing {
    Drawing::new(format, Vec2::ZERO, Vec2::splat(100.0), 100, WHITE).unwrap()
}

#[test]
fn plus_y_is_up_and_nothing_is_mirrored() {
    let colors = [RED, Color::rgb(0, 255, 0), Color::rgb(0, 0, 255), BLACK];
    let style = MeshStyle { cell_colors: Some(&colors), ..small() };
    let image = Image::new(&encoded(&squares(2, 2), &style, Format::Png));
    let quarters = [vec2(16., 16.), vec2(48., 16.), vec2(16., 48.), vec2(48., 48.)];
    assert_eq!(quarters.map(|pixel| image.at(pixel)), colors);
    assert_eq!((image.size, image.at(Vec2::ZERO)), (uvec2(64, 64), style.background));

    let svg = String::from_utf8(encoded(&squares(2, 2), &style, Format::Svg)).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let red = svg.descendants().find(|node| node.attribute("fill") == Some("#ff0000")).unwrap();
    assert_eq!(red.attribute("d"), Some("M1.524,32 32,32 32,1.524 1.524,1.524Z"));
}

#[test]
fn no_background_shows_between_cells() {
    let mesh = TriangleGrid::hexagon(23, 1.0).unwrap().mesh().unwrap();
    let colors = vec![RED; mesh.cell_count()];
    let style = MeshStyle { cell_colors: Some(&colors), edges: CLEAR, pixels: 300, ..small() };
    let image = Image::new(&encoded(&mesh, &style, Format::Png));
    assert!((50..210).all(|x| (90..210).all(|y| image.at(uvec2(x, y).as_vec2()) == RED)));
}

#[test]
fn a_concave_cell_leaves_its_notch_empty_and_a_clear_background_stays_clear() {
    let dart = flat(&[[0., 0.], [2., 2.], [4., 0.], [2., 4.]], &[&[0, 1, 2, 3]]);
    let half_red = RED.with_alpha(128);
    let style = MeshStyle { cell_colors: Some(&[half_red]), background: CLEAR, ..small() };
    let drawing = Drawing::of_mesh(&dart, &style, Format::Png).unwrap();
    let shown =
        [vec2(2., 1.), vec2(2., 3.)].map(|at| Image::of(&drawing).at(drawing.to_pixels(at)));
    assert_eq!(shown, [CLEAR, half_red]);
}

#[test]
fn vertex_colors_blend_across_a_cell() {
    let mut mesh = squares(1, 1);
    mesh.set_colors(vec![BLACK, RED, BLACK, RED]).unwrap();
    let image = Image::new(&encoded(&mesh, &small(), Format::Png));
    for (x, red) in [(16.0, 63), (32.0, 130), (48.0, 197)] {
        assert!(image.at(vec2(x, 20.0)).r.abs_diff(red) <= 2);
    }
}

#[test]
fn a_sphere_is_round_and_lit_from_the_upper_left() {
    let mut ball = Plane::new(1.0, 1.0, 65, 33).unwrap().shaped(PlaneShape::Sphere).unwrap();
    ball.set_colors(vec![RED; 65 * 33]).unwrap();
    let image = Image::new(&encoded(&ball, &MeshStyle { pixels: 200, ..small() }, Format::Png));
    let red = (0..image.pixels.len() as u32).filter(|&at| image.pixels[at as usize].g == 0);
    let red = Vec::from_iter(red.map(|at| uvec2(at % image.size.x, at / image.size.x).as_vec2()));
    let center = red.iter().sum::<Vec2>() / red.len() as f32;
    let radius = (red.len() as f32 / std::f32::consts::PI).sqrt();
    assert!(radius > 50.0 && red.iter().all(|at| at.distance(center) < radius + 1.5));
    assert!(image.at(center - radius * 0.5).r > image.at(center + radius * 0.5).r + 60);
}

#[test]
fn near_cells_hide_far_ones_in_either_order() {
    let wall = |y: f32| [[-9., y, 0.], [9., y, 0.], [9., y, 9.], [-9., y, 9.]].map(Vec3::from);
    for (ys, colors) in [([0.0, 1.0], [RED, WHITE]), ([1.0, 0.0], [WHITE, RED])] {
        let mesh = Mesh::from_cells(ys.map(wall).concat(), [[0, 1, 2, 3], [4, 5, 6, 7]]).unwrap();
        let style = MeshStyle { cell_colors: Some(&colors), edges: CLEAR, ..small() };
        let image = Image::new(&encoded(&mesh, &style, Format::Png));
        assert_eq!(image.at(image.size.as_vec2() * vec2(0.4, 0.5)).g, 0);
        let svg = String::from_utf8(encoded(&mesh, &style, Format::Svg)).unwrap();
        assert!(svg.lines().rev().nth(1).unwrap().contains("0000\""), "red is drawn last");
        assert_eq!(svg.matches("<path").count(), 2, "each cell is written once");
    }
}

#[test]
fn shapes_cover_their_areas() {
    use std::f32::consts::PI;
    let ink = |draw: &dyn Fn(&mut Drawing) -> quadrille::Result<()>| {
        let mut drawing = canvas(Format::Png);
        draw(&mut drawing).unwrap();
        // How many pixels' worth of black there is on white.
        Image::of(&drawing).pixels.iter().map(|pixel| f32::from(255 - pixel.g)).sum::<f32>() / 255.0
    };
    let [a, b, c] = [vec2(10.3, 20.0), vec2(70.3, 20.0), vec2(70.3, 65.0)];
    for (covered, area) in [
        (ink(&|on| on.fill_polygon([a, b, c], BLACK)), 1350.0),
        (ink(&|on| on.fill_circle(c, 20.0, BLACK)), 400.0 * PI),
        (ink(&|on| on.fill_circle(c, 2.0, BLACK)), 4.0 * PI),
        (ink(&|on| on.fill_circle(Vec2::ZERO, 20.0, BLACK)), 100.0 * PI),
        (ink(&|on| on.stroke_circle(c, 20.0, 2.0, BLACK)), 80.0 * PI),
        (ink(&|on| on.polyline([a, c], 4.0, BLACK)), 300.0 + 4.0 * PI),
        (ink(&|on| on.lines([[a, c]], 4.0, BLACK)), 300.0 + 4.0 * PI),
        (ink(&|on| on.lines([[a, b]], 0.6, BLACK)), 36.3),
        (ink(&|on| on.lines([[b, c], [c, b]], 2.0, BLACK.with_alpha(128))), 45.0 + PI / 2.0),
        (ink(&|on| on.lines([[a, a]], 8.0, BLACK)), 16.0 * PI),
        (ink(&|on| on.lines([[vec2(-1e30, 50.0), vec2(1e30, 50.0)]], 2.0, BLACK)), 200.0),
        (ink(&|on| on.fill_circle(a, 1e30, BLACK)), 10_000.0),
    ] {
        assert!((covered / area - 1.0).abs() < 0.06, "{covered} is not {area}");
    }
    assert_eq!(ink(&|on| on.lines([[a, b]], 0.0, BLACK)), 0.0);
}

#[test]
fn an_svg_has_numbers_to_a_thousandth_of_a_pixel() {
    let (mut drawing, mut svg) = (canvas(Format::Svg), Vec::new());
    let points = [vec2(-0.0001, 90.0), vec2(-1.05, 99.5), vec2(0.0074, 0.0004)];
    drawing.polyline(points, 2.25, Color::rgb(1, 171, 240).with_alpha(51)).unwrap();
    drawing.write(&mut svg).unwrap();
    let path = r##"<path d="M0,10 -1.05,0.5 0.007,100" fill="none" stroke-width="2.25" stroke="#01abf0" stroke-opacity="0.2"/>"##;
    assert_eq!(String::from_utf8(svg).unwrap().lines().nth(2), Some(path));
}

#[test]
fn bad_pictures_are_refused() {
    for format in [Format::Png, Format::Svg] {
        let new = |max: Vec2, pixels| Drawing::new(format, Vec2::ZERO, max, pixels, WHITE);
        assert_refused(new(Vec2::ONE, 0), "at least 1 pixel");
        assert_refused(new(Vec2::ONE, u32::MAX), "pixels to a side");
        assert_refused(new(Vec2::ONE, 20_000), "400000000 pixels");
        for max in [Vec2::ZERO, Vec2::NAN, Vec2::INFINITY, vec2(1.0, -1.0)] {
            assert_refused(new(max, 10), "finite and not empty");
        }
        assert_refused(canvas(format).fill_circle(Vec2::NAN, 1.0, RED), "finite");
        assert_refused(canvas(format).polyline([Vec2::ZERO], -1.0, RED), "not negative");
    }
    assert_refused(Drawing::of_mesh(&squares(1, 1), &small(), Format::Obj), ".png or .svg");
}
