//! Contact manifolds for a physics solver: normals, points, depths and feature ids. `convex.rs`
//! handles two convex shapes, and `concave/` all other pairs.

mod concave;
mod convex;
mod output;

pub(crate) use concave::solid::Ground;
pub use output::{Contact, ContactPoint};

use crate::error::Result;
use crate::math::input::check_length;
use crate::shape::{Placed, Shape};

/// Calls `found` for each contact between two shapes that are no farther apart than `margin`.
///
/// Two convex shapes have one contact; others may have several. There is a contact exactly when the
/// shapes are within `margin`, and a positive depth exactly when they overlap. Nothing is allocated.
///
/// ```
/// use graze2d::{Shape, Vec2, contacts};
///
/// let floor = Shape::rectangle([-9.0, -1.0], [9.0, 0.0]);
/// let chest = Shape::rectangle([0.0, -0.25], [2.0, 1.0]);
/// let mut list = Vec::new();
/// contacts(&floor, &chest, 0.0, |contact| list.push(contact))?;
/// assert_eq!(list[0].normal, Vec2::Y);
/// assert!(list[0].points().iter().map(|point| point.depth).eq([0.25, 0.25]));
/// # Ok::<(), graze2d::Error>(())
/// ```
#[inline(always)]
pub fn contacts(
    a: &Shape<'_>,
    b: &Shape<'_>,
    margin: f32,
    found: impl FnMut(Contact),
) -> Result<()> {
    let (a, b) = Placed::pair(["a", "b"], a, b)?;
    check_length("margin", margin)?;
    contacts_placed(&a, &b, margin, found);
    Ok(())
}

/// [`contacts`] for shapes and a margin that are already checked.
#[inline(always)]
pub(crate) fn contacts_placed(
    a: &Placed<'_>,
    b: &Placed<'_>,
    margin: f32,
    mut found: impl FnMut(Contact),
) {
    match (a.piece(), b.piece()) {
        (Some(first), Some(second)) => {
            if let Some(contact) = convex::contact((a, &first), (b, &second), margin) {
                found(contact);
            }
        }
        _ => concave::contacts([a, b], [None; 2], margin, &mut found),
    }
}

/// [`contacts_placed`] of shapes that may each be one body of a ground, whose seams yield no contacts.
/// Only the points that lie on these two bodies are reported.
pub(crate) fn contacts_in_ground(
    shapes: [&Placed<'_>; 2],
    grounds: [Option<Ground<'_>>; 2],
    margin: f32,
    mut found: &mut dyn FnMut(Contact),
) {
    concave::contacts(shapes, grounds, margin, &mut found);
}
