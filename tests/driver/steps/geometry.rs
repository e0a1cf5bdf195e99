//! Polygons, polylines, ellipses, compounds and transformed copies.

use std::rc::Rc;

use graze2d::Vec2;
use graze2d::ffi::*;

use super::Steps;
use crate::model::{Content, Geometry, Traits};
use crate::session::Driver;
use crate::support::Form;
use crate::support::generate::{lattice_form, messy_form, pick, random_form, star};

pub const STEPS: Steps =
    &[(3, polygon), (1, polyline), (1, ellipse), (2, compound), (1, transform), (3, destroy)];

const MOST_GEOMETRIES: usize = 12;

impl Driver<'_> {
    pub fn keep(&mut self, [id, replica]: [graze_geometry; 2], traits: Traits) {
        self.keep_id(id, Rc::new(Content { first_id: id, replica, traits }));
    }

    pub fn keep_id(&mut self, id: graze_geometry, content: Rc<Content>) {
        assert!(self.geometry(id).is_none() && !self.dead_handles.contains(&id));
        self.geometries.push(Geometry { id, content });
        if self.geometries.len() > MOST_GEOMETRIES {
            destroy(self);
        }
    }

    pub fn depth(&self, shape: &graze_shape) -> u32 {
        self.geometry(shape.geometry).map_or(0, |geometry| geometry.content.traits.depth)
    }
}

/// The points, and the size of each ring.
fn rings(d: &mut Driver) -> (Vec<graze_vec2>, Vec<u32>) {
    let corners = 2 + d.size(10, 70) as usize;
    let rings =
        match pick(&mut d.rng, [lattice_form, messy_form, random_form].as_slice())(&mut d.rng) {
            Form::Polygon(rings) => rings,
            Form::Polyline(points) => vec![points, Vec::new()],
            Form::Point(point) => vec![vec![point]],
            Form::Segment(..) => vec![star(&mut d.rng, corners, 1.0, 3.0)],
            Form::Box(..) => vec![star(&mut d.rng, corners, 2.0, 2.0)],
        };
    let sizes = rings.iter().map(|ring| ring.len() as u32).collect();
    (rings.concat().into_iter().map(|point| d.rough_point(point * d.style.scale)).collect(), sizes)
}

fn polygon(d: &mut Driver) -> Option<()> {
    let (points, mut sizes) = rings(d);
    if d.spoils_argument() {
        sizes.extend(pick(&mut d.rng, &[&[1][..], &[u32::MAX, 1], &[1 << 31, 1 << 31]]));
    } else if sizes.len() == 1 && d.rng.bool() {
        sizes.clear();
    }
    let (method, volume) = (d.method(4), d.rng.u32(..3));
    let volume = if method >= GRAZE_POLYGON_ONE_VOLUME { volume } else { 0 };
    let options = d.sized(graze_polygon_options { method, volume, ..Default::default() });
    let count = if d.spoils_argument() { 0 } else { points.len() as u32 };
    let rings = (d.array(&sizes), sizes.len() as u32);
    let ids =
        create!(d, graze_polygon_create(d.packed(&points), count, rings.0, rings.1, options))?;
    d.keep(ids, Traits::default());
    Some(())
}

fn polyline(d: &mut Driver) -> Option<()> {
    let (points, _) = rings(d);
    let count = if d.spoils_argument() { 0 } else { points.len() as u32 };
    let ids = create!(d, graze_polyline_create(d.packed(&points), count))?;
    d.keep(ids, Traits::default());
    Some(())
}

fn ellipse(d: &mut Driver) -> Option<()> {
    let (a, b, tolerance) = (d.vector(2.0), d.vector(2.0), d.length().max(d.style.scale / 16.0));
    let ids = create!(d, graze_ellipse_create(d.input(a), d.input(b), d.length_value(tolerance)))?;
    d.keep(ids, Traits::default());
    Some(())
}

fn compound(d: &mut Driver) -> Option<()> {
    let most = d.size(4, 12) as usize;
    let mut children = d.several(most, |d| {
        let position = d.vector(2.0);
        graze_shape { pose: d.pose_at(position), ..d.shape() }
    });
    children.retain(|child| d.depth(child) <= d.style.is_intricate.into());
    let depth = 1 + children.iter().map(|child| d.depth(child)).max().unwrap_or(0);
    let (first, stride) = d.strided(&children);
    d.may_refuse(d.style.is_vast(), "result");
    let ids = create!(d, graze_compound_create(first, stride, children.len() as u32))?;
    d.keep(ids, Traits { depth, ..Traits::default() });
    Some(())
}

fn transform(d: &mut Driver) -> Option<()> {
    let Geometry { id, content } = d.rng.choice(&d.geometries)?.clone();
    let [x_axis, y_axis] = [(); 2].map(|()| {
        let axis = Vec2::new(d.factor(1.5), d.factor(1.5));
        d.rough_point(axis)
    });
    let transform = graze_transform { x_axis, y_axis, offset: d.vector(2.0) };
    d.may_refuse(d.style.is_vast(), "result");
    let ids = create!(d, graze_geometry_transform(d.handle(id), d.input(transform)))?;
    d.keep(ids, Traits { tiles: None, ..content.traits });
    Some(())
}

fn destroy(d: &mut Driver) -> Option<()> {
    let id = d.rng.choice(&d.geometries)?.id;
    call!(d, graze_geometry_destroy(d.handle(id)))?;
    d.geometries.retain(|geometry| geometry.id != id);
    d.dead_handles.push(id);
    Some(())
}
