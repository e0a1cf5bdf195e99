//! What is at a place in a world, and what is nearest to it.

use graze2d::Vec2;
use graze2d::ffi::*;

use super::Steps;
use crate::model::Body;
use crate::oracle::{self, gap, is_within, relation};
use crate::outputs::whole;
use crate::session::Driver;

pub const STEPS: Steps =
    &[(4, shape), (4, point), (4, rectangle), (4, body), (2, nearest), (1, strokes)];

fn matches<'w>(
    bodies: impl Iterator<Item = &'w Body>,
    shape: graze_shape,
    filter: graze_filter,
) -> Vec<graze_match> {
    let least = GRAZE_TOUCHING + u32::from(filter.flags & GRAZE_FILTER_SKIP_TOUCHING != 0);
    let judge = |body: &Body| {
        let relation = relation(&shape, &body.shape());
        graze_match { body: body.id, user: body.options.user, relation, reserved: 0 }
    };
    bodies.map(judge).filter(|found| found.relation >= least).collect()
}

/// Checks the export that lists, and the one that says whether there is any.
macro_rules! both {
    ($d:ident, $want:ident, $filter:ident, $list:ident, $any:ident($($place:expr),*)) => {{
        let listed = list!($d, $want.len(), $list($d.world_id(), $($place,)* $d.options($filter)));
        listed.inspect(|listed| listed.assert_begins(&$want));
        let any = ask!($d, $any($d.world_id(), $($place,)* $d.options($filter)))?;
        assert_eq!(any, u32::from(!$want.is_empty()), "{:?}", $want);
        Some(())
    }};
}

fn shape(d: &mut Driver) -> Option<()> {
    let (shape, filter) = (d.shape_in_world(), d.filter());
    let want = matches(d.world.shown(filter), shape, filter);
    both!(d, want, filter, graze_world_query_shape, graze_world_query_shape_any(d.input(shape)))
}

fn point(d: &mut Driver) -> Option<()> {
    let (point, filter) = (d.place_in_world(), d.filter());
    let want = matches(d.world.shown(filter), oracle::point(point), filter);
    both!(d, want, filter, graze_world_query_point, graze_world_query_point_any(d.input(point)))
}

fn rectangle(d: &mut Driver) -> Option<()> {
    let (a, b, filter) = (d.place_in_world(), d.place_in_world(), d.filter());
    let want = matches(d.world.shown(filter), oracle::rectangle(a, b), filter);
    both!(d, want, filter, graze_world_query_box, graze_world_query_box_any(d.input(a), d.input(b)))
}

fn body(d: &mut Driver) -> Option<()> {
    let (body, filter) = (d.body()?, d.filter());
    let want =
        matches(d.world.shown(filter).filter(|other| body.admits(other)), body.shape(), filter);
    both!(d, want, filter, graze_world_query_body, graze_world_query_body_any(d.body_id(body.id)))
}

/// Where sizes differ vastly, a distance may be lost in rounding, and the world then gives its box's.
fn assert_nearest(
    d: &Driver,
    asker: graze_shape,
    got: &[graze_neighbor],
    all: &[graze_neighbor],
    k: usize,
) {
    let want = &all[..k.min(all.len())];
    if got != want {
        let sizes =
            got.iter().chain(want).map(|it| oracle::reach(&d.world.get(it.body).unwrap().shape()));
        let slack = 1e-12 * sizes.fold(oracle::reach(&asker), f32::max);
        let is_close = |(a, b): (&graze_neighbor, &graze_neighbor)| {
            (a.gap.distance - b.gap.distance).abs() <= slack
        };
        let is_lost = want.iter().any(|it| 0.0 < it.gap.distance && it.gap.distance <= slack);
        let is_lost = is_lost || got.iter().any(|found| !all.contains(found));
        let is_fair = is_lost && got.len() == want.len() && got.iter().zip(want).all(is_close);
        assert!(d.style.is_vast() && is_fair, "{got:?} is not {want:?}");
    }
}

fn nearest(d: &mut Driver) -> Option<()> {
    let shape = if d.rng.bool() { oracle::point(d.place_in_world()) } else { d.shape_in_world() };
    let (filter, most) = (d.filter(), if d.rng.bool() { d.length() } else { GRAZE_ANY_DISTANCE });
    let measure = |body: &Body| {
        let is_near = most == GRAZE_ANY_DISTANCE || is_within(&shape, &body.shape(), most);
        let gap =
            is_near.then(|| gap(&shape, &body.shape())).filter(|it| it.distance < f32::MAX)?;
        Some(graze_neighbor { body: body.id, user: body.options.user, gap, reserved: 0 })
    };
    let mut want = Vec::from_iter(d.world.shown(filter).filter_map(measure));
    want.sort_by(|a, b| a.gap.distance.total_cmp(&b.gap.distance));
    let asker = shape;
    let arguments =
        |d: &mut Driver| (d.world_id(), d.input(shape), d.length_value(most), d.options(filter));

    let (world, shape, most, filter) = arguments(d);
    if let Some(found) = ask!(d, graze_world_query_nearest(world, shape, most, filter)) {
        assert_nearest(d, asker, &Vec::from_iter((found.body != 0).then_some(found)), &want, 1);
        assert!(found.body != 0 || found == graze_neighbor::default());
    }
    let ((world, shape, most, filter), k) = (arguments(d), d.rng.usize(..12));
    let out = d.room(k);
    let total = ask!(d, graze_world_query_k_nearest(world, shape, most, filter, out, k as u32))?;
    assert!(total as usize <= k);
    let got = d.read_all(out, total as usize);
    assert_nearest(d, asker, &got, &want, k);
    Some(())
}

fn strokes(d: &mut Driver) -> Option<()> {
    let (corner, tolerance, filter) = (d.place_in_world(), d.perhaps(Driver::length), d.filter());
    let other = Vec2::from(corner) + Vec2::from(d.vector(4.0));
    let view = [corner, d.rough_point(other)];
    let (a, b) = (d.input(view[0]), d.input(view[1]));
    let (world, most) = (d.world_id(), d.length_value(tolerance));
    let got = whole_list!(d, graze_world_strokes(world, a, b, most, d.options(filter)))?;

    let (view, mut rest) = (oracle::rectangle(view[0], view[1]), got.into_iter().peekable());
    for body in d.world.shown(filter) {
        let shape = body.shape();
        let all = whole(|list, room, total| unsafe {
            graze_shape_strokes(&shape, tolerance, list, room, total)
        });
        let mut own = Vec::from_iter(std::iter::from_fn(|| rest.next_if(|it| it.body == body.id)));
        for stroke in all {
            let stroke = graze_stroke { body: body.id, user: body.options.user, ..stroke };
            let is_listed = own.extract_if(.., |it| *it == stroke).next().is_some();
            let bounds = oracle::rectangle(stroke.a, stroke.b);
            // A stroke that is out of sight may be left out although its box is not.
            let kind = if is_listed { GRAZE_SHAPE_BOX } else { GRAZE_SHAPE_SEGMENT };
            if oracle::is_in_range(&bounds) {
                let is_seen = relation(&graze_shape { kind, ..bounds }, &view) != GRAZE_APART;
                assert_eq!(is_listed, is_seen, "{stroke:?}");
            }
        }
        assert_eq!(own, []);
    }
    assert_eq!(rest.next(), None);
    Some(())
}
