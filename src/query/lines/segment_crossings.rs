//! All intersections among many segments. The broad phase finds candidate pairs, and each is then
//! tested exactly.

use glam::Vec2;

use super::intersect::{Crossing, line_intersect};
use super::line::Line;
use crate::broad::segment_pairs;
use crate::error::{Result, TryGrow, check_count, checked_total};
use crate::math::input::check_point_pairs;
use crate::math::sort::Introsort;
use crate::shape::MAX_POINTS;

/// Two segments that share a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SegmentCrossing {
    /// The lower of their indices.
    pub a: u32,
    /// The higher.
    pub b: u32,
    /// What [`line_intersect`] gives for `a` and `b`, in that order.
    pub crossing: Crossing,
}

/// Every two of up to 16,777,216 segments that cross, touch or run together, in ascending order of
/// their indices. Each segment is its two ends, which may coincide. The list is exact.
///
/// ```
/// use graze2d::{Vec2, segment_crossings};
///
/// let segments = [[[0.0, 0.0], [2.0, 2.0]], [[5.0, 0.0], [5.0, 9.0]], [[0.0, 2.0], [2.0, 0.0]]];
/// let found = segment_crossings(&segments.map(|ends| ends.map(Vec2::from)))?;
/// assert_eq!((found.len(), found[0].a, found[0].b), (1, 0, 2));
/// assert_eq!(found[0].crossing.point, Vec2::ONE);
/// # Ok::<(), graze2d::Error>(())
/// ```
pub fn segment_crossings(segments: &[[Vec2; 2]]) -> Result<Vec<SegmentCrossing>> {
    first_segment_crossings(segments, usize::MAX).map(|(found, _)| found)
}

/// The first `wanted` of [`segment_crossings`], and how many there are. Its memory does not grow with
/// the others.
pub(crate) fn first_segment_crossings(
    segments: &[[Vec2; 2]],
    wanted: usize,
) -> Result<(Vec<SegmentCrossing>, u32)> {
    check_count("segments", segments.len(), MAX_POINTS)?;
    check_point_pairs("segments", segments.iter().copied())?;
    let line = |index: u32| Line::segment(segments[index as usize][0], segments[index as usize][1]);
    let order = |pair: &SegmentCrossing| (pair.a, pair.b);
    let (mut found, mut total, mut first_unwanted) = (Vec::new(), 0, (u32::MAX, u32::MAX));
    segment_pairs(segments, &mut |first, second| {
        let (a, b) = (first.min(second), first.max(second));
        let Some(crossing) = line_intersect(&line(a), &line(b))? else { return Ok(()) };
        total = checked_total(u64::from(total) + 1)?;
        if (a, b) < first_unwanted {
            found.try_push(SegmentCrossing { a, b, crossing })?;
            if found.len() / 2 > wanted {
                found.introselect_by(wanted, |a, b| order(a).cmp(&order(b)));
                first_unwanted = order(&found[wanted]);
                found.truncate(wanted);
            }
        }
        Ok(())
    })?;
    found.introsort_by_key(order);
    found.truncate(wanted);
    Ok((found, total))
}
