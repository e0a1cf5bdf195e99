//! Bounding volumes hold their shapes exactly, and are as small as brute force finds possible.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use fastrand::Rng;
use glam::DVec2;
use graze2d::{Core, Shape, Vec2, Volume, convex_hull, enclose_points};

use crate::support::enclosure::{corners, holds};
use crate::support::generate::*;
use crate::support::methods::VOLUMES;
use crate::support::oracle::Truth;
use crate::support::real::Point;
use crate::support::{Form, Specimen};

fn size_along(points: &[DVec2], axis: DVec2) -> DVec2 {
    let turned = points.iter().map(|point| DVec2::new(axis.dot(*point), axis.perp_dot(*point)));
    turned.clone().reduce(DVec2::max).unwrap() - turned.reduce(DVec2::min).unwrap()
}

/// The least radius about the centre of any two or three of the points.
fn least_radius(points: &[DVec2]) -> f64 {
    let reach = |centre: DVec2| points.iter().map(|p| p.distance(centre)).fold(0.0, f64::max);
    let mut least = f64::INFINITY;
    for (i, &a) in points.iter().enumerate() {
        for (j, &b) in points.iter().enumerate().skip(i) {
            least = least.min(reach(a.midpoint(b)));
            for &c in &points[j..] {
                let along = (c - a).dot(c - b) / (2.0 * (b - a).perp_dot(c - a));
                if along.is_finite() {
                    least = least.min(reach(a.midpoint(b) + (b - a).perp() * along));
                }
            }
        }
    }
    least
}

#[test]
fn volumes_hold_any_shape_exactly_and_tightly() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..3000 {
        let (centre, scale) =
            (centre(&mut rng), pick(&mut rng, &[1.0, 1.0, 0.1, 1e-18, 1e-42, 1e6]));
        let specimen = any_shape(&mut rng, centre).scaled(scale);
        let (exact, radius) = (corners(&specimen), f64::from(specimen.radius));
        let origin = Point::of(specimen.pose.position);
        let mut points: Vec<_> = exact.iter().map(|point| point.minus(&origin).rounded()).collect();
        points.dedup();
        let reach = points.iter().map(|point| point.length()).fold(0.0, f64::max) + radius;
        let spacing = (reach + origin.rounded().length()) * f64::from(f32::EPSILON) + 1e-37;

        for (kind, _) in VOLUMES {
            let volume = specimen.shape().enclose(kind).unwrap();
            assert!(holds(&volume, &exact, specimen.radius), "{volume:?} {specimen:?}");
            assert!(volume.pose.angle.abs() <= FRAC_PI_4);
            let size = match volume.core {
                _ if points.is_empty() => continue,
                Core::Box(min, max) => max.as_dvec2() - min.as_dvec2() - 4.0 * spacing,
                _ => DVec2::splat(f64::from(volume.radius) - 2.0 * spacing),
            };
            let needed = |axis| size_along(&points, axis) + 2.0 * radius;
            let tight = match kind {
                Volume::Box => size.cmple(needed(DVec2::X)).all(),
                Volume::Circle => size.x <= least_radius(&points) + radius,
                _ => {
                    let chords = points.iter().flat_map(|&a| points.iter().map(move |&b| b - a));
                    let area = size.max(DVec2::ZERO).element_product();
                    let mut axes = chords.map(|chord| chord.normalize_or(DVec2::X));
                    axes.all(|axis| area <= needed(axis).element_product())
                }
            };
            assert!(tight, "{volume:?} {specimen:?}");
        }
    }
}

#[test]
fn what_floats_can_hold_comes_back_exact() {
    let tile = Shape::rectangle([0.0, 0.0], [16.0, 12.0]).turned(PI).at([32.0, 12.0]);
    assert_eq!(tile.enclose(Volume::Box), Ok(Shape::rectangle([16.0, 0.0], [32.0, 12.0])));
    assert_eq!(tile.enclose(Volume::Circle), Ok(Shape::circle([24.0, 6.0], 10.0)));
    let centred = Shape::rectangle([-8.0, -6.0], [8.0, 6.0]).at([24.0, 6.0]);
    assert_eq!(tile.enclose(Volume::OrientedBox), Ok(centred));
    let ball = Shape::circle([0.1, 0.7], 0.3);
    assert_eq!(ball.enclose(Volume::Circle), Ok(ball));
}

/// Orders that make an unshuffled incremental method cubic, which would not finish.
#[test]
fn sorted_and_cocircular_points_are_ordinary() {
    let count = 100_000;
    let series =
        |at: &dyn Fn(f32) -> Vec2| (0..=count).map(|i| at(i as f32 / count as f32)).collect();
    let sets: [(Vec<Vec2>, f32); 5] = [
        (series(&|t| Vec2::from_angle(t * TAU)), 1.0),
        (series(&|t| Vec2::from_angle(t * PI)), 1.0),
        (series(&|t| Vec2::new(6.0, 8.0) * t), 5.0),
        (series(&|t| Vec2::from_angle(t * 1e4) * (t * 1.01).min(1.0)), 1.0),
        (series(&|t| Vec2::from_angle(t * TAU) * Vec2::new(1.0, 1.0001)), 1.0001),
    ];
    for (points, radius) in sets {
        let hull: Vec<_> = convex_hull(&points).unwrap().into_iter().map(Point::of).collect();
        let volumes = VOLUMES.map(|(kind, _)| enclose_points(&points, kind).unwrap());
        assert!(volumes.iter().all(|volume| holds(volume, &hull, 0.0)));
        assert!((volumes[1].radius / radius - 1.0).abs() < 5e-7, "{:?}", volumes[1]);
    }
}

#[test]
fn a_hull_is_strictly_convex_and_holds_its_points() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..1500 {
        let (count, slope, style) = (rng.usize(1..30), random_point(&mut rng, 1.0), rng.u8(..3));
        let draw = |_| match style {
            0 => lattice_point(&mut rng, 2),
            1 => slope * between(&mut rng, -9.0, 9.0),
            _ => Vec2::new(2.0, -1.0) * rng.i8(-3..3) as f32,
        };
        let points: Vec<_> = (0..count).map(draw).collect();
        let hull = convex_hull(&points).unwrap();
        assert!(hull.iter().all(|corner| points.contains(corner)));
        assert!(points.iter().all(|point| point.to_array() >= hull[0].to_array()));
        for (index, &from) in hull.iter().enumerate() {
            let [to, next] = [1, 2].map(|ahead| hull[(index + ahead) % hull.len()]);
            let seen = |point| Point::of(point).minus(&Point::of(from));
            assert!(hull.len() < 3 || seen(to).cross(&seen(next)).sign().is_gt());
            assert!(hull.len() == 1 || from != to);
        }
        let filled = Truth::of(&Specimen::new(Form::Polygon(vec![hull.clone()])));
        let path = Specimen::new(Form::Polyline(points));
        assert!(filled.core_contains(&Truth::of(&path)), "{path:?}");
        let posed = path.posed(random_pose(&mut rng, Vec2::ONE)).rounded(2.0);
        assert_eq!(posed.shape().convex_hull().unwrap(), hull);
    }
}
