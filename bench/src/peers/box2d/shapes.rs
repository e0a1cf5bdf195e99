//! Box2D's convex shapes and the tests between two of them.

use std::ptr::null_mut;

pub use boxdd_sys::ffi::b2Transform as Transform;
use boxdd_sys::ffi::*;

use super::{plain, vector};
use crate::harness::{Knob, Settings};
use crate::scenes::{Aabb, Form, Outline, Pose, Vec2};

/// Whose sine and cosine: Box2D's approximation, or the C library's.
pub const ROTATION: Knob = Knob { name: "rotation", values: &["box2d", "libm"], first: "libm" };

const ORIGIN: b2Vec2 = b2Vec2 { x: 0.0, y: 0.0 };
pub const IDENTITY: Transform = Transform { p: ORIGIN, q: b2Rot { c: 1.0, s: 0.0 } };

#[derive(Clone, Copy)]
pub enum Rotation {
    Box2d,
    Libm,
}

impl Rotation {
    pub fn chosen(settings: &Settings) -> Self {
        if settings.get(&ROTATION) == "box2d" { Self::Box2d } else { Self::Libm }
    }

    pub fn transform(self, form: Form, pose: Pose) -> Transform {
        self.place(pose, !matches!(form, Form::Circle { .. }))
    }

    /// Spares the sine and cosine of a shape that looks the same at every angle.
    pub fn place(self, pose: Pose, turns: bool) -> Transform {
        let (s, c) = match (turns, self) {
            (false, _) => (0.0, 1.0),
            (_, Self::Libm) => pose.angle.sin_cos(),
            (_, Self::Box2d) => {
                // SAFETY: the call has no preconditions.
                let b2CosSin { cosine, sine } = unsafe { b2ComputeCosSin(pose.angle) };
                (sine, cosine)
            }
        };
        Transform { p: vector(pose.position), q: b2Rot { c, s } }
    }
}

/// `b` as seen from `a`, like the header's inline `b2InvMulTransforms`.
pub fn relative(a: Transform, b: Transform) -> Transform {
    let Vec2 { x: c, y: s } = unturn(a, Vec2::new(b.q.c, b.q.s));
    Transform { p: vector(unturn(a, plain(b.p) - plain(a.p))), q: b2Rot { c, s } }
}

fn unturn(frame: Transform, vector: Vec2) -> Vec2 {
    Vec2::new(frame.q.c, -frame.q.s).rotate(vector)
}

/// The polygons of a list of forms. The tests take two forms, and their places in that list.
pub struct Shapes {
    /// One for each outline, then one for each box.
    polygons: Vec<b2Polygon>,
    polygon_of_form: Vec<u32>,
}

impl Shapes {
    pub fn new(forms: &[Form], outlines: &[Outline]) -> Self {
        let mut polygons: Vec<_> = outlines.iter().map(|outline| hull(outline)).collect();
        let polygon_of_form = forms.iter().map(|form| match *form {
            Form::Circle { .. } => u32::MAX,
            Form::Polygon { outline } => outline,
            Form::Box { half } => {
                // SAFETY: the call has no preconditions.
                polygons.push(unsafe { b2MakeBox(half.x, half.y) });
                polygons.len() as u32 - 1
            }
        });
        Self { polygon_of_form: polygon_of_form.collect(), polygons }
    }

    /// Box2D would bound a box by its four corners; the closed form is faster.
    pub fn bounds(&self, form: Form, at: Transform) -> Aabb {
        match form {
            Form::Circle { radius } => Aabb::about(plain(at.p), Vec2::splat(radius)),
            Form::Box { half } => {
                let (c, s) = (at.q.c.abs(), at.q.s.abs());
                Aabb::about(
                    plain(at.p),
                    Vec2::new(c * half.x + s * half.y, s * half.x + c * half.y),
                )
            }
            Form::Polygon { outline } => {
                // SAFETY: the pointer comes from a reference.
                let bounds = unsafe { b2ComputePolygonAABB(&self.polygons[outline as usize], at) };
                Aabb { min: plain(bounds.lowerBound), max: plain(bounds.upperBound) }
            }
        }
    }

    /// By `b2ShapeDistance`, which takes any two shapes.
    pub fn meet(&self, places: [usize; 2], forms: [Form; 2], [a, b]: [Transform; 2]) -> bool {
        let input = b2DistanceInput {
            proxyA: self.proxy(places[0], forms[0]),
            proxyB: self.proxy(places[1], forms[1]),
            transform: relative(a, b),
            useRadii: true,
        };
        let mut cache = b2SimplexCache { count: 0, indexA: [0; 3], indexB: [0; 3] };
        // SAFETY: the pointers come from references, and the debug output may be null.
        unsafe { b2ShapeDistance(&input, &mut cache, null_mut(), 0) }.distance <= f32::EPSILON
    }

    /// The depth of the manifold's deepest point. Speculative points do not count.
    pub fn depth(
        &self,
        places: [usize; 2],
        forms: [Form; 2],
        [a, b]: [Transform; 2],
    ) -> Option<f32> {
        let circle = |radius| b2Circle { center: ORIGIN, radius };
        let polygon = |side: usize| self.polygon(places[side]);
        // SAFETY: the pointers come from references.
        let manifold = unsafe {
            match forms {
                [Form::Circle { radius }, Form::Circle { radius: other }] => {
                    b2CollideCircles(&circle(radius), &circle(other), relative(a, b))
                }
                [_, Form::Circle { radius }] => {
                    b2CollidePolygonAndCircle(polygon(0), &circle(radius), relative(a, b))
                }
                [Form::Circle { radius }, _] => {
                    b2CollidePolygonAndCircle(polygon(1), &circle(radius), relative(b, a))
                }
                _ => b2CollidePolygons(polygon(0), polygon(1), relative(a, b)),
            }
        };
        let depth = |i: usize| {
            if i < manifold.pointCount as usize { -manifold.points[i].separation } else { -1.0 }
        };
        Some(depth(0).max(depth(1))).filter(|&depth| depth >= 0.0)
    }

    /// The fraction of `motion` at which the first shape hits the second.
    pub fn cast(
        &self,
        places: [usize; 2],
        forms: [Form; 2],
        [mover, target]: [Transform; 2],
        motion: Vec2,
    ) -> Option<f32> {
        let input = b2ShapeCastPairInput {
            proxyA: self.proxy(places[1], forms[1]),
            proxyB: self.proxy(places[0], forms[0]),
            transform: relative(target, mover),
            translationB: vector(unturn(target, motion)),
            maxFraction: 1.0,
            canEncroach: false,
        };
        // SAFETY: the pointer comes from a reference.
        let output = unsafe { b2ShapeCast(&input) };
        output.hit.then_some(output.fraction)
    }

    pub(super) fn polygon(&self, place: usize) -> &b2Polygon {
        &self.polygons[self.polygon_of_form[place] as usize]
    }

    fn proxy(&self, place: usize, form: Form) -> b2ShapeProxy {
        if let Form::Circle { radius } = form {
            return b2ShapeProxy { points: [ORIGIN; 8], count: 1, radius };
        }
        let polygon = self.polygon(place);
        b2ShapeProxy { points: polygon.vertices, count: polygon.count, radius: 0.0 }
    }
}

/// `b2ComputeHull` would drop corners that are nearly in line, and these are convex as they are.
pub fn hull(outline: &[Vec2]) -> b2Polygon {
    let mut hull = b2Hull { points: [ORIGIN; 8], count: outline.len() as i32 };
    for (point, &corner) in hull.points[..outline.len()].iter_mut().zip(outline) {
        *point = vector(corner);
    }
    // SAFETY: the pointer comes from a reference, and the count fits the array.
    unsafe { b2MakePolygon(&hull, 0.0) }
}
