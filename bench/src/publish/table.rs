//! The figures as Markdown.

use super::{Row, label};
use crate::results::{Standing, Timing, duration};

pub fn table(rows: &[Row]) -> String {
    let header = "| Row | graze2d | Worst frame | Bytes | Fastest peer | Its time | Its bytes | Ratio | Ratio to the grid | The peer's settings |\n\
                  |---|--:|--:|--:|---|--:|--:|--:|--:|---|\n";
    rows.iter().fold(header.to_owned(), |table, row| table + &line(row))
}

fn line(Row { label, ours, standing }: &Row) -> String {
    let Some(standing @ Standing { ours, rival, .. }) = standing else {
        let times = ours.map(|ours| [ours.mean_ns, ours.worst_ns].map(duration).join(" | "));
        let times = times.as_deref().unwrap_or("not measured |");
        return format!("| {label} | {times} | | | | | | | |\n");
    };
    let bytes = |timing: &Timing| {
        if timing.bytes > 0.0 { format!("{:.0}", timing.bytes) } else { String::new() }
    };
    let verdict = if standing.ratio() < 1.0 { " (slower)" } else { "" };
    let cells = [
        duration(ours.mean_ns),
        duration(ours.worst_ns),
        bytes(ours),
        rival.library.clone(),
        duration(rival.mean_ns),
        bytes(rival),
        format!("**{:.2}×**{verdict}", standing.ratio()),
        standing.ratio_to_grid().map_or(String::new(), |ratio| format!("{ratio:.2}×")),
        rival.settings.clone(),
    ];
    format!("| {label} | {} |\n", cells.join(" | "))
}

pub fn baseline_note(standing: &Standing) -> String {
    let Timing { workload, n, mean_ns, .. } = standing.ours;
    format!(
        "\nHeld to the baseline instruction set (SSE2 on x86-64) while the peers are not, graze2d takes {} on {}: {:.2}×.\n",
        duration(*mean_ns),
        label(workload, *n),
        standing.ratio()
    )
}
