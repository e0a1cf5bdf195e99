//! Plain calls on one or two shapes, from which the model's answers are made. They are not counted.

use graze2d::Vec2;
use graze2d::ffi::*;

use crate::outputs::whole;
use crate::support::c_api::output;
use crate::values::LIMIT;

pub fn relation(a: &graze_shape, b: &graze_shape) -> u32 {
    output(|out| unsafe { graze_relate(a, b, out) })
}

pub fn overlap(a: &graze_shape, b: &graze_shape) -> bool {
    relation(a, b) == GRAZE_OVERLAPPING
}

pub fn is_within(a: &graze_shape, b: &graze_shape, distance: f32) -> bool {
    output(|out| unsafe { graze_within_distance(a, b, distance, out) }) == 1
}

pub fn gap(a: &graze_shape, b: &graze_shape) -> graze_gap {
    output(|out| unsafe { graze_distance(a, b, out) })
}

pub fn hit(mover: &graze_shape, motion: graze_vec2, target: &graze_shape) -> graze_hit {
    output(|out| unsafe { graze_cast(mover, &motion, target, out) })
}

pub fn contacts(a: &graze_shape, b: &graze_shape, margin: f32) -> Vec<graze_contact> {
    whole(|list, room, total| unsafe { graze_contacts(a, b, margin, list, room, total) })
}

pub fn crossing(first: &graze_line, second: &graze_line) -> graze_crossing {
    output(|out| unsafe { graze_line_intersect(first, second, out) })
}

/// The size of the numbers from which a shape's points are computed.
pub fn reach(shape: &graze_shape) -> f32 {
    let unposed = graze_shape { pose: graze_pose::default(), ..*shape };
    let bounds = output(|out| unsafe { graze_shape_enclose(&unposed, GRAZE_VOLUME_BOX, out) });
    [bounds.a, bounds.b, shape.pose.position]
        .map(|it| Vec2::from(it).abs().max_element())
        .iter()
        .sum()
}

pub fn miss() -> graze_hit {
    graze_hit { fraction: 1.0, ..Default::default() }
}

pub fn point(a: graze_vec2) -> graze_shape {
    graze_shape { kind: GRAZE_SHAPE_CIRCLE, a, ..Default::default() }
}

pub fn rectangle(a: graze_vec2, b: graze_vec2) -> graze_shape {
    graze_shape { kind: GRAZE_SHAPE_BOX, a, b, ..Default::default() }
}

/// The mover that a ray is.
pub fn ray(origin: graze_vec2) -> graze_shape {
    let pose = graze_pose { position: origin, ..Default::default() };
    graze_shape { pose, ..point(graze_vec2::default()) }
}

/// The shape after a caller has added `by` to its position, if that is still a valid input.
pub fn moved(mut shape: graze_shape, by: Vec2) -> Option<graze_shape> {
    shape.pose.position = (Vec2::from(shape.pose.position) + by).into();
    is_in_range(&shape).then_some(shape)
}

/// Results may reach past the limit on numbers, and are then no valid input.
pub fn is_in_range(shape: &graze_shape) -> bool {
    let points = [shape.a, shape.b, shape.pose.position];
    let mut numbers =
        points.iter().flat_map(|point| [point.x, point.y]).chain([shape.radius, shape.pose.angle]);
    numbers.all(|number| number.abs() <= LIMIT)
}

/// Whether a shape is sure to have area. Geometry without a radius may have none.
pub fn has_area(shape: &graze_shape) -> bool {
    let graze_shape { kind, radius, a, b, .. } = *shape;
    radius > 0.0 || kind == GRAZE_SHAPE_BOX && a.x != b.x && a.y != b.y
}

pub fn is_unit(normal: graze_vec2) -> bool {
    Vec2::from(normal).is_normalized()
}
