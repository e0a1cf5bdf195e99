//! Contacts against the relation, the distance, brute force and worked cases.

use fastrand::Rng;
use graze2d::{
    Contact, Geometry, Motion, Pose, Relation, Shape, Tile, Vec2, distance, time_of_impact,
    within_distance,
};

use crate::support::answers::{contacts, relation};
use crate::support::generate::*;
use crate::support::specimen::rectangle;
use crate::support::{Form, Specimen};

fn deepest(list: &[Contact]) -> f32 {
    list.iter().flat_map(Contact::points).map(|point| point.depth).fold(f32::MIN, f32::max)
}

fn points(list: &[Contact]) -> Vec<Vec2> {
    let mut points: Vec<_> = list.iter().flat_map(Contact::points).map(|at| at.point).collect();
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    points
}

fn keys(list: &[Contact]) -> Vec<[u32; 3]> {
    let of = |contact: &Contact| {
        contact
            .points()
            .iter()
            .map(|at| [contact.part_a, contact.part_b, at.id])
            .collect::<Vec<_>>()
    };
    list.iter().flat_map(of).collect()
}

fn convex_shape(rng: &mut Rng, centre: Vec2) -> Specimen {
    let on_lattice = rng.bool();
    let mut point = || if on_lattice { lattice_point(rng, 2) } else { random_point(rng, 2.0) };
    let (a, b, corners) = (point(), point(), pick(rng, &[3, 5, 8, 13, 40]));
    let form = match rng.u32(..6) {
        0 => Form::Point(a),
        1 => Form::Segment(a, b),
        2 | 3 => Form::Box(a, b),
        _ => Form::Polygon(vec![star(rng, corners, 1.5, 1.5)]),
    };
    let pose = if on_lattice { lattice_pose(rng, centre) } else { random_pose(rng, centre) };
    Specimen::new(form).rounded(pick(rng, &[0.0, 0.0, 0.5])).posed(pose)
}

/// What holds for every pair of shapes.
fn checked_contacts(a: &Specimen, b: &Specimen, margin: f32) -> Vec<Contact> {
    let list = contacts(a, b, margin);
    let case = || format!("{a:?}\n{b:?}\nmargin {margin}: {list:#?}");
    assert_eq!(
        !list.is_empty(),
        within_distance(&a.shape(), &b.shape(), margin).unwrap(),
        "{}",
        case()
    );
    let shown = match deepest(&list) {
        0.0 => Relation::Touching,
        0.0.. => Relation::Overlapping,
        _ => Relation::Apart,
    };
    assert_eq!(shown, relation(a, b), "{}", case());
    for contact in &list {
        assert!((contact.normal.length() - 1.0).abs() < 1e-6, "{}", case());
        for at in contact.points() {
            assert!(
                at.point.is_finite() && at.depth.is_finite() && at.depth >= -margin,
                "{}",
                case()
            );
        }
    }
    let mut keys = keys(&list);
    keys.sort_unstable();
    assert!(keys.windows(2).all(|pair| pair[0] != pair[1]), "{}", case());
    list
}

fn assert_on_surfaces(a: &Specimen, b: &Specimen, list: &[Contact], tolerance: f32) {
    for contact in list {
        for at in contact.points() {
            let half = contact.normal * (at.depth / 2.0);
            for (shape, point) in [(a, at.point + half), (b, at.point - half)] {
                let off = distance(&shape.shape(), &Shape::point(point)).unwrap().distance;
                assert!(off <= tolerance, "{off}\n{a:?}\n{b:?}\n{list:#?}");
            }
        }
    }
}

#[test]
fn contacts_agree_with_the_relation_and_the_distance() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..30_000 {
        let (centre, margin) = (centre(&mut rng), pick(&mut rng, &[0.0, 0.0, 0.1, 1.0]));
        let (a, b) = (any_shape(&mut rng, centre), any_shape(&mut rng, centre));
        let list = checked_contacts(&a, &b, margin);
        if !list.is_empty() && relation(&a, &b) != Relation::Overlapping {
            let gap = distance(&a.shape(), &b.shape()).unwrap().distance;
            assert!((deepest(&list) + gap).abs() < 2e-5, "{a:?}\n{b:?}\n{gap} {list:#?}");
            assert_on_surfaces(&a, &b, &list, 3e-5 + centre.x * 3e-7);
        }
    }
}

#[test]
fn extreme_sizes_have_answers() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..4000 {
        let sizes = [1e-44, 1e-38, 1e-30, 1e-19, 1.0, 1e14];
        let shared = pick(&mut rng, &sizes);
        let [a, b] = [(); 2].map(|()| {
            let size = if rng.bool() { shared } else { pick(&mut rng, &sizes) };
            any_shape(&mut rng, Vec2::ZERO).scaled(size)
        });
        checked_contacts(&a, &b, pick(&mut rng, &[0.0, 0.0, shared, 1e15]));
    }
}

#[test]
fn a_convex_contact_is_the_shortest_way_out() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..15_000 {
        let (a, b) = (convex_shape(&mut rng, Vec2::ZERO), convex_shape(&mut rng, Vec2::ZERO));
        let list = checked_contacts(&a, &b, pick(&mut rng, &[0.0, 0.5]));
        let [contact] = list[..] else {
            assert!(list.is_empty(), "{a:?}\n{b:?}");
            continue;
        };
        assert_on_surfaces(&a, &b, &list, 3e-5);
        let depth = deepest(&list);
        let freed = b.moved(contact.normal * (depth + 3e-5));
        assert_eq!(relation(&a, &freed), Relation::Apart, "{a:?}\n{b:?}\n{list:#?}");
        for step in (0..24).filter(|_| depth > 1e-4) {
            let way = Vec2::from_angle(step as f32 * 15f32.to_radians()).rotate(contact.normal);
            let short = b.moved(way * (depth - 3e-5));
            assert_eq!(relation(&a, &short), Relation::Overlapping, "{a:?}\n{b:?}\n{list:#?}");
        }
    }
}

/// A shape pushed a little way into another must get no contact from the far side of anything.
#[test]
fn a_shallow_overlap_has_shallow_contacts_that_oppose_the_push() {
    let (mut rng, mut tested) = (Rng::with_seed(4), 0);
    for _ in 0..6000 {
        let (a, b) = (random_shape(&mut rng, Vec2::ZERO), any_shape(&mut rng, Vec2::ZERO));
        let way = Vec2::from_angle(between(&mut rng, 0.0, 6.3));
        let steps = (0..160).map(|step| 16.0 - step as f32 * 0.1);
        let apart = |back: f32| relation(&a.moved(-way * back), &b) == Relation::Apart;
        let Some(inside) = steps.into_iter().find(|&back| !apart(back)) else { continue };
        let [free, _] = bisect(inside + 0.1, inside, apart);
        let a = a.moved(-way * (free - 1e-3));
        let list = checked_contacts(&a, &b, 0.0);
        assert!(deepest(&list) < 5e-3, "{a:?}\n{b:?}\n{list:#?}");
        assert!(
            list.iter().all(|contact| contact.normal.dot(way) > -1e-3),
            "{a:?}\n{b:?}\n{way} {list:#?}"
        );
        assert_on_surfaces(&a, &b, &list, 3e-4);
        tested += list.len();
    }
    assert!(tested > 3000, "{tested}");
}

#[test]
fn resting_boxes_keep_their_ids() {
    let mut rng = Rng::with_seed(5);
    let square = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
    for shape in [rectangle([-1.0, -1.0], [1.0, 1.0]), Specimen::new(Form::polygon(&[&square]))] {
        for shape in [shape.rounded(0.0), shape.rounded(0.1)] {
            let above = Vec2::Y * (1.995 + 2.0 * shape.radius);
            let want = keys(&contacts(&shape, &shape.at(above), 0.02));
            assert_eq!(want.len(), 2);
            for _ in 0..2000 {
                let size = pick(&mut rng, &[1e-7, 1e-5, 1e-3]);
                let mut shaken = |at: Vec2| {
                    shape.posed(Pose::new(
                        at + random_point(&mut rng, size),
                        between(&mut rng, -size, size),
                    ))
                };
                let (a, b) = (shaken(Vec2::ZERO), shaken(above));
                assert_eq!(keys(&contacts(&a, &b, 0.02)), want, "{a:?}\n{b:?}");
            }
        }
    }
}

#[test]
fn parts_are_the_callers_edges() {
    let ring = [[0, 0], [2, 0], [2, 0], [4, 0], [4, 4], [0, 4], [0, 3]];
    for (reversed, mirror, start) in (0..28).map(|case| (case & 1 != 0, case & 2 != 0, case / 4)) {
        let mut ring = ring;
        ring.rotate_left(start);
        if reversed {
            ring.reverse();
        }
        let polygon =
            Specimen::new(Form::polygon(&[&ring])).posed(Pose { mirror, ..Pose::default() });
        let corner = |index: usize| {
            let [x, y] = ring[index % 7].map(|value| value as f32);
            Vec2::new(if mirror { -x } else { x }, y)
        };
        for edge in (0..7).filter(|&edge| corner(edge) != corner(edge + 1)) {
            let ball = Specimen::point(corner(edge).midpoint(corner(edge + 1))).rounded(0.1);
            assert_eq!(contacts(&polygon, &ball, 0.0)[0].part_a, edge as u32, "{polygon:?}");
            assert_eq!(contacts(&ball, &polygon, 0.0)[0].part_b, edge as u32, "{polygon:?}");
        }
    }
}

/// A polyline, and a polygon with a tower at one end, whose floors are many edges along y = 0.
fn floors() -> [Specimen; 2] {
    let top = (-40..=40).map(|step| Vec2::new(step as f32 / 4.0, 0.0));
    let rest = [[10.0, 5.0], [11.0, 5.0], [11.0, -0.5], [-10.0, -0.5]].map(Vec2::from);
    [Form::Polyline(top.clone().collect()), Form::Polygon(vec![top.chain(rest).collect()])]
        .map(Specimen::new)
}

#[test]
fn joints_of_a_flat_floor_do_not_show() {
    let riders = [
        (rectangle([-1.0, 0.0], [1.0, 1.0]), 2),
        (Specimen::new(Form::Segment(Vec2::new(-1.0, 0.5), Vec2::new(1.0, 0.5))).rounded(0.5), 2),
        (Specimen::point([0.0, 0.5]).rounded(0.5), 1),
        (
            Specimen::new(Form::polygon(&[&U
                .iter()
                .map(|&[x, y]| [x, 3 - y])
                .collect::<Vec<_>>()])),
            4,
        ),
    ];
    let mut rng = Rng::with_seed(6);
    for (floor, (rider, count)) in
        floors().iter().flat_map(|floor| riders.iter().map(move |rider| (floor, rider)))
    {
        for _ in 0..600 {
            let x = rng.i32(-16..16) as f32 / 4.0
                + pick(&mut rng, &[0.0, 1e-6, -1e-6, 0.002, -0.002, 0.1]);
            let (sunk, tilt) =
                (pick(&mut rng, &[-0.01, 0.0, 0.01, 0.2]), pick(&mut rng, &[0.0, 1e-3, -1e-3]));
            let slope = pick(&mut rng, &[0.0, 0.3]);
            let turn = Vec2::from_angle(slope);
            let rider = rider.posed(Pose::new(turn.rotate(Vec2::new(x, -sunk)), slope + tilt));
            let list = checked_contacts(&floor.posed(Pose::new(Vec2::ZERO, slope)), &rider, 0.02);
            assert!(
                list.iter().all(|contact| contact.normal.abs_diff_eq(turn.perp(), 1e-6)),
                "{rider:?} {list:#?}"
            );
            assert_eq!(points(&list).len(), *count, "{rider:?} {list:#?}");
            assert!((deepest(&list) - sunk).abs() < 4e-3);
        }
    }
}

#[test]
fn seams_of_tiles_and_of_children_do_not_show() {
    let row = |child: fn(f32) -> Shape<'static>| {
        Geometry::compound(&(0..8).map(|index| child(index as f32)).collect::<Vec<_>>()).unwrap()
    };
    let full = Shape::rectangle([0.0; 2], [1.0; 2]);
    let floors = [
        Geometry::tile_map(&[0; 8], 8, [1.0; 2], &[Tile::solid(full)]).unwrap(),
        row(|x| Shape::rectangle([x, x % 2.0 * 0.5], [x + 1.0, 1.0])),
        row(|x| Shape::rectangle([x, 0.0], [x + 1.5, 1.0])),
        row(|x| Shape::capsule([x, 0.5], [x + 1.5, 0.5], 0.5)),
    ];
    let riders = [full, Shape::circle([0.5; 2], 0.5), Shape::capsule([0.0, 0.5], [1.0, 0.5], 0.5)];
    for (index, floor) in floors.iter().map(Shape::geometry).enumerate() {
        for (rider, step) in riders.iter().flat_map(|rider| (0..400).map(move |step| (rider, step)))
        {
            let (sunk, mut list) = ([-0.01, 0.0, 0.01][step % 3], Vec::new());
            let rider = rider.at([1.0 + step as f32 / 128.0, 1.0 - sunk]);
            graze2d::contacts(&floor, &rider, 0.02, |contact| list.push(contact)).unwrap();
            assert!(
                list.iter().all(|contact| contact.normal == Vec2::Y),
                "{index} {rider:?} {list:#?}"
            );
            assert!((deepest(&list) - sunk).abs() < 1e-6, "{index} {rider:?} {list:#?}");
            let fall = Motion::new([0.0, -2.0], 1e-7);
            let hit = time_of_impact(
                &rider.at(rider.pose.position.with_y(2.0)),
                fall,
                &floor,
                Motion::default(),
            );
            assert!((hit.unwrap().unwrap().fraction - 0.5).abs() < 1e-5, "{index} {rider:?}");
        }
    }
}

#[test]
fn a_corner_that_is_wedged_between_a_bar_and_a_ball_presses_on_both() {
    let bar = Shape::rectangle([-4.0, -1.0], [4.0, 0.0]);
    let dumbbell = Geometry::compound(&[bar, Shape::circle([0.0, 0.0], 2.0)]).unwrap();
    let wedge = Geometry::polygon(&[[0.0, 0.0], [2.0, 1.0], [1.0, 2.0]].map(Vec2::from)).unwrap();
    for step in -20..=20 {
        let (wedge, mut list) =
            (Shape::geometry(&wedge).at([2.0 + step as f32 / 1500.0, -0.01]), Vec::new());
        graze2d::contacts(&Shape::geometry(&dumbbell), &wedge, 0.0, |contact| list.push(contact))
            .unwrap();
        let into_ball = 2.0 - wedge.pose.position.length();
        for (normal, depth) in
            [(Vec2::Y, 0.01), (Vec2::X, into_ball)].into_iter().filter(|&(_, depth)| depth > 0.006)
        {
            let found = list.iter().find(|contact| contact.normal.dot(normal) > 0.99);
            assert!(
                found.is_some_and(|it| (deepest(&[*it]) - depth).abs() < 1e-5),
                "{step} {list:#?}"
            );
        }
    }
}

#[test]
fn a_shape_that_is_scaled_to_almost_nothing_keeps_its_contacts() {
    let teeth = Vec::from_iter(
        (0..80).map(|step| Vec2::from_angle(step as f32 * 0.078) * (9 + step % 2) as f32),
    );
    let (gear, floor) =
        (Geometry::polygon(&teeth).unwrap(), Shape::rectangle([-9.0, -1.0], [9.0, 0.0]));
    for scale in [1e-45, -1e-45, 1e-38, 1e-30, 1e-13, 1e-11] {
        let speck = Shape {
            radius: 1.0,
            ..Shape::geometry(&gear).scaled(Vec2::splat(scale)).at([3.0, 0.75])
        };
        let mut list = Vec::new();
        graze2d::contacts(&floor, &speck, 0.0, |contact| list.push(contact)).unwrap();
        assert!(!list.is_empty() && (deepest(&list) - 0.25).abs() < 1e-5, "{scale} {list:#?}");
    }
}

#[test]
fn a_box_that_is_sunk_by_a_hair_at_the_end_of_a_vast_one_has_a_contact() {
    let small = Shape::rectangle([-3.0, -1.0], [1.0, 3e-7]);
    for width in [1e3, 1e6, 1e9, 1e12, 1e15] {
        let (vast, mut list) = (Shape::rectangle([-1.0, 0.0], [width, 3.0]), Vec::new());
        graze2d::contacts(&small, &vast, 0.0, |contact| list.push(contact)).unwrap();
        assert!(
            list.len() == 1 && list[0].normal == Vec2::Y && deepest(&list) > 0.0,
            "{width} {list:#?}"
        );
        assert_eq!(graze2d::distance(&small, &vast).unwrap().distance, 0.0);
    }
}

#[test]
fn a_smooth_hill_gives_only_its_own_normals() {
    let arc: Vec<Vec2> =
        (0..=90).map(|step| Vec2::from_angle((step as f32 * 2.0).to_radians()) * 10.0).collect();
    let mut rng = Rng::with_seed(7);
    for _ in 0..2000 {
        let up = Vec2::from_angle(between(&mut rng, 1.0, 2.0));
        let rider = rectangle([-1.0, 0.0], [1.0, 1.0])
            .posed(Pose::new(up * 9.98, up.to_angle() - 1.57 + between(&mut rng, -0.3, 0.3)));
        let list = checked_contacts(&Specimen::new(Form::Polyline(arc.clone())), &rider, 0.02);
        for contact in &list {
            let deepest =
                contact.points().iter().max_by(|a, b| a.depth.total_cmp(&b.depth)).unwrap();
            assert!(contact.normal.angle_to(deepest.point).abs() < 0.03, "{rider:?} {list:#?}");
        }
    }
}

#[test]
fn a_box_in_an_angle_presses_on_floor_and_wall() {
    let angle = [[0.0, 5.0], [0.0, 0.0], [5.0, 0.0]].map(Vec2::from).to_vec();
    let solid = Form::polygon(&[&[[0, 5], [0, 0], [5, 0], [5, -1], [-1, -1], [-1, 5]]]);
    for room in [Form::Polyline(angle), solid].map(Specimen::new) {
        for (x, y) in
            [-0.01, -0.002, 0.0, 0.01].into_iter().flat_map(|x| [(x, -0.01), (x, 0.0), (x, 0.01)])
        {
            let list = checked_contacts(&room, &rectangle([0.0, 0.0], [1.0, 1.0]).at([x, y]), 0.02);
            assert_eq!(list.len(), 2, "{x} {y} {list:#?}");
            for contact in &list {
                let (normal, depth) = [(Vec2::X, -x), (Vec2::Y, -y)][contact.part_a as usize];
                assert_eq!(contact.normal, normal);
                assert!(
                    contact
                        .points()
                        .iter()
                        .filter(|at| (at.depth - depth).abs() <= depth.abs() * 1e-4)
                        .count()
                        == 2,
                    "{x} {y} {list:#?}"
                );
            }
        }
    }
}

#[test]
fn a_box_flush_on_a_pillar_has_two_points() {
    let mut rng = Rng::with_seed(8);
    let pillars = Specimen::new(Form::polygon(&[U]));
    for _ in 0..3000 {
        let size = pick(&mut rng, &[0.0, 1e-7, 1e-5, 1e-3]);
        let at = Vec2::new(between(&mut rng, -size, size), 3.0 - pick(&mut rng, &[0.005, -0.005]));
        let lid =
            rectangle([0.0, 0.0], [1.0, 1.0]).posed(Pose::new(at, between(&mut rng, -size, size)));
        let list = checked_contacts(&pillars, &lid, 0.02);
        assert!(list.iter().all(|contact| contact.normal.y > 0.9999), "{lid:?} {list:#?}");
        assert!(matches!(points(&list)[..], [a, b] if b.x - a.x > 0.99), "{lid:?} {list:#?}");
    }
}

#[test]
fn a_shape_inside_another_is_led_out() {
    let shell = Specimen::new(Form::polygon(&[U])).scaled(10.0);
    let inner = [
        Specimen::point([0.0; 2]),
        Specimen::point([0.0; 2]).rounded(0.5),
        rectangle([-0.5; 2], [0.5; 2]),
    ];
    for (shape, want) in inner.iter().zip([2.0, 2.5, 2.5]) {
        let list = checked_contacts(&shell, &shape.at([15.0, 8.0]), 0.0);
        assert!(
            list.iter().all(|contact| (contact.normal, contact.part_a) == (Vec2::Y, 4)),
            "{list:#?}"
        );
        assert_eq!(deepest(&list), want);
    }
    let ball = Specimen::point([1.0, 2.0]).rounded(1.0);
    assert_eq!(deepest(&checked_contacts(&ball, &ball, 0.0)), 2.0);
}

#[test]
fn a_shared_stretch_gives_no_contact() {
    let halves = Form::polygon(&[
        &[[-2, -1], [0, -1], [0, 0], [-2, 0]],
        &[[0, -1], [2, -1], [2, 0], [0, 0]],
    ]);
    let list =
        checked_contacts(&Specimen::new(halves), &rectangle([-0.99, -0.1], [0.01, 1.0]), 0.0);
    assert!(list.iter().all(|contact| contact.normal == Vec2::Y), "{list:#?}");
    assert_eq!(points(&list), [Vec2::new(-0.99, -0.05), Vec2::new(0.01, -0.05)]);
}

#[test]
fn specks_have_the_depth_that_their_distance_gives() {
    let mut rng = Rng::with_seed(77);
    for size in [1e-12, 1e-16, 1e-19, 1e-30].repeat(200) {
        let [a, b, c, d, e] = [(); 5].map(|()| random_point(&mut rng, size));
        let speck = Specimen::new(Form::Polygon(vec![vec![a, b, c]])).at([0.0, -1.0]);
        let ball = Specimen::new(Form::Segment(d, e)).rounded(1.25);
        let depth = deepest(&contacts(&speck, &ball, 0.0));
        assert!((depth - 0.25).abs() < 1e-5, "{depth} for {speck:?} in {ball:?}");
    }
}
