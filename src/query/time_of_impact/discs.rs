//! The fast path for the time of impact of two circles about their own positions, which is what most bullets
//! need. A float filter accepts a clear hit or a clear miss, and leaves the rest to the general routine.

use std::cell::Cell;

use glam::Vec2;

use crate::math::exact::error_bounds::MEASURE;
use crate::math::input::point_in_range;
use crate::math::measure::{RayCircle, share};
use crate::math::relation::Relation;
use crate::query::safe_side::{cast_fraction, impact_fraction};

#[derive(Clone, Copy)]
pub(crate) struct MovingDisc {
    pub start: Vec2,
    pub translation: Vec2,
    pub radius: f32,
}

/// When two shapes first meet.
#[derive(Clone, Copy)]
pub(crate) struct ImpactTime {
    pub fraction: f32,
    pub started_inside: bool,
}

/// The same bits as [`time_of_impact`](super::time_of_impact) gives. The outer `None` means undecided.
#[inline]
pub(crate) fn time_of_discs(a: MovingDisc, b: MovingDisc) -> Option<Option<ImpactTime>> {
    let (reach, is_sure) = (f64::from(a.radius) + f64::from(b.radius), Cell::new(true));
    let relation = |ours: Vec2, theirs: Vec2| {
        let excess = ours.as_dvec2().distance_squared(theirs.as_dvec2()) - reach * reach;
        is_sure.set(is_sure.get() & (excess.abs() > reach * reach * MEASURE));
        if excess < 0.0 { Relation::Overlapping } else { Relation::Apart }
    };
    let overlaps = |fraction: f32| {
        relation(a.start + a.translation * fraction, b.start + b.translation * fraction)
            == Relation::Overlapping
    };
    if b.radius == 0.0 || !point_in_range(a.translation.abs().max(b.translation.abs())) {
        return None;
    }
    if relation(a.start, b.start) == Relation::Overlapping {
        return is_sure.get().then_some(Some(ImpactTime { fraction: 0.0, started_inside: true }));
    }
    let (motion, way) = (a.translation - b.translation, b.start.as_dvec2() - a.start.as_dvec2());
    let relation_at = |fraction: f32| relation(a.start + motion * fraction, b.start);
    let speed = motion.as_dvec2().length();
    let heading = motion.as_dvec2() / speed.max(f64::MIN_POSITIVE);
    let nearest = way.distance_squared(heading * heading.dot(way).max(0.0).min(speed));
    let error_bound = (way.abs().element_sum() + speed + reach) * MEASURE;
    let (inner, outer) = ((reach - error_bound).max(0.0), reach + error_bound);
    if nearest >= inner * inner {
        // A path that is clear can still end in an overlap once its end is rounded.
        let ends_clear = (relation_at(1.0) == Relation::Apart) & !overlaps(1.0);
        return (ends_clear & is_sure.get() & (nearest > outer * outer)).then_some(None);
    }
    let mut fraction = share(RayCircle::new(heading, way, reach).entry(), speed) as f32;
    if a.radius > 0.0 {
        fraction = cast_fraction(a.start, motion, fraction, true, relation_at);
    }
    let fraction = impact_fraction(fraction, overlaps);
    is_sure.get().then_some(Some(ImpactTime { fraction, started_inside: false }))
}
