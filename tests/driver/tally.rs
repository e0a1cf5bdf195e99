//! Counts the calls of each export in the header.

use std::collections::BTreeMap;
use std::fmt;

use graze2d::ffi::graze_status;

const HEADER: &str = include_str!("../../include/graze2d.h");

/// The exports that may allocate, but for the growth of the tables of ids. No other does so even
/// once, be the world warm or cold.
const ALLOCATING: &str = "
    polygon_create polyline_create tile_map_create tile_map_edit compound_create geometry_transform
    tile_map_create_layered ellipse_create mask_create silhouette_create silhouette_trace
    push_out signed_distance shape_enclose points_enclose points_hull shape_hull shape_area
    shape_centroid shape_inertia shape_is_convex shape_is_simple
    shape_combine shape_rings shape_islands
    relate_parts boxes_find_pairs segments_find_crossings
    world_create world_reserve world_clone world_restore world_pairs world_events world_contacts
    world_contacts_filtered world_pairs_within world_visible
    world_save world_load world_trim world_plan_pairs world_plan_contacts world_plan_events world_run_part
    body_create bodies_create body_set_flags world_move_shape body_move body_move_solid";

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    can_fail: bool,
    succeeded: u64,
    refused: u64,
    allocated: u64,
    faults: u64,
}

pub struct Tally(BTreeMap<&'static str, Counts>);

impl Tally {
    pub fn new() -> Self {
        let export = |line: &'static str| {
            let (result, name) = line.split_once('(')?.0.split_once("GRAZE_CALL ")?;
            Some((name, Counts { can_fail: result == "graze_status ", ..Counts::default() }))
        };
        Self(HEADER.lines().filter_map(export).collect())
    }

    pub fn count(&mut self, name: &str, status: graze_status, allocated: bool, fault: bool) {
        let counts = self.0.get_mut(name).unwrap_or_else(|| panic!("the header has no {name}"));
        counts.succeeded += u64::from(status >= 0);
        counts.refused += u64::from(status < 0);
        counts.allocated += u64::from(allocated);
        counts.faults += u64::from(fault);
        assert!(!allocated || may_allocate(name), "{name} has allocated");
    }

    fn sum(&self, field: impl Fn(&Counts) -> u64) -> u64 {
        self.0.values().map(field).sum()
    }

    pub fn calls(&self) -> u64 {
        self.sum(|counts| counts.succeeded + counts.refused)
    }

    /// What has yet to happen to an export.
    pub fn gaps(&self) -> Vec<String> {
        let gaps = self.0.iter().flat_map(|(name, counts)| {
            [
                // A Rust program keeps its allocator, so tests/c/guest has the call that succeeds.
                (counts.succeeded == 0 && *name != "graze_allocator_set", "succeeded"),
                (counts.can_fail && counts.refused == 0, "been refused"),
                (may_allocate(name) && counts.faults == 0, "been starved"),
            ]
            .map(|(missing, event)| missing.then(|| format!("{name} has never {event}")))
        });
        gaps.flatten().collect()
    }
}

fn may_allocate(name: &str) -> bool {
    ALLOCATING.split_ascii_whitespace().any(|listed| Some(listed) == name.strip_prefix("graze_"))
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |f: &mut fmt::Formatter<'_>, name: &str, cells: [&dyn fmt::Display; 4]| {
            writeln!(f, "{name:32}{:>11}{:>11}{:>11}{:>11}", cells[0], cells[1], cells[2], cells[3])
        };
        row(f, "", [&"succeeded", &"refused", &"allocated", &"faults"])?;
        for (name, Counts { succeeded, refused, allocated, faults, .. }) in &self.0 {
            row(f, name, [succeeded, refused, allocated, faults])?;
        }
        let (refused, faults) =
            (self.sum(|counts| counts.refused), self.sum(|counts| counts.faults));
        let (calls, exports) = (self.calls(), self.0.len());
        write!(
            f,
            "{calls} calls of {exports} exports, {refused} refused, {faults} failed allocations"
        )
    }
}
