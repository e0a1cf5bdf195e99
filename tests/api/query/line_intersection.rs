//! Two lines, and a line and a point.

use fastrand::Rng;
use glam::DVec2;
use graze2d::{CrossingKind, Line, LineExtent, Vec2, line_intersect, line_nearest};

use crate::support::generate::*;
use crate::support::lines::{EXTENTS, as_edge, parameter};
use crate::support::oracle::Spot;
use crate::support::real::{Point, Ratio, Real};

/// Lattice points, points a few floats off one line, or points of wildly different magnitudes.
fn four_points(rng: &mut Rng) -> [Vec2; 4] {
    let (style, start, step) = (rng.u32(..4), random_point(rng, 100.0), random_point(rng, 1.0));
    [(); 4].map(|()| match style {
        0 | 1 => lattice_point(rng, 1 + style as i32),
        2 => start + step * between(rng, -50.0, 50.0),
        _ => {
            lattice_point(rng, 1)
                * Vec2::from([(); 2].map(|()| pick(rng, &[1e-45, 1e-20, 1.0, 1e15])))
        }
    })
}

#[track_caller]
fn assert_rounds(got: f32, want: f64, case: &dyn std::fmt::Debug) {
    let want = (want as f32).clamp(f32::MIN, f32::MAX);
    assert!((want.next_down()..=want.next_up()).contains(&got), "{got:?} for {want:?}: {case:?}");
}

#[track_caller]
fn assert_point_rounds(got: Vec2, want: DVec2, case: &dyn std::fmt::Debug) {
    assert_rounds(got.x, want.x, case);
    assert_rounds(got.y, want.y, case);
}

#[test]
fn two_lines_meet_where_exact_arithmetic_says() {
    let (mut rng, mut seen) = (Rng::with_seed(1), [0; 4]);
    for _ in 0..20_000 {
        let [a, b, c, d] = four_points(&mut rng);
        let case = [(a, b), (c, d)].map(|(a, b)| Line { a, b, extent: pick(&mut rng, &EXTENTS) });
        let [first, second] = case.map(|line| as_edge(&line));
        let cuts = first.cuts([&second]);
        let shared: Vec<_> =
            cuts.iter().map(|t| first.spot(t)).filter(|spot| second.holds(spot)).collect();
        let want = match shared.len() {
            0 => None,
            _ if first.crosses(&second) => Some(CrossingKind::Cross),
            2 if a != b => Some(CrossingKind::Collinear),
            _ => Some(CrossingKind::Touch),
        };
        let got = line_intersect(&case[0], &case[1]).unwrap();
        let swapped = line_intersect(&case[1], &case[0]).unwrap();
        assert_eq!([got, swapped].map(|got| got.map(|got| got.kind)), [want; 2], "{case:?}");
        seen[want.map_or(0, |kind| kind as usize)] += 1;

        let Some(got) = got else { continue };
        let start = Spot::at(&Point::of(a));
        let mut ends: Vec<_> =
            shared.iter().filter(|spot| spot.rounded().abs().max_element() < 1e16).collect();
        if want != Some(CrossingKind::Collinear) {
            ends = vec![&shared[0]];
        } else if ends.is_empty() {
            ends.push(&start);
        }
        assert_point_rounds(got.point, ends[0].rounded(), &case);
        assert_point_rounds(got.end, ends[ends.len() - 1].rounded(), &case);
        assert_rounds(got.s, parameter(&case[0], ends[0]).rounded(), &case);
        assert_rounds(got.t, parameter(&case[1], ends[0]).rounded(), &case);
    }
    assert!(seen.iter().all(|&count| count > 150), "{seen:?}");
}

#[test]
fn the_nearest_point_is_the_exact_one() {
    let (mut rng, mut on_line) = (Rng::with_seed(2), 0);
    for _ in 0..10_000 {
        let [a, b, point, _] = four_points(&mut rng);
        let line = Line { a, b, extent: pick(&mut rng, &EXTENTS) };
        let (got, case) = (line_nearest(&line, point).unwrap(), (line, point));
        let mut t = parameter(&line, &Spot::at(&Point::of(point)));
        let [zero, one] = [0, 1].map(|end| Ratio::whole(Real::of(end)));
        if line.extent != LineExtent::Infinite && t.compare(&zero).is_lt() {
            t = zero;
        } else if line.extent == LineExtent::Segment && t.compare(&one).is_gt() {
            t = one;
        }
        assert_rounds(got.t, t.rounded(), &case);
        assert_point_rounds(got.point, as_edge(&Line::segment(a, b)).spot(&t).rounded(), &case);
        let gap = as_edge(&line).squared_gap_to(&Point::of(point)).rounded().sqrt();
        assert_rounds(
            got.distance,
            if gap > 0.0 { gap.max(f32::MIN_POSITIVE.into()) } else { 0.0 },
            &case,
        );
        assert_eq!(got.distance == 0.0, gap == 0.0, "{case:?}");
        on_line += usize::from(gap == 0.0);
    }
    assert!(on_line > 500);
}
