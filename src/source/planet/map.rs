//! From the net to the unit sphere and back, so that areas stay even.
//!
//! A point of a face is the weighted sum of the face's corners, made unit. With its own barycentric
//! coordinates for weights, cells in the middle of a face would be twice the size of those at its
//! corners. Saved worlds depend on every operation of [`direction`].

use glam::{DVec2, DVec3, I64Vec2, dvec3};

use super::net::{Net, STRIPS, Site};

/// The sine and the cosine of the latitude of the two rings of vertices.
const RING_HEIGHT: f64 = 0.447_213_595_499_957_9;
const RING_RADIUS: f64 = 2.0 * RING_HEIGHT;
/// The cosine and the sine of each of the first five tenths of a turn.
const TENTHS: [[f64; 2]; 5] = [
    [1.0, 0.0],
    [0.809_016_994_374_947_5, 0.587_785_252_292_473_1],
    [0.309_016_994_374_947_45, 0.951_056_516_295_153_5],
    [-0.309_016_994_374_947_45, 0.951_056_516_295_153_5],
    [-0.809_016_994_374_947_5, 0.587_785_252_292_473_1],
];

/// The corners of each face of each strip. The first is at the right angle of the net's picture, and
/// the others lie along `u` and `v` from it.
const FACES: [[[DVec3; 3]; 4]; STRIPS as usize] = {
    /// The vertex at this many tenths of a turn east: in the upper ring if that is even.
    const fn ring(tenth: usize) -> DVec3 {
        let [x, y] = TENTHS[tenth % 5];
        let radius = if tenth % 10 < 5 { RING_RADIUS } else { -RING_RADIUS };
        dvec3(radius * x, radius * y, [RING_HEIGHT, -RING_HEIGHT][tenth % 2])
    }
    let (mut faces, mut strip) = ([[[DVec3::ZERO; 3]; 4]; STRIPS as usize], 0);
    while strip < faces.len() {
        let (upper, lower) = (ring(2 * strip), ring(2 * strip + 1));
        let (next_upper, next_lower) = (ring(2 * strip + 2), ring(2 * strip + 3));
        faces[strip] = [
            [DVec3::Z, upper, next_upper],
            [lower, next_upper, upper],
            [next_upper, lower, next_lower],
            [DVec3::NEG_Z, next_lower, lower],
        ];
        strip += 1;
    }
    faces
};

/// The weights of a face's corners at the barycentric coordinates `at`.
///
/// The numbers are a least-squares fit of even areas, which stay within 6%, and true angles.
/// The quotients make the map a
/// cone at each corner, where five faces must fill the room of six without a crease.
#[inline]
fn weights(at: DVec3) -> DVec3 {
    let weight = |a: f64, b: f64, c: f64| {
        if a == 0.0 {
            return 0.0;
        }
        let (round_b, round_c) = (c / (a + c), b / (a + b));
        let cone = |near: f64, round: f64| near * round * (0.1845 - 0.109 * round);
        let smooth = 1.0 + a * (-0.9832 + a * (1.0321 - 0.2172 * a)) - 0.9663 * b * c;
        a * (smooth + (cone(b, round_b) + cone(c, round_c)))
    };
    dvec3(weight(at.x, at.y, at.z), weight(at.y, at.z, at.x), weight(at.z, at.x, at.y))
}

/// Where a site lies on the unit sphere. It has the same bits from every strip that sees it.
#[inline]
pub fn direction(net: Net, site: Site) -> DVec3 {
    let (n, Site { strip, at }) = (net.size, net.owned(site));
    let south = at.y > n;
    let at = at.with_y(at.y - n * i64::from(south));
    let far = at.element_sum() > n;
    let at = if far { n - at } else { at };
    let [a, b, c] = FACES[strip as usize][2 * usize::from(south) + usize::from(far)];
    let shares = dvec3((n - at.element_sum()) as f64, at.x as f64, at.y as f64) / n as f64;
    let weights = weights(shares);
    let point = a * weights.x + b * weights.y + c * weights.z;
    point / point.length()
}

/// The site that is nearest to a direction of any length but 0, as the net measures.
pub fn nearest(net: Net, direction: DVec3) -> Site {
    let faces = FACES.as_flattened();
    let nearness = |face: usize| faces[face].iter().sum::<DVec3>().dot(direction);
    let better = |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
    let (face, _) = (1..faces.len()).map(|at| (at, nearness(at))).fold((0, nearness(0)), better);
    let [a, b, c] = faces[face];
    let unit = |shares: DVec3| shares.max(DVec3::ZERO) / shares.max(DVec3::ZERO).element_sum();
    let goal = unit(DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|to| to.dot(direction))));

    // The weights differ little from the coordinates, so taking away the miss converges.
    let (size, mut shares) = (net.size as f64, goal);
    for _ in 0..64 {
        let miss = unit(weights(shares)) - goal;
        shares = unit(shares - miss);
        if miss.abs().max_element() * size < 0.01 {
            break;
        }
    }
    let (exact, rounded) = (shares * size, (shares * size + 0.5).as_i64vec3());
    let mut steps = rounded;
    steps[(exact - rounded.as_dvec3()).abs().max_position()] += net.size - rounded.element_sum();
    let at = I64Vec2::new(steps.y, steps.z);
    let at = if face % 2 == 1 { net.size - at } else { at };
    let at = at.with_y(at.y + net.size * (face as i64 / 2 % 2));
    net.owned(Site { strip: face as i64 / 4, at })
}

/// The unit vector at a latitude and a longitude, in degrees.
pub fn direction_at(latitude: f64, longitude: f64) -> DVec3 {
    let (height, radius) = libm::sincos(latitude.to_radians());
    let (y, x) = libm::sincos((longitude % 360.0).to_radians());
    dvec3(radius * x, radius * y, height)
}

/// The latitude and the longitude of a point, in degrees.
pub fn angles_of(point: DVec3) -> DVec2 {
    let latitude = libm::atan2(point.z, libm::hypot(point.x, point.y));
    DVec2::new(latitude.to_degrees(), libm::atan2(point.y, point.x).to_degrees())
}
