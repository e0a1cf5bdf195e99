//! The character mover.

use std::f32::consts::FRAC_PI_2;
use std::ptr::null_mut;

use graze2d::Vec2;
use graze2d::ffi::*;

use super::Steps;
use crate::model::Body;
use crate::oracle::{is_unit, overlap};
use crate::session::Driver;
use crate::support::c_api::output;
use crate::support::generate::pick;

pub const STEPS: Steps = &[(2, move_shape), (3, move_body), (2, move_solid)];

fn options(d: &mut Driver) -> graze_mover_options {
    let (graze_filter { ignore, skip, skip_group, .. }, any) =
        (d.filter(), Vec2::new(d.factor(2.0), 1.0));
    let up = pick(&mut d.rng, &[Vec2::ZERO, Vec2::Y, Vec2::NEG_Y, any]);
    graze_mover_options {
        flags: d.perhaps(|d| d.rng.u32(..8)),
        up: d.rough_point(up),
        max_slope: pick(&mut d.rng, &[0.0, 0.0, d.style.tiniest, 0.7, FRAC_PI_2.next_down()]),
        step_height: d.perhaps(Driver::length),
        snap_distance: d.perhaps(Driver::length),
        corner_correction: d.perhaps(Driver::length),
        pixel_size: if d.one_in(4) { d.length() } else { 0.0 },
        one_way_side: if d.one_in(4) { d.vector(1.0) } else { graze_vec2::default() },
        ignore,
        skip,
        skip_group,
        ..Default::default()
    }
}

/// The state of the last move. A damaged save may have any opaque bits, which must do no harm.
fn state(d: &mut Driver) -> graze_mover_state {
    let opaque = if d.one_in(8) { d.rng.u64(..) } else { d.world.mover_state.opaque };
    graze_mover_state { opaque, ..d.world.mover_state }
}

/// Foresees whether `mover` has area to slide with.
fn judge(d: &mut Driver, mover: &Body) {
    let shape = mover.shape();
    let corners = output(|total| unsafe { graze_shape_hull(&shape, null_mut(), 0, total) });
    let is_flat = corners < 3 && shape.radius == 0.0;
    let may_hide_radii = mover.geometry.as_ref().is_some_and(|content| content.traits.depth > 0);
    if corners == 0 || is_flat && !may_hide_radii {
        d.must_refuse(GRAZE_ERROR_ARGUMENT);
    }
    d.may_refuse(is_flat, "no area");
    d.may_refuse(corners == 0, "is empty");
}

/// Moves by `export`, which gets the motion, the options and the state. Gives the new position.
fn run(
    d: &mut Driver,
    mover: &Body,
    export: impl Fn(
        &mut Driver,
        *const graze_vec2,
        *const graze_mover_options,
        *mut graze_mover_state,
    ) -> Option<graze_moved>,
) -> Option<graze_vec2> {
    judge(d, mover);
    d.may_refuse(d.style.is_vast(), "the final position");
    let (motion, options) = (d.motion(), d.perhaps(options));
    let state = state(d);
    let state = if d.one_in(4) { null_mut() } else { d.in_out(state) };
    let arguments = (d.input(motion), d.options(options));
    let moved = export(d, arguments.0, arguments.1, state)?;
    if !state.is_null() {
        d.world.mover_state = d.read(state);
    }
    for surface in &moved.surfaces[..moved.surface_count as usize] {
        assert!(is_unit(surface.normal), "{surface:?}");
        assert_eq!(d.world.get(surface.body).map(|body| body.options.user), Some(surface.user));
    }
    let mut landed = mover.shape();
    landed.pose.position = moved.position;
    let filter = graze_filter {
        ignore: options.ignore,
        skip: options.skip,
        skip_group: options.skip_group,
        ..Default::default()
    };
    for body in d.world.shown(filter).filter(|body| mover.id == 0 || mover.admits(body)) {
        let has_one_way_tiles =
            body.geometry.as_ref().is_some_and(|it| it.traits.has_one_way_tiles);
        if moved.flags & GRAZE_STUCK == 0 && !body.has(GRAZE_BODY_ONE_WAY) && !has_one_way_tiles {
            assert!(!overlap(&landed, &body.shape()), "{landed:?} is in {:?}", body.given);
        }
    }
    Some(moved.position)
}

fn move_shape(d: &mut Driver) -> Option<()> {
    let shape = d.shape_in_world();
    let mover = d.model_body(0, shape, graze_body_options::default());
    run(d, &mover, |d, motion, options, state| {
        ask!(d, graze_world_move_shape(d.world_id(), d.input(shape), motion, options, state))
    })
    .map(drop)
}

fn move_body(d: &mut Driver) -> Option<()> {
    let id = d.body()?.id;
    for _ in 0..d.rng.u32(1..4) {
        let mover = d.world.get(id)?.clone();
        d.world.change(id).given.pose.position = run(d, &mover, |d, motion, options, state| {
            ask!(d, graze_body_move(d.world_id(), d.body_id(id), motion, options, state))
        })?;
    }
    Some(())
}

fn move_solid(d: &mut Driver) -> Option<()> {
    let (solid, state) = (d.body()?, state(d));
    let mut bodies = Vec::from_iter(d.several(4, Driver::body).into_iter().flatten());
    bodies.retain(|body| body.id != solid.id);
    bodies.sort_by_key(|body| crate::model::slot(body.id));
    bodies.dedup_by_key(|body| body.id);
    bodies.iter().for_each(|body| judge(d, body));
    let floors = Vec::from_iter(bodies.iter().map(|body| body.id).chain([solid.id]));
    let mut passengers = Vec::from_iter(bodies.iter().map(|body| {
        let floor = graze_platform { body: pick(&mut d.rng, &floors), ..state.floor };
        let state = graze_mover_state { floor, ..state };
        graze_passenger { body: body.id, state, ..Default::default() }
    }));
    if !passengers.is_empty() && d.spoils_argument() {
        passengers.push(pick(&mut d.rng, &passengers));
    }
    let (pose, options) = (d.pose_in_world(), d.perhaps(options));
    let ((first, stride), count) = (d.strided_in_out(&passengers), passengers.len() as u32);
    call!(
        d,
        graze_body_move_solid(
            d.world_id(),
            d.body_id(solid.id),
            d.input(pose),
            d.options(options),
            first,
            stride,
            count
        )
    )?;
    d.world.change(solid.id).given.pose = pose;
    let (world, bytes) = (d.world.id, (stride as usize).max(size_of::<graze_passenger>()));
    for (index, body) in bodies.iter().enumerate() {
        let passenger = d.read(first.wrapping_byte_add(index * bytes));
        let now = output(|out| unsafe { graze_body_get_pose(world, body.id, out) });
        let offset = Vec2::from(now.position) - Vec2::from(body.given.pose.position);
        assert!(offset.abs_diff_eq(passenger.offset.into(), f32::MIN_POSITIVE), "{passenger:?}");
        if now.position != body.given.pose.position || passenger.flags != 0 {
            d.world.change(body.id).given.pose = now;
        }
    }
    Some(())
}
