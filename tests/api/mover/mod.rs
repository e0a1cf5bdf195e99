//! Move and slide. Y points down throughout.

mod exact_fits;
mod ground;
mod hulls;
mod levels;
mod memory;
mod one_way;
mod options;
mod platforms;
mod play;
mod recovery;
mod solids;
mod steps;
