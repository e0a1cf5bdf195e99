//! Exact, fast 2D collision detection without physics.

mod broad;
mod error;
mod math;

pub use error::{Error, ErrorKind, Result};
pub use glam::Vec2;
