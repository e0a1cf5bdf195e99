//! Animated masks that squash and stretch, beside the same masks at scale 1.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::graze::abi::{
    self, APART, AnimationApi, BodyOptions, EVENT_BEGIN, Event, GeometryApi, RelateApi,
    SHAPE_GEOMETRY, SHAPE_SCALED, Shape, WorldApi,
};
use crate::graze::masks::MaskMaker;
use crate::graze::shapes::Polygons;
use crate::graze::{Library, MissingExport, NAME};
use crate::harness::{Entrant, Failure, Finding, Harness, Outcome, Player, Schedule, Trial, timed};
use crate::scenes::crowd::Crowd;
use crate::scenes::{Form, Outline, Pose, Vec2, crowds, outlines};

const SIDE: usize = 64;
/// The crowd's outlines have a radius of up to 1.
const PIXELS_PER_UNIT: f32 = SIDE as f32 / 2.0;

pub fn events(harness: &Harness, name: &str, n: usize) -> Outcome {
    let (library, scene) = (harness.library, crowds::concave(n, outlines::star));
    Animator::new(library, &scene, false).map_err(Failure::NotMeasured)?;
    let entrant = |name, squashes| {
        let start = move |crowd: &Crowd, _: &_| Animator::new(library, crowd, squashes).ok();
        Entrant::new(name, &[], move |crowd, settings| {
            start(crowd, settings).expect("it loaded before")
        })
    };
    let schedule = Schedule { warm_up: 16, frames: 64, repetitions: 6, calls: 1, items: None };
    let (ours, peers) = (Ok(entrant(NAME, true)), vec![entrant("unscaled", false)]);
    harness.run(name, n, Trial { scene, schedule, ours, peers })
}

struct Animator {
    apis: (WorldApi, AnimationApi, GeometryApi, RelateApi),
    masks: Polygons,
    squashes: bool,
    frame: usize,
    world: u64,
    bodies: Vec<u64>,
    shapes: Vec<Shape>,
    events: Vec<Event>,
    /// The pairs that have begun and not ended, by their places in the crowd.
    open: BTreeSet<[usize; 2]>,
}

impl Animator {
    fn new(library: Library, crowd: &Crowd, squashes: bool) -> Result<Self, MissingExport> {
        let apis = (
            WorldApi::load(library)?,
            AnimationApi::load(library)?,
            GeometryApi::load(library)?,
            RelateApi::load(library)?,
        );
        let in_pixels =
            |outline: &Outline| outline.iter().map(|&at| at * PIXELS_PER_UNIT).collect();
        let outlines: Vec<Outline> = crowd.outlines.iter().map(in_pixels).collect();
        let mut this = Self {
            apis,
            masks: MaskMaker::load(library)?.draw(&outlines, SIDE),
            squashes,
            frame: 0,
            world: 0,
            bodies: vec![0; crowd.len()],
            shapes: Vec::new(),
            events: vec![Event::default(); 4 * crowd.len()],
            open: BTreeSet::new(),
        };
        this.animate(crowd);
        // SAFETY: the pointers come from references.
        unsafe {
            (apis.0.world_create)(&abi::options([0; 2]), &mut this.world).expect_ok();
            for (user, (shape, id)) in (0..).zip(this.shapes.iter().zip(&mut this.bodies)) {
                (apis.0.body_create)(this.world, shape, &BodyOptions::of_user(user), id)
                    .expect_ok();
            }
        }
        Ok(this)
    }

    /// Gives every sprite its next mask and scale.
    fn animate(&mut self, crowd: &Crowd) {
        self.frame += 1;
        self.shapes.clear();
        for (body, pose) in crowd.poses.iter().enumerate() {
            let outline = ((body + self.frame) % crowd.outlines.len()) as u32;
            let pose = Pose::new(pose.position * PIXELS_PER_UNIT, pose.angle);
            let shape = self.masks.shape(Form::Polygon { outline }, pose);
            // Short factors let a transformed copy have exactly the same points.
            let swell = ((body as f32 + 0.2 * self.frame as f32).sin() * 1024.0).round() / 4096.0;
            let scaled = Shape { kind: SHAPE_SCALED, a: 1.0 + Vec2::new(swell, -swell), ..shape };
            self.shapes.push(if self.squashes { scaled } else { shape });
        }
    }

    /// A copy of a sprite that has its scale built in. The caller destroys its geometry.
    fn copy_of(&self, shape: &Shape) -> Shape {
        let scale = if self.squashes { shape.a } else { Vec2::ONE };
        let (transform, mut geometry) = ([scale * Vec2::X, scale * Vec2::Y, Vec2::ZERO], 0);
        // SAFETY: the pointers come from references.
        unsafe { (self.apis.1.geometry_transform)(shape.geometry, &transform, &mut geometry) }
            .expect_ok();
        Shape { kind: SHAPE_GEOMETRY, a: Vec2::ZERO, geometry, ..*shape }
    }
}

impl Player<Crowd> for Animator {
    fn play(&mut self, crowd: &Crowd) -> Duration {
        self.animate(crowd);
        let (api, room, mut total) = (self.apis.1, self.events.len() as u32, 0);
        // SAFETY: the pointer and `room` describe one slice; the rest are references.
        let time = timed(|| unsafe {
            for (&body, shape) in self.bodies.iter().zip(&self.shapes) {
                (api.body_set_shape)(self.world, body, shape).expect_ok();
            }
            (api.world_events)(self.world, self.events.as_mut_ptr(), room, &mut total).expect_ok();
        });
        for event in &self.events[..total as usize] {
            let [a, b] = event.users.map(|user| user as usize);
            let (pair, began) = ([a.min(b), a.max(b)], event.kind == EVENT_BEGIN);
            assert!(if began { self.open.insert(pair) } else { self.open.remove(&pair) });
        }
        time
    }

    /// The two players have different answers, so each checks its own against transformed copies.
    fn findings(&self) -> Vec<Finding> {
        let copies: Vec<Shape> = self.shapes.iter().map(|shape| self.copy_of(shape)).collect();
        let meet = |&pair: &[usize; 2]| {
            let ([a, b], mut relation) = (pair.map(|body| &copies[body]), APART);
            if a.pose.position.distance(b.pose.position) < 2.0 * SIDE as f32 {
                // SAFETY: the pointers come from references.
                unsafe { (self.apis.3.relate)(a, b, &mut relation) }.expect_ok();
            }
            relation != APART
        };
        let all = (0..copies.len()).flat_map(|a| (a + 1..copies.len()).map(move |b| [a, b]));
        assert!(
            all.filter(meet).eq(self.open.iter().copied()),
            "the events differ from the copies"
        );
        drop(Polygons::adopt(self.apis.2, copies.iter().map(|copy| copy.geometry).collect()));
        Vec::new()
    }
}

impl Drop for Animator {
    fn drop(&mut self) {
        // SAFETY: the call takes no pointer.
        unsafe { (self.apis.0.world_destroy)(self.world) }.expect_ok();
    }
}
