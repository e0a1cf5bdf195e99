//! A small impulse solver on a world's contacts. It warm-starts by a point's id alone.

use std::collections::HashMap;

use graze2d::{BodyContact, BodyId, BodyOptions, Layers, Pose, Shape, Vec2, World};

const STEPS_PER_FRAME: usize = 4;
const STEP: f32 = 1.0 / 240.0;
const GRAVITY: f32 = 10.0;
/// The depth that the solver leaves alone, so that resting shapes do overlap.
pub const SLOP: f32 = 0.005;

/// A sunk contact is a stiff, damped spring: it undoes this share of its depth in a step,
const FIRMNESS: f32 = 0.07;
/// and gives up this share of its impulse in each pass.
const SOFTNESS: f32 = 0.03;

#[derive(Clone, Copy, Debug, Default)]
pub struct RigidBody {
    pub pose: Pose,
    pub velocity: Vec2,
    pub spin: f32,
    /// 1, or 0 for the ground. The inertia is that of a unit square.
    inverse_mass: f32,
}

/// Two bodies and an id.
type Key = ([usize; 2], u32);

struct Constraint {
    key: Key,
    depth: f32,
    /// The normal and the tangent.
    axes: [Vec2; 2],
    /// For each axis, the lever on each body.
    levers: [[f32; 2]; 2],
    impulses: [f32; 2],
}

pub struct Simulation {
    world: World,
    ids: Vec<BodyId>,
    /// The loose bodies, and then the ground's.
    pub bodies: Vec<RigidBody>,
    friction: f32,
    margin: f32,
    /// How many steps make do with one query of the contacts.
    pub steps_per_query: usize,
    constraints: Vec<Constraint>,
    /// In the latest frame.
    pub new_points: usize,
    pub deepest: f32,
}

impl Simulation {
    /// Several shapes of ground are marked as one.
    pub fn new(ground: &[Shape<'_>], friction: f32, margin: f32, loose: &[Shape<'_>]) -> Self {
        let (mut world, mut ids, mut bodies) = (World::new().unwrap(), Vec::new(), Vec::new());
        for (user, shape) in (0..).zip(loose.iter().chain(ground)) {
            let (mut options, is_loose) = (BodyOptions::with_user(user), ids.len() < loose.len());
            if !is_loose {
                options.layers = Layers { layers: 2, ignore: 2 };
                options.flags.ground = ground.len() > 1;
            }
            ids.push(world.create_body(shape, options).unwrap());
            let inverse_mass = f32::from(u8::from(is_loose));
            bodies.push(RigidBody { pose: shape.pose, inverse_mass, ..RigidBody::default() });
        }
        let (constraints, new_points, deepest) = Default::default();
        Self {
            world,
            ids,
            bodies,
            friction,
            margin,
            steps_per_query: 1,
            constraints,
            new_points,
            deepest,
        }
    }

    /// Advances a sixtieth of a second.
    pub fn frame(&mut self) {
        (self.new_points, self.deepest) = (0, 0.0);
        for step in 0..STEPS_PER_FRAME {
            if step % self.steps_per_query == 0 {
                self.constrain();
            }
            self.step();
        }
    }

    fn constrain(&mut self) {
        let poses = Vec::from_iter(self.bodies.iter().map(|body| body.pose));
        self.world.set_poses(&self.ids, &poses).unwrap();
        let known: HashMap<_, _> =
            self.constraints.drain(..).map(|old| (old.key, old.impulses)).collect();
        let add = |BodyContact { user_a, user_b, contact, .. }| {
            let (pair, axes) =
                ([user_a as usize, user_b as usize], [contact.normal, contact.normal.perp()]);
            for at in contact.points() {
                let (key, arms) = ((pair, at.id), pair.map(|body| at.point - poses[body].position));
                let mut siblings =
                    self.constraints.iter().rev().take_while(|other| other.key.0 == pair);
                assert!(siblings.all(|other| other.key != key), "an id comes twice: {contact:?}");
                self.new_points += usize::from(!known.contains_key(&key));
                self.deepest = self.deepest.max(at.depth);
                let levers = axes.map(|axis| arms.map(|arm| arm.perp_dot(axis)));
                let impulses = known.get(&key).copied().unwrap_or_default();
                self.constraints.push(Constraint { key, depth: at.depth, axes, levers, impulses });
            }
        };
        self.world.contacts(self.margin, add).unwrap();
    }

    fn step(&mut self) {
        for body in &mut self.bodies {
            body.velocity.y -= GRAVITY * STEP * body.inverse_mass;
        }
        for known in &self.constraints {
            (0..2).for_each(|axis| known.push(&mut self.bodies, axis, known.impulses[axis]));
        }
        self.solve(FIRMNESS);
        for body in &mut self.bodies {
            body.pose.position += body.velocity * STEP;
            body.pose.angle += body.spin * STEP;
        }
        for constraint in &mut self.constraints {
            constraint.depth -= constraint.parting_speed(&self.bodies, 0) * STEP;
        }
        // The speed that pushed bodies out must not stay in them, or a stack starts to sway.
        self.solve(0.0);
    }

    fn solve(&mut self, firmness: f32) {
        for _ in 0..2 {
            for constraint in &mut self.constraints {
                let excess = constraint.depth - SLOP;
                constraint.relax(
                    &mut self.bodies,
                    0,
                    excess.min(excess * firmness) / STEP,
                    [0.0, f32::MAX],
                );
                let grip = self.friction * constraint.impulses[0];
                constraint.relax(&mut self.bodies, 1, 0.0, [-grip, grip]);
            }
        }
    }
}

impl Constraint {
    #[inline(always)]
    fn push(&self, bodies: &mut [RigidBody], axis: usize, impulse: f32) {
        let mut push = |side: usize, impulse: f32| {
            let body = &mut bodies[self.key.0[side]];
            body.velocity += self.axes[axis] * (impulse * body.inverse_mass);
            body.spin += 6.0 * self.levers[axis][side] * impulse * body.inverse_mass;
        };
        push(0, -impulse);
        push(1, impulse);
    }

    #[inline(always)]
    fn parting_speed(&self, bodies: &[RigidBody], axis: usize) -> f32 {
        let (a, b, levers) = (&bodies[self.key.0[0]], &bodies[self.key.0[1]], self.levers[axis]);
        (b.velocity - a.velocity).dot(self.axes[axis]) + b.spin * levers[1] - a.spin * levers[0]
    }

    /// Brings the speed along an axis to `target`, as far as the summed impulse may stay within `limits`.
    #[inline(always)]
    fn relax(&mut self, bodies: &mut [RigidBody], axis: usize, target: f32, limits: [f32; 2]) {
        let give = |side: usize| {
            let lever = self.levers[axis][side];
            bodies[self.key.0[side]].inverse_mass * (1.0 + 6.0 * lever * lever)
        };
        let (before, kept) = (self.impulses[axis], if target > 0.0 { 1.0 - SOFTNESS } else { 1.0 });
        let wanted = before + (target - self.parting_speed(bodies, axis)) / (give(0) + give(1));
        self.impulses[axis] = (wanted * kept).clamp(limits[0], limits[1]);
        self.push(bodies, axis, self.impulses[axis] - before);
    }
}
