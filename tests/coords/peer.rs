//! Hexes, against `hexx`.

use hexx::{HexOrientation, OffsetHexMode};
use proptest::prelude::*;
use quadrille::coords::{Coord, Hex, Offset};

use crate::support::{assert_refused, seeded};

fn ours(hex: hexx::Hex) -> Hex {
    Hex::new(hex.x, hex.y)
}

fn any_hex(reach: i32) -> impl Strategy<Value = hexx::Hex> {
    [-reach..reach, -reach..reach].prop_map(hexx::Hex::from_array)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn arithmetic_and_forms_are_those_of_hexx(a in any_hex(1 << 27), b in any_hex(1 << 27), turns in 0..14u32) {
        let (hex, center) = (ours(a), ours(b));
        assert_eq!([hex + center, hex - center, -hex, hex * 3], [a + b, a - b, -a, a * 3].map(ours));
        assert_eq!(hex.distance(center), u64::from(a.unsigned_distance_to(b)));
        assert_eq!(hex.to_cube().to_array(), a.to_cubic_array());
        assert_eq!(Hex::from_cube(a.to_cubic_array()), Ok(hex));
        for (offset, mode, top) in [
            (Offset::OddRows, OffsetHexMode::Odd, HexOrientation::Pointy),
            (Offset::EvenRows, OffsetHexMode::Even, HexOrientation::Pointy),
            (Offset::OddColumns, OffsetHexMode::Odd, HexOrientation::Flat),
            (Offset::EvenColumns, OffsetHexMode::Even, HexOrientation::Flat),
        ] {
            assert_eq!(hex.to_offset(offset).to_array(), a.to_offset_coordinates(mode, top));
            let theirs = hexx::Hex::from_offset_coordinates(a.to_array(), mode, top);
            assert_eq!(Hex::from_offset(a.to_array(), offset), ours(theirs));
        }
        assert_eq!(hex.rotate(center, turns as i32), ours(a.rotate_ccw_around(b, turns)));
        assert_eq!(hex.rotate(center, -(turns as i32)), ours(a.rotate_cw_around(b, turns)));
        let mirrored = [0, 2, 4].map(|mirror| hex.reflect(Hex::ZERO, mirror));
        assert_eq!(mirrored, [a.reflect_y(), a.reflect_z(), a.reflect_x()].map(ours));
        for (direction, neighbor) in a.all_neighbors().into_iter().enumerate() {
            assert_eq!(hex.neighbor(8 - direction), ours(neighbor));
        }
    }

    #[test]
    fn lists_are_those_of_hexx_in_the_same_order(center in any_hex(1 << 27), radius in 0..12u32) {
        let hex = ours(center);
        assert!(hex.ring(radius).eq(center.ring(radius).map(ours)));
        assert!(hex.range(radius).eq(center.range(radius).map(ours)));
        assert!(hex.spiral(radius).eq(center.spiral_range(0..=radius).map(ours)));
    }

    #[test]
    fn a_line_differs_from_that_of_hexx_only_where_it_runs_along_an_edge(a in any_hex(60), b in any_hex(60)) {
        let (line, length) = (ours(a).line_to(ours(b)), a.distance_to(b));
        assert_eq!(line.len(), a.line_to(b).len());
        for ((hex, theirs), taken) in line.zip(a.line_to(b).map(ours)).zip(0..) {
            let point = ours(a * (length - taken) + b * taken);
            assert!(hex == theirs || (hex > theirs && (hex + theirs) * length == point * 2));
        }
    }
}

#[test]
fn cube_coordinates_must_add_up() {
    assert_refused(Hex::from_cube([1, 1, 1]), "add up to 0");
    assert_refused(quadrille::coords::Triangle::from_cube([1, 0, 0]), "add up to 0 or -1");
    assert_refused(Hex::try_from(quadrille::glam::i64vec2(1 << 31, 0)), "pass 32 bits");
}
