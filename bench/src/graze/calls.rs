//! graze2d casting rays on a level and among mixed bodies, and creating small polygons.

use std::time::Duration;

use super::abi::{GeometryApi, HIT, Hit, RaysApi, SHAPE_SEGMENT, Shape, SingleCallsApi};
use super::shapes::{Polygons, polygon};
use super::world::WorldMaker;
use super::worlds::RayCaster;
use super::{Library, MissingExport, NAME};
use crate::harness::{Entrant, Finding, Player, timed};
use crate::scenes::level::Level;
use crate::scenes::level_rays::LevelRays;
use crate::scenes::mixed_rays::{MixedRays, capsule};
use crate::scenes::octagons::Octagons;
use crate::scenes::{Form, Outline};

pub fn level_polygon(api: GeometryApi, level: &Level) -> Shape {
    let sizes = Vec::from_iter(level.rings.iter().map(|ring| ring.len() as u32));
    polygon(api, &level.rings.concat(), &sizes)
}

pub fn level_rays(library: Library) -> Result<Entrant<LevelRays>, MissingExport> {
    let (api, geometries) = (SingleCallsApi::load(library)?, GeometryApi::load(library)?);
    Ok(Entrant::new(NAME, &[], move |scene: &LevelRays, _| {
        let level = level_polygon(geometries, &scene.level);
        LevelCaster {
            api,
            level,
            _owner: Polygons::adopt(geometries, vec![level.geometry]),
            travels: Vec::new(),
        }
    }))
}

struct LevelCaster {
    api: SingleCallsApi,
    level: Shape,
    _owner: Polygons,
    travels: Vec<Option<f32>>,
}

impl Player<LevelRays> for LevelCaster {
    fn play(&mut self, scene: &LevelRays) -> Duration {
        let mut hit = Hit::default();
        self.travels.clear();
        timed(|| {
            self.travels.extend(scene.rays.iter().map(|[origin, motion]| {
                // SAFETY: the pointers come from references.
                unsafe { (self.api.cast_ray)(origin, motion, &self.level, &mut hit) }.expect_ok();
                (hit.flags & HIT != 0).then(|| hit.fraction * motion.length())
            }));
        })
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.travels.iter().copied())
    }
}

pub fn mixed_rays(library: Library) -> Result<Entrant<MixedRays>, MissingExport> {
    let (maker, api, calls) =
        (WorldMaker::load(library)?, RaysApi::load(library)?, SingleCallsApi::load(library)?);
    Ok(Entrant::new(NAME, &[], move |MixedRays(rays): &MixedRays, _| {
        let world = maker.filled(&rays.crowd);
        for ((&form, &pose), &body) in
            rays.crowd.forms.iter().zip(&rays.crowd.poses).zip(&world.bodies)
        {
            if let Form::Circle { radius } = form {
                let (end, radius) = capsule(radius);
                let shape =
                    Shape { kind: SHAPE_SEGMENT, radius, a: -end, b: end, pose, geometry: 0 };
                // SAFETY: the pointer comes from a reference.
                unsafe { (calls.body_set_shape)(world.id, body, &shape) }.expect_ok();
            }
        }
        MixedCaster(RayCaster::new(api, world, rays))
    }))
}

struct MixedCaster(RayCaster);

impl Player<MixedRays> for MixedCaster {
    fn play(&mut self, scene: &MixedRays) -> Duration {
        self.0.play(&scene.0)
    }

    fn findings(&self) -> Vec<Finding> {
        self.0.findings()
    }

    fn caller_bytes(&self) -> usize {
        self.0.caller_bytes()
    }
}

pub fn create(library: Library) -> Result<Entrant<Octagons>, MissingExport> {
    let (api, geometries) = (SingleCallsApi::load(library)?, GeometryApi::load(library)?);
    Ok(Entrant::new(NAME, &[], move |_: &Octagons, _| Creator {
        api,
        geometries,
        areas: Vec::new(),
    }))
}

struct Creator {
    api: SingleCallsApi,
    geometries: GeometryApi,
    areas: Vec<f32>,
}

impl Creator {
    /// Creates a polygon, shows it to `look`, and destroys it.
    fn with_polygon<T>(&self, outline: &Outline, look: impl FnOnce(&Shape) -> T) -> T {
        let shape = polygon(self.geometries, outline, &[]);
        let seen = look(&shape);
        // SAFETY: the call takes no pointer.
        unsafe { (self.geometries.geometry_destroy)(shape.geometry) }.expect_ok();
        seen
    }
}

impl Player<Octagons> for Creator {
    fn play(&mut self, scene: &Octagons) -> Duration {
        let time =
            timed(|| scene.outlines.iter().for_each(|outline| self.with_polygon(outline, |_| ())));
        let area = |shape: &Shape| {
            let mut area = 0.0;
            // SAFETY: the pointers come from references.
            unsafe { (self.api.shape_area)(shape, &mut area) }.expect_ok();
            area
        };
        self.areas =
            scene.outlines.iter().map(|outline| self.with_polygon(outline, area)).collect();
        time
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.areas.iter().copied().map(Some))
    }
}
