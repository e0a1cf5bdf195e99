//! The id of a contact point: a hash of its two faces and of which end it is.

use glam::Vec2;

use crate::shape::{mix_bits, start_key};

/// The number of a point between two corners. Those of clipped faces are 0 and 1.
pub(super) const CORNERS: u32 = 2;
/// Set in the id of a point that is only counted.
pub(super) const COUNTED: u32 = 1 << 31;

/// `keys` name a face of each shape.
#[inline(always)]
pub(super) fn point_id(number: u32, keys: [u32; 2]) -> u32 {
    hash([u64::from(keys[0]) << 32 | u64::from(keys[1]), number.into()]) & !COUNTED
}

/// The id to try if one is taken. Two stretches of one line have the same key.
#[inline(always)]
pub(super) fn next_id(id: u32) -> u32 {
    (id + 1) & !COUNTED
}

/// Names the face that an edge, in its shape's own coordinates, is a part of.
#[inline]
pub(super) fn face_key(may_run_on: bool, edge: [Vec2; 2]) -> u32 {
    if may_run_on { line_key(edge) } else { start_key(edge[0]) }
}

/// Names the line of an edge, so that every edge of a flat floor has the same name. The products are exact
/// and division rounds correctly, so the edge's length drops out.
fn line_key([from, to]: [Vec2; 2]) -> u32 {
    let (start, end) = (from.as_dvec2(), to.as_dvec2());
    let (vector, length) = (end - start, (end - start).abs().element_sum());
    let [x, y, offset] = match length {
        0.0 => [start.x, start.y, 0.0],
        _ => [vector.x / length, vector.y / length, start.perp_dot(end) / length],
    };
    // A host that flushes subnormals must get the same ids.
    let bits = |value: f64| {
        if value.abs() < f32::MIN_POSITIVE.into() { 0 } else { u64::from((value as f32).to_bits()) }
    };
    hash([bits(x) << 32 | bits(y), bits(offset)])
}

#[inline(always)]
fn hash([first, second]: [u64; 2]) -> u32 {
    (mix_bits(mix_bits(first) ^ second) >> 32) as u32
}
