//! The collision world: bodies, the broad phase and narrow phase that find their pairs, events and queries.
//!
//! `World` only coordinates its parts. It knows nothing of C.

mod bodies;
mod events;
mod filter;
mod jobs;
mod narrow_phase;
mod near;
mod options;
mod poison;
mod queries;
mod saving;
mod state;

#[cfg(feature = "capi")]
pub(crate) use bodies::PreparedBody;
pub use bodies::ids::BodyId;
pub use events::{Event, EventKind};
pub use filter::QueryFilter;
pub use narrow_phase::Pair;
pub use options::{BodyFlags, BodyOptions, Layers, WorldOptions};
pub(crate) use queries::WorldView;
pub use queries::cast::BodyHit;
pub use queries::contacts::BodyContact;
pub use queries::debug_draw::BodyStroke;
pub use queries::nearest::Neighbor;
#[cfg(feature = "capi")]
pub(crate) use queries::nearest::Vicinity;
pub use queries::overlap::Match;
#[cfg(feature = "capi")]
pub(crate) use queries::overlap::QueryRegion;
#[cfg(feature = "capi")]
pub(crate) use queries::path::CastPath;
#[cfg(feature = "capi")]
pub(crate) use queries::ranking::{Ranked, Store};
pub use queries::visibility::Sighting;
#[cfg(feature = "capi")]
pub(crate) use state::bulk_poses::{Moves, PoseFields};

use self::bodies::Bodies;
use self::bodies::ids::{Ids, MAX_SLOTS};
use self::bodies::tag::Tag;
use self::events::Events;
use self::jobs::Job;
use self::narrow_phase::Pairs;
use self::near::NearPairs;
use self::poison::Poison;
use crate::broad::{BroadPhase, PairMethod};
use crate::error::{Result, error};

/// Shapes that stay from call to call, indexed so that their pairs are quick to find.
///
/// There is no step: every query sees every change. A refused call changes nothing.
///
/// A panic while the world repairs its tree, finds pairs or events, or is copied is a fault in the library.
/// If you catch it, the world is poisoned: queries, pairs, contacts, events and copies of it give
/// [`ErrorKind::Internal`](crate::ErrorKind::Internal) until [`World::clear`] or [`World::restore`] mends it.
///
/// ```
/// use graze2d::{BodyOptions, Pose, Shape, World};
///
/// let mut world = World::new()?;
/// let ball = world.create_body(&Shape::circle([0.0, 0.0], 1.0), BodyOptions::with_user(1))?;
/// world.create_body(&Shape::rectangle([4.0, -9.0], [5.0, 9.0]), BodyOptions::with_user(2))?;
/// assert_eq!(world.pairs()?.len(), 0);
///
/// world.set_pose(ball, Pose::new([3.5, 0.0], 0.0))?;
/// let users: Vec<_> = world.pairs()?.map(|pair| (pair.user_a, pair.user_b)).collect();
/// assert_eq!(users, [(1, 2)]);
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Debug)]
pub struct World {
    ids: Ids,
    bodies: Bodies,
    /// Holds the enabled bodies, and the layers of all.
    index: BroadPhase,
    pairs: Pairs,
    near: NearPairs,
    events: Events,
    job: Job,
    /// Every part has room for this many slots. The ids may know of more, which are dead.
    capacity: usize,
    poison: Poison,
}

impl World {
    /// An empty world with default options.
    pub fn new() -> Result<Self> {
        Self::with_options(WorldOptions::default())
    }

    /// An empty world.
    pub fn with_options(options: WorldOptions) -> Result<Self> {
        Ok(Self::empty(Ids::new(Tag::new(options.tag)?), options.skip_touching, options.method))
    }

    fn empty(ids: Ids, skip_touching: bool, method: PairMethod) -> Self {
        Self {
            ids,
            bodies: Bodies::default(),
            index: BroadPhase::default(),
            pairs: Pairs::new(skip_touching, method),
            near: NearPairs::default(),
            events: Events::default(),
            job: Job::default(),
            capacity: 0,
            poison: Poison::default(),
        }
    }

    /// The number of bodies, disabled ones included.
    pub fn body_count(&self) -> usize {
        self.ids.live_count()
    }

    /// Every body, disabled ones included, in an order that depends only on the sequence of creations
    /// and destructions.
    #[inline]
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> + Clone + use<'_> {
        self.ids.live()
    }

    /// Makes room for `body_count` bodies in all, at most 16,777,216.
    pub fn reserve(&mut self, body_count: usize) -> Result<()> {
        let slots = self.slots_for(body_count.saturating_sub(self.body_count()));
        self.grow("body_count", slots, slots)
    }

    /// Does now the work that changes have left for the next query. Never required.
    pub fn prepare(&self) {
        // The next query reports a poisoned world.
        let _ = self.poison.guard("world", || Ok(self.index.tree()));
    }

    /// Every pair of enabled bodies that the layers admit and that is not apart, once.
    ///
    /// The order depends only on the sequence of creations and destructions. Asking again with
    /// nothing changed only copies.
    #[inline]
    pub fn pairs(&mut self) -> Result<impl ExactSizeIterator<Item = Pair> + Clone + use<'_>> {
        let hits =
            self.poison.guard("world", || self.pairs.current(&mut self.bodies, &mut self.index))?;
        Ok(narrow_phase::labelled(hits, self.ids.labels()))
    }

    /// [`World::pairs`] in runs, which are quicker to copy out. The caller deals with poison.
    #[cfg(feature = "capi")]
    #[inline]
    pub(crate) fn pair_runs(
        &mut self,
    ) -> Result<impl Iterator<Item = impl ExactSizeIterator<Item = Pair>>> {
        let hits = self.pairs.current(&mut self.bodies, &mut self.index)?;
        Ok(narrow_phase::labelled_runs(hits, self.ids.labels()))
    }

    /// Refuses a poisoned world.
    #[cfg(feature = "capi")]
    #[inline(always)]
    pub(crate) fn check_poison(&self) -> Result<()> {
        self.poison.check("world")
    }

    /// Runs `call` on a shared or unique reference to a world, and poisons the world if it panics.
    #[cfg(feature = "capi")]
    #[inline(always)]
    pub(crate) fn poison_on_panic<W: std::ops::Deref<Target = Self>, T>(
        world: W,
        call: impl FnOnce(&mut W) -> T,
    ) -> T {
        poison::on_panic(world, |world| world.poison.set(), call)
    }

    /// A world with this one's tag and options, but no bodies and no memory.
    fn empty_twin(&self) -> Self {
        Self::empty(self.ids.empty_twin(), self.pairs.skips_touching(), self.pairs.method())
    }

    /// The capacity that `count` more bodies need.
    #[inline]
    fn slots_for(&self, count: usize) -> usize {
        // A trimmed world has no room for its highest free slots, until they are used again.
        let is_trimmed = self.capacity < self.ids.labels().len();
        if is_trimmed { self.ids.end_of_upcoming(count) } else { self.ids.slots_after(count) }
    }

    /// Makes room for `count` more bodies.
    #[inline]
    fn make_room(&mut self, name: &str, count: usize) -> Result<()> {
        let needed = self.slots_for(count);
        if needed <= self.capacity {
            return Ok(());
        }
        // A small world doubles. A large one wastes at most an eighth.
        let step = (self.capacity / 8).max(self.capacity.clamp(16, 8192));
        self.grow(name, needed, needed.max(self.capacity + step).min(MAX_SLOTS))
    }

    /// Gives every part room for `slots`, unless `needed` is past the limit.
    #[cold]
    fn grow(&mut self, name: &str, needed: usize, slots: usize) -> Result<()> {
        if needed > MAX_SLOTS {
            return Err(error!(Limit, "{name} would take the world past {MAX_SLOTS} bodies"));
        }
        if slots > self.capacity {
            self.ids.reserve(slots)?;
            self.bodies.reserve(slots)?;
            self.index.reserve(slots)?;
            if self.events.sweeps.is_in_use() {
                self.events.sweeps.reserve(slots)?;
            }
            self.capacity = slots;
        }
        Ok(())
    }
}
