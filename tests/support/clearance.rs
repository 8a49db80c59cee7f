//! Routes on a flat mesh by brute force, with no code of the library's. Each program uses a part.
#![allow(dead_code)]

use quadrille::Mesh;
use quadrille::glam::DVec2;

pub type Segment = [DVec2; 2];

pub fn nearest([from, to]: Segment, point: DVec2) -> DVec2 {
    let way = to - from;
    from + way * (way.dot(point - from) / way.length_squared().max(1e-300)).clamp(0.0, 1.0)
}

/// Whether each has the ends of the other more than `margin` to its two sides.
pub fn cross(one: Segment, other: Segment, margin: f64) -> bool {
    [(one, other), (other, one)].iter().all(|&([from, to], ends)| {
        let [a, b] = ends.map(|end| (to - from).normalize().perp_dot(end - from));
        a.min(b) < -margin && a.max(b) > margin
    })
}

/// The shortest segment from one to another that it does not cross.
fn bridge(one: Segment, other: Segment) -> Segment {
    let ends = one.map(|end| [end, nearest(other, end)]).into_iter();
    let all = ends.chain(other.map(|end| [nearest(one, end), end]));
    all.min_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1]))).unwrap()
}

/// The edges that an open cell shares with no other open one, or that are fenced.
pub struct Obstacles(pub Vec<Segment>);

impl Obstacles {
    pub fn new(mesh: &Mesh, walls: &[bool], fenced: impl Fn(u32, u32) -> bool) -> Self {
        let (across, owners) = (mesh.across().unwrap(), mesh.corner_cells().unwrap());
        let at =
            |corner: usize| mesh.positions()[mesh.corners()[corner] as usize].truncate().as_dvec2();
        let mut segments = Vec::new();
        for cell in (0..mesh.cell_count() as u32).filter(|&cell| !walls[cell as usize]) {
            let corners = mesh.cells().range(cell);
            for (from, to) in corners.clone().zip(corners.clone().skip(1).chain(corners)) {
                let other = owners.get(across[from] as usize);
                if other.is_none_or(|&other| walls[other as usize] || fenced(cell, other)) {
                    segments.push([at(from), at(to)]);
                }
            }
        }
        Self(segments)
    }

    /// How near a segment comes to any.
    pub fn clearance(&self, segment: Segment) -> f64 {
        let apart = |&wall: &Segment| match bridge(wall, segment) {
            _ if cross(wall, segment, 0.0) => 0.0,
            [from, to] => from.distance(to),
        };
        self.0.iter().map(apart).fold(f64::INFINITY, f64::min)
    }

    /// Whether a disc can go between two places where it fits. It cannot just if a ring of walls,
    /// each nearer to the next than the disc is wide, has one of the places inside.
    pub fn lets_pass(&self, ends: Segment, radius: f64) -> bool {
        let middle = |wall: usize| self.0[wall][0].lerp(self.0[wall][1], 0.4142);
        let beyond = |point: DVec2| (ends[1] - ends[0]).perp_dot(point - ends[0]) > 0.0;
        let crosses = |[a, b]: Segment| {
            let [start, end] = ends.map(|end| (b - a).perp_dot(end - a) > 0.0);
            beyond(a) != beyond(b) && start != end
        };
        // Whether the way to each wall from the first of its chain crosses the segment an odd number of times.
        let mut odd: Vec<Option<bool>> = vec![None; self.0.len()];
        while let Some(first) = odd.iter().position(Option::is_none) {
            let mut waiting = vec![first];
            odd[first] = Some(false);
            while let Some(wall) = waiting.pop() {
                for other in 0..self.0.len() {
                    let [from, to] = bridge(self.0[wall], self.0[other]);
                    if from.distance(to) >= 2.0 * radius {
                        continue;
                    }
                    let way = [[middle(wall), from], [from, to], [to, middle(other)]];
                    let parity =
                        way.into_iter().fold(odd[wall].unwrap(), |odd, step| odd ^ crosses(step));
                    match odd[other].replace(parity) {
                        None => waiting.push(other),
                        Some(known) if known != parity => return false,
                        Some(_) => {}
                    }
                }
            }
        }
        true
    }
}
