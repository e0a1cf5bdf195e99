//! The fast path for a ray or a circle cast against a capsule: a float filter that accepts a clear hit or
//! a clear miss. All other cases are left to the exact tests in `rounded.rs`.

use glam::{DVec2, Vec2};

use crate::convex::Landing;
use crate::math::exact::error_bounds::MEASURE;
use crate::math::exact::frame::Frame;
use crate::math::measure::RayCircle;
use crate::shape::{Core, Placed};

/// What the filter is sure of.
pub(super) enum CapsuleCast {
    Miss,
    Flat(Landing),
    Cap(Landing),
    Undecided,
}

/// A mover that starts within reach is `Undecided`, and so is any other pair of kinds.
#[inline]
pub(super) fn cast_on_capsule(
    mover: &Placed<'_>,
    motion: Vec2,
    target: &Placed<'_>,
) -> CapsuleCast {
    let radius = f64::from(mover.radius) + f64::from(target.radius);
    let (Core::Point(start), Core::Segment(from, to), true) =
        (mover.core, target.core, radius > 0.0)
    else {
        return CapsuleCast::Undecided;
    };
    let origin = target.placement.position;
    let frames = (Frame::new(mover.placement, origin), Frame::new(target.placement, origin));
    let (start, from, to) = (frames.0.vertex(start), frames.1.vertex(from), frames.1.vertex(to));
    let ((axis, length), (heading, speed)) =
        (from.toward(&to).normalize_and_length(), motion.as_dvec2().normalize_and_length());
    // Each length below is a difference of two vertices, projected on a unit vector.
    let error_bound =
        8.0 * (start.error_bound + from.error_bound + to.error_bound) + radius * MEASURE;
    let (inner, outer) = (radius - error_bound, radius + error_bound);
    let (along, across) = (axis.dot(start.at - from.at), axis.perp_dot(start.at - from.at));
    let beyond = (-along).max(along - length).max(0.0);
    if beyond * beyond + across * across <= outer * outer || speed == 0.0 {
        return CapsuleCast::Undecided;
    }
    let asides = [heading.perp_dot(from.at - start.at), heading.perp_dot(to.at - start.at)];
    if asides[0].min(asides[1]) > outer || asides[0].max(asides[1]) < -outer {
        return CapsuleCast::Miss;
    }
    let landing = |distance: f64, core: DVec2, normal: DVec2| Landing {
        time: distance / speed,
        point: core + normal * f64::from(target.radius),
        normal,
        part: 0,
        error_bound: f32::INFINITY,
    };
    // How far along the axis the ray enters the strip that holds the capsule, and the error of that.
    let (mut entry, mut entry_error) = (along, error_bound);
    if across.abs() > outer {
        let normal = axis.perp() * across.signum();
        let (gap, rate) = (across.abs() - radius, -normal.dot(heading));
        if (rate + MEASURE) * speed < gap - error_bound {
            return CapsuleCast::Miss;
        }
        let distance = gap / rate;
        (entry, entry_error) =
            (along + axis.dot(heading) * distance, 2.0 * (error_bound + distance * MEASURE) / rate);
        if rate < 4.0 * MEASURE || distance + entry_error >= speed {
            return CapsuleCast::Undecided;
        }
        if entry_error < entry && entry < length - entry_error {
            return CapsuleCast::Flat(landing(distance, from.at + axis * entry, normal));
        }
    } else if across.abs() >= inner {
        return CapsuleCast::Undecided;
    }
    // A ray that enters the strip past an end can only reach the rest through that end's circle.
    let centre = match entry {
        _ if entry < -entry_error => from.at,
        _ if entry > length + entry_error => to.at,
        _ => return CapsuleCast::Undecided,
    };
    let circle = RayCircle::new(heading, centre - start.at, radius);
    if heading.perp_dot(centre - start.at).abs() > outer || circle.along < -error_bound {
        CapsuleCast::Miss
    } else if circle.aside.abs() < inner
        && circle.entry() > error_bound
        && circle.along + error_bound < speed
    {
        CapsuleCast::Cap(landing(circle.entry(), centre, circle.normal()))
    } else {
        CapsuleCast::Undecided
    }
}
