//! The layers of palette entries. Entries with equal layers form a class, so that one word says which tiles
//! a query ignores.

use super::palette::PreparedTile;
use crate::error::{Result, TryGrow, error};

/// The most classes in a palette: one for each bit of [`HiddenTiles`].
const MAX_CLASSES: usize = u32::BITS as usize;

/// A bit for each class of a map's tiles that counts as empty. Any other shape ignores it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HiddenTiles(u32);

impl HiddenTiles {
    pub const NONE: Self = Self(0);

    /// Hides each class whose layers are not seen.
    pub fn unless(classes: &[u64], is_seen: &dyn Fn(u64) -> bool) -> Self {
        Self(classes.iter().rev().fold(0, |bits, &layers| bits << 1 | u32::from(!is_seen(layers))))
    }

    #[inline(always)]
    pub(super) fn hides(self, tile: &PreparedTile) -> bool {
        self.0 & tile.class != 0
    }
}

/// Gives each entry that is not empty its class. Returns the layers of each class, or nothing if no such
/// entry has layers.
pub(super) fn classify(
    layers: impl Iterator<Item = u64>,
    prepared: &mut [PreparedTile],
) -> Result<Vec<u64>> {
    let mut classes = Vec::new();
    for (index, (layers, prepared)) in layers.zip(prepared).enumerate() {
        if prepared.edges.is_empty() {
            continue;
        }
        let class = classes.iter().position(|&class| class == layers);
        let class = class.unwrap_or(classes.len());
        if class == MAX_CLASSES {
            return Err(error!(
                Limit,
                "layers[{index}] gives the palette more than {MAX_CLASSES} different sets of layers"
            ));
        }
        if class == classes.len() {
            classes.try_push(layers)?;
        }
        prepared.class = 1 << class;
    }
    Ok(if classes == [0] { Vec::new() } else { classes })
}
