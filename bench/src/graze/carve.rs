//! Carves a crater, gives the result to the terrain's body, and casts a ray at it.

use std::hint::black_box;
use std::ptr::null;
use std::time::Duration;

use super::abi::{
    APART, CarveApi, GeometryApi, Hit, RelateApi, SHAPE_CIRCLE, SHAPE_GEOMETRY, Shape, WorldApi,
};
use super::shapes::polygon;
use super::{Library, MissingExport, NAME};
use crate::harness::{Entrant, Finding, Player, timed};
use crate::scenes::terrain::Terrain;
use crate::scenes::{Pose, Vec2};

const SUBTRACT: u32 = 1;

type Apis = (CarveApi, GeometryApi, WorldApi, RelateApi);

pub fn entrant(library: Library) -> Result<Entrant<Terrain>, MissingExport> {
    let apis = (
        CarveApi::load(library)?,
        GeometryApi::load(library)?,
        WorldApi::load(library)?,
        RelateApi::load(library)?,
    );
    Ok(Entrant::new(NAME, &[], move |scene, _| Carver::new(apis, scene)))
}

struct Carver {
    apis: Apis,
    world: u64,
    body: u64,
    ground: u64,
    crater: u64,
    carved: u64,
    probes: Vec<Vec2>,
}

fn shape_of(geometry: u64, position: Vec2) -> Shape {
    Shape { kind: SHAPE_GEOMETRY, geometry, pose: Pose::new(position, 0.0), ..Shape::default() }
}

impl Carver {
    fn new(apis: Apis, scene: &Terrain) -> Self {
        let [ground, crater, carved] = [&scene.outline, &scene.crater, &scene.outline]
            .map(|points| polygon(apis.1, points, &[]).geometry);
        let mut this = Self { apis, world: 0, body: 0, ground, crater, carved, probes: Vec::new() };
        for &blast in &scene.earlier {
            let next = this.carve(blast);
            this.destroy(this.ground);
            this.ground = next;
        }
        let shape = shape_of(this.ground, Vec2::ZERO);
        // SAFETY: the pointers come from references, or are null for defaults.
        unsafe {
            (apis.2.world_create)(null(), &mut this.world).expect_ok();
            (apis.2.body_create)(this.world, &shape, null(), &mut this.body).expect_ok();
        }
        this
    }

    fn carve(&self, blast: Vec2) -> u64 {
        let (ground, crater, mut id) =
            (shape_of(self.ground, Vec2::ZERO), shape_of(self.crater, blast), 0);
        // SAFETY: the pointers come from references.
        unsafe { (self.apis.0.shape_combine)(&ground, &crater, SUBTRACT, 0.0, &mut id) }
            .expect_ok();
        id
    }

    fn destroy(&self, geometry: u64) {
        // SAFETY: the call takes no pointer.
        unsafe { (self.apis.1.geometry_destroy)(geometry) }.expect_ok();
    }
}

impl Player<Terrain> for Carver {
    fn play(&mut self, scene: &Terrain) -> Duration {
        self.probes = scene.probes().collect();
        timed(|| {
            let (carved, mut hit) = (self.carve(scene.blast), Hit::default());
            let (api, down) = (self.apis.0, Vec2::new(0.0, -100.0));
            // SAFETY: the pointers come from references, or are null for defaults.
            unsafe {
                (api.body_set_shape)(self.world, self.body, &shape_of(carved, Vec2::ZERO))
                    .expect_ok();
                (api.world_cast_ray)(self.world, &scene.blast, &down, null(), &mut hit).expect_ok();
            }
            black_box(hit);
            self.destroy(self.carved);
            self.carved = carved;
        })
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.probes.iter().map(|&a| {
            let (point, mut relation) =
                (Shape { kind: SHAPE_CIRCLE, a, ..Shape::default() }, APART);
            // SAFETY: the pointers come from references.
            unsafe {
                (self.apis.3.relate)(&point, &shape_of(self.carved, Vec2::ZERO), &mut relation)
            }
            .expect_ok();
            (relation != APART).then_some(0.0)
        }))
    }
}

impl Drop for Carver {
    fn drop(&mut self) {
        [self.ground, self.crater, self.carved].into_iter().for_each(|id| self.destroy(id));
        // SAFETY: the call takes no pointer.
        unsafe { (self.apis.2.world_destroy)(self.world) }.expect_ok();
    }
}
