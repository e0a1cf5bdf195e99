//! graze2d moving characters through a level.

use std::ptr::null;
use std::time::Duration;

use super::abi::{BodyOptions, GeometryApi, MoverApi, SHAPE_BOX, SHAPE_SEGMENT, Shape, WorldApi};
use super::shapes::Polygons;
use super::{Library, MissingExport, NAME};
use crate::harness::{Entrant, Finding, Player, Schedule, Trial, timed};
use crate::scenes::runners::{COLUMNS, Runners, TILE, Tile};
use crate::scenes::{Form, Pose, Vec2};

const TILE_ONE_WAY: u32 = 1;
const BODY_ONE_WAY: u32 = 2;
const ON_FLOOR: u32 = 1;
const GRAVITY: f32 = 0.5;
const JUMP_SPEED: f32 = 7.5;

#[repr(C)]
pub struct PaletteEntry(pub Shape, pub [u32; 2]);

#[derive(Default)]
#[repr(C)]
pub struct MoverOptions {
    size: u32,
    flags: u32,
    up: Vec2,
    defaults: [u64; 4],
}

pub type MoverState = [u64; 12];

#[derive(Default)]
#[repr(C)]
pub struct Moved {
    flags: u32,
    surface_count: u32,
    position: Vec2,
    kept_motion: Vec2,
    pushes: [Vec2; 2],
    surfaces: [[u64; 5]; 11],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Setup {
    BoxOnMap,
    CapsuleOnMap,
    BoxOnBodies,
}

/// No peer has a mover with floors and one-way platforms, so this row is a time alone.
pub fn trial(library: Library, setup: Setup, count: usize) -> Trial<Runners> {
    let schedule = Schedule { warm_up: 30, frames: 600, repetitions: 7, calls: count, items: None };
    Trial { scene: Runners::new(count), schedule, ours: entrant(library, setup), peers: Vec::new() }
}

fn entrant(library: Library, setup: Setup) -> Result<Entrant<Runners>, MissingExport> {
    let (api, world_api) = (MoverApi::load(library)?, WorldApi::load(library)?);
    let geometry_api = GeometryApi::load(library)?;
    Ok(Entrant::new(NAME, &[], move |scene: &Runners, _| {
        let slope = |peak| vec![Vec2::new(0.0, TILE), Vec2::new(peak, 0.0), Vec2::splat(TILE)];
        let slopes = Polygons::new(geometry_api, library.1, &[slope(TILE), slope(0.0)]);
        let slope = |outline| slopes.shape(Form::Polygon { outline }, Pose::default());
        let block = |b| Shape { kind: SHAPE_BOX, b, ..Shape::default() };
        let palette = [
            PaletteEntry(Shape::default(), [0; 2]),
            PaletteEntry(block(Vec2::splat(TILE)), [0; 2]),
            PaletteEntry(slope(0), [0; 2]),
            PaletteEntry(slope(1), [0; 2]),
            PaletteEntry(block(Vec2::new(TILE, 4.0)), [TILE_ONE_WAY, 0]),
        ];
        let mut world = 0;
        // SAFETY: the pointer comes from a reference.
        unsafe { (world_api.world_create)(null(), &mut world) }.expect_ok();
        let add = |shape: Shape, flags| {
            let size = size_of::<BodyOptions>() as u32;
            let options = BodyOptions { size, flags, user: 0, layers: 0, ignore: 0 };
            // SAFETY: the pointers come from references.
            unsafe { (world_api.body_create)(world, &shape, &options, &mut 0) }.expect_ok();
        };
        if setup == Setup::BoxOnBodies {
            for (cell, &tile) in scene.tiles.iter().enumerate().filter(|it| *it.1 != Tile::Empty) {
                let corner = Vec2::new((cell % COLUMNS) as f32, (cell / COLUMNS) as f32) * TILE;
                let shape = Shape { pose: Pose::new(corner, 0.0), ..palette[tile as usize].0 };
                add(shape, if tile == Tile::OneWay { BODY_ONE_WAY } else { 0 });
            }
        } else {
            let tiles: Vec<_> = scene.tiles.iter().map(|&tile| tile as u16).collect();
            let (count, kinds, mut map) = (tiles.len() as u32, palette.len() as u32, slope(0));
            let (size, create) = (Vec2::splat(TILE), api.tile_map_create);
            let (tiles, palette) = (tiles.as_ptr(), palette.as_ptr());
            // SAFETY: each pointer and count describe one slice.
            unsafe {
                create(tiles, count, COLUMNS as u32, &size, palette, kinds, &mut map.geometry)
            }
            .expect_ok();
            add(map, 0);
            // SAFETY: the call takes no pointer.
            unsafe { (geometry_api.geometry_destroy)(map.geometry) }.expect_ok();
        }
        let figure = if setup == Setup::CapsuleOnMap {
            Shape { kind: SHAPE_SEGMENT, radius: 6.0, a: Vec2::Y * -18.0, ..block(Vec2::Y * -6.0) }
        } else {
            Shape { a: Vec2::new(-6.0, -24.0), ..block(Vec2::X * 6.0) }
        };
        let runner = |&start| Runner {
            shape: Shape { pose: Pose::new(start, 0.0), ..figure },
            ..Runner::default()
        };
        Game { api, world_api, world, runners: scene.starts.iter().map(runner).collect() }
    }))
}

#[derive(Default)]
struct Runner {
    shape: Shape,
    state: MoverState,
    fall: f32,
    on_floor: bool,
}

struct Game {
    api: MoverApi,
    world_api: WorldApi,
    world: u64,
    runners: Vec<Runner>,
}

impl Player<Runners> for Game {
    fn play(&mut self, scene: &Runners) -> Duration {
        let size = size_of::<MoverOptions>() as u32;
        let options = MoverOptions { size, up: Vec2::NEG_Y, ..MoverOptions::default() };
        let (mut moved, step) = (Moved::default(), self.api.world_move_shape);
        timed(|| {
            for (Runner { shape, state, fall, on_floor }, input) in
                self.runners.iter_mut().zip(&scene.inputs)
            {
                let down = if input.jump && *on_floor { -JUMP_SPEED } else { *fall + GRAVITY };
                let motion = Vec2::new(input.run, down);
                // SAFETY: the pointers come from references.
                unsafe { step(self.world, shape, &motion, &options, state, &mut moved) }
                    .expect_ok();
                shape.pose.position = moved.position;
                (*fall, *on_floor) = (moved.kept_motion.y, moved.flags & ON_FLOOR != 0);
            }
        })
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.runners.iter().map(|runner| runner.on_floor.then_some(0.0)))
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        // SAFETY: the call takes no pointer.
        unsafe { (self.world_api.world_destroy)(self.world) }.expect_ok();
    }
}
