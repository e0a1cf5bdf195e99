//! All crossings among many segments.

use glam::Vec2;

use super::{Crossing, Line, line_intersect};
use crate::broad::segment_pairs;
use crate::error::{Result, TryGrow};
use crate::math::input::check_point_pairs;
use crate::shape::check_count;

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
    check_count("segments", segments.len())?;
    check_point_pairs("segments", segments.iter().copied())?;
    let line = |index: u32| Line::segment(segments[index as usize][0], segments[index as usize][1]);
    let mut found = Vec::new();
    segment_pairs(segments, &mut |first, second| {
        let (a, b) = (first.min(second), first.max(second));
        match line_intersect(&line(a), &line(b))? {
            Some(crossing) => found.try_push(SegmentCrossing { a, b, crossing }),
            None => Ok(()),
        }
    })?;
    found.sort_unstable_by_key(|pair| (pair.a, pair.b));
    Ok(found)
}
