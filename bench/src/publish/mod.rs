//! Writes a run's figures into `docs/performance.md`, and its chart beside it.

mod chart;
mod table;

use std::error::Error;
use std::fs;
use std::path::Path;

pub use chart::{svg, text};

use crate::results::{Results, Standing, Timing};
use crate::workloads;

const START: &str = "<!-- figures: written by `make -C bench docs` -->\n";
const END: &str = "<!-- end of figures -->";

/// `results` holds a run, and its subfolder `baseline` the rows that were repeated without AVX2.
pub fn publish(results: &Path, page: &Path) -> Result<(), Box<dyn Error>> {
    let (run, baseline) = (Results::load(results)?, Results::load(&results.join("baseline"))?);
    let rows: Vec<_> = (workloads::select(&[])?.into_iter())
        .map(|(workload, n)| Row {
            label: label(workload.name, n),
            ours: run.ours(workload.name, n),
            standing: run.standing(workload.name, n),
        })
        .collect();
    if rows.iter().all(|row| row.standing.is_none()) {
        return Err("there are no results: run `make bench` first".into());
    }

    let chart_path = page.with_extension("svg");
    let chart_name = chart_path.file_name().unwrap_or_default().display();

    let mut figures = format!("Measured on {}.\n\n", machine());
    figures += &format!(
        "![The fastest peer's time over graze2d's, for each row of the table]({chart_name})\n\n"
    );
    figures += &table::table(&rows);
    for standing in baseline.rows().filter_map(Standing::of) {
        figures += &table::baseline_note(&standing);
    }
    fs::write(&chart_path, chart::chart(&rows))?;
    Ok(fs::write(page, replace_between(&fs::read_to_string(page)?, START, &figures)?)?)
}

/// A page's text, with new `figures` between the comment `start` and the one that ends them.
pub fn replace_between(text: &str, start: &str, figures: &str) -> Result<String, Box<dyn Error>> {
    let (before, after) = (text.split_once(start))
        .and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)))
        .ok_or("the page has lost the comments around its figures")?;
    Ok([before, start, figures, END, after].concat())
}

struct Row<'a> {
    label: String,
    ours: Option<&'a Timing>,
    standing: Option<Standing<'a>>,
}

fn label(workload: &str, n: usize) -> String {
    match n {
        1 => workload.to_owned(),
        _ => format!("{workload} {}", with_commas(n)),
    }
}

pub fn with_commas(n: usize) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", with_commas(n / 1000), n % 1000) }
}

pub fn machine() -> String {
    let cpus = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let mut fields = cpus.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    let system = format!("{} {}", std::env::consts::ARCH, std::env::consts::OS);
    match ["model name", "cpu family", "model"].map(field) {
        [Some(name), Some(family), Some(model)] => {
            format!("one core: {name} (family {family}, model {model}), {system}")
        }
        _ => format!("one core, {system}"),
    }
}
