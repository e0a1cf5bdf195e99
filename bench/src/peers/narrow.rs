//! Bounding boxes and shape tests for the peers' trees. For each kind of pair, the tuner picks the
//! fastest test of any peer.

use super::box2d::shapes::{self as box2d, ROTATION, Rotation, Transform};
use super::parry::concave::{self, CONCAVE};
use super::parry::shapes as parry;
use crate::harness::{Knob, Settings};
use crate::scenes::crowd::Crowd;
use crate::scenes::{Aabb, Form, Vec2};

const TESTS: &[&str] = &["box2d-distance", "box2d-manifold", "parry"];
const BOXES: Knob = Knob { name: "boxes", values: TESTS, first: "parry" };
const POLYGONS: Knob = Knob { name: "polygons", values: TESTS, first: "box2d-manifold" };

pub fn knobs(crowd: &Crowd) -> &'static [Knob] {
    if crowd.is_upright_boxes() {
        &[]
    } else if crowd.is_convex() {
        &[BOXES, POLYGONS, ROTATION]
    } else {
        &[CONCAVE]
    }
}

#[derive(Clone, Copy)]
enum Test {
    Distance,
    Manifold,
    Parry,
}

impl Test {
    fn named(name: &str) -> Self {
        match name {
            "box2d-distance" => Self::Distance,
            "box2d-manifold" => Self::Manifold,
            _ => Self::Parry,
        }
    }
}

pub enum Narrow {
    /// Unturned boxes, by their half-extents. Their bounding boxes decide.
    Upright(Vec<Vec2>),
    Turned(Box<Turned>),
    Concave(concave::Bodies),
}

impl Narrow {
    pub fn new(crowd: &Crowd, settings: &Settings) -> Self {
        if crowd.is_upright_boxes() {
            return Self::Upright((0..crowd.len()).map(|body| crowd.half(body)).collect());
        }
        if !crowd.is_convex() {
            return Self::Concave(concave::Bodies::new(crowd, settings));
        }
        Self::Turned(Box::new(Turned {
            forms: crowd.forms.clone(),
            transforms: vec![box2d::IDENTITY; crowd.len()],
            box2d: box2d::Shapes::new(&crowd.forms, &crowd.outlines),
            parry: parry::ConvexPolygons::new(&crowd.outlines),
            rotation: Rotation::chosen(settings),
            boxes: Test::named(settings.get(&BOXES)),
            polygons: Test::named(settings.get(&POLYGONS)),
        }))
    }

    /// Of pairs whose boxes meet, moves those whose shapes do to the front, and counts them.
    pub fn keep_meeting(&self, pairs: &mut [[u32; 2]]) -> usize {
        match self {
            Self::Upright(_) => pairs.len(),
            Self::Turned(shapes) => keep(pairs, |pair| shapes.meet(pair)),
            Self::Concave(bodies) => keep(pairs, |pair| bodies.meet(pair)),
        }
    }

    /// Takes the poses of the first bodies, as many as `boxes` has room for, and bounds them.
    pub fn place(&mut self, crowd: &Crowd, boxes: &mut [Aabb]) {
        match self {
            Self::Upright(halves) => {
                for &body in &crowd.replaced {
                    halves[body as usize] = crowd.half(body as usize);
                }
                for ((bounds, pose), half) in boxes.iter_mut().zip(&crowd.poses).zip(halves) {
                    *bounds = Aabb::about(pose.position, *half);
                }
            }
            Self::Concave(bodies) => bodies.place(crowd, boxes),
            Self::Turned(turned) => {
                for (body, (bounds, &pose)) in boxes.iter_mut().zip(&crowd.poses).enumerate() {
                    let form = turned.forms[body];
                    turned.transforms[body] = turned.rotation.transform(form, pose);
                    *bounds = turned.box2d.bounds(form, turned.transforms[body]);
                }
            }
        }
    }
}

pub struct Turned {
    forms: Vec<Form>,
    transforms: Vec<Transform>,
    box2d: box2d::Shapes,
    parry: parry::ConvexPolygons,
    rotation: Rotation,
    boxes: Test,
    polygons: Test,
}

impl Turned {
    pub fn meet(&self, pair: [u32; 2]) -> bool {
        let bodies = pair.map(|body| body as usize);
        let forms = bodies.map(|body| self.forms[body]);
        let [a, b] = bodies.map(|body| self.transforms[body]);
        let test = match forms {
            [Form::Circle { .. }, _] | [_, Form::Circle { .. }] => Test::Manifold,
            [Form::Box { .. }, Form::Box { .. }] => self.boxes,
            _ => self.polygons,
        };
        match test {
            Test::Distance => self.box2d.meet(bodies, forms, [a, b]),
            Test::Manifold => self.box2d.depth(bodies, forms, [a, b]).is_some(),
            Test::Parry => {
                let Transform { p, q } = box2d::relative(a, b);
                self.parry.meet(forms, Vec2::new(p.x, p.y), Vec2::new(q.c, q.s))
            }
        }
    }
}

/// Moves the wanted pairs to the front, and counts them. A branch would often be mispredicted.
pub fn keep(pairs: &mut [[u32; 2]], wanted: impl Fn([u32; 2]) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..pairs.len() {
        let pair = pairs[index];
        pairs[kept] = pair;
        kept += usize::from(wanted(pair));
    }
    kept
}
