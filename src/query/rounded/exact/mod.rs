//! The exact form: a scan line through a shape, with an event wherever it enters or leaves an edge
//! or a capsule. `scan_line.rs` orders events, `chord.rs` finds those of one edge, and `scan.rs`
//! visits them all.

mod chord;
mod scan;
mod scan_line;

pub(crate) use scan::{scan, scan_line_near};
pub(crate) use scan_line::ScanLine;
