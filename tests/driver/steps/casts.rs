//! Rays and moving shapes in a world.

use graze2d::Vec2;
use graze2d::ffi::*;

use super::Steps;
use crate::model::{Body, World};
use crate::oracle::{self, has_area, miss, moved, overlap};
use crate::outputs::Listed;
use crate::session::Driver;

pub const STEPS: Steps = &[(4, ray), (1, rays), (3, shape), (1, shapes)];

/// All hits, nearest first. Which of two at one fraction is on a face, no call tells.
fn hits(
    world: &World,
    mover: graze_shape,
    motion: graze_vec2,
    filter: graze_filter,
) -> Vec<graze_hit> {
    let alone = |body: &Body| {
        let hit = oracle::hit(&mover, motion, &body.shape());
        (hit.flags != 0).then_some(graze_hit { body: body.id, user: body.options.user, ..hit })
    };
    let mut hits = Vec::from_iter(world.shown(filter).filter_map(alone));
    hits.sort_by_key(rank);
    hits
}

fn rank(hit: &graze_hit) -> (bool, u32) {
    (hit.flags & GRAZE_HIT_STARTED_INSIDE == 0, hit.fraction.to_bits())
}

#[track_caller]
fn assert_begins(got: &[graze_hit], want: &[graze_hit]) {
    for (place, hit) in got.iter().enumerate() {
        let is_in_place = want.contains(hit) && rank(hit) == rank(&want[place]);
        assert!(is_in_place && !got[..place].contains(hit), "{hit:?} is at {place} of {want:?}");
    }
}

/// Where another body is beside the point, the normal is that of their union, and so may not be in `want`.
#[track_caller]
fn assert_first(
    world: &World,
    (motion, filter): (graze_vec2, graze_filter),
    mut got: graze_hit,
    want: &[graze_hit],
) {
    let Some(alone) = want.iter().find(|hit| hit.body == got.body) else {
        return assert_eq!((got, want), (miss(), &[][..]));
    };
    let beside = (Vec2::from(got.point).abs() + Vec2::from(motion).abs()).max_element() * 1e-5;
    let is_beside = |body: &Body| {
        body.id != got.body && oracle::is_within(&oracle::ray(got.point), &body.shape(), beside)
    };
    if got.normal != alone.normal && world.shown(filter).any(is_beside) {
        assert!(
            oracle::is_unit(got.normal)
                && Vec2::from(got.normal).as_dvec2().dot(Vec2::from(motion).as_dvec2()) <= 0.0,
            "{got:?}"
        );
        got.normal = alone.normal;
    }
    assert_begins(&[got], want);
}

#[track_caller]
fn assert_all_and_any(all: Option<Listed<graze_hit>>, any: Option<u32>, want: &[graze_hit]) {
    if let Some(all) = all {
        assert_eq!(all.total, want.len(), "{:?} is not {want:?}", all.items);
        assert_begins(&all.items, want);
    }
    assert!(any.is_none_or(|any| any == u32::from(!want.is_empty())), "{want:?}");
}

/// Calls the exports for all hits and for any, and gives the answer of that for the first.
macro_rules! cast {
    ($d:ident, $want:ident, [$all:ident, $any:ident, $first:ident], $($argument:expr),*) => {{
        let all = list!($d, $want.len(), $all($d.world_id(), $($argument),*));
        assert_all_and_any(all, ask!($d, $any($d.world_id(), $($argument),*)), &$want);
        ask!($d, $first($d.world_id(), $($argument),*))
    }};
}

fn ray(d: &mut Driver) -> Option<()> {
    let (origin, motion, filter) = (d.place_in_world(), d.motion(), d.filter());
    let want = hits(&d.world, oracle::ray(origin), motion, filter);
    let first = cast!(
        d,
        want,
        [graze_world_cast_ray_all, graze_world_cast_ray_any, graze_world_cast_ray],
        d.input(origin),
        d.input(motion),
        d.options(filter)
    )?;
    assert_first(&d.world, (motion, filter), first, &want);
    Some(())
}

fn rays(d: &mut Driver) -> Option<()> {
    let (origins, filter) = (d.several(70, Driver::place_in_world), d.filter());
    let (motions, count) = (Vec::from_iter(origins.iter().map(|_| d.motion())), origins.len());
    let (from, by, out) = (d.strided(&origins), d.strided(&motions), d.room(count));
    let (world, options) = (d.world_id(), d.options(filter));
    call!(d, graze_world_cast_rays(world, from.0, from.1, by.0, by.1, count as u32, options, out))?;
    for (index, first) in d.read_all(out, count).into_iter().enumerate() {
        let want = hits(&d.world, oracle::ray(origins[index]), motions[index], filter);
        assert_first(&d.world, (motions[index], filter), first, &want);
    }
    Some(())
}

fn shape(d: &mut Driver) -> Option<()> {
    let (mover, motion, filter) = (d.shape_in_world(), d.motion(), d.filter());
    let want = hits(&d.world, mover, motion, filter);
    let first = cast!(
        d,
        want,
        [graze_world_cast_all, graze_world_cast_any, graze_world_cast],
        d.input(mover),
        d.input(motion),
        d.options(filter)
    )?;
    check_first_of_shape(&d.world, (mover, motion, filter), first, &want)
}

fn shapes(d: &mut Driver) -> Option<()> {
    let (movers, filter) = (d.several(40, Driver::shape_in_world), d.filter());
    let (motions, count) = (Vec::from_iter(movers.iter().map(|_| d.motion())), movers.len());
    let (from, by, out) = (d.strided(&movers), d.strided(&motions), d.room(count));
    let (world, options) = (d.world_id(), d.options(filter));
    call!(
        d,
        graze_world_cast_shapes(world, from.0, from.1, by.0, by.1, count as u32, options, out)
    )?;
    for (index, first) in d.read_all(out, count).into_iter().enumerate() {
        let want = hits(&d.world, movers[index], motions[index], filter);
        check_first_of_shape(&d.world, (movers[index], motions[index], filter), first, &want)?;
    }
    Some(())
}

#[track_caller]
fn check_first_of_shape(
    world: &World,
    (mover, motion, filter): (graze_shape, graze_vec2, graze_filter),
    first: graze_hit,
    want: &[graze_hit],
) -> Option<()> {
    if want.first().is_none_or(|nearest| nearest.flags != GRAZE_HIT) {
        assert_eq!(first, want.first().copied().unwrap_or(miss()));
    } else if has_area(&mover) {
        // The hit is made safe against all bodies at once, so it need not be one of the list.
        assert!(first.flags == GRAZE_HIT && world.has(first.body), "{first:?}");
        let landed = moved(mover, Vec2::from(motion) * first.fraction)?;
        assert!(!world.shown(filter).any(|body| overlap(&landed, &body.shape())));
    }
    Some(())
}
