//! broccoli's tree, built anew in every frame from the order that the last frame left.

use broccoli::aabb::pin::AabbPin;
use broccoli::axgeom::Rect;
use broccoli::build::{DefaultSorter, TreeEmbryo};
use broccoli::{TreeData, num_level};

use super::{Change, Tree};
use crate::harness::{Knob, Settings};
use crate::scenes::Aabb;

/// Levels on top of broccoli's own choice.
const EXTRA_LEVELS: Knob = Knob {
    name: "extra-levels",
    values: &["-4", "-2", "0", "1", "2", "3", "4", "5", "6"],
    first: "2",
};

type Leaf = (Rect<f32>, u32);

pub struct Broccoli {
    leaves: Vec<Leaf>,
    levels: usize,
    /// How `leaves` form a tree. A broccoli tree borrows them, so it cannot itself be kept.
    layout: Option<TreeData<f32>>,
}

impl Broccoli {
    fn sort(&mut self) -> broccoli::Tree<'_, Leaf> {
        let (mut embryo, root) = TreeEmbryo::with_num_level(&mut self.leaves, self.levels);
        embryo.recurse(root, &mut DefaultSorter);
        embryo.finish()
    }
}

impl Tree for Broccoli {
    const NAME: &str = "broccoli";
    const KNOBS: &[Knob] = &[EXTRA_LEVELS];
    const PRESETS: &[&str] = &["extra-levels=0"];

    fn build(boxes: &[Aabb], settings: &Settings) -> Self {
        let levels =
            num_level::default(boxes.len()).saturating_add_signed(settings.number(&EXTRA_LEVELS));
        Self {
            leaves: boxes.iter().map(rect).zip(0..).collect(),
            levels: levels.max(1),
            layout: None,
        }
    }

    fn update(&mut self, change: &Change) {
        self.layout = None;
        for (bounds, leaf) in &mut self.leaves {
            *bounds = rect(&change.boxes[*leaf as usize]);
        }
    }

    fn query(
        &mut self,
        queries: impl Iterator<Item = (u32, Aabb)>,
        mut visit: impl FnMut(u32, u32),
    ) {
        let layout = self.layout.take().unwrap_or_else(|| self.sort().get_tree_data());
        let mut tree = broccoli::Tree::from_tree_data(&mut self.leaves, &layout);
        for (query, bounds) in queries {
            tree.find_all_intersect_rect(AabbPin::new(&mut rect(&bounds)), |_, leaf| {
                visit(query, leaf.1)
            });
        }
        self.layout = Some(layout);
    }

    /// It has no margin, so every leaf has moved.
    fn moved_pairs(&mut self, _: &Change, mut visit: impl FnMut(u32, u32)) {
        self.sort().find_colliding_pairs(|a, b| visit(a.1, b.1));
    }
}

fn rect(Aabb { min, max }: &Aabb) -> Rect<f32> {
    broccoli::rect(min.x, max.x, min.y, max.y)
}
