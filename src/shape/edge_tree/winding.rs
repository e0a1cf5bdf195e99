//! Which side of an outline's edges is solid, for outlines where that is the same side all along.

use std::cmp::Ordering::{Equal, Greater};

use glam::Vec2;

use crate::math::exact::predicates::Segment;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Winding {
    /// With y up.
    pub solid_is_left: bool,
    /// Whether the outline is one ring that never touches itself.
    pub is_simple_ring: bool,
    /// Whether any edge may go straight on from another.
    pub may_run_on: bool,
}

impl Winding {
    /// The winding of any number of chains, which may touch each other.
    pub fn of_chains(solid_is_left: bool, may_run_on: bool) -> Self {
        Self { solid_is_left, is_simple_ring: false, may_run_on }
    }

    /// The winding of a ring that never touches itself. Its leftmost corner is convex, and so turns toward
    /// the solid.
    pub fn of_simple_ring(corners: impl Iterator<Item = Vec2> + Clone) -> Option<Self> {
        let round = corners.clone().cycle();
        let joints = corners.zip(round.clone().skip(1)).zip(round.skip(2));
        let turn = |((before, corner), after)| {
            Segment::local(before, corner).turn(&Segment::local(corner, after))
        };
        let place = |&((_, corner), _): &((Vec2, Vec2), Vec2)| corner.to_array();
        let leftmost = joints
            .clone()
            .reduce(|best, next| if place(&next) < place(&best) { next } else { best })?;
        let may_run_on = joints.map(turn).any(|turn| turn == Equal);
        Some(Self { solid_is_left: turn(leftmost) == Greater, is_simple_ring: true, may_run_on })
    }
}
