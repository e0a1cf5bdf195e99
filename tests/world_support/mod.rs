//! A world behind the C API, for tests that expect each call to succeed.

use std::ptr::{null, null_mut};

use graze2d::ffi::*;

pub use crate::common::abi::{ok, output};

pub fn new_world(flags: u32, tag: u32) -> graze_world {
    let size = size_of::<graze_world_options>() as u32;
    let options = graze_world_options { size, flags, tag, ..Default::default() };
    output(|out| unsafe { graze_world_create(&options, out) })
}

pub fn new_polygon(points: &[[f32; 2]]) -> graze_geometry {
    let (points, count) = (points.as_ptr().cast(), points.len() as u32);
    output(|out| unsafe { graze_polygon_create(points, count, null(), 0, null(), out) })
}

pub fn body_options(user: u64) -> graze_body_options {
    graze_body_options { size: size_of::<graze_body_options>() as u32, user, ..Default::default() }
}

pub fn pairs(world: graze_world) -> Vec<graze_pair> {
    let total = output(|total| unsafe { graze_world_pairs(world, null_mut(), 0, total) });
    let mut list = vec![graze_pair::default(); total as usize];
    assert_eq!(
        output(|out| unsafe { graze_world_pairs(world, list.as_mut_ptr(), total, out) }),
        total
    );
    list
}
