//! Calls that race. Each test goes on until the clash that it is about has happened often enough.

use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU32, AtomicU64, Ordering::SeqCst};
use std::sync::{Barrier, Mutex};
use std::thread;

use fastrand::Rng;
use graze2d::ffi::*;
use graze2d::{Pose, Shape, Vec2};

use crate::outputs::whole;
use crate::support::c_api::{message, ok, output};
use crate::support::generate::random_point;
use crate::support::heap::BYTES;
use crate::{oracle, tables};

/// Runs `work` on so many threads at once, and gives the bytes that it has left allocated.
fn race(threads: usize, work: impl Fn(usize) + Sync) -> isize {
    let (gate, bytes) = (Barrier::new(threads), AtomicIsize::new(0));
    let run = |index| {
        gate.wait();
        let before = BYTES.get();
        work(index);
        bytes.fetch_add(BYTES.get() - before, SeqCst);
    };
    thread::scope(|scope| (0..threads).for_each(|index| _ = scope.spawn(move || run(index))));
    bytes.into_inner()
}

/// Tells the other threads to stop, also after a panic.
struct Finish<'f>(&'f AtomicBool);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

/// Runs `round` over and over on each thread, until it gives false on one.
fn race_in_rounds(threads: usize, round: impl Fn(usize) -> bool + Sync) -> isize {
    let is_over = AtomicBool::new(false);
    race(threads, |index| {
        let _finish = Finish(&is_over);
        while !is_over.load(SeqCst) {
            is_over.fetch_or(!round(index), SeqCst);
        }
    })
}

/// Whether a call succeeded. Else it must have failed in one of these ways.
#[track_caller]
fn went_through(status: graze_status, excuses: &[graze_status]) -> bool {
    assert!(status == GRAZE_OK || excuses.contains(&status), "{status}: {}", message());
    status == GRAZE_OK
}

/// A comb whose teeth reach to y = `height`, with so many edges that calls on it take a while.
fn comb(height: f32) -> graze_shape {
    let corner = |index| graze_vec2 { x: index as f32 / 64.0, y: height * (index % 2) as f32 };
    let points: [_; 65] = std::array::from_fn(corner);
    let geometry = output(|out| unsafe { graze_polyline_create(points.as_ptr(), 65, out) });
    graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry, ..Default::default() }
}

fn world_of(shape: graze_shape, count: usize) -> (graze_world, Vec<graze_body>) {
    let size = size_of::<graze_world_options>() as u32;
    let options = graze_world_options { size, tag: 1, ..Default::default() };
    let world = output(|out| unsafe { graze_world_create(&options, out) });
    let create = |_| output(|out| unsafe { graze_body_create(world, &shape, null(), out) });
    (world, (0..count).map(create).collect())
}

fn disc() -> graze_shape {
    Shape::circle(Vec2::ZERO, 1.0).into()
}

fn set_poses(world: graze_world, bodies: &[graze_body], poses: &[graze_pose]) -> graze_status {
    let count = poses.len() as u32;
    unsafe { graze_bodies_set_poses(world, bodies.as_ptr(), 0, poses.as_ptr(), 0, count) }
}

/// The bodies that one of several kinds of query finds.
fn found(world: graze_world, kind: usize) -> Vec<graze_body> {
    let [a, b] = [Vec2::splat(-40.0), Vec2::new(70.0, 60.0)].map(graze_vec2::from);
    let in_box = |world| {
        whole(|list, room, total| unsafe {
            graze_world_query_box(world, &a, &b, null(), list, room, total)
        })
    };
    match kind {
        0 => in_box(world).iter().map(|found| found.body).collect(),
        1 => whole(|list, room, total| unsafe {
            graze_world_cast_all(world, &disc(), &b, null(), list, room, total)
        })
        .iter()
        .map(|hit| hit.body)
        .collect(),
        2 => {
            let nearest =
                |out| unsafe { graze_world_query_nearest(world, &disc(), 99.0, null(), out) };
            vec![output(nearest).body]
        }
        _ => {
            let clone = output(|out| unsafe { graze_world_clone(world, out) });
            (found(clone, 0), ok(graze_world_destroy(clone))).0
        }
    }
}

#[test]
fn readers_that_race_into_a_repair_agree_with_one_thread() {
    const BODIES: usize = 6000;
    let ((raced, bodies), (calm, _)) = (world_of(disc(), BODIES), world_of(disc(), BODIES));
    let mut rng = Rng::with_seed(1);
    // Each number of movers brings another kind of repair.
    for movers in [BODIES, 5, 200, 1000].repeat(12) {
        let pose = |_| Pose::new(random_point(&mut rng, 100.0), 0.0).into();
        let poses = Vec::from_iter((0..movers).map(pose));
        [raced, calm].into_iter().for_each(|world| ok(set_poses(world, &bodies, &poses)));
        let want = [0, 1, 2, 3].map(|kind| found(calm, kind));
        assert!(want.iter().all(|list| list.first().is_some_and(|&body| body != 0)));
        race(4, |kind| assert_eq!(found(raced, kind), want[kind]));
    }
    [raced, calm].into_iter().for_each(|world| ok(graze_world_destroy(world)));
}

#[test]
fn a_writer_and_readers_get_busy_and_never_half_a_change() {
    const BODIES: usize = 300;
    let (world, bodies) = world_of(disc(), BODIES);
    let places = [0.0, 9.0].map(|x| [graze_pose::from(Pose::new([x, 0.0], 0.0)); BODIES]);
    // For the writer and for the readers: how often they were busy, and how often not.
    let counts: [[AtomicU32; 2]; 2] = Default::default();
    race_in_rounds(3, |index| {
        let (role, mut total) = (&counts[index.min(1)], 0);
        let status = if index == 0 {
            set_poses(world, &bodies, &places[role[1].load(SeqCst) as usize % 2])
        } else {
            unsafe { graze_world_query_shape(world, &disc(), null(), null_mut(), 0, &mut total) }
        };
        assert!(total == 0 || total == BODIES as u32, "{total} bodies have moved");
        let count =
            role[usize::from(went_through(status, &[GRAZE_ERROR_BUSY]))].fetch_add(1, SeqCst);
        // Readers that always overlap would keep the writer out for good.
        if count % 64 == 0 {
            thread::sleep(std::time::Duration::from_micros(50));
        }
        counts.iter().flatten().any(|count| count.load(SeqCst) < 300)
    });
    ok(graze_world_destroy(world));
}

#[test]
fn two_worlds_restored_from_each_other_stay_whole() {
    let (worlds, rounds) = ([50, 70].map(|count| world_of(disc(), count).0), AtomicU32::new(0));
    race_in_rounds(2, |index| {
        went_through(graze_world_restore(worlds[index], worlds[1 - index]), &[GRAZE_ERROR_BUSY]);
        rounds.fetch_add(1, SeqCst) < 20_000
    });
    for world in worlds {
        let count = output(|out| unsafe { graze_world_count_bodies(world, out) });
        let pairs = output(|total| unsafe { graze_world_pairs(world, null_mut(), 0, total) });
        assert!(matches!((count, pairs), (50, 1225) | (70, 2415)), "{count} bodies, {pairs} pairs");
        ok(graze_world_destroy(world));
    }
}

/// One thread keeps replacing an object, while the others call on the latest. Ids get the slots of
/// earlier ones, so each object has a `mark` that its answers must show.
fn replace_during_calls(
    create: impl Fn(u32) -> u64 + Sync,
    destroy: extern "C" fn(u64) -> graze_status,
    call: impl Fn(u64, u32) -> graze_status + Sync,
) {
    tables::grow();
    let before = BYTES.get();
    let (latest, destroyed) = (Mutex::new((create(1), 1)), AtomicU64::new(0));
    let (inside, caught, outside) = (AtomicU32::new(0), AtomicU32::new(0), BYTES.get() - before);
    let left = race_in_rounds(3, |index| {
        let (id, mark) = *latest.lock().unwrap();
        if index == 0 {
            let next = (create(mark % 7 + 1), mark % 7 + 1);
            let is_in_use = inside.load(SeqCst) > 0;
            ok(destroy(id));
            destroyed.store(id, SeqCst);
            *latest.lock().unwrap() = next;
            thread::sleep(std::time::Duration::from_micros(20));
            return caught.fetch_add(is_in_use.into(), SeqCst) < 300;
        }
        let was_destroyed = destroyed.load(SeqCst) == id;
        inside.fetch_add(1, SeqCst);
        let status = call(id, mark);
        inside.fetch_sub(1, SeqCst);
        assert!(!(went_through(status, &[GRAZE_ERROR_HANDLE, GRAZE_ERROR_BUSY]) && was_destroyed));
        true
    });
    let before = BYTES.get();
    ok(destroy(latest.into_inner().unwrap().0));
    assert_eq!(outside + left + BYTES.get() - before, 0, "bytes have leaked");
}

#[test]
fn geometry_may_be_destroyed_during_calls_on_it() {
    let call = |geometry, mark| {
        let shape = graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry, ..Default::default() };
        let (above, mut gap) = (
            oracle::rectangle(Vec2::Y.map(|y| 9.0 * y).into(), Vec2::splat(9.0).into()),
            graze_gap::default(),
        );
        let status = unsafe { graze_distance(&shape, &above, &mut gap) };
        assert!(status != GRAZE_OK || gap.distance == 9.0 - mark as f32);
        // A body takes a reference of its own.
        let ((world, _), mut bodies) = (world_of(disc(), 0), [0; 20]);
        let (shapes, out) = ([shape; 20], bodies.as_mut_ptr());
        let created = unsafe { graze_bodies_create(world, shapes.as_ptr(), 0, null(), 0, 20, out) };
        let count = output(|out| unsafe { graze_world_count_bodies(world, out) });
        assert_eq!(count, if went_through(created, &[GRAZE_ERROR_HANDLE]) { 20 } else { 0 });
        ok(graze_world_destroy(world));
        status.max(created)
    };
    replace_during_calls(|mark| comb(mark as f32).geometry, graze_geometry_destroy, call);
}

#[test]
fn a_batch_of_casts_writes_all_its_hits_or_none_while_its_geometry_is_destroyed() {
    const CASTS: usize = 200;
    let (world, _) = world_of(Shape::rectangle([-9.0, 16.0], [9.0, 17.0]).into(), 1);
    let call = |geometry, mark| {
        let shapes =
            [graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry, ..Default::default() }; CASTS];
        let (motions, mut hits) =
            ([graze_vec2 { x: 0.0, y: 16.0 }; CASTS], [graze_hit::default(); CASTS]);
        let status = unsafe {
            graze_world_cast_shapes(
                world,
                shapes.as_ptr(),
                0,
                motions.as_ptr(),
                0,
                CASTS as u32,
                null(),
                hits.as_mut_ptr(),
            )
        };
        let fraction = if status == GRAZE_OK { 1.0 - mark as f32 / 16.0 } else { 0.0 };
        assert!(hits.iter().all(|hit| hit.fraction == fraction), "status {status}");
        status
    };
    replace_during_calls(|mark| comb(mark as f32).geometry, graze_geometry_destroy, call);
    ok(graze_world_destroy(world));
}

#[test]
fn a_world_may_be_destroyed_during_calls_on_it() {
    let create = |mark| {
        let shape = comb(1.0);
        (world_of(shape, mark as usize).0, ok(graze_geometry_destroy(shape.geometry))).0
    };
    replace_during_calls(create, graze_world_destroy, |world, mark| {
        let (mut found, mut pairs) = (0, 0);
        let read =
            unsafe { graze_world_query_shape(world, &disc(), null(), null_mut(), 0, &mut found) };
        let written = unsafe { graze_world_pairs(world, null_mut(), 0, &mut pairs) };
        assert!(read != GRAZE_OK || found == mark);
        assert!(written != GRAZE_OK || pairs == mark * (mark - 1) / 2);
        went_through(read, &[GRAZE_ERROR_HANDLE, GRAZE_ERROR_BUSY]);
        written
    });
}

#[test]
fn a_finder_may_be_destroyed_during_calls_on_it() {
    let create = |mark| output(|out| unsafe { graze_finder_create(mark % 4, out) });
    replace_during_calls(create, graze_finder_destroy, |finder, _| {
        let (boxes, mut total) = ([graze_point_pair::default(); 40], 0);
        let status = unsafe {
            graze_boxes_find_pairs(finder, boxes.as_ptr(), 0, 40, null_mut(), 0, &mut total)
        };
        assert!(status != GRAZE_OK || total == 780);
        status
    });
}

#[test]
fn hundreds_of_readers_never_make_each_other_busy() {
    const THREADS: usize = 300;
    let (shape, all_have_called) = (comb(1.0), Barrier::new(THREADS));
    let (world, _) = world_of(shape, 3);
    let answered = AtomicU32::new(0);
    race(THREADS, |_| {
        for _ in 0..2 {
            let mut total = 0;
            unsafe { graze_world_query_shape(world, &shape, null(), null_mut(), 0, &mut total) };
            answered.fetch_add(total, SeqCst);
            all_have_called.wait();
        }
    });
    assert_eq!(answered.into_inner() as usize, THREADS * 2 * 3);
    ok(graze_world_clear(world));
    ok(graze_world_destroy(world));
    ok(graze_geometry_destroy(shape.geometry));
}
