//! The eight directions from a square, and which of them are worth taking.

/// The change of column and row in each direction. Diagonal `4 + k` lies between `k` and `k + 1`,
/// and `k ^ 2` is opposite `k`.
pub(super) const DIRECTIONS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// The heading at the start of a path.
pub(super) const ANY: usize = 8;

/// With 24 bits, sums of it are exact in `f64`, so paths of equal length tie exactly.
pub(super) const DIAGONAL: f64 = std::f32::consts::SQRT_2 as f64;

/// For each heading and set of open neighbors, the directions worth taking.
///
/// Among equally short paths there is one that goes diagonally as early as it can. Such a path
/// leaves a straight line only just past a wall, and a diagonal only by 45 degrees.
pub(super) static MOVES: [[u8; 256]; 9] = {
    let mut table = [[0; 256]; 9];
    let mut open = 0;
    while open < 256 {
        // The lower four bits are the sides. Diagonal `4 + k` is legal if it is open, and so are sides
        // `k` and `k + 1`: `sides` and itself turned by one bit. So 0011 allows only diagonal 4.
        let sides = open as u8 & 15;
        let legal = sides | (open as u8 & (sides & (sides >> 1 | sides << 3)) << 4);
        table[ANY][open] = legal;
        let mut ahead = 0;
        while ahead < 4 {
            let (right, back, left) = ((ahead + 1) % 4, (ahead + 2) % 4, (ahead + 3) % 4);
            let mut straight = 1 << ahead;
            // A wall behind on one side frees the turn to that side, and the diagonal ahead of it.
            if open & 16 << right == 0 {
                straight |= 1 << right | 16 << ahead;
            }
            if open & 16 << back == 0 {
                straight |= 1 << left | 16 << left;
            }
            table[ahead][open] = legal & straight;
            table[4 + ahead][open] = legal & (1 << ahead | 1 << right | 16 << ahead);
            ahead += 1;
        }
        open += 1;
    }
    table
};

/// For each heading, the directions that turn from it by at most 90 degrees. Whatever the costs, a
/// sharper turn leads to a cell that the step before reaches for less.
pub(super) static ONWARD: [u8; 9] = {
    let mut table = [u8::MAX; 9];
    let mut pair = 0;
    while pair < 64 {
        let ([x, y], [right, down]) = (DIRECTIONS[pair / 8], DIRECTIONS[pair % 8]);
        if x * right + y * down < 0 {
            table[pair / 8] ^= 1 << (pair % 8);
        }
        pair += 1;
    }
    table
};

/// The direction of a change of column and row, each -1, 0 or 1.
#[inline(always)]
pub(super) fn heading(x: i32, y: i32) -> usize {
    static HEADINGS: [u8; 9] = [6, 3, 7, 2, ANY as u8, 0, 5, 1, 4];
    HEADINGS[(y * 3 + x + 4) as usize].into()
}

/// The directions in a set.
#[inline(always)]
pub(super) fn directions(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let direction = (set != 0).then(|| set.trailing_zeros() as usize % 8)?;
        set &= set - 1;
        Some(direction)
    })
}
