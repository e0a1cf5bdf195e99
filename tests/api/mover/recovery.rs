//! Starting in an overlap.

use graze2d::{MoverOptions, MoverState, Pose, Shape, Vec2};

use crate::support::hero::{Hero, add, figures, overlaps};
use crate::support::scenes::world_of;

#[test]
fn the_way_out_is_out_of_all_bodies_together() {
    let brick = |at: i32| {
        Shape::rectangle([0.0, 0.0], [16.0, 16.0])
            .at([(at % 20 * 16) as f32, (at / 20 * 16) as f32])
    };
    let world = world_of(&(0..200).map(brick).collect::<Vec<_>>());
    for shape in figures() {
        for (x, depth) in [(160.0, 0.001), (165.5, 3.0), (161.0, 15.0), (160.0, 60.0)] {
            let moved = Hero::new(shape, [x, depth]).go(&world, [2.0, 1.0]);
            assert!(moved.position.abs_diff_eq(Vec2::new(x + 2.0, 0.0), 1e-3), "{moved:?}");
            assert!(
                moved.recovered.abs_diff_eq(Vec2::new(0.0, -depth), 1e-3) && moved.floor.is_some()
            );
        }
    }
}

#[test]
fn a_corner_is_left_by_both_sides() {
    let sides = [[99.0, 9.0], [-9.0, -99.0]].map(|corner| Shape::rectangle([0.0, 0.0], corner));
    for shape in figures() {
        let moved = Hero::new(shape, [4.0, 1.0]).go(&world_of(&sides), [0.0, 0.0]);
        assert_eq!(moved.position, Vec2::new(6.0, 0.0));
    }
}

#[test]
fn a_pusher_shoves_a_mover_up_to_a_thin_wall_and_not_through() {
    for shape in figures() {
        let wall = Shape::segment([40.0, -99.0], [40.0, 0.0]);
        let mut world = world_of(&[wall, Shape::rectangle([-99.0, 0.0], [99.0, 99.0])]);
        let pusher = add(&mut world, &Shape::rectangle([-99.0, -99.0], [0.0, 0.0]), false);
        let mut hero = Hero::new(shape, [6.0, 0.0]);
        for front in (1..34).map(|it| it as f32) {
            world.set_pose(pusher, Pose::new([front, 0.0], 0.0)).unwrap();
            let moved = hero.go(&world, [0.0, 1.0]);
            assert_eq!(moved.position, Vec2::new(front.min(28.0) + 6.0, 0.0));
            assert_eq!([moved.stuck, overlaps(&world, &hero.shape)], [front > 28.0; 2]);
        }
    }
}

#[test]
fn a_speck_whose_size_rounds_to_zero_gets_past_many_edges() {
    let posts = (0..50).map(|at| Shape::segment([at as f32, -1.0], [at as f32, -2.0]));
    let mut speck = Hero::new(Shape::circle([0.25, 0.25], 1e-38), [0.0, 0.0]);
    let moved = speck.go(&world_of(&posts.collect::<Vec<_>>()), [64.0, 0.0]);
    assert_eq!(moved.position, Vec2::new(64.0, 0.0));
}

#[test]
fn a_speck_passes_through_no_wall() {
    for wall in
        [Shape::rectangle([3.0, -9.0], [99.0, 9.0]), Shape::segment([3.0, -9.0], [4.0, 9.0])]
    {
        for radius in (0..45).map(|power| 0.1f32.powi(power).max(1e-45)) {
            let mut speck = Hero::new(Shape::circle([0.0, 0.0], radius), [0.0, 0.0]);
            let world = world_of(&[wall]);
            let moved = speck.go(&world, [7.0, 0.3]);
            assert!(
                moved.position.x < 4.0 && !overlaps(&world, &speck.shape),
                "{radius}: {moved:?}"
            );
        }
    }
}

#[test]
fn a_compound_whose_radii_add_up_to_more_ends_in_no_overlap() {
    let compound = graze2d::Geometry::compound(&[Shape::circle([0.0, 0.0], 1.5)]).unwrap();
    let mut hero = Hero::new(Shape::geometry(&compound).rounded(0.5f32.next_down()), [0.0, -1.0]);
    let world = world_of(&[Shape::rectangle([-9.0, 2.0], [9.0, 9.0])]);
    assert!(hero.go(&world, [0.0, 2.0]).floor.is_some() && !overlaps(&world, &hero.shape));
}

#[test]
fn a_mover_does_not_end_in_a_circle_whose_box_rounds_inward() {
    let world = world_of(&[Shape::circle([1e15, 0.0], 1e15).at([20.0, 0.0])]);
    let hero = Shape::rectangle([0.0, 0.0], [8.76, 16.0]).rounded(8.0);
    let (options, mut state) = (MoverOptions::default(), MoverState::default());
    let moved = world.move_shape(&hero, [3.245, 0.0], &options, &mut state).unwrap();
    assert!(!overlaps(&world, &hero.at(moved.position)));
}
