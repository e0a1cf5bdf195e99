//! Area, centroid, convexity and simplicity.

use std::f64::consts::PI;

use fastrand::Rng;
use glam::DVec2;
use graze2d::{Relation, Shape, Vec2, relate};

use crate::support::generate::*;
use crate::support::oracle::Truth;
use crate::support::scenes::{comb, spiral};
use crate::support::specimen::ring;
use crate::support::{Form, Specimen};

fn measure(specimen: &Specimen) -> (f64, DVec2) {
    (specimen.shape().area().unwrap().into(), specimen.shape().centroid().unwrap().as_dvec2())
}

#[track_caller]
fn assert_measures(specimen: &Specimen, (area, centroid): (f64, DVec2), share: f64) {
    let got = measure(specimen);
    let near = got.1.distance(centroid) <= share * (area.sqrt() + centroid.length());
    assert!((got.0 - area).abs() <= share * area && near, "{got:?} {area} {centroid} {specimen:?}");
}

/// Cuts the plane into slabs in which no edges cross, and pairs up the edges in each.
fn by_slabs(rings: &[Vec<Vec2>]) -> (f64, DVec2) {
    let sides = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let edges: Vec<_> = sides.map(|(a, b)| (a.as_dvec2(), b.as_dvec2() - a.as_dvec2())).collect();
    let mut heights: Vec<_> = edges.iter().map(|(from, _)| from.y).collect();
    for (&(a, u), &(b, v)) in edges.iter().flat_map(|e| edges.iter().map(move |f| (e, f))) {
        let share = (b - a).perp_dot(v) / u.perp_dot(v);
        heights.extend((0.0..1.0).contains(&share).then_some(a.y + u.y * share));
    }
    heights.sort_by(f64::total_cmp);
    let (mut area, mut moment) = (0.0, DVec2::ZERO);
    for slab in heights.windows(2).filter(|slab| slab[1] - slab[0] > 1e-12) {
        for node in [-0.5, 0.5].map(|side| 0.5 + side / 3f64.sqrt()) {
            let y = slab[0] + (slab[1] - slab[0]) * node;
            let passing = edges.iter().filter(|(a, u)| (a.y < y) != (a.y + u.y < y));
            let mut walls: Vec<_> = passing.map(|(a, u)| a.x + u.x * (y - a.y) / u.y).collect();
            walls.sort_by(f64::total_cmp);
            for pair in walls.chunks(2) {
                let piece = (pair[1] - pair[0]) * (slab[1] - slab[0]) / 2.0;
                area += piece;
                moment += DVec2::new(pair[0].midpoint(pair[1]), y) * piece;
            }
        }
    }
    (area, moment / area)
}

#[test]
fn area_and_centroid_follow_the_even_odd_fill() {
    let (mut rng, mut tested) = (Rng::with_seed(10), 0);
    for round in 0..4000 {
        let form = match round % 4 {
            0 => random_form(&mut rng),
            1 => Form::Polygon(vec![(0..12).map(|_| random_point(&mut rng, 5.0)).collect()]),
            _ => messy_form(&mut rng),
        };
        let Form::Polygon(rings) = &form else { continue };
        let ((area, centroid), specimen) = (by_slabs(rings), Specimen::new(form.clone()));
        if area < 1e-9 {
            assert_eq!(measure(&specimen).0, 0.0);
            continue;
        }
        let pose = random_pose(&mut rng, Vec2::ZERO);
        let mirrored = centroid * DVec2::new(if pose.mirror { -1.0 } else { 1.0 }, 1.0);
        let placed =
            DVec2::from_angle(pose.angle.into()).rotate(mirrored) + pose.position.as_dvec2();
        assert_measures(&specimen.posed(pose), (area, placed), 2e-6);
        tested += 1;
    }
    assert!(tested > 2500);
}

#[test]
fn known_shapes_have_their_known_measures() {
    let at = DVec2::new;
    let path = |points: &[[f32; 2]]| Form::Polyline(points.iter().map(|&p| p.into()).collect());
    let frame = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0], [0.0, 0.0]];
    let bend = path(&[[0.0, 0.0], [6.0, 0.0], [6.0, 2.0]]);
    let twice = [[0, 0], [1, 0], [0, 1]];
    for (form, radius, want) in [
        (Form::Point(Vec2::ONE), 2.0, (4.0 * PI, at(1.0, 1.0))),
        (Form::Point(Vec2::ONE), 0.0, (0.0, at(1.0, 1.0))),
        (Form::Segment(Vec2::ZERO, Vec2::new(3.0, 4.0)), 1.0, (10.0 + PI, at(1.5, 2.0))),
        (Form::Box(Vec2::new(4.0, 0.0), Vec2::new(0.0, 2.0)), 1.0, (20.0 + PI, at(2.0, 1.0))),
        (bend, 0.0, (0.0, at(3.75, 0.25))),
        (path(&frame), 1.0, (76.0 + PI, at(5.0, 5.0))),
        (path(&frame), 6.0, (340.0 + 36.0 * PI, at(5.0, 5.0))),
        (Form::polygon(&[&[[0, 0]], &[[4, 2]]]), 0.0, (0.0, at(2.0, 1.0))),
        (Form::polygon(&[&twice, &twice]), 1.0, (0.0, at(0.0, 0.0))),
    ] {
        assert_measures(&Specimen::new(form).rounded(radius), want, 1e-6);
    }
    let dots = (0..3000).map(|i| vec![Vec2::splat(3.0 * i as f32)]).collect();
    let middle = DVec2::splat(4498.5);
    assert_measures(&Specimen::new(Form::Polygon(dots)).rounded(1.0), (3000.0 * PI, middle), 1e-4);
    // Slots exactly as wide as the rounding close, and leave a notch between two quarter circles.
    let notches = 99.0 * (0.5 - PI / 8.0);
    let area = measure(&ring(comb(100)).rounded(0.5)).0;
    assert!((area / (1990.0 + 209.0 + PI / 4.0 - notches) - 1.0).abs() < 1e-6, "{area}");
}

/// A second ring on one of the corners changes no point, but takes away the closed form.
#[test]
fn the_numerical_rim_agrees_with_the_closed_form() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..80 {
        let (count, flat) =
            (pick(&mut rng, &[2, 3, 4, 9, 30, 200, 2000]), pick(&mut rng, &[1.0, 0.001]));
        let points: Vec<_> =
            star(&mut rng, count, 9.0, 9.0).iter().map(|p| p.with_y(p.y * flat)).collect();
        let hull = graze2d::convex_hull(&points).unwrap();
        let radius = 10f32.powf(between(&mut rng, -3.0, 2.0));
        let plain = match hull[..] {
            [a, b] => Specimen::new(Form::Segment(a, b)),
            _ => ring(hull.clone()),
        };
        let marked = Specimen::new(Form::Polygon(vec![vec![hull[0]], hull]));
        assert_measures(&marked.rounded(radius), measure(&plain.rounded(radius)), 1e-4);
    }
}

#[test]
fn a_rounded_mess_measures_the_same_at_any_angle_and_by_counting() {
    let mut rng = Rng::with_seed(12);
    for round in 0..120 {
        let form = match round % 6 {
            0 => Form::Polyline(spiral(3, pick(&mut rng, &[9, 300]))),
            1 => Form::Polygon(vec![star(&mut rng, 400, 3.0, 8.0)]),
            _ => messy_form(&mut rng),
        };
        let (radius, turn) = (pick(&mut rng, &[0.02, 0.5, 1.0]), Vec2::from_angle(rng.f32() * 6.0));
        let specimen = Specimen::new(form.clone()).rounded(radius);
        let (area, centroid) = measure(&specimen);
        // Turning rounds the points, after which shared stretches no longer cancel.
        if round % 6 < 2 {
            let turned = Specimen::new(form.mapped(|point| turn.rotate(point))).rounded(radius);
            assert_measures(&turned, (area, turn.as_dvec2().rotate(centroid)), 1e-4);
        } else if radius > 0.1 && area > 0.0 {
            let grid =
                (-100..100).flat_map(|i| (-100..100).map(move |j| Vec2::new(i as f32, j as f32)));
            let inside = |&point: &Vec2| {
                relate(&Shape::point(point), &specimen.shape()) != Ok(Relation::Apart)
            };
            let hits: Vec<_> = grid.map(|cell| turn.rotate(cell) * 0.1).filter(inside).collect();
            let mean = hits.iter().map(|hit| hit.as_dvec2()).sum::<DVec2>() / hits.len() as f64;
            assert_measures(&specimen, (hits.len() as f64 * 0.01, mean), 0.03);
        }
    }
}

#[test]
fn a_shape_is_convex_if_it_holds_its_hull() {
    let (mut rng, mut seen) = (Rng::with_seed(13), [0; 2]);
    for round in 0..4000 {
        let mut points = |count| (0..count).map(|_| lattice_point(&mut rng, 1)).collect::<Vec<_>>();
        let specimen = Specimen::new(match round % 5 {
            0 => Form::Polygon(vec![points(2), points(2)]).mapped(|p| Vec2::splat(p.x + 2.0 * p.y)),
            1 => Form::Polygon(vec![points(4), points(3)]),
            2 => Form::Polyline(points(4)),
            3 => Form::Polygon(vec![points(6)]),
            _ => messy_form(&mut rng),
        });
        let hull = specimen.shape().convex_hull().unwrap();
        let want = hull.is_empty() || Truth::of(&specimen).core_contains(&Truth::of(&ring(hull)));
        assert_eq!(specimen.shape().is_convex(), Ok(want), "{specimen:?}");
        seen[usize::from(want)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 300), "{seen:?}");
}

#[test]
fn a_path_is_simple_if_only_neighbours_meet_and_only_at_their_joint() {
    let (mut rng, mut seen) = (Rng::with_seed(14), [0; 2]);
    for _ in 0..4000 {
        let mut points: Vec<_> = (0..rng.usize(2..7)).map(|_| lattice_point(&mut rng, 2)).collect();
        points.extend(rng.bool().then_some(points[0]));
        let path = Specimen::new(Form::Polyline(points.clone()));
        points.dedup();
        let (last, closed) = (points.len().saturating_sub(2), points.first() == points.last());
        let edge = |i: usize| Shape::segment(points[i], points[i + 1]);
        let along = |i: usize| points[i + 1] - points[i];
        let want = (0..=last).flat_map(|j| (0..j).map(move |i| (i, j))).all(|(i, j)| {
            if j == i + 1 || (closed && (i, j) == (0, last)) {
                along(i).perp_dot(along(j)) != 0.0 || along(i).dot(along(j)) > 0.0
            } else {
                relate(&edge(i), &edge(j)) == Ok(Relation::Apart)
            }
        });
        assert_eq!(path.shape().is_simple(), Ok(want), "{path:?}");
        seen[usize::from(want)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 500), "{seen:?}");
}
