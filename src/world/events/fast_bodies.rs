//! The fast bodies of a world, and where their sweeps start.

use glam::Vec2;

use super::sweep::BodySweep;
use crate::broad::{CopyPass, SlotSet, lengthen};
use crate::error::{Result, sum_heap_bytes};
use crate::math::input::within_limit;
use crate::math::simd::prefetch::prefetch;
use crate::query::Motion;
use crate::world::bodies::Bodies;

/// Takes no memory until a world has a fast body.
#[derive(Debug, Default)]
pub(in crate::world) struct FastBodies {
    pub(super) fast: SlotSet,
    /// For each fast slot, the position and angle that its next sweep starts from.
    starts: Vec<(Vec2, f32)>,
}

sum_heap_bytes!(FastBodies: fast, starts);

impl FastBodies {
    pub fn is_in_use(&self) -> bool {
        !self.starts.is_empty()
    }

    /// Makes room for any of the slots below `slots` to be fast.
    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        self.fast.reserve(slots)?;
        lengthen(&mut self.starts, slots, (Vec2::ZERO, 0.0))
    }

    /// Makes a reserved slot fast, with a sweep that starts where it stands.
    pub fn start(&mut self, slot: u32, bodies: &Bodies) {
        let state = bodies.state(slot);
        self.start_from(slot, (state.position, state.angle));
    }

    /// Makes a reserved slot fast, with a sweep that starts at this position and angle.
    pub fn start_from(&mut self, slot: u32, start: (Vec2, f32)) {
        self.starts[slot as usize] = start;
        self.fast.insert(slot);
    }

    pub fn start_of(&self, slot: u32) -> (Vec2, f32) {
        self.starts[slot as usize]
    }

    pub(super) fn shift_origin(&mut self, origin: Vec2) {
        for slot in self.fast.iter() {
            let (position, _) = &mut self.starts[slot as usize];
            *position = within_limit(*position - origin);
        }
    }

    pub fn stop(&mut self, slot: u32) {
        self.fast.remove(slot);
    }

    pub(super) fn restart_all(&mut self, bodies: &Bodies) {
        self.fast.iter().for_each(|slot| {
            self.starts[slot as usize] = (bodies.state(slot).position, bodies.state(slot).angle);
        });
    }

    /// The sweep of any body, in a world that has fast ones. None unless it is fast and has moved.
    #[inline(always)]
    pub(super) fn sweep_of(&self, bodies: &Bodies, slot: u32) -> Option<BodySweep> {
        let (position, angle) =
            *self.starts.get(slot as usize).filter(|_| self.fast.contains(slot))?;
        Some(BodySweep::since(bodies, slot, position, angle))
            .filter(|it| it.motion != Motion::default())
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, slot: u32) {
        prefetch(&self.starts, slot as usize);
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { fast, starts } = source;
        self.fast.copy_from(fast, pass)?;
        pass.list(&mut self.starts, starts)
    }
}
