//! Records a pile with Box2D's own world, so that the poses owe nothing to graze2d's contacts.

use boxdd_sys::ffi::*;

use super::pieces::Primitive;
use super::{plain, vector};
use crate::scenes::Pose;
use crate::scenes::pile::{Ground, Layout, Pile};

const STEP: f32 = 1.0 / 60.0;
const SUBSTEPS: i32 = 8;
/// Stiffer than the default, under which the bottom of a tall pile sinks in by several slops.
const CONTACT_HERTZ: f32 = 60.0;

/// The pile's first poses after its lead-in, and those of so many more frames. Nothing sleeps.
pub fn record(layout: Layout, frames: usize) -> Pile {
    // SAFETY: the ids are live until the world is destroyed, and the pointers come from references.
    let recording = unsafe {
        // The walls of a large drum start with more pairs than Box2D expects, which it survives but logs.
        b2SetLogFcn(Some(stay_silent));
        let stiff = b2WorldDef { contactHertz: CONTACT_HERTZ, ..b2DefaultWorldDef() };
        let world = b2CreateWorld(&b2WorldDef { enableSleep: false, ..stiff });
        let ground = b2CreateBody(world, &b2DefaultBodyDef());
        Primitive::of_ground(&layout.ground).iter().for_each(|shape| attach(ground, shape));

        let mut bodies = Vec::new();
        for &(kind, pose) in &layout.bodies {
            let mut def = b2DefaultBodyDef();
            (def.rotation.s, def.rotation.c) = pose.angle.sin_cos();
            (def.position, def.enableContactRecycling) = (vector(pose.position), false);
            (def.type_, def.angularVelocity) = match layout.ground {
                Ground::Drum { spin, .. } if bodies.len() >= layout.loose() => {
                    (b2BodyType_b2_kinematicBody, spin)
                }
                _ => (b2BodyType_b2_dynamicBody, 0.0),
            };
            let body = b2CreateBody(world, &def);
            layout.kinds[kind].pieces.iter().for_each(|piece| attach(body, &Primitive::new(piece)));
            bodies.push(body);
        }

        let pose = |&body| {
            let at = b2Body_GetTransform(body);
            Pose::new(plain(at.p), at.q.s.atan2(at.q.c))
        };
        let mut recording = Vec::new();
        for frame in 0..=layout.lead_in + frames {
            b2World_Step(world, STEP, SUBSTEPS);
            if frame >= layout.lead_in {
                recording.push(bodies.iter().map(pose).collect());
            }
        }
        b2DestroyWorld(world);
        recording
    };
    Pile::new(layout, recording)
}

extern "C" fn stay_silent(_: *const std::ffi::c_char) {}

/// # Safety
/// The body is live.
unsafe fn attach(body: b2BodyId, shape: &Primitive) {
    // SAFETY: the caller vouches for the body, and the pointers come from references.
    unsafe {
        let def = &b2DefaultShapeDef();
        match shape {
            Primitive::Circle(circle) => b2CreateCircleShape(body, def, circle),
            Primitive::Capsule(capsule) => b2CreateCapsuleShape(body, def, capsule),
            Primitive::Polygon(polygon) => b2CreatePolygonShape(body, def, polygon),
            Primitive::Link(link) => b2CreateChainSegmentShape(body, def, link),
        };
    }
}
