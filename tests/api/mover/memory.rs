//! A move from a free start allocates nothing, however many edges it passes.

use graze2d::{BodyOptions, Geometry, MoverOptions, MoverState, Pose, Shape, Tile, Vec2, World};

use crate::support::heap::CALLS;

#[test]
fn riding_and_climbing_over_fine_bumps_allocates_nothing() {
    let bump = Tile::solid(Shape::rectangle([0.0, 0.0], [0.125, 1.0]));
    let map = Geometry::tile_map(&[0; 4000], 4000, [0.25, 1.0], &[bump]).unwrap();
    let mut world = World::new().unwrap();
    let mut add = |shape| world.create_body(&shape, BodyOptions::default()).unwrap();
    let ground = add(Shape::geometry(&map));
    let hero = add(Shape::circle([0.0, -6.0], 6.0).at([9.0, -1.0]));
    let (mut options, mut state) = (MoverOptions::with_up(Vec2::NEG_Y), MoverState::default());
    options.step_height = 2.0;
    for frame in 0..200 {
        let before = CALLS.get();
        world.set_pose(ground, Pose::new([0.0, frame as f32 * -0.5], 0.0)).unwrap();
        let moved = world.move_body(hero, [3.0, 2.0], &options, &mut state).unwrap();
        assert!(
            moved.floor.is_some() && moved.position.x == 12.0 + 3.0 * frame as f32,
            "{moved:?}"
        );
        assert!(frame < 10 || CALLS.get() == before, "frame {frame} allocated");
    }
}
