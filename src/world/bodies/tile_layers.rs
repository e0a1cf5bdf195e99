//! Bodies whose tiles have layers of their own.
//!
//! The broad phase knows such a body by the union of its tiles' layers, so it is a candidate for whatever
//! sees any of them. The narrow phase and the queries then hide the tiles that are ignored.

use super::Bodies;
use crate::broad::{BroadPhase, LayerFilter};
use crate::shape::{Core, HiddenTiles, Placed};

impl Bodies {
    #[inline(always)]
    pub fn has_layered_tiles(&self, slot: u32) -> bool {
        self.own_layers.get(slot) != 0
    }

    #[inline]
    fn tile_layers(&self, slot: u32) -> &[u64] {
        self.geometries[slot as usize].as_ref().map_or(&[], |it| Core::Geometry(it).tile_layers())
    }

    /// Gives a hidden body, whose shape is stored, the layers that the caller chose.
    #[inline]
    pub fn set_filter(&mut self, index: &mut BroadPhase, slot: u32, mut filter: LayerFilter) {
        let (own, classes) = (filter.layers, self.tile_layers(slot));
        let is_layered = !classes.is_empty();
        if is_layered {
            filter.layers = classes.iter().fold(0, |all, &layers| all | or_own(layers, own));
        }
        self.own_layers.set(slot, if is_layered { own } else { 0 });
        index.set_filter(slot, filter);
    }

    /// What [`Bodies::set_filter`] was given.
    #[inline]
    pub fn own_filter(&self, index: &BroadPhase, slot: u32) -> LayerFilter {
        let filter = index.filter(slot);
        LayerFilter { layers: or_own(self.own_layers.get(slot), filter.layers), ..filter }
    }

    /// Hides each tile of a body unless it has a layer in both of `accepts`, which are those of a filter
    /// and of another body.
    #[inline(never)]
    fn hidden_tiles(&self, slot: u32, accepts: [u64; 2]) -> HiddenTiles {
        let own = self.own_layers.get(slot);
        let is_seen = |layers| accepts.iter().all(|accepts| or_own(layers, own) & accepts != 0);
        HiddenTiles::unless(self.tile_layers(slot), &is_seen)
    }

    /// A body's shape, with only the tiles that have a layer in both of `accepts`.
    #[inline(always)]
    pub fn placed_for(&self, slot: u32, accepts: [u64; 2]) -> Placed<'_> {
        let is_layered = self.has_layered_tiles(slot);
        let hidden = if is_layered { self.hidden_tiles(slot, accepts) } else { HiddenTiles::NONE };
        Placed { hidden, ..self.placed(slot) }
    }

    /// The tiles of each of two bodies that the other ignores, or that have no layer in `accepts`.
    #[inline(always)]
    pub fn hidden_in_pair(
        &self,
        index: &BroadPhase,
        [a, b]: [u32; 2],
        accepts: u64,
    ) -> [HiddenTiles; 2] {
        if !(self.has_layered_tiles(a) || self.has_layered_tiles(b)) {
            return [HiddenTiles::NONE; 2];
        }
        let hidden = |slot, other| self.hidden_tiles(slot, [accepts, index.filter(other).accepts]);
        [hidden(a, b), hidden(b, a)]
    }

    /// The shapes of two bodies, without the tiles that are [hidden](Bodies::hidden_in_pair).
    #[inline(always)]
    pub fn placed_pair(
        &self,
        index: &BroadPhase,
        slots: [u32; 2],
        accepts: u64,
    ) -> [Placed<'_>; 2] {
        let mut pair = [self.placed(slots[0]), self.placed(slots[1])];
        [pair[0].hidden, pair[1].hidden] = self.hidden_in_pair(index, slots, accepts);
        pair
    }
}

#[inline(always)]
fn or_own(layers: u64, own: u64) -> u64 {
    if layers == 0 { own } else { layers }
}
