//! The part of `graze2d.h` that the benchmark calls.

use std::ffi::c_void;

use super::mover::{Moved, MoverOptions, MoverState, PaletteEntry};
use super::views::{Stroke, View};
use super::{Library, MissingExport};
use crate::scenes::{Pose, Vec2};

pub const SHAPE_CIRCLE: u32 = 1;
pub const SHAPE_SEGMENT: u32 = 2;
pub const SHAPE_BOX: u32 = 3;
pub const SHAPE_GEOMETRY: u32 = 4;
pub const SHAPE_SCALED: u32 = 5;
pub const BODY_FAST: u32 = 4;
pub const EVENT_BEGIN: u32 = 1;
pub const APART: u32 = 0;
pub const HIT: u32 = 1;
/// As a stride: the items follow each other directly.
pub const PACKED: u32 = 0;

#[must_use]
#[repr(transparent)]
pub struct Status(i32);

impl Status {
    /// Anything but plain success, a truncated list included, spoils the measurement.
    #[track_caller]
    pub fn expect_ok(self) {
        assert!(self.0 == 0, "graze2d returned status {}", self.0);
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Shape {
    pub kind: u32,
    pub radius: f32,
    pub a: Vec2,
    pub b: Vec2,
    pub pose: Pose,
    pub geometry: u64,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct BodyOptions {
    pub size: u32,
    pub flags: u32,
    pub user: u64,
    pub layers: u64,
    pub ignore: u64,
}

impl BodyOptions {
    pub fn of_user(user: u64) -> Self {
        Self { size: size_of::<Self>() as u32, flags: 0, user, layers: 0, ignore: 0 }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Event {
    bodies: [u64; 2],
    pub users: [u64; 2],
    pub kind: u32,
    fraction: f32,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Pair {
    bodies: [u64; 2],
    pub users: [u64; 2],
    relation: u32,
    reserved: u32,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Match {
    body: u64,
    pub user: u64,
    relation: u32,
    reserved: u32,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Hit {
    pub flags: u32,
    pub fraction: f32,
    point: Vec2,
    normal: Vec2,
    part: u32,
    reserved: u32,
    body: u64,
    user: u64,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct ContactPoint {
    point: Vec2,
    pub depth: f32,
    id: u32,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Contact {
    normal: Vec2,
    parts: [u32; 2],
    pub point_count: u32,
    reserved: u32,
    pub points: [ContactPoint; 2],
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct BodyContact {
    bodies: [u64; 2],
    pub users: [u64; 2],
    pub contact: Contact,
}

/// The options of a world or of a polygon: their size, no flags, and two fields of their own.
pub type Options = [u32; 4];

pub fn options([first, second]: [u32; 2]) -> Options {
    [size_of::<Options>() as u32, 0, first, second]
}

/// A filter, which the benchmark leaves null.
type Defaults = *const c_void;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Sprite {
    pub size: u32,
    pub flags: u32,
    pub sides: [u32; 2],
    pub strides: [u32; 2],
    pub source: [u32; 4],
    pub threshold: u32,
    pub origin: Vec2,
}

/// Declares groups of exports. A row looks up only the groups it needs, so that an older build of
/// the library can still run the other rows.
macro_rules! exports {
    ($($group:ident { $($name:ident($($argument:ty),*);)+ })+) => {$(
        #[derive(Clone, Copy)]
        pub struct $group {
            $(pub $name: unsafe extern "C" fn($($argument),*) -> Status,)+
        }

        impl $group {
            pub fn load(library: Library) -> Result<Self, MissingExport> {
                // SAFETY: the types are those of the header.
                unsafe { Ok(Self { $($name: library.export(concat!("graze_", stringify!($name)))?,)+ }) }
            }
        }
    )+};
}

exports! {
    GeometryApi {
        polygon_create(*const Vec2, u32, *const u32, u32, *const Options, *mut u64);
        geometry_destroy(u64);
    }
    SingleCallsApi {
        cast_ray(*const Vec2, *const Vec2, *const Shape, *mut Hit);
        shape_area(*const Shape, *mut f32);
        body_set_shape(u64, u64, *const Shape);
    }
    CarveApi {
        shape_combine(*const Shape, *const Shape, u32, f32, *mut u64);
        body_set_shape(u64, u64, *const Shape);
        world_cast_ray(u64, *const Vec2, *const Vec2, Defaults, *mut Hit);
    }
    MaskApi {
        mask_create(*const u8, u32, *const Sprite, *mut u64);
    }
    AnimationApi {
        geometry_transform(u64, *const [Vec2; 3], *mut u64);
        body_set_shape(u64, u64, *const Shape);
        world_events(u64, *mut Event, u32, *mut u32);
    }
    MoverApi {
        tile_map_create(*const u16, u32, u32, *const Vec2, *const PaletteEntry, u32, *mut u64);
        world_move_shape(u64, *const Shape, *const Vec2, *const MoverOptions, *mut MoverState, *mut Moved);
    }
    PileApi {
        compound_create(*const Shape, u32, u32, *mut u64);
        tile_map_create(*const u16, u32, u32, *const Vec2, *const PaletteEntry, u32, *mut u64);
        world_contacts(u64, f32, *mut BodyContact, u32, *mut u32);
    }
    JobApi {
        world_plan_pairs(u64, u32, *mut u32);
        world_plan_contacts(u64, f32, Defaults, u32, *mut u32);
        world_run_part(u64, u32);
    }
    RelateApi {
        relate(*const Shape, *const Shape, *mut u32);
    }
    ContactsApi {
        contacts(*const Shape, *const Shape, f32, *mut Contact, u32, *mut u32);
    }
    CastApi {
        cast(*const Shape, *const Vec2, *const Shape, *mut Hit);
    }
    WorldApi {
        world_create(*const Options, *mut u64);
        world_destroy(u64);
        world_reserve(u64, u32);
        world_pairs(u64, *mut Pair, u32, *mut u32);
        body_create(u64, *const Shape, *const BodyOptions, *mut u64);
        body_set_pose(u64, u64, *const Pose);
        bodies_create(u64, *const Shape, u32, *const BodyOptions, u32, u32, *mut u64);
        bodies_destroy(u64, *const u64, u32, u32);
        bodies_set_poses(u64, *const u64, u32, *const Pose, u32, u32);
    }
    RollbackApi {
        world_clone(u64, *mut u64);
        world_restore(u64, u64);
        world_destroy(u64);
    }
    QueryApi {
        world_query_box(u64, *const Vec2, *const Vec2, Defaults, *mut Match, u32, *mut u32);
    }
    ViewApi {
        world_visible(u64, *const View, Defaults, *mut Stroke, u32, *mut u32);
    }
    RaysApi {
        world_prepare(u64);
        world_cast_ray(u64, *const Vec2, *const Vec2, Defaults, *mut Hit);
        world_cast_rays(u64, *const Vec2, u32, *const Vec2, u32, u32, Defaults, *mut Hit);
    }
}
