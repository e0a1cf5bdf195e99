//! What an eye sees among the bodies of a world.

use super::{QueryFilter, WorldView};
use crate::error::Result;
use crate::query::{FieldOfView, Scenery, Stroke, visible};
use crate::world::World;
use crate::world::bodies::ids::BodyId;

/// A stretch of surface that an eye sees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// The body, or none for a side of the view's box.
    pub body: Option<BodyId>,
    /// The body's user value; 0 for the view's box.
    pub user: u64,
    /// The stretch, which turns from +x toward +y about the eye as it runs from `a` to `b`.
    pub stroke: Stroke,
}

impl WorldView<'_> {
    pub fn visible(&self, view: &FieldOfView, visit: &mut dyn FnMut(Sighting)) -> Result<()> {
        let shape = &|slot| self.shows(slot).then(|| self.placed(slot));
        let scenery = Scenery { tree: self.tree, layers: self.accepts, shape };
        visible(view, &scenery, &mut |slot, stroke| {
            let (body, user) = slot.map(|slot| self.identity(slot)).unzip();
            visit(Sighting { body, user: user.unwrap_or(0), stroke });
        })
    }
}

impl World {
    /// Calls `visit` with each stretch of surface that an eye sees, in rising angle from the start of its
    /// cone. The triangles from the eye to the stretches cover just what is seen.
    ///
    /// Nothing is seen through a seam. An eye on a surface sees the open side, and an eye inside the solid
    /// sees nothing. Most of what is hidden is skipped, and the call allocates.
    ///
    /// ```
    /// use graze2d::{BodyOptions, FieldOfView, QueryFilter, Shape, World};
    ///
    /// let mut world = World::new()?;
    /// let wall = world.create_body(&Shape::rectangle([4.0, -2.0], [5.0, 2.0]), BodyOptions::default())?;
    /// world.create_body(&Shape::circle([8.0, 0.0], 1.0), BodyOptions::default())?;
    ///
    /// let view = FieldOfView::new([0.0, 0.0], [-10.0, -10.0], [10.0, 10.0]).cone(0.0, 2.0);
    /// let mut seen = Vec::new();
    /// world.visible(&view, QueryFilter::default(), |sighting| seen.extend(sighting.body))?;
    /// assert_eq!(seen, [wall]);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn visible(
        &self,
        view: &FieldOfView,
        filter: QueryFilter,
        mut visit: impl FnMut(Sighting),
    ) -> Result<()> {
        self.view(filter)?.visible(view, &mut visit)
    }
}
