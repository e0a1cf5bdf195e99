//! Keeps a peer's tree up to date with moving bodies, through boxes with a margin.

use super::{Change, MARGIN, Tree};
use crate::harness::Settings;
use crate::scenes::Aabb;

pub struct Tracker<T> {
    pub tree: T,
    margin: f32,
    /// Empty without a margin, when the tree takes the bodies' own boxes and all count as moved.
    fat: Vec<Aabb>,
    moved: Vec<u32>,
    is_moved: Vec<bool>,
}

impl<T: Tree> Tracker<T> {
    /// `tight` has the movers' boxes, here and below.
    pub fn new(sizes: &[f32], tight: &[Aabb], settings: &Settings) -> Self {
        let margin: f32 = settings.number(&MARGIN);
        let grown = tight.iter().zip(sizes).map(|(tight, size)| tight.grown(margin * size));
        let fat: Vec<_> = if margin > 0.0 { grown.collect() } else { Vec::new() };
        Self {
            tree: T::build(if margin > 0.0 { &fat } else { tight }, settings),
            margin,
            fat,
            moved: (0..tight.len() as u32).collect(),
            is_moved: vec![true; tight.len()],
        }
    }

    pub fn has_margin(&self) -> bool {
        self.margin > 0.0
    }

    /// Gives a new box to each body that has left its old one.
    pub fn follow(&mut self, sizes: &[f32], replaced: &[u32], tight: &[Aabb]) {
        if self.has_margin() {
            for ((moved, fat), tight) in self.is_moved.iter_mut().zip(&self.fat).zip(tight) {
                *moved = !fat.contains(tight);
            }
            for &body in replaced {
                self.is_moved[body as usize] = true;
            }
            self.moved.resize(tight.len(), 0);
            let mut count = 0;
            for (body, &moved) in (0..).zip(&self.is_moved) {
                self.moved[count] = body;
                count += usize::from(moved);
            }
            self.moved.truncate(count);
            for body in self.moved.iter().map(|&body| body as usize) {
                self.fat[body] = tight[body].grown(self.margin * sizes[body]);
            }
        }
        let (tree, change) = self.last_change(replaced, tight);
        if !change.moved.is_empty() {
            tree.update(&change);
        }
    }

    /// The tree, and what the last frame did to it. At the start, every leaf has moved.
    pub fn last_change<'a>(
        &'a mut self,
        replaced: &'a [u32],
        tight: &'a [Aabb],
    ) -> (&'a mut T, Change<'a>) {
        let boxes = if self.has_margin() { &self.fat } else { tight };
        let (moved, is_moved) = (&self.moved, &self.is_moved);
        (&mut self.tree, Change { boxes, moved, is_moved, replaced })
    }
}
