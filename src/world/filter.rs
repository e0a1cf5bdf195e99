//! Which bodies a query sees.

use super::bodies::ids::BodyId;

/// Which bodies a query sees. The default is every enabled body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueryFilter {
    /// A bit for each layer to ignore. A body counts if it has a layer that is not ignored.
    pub ignore: u64,
    /// A live body to leave out, such as the one that asks.
    pub skip: Option<BodyId>,
    /// Whether to leave out matches that only touch. Casts and nearest queries pay it no heed.
    pub skip_touching: bool,
    /// A group whose bodies to leave out, or 0. No body need have it.
    pub skip_group: u64,
}

impl QueryFilter {
    /// This filter, also ignoring these layers.
    #[inline]
    #[must_use]
    pub fn ignoring(self, layers: u64) -> Self {
        Self { ignore: self.ignore | layers, ..self }
    }

    /// This filter with another body to leave out.
    #[inline]
    #[must_use]
    pub fn skipping(self, body: BodyId) -> Self {
        Self { skip: Some(body), ..self }
    }

    /// This filter with another group to leave out.
    #[inline]
    #[must_use]
    pub fn skipping_group(self, group: u64) -> Self {
        Self { skip_group: group, ..self }
    }
}
