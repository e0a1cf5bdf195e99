//! A world's pairs within a margin, and their contacts.

use graze2d::ffi::*;

use super::Steps;
use crate::model::{Body, World};
use crate::oracle;
use crate::outputs::whole;
use crate::session::Driver;
use crate::spoil::BodyId;

pub const STEPS: Steps = &[(1, contacts), (1, filtered), (1, pairs_within), (1, listed)];

/// The pair of two bodies that pass the filter, if they are one.
fn pair(
    world: &World,
    [a, b]: [&Body; 2],
    margin: f32,
    filter: graze_filter,
) -> Option<graze_pair> {
    let shapes = [a.shape(), b.shape()];
    if !a.admits(b) || !oracle::is_within(&shapes[0], &shapes[1], margin) {
        return None;
    }
    let skips = world.options.flags & GRAZE_WORLD_SKIP_TOUCHING != 0
        || filter.flags & GRAZE_FILTER_SKIP_TOUCHING != 0;
    let (relation, user_a, user_b) =
        (oracle::relation(&shapes[0], &shapes[1]), a.options.user, b.options.user);
    (margin > 0.0 || !skips || relation == GRAZE_OVERLAPPING).then_some(graze_pair {
        a: a.id,
        b: b.id,
        user_a,
        user_b,
        relation,
        reserved: 0,
    })
}

fn all_pairs(world: &World, margin: f32, filter: graze_filter) -> Vec<graze_pair> {
    let shown = Vec::from_iter(world.shown(filter));
    let pairs = (0..shown.len()).flat_map(|a| (a + 1..shown.len()).map(move |b| [a, b]));
    pairs.filter_map(|both| pair(world, both.map(|it| shown[it]), margin, filter)).collect()
}

/// The contacts of `pairs`. Those with ground among other ground have no oracle here, so they come
/// from the query that keeps nothing, which shows at least that the kept ones are up to date.
fn contacts_of(
    world: &World,
    pairs: &[graze_pair],
    margin: f32,
    filter: graze_filter,
) -> Vec<graze_body_contact> {
    let filter = graze_filter { size: size_of::<graze_filter>() as u32, ..filter };
    let grounds = world.shown(filter).filter(|body| body.has(GRAZE_BODY_GROUND)).count();
    let of_pair = |&graze_pair { a, b, user_a, user_b, .. }: &graze_pair| {
        let bodies = [a, b].map(|id| world.get(id).unwrap());
        match bodies.map(|body| body.has(GRAZE_BODY_GROUND)) {
            [true, true] => Vec::new(),
            [true, _] | [_, true] if grounds > 1 => whole(|list, room, total| unsafe {
                graze_world_query_contacts(
                    world.id, &a, 0, &b, 0, 1, margin, &filter, list, room, total,
                )
            }),
            _ => oracle::contacts(&bodies[0].shape(), &bodies[1].shape(), margin)
                .into_iter()
                .map(|contact| graze_body_contact { a, b, user_a, user_b, contact })
                .collect(),
        }
    };
    pairs.iter().flat_map(of_pair).collect()
}

pub fn contacts(d: &mut Driver) -> Option<()> {
    let (margin, all) = (d.perhaps(Driver::length), graze_filter::default());
    let want = contacts_of(&d.world, &all_pairs(&d.world, margin, all), margin, all);
    list!(d, want.len(), graze_world_contacts(d.world_id(), d.length_value(margin)))?
        .assert_begins(&want);
    Some(())
}

fn filtered(d: &mut Driver) -> Option<()> {
    let (margin, filter) = (d.perhaps(Driver::length), d.filter());
    contacts_with(d, margin, filter)
}

pub fn contacts_with(d: &mut Driver, margin: f32, filter: graze_filter) -> Option<()> {
    let want = contacts_of(&d.world, &all_pairs(&d.world, margin, filter), margin, filter);
    let (world, margin, filter) = (d.world_id(), d.length_value(margin), d.options(filter));
    list!(d, want.len(), graze_world_contacts_filtered(world, margin, filter))?
        .assert_begins(&want);
    Some(())
}

fn pairs_within(d: &mut Driver) -> Option<()> {
    let (margin, filter) = (d.perhaps(Driver::length), d.filter());
    let want = all_pairs(&d.world, margin, filter);
    let (world, margin, filter) = (d.world_id(), d.length_value(margin), d.options(filter));
    list!(d, want.len(), graze_world_pairs_within(world, margin, filter))?.assert_begins(&want);
    Some(())
}

fn listed(d: &mut Driver) -> Option<()> {
    let (margin, filter) = (d.perhaps(Driver::length), d.filter());
    let mut list = Vec::from_iter(d.world.pairs().iter().take(8).map(|pair| [pair.b, pair.a]));
    list.extend((0..4).filter_map(|_| Some([d.body()?.id, d.body()?.id])).filter(|[a, b]| a != b));
    d.rng.shuffle(&mut list);
    let shown = |id| d.world.shown(filter).find(|body| body.id == id);
    let pairs =
        list.iter().filter_map(|&[a, b]| pair(&d.world, [shown(a)?, shown(b)?], margin, filter));
    let want = contacts_of(&d.world, &Vec::from_iter(pairs), margin, filter);
    if !list.is_empty() && d.spoils_argument() {
        list.push([list[0][0]; 2]);
    }
    let [(a, a_stride), (b, b_stride)] =
        [0, 1].map(|side| d.strided(&Vec::from_iter(list.iter().map(|pair| BodyId(pair[side])))));
    let (world, margin, filter) = (d.world_id(), d.length_value(margin), d.options(filter));
    let (a, b, count) = (a.cast(), b.cast(), list.len() as u32);
    list!(
        d,
        want.len(),
        graze_world_query_contacts(world, a, a_stride, b, b_stride, count, margin, filter)
    )?
    .assert_begins(&want);
    Some(())
}
