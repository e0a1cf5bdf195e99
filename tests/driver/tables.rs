//! The tables of ids, which all threads share and which keep their room.

use std::ptr::null;
use std::sync::Once;

use graze2d::ffi::*;

use crate::support::c_api::ok;
use crate::support::heap::{CALLS, FAILING};

/// More ids of a kind than all tests hold at once, and than any table starts with.
const IDS: usize = 17_000;

/// Makes the tables as large as they will get, so that their growth is not taken for a leak. Each
/// allocation on the way fails once.
pub fn grow() {
    static GROWN: Once = Once::new();
    GROWN.call_once(|| unsafe {
        // The first vector code may read the environment.
        let origin = graze_point_pair::default();
        ok(graze_boxes_find_pairs(0, [origin; 2].as_ptr(), 0, 2, std::ptr::null_mut(), 0, &mut 0));
        fill(|out| graze_polyline_create(&origin.a, 1, out), graze_geometry_destroy);
        fill(|out| graze_world_create(null(), out), graze_world_destroy);
        fill(|out| graze_finder_create(0, out), graze_finder_destroy);
    });
}

fn fill(create: impl Fn(*mut u64) -> graze_status, destroy: extern "C" fn(u64) -> graze_status) {
    let mut ids = vec![0; IDS];
    for id in &mut ids {
        for failing in 1.. {
            FAILING.set(CALLS.get() + failing);
            let status = create(id);
            FAILING.set(0);
            if status != GRAZE_ERROR_MEMORY {
                ok(status);
                break;
            }
            assert_eq!(*id, 0);
        }
    }
    ids.into_iter().for_each(|id| ok(destroy(id)));
}
