//! A list of answers about pairs within a margin, in which a pair keeps its answers until one of its
//! bodies changes. An update is a sorted merge of the old list and the candidates.

use std::hint::select_unpredictable;

use crate::broad::{CopyPass, SlotPair, Widening, make_room};
use crate::error::{HeapBytes, Result, nested_bytes};
use crate::math::array::Mapped;
use crate::math::packed_aabb::PackedAabb;
use crate::math::simd::dispatch::vectorized;
use crate::math::tolerances::concave_contacts::LEVEL_SIZES;
use crate::world::bodies::Bodies;
use crate::world::filter::QueryFilter;
use crate::world::narrow_phase::{Rounds, obb_pass};

/// The number of candidates that are culled together, while their bodies are in the cache.
const CHUNK: usize = 256;

// What is to be done with a candidate, as its note.
const KEEP: u8 = 0;
const SKIP: u8 = 1;
const MEASURE: u8 = 2;
const MEASURE_OVERLAP: u8 = 3;

/// What a list answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::world) struct NearRequest {
    pub margin: f32,
    pub filter: QueryFilter,
}

pub(super) type Answers<T> = Vec<(SlotPair, T)>;

/// Any number of answers for each pair, in slot order.
#[derive(Debug)]
pub(super) struct KeptList<T> {
    /// Empty after a job.
    pub answers: Answers<T>,
    /// The answers as the shares of a job have left them, since joining them would keep its threads waiting.
    /// All are empty after a plain update.
    shares: Vec<Answers<T>>,
    /// The answers before the last update. Only their memory matters afterwards.
    earlier: Answers<T>,
    /// What the answers are for, and the number of rounds that had ended then.
    pub made_for: Option<(NearRequest, u64)>,
}

impl<T: Copy> HeapBytes for KeptList<T> {
    fn heap_bytes(&self) -> usize {
        self.answers.heap_bytes() + nested_bytes(&self.shares) + self.earlier.heap_bytes()
    }
}

impl<T> Default for KeptList<T> {
    fn default() -> Self {
        Self { answers: Vec::new(), shares: Vec::new(), earlier: Vec::new(), made_for: None }
    }
}

impl<T: Copy> KeptList<T> {
    /// Lists that hold all the answers, in order.
    pub fn runs(&self) -> &[Answers<T>] {
        if self.answers.is_empty() { &self.shares } else { std::slice::from_ref(&self.answers) }
    }

    /// Takes the lists of so many shares as the answers, and leaves other memory in their place.
    pub fn adopt(
        &mut self,
        count: usize,
        shares: &mut dyn Iterator<Item = &mut Answers<T>>,
    ) -> Result<()> {
        self.shares.try_reserve_exact(count.saturating_sub(self.shares.len()))?;
        self.shares.resize_with(count.max(self.shares.len()), Vec::new);
        self.shares.iter_mut().chain([&mut self.answers]).for_each(Vec::clear);
        self.shares.iter_mut().zip(shares).for_each(|(own, share)| std::mem::swap(own, share));
        Ok(())
    }

    /// The rounds before `round` whose changes the list must catch up with to answer `request`.
    pub fn missed(&self, request: NearRequest, round: u64) -> Rounds {
        match self.made_for {
            Some((answered, then)) if answered == request => Rounds::between(then, round),
            _ => Rounds::ALL,
        }
    }

    /// Makes the list anew. `fill` gets the old answers, and the list to put the new ones in.
    #[inline(always)]
    pub fn update(
        &mut self,
        fill: impl FnOnce(&[Answers<T>], &mut Answers<T>) -> Result<()>,
    ) -> Result<()> {
        let mut answers = std::mem::take(&mut self.earlier);
        let outcome = fill(self.runs(), &mut answers);
        self.earlier = std::mem::replace(&mut self.answers, answers);
        self.shares.iter_mut().chain([&mut self.earlier]).for_each(Vec::clear);
        outcome?;
        // The lists take turns, so the next update needs as much room in the other.
        Ok(self.earlier.try_reserve_exact(self.answers.capacity())?)
    }

    pub fn copy_from(&mut self, source: &Self, pass: CopyPass) -> Result<()> {
        let Self { answers, shares, earlier, made_for } = source;
        pass.value(&mut self.made_for, made_for);
        pass.room(&mut self.earlier, earlier)?;
        pass.list(&mut self.answers, answers)?;
        if pass == CopyPass::Reserve {
            let room: usize = shares.iter().map(Vec::capacity).sum();
            return Ok(self.answers.try_reserve_exact(room.saturating_sub(self.answers.len()))?);
        }
        self.shares.iter_mut().for_each(Vec::clear);
        shares.iter().for_each(|share| self.answers.extend_from_slice(share));
        Ok(())
    }
}

/// Makes `answers` those of some candidates. `measure` appends the answers for a pair that has a body in
/// `changes` and may be within `margin`, and is told if the two are sure to overlap. Other pairs keep their
/// `earlier` answers.
#[inline(always)]
pub(super) fn merge_answers<T: Copy>(
    (bodies, candidates): (&Bodies, &[SlotPair]),
    (margin, changes): (f32, Rounds),
    earlier: &[Answers<T>],
    answers: &mut Answers<T>,
    mut measure: impl FnMut(SlotPair, bool, &mut Answers<T>) -> Result<()>,
) -> Result<()> {
    let first = candidates.first().copied().unwrap_or_default().with_note(0);
    let mut runs = earlier.iter().filter(|run| run.last().is_some_and(|last| last.0 >= first));
    let mut earlier =
        runs.next().map_or(&[][..], |run| &run[run.partition_point(|answer| answer.0 < first)..]);
    answers.clear();
    let mut buffer = [SlotPair::default(); CHUNK];
    for chunk in candidates.chunks(CHUNK) {
        for &task in cull(bodies, chunk, margin, changes, &mut buffer) {
            let pair = task.with_note(0);
            if task.note() != KEEP {
                measure(pair, task.note() == MEASURE_OVERLAP, answers)?;
                continue;
            }
            while let Some((answer, later)) = earlier.split_first()
                && answer.0 <= pair
            {
                if answer.0 == pair {
                    push(answers, *answer)?;
                }
                earlier =
                    if later.is_empty() { runs.next().map_or(later, Vec::as_slice) } else { later };
            }
        }
    }
    Ok(())
}

/// Appends to a list of pairs.
#[inline(always)]
pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    make_room(list, list.len() + 1)?;
    list.push(item);
    Ok(())
}

/// The candidates of `chunk` that may be within `margin`, each with what is to be done as its note.
/// It tests their AABBs, and for those that have changed the open space of a level, and then their OBBs.
#[inline(never)]
fn cull<'b>(
    bodies: &Bodies,
    chunk: &[SlotPair],
    margin: f32,
    changes: Rounds,
    tasks: &'b mut [SlotPair; CHUNK],
) -> &'b [SlotPair] {
    let (boxes, states, mut count) = (bodies.boxes(), bodies.states(), 0);
    for &pair in chunk {
        let [a, b] = pair.slots().mapped(|slot| boxes[slot as usize]);
        tasks[count % CHUNK] = pair.with_note(KEEP);
        count += usize::from(Widening(margin).of(a).meets(b));
    }
    // The note of a changed pair is its place among the tasks.
    let (mut changed, mut changed_count) = ([SlotPair::default(); CHUNK + 8], 0);
    let may_have_level = bodies.has_had_concave;
    for (place, task) in tasks[..count].iter_mut().enumerate() {
        let [a, b] = task.slots().mapped(|slot| changes.saw_change(&states[slot as usize]));
        if may_have_level && (a | b) && is_in_open_level(bodies, task.slots(), margin) {
            *task = task.with_note(SKIP);
            continue;
        }
        changed[changed_count] = task.with_note(place as u8);
        changed_count += usize::from(a | b);
    }
    // Fill the last group of eight by repeating a pair, which does no harm.
    let first = changed[0];
    changed[changed_count..][..8].fill(first);
    let eights = &changed.as_chunks::<8>().0[..changed_count.div_ceil(8)];
    vectorized!(simd => for eight in eights {
        let verdicts = obb_pass(simd, bodies, eight, Some(margin));
        for (lane, pair) in eight.iter().enumerate() {
            let measure = MEASURE + (verdicts.overlapping >> lane & 1) as u8;
            let note = select_unpredictable(verdicts.apart >> lane & 1 != 0, SKIP, measure);
            tasks[usize::from(pair.note())] = pair.with_note(note);
        }
    });
    let mut kept = 0;
    for place in 0..count {
        let task = tasks[place];
        tasks[kept % CHUNK] = task;
        kept += usize::from(task.note() != SKIP);
    }
    &tasks[..kept]
}

/// Whether one body is a level that is surely farther than `margin` from the other. A level is a candidate with every body
/// in its box, and most of those are in the air.
#[inline(always)]
fn is_in_open_level(bodies: &Bodies, slots: [u32; 2], margin: f32) -> bool {
    let boxes = slots.mapped(|slot| bodies.boxes()[slot as usize]);
    let [a, b] = boxes.mapped(|it| it + it.opposite());
    let dwarfs =
        |level, other| PackedAabb::surrounds(level, other * PackedAabb::splat(LEVEL_SIZES));
    let (level, other) = match (dwarfs(a, b), dwarfs(b, a)) {
        (true, _) => (slots[0], boxes[1]),
        (_, true) => (slots[1], boxes[0]),
        _ => return false,
    };
    bodies.sharp_geometry(level).is_some_and(|(geometry, placement)| {
        geometry.is_clear_of(&placement, Widening(margin).of(other).padded().into())
    })
}
