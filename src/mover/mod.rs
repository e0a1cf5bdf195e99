//! A kinematic character controller, by collide and slide: cast the shape along its motion, stop at
//! the first surface, turn the rest of the motion along that surface, and repeat. It knows the
//! world only through a view of it. Start reading at `move_shape.rs`.
//!
//! A move is not a chain of casts, each rounded to `f32`: that stalls on slopes and catches on
//! seams. The whole path is followed in `f64` among the nearby edges, and may graze them by a skin
//! of a few float spacings. Only its end is rounded, to a position that is exactly free.

mod attempts;
mod context;
mod corner_correction;
mod depenetration;
mod ground;
mod minkowski_obstacle;
mod move_shape;
mod mover_shape;
mod notes;
mod obstacle_cache;
mod one_way;
mod options;
mod outcome;
mod platforms;
mod pose_change;
mod settle;
mod shape_cast;
mod shove;
mod slide;
mod slide_move;
mod solid;
mod state;
mod steps;
mod tight_fit;
mod whole_pixels;

pub use options::{MoverOptions, SurfaceKind};
pub use outcome::{Moved, Surface};
pub use solid::Passenger;
pub use state::{MoverState, Platform};

#[cfg(doctest)]
#[doc = include_str!("../../docs/mover.md")]
struct Manual;
