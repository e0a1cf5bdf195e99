//! Contacts for a physics solver.

use super::shape::{graze_shape, graze_vec2};
use super::status::graze_status;
use super::support::memory::ListOut;
use super::support::pair_reader::{PairQuery, ask};
use crate::error::Result;
use crate::math::input::check_length;
use crate::query::{Contact, ContactPoint, contacts_placed};
use crate::shape::Placed;

/// One point of a graze_contact.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_contact_point {
    /// Midway between the two surfaces, and no farther from either shape than the depth or the gap.
    pub point: graze_vec2,
    /// How far the surfaces have passed each other along the normal; negative across a gap.
    pub depth: f32,
    /// Names this point for as long as the same features meet, so that a solver can carry its impulse
    /// over to the next frame (warm starting). No other point of the two shapes has the same id, and it
    /// stays the same along a flat floor of many tiles or edges, although the part changes.
    pub id: u32,
}

/// A place where two shapes push on each other: a contact manifold, for a physics solver.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct graze_contact {
    /// The unit normal, which points from the first shape to the second.
    pub normal: graze_vec2,
    /// The part of the first shape that the contact is on.
    pub part_a: u32,
    /// The part of the second shape that the contact is on.
    pub part_b: u32,
    /// How many of `points` are in use: 1 or 2.
    pub point_count: u32,
    /// Reserved: 0.
    pub reserved: u32,
    /// The points. One that is not in use is all zero.
    pub points: [graze_contact_point; 2],
}

impl From<ContactPoint> for graze_contact_point {
    #[inline(always)]
    fn from(ContactPoint { point, depth, id }: ContactPoint) -> Self {
        Self { point: point.into(), depth, id }
    }
}

impl From<Contact> for graze_contact {
    #[inline(always)]
    fn from(Contact { normal, part_a, part_b, points, point_count }: Contact) -> Self {
        let points = [points[0].into(), points[1].into()];
        Self { normal: normal.into(), part_a, part_b, point_count, reserved: 0, points }
    }
}

/// Lists the contacts of two shapes of any kinds, for a physics solver. There is a contact exactly when
/// the shapes are no farther apart than `margin`, which must not be negative, and a positive depth
/// exactly when they overlap. This allocates nothing.
///
/// Two convex shapes have one contact. Others may have several, but none from an edge with solid on
/// both sides, and a flat face gives only its own normal. A shape wholly inside the other gets a
/// contact that leads out.
///
/// In a shallow overlap no depth is more than twice the length of the push-out, and moving the shapes
/// as the contacts ask, a few times over, ends the overlap. A shape that is wedged between opposed
/// faces, and a thin tip, may be exceptions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_contacts(
    a: *const graze_shape,
    b: *const graze_shape,
    margin: f32,
    contacts: *mut graze_contact,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    ask(a, b, &Contacts { margin, contacts, capacity, total })
}

struct Contacts {
    margin: f32,
    contacts: *mut graze_contact,
    capacity: u32,
    total: *mut u32,
}

impl PairQuery for &Contacts {
    const NAMES: [&'static str; 2] = ["a", "b"];

    #[inline(always)]
    unsafe fn run(self, a: &Placed<'_>, b: &Placed<'_>) -> Result<graze_status> {
        let mut list = ListOut::new("contacts", self.contacts, self.capacity, self.total)?;
        check_length("margin", self.margin)?;
        contacts_placed(a, b, self.margin, |contact| list.push(contact));
        list.finish()
    }
}
