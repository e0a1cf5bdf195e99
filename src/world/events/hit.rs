//! Where the two bodies of a begin met: the time of impact of their sweeps, or else their deepest contact.

use glam::Vec2;

use super::{Event, EventKind};
use crate::error::{Result, error};
use crate::math::array::Mapped;
use crate::math::input::MAX_MAGNITUDE;
use crate::query::{Contact, Hit, contacts_placed, distance_placed};
use crate::shape::Placed;
use crate::world::World;
use crate::world::bodies::ids::BodyId;
use crate::world::filter::QueryFilter;
use crate::world::queries::cast::BodyHit;

impl World {
    /// Where `target`, which is either body of the begin `event`, was hit by the other: a point of its
    /// surface, the normal out of it, and its part. Both bodies must still be alive.
    ///
    /// For a begin that a sweep found, this is the place of the first touch, even if the bodies have
    /// moved since. Ask before the next call of [`World::events`]. For any other begin it is the deepest
    /// contact, or the nearest place, of the bodies as they stand now. It is `None` only if a shape has
    /// no points, and never a start inside.
    ///
    /// ```
    /// use graze2d::{BodyOptions, Pose, Shape, Vec2, World};
    ///
    /// let (mut world, mut events, mut fast) = (World::new()?, Vec::new(), BodyOptions::default());
    /// fast.flags.fast = true;
    /// let wall = world.create_body(&Shape::rectangle([5.0, -9.0], [6.0, 9.0]), BodyOptions::default())?;
    /// let bullet = world.create_body(&Shape::point(Vec2::ZERO), fast)?;
    /// world.set_pose(bullet, Pose::new([20.0, 0.0], 0.0))?;
    /// world.events(&mut events)?;
    /// let spark = world.event_hit(&events[0], wall)?.unwrap().hit;
    /// assert_eq!((spark.point, spark.normal), (Vec2::new(5.0, 0.0), Vec2::NEG_X));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn event_hit(&self, event: &Event, target: BodyId) -> Result<Option<BodyHit>> {
        let (view, &Event { kind, a, b, fraction, .. }) =
            (self.view(QueryFilter::default())?, event);
        let mut slots = [self.ids.slot("event.a", a)?, self.ids.slot("event.b", b)?];
        self.ids.slot("target", target)?;
        if kind != EventKind::Begin {
            return Err(error!(Argument, "event is an end, and only a begin has a hit"));
        }
        if (target == a) == (target == b) {
            return Err(error!(Argument, "target must be one of the two bodies of event"));
        }
        slots.rotate_left(usize::from(target == a));
        let mut deepest = DeepestPoint { fraction, found: None };
        if let Some(mut sweeps) = self.events.swept_begins.find([a, b], fraction) {
            sweeps.rotate_left(usize::from(target == a));
            match sweeps[0]
                .hit_on(&sweeps[1], &self.bodies, &self.index)
                .filter(|hit| !hit.started_inside)
            {
                Some(hit) => deepest.found = Some((0.0, Hit { fraction, ..hit })),
                None => {
                    let hidden = self.bodies.hidden_in_pair(&self.index, slots, u64::MAX);
                    deepest.offer_nearest([0, 1].mapped(|side| Placed {
                        hidden: hidden[side],
                        ..Placed::new(&sweeps[side].shape_at(&self.bodies, fraction))
                    }));
                }
            }
        } else if fraction == 1.0 {
            view.pair_contacts_out_of_line(slots, 0.0, &mut |contact| deepest.offer(contact));
            if deepest.found.is_none() {
                deepest.offer_nearest(view.placed_pair(slots));
            }
        } else {
            return Err(error!(Argument, "event is not among the latest events of this world"));
        }
        Ok(deepest.found.map(|(_, hit)| view.labelled((hit, (slots[1], false)))))
    }
}

/// The deepest point of some contacts, as a hit on their second shape.
struct DeepestPoint {
    fraction: f32,
    /// The depth, and the hit.
    found: Option<(f32, Hit)>,
}

impl DeepestPoint {
    fn offer(&mut self, contact: Contact) {
        for point in contact.points() {
            if self.found.is_none_or(|(depth, _)| point.depth > depth) {
                let normal = Vec2::ZERO - contact.normal;
                let hit = Hit {
                    fraction: self.fraction,
                    point: point.point + normal * (point.depth * 0.5),
                    normal,
                    part: contact.part_b,
                    started_inside: false,
                };
                self.found = Some((point.depth, hit));
            }
        }
    }

    /// Offers the contacts of two shapes, with a margin that is sure to span any gap between them.
    fn offer_nearest(&mut self, [a, b]: [Placed<'_>; 2]) {
        let gap = distance_placed(&a, &b).distance;
        if gap < f32::MAX {
            let margin = (2.0 * gap).min(16.0 * MAX_MAGNITUDE);
            let offer: &mut dyn FnMut(Contact) = &mut |contact| self.offer(contact);
            contacts_placed(&a, &b, margin, offer);
        }
    }
}
