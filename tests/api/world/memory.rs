//! What a world asks of the allocator: nothing in a warm frame, little for a body, and never a crash.

use crate::support::heap::{BYTES, CALLS, FAILING};
use fastrand::Rng;
use graze2d::*;

/// Circles, boxes and polygons that drift and turn, with about one pair each.
struct Crowd {
    rng: Rng,
    polygon: Geometry,
    side: f32,
    ids: Vec<BodyId>,
    poses: Vec<Pose>,
    velocities: Vec<Vec2>,
}

impl Crowd {
    fn new(count: usize) -> Self {
        let mut rng = Rng::with_seed(1);
        let corners = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|angle| 0.5 * Vec2::from_angle(angle));
        let mut draw = || Vec2::new(rng.f32(), rng.f32());
        let side = (2.0 * count as f32).sqrt();
        Self {
            poses: (0..count).map(|_| Pose::new(draw() * side, draw().x)).collect(),
            velocities: (0..count).map(|_| (draw() - 0.5) * 0.14).collect(),
            ids: Vec::with_capacity(count),
            polygon: Geometry::polygon(&corners).unwrap(),
            side,
            rng,
        }
    }

    fn create(&self, world: &mut World, index: usize) -> graze2d::Result<BodyId> {
        let shapes = [
            Shape::circle(Vec2::ZERO, 0.5),
            Shape::rectangle([-0.5; 2], [0.5; 2]),
            Shape::geometry(&self.polygon),
        ];
        world.create_body(&shapes[index % 3].posed(self.poses[index]), BodyOptions::default())
    }

    fn fill(&mut self, world: &mut World) {
        for index in 0..self.poses.len() {
            self.ids.push(self.create(world, index).unwrap());
        }
    }

    fn frame(&mut self, world: &mut World, movers: usize, replaced: usize) -> usize {
        for (pose, velocity) in self.poses.iter_mut().zip(&self.velocities).take(movers) {
            pose.position = (pose.position + *velocity).rem_euclid(Vec2::splat(self.side));
            pose.angle += 0.01;
        }
        world.set_poses(&self.ids, &self.poses).unwrap();
        for _ in 0..replaced {
            let index = self.rng.usize(..self.ids.len());
            world.destroy_body(self.ids[index]).unwrap();
            self.ids[index] = self.create(world, index).unwrap();
        }
        world.prepare();
        world.pairs().unwrap().count()
    }
}

#[test]
fn a_warm_frame_allocates_nothing() {
    for (movers, replaced) in [(3000, 0), (3000, 150), (100, 0), (100, 10)] {
        let (mut crowd, mut world) = (Crowd::new(3000), World::new().unwrap());
        crowd.fill(&mut world);
        (0..20).for_each(|_| _ = crowd.frame(&mut world, movers, replaced));
        let before = CALLS.get();
        (0..100).for_each(|_| assert!(crowd.frame(&mut world, movers, replaced) > 1000));
        assert_eq!(CALLS.get(), before, "{movers} movers, {replaced} replaced");
    }
}

#[test]
fn a_warm_frame_allocates_nothing_under_any_method() {
    use graze2d::PairMethod::{Automatic, BruteForce, IntervalTree, Sweep};
    use graze2d::{PairFinder, PolygonMethod, Volume, WorldOptions};

    for (method, polygon_method) in [
        (Automatic, PolygonMethod::BruteForce),
        (BruteForce, PolygonMethod::OneVolume(Volume::Circle)),
        (Sweep, PolygonMethod::Hierarchy(Volume::Box)),
        (IntervalTree, PolygonMethod::Hierarchy(Volume::OrientedBox)),
    ] {
        let (mut crowd, mut options) = (Crowd::new(1000), WorldOptions::default());
        let corners: Vec<_> = (0..30).map(|i| 0.5 * Vec2::from_angle(0.2 * i as f32)).collect();
        crowd.polygon = Geometry::polygon_with_method(&corners, &[], polygon_method).unwrap();
        options.method = method;
        let (mut world, mut finder) =
            (World::with_options(options).unwrap(), PairFinder::new(method));
        let mut boxes = Vec::new();
        crowd.fill(&mut world);
        let mut frame = || {
            assert!(crowd.frame(&mut world, 1000, 50) > 300);
            boxes.clear();
            boxes.extend(crowd.poses.iter().map(|pose| [pose.position, pose.position + 1.0]));
            assert!(finder.pairs(&boxes).unwrap().len() > 300);
        };
        (0..30).for_each(|_| frame());
        let before = CALLS.get();
        (0..50).for_each(|_| frame());
        assert_eq!(CALLS.get(), before, "{method:?}");
    }
}

#[test]
fn warm_contacts_with_a_margin_allocate_nothing() {
    let (mut crowd, mut world) = (Crowd::new(1000), World::new().unwrap());
    crowd.fill(&mut world);
    let (mut saved, mut before) = (world.try_clone().unwrap(), 0);
    for frame in 0..100 {
        if frame == 20 {
            before = CALLS.get();
        }
        crowd.frame(&mut world, [1000, 30][frame % 2], 5);
        let mut count = 0;
        world.contacts(0.1, |_| count += 1).unwrap();
        assert_eq!(world.pairs_within(0.1, QueryFilter::default()).unwrap().len(), count);
        saved.restore(&world).unwrap();
    }
    assert_eq!(CALLS.get(), before);
}

#[test]
fn reserved_bodies_allocate_nothing() {
    let (mut crowd, mut world) = (Crowd::new(3000), World::new().unwrap());
    world.prepare();
    world.reserve(3000).unwrap();
    // The first vector code may read the environment.
    world.set_poses(&[], &[]).unwrap();
    let before = CALLS.get();
    crowd.fill(&mut world);
    world.prepare();
    assert_eq!(CALLS.get(), before);
}

#[test]
fn a_body_takes_at_most_288_bytes() {
    let mut crowd = Crowd::new(100_000);
    let (before, mut world) = (BYTES.get(), World::new().unwrap());
    crowd.fill(&mut world);
    (0..20).for_each(|_| _ = crowd.frame(&mut world, usize::MAX, 0));
    let each = (BYTES.get() - before) / 100_000;
    assert!((100..=288).contains(&each), "{each} bytes");
}

#[test]
fn bodies_on_one_spot_that_ignore_each_other_make_no_candidates() {
    let (before, mut world) = (BYTES.get(), World::new().unwrap());
    let (disc, mut bullet) = (Shape::circle(Vec2::ZERO, 1.0), BodyOptions::default());
    bullet.layers = Layers { layers: 1 << 40, ignore: 1 << 40 };
    (0..20_000).for_each(|_| _ = world.create_body(&disc, bullet).unwrap());
    world.create_body(&disc, BodyOptions::default()).unwrap();
    assert_eq!(world.pairs().unwrap().len(), 20_000);
    assert!(BYTES.get() - before < 20_000 * 400);
}

#[test]
fn bodies_of_one_group_make_no_candidates() {
    let (before, mut world) = (BYTES.get(), World::new().unwrap());
    let (disc, mut limb) = (Shape::circle(Vec2::ZERO, 1.0), BodyOptions::default());
    limb.group = 5;
    (0..1000).for_each(|_| _ = world.create_body(&disc, limb).unwrap());
    world.create_body(&disc, BodyOptions::default()).unwrap();
    assert_eq!(world.pairs().unwrap().len(), 1000);
    assert!(BYTES.get() - before < 1000 * 500);
}

#[test]
fn the_first_move_of_a_single_body_allocates_nothing() {
    let (mut crowd, mut world) = (Crowd::new(3000), World::new().unwrap());
    crowd.fill(&mut world);
    crowd.frame(&mut world, 0, 0);
    let before = CALLS.get();
    crowd.frame(&mut world, 1, 0);
    assert_eq!(CALLS.get(), before);
}

#[test]
fn long_diagonals_take_little_memory_and_then_no_more() {
    const COUNT: usize = 10_000;
    let (before, mut world) = (BYTES.get(), World::new().unwrap());
    let (diagonal, mut ids) = (Shape::segment([0.0; 2], [2e4; 2]), Vec::new());
    for index in 0..COUNT {
        let shape = diagonal.at([index as f32, 0.0]);
        ids.push(world.create_body(&shape, BodyOptions::default()).unwrap());
    }
    let mut calls = 0;
    for frame in 0..36 {
        if frame == 18 {
            calls = CALLS.get();
        }
        world.set_pose(ids[0], Pose::new([1.0 + frame as f32, 0.0], 0.0)).unwrap();
        assert_eq!(world.pairs().unwrap().len(), 1);
    }
    assert_eq!(CALLS.get(), calls);
    assert!(((BYTES.get() - before) as usize) < COUNT * 1000);
}

#[test]
fn warm_events_saves_and_restores_allocate_nothing() {
    let (mut crowd, mut world, mut events) = (Crowd::new(3000), World::new().unwrap(), Vec::new());
    crowd.fill(&mut world);
    crowd.ids.iter().step_by(10).for_each(|&body| world.set_flags(body, fast()).unwrap());
    let (mut saved, mut before) = (world.try_clone().unwrap(), 0);
    for frame in 0..80 {
        if frame == 40 {
            before = CALLS.get();
        }
        saved.restore(&world).unwrap();
        crowd.frame(&mut world, 3000, 0);
        world.events(&mut events).unwrap();
        world.restore(&saved).unwrap();
        crowd.frame(&mut world, 3000, 0);
        world.events(&mut events).unwrap();
        assert!(events.len() > 20);
    }
    assert_eq!(CALLS.get(), before);
}

fn fast() -> BodyFlags {
    let mut flags = BodyFlags::default();
    flags.fast = true;
    flags
}

/// If `call` runs out of memory, uses the world a little and calls again.
fn retried<T>(
    world: &mut World,
    body: Option<&BodyId>,
    mut call: impl FnMut(&mut World) -> Result<T>,
) -> T {
    call(world).unwrap_or_else(|error| {
        assert_eq!(error.kind(), ErrorKind::Memory);
        if let Some(&body) = body {
            let pose = world.pose(body).unwrap();
            world.set_poses(&[body; 2], &[Pose::new([-9.0; 2], 1.0), pose]).unwrap();
            assert!(world.pairs().unwrap().all(|pair| pair.a != pair.b));
        }
        call(world).unwrap()
    })
}

#[test]
fn a_call_that_runs_out_of_memory_changes_nothing() {
    let crowd = Crowd::new(300);
    let run = |failing: usize| {
        let (mut world, mut ids) = (World::new().unwrap(), Vec::with_capacity(300));
        let (mut saved, mut events) = (world.try_clone().unwrap(), Vec::new());
        world.set_poses(&[], &[]).unwrap();
        let (before, mut seen) = (CALLS.get(), 0);
        FAILING.set(before + failing);
        for index in 0..300 {
            let body = retried(&mut world, ids.first(), |world| crowd.create(world, index));
            ids.push(body);
            if index % 50 == 49 {
                retried(&mut world, ids.first(), |world| world.set_flags(body, fast()));
                world.set_pose(body, Pose::default()).unwrap();
                seen += retried(&mut world, ids.first(), |world| Ok(world.pairs()?.len()));
                retried(&mut world, ids.first(), |world| world.events(&mut events));
                retried(&mut saved, ids.first().filter(|_| index > 49), |saved| {
                    saved.restore(&world)
                });
                seen += events.len();
            }
        }
        FAILING.set(0);
        (CALLS.get() - before, (saved.body_count(), saved.pairs().unwrap().len(), seen))
    };
    let (calls, want) = run(0);
    assert!(calls > 20);
    (1..=calls).for_each(|failing| assert_eq!(run(failing).1, want));
}
