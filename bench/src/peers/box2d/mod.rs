//! Box2D 3's collision module, without its world and solver.

pub mod duels;
pub mod shapes;
mod tree;

use boxdd_sys::ffi::b2Vec2;
pub use tree::DynamicTree;

use crate::scenes::Vec2;

const NAME: &str = "box2d";

fn vector(Vec2 { x, y }: Vec2) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn plain(b2Vec2 { x, y }: b2Vec2) -> Vec2 {
    Vec2 { x, y }
}
