//! Brute force in double precision, to tell grazing contact from a wrong answer.

use glam::DVec2;

use super::{Aabb, Form, Outline, Pose, Vec2};

/// A form in its place, as corners and a radius.
pub struct Figure {
    corners: Vec<DVec2>,
    radius: f32,
}

impl Figure {
    pub fn new(form: Form, outlines: &[Outline], pose: Pose) -> Self {
        let (corners, radius): (&[Vec2], _) = match form {
            Form::Circle { radius } => (&[Vec2::ZERO], radius),
            Form::Box { half } => (&[half, half.with_x(-half.x), -half, half.with_y(-half.y)], 0.0),
            Form::Polygon { outline } => (&outlines[outline as usize], 0.0),
        };
        let rotation = DVec2::from_angle(pose.angle.into());
        let place = |corner: &Vec2| rotation.rotate(corner.as_dvec2()) + pose.position.as_dvec2();
        Self { corners: corners.iter().map(place).collect(), radius }
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.corners.iter().map(|corner| corner.as_vec2())).grown(self.radius)
    }

    /// Whether a corner or rim of one figure is closer than `slack` to the other's outline.
    pub fn grazes(&self, other: &Self, slack: f32) -> bool {
        let distance = self.distance_to_edges(other).min(other.distance_to_edges(self));
        (distance as f32 - self.radius - other.radius).abs() < slack
    }

    fn distance_to_edges(&self, other: &Self) -> f64 {
        let edges = other.corners.iter().zip(other.corners.iter().cycle().skip(1));
        let distances = edges.flat_map(|(&start, &end)| {
            let edge = end - start;
            self.corners.iter().map(move |&corner| {
                let along =
                    (corner - start).dot(edge) / edge.length_squared().max(f64::MIN_POSITIVE);
                corner.distance(start + along.clamp(0.0, 1.0) * edge)
            })
        });
        distances.fold(f64::INFINITY, f64::min)
    }
}
