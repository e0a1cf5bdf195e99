//! Times the released graze2d library against its peers. `docs/performance.md` gives the method.

mod graze;
mod harness;
mod methods;
mod options;
mod peers;
mod publish;
mod results;
mod scenes;
mod workloads;

use std::error::Error;
use std::process::ExitCode;

use harness::{Failure, Harness};
use options::Options;
use results::Results;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode, Box<dyn Error>> {
    let options = Options::from_arguments()?;
    harness::heap::keep_freed_memory();
    if options.only.iter().any(|pattern| methods::owns(pattern)) {
        match &options.publish {
            Some(page) => methods::publish(&options.out, page)?,
            None => methods::run(&options)?,
        }
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(page) = &options.publish {
        return publish::publish(&options.out, page).map(|()| ExitCode::SUCCESS);
    }
    let rows = workloads::select(&options.only)?;
    let library = graze::Library::open(&options.library)?;
    let mut results = Results::load(&options.out)?;

    let mut exit = ExitCode::SUCCESS;
    for (workload, n) in rows {
        println!("{} {n}", workload.name);
        let harness = Harness { library, options: &options, earlier: &results };
        let timings = (workload.run)(&harness, workload.name, n).unwrap_or_else(|failure| {
            println!("  {failure}");
            if let Failure::Disagreement(_) = failure {
                exit = ExitCode::FAILURE;
            }
            Vec::new()
        });
        results::print(&timings);
        // A run without some of the libraries would flatter the ratios.
        if options.who.is_empty() {
            results.replace(workload.name, n, timings);
            results.save(&options.out)?;
        }
    }
    Ok(exit)
}
