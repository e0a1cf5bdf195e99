//! A line through a shape.

use fastrand::Rng;
use glam::DVec2;
use graze2d::PassageKind::{self, Enter, Leave, Touch};
use graze2d::{Line, LineExtent, Passage, Relation, Vec2, line_passages};

use crate::support::generate::*;
use crate::support::lines::{EXTENTS, as_edge, parameter};
use crate::support::oracle::{self, Edge, Truth};
use crate::support::real::Point;
use crate::support::sampled::Sampled;
use crate::support::{Form, Specimen};

fn passages(line: &Line, shape: &Specimen) -> Vec<Passage> {
    let mut found: Vec<Passage> = Vec::new();
    line_passages(line, &shape.shape(), |passage| found.push(passage)).unwrap();
    let sane = |p: &Passage| {
        p.t.is_finite() && p.point.is_finite() && (p.normal.length() - 1.0).abs() < 1e-6
    };
    assert!(found.iter().all(sane) && found.is_sorted_by_key(|passage| passage.t), "{found:?}");
    let swaps: Vec<_> = found.iter().filter(|passage| passage.kind != Touch).collect();
    assert!(
        swaps.windows(2).all(|pair| pair[0].kind != pair[1].kind),
        "{line:?} {shape:?} {found:?}"
    );
    found
}

/// The parameter, point, kind and flag of each passage through an unrounded shape.
fn exact_passages(line: &Line, shape: &Specimen) -> Vec<(f64, DVec2, PassageKind, bool)> {
    let (truth, own) = (Truth::of(shape), as_edge(line));
    let whole = as_edge(&Line { extent: LineExtent::Infinite, ..*line });
    let cuts = whole.cuts(truth.edges.iter().chain([&own]));
    let mut found = Vec::new();
    for three in cuts.windows(3) {
        let spot = whole.spot(&three[1]);
        let [before, after] =
            [0, 2].map(|i| truth.around(&whole.spot(&three[i].midpoint(&three[1]))));
        let is_end = |end: &Point| Edge::new(end.clone(), end.clone(), true).holds(&spot);
        let along = after.is_outline() && !is_end(&own.to);
        let within_stretch = along && before.is_outline() && !is_end(&own.from);
        if own.holds(&spot) && truth.around(&spot).is_outline() && !within_stretch {
            let kind = match (before.is_interior(), after.is_interior()) {
                (false, true) => Enter,
                (true, false) => Leave,
                _ => Touch,
            };
            found.push((parameter(line, &spot).rounded(), spot.rounded(), kind, along));
        }
    }
    found
}

fn line_near(rng: &mut Rng, centre: Vec2) -> Line {
    let (a, step) = match rng.u32(..4) {
        0 => (random_point(rng, 4.0), random_point(rng, 6.0)),
        1 => (lattice_point(rng, 6) * 0.5, lattice_point(rng, 4)),
        2 => (lattice_point(rng, 3), lattice_point(rng, 1) * 4.0),
        _ => (lattice_point(rng, 6) * 0.5, pick(rng, &Vec2::AXES) * pick(rng, &[-4.0, 4.0])),
    };
    let a = centre + a;
    let b = a + step * pick(rng, &[0.25, 1.0]);
    if a == b { line_near(rng, centre) } else { Line { a, b, extent: pick(rng, &EXTENTS) } }
}

#[test]
fn unrounded_shapes_match_the_oracle() {
    let (mut rng, mut seen) = (Rng::with_seed(1), [0; 4]);
    for _ in 0..14_000 {
        let (centre, scale) = (centre(&mut rng), pick(&mut rng, &[1.0, 1.0, 1e-30, 1e8]));
        let shape = any_shape(&mut rng, centre).rounded(0.0).scaled(scale);
        let line = line_near(&mut rng, centre);
        let line = Line { a: line.a * scale, b: line.b * scale, ..line };
        if line.a == line.b {
            continue;
        }
        let (got, want) = (passages(&line, &shape), exact_passages(&line, &shape));
        let case = || format!("\n{line:?}\n{shape:?}\n{got:?}\n{want:?}");
        assert_eq!(got.len(), want.len(), "{}", case());
        for (got, &(t, point, kind, along)) in got.iter().zip(&want) {
            assert_eq!((got.kind, got.along), (kind, along), "{}", case());
            assert!((f64::from(got.t) - t).abs() <= t.abs() * 2e-7, "{}", case());
            let allowed = (point.length() + f64::from(scale)) * 2e-7;
            assert!(got.point.as_dvec2().distance(point) <= allowed, "{}", case());
            seen[if along { 0 } else { kind as usize }] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

#[test]
fn normals_point_out_of_the_edge_that_is_named() {
    let (mut rng, mut checked) = (Rng::with_seed(2), 0);
    for _ in 0..6000 {
        let (shape, line) = (any_shape(&mut rng, Vec2::ZERO), line_near(&mut rng, Vec2::ZERO));
        let (sampled, direction) = (Sampled::of(&shape), (line.b - line.a).normalize());
        for passage in passages(&line, &shape) {
            let case = || format!("\n{line:?}\n{shape:?}\n{passage:?}");
            let (point, normal) = (passage.point.as_dvec2(), passage.normal.as_dvec2());
            let facing = passage.normal.dot(direction);
            assert!(
                passage.kind == Touch
                    || (facing < 1e-6) == (passage.kind == Enter)
                    || facing.abs() < 1e-6,
                "{}",
                case()
            );
            assert!(sampled.height(point).abs() < 1e-5, "{}", case());
            let foot = point - normal * sampled.radius;
            assert!(sampled.edge_distance(foot) < 1e-5, "{}", case());
            if shape.radius == 0.0 {
                // At a corner, the outside may be a narrow wedge beside the edge.
                let beside = |slant: f64| point + normal * 1e-5 + normal.perp() * slant;
                let outside =
                    [0.0, -1e-3, 1e-3].iter().any(|&slant| sampled.height(beside(slant)) > 0.0);
                assert!(outside, "{}", case());
            }
            if let Form::Polygon(rings) = shape.form() {
                let edges =
                    rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
                let (&from, &to) = edges.clone().nth(passage.part as usize).unwrap();
                let named = Specimen::new(Form::Segment(from, to)).posed(shape.pose);
                assert!(Sampled::of(&named).edge_distance(foot) < 1e-5, "{}", case());
                checked += 1;
            }
        }
    }
    assert!(checked > 2000);
}

#[test]
fn rounded_shapes_agree_with_exact_samples() {
    let (mut rng, mut seen) = (Rng::with_seed(3), [0; 3]);
    for _ in 0..6000 {
        let shape =
            any_shape(&mut rng, Vec2::ZERO).rounded(pick(&mut rng, &[0.5, 0.5, 1.0, 1.25, 1e-30]));
        let line = Line { extent: LineExtent::Infinite, ..line_near(&mut rng, Vec2::ZERO) };
        let (found, truth, sampled) =
            (passages(&line, &shape), Truth::of(&shape), Sampled::of(&shape));
        let (start, direction) = (line.a.as_dvec2(), line.b.as_dvec2() - line.a.as_dvec2());
        let between = found.windows(2).map(|pair| f64::from(pair[0].t.midpoint(pair[1].t)));
        for t in (-16..24).map(|step| f64::from(step) / 8.0).chain(between) {
            let point = start + direction * t;
            let want = match sampled.height(point) {
                1e-9.. => Relation::Apart,
                ..-1e-9 => Relation::Overlapping,
                _ => Truth::point(point).relate(&truth),
            };
            if found.iter().any(|passage| (f64::from(passage.t) - t).abs() < 1e-6) {
                continue;
            }
            let mut earlier = found.iter().filter(|passage| f64::from(passage.t) < t);
            let inside = earlier.clone().filter(|passage| passage.kind != Touch).count() % 2 == 1;
            let got = match earlier.next_back() {
                Some(last) if last.along => Relation::Touching,
                _ if inside => Relation::Overlapping,
                _ => Relation::Apart,
            };
            // Beside a seam there is no outside, whereas it opens on both sides of a pinch.
            let on_seam = want == Relation::Touching
                && [-1e-3, 0.0, 1e-3].iter().all(|&step| {
                    let near = point + direction.normalize() * step;
                    let ways = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y];
                    ways.iter().all(|&way| sampled.height(near + way * 1e-8) < 1e-14)
                });
            let want = if on_seam { Relation::Overlapping } else { want };
            assert_eq!(got, want, "at {t}\n{line:?}\n{shape:?}\n{found:?}");
            seen[want as usize] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 300), "{seen:?}");
}

#[test]
fn the_last_float_that_grazes_has_a_passage() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..500 {
        let centre = centre(&mut rng);
        let shape = any_shape(&mut rng, centre);
        let reach = Vec2::new(40.0, between(&mut rng, -9.0, 9.0));
        let line = |y: f32| Line::segment(centre.with_y(y) - reach, centre.with_y(y) + reach);
        let meets = |y: f32| {
            let laser = graze2d::Shape::segment(line(y).a, line(y).b);
            graze2d::relate(&laser, &shape.shape()).unwrap() != Relation::Apart
        };
        if meets(centre.y) {
            for y in bisect(centre.y, centre.y + 20.0, meets) {
                let relation =
                    oracle::relate(&Specimen::new(Form::Segment(line(y).a, line(y).b)), &shape);
                let found = passages(&line(y), &shape);
                assert_eq!(
                    found.is_empty(),
                    relation == Relation::Apart,
                    "{:?} {shape:?}",
                    line(y)
                );
                assert!(
                    relation == Relation::Overlapping
                        || found.iter().all(|passage| passage.kind == Touch)
                );
            }
        }
    }
}

#[test]
fn the_plain_cases_come_out_exactly() {
    let brief = |line: Line, shape: &Specimen| -> Vec<_> {
        passages(&line, shape)
            .iter()
            .map(|p| (p.kind, p.point.to_array(), p.normal.to_array(), p.along))
            .collect()
    };
    let level = |y: f32| Line::infinite([-1e15, y], [1e15, y]);
    let disc = Specimen::point([0.0, 0.0]).rounded(5.0);
    let rim = [(Enter, [-4.0, 3.0], [-0.8, 0.6], false), (Leave, [4.0, 3.0], [0.8, 0.6], false)];
    assert_eq!(brief(level(3.0), &disc), rim);
    assert_eq!(brief(level(5.0), &disc), [(Touch, [0.0, 5.0], [0.0, 1.0], false)]);
    assert_eq!(
        brief(Line::ray([7.0, 1.0], [3.0, 4.0]), &disc),
        [(Touch, [3.0, 4.0], [0.6, 0.8], false)]
    );
    assert_eq!(
        brief(Line::ray([3.0, 4.0], [3.0, 4.0]), &disc),
        [(Touch, [3.0, 4.0], [0.6, 0.8], false)]
    );
    assert_eq!(brief(Line::segment([0.0, 0.0], [1.0, 1.0]), &disc), []);
    assert_eq!(brief(Line::ray([0.0, 0.0], [0.0, 0.0]), &disc), []);

    // The arms of this U meet flush, which leaves a seam but no outline.
    let cup = Specimen::new(Form::polygon(&[U])).rounded(0.5);
    assert_eq!(
        brief(level(2.0), &cup),
        [(Enter, [-0.5, 2.0], [-1.0, 0.0], false), (Leave, [3.5, 2.0], [1.0, 0.0], false)]
    );
    let tops = [(0.0, true), (1.0, false), (2.0, true), (3.0, false)];
    assert_eq!(
        brief(level(3.5), &cup),
        tops.map(|(x, along)| (Touch, [x, 3.5], [0.0, 1.0], along))
    );
}

#[test]
fn a_ray_passes_every_tooth_of_a_long_comb() {
    let teeth = 5000;
    let zigzag = (0..=2 * teeth).map(|x| Vec2::new(x as f32, (x % 2 * 100) as f32));
    // The second ring crosses the first, so that no shortcut for plain polygons applies.
    let tangle = vec![Vec2::new(0.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(1.0, -1.0)];
    let comb = Specimen::new(Form::Polygon(vec![zigzag.collect(), tangle]));
    for radius in [0.0, 0.125] {
        let found = passages(&Line::ray([-2.0, 50.0], [-1.0, 50.001]), &comb.rounded(radius));
        assert_eq!(found.len(), 2 * teeth);
        assert!(
            found
                .iter()
                .zip(0..)
                .all(|(passage, edge)| passage.part == edge && passage.kind != Touch)
        );
    }
}

#[test]
fn wild_magnitudes_give_sane_passages() {
    let (mut rng, mut met) = (Rng::with_seed(5), 0);
    for _ in 0..3000 {
        let (shape, [a, b]) = (wild_shape(&mut rng), [(); 2].map(|()| wild_point(&mut rng)));
        let found = passages(&Line::infinite(a, b), &shape);
        assert_eq!(
            found.iter().filter(|passage| passage.kind != Touch).count() % 2,
            0,
            "{a:?} {b:?} {shape:?} {found:?}"
        );
        let line = Line::infinite(a, b);
        let apart = Truth { edges: vec![as_edge(&line)], radius: 0.0 }.relate(&Truth::of(&shape))
            == Relation::Apart;
        assert!(a == b || found.is_empty() == apart, "{line:?} {shape:?} {found:?}");
        met += usize::from(!apart);
    }
    assert!(met > 1000);
}
