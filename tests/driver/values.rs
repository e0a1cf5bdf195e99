//! Valid values, from ordinary to extreme.

use std::f64::consts::FRAC_PI_2;

use fastrand::Rng;
use graze2d::Vec2;
use graze2d::ffi::*;

use crate::session::Driver;
use crate::support::generate::{between, pick};

/// The largest magnitude of an input.
pub const LIMIT: f32 = 1e15;

#[derive(Clone, Copy, Debug)]
enum Form {
    Circle,
    Segment,
    Box,
    /// Long and diagonal, so that the boxes of all meet.
    Needle,
}

/// The kind of scene that one session plays.
#[derive(Debug)]
pub struct Style {
    /// The size of a shape.
    pub scale: f32,
    centre: Vec2,
    /// The share of numbers that are on a lattice, where shapes often touch exactly.
    lattice: f32,
    /// The share of numbers that are of any size, or a float off their place.
    wild: f32,
    /// No input but zero is smaller.
    pub tiniest: f32,
    /// The share of shapes that are geometry.
    geometry: f32,
    /// The share of poses that are turned, and twice that of those that are mirrored.
    turned: f32,
    /// The one form that nearly all shapes have, if any.
    uniform: Option<Form>,
    /// Whether geometry may have hundreds of edges, on which some calls take long.
    pub is_intricate: bool,
    /// About how many bodies a world has.
    pub crowd: usize,
}

impl Style {
    pub fn new(rng: &mut Rng, tiniest: f32, least_scale: f32) -> Self {
        let exponent = pick(rng, &[-143, -120, -62, -30, 20, 45]);
        let scale = pick(rng, &[1.0, 1.0, 1.0, 16.0, 0.1, 2f64.powi(exponent) as f32]);
        let scale = scale.max(least_scale);
        let crowd = match rng.u32(..200) {
            0 => 1500,
            1..14 => 260,
            _ => pick(rng, &[3, 10, 10, 30]),
        };
        let wild = pick(rng, &[0.0, 0.0, 0.0, 0.003, 0.03, 0.5]) / (crowd as f32 / 30.0).max(1.0);
        let uniform = pick(rng, &[Form::Circle, Form::Box, Form::Box, Form::Needle, Form::Needle]);
        let uniform = Some(uniform).filter(|_| rng.u32(..6) < if crowd > 30 { 4 } else { 1 });
        // Needles that cross make a list too long for the model.
        let turned = pick(rng, &[0.0, 0.03, 0.5, 0.5]);
        let turned =
            if matches!(uniform, Some(Form::Needle)) && crowd > 30 { 0.01 } else { turned };
        Self {
            is_intricate: wild == 0.0 && crowd <= 10 && rng.u32(..8) == 0,
            scale,
            centre: Vec2::new(scale, -scale) * pick(rng, &[0.0, 0.0, 0.0, 1e3, 1e6]),
            lattice: pick(rng, &[0.0, 0.5, 1.0]),
            wild,
            tiniest,
            turned,
            uniform,
            geometry: pick(rng, &[0.0, 0.2, 0.6]),
            crowd,
        }
    }

    /// Whether a sum of inputs can pass the limit on numbers.
    pub fn is_vast(&self) -> bool {
        self.wild > 0.0 || self.scale > 1e6
    }
}

impl Driver<'_> {
    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    /// Zero, or half the time `make`'s value.
    pub fn perhaps<T: Default>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        if self.rng.bool() { make(self) } else { T::default() }
    }

    pub fn several<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let most = if self.one_in(4) { most } else { most.min(6) };
        (0..self.rng.usize(..=most)).map(|_| make(self)).collect()
    }

    /// A size for geometry, up to `simple` or in some sessions up to `intricate`.
    pub fn size(&mut self, simple: u32, intricate: u32) -> u32 {
        let most = if self.one_in(4) && self.style.is_intricate { intricate } else { simple };
        self.rng.u32(1..=most)
    }

    pub fn least_positive(&self) -> f32 {
        self.style.tiniest.max(if self.conditions.flushed { f32::MIN_POSITIVE } else { 0.0 })
    }

    /// Usually `value`, but always a valid input.
    pub fn rough(&mut self, value: f32) -> f32 {
        let rng = &mut self.rng;
        let value = if rng.f32() < self.style.wild {
            let any = f32::from_bits(rng.u32(..LIMIT.to_bits()));
            let sizes = [0.0, 1e-45, 1e-38, 1e-20, 1.0, 1e7, LIMIT, any, any];
            let extreme = pick(rng, &sizes) * pick(rng, &[-1.0, 1.0]);
            pick(rng, &[extreme, extreme, value.next_up(), value.next_down()])
        } else {
            value
        };
        if value.abs() < self.style.tiniest { 0.0 * value } else { value.clamp(-LIMIT, LIMIT) }
    }

    pub fn rough_point(&mut self, point: Vec2) -> graze_vec2 {
        graze_vec2 { x: self.rough(point.x), y: self.rough(point.y) }
    }

    fn on_lattice(&mut self) -> bool {
        self.rng.f32() < self.style.lattice
    }

    /// Within `reach` of zero, whatever the scale.
    pub fn factor(&mut self, reach: f32) -> f32 {
        let value = between(&mut self.rng, -reach, reach);
        if self.on_lattice() { value.round() } else { value }
    }

    fn offset(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.factor(reach), self.factor(reach)) * self.style.scale
    }

    pub fn vector(&mut self, reach: f32) -> graze_vec2 {
        let offset = self.offset(reach);
        self.rough_point(offset)
    }

    pub fn length(&mut self) -> f32 {
        let length = self.factor(3.0) * 0.5 * self.style.scale;
        self.rough(length).abs()
    }

    /// Somewhere in the middle of the scene.
    pub fn point(&mut self) -> graze_vec2 {
        let point = self.style.centre + self.offset(3.0);
        self.rough_point(point)
    }

    /// Half the width of the scene, in shapes.
    fn reach(&self) -> f32 {
        2.0 * (self.style.crowd as f32).sqrt()
    }

    /// Anywhere in the scene.
    pub fn place_in_world(&mut self) -> graze_vec2 {
        let point = self.style.centre + self.offset(self.reach());
        self.rough_point(point)
    }

    /// Often along an axis, and at times zero.
    pub fn motion(&mut self) -> graze_vec2 {
        let reach = pick(&mut self.rng, &[1.0, 8.0, 8.0, 40.0]);
        let axes = pick(&mut self.rng, &[Vec2::ONE, Vec2::ONE, Vec2::X, Vec2::Y]);
        (Vec2::from(self.vector(reach)) * axes).into()
    }

    pub fn angle(&mut self) -> f32 {
        let quarters = (f64::from(self.rng.i32(-4..=4)) * FRAC_PI_2) as f32;
        let angle = if self.on_lattice() { quarters } else { between(&mut self.rng, -7.0, 7.0) };
        self.rough(angle)
    }

    pub fn pose_at(&mut self, position: graze_vec2) -> graze_pose {
        let angle = if self.rng.f32() < self.style.turned { self.angle() } else { 0.0 };
        graze_pose { position, angle, flags: (2.0 * self.rng.f32() < self.style.turned).into() }
    }

    pub fn pose_in_world(&mut self) -> graze_pose {
        let position = self.place_in_world();
        self.pose_at(position)
    }

    /// Of any kind, in the middle of the scene.
    pub fn shape(&mut self) -> graze_shape {
        let position = self.point();
        let uniform = self.style.uniform.filter(|_| !self.one_in(50));
        let radius = if uniform.is_none() && self.one_in(3) { self.length() } else { 0.0 };
        let bare = graze_shape { radius, pose: self.pose_at(position), ..Default::default() };
        if uniform.is_none()
            && self.rng.f32() < self.style.geometry
            && let Some(geometry) = self.rng.choice(&self.geometries)
        {
            let shape = graze_shape { kind: GRAZE_SHAPE_GEOMETRY, geometry: geometry.id, ..bare };
            if !self.one_in(3) {
                return shape;
            }
            // Only a factor above 1 can pass the limit on numbers.
            let most = if self.style.is_vast() { 1.0 } else { 2.0 };
            let scale = Vec2::new(self.factor(most), self.factor(most));
            let a = Vec2::from(self.rough_point(scale)).map(|factor| factor.clamp(-most, most));
            return graze_shape { kind: GRAZE_SHAPE_SCALED, a: a.into(), ..shape };
        }
        let (a, b) = (self.vector(2.0), self.vector(2.0));
        let forms = [Form::Circle, Form::Circle, Form::Segment, Form::Box, Form::Box, Form::Box];
        match uniform.unwrap_or(pick(&mut self.rng, &forms)) {
            Form::Circle => {
                let (a, radius) = (self.perhaps(|_| a), self.length());
                graze_shape { kind: GRAZE_SHAPE_CIRCLE, a, radius, ..bare }
            }
            Form::Segment => graze_shape { kind: GRAZE_SHAPE_SEGMENT, a, b, ..bare },
            Form::Box => graze_shape { kind: GRAZE_SHAPE_BOX, a, b, ..bare },
            Form::Needle => {
                let end = Vec2::new(1.0, 0.75) * self.reach() * self.style.scale;
                let (a, b) = (self.rough_point(-end), self.rough_point(end));
                graze_shape { kind: GRAZE_SHAPE_SEGMENT, a, b, ..bare }
            }
        }
    }

    pub fn shape_in_world(&mut self) -> graze_shape {
        graze_shape { pose: self.pose_in_world(), ..self.shape() }
    }

    pub fn line(&mut self) -> graze_line {
        graze_line { a: self.point(), b: self.point(), extent: self.rng.u32(..3) }
    }

    pub fn layers(&mut self) -> u64 {
        pick(&mut self.rng, &[0, 0, 0, 0, 1, 2, 3, 1 << 40, 1 << 63 | 1, u64::MAX])
    }

    pub fn filter(&mut self) -> graze_filter {
        self.perhaps(|d| graze_filter {
            size: 0,
            flags: d.rng.u32(..2),
            ignore: d.layers(),
            skip: d.perhaps(|d| d.body().map_or(0, |body| body.id)),
            skip_group: d.group(),
        })
    }

    /// Mostly none. Two of the groups differ only in their upper halves.
    pub fn group(&mut self) -> u64 {
        pick(&mut self.rng, &[0, 0, 0, 0, 1, 1 + (1 << 32), u64::MAX])
    }

    /// One of `count` methods, which change no result. A twin takes another.
    pub fn method(&mut self, count: u32) -> u32 {
        let method = self.perhaps(|d| d.rng.u32(..count));
        (method + u32::from(self.one_in(3) && self.conditions.twin)) % count
    }
}
