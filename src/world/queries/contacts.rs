//! The contacts of all pairs of a world.

use std::ops::ControlFlow::Continue;

use super::ranking::{Ranked, Ranking, Store};
use super::{QueryFilter, WorldView};
use crate::error::Result;
use crate::math::input::check_length;
use crate::math::packed_aabb::PackedAabb;
use crate::query::{Contact, contacts_placed};
use crate::world::World;
use crate::world::bodies::Bodies;
use crate::world::bodies::ids::{BodyId, Ids};

/// A place where two bodies push on each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyContact {
    /// The contact's first shape.
    pub a: BodyId,
    /// Its second.
    pub b: BodyId,
    /// The user value of `a`.
    pub user_a: u64,
    /// The user value of `b`.
    pub user_b: u64,
    /// Its normal points from `a` to `b`.
    pub contact: Contact,
}

impl World {
    /// Calls `found` for each of the [`contacts`](crate::contacts) of every pair, in the order of
    /// [`World::pairs`].
    ///
    /// A `margin` above 0 takes in every two bodies that the layers admit and that are no farther
    /// apart than that, even in a world that skips touching pairs.
    pub fn contacts(&mut self, margin: f32, mut found: impl FnMut(BodyContact)) -> Result<()> {
        check_length("margin", margin)?;
        if margin == 0.0 {
            for pair in self
                .poison
                .guard("world", || self.pairs.current(&mut self.bodies, &mut self.index))?
            {
                report(&self.ids, &self.bodies, pair.slots(), margin, &mut found);
            }
            return Ok(());
        }
        let view = self.view(QueryFilter::default())?;
        for a in self.index.slots() {
            view.each_later_within(a, margin, |b| {
                report(&self.ids, &self.bodies, [a, b], margin, &mut found);
            });
        }
        Ok(())
    }
}

fn report(
    ids: &Ids,
    bodies: &Bodies,
    [first, second]: [u32; 2],
    margin: f32,
    found: &mut impl FnMut(BodyContact),
) {
    contacts_placed(&bodies.placed(first), &bodies.placed(second), margin, |contact| {
        let (a, b) = (ids.label(first), ids.label(second));
        found(BodyContact { a: a.id, b: b.id, user_a: a.user, user_b: b.user, contact });
    });
}

impl WorldView<'_> {
    /// Visits, in order, at least the later slots whose bodies could pair with the one in `slot` and
    /// are within `margin` of it.
    fn each_later_within(&self, slot: u32, margin: f32, mut visit: impl FnMut(u32)) {
        let (view, bodies) = (self.asked_by(slot), &self.world.bodies);
        let reach = (bodies.state(slot).bounds().padded() + PackedAabb::splat(margin)).padded();
        let mut last = slot;
        loop {
            let mut page = Page { slots: [0; PAGE], length: 0 };
            let mut ranking = Ranking::new(&mut page, PAGE);
            let _ = self.tree.each_meeting(reach.into(), self.accepts, |others| {
                let is_near = |other| bodies.state(other).bounds().meets(reach);
                for &other in others {
                    if other > last && is_near(other) && view.shows(other) {
                        ranking.offer(move || other);
                    }
                }
                Continue(())
            });
            let total = ranking.finish();
            page.entries().iter().for_each(|&other| visit(other));
            if total <= PAGE {
                return;
            }
            last = page.slots[PAGE - 1];
        }
    }
}

/// A body with more neighbours than this is searched for again, so that nothing is allocated.
const PAGE: usize = 128;

/// The next slots of a body's neighbours, on the stack.
struct Page {
    slots: [u32; PAGE],
    length: usize,
}

impl Ranked for u32 {
    #[inline]
    fn rank(&self) -> u64 {
        (*self).into()
    }
}

impl Store for Page {
    type Item = u32;
    type Entry = u32;

    #[inline]
    fn append(&mut self, slot: u32) -> bool {
        let Some(place) = self.slots.get_mut(self.length) else { return false };
        (*place, self.length) = (slot, self.length + 1);
        true
    }

    #[inline]
    fn entries(&mut self) -> &mut [u32] {
        &mut self.slots[..self.length]
    }
}
