//! The calls that list all pairs within a margin, or all contacts.

use super::NearPairs;
use super::kept_list::{NearRequest, merge_answers, push};
use crate::broad::SlotPair;
use crate::error::Result;
use crate::math::array::Mapped;
use crate::math::input::check_length;
use crate::math::relation::Relation;
use crate::query::{relate_placed, within_distance_placed};
use crate::world::World;
use crate::world::filter::QueryFilter;
use crate::world::narrow_phase::Pair;
use crate::world::poison::on_panic;
use crate::world::queries::contacts::BodyContact;

/// Brings one list up to date with the candidates, after this many rounds.
type ListUpdate = fn(&mut World, &mut NearPairs, NearRequest, u64) -> Result<()>;

impl World {
    /// Calls `found` for each of the [`contacts`](crate::contacts) of every pair, in the order of
    /// [`World::pairs`]. Bodies that are [ground](crate::BodyFlags::ground) act as one.
    ///
    /// A `margin` above 0 takes in every two bodies that the layers admit and that are no farther
    /// apart than that, even in a world that skips touching pairs. While the margin stays the same,
    /// only the pairs with a body that has changed are computed anew.
    pub fn contacts(&mut self, margin: f32, found: impl FnMut(BodyContact)) -> Result<()> {
        self.contacts_filtered(margin, QueryFilter::default(), found)
    }

    /// [`World::contacts`] among the bodies that pass `filter`, as if there were no others. Its
    /// `skip_touching` counts only with a `margin` of 0.
    pub fn contacts_filtered(
        &mut self,
        margin: f32,
        filter: QueryFilter,
        found: impl FnMut(BodyContact),
    ) -> Result<()> {
        self.contact_runs(margin, filter).map(|runs| runs.flatten().for_each(found))
    }

    /// [`World::contacts_filtered`] in runs, which are quick to copy out.
    #[inline]
    pub(crate) fn contact_runs(
        &mut self,
        margin: f32,
        filter: QueryFilter,
    ) -> Result<impl Iterator<Item = impl ExactSizeIterator<Item = BodyContact>>> {
        let request = NearRequest { margin, filter };
        self.update_near(request, self.near.contacts.made_for, Self::update_contacts)?;
        let labels = self.ids.labels();
        let labelled = move |&(pair, contact): &(SlotPair, _)| {
            let [a, b] = pair.slots();
            BodyContact::new(labels[a as usize], labels[b as usize], contact)
        };
        Ok(self.near.contacts.runs().iter().map(move |run| run.iter().map(labelled)))
    }

    /// Every two bodies that pass `filter`, can pair, and are no farther apart than `margin`, in the
    /// order of [`World::pairs`]. The list and each relation are exact.
    ///
    /// Pairs that only touch are left out only if `margin` is 0, and the world or the filter skips them.
    pub fn pairs_within(
        &mut self,
        margin: f32,
        filter: QueryFilter,
    ) -> Result<impl ExactSizeIterator<Item = Pair> + Clone + use<'_>> {
        let request = NearRequest { margin, filter };
        self.update_near(request, self.near.relations.made_for, Self::update_relations)?;
        let labels = self.ids.labels();
        Ok(self.near.relations.answers.iter().map(move |&(pair, relation)| {
            let [a, b] = pair.slots().mapped(|slot| labels[slot as usize]);
            Pair { a: a.id, b: b.id, user_a: a.user, user_b: b.user, relation }
        }))
    }

    pub(in crate::world) fn check_request(&self, request: NearRequest) -> Result<()> {
        check_length("margin", request.margin)?;
        self.poison.check("world")?;
        request.filter.skip.map_or(Ok(0), |body| self.ids.slot("filter.skip", body)).map(drop)
    }

    /// Checks `request`, and runs `update` unless its list was `made_for` just that.
    fn update_near(
        &mut self,
        request: NearRequest,
        made_for: Option<(NearRequest, u64)>,
        update: ListUpdate,
    ) -> Result<()> {
        self.check_request(request)?;
        let round = self.pairs.end_round();
        if made_for == Some((request, round)) {
            return Ok(());
        }
        on_panic(
            self,
            |world| world.poison.set(),
            |world| {
                let (before, mut near) = (world.index.margin(), std::mem::take(&mut world.near));
                let refreshed =
                    world.pairs.refresh(request.margin, &world.bodies, &mut world.index);
                let goes_back = !matches!(refreshed, Ok(false));
                let outcome = refreshed.and_then(|_| update(world, &mut near, request, round));
                if goes_back {
                    world.pairs.set_margin(before, &world.bodies, &mut world.index);
                }
                world.near = near;
                outcome
            },
        )
    }

    fn update_relations(
        &mut self,
        near: &mut NearPairs,
        request: NearRequest,
        round: u64,
    ) -> Result<()> {
        let (list, NearRequest { margin, filter }) = (&mut near.relations, request);
        let (view, changes) = (self.pair_view(filter)?, list.missed(request, round));
        let (bodies, candidates) = (&self.bodies, self.pairs.candidates().pairs());
        list.made_for = None;
        let measure = |pair: SlotPair, overlaps, answers: &mut Vec<_>| {
            let [a, b] = pair.slots();
            if !(view.shows(a) && view.shows(b)) {
                return Ok(());
            }
            if overlaps {
                return push(answers, (pair, Relation::Overlapping));
            }
            let [a, b] = view.placed_pair([a, b]);
            let relation = relate_placed(&a, &b);
            let counts = match relation {
                Relation::Apart => margin > 0.0 && within_distance_placed(&a, &b, margin),
                Relation::Touching => !view.needs_overlap(margin),
                Relation::Overlapping => true,
            };
            if counts { push(answers, (pair, relation)) } else { Ok(()) }
        };
        list.update(|earlier, answers| {
            merge_answers((bodies, candidates), (margin, changes), earlier, answers, measure)
        })?;
        list.made_for = Some((request, round));
        Ok(())
    }
}
