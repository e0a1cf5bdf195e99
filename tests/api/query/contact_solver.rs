//! A small impulse solver, to show that the contacts are what one needs.

use std::collections::HashMap;

use crate::support::generate::U;
use crate::support::{Form, Specimen};
use graze2d::{Vec2, contacts};

const STEPS_PER_FRAME: usize = 4;
const STEP: f32 = 1.0 / 240.0;
const GRAVITY: f32 = 10.0;
/// The depth that the solver leaves alone, so that resting shapes do overlap.
const SLOP: f32 = 0.005;

/// A sunk contact is a stiff, damped spring: it undoes this share of its depth in a step,
const FIRMNESS: f32 = 0.07;
/// and gives up this share of its impulse in each pass.
const SOFTNESS: f32 = 0.03;

struct Body {
    shape: Specimen,
    /// 1, or 0 for the ground.
    inverse_mass: f32,
    velocity: Vec2,
    spin: f32,
}

impl Body {
    fn new(shape: Specimen, velocity: Vec2) -> Self {
        Self { shape, inverse_mass: 1.0, velocity, spin: 0.0 }
    }

    /// That of a unit square.
    fn inverse_inertia(&self) -> f32 {
        6.0 * self.inverse_mass
    }

    fn position(&self) -> Vec2 {
        self.shape.pose.position
    }
}

/// Two bodies, two parts and an id.
type Key = ([usize; 2], [u32; 3]);

struct Constraint {
    key: Key,
    point: Vec2,
    /// The normal and the tangent.
    axes: [Vec2; 2],
    least_speed: f32,
    impulses: [f32; 2],
}

struct Scene {
    bodies: Vec<Body>,
    friction: f32,
    margin: f32,
    impulses: HashMap<Key, [f32; 2]>,
    /// In the latest frame.
    new_points: usize,
    deepest: f32,
}

impl Scene {
    fn new(
        ground: &Specimen,
        friction: f32,
        margin: f32,
        bodies: impl IntoIterator<Item = Body>,
    ) -> Self {
        let ground = Body { inverse_mass: 0.0, ..Body::new(ground.clone(), Vec2::ZERO) };
        let bodies = std::iter::once(ground).chain(bodies).collect();
        Self { bodies, friction, margin, impulses: HashMap::new(), new_points: 0, deepest: 0.0 }
    }

    fn constraints(&mut self) -> Vec<Constraint> {
        let mut list = Vec::new();

        for pair in (0..self.bodies.len()).flat_map(|b| (0..b).map(move |a| [a, b])) {
            let [a, b] = pair.map(|index| self.bodies[index].shape.shape());
            contacts(&a, &b, self.margin, |contact| {
                for at in contact.points() {
                    let key = (pair, [contact.part_a, contact.part_b, at.id]);
                    let known = self.impulses.get(&key).copied();
                    self.new_points += usize::from(known.is_none());
                    self.deepest = self.deepest.max(at.depth);
                    let excess = at.depth - SLOP;
                    list.push(Constraint {
                        key,
                        point: at.point,
                        axes: [contact.normal, contact.normal.perp()],
                        least_speed: excess.min(excess * FIRMNESS) / STEP,
                        impulses: known.unwrap_or_default(),
                    });
                }
            })
            .unwrap();
        }
        list
    }

    fn push(&mut self, constraint: &Constraint, impulse: Vec2) {
        for (index, impulse) in constraint.key.0.into_iter().zip([-impulse, impulse]) {
            let body = &mut self.bodies[index];
            body.velocity += impulse * body.inverse_mass;
            body.spin +=
                (constraint.point - body.position()).perp_dot(impulse) * body.inverse_inertia();
        }
    }

    fn relax(&mut self, constraint: &mut Constraint, axis: usize) {
        let direction = constraint.axes[axis];
        let [(speed_a, yield_a), (speed_b, yield_b)] = constraint.key.0.map(|index| {
            let body = &self.bodies[index];
            let lever = (constraint.point - body.position()).perp_dot(direction);
            (
                body.velocity.dot(direction) + body.spin * lever,
                body.inverse_mass + lever * lever * body.inverse_inertia(),
            )
        });
        let (grip, before) = (self.friction * constraint.impulses[0], constraint.impulses[axis]);
        let (target, least, most) =
            [(constraint.least_speed, 0.0, f32::MAX), (0.0, -grip, grip)][axis];
        let kept = if target > 0.0 { 1.0 - SOFTNESS } else { 1.0 };
        let after = ((before + (target - speed_b + speed_a) / (yield_a + yield_b)) * kept)
            .clamp(least, most);
        constraint.impulses[axis] = after;
        self.push(constraint, direction * (after - before));
    }

    fn frame(&mut self) {
        (self.new_points, self.deepest) = (0, 0.0);
        (0..STEPS_PER_FRAME).for_each(|_| self.step());
    }

    fn step(&mut self) {
        let mut constraints = self.constraints();
        for body in &mut self.bodies {
            body.velocity.y -= GRAVITY * STEP * body.inverse_mass;
        }
        for known in &constraints {
            self.push(known, known.axes[0] * known.impulses[0] + known.axes[1] * known.impulses[1]);
        }
        self.solve(&mut constraints);
        for body in &mut self.bodies {
            body.shape.pose.position += body.velocity * STEP;
            body.shape.pose.angle += body.spin * STEP;
        }
        // The speed that pushed bodies out must not stay in them, or a stack starts to sway.
        for constraint in &mut constraints {
            constraint.least_speed = constraint.least_speed.min(0.0);
        }
        self.solve(&mut constraints);
        self.impulses = constraints.iter().map(|known| (known.key, known.impulses)).collect();
    }

    fn solve(&mut self, constraints: &mut [Constraint]) {
        for _ in 0..2 {
            for constraint in constraints.iter_mut() {
                self.relax(constraint, 0);
                self.relax(constraint, 1);
            }
        }
    }
}

/// A box, a capsule, a circle and an arch, each 1 high about its origin.
fn riders() -> [Specimen; 4] {
    let arch = Form::polygon(&[U]).mapped(|point| 0.5 - point / 3.0);
    [
        Specimen::new(Form::Box(Vec2::splat(-0.5), Vec2::splat(0.5))),
        Specimen::new(Form::Segment(Vec2::X * -0.4, Vec2::X * 0.4)).rounded(0.5),
        Specimen::point([0.0; 2]).rounded(0.5),
        Specimen::new(arch),
    ]
}

/// A surface from left to right, as a polyline and as the top of a concave polygon.
fn grounds(top: impl Iterator<Item = Vec2>) -> [Specimen; 2] {
    let top: Vec<Vec2> = top.collect();
    let base = [top[top.len() - 1].with_y(-3.0), Vec2::Y * -2.0, top[0].with_y(-3.0)];
    [Form::Polygon(vec![[&top[..], &base].concat()]), Form::Polyline(top)].map(Specimen::new)
}

fn flat_grounds() -> [Specimen; 2] {
    grounds((-100..=100).map(|step| Vec2::X * (step as f32 * 0.17)))
}

#[test]
fn a_stack_stays_put_and_keeps_its_ids() {
    let [chest, .., arch] = riders();
    for (ground, shape, height) in
        flat_grounds().iter().flat_map(|ground| [(ground, &chest, 8), (ground, &arch, 3)])
    {
        let place = |level| Vec2::new(0.0, 0.5 + level as f32);
        let stack =
            (0..height).map(|level| Body::new(shape.at(place(level) + Vec2::X * 0.03), Vec2::ZERO));
        let mut scene = Scene::new(ground, 0.6, 0.02, stack);
        for frame in 0..240 {
            scene.frame();
            assert!(frame < 60 || scene.new_points == 0, "{frame} {shape:?}");
        }
        for (level, body) in scene.bodies[1..].iter().enumerate() {
            let want = place(level) + Vec2::new(0.03, -SLOP * (level + 1) as f32);
            assert!(body.position().abs_diff_eq(want, 0.01), "{level} {:?}", body.shape);
            assert!(body.velocity.length() < 2e-3, "{level} {} {shape:?}", body.velocity);
        }
    }
}

#[test]
fn shapes_slide_over_joints_without_snagging_or_sinking() {
    for (ground, margin) in flat_grounds().iter().flat_map(|ground| [(ground, 0.0), (ground, 0.1)])
    {
        for rider in riders() {
            let body = Body::new(rider.at([-5.0, 0.5 - SLOP]), Vec2::X * 5.0);
            let mut scene = Scene::new(ground, 0.0, margin, [body]);
            for _ in 0..120 {
                scene.frame();
                let body = &scene.bodies[1];
                assert!(
                    body.velocity.abs_diff_eq(Vec2::X * 5.0, 1e-3),
                    "{} {:?}",
                    body.velocity,
                    body.shape
                );
                assert!(
                    scene.deepest < 2.0 * SLOP && body.shape.pose.angle.abs() < 1e-3,
                    "{:?}",
                    body.shape
                );
            }
        }
    }
}

#[test]
fn shapes_glide_through_a_bowl_and_settle_in_it() {
    let arc = (-50..=50)
        .map(|step| Vec2::from_angle(step as f32 * 0.03).rotate(Vec2::Y * -5.0) + Vec2::Y * 5.0);
    for bowl in grounds(arc) {
        for rider in riders() {
            let mut scene =
                Scene::new(&bowl, 0.0, 0.2, [Body::new(rider.at([-2.5, 1.4]), Vec2::ZERO)]);
            scene.bodies[1].shape.pose.angle = -0.6;
            let farthest = (0..200).map(|_| {
                scene.frame();
                scene.bodies[1].position().x
            });
            let farthest = farthest.fold(0.0, f32::max);
            assert!(farthest > 2.2, "{farthest} {rider:?}");
        }
        let heap = (0..8).map(|index| {
            let at = [index as f32 * 0.8 - 3.0, 2.5 + (index % 2) as f32 * 1.6];
            Body::new(riders()[index / 2].at(at), Vec2::ZERO)
        });
        let mut scene = Scene::new(&bowl, 0.5, 0.2, heap);
        for _ in 0..600 {
            scene.frame();
            assert!(scene.deepest < 0.05, "{}", scene.deepest);
            // Nothing else would stop a ball from rolling.
            scene.bodies.iter_mut().for_each(|body| body.spin *= 0.97);
        }
        assert!(scene.deepest < 2.0 * SLOP, "{}", scene.deepest);
        for body in &scene.bodies[1..] {
            assert!(body.velocity.length() < 0.01, "{} {:?}", body.velocity, body.shape);
            assert!(body.position().distance(Vec2::Y * 5.0) < 4.52, "{:?}", body.shape);
        }
    }
}
