//! Sorts pairs of small convex bodies by their kinds, and computes their contacts eight at a time.

use fearless_simd::{f32x8, mask32x8, prelude::*};

use super::kept_list::push;
use crate::broad::SlotPair;
use crate::convex::{ConvexPolygon, LaneKind, Pieces8, manifolds8};
use crate::error::Result;
use crate::math::array::Mapped;
use crate::math::packed_aabb::columns;
use crate::math::simd::dispatch::{set_lanes, vectorized};
use crate::math::simd::points8::Points8;
use crate::query::{Contact, ContactPoint, contacts_placed};
use crate::world::bodies::Bodies;

/// Holds a pair's place in the list until its contact is known, and stays if it has none.
const NO_CONTACT: Contact = Contact {
    normal: glam::Vec2::ZERO,
    part_a: 0,
    part_b: 0,
    points: [ContactPoint { point: glam::Vec2::ZERO, depth: 0.0, id: 0 }; 2],
    point_count: 0,
};

/// A batch is this many groups of eight, which share the cost of starting on it.
const GROUPS: usize = 4;
const BATCH: usize = 8 * GROUPS;
const KINDS: usize = LaneKind::ALL.len();

pub(in crate::world) type ContactList = Vec<(SlotPair, Contact)>;

/// The pairs that wait for each two kinds, as their places in the list of contacts.
pub(super) struct ConvexBatches<'w> {
    bodies: &'w Bodies,
    margin: f32,
    /// Indexed by the greater kind and the lesser.
    places: [[[u32; BATCH]; KINDS]; KINDS],
    counts: [[usize; KINDS]; KINDS],
    /// How many places have stayed without a contact.
    empty: usize,
}

impl<'w> ConvexBatches<'w> {
    pub fn new(bodies: &'w Bodies, margin: f32) -> Self {
        Self {
            bodies,
            margin,
            places: [[[0; BATCH]; KINDS]; KINDS],
            counts: [[0; KINDS]; KINDS],
            empty: 0,
        }
    }

    /// Gives a pair of bodies of these kinds the next place in `list`.
    #[inline(always)]
    pub fn add(
        &mut self,
        pair: SlotPair,
        [a, b]: [LaneKind; 2],
        list: &mut ContactList,
    ) -> Result<()> {
        let (greater, lesser) = ((a as usize).max(b as usize), (a as usize).min(b as usize));
        let count = &mut self.counts[greater][lesser];
        self.places[greater][lesser][*count % BATCH] = list.len() as u32;
        push(list, (pair, NO_CONTACT))?;
        *count += 1;
        if *count == BATCH {
            self.run([greater, lesser], list);
        }
        Ok(())
    }

    /// Computes the pairs that still wait, and closes the places of those without a contact.
    pub fn finish(mut self, list: &mut ContactList) {
        for kinds in
            (0..KINDS).flat_map(|greater| (0..=greater).map(move |lesser| [greater, lesser]))
        {
            if self.counts[kinds[0]][kinds[1]] > 0 {
                self.run(kinds, list);
            }
        }
        if self.empty > 0 {
            let (entries, mut kept) = (list.as_mut_slice(), 0);
            for place in 0..entries.len() {
                let entry = entries[place];
                entries[kept] = entry;
                kept += usize::from(entry.1.point_count > 0);
            }
            list.truncate(kept);
        }
    }

    /// Empties the batch of two kinds.
    #[inline(never)]
    fn run(&mut self, [greater, lesser]: [usize; 2], list: &mut [(SlotPair, Contact)]) {
        let count = std::mem::take(&mut self.counts[greater][lesser]);
        let places = &mut self.places[greater][lesser];
        // Fill the last group of eight by repeating a pair, which does no harm.
        let first = places[0];
        places[count..].fill(first);
        let (bodies, margin) = (self.bodies, self.margin);
        let kinds = [LaneKind::ALL[greater], LaneKind::ALL[lesser]];
        let (mut found, mut beyond) = (0, 0);
        vectorized!(simd => {
            let mut pieces = [Pieces8::new(simd), Pieces8::new(simd)];
            let eights = &places.as_chunks::<8>().0[..count.div_ceil(8)];
            for (group, eight) in eights.iter().enumerate() {
                let masks = measure(simd, (bodies, margin), (kinds, &mut pieces), eight, list);
                found |= masks[0] << (8 * group);
                beyond |= masks[1] << (8 * group);
            }
        });
        let used = (1 << count) - 1;
        self.empty += (beyond & used).count_ones() as usize;
        // The kernel leaves the pairs that it is not sure of to the general routine.
        for lane in set_lanes(!(found | beyond) & used) {
            let (pair, contact) = &mut list[places[lane] as usize];
            let [a, b] = pair.slots().mapped(|slot| bodies.placed(slot));
            *contact = NO_CONTACT;
            contacts_placed(&a, &b, margin, |only| *contact = only);
            self.empty += usize::from(contact.point_count == 0);
        }
    }
}

/// Writes the contacts of eight pairs to their places. Returns the lanes that have one, and those that
/// have none.
#[inline(always)]
fn measure<S: Simd>(
    simd: S,
    (bodies, margin): (&Bodies, f32),
    (kinds, pieces): ([LaneKind; 2], &mut [Pieces8<S>; 2]),
    places: &[u32; 8],
    list: &mut [(SlotPair, Contact)],
) -> [u64; 2] {
    let (mut slots, mut swapped) = ([[0; 8]; 2], 0);
    for (lane, &place) in places.iter().enumerate() {
        let both = list[place as usize].0.slots();
        let swaps = usize::from(bodies.lane_kind(both[0]) != Some(kinds[0]));
        (slots[0][lane], slots[1][lane]) = (both[swaps], both[1 - swaps]);
        swapped |= (swaps as u64) << lane;
    }
    let mut polygons = [None; 2];
    for side in 0..2 {
        polygons[side] = gather(simd, bodies, kinds[side], &slots[side], &mut pieces[side]);
    }
    let all = manifolds8([&pieces[0], &pieces[1]], mask32x8::from_bitmask(simd, swapped), margin);

    let mut parts = [[0; 8]; 2];
    for side in 0..2 {
        if kinds[side] >= LaneKind::Box {
            parts[side] = all.sides[side].into();
        }
        for (part, polygon) in parts[side].iter_mut().zip(polygons[side].iter().flatten()) {
            *part = polygon.part(*part as usize).unwrap_or(0);
        }
    }
    let [first, second] = &all.touches;
    for (lane, &place) in places.iter().enumerate() {
        let swaps = (swapped >> lane & 1) as usize;
        let points = [
            ContactPoint {
                point: first.point.get(lane),
                depth: first.depth[lane],
                id: first.id[lane],
            },
            ContactPoint {
                point: second.point.get(lane),
                depth: second.depth[lane],
                id: second.id[lane],
            },
        ];
        list[place as usize].1 = Contact {
            normal: all.normal.get(lane),
            part_a: parts[swaps][lane],
            part_b: parts[1 - swaps][lane],
            points,
            point_count: ((all.found >> lane & 1) + ((all.found & all.both) >> lane & 1)) as u32,
        };
    }
    [all.found, all.beyond]
}

/// Loads eight bodies of one kind into `pieces`. Returns their polygons, if they have any.
#[inline(always)]
fn gather<'w, S: Simd>(
    simd: S,
    bodies: &'w Bodies,
    kind: LaneKind,
    slots: &[u32; 8],
    pieces: &mut Pieces8<S>,
) -> Option<[&'w ConvexPolygon; 8]> {
    let [mut corners, mut turns, mut poses] = [[[0.0; 4]; 8]; 3];
    for (lane, &slot) in slots.iter().enumerate() {
        let (state, envelope) = (bodies.state(slot), bodies.envelope(slot));
        corners[lane] = [envelope.a.x, envelope.a.y, envelope.b.x, envelope.b.y];
        turns[lane] = [envelope.turn.x, envelope.turn.y, envelope.outer, envelope.inner];
        poses[lane] =
            [state.position.x, state.position.y, f32::from_bits(state.mirror.into()), 0.0];
    }
    let [x, y, mirror, _] = columns(simd, &poses);
    let [cos, sin, outer, inner] = columns(simd, &turns);
    // −1 for a mirrored body, and 1 for any other.
    let flip = f32x8::from_bits(mirror.to_bits() << 31 | 1f32.to_bits());
    // As in `Envelope::radius`.
    let radius = (inner.simd_gt(0.0) & inner.simd_lt(outer)).select(f32x8::splat(simd, 0.0), outer);
    pieces.place(Points8 { x, y }, Points8 { x: cos, y: sin }, flip, radius);
    if kind != LaneKind::Polygon {
        let [a_x, a_y, b_x, b_y] = columns(simd, &corners);
        pieces.set_primitives(
            kind,
            Points8 { x: a_x * flip, y: a_y },
            Points8 { x: b_x * flip, y: b_y },
        );
        return None;
    }
    let mut polygons = [bodies.hull(slots[0])?; 8];
    for (polygon, &slot) in polygons.iter_mut().zip(slots) {
        *polygon = bodies.hull(slot)?;
    }
    pieces.set_polygons(simd, &polygons);
    Some(polygons)
}
