//! What an eye sees in a world.

use graze2d::Vec2;
use graze2d::ffi::*;

use super::Steps;
use crate::oracle::{self, is_within, relation};
use crate::session::Driver;

pub const STEPS: Steps = &[(2, visible)];

fn visible(d: &mut Driver) -> Option<()> {
    let (eye, filter) = (d.place_in_world(), d.filter());
    let at = Vec2::from(eye);
    let [low, high] = [(); 2].map(|()| Vec2::from(d.vector(8.0)).abs());
    let min = at.min(d.rough_point(at - low).into());
    let max = at.max(d.rough_point(at + high).into());
    let mut view = graze_view {
        eye,
        corner_a: min.with_y(max.y).into(),
        corner_b: max.with_y(min.y).into(),
        heading: d.perhaps(Driver::angle),
        spread: d.perhaps(Driver::angle).abs(),
        tolerance: d.perhaps(Driver::length),
        ..Default::default()
    };
    if d.spoils_argument() {
        view.eye.x = max.x + max.x.abs().max(1.0);
    }
    let got = whole_list!(d, graze_world_visible(d.world_id(), d.sized(view), d.options(filter)))?;

    let holds_eye = |shape| relation(&oracle::point(eye), &shape) == GRAZE_OVERLAPPING;
    assert!(got.is_empty() || !d.world.shown(filter).any(|body| holds_eye(body.shape())));
    for stretch in got {
        let shape = if stretch.body == 0 {
            oracle::rectangle(view.corner_a, view.corner_b)
        } else {
            let body = d.world.shown(filter).find(|body| body.id == stretch.body).unwrap();
            assert_eq!(stretch.user, body.options.user);
            body.shape()
        };
        let size = oracle::reach(&shape) + at.abs().element_sum();
        for end in [stretch.a, stretch.b] {
            assert_eq!(Vec2::from(end).clamp(min, max), end.into());
            let slack = 1e-5 * (size + Vec2::from(end).abs().element_sum()) + 1e-19;
            assert!(is_within(&oracle::point(end), &shape, slack), "{stretch:?}");
        }
    }
    Some(())
}
