//! The other libraries, each driven as well as we know how.

pub mod box2d;
pub mod broccoli;
pub mod brute_force;
pub mod bullets;
pub mod geo;
pub mod grid;
pub mod i_overlay;
pub mod mixed_rays;
mod narrow;
pub mod packed;
pub mod pairs;
pub mod parry;
pub mod pixels;
pub mod rays;
mod tracker;
pub mod turns;

use crate::harness::{Knob, Settings};
use crate::scenes::{Aabb, Vec2};

/// How far a leaf's box reaches beyond its body, in body sizes.
const MARGIN: Knob = Knob {
    name: "margin",
    values: &["0", "0.05", "0.12", "0.2", "0.35", "0.55", "0.8", "1.2", "1.8"],
    first: "0.55",
};

/// What happened to a tree's leaves in one frame.
pub struct Change<'a> {
    /// Every leaf's box.
    boxes: &'a [Aabb],
    /// The leaves with a new box, in ascending order.
    moved: &'a [u32],
    is_moved: &'a [bool],
    /// Those of the moved leaves that stand for a new body, likewise.
    replaced: &'a [u32],
}

impl Change<'_> {
    fn moved_boxes(&self) -> impl Iterator<Item = (u32, Aabb)> {
        self.moved.iter().map(|&leaf| (leaf, self.boxes[leaf as usize]))
    }

    fn moved_but_not_replaced(&self) -> impl Iterator<Item = (u32, Aabb)> {
        let mut replaced = self.replaced.iter().peekable();
        self.moved_boxes().filter(move |(leaf, _)| replaced.next_if_eq(&leaf).is_none())
    }

    fn moves_all(&self) -> bool {
        self.moved.len() == self.boxes.len()
    }

    /// Whether the query around `moved` is the one to report `other`, so that a pair comes once.
    fn reports(&self, moved: u32, other: u32) -> bool {
        (moved < other) | !self.is_moved[other as usize]
    }
}

/// A peer's index of boxes, numbered from 0.
pub trait Tree: 'static {
    const NAME: &str;
    const KNOBS: &[Knob];
    const PRESETS: &[&str] = &[];

    fn build(boxes: &[Aabb], settings: &Settings) -> Self;

    fn update(&mut self, change: &Change);

    /// Visits the leaves that meet each query, as `visit(query, leaf)`.
    fn query(&mut self, queries: impl Iterator<Item = (u32, Aabb)>, visit: impl FnMut(u32, u32));

    /// Visits, once each, the pairs of meeting leaves of which at least one moved.
    fn moved_pairs(&mut self, change: &Change, mut visit: impl FnMut(u32, u32)) {
        self.query(change.moved_boxes(), |moved, other| {
            if change.reports(moved, other) {
                visit(moved, other);
            }
        });
    }
}

/// A tree that also takes single changes between queries, and casts rays.
pub trait LiveTree: Tree {
    /// Adds the leaf with the next number.
    fn insert(&mut self, leaf: u32, bounds: Aabb);

    fn relocate(&mut self, leaf: u32, bounds: Aabb);

    /// The upkeep after a frame of single changes.
    fn tidy(&mut self);

    /// The fraction of `motion` at which a ray first hits one of the leaves' circles.
    fn cast_ray(&self, origin: Vec2, motion: Vec2, circles: &[(Vec2, f32)]) -> Option<f32>;
}

fn list_bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
