//! Rays and moving shapes against the bodies of a world.

use super::cast::graze_hit;
use super::filter::{graze_filter, read_view};
use super::ids::graze_world;
use super::shape::{graze_shape, graze_vec2, read_shape, read_vec2};
use super::status::{GRAZE_OK, graze_status};
use super::support::batch_locks::keep_alive;
use super::support::memory::{Out, Strided};
use super::support::ranked::RankedOut;
use super::support::world_guard::query;
use crate::query::Hit;
use crate::world::{BodyHit, CastPath};

impl From<BodyHit> for graze_hit {
    #[inline]
    fn from(found: BodyHit) -> Self {
        Self { body: found.body.to_bits(), user: found.user, ..Some(found.hit).into() }
    }
}

#[inline]
pub(super) fn hit_or_miss(found: Option<BodyHit>) -> graze_hit {
    found.map_or(None::<Hit>.into(), graze_hit::from)
}

/// Sweeps the shape `mover` along `motion` and gives its first hit on any body, by the rules of
/// graze_cast. Going as far as the hit starts no overlap with any body that passes `filter`, which may
/// be null.
///
/// A body that the shape overlaps at the start comes before any other hit. At equal fractions a face
/// comes before a corner, so a floor of flush bodies acts as one. Other ties go by the order of
/// graze_world_query_shape. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_cast(
    world: graze_world,
    mover: *const graze_shape,
    motion: *const graze_vec2,
    filter: *const graze_filter,
    out: *mut graze_hit,
) -> graze_status {
    query(world, |world| {
        let (motion, mut hold) = (read_vec2("motion", motion)?, None);
        let path = CastPath::of_shape(&read_shape("mover", mover, &mut hold)?, motion)?;
        Out::new("out", out)?.set(hit_or_miss(read_view(world, filter)?.first_hit(&path)))
    })
}

/// Gives 1 if graze_world_cast would hit, and 0 otherwise. It stops at the first body that it finds in
/// the way. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_cast_any(
    world: graze_world,
    mover: *const graze_shape,
    motion: *const graze_vec2,
    filter: *const graze_filter,
    found: *mut u32,
) -> graze_status {
    query(world, |world| {
        let (motion, mut hold) = (read_vec2("motion", motion)?, None);
        let path = CastPath::of_shape(&read_shape("mover", mover, &mut hold)?, motion)?;
        Out::new("found", found)?.set(read_view(world, filter)?.has_hit(&path))
    })
}

/// Lists what graze_cast gives for each body in the way, nearest first, with ties as in
/// graze_world_cast. Going as far as a hit starts no overlap with that hit's body, but may with others.
/// This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_cast_all(
    world: graze_world,
    mover: *const graze_shape,
    motion: *const graze_vec2,
    filter: *const graze_filter,
    hits: *mut graze_hit,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    query(world, |world| {
        let (motion, mut hold) = (read_vec2("motion", motion)?, None);
        let path = CastPath::of_shape(&read_shape("mover", mover, &mut hold)?, motion)?;
        let view = read_view(world, filter)?;
        RankedOut::fill("hits", hits, capacity, total, |out| view.hits(&path, out))
    })
}

/// Casts a ray from `origin` to `origin + motion`, and gives its first hit on any body, as
/// graze_world_cast does. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_cast_ray(
    world: graze_world,
    origin: *const graze_vec2,
    motion: *const graze_vec2,
    filter: *const graze_filter,
    out: *mut graze_hit,
) -> graze_status {
    query(world, |world| {
        let path = CastPath::of_ray(read_vec2("origin", origin)?, read_vec2("motion", motion)?)?;
        Out::new("out", out)?.set(hit_or_miss(read_view(world, filter)?.first_hit(&path)))
    })
}

/// Gives 1 if graze_world_cast_ray would hit, and 0 otherwise. Use it to ask whether a line of sight is
/// blocked. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_cast_ray_any(
    world: graze_world,
    origin: *const graze_vec2,
    motion: *const graze_vec2,
    filter: *const graze_filter,
    found: *mut u32,
) -> graze_status {
    query(world, |world| {
        let path = CastPath::of_ray(read_vec2("origin", origin)?, read_vec2("motion", motion)?)?;
        Out::new("found", found)?.set(read_view(world, filter)?.has_hit(&path))
    })
}

/// Lists a hit for each body along a ray, nearest first, as graze_world_cast_all does. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_cast_ray_all(
    world: graze_world,
    origin: *const graze_vec2,
    motion: *const graze_vec2,
    filter: *const graze_filter,
    hits: *mut graze_hit,
    capacity: u32,
    total: *mut u32,
) -> graze_status {
    query(world, |world| {
        let path = CastPath::of_ray(read_vec2("origin", origin)?, read_vec2("motion", motion)?)?;
        let view = read_view(world, filter)?;
        RankedOut::fill("hits", hits, capacity, total, |out| view.hits(&path, out))
    })
}

/// Does graze_world_cast_ray for each of `count` rays, or for none if one is invalid. Strides are in
/// bytes, 0 for packed. `hits` receives `count` packed results, misses included, and must not overlap
/// the inputs. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_cast_rays(
    world: graze_world,
    origins: *const graze_vec2,
    origin_stride: u32,
    motions: *const graze_vec2,
    motion_stride: u32,
    count: u32,
    filter: *const graze_filter,
    hits: *mut graze_hit,
) -> graze_status {
    query(world, |world| {
        let origins = Strided::new("origins", origins, origin_stride, count)?;
        let motions = Strided::new("motions", motions, motion_stride, count)?;
        Strided::new("hits", hits, 0, count)?;
        let ray = |item| (origins.get(item).into(), motions.get(item).into());
        let report = |item, found| hits.add(item).write_unaligned(hit_or_miss(found));
        read_view(world, filter)?.cast_rays(count as usize, ray, report).map(|()| GRAZE_OK)
    })
}

/// Does graze_world_cast for each of `count` shapes, or for none if one is invalid. Strides are in
/// bytes, 0 for packed. `hits` receives `count` packed results, misses included, and must not overlap
/// the inputs. The shapes are cast against the bodies only, and not against each other. This is a query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_cast_shapes(
    world: graze_world,
    movers: *const graze_shape,
    mover_stride: u32,
    motions: *const graze_vec2,
    motion_stride: u32,
    count: u32,
    filter: *const graze_filter,
    hits: *mut graze_hit,
) -> graze_status {
    query(world, |world| {
        let movers = Strided::new("movers", movers, mover_stride, count)?;
        let motions = Strided::new("motions", motions, motion_stride, count)?;
        Strided::new("hits", hits, 0, count)?;
        let _alive = keep_alive(movers.iter().map(|mover| mover.geometry));
        read_view(world, filter)?.cast_shapes(
            count as usize,
            &|item, visit| {
                let mut hold = None;
                visit(
                    &movers.get(item).to_shape(format_args!("movers[{item}]"), &mut hold)?,
                    motions.get(item).into(),
                )
            },
            &mut |item, found| hits.add(item).write_unaligned(hit_or_miss(found)),
        )?;
        Ok(GRAZE_OK)
    })
}
