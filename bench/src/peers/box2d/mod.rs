//! Box2D 3's collision module. Its world and solver only record the piles.

pub mod calls;
pub mod duels;
pub mod fan;
mod pieces;
pub mod piles;
pub mod shapes;
pub mod solver;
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
