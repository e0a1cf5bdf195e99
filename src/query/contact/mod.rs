//! Contacts for a physics solver: normals, points, depths and ids.

pub(super) mod batch;
pub(super) mod concave;
pub(super) mod convex;
pub(super) mod corner;
pub(super) mod escape;
pub(super) mod face;

use glam::Vec2;

use crate::error::Result;
use crate::math::input::check_length;
use crate::math::relation::Relation;
use crate::shape::{Placed, Shape};

/// One point of a [`Contact`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// Midway between the two surfaces.
    pub point: Vec2,
    /// How far the surfaces have passed each other along the normal; negative across a gap.
    pub depth: f32,
    /// With the contact's parts, names this point for as long as the same features meet.
    pub id: u32,
}

/// A place where two shapes push on each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// Of length 1, from the first shape to the second.
    pub normal: Vec2,
    /// The first shape's edge, child or tile, as the caller numbered it.
    pub part_a: u32,
    /// The same for the second shape.
    pub part_b: u32,
    /// A point that is not in use is all zero.
    pub(crate) points: [ContactPoint; 2],
    pub(crate) point_count: u32,
}

impl Contact {
    /// One point or two.
    #[inline]
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..self.point_count as usize]
    }
}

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

/// `margin` has passed `check_length`.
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
        _ => concave::contacts(a, b, margin, &mut found),
    }
}

/// Keeps a measured depth from contradicting the relation or the margin. `meets` marks a point at
/// which the shapes have that relation, whatever was measured there.
#[inline]
fn consistent_depth(depth: f32, meets: bool, relation: Relation, margin: f32) -> f32 {
    let (least, most) = match relation {
        Relation::Overlapping => (f32::MIN_POSITIVE, f32::MAX),
        Relation::Touching => (0.0, 0.0),
        Relation::Apart => (-margin, -f32::MIN_POSITIVE),
    };
    depth.min(most).max(if meets { least } else { 0.0 - margin })
}
