//! Seeded input, in terms that favour no library: forms, positions and angles.

pub mod bullets;
pub mod crowd;
pub mod crowds;
pub mod duels;
pub mod level;
pub mod level_rays;
pub mod mixed_rays;
pub mod octagons;
pub mod outlines;
pub mod pile;
pub mod piles;
pub mod rays;
mod referee;
pub mod runners;
pub mod sprites;
pub mod terrain;
pub mod turns;

use std::f32::consts::PI;

use fastrand::Rng;
pub use glam::Vec2;

/// Has the layout of `graze_pose`, as a game that uses graze2d would keep it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Pose {
    pub position: Vec2,
    pub angle: f32,
    flags: u32,
}

impl Pose {
    pub fn new(position: Vec2, angle: f32) -> Self {
        Self { position, angle, flags: 0 }
    }
}

/// A shape about its own origin.
#[derive(Clone, Copy)]
pub enum Form {
    Circle {
        radius: f32,
    },
    Box {
        half: Vec2,
    },
    /// Bodies share outlines, as sprites of one kind do.
    Polygon {
        outline: u32,
    },
}

/// A polygon's corners, counter-clockwise.
pub type Outline = Vec<Vec2>;

#[derive(Clone, Copy, Default)]
pub struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    pub fn about(centre: Vec2, half: Vec2) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    pub fn around(points: impl Iterator<Item = Vec2>) -> Self {
        let empty = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        points.fold(empty, |so_far, p| Self { min: so_far.min.min(p), max: so_far.max.max(p) })
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn meets(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }
}

/// The draws that scenes are made of.
trait Draw {
    fn between(&mut self, low: f32, high: f32) -> f32;

    fn angle(&mut self) -> f32 {
        self.between(-PI, PI)
    }

    fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.angle())
    }

    /// A point of the box with these half-extents about the origin.
    fn point(&mut self, half: Vec2) -> Vec2 {
        Vec2::new(self.between(-half.x, half.x), self.between(-half.y, half.y))
    }

    fn half_extent(&mut self) -> f32 {
        self.between(0.25, 0.75)
    }

    fn half_extents(&mut self) -> Vec2 {
        Vec2::new(self.half_extent(), self.half_extent())
    }
}

impl Draw for Rng {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.f32()
    }
}

fn seeded() -> Rng {
    Rng::with_seed(0x67_72_61_7a_65)
}
