//! Questions about two shapes, none of whose answers may contradict the relation.

use graze2d::Vec2;
use graze2d::ffi::*;

use super::Steps;
use crate::oracle::{self, has_area, is_unit, is_within, miss, moved, overlap, relation};
use crate::session::Driver;
use crate::values::LIMIT;

pub const STEPS: Steps = &[
    (12, relate),
    (6, distance),
    (6, within_distance),
    (3, signed_distance),
    (3, push_out),
    (6, cast),
    (4, cast_ray),
    (2, time_of_impact),
    (5, contacts),
    (3, contains),
];

fn relate(d: &mut Driver) -> Option<()> {
    let (a, b) = (d.shape(), d.shape());
    let found = ask!(d, graze_relate(d.input(a), d.input(b)))?;
    assert!(found <= GRAZE_OVERLAPPING);
    assert_eq!(found, relation(&b, &a));
    Some(())
}

fn distance(d: &mut Driver) -> Option<()> {
    let (a, b) = (d.shape(), d.shape());
    let gap = ask!(d, graze_distance(d.input(a), d.input(b)))?;
    match relation(&a, &b) {
        GRAZE_APART => assert!(gap.distance > 0.0),
        _ => assert_eq!((gap.distance, gap.point_a), (0.0, gap.point_b)),
    }
    let slack = 1e-4 * oracle::reach(&a).max(oracle::reach(&b)) + 1e-19;
    let (least, most) = (gap.distance - slack, gap.distance + slack);
    assert!(most > LIMIT || is_within(&a, &b, most) && (least < 0.0 || !is_within(&a, &b, least)));
    Some(())
}

fn within_distance(d: &mut Driver) -> Option<()> {
    let (a, b, most) = (d.shape(), d.shape(), d.length());
    let within = ask!(d, graze_within_distance(d.input(a), d.input(b), d.length_value(most)))?;
    assert_eq!(within, is_within(&b, &a, most).into());
    match relation(&a, &b) {
        GRAZE_APART => assert!(within == 0 || most > 0.0),
        _ => assert_eq!(within, 1),
    }
    Some(())
}

fn signed_distance(d: &mut Driver) -> Option<()> {
    let (point, shape) = (d.point(), d.shape());
    let found = ask!(d, graze_signed_distance(d.input(point), d.input(shape)))?;
    let side = u32::from(found.distance <= 0.0) + u32::from(found.distance < 0.0);
    assert_eq!(side, relation(&oracle::point(point), &shape));
    assert!(is_unit(found.normal) || found.distance == f32::MAX);
    Some(())
}

fn push_out(d: &mut Driver) -> Option<()> {
    let (a, b) = (d.shape(), d.shape());
    let push = Vec2::from(ask!(d, graze_push_out(d.input(a), d.input(b)))?);
    assert_eq!(push != Vec2::ZERO, overlap(&a, &b));
    assert!(!overlap(&moved(a, push)?, &b));
    Some(())
}

fn assert_well_formed(hit: graze_hit, starts_inside: bool) {
    if starts_inside {
        let flags = GRAZE_HIT | GRAZE_HIT_STARTED_INSIDE;
        assert_eq!((hit.flags, hit.fraction, Vec2::from(hit.normal)), (flags, 0.0, Vec2::ZERO));
    } else if hit != miss() {
        assert!(hit.flags == GRAZE_HIT && (0.0..=1.0).contains(&hit.fraction), "{hit:?}");
        assert!(is_unit(hit.normal), "{hit:?}");
    }
}

fn cast(d: &mut Driver) -> Option<()> {
    let (mover, motion, target) = (d.shape(), d.motion(), d.shape());
    let hit = ask!(d, graze_cast(d.input(mover), d.input(motion), d.input(target)))?;
    let starts_inside = overlap(&mover, &target);
    assert_well_formed(hit, starts_inside);
    let landed = moved(mover, Vec2::from(motion) * hit.fraction)?;
    assert!(starts_inside || !has_area(&mover) || !overlap(&landed, &target));
    Some(())
}

fn cast_ray(d: &mut Driver) -> Option<()> {
    let (origin, motion, target) = (d.point(), d.motion(), d.shape());
    let hit = ask!(d, graze_cast_ray(d.input(origin), d.input(motion), d.input(target)))?;
    assert_well_formed(hit, overlap(&oracle::point(origin), &target));
    let way = graze_shape { kind: GRAZE_SHAPE_SEGMENT, b: motion, ..oracle::ray(origin) };
    let starts_apart = relation(&oracle::point(origin), &target) == GRAZE_APART;
    assert!(!starts_apart || (hit == miss()) == (relation(&way, &target) == GRAZE_APART));
    assert_eq!(hit, oracle::hit(&oracle::ray(origin), motion, &target));
    Some(())
}

fn time_of_impact(d: &mut Driver) -> Option<()> {
    let (a, b) = (d.shape(), d.shape());
    let [motion_a, motion_b] = [(); 2].map(|()| {
        d.perhaps(|d| graze_motion { translation: d.motion(), turn: d.perhaps(Driver::angle) })
    });
    let (first, second) = (d.input(motion_a), d.input(motion_b));
    let hit = ask!(d, graze_time_of_impact(d.input(a), first, d.input(b), second))?;
    let starts_inside = overlap(&a, &b);
    assert_well_formed(hit, starts_inside);
    let [a, b] = [(a, motion_a), (b, motion_b)].map(|(mut shape, motion)| {
        shape.pose.angle += motion.turn * hit.fraction;
        moved(shape, Vec2::from(motion.translation) * hit.fraction)
    });
    assert!(starts_inside || !overlap(&a?, &b?));
    Some(())
}

fn contacts(d: &mut Driver) -> Option<()> {
    let (a, b, margin) = (d.shape(), d.shape(), d.perhaps(Driver::length));
    let list = whole_list!(d, graze_contacts(d.input(a), d.input(b), d.length_value(margin)))?;
    assert_eq!(!list.is_empty(), is_within(&a, &b, margin));
    assert!(
        list.iter().all(|it| is_unit(it.normal) && matches!(it.point_count, 1 | 2)),
        "{list:?}"
    );
    let is_deep = list.iter().flat_map(|contact| contact.points).any(|point| point.depth > 0.0);
    assert_eq!(is_deep, overlap(&a, &b), "{list:?}");
    Some(())
}

fn contains(d: &mut Driver) -> Option<()> {
    let outer = d.shape();
    let inner = if d.one_in(8) { outer } else { d.shape() };
    let contains = ask!(d, graze_contains(d.input(outer), d.input(inner)))?;
    assert!(contains == 1 || contains == 0 && inner != outer);
    let is_empty = || relation(&inner, &inner) == GRAZE_APART;
    assert!(contains == 0 || relation(&outer, &inner) != GRAZE_APART || is_empty());
    Some(())
}
