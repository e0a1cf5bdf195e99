//! Whole-number compounds, tile maps and masks that remember each of their parts.

use std::fmt;

use fastrand::Rng;
use graze2d::{Geometry, Shape, Sprite, Tile, Transform, Vec2};

use super::generate::{lattice_shape, pick};
use super::specimen::{rectangle, ring};
use super::{Form, Specimen};

pub struct Assembly {
    pub geometry: Geometry,
    /// Each part's number, and the part alone in the geometry's coordinates.
    pub parts: Vec<(u32, Specimen)>,
}

impl Assembly {
    /// Any of the kinds, or a skewed copy of a map or a mask.
    pub fn random(rng: &mut Rng) -> Self {
        match rng.u32(..6) {
            0 | 1 => Self::compound(rng),
            2 => Self::tile_map(rng),
            3 => Self::mask(rng),
            4 => Self::tile_map(rng).skewed(),
            _ => Self::mask(rng).skewed(),
        }
    }

    /// Children that overlap and share corners, some of them rounded.
    pub fn compound(rng: &mut Rng) -> Self {
        let children = Vec::from_iter((0..rng.u32(2..5)).map(|_| lattice_shape(rng, Vec2::ZERO)));
        let shapes = Vec::from_iter(children.iter().map(Specimen::shape));
        Self {
            geometry: Geometry::compound(&shapes).unwrap(),
            parts: (0..).zip(children).collect(),
        }
    }

    /// Full tiles and the four slopes, each 2 wide.
    pub fn tile_map(rng: &mut Rng) -> Self {
        let square = [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]].map(Vec2::from);
        let without = |gone| ring((0..4).filter(|&i| i != gone).map(|i| square[i]).collect());
        let kinds = Vec::from_iter((0..5).map(without));
        let solids = kinds.iter().map(|kind| Tile::solid(kind.shape()));
        let palette = Vec::from_iter(solids.chain([Tile::default()]));
        let cells = Vec::from_iter((0..12).map(|_| pick(rng, &[0, 1, 2, 3, 4, 4, 4, 4, 5, 5, 5])));
        let part = |(cell, &kind): (u32, &u16)| {
            let corner = Vec2::new((cell % 4) as f32, (cell / 4) as f32) * 2.0;
            Some((
                cell,
                Specimen::new(kinds.get(usize::from(kind))?.form().mapped(|at| at + corner)),
            ))
        };
        Self {
            geometry: Geometry::tile_map(&cells, 4, [2.0; 2], &palette).unwrap(),
            parts: (0..).zip(&cells).filter_map(part).collect(),
        }
    }

    pub fn mask(rng: &mut Rng) -> Self {
        let pixels = Vec::from_iter((0..30).map(|_| pick(rng, &[0, 255, 255, 255])));
        let mut sprite = Sprite::alpha(&pixels, 6, 5).about([2.0, 1.0]);
        (sprite.flip_x, sprite.flip_y) = (rng.bool(), rng.bool());
        let part = |pixel: u32| {
            let x = if sprite.flip_x { 5 - pixel % 6 } else { pixel % 6 } as f32 - 2.0;
            let y = if sprite.flip_y { 4 - pixel / 6 } else { pixel / 6 } as f32 - 1.0;
            (pixel, rectangle([x, y], [x + 1.0, y + 1.0]))
        };
        let parts = (0..30).filter(|&pixel| pixels[pixel as usize] > 0).map(part).collect();
        Self { geometry: Geometry::mask(&sprite).unwrap(), parts }
    }

    /// A mirrored, sheared and shifted copy, if the parts are unposed polygons and boxes.
    fn skewed(self) -> Self {
        let (x_axis, y_axis, offset) = (Vec2::NEG_X, Vec2::ONE, Vec2::new(1.0, -2.0));
        let skew = |(number, part): (u32, Specimen)| {
            let form = match *part.form() {
                Form::Box(a, b) => Form::Polygon(vec![vec![a, a.with_x(b.x), b, a.with_y(b.y)]]),
                ref form => form.clone(),
            };
            (number, Specimen::new(form.mapped(|at| x_axis * at.x + y_axis * at.y + offset)))
        };
        Self {
            geometry: self.geometry.transformed(&Transform { x_axis, y_axis, offset }).unwrap(),
            parts: self.parts.into_iter().map(skew).collect(),
        }
    }

    pub fn shape(&self) -> Shape<'_> {
        Shape::geometry(&self.geometry)
    }

    /// Whether the part of this number holds a point, when the geometry is `placed` so.
    pub fn part_holds(&self, placed: &Shape<'_>, number: u32, point: Vec2) -> bool {
        let turn = graze2d::rotation(placed.pose.angle).unwrap();
        let local = turn.with_y(-turn.y).rotate(point - placed.pose.position);
        let local = Shape::point(if placed.pose.mirror { local.with_x(-local.x) } else { local });
        self.parts.iter().filter(|part| part.0 == number).any(|(_, part)| {
            graze2d::within_distance(&part.shape(), &local, placed.radius + 1e-4).unwrap()
        })
    }
}

impl fmt::Debug for Assembly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.fmt(f)
    }
}
