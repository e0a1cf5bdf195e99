//! Calls on arrays of points, boxes and segments.

use graze2d::Vec2;
use graze2d::ffi::*;

use super::Steps;
use super::properties::assert_meets;
use crate::oracle::{crossing, point};
use crate::session::Driver;

pub const STEPS: Steps =
    &[(2, enclose), (2, hull), (1, create_finder), (1, destroy_finder), (3, boxes), (2, segments)];

/// The points, and the arguments that pass them.
fn points(d: &mut Driver) -> (Vec<graze_vec2>, *const graze_vec2, u32, u32) {
    let points = d.several(30, Driver::point);
    if points.is_empty() {
        d.must_refuse(GRAZE_ERROR_ARGUMENT);
    }
    let ((first, stride), count) = (d.strided(&points), points.len() as u32);
    (points, first, stride, count)
}

fn enclose(d: &mut Driver) -> Option<()> {
    let ((points, first, stride, count), kind) = (points(d), d.rng.u32(..3));
    let kind = d.constant(kind, GRAZE_VOLUME_ORIENTED_BOX);
    let volume = ask!(d, graze_points_enclose(first, stride, count, kind))?;
    points.into_iter().for_each(|inside| assert_meets(&volume, &point(inside)));
    Some(())
}

fn hull(d: &mut Driver) -> Option<()> {
    let (points, first, stride, count) = points(d);
    let corners = whole_list!(d, graze_points_hull(first, stride, count))?;
    assert!(corners.iter().all(|corner| points.contains(corner)));
    assert!(points.iter().all(|point| (corners[0].x, corners[0].y) <= (point.x, point.y)));
    Some(())
}

fn create_finder(d: &mut Driver) -> Option<()> {
    let method = d.method(4);
    let finder = ask!(d, graze_finder_create(d.constant(method, GRAZE_PAIRS_INTERVAL_TREE)))?;
    d.finders.push(finder);
    if d.finders.len() > 3 { destroy_finder(d) } else { Some(()) }
}

fn destroy_finder(d: &mut Driver) -> Option<()> {
    let finder = *d.rng.choice(&d.finders)?;
    call!(d, graze_finder_destroy(d.handle(finder)))?;
    d.finders.retain(|&other| other != finder);
    d.dead_handles.push(finder);
    Some(())
}

fn point_pairs(d: &mut Driver) -> Vec<graze_point_pair> {
    d.several((2 * d.style.crowd).min(300), |d| {
        let a = d.place_in_world();
        let b = Vec2::from(a) + Vec2::from(d.vector(4.0));
        graze_point_pair { a, b: d.rough_point(b) }
    })
}

fn index_pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

fn boxes(d: &mut Driver) -> Option<()> {
    let (boxes, finder) = (point_pairs(d), d.rng.choice(&d.finders).copied());
    let corners = |index: usize| <[Vec2; 2]>::from(boxes[index]);
    let reaches = |[a, b]: [Vec2; 2], [c, e]: [Vec2; 2]| a.max(b).cmpge(c.min(e)).all();
    let want = index_pairs(boxes.len())
        .filter(|&(a, b)| reaches(corners(a), corners(b)) && reaches(corners(b), corners(a)))
        .map(|(a, b)| graze_index_pair { a: a as u32, b: b as u32 });
    let (want, (first, stride)) = (Vec::from_iter(want), d.strided(&boxes));
    let finder = finder.filter(|_| !d.one_in(4)).map_or(0, |finder| d.handle(finder));
    list!(d, want.len(), graze_boxes_find_pairs(finder, first, stride, boxes.len() as u32))?
        .assert_begins(&want);
    Some(())
}

fn segments(d: &mut Driver) -> Option<()> {
    let segments = point_pairs(d);
    let line = |index: usize| {
        let graze_point_pair { a, b } = segments[index];
        graze_line { a, b, extent: GRAZE_LINE_SEGMENT }
    };
    let want = index_pairs(segments.len())
        .map(|(a, b)| (a as u32, b as u32, crossing(&line(a), &line(b))))
        .filter(|(.., crossing)| crossing.kind != GRAZE_CROSSING_NONE)
        .map(|(a, b, crossing)| graze_segment_crossing { a, b, crossing });
    let (want, (first, stride)) = (Vec::from_iter(want), d.strided(&segments));
    list!(d, want.len(), graze_segments_find_crossings(first, stride, segments.len() as u32))?
        .assert_begins(&want);
    Some(())
}
