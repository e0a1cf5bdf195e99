//! Outside polygons, sprites and levels, in the folder that `GRAZE_CASES` names.
//!
//! A test that reads them is marked `#[ignore = "needs GRAZE_CASES"]`, so that it shows as skipped.
//! The Makefile includes such tests when the variable is set.

use std::path::{Path, PathBuf};

/// A file or folder of the outside cases.
pub fn case_path(name: &str) -> PathBuf {
    let folder = std::env::var_os("GRAZE_CASES").expect("GRAZE_CASES names the outside cases");
    let path = Path::new(&folder).join(name);
    assert!(path.exists(), "GRAZE_CASES is set, but there is no {}", path.display());
    path
}
