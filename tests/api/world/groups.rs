//! Bodies of one group never meet, and filters and movers can skip a group.

use graze2d::EventKind::{Begin, End};
use graze2d::*;

use crate::support::churn::events;

fn add(world: &mut World, shape: Shape<'_>, group: u64, fast: bool) -> BodyId {
    let mut options = BodyOptions::default();
    (options.group, options.flags.fast) = (group, fast);
    world.create_body(&shape, options).unwrap()
}

fn kinds(world: &mut World) -> Vec<EventKind> {
    events(world).iter().map(|event| event.kind).collect()
}

#[test]
fn events_follow_a_change_of_group_and_a_restore_undoes_it() {
    let (mut world, disc) = (World::new().unwrap(), Shape::circle(Vec2::ZERO, 1.0));
    let [a, b] = [0, 0].map(|group| add(&mut world, disc, group, false));
    assert_eq!(kinds(&mut world), [Begin]);
    let saved = world.try_clone().unwrap();
    for (groups, want) in
        [([1 << 40, 0], &[][..]), ([7, 7], &[End]), ([7, 7 + (1 << 32)], &[Begin])]
    {
        world.set_group(a, groups[0]).and(world.set_group(b, groups[1])).unwrap();
        assert_eq!((kinds(&mut world), world.group(b)), (want.to_vec(), Ok(groups[1])));
    }
    world.set_group(b, 7).and(world.restore(&saved)).unwrap();
    assert_eq!((world.group(a), world.pairs().unwrap().len()), (Ok(0), 1));

    // The next body in a slot does not inherit its group.
    world.set_group(a, 7).and(world.set_group(b, 7)).and(world.destroy_body(b)).unwrap();
    add(&mut world, disc, 0, false);
    assert_eq!(world.pairs().unwrap().len(), 1);
}

#[test]
fn bullets_pass_through_their_gunner_and_each_other() {
    for (group, want) in [(9, 0), (0, 6)] {
        let (mut world, ball) = (World::new().unwrap(), Shape::circle(Vec2::ZERO, 1.0));
        add(&mut world, ball, group, false);
        let bullets = [-10.0, 10.0].map(|x| add(&mut world, ball.at([x, 0.0]), group, true));
        world.set_poses(&bullets, &[10.0, -10.0].map(|x| Pose::new([x, 0.0], 0.0))).unwrap();
        assert_eq!(events(&mut world).len(), want);
    }
}

#[test]
fn queries_and_movers_skip_a_group() {
    let (mut world, block) = (World::new().unwrap(), Shape::rectangle([-1.0; 2], [1.0; 2]));
    let [gunner, shield, wall] = [(0.0, 9), (2.0, 9), (8.0, 4)]
        .map(|(x, group)| add(&mut world, block.at([x, 0.0]), group, false));
    let (all, mut options) = (QueryFilter::default(), MoverOptions::default());
    options.filter = all.skipping_group(9);
    let struck = |world: &World, filter| {
        world.cast_ray(Vec2::ZERO, [20.0, 0.0], filter).unwrap().map(|found| found.body)
    };
    assert_eq!([all, options.filter].map(|it| struck(&world, it)), [Some(gunner), Some(wall)]);
    assert_eq!(world.query_body_any(gunner, all), Ok(false));

    let (way, state) = (Vec2::new(20.0, 0.0), &mut MoverState::default());
    assert_eq!(world.move_shape(&block, way, &options, state).unwrap().position.x, 6.0);
    let moved = world.move_body(gunner, way, &MoverOptions::default(), state).unwrap();
    assert_eq!(moved.position.x, 6.0);

    world.destroy_body(gunner).and(world.destroy_body(shield)).unwrap();
    assert_eq!(struck(&world, options.filter), Some(wall));
}

#[test]
fn groups_hold_among_long_diagonals() {
    let (mut world, diagonal) = (World::new().unwrap(), Shape::segment([0.0; 2], [2e3; 2]));
    for index in 0..800 {
        let group = if index < 200 { index / 2 + 1 } else { 0 };
        add(&mut world, diagonal.at([(index / 2) as f32, 0.0]), group, false);
    }
    assert_eq!(world.pairs().unwrap().len(), 300);
}
