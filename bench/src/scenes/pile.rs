//! Bodies that lie on each other, in the poses that a solver gave them.

use std::rc::Rc;

use super::{Outline, Pose, Vec2};
use crate::harness::{Finding, Scene};

/// Contacts are wanted up to this gap, which is the one built into Box2D's manifolds.
pub const MARGIN: f32 = 0.02;
/// Depths are compared at this multiple, which narrows the harness's tolerance to Box2D's slop of 0.005.
const MAGNIFIED: f32 = 6.0;

/// The most by which Box2D's approximate cosine and sine turn a body wrongly, in radians.
const BOX2D_ANGLE_ERROR: f32 = 0.002;

/// A convex shape in its body's coordinates.
#[derive(Clone)]
pub enum Piece {
    Circle { centre: Vec2, radius: f32 },
    Capsule { ends: [Vec2; 2], radius: f32 },
    Box { min: Vec2, max: Vec2 },
    Polygon(Outline),
}

/// A shape that bodies share.
#[derive(Clone)]
pub struct Kind {
    pub pieces: Vec<Piece>,
    /// The pieces as one polygon, for a library that needs no cutting up.
    pub outline: Option<Outline>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Empty,
    Full,
    Rising,
    Falling,
}

/// What the pile lies on. It counts as the body after the last.
pub enum Ground {
    /// The last `walls` bodies turn about the origin, and do not pair with each other.
    Drum {
        walls: usize,
        spin: f32,
    },
    Slab(Piece),
    Terrain(Outline),
    /// Unit cells, row by row from y = 0, and the outline of their union.
    Tiles {
        cells: Vec<Cell>,
        columns: usize,
        outline: Outline,
    },
}

/// A pile before it falls.
pub struct Layout {
    pub kinds: Vec<Kind>,
    /// Each body's kind and first pose.
    pub bodies: Vec<(usize, Pose)>,
    pub ground: Ground,
    /// The frames that pass before the recording starts.
    pub lead_in: usize,
}

impl Layout {
    /// How many bodies are not walls.
    pub fn loose(&self) -> usize {
        self.bodies.len() - if let Ground::Drum { walls, .. } = self.ground { walls } else { 0 }
    }
}

#[derive(Clone)]
pub struct Pile {
    pub layout: Rc<Layout>,
    recording: Rc<[Vec<Pose>]>,
    frame: usize,
}

impl Pile {
    pub fn new(layout: Layout, recording: Vec<Vec<Pose>>) -> Self {
        Self { layout: Rc::new(layout), recording: recording.into(), frame: 0 }
    }

    pub fn poses(&self) -> &[Pose] {
        &self.recording[self.frame]
    }
}

impl Scene for Pile {
    fn advance(&mut self) {
        self.frame += 1;
    }

    /// Box2D measures the gap between two corners along a face's normal, and a depth piece by piece. With its
    /// own sines it also misplaces the walls of a drum, which are far from their pivot.
    fn excuses(&self, [first, second]: [u32; 2], lengths: [Option<f32>; 2]) -> bool {
        let [a, b] = lengths.map(|length| length.map_or(-MARGIN, |length| length / MAGNIFIED));
        let (least, most) = (a.min(b), a.max(b));
        let is_wall = (self.layout.loose()..self.layout.bodies.len()).contains(&(second as usize));
        let arm = if is_wall { self.poses()[first as usize].position.length() } else { 0.0 };
        most < 0.0 || most < 2.0 * least + 0.01 || most - least < arm * BOX2D_ANGLE_ERROR
    }
}

/// The greatest depth of each pair of bodies within the margin, given the depths of all points.
pub fn deepest(points: impl Iterator<Item = ([u32; 2], f32)>) -> Vec<Finding> {
    let finding = |([a, b], depth): ([u32; 2], f32)| Finding {
        key: [a.min(b), a.max(b)],
        length: depth * MAGNIFIED,
    };
    let mut list: Vec<_> = points.filter(|&(_, depth)| depth >= -MARGIN).map(finding).collect();
    list.sort_by(|a, b| a.key.cmp(&b.key).then(b.length.total_cmp(&a.length)));
    list.dedup_by_key(|finding| finding.key);
    list
}
