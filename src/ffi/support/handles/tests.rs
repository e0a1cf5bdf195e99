use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::*;
use crate::error::ErrorKind;

/// Stands for a world.
impl Handled for u64 {
    const KIND: Kind = Kind::World;
}

/// Stands for a geometry, and counts its copies.
impl Handled for Arc<()> {
    const KIND: Kind = Kind::Geometry;
}

fn kind<T>(result: Result<T>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

fn uses_hazard<T>(lease: &Lease<'_, T, 1>) -> bool {
    matches!(lease.protection, Protection::Hazard { .. })
}

#[test]
fn readers_share_and_a_writer_is_alone() {
    let table = Table::<u64>::new();
    let id = table.insert(|_| 5).unwrap();
    let counted = (table.read("id", id).unwrap(), table.read("id", id).unwrap());
    assert_eq!(kind(table.write("id", id)), Some(ErrorKind::Busy));
    drop(counted);
    let protected = table.read("id", id).unwrap();
    assert!(uses_hazard(&protected));
    assert_eq!(kind(table.write("id", id)), Some(ErrorKind::Busy));
    drop(protected);
    let mut writer = table.write("id", id).unwrap();
    *writer += 1;
    assert_eq!(kind(table.read("id", id)), Some(ErrorKind::Busy));
    drop(writer);
    let reader = table.read("id", id).unwrap();
    assert_eq!((*reader, uses_hazard(&reader)), (6, false));
}

#[test]
fn a_removed_object_outlives_its_leases_but_its_id_does_not() {
    let (table, witness) = (Table::<Arc<()>>::new(), Arc::new(()));
    let id = table.insert(|_| witness.clone()).unwrap();
    let (protected, counted): (Vec<_>, Vec<_>) =
        (0..100).map(|_| table.read("id", id).unwrap()).partition(uses_hazard);
    assert!(!protected.is_empty() && !counted.is_empty());
    std::thread::scope(|scope| {
        let remover = scope.spawn(|| table.remove("id", id));
        while table.read("id", id).is_ok() {
            std::thread::yield_now();
        }
        assert_eq!(kind(table.remove("id", id)), Some(ErrorKind::Handle));
        assert!(table.read_two([id; 2]).is_none());
        drop(counted);
        assert_eq!((Arc::strong_count(&protected[0]), remover.is_finished()), (2, false));
        drop(protected);
    });
    assert_eq!(Arc::strong_count(&witness), 1);
    assert_ne!(table.insert(|_| witness.clone()).unwrap(), id);
    assert_eq!(kind(table.read("id", id)), Some(ErrorKind::Handle));
}

#[test]
fn ids_stay_distinct_across_chunks_and_reuse() {
    static TABLE: Table<u64> = Table::new();
    let create = || (0..1000).map(|_| TABLE.insert(|id| id).unwrap()).collect::<Vec<_>>();
    let old = create();
    old.iter().for_each(|&id| TABLE.remove("id", id).unwrap());
    let ids = create();
    assert_eq!(lock(&TABLE.vacancies).slots_used, 1000);
    assert!(ids.iter().all(|&id| *TABLE.read("id", id).unwrap() == id));
    let strays = [0, 7, u64::MAX, ids[0] + 1000, ids[0] ^ 3 << KIND_SHIFT];
    for stray in old.into_iter().chain(strays) {
        assert_eq!(kind(TABLE.read("id", stray)), Some(ErrorKind::Handle));
    }
}

#[test]
fn racing_threads_free_each_object_once() {
    static TABLE: Table<Arc<()>> = Table::new();
    let witness = Arc::new(());
    let ids: Vec<u64> = (0..20_000).map(|_| TABLE.insert(|_| witness.clone()).unwrap()).collect();
    let read_and_remove = |&&id: &&u64| {
        assert!(TABLE.read("id", id).ok().is_none_or(|copy| Arc::ptr_eq(&copy, &witness)));
        TABLE.remove("id", id).is_ok()
    };
    let work = || ids.iter().filter(read_and_remove).count();
    let removed = std::thread::scope(|scope| {
        [scope.spawn(work), scope.spawn(work)].map(|thread| thread.join().unwrap())
    });
    assert_eq!(removed[0] + removed[1], ids.len());
    assert_eq!(Arc::strong_count(&witness), 1);
}

#[test]
fn no_reader_sees_a_writer_at_work() {
    let (table, done) = (Table::<u64>::new(), AtomicBool::new(false));
    let id = table.insert(|_| 0).unwrap();
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                // Two leases at once mark the object as shared, so that the third uses a hazard pointer.
                drop((table.read("id", id), table.read("id", id)));
                if let Ok(value) = table.read("id", id) {
                    assert_eq!(unsafe { (&raw const *value).read_volatile() }, 0);
                }
            }
        });
        for _ in 0..300_000 {
            if let Ok(mut value) = table.write("id", id) {
                for step in (0..8).rev() {
                    unsafe { (&raw mut *value).write_volatile(step) };
                }
            }
        }
        done.store(true, Ordering::Relaxed);
        reader.join().unwrap();
    });
}
