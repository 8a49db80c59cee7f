//! What can be seen from a route's last turn through the doors that it has passed since.

use glam::DVec3;

use super::plan::Plan;

pub(super) const RIGHT: usize = 0;
pub(super) const LEFT: usize = 1;

#[derive(Debug, Clone, Copy)]
pub(super) struct Cone {
    pub apex: DVec3,
    /// The posts that bound it on the right and on the left. One at the apex bounds nothing.
    pub posts: [DVec3; 2],
}

impl Cone {
    #[inline(always)]
    pub fn new(apex: DVec3) -> Self {
        Self { apex, posts: [apex; 2] }
    }

    /// Whether the post of one side hides a point.
    #[inline(always)]
    pub fn hides(&self, plan: &Plan, side: usize, point: DVec3) -> bool {
        let left = plan.side(self.apex, self.posts[side], point);
        // Doors in one line open a cone to half a turn. Rounding may not hide their ends from it.
        (if side == LEFT { left } else { -left }) > plan.slack * plan.slack
            && !plan.same(point, self.apex)
    }

    /// Takes `post` as the bound of its side, and says so, unless it lies outside the cone.
    #[inline(always)]
    pub fn narrow(&mut self, plan: &Plan, side: usize, post: DVec3) -> bool {
        let inside = !self.hides(plan, side, post);
        if inside {
            // Two chunks round a shared vertex differently, which gives no direction.
            self.posts[side] = if plan.same(post, self.apex) { self.apex } else { post };
        }
        inside
    }

    /// Goes on from the door `entry` through the next, and returns how far the apex moved. It
    /// forgets the posts of the doors in between, so that is a close guess, which the corridor makes exact.
    #[inline(always)]
    pub fn pass(&mut self, plan: &Plan, entry: [DVec3; 2], exit: [DVec3; 2]) -> f64 {
        let mut moved = 0.0;
        for _ in 0..2 {
            let post = if self.hides(plan, RIGHT, exit[LEFT]) {
                self.posts[RIGHT]
            } else if self.hides(plan, LEFT, exit[RIGHT]) {
                self.posts[LEFT]
            } else {
                break;
            };
            moved += plan.distance(self.apex, post);
            *self = Self::new(post);
            self.narrow(plan, RIGHT, entry[RIGHT]);
            self.narrow(plan, LEFT, entry[LEFT]);
        }
        self.narrow(plan, RIGHT, exit[RIGHT]);
        self.narrow(plan, LEFT, exit[LEFT]);
        moved
    }

    /// The last turn on the way to a point, and how far it is from the apex.
    #[inline(always)]
    pub fn turn_toward(&self, plan: &Plan, point: DVec3) -> (DVec3, f64) {
        let side = usize::from(!self.hides(plan, RIGHT, point));
        match side == RIGHT || self.hides(plan, LEFT, point) {
            true => (self.posts[side], plan.distance(self.apex, self.posts[side])),
            false => (self.apex, 0.0),
        }
    }
}
