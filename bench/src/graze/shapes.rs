//! A scene's forms as graze2d shapes.

use std::ptr::null;

use super::Methods;
use super::abi::{self, GeometryApi, SHAPE_BOX, SHAPE_CIRCLE, SHAPE_GEOMETRY, Shape};
use crate::scenes::{Form, Outline, Pose, Vec2};

/// A shape of a new polygon. No `sizes` mean one ring. The caller destroys its geometry.
pub fn polygon(api: GeometryApi, points: &[Vec2], sizes: &[u32]) -> Shape {
    let mut shape = Shape { kind: SHAPE_GEOMETRY, ..Shape::default() };
    let (count, rings) = (points.len() as u32, sizes.len() as u32);
    // SAFETY: each pointer and count describe one slice.
    unsafe {
        (api.polygon_create)(
            points.as_ptr(),
            count,
            sizes.as_ptr(),
            rings,
            null(),
            &mut shape.geometry,
        )
    }
    .expect_ok();
    shape
}

/// Owns a polygon for each of a scene's outlines.
pub struct Polygons {
    api: GeometryApi,
    geometries: Vec<u64>,
}

impl Polygons {
    pub fn new(api: GeometryApi, methods: Methods, outlines: &[Outline]) -> Self {
        let options = abi::options(methods.polygon);
        let create = |outline: &Outline| {
            let (points, count, mut geometry) = (outline.as_ptr(), outline.len() as u32, 0);
            // SAFETY: the pointer and count describe one slice.
            unsafe { (api.polygon_create)(points, count, null(), 0, &options, &mut geometry) }
                .expect_ok();
            geometry
        };
        Self { api, geometries: outlines.iter().map(create).collect() }
    }

    /// Takes over geometry that stands for the outlines.
    pub fn adopt(api: GeometryApi, geometries: Vec<u64>) -> Self {
        Self { api, geometries }
    }

    pub fn shape(&self, form: Form, pose: Pose) -> Shape {
        let blank = Shape { pose, ..Shape::default() };
        match form {
            Form::Circle { radius } => Shape { kind: SHAPE_CIRCLE, radius, ..blank },
            Form::Box { half } => Shape { kind: SHAPE_BOX, a: -half, b: half, ..blank },
            Form::Polygon { outline } => {
                Shape { kind: SHAPE_GEOMETRY, geometry: self.geometries[outline as usize], ..blank }
            }
        }
    }
}

impl Drop for Polygons {
    fn drop(&mut self) {
        for &geometry in &self.geometries {
            // SAFETY: the call takes no pointer.
            unsafe { (self.api.geometry_destroy)(geometry) }.expect_ok();
        }
    }
}
