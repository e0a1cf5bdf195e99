//! Concave polygons in Parry.

use parry2d::math::Pose;
use parry2d::shape::{Compound, Polyline, SharedShape, TriMesh};

use super::shapes::{self, Posed};
use crate::harness::{Knob, Settings};
use crate::scenes::crowd::Crowd;
use crate::scenes::{Aabb, Form, Vec2};

/// Parry has no concave polygon. These stand in for one.
pub const CONCAVE: Knob =
    Knob { name: "concave", values: &["polyline", "compound", "trimesh"], first: "compound" };

/// A crowd of nothing but polygons.
pub struct Bodies(Vec<(Pose, SharedShape)>);

impl Bodies {
    pub fn new(crowd: &Crowd, settings: &Settings) -> Self {
        let shapes: Vec<_> =
            crowd.outlines.iter().map(|outline| shape(outline, settings)).collect();
        let body = |form: &Form| match *form {
            Form::Polygon { outline } => (Pose::IDENTITY, shapes[outline as usize].clone()),
            _ => unreachable!("a concave crowd has only polygons"),
        };
        Self(crowd.forms.iter().map(body).collect())
    }

    pub fn place(&mut self, crowd: &Crowd, boxes: &mut [Aabb]) {
        for (((pose, shape), given), bounds) in self.0.iter_mut().zip(&crowd.poses).zip(boxes) {
            *pose = Pose::new(given.position, given.angle);
            let turned = shape.compute_aabb(pose);
            *bounds = Aabb { min: turned.mins, max: turned.maxs };
        }
    }

    pub fn meet(&self, pair: [u32; 2]) -> bool {
        let [a, b] = pair.map(|body| &self.0[body as usize]);
        meet((a.0, &*a.1), (b.0, &*b.1))
    }
}

pub(super) fn shape(outline: &[Vec2], settings: &Settings) -> SharedShape {
    let mesh = || TriMesh::from_polygon(outline.to_vec()).expect("the outline is simple");
    let count = outline.len() as u32;
    match settings.get(&CONCAVE) {
        "trimesh" => SharedShape::new(mesh()),
        "compound" => SharedShape::new(Compound::decompose_trimesh(&mesh()).expect("it has area")),
        _ => {
            let edges = (0..count).map(|i| [i, (i + 1) % count]).collect();
            SharedShape::new(Polyline::new(outline.to_vec(), Some(edges)))
        }
    }
}

pub(super) fn meet(a: Posed, b: Posed) -> bool {
    shapes::meet(a, b) || ring_holds(a, b) || ring_holds(b, a)
}

/// Whether a corner of one polyline lies inside another, which their edges do not tell.
fn ring_holds((outer_pose, outer): Posed, (inner_pose, inner): Posed) -> bool {
    let (Some(outer), Some(inner)) = (outer.as_polyline(), inner.as_polyline()) else {
        return false;
    };
    let corner = outer_pose.inverse_transform_point(inner_pose * inner.vertices()[0]);
    outer.local_aabb().contains_local_point(corner)
        && outer.project_local_point_assuming_solid_interior_ccw(corner).0.is_inside
}
