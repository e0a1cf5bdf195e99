//! A crowd kept in a graze2d world. A body's user value is its index in the crowd.

use super::abi::{self, BodyOptions, GeometryApi, PACKED, Pair, Shape, WorldApi};
use super::shapes::Polygons;
use super::{Library, Methods, MissingExport};
use crate::scenes::crowd::Crowd;

const ALOOF_LAYER: u64 = 1 << 1;

#[derive(Clone, Copy)]
pub struct WorldMaker(WorldApi, GeometryApi, Methods);

impl WorldMaker {
    pub fn load(library: Library) -> Result<Self, MissingExport> {
        Ok(Self(WorldApi::load(library)?, GeometryApi::load(library)?, library.1))
    }

    pub fn empty(self, crowd: &Crowd) -> World {
        let Self(api, geometry_api, methods) = self;
        let mut id = 0;
        // SAFETY: the pointers come from references.
        unsafe { (api.world_create)(&abi::options([0, methods.pairs]), &mut id) }.expect_ok();
        let polygons = Polygons::new(geometry_api, methods, &crowd.outlines);
        World { api, id, polygons, bodies: vec![0; crowd.len()], batch: Batch::default() }
    }

    pub fn filled(self, crowd: &Crowd) -> World {
        let mut world = self.empty(crowd);
        // SAFETY: the call takes no pointer.
        unsafe { (world.api.world_reserve)(world.id, crowd.len() as u32) }.expect_ok();
        match crowd.departed {
            0 => world.create_many(crowd, &Vec::from_iter(0..crowd.len() as u32)),
            _ => world.create_survivors(crowd),
        }
        world.batch = Batch::default();
        world
    }
}

/// The arguments of a bulk call, kept so that a frame allocates nothing.
#[derive(Default)]
struct Batch {
    shapes: Vec<Shape>,
    options: Vec<BodyOptions>,
    ids: Vec<u64>,
}

pub struct World {
    api: WorldApi,
    pub id: u64,
    polygons: Polygons,
    pub bodies: Vec<u64>,
    batch: Batch,
}

impl World {
    /// Brings the world up to the crowd's current frame, with bulk calls.
    pub fn follow(&mut self, crowd: &Crowd) {
        if !crowd.replaced.is_empty() {
            self.destroy_many(&crowd.replaced);
            self.create_many(crowd, &crowd.replaced);
        }
        let (ids, poses, count) = (self.bodies.as_ptr(), crowd.poses.as_ptr(), crowd.movers as u32);
        // SAFETY: both arrays have an item for every body.
        unsafe { (self.api.bodies_set_poses)(self.id, ids, PACKED, poses, PACKED, count) }
            .expect_ok();
    }

    pub fn create(&mut self, crowd: &Crowd, body: usize) {
        self.create_with(crowd, body, &options(crowd, body));
    }

    pub fn create_with(&mut self, crowd: &Crowd, body: usize, options: &BodyOptions) {
        let shape = self.polygons.shape(crowd.forms[body], crowd.poses[body]);
        let id = &mut self.bodies[body];
        // SAFETY: the pointers come from references.
        unsafe { (self.api.body_create)(self.id, &shape, options, id) }.expect_ok();
    }

    pub fn set_pose(&mut self, crowd: &Crowd, body: usize) {
        // SAFETY: the pointer comes from a reference.
        unsafe { (self.api.body_set_pose)(self.id, self.bodies[body], &crowd.poses[body]) }
            .expect_ok();
    }

    /// Fills the start of `pairs`, and returns how many there are.
    pub fn pairs(&mut self, pairs: &mut [Pair]) -> usize {
        let (capacity, mut total) = (pairs.len() as u32, 0);
        // SAFETY: the pointer and capacity describe one slice.
        unsafe { (self.api.world_pairs)(self.id, pairs.as_mut_ptr(), capacity, &mut total) }
            .expect_ok();
        total as usize
    }

    pub fn caller_bytes(&self) -> usize {
        let Batch { shapes, options, ids } = &self.batch;
        size_of_val(&self.bodies[..])
            + size_of_val(&shapes[..])
            + size_of_val(&options[..])
            + size_of_val(&ids[..])
    }

    fn create_many(&mut self, crowd: &Crowd, bodies: &[u32]) {
        let Batch { shapes, options: all_options, ids } = &mut self.batch;
        let indices = || bodies.iter().map(|&body| body as usize);
        shapes.clear();
        shapes.extend(
            indices().map(|body| self.polygons.shape(crowd.forms[body], crowd.poses[body])),
        );
        all_options.clear();
        all_options.extend(indices().map(|body| options(crowd, body)));
        ids.resize(bodies.len(), 0);

        let (shapes, options, count) = (shapes.as_ptr(), all_options.as_ptr(), ids.len() as u32);
        let create = self.api.bodies_create;
        // SAFETY: the three arrays have `count` items.
        unsafe { create(self.id, shapes, PACKED, options, PACKED, count, ids.as_mut_ptr()) }
            .expect_ok();
        for (body, &id) in indices().zip(&*ids) {
            self.bodies[body] = id;
        }
    }

    /// Creates the crowd among the departed, each a copy of it further on, and then destroys those.
    fn create_survivors(&mut self, crowd: &Crowd) {
        let (mut departed, mut total) = (Vec::new(), 0);
        let width = 2.0 * crowd.poses.iter().map(|pose| pose.position.x.abs()).fold(1.0, f32::max);
        for body in 0..crowd.len() {
            self.create(crowd, body);
            for copy in 1..=crowd.departed {
                let (mut shape, mut id) =
                    (self.polygons.shape(crowd.forms[body], crowd.poses[body]), 0);
                shape.pose.position.x += copy as f32 * width;
                // SAFETY: the pointers come from references.
                unsafe { (self.api.body_create)(self.id, &shape, &options(crowd, body), &mut id) }
                    .expect_ok();
                departed.push(id);
            }
        }
        // SAFETY: a null buffer only counts, and the ids are one slice.
        unsafe {
            (self.api.world_pairs)(self.id, std::ptr::null_mut(), 0, &mut total).expect_ok();
            (self.api.bodies_destroy)(self.id, departed.as_ptr(), PACKED, departed.len() as u32)
                .expect_ok();
        }
    }

    fn destroy_many(&mut self, bodies: &[u32]) {
        let ids = &mut self.batch.ids;
        ids.clear();
        ids.extend(bodies.iter().map(|&body| self.bodies[body as usize]));
        // SAFETY: the pointer and count describe one slice.
        unsafe { (self.api.bodies_destroy)(self.id, ids.as_ptr(), PACKED, ids.len() as u32) }
            .expect_ok();
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // SAFETY: the call takes no pointer.
        unsafe { (self.api.world_destroy)(self.id) }.expect_ok();
    }
}

fn options(crowd: &Crowd, body: usize) -> BodyOptions {
    let layers = if body < crowd.sociable { 0 } else { ALOOF_LAYER };
    let size = size_of::<BodyOptions>() as u32;
    BodyOptions { size, flags: 0, user: body as u64, layers, ignore: layers }
}
