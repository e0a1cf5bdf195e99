//! Moving and turning capsules, boxes and polygons, and new rays through them in every frame.

use glam::DVec2;

use super::rays::Rays;
use super::{Form, Vec2, crowds};
use crate::harness::Scene;

/// How far from an outline the peers' single-precision tests may go either way.
const SLACK: f64 = 0.002;

/// The crowd is that of `shapes`, in which each circle stands for a [`capsule`].
#[derive(Clone)]
pub struct MixedRays(pub Rays);

/// One end of the capsule that has about the area of a circle, and its radius.
pub fn capsule(radius: f32) -> (Vec2, f32) {
    (Vec2::X * 0.7 * radius, 0.65 * radius)
}

impl MixedRays {
    pub fn new(n: usize) -> Self {
        Self(Rays::among(crowds::shapes(n)))
    }

    /// How far the ray gets, by brute force, when every body is larger by `growth`.
    fn travel(&self, ray: usize, growth: f64) -> f64 {
        let Rays { crowd, origins, motions } = &self.0;
        let corners = |half: Vec2| [half, half.with_x(-half.x), -half, half.with_y(-half.y)];
        let entry = |body: usize| {
            let (pose, back) =
                (crowd.poses[body], DVec2::from_angle((-crowd.poses[body].angle).into()));
            let from = back.rotate(origins[ray].as_dvec2() - pose.position.as_dvec2());
            let way = back.rotate(motions[ray].as_dvec2().normalize());
            match crowd.forms[body] {
                Form::Box { half } => polygon_entry(from, way, &corners(half), growth),
                Form::Polygon { outline } => {
                    polygon_entry(from, way, &crowd.outlines[outline as usize], growth)
                }
                Form::Circle { radius } => {
                    let (end, radius) = capsule(radius);
                    let caps = [end, -end].map(|end| {
                        circle_entry(from - end.as_dvec2(), way, f64::from(radius) + growth)
                    });
                    polygon_entry(from, way, &corners(end.with_y(radius)), growth)
                        .min(caps[0])
                        .min(caps[1])
                }
            }
        };
        (0..crowd.len()).map(entry).fold(self.0.length().into(), f64::min)
    }
}

fn circle_entry(from: DVec2, way: DVec2, radius: f64) -> f64 {
    let (middle, half_chord) =
        (-way.dot(from), (radius.powi(2) - way.perp_dot(from).powi(2)).sqrt());
    if middle + half_chord >= 0.0 { (middle - half_chord).max(0.0) } else { f64::INFINITY }
}

fn polygon_entry(from: DVec2, way: DVec2, corners: &[Vec2], growth: f64) -> f64 {
    let (mut enter, mut leave) = (0f64, f64::INFINITY);
    for (start, end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let normal = -(end - start).as_dvec2().perp().normalize();
        let (room, rate) = (normal.dot(start.as_dvec2() - from) + growth, normal.dot(way));
        if rate < 0.0 { enter = enter.max(room / rate) } else { leave = leave.min(room / rate) }
    }
    if enter <= leave { enter } else { f64::INFINITY }
}

impl Scene for MixedRays {
    fn advance(&mut self) {
        self.0.advance();
    }

    fn excuses(&self, [ray, _]: [u32; 2], lengths: [Option<f32>; 2]) -> bool {
        let ray = ray as usize;
        let possible = self.travel(ray, SLACK) - SLACK..=self.travel(ray, -SLACK) + SLACK;
        lengths.iter().all(|length| possible.contains(&length.unwrap_or(self.0.length()).into()))
    }
}
