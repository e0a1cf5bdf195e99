//! The outlines of the bodies in a view, for debug drawing.

use std::ops::ControlFlow::Continue;

use glam::Vec2;

use super::{QueryFilter, WorldView};
use crate::error::Result;
use crate::math::aabb::Aabb;
use crate::math::input::{check_length, check_point};
use crate::math::simd::dispatch::set_lanes;
use crate::query::{Stroke, strokes_placed};
use crate::world::World;
use crate::world::bodies::ids::BodyId;

/// How many consecutive slots one search of the tree covers. A bit set on the stack puts them in order.
const WINDOW: u32 = 1 << 16;

/// A line segment of a body's outline.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyStroke {
    /// The body.
    pub body: BodyId,
    /// Its user value.
    pub user: u64,
    /// The segment.
    pub stroke: Stroke,
}

impl WorldView<'_> {
    pub fn strokes(
        &self,
        corner_a: Vec2,
        corner_b: Vec2,
        tolerance: f32,
        mut draw: impl FnMut(BodyStroke),
    ) -> Result<()> {
        check_point("corner_a", corner_a)?;
        check_point("corner_b", corner_b)?;
        check_length("tolerance", tolerance)?;
        let view = Aabb::spanning(corner_a, corner_b);
        self.each_in_order(view, |slot| {
            let (label, shape) = (self.world.ids.label(slot), self.placed(slot));
            strokes_placed(&shape, view, tolerance, &mut |stroke| {
                draw(BodyStroke { body: label.id, user: label.user, stroke });
            });
        });
        Ok(())
    }

    /// Visits the bodies whose boxes meet `view`, by slot.
    fn each_in_order(&self, view: Aabb, mut visit: impl FnMut(u32)) {
        let mut next = Some(0);
        while let Some(first) = next.take() {
            let mut found = [0u64; WINDOW as usize / 64];
            let _ = self.tree.each_meeting(view, self.accepts, |slots| {
                for &slot in slots {
                    let bounds = self.world.bodies.state(slot).bounds();
                    if slot >= first && bounds.meets(view.into()) && self.shows(slot) {
                        match found.get_mut((slot - first) as usize / 64) {
                            Some(word) => *word |= 1 << ((slot - first) % 64),
                            None => next = Some(slot.min(next.unwrap_or(slot))),
                        }
                    }
                }
                Continue(())
            });
            for (base, &word) in (first..).step_by(64).zip(&found) {
                set_lanes(word).for_each(|bit| visit(base + bit as u32));
            }
        }
    }
}

impl World {
    /// [`strokes`](crate::strokes) for every body, but only those whose bounding boxes meet the box
    /// between two opposite corners. The rest of a large geometry costs nothing.
    ///
    /// The order of bodies depends only on the sequence of creations and destructions.
    pub fn strokes(
        &self,
        corner_a: impl Into<Vec2>,
        corner_b: impl Into<Vec2>,
        tolerance: f32,
        filter: QueryFilter,
        draw: impl FnMut(BodyStroke),
    ) -> Result<()> {
        self.view(filter)?.strokes(corner_a.into(), corner_b.into(), tolerance, draw)
    }
}
