//! A convex polygon, with its sides laid out for the vector kernels.

use glam::Vec2;

use super::Convex;
use crate::error::{Result, TryGrow};
use crate::math::aabb::Aabb;
use crate::math::tolerances::manifold::MAX_CORNERS_IN_LANES;

/// Eight sides. Side i runs from (x, y) for `length`, a quarter turn to the left of its outward unit
/// normal. Spare lanes repeat earlier sides.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Sides8 {
    pub x: [f32; 8],
    pub y: [f32; 8],
    pub normal_x: [f32; 8],
    pub normal_y: [f32; 8],
    /// The normal's product with any point of the side.
    pub offset: [f32; 8],
    pub length: [f32; 8],
}

impl Sides8 {
    fn of_corners(corners: &[Vec2], first: usize) -> Self {
        let mut sides = Self::default();
        for lane in 0..8 {
            let index = (first + lane) % corners.len();
            let (from, to) = (corners[index], corners[(index + 1) % corners.len()]);
            let along = to.as_dvec2() - from.as_dvec2();
            let normal = -along.perp() / along.length();
            (sides.x[lane], sides.y[lane]) = from.into();
            (sides.normal_x[lane], sides.normal_y[lane]) = normal.as_vec2().into();
            sides.offset[lane] = normal.dot(from.as_dvec2()) as f32;
            sides.length[lane] = along.length() as f32;
        }
        sides
    }

    #[inline(always)]
    pub fn of_segment(from: Vec2, to: Vec2) -> Self {
        let along = to.as_dvec2() - from.as_dvec2();
        let normal = (-along.perp() / along.length()).as_vec2();
        let offset = normal.dot(from);
        let alternate = |even: f32, odd: f32| [even, odd, even, odd, even, odd, even, odd];
        Self {
            x: alternate(from.x, to.x),
            y: alternate(from.y, to.y),
            normal_x: alternate(normal.x, -normal.x),
            normal_y: alternate(normal.y, -normal.y),
            offset: alternate(offset, -offset),
            length: [along.length() as f32; 8],
        }
    }

    #[inline(always)]
    pub fn of_box(Aabb { min, max }: Aabb) -> Self {
        let twice = |[a, b, c, d]: [f32; 4]| [a, b, c, d, a, b, c, d];
        let size = max - min;
        Self {
            x: twice([min.x, max.x, max.x, min.x]),
            y: twice([min.y, min.y, max.y, max.y]),
            normal_x: twice([0.0, 1.0, 0.0, -1.0]),
            normal_y: twice([-1.0, 0.0, 1.0, 0.0]),
            offset: twice([-min.y, max.x, max.y, -min.x]),
            length: twice([size.x, size.y, size.x, size.y]),
        }
    }
}

/// A strictly convex polygon.
#[derive(Debug)]
pub(crate) struct ConvexPolygon {
    corners: Vec<Vec2>,
    sides: Vec<Sides8>,
    parts: Vec<Option<u32>>,
    extent: f32,
}

impl ConvexPolygon {
    /// `corners` are three or more, and each turns left. `parts` has an entry for each side.
    pub fn new(corners: Vec<Vec2>, parts: Vec<Option<u32>>) -> Result<Self> {
        let in_lanes = if corners.len() <= MAX_CORNERS_IN_LANES { corners.len() } else { 0 };
        let sides = Vec::try_collect(
            (0..in_lanes).step_by(8).map(|first| Sides8::of_corners(&corners, first)),
        )?;
        let farthest = corners.iter().map(|corner| corner.as_dvec2().length()).fold(0.0, f64::max);
        Ok(Self { corners, sides, parts, extent: (farthest as f32).next_up() })
    }

    #[inline]
    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    /// Empty if there are too many for the kernels.
    #[inline]
    pub fn sides(&self) -> &[Sides8] {
        &self.sides
    }

    #[inline]
    pub fn extent(&self) -> f32 {
        self.extent
    }
}

impl<'h> Convex<'h> {
    /// The caller's number for the side from this corner to the next, unless it is several edges.
    #[inline(always)]
    pub(crate) fn part(&self, side: usize) -> Option<u32> {
        match self {
            Self::Point(_) | Self::Segment(..) => Some(0),
            Self::Box(_) => Some(side as u32),
            Self::Polygon(hull) => hull.parts[side],
        }
    }

    /// The sides in lanes, built in `spare` unless stored. A point and a large hull have none.
    #[inline(always)]
    pub(crate) fn sides<'s>(&self, spare: &'s mut Option<Sides8>) -> &'s [Sides8]
    where
        'h: 's,
    {
        match *self {
            Self::Point(_) => &[],
            Self::Segment(from, to) => {
                std::slice::from_ref(spare.insert(Sides8::of_segment(from, to)))
            }
            Self::Box(bounds) => std::slice::from_ref(spare.insert(Sides8::of_box(bounds))),
            Self::Polygon(hull) => hull.sides(),
        }
    }
}
