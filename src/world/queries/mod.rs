//! Spatial queries on the BVH of a world. Any number of threads may run them at once.
//!
//! The tree only rules bodies out. Each answer comes from the functions of two shapes, and ties go by
//! slot, so no result depends on the tree.

pub(super) mod cast;
pub(super) mod contacts;
pub(super) mod debug_draw;
mod ground;
pub(super) mod nearby;
pub(super) mod nearest;
pub(super) mod overlap;
pub(super) mod path;
pub(super) mod ranking;
pub(super) mod ray_packets;
mod shape_packets;
mod slender;
pub(super) mod visibility;

use super::World;
use super::filter::QueryFilter;
use crate::broad::{Bvh, LayerFilter, LowerBound};
use crate::error::Result;

const NO_SLOT: u32 = u32::MAX;

/// The bodies of a world that pass a filter.
#[derive(Clone, Copy)]
pub(crate) struct WorldView<'w> {
    world: &'w World,
    tree: &'w Bvh,
    /// A bit for each layer that is not ignored.
    accepts: u64,
    /// The slot to leave out, or [`NO_SLOT`].
    skip: u32,
    skip_touching: bool,
    /// The group to leave out, or 0.
    skip_group: u64,
    /// The slot and layers of the body that asks, if any. It and its group are left out, and its
    /// layers must admit the others.
    asker: Option<(u32, LayerFilter)>,
}

impl World {
    /// The bodies that pass `filter`. Repairs the tree first, if bodies have changed.
    #[inline(always)]
    pub(crate) fn view(&self, filter: QueryFilter) -> Result<WorldView<'_>> {
        self.view_naming("filter.skip", filter)
    }

    /// [`World::view`], whose error calls the body to skip `name`.
    #[inline(always)]
    pub(crate) fn view_naming(&self, name: &str, filter: QueryFilter) -> Result<WorldView<'_>> {
        self.poison.guard(
            "world",
            #[inline(always)]
            || self.view_unguarded(name, filter),
        )
    }

    /// A view that only measures given pairs, for a caller that deals with poison itself. Only ground is searched for,
    /// so without any the tree is left unrepaired, and the view has an empty one.
    #[inline(always)]
    pub(in crate::world) fn pair_view(&self, filter: QueryFilter) -> Result<WorldView<'_>> {
        self.view_on("filter.skip", filter, || {
            if self.bodies.ground_count() > 1 { self.index.tree() } else { self.index.empty_tree() }
        })
    }

    /// [`World::view_naming`] for a caller that deals with poison itself.
    #[inline(always)]
    pub(crate) fn view_unguarded(&self, name: &str, filter: QueryFilter) -> Result<WorldView<'_>> {
        self.view_on(
            name,
            filter,
            #[inline(always)]
            || self.index.tree(),
        )
    }

    #[inline(always)]
    fn view_on<'w>(
        &'w self,
        name: &str,
        filter: QueryFilter,
        tree: impl FnOnce() -> &'w Bvh,
    ) -> Result<WorldView<'w>> {
        Ok(WorldView {
            world: self,
            skip: filter.skip.map_or(Ok(NO_SLOT), |body| self.ids.slot(name, body))?,
            tree: tree(),
            accepts: !filter.ignore,
            skip_touching: filter.skip_touching,
            skip_group: filter.skip_group,
            asker: None,
        })
    }
}

impl WorldView<'_> {
    /// Leaves only what could pair with the body in `slot`.
    #[inline]
    fn asked_by(self, slot: u32) -> Self {
        Self { asker: Some((slot, self.world.index.filter(slot))), ..self }
    }

    /// Whether an enabled body passes. Without layers or a group to leave out, this reads no memory.
    #[inline(always)]
    pub(super) fn shows(&self, slot: u32) -> bool {
        let index = &self.world.index;
        let filter = || index.filter(slot);
        slot != self.skip
            && (self.accepts == u64::MAX || filter().layers & self.accepts != 0)
            && (self.skip_group == 0 || index.group(slot) != self.skip_group)
            && self.asker.is_none_or(|(asker, own)| {
                slot != asker && own.admits(filter()) && !index.share_group(asker, slot)
            })
    }

    /// [`Bvh::cheapest_first`] over the bodies that pass.
    #[inline(always)]
    fn cheapest_first(
        &self,
        lower_bound: &impl LowerBound,
        limit: f32,
        visit: impl FnMut(u32, f32) -> f32,
    ) {
        let tight_box =
            |slot| self.shows(slot).then(|| self.world.bodies.state(slot).bounds().into());
        self.tree.cheapest_first(lower_bound, self.accepts, limit, tight_box, visit);
    }
}
