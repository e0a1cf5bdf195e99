//! graze2d on fast bodies: new poses in, events out.

use std::time::Duration;

use super::abi::{AnimationApi, BODY_FAST, BodyOptions, EVENT_BEGIN, Event};
use super::world::{World, WorldMaker};
use super::{Library, MissingExport, NAME};
use crate::harness::{Entrant, Finding, Player, timed};
use crate::scenes::bullets::Bullets;

pub fn events(library: Library) -> Result<Entrant<Bullets>, MissingExport> {
    let (maker, api) = (WorldMaker::load(library)?, AnimationApi::load(library)?);
    Ok(Entrant::new(NAME, &[], move |scene: &Bullets, _| {
        let mut world = maker.empty(&scene.crowd);
        for body in 0..scene.crowd.len() {
            let (flags, layers) = if body < scene.enemies { (0, 1) } else { (BODY_FAST, 2) };
            let options =
                BodyOptions { flags, layers, ignore: layers, ..BodyOptions::of_user(body as u64) };
            world.create_with(&scene.crowd, body, &options);
        }
        Listener { api, world, events: vec![Event::default(); 2 * scene.crowd.len()], total: 0 }
    }))
}

struct Listener {
    api: AnimationApi,
    world: World,
    events: Vec<Event>,
    total: u32,
}

impl Player<Bullets> for Listener {
    fn play(&mut self, scene: &Bullets) -> Duration {
        let (events, room) = (self.events.as_mut_ptr(), self.events.len() as u32);
        timed(|| {
            self.world.follow(&scene.crowd);
            // SAFETY: the pointer and `room` describe one slice.
            unsafe { (self.api.world_events)(self.world.id, events, room, &mut self.total) }
                .expect_ok();
        })
    }

    fn findings(&self) -> Vec<Finding> {
        let begins =
            self.events[..self.total as usize].iter().filter(|event| event.kind == EVENT_BEGIN);
        begins.map(|event| Finding::yes(event.users.map(|user| user as u32))).collect()
    }
}
