//! From corner states to a tile and its turn.

use quadrille::tiles::{LayeredTile, QuadShape, QuadTile, Turn};

use super::support::assert_refused;

/// Moves the corners of the unit cube as points.
fn turned(corners: u8, turn: Turn) -> u8 {
    let square = [(0, 0), (1, 0), (1, 1), (0, 1)];
    let land = |bit: usize| {
        let (x, y) = square[bit % 4];
        let start = if turn.mirrored { (y, x) } else { (x, y) };
        let end = (0..turn.rotation).fold(start, |(x, y), _| (1 - y, x));
        1 << (square.iter().position(|&at| at == end).unwrap() + bit / 4 * 4)
    };
    (0..8).filter(|bit| corners >> bit & 1 == 1).map(land).sum()
}

#[test]
fn sixteen_states_make_the_six_tiles_of_marching_squares() {
    use QuadShape::*;
    let modeled = [(Empty, 0), (Corner, 1), (Edge, 3), (Diagonal, 5), (Notch, 7), (Full, 15)];
    for corners in 0..16 {
        let QuadTile { shape, turn } = QuadTile::of(corners).unwrap();
        let (_, model) = modeled.into_iter().find(|&(other, _)| other == shape).unwrap();
        assert_eq!((turned(model, turn), turn.mirrored), (corners, false));
    }
    assert_refused(QuadTile::of(16), "below 16");
}

#[test]
fn each_layered_state_is_its_class_turned() {
    // By Burnside's lemma: (256 + 4 + 16 + 4) / 4, and with mirrors (280 + 2 * 16 + 2 * 64) / 8.
    for (mirror, count) in [(false, 70), (true, 55)] {
        let classes: Vec<_> = LayeredTile::classes(mirror).collect();
        assert_eq!(classes.len(), count);
        for state in 0..=255 {
            let LayeredTile { class, corners, turn } = LayeredTile::of(state, mirror);
            assert_eq!((classes[usize::from(class)], turned(corners, turn)), (corners, state));
            assert_eq!(Turn::all(mirror).map(|turn| turned(state, turn)).min(), Some(corners));
            assert_eq!(turn.mirrored, Turn::all(false).all(|turn| turned(corners, turn) != state));
        }
    }
}
