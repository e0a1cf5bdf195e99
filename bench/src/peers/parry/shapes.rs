//! Parry's tests between boxes and convex polygons, called directly to spare its dispatcher.

use parry2d::math::{Pose, Rotation};
use parry2d::query;
use parry2d::query::details::{
    intersection_test_cuboid_cuboid, intersection_test_support_map_support_map,
};
use parry2d::shape::{ConvexPolygon, Cuboid, Shape, SupportMap};

use crate::scenes::{Form, Outline, Vec2};

pub(super) const SUPPORTED: &str = "Parry supports this pair of shapes";

pub(super) type Posed<'a> = (Pose, &'a dyn Shape);

pub(super) fn meet((pose_a, a): Posed, (pose_b, b): Posed) -> bool {
    query::intersection_test(&pose_a, a, &pose_b, b).expect(SUPPORTED).intersecting
}

pub struct ConvexPolygons(Vec<ConvexPolygon>);

impl ConvexPolygons {
    pub fn new(outlines: &[Outline]) -> Self {
        Self(outlines.iter().map(|outline| convex(outline)).collect())
    }

    /// The second form stands at `offset` in the first one's frame, turned by `cos_sin`.
    pub fn meet(&self, forms: [Form; 2], offset: Vec2, cos_sin: Vec2) -> bool {
        let pose = Pose::from_parts(offset, Rotation::from_cos_sin_unchecked(cos_sin.x, cos_sin.y));
        let cuboid = Cuboid::new;
        match forms {
            [Form::Box { half }, Form::Box { half: other }] => {
                intersection_test_cuboid_cuboid(&pose, &cuboid(half), &cuboid(other))
            }
            [Form::Box { half }, second] => self.meet_convex(&pose, &cuboid(half), second),
            [Form::Polygon { outline }, second] => {
                self.meet_convex(&pose, &self.0[outline as usize], second)
            }
            [Form::Circle { .. }, _] => unreachable!("Box2D tests the circles"),
        }
    }

    fn meet_convex(&self, pose: &Pose, first: &impl SupportMap, second: Form) -> bool {
        match second {
            Form::Box { half } => {
                intersection_test_support_map_support_map(pose, first, &Cuboid::new(half))
            }
            Form::Polygon { outline } => {
                intersection_test_support_map_support_map(pose, first, &self.0[outline as usize])
            }
            Form::Circle { .. } => unreachable!("Box2D tests the circles"),
        }
    }
}

pub(super) fn convex(outline: &[Vec2]) -> ConvexPolygon {
    ConvexPolygon::from_convex_polyline_unmodified(outline.to_vec()).expect("the outline is convex")
}
