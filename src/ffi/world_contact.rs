//! The contacts of all pairs of a world.

use super::contact::graze_contact;
use super::ids::{graze_body, graze_world};
use super::status::graze_status;
use super::support::memory::ListOut;
use super::support::world_guard::change;
use crate::world::BodyContact;

/// A place where two bodies push on each other.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_body_contact {
    /// The contact's first shape.
    pub a: graze_body,
    /// Its second.
    pub b: graze_body,
    /// The user value of `a`.
    pub user_a: u64,
    /// The user value of `b`.
    pub user_b: u64,
    /// Its normal points from `a` to `b`.
    pub contact: graze_contact,
}

impl From<BodyContact> for graze_body_contact {
    #[inline(always)]
    fn from(BodyContact { a, b, user_a, user_b, contact }: BodyContact) -> Self {
        Self { a: a.to_bits(), b: b.to_bits(), user_a, user_b, contact: contact.into() }
    }
}

/// Lists what graze_contacts gives for every pair, in the order of graze_world_pairs. A `margin` above 0
/// takes in every two bodies that the layers admit and that are no farther apart than that, even with
/// GRAZE_WORLD_SKIP_TOUCHING.
///
/// Each call computes the contacts anew, so keep a large buffer instead of counting first. Needs the
/// world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_contacts(
    world: graze_world,
    margin: f32,
    contacts: *mut graze_body_contact,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    change(world, |world| {
        let mut list = ListOut::new("contacts", contacts, capacity, total)?;
        world.contacts(margin, |contact| list.push(contact))?;
        list.finish()
    })
}
