//! Checks the pairs of a row in which no peer takes part. It is not timed.

use std::time::Duration;

use crate::harness::{Entrant, Finding, Player};
use crate::scenes::crowd::Crowd;
use crate::scenes::{Aabb, Vec2};

pub const NAME: &str = "brute-force";

/// For crowds of boxes that are all turned alike.
pub fn entrant() -> Entrant<Crowd> {
    Entrant::new(NAME, &[], |crowd: &Crowd, _| Checker {
        boxes: Vec::new(),
        sociable: crowd.sociable,
    })
}

struct Checker {
    /// As seen along the bodies' common axes.
    boxes: Vec<Aabb>,
    sociable: usize,
}

impl Player<Crowd> for Checker {
    fn play(&mut self, crowd: &Crowd) -> Duration {
        let unturn = Vec2::from_angle(-crowd.poses[0].angle);
        let bounds =
            |body: usize| Aabb::about(unturn.rotate(crowd.poses[body].position), crowd.half(body));
        self.boxes = (0..crowd.len()).map(bounds).collect();
        Duration::ZERO
    }

    fn findings(&self) -> Vec<Finding> {
        let pairs = (0..self.sociable).flat_map(|a| (a + 1..self.boxes.len()).map(move |b| [a, b]));
        let meeting = pairs.filter(|&[a, b]| self.boxes[a].meets(&self.boxes[b]));
        meeting.map(|pair| Finding::yes(pair.map(|body| body as u32))).collect()
    }
}
