//! Questions about one shape.

use graze2d::ffi::*;

use super::Steps;
use crate::oracle::{is_in_range, is_unit, point, relation};
use crate::session::Driver;

pub const STEPS: Steps = &[
    (4, rotation),
    (3, enclose),
    (2, hull),
    (1, area),
    (1, centroid),
    (1, inertia),
    (2, is_convex),
    (2, is_simple),
    (2, strokes),
];

fn rotation(d: &mut Driver) -> Option<()> {
    let angle = d.angle();
    assert!(is_unit(ask!(d, graze_rotation(d.value(angle)))?));
    Some(())
}

/// Checks a bounding volume, unless it reaches past the limit on numbers.
pub fn assert_meets(volume: &graze_shape, shape: &graze_shape) {
    if is_in_range(volume) {
        let is_empty = || relation(shape, shape) == GRAZE_APART;
        assert!(
            relation(volume, shape) != GRAZE_APART || is_empty(),
            "{volume:?} misses {shape:?}"
        );
    }
}

fn enclose(d: &mut Driver) -> Option<()> {
    let (shape, kind) = (d.shape(), d.rng.u32(..3));
    let kind = d.constant(kind, GRAZE_VOLUME_ORIENTED_BOX);
    assert_meets(&ask!(d, graze_shape_enclose(d.input(shape), kind))?, &shape);
    Some(())
}

fn hull(d: &mut Driver) -> Option<()> {
    let shape = d.shape();
    let mut unposed = graze_shape { pose: graze_pose::default(), ..shape };
    if shape.kind == GRAZE_SHAPE_SCALED {
        unposed.a = graze_vec2 { x: 1.0, y: 1.0 };
    }
    for corner in whole_list!(d, graze_shape_hull(d.input(shape)))? {
        assert_ne!(relation(&point(corner), &unposed), GRAZE_APART, "{corner:?}");
    }
    Some(())
}

fn area(d: &mut Driver) -> Option<()> {
    let shape = d.shape();
    assert!(ask!(d, graze_shape_area(d.input(shape)))? >= 0.0);
    Some(())
}

fn centroid(d: &mut Driver) -> Option<()> {
    let shape = d.shape();
    ask!(d, graze_shape_centroid(d.input(shape))).map(drop)
}

fn inertia(d: &mut Driver) -> Option<()> {
    let shape = d.shape();
    assert!(ask!(d, graze_shape_inertia(d.input(shape)))? >= 0.0);
    Some(())
}

fn is_convex(d: &mut Driver) -> Option<()> {
    let shape = d.shape();
    let convex = ask!(d, graze_shape_is_convex(d.input(shape)))?;
    assert!(convex == 1 || convex == 0 && shape.geometry != 0);
    Some(())
}

fn is_simple(d: &mut Driver) -> Option<()> {
    let shape = d.shape();
    let simple = ask!(d, graze_shape_is_simple(d.input(shape)))?;
    assert!(simple == 1 || simple == 0 && shape.geometry != 0);
    Some(())
}

fn strokes(d: &mut Driver) -> Option<()> {
    let (shape, tolerance) = (d.shape(), d.perhaps(Driver::length));
    let listed = list!(d, 30, graze_shape_strokes(d.input(shape), d.length_value(tolerance)))?;
    assert!(listed.total > 0 || shape.geometry != 0);
    Some(())
}
