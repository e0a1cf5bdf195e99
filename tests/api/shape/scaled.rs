//! Scaled geometry against the same points without a scale, and against exact arithmetic. Ellipses.

use fastrand::Rng;
use graze2d::{
    BodyOptions, Combine, Core, ErrorKind, Geometry, Motion, PolygonMethod, QueryFilter, Relation,
    Shape, Tile, Transform, Vec2, Volume, World, cast, cast_ray, combine, contacts, distance,
    push_out, relate, signed_distance, time_of_impact,
};

use crate::support::equivalence::assert_alike;
use crate::support::generate::{
    any_shape, between, bisect, directions, lattice_form, lattice_point, lattice_pose, messy_form,
    pick, random_point, random_pose, star, wild_point, wild_shape,
};
use crate::support::heap::CALLS;
use crate::support::hero::{Hero, add, figures, polygon};
use crate::support::images::{Image, solid_pixels};
use crate::support::oracle::Truth;
use crate::support::specimen::ring;
use crate::support::{Form, Specimen};

/// Factors whose products with small whole numbers do not round.
fn lattice_scale(rng: &mut Rng) -> Vec2 {
    [(); 2].map(|()| pick(rng, &[0.5, 0.75, 1.0, 1.5, 2.0, -0.5, -1.0, -1.5])).into()
}

/// `specimen` with this scale and its own radius, if it is a geometry.
fn with_scale(specimen: &Specimen, scale: Vec2) -> Option<Shape<'_>> {
    let shape = specimen.shape();
    matches!(shape.core, Core::Geometry(_)).then(|| shape.scaled(scale).rounded(shape.radius))
}

fn squares(corners: impl Iterator<Item = Vec2>) -> Form {
    Form::Polygon(corners.map(|at| vec![at, at + Vec2::X, at + 1.0, at + Vec2::Y]).collect())
}

/// `form` has the points of `geometry`, and lies within 3 of `centre`.
fn assert_scales_like(rng: &mut Rng, geometry: &Geometry, form: &Form, centre: Vec2) {
    let scale = lattice_scale(rng);
    let known = Specimen::new(form.mapped(|point| point * scale));
    let shapes = [Shape::geometry(geometry).scaled(scale), known.shape()];
    assert_alike(rng, shapes, (centre * scale, 4), 25);
    assert_same_properties(shapes.map(|shape| shape.turned(1.0)));
}

fn assert_same_properties(shapes: [Shape<'_>; 2]) {
    let [got, want] = shapes.map(|shape| shape.area().unwrap());
    assert!((got - want).abs() <= 1e-3 * want, "area: {got}, not {want}");
    let [got, want] = shapes.map(|shape| shape.centroid().unwrap());
    assert!(
        got.distance(want) < 1e-3 || shapes[0].area() == Ok(0.0),
        "centroid: {got}, not {want}"
    );
    let [got, want] = shapes.map(|shape| shape.inertia().unwrap());
    assert!((got - want).abs() <= 1e-3 * want + 1e-6, "inertia: {got}, not {want}");
    let knife = Shape::rectangle([-0.5, -9.0], [1.0, 0.75]);
    let [got, want] = shapes.map(|shape| {
        let cuts = [(&shape, &knife), (&knife, &shape)];
        Vec2::from(cuts.map(|(a, b)| {
            Shape::geometry(&combine(a, b, Combine::Subtract, 0.0).unwrap()).area().unwrap()
        }))
    });
    assert!(got.distance(want) < 1e-2, "subtracting: {got}, not {want}");
    assert_eq!(shapes[0].is_convex(), shapes[1].is_convex());
    assert_eq!(shapes[0].enclose(Volume::Box), shapes[1].enclose(Volume::Box));
}

#[test]
fn a_scaled_polygon_answers_like_the_polygon_of_its_points() {
    let mut rng = Rng::with_seed(160);
    for _ in 0..120 {
        let specimen =
            Specimen::new(pick(&mut rng, [lattice_form, messy_form].as_slice())(&mut rng));
        if let Core::Geometry(geometry) = specimen.shape().core {
            assert_scales_like(&mut rng, geometry, specimen.form(), Vec2::ZERO);
        }
    }
}

#[test]
fn scaled_maps_masks_and_compounds_answer_like_the_polygon_of_their_points() {
    let mut rng = Rng::with_seed(161);
    for _ in 0..30 {
        let tiles: Vec<u16> = (0..20).map(|cell| u16::from(cell == 0 || rng.bool())).collect();
        let image = Image::from_fn(5, 4, |x, y| tiles[y as usize * 5 + x as usize] == 1);
        let corners: Vec<Vec2> =
            solid_pixels(&image.sprite()).iter().map(|pixel| pixel.1).collect();
        let boxes: Vec<_> = corners.iter().map(|&at| Shape::rectangle(at, at + 1.0)).collect();
        for geometry in [
            Geometry::tile_map(&tiles, 5, Vec2::ONE, &[]),
            Geometry::mask(&image.sprite()),
            Geometry::compound(&boxes),
        ] {
            let form = squares(corners.iter().copied());
            assert_scales_like(&mut rng, &geometry.unwrap(), &form, Vec2::new(2.5, 2.0));
        }
    }
}

#[test]
fn round_children_and_parts_are_those_of_a_transformed_copy() {
    let mut rng = Rng::with_seed(162);
    for _ in 0..40 {
        let [a, b, c, d] = [(); 4].map(|()| lattice_point(&mut rng, 2));
        let children = [Shape::circle(a, 1.0), Shape::capsule(b, c, 0.5), Shape::rectangle(c, d)];
        let (compound, scale) = (Geometry::compound(&children).unwrap(), lattice_scale(&mut rng));
        let copy = compound.transformed(&Transform::scale(scale.x, scale.y)).unwrap();
        let scaled = Shape::geometry(&compound).scaled(scale);
        let nested = Geometry::compound(&[scaled]).unwrap();
        assert_same_properties([scaled, Shape::geometry(&copy)]);
        assert_same_properties([Shape::geometry(&nested), Shape::geometry(&copy)]);
        for _ in 0..30 {
            let probe = any_shape(&mut rng, Vec2::ZERO);
            let want = relate(&probe.shape(), &Shape::geometry(&copy));
            assert_eq!(relate(&probe.shape(), &scaled), want, "{probe:?} {scale}");
            let mut world = World::new().unwrap();
            add(&mut world, &scaled, false);
            let met = world.query_shape_any(&probe.shape(), QueryFilter::default());
            assert_eq!(met, Ok(want != Ok(Relation::Apart)), "{probe:?} {scale}");
        }
    }
    let image = Image::from_fn(4, 1, |_, _| true);
    let mask = Geometry::mask(&image.sprite()).unwrap();
    let drawn = Shape::geometry(&mask).scaled([-10.0, 3.0]);
    let hit = cast_ray([-25.0, 9.0], [0.0, -12.0], &drawn).unwrap().unwrap();
    assert_eq!((hit.part, hit.fraction, hit.normal), (2, 0.5, Vec2::Y));
}

/// Finds the two neighbouring floats at which the shapes part, where a filter is most likely to be wrong.
#[test]
fn grazing_relations_are_exact_at_any_scale() {
    let mut rng = Rng::with_seed(163);
    let mut checked = 0;
    for _ in 0..260 {
        let [(a, scale_a), (b, scale_b)] = [(); 2].map(|()| {
            // The points are as much smaller as the scale is larger, so the shapes stay of one size.
            let powers = [1.0, 1.0, 1.0, 1e-3, 1e4, 1e-7, 1e12];
            let unit = Vec2::new(pick(&mut rng, &powers), pick(&mut rng, &powers));
            let (corners, least) = (pick(&mut rng, &[3, 6, 12, 24]), pick(&mut rng, &[0.7, 2.0]));
            let points = star(&mut rng, corners, least, 2.0).into_iter().map(|point| point / unit);
            let factor = Vec2::new(between(&mut rng, 0.3, 2.0), pick(&mut rng, &[-1.3, 0.4, 1.0]));
            let radius = pick(&mut rng, &[0.0, 0.0, 0.0, 0.3]);
            let pose = pick(&mut rng, [lattice_pose, random_pose].as_slice())(&mut rng, Vec2::ZERO);
            (ring(points.collect()).rounded(radius).posed(pose), factor * unit)
        });
        let disc = Specimen::point(Vec2::ZERO).rounded(pick(&mut rng, &[0.0, 0.7]));
        let (a, scale_a) = if rng.u32(..4) == 0 { (disc, Vec2::ONE) } else { (a, scale_a) };
        let way = random_point(&mut rng, 1.0).normalize();
        let moved = |travel: f32| a.at(b.pose.position + way * travel);
        let relation = |a: &Specimen| {
            let shapes =
                [with_scale(a, scale_a).unwrap_or(a.shape()), with_scale(&b, scale_b).unwrap()];
            let relation = relate(&shapes[0], &shapes[1]).unwrap();
            assert_eq!(relate(&shapes[1], &shapes[0]), Ok(relation), "{a:?} {b:?}");
            relation
        };
        let [near, far] = bisect(0.0, 20.0, |travel| relation(&moved(travel)) != Relation::Apart);
        for a in [near * 0.9, near, far, far * 1.1].map(moved) {
            let want = Truth::scaled(&a, scale_a).relate(&Truth::scaled(&b, scale_b));
            assert_eq!(relation(&a), want, "{a:?} {scale_a} {b:?} {scale_b}");
            checked += usize::from(want != Relation::Apart);
        }
    }
    assert!(checked > 400);
}

#[test]
fn numbers_of_any_size_give_exact_relations_and_finite_measures() {
    let mut rng = Rng::with_seed(164);
    let mut checked = 0;
    for _ in 0..1500 {
        let ([a, b], scale) = ([(); 2].map(|()| wild_shape(&mut rng)), wild_point(&mut rng));
        let Some(scaled) = with_scale(&a, scale).filter(|_| scale.cmpne(Vec2::ZERO).all()) else {
            continue;
        };
        let Ok(relation) = relate(&scaled, &b.shape()) else { continue };
        assert_eq!(
            relation,
            Truth::scaled(&a, scale).relate(&Truth::of(&b)),
            "{a:?} {scale} {b:?}"
        );
        assert!(distance(&scaled, &b.shape()).unwrap().distance.is_finite());
        assert!(push_out(&scaled, &b.shape()).unwrap().offset.is_finite());
        let hit = cast(&b.shape(), wild_point(&mut rng), &scaled).unwrap();
        assert!(hit.is_none_or(|hit| hit.point.is_finite() && hit.normal.is_finite()));
        checked += 1;
    }
    assert!(checked > 150, "{checked}");
}

#[test]
fn a_polygon_of_any_method_can_be_scaled() {
    let points = [[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [2.0, 1.0], [0.0, 4.0]].map(Vec2::from);
    let method = PolygonMethod::Hierarchy(Volume::Circle);
    let crown = Geometry::polygon_with_method(&points, &[], method).unwrap();
    let (plain, wide) = (Shape::geometry(&crown), Shape::geometry(&crown).scaled([10.0, 1.0]));
    assert_eq!(relate(&plain.at([40.0, 0.0]), &wide), Ok(Relation::Touching));
    assert_eq!(relate(&wide, &plain.at([39.0, 0.0])), Ok(Relation::Overlapping));
}

#[test]
fn a_factor_of_zero_leaves_no_points() {
    let square = polygon(&[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]);
    let (empty, everything) = (Geometry::compound(&[]).unwrap(), Shape::circle(Vec2::ZERO, 9.0));
    for scale in [[0.0, 2.0], [2.0, -0.0], [0.0, 0.0]] {
        let flat = Shape::geometry(&square).scaled(scale).rounded(1.0);
        let none = Shape::geometry(&empty).rounded(1.0);
        assert_alike(&mut Rng::with_seed(165), [flat, none], (Vec2::ZERO, 2), 20);
        assert_eq!(relate(&flat, &everything), Ok(Relation::Apart));
        assert_eq!((flat.area(), flat.convex_hull()), (Ok(0.0), Ok(Vec::new())));
        let nested = Geometry::compound(&[flat]).unwrap();
        assert_eq!(relate(&Shape::geometry(&nested), &everything), Ok(Relation::Apart));
    }
}

#[test]
fn a_scale_out_of_range_is_refused() {
    let compound = Geometry::compound(&[Shape::circle([100.0, 0.0], 1e4)]).unwrap();
    for (scale, start) in [
        ([1.0, f32::NAN], "shape.scale.y is NaN"),
        ([2e13, 1.0], "shape.scale takes a coordinate"),
        ([1e12, 1e12], "shape.scale takes a radius"),
    ] {
        let core = Core::Scaled(&compound, scale.into());
        let error = Shape { core, ..Shape::point(Vec2::ZERO) }.area().unwrap_err();
        assert!(
            error.kind() == ErrorKind::Argument && error.to_string().contains(start),
            "{error}"
        );
    }
}

#[test]
fn a_body_keeps_its_scale_and_changing_it_allocates_nothing() {
    let mut rng = Rng::with_seed(166);
    let mask = Geometry::mask(&Image::from_fn(9, 9, |x, y| x > y).sprite()).unwrap();
    let mut shape = || Shape::geometry(&mask).scaled(lattice_scale(&mut rng)).turned(rng.f32());
    let mut world = World::new().unwrap();
    let bodies = [(); 2].map(|()| world.create_body(&shape(), BodyOptions::default()).unwrap());
    for round in 0..100 {
        let ([a, b], before) = ([shape(), shape().mirrored().at([9.0, 0.0])], CALLS.get());
        world.set_shape(bodies[0], &a).and(world.set_shape(bodies[1], &b)).unwrap();
        let paired = world.pairs().unwrap().next().map_or(Relation::Apart, |pair| pair.relation);
        assert_eq!((Ok(paired), world.shape(bodies[1])), (relate(&a, &b), Ok(b)));
        distance(&a, &b).and(cast(&a, Vec2::ONE, &b)).and(contacts(&a, &b, 0.1, drop)).unwrap();
        time_of_impact(&a, Motion::new(Vec2::X, 1.0), &b, Motion::default()).unwrap();
        assert!(round < 30 || CALLS.get() == before);
    }
}

#[test]
fn a_scaled_mover_on_a_scaled_map_goes_where_its_copy_goes() {
    let ramp = polygon(&[[0.0, 4.0], [4.0, 0.0], [4.0, 4.0]]);
    let palette = |size: Vec2| {
        [
            Tile::default(),
            Tile::solid(Shape::rectangle(Vec2::ZERO, size)),
            Tile::solid(Shape::geometry(&ramp).scaled(size / 4.0)),
            Tile::one_way(Shape::rectangle(Vec2::ZERO, size * Vec2::new(1.0, 0.25))),
        ]
    };
    let tiles = [[0, 3, 0, 0, 0, 1], [0, 0, 0, 2, 1, 1], [1; 6]].concat();
    let (small, large) = (Vec2::splat(4.0), Vec2::new(48.0, 32.0));
    let maps =
        [small, large].map(|size| Geometry::tile_map(&tiles, 6, size, &palette(size)).unwrap());
    let levels = [Shape::geometry(&maps[0]).scaled(large / small), Shape::geometry(&maps[1])];
    let notched = [[-1.0, 0.0], [-1.0, -2.0], [0.0, -1.0], [1.0, -2.0], [1.0, 0.0]];
    let [sprite, copy] = [Vec2::ONE, Vec2::new(-6.0, 9.0)]
        .map(|scale| polygon(&notched.map(|point| (Vec2::from(point) * scale).into())));
    let movers = [Shape::geometry(&sprite).scaled([-6.0, 9.0]), Shape::geometry(&copy)];
    for movers in figures().map(|figure| [figure; 2]).into_iter().chain([movers]) {
        let [got, want] = [0, 1].map(|index| {
            let (mut world, mut hero) =
                (World::new().unwrap(), Hero::new(movers[index], [60.0, -9.0]));
            add(&mut world, &levels[index], false);
            Vec::from_iter((0..90).map(|_| hero.go(&world, [3.0, 4.0]).position))
        });
        assert!(got.iter().zip(&want).all(|(a, b)| a.distance(*b) < 1e-3), "{got:?} {want:?}");
        assert_eq!((got[5].y, got[89]), (0.0, Vec2::new(234.0, 32.0)));
    }
}

#[test]
fn a_squashed_mover_keeps_its_round_children_out_of_the_floor() {
    let wheel = Geometry::compound(&[Shape::circle(Vec2::ZERO, 4.0)]).unwrap();
    let line = Geometry::polyline(&[Vec2::ZERO, Vec2::new(0.3, 0.7)]).unwrap();
    let (mut world, floor) = (World::new().unwrap(), Shape::rectangle([-99.0, 0.0], [99.0, 9.0]));
    add(&mut world, &floor, false);
    for shape in [Shape::geometry(&wheel), Shape::geometry(&line).rounded(1.0)] {
        let mut hero = Hero::new(shape.scaled([4.0, 0.3]), [0.0, -30.0]);
        hero.come_to_rest(&world, Vec2::new(0.0, 9.0), 9);
        assert_ne!(relate(&hero.shape, &floor), Ok(Relation::Overlapping));
        assert!(distance(&hero.shape, &floor).unwrap().distance < 1e-3);
    }
}

#[test]
fn an_ellipse_is_convex_fills_its_box_and_keeps_its_tolerance() {
    let mut rng = Rng::with_seed(167);
    for _ in 0..60 {
        let [a, b] = [(); 2].map(|()| random_point(&mut rng, 50.0));
        let tolerance = pick(&mut rng, &[0.01, 0.25, 3.0]);
        let ellipse = Geometry::ellipse(a, b, tolerance).unwrap();
        let shape = Shape::geometry(&ellipse);
        assert_eq!(shape.is_convex(), Ok(true));
        assert_eq!(shape.enclose(Volume::Box), Ok(Shape::rectangle(a.min(b), a.max(b))));
        for way in directions(97) {
            let gap =
                signed_distance(a.midpoint(b) + way * (b - a) * 0.5, &shape).unwrap().distance;
            assert!((-1e-4..tolerance + 1e-4).contains(&gap), "{a} {b} {tolerance}: {gap}");
        }
    }
    let corners = |far: [f32; 2], tolerance| {
        Shape::geometry(&Geometry::ellipse(Vec2::ZERO, far, tolerance)?)
            .convex_hull()
            .map(|hull| hull.len())
    };
    assert_eq!([corners([9.0, 5.0], 0.0), corners([9.0, 5.0], 1e-30)], [Ok(32), Ok(572)]);
    assert_eq!([corners([9.0, 0.0], 1.0), corners([0.0, 0.0], 1.0)], [Ok(2), Ok(1)]);
    assert!(corners([9.0, 5.0], -1.0).is_err());
}
