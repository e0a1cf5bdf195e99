//! Many bodies, and how they move from frame to frame.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

use super::referee::Figure;
use super::{Draw, Form, Outline, Pose, Vec2};
use crate::harness::Scene;

#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    /// Straight on, bouncing off the walls of the arena.
    Straight,
    /// Straight on, while one body in twenty is replaced by a new one.
    Churn,
    Teleport,
    Jitter,
    /// Everything shifts by one unit along both axes.
    Scroll,
}

/// Where a body is going. Libraries never see this.
#[derive(Clone, Copy, Default)]
pub(super) struct Course {
    /// The centre of the body's arena, or its fixed spot.
    pub home: Vec2,
    pub offset: Vec2,
    pub velocity: Vec2,
    pub spin: f32,
}

impl Course {
    pub fn random(rng: &mut Rng, arena: Vec2, size: f32) -> Self {
        let velocity = rng.between(0.0, 0.1) * size * rng.direction();
        Self { offset: rng.point(arena), velocity, ..Self::default() }
    }

    fn travel(&mut self, arena: Vec2) {
        let leaving = (self.offset + self.velocity).abs().cmpgt(arena);
        self.velocity = Vec2::select(leaving, -self.velocity, self.velocity);
        self.offset += self.velocity;
    }
}

#[derive(Clone)]
pub struct Crowd {
    pub forms: Vec<Form>,
    pub outlines: Vec<Outline>,
    pub poses: Vec<Pose>,
    /// The side of a square as large as each body: the unit of speeds and of the peers' margins.
    pub sizes: Vec<f32>,
    /// The first so many bodies move. The others stand still.
    pub movers: usize,
    /// The bodies after the first so many do not pair with each other. Peers take this to be `movers`.
    pub sociable: usize,
    /// For each body, the world once held so many more.
    pub departed: usize,
    /// The bodies that were destroyed in this frame, each making room for a new one.
    pub replaced: Vec<u32>,
    pub(super) courses: Vec<Course>,
    pub(super) motion: Motion,
    /// The half-extents of the area that a body stays in.
    pub(super) arena: Vec2,
    /// How close to touching two bodies are when the peers may be wrong about them.
    pub(super) slack: f32,
    pub(super) rng: Rng,
}

impl Crowd {
    pub fn len(&self) -> usize {
        self.forms.len()
    }

    /// Whether every body fills its bounding box, so that the peers need no narrow phase.
    pub fn is_upright_boxes(&self) -> bool {
        self.forms.iter().all(|form| matches!(form, Form::Box { .. }))
            && self.courses.iter().all(|course| course.spin == 0.0)
            && self.poses.iter().all(|pose| pose.angle == 0.0)
    }

    pub fn is_convex(&self) -> bool {
        self.outlines.iter().all(|outline| {
            let corner = |i: usize| outline[i % outline.len()];
            let turn = |i| (corner(i + 1) - corner(i)).perp_dot(corner(i + 2) - corner(i + 1));
            (0..outline.len()).all(|i| turn(i) >= 0.0)
        })
    }

    /// The half-extents of the body's unturned bounding box.
    pub fn half(&self, body: usize) -> Vec2 {
        half_extents(self.forms[body], &self.outlines)
    }

    pub(super) fn figure(&self, body: usize, pose: Pose) -> Figure {
        Figure::new(self.forms[body], &self.outlines, pose)
    }

    /// Replaces one body out of each run of twenty.
    fn churn(&mut self) {
        self.replaced.clear();
        for run in 0..self.len() / 20 {
            let body = 20 * run + self.rng.usize(..20);
            let half = self.rng.half_extents();
            self.forms[body] = Form::Box { half };
            self.sizes[body] = size(half);
            self.courses[body] = Course::random(&mut self.rng, self.arena, size(half));
            self.replaced.push(body as u32);
        }
    }
}

impl Scene for Crowd {
    fn advance(&mut self) {
        if self.motion == Motion::Churn {
            self.churn();
        }
        for (pose, course) in self.poses.iter_mut().zip(&mut self.courses).take(self.movers) {
            match self.motion {
                Motion::Straight | Motion::Churn => course.travel(self.arena),
                Motion::Teleport => course.offset = self.rng.point(self.arena),
                Motion::Jitter => course.offset = self.rng.point(Vec2::splat(0.05)),
                Motion::Scroll => course.offset += 1.0,
            }
            pose.position = course.home + course.offset;
            pose.angle += course.spin;
            if pose.angle.abs() > PI {
                pose.angle -= TAU.copysign(pose.angle);
            }
        }
    }

    fn excuses(&self, bodies: [u32; 2], _: [Option<f32>; 2]) -> bool {
        let [a, b] = bodies.map(|body| self.figure(body as usize, self.poses[body as usize]));
        a.grazes(&b, self.slack)
    }
}

pub(super) fn half_extents(form: Form, outlines: &[Outline]) -> Vec2 {
    match form {
        Form::Circle { radius } => Vec2::splat(radius),
        Form::Box { half } => half,
        Form::Polygon { outline } => outlines[outline as usize]
            .iter()
            .fold(Vec2::ZERO, |half, corner| half.max(corner.abs())),
    }
}

pub(super) fn size(half: Vec2) -> f32 {
    2.0 * half.element_product().sqrt()
}
