//! Turns a valid argument into one that must be refused.

use std::fmt::Debug;

use graze2d::ffi::*;

use crate::session::Driver;
use crate::support::generate::pick;
use crate::values::LIMIT;

pub trait Input: Copy + Debug {
    /// Makes one flaw, and gives the status that it must bring.
    fn spoil(&mut self, d: &mut Driver) -> graze_status;
}

/// A number that must not be negative.
#[derive(Clone, Copy, Debug)]
struct Length(f32);

/// A body of the current world.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct BodyId(pub graze_body);

impl Driver<'_> {
    /// `value`, or at times a spoiled one.
    pub fn value<T: Input>(&mut self, mut value: T) -> T {
        self.perhaps_spoil(&mut value);
        self.trace("  input", &value);
        value
    }

    pub fn values<T: Input>(&mut self, items: &[T]) -> Vec<T> {
        let mut items = items.to_vec();
        if let Some(item) = self.rng.choice(&mut items) {
            self.perhaps_spoil(item);
        }
        self.trace("  items", &items);
        items
    }

    fn perhaps_spoil(&mut self, value: &mut impl Input) {
        if self.spoils() {
            let status = value.spoil(self);
            self.must_refuse(status);
        }
    }

    pub fn length_value(&mut self, length: f32) -> f32 {
        self.value(Length(length)).0
    }

    /// One of a set of constants, of which `last` is the highest.
    pub fn constant(&mut self, value: u32, last: u32) -> u32 {
        self.trace("  constant", &value);
        if self.spoils_argument() { self.above(last) } else { value }
    }

    pub fn above(&mut self, last: u32) -> u32 {
        pick(&mut self.rng, &[last + 1, last + 256, 1 << 31, u32::MAX])
    }

    /// Sets one bit above those that `known` has.
    pub fn with_unknown_flag(&mut self, flags: u32, known: u32) -> u32 {
        flags | 1 << self.rng.u32(known.count_ones()..32)
    }

    pub fn world_id(&mut self) -> graze_world {
        self.handle(self.world.id)
    }

    pub fn body_id(&mut self, body: graze_body) -> graze_body {
        self.value(BodyId(body)).0
    }

    /// The id of a world, a geometry or a finder.
    pub fn handle(&mut self, id: u64) -> u64 {
        if !self.spoils() {
            return id;
        }
        self.must_refuse(GRAZE_ERROR_HANDLE);
        self.wrong_handle(id)
    }

    /// Destroyed, of another kind, or made up.
    fn wrong_handle(&mut self, right: u64) -> u64 {
        let is_world = self.others.iter().chain([&self.world]).any(|world| world.id == right);
        let geometry = self.geometries.first().map_or(1, |geometry| geometry.id);
        let other_kind = if is_world { geometry } else { self.world.id };
        let [dead, body] = [&self.dead_handles, &self.bodies_seen]
            .map(|ids| self.rng.choice(ids).copied().unwrap_or(1));
        let made_up = [self.rng.u64(1..), !right, right ^ 1 << 58, right ^ 1 << 31, u64::MAX];
        let made_up = pick(&mut self.rng, &made_up);
        pick(&mut self.rng, &[dead, dead, body, other_kind, made_up])
    }

    /// Destroyed, of another world, of another kind, or made up.
    pub fn wrong_body(&mut self) -> graze_body {
        let seen = self.rng.choice(&self.bodies_seen).copied().unwrap_or(1);
        let made_up = self.rng.u64(1..);
        let id = pick(&mut self.rng, &[seen, seen, !seen, seen ^ 1 << 23, self.world.id, made_up]);
        if self.world.has(id) { !id } else { id }
    }
}

impl Input for f32 {
    fn spoil(&mut self, d: &mut Driver) -> graze_status {
        let signalling = Self::from_bits(0x7F80_0001);
        let size =
            pick(&mut d.rng, &[Self::NAN, signalling, Self::INFINITY, Self::MAX, LIMIT.next_up()]);
        *self = if d.rng.bool() { size } else { -size };
        GRAZE_ERROR_ARGUMENT
    }
}

impl Input for Length {
    fn spoil(&mut self, d: &mut Driver) -> graze_status {
        let least = d.least_positive();
        self.0 = -pick(&mut d.rng, &[1.0, LIMIT, least]);
        if d.rng.bool() { self.0.spoil(d) } else { GRAZE_ERROR_ARGUMENT }
    }
}

impl Input for BodyId {
    fn spoil(&mut self, d: &mut Driver) -> graze_status {
        self.0 = if d.one_in(8) { 0 } else { d.wrong_body() };
        GRAZE_ERROR_HANDLE
    }
}

/// The ways in which a field can be wrong.
mod flaw {
    use super::*;

    pub fn any(field: &mut impl Input, d: &mut Driver) -> graze_status {
        field.spoil(d)
    }

    pub fn length(field: &mut f32, d: &mut Driver) -> graze_status {
        let mut length = Length(*field);
        let status = length.spoil(d);
        *field = length.0;
        status
    }

    pub fn flags<const KNOWN: u32>(field: &mut u32, d: &mut Driver) -> graze_status {
        *field = d.with_unknown_flag(*field, KNOWN);
        GRAZE_ERROR_ARGUMENT
    }

    pub fn above<const LAST: u32>(field: &mut u32, d: &mut Driver) -> graze_status {
        *field = d.above(LAST);
        GRAZE_ERROR_ARGUMENT
    }

    pub fn reserved<T: From<u8>>(field: &mut T, d: &mut Driver) -> graze_status {
        *field = d.rng.u8(1..).into();
        GRAZE_ERROR_ARGUMENT
    }

    pub fn reserved_words<const N: usize>(field: &mut [u32; N], d: &mut Driver) -> graze_status {
        reserved(&mut field[d.rng.usize(..N)], d)
    }

    pub fn body(field: &mut graze_body, d: &mut Driver) -> graze_status {
        *field = d.wrong_body();
        GRAZE_ERROR_HANDLE
    }
}

/// Spoils a struct by one of the listed flaws.
macro_rules! inputs {
    ($($name:ty { $($field:ident: $flaw:expr),* })*) => {$(
        impl Input for $name {
            fn spoil(&mut self, d: &mut Driver) -> graze_status {
                use flaw::*;
                let ways: &[fn(&mut Self, &mut Driver) -> graze_status] =
                    &[$(|value, d| $flaw(&mut value.$field, d)),*];
                pick(&mut d.rng, ways)(self, d)
            }
        }
    )*};
}

inputs! {
    graze_vec2 { x: any, y: any }
    graze_pose { position: any, angle: any, flags: flags::<1> }
    graze_point_pair { a: any, b: any }
    graze_line { a: any, b: any, extent: above::<GRAZE_LINE_INFINITE> }
    graze_motion { translation: any, turn: any }
    graze_transform { x_axis: any, y_axis: any, offset: any }
    graze_tile { shape: any, flags: flags::<63>, reserved: reserved }
    graze_tile_edit { column: above::<999>, row: above::<999>, reserved: reserved }
    graze_polygon_options {
        flags: flags::<0>,
        method: above::<GRAZE_POLYGON_HIERARCHY>,
        volume: above::<GRAZE_VOLUME_ORIENTED_BOX>
    }
    graze_sprite {
        flags: flags::<7>,
        source_x: above::<999>,
        source_y: above::<999>,
        source_width: above::<999>,
        source_height: above::<999>,
        threshold: above::<255>,
        origin: any
    }
    graze_world_options {
        flags: flags::<1>,
        tag: above::<65_535>,
        method: above::<GRAZE_PAIRS_INTERVAL_TREE>
    }
    graze_body_options { flags: flags::<15> }
    graze_event { a: body, b: body, kind: above::<GRAZE_EVENT_END> }
    graze_filter { flags: flags::<1>, skip: body }
    graze_view {
        flags: flags::<0>,
        eye: any,
        corner_a: any,
        corner_b: any,
        heading: any,
        spread: length,
        tolerance: length
    }
    graze_mover_options {
        flags: flags::<7>,
        corner_correction: length,
        pixel_size: length,
        one_way_side: any,
        up: any,
        max_slope: length,
        step_height: length,
        snap_distance: length,
        reserved: reserved,
        skip: body
    }
    graze_mover_state { floor: any, below: any, floor_normal: any, remainder: any, reserved: reserved_words }
    graze_passenger { body: body, state: any, reserved: reserved }
}

impl Input for graze_platform {
    fn spoil(&mut self, d: &mut Driver) -> graze_status {
        // The numbers are only read if there is a body, which may be long gone.
        self.body = self.body.max(1);
        match d.rng.u32(..3) {
            0 => self.position.spoil(d),
            1 => self.point.spoil(d),
            _ => self.angle.spoil(d),
        }
    }
}

impl Input for graze_shape {
    fn spoil(&mut self, d: &mut Driver) -> graze_status {
        let is_geometry = matches!(self.kind, GRAZE_SHAPE_GEOMETRY | GRAZE_SHAPE_SCALED);
        match d.rng.u32(..8) {
            0 => flaw::above::<GRAZE_SHAPE_SCALED>(&mut self.kind, d),
            1 => flaw::length(&mut self.radius, d),
            2 => self.a.spoil(d),
            3 => self.b.spoil(d),
            4 if self.kind == GRAZE_SHAPE_GEOMETRY => flaw::reserved(&mut self.a.y, d),
            5 if is_geometry || self.kind == GRAZE_SHAPE_CIRCLE => flaw::reserved(&mut self.b.x, d),
            6 if is_geometry => {
                self.geometry = if d.one_in(8) { 0 } else { d.wrong_handle(self.geometry) };
                GRAZE_ERROR_HANDLE
            }
            6 => flaw::reserved(&mut self.geometry, d),
            _ => self.pose.spoil(d),
        }
    }
}
