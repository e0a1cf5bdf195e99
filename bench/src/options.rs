//! The command line. `bench/Makefile` fills it in.

use std::error::Error;
use std::path::PathBuf;

pub struct Options {
    /// The shared library to time.
    pub library: PathBuf,
    /// The folder of the result files.
    pub out: PathBuf,
    /// Rows to run, as `swarm` or `swarm:10000`; empty for all.
    pub only: Vec<String>,
    /// Libraries to run; empty for all.
    pub who: Vec<String>,
    /// Reuse the peers' best settings from an earlier run, or tune only the leader, and repeat less.
    pub quick: bool,
    /// Run nothing, and write the results at hand into this page.
    pub publish: Option<PathBuf>,
}

impl Options {
    pub fn from_arguments() -> Result<Self, Box<dyn Error>> {
        let mut arguments = pico_args::Arguments::from_env();
        let options = Self {
            library: arguments.value_from_str("--library")?,
            out: arguments.value_from_str("--out")?,
            only: list(arguments.opt_value_from_str("--only")?),
            who: list(arguments.opt_value_from_str("--who")?),
            publish: arguments.opt_value_from_str("--publish")?,
            quick: arguments.contains("--quick"),
        };
        match arguments.finish().first() {
            Some(unknown) => Err(format!("unknown argument {}", unknown.display()).into()),
            None => Ok(options),
        }
    }

    pub fn includes(&self, library: &str) -> bool {
        self.who.is_empty() || self.who.iter().any(|name| name == library)
    }
}

fn list(text: Option<String>) -> Vec<String> {
    text.iter().flat_map(|text| text.split_terminator(',')).map(str::to_owned).collect()
}
