//! Contacts on what a level is made of, against the push-out, and the same region in its other forms.

use fastrand::Rng;
use graze2d::{
    Contact, Geometry, Pose, Relation, Shape, Sprite, Tile, Vec2, cast, distance, push_out, relate,
};

use crate::support::generate::{between, pick, random_point, star};

const SIDE: usize = 6;
const TILE: f32 = 16.0;

fn contacts(a: &Shape<'_>, b: &Shape<'_>, margin: f32) -> Vec<Contact> {
    let mut list = Vec::new();
    graze2d::contacts(a, b, margin, |contact| list.push(contact)).unwrap();
    let mut ids: Vec<_> = list.iter().flat_map(Contact::points).map(|at| at.id).collect();
    ids.sort_unstable();
    assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "{list:#?}");
    list
}

fn depth(contact: &Contact) -> f32 {
    contact.points().iter().map(|at| at.depth).fold(f32::MIN, f32::max)
}

fn deepest(list: &[Contact]) -> f32 {
    list.iter().map(depth).fold(f32::MIN, f32::max)
}

fn point_count(list: &[Contact]) -> usize {
    list.iter().map(|contact| contact.points().len()).sum()
}

fn polygon(points: &[[f32; 2]]) -> Geometry {
    Geometry::polygon(&points.iter().map(|&point| point.into()).collect::<Vec<_>>()).unwrap()
}

/// The corners of a tile: none, the whole cell, or a ramp, which is the cell without one corner.
fn corners(tile: u16) -> Vec<Vec2> {
    let square = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].into_iter().zip(2..);
    square.filter(|&(_, number)| tile != 0 && tile != number).map(|(at, _)| at * TILE).collect()
}

fn cell_origin(cell: usize) -> Vec2 {
    Vec2::new((cell % SIDE) as f32, (cell / SIDE) as f32) * TILE
}

/// One region as a tile map, a compound of its tiles, a polygon and, if it has no ramps, a mask.
fn forms_of(tiles: &[u16], shapes: &[Geometry]) -> Vec<Geometry> {
    let shape = |tile: u16| Shape::geometry(&shapes[usize::from(tile) - 1]);
    let palette: Vec<_> = (0..6)
        .map(|tile| if tile == 0 { Tile::default() } else { Tile::solid(shape(tile)) })
        .collect();
    let filled = || tiles.iter().copied().enumerate().filter(|&(_, tile)| tile != 0);
    let children: Vec<_> = filled().map(|(cell, tile)| shape(tile).at(cell_origin(cell))).collect();
    let rings = filled()
        .flat_map(|(cell, tile)| corners(tile).into_iter().map(move |at| at + cell_origin(cell)));
    let sizes: Vec<_> = filled().map(|(_, tile)| corners(tile).len() as u32).collect();
    let mut forms = vec![
        Geometry::tile_map(tiles, SIDE as u32, [TILE; 2], &palette).unwrap(),
        Geometry::compound(&children).unwrap(),
        Geometry::polygon_with_rings(&rings.collect::<Vec<_>>(), &sizes).unwrap(),
    ];
    if tiles.iter().all(|&tile| tile < 2) {
        let width = SIDE * TILE as usize;
        let alpha = |pixel: usize| tiles[pixel / width / 16 * SIDE + pixel % width / 16] as u8;
        let pixels: Vec<_> = (0..width * width).map(alpha).collect();
        forms.push(Geometry::mask(&Sprite::alpha(&pixels, width as u32, width as u32)).unwrap());
    }
    forms
}

/// The move that meets the contacts, by projected Gauss-Seidel as in a solver.
fn solver_move(list: &[Contact]) -> Vec2 {
    let (mut total, mut pushes) = (Vec2::ZERO, vec![0.0; list.len()]);
    for _ in 0..40 {
        for (contact, push) in list.iter().zip(&mut pushes) {
            let more = (depth(contact) + total.dot(contact.normal)).max(-*push);
            (*push, total) = (*push + more, total - contact.normal * more);
        }
    }
    total
}

/// Runs a free probe into the level, and then on by a little.
fn sunk_into<'g>(rng: &mut Rng, probe: Shape<'g>, level: &Shape<'_>) -> Option<(Shape<'g>, f32)> {
    let is_whole = rng.bool();
    let start = Vec2::new(rng.u8(..24).into(), rng.u8(..24).into()) * 4.0;
    let mut probe = match is_whole {
        true => probe.at(start),
        false => probe.posed(Pose::new(start + random_point(rng, 2.0), between(rng, -3.0, 3.0))),
    };
    let mut step = || Vec2::new(rng.i8(-1..=1).into(), rng.i8(-1..=1).into());
    for motion in [step() * 32.0, step() * 32.0] {
        let hit = cast(&probe, motion, level).unwrap();
        if hit.is_some_and(|hit| hit.started_inside) {
            return None;
        }
        probe = probe.at(probe.pose.position + motion * hit.map_or(0.0, |hit| hit.fraction));
    }
    let sink = if is_whole { step() * 0.25 } else { random_point(rng, 0.4) };
    let probe = probe.at(probe.pose.position + sink);
    let push = push_out(&probe, level).unwrap().offset;
    // A shape that is wedged has no room to go a little farther.
    let beyond = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::ONE, Vec2::NEG_ONE]
        .map(|way| probe.at(probe.pose.position + push * 1.05 + way * 0.01));
    let has_room = beyond.iter().any(|moved| relate(moved, level).unwrap() == Relation::Apart);
    (has_room && push.length() > 0.01).then_some((probe, push.length().max(sink.length())))
}

fn is_freed_by_its_contacts(mut probe: Shape<'_>, level: &Shape<'_>) -> bool {
    for _ in 0..8 {
        probe = probe.at(probe.pose.position + solver_move(&contacts(&probe, level, 1.0)));
    }
    push_out(&probe, level).unwrap().offset.length() < 0.01
}

fn ell() -> Geometry {
    polygon(&[[0.0, 0.0], [12.0, 0.0], [12.0, 4.0], [4.0, 4.0], [4.0, 16.0], [0.0, 16.0]])
}

#[test]
fn shallow_contacts_on_tiles_are_shallow_and_end_the_overlap_in_every_form() {
    let shapes: Vec<_> = (1..6).map(|tile| Geometry::polygon(&corners(tile)).unwrap()).collect();
    let (mut rng, ell, mut tried) = (Rng::with_seed(1), ell(), 0);
    for _ in 0..250 {
        let choices: &[u16] =
            if rng.bool() { &[0, 0, 1] } else { &[0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 5] };
        let tiles: Vec<_> = (0..SIDE * SIDE).map(|_| pick(&mut rng, choices)).collect();
        let forms = forms_of(&tiles, &shapes);
        for _ in 0..20 {
            let size = Vec2::new(rng.u8(1..5).into(), rng.u8(1..5).into()) * 4.0;
            let probes = [
                Shape::rectangle(Vec2::ZERO, size),
                Shape::circle(Vec2::ZERO, size.x / 2.0),
                Shape::capsule(Vec2::ZERO, [0.0, size.y], size.x / 2.0),
                Shape::geometry(&ell),
            ];
            let (probe, map) = (pick(&mut rng, &probes), Shape::geometry(&forms[0]));
            let Some((probe, sinking)) = sunk_into(&mut rng, probe, &map) else { continue };
            tried += 1;
            let on_map = contacts(&probe, &map, 0.0);
            for (form, level) in forms.iter().map(Shape::geometry).enumerate() {
                let list = contacts(&probe, &level, 0.0);
                let case = || format!("form {form} of {tiles:?}\n{probe:?}\n{list:#?}");
                assert!(
                    deepest(&list) > 0.0 && deepest(&list) <= 2.0 * sinking + 1e-3,
                    "{}",
                    case()
                );
                assert!((deepest(&list) - deepest(&on_map)).abs() < 1e-3, "{}", case());
                assert!(is_freed_by_its_contacts(probe, &level), "{}", case());
            }
            for contact in &on_map {
                let cell = contact.part_b as usize;
                let tile =
                    Shape::geometry(&shapes[usize::from(tiles[cell]) - 1]).at(cell_origin(cell));
                for at in contact.points() {
                    let foot = Shape::point(at.point - contact.normal * (at.depth / 2.0));
                    assert!(
                        distance(&foot, &tile).unwrap().distance <= at.depth + 1e-3,
                        "{on_map:#?}"
                    );
                }
            }
        }
    }
    assert!(tried > 500, "{tried}");
}

#[test]
fn shallow_contacts_of_jagged_shapes_are_shallow_and_end_the_overlap() {
    let (mut rng, mut tried, mut failed) = (Rng::with_seed(2), 0, 0);
    for _ in 0..4000 {
        let [rock, pebble] = [40.0, 12.0].map(|size| {
            let corners = rng.usize(6..14);
            Geometry::polygon(&star(&mut rng, corners, size / 2.0, size)).unwrap()
        });
        let level = Shape::geometry(&rock).at([48.0, 48.0]);
        if let Some((probe, sinking)) = sunk_into(&mut rng, Shape::geometry(&pebble), &level) {
            let is_shallow = deepest(&contacts(&probe, &level, 0.0)) <= 2.0 * sinking + 1e-3;
            failed += u32::from(!is_shallow || !is_freed_by_its_contacts(probe, &level));
            tried += 1;
        }
    }
    // Thin tips are exempt, and these shapes have a few.
    assert!(tried > 300 && failed * 500 <= tried, "{failed} of {tried}");
}

#[test]
fn a_crate_in_the_back_of_a_ramp_is_pushed_back() {
    let ramp = Geometry::polygon(&corners(3)).unwrap();
    let full = Shape::rectangle(Vec2::ZERO, [TILE; 2]);
    let palette = [Tile::default(), Tile::solid(full), Tile::solid(Shape::geometry(&ramp))];
    let map = Geometry::tile_map(&[0, 2, 0, 1, 1, 1], 3, [TILE; 2], &palette).unwrap();
    let list = contacts(&full.at([0.5, 0.0]), &Shape::geometry(&map), 0.0);
    assert_eq!(deepest(&list), 0.5);
    assert!(list.iter().all(|contact| depth(contact) == 0.0 || contact.normal == Vec2::X));
}

#[test]
fn children_that_overlap_act_as_their_union() {
    for foot in [2.0, 1.0, 0.0] {
        let children =
            [Shape::rectangle([0.0, 0.0], [9.0, 2.0]), Shape::rectangle([4.0, foot], [5.0, 7.0])];
        let fence = Geometry::compound(&children).unwrap();
        let list =
            contacts(&Shape::rectangle([1.0, 2.0], [4.125, 5.0]), &Shape::geometry(&fence), 0.0);
        let summary: Vec<_> = list.iter().map(|it| (it.normal, depth(it), it.part_b)).collect();
        assert!(summary.len() == 2 && summary.contains(&(Vec2::X, 0.125, 1)), "{list:#?}");
        assert!(summary.contains(&(Vec2::NEG_Y, 0.0, 0)), "{list:#?}");
    }
}

#[test]
fn ids_stay_the_same_along_a_floor_of_many_parts() {
    let map = Geometry::tile_map(&[1; 40], 40, [0.16; 2], &[]).unwrap();
    let cell = |x: u8| Shape::rectangle([x.into(), -1.0], [f32::from(x + 1), 0.16]);
    let row = Geometry::compound(&(0..7).map(cell).collect::<Vec<_>>()).unwrap();
    let long_row = Geometry::compound(&(0..70).map(cell).collect::<Vec<_>>()).unwrap();
    let line: Vec<_> = (0..30u8).map(|x| Vec2::new(f32::from(x) / 4.0, 0.16)).collect();
    for floor in [map, row, long_row, Geometry::polyline(&line).unwrap()] {
        let ids_at = |step: u8| {
            let pose =
                Pose::new([0.3 + f32::from(step) * 0.05, 0.15], f32::from(step % 3) * 1e-3 - 1e-3);
            let chest = Shape::rectangle([0.0, 0.0], [0.7, 0.5]).posed(pose);
            let mut points: Vec<_> = (contacts(&chest, &Shape::geometry(&floor), 0.02).iter())
                .inspect(|contact| assert_eq!(contact.normal, Vec2::NEG_Y))
                .flat_map(|contact| contact.points().to_vec())
                .collect();
            points.sort_by(|a, b| a.point.x.total_cmp(&b.point.x));
            points.iter().map(|at| at.id).collect::<Vec<_>>()
        };
        assert_eq!(ids_at(0).len(), 2);
        (1..90).for_each(|step| assert_eq!(ids_at(step), ids_at(0), "step {step}"));
    }
}

#[test]
fn the_mouth_of_a_corridor_does_not_stop_a_box_of_its_height() {
    let map = Geometry::tile_map(&[1, 1, 1, 0, 0, 0, 0, 1, 1], 3, [TILE; 2], &[]).unwrap();
    for quarters in 0..4u8 {
        let turned = Pose::new(Vec2::ZERO, f32::from(quarters) * std::f32::consts::FRAC_PI_2);
        let chest = Shape::rectangle([2.0, 16.0], [16.0, 32.0]).posed(turned);
        let along = graze2d::rotation(turned.angle).unwrap();
        let list = contacts(&chest, &Shape::geometry(&map).posed(turned), 0.0);
        assert!(!list.is_empty() && list.iter().all(|it| it.normal.dot(along) == 0.0), "{list:#?}");
    }
}

#[test]
fn every_tooth_of_a_long_saw_has_one_point() {
    let teeth = (0..=1000u16).map(|step| [f32::from(step), f32::from(step % 2) - 1.0]);
    let saw = polygon(&teeth.chain([[1000.0, -5.0], [0.0, -5.0]]).collect::<Vec<_>>());
    let (saw, plank) = (Shape::geometry(&saw), Shape::rectangle([-9.0, -0.125], [1009.0, 3.0]));
    for list in [contacts(&saw, &plank, 0.0), contacts(&plank, &saw, 0.0)] {
        assert_eq!(point_count(&list), 500);
        assert!(list.iter().all(|contact| depth(contact) == 0.125 && contact.normal.x == 0.0));
    }
}

#[test]
fn a_large_ball_on_fine_ground_has_the_depth_that_its_distance_gives() {
    let mut rng = Rng::with_seed(3);
    let bumps = (0..4000u16).map(|step| [f32::from(step) / 16.0, rng.f32() / 8.0]);
    let ground = polygon(&bumps.chain([[250.0, -9.0], [0.0, -9.0]]).collect::<Vec<_>>());
    for height in [60.0, 50.1, 49.5, 30.0] {
        let (centre, ground) = (Shape::point([120.0, height]), Shape::geometry(&ground));
        let expected = 50.0 - distance(&centre, &ground).unwrap().distance;
        let list = contacts(&centre.rounded(50.0), &ground, 20.0);
        assert!((deepest(&list) - expected).abs() < 1e-4, "{expected} {list:?}");
    }
}

#[test]
fn a_box_deep_in_flush_children_is_led_to_the_nearest_side() {
    let cell = |index: u16| {
        Shape::rectangle(Vec2::ZERO, Vec2::ONE).at([f32::from(index % 40), f32::from(index / 40)])
    };
    let wall = Geometry::compound(&(0..1600).map(cell).collect::<Vec<_>>()).unwrap();
    let list =
        contacts(&Shape::rectangle([10.25, 19.0], [11.5, 21.0]), &Shape::geometry(&wall), 0.0);
    assert_eq!((list.len(), list[0].normal, depth(&list[0])), (1, Vec2::X, 11.5));
}

#[test]
fn a_small_ball_whose_centre_has_sunk_keeps_floor_and_wall() {
    let ell = ell();
    let list = contacts(&Shape::circle([4.25, 3.875], 0.5), &Shape::geometry(&ell), 0.0);
    assert!(list.iter().any(|it| (it.normal, depth(it)) == (Vec2::NEG_Y, 0.625)), "{list:#?}");
    assert!(solver_move(&list).y == 0.625 && deepest(&list) == 0.625);
}

#[test]
fn each_of_two_tips_that_meet_at_a_point_stops_a_box() {
    let rings = [[0, -16], [0, 0], [-16, -16], [0, 0], [-16, 16], [-16, 0]];
    let corners = rings.map(|[x, y]| Vec2::new(x as f32, y as f32));
    let tips = Geometry::polygon_with_rings(&corners, &[3, 3]).unwrap();
    let (tips, chest) = (Shape::geometry(&tips), Shape::rectangle(Vec2::ZERO, [12.0, 4.0]));
    let list = contacts(&chest, &tips, 0.0);
    for way in (0..16).map(|step| Vec2::from_angle(0.1 + step as f32 * 0.39)) {
        let is_blocked = relate(&chest.at(way), &tips).unwrap() == Relation::Overlapping;
        assert!(!is_blocked || list.iter().any(|contact| contact.normal.dot(way) > 0.0), "{way}");
    }
}

#[test]
fn a_point_touches_the_one_of_several_welded_edges_that_it_lies_on() {
    let spike = Geometry::polygon(&[0.0, 10.0, 1.0].map(|x| Vec2::new(x, 0.0))).unwrap();
    for (hair, place) in [-1e-19, 1e-19].into_iter().flat_map(|y| [(y, 0), (y, 1), (y, 2)]) {
        let mut children = [Shape::geometry(&spike).mirrored(); 3];
        children[place].pose.position.y = hair;
        let (compound, mut count) = (Geometry::compound(&children).unwrap(), 0);
        let (point, compound) = (Shape::point(Vec2::ZERO), Shape::geometry(&compound));
        graze2d::contacts(&point, &compound, 0.0, |_| count += 1).unwrap();
        assert!(count > 0, "{hair} {place}");
    }
}

#[test]
fn an_overlap_with_a_vast_rounding_has_a_positive_depth() {
    let wedge = Geometry::polygon(&[[2.0, 0.0], [3.0, 0.0], [0.0, 4.0]].map(Vec2::from)).unwrap();
    let palette = [Tile::solid(Shape::geometry(&wedge))];
    let column = Geometry::tile_map(&[0; 4], 1, [4.0, 4.0], &palette).unwrap();
    let stack = Geometry::compound(&[Shape::geometry(&column).mirrored(); 3]).unwrap();
    let a = Shape::geometry(&stack).rounded(9.0).at([9.0, 9.0]);
    let b = Shape::geometry(&stack).rounded(1e14).at([0.0, -1e14]).mirrored();
    let b = b.turned(std::f32::consts::FRAC_PI_4);
    assert_eq!(relate(&a, &b).unwrap(), Relation::Overlapping);
    let mut deepest = 0.0f32;
    let note =
        |it: Contact| deepest = it.points().iter().fold(deepest, |most, it| most.max(it.depth));
    graze2d::contacts(&a, &b, 0.0, note).unwrap();
    assert!(deepest > 0.0);
}

#[test]
fn a_rounded_child_of_either_winding_has_contacts() {
    let mut corners = [[12.0, -5.0], [12.0, -10.0], [8.0, -9.0], [8.0, -4.0]].map(Vec2::from);
    for _ in 0..2 {
        corners.reverse();
        let polygon = Geometry::polygon(&corners).unwrap();
        let children = [Shape::geometry(&polygon).rounded(7.0), Shape::circle([-20.0, 12.0], 3.0)];
        let compound = Geometry::compound(&children).unwrap();
        let chest = Shape::rectangle([0.0, 0.0], [3.0, 11.0]);
        let list = contacts(&chest, &Shape::geometry(&compound), 0.0);
        assert_eq!(list.len(), 1, "{corners:?}");
        assert!((list[0].points()[0].depth - (7.0 - 41f32.sqrt())).abs() < 1e-4, "{list:?}");
    }
}
