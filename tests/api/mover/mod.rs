//! Move and slide. Y points down throughout.

mod ground;
mod hulls;
mod levels;
mod memory;
mod platforms;
mod recovery;
