//! The races. Loom itself fails a model in which two threads touch an object without synchronisation.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::{ErrorKind, Result};
use crate::handles::{Handled, Kind, Table};

/// Stands for a geometry, whose readers always use hazard pointers, or else for a world.
struct Object<const IS_GEOMETRY: bool> {
    value: u64,
    drops: Arc<AtomicU64>,
}

impl<const IS_GEOMETRY: bool> Handled for Object<IS_GEOMETRY> {
    const KIND: Kind = if IS_GEOMETRY { Kind::Geometry } else { Kind::World };
}

impl<const IS_GEOMETRY: bool> Drop for Object<IS_GEOMETRY> {
    fn drop(&mut self) {
        self.drops.fetch_add(1, Relaxed);
    }
}

/// The counters are `std`'s, which loom does not see, so they order nothing.
struct Scene<const IS_GEOMETRY: bool> {
    /// It has one static slot, so a second object needs a chunk.
    table: Table<Object<IS_GEOMETRY>, 1>,
    drops: Arc<AtomicU64>,
    /// The id of the first object, whose value is 1.
    id: u64,
}

type Geometries = Scene<true>;
type Worlds = Scene<false>;

/// The result of a call, which may fail in only one way.
#[track_caller]
fn unless<T>(excuse: ErrorKind, result: Result<T>) -> Option<T> {
    result.inspect_err(|error| assert_eq!(error.kind(), excuse)).ok()
}

impl<const IS_GEOMETRY: bool> Scene<IS_GEOMETRY> {
    fn new() -> Arc<Self> {
        let mut scene = Self { table: Table::new(), drops: Arc::default(), id: 0 };
        scene.id = scene.insert(1);
        Arc::new(scene)
    }

    fn insert(&self, value: u64) -> u64 {
        self.table.insert(|_| Object { value, drops: self.drops.clone() }).unwrap()
    }

    fn read(&self, id: u64) -> Result<u64> {
        self.table.read("id", id).map(|object| object.value)
    }

    fn increment(&self) -> Result<()> {
        self.table.write("id", self.id).map(|mut object| object.value += 1)
    }

    fn remove(&self) -> Result<()> {
        self.table.remove("id", self.id)
    }

    /// Reads the first object, which may be destroyed but must not be mistaken for another.
    fn read_unless_destroyed(&self) {
        assert!(unless(ErrorKind::Handle, self.read(self.id)).is_none_or(|value| value == 1));
    }

    /// Two leases at once make later readers use hazard pointers.
    fn shared(self: Arc<Self>) -> Arc<Self> {
        drop([(); 2].map(|()| self.table.read("id", self.id).unwrap()));
        assert!(self.table.read_two([self.id; 2]).is_some());
        self
    }

    fn spawn<T: 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> T + 'static,
    ) -> impl FnOnce() -> T {
        let scene = self.clone();
        let thread = loom::thread::spawn(move || work(&scene));
        move || thread.join().unwrap()
    }

    #[track_caller]
    fn assert_freed_once(&self) {
        assert_eq!(self.drops.load(Relaxed), 1);
        assert_eq!(unless(ErrorKind::Handle, self.read(self.id)), None);
    }
}

/// For three threads, which have too many schedules to try all. `LOOM_MAX_PREEMPTIONS` sets another bound.
fn bounded_model(model: impl Fn() + Send + Sync + 'static) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound.get_or_insert(2);
    builder.check(model);
}

fn destroy_against_read<const IS_GEOMETRY: bool>(scene: Arc<Scene<IS_GEOMETRY>>) {
    let reader = scene.spawn(Scene::read_unless_destroyed);
    scene.remove().unwrap();
    reader();
    scene.assert_freed_once();
}

#[test]
fn destroy_against_a_counted_read() {
    loom::model(|| destroy_against_read(Worlds::new()));
}

#[test]
fn destroy_against_a_read_under_a_hazard_pointer() {
    loom::model(|| destroy_against_read(Geometries::new()));
    loom::model(|| destroy_against_read(Worlds::new().shared()));
}

#[test]
fn destroy_against_a_read_of_two_objects() {
    for first in [0, 1] {
        loom::model(move || {
            let scene = Geometries::new();
            let mut ids = [scene.insert(2); 2];
            ids[first] = scene.id;
            let reader = scene.spawn(move |scene| {
                scene
                    .table
                    .read_two(ids)
                    .map(|two| [two.get(first).value, two.get(1 - first).value])
            });
            scene.remove().unwrap();
            assert!(reader().is_none_or(|values| values == [1, 2]));
            scene.assert_freed_once();
        });
    }
}

#[test]
fn destroy_against_a_read_that_finds_no_free_hazard_record() {
    loom::model(|| {
        let scene = Geometries::new();
        let other = scene.insert(2);
        let _all_records = [(); 2].map(|()| scene.table.read_two([other; 2]).unwrap());
        destroy_against_read(scene.clone());
    });
}

#[test]
fn destroy_against_a_write() {
    loom::model(|| {
        let scene = Worlds::new().shared();
        let writer = scene.spawn(|scene| unless(ErrorKind::Handle, scene.increment()));
        scene.remove().unwrap();
        writer();
        scene.assert_freed_once();
    });
}

#[test]
fn one_of_two_destroys_succeeds() {
    fn race<const IS_GEOMETRY: bool>() {
        let scene = Scene::<IS_GEOMETRY>::new();
        let reader = scene.spawn(Scene::read_unless_destroyed);
        let other = scene.spawn(Scene::remove);
        let removed = [scene.remove(), other()].map(|it| unless(ErrorKind::Handle, it).is_some());
        assert_ne!(removed[0], removed[1]);
        reader();
        scene.assert_freed_once();
    }
    bounded_model(race::<false>);
    bounded_model(race::<true>);
}

fn writer_against_readers(scene: Arc<Worlds>, count: usize) {
    let read = |scene: &Worlds| unless(ErrorKind::Busy, scene.read(scene.id));
    let readers = Vec::from_iter((0..count).map(|_| scene.spawn(read)));
    let last = 1 + u64::from(unless(ErrorKind::Busy, scene.increment()).is_some());
    for reader in readers {
        assert!(reader().is_none_or(|value| value == 1 || value == last));
    }
    assert_eq!((scene.read(scene.id), scene.increment()), (Ok(last), Ok(())));
}

#[test]
fn a_writer_against_counted_readers() {
    loom::model(|| writer_against_readers(Worlds::new(), 1));
    bounded_model(|| writer_against_readers(Worlds::new(), 2));
}

#[test]
fn a_writer_against_readers_under_hazard_pointers() {
    loom::model(|| writer_against_readers(Worlds::new().shared(), 1));
    bounded_model(|| writer_against_readers(Worlds::new().shared(), 2));
}

#[test]
fn two_writers_lose_no_write() {
    loom::model(|| {
        let scene = Worlds::new().shared();
        let other = scene.spawn(Scene::increment);
        let results = [scene.increment(), other()];
        let writes = results.into_iter().filter_map(|it| unless(ErrorKind::Busy, it)).count();
        assert!(writes > 0);
        assert_eq!(scene.read(scene.id), Ok(1 + writes as u64));
    });
}

#[test]
fn an_old_id_never_reads_the_next_object_of_its_slot() {
    fn race<const IS_GEOMETRY: bool>() {
        let scene = Scene::<IS_GEOMETRY>::new();
        let reader = scene.spawn(Scene::read_unless_destroyed);
        scene.remove().unwrap();
        let was_freed = scene.drops.load(Relaxed) == 1;
        let next = scene.insert(2);
        reader();
        // A geometry is freed by its destroyer, so its slot is sure to be used again.
        assert!(!IS_GEOMETRY || (was_freed && next as u32 == scene.id as u32));
        assert_eq!(scene.read(next), Ok(2));
        scene.assert_freed_once();
    }
    loom::model(race::<false>);
    loom::model(race::<true>);
}

#[test]
fn a_new_object_in_a_new_chunk_is_whole_when_its_id_works() {
    fn race<const IS_GEOMETRY: bool>() {
        let scene = Scene::<IS_GEOMETRY>::new();
        // The reader knows the next id without being told, so only the table orders the two threads.
        let reader = scene.spawn(|scene| unless(ErrorKind::Handle, scene.read(scene.id + 1)));
        assert_eq!(scene.insert(2), scene.id + 1);
        assert!(reader().is_none_or(|value| value == 2));
    }
    loom::model(race::<false>);
    loom::model(race::<true>);
}
