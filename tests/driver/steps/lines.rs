//! Lines, and where they meet each other and outlines.

use graze2d::ffi::*;

use super::Steps;
use crate::oracle::{crossing, is_unit, relation};
use crate::session::Driver;

pub const STEPS: Steps = &[(6, intersect), (6, nearest), (3, passages), (2, outline_crossings)];

fn intersect(d: &mut Driver) -> Option<()> {
    let (first, second) = (d.line(), d.line());
    let found = ask!(d, graze_line_intersect(d.input(first), d.input(second)))?;
    assert_eq!(found.kind, crossing(&second, &first).kind);
    Some(())
}

fn nearest(d: &mut Driver) -> Option<()> {
    let (line, point) = (d.line(), d.point());
    let found = ask!(d, graze_line_nearest(d.input(line), d.input(point)))?;
    let spot = graze_line { a: point, b: point, extent: GRAZE_LINE_SEGMENT };
    assert_eq!(found.distance > 0.0, crossing(&line, &spot).kind == GRAZE_CROSSING_NONE);
    Some(())
}

fn passages(d: &mut Driver) -> Option<()> {
    let (line, shape) = (d.line(), d.shape());
    let list = whole_list!(d, graze_line_passages(d.input(line), d.input(shape)))?;
    assert!(list.is_sorted_by_key(|passage| passage.t), "{list:?}");
    assert!(list.iter().all(|passage| is_unit(passage.normal)), "{list:?}");
    let kinds = list.iter().map(|passage| passage.kind).filter(|&kind| kind != GRAZE_PASSAGE_TOUCH);
    assert!(kinds.is_sorted_by(|kind, next| kind != next), "no alternation in {list:?}");
    Some(())
}

fn outline_crossings(d: &mut Driver) -> Option<()> {
    let (a, b) = (d.shape(), d.shape());
    let list = whole_list!(d, graze_outline_crossings(d.input(a), d.input(b)))?;
    // Only where both shapes may be rounded is the list not exact.
    let is_sharp = |shape: &graze_shape| shape.radius == 0.0 && d.depth(shape) == 0;
    match relation(&a, &b) {
        GRAZE_APART if is_sharp(&a) || is_sharp(&b) => assert_eq!(list, []),
        // A rounding can close a hole, whose middle then touches and is on no outline.
        GRAZE_TOUCHING if is_sharp(&a) && is_sharp(&b) => assert_ne!(list, []),
        _ => {}
    }
    Some(())
}
