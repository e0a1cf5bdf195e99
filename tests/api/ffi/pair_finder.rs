//! The pair finder and the choice of its method through the C API.

use crate::support::c_api::assert_refused;
use crate::support::c_api::new_world;
use crate::support::c_api::{list, ok, output};
use crate::support::methods::{PAIR_METHODS, meeting_boxes};
use crate::support::scenes::box_scenes;
use fastrand::Rng;
use graze2d::Vec2;
use graze2d::ffi::*;
use std::ptr::{null, null_mut};

#[test]
fn c_finds_pairs_in_the_callers_own_objects() {
    #[repr(C)]
    struct Sprite(u64, [Vec2; 2], u8);
    let (_, boxes) = box_scenes(&mut Rng::with_seed(4), 300).swap_remove(0);
    let sprites: Vec<_> = boxes.iter().map(|&corners| Sprite(!0, corners, 1)).collect();
    let first = unsafe { (&raw const (*sprites.as_ptr()).1).cast() };
    let find = |finder, pairs, room, total| unsafe {
        graze_boxes_find_pairs(finder, first, size_of::<Sprite>() as u32, 300, pairs, room, total)
    };
    let want = meeting_boxes(&boxes);
    let finders = PAIR_METHODS.map(|(_, m)| output(|out| unsafe { graze_finder_create(m, out) }));
    for finder in finders.into_iter().chain([0]) {
        let got = list(|pairs, room, total| find(finder, pairs, room, total));
        assert!(got.iter().map(|pair| [pair.a, pair.b]).eq(want.iter().copied()));
        let (mut two, mut total) = ([graze_index_pair::default(); 2], 0);
        assert_eq!(find(finder, two.as_mut_ptr(), 2, &mut total), GRAZE_TRUNCATED);
        assert_eq!((&two[..], total as usize), (&got[..2], want.len()));
    }
    finders.into_iter().for_each(|finder| ok(graze_finder_destroy(finder)));
}

#[test]
fn mistakes_are_refused() {
    let (mut id, mut total) = (0, 77);
    let size = size_of::<graze_world_options>() as u32;
    let options = graze_world_options { size, method: 4, ..Default::default() };
    let (argument, handle) = (GRAZE_ERROR_ARGUMENT, GRAZE_ERROR_HANDLE);
    unsafe {
        assert_refused(graze_world_create(&options, &mut id), argument, "options.method is 4");
        assert_refused(graze_finder_create(4, &mut id), argument, "method is 4");
        assert_refused(graze_finder_create(0, null_mut()), argument, "out is null");
    }
    let (finder, world) = (output(|out| unsafe { graze_finder_create(0, out) }), new_world(0, 7));
    let mut boxes = [graze_point_pair::default(); 3];
    boxes[2].b.y = f32::NAN;
    let mut find = |finder, boxes, stride, count| unsafe {
        graze_boxes_find_pairs(finder, boxes, stride, count, null_mut(), 0, &mut total)
    };
    assert_refused(find(finder, boxes.as_ptr(), 0, 3), argument, "boxes[2].b.y is NaN");
    assert_refused(find(finder, null(), 0, 3), argument, "boxes is null");
    assert_refused(find(finder, boxes.as_ptr(), 8, 2), argument, "the stride of boxes is 8");
    assert_refused(find(finder, boxes.as_ptr(), 0, 1 << 25), GRAZE_ERROR_LIMIT, "boxes has");
    assert_refused(find(world, boxes.as_ptr(), 0, 2), handle, "finder is the id of a world");
    assert_refused(graze_world_destroy(finder), handle, "world is the id of a finder");
    ok(graze_finder_destroy(finder));
    assert_refused(find(finder, boxes.as_ptr(), 0, 2), handle, "finder is the id of a finder that");
    assert_eq!((id, total), (0, 77));
    ok(graze_world_destroy(world));
}
