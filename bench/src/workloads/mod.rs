//! The table of workloads.

mod calls;
mod carve;
mod duels;
mod jobs;
mod piles;
mod rollback;
mod scaled_sprites;
mod threads;
mod views;
mod worlds;

use self::threads::Calls;
use crate::graze::mover::{self, Setup};
use crate::harness::{Harness, Outcome};
use crate::scenes::duels::Duels;
use crate::scenes::{crowds, outlines, piles as layouts};

type Run = fn(&Harness, &str, usize) -> Outcome;

pub struct Workload {
    pub name: &'static str,
    /// Bodies or polygon corners, with a row for each.
    sizes: &'static [usize],
    pub run: Run,
}

const fn workload(name: &'static str, sizes: &'static [usize], run: Run) -> Workload {
    Workload { name, sizes, run }
}

#[rustfmt::skip]
pub const WORKLOADS: &[Workload] = &[
    workload("shapes", &[100, 1000, 10_000, 100_000], |h, name, n| worlds::pairs(h, name, crowds::shapes(n))),
    workload("swarm", &[1000, 10_000, 100_000, 1_000_000], |h, name, n| worlds::pairs(h, name, crowds::swarm(n))),
    workload("triangles", &[10_000], |h, name, n| worlds::pairs(h, name, crowds::triangles(n))),
    workload("shapes-fast", &[10_000], |h, name, n| worlds::against_grid(h, name, crowds::hurried(crowds::shapes(n)))),
    workload("swarm-fast", &[10_000], |h, name, n| worlds::against_grid(h, name, crowds::hurried(crowds::swarm(n)))),
    workload("circles", &[10_000], |h, name, n| worlds::against_grid(h, name, crowds::even_circles(n, 0.5))),
    workload("circles-dense", &[10_000], |h, name, n| worlds::against_grid(h, name, crowds::even_circles(n, 1.0))),
    workload("bullets", &[20_000], worlds::bullets),
    workload("mixed", &[10_000], |h, name, n| worlds::pairs(h, name, crowds::mixed(n))),
    workload("clustered", &[10_000], |h, name, n| worlds::pairs(h, name, crowds::clustered(n))),
    workload("row", &[10_000], worlds::row),
    workload("teleport", &[10_000], |h, name, n| worlds::pairs(h, name, crowds::teleport(n))),
    workload("churn", &[10_000], |h, name, n| worlds::pairs(h, name, crowds::churn(n))),
    workload("level", &[10_000, 100_000], |h, name, n| worlds::pairs(h, name, crowds::level(n))),
    workload("jitter", &[10_000], |h, name, n| worlds::pairs(h, name, crowds::jitter(n))),
    workload("flush", &[10_000], |h, name, n| worlds::pairs(h, name, crowds::flush(n))),
    workload("diagonals", &[1000, 10_000], worlds::diagonals),
    workload("giant", &[10_000], |h, name, n| worlds::pairs(h, name, crowds::giant(n))),
    workload("outlier", &[10_000], |h, name, n| worlds::pairs(h, name, crowds::outlier(n))),
    workload("heap", &[1000, 10_000], |h, name, n| worlds::without_peers(h, name, crowds::heap(n))),
    workload("emptied", &[1000], |h, name, n| worlds::without_peers(h, name, crowds::emptied(n))),
    workload("spirals", &[1000], |h, name, n| worlds::few_frames(h, name, crowds::concave(n, outlines::spiral))),
    workload("combs", &[1000], |h, name, n| worlds::few_frames(h, name, crowds::concave(n, outlines::comb))),
    workload("pile-convex", &[2000], |h, name, n| piles::contacts(h, name, layouts::drum(n))),
    workload("pyramid", &[820], |h, name, n| piles::contacts(h, name, layouts::pyramid(n))),
    workload("pile-concave", &[300], |h, name, n| piles::contacts(h, name, layouts::on_terrain(n))),
    workload("pile-tiles", &[300], |h, name, n| piles::contacts(h, name, layouts::on_tiles(n))),
    workload("scaled-sprites", &[2000], scaled_sprites::events),
    workload("move-query", &[10_000], worlds::move_query),
    workload("spawn-query", &[10_000], worlds::spawn_query),
    workload("rays", &[10_000, 100_000], worlds::rays),
    workload("rays-mixed", &[10_000], calls::mixed_rays),
    workload("rays-level", &[3000], calls::level_rays),
    workload("visible", &[3000], views::visible),
    workload("threads-batch", &[10_000], |h, name, n| threads::rays(h, name, n, Calls::OneBatch)),
    workload("threads-single", &[10_000], |h, name, n| threads::rays(h, name, n, Calls::RayByRay)),
    workload("jobs-pairs", &[100_000], |h, name, n| jobs::pairs(h, name, crowds::shapes(n))),
    workload("jobs-contacts", &[10_000], |h, name, n| jobs::contacts(h, name, layouts::drum(n))),
    workload("restore", &[10_000], rollback::restore),
    workload("mover-box", &[100], |h, name, n| h.run(name, n, mover::trial(h.library, Setup::BoxOnMap, n))),
    workload("mover-capsule", &[100], |h, name, n| h.run(name, n, mover::trial(h.library, Setup::CapsuleOnMap, n))),
    workload("mover-bodies", &[100], |h, name, n| h.run(name, n, mover::trial(h.library, Setup::BoxOnBodies, n))),
    workload("carve", &[5000, 50_000], |h, name, n| carve::crater(h, name, n, 1)),
    workload("carve-1000th", &[5000], |h, name, n| carve::crater(h, name, n, 1000)),
    workload("create-8gon", &[1], calls::create),
    workload("relate-circle", &[1], |h, name, n| h.run(name, n, duels::relate(h, Duels::circles()))),
    workload("relate-box", &[1], |h, name, n| h.run(name, n, duels::relate(h, Duels::boxes()))),
    workload("relate-8gon", &[1], |h, name, n| h.run(name, n, duels::relate(h, Duels::octagons()))),
    workload("contact-box", &[1], |h, name, n| h.run(name, n, duels::contact(h, Duels::boxes()))),
    workload("contact-8gon", &[1], |h, name, n| h.run(name, n, duels::contact(h, Duels::octagons()))),
    workload("cast-8gon", &[1], |h, name, n| h.run(name, n, duels::cast(h, Duels::octagons()))),
    workload("concave", &[64, 1000], |h, name, n| h.run(name, n, duels::concave(h, outlines::star, n))),
    workload("concave-spiral", &[1000], |h, name, n| h.run(name, n, duels::concave(h, outlines::spiral, n))),
    workload("concave-comb", &[1000], |h, name, n| h.run(name, n, duels::concave(h, outlines::comb, n))),
    workload("masks", &[64], |h, name, n| h.run(name, n, duels::masks(h, n))),
    workload("point-in", &[1000], |h, name, n| h.run(name, n, duels::point_in(h, n))),
];

/// The rows that `patterns` name, as `swarm`, `swarm:10000` or `relate-*`; all if there are none.
pub fn select(patterns: &[String]) -> Result<Vec<(&'static Workload, usize)>, String> {
    let rows = || WORKLOADS.iter().flat_map(|w| w.sizes.iter().map(move |&n| (w, n)));
    let names = |pattern: &str, (workload, n): (&Workload, usize)| match pattern.strip_suffix('*') {
        Some(prefix) => workload.name.starts_with(prefix),
        None => pattern == workload.name || pattern == format!("{}:{n}", workload.name),
    };
    if let Some(unknown) = patterns.iter().find(|pattern| !rows().any(|row| names(pattern, row))) {
        let known: Vec<_> = rows().map(|(workload, n)| format!("{}:{n}", workload.name)).collect();
        return Err(format!("no row is called {unknown}; there are {}", known.join(", ")));
    }
    let wanted =
        |&row: &_| patterns.is_empty() || patterns.iter().any(|pattern| names(pattern, row));
    Ok(rows().filter(wanted).collect())
}
