//! Events as bytes: the open pairs, the events that wait, and the sweeps behind the latest begins.

use super::sweep::{BodySweep, SweepHit};
use super::swept_begins::SweptBegin;
use super::{Event, EventKind, Events};
use crate::broad::SlotPair;
use crate::error::{Result, checked_total};
use crate::math::encoding::{Decoder, Encoder, require};
use crate::math::pose::Pose;
use crate::query::Motion;
use crate::world::bodies::ids::{BodyId, Ids, Label};

impl Events {
    pub fn write(&self, ids: &Ids, out: &mut Encoder) -> Result<()> {
        out.count(self.open.len());
        for [a, b] in &self.open {
            [a.id.to_bits(), b.id.to_bits(), a.user, b.user].into_iter().for_each(|it| out.u64(it));
        }
        out.u32(checked_total(self.waiting.len() as u64)?);
        for &Event { kind, a, b, user_a, user_b, fraction } in &self.waiting {
            [a.to_bits(), b.to_bits(), user_a, user_b].into_iter().for_each(|it| out.u64(it));
            out.number(fraction);
            out.flags(&[kind == EventKind::End]);
        }
        // Sweeps of destroyed bodies are left out. Nobody can ask about them, and how long they are kept
        // depends on caches, so equal states would give different bytes.
        let is_alive = |begin: &&SweptBegin| begin.bodies.iter().all(|&body| ids.is_live(body));
        let begins = self.swept_begins.0.iter().filter(is_alive);
        out.count(begins.clone().count());
        for SweptBegin { bodies, hit } in begins {
            bodies.iter().for_each(|body| out.u64(body.to_bits()));
            out.number(hit.fraction);
            for BodySweep { start, motion, .. } in &hit.sweeps {
                out.flags(&[start.mirror]);
                out.point(start.position);
                out.number(start.angle);
                out.point(motion.translation);
                out.number(motion.turn);
            }
        }
        Ok(())
    }

    /// Replaces all but the fast bodies.
    pub fn read(&mut self, ids: &Ids, input: &mut Decoder<'_>) -> Result<()> {
        let slots = |[a, b]: [BodyId; 2]| SlotPair::new(a.slot(), b.slot());
        self.open = input.list(32, usize::MAX, |input| {
            let [a, b] = read_pair(ids, input)?;
            Ok([Label { id: a, user: input.u64()? }, Label { id: b, user: input.u64()? }])
        })?;
        let waiting = input.list(37, usize::MAX, |input| {
            let ([a, b], user_a, user_b) = (read_pair(ids, input)?, input.u64()?, input.u64()?);
            let (fraction, [ends]) = (read_fraction(input)?, input.flags()?);
            let kind = if ends { EventKind::End } else { EventKind::Begin };
            Ok(Event { kind, a, b, user_a, user_b, fraction })
        })?;
        self.swept_begins.0 = input.list(70, usize::MAX, |input| {
            let (bodies, fraction) = (read_pair(ids, input)?, read_fraction(input)?);
            let sweeps = [read_sweep(bodies[0], input)?, read_sweep(bodies[1], input)?];
            Ok(SweptBegin { bodies, hit: SweepHit { pair: slots(bodies), fraction, sweeps } })
        })?;
        // The next call compares the pairs, which changes nothing if it was not due.
        (self.waiting, self.revision) = (waiting.into(), u64::MAX);
        let open = self.open.iter().map(|[a, b]| slots([a.id, b.id]));
        let is_sorted = open.is_sorted_by(|a, b| a < b)
            && self.swept_begins.0.is_sorted_by_key(|begin| begin.hit.pair);
        require(is_sorted, "pairs are out of order")
    }
}

fn read_pair(ids: &Ids, input: &mut Decoder<'_>) -> Result<[BodyId; 2]> {
    let (a, b) = (ids.read(input)?, ids.read(input)?);
    require(a.slot() < b.slot(), "the bodies of a pair are out of order").map(|()| [a, b])
}

fn read_fraction(input: &mut Decoder<'_>) -> Result<f32> {
    let fraction = input.number()?;
    require((0.0..=1.0).contains(&fraction), "a fraction is out of range").map(|()| fraction)
}

fn read_sweep(body: BodyId, input: &mut Decoder<'_>) -> Result<BodySweep> {
    let ([mirror], position, angle) = (input.flags()?, input.point()?, input.number()?);
    let motion = Motion::new(input.point()?, input.number()?);
    Ok(BodySweep { slot: body.slot(), start: Pose { position, angle, mirror }, motion })
}
