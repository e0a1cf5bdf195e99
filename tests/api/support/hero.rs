//! A character for the mover, and worlds for it to move in. Y points down.

use graze2d::{
    BodyId, BodyOptions, Geometry, Moved, MoverOptions, MoverState, QueryFilter, Shape, Vec2, World,
};

pub const UP: Vec2 = Vec2::NEG_Y;

/// A box, a capsule and a circle, each 12 wide with its foot at the origin.
pub fn figures() -> [Shape<'static>; 3] {
    figures_of(1.0)
}

/// The same, where a pixel is `unit` long.
pub fn figures_of(unit: f32) -> [Shape<'static>; 3] {
    [
        Shape::rectangle([-6.0 * unit, -20.0 * unit], [6.0 * unit, 0.0]),
        Shape::capsule([0.0, -14.0 * unit], [0.0, -6.0 * unit], 6.0 * unit),
        Shape::circle([0.0, -6.0 * unit], 6.0 * unit),
    ]
}

pub fn add(world: &mut World, shape: &Shape<'_>, one_way: bool) -> BodyId {
    let mut options = BodyOptions::default();
    options.flags.one_way = one_way;
    world.create_body(shape, options).unwrap()
}

pub fn polygon(points: &[[f32; 2]]) -> Geometry {
    Geometry::polygon(&points.iter().copied().map(Vec2::from).collect::<Vec<_>>()).unwrap()
}

pub fn overlaps(world: &World, shape: &Shape<'_>) -> bool {
    let mut filter = QueryFilter::default();
    filter.skip_touching = true;
    world.query_shape_any(shape, filter).unwrap()
}

#[derive(Clone, Copy, Debug)]
pub struct Hero<'g> {
    pub shape: Shape<'g>,
    pub options: MoverOptions,
    pub state: MoverState,
}

impl<'g> Hero<'g> {
    pub fn new(shape: Shape<'g>, position: impl Into<Vec2>) -> Self {
        let (options, state) = (MoverOptions::with_up(UP), MoverState::default());
        Self { shape: shape.at(position), options, state }
    }

    pub fn position(&self) -> Vec2 {
        self.shape.pose.position
    }

    pub fn go(&mut self, world: &World, motion: impl Into<Vec2>) -> Moved {
        let moved = world.move_shape(&self.shape, motion, &self.options, &mut self.state).unwrap();
        self.shape = self.shape.at(moved.position);
        moved
    }

    /// Pushes on for a while, and then demands that more of the same changes no bit.
    #[track_caller]
    pub fn come_to_rest(&mut self, world: &World, motion: Vec2, frames: usize) -> Moved {
        for _ in 0..frames {
            self.go(world, motion);
        }
        let rest = self.go(world, motion);
        for _ in 0..4 {
            let moved = self.go(world, motion);
            assert_eq!(moved.position, rest.position, "{self:?} pushed by {motion}");
            assert_eq!(moved.floor.is_some(), rest.floor.is_some(), "{self:?} pushed by {motion}");
        }
        rest
    }
}
