//! The moment of inertia, against closed forms and against a grid of points.

use std::f32::consts::PI;

use fastrand::Rng;
use graze2d::{Geometry, Relation, Shape, Vec2, relate};

use crate::support::generate::any_shape;

#[test]
fn primitives_have_their_closed_forms_at_any_pose() {
    let capsule = 4.0 * 2.0 * (16.0 + 4.0) / 12.0 + PI * (0.5 + 4.0) + 2.0 * 2.0 * 4.0 / 3.0;
    let pair = Geometry::compound(&[-3.0, 3.0].map(|x| Shape::circle([x, 0.0], 1.0))).unwrap();
    let square = Geometry::polygon(&[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]).unwrap();
    for (shape, want) in [
        (Shape::circle([7.0, 1.0], 2.0), 8.0 * PI),
        (Shape::rectangle([1.0, 1.0], [7.0, 3.0]), 40.0),
        (Shape::geometry(&square).scaled([-6.0, 2.0]), 40.0),
        (Shape::capsule([1.0, 1.0], [5.0, 1.0], 1.0), capsule),
        (Shape::geometry(&pair), 19.0 * PI),
        (Shape::segment([0.0, 0.0], [3.0, 4.0]), 0.0),
        (Shape::circle([0.0, 0.0], 1e15), f32::MAX),
    ] {
        let got = shape.at([1e6, 3.0]).turned(1.0).mirrored().inertia().unwrap();
        assert!((got - want).abs() <= 2e-4 * want, "{got}, not {want}: {shape:?}");
    }
}

#[test]
fn any_shape_has_the_inertia_of_the_points_in_it() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let case = any_shape(&mut rng, Vec2::ZERO);
        let (shape, step) = (case.shape(), 0.1);
        let centre = shape.centroid().unwrap();
        // The grid is turned, so that no edge runs along it.
        let cells = (-60..60)
            .flat_map(|x| (-60..60).map(move |y| Vec2::new(x as f32 + 0.3, y as f32 + 0.4)));
        let offsets = cells.map(|cell| Vec2::from_angle(0.3).rotate(cell * step));
        let inside =
            offsets.filter(|&it| relate(&Shape::point(centre + it), &shape) != Ok(Relation::Apart));
        let want = inside.map(|offset| offset.length_squared() * step * step).sum::<f32>();
        let got = shape.inertia().unwrap();
        assert!((got - want).abs() <= 0.02 * want + 0.1, "{got}, not {want}: {case:?}");
    }
}
