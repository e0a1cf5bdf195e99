//! graze2d in the workloads that have a world.

use std::ptr::null;
use std::time::Duration;

use super::abi::{HIT, Hit, JobApi, Match, PACKED, Pair, QueryApi, RaysApi};
use super::jobs::timed_frame;
use super::world::{World, WorldMaker};
use super::{Library, MissingExport, NAME};
use crate::harness::{Entrant, Finding, Player, timed};
use crate::scenes::crowd::Crowd;
use crate::scenes::rays::Rays;
use crate::scenes::turns::Turns;

pub fn pairs(library: Library) -> Result<Entrant<Crowd>, MissingExport> {
    pairs_by(library, None)
}

/// With `jobs`, two threads share the work.
pub fn pairs_by(library: Library, jobs: Option<JobApi>) -> Result<Entrant<Crowd>, MissingExport> {
    let maker = WorldMaker::load(library)?;
    Ok(Entrant::new(NAME, &[], move |crowd: &Crowd, _| PairFinder {
        jobs,
        world: maker.filled(crowd),
        // A flush grid has the most, with four a body.
        pairs: vec![Pair::default(); 4 * crowd.len()],
        total: 0,
    }))
}

struct PairFinder {
    jobs: Option<JobApi>,
    world: World,
    pairs: Vec<Pair>,
    total: usize,
}

impl Player<Crowd> for PairFinder {
    fn play(&mut self, crowd: &Crowd) -> Duration {
        let id = self.world.id;
        timed_frame(self.jobs, id, |run_job| {
            self.world.follow(crowd);
            if let Some(api) = self.jobs {
                // SAFETY: the pointer comes from a reference.
                run_job(&|threads, parts| unsafe { (api.world_plan_pairs)(id, threads, parts) });
            }
            self.total = self.world.pairs(&mut self.pairs);
        })
    }

    fn findings(&self) -> Vec<Finding> {
        let users = self.pairs[..self.total].iter().map(|pair| pair.users.map(|user| user as u32));
        users.map(|[a, b]| Finding::yes([a.min(b), a.max(b)])).collect()
    }

    fn caller_bytes(&self) -> usize {
        self.world.caller_bytes() + size_of_val(&self.pairs[..])
    }
}

pub fn turns(library: Library) -> Result<Entrant<Turns>, MissingExport> {
    let (maker, api) = (WorldMaker::load(library)?, QueryApi::load(library)?);
    Ok(Entrant::new(NAME, &[], move |turns: &Turns, _| TurnTaker {
        api,
        world: if turns.spawning { maker.empty(&turns.crowd) } else { maker.filled(&turns.crowd) },
        seen: Vec::new(),
    }))
}

struct TurnTaker {
    api: QueryApi,
    world: World,
    seen: Vec<[u32; 2]>,
}

impl Player<Turns> for TurnTaker {
    fn play(&mut self, turns: &Turns) -> Duration {
        const CAPACITY: u32 = 64;
        let mut matches = [Match::default(); CAPACITY as usize];
        let query = self.api.world_query_box;
        self.seen.clear();
        timed(|| {
            for body in turns.bodies.clone() {
                if turns.spawning {
                    self.world.create(&turns.crowd, body);
                } else {
                    self.world.set_pose(&turns.crowd, body);
                }
                let (sight, out, mut total) = (turns.sight(body), matches.as_mut_ptr(), 0);
                // SAFETY: `out` has room for `CAPACITY` matches; the rest are references.
                unsafe {
                    query(self.world.id, &sight.min, &sight.max, null(), out, CAPACITY, &mut total)
                }
                .expect_ok();
                let found = &matches[..total as usize];
                self.seen.extend(found.iter().map(|found| [body as u32, found.user as u32]));
            }
        })
    }

    fn findings(&self) -> Vec<Finding> {
        self.seen.iter().copied().map(Finding::yes).collect()
    }

    fn caller_bytes(&self) -> usize {
        self.world.caller_bytes() + self.seen.capacity() * size_of::<[u32; 2]>()
    }
}

pub fn rays(library: Library) -> Result<Entrant<Rays>, MissingExport> {
    let (maker, api) = (WorldMaker::load(library)?, RaysApi::load(library)?);
    Ok(Entrant::new(NAME, &[], move |rays: &Rays, _| {
        RayCaster::new(api, maker.filled(&rays.crowd), rays)
    }))
}

pub struct RayCaster {
    api: RaysApi,
    world: World,
    hits: Vec<Hit>,
    length: f32,
}

impl RayCaster {
    pub fn new(api: RaysApi, world: World, rays: &Rays) -> Self {
        Self { api, world, hits: vec![Hit::default(); rays.origins.len()], length: rays.length() }
    }
}

impl Player<Rays> for RayCaster {
    fn play(&mut self, rays: &Rays) -> Duration {
        let (origins, motions) = (rays.origins.as_ptr(), rays.motions.as_ptr());
        let (count, hits) = (self.hits.len() as u32, self.hits.as_mut_ptr());
        let cast = self.api.world_cast_rays;
        timed(|| {
            self.world.follow(&rays.crowd);
            // SAFETY: the three arrays have `count` items.
            unsafe { cast(self.world.id, origins, PACKED, motions, PACKED, count, null(), hits) }
                .expect_ok();
        })
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(travels(&self.hits, self.length))
    }

    fn caller_bytes(&self) -> usize {
        self.world.caller_bytes() + size_of_val(&self.hits[..])
    }
}

/// How far each ray of this length got, if it hit.
pub fn travels(hits: &[Hit], length: f32) -> impl Iterator<Item = Option<f32>> + Clone {
    hits.iter().map(move |hit| (hit.flags & HIT != 0).then_some(hit.fraction * length))
}
