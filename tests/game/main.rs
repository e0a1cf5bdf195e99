//! What a game needs on top of the queries: events, the mover, tile maps, sprites and rollback.
//!
//! If `GRAZE_CASES` names a folder of outside cases, its sprites and levels are tested as well.

#[path = "../common/mod.rs"]
pub mod common;

mod mover;

mod alike;
mod churn;
mod compounds;
mod events;
mod images;
mod masks;
mod rollback;
mod silhouettes;
#[cfg(feature = "capi")]
mod sprites_c_api;
mod strokes;
mod tiles;

use std::path::{Path, PathBuf};

/// The `game` folder of the outside cases, if there are any.
pub fn game_cases() -> Option<PathBuf> {
    let folder = Path::new(&std::env::var_os("GRAZE_CASES")?).join("game");
    assert!(folder.is_dir(), "GRAZE_CASES is set, but {} is no folder", folder.display());
    Some(folder)
}
