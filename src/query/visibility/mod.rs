//! The visibility polygon of a point among shapes that may overlap, with no preparation.
//!
//! `search.rs` walks the trees from front to back, and skips what is hidden already. Each edge that is left
//! goes into the exact lower envelope of `horizon.rs`, and `stretches.rs` reads the result out. A rounded
//! edge goes through `capsule.rs`, and `solid.rs` deals with an eye that is on a shape or in it.
//!
//! `footprints.rs` culls eight boxes or edges at a time. `angle.rs` has the float filters, and `occluders.rs`
//! the exact predicates behind them.

mod angle;
mod capsule;
mod footprints;
mod horizon;
mod occluders;
mod search;
mod sector;
mod solid;
mod span_index;
mod stretches;

use std::f32::consts::TAU;

use glam::Vec2;

use self::horizon::{Horizon, direction};
use self::occluders::OccluderRank;
pub(crate) use self::search::Scenery;
use self::search::{BOX_SLOT, SightSearch};
use super::Stroke;
use crate::error::{Result, error};
use crate::math::aabb::Aabb;
use crate::math::input::{check_length, check_number, check_point};
use crate::math::rotation::cos_sin;

/// Where an eye stands, and where it looks: the argument of [`World::visible`](crate::World::visible).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldOfView {
    /// Where the eye is.
    pub eye: Vec2,
    /// One corner of the box to look within. The eye must be in the box, or on it.
    pub corner_a: Vec2,
    /// The opposite corner.
    pub corner_b: Vec2,
    /// The middle of the cone, in radians. A view all round starts here.
    pub heading: f32,
    /// The whole angle of the cone. 0, or a whole turn or more, means all round.
    pub spread: f32,
    /// How far a stretch may lie inside an arc, as for [`strokes`](crate::strokes).
    pub tolerance: f32,
}

impl FieldOfView {
    /// A view all round, within the box between two opposite corners.
    pub fn new(eye: impl Into<Vec2>, corner_a: impl Into<Vec2>, corner_b: impl Into<Vec2>) -> Self {
        let (eye, corner_a, corner_b) = (eye.into(), corner_a.into(), corner_b.into());
        Self { eye, corner_a, corner_b, heading: 0.0, spread: 0.0, tolerance: 0.0 }
    }

    /// This view, narrowed to `spread` radians about `heading`.
    #[must_use]
    pub fn cone(self, heading: f32, spread: f32) -> Self {
        Self { heading, spread, ..self }
    }

    /// Checks the numbers, and gives the box.
    fn check(&self) -> Result<Aabb> {
        let Self { eye, corner_a, corner_b, heading, spread, tolerance } = *self;
        check_point("view.eye", eye)?;
        check_point("view.corner_a", corner_a)?;
        check_point("view.corner_b", corner_b)?;
        check_number("view.heading", heading)?;
        check_length("view.spread", spread)?;
        check_length("view.tolerance", tolerance)?;
        let bounds = Aabb::spanning(corner_a, corner_b);
        if !bounds.meets(Aabb::at(eye)) {
            let Vec2 { x, y } = eye;
            return Err(error!(
                Argument,
                "view.eye ({x:?}, {y:?}) is outside the box of corner_a and corner_b"
            ));
        }
        Ok(bounds)
    }

    /// A horizon that is blind outside the cone.
    fn horizon(&self) -> Result<Horizon> {
        let heading = cos_sin(self.heading).as_dvec2();
        if self.spread == 0.0 || self.spread >= TAU {
            return Horizon::new(heading);
        }
        let half = cos_sin(self.spread / 2.0).as_dvec2();
        let mut horizon = Horizon::new(heading.rotate(half.with_y(-half.y)))?;
        let end = horizon.mark(&direction(heading.rotate(half))?, OccluderRank::default())?;
        horizon.blind(end, horizon.start).map(|()| horizon)
    }
}

/// Visits the stretches that an eye sees, each with its slot, or with none for the view's box. If it fails,
/// it has visited nothing.
pub(crate) fn visible(
    view: &FieldOfView,
    scenery: &Scenery<'_, '_>,
    visit: &mut dyn FnMut(Option<u32>, Stroke),
) -> Result<()> {
    let bounds = view.check()?;
    let mut search = SightSearch::new(view.horizon()?, view.eye, bounds, view.tolerance)?;
    search.run(scenery)?;
    search.horizon.each_stretch(view.eye, bounds, &mut |slot, stroke| {
        visit((slot != BOX_SLOT).then_some(slot), stroke);
    });
    Ok(())
}
