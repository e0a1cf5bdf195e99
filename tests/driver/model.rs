//! What the library should hold, in plain lists. Every answer comes by brute force.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use graze2d::ffi::*;

use crate::oracle::relation;
use crate::steps::events::Ledger;
use crate::support::c_api::ok;

#[derive(Clone)]
pub struct Tiles {
    pub cells: Vec<u16>,
    pub columns: u32,
    pub palette_count: u16,
}

#[derive(Clone, Default)]
pub struct Traits {
    /// How many compounds are nested in it. A map or a mask counts as one.
    pub depth: u32,
    pub has_one_way_tiles: bool,
    pub tiles: Option<Tiles>,
}

/// What the ids of one geometry, and the bodies that use it, have in common.
pub struct Content {
    pub first_id: graze_geometry,
    /// A second copy, which lasts as long as the model needs it.
    pub replica: graze_geometry,
    pub traits: Traits,
}

impl Drop for Content {
    fn drop(&mut self) {
        ok(graze_geometry_destroy(self.replica));
    }
}

#[derive(Clone)]
pub struct Geometry {
    pub id: graze_geometry,
    pub content: Rc<Content>,
}

#[derive(Clone)]
pub struct Body {
    pub id: graze_body,
    /// Its geometry has the id that it was created with, which may have been destroyed since.
    pub given: graze_shape,
    pub geometry: Option<Rc<Content>>,
    pub options: graze_body_options,
}

/// Lists come in the order of this part of a body's id; see docs/architecture/world.md.
pub fn slot(body: graze_body) -> u32 {
    (body % (1 << 24)) as u32
}

impl Body {
    pub fn shape(&self) -> graze_shape {
        let geometry = self.geometry.as_ref().map_or(0, |content| content.replica);
        graze_shape { geometry, ..self.given }
    }

    pub fn layers(&self) -> u64 {
        self.options.layers.max(1)
    }

    pub fn has(&self, flag: u32) -> bool {
        self.options.flags & flag != 0
    }

    pub fn is_in(&self, group: u64) -> bool {
        group != 0 && self.options.group == group
    }

    pub fn admits(&self, other: &Self) -> bool {
        self.id != other.id
            && !other.is_in(self.options.group)
            && self.layers() & !other.options.ignore != 0
            && other.layers() & !self.options.ignore != 0
    }
}

#[derive(Clone, Default)]
pub struct World {
    pub id: graze_world,
    pub options: graze_world_options,
    /// The tag, or if the library picked that, the id of the world that it was picked for.
    pub family: u64,
    pub ledger: Ledger,
    pub mover_state: graze_mover_state,
    /// In the order of their slots.
    bodies: Vec<Body>,
    /// The relations of all pairs of slots that are not `changed`.
    meetings: BTreeMap<[u32; 2], u32>,
    changed: BTreeSet<u32>,
}

impl World {
    pub fn new(id: graze_world, options: graze_world_options) -> Self {
        let family = if options.tag == 0 { id } else { options.tag.into() };
        Self { id, options, family, ..Self::default() }
    }

    pub fn with_id(&self, id: graze_world) -> Self {
        let mut copy = self.clone();
        copy.id = id;
        copy
    }

    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    fn place(&self, wanted: u32) -> Result<usize, usize> {
        self.bodies.binary_search_by_key(&wanted, |body| slot(body.id))
    }

    pub fn get(&self, id: graze_body) -> Option<&Body> {
        Some(&self.bodies[self.place(slot(id)).ok()?]).filter(|body| body.id == id)
    }

    pub fn has(&self, id: graze_body) -> bool {
        self.get(id).is_some()
    }

    pub fn add(&mut self, body: Body) {
        self.changed.insert(slot(body.id));
        self.bodies.insert(self.place(slot(body.id)).expect_err("a slot has two bodies"), body);
    }

    pub fn remove(&mut self, id: graze_body) {
        self.changed.insert(slot(id));
        self.bodies.remove(self.place(slot(id)).unwrap());
    }

    pub fn change(&mut self, id: graze_body) -> &mut Body {
        self.changed.insert(slot(id));
        let place = self.place(slot(id)).unwrap();
        &mut self.bodies[place]
    }

    pub fn shown(&self, filter: graze_filter) -> impl Iterator<Item = &Body> {
        self.bodies.iter().filter(move |body| {
            !body.has(GRAZE_BODY_DISABLED)
                && body.id != filter.skip
                && !body.is_in(filter.skip_group)
                && body.layers() & !filter.ignore != 0
        })
    }

    pub fn pairs(&mut self) -> Vec<graze_pair> {
        let (changed, all) = (std::mem::take(&mut self.changed), graze_filter::default());
        let mut meetings = std::mem::take(&mut self.meetings);
        meetings.retain(|slots, _| !slots.iter().any(|slot| changed.contains(slot)));
        let shown = Vec::from_iter(
            self.shown(all).map(|body| (body, body.shape(), changed.contains(&slot(body.id)))),
        );
        let least = GRAZE_TOUCHING + u32::from(self.options.flags & GRAZE_WORLD_SKIP_TOUCHING != 0);
        for (a, shape_a, _) in shown.iter().filter(|(.., is_changed)| *is_changed) {
            for (b, shape_b, is_changed) in &shown {
                let [first, second] = [a.id, b.id].map(slot);
                if (!is_changed || first < second) && a.admits(b) {
                    let found = relation(shape_a, shape_b);
                    let slots = [first.min(second), first.max(second)];
                    meetings.extend((found >= least).then_some((slots, found)));
                }
            }
        }
        self.meetings = meetings;
        let pair = |(slots, &relation): (&[u32; 2], _)| {
            let [a, b] = slots.map(|slot| &self.bodies[self.place(slot).unwrap()]);
            let (user_a, user_b) = (a.options.user, b.options.user);
            graze_pair { a: a.id, b: b.id, user_a, user_b, relation, reserved: 0 }
        };
        self.meetings.iter().map(pair).collect()
    }
}
