//! What can be chosen when a world or a body is created.

use crate::broad::{LayerFilter, PairMethod};

/// Options of a [`World`](super::World). Start from the default and set what you need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldOptions {
    /// Whether to leave out pairs that only touch.
    pub skip_touching: bool,
    /// A part of every body id. Worlds with the same tag give the same ids for the same calls; 0
    /// picks a tag that no other live world has, so that another world's ids are refused.
    pub tag: u16,
    /// How pairs are found. It changes no result, and queries work under every method.
    pub method: PairMethod,
}

/// Which bodies a body pairs with: two pair when each has a layer that the other does not ignore.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layers {
    /// A bit for each layer that the body is on. None at all means bit 0.
    pub layers: u64,
    /// A bit for each layer that it ignores.
    pub ignore: u64,
}

impl From<Layers> for LayerFilter {
    #[inline]
    fn from(layers: Layers) -> Self {
        Self { layers: layers.layers.max(1), accepts: !layers.ignore }
    }
}

/// How a body is treated. Start from the default and set what you need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BodyFlags {
    /// A platform that stops the character mover only from above. Pairs and queries ignore this.
    pub one_way: bool,
    /// [Events](super::World::events) also see what the body passes through on its straight way from
    /// its pose at their last call, turning the shorter way. Other fast bodies move meanwhile, and the
    /// rest stand where they are now. To jump instead, use [`World::teleport`](super::World::teleport).
    pub fast: bool,
    /// For [contacts](super::World::contacts), all bodies that have this flag act as their union, so
    /// nothing snags on a seam between two of them. They have no contacts with each other. Pairs,
    /// events and other queries ignore this.
    pub ground: bool,
}

/// Options of a body. The default is enabled, on layer bit 0, and ignores nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BodyOptions {
    /// Comes back in every result.
    pub user: u64,
    /// Which bodies it pairs with.
    pub layers: Layers,
    /// Whether the body starts out hidden from pairs and queries.
    pub disabled: bool,
    /// How it is treated.
    pub flags: BodyFlags,
    /// Two bodies with the same group, other than 0, never pair.
    pub group: u64,
}

impl BodyOptions {
    /// The default options with this user value.
    #[inline]
    pub fn with_user(user: u64) -> Self {
        Self { user, ..Self::default() }
    }
}
