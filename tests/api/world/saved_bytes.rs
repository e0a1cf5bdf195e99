//! The stored format: a file of its first version still opens, and no bytes harm the loader.

use fastrand::Rng;
use graze2d::*;

use super::saving::answers;
use crate::support::churn::events;
use crate::support::generate::pick;
use crate::support::heap::BYTES;

/// What [`first_world`] gave in the first format. This file must never be written again.
const FORMAT_1: &[u8] = include_bytes!("format-1.graze");

/// One of everything that the format has. Body `i` stands at x = 20 i, and has the user value 100 + i.
fn first_world() -> World {
    let (square, at) = (Shape::rectangle([0.0; 2], [4.0; 2]), |x: f32, y: f32| Vec2::new(x, y));
    let convex = Geometry::polygon(&[at(0.0, 0.0), at(4.0, 0.0), at(0.0, 4.0)]).unwrap();
    let corners = [0, 0, 8, 0, 8, 8, 0, 8, 2, 2, 6, 2, 4, 6].map(|it| it as f32);
    let corners = Vec::from_iter(corners.chunks(2).map(Vec2::from_slice));
    let palette = [
        Tile::default(),
        Tile::solid(Shape::geometry(&convex)),
        Tile::stacked(square).on_layers(2),
    ];
    let map = Geometry::tile_map(&[1, 0, 2, 2, 1, 1], 3, [4.0; 2], &palette).unwrap();
    let geometries = [
        Geometry::polygon_with_rings(&corners, &[4, 3]),
        Geometry::polyline(&corners),
        Geometry::mask(&Sprite::alpha(&[9, 0, 9, 9, 9, 9], 3, 2)),
        Geometry::compound(&[square, Shape::circle([5.0, 2.0], 1.5)]),
        combine(&square, &Shape::rectangle([1.0, -1.0], [2.0, 9.0]), Combine::Subtract, 0.0),
        map.transformed(&Transform::scale(1.0, 2.0)),
        Ok(map.clone()),
    ]
    .map(Result::unwrap);
    let primitives = [
        square.mirrored(),
        Shape::circle([1.0; 2], 2.0),
        Shape::capsule([0.0; 2], [3.0; 2], 0.5).turned(0.25),
        Shape::geometry(&convex).scaled([2.0, 1.0]),
    ];
    let mut options = WorldOptions::default();
    options.tag = 11;
    let mut world = World::with_options(options).unwrap();
    let mut bodies = Vec::new();
    for (shape, i) in primitives.into_iter().chain(geometries.iter().map(Shape::geometry)).zip(0..)
    {
        let mut options = BodyOptions::with_user(100 + i);
        (options.flags.one_way, options.flags.ground, options.disabled) = (i == 0, i == 4, i == 2);
        (options.layers, options.group) = (Layers { layers: 1 + 4 * i, ignore: 8 * i }, i % 3);
        bodies.push(world.create_body(&shape.at([20.0 * i as f32, 0.0]), options).unwrap());
    }
    world.teleport(bodies[1], Pose::new([20.0, 0.0], 0.0)).unwrap();

    // Two slots are free, one pair is open with a body that is gone, and a bullet is in mid-flight.
    let mut fast = BodyOptions::with_user(7);
    fast.flags.fast = true;
    let [gone, bullet, also_gone] = [at(21.0, 1.0), at(-9.0, 1.0), at(0.0, 99.0)]
        .map(|start| world.create_body(&Shape::circle([0.0; 2], 0.25).at(start), fast).unwrap());
    world.set_pose(bullet, Pose::new([7.0, 1.0], 0.0)).unwrap();
    while world.plan_events(1).unwrap() > 0 {}
    [gone, also_gone].into_iter().for_each(|body| world.destroy_body(body).unwrap());
    world.set_pose(bullet, Pose::new([250.0, 1.0], 0.0)).unwrap();
    world
}

/// What no later version may answer otherwise.
fn facts(mut world: World) -> Vec<String> {
    let (mut facts, filter) = (Vec::new(), QueryFilter::default());
    for body in world.bodies() {
        let (shape, flags) = (world.shape(body).unwrap(), world.flags(body).unwrap());
        let options =
            (world.user(body), world.layers(body), world.group(body), world.is_enabled(body));
        facts.push(format!(
            "{body:?} {options:?} {flags:?} {:?} {:.3}",
            shape.pose,
            shape.area().unwrap()
        ));
        let hit = world
            .cast_ray(shape.pose.position + Vec2::new(9.5, 1.5), [-20.0, 0.0], filter)
            .unwrap();
        facts.extend(hit.map(|it| format!("{:?} {} {:.3}", it.body, it.hit.part, it.hit.point)));
    }
    for event in events(&mut world) {
        let hit = world.event_hit(&event, event.a).ok().flatten().map(|it| it.hit.point);
        facts.push(format!("{event:.3?} {hit:.2?}"));
    }
    let mut create =
        |_| format!("{:?}", world.create_body(&Shape::point([0.0; 2]), BodyOptions::default()));
    facts.extend((0..3).map(&mut create));
    facts
}

#[test]
fn a_file_of_the_first_format_opens() {
    let loaded = World::load(FORMAT_1).unwrap();
    assert_eq!(loaded.body_count(), 12);
    assert_eq!(facts(loaded), facts(first_world()));
}

/// Gives changed bytes their right length and checksum. This CRC-32 goes bit by bit, as its standard does.
fn seal(bytes: &mut [u8]) {
    let length = bytes.len();
    bytes[12..20].copy_from_slice(&(length as u64).to_le_bytes());
    let step = |sum: u32, _| if sum & 1 != 0 { sum >> 1 ^ 0xEDB8_8320 } else { sum >> 1 };
    let sum =
        bytes[..length - 4].iter().fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), step));
    bytes[length - 4..].copy_from_slice(&(!sum).to_le_bytes());
}

#[test]
fn each_kind_of_damage_is_named() {
    let refusal = |bytes: &[u8]| World::load(bytes).unwrap_err().to_string();
    let changed = |change: &dyn Fn(&mut Vec<u8>)| {
        let mut bytes = FORMAT_1.to_vec();
        change(&mut bytes);
        refusal(&bytes)
    };
    for place in 0..FORMAT_1.len() {
        assert!(refusal(&FORMAT_1[..place]).starts_with("bytes are cut short"));
        assert!(
            changed(&|bytes| bytes[place] ^= 1 << (place % 8)).contains("checksum") || place < 20
        );
    }
    assert!(changed(&|bytes| bytes.retain(|&byte| byte != b'\r')).contains("copied as text"));
    assert!(changed(&|bytes| bytes.push(0)).contains("too many"));
    assert!(
        changed(&|bytes| (bytes[8] = 2, seal(bytes)).1).contains("format 2, from a newer version")
    );
    assert_eq!(
        changed(&|bytes| (bytes[20] = 0, seal(bytes)).1),
        "bytes are malformed: the tag is out of range"
    );
}

/// `GRAZE_ROUNDS` makes this a longer search.
#[test]
fn forged_bytes_are_refused_or_give_a_world_that_answers() {
    let rounds = std::env::var("GRAZE_ROUNDS").map_or(3000, |text| text.parse().unwrap());
    let mut loaded = 0;
    for seed in 0..rounds {
        let (rng, mut bytes) = (&mut Rng::with_seed(seed), FORMAT_1.to_vec());
        for _ in 0..rng.u32(1..4) {
            let (place, other) = (rng.usize(20..bytes.len() - 12), rng.usize(20..bytes.len() - 12));
            let number = pick(rng, &[0.0, 1.0, -3.0, 4.0, 1e15, 1e-40, f32::NAN]).to_bits();
            let word = pick(rng, &[number, number, 0, 1, 2, 1 << 16, 1 << 24, u32::MAX]);
            match rng.u8(..8) {
                0 => _ = bytes.remove(place),
                1 => bytes.copy_within(other..other + 8, place),
                2..5 => bytes[place] ^= 1 << rng.u8(..8),
                _ => bytes[place..place + 4].copy_from_slice(&word.to_le_bytes()),
            }
        }
        seal(&mut bytes);
        let before = BYTES.get();
        match World::load(&bytes) {
            Err(error) => {
                assert!(error.message().starts_with("bytes are malformed"), "{seed}: {error}")
            }
            Ok(mut world) => {
                assert!(BYTES.get() - before < 50 * bytes.len() as isize, "{seed}");
                assert!(World::load(&world.save().unwrap()).is_ok(), "{seed}");
                answers(&mut world, rng);
                events(&mut world).iter().for_each(|event| _ = world.event_hit(event, event.b));
                loaded += 1;
            }
        }
    }
    assert!(loaded > rounds / 10 && loaded < rounds * 9 / 10, "{loaded}");
}
