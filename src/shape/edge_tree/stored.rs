//! A list of edges as bytes. An edge leaves out its start and its part if they follow from the edge before.

use glam::Vec2;

use super::outline::LocalEdge;
use crate::error::Result;
use crate::math::encoding::{Decoder, Encoder, require};
use crate::math::real::point_bits;

/// Stands in for the edge before the first. Its part wraps round, so that part 0 follows from it.
const BEFORE_FIRST: LocalEdge =
    LocalEdge { from: Vec2::ZERO, to: Vec2::ZERO, part: u32::MAX, thin: false };

pub(in crate::shape) fn write_edges(out: &mut Encoder, edges: &mut dyn Iterator<Item = LocalEdge>) {
    let (place, mut count, mut last) = (out.bytes.len(), 0u32, BEFORE_FIRST);
    out.count(0);
    for edge in edges {
        let (has_start, has_part) =
            (point_bits(edge.from) != point_bits(last.to), edge.part != last.part.wrapping_add(1));
        out.flags(&[edge.thin, has_start, has_part]);
        if has_start {
            out.point(edge.from);
        }
        out.point(edge.to);
        if has_part {
            out.u32(edge.part);
        }
        (count, last) = (count + 1, edge);
    }
    out.fill_in(place, &count.to_le_bytes());
}

pub(in crate::shape) fn read_edges(input: &mut Decoder<'_>) -> Result<Vec<LocalEdge>> {
    // Cancelling shared stretches can split edges, so a geometry may have more than it has points.
    const MOST_EDGES: usize = 1 << 26;
    let mut last = BEFORE_FIRST;
    input.list(9, MOST_EDGES, |input| {
        let [thin, has_start, has_part] = input.flags()?;
        let (from, to) = (if has_start { input.point()? } else { last.to }, input.point()?);
        let part = if has_part { input.u32()? } else { last.part.wrapping_add(1) };
        require(thin || from != to, "a boundary edge has no length")?;
        last = LocalEdge { from, to, part, thin };
        Ok(last)
    })
}
