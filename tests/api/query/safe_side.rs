//! Answers applied in plain float arithmetic, step after step, never leave a shape overlapping.

use fastrand::Rng;
use graze2d::{Pose, Vec2, cast, push_out};

use crate::support::answers::{gap, overlaps};
use crate::support::generate::{between, random_point, star};
use crate::support::{Form, Specimen};

/// 144,000 steps of each kind in all.
const STEPS: usize = 3000;

/// Pixels and metres, at the origin and a million units away, with every mover on every ground.
fn scenes(seed: u64, mut run: impl FnMut(&mut Rng, Specimen, &Specimen, f32)) {
    let mut rng = Rng::with_seed(seed);
    for (size, origin) in [(32.0, 0.0), (1.0, 0.0), (32.0, 1e6), (1.0, 1e6)] {
        let hills =
            (-20..=20i8).map(|x| Vec2::new(f32::from(x) * 2.0, between(&mut rng, -1.0, 0.0)));
        let hills = Form::Polygon(vec![
            hills.chain([Vec2::new(40.0, -9.0), Vec2::new(-40.0, -9.0)]).collect(),
        ]);
        let slab = Form::Box(Vec2::new(-40.0, -9.0), Vec2::new(40.0, 0.0));
        let ramp = Form::polygon(&[&[[-40, -40], [40, 40], [40, -40]]]);
        for (ground, angle) in [(hills, 0.1), (slab, 0.4), (ramp, 0.0)] {
            let ground =
                Specimen::new(ground).scaled(size).posed(Pose::new([origin, -origin], angle));
            let movers = [
                Specimen::new(Form::Box(Vec2::splat(-0.5), Vec2::splat(0.5))),
                Specimen::point(Vec2::ZERO).rounded(0.5),
                Specimen::new(Form::Segment(Vec2::Y * -0.4, Vec2::Y * 0.4)).rounded(0.3),
                Specimen::new(Form::Polygon(vec![star(&mut rng, 7, 0.3, 0.7)])),
            ];
            for mover in movers {
                run(&mut rng, mover.scaled(size).at([origin, 2.0 * size - origin]), &ground, size);
            }
        }
    }
}

/// Downward, wandering, and drawn back toward the middle of the ground.
fn step(rng: &mut Rng, mover: &Specimen, ground: &Specimen, size: f32) -> Vec2 {
    let homeward = (ground.pose.position.x - mover.pose.position.x) * 0.05;
    (random_point(rng, 0.4) - Vec2::Y * 0.3) * size + Vec2::X * homeward
}

#[test]
fn a_push_out_always_frees() {
    let mut pushes = 0;
    scenes(60, |rng, mut mover, ground, size| {
        for _ in 0..STEPS {
            mover = mover.moved(step(rng, &mover, ground, size));
            let offset = push_out(&mover.shape(), &ground.shape()).unwrap().offset;
            mover = mover.moved(offset);
            assert!(!overlaps(&mover, ground), "{mover:?} {ground:?} {offset}");
            if offset != Vec2::ZERO {
                pushes += 1;
                let spacing = mover.pose.position.abs().max_element() * f32::EPSILON;
                assert!(
                    gap(&mover, ground) <= size * 1e-5 + 2.0 * spacing,
                    "{mover:?} {ground:?} {offset}"
                );
            }
        }
    });
    assert!(pushes >= 100_000, "{pushes}");
}

#[test]
fn a_cast_and_a_slide_never_start_an_overlap() {
    let mut slides = 0;
    scenes(61, |rng, mut mover, ground, size| {
        for _ in 0..STEPS {
            let mut motion = step(rng, &mover, ground, size);
            for _ in 0..3 {
                let hit = cast(&mover.shape(), motion, &ground.shape()).unwrap();
                mover = mover.moved(motion * hit.map_or(1.0, |hit| hit.fraction));
                assert!(!overlaps(&mover, ground), "{mover:?} {ground:?} {motion} {hit:?}");
                let Some(hit) = hit else { break };
                motion = (motion * (1.0 - hit.fraction)).reject_from_normalized(hit.normal);
                slides += 1;
            }
        }
    });
    assert!(slides >= 100_000, "{slides}");
}
