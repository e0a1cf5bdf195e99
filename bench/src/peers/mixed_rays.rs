//! Closest-hit rays among moving and turning capsules, boxes and polygons, with a peer's tree.

use std::time::Duration;

use super::tracker::Tracker;
use super::{Tree, list_bytes};
use crate::harness::{Entrant, Finding, Player, Settings, timed};
use crate::scenes::crowd::Crowd;
use crate::scenes::mixed_rays::{MixedRays, capsule};
use crate::scenes::{Aabb, Form, Vec2};

/// A tree whose library also casts a ray at each kind of body.
pub trait MixedTree: Tree {
    type Shapes;

    fn shapes(crowd: &Crowd) -> Self::Shapes;

    /// The fraction of `motion` at which a ray first hits a body.
    fn cast_mixed(
        &self,
        origin: Vec2,
        motion: Vec2,
        bodies: &[TurnedBody],
        shapes: &Self::Shapes,
    ) -> Option<f32>;
}

#[derive(Clone, Copy)]
pub struct TurnedBody {
    pub form: Form,
    position: Vec2,
    /// The cosine and the sine of its angle.
    turn: Vec2,
}

impl TurnedBody {
    /// The origin and the motion of a ray in the body's frame.
    pub fn local_ray(&self, origin: Vec2, motion: Vec2) -> [Vec2; 2] {
        let back = self.turn.with_y(-self.turn.y);
        [back.rotate(origin - self.position), back.rotate(motion)]
    }

    fn bounds(&self, crowd: &Crowd) -> Aabb {
        let reach = self.turn.abs();
        match self.form {
            Form::Circle { radius } => {
                let (end, radius) = capsule(radius);
                Aabb::about(self.position, reach * end.x + radius)
            }
            Form::Box { half } => {
                Aabb::about(self.position, reach * half.x + Vec2::new(reach.y, reach.x) * half.y)
            }
            Form::Polygon { outline } => Aabb::around(
                crowd.outlines[outline as usize]
                    .iter()
                    .map(|&at| self.turn.rotate(at) + self.position),
            ),
        }
    }
}

pub fn entrant<T: MixedTree>() -> Entrant<MixedRays> {
    Entrant::new(T::NAME, T::KNOBS, MixedCaster::<T>::new).with_presets(T::PRESETS)
}

struct MixedCaster<T: MixedTree> {
    bodies: Vec<TurnedBody>,
    shapes: T::Shapes,
    tight: Vec<Aabb>,
    tracker: Tracker<T>,
    travels: Vec<Option<f32>>,
}

fn place(crowd: &Crowd, bodies: &mut Vec<TurnedBody>, tight: &mut Vec<Aabb>) {
    bodies.clear();
    bodies.extend(crowd.forms.iter().zip(&crowd.poses).map(|(&form, pose)| TurnedBody {
        form,
        position: pose.position,
        turn: Vec2::from_angle(pose.angle),
    }));
    tight.clear();
    tight.extend(bodies.iter().map(|body| body.bounds(crowd)));
}

impl<T: MixedTree> MixedCaster<T> {
    fn new(MixedRays(rays): &MixedRays, settings: &Settings) -> Self {
        let (mut bodies, mut tight) = (Vec::new(), Vec::new());
        place(&rays.crowd, &mut bodies, &mut tight);
        let tracker = Tracker::new(&rays.crowd.sizes, &tight, settings);
        Self { bodies, shapes: T::shapes(&rays.crowd), tight, tracker, travels: Vec::new() }
    }
}

impl<T: MixedTree> Player<MixedRays> for MixedCaster<T> {
    fn play(&mut self, MixedRays(rays): &MixedRays) -> Duration {
        self.travels.clear();
        timed(|| {
            place(&rays.crowd, &mut self.bodies, &mut self.tight);
            self.tracker.follow(&rays.crowd.sizes, &rays.crowd.replaced, &self.tight);
            self.travels.extend(rays.origins.iter().zip(&rays.motions).map(
                |(&origin, &motion)| {
                    Some(
                        self.tracker.tree.cast_mixed(origin, motion, &self.bodies, &self.shapes)?
                            * rays.length(),
                    )
                },
            ));
        })
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.travels.iter().copied())
    }

    fn caller_bytes(&self) -> usize {
        list_bytes(&self.travels)
    }
}
