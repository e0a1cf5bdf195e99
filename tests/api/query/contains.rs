//! One shape within another.

use fastrand::Rng;
use glam::DVec2;
use graze2d::{Pose, Vec2};

use crate::support::generate::*;
use crate::support::oracle::Truth;
use crate::support::real::{Ratio, Real};
use crate::support::sampled::{Sampled, plain_or_fine_shape};
use crate::support::{Form, Specimen};

fn contains(outer: &Specimen, inner: &Specimen) -> bool {
    graze2d::contains(&outer.shape(), &inner.shape()).unwrap()
}

/// For an unrounded `outer`: the core is within, and its radius away from any boundary.
fn truly_contains(outer: &Specimen, inner: &Specimen) -> bool {
    let (mut outer, inner) = (Truth::of(outer), Truth::of(inner));
    if inner.radius == 0.0 {
        return outer.core_contains(&inner);
    }
    outer.edges.retain(|edge| !edge.thin);
    let radius = Real::of(inner.radius);
    let is_clear = |gap: Ratio| gap.compare(&Ratio::whole(&radius * &radius)).is_ge();
    outer.squared_edge_gap(&inner).is_none_or(is_clear) && outer.core_contains(&inner)
}

/// `outer`, and a smaller one near it.
fn pair(outer: Specimen, rng: &mut Rng) -> (Specimen, Specimen) {
    let inner = any_shape(rng, Vec2::ZERO).scaled(pick(rng, &[0.125, 0.25, 0.25, 0.5, 1.0]));
    // Sharing a pose keeps coincidences exact at any angle.
    let inner = if rng.bool() {
        let shift = lattice_point(rng, 3) * 0.5;
        Specimen::new(inner.form().mapped(|point| point + shift))
            .rounded(inner.radius)
            .posed(outer.pose)
    } else {
        inner.at(outer.pose.position + lattice_point(rng, 3) * 0.5)
    };
    (outer, inner)
}

#[test]
fn an_unrounded_container_matches_the_oracle() {
    let (mut rng, mut seen) = (Rng::with_seed(1), [0; 2]);
    for _ in 0..7000 {
        let centre = centre(&mut rng);
        let (outer, inner) = pair(any_shape(&mut rng, centre), &mut rng);
        let outer = outer.rounded(0.0);
        let mut cases = vec![inner.clone()];
        if contains(&outer, &inner) {
            let at = |x: f32| inner.at(inner.pose.position.with_x(x));
            cases.extend(
                bisect(inner.pose.position.x, centre.x + 30.0, |x| contains(&outer, &at(x)))
                    .map(at),
            );
        }
        for inner in cases {
            let want = truly_contains(&outer, &inner);
            assert_eq!(contains(&outer, &inner), want, "\n{outer:?}\n{inner:?}");
            seen[usize::from(want)] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 700), "{seen:?}");
}

#[test]
fn a_rounded_container_agrees_with_samples() {
    let (mut rng, mut seen, step) = (Rng::with_seed(2), [0; 2], 0.04);
    for _ in 0..1200 {
        let (outer, inner) = pair(plain_or_fine_shape(&mut rng), &mut rng);
        let outer = outer.rounded(pick(&mut rng, &[0.25, 0.5, 0.75, 1.0]));
        let (ground, sampled) = (Sampled::of(&outer), Sampled::of(&inner));
        let mut samples = sampled.rims(step / 4.0).concat();
        let highest = |samples: &[DVec2]| {
            samples.iter().map(|&point| ground.height(point)).fold(f64::MIN, f64::max)
        };
        if highest(&samples) < 1e-9 && !samples.is_empty() {
            let (low, high) =
                samples.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), &point| {
                    (low.min(point), high.max(point))
                });
            let counts = ((high - low) / step).to_array().map(|count| count as u32);
            let grid = (0..=counts[0]).flat_map(|x| {
                (0..=counts[1]).map(move |y| low + DVec2::new(x.into(), y.into()) * step)
            });
            samples.extend(grid.filter(|&point| sampled.height(point) <= 0.0));
        }
        let (got, highest) = (contains(&outer, &inner), highest(&samples));
        assert!(
            if got { highest < 1e-5 } else { highest > -step },
            "{got} {highest}\n{outer:?}\n{inner:?}"
        );
        seen[usize::from(got)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

#[test]
fn a_shape_contains_itself_and_nothing_rounder() {
    let mut rng = Rng::with_seed(3);
    for round in 0..1500 {
        let centre = centre(&mut rng);
        let shape = if round % 5 == 0 { wild_shape(&mut rng) } else { any_shape(&mut rng, centre) };
        assert!(contains(&shape, &shape), "{shape:?}");
        assert!(contains(&shape, &shape.rounded(shape.radius.next_down().max(0.0))), "{shape:?}");
        let exact =
            shape.radius == 0.0 || !matches!(shape.form(), Form::Polygon(_) | Form::Polyline(_));
        let rounder = if exact { shape.radius.next_up() } else { shape.radius + 2e-5 };
        if (exact || round % 5 != 0) && rounder < 1e15 && !Truth::of(&shape).edges.is_empty() {
            assert!(!contains(&shape, &shape.rounded(rounder)), "{shape:?}");
        }
    }
}

#[test]
fn a_hole_within_the_inner_shape_counts() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..50 {
        let pose = if rng.bool() { Pose::default() } else { random_pose(&mut rng, Vec2::ZERO) };
        let posed = |form| Specimen::new(form).posed(pose);
        let (frame, plug) = (posed(Form::polygon(FRAME)), posed(Form::polygon(&FRAME[1..])));
        let fence = posed(Form::Polyline(
            [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]
                .map(|[x, y]| Vec2::new(x as f32, y as f32))
                .to_vec(),
        ));
        assert!(contains(&frame, &fence) && contains(&frame.rounded(0.5), &fence.rounded(0.5)));
        for inner in [plug, posed(Form::Point(Vec2::ZERO)).rounded(1.5), fence.rounded(1.0)] {
            for radius in [0.0, 0.5, 0.999] {
                assert!(!contains(&frame.rounded(radius), &inner), "{radius} {inner:?}");
            }
            assert!(
                contains(&frame.rounded(1.001), &inner) && contains(&fence.rounded(1.001), &inner)
            );
        }
        // This square fills the rounded hole to the brim, and no more.
        assert!(!contains(
            &frame.rounded(0.5),
            &posed(Form::Box(Vec2::splat(-0.5), Vec2::splat(0.5)))
        ));
    }
}
