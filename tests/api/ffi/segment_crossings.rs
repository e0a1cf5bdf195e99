//! The crossings among segments through the C API.

use crate::support::c_api::assert_refused;
use crate::support::c_api::list;
use crate::support::scenes::box_scenes;
use fastrand::Rng;
use graze2d::ffi::*;
use graze2d::segment_crossings;
use std::ptr::null_mut;

#[test]
fn c_gives_the_same_list() {
    let (_, mut segments) = box_scenes(&mut Rng::with_seed(16), 200).swap_remove(0);
    let every_other: Vec<_> = segments.iter().copied().step_by(2).collect();
    let want = segment_crossings(&every_other).unwrap();
    segments[1][0].x = f32::INFINITY;
    let find = |stride, to, room, total| unsafe {
        graze_segments_find_crossings(segments.as_ptr().cast(), stride, 100, to, room, total)
    };
    let got = list(|to, room, total| find(32, to, room, total));
    assert!(got.len() > 3 && got.into_iter().eq(want.into_iter().map(Into::into)));
    let refusal = find(0, null_mut(), 0, &mut 0);
    assert_refused(refusal, GRAZE_ERROR_ARGUMENT, "segments[1].a.x is infinite");
}
