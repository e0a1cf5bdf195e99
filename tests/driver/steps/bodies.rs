//! Creating, changing, reading and destroying bodies.

use std::ptr::null;

use graze2d::Vec2;
use graze2d::ffi::*;

use super::Steps;
use super::near::contacts;
use super::worlds::pairs;
use crate::model::{Body, slot};
use crate::session::Driver;
use crate::spoil::BodyId;
use crate::support::generate::pick;

pub const STEPS: Steps = &[
    (10, create),
    (4, create_many),
    (6, destroy),
    (2, destroy_many),
    (12, set_pose),
    (3, set_poses),
    (2, set_positions),
    (2, drift),
    (5, set_shape),
    (4, set_layers),
    (3, set_group),
    (2, teleport),
    (4, set_user),
    (4, set_enabled),
    (4, set_flags),
    (10, read_back),
    (4, is_alive),
    (1, share_geometry),
];

const ALL_FLAGS: u32 =
    GRAZE_BODY_DISABLED | GRAZE_BODY_ONE_WAY | GRAZE_BODY_FAST | GRAZE_BODY_GROUND;

fn flags(d: &mut Driver) -> u32 {
    if d.one_in(4) { d.rng.u32(..=ALL_FLAGS) } else { 0 }
}

fn options(d: &mut Driver) -> graze_body_options {
    let (flags, user, layers, ignore) = (flags(d), d.rng.u64(..), d.layers(), d.layers());
    graze_body_options {
        size: size_of::<graze_body_options>() as u32,
        flags,
        user,
        layers,
        ignore,
        group: d.group(),
    }
}

impl Driver<'_> {
    pub fn model_body(
        &self,
        id: graze_body,
        given: graze_shape,
        options: graze_body_options,
    ) -> Body {
        let geometry = self.geometry(given.geometry).map(|it| it.content.clone());
        let given =
            graze_shape { geometry: geometry.as_ref().map_or(0, |it| it.first_id), ..given };
        Body { id, given, geometry, options }
    }
}

fn keep(d: &mut Driver, id: graze_body, shape: graze_shape, options: graze_body_options) {
    let known = if d.world.options.tag == 0 { slot(id).into() } else { id };
    d.transcript.note("a body's id", known.cast_signed());
    d.world.add(d.model_body(id, shape, options));
    d.bodies_seen.push(id);
}

fn create(d: &mut Driver) -> Option<()> {
    if d.world.bodies().len() > d.style.crowd {
        return destroy(d);
    }
    let (shape, options) = (d.shape_in_world(), d.perhaps(options));
    let id = ask!(d, graze_body_create(d.world_id(), d.input(shape), d.options(options)))?;
    keep(d, id, shape, options);
    Some(())
}

fn create_many(d: &mut Driver) -> Option<()> {
    let count = d.rng.usize(..=d.style.crowd.saturating_sub(d.world.bodies().len()));
    let shapes = Vec::from_iter((0..count).map(|_| d.shape_in_world()));
    let all = d.perhaps(|d| Vec::from_iter((0..count).map(|_| options(d))));
    let (options, options_stride) =
        if all.is_empty() { (null(), 0) } else { d.strided_options(&all) };
    let ((first, stride), out, world) = (d.strided(&shapes), d.room(count), d.world_id());
    call!(
        d,
        graze_bodies_create(world, first, stride, options, options_stride, count as u32, out)
    )?;
    for (index, id) in d.read_all(out, count).into_iter().enumerate() {
        keep(d, id, shapes[index], all.get(index).copied().unwrap_or_default());
    }
    // Contacts only allocate when they are the first to find more pairs.
    if d.one_in(3) { contacts(d) } else { Some(()) }
}

fn destroy(d: &mut Driver) -> Option<()> {
    let id = d.body()?.id;
    call!(d, graze_body_destroy(d.world_id(), d.body_id(id)))?;
    d.world.remove(id);
    Some(())
}

/// A few bodies, many or all, in any order.
fn some_bodies(d: &mut Driver, shares: &[f32]) -> Vec<BodyId> {
    let share = pick(&mut d.rng, shares);
    let chosen = d.world.bodies().iter().filter(|_| d.rng.f32() < share);
    let mut ids = Vec::from_iter(chosen.map(|body| BodyId(body.id)));
    d.perhaps(|d| d.rng.shuffle(&mut ids));
    ids
}

fn destroy_many(d: &mut Driver) -> Option<()> {
    let mut ids = some_bodies(d, &[0.02, 0.1, 0.5]);
    if !ids.is_empty() && d.spoils() {
        d.must_refuse(GRAZE_ERROR_HANDLE);
        ids.push(pick(&mut d.rng, &ids));
    }
    let (first, stride) = d.strided(&ids);
    call!(d, graze_bodies_destroy(d.world_id(), first.cast(), stride, ids.len() as u32))?;
    ids.into_iter().for_each(|id| d.world.remove(id.0));
    Some(())
}

/// A body's next pose at a steady velocity, which is what a world's margins foresee. The velocity
/// is one of fifteen.
fn drifted(d: &mut Driver, id: graze_body, course: u32) -> graze_pose {
    let pose = d.world.get(id).unwrap().given.pose;
    let velocity = Vec2::new((course % 5) as f32 - 2.0, (course % 3) as f32 - 1.0) / 16.0;
    let position = d.rough_point(Vec2::from(pose.position) + velocity * d.style.scale);
    let turn = if pose.angle == 0.0 || course.is_multiple_of(2) { 0.0 } else { velocity.x };
    graze_pose { position, angle: d.rough(pose.angle + turn), ..pose }
}

fn next_pose(d: &mut Driver, id: graze_body) -> graze_pose {
    let pose = d.world.get(id).unwrap().given.pose;
    match d.rng.u32(..5) {
        0 => pose,
        1 => d.pose_at(pose.position),
        2 => d.pose_in_world(),
        3 => graze_pose { position: d.place_in_world(), ..pose },
        _ => drifted(d, id, slot(id)),
    }
}

fn set_pose(d: &mut Driver) -> Option<()> {
    let id = d.body()?.id;
    let pose = next_pose(d, id);
    call!(d, graze_body_set_pose(d.world_id(), d.body_id(id), d.input(pose)))?;
    d.world.change(id).given.pose = pose;
    Some(())
}

fn teleport(d: &mut Driver) -> Option<()> {
    let id = d.body()?.id;
    let pose = next_pose(d, id);
    call!(d, graze_body_teleport(d.world_id(), d.body_id(id), d.input(pose)))?;
    d.world.change(id).given.pose = pose;
    Some(())
}

fn move_all(
    d: &mut Driver,
    ids: &[BodyId],
    next: impl Fn(&mut Driver, u64) -> graze_pose,
) -> Option<()> {
    let poses = Vec::from_iter(ids.iter().map(|id| next(d, id.0)));
    let ((bodies, body_stride), (first, stride)) = (d.strided(ids), d.strided(&poses));
    let (world, count) = (d.world_id(), ids.len() as u32);
    call!(d, graze_bodies_set_poses(world, bodies.cast(), body_stride, first, stride, count))?;
    ids.iter().zip(poses).for_each(|(id, pose)| d.world.change(id.0).given.pose = pose);
    Some(())
}

fn set_poses(d: &mut Driver) -> Option<()> {
    let mut ids = some_bodies(d, &[0.02, 0.2, 1.0]);
    if d.one_in(3) {
        ids.extend(some_bodies(d, &[0.2]));
    }
    move_all(d, &ids, next_pose)
}

fn set_positions(d: &mut Driver) -> Option<()> {
    let (ids, turns) = (some_bodies(d, &[0.02, 0.2, 1.0]), d.rng.bool());
    let poses = Vec::from_iter(ids.iter().map(|id| next_pose(d, id.0)));
    let (bodies, body_stride) = d.strided(&ids);
    let (first, stride) = d.strided(&Vec::from_iter(poses.iter().map(|pose| pose.position)));
    let angles = Vec::from_iter(poses.iter().map(|pose| pose.angle));
    let (angles, angle_stride) = if turns { d.strided_options(&angles) } else { (null(), 0) };
    let (world, bodies, count) = (d.world_id(), bodies.cast(), ids.len() as u32);
    call!(
        d,
        graze_bodies_set_positions(
            world,
            bodies,
            body_stride,
            first,
            stride,
            angles,
            angle_stride,
            count
        )
    )?;
    for (id, graze_pose { position, angle, .. }) in ids.iter().zip(poses) {
        let pose = &mut d.world.change(id.0).given.pose;
        (pose.position, pose.angle) = (position, if turns { angle } else { pose.angle });
    }
    Some(())
}

/// Some frames of a game, in which bodies go their own ways or nearly all one way.
fn drift(d: &mut Driver) -> Option<()> {
    let (ids, common) =
        (some_bodies(d, &[0.02, 0.2, 0.9, 1.0]), d.perhaps(|d| Some(d.rng.u32(..))));
    let course = |id| common.filter(|_| slot(id) % 64 != 9).unwrap_or(slot(id));
    for _ in 0..d.rng.u32(1..6) {
        move_all(d, &ids, |d, id| drifted(d, id, course(id)));
        pairs(d);
    }
    Some(())
}

fn set_shape(d: &mut Driver) -> Option<()> {
    let (body, mut shape) = (d.body()?, d.shape_in_world());
    if d.rng.bool() {
        shape.pose = body.given.pose;
    }
    call!(d, graze_body_set_shape(d.world_id(), d.body_id(body.id), d.input(shape)))?;
    *d.world.change(body.id) = d.model_body(body.id, shape, body.options);
    Some(())
}

fn set_layers(d: &mut Driver) -> Option<()> {
    let (id, layers, ignore) = (d.body()?.id, d.layers(), d.layers());
    call!(d, graze_body_set_layers(d.world_id(), d.body_id(id), layers, ignore))?;
    let options = &mut d.world.change(id).options;
    (options.layers, options.ignore) = (layers, ignore);
    Some(())
}

fn set_group(d: &mut Driver) -> Option<()> {
    let (id, group) = (d.body()?.id, d.group());
    call!(d, graze_body_set_group(d.world_id(), d.body_id(id), group))?;
    d.world.change(id).options.group = group;
    Some(())
}

fn set_user(d: &mut Driver) -> Option<()> {
    let (id, user) = (d.body()?.id, d.rng.u64(..));
    call!(d, graze_body_set_user(d.world_id(), d.body_id(id), user))?;
    d.world.change(id).options.user = user;
    Some(())
}

fn set_enabled(d: &mut Driver) -> Option<()> {
    let (id, enabled) = (d.body()?.id, pick(&mut d.rng, &[0, 1, 1, 256, u32::MAX]));
    call!(d, graze_body_set_enabled(d.world_id(), d.body_id(id), enabled))?;
    let flags = &mut d.world.change(id).options.flags;
    *flags =
        if enabled == 0 { *flags | GRAZE_BODY_DISABLED } else { *flags & !GRAZE_BODY_DISABLED };
    Some(())
}

fn set_flags(d: &mut Driver) -> Option<()> {
    let (id, flags) = (d.body()?.id, flags(d));
    let given = if d.spoils_argument() { d.with_unknown_flag(flags, ALL_FLAGS) } else { flags };
    call!(d, graze_body_set_flags(d.world_id(), d.body_id(id), given))?;
    d.world.change(id).options.flags = flags;
    Some(())
}

fn read_back(d: &mut Driver) -> Option<()> {
    let body @ Body { id, given, options, .. } = &d.body()?;
    macro_rules! expect {
        ($export:ident, $want:expr) => {
            if let Some(got) = ask!(d, $export(d.world_id(), d.body_id(*id))) {
                assert_eq!(got, $want, stringify!($export));
            }
        };
    }
    expect!(graze_body_get_pose, given.pose);
    expect!(graze_body_get_shape, *given);
    expect!(graze_body_get_user, options.user);
    expect!(graze_body_get_group, options.group);
    expect!(graze_body_get_flags, options.flags);
    expect!(graze_body_get_enabled, u32::from(!body.has(GRAZE_BODY_DISABLED)));
    let layers = d.room(1);
    let ignore = ask!(d, graze_body_get_layers(d.world_id(), d.body_id(*id), layers))?;
    assert_eq!((d.read(layers), ignore), (body.layers(), options.ignore));
    Some(())
}

fn is_alive(d: &mut Driver) -> Option<()> {
    let id = if d.rng.bool() { d.body()?.id } else { d.perhaps(Driver::wrong_body) };
    assert_eq!(ask!(d, graze_body_is_alive(d.world_id(), id))?, d.world.has(id).into());
    Some(())
}

fn share_geometry(d: &mut Driver) -> Option<()> {
    let body = d.body()?;
    let id = ask!(d, graze_body_share_geometry(d.world_id(), d.body_id(body.id)))?;
    assert_eq!(id != 0, body.geometry.is_some());
    d.keep_id(id, body.geometry?);
    Some(())
}
