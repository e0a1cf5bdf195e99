//! The contacts of a world, and its pairs within a margin.

use super::contact::graze_contact;
use super::filter::{graze_filter, read_filter, read_view};
use super::ids::{graze_body, graze_world};
use super::status::graze_status;
use super::support::memory::{ListOut, Strided};
use super::support::world_guard::{change, query};
use super::world::graze_pair;
use crate::math::array::Mapped;
use crate::world::{BodyContact, BodyId};

/// A place where two bodies push on each other.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_body_contact {
    /// The body that is the contact's first shape.
    pub a: graze_body,
    /// The body that is its second shape.
    pub b: graze_body,
    /// The user value of `a`.
    pub user_a: u64,
    /// The user value of `b`.
    pub user_b: u64,
    /// The contact, whose normal points from `a` to `b`.
    pub contact: graze_contact,
}

impl From<BodyContact> for graze_body_contact {
    #[inline(always)]
    fn from(BodyContact { a, b, user_a, user_b, contact }: BodyContact) -> Self {
        Self { a: a.to_bits(), b: b.to_bits(), user_a, user_b, contact: contact.into() }
    }
}

/// Lists what graze_contacts gives for every pair, in the order of graze_world_pairs. With a `margin`
/// above 0, it covers every two bodies that can pair and are no farther apart than that, even with
/// GRAZE_WORLD_SKIP_TOUCHING. Bodies with GRAZE_BODY_GROUND act as one solid, without seams.
///
/// The world keeps the list. While the margin stays the same, a call computes only the pairs with a
/// body that has changed, so it is cheap to count first. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_contacts(
    world: graze_world,
    margin: f32,
    contacts: *mut graze_body_contact,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    graze_world_contacts_filtered(world, margin, std::ptr::null(), contacts, capacity, total)
}

/// Lists what graze_world_contacts would if the world had only the bodies that pass `filter`, which may be
/// null. GRAZE_FILTER_SKIP_TOUCHING counts only with a `margin` of 0. The world keeps one list, so a call
/// with another margin or filter than the last computes every pair. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_contacts_filtered(
    world: graze_world,
    margin: f32,
    filter: *const graze_filter,
    contacts: *mut graze_body_contact,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    change(world, |world| {
        let mut list = ListOut::new("contacts", contacts, capacity, total)?;
        world.contact_runs(margin, read_filter(filter)?)?.for_each(|run| list.extend(run));
        list.finish()
    })
}

/// Lists every two bodies that pass `filter`, can pair (see graze_pair), and are no farther apart than
/// `margin`, in the order of graze_world_pairs. The list and each relation are exact. `filter` may be
/// null. Pairs that only touch are left out only if `margin` is 0, and the world or the filter skips
/// them. The world keeps the list, as it does that of graze_world_contacts. Needs the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_pairs_within(
    world: graze_world,
    margin: f32,
    filter: *const graze_filter,
    pairs: *mut graze_pair,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    change(world, |world| {
        let mut list = ListOut::new("pairs", pairs, capacity, total)?;
        list.extend(world.pairs_within(margin, read_filter(filter)?)?);
        list.finish()
    })
}

/// Lists what graze_world_contacts_filtered gives for `count` pairs of yours, in your order. Pair i is
/// `a[i]` and `b[i]`, and its normals point from the first to the second. Strides are in bytes, 0 for
/// packed, so both lists may lie inside an array of graze_pair. Two bodies that cannot pair have no
/// contacts, and a pair that names one body twice is an error.
///
/// This is a query, so several threads can each take a slice of the list from graze_world_pairs_within.
/// Each call computes its contacts anew, and allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_query_contacts(
    world: graze_world,
    a: *const graze_body,
    a_stride: u32,
    b: *const graze_body,
    b_stride: u32,
    count: u32,
    margin: f32,
    filter: *const graze_filter,
    contacts: *mut graze_body_contact,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    query(world, |world| {
        let mut list = ListOut::new("contacts", contacts, capacity, total)?;
        let sides =
            [Strided::new("a", a, a_stride, count)?, Strided::new("b", b, b_stride, count)?];
        let pair = |item| sides.mapped(|side| BodyId::from_bits(side.get(item)));
        let view = read_view(world, filter)?;
        view.listed_contacts(count as usize, &pair, margin, &mut |contact| list.push(contact))?;
        list.finish()
    })
}
