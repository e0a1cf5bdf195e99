//! The result files. `bench-details.tsv` has a line per library and row, and also remembers the
//! peers' best settings. `bench.tsv` is derived from it, with a line per peer and row.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{fs, io};

use crate::graze::NAME as OURS;
use crate::peers::grid::NAME as GRID;

const DETAILS: &str = "bench-details.tsv";

/// What one library did on one row.
#[derive(Clone)]
pub struct Timing {
    pub workload: String,
    pub n: usize,
    pub library: String,
    pub mean_ns: f64,
    pub worst_ns: f64,
    /// Heap bytes per body or vertex; 0 where that means nothing.
    pub bytes: f64,
    /// Pairs or hits in the last frame.
    pub findings: usize,
    pub settings: String,
}

impl Timing {
    fn parse(line: &str) -> Option<Self> {
        let mut fields = line.split('\t');
        Some(Self {
            workload: fields.next()?.to_owned(),
            n: fields.next()?.parse().ok()?,
            library: fields.next()?.to_owned(),
            mean_ns: fields.next()?.parse().ok()?,
            worst_ns: fields.next()?.parse().ok()?,
            bytes: fields.next()?.parse().ok()?,
            findings: fields.next()?.parse().ok()?,
            settings: fields.next()?.to_owned(),
        })
    }

    fn same_row(&self, other: &Self) -> bool {
        self.workload == other.workload && self.n == other.n
    }
}

/// Our timing on a row, beside the fastest library's, or the grid's if no library takes part.
pub struct Standing<'a> {
    pub ours: &'a Timing,
    pub rival: &'a Timing,
    pub grid: Option<&'a Timing>,
}

impl<'a> Standing<'a> {
    pub fn of(row: &'a [Timing]) -> Option<Self> {
        let grid = row.iter().find(|timing| timing.library == GRID);
        let peers = row.iter().filter(|timing| timing.library != OURS && timing.library != GRID);
        Some(Self {
            grid,
            ours: row.iter().find(|timing| timing.library == OURS)?,
            rival: peers.min_by(|a, b| a.mean_ns.total_cmp(&b.mean_ns)).or(grid)?,
        })
    }

    pub fn ratio(&self) -> f64 {
        self.rival.mean_ns / self.ours.mean_ns
    }

    pub fn ratio_to_grid(&self) -> Option<f64> {
        Some(self.grid?.mean_ns / self.ours.mean_ns)
    }
}

pub struct Results(Vec<Timing>);

impl Results {
    pub fn load(folder: &Path) -> Result<Self, Box<dyn Error>> {
        let path = folder.join(DETAILS);
        let text = match fs::read_to_string(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            text => text?,
        };
        let timings = text.lines().skip(1).map(Timing::parse).collect::<Option<_>>();
        Ok(Self(timings.ok_or(format!("{} is damaged: delete it", path.display()))?))
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Timing]> {
        self.0.chunk_by(Timing::same_row)
    }

    pub fn standing(&self, workload: &str, n: usize) -> Option<Standing<'_>> {
        Standing::of(self.rows().find(|row| row[0].workload == workload && row[0].n == n)?)
    }

    /// Also for a row in which no peer takes part.
    pub fn ours(&self, workload: &str, n: usize) -> Option<&Timing> {
        self.nearest(workload, n, OURS).filter(|timing| timing.n == n)
    }

    /// The library's timing on this row, or else on the workload's next smaller row.
    pub fn nearest(&self, workload: &str, n: usize, library: &str) -> Option<&Timing> {
        (self.0.iter())
            .filter(|timing| timing.workload == workload && timing.library == library)
            .filter(|timing| timing.n <= n)
            .max_by_key(|timing| timing.n)
    }

    /// Forgets the row, and any other that `timings` holds, before adding them.
    pub fn replace(&mut self, workload: &str, n: usize, timings: Vec<Timing>) {
        self.0.retain(|old| old.workload != workload || old.n != n);
        self.0.retain(|old| !timings.iter().any(|new| new.same_row(old)));
        self.0.extend(timings);
    }

    pub fn save(&self, folder: &Path) -> Result<(), Box<dyn Error>> {
        let mut details =
            String::from("workload\tn\tlibrary\tmean_ns\tworst_ns\tbytes\tfindings\tsettings\n");
        for Timing { workload, n, library, mean_ns, worst_ns, bytes, findings, settings } in &self.0
        {
            write!(details, "{workload}\t{n}\t{library}\t{mean_ns:.2}\t{worst_ns:.2}\t")?;
            writeln!(details, "{bytes:.1}\t{findings}\t{settings}")?;
        }

        let mut summary = String::from("workload\tn\tours_ns\tpeer\tpeer_ns\n");
        for row in self.rows() {
            let Some(Standing { ours, .. }) = Standing::of(row) else { continue };
            for peer in row.iter().filter(|timing| timing.library != OURS) {
                write!(summary, "{}\t{}\t{:.2}\t", ours.workload, ours.n, ours.mean_ns)?;
                writeln!(summary, "{}\t{:.2}", peer.library, peer.mean_ns)?;
            }
        }

        fs::create_dir_all(folder)?;
        fs::write(folder.join(DETAILS), details)?;
        Ok(fs::write(folder.join("bench.tsv"), summary)?)
    }
}

pub fn print(timings: &[Timing]) {
    for row in timings.chunk_by(Timing::same_row) {
        for Timing { library, mean_ns, worst_ns, bytes, findings, settings, .. } in row {
            let (mean, worst) = (duration(*mean_ns), duration(*worst_ns));
            print!("  {library:20}{mean:>9}  worst{worst:>9}{bytes:>6.0} B");
            println!("{findings:>8} found  {settings}");
        }
        if let Some(standing) = Standing::of(row) {
            let Timing { workload, library, .. } = standing.rival;
            let grid = standing.ratio_to_grid().filter(|_| library != GRID);
            let grid = grid.map_or(String::new(), |ratio| format!(", {ratio:.2}x {GRID}"));
            println!("  {workload}: {:.2}x {library}{grid}", standing.ratio());
        }
    }
}

/// A time to three digits, with its unit.
pub fn duration(ns: f64) -> String {
    let (value, unit) = match ns {
        ..1e3 => (ns, "ns"),
        ..1e6 => (ns / 1e3, "µs"),
        _ => (ns / 1e6, "ms"),
    };
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}
