//! What an eye sees in a world.

use super::filter::{graze_filter, read_view};
use super::ids::graze_world;
use super::shape::graze_vec2;
use super::status::graze_status;
use super::stroke::graze_stroke;
use super::support::memory::{ListOut, check_flags, read, read_options};
use super::support::world_guard::query;
use crate::error::Result;
use crate::query::FieldOfView;
use crate::world::Sighting;

/// Where an eye stands, and where it looks.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct graze_view {
    /// Set this to sizeof(graze_view).
    pub size: u32,
    /// Must be 0.
    pub flags: u32,
    /// Where the eye is.
    pub eye: graze_vec2,
    /// One corner of the box to look within. The eye must be in the box, or on it.
    pub corner_a: graze_vec2,
    /// The opposite corner.
    pub corner_b: graze_vec2,
    /// The middle of the cone, in radians. A view all round starts here.
    pub heading: f32,
    /// The whole angle of the cone, which must not be negative. 0, or a whole turn or more, means all round.
    pub spread: f32,
    /// How closely the stretches follow an arc, as for graze_shape_strokes.
    pub tolerance: f32,
}

const FIRST_VIEW_SIZE: usize = 44;

unsafe fn read_field_of_view(view: *const graze_view) -> Result<FieldOfView> {
    // Unlike a struct of options, a view has no default for null to stand for.
    read("view", view.cast::<u32>())?;
    let graze_view { flags, eye, corner_a, corner_b, heading, spread, tolerance, .. } =
        read_options("view", view, FIRST_VIEW_SIZE)?;
    check_flags("view.flags", flags, 0)?;
    Ok(FieldOfView { tolerance, ..FieldOfView::new(eye, corner_a, corner_b).cone(heading, spread) })
}

impl From<Sighting> for graze_stroke {
    fn from(Sighting { body, user, stroke }: Sighting) -> Self {
        Self { body: body.map_or(0, |body| body.to_bits()), user, ..stroke.into() }
    }
}

/// Lists the stretches of surface that an eye sees among the bodies: the visibility polygon, for a
/// light or a field of view. The triangles from the eye to the stretches cover just what is seen, and
/// each stretch names its body and part.
///
/// Each stretch turns from +x toward +y about the eye as it runs from `a` to `b`. They come in rising
/// angle from `heading - spread / 2`, or from `heading` in a view all round, and a stretch is cut at
/// that start. Where no body is in the way, the eye sees the view's own box. Those stretches have body
/// 0, and the side of the box as their part. Edges that are seen edge-on, points and the sides of the
/// cone are not listed.
///
/// Nothing is seen through a seam, or through a point where two shapes meet. An eye on a surface sees
/// the open side, and on a zero-width edge both sides. An eye strictly inside the union of the solids
/// sees nothing, so let the filter skip the body that looks. One-way bodies are opaque, and
/// GRAZE_FILTER_SKIP_TOUCHING has no effect.
///
/// Most of what is hidden is skipped without a look at its edges. The call allocates. `filter` may be
/// null. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_visible(
    world: graze_world,
    view: *const graze_view,
    filter: *const graze_filter,
    out: *mut graze_stroke,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    query(world, |world| {
        let mut list = ListOut::new("out", out, capacity, total)?;
        let view = read_field_of_view(view)?;
        read_view(world, filter)?.visible(&view, &mut |sighting| list.push(sighting))?;
        list.finish()
    })
}
