//! Writes the comparison's tables into `docs/methods.md`, and its plots beside it.

use std::error::Error;
use std::fs;
use std::path::Path;

use super::plot::plot;
use super::{GROUPS, Group, NAME};
use crate::publish::{machine, replace_between, with_commas};
use crate::results::{Results, duration};

/// One method's time at each size of one scene.
pub struct Curve {
    pub method: String,
    pub times: Vec<f64>,
}

pub fn publish(results: &Path, page: &Path) -> Result<(), Box<dyn Error>> {
    let (results, mut text) = (Results::load(&results.join(NAME))?, fs::read_to_string(page)?);
    for group in &GROUPS {
        let scenes = group.scenes.iter().map(|(scene, _)| curves(&results, group, scene));
        let scenes: Vec<_> =
            scenes.collect::<Option<_>>().ok_or("run `make bench ONLY=methods` first")?;
        let (file, [counted, timed]) = (format!("{NAME}-{}.svg", group.name), group.axes);
        fs::write(page.with_file_name(&file), plot(group, &scenes))?;
        let figures = format!(
            "![The time of {timed} under each method, by the number of {counted}]({file})\n\n{}\nMeasured on {}.\n",
            table(group, &scenes),
            machine()
        );
        let start = format!("<!-- {}: written by `make -C bench methods-docs` -->\n", group.name);
        text = replace_between(&text, &start, &figures)?;
    }
    Ok(fs::write(page, text)?)
}

fn curves(results: &Results, group: &Group, scene: &str) -> Option<Vec<Curve>> {
    let row = |&n: &usize| results.rows().find(|row| row[0].workload == scene && row[0].n == n);
    let rows: Vec<_> = group.sizes.iter().map(row).collect::<Option<_>>()?;
    let curve = |method: usize| Curve {
        method: rows[0][method].library.clone(),
        times: rows.iter().map(|row| row[method].mean_ns).collect(),
    };
    Some((0..rows[0].len()).map(curve).collect())
}

fn table(group: &Group, scenes: &[Vec<Curve>]) -> String {
    let sizes: Vec<_> = group.sizes.iter().map(|&n| with_commas(n)).collect();
    let mut table = format!("| Scene | Method | {} | Growth |\n|---|---|", sizes.join(" | "));
    table += &"--:|".repeat(sizes.len() + 1);
    for ((scene, _), curves) in group.scenes.iter().zip(scenes) {
        for (index, Curve { method, times }) in curves.iter().enumerate() {
            let cells = times.iter().enumerate().map(|(size, &time)| {
                let fastest = curves.iter().all(|other| other.times[size] >= time);
                if fastest { format!("**{}**", duration(time)) } else { duration(time) }
            });
            let tenfold = (1..times.len()).filter(|&i| group.sizes[i] == 10 * group.sizes[i - 1]);
            let growth = tenfold.map(|i| times[i] / times[i - 1]).fold(0.0, f64::max);
            let (scene, cells) = (if index == 0 { scene } else { "" }, Vec::from_iter(cells));
            table += &format!("\n| {scene} | {method} | {} | {growth:.1}× |", cells.join(" | "));
        }
    }
    table + "\n"
}
