//! A begin or an end, as the caller sees it.

use crate::world::bodies::ids::BodyId;

/// Whether a pair began or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// The bodies have become a pair.
    Begin,
    /// They are a pair no more. Either may have been destroyed.
    End,
}

/// A pair that began or ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// Whether it began or ended.
    pub kind: EventKind,
    /// One body: the same one in a begin and in its end.
    pub a: BodyId,
    /// The other.
    pub b: BodyId,
    /// The user value of `a`; if it has been destroyed, as the previous call saw it.
    pub user_a: u64,
    /// Likewise for `b`.
    pub user_b: u64,
    /// For a begin that the sweep of a fast body found, the share of its motion before it. Else 1.
    pub fraction: f32,
}
