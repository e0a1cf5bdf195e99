//! Bodies that take turns: each one moves or appears, then looks at what is around it.

use std::ops::Range;

use super::crowd::Crowd;
use super::referee::Figure;
use super::{Aabb, Form, Pose, Vec2, crowds};
use crate::harness::Scene;

/// The half-extents of the box that a body looks at.
const SIGHT: Vec2 = Vec2::ONE;

#[derive(Clone)]
pub struct Turns {
    pub crowd: Crowd,
    /// Whether a turn creates its body, in a world that starts empty. Otherwise it moves it.
    pub spawning: bool,
    /// The bodies whose turn it is in this frame.
    pub bodies: Range<usize>,
    per_frame: usize,
    /// Where the bodies stand until their turn.
    before: Vec<Pose>,
}

impl Turns {
    pub fn moving(n: usize) -> Self {
        Self { spawning: false, bodies: 0..n, ..Self::spawning(n, n) }
    }

    pub fn spawning(n: usize, per_frame: usize) -> Self {
        let crowd = crowds::swarm(n);
        Self { before: crowd.poses.clone(), crowd, spawning: true, bodies: 0..0, per_frame }
    }

    pub fn sight(&self, body: usize) -> Aabb {
        Aabb::about(self.crowd.poses[body].position, SIGHT)
    }
}

impl Scene for Turns {
    fn advance(&mut self) {
        if self.spawning {
            self.bodies = self.bodies.end..self.bodies.end + self.per_frame;
        } else {
            self.before.clone_from(&self.crowd.poses);
            self.crowd.advance();
        }
    }

    fn excuses(&self, key: [u32; 2], _: [Option<f32>; 2]) -> bool {
        let [looker, seen] = key.map(|body| body as usize);
        let poses = if seen <= looker { &self.crowd.poses } else { &self.before };
        let sight = Figure::new(Form::Box { half: SIGHT }, &[], self.crowd.poses[looker]);
        sight.grazes(&self.crowd.figure(seen, poses[seen]), self.crowd.slack)
    }
}
