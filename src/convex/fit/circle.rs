//! The smallest enclosing circle, by pivoting on the farthest point (Elzinga and Hearn, 1972).
//!
//! Each round finds the point farthest from the centre, and refits the circle to it and to the two
//! or three support points that define the circle now. Unlike Welzl's method this needs no shuffle
//! and no memory, and no order of the input is slower than another.

use glam::{DVec2, Vec2};

use super::{Disc, least_radius, raised};
use crate::math::array::Mapped;
use crate::math::exact::frame::Frame;
use crate::math::exact::predicates::{RadiusSum, Segment};
use crate::math::pose::Placement;
use crate::math::tolerances::fit::{CIRCLE_CONVERGENCE, MAX_CIRCLE_PIVOTS};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Circle {
    pub centre: Vec2,
    pub radius: f32,
}

impl Circle {
    /// Holds `discs`, which are measured from `origin`.
    pub fn around<'f>(discs: impl Iterator<Item = Disc<'f>> + Clone, origin: Vec2) -> Self {
        let shared = least_radius(discs.clone());
        let best = best_centre(
            discs.clone().map(|disc| (disc.centre.at, f64::from(disc.radius) - shared)),
        );
        let centre = (best + origin.as_dvec2()).as_vec2();
        let frame = Frame::new(Placement::IDENTITY, origin);
        let hub = frame.vertex(centre);
        let radius = discs.fold(0.0, |radius: f32, disc| {
            let spoke = Segment::new(hub, disc.centre);
            let near = (spoke.vector().length() + f64::from(disc.radius)) as f32;
            raised(radius.max(near), hub.error_bound + disc.centre.error_bound, |radius| {
                spoke.compare_length(RadiusSum([radius, -disc.radius, 0.0])).is_le()
            })
        });
        Self { centre, radius }
    }
}

/// The centre of the smallest circle round `discs`, each a centre and a radius.
fn best_centre(discs: impl Iterator<Item = (DVec2, f64)> + Clone) -> DVec2 {
    let mut centre = discs.clone().next().unwrap_or_default().0;
    let mut support = [centre; 3];
    for _ in 0..MAX_CIRCLE_PIVOTS {
        let far_side = |(at, radius): (DVec2, f64)| {
            if radius > 0.0 { at + (at - centre).normalize_or(DVec2::X) * radius } else { at }
        };
        let (farthest, squared) = farthest_from(centre, discs.clone().map(far_side));
        if squared <= farthest_from(centre, support).1 * (1.0 + CIRCLE_CONVERGENCE) {
            break;
        }
        (centre, support) = refit(support, farthest);
    }
    centre
}

/// The point that is farthest from `centre`, and its squared distance.
fn farthest_from(centre: DVec2, points: impl IntoIterator<Item = DVec2>) -> (DVec2, f64) {
    let measured = points.into_iter().map(|point| (point, point.distance_squared(centre)));
    measured.fold((centre, 0.0), |best, next| if next.1 > best.1 { next } else { best })
}

/// The centre and the support points of the smallest circle round four points. `new` must lie on
/// that circle.
fn refit([a, b, c]: [DVec2; 3], new: DVec2) -> (DVec2, [DVec2; 3]) {
    let across = [a, b, c].mapped(|p| (new.midpoint(p), [new, p, p]));
    let through = [(a, b), (b, c), (c, a)].mapped(|(p, q)| {
        let (u, v) = (p - new, q - new);
        let offset = (v * u.length_squared() - u * v.length_squared()).perp();
        (new + offset / (2.0 * v.perp_dot(u)), [new, p, q])
    });
    let size = |(centre, _): &(DVec2, _)| farthest_from(*centre, [a, b, c, new]).1;
    let fits = across.into_iter().chain(through).filter(|(centre, _)| centre.is_finite());
    fits.min_by(|first, second| size(first).total_cmp(&size(second))).unwrap_or(across[0])
}
