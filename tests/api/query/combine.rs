//! Union, difference and intersection: the set identities, points against the exact oracle, and the
//! promises about rounding.

use std::collections::BTreeSet;

use fastrand::Rng;
use graze2d::Combine::{Intersect, Subtract, Union};
use graze2d::{Combine, Geometry, Pose, Relation, Rings, Shape, Tile, Vec2};
use graze2d::{combine, distance, relate, segment_crossings, signed_distance};

use crate::support::generate::{
    any_shape, between, centre, directions, lattice_point, lattice_shape, messy_shape, pick,
    random_point, random_pose, star, wild_shape,
};
use crate::support::images::{Image, solid_pixels};
use crate::support::{Form, Specimen, oracle};

const OPERATIONS: [Combine; 3] = [Union, Subtract, Intersect];

fn keeps(operation: Combine, in_a: bool, in_b: bool) -> bool {
    match operation {
        Union => in_a || in_b,
        Subtract => in_a && !in_b,
        _ => in_a && in_b,
    }
}

fn split(rings: &Rings) -> Vec<Vec<Vec2>> {
    let mut points = rings.points.iter().copied();
    rings.sizes.iter().map(|&size| points.by_ref().take(size as usize).collect()).collect()
}

fn rings_of(geometry: &Geometry) -> Vec<Vec<Vec2>> {
    split(&Shape::geometry(geometry).rings(0.0).unwrap())
}

fn edges_of(rings: &[Vec<Vec2>]) -> Vec<[Vec2; 2]> {
    let of_ring = |ring: &Vec<Vec2>| {
        Vec::from_iter((0..ring.len()).map(|i| [ring[i], ring[(i + 1) % ring.len()]]))
    };
    rings.iter().flat_map(of_ring).collect()
}

/// The directed edges, which do not depend on the order of the rings or on where each starts.
fn edge_set(shape: Shape<'_>) -> BTreeSet<[[u32; 2]; 2]> {
    let edges = edges_of(&split(&shape.rings(0.0).unwrap()));
    edges.iter().map(|edge| edge.map(|end| (end + 0.0).to_array().map(f32::to_bits))).collect()
}

fn area(geometry: &Geometry) -> f32 {
    Shape::geometry(geometry).area().unwrap()
}

/// Edges meet only at their ends, the solid is on their left, and every corner turns or touches another.
#[track_caller]
fn assert_sound(result: &Geometry, case: &dyn std::fmt::Debug) {
    let rings = rings_of(result);
    let edges = edges_of(&rings);
    let meetings = segment_crossings(&edges).unwrap();
    let mut degrees = vec![0; edges.len()];
    for meeting in meetings {
        let [a, b] = [meeting.a, meeting.b].map(|index| index as usize);
        let shared = edges[a].iter().filter(|end| edges[b].contains(end)).count();
        let is_point = meeting.crossing.kind == graze2d::CrossingKind::Touch;
        assert!(shared == 1 && is_point, "{:?} meets {:?}: {case:?}", edges[a], edges[b]);
        degrees[a] += usize::from(edges[b].contains(&edges[a][0]));
        degrees[b] += usize::from(edges[a].contains(&edges[b][0]));
    }
    let befores =
        rings.iter().flat_map(|ring| ring.iter().cycle().skip(ring.len() - 1).take(ring.len()));
    for ((&[at, to], &before), degree) in edges.iter().zip(befores).zip(degrees) {
        let [before, at, to] = [before, at, to].map(crate::support::real::Point::of);
        let turn = at.minus(&before).cross(&to.minus(&at)).sign();
        assert!(turn.is_ne() || degree > 1, "{:?} is no corner: {case:?}", at.rounded());
    }
    let anchor = edges.first().map_or(Vec2::ZERO, |edge| edge[0]).as_dvec2();
    let terms =
        edges.iter().map(|[a, b]| (a.as_dvec2() - anchor).perp_dot(b.as_dvec2() - anchor) / 2.0);
    let extent =
        edges.iter().map(|edge| edge[0].as_dvec2().distance_squared(anchor)).fold(0.0, f64::max);
    let error = (terms.sum::<f64>() - f64::from(area(result))).abs();
    assert!(error <= 1e-6 * extent + 1e-37, "a ring is reversed: {case:?}");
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
    pick(rng, &[lattice_shape, messy_shape, messy_shape])(rng, Vec2::ZERO).rounded(0.0)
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
        let pose =
            Pose { position: whole, ..crate::support::generate::lattice_pose(&mut rng, whole) };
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

/// The same points in a form that cannot be spliced.
fn as_compound(geometry: &Geometry) -> Geometry {
    Geometry::compound(&[Shape::geometry(geometry)]).unwrap()
}

#[test]
fn splicing_a_crater_gives_what_the_whole_overlay_does() {
    let mut rng = Rng::with_seed(6);
    for round in 0..12 {
        // Whole numbers are full of ties, and far from the origin rounding bends edges over corners.
        let (whole, at) = (round % 3 == 0, Vec2::splat([0.0, 0.0, 3e5][round % 3]));
        let fit = |point: Vec2| if whole { point.round() } else { point + at };
        let mut ground =
            Geometry::polygon(&Vec::from_iter(star(&mut rng, 30, 9.0, 14.0).into_iter().map(fit)))
                .unwrap();
        for _ in 0..60 {
            let (middle, corners) = (random_point(&mut rng, 12.0), rng.usize(3..7));
            let ring = Vec::from_iter(
                star(&mut rng, corners, 0.5, 3.0).into_iter().map(|it| fit(it + middle)),
            );
            let (tool, operation) = (Geometry::polygon(&ring).unwrap(), OPERATIONS[rng.usize(..2)]);
            let results = |operation| {
                let [spliced, plain] = [&ground, &as_compound(&ground)].map(|it| {
                    combine(&Shape::geometry(it), &Shape::geometry(&tool), operation, 0.0).unwrap()
                });
                let case = (rings_of(&ground), &ring, operation);
                assert_eq!(
                    edge_set(Shape::geometry(&spliced)),
                    edge_set(Shape::geometry(&plain)),
                    "{case:?}"
                );
                assert_sound(&spliced, &case);
                spliced
            };
            results(Intersect);
            ground = results(operation);
        }
    }
}

#[test]
fn craters_leave_only_the_corners_that_the_outline_needs() {
    let mut rng = Rng::with_seed(7);
    let floor = (0..=200).map(|x| Vec2::new(x as f32, 0.0));
    let slab = Vec::from_iter(floor.chain([Vec2::new(200.0, 50.0), Vec2::new(0.0, 50.0)]));
    let mut ground = Geometry::polygon(&slab).unwrap();
    for step in 0..200 {
        let bite = Shape::rectangle([0.0, -1.0], [1.0, 3.0]).at([(step * 77 % 200) as f32, 0.0]);
        ground = combine(&Shape::geometry(&ground), &bite, Subtract, 0.0).unwrap();
    }
    assert_eq!(
        edge_set(Shape::geometry(&ground)),
        edge_set(Shape::rectangle([0.0, 3.0], [200.0, 50.0]))
    );

    let blasts = Vec::from_iter((0..150).map(|_| {
        let place = Vec2::new(between(&mut rng, 0.0, 200.0), between(&mut rng, 0.0, 50.0));
        Shape::circle(Vec2::ZERO, between(&mut rng, 2.0, 6.0)).at(place)
    }));
    let mut counts = Vec::new();
    for _ in 0..3 {
        for blast in &blasts {
            ground = combine(&Shape::geometry(&ground), blast, Subtract, 0.0).unwrap();
        }
        counts.push(rings_of(&ground).concat().len());
    }
    let all = Geometry::compound(&blasts).unwrap();
    let at_once = combine(
        &Shape::rectangle([0.0, 3.0], [200.0, 50.0]),
        &Shape::geometry(&all),
        Subtract,
        0.0,
    );
    let needed = rings_of(&at_once.unwrap()).concat().len();
    assert!(
        counts.iter().all(|count| count.abs_diff(needed) <= needed / 100),
        "{counts:?} for {needed}"
    );
}

#[test]
fn far_corners_keep_their_bits_and_edges_are_numbered_as_the_rings_list_them() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..20 {
        let (outline, pose) = (star(&mut rng, 90, 20.0, 30.0), random_pose(&mut rng, Vec2::ZERO));
        let (mut ground, mut far) = (Geometry::polygon(&outline).unwrap(), outline);
        for _ in 0..8 {
            let blast = Shape::circle(random_point(&mut rng, 25.0), 3.0);
            ground = combine(&Shape::geometry(&ground).posed(pose), &blast, Subtract, 0.1).unwrap();
            far.retain(|&corner| {
                distance(&Shape::point(corner).posed(pose), &blast).unwrap().distance > 0.2
            });
        }
        let rings = rings_of(&ground);
        assert!(far.iter().all(|corner| rings.iter().flatten().any(|it| it == corner)));
        let (edges, mut count) = (edges_of(&rings), 0);
        let mut check = |stroke: graze2d::Stroke| {
            assert_eq!([stroke.a, stroke.b], edges[stroke.part as usize]);
            count += 1;
        };
        graze2d::strokes(&Shape::geometry(&ground), 0.0, &mut check).unwrap();
        assert_eq!(count, edges.len());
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
fn rings_stand_where_the_shape_does_and_turn_the_same_way_in_a_mirror() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..400 {
        let case = any_shape(&mut rng, Vec2::ZERO);
        let rings = split(&case.shape().rings(1e-3).unwrap());
        let signed: f32 = edges_of(&rings).iter().map(|[a, b]| a.perp_dot(*b) / 2.0).sum();
        let want = case.shape().area().unwrap();
        assert!((signed - want).abs() < 0.05, "{signed}, not {want}: {case:?}");
        for &corner in rings.iter().flatten() {
            let depth =
                distance(&Shape::point(corner), &case.shape().rounded(0.0)).unwrap().distance
                    - case.radius;
            assert!((-1.01e-3..1e-5).contains(&depth), "{corner} is {depth} away: {case:?}");
        }
    }
}

#[test]
fn islands_are_what_a_flood_fill_finds() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..200 {
        let image = Image::random(&mut rng, 14);
        let mut cells =
            Vec::from_iter(solid_pixels(&image.sprite()).into_iter().map(|(_, cell)| cell.floor()));
        let islands =
            Shape::geometry(&Geometry::mask(&image.sprite()).unwrap()).islands(0.0).unwrap();
        assert!(islands.is_sorted_by(|a, b| area(a) >= area(b)));
        for island in &islands {
            assert_sound(island, &cells);
            let holds = |cell: &Vec2| {
                relate(&Shape::point(cell + 0.5), &Shape::geometry(island)) != Ok(Relation::Apart)
            };
            let mut flooded = vec![cells.swap_remove(cells.iter().position(holds).unwrap())];
            for next in 0.. {
                let Some(&cell) = flooded.get(next) else { break };
                flooded.extend(cells.extract_if(.., |other| other.distance(cell) == 1.0));
            }
            assert!(
                flooded.iter().all(holds) && area(island) == flooded.len() as f32,
                "{flooded:?}"
            );
        }
        assert_eq!(cells, []);
    }
}

#[test]
fn an_island_in_a_lake_is_a_piece_of_its_own() {
    let ring = |radius: f32| Vec::from_iter(directions(12).map(|way| way * radius));
    let target = Specimen::new(Form::Polygon([1.0, 2.0, 3.0, 4.0, 5.0].map(ring).to_vec()));
    let areas =
        Vec::from_iter(target.shape().islands(0.0).unwrap().iter().map(|it| area(it).round()));
    assert_eq!(areas, [27.0, 15.0, 3.0]);
    assert_eq!(Shape::segment([0.0, 0.0], [1.0, 1.0]).islands(0.0), Ok(Vec::new()));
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
