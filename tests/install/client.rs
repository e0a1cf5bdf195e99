//! The main job, from a crate that depends on graze2d.

use graze2d::{BodyOptions, Geometry, Pose, Relation, Shape, Vec2, World, cast_ray};

fn main() -> graze2d::Result<()> {
    let hit = cast_ray([0.0, 0.0], [100.0, 0.0], &Shape::circle([60.0, 0.0], 10.0))?;
    assert_eq!(hit.map(|hit| hit.point), Some(Vec2::new(50.0, 0.0)));

    let ramp = Geometry::polygon(&[Vec2::ZERO, Vec2::new(8.0, 0.0), Vec2::new(8.0, 8.0)])?;
    let mut world = World::new()?;
    world.create_body(&Shape::geometry(&ramp), BodyOptions::default())?;
    let ball = world
        .create_body(&Shape::circle([0.0, 0.0], 1.0).at([1.0, 7.0]), BodyOptions::default())?;
    assert_eq!(world.pairs()?.len(), 0);
    world.set_pose(ball, Pose { position: Vec2::new(9.0, 4.0), ..Pose::default() })?;
    assert!(world.pairs()?.map(|pair| pair.relation).eq([Relation::Touching]));
    Ok(())
}
