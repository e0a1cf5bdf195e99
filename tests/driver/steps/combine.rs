//! Combining shapes, and reading their rings and islands.

use graze2d::ffi::*;

use super::Steps;
use crate::model::Traits;
use crate::oracle::relation;
use crate::session::Driver;
use crate::support::c_api::output;

pub const STEPS: Steps = &[(2, combine), (1, rings), (1, islands)];

/// A shape that is no compound of compounds, and a tolerance that gives its arcs few corners.
fn operand(d: &mut Driver) -> Option<(graze_shape, f32)> {
    let shape = d.shape();
    let tolerance = d.perhaps(|d| d.length().max(d.style.scale / 8.0).min(1e15));
    (d.depth(&shape) <= 1).then_some((shape, tolerance))
}

fn in_place_of(shape: &graze_shape, geometry: graze_geometry) -> graze_shape {
    graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry, pose: shape.pose, ..Default::default() }
}

fn combine(d: &mut Driver) -> Option<()> {
    let ((a, tolerance), (b, _), operation) = (operand(d)?, operand(d)?, d.rng.u32(..3));
    let given = d.constant(operation, GRAZE_COMBINE_INTERSECT);
    d.may_refuse(d.style.is_vast(), "result");
    let ids =
        create!(d, graze_shape_combine(d.input(a), d.input(b), given, d.length_value(tolerance)))?;
    if operation == GRAZE_COMBINE_SUBTRACT && b.radius > 0.0 {
        assert_ne!(relation(&in_place_of(&a, ids[1]), &b), GRAZE_OVERLAPPING, "{a:?} {b:?}");
    }
    d.keep(ids, Traits { depth: 1 + d.depth(&a).max(d.depth(&b)), ..Traits::default() });
    Some(())
}

fn rings(d: &mut Driver) -> Option<()> {
    let ((shape, tolerance), points, rings) = (operand(d)?, d.buffer(20), d.buffer(3));
    let status = call!(
        d,
        graze_shape_rings(
            d.input(shape),
            d.length_value(tolerance),
            points.first,
            points.capacity,
            points.total,
            rings.first,
            rings.capacity,
            rings.total,
        )
    )?;
    d.check_rings(status, points, rings);
    Some(())
}

fn islands(d: &mut Driver) -> Option<()> {
    let (shape, tolerance) = operand(d)?;
    d.may_refuse(d.style.is_vast(), "result");
    let listed = list!(d, 2, graze_shape_islands(d.input(shape), d.length_value(tolerance)))?;
    for &island in &listed.items {
        let island_shape = in_place_of(&shape, island);
        let count = output(|total| unsafe {
            graze_shape_islands(&island_shape, 0.0, std::ptr::null_mut(), 0, total)
        });
        assert_eq!((count, graze_geometry_destroy(island)), (1, GRAZE_OK));
    }
    Some(())
}
