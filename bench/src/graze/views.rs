//! graze2d looking round in a level.

use std::ptr::null;
use std::time::Duration;

use super::abi::{GeometryApi, ViewApi, WorldApi};
use super::calls::level_polygon;
use super::{Library, MissingExport, NAME};
use crate::harness::{Entrant, Finding, Player, timed};
use crate::scenes::Vec2;
use crate::scenes::level::{EYES, Views, depth};

#[repr(C)]
pub struct View {
    size: u32,
    flags: u32,
    eye: Vec2,
    corners: [Vec2; 2],
    /// The heading, the spread and the tolerance.
    defaults: [f32; 3],
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Stroke {
    ends: [Vec2; 2],
    part: [u32; 2],
    body: u64,
    user: u64,
}

pub fn entrant(library: Library) -> Result<Entrant<Views>, MissingExport> {
    let (api, worlds) = (ViewApi::load(library)?, WorldApi::load(library)?);
    let geometries = GeometryApi::load(library)?;
    Ok(Entrant::new(NAME, &[], move |views: &Views, _| {
        let (mut world, shape) = (0, level_polygon(geometries, &views.level));
        // SAFETY: the pointers are references or null options.
        unsafe {
            (worlds.world_create)(null(), &mut world).expect_ok();
            (worlds.body_create)(world, &shape, null(), &mut 0).expect_ok();
            (geometries.geometry_destroy)(shape.geometry).expect_ok();
        }
        let seen =
            vec![(Vec2::ZERO, vec![Stroke::default(); views.level.edges().count()], 0); EYES];
        Viewer { api, worlds, world, seen, fan: views.fan.clone() }
    }))
}

struct Viewer {
    api: ViewApi,
    worlds: WorldApi,
    world: u64,
    /// Each eye, with a buffer and how much of it is filled.
    seen: Vec<(Vec2, Vec<Stroke>, u32)>,
    fan: Vec<Vec2>,
}

impl Player<Views> for Viewer {
    fn play(&mut self, views: &Views) -> Duration {
        let corners = [views.level.bounds.min, views.level.bounds.max];
        timed(|| {
            for (&eye, (from, out, total)) in views.eyes.iter().zip(&mut self.seen) {
                *from = eye;
                let view = View {
                    size: size_of::<View>() as u32,
                    flags: 0,
                    eye,
                    corners,
                    defaults: [0.0; 3],
                };
                // SAFETY: the pointer and capacity describe one slice; the rest are references.
                unsafe {
                    (self.api.world_visible)(
                        self.world,
                        &view,
                        null(),
                        out.as_mut_ptr(),
                        out.len() as u32,
                        total,
                    )
                }
                .expect_ok();
            }
        })
    }

    /// Reads the fan's answers off the stretches.
    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.seen.iter().flat_map(|(eye, out, total)| {
            self.fan.iter().map(move |way| {
                let rocks = out[..*total as usize].iter().filter(|stretch| stretch.body != 0);
                let mut stretches =
                    rocks.map(|it| it.ends.map(|end| end.as_dvec2() - eye.as_dvec2()));
                stretches.find_map(|ends| depth(way.as_dvec2(), ends)).map(|depth| depth as f32)
            })
        }))
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        // SAFETY: the call takes no pointer.
        unsafe { (self.worlds.world_destroy)(self.world) }.expect_ok();
    }
}
