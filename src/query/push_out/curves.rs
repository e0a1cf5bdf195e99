//! Contact curves in configuration space (the convolution of two outlines): the moves after which a
//! vertex of one shape just touches the other's outline. They hold the boundary of the Minkowski
//! difference, so every move that just ends an overlap lies on one.

use std::cmp::Ordering::{Equal, Greater, Less};

use glam::DVec2;

use crate::error::{Result, TryGrow};
use crate::math::aabb_f64::AabbF64;
use crate::math::array::Mapped;
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::Segment;
use crate::math::measure::{half_chord, nearest_share, unit_or};
use crate::math::sort::Introsort;
use crate::shape::{Edge, STOP, ShapeView};

#[derive(Clone, Copy, Debug)]
enum Form {
    /// A vertex slides along an edge. `normal` points to the side on which they do not cross.
    Line { from: DVec2, along: DVec2, normal: DVec2 },
    /// Two rounded vertices roll on each other.
    Circle { centre: DVec2, radius: f64 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ContactCurve {
    form: Form,
    /// The shortest move on the curve.
    pub foot: DVec2,
    pub error_bound: f64,
}

impl ContactCurve {
    fn new(form: Form, error_bound: f64) -> Self {
        let foot = match form {
            Form::Line { from, along, normal } => match nearest_share(along, -from) {
                inner if inner > 0.0 && inner < 1.0 => normal * normal.dot(from),
                end => from + along * end,
            },
            Form::Circle { centre, radius } => centre - unit_or(centre, DVec2::NEG_X) * radius,
        };
        Self { form, foot, error_bound }
    }

    /// Points to the free side.
    pub fn normal_at(&self, point: DVec2) -> DVec2 {
        match self.form {
            Form::Line { normal, .. } => normal,
            Form::Circle { centre, .. } => unit_or(point - centre, DVec2::X),
        }
    }

    /// For a circle, a move that is at least as large on each axis as any on it.
    pub fn circle_span(&self) -> Option<DVec2> {
        match self.form {
            Form::Line { .. } => None,
            Form::Circle { centre, radius } => Some(centre.abs() + radius),
        }
    }

    /// This curve, `margin` farther to its free side.
    pub fn widened(&self, margin: f64) -> Self {
        let form = match self.form {
            Form::Line { from, along, normal } => {
                Form::Line { from: from + normal * margin, along, normal }
            }
            Form::Circle { centre, radius } => Form::Circle { centre, radius: radius + margin },
        };
        Self { form, ..*self }
    }

    /// Visits the points where two curves cross.
    #[inline]
    pub fn crossings(&self, other: &Self, mut visit: impl FnMut(DVec2)) {
        let error_bound = 4.0 * (self.error_bound + other.error_bound);
        match (self.form, other.form) {
            (
                Form::Line { from, along, normal },
                Form::Line { from: other_from, along: other_along, normal: other_normal },
            ) => {
                let straddles = |start: f64, rise: f64| {
                    start.min(start + rise) <= error_bound
                        && start.max(start + rise) >= -error_bound
                };
                let (start, rise) = (other_normal.dot(from - other_from), other_normal.dot(along));
                if rise.abs() > error_bound
                    && straddles(start, rise)
                    && straddles(normal.dot(other_from - from), normal.dot(other_along))
                {
                    // Solving for the point itself keeps a coordinate that one line fixes exact.
                    let scaled = other_normal.perp() * normal.dot(from)
                        - normal.perp() * other_normal.dot(other_from);
                    let determinant = other_normal.perp_dot(normal);
                    if determinant != 0.0 {
                        visit(scaled / determinant);
                    }
                }
            }
            (Form::Line { from, along, normal }, Form::Circle { centre, radius }) => {
                let tolerance = error_bound * along.abs().element_sum();
                chord(
                    centre,
                    radius,
                    normal,
                    normal.dot(from - centre),
                    error_bound,
                    &mut |point| {
                        if (-tolerance..=along.length_squared() + tolerance)
                            .contains(&along.dot(point - from))
                        {
                            visit(point);
                        }
                    },
                );
            }
            (Form::Circle { .. }, Form::Line { .. }) => other.crossings(self, visit),
            (
                Form::Circle { centre, radius },
                Form::Circle { centre: other_centre, radius: other_radius },
            ) => {
                let apart = centre.distance(other_centre);
                if apart > error_bound {
                    let height =
                        (apart + (radius - other_radius) * (radius + other_radius) / apart) * 0.5;
                    chord(
                        centre,
                        radius,
                        (other_centre - centre) / apart,
                        height,
                        error_bound,
                        &mut visit,
                    );
                }
            }
        }
    }
}

/// Visits the ends of the chord at `height` above a circle's centre along `normal`.
fn chord(
    centre: DVec2,
    radius: f64,
    normal: DVec2,
    height: f64,
    error_bound: f64,
    visit: &mut impl FnMut(DVec2),
) {
    if height.abs() <= radius + error_bound {
        let half = half_chord(radius, height);
        visit(centre + normal * height + normal.perp() * half);
        visit(centre + normal * height - normal.perp() * half);
    }
}

/// A vertex, and up to two of the edges that leave it. They rule out curves on which it would be
/// buried, so knowing fewer only leaves more curves.
#[derive(Clone, Copy)]
struct Joint<'f> {
    vertex: Vertex<'f>,
    rays: [Segment<'f>; 2],
    radius: f64,
}

/// The joints of `view` that are within `range` of the box of `other`.
fn joints<'f>(
    view: &'f ShapeView<'_>,
    other: &ShapeView<'_>,
    range: f64,
) -> Result<Vec<Joint<'f>>> {
    let (region, mut ends, mut outcome) = (other.extent(), Vec::new(), Ok(()));
    let mut keep = |edge: &Edge<'f>| {
        edge.segment.both_ways().try_for_each(|ray| {
            ends.try_push(Joint { vertex: ray.from, rays: [ray; 2], radius: edge.radius() })
        })
    };
    view.search_near(&region, range, |edge| {
        outcome = keep(edge);
        if outcome.is_ok() { range } else { STOP }
    });
    outcome?;
    let place = |joint: &Joint<'_>| {
        [joint.vertex.at, joint.rays[0].to.at].mapped(|point| point.to_array().mapped(f64::to_bits))
    };
    ends.introsort_by_key(|joint| (place(joint), joint.radius.to_bits()));
    ends.dedup_by(|next, kept| {
        let same = next.vertex.is(&kept.vertex) && next.radius == kept.radius;
        if same {
            kept.rays[1] = next.rays[0];
        }
        same
    });
    Ok(ends)
}

/// Whether some line through the origin has all the `rays` on one side.
fn in_half_plane(rays: [Segment<'_>; 4]) -> bool {
    let bounds_the_rest =
        |ray: &Segment<'_>| !ray.is_point() && rays.iter().all(|other| ray.turn(other) != Less);
    rays.iter().all(Segment::is_point) || rays.iter().any(bounds_the_rest)
}

/// Calls `found` with every curve that comes within `range` of no move, and with `None` for each step
/// of the search, until it returns false.
pub(super) fn gather(
    a: &ShapeView<'_>,
    b: &ShapeView<'_>,
    range: f64,
    found: &mut impl FnMut(Option<ContactCurve>) -> bool,
) -> Result<()> {
    let (ours, theirs) = (joints(a, b, range)?, joints(b, a, range)?);
    for (joints, other, sign) in [(&ours, b, 1.0), (&theirs, a, -1.0)] {
        for joint in joints {
            let region = AabbF64::around(&joint.vertex).grown(joint.radius);
            let limit = other.search_near(&region, range, |edge| {
                let mut going = found(None);
                let (segment, reach) = (&edge.segment, joint.radius + edge.radius());
                let error_bound =
                    joint.vertex.error_bound + segment.from.error_bound + segment.to.error_bound;
                let sides = joint.rays.mapped(|ray| segment.turn(&ray));
                for (normal, buried) in [(segment.normal(), Greater), (-segment.normal(), Less)] {
                    if !segment.is_point() && !sides.contains(&buried) {
                        let from = (segment.from.at - joint.vertex.at + normal * reach) * sign;
                        going &= found(Some(ContactCurve::new(
                            Form::Line {
                                from,
                                along: segment.direction() * sign,
                                normal: normal * sign,
                            },
                            error_bound,
                        )));
                    }
                }
                if sign > 0.0 && reach > 0.0 {
                    for end in segment.both_ways().filter_map(|ray| joint_led_by(&theirs, &ray)) {
                        if in_half_plane([
                            end.rays[0],
                            end.rays[1],
                            joint.rays[0].reversed(),
                            joint.rays[1].reversed(),
                        ]) {
                            going &= found(Some(ContactCurve::new(
                                Form::Circle {
                                    centre: end.vertex.at - joint.vertex.at,
                                    radius: reach,
                                },
                                error_bound,
                            )));
                        }
                    }
                }
                if going { range } else { STOP }
            });
            if limit == STOP {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// The joint whose first ray this is, so that each joint is met through one of its edges only.
fn joint_led_by<'j>(joints: &'j [Joint<'j>], ray: &Segment<'_>) -> Option<&'j Joint<'j>> {
    let bits = |vertex: &Vertex<'_>| vertex.at.to_array().mapped(f64::to_bits);
    let first = joints.partition_point(|joint| bits(&joint.vertex) < bits(&ray.from));
    let mut here = joints[first..]
        .iter()
        .take_while(|joint| bits(&joint.vertex).cmp(&bits(&ray.from)) == Equal);
    here.find(|joint| joint.vertex.is(&ray.from) && joint.rays[0].to.is(&ray.to))
}
