//! Silhouettes against the pixels that they stand for.

use fastrand::Rng;
use graze2d::{Geometry, Relation, Rings, Shape, Sprite, Vec2, relate, within_distance};

use crate::support::images::{Image, solid_pixels};

fn each_ring(rings: &Rings) -> Vec<&[Vec2]> {
    let mut rest = &rings.points[..];
    rings.sizes.iter().map(|&size| rest.split_off(..size as usize).unwrap()).collect()
}

fn sides(ring: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

fn signed_area(ring: &[Vec2]) -> f64 {
    sides(ring).map(|[from, to]| from.as_dvec2().perp_dot(to.as_dvec2()) / 2.0).sum()
}

fn assert_near(ring: &[Vec2], other: &[Vec2], tolerance: f32) {
    let line = Geometry::polyline(&[other, &other[..1]].concat()).unwrap();
    for [from, to] in sides(ring) {
        let steps = (from.distance(to) * 3.0).ceil();
        for point in (0..steps as u32).map(|step| from.lerp(to, step as f32 / steps)) {
            let near =
                within_distance(&Shape::point(point), &Shape::geometry(&line), tolerance + 1e-3);
            assert!(near.unwrap(), "{point} is beyond {tolerance}");
        }
    }
}

fn assert_untangled(rings: &[&[Vec2]]) {
    let all: Vec<_> = rings.iter().flat_map(|ring| sides(ring)).collect();
    for (index, &[a, b]) in all.iter().enumerate() {
        for &[c, d] in &all[..index] {
            let meets = |a, b| {
                relate(&Shape::segment(a, b), &Shape::segment(c, d)).unwrap() != Relation::Apart
            };
            let folds = |at: Vec2, one: Vec2, other: Vec2| {
                (one - at).perp_dot(other - at) == 0.0 && (one - at).dot(other - at) > 0.0
            };
            let tangled = if a == d {
                folds(a, b, c)
            } else if b == c {
                folds(b, a, d)
            } else {
                meets(a, b)
            };
            assert!(!tangled, "{a} {b} and {c} {d}");
        }
    }
    let mut corners: Vec<_> = all.iter().map(|side| side[0].to_array().map(f32::to_bits)).collect();
    corners.sort_unstable();
    assert!(corners.windows(2).all(|two| two[0] != two[1]), "rings touch");
}

/// Returns the corners before and after.
fn check(sprite: &Sprite<'_>, tolerance: f32) -> [usize; 2] {
    let (exact, simple) = (sprite.trace(0.0).unwrap(), sprite.trace(tolerance).unwrap());
    let (before, after) = (each_ring(&exact), each_ring(&simple));
    let pixels = solid_pixels(sprite);
    assert_eq!(before.iter().map(|ring| signed_area(ring)).sum::<f64>(), pixels.len() as f64);
    assert_eq!(before.len(), after.len());
    for (before, after) in before.iter().zip(&after) {
        assert_near(before, after, tolerance);
        assert_near(after, before, tolerance);
        assert!(signed_area(before) * signed_area(after) > 0.0);
    }
    assert_untangled(&after);

    // With the windings above, this holds only if every hole is still within its island.
    let (polygon, mask) =
        (Geometry::silhouette(sprite, tolerance).unwrap(), Geometry::mask(sprite).unwrap());
    let (polygon, mask) = (Shape::geometry(&polygon), Shape::geometry(&mask));
    let area = after.iter().map(|ring| signed_area(ring)).sum::<f64>() as f32;
    assert!((polygon.area().unwrap() - area).abs() <= area * 1e-4);
    for (_, corner) in pixels {
        assert!(within_distance(&Shape::point(corner + 0.5), &polygon, tolerance + 1e-3).unwrap());
    }
    assert!(
        simple
            .points
            .iter()
            .all(|&point| within_distance(&Shape::point(point), &mask, 0.1).unwrap())
    );
    [exact.points.len(), simple.points.len()]
}

#[test]
fn silhouettes_keep_close_and_never_tangle() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..400 {
        let image = Image::random(&mut rng, 40);
        let tolerance = rng.choice([0.1, 0.5, 0.75, 1.0, 2.0, 5.0, 100.0]).unwrap();
        check(&image.random_sprite(&mut rng), tolerance);
    }
}

#[test]
#[ignore = "needs GRAZE_CASES"]
fn real_sprites_lose_most_corners() {
    for image in Image::real() {
        check(&image.sprite(), 0.5);
        let [before, after] = check(&image.sprite(), 1.5);
        assert!(after <= before / 2 || before < 24, "{before} corners became {after}");
    }
}

#[test]
fn plain_figures_get_few_corners() {
    let corners = |image: Image| check(&image.sprite(), 1.0)[1];
    assert_eq!(corners(Image::from_fn(64, 9, |_, _| true)), 4);
    assert_eq!(corners(Image::from_fn(1, 1, |_, _| true)), 4);
    assert!(corners(Image::from_fn(50, 50, |x, y| x == y)) <= 6);
    assert!(corners(Image::from_fn(64, 64, |x, y| (x - 31.5).hypot(y - 31.5) < 30.0)) <= 32);
}

#[test]
fn a_tight_spiral_stays_whole() {
    let spiral = Image::from_fn(150, 150, |x, y| {
        let (x, y) = (x - 75.0, y - 75.0);
        x.hypot(y) < 74.0
            && (x.hypot(y) / 4.0 + y.atan2(x) / std::f32::consts::TAU + 1.0) % 1.0 < 0.5
    });
    for tolerance in [1.0, 8.0, 1e15] {
        check(&spiral.sprite(), tolerance);
    }
}
