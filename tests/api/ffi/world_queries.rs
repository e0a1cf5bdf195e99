//! What the queries of a world refuse through the C API.

use crate::support::Specimen;
use crate::support::c_api::assert_refused;
use crate::support::c_api::ok;
use crate::support::query_model::Scene;
use graze2d::ffi::*;
use graze2d::{Layers, QueryFilter, Shape, Vec2};
use std::ptr::{null, null_mut};

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let mut scene = Scene::empty(0);
    (0..2).for_each(|_| scene.add(Specimen::point(Vec2::ZERO).rounded(1.0), Layers::default()));
    let (id, gone) = (scene.c_world, scene.bodies[0].id.to_bits());
    ok(graze_body_destroy(id, gone));
    let (zero, nan) = (graze_vec2::default(), graze_vec2 { x: 0.0, y: f32::NAN });
    let [shape, bad] =
        [1.0, -1.0].map(|radius| graze_shape::from(Shape::circle(Vec2::ZERO, radius)));
    let filter = graze_filter { size: size_of::<graze_filter>() as u32, ..Default::default() };
    let mut outputs =
        (7, graze_match::default(), [graze_hit::default(); 2], graze_neighbor::default());
    let before = outputs;
    let (n, found, near) = (&raw mut outputs.0, &raw mut outputs.1, &raw mut outputs.3);
    let hits = (&raw mut outputs.2).cast::<graze_hit>();
    let refused = |status, start| assert_refused(status, GRAZE_ERROR_ARGUMENT, start);
    let stale = |status, start| assert_refused(status, GRAZE_ERROR_HANDLE, start);
    unsafe {
        let with = |filter| graze_world_query_point(id, &zero, &filter, found, 1, n);
        refused(with(graze_filter { size: 0, ..filter }), "filter.size is 0");
        refused(with(graze_filter { flags: 2, ..filter }), "filter.flags has unknown bits");
        stale(with(graze_filter { skip: gone, ..filter }), "filter.skip has been destroyed");
        stale(graze_world_query_point(0, &zero, null(), found, 1, n), "world is 0");
        stale(graze_world_query_body(id, gone, null(), found, 1, n), "body has been destroyed");
        stale(graze_world_query_body_any(id, 0, null(), n), "body is 0");
        refused(graze_world_query_point(id, &nan, null(), found, 1, n), "point.y is NaN");
        refused(graze_world_query_point_any(id, null(), null(), n), "point is null");
        refused(graze_world_query_point(id, &zero, null(), null_mut(), 1, n), "matches is null");
        refused(graze_world_query_point(id, &zero, null(), found, 1, null_mut()), "total is null");
        refused(graze_world_query_box(id, &zero, &nan, null(), found, 1, n), "corner_b.y is NaN");
        refused(graze_world_query_box_any(id, &nan, &zero, null(), n), "corner_a.y is NaN");
        refused(graze_world_query_shape(id, &bad, null(), found, 1, n), "shape.radius is negative");
        refused(graze_world_query_shape_any(id, &shape, null(), null_mut()), "found is null");
        refused(graze_world_cast(id, &bad, &zero, null(), hits), "mover.radius is negative");
        refused(graze_world_cast_any(id, &shape, &nan, null(), n), "motion.y is NaN");
        refused(graze_world_cast_all(id, null(), &zero, null(), hits, 1, n), "mover is null");
        refused(graze_world_cast_ray(id, &zero, &zero, null(), null_mut()), "out is null");
        refused(graze_world_cast_ray_any(id, &nan, &zero, null(), n), "origin.y is NaN");
        refused(graze_world_cast_ray_all(id, &zero, &nan, null(), hits, 1, n), "motion.y is NaN");
        let (good, spoilt) = ([zero; 2], [zero, nan]);
        let rays = |motions, stride, hits| {
            graze_world_cast_rays(id, good.as_ptr(), 0, motions, stride, 2, null(), hits)
        };
        refused(rays(spoilt.as_ptr(), 0, hits), "motions[1].y is NaN");
        refused(rays(good.as_ptr(), 4, hits), "the stride of motions is 4");
        refused(rays(good.as_ptr(), 0, null_mut()), "hits is null");
        ok(graze_world_cast_rays(id, null(), 0, null(), 0, 0, null(), null_mut()));
        let shapes = |movers: [graze_shape; 2], motions| {
            graze_world_cast_shapes(id, movers.as_ptr(), 0, motions, 0, 2, null(), hits)
        };
        refused(shapes([shape, bad], good.as_ptr()), "movers[1].radius is negative");
        refused(
            shapes([shape, graze_shape { kind: 9, ..shape }], good.as_ptr()),
            "movers[1].kind is 9",
        );
        refused(shapes([shape; 2], spoilt.as_ptr()), "motions[1].y is NaN");
        refused(shapes([shape; 2], null()), "motions is null");
        ok(graze_world_cast_shapes(id, null(), 0, null(), 0, 0, null(), null_mut()));
        refused(
            graze_world_query_nearest(id, &shape, -1.0, null(), near),
            "max_distance is negative",
        );
        refused(
            graze_world_query_k_nearest(id, &shape, f32::INFINITY, null(), near, 1, n),
            "max_distance is infinite",
        );
        refused(graze_world_contacts(id, f32::NAN, null_mut(), 0, n), "margin is NaN");
    }
    assert_eq!(outputs, before);
    let short = scene.world.cast_rays(&[Vec2::ZERO], &[Vec2::X], QueryFilter::default(), &mut []);
    assert_eq!(short.unwrap_err().message(), "hits has 0 entries, but origins has 1");
}
