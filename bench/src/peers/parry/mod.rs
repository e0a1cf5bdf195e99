//! Parry, the collision library under Rapier. Its vector is the scenes' own.

pub mod concave;
pub mod duels;
pub mod rays;
pub mod shapes;
mod tree;

pub use tree::BoundingTree;

const NAME: &str = "parry";
