//! Union, difference and intersection: the set identities, points against the exact oracle, and the
//! promises about rounding.

use std::collections::BTreeSet;

use fastrand::Rng;
use graze2d::Combine::{Intersect, Subtract, Union};
use graze2d::{Combine, Geometry, Pose, Relation, Rings, Shape, Tile, Vec2};
use graze2d::{combine, distance, relate, signed_distance};

use crate::support::generate::{
    any_shape, centre, lattice_point, lattice_pose, lattice_shape, messy_shape, pick, random_point,
    random_pose, star, wild_shape,
};
use crate::support::images::{Image, solid_pixels};
use crate::support::rings::{area, assert_sound, edge_set, edges_of, rings_of};
use crate::support::{Form, Specimen, oracle};

const OPERATIONS: [Combine; 3] = [Union, Subtract, Intersect];

fn keeps(operation: Combine, in_a: bool, in_b: bool) -> bool {
    match operation {
        Union => in_a || in_b,
        Subtract => in_a && !in_b,
        _ => in_a && in_b,
    }
}

/// The shape less its edges that have no area, for the exact oracle.
fn area_of(specimen: &Specimen) -> Option<&Specimen> {
    let has_area = match specimen.form() {
        Form::Box(a, b) => a.cmpne(*b).all(),
        Form::Polygon(_) => {
            specimen.shape().is_simple().unwrap() && specimen.shape().area().unwrap() > 0.0
        }
        _ => false,
    };
    (has_area || specimen.radius > 0.0).then_some(specimen)
}

fn whole_number_shape(rng: &mut Rng) -> Specimen {
    pick(rng, [lattice_shape, messy_shape, messy_shape].as_slice())(rng, Vec2::ZERO).rounded(0.0)
}

#[test]
fn the_set_identities_hold_on_whole_numbers() {
    let (mut rng, mut overlapping) = (Rng::with_seed(1), 0);
    for _ in 0..1000 {
        let case @ [a, b] = &[(); 2].map(|()| whole_number_shape(&mut rng));
        let (a, b) = (a.shape(), b.shape());
        let results = OPERATIONS.map(|operation| combine(&a, &b, operation, 0.0).unwrap());
        results.iter().for_each(|result| assert_sound(result, case));
        let [union, rest, common] =
            results.each_ref().map(|result| Shape::geometry(result).posed(a.pose));
        let same = |x: Shape<'_>, y: Shape<'_>| {
            let left_over =
                [(x, y), (y, x)].map(|(x, y)| area(&combine(&x, &y, Subtract, 0.0).unwrap()));
            assert!(left_over[0] + left_over[1] < 1e-4, "{left_over:?}: {case:?}");
        };
        let of = |x: Shape<'_>, y: Shape<'_>, operation| combine(&x, &y, operation, 0.0).unwrap();
        same(Shape::geometry(&of(b, a, Union)).posed(b.pose), union);
        same(Shape::geometry(&of(b, a, Intersect)).posed(b.pose), common);
        same(Shape::geometry(&of(rest, common, Union)).posed(a.pose), a);
        same(Shape::geometry(&of(union, b, Subtract)).posed(a.pose), rest);
        same(Shape::geometry(&of(a, rest, Subtract)).posed(a.pose), common);
        let [in_a, in_b, union, rest, common] =
            [a, b, union, rest, common].map(|it| it.area().unwrap());
        assert!((union + common - in_a - in_b).abs() < 1e-4, "{case:?}");
        assert!((rest + common - in_a).abs() < 1e-4, "{case:?}");
        overlapping += usize::from(common > 0.0);
    }
    assert!(overlapping > 250, "{overlapping}");
}

#[test]
fn a_shape_with_itself_is_itself_or_nothing_at_any_pose() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..400 {
        let at = centre(&mut rng);
        let case = lattice_shape(&mut rng, at).rounded(0.0).posed(random_pose(&mut rng, at));
        let [union, rest, common] =
            OPERATIONS.map(|it| combine(&case.shape(), &case.shape(), it, 0.0).unwrap());
        let own = edge_set(case.shape().posed(Pose::default()));
        assert_eq!(
            [&union, &common].map(|it| edge_set(Shape::geometry(it))),
            [own.clone(), own],
            "{case:?}"
        );
        assert!(rings_of(&rest).is_empty(), "{case:?}");
        assert_eq!(
            relate(&Shape::geometry(&rest).posed(case.pose), &case.shape()),
            Ok(Relation::Apart)
        );
    }
}

#[test]
fn results_hold_the_right_points_and_never_overlap_what_was_subtracted() {
    let (mut rng, mut probed) = (Rng::with_seed(3), [0; 2]);
    for round in 0..900 {
        let at = Vec2::new(1.0, -1.0) * pick(&mut rng, &[0.0, 1e3]);
        let case @ [a, b] = &[(); 2].map(|()| any_shape(&mut rng, at));
        let operation = OPERATIONS[round % 3];
        let result = combine(&a.shape(), &b.shape(), operation, 0.004).unwrap();
        assert_sound(&result, case);
        let placed = Shape::geometry(&result).posed(a.pose);
        for _ in 0..12 {
            let point = at + random_point(&mut rng, 3.0);
            let sides = [a, b].map(|it| signed_distance(point, &it.shape()).unwrap().distance);
            if sides.iter().all(|side| side.abs() > 0.01) {
                let want = keeps(operation, sides[0] < 0.0, sides[1] < 0.0);
                let got = relate(&Shape::point(point), &placed).unwrap() != Relation::Apart;
                assert_eq!(got, want, "{operation:?} at {point}: {case:?}");
                probed[usize::from(want)] += 1;
            }
        }
        let rings = rings_of(&result);
        if let Some(b) = area_of(b).filter(|_| operation == Subtract && !rings.is_empty()) {
            assert_ne!(relate(&placed, &b.shape()), Ok(Relation::Overlapping), "{case:?}");
            if rings.concat().len() <= 16 {
                let copy = Specimen::new(Form::Polygon(rings)).posed(a.pose);
                assert_ne!(oracle::relate(&copy, b), Relation::Overlapping, "{case:?}");
            }
        }
    }
    assert!(probed.iter().all(|&count| count > 1000), "{probed:?}");
}

#[test]
fn a_cut_is_flush_where_floats_can_be_and_a_float_away_elsewhere() {
    let (mut rng, ground) = (Rng::with_seed(4), Shape::rectangle([-40.0, -40.0], [40.0, 40.0]));
    for _ in 0..300 {
        let (size, whole) = (lattice_point(&mut rng, 3).abs() + 1.0, lattice_point(&mut rng, 9));
        let tools = [
            Shape::rectangle(-size, size),
            Shape::rectangle(-size, size).rounded(0.5),
            Shape::capsule(Vec2::ZERO, size.with_y(0.0), size.y),
        ];
        let tool = pick(&mut rng, &tools);
        let pose = Pose { position: whole, ..lattice_pose(&mut rng, whole) };
        let hole = combine(&ground, &tool.posed(pose), Subtract, 0.0).unwrap();
        assert_eq!(relate(&Shape::geometry(&hole), &tool.posed(pose)), Ok(Relation::Touching));

        let tool = tools[0].at(random_point(&mut rng, 9.0));
        let hole = combine(&ground, &tool, Subtract, 0.0).unwrap();
        assert_eq!(rings_of(&hole).concat().len(), 8);
        assert!(distance(&Shape::geometry(&hole), &tool).unwrap().distance <= 1e-6);
    }
}

#[test]
fn arcs_are_as_fine_as_strokes_and_those_of_a_crater_lie_outside_it() {
    let (ground, ball) =
        (Shape::rectangle([-99.0, -99.0], [99.0, 99.0]), Shape::circle([3.0, 1.0], 20.0));
    for (tolerance, sag) in [(0.0, 0.1), (0.5, 0.5), (0.01, 0.01)] {
        let mut strokes = 0;
        graze2d::strokes(&ball, tolerance, |_| strokes += 1).unwrap();
        for (operation, radii) in
            [(Subtract, 20.0..=20.0 + sag), (Intersect, 20.0 - sag..=20.000_01)]
        {
            let rings = rings_of(&combine(&ground, &ball, operation, tolerance).unwrap());
            let arc = rings.into_iter().max_by_key(Vec::len).unwrap();
            assert!(arc.len().abs_diff(strokes) <= 1, "{} for {strokes}", arc.len());
            for [a, b] in edges_of(&[arc]) {
                let reach = |point: Vec2| point.distance(Vec2::new(3.0, 1.0));
                assert!(
                    radii.contains(&reach(a)) && radii.contains(&(reach(a.midpoint(b)) + 4e-6))
                );
            }
        }
    }
}

#[test]
fn masks_maps_and_compounds_combine_as_the_polygon_of_their_cells_does() {
    let mut rng = Rng::with_seed(5);
    for round in 0..150 {
        let image = Image::random(&mut rng, 7);
        let sprite = image.sprite();
        let cells = Vec::from_iter(solid_pixels(&sprite).into_iter().map(|(_, cell)| cell.floor()));
        let squares = cells
            .iter()
            .flat_map(|&cell| [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|it| it + cell));
        let Ok(polygon) =
            Geometry::polygon_with_rings(&Vec::from_iter(squares), &vec![4; cells.len()])
        else {
            continue;
        };
        let mut tiles = vec![0; (sprite.width * sprite.height) as usize];
        solid_pixels(&sprite).iter().for_each(|&(index, _)| tiles[index as usize] = 1);
        let palette = [Tile::default(), Tile::solid(Shape::rectangle(Vec2::ZERO, Vec2::ONE))];
        let boxes = cells
            .iter()
            .flat_map(|&cell| [1.0, 0.5].map(|side| Shape::rectangle(cell, cell + side)));
        let forms = [
            Geometry::mask(&sprite).unwrap(),
            Geometry::tile_map(&tiles, sprite.width, Vec2::ONE, &palette).unwrap(),
            Geometry::compound(&Vec::from_iter(boxes)).unwrap(),
        ];
        let corner = lattice_point(&mut rng, 3) + 2.0;
        let other = Shape::rectangle(corner, corner + lattice_point(&mut rng, 4));
        let results = |geometry: &Geometry| {
            let shape = Shape::geometry(geometry);
            [(shape, other), (other, shape)].map(|(a, b)| {
                edge_set(Shape::geometry(&combine(&a, &b, OPERATIONS[round % 3], 0.0).unwrap()))
            })
        };
        for form in &forms {
            assert_eq!(results(form), results(&polygon), "{cells:?} {other:?}");
        }
        for form in forms.iter().filter(|_| round % 10 == 0) {
            let [got, want] =
                [form, &polygon].map(|it| Shape::geometry(it).rounded(0.3).turned(1.0));
            let drawn = area(&combine(&got, &got, Intersect, 1e-3).unwrap());
            assert!((drawn / want.area().unwrap() - 1.0).abs() < 2e-3, "{cells:?}");
        }
    }
}

#[test]
fn outlines_that_all_but_coincide_are_resolved() {
    let mut rng = Rng::with_seed(9);
    for round in 0..60 {
        let at = Vec2::splat(pick(&mut rng, &[0.0, 100.0]));
        let ring = Vec::from_iter(star(&mut rng, 7, 2.0, 9.0).into_iter().map(|it| it + at));
        let mut nudged = |point: &Vec2| {
            Vec2::from(point.to_array().map(|it| f32::from_bits(it.to_bits() + rng.u32(..4))))
        };
        let copies = Vec::from_iter((0..9).map(|_| Vec::from_iter(ring.iter().map(&mut nudged))));
        let [a, b] =
            [&copies[..5], &copies[4..]].map(|rings| Specimen::new(Form::Polygon(rings.to_vec())));
        let operation = OPERATIONS[round % 3];
        let result = combine(&a.shape(), &b.shape(), operation, 0.0).unwrap();
        assert_sound(&result, &copies);
        let want =
            if operation == Subtract { 0.0 } else { area(&Geometry::polygon(&ring).unwrap()) };
        assert!((area(&result) - want).abs() < 0.02, "{copies:?}");
    }
}

#[test]
fn any_numbers_give_a_sound_result_or_name_the_limit() {
    let mut rng = Rng::with_seed(10);
    for round in 0..1500 {
        let case @ [a, b] = &[(); 2].map(|()| wild_shape(&mut rng));
        match combine(&a.shape(), &b.shape(), OPERATIONS[round % 3], 0.0) {
            Ok(result) => assert_sound(&result, case),
            Err(error) => {
                assert!(error.message().starts_with("result.vertex"), "{error}: {case:?}")
            }
        }
    }
}

#[test]
fn scaled_shapes_combine_as_their_scaled_copies_do() {
    let mut rng = Rng::with_seed(13);
    for round in 0..300 {
        let case = [(); 2].map(|()| messy_shape(&mut rng, Vec2::ZERO));
        let scales = [(); 2].map(|()| lattice_point(&mut rng, 2) * 0.5 + 0.25);
        let [a, b] = [0, 1].map(|it| case[it].shape().scaled(scales[it]));
        let copies = [(0, a), (1, b)].map(|(it, scaled)| {
            let form = case[it].form().mapped(|point| point * scales[it]);
            Specimen::new(form).rounded(scaled.radius).posed(scaled.pose)
        });
        let operation = OPERATIONS[round % 3];
        let got = combine(&a, &b, operation, 1e-3).unwrap();
        let want = combine(&copies[0].shape(), &copies[1].shape(), operation, 1e-3).unwrap();
        assert_sound(&got, &(&case, scales));
        let left_over = [(&got, &want), (&want, &got)].map(|(x, y)| {
            area(&combine(&Shape::geometry(x), &Shape::geometry(y), Subtract, 0.0).unwrap())
        });
        assert!(left_over[0] + left_over[1] < 0.02, "{left_over:?}: {case:?} {scales:?}");
        assert_eq!(a.scaled([0.0, 1.0]).rounded(1.0).rings(0.0), Ok(Rings::default()));
    }
}

#[test]
fn a_result_has_the_contacts_of_a_polygon_of_its_rings() {
    let (mut rng, mut found) = (Rng::with_seed(14), 0);
    for round in 0..400 {
        let [a, b] = [(); 2].map(|()| whole_number_shape(&mut rng));
        let result = combine(&a.shape(), &b.shape(), OPERATIONS[round % 2], 0.0).unwrap();
        let Rings { points, sizes, .. } = Shape::geometry(&result).rings(0.0).unwrap();
        let Some(&corner) = rng.choice(&points) else { continue };
        let ball = Shape::circle(corner + random_point(&mut rng, 0.2), 0.25);
        let [got, want] =
            [result, Geometry::polygon_with_rings(&points, &sizes).unwrap()].map(|it| {
                let mut normals = BTreeSet::new();
                let note = |contact: graze2d::Contact| {
                    _ = normals.insert((contact.normal * 1e3).round().as_ivec2().to_array())
                };
                graze2d::contacts(&ball, &Shape::geometry(&it), 0.0, note).unwrap();
                normals
            });
        assert_eq!(got, want, "{points:?} {sizes:?} {ball:?}");
        found += got.len();
    }
    assert!(found > 200, "{found}");
}

#[test]
fn three_long_edges_that_a_cut_bends_into_one_leave_closed_rings() {
    let (unit, far) = (f32::from_bits(1), Vec2::new(9.0, 9.000001));
    let tiny = |x: f32, y: f32| Vec2::new(x, y) * unit;
    let spike = [far, tiny(6.0, 7.0), tiny(3.0, 4.0), far];
    let rest = [tiny(1.0, 2.0), tiny(0.0, 1.0), Vec2::ZERO, Vec2::new(9.0, 1.0), far + Vec2::X];
    let ground = Geometry::polygon(&[&spike[..], &rest].concat()).unwrap();
    // A result's rings are known to be sound, so only a window round the next cut is looked at.
    let ground = combine(&Shape::geometry(&ground), &Shape::point(far), Union, 0.0).unwrap();
    let hole = Shape::rectangle(tiny(21.0, 22.0), tiny(23.0, 24.0));
    let cut = combine(&Shape::geometry(&ground), &hole, Subtract, 0.0).unwrap();
    assert_ne!(relate(&Shape::geometry(&cut), &hole).unwrap(), Relation::Overlapping);
    assert!((Shape::geometry(&cut).area().unwrap() - 40.0).abs() < 1e-3);
}

#[test]
fn a_rounded_sliver_is_subtracted_even_if_placing_it_turns_it_inside_out() {
    let corners = [[0.0, 0.0], [0.0, 10.0], [1e-7, 4.0]].map(Vec2::from);
    let sliver = Geometry::polygon(&corners).unwrap();
    let planet = Shape::geometry(&sliver).rounded(1e14).at([0.0, -1e14]);
    for step in 0..20 {
        let ground = Shape::rectangle([-4e13, -4e13], [4e13, 4e13]).turned(0.3 * step as f32);
        let rest = combine(&ground, &planet, Subtract, 0.0).unwrap();
        let rest = Shape::geometry(&rest).posed(ground.pose);
        assert_ne!(relate(&rest, &planet).unwrap(), Relation::Overlapping);
        assert!(rest.area().unwrap() > ground.area().unwrap() / 2.0);
    }
}
