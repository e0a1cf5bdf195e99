//! static_aabb2d_index's packed Hilbert tree, built anew whenever a leaf moves.

use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use super::{Change, MARGIN, Tree};
use crate::harness::{Knob, Settings};
use crate::scenes::Aabb;

const NODE_SIZE: Knob = Knob { name: "node-size", values: &["4", "8", "16"], first: "8" };

pub struct Packed {
    index: StaticAABB2DIndex<f32>,
    stack: Vec<usize>,
}

impl Tree for Packed {
    const NAME: &str = "static_aabb2d_index";
    const KNOBS: &[Knob] = &[MARGIN, NODE_SIZE];
    const PRESETS: &[&str] = &["margin=0"];

    fn build(boxes: &[Aabb], settings: &Settings) -> Self {
        Self { index: index(boxes, settings.number(&NODE_SIZE)), stack: Vec::new() }
    }

    fn update(&mut self, change: &Change) {
        self.index = index(change.boxes, self.index.node_size());
    }

    fn query(
        &mut self,
        queries: impl Iterator<Item = (u32, Aabb)>,
        mut visit: impl FnMut(u32, u32),
    ) {
        for (query, Aabb { min, max }) in queries {
            let visit = &mut |leaf: usize| visit(query, leaf as u32);
            self.index.visit_query_with_stack(min.x, min.y, max.x, max.y, visit, &mut self.stack);
        }
    }
}

fn index(boxes: &[Aabb], node_size: usize) -> StaticAABB2DIndex<f32> {
    let mut builder = StaticAABB2DIndexBuilder::new_with_node_size(boxes.len(), node_size);
    for Aabb { min, max } in boxes {
        builder.add(min.x, min.y, max.x, max.y);
    }
    builder.build().expect("every box was added")
}
