//! Seeded shapes of every kind. Unless said otherwise they are a few units wide, near `centre`.

use std::f64::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;
use graze2d::{Pose, Vec2};

use super::specimen::{Form, Specimen};

pub const U: &[[i32; 2]] = &[[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]];
pub const FRAME: &[&[[i32; 2]]] =
    &[&[[-2, -2], [2, -2], [2, 2], [-2, 2]], &[[-1, -1], [1, -1], [1, 1], [-1, 1]]];

/// One of each kind of mess.
const MESSES: &[&[&[[i32; 2]]]] = &[
    // A bowtie that crosses on the lattice, and one that crosses off it.
    &[&[[-2, -2], [2, 2], [2, -2], [-2, 2]]],
    &[&[[-1, -1], [2, 2], [2, -2], [-1, 1]]],
    // A spike outward, and one inward.
    &[&[[-1, -1], [1, -1], [1, 0], [3, 0], [1, 0], [1, 1], [-1, 1]]],
    &[&[[-2, -2], [2, -2], [2, 0], [0, 0], [2, 0], [2, 2], [-2, 2]]],
    // A keyhole.
    &[&[
        [-2, -2],
        [2, -2],
        [2, 2],
        [-2, 2],
        [-2, -2],
        [-1, -1],
        [-1, 1],
        [1, 1],
        [1, -1],
        [-1, -1],
    ]],
    // Holes that touch the shell in a point, along a stretch, and each other.
    &[FRAME[0], &[[0, -2], [1, 0], [-1, 0]]],
    &[FRAME[0], &[[-1, -2], [1, -2], [0, 1]]],
    &[FRAME[0], &[[-1, -1], [0, -1], [0, 0], [-1, 0]], &[[0, 0], [1, 0], [1, 1], [0, 1]]],
    // Neighbours that share a side, and part of one.
    &[&[[-2, -1], [0, -1], [0, 1], [-2, 1]], &[[0, -1], [2, -1], [2, 1], [0, 1]]],
    &[&[[-2, -2], [0, -2], [0, 1], [-2, 1]], &[[0, -1], [2, -1], [2, 2], [0, 2]]],
    // An island, a ring that goes round twice, and a ring without area.
    &[&[[-3, -3], [3, -3], [3, 3], [-3, 3]], FRAME[0], FRAME[1]],
    &[&[[0, 0], [2, 0], [0, 2], [0, 0], [2, 0], [0, 2]]],
    &[&[[-2, 0], [1, 0], [-1, 0], [2, 0]]],
];

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// Whole coordinates, at most `reach` in magnitude.
pub fn lattice_point(rng: &mut Rng, reach: i32) -> Vec2 {
    Vec2::new(rng.i32(-reach..=reach) as f32, rng.i32(-reach..=reach) as f32)
}

pub fn random_point(rng: &mut Rng, reach: f32) -> Vec2 {
    Vec2::new(between(rng, -reach, reach), between(rng, -reach, reach))
}

/// A whole-number position and a whole number of quarter turns, mirrored or not.
pub fn lattice_pose(rng: &mut Rng, centre: Vec2) -> Pose {
    let angle = (f64::from(rng.i32(-4..=4)) * FRAC_PI_2) as f32;
    Pose { position: centre + lattice_point(rng, 2), angle, mirror: rng.bool() }
}

pub fn random_pose(rng: &mut Rng, centre: Vec2) -> Pose {
    let position = centre + random_point(rng, 2.0);
    Pose { position, angle: between(rng, -7.0, 7.0), mirror: rng.bool() }
}

/// The origin half the time, or else somewhere that floats are coarse.
pub fn centre(rng: &mut Rng) -> Vec2 {
    Vec2::new(1.0, -1.0) * pick(rng, &[0.0, 0.0, 1e3, 1e6])
}

/// A ring round the origin whose corners are between `least` and `most` from it, in either winding.
/// It is convex if the two are equal and the corners are not too many for floats.
pub fn star(rng: &mut Rng, corners: usize, least: f32, most: f32) -> Vec<Vec2> {
    let step = TAU / corners as f64 * pick(rng, &[-1.0, 1.0]);
    let corner = |index| {
        let (sin, cos) = ((index as f64 + rng.f64() * 0.5) * step).sin_cos();
        Vec2::new(cos as f32, sin as f32) * between(rng, least, most)
    };
    (0..corners).map(corner).collect()
}

/// A valid lattice core of any kind.
pub fn lattice_form(rng: &mut Rng) -> Form {
    let [a, b, c, d] = [(); 4].map(|()| lattice_point(rng, 2));
    match rng.u32(..9) {
        0 => Form::Point(a),
        1 => Form::Segment(a, b),
        2 | 3 => Form::Box(a, b),
        4 => Form::Polyline(vec![a, b, c, d]),
        5 => Form::polygon(&[U]),
        6 => Form::polygon(FRAME),
        7 => Form::polygon(&[&[[0, 0], [0, 3], [4, 0]]]),
        _ => Form::polygon(&[&[[-2, 0], [-1, -1], [1, -1], [2, 0], [1, 1], [-1, 1]]]),
    }
}

/// A lattice polygon with self-crossings, spikes, keyholes, shared stretches or many rings.
pub fn messy_form(rng: &mut Rng) -> Form {
    fn rings(rng: &mut Rng, most: usize, ring: impl Fn(&mut Rng) -> Vec<Vec2>) -> Form {
        Form::Polygon((0..rng.usize(1..=most)).map(|_| ring(rng)).collect())
    }
    match rng.u32(..5) {
        0 | 1 => Form::polygon(pick(rng, MESSES)),
        2 => rings(rng, 3, |rng| (0..rng.usize(1..7)).map(|_| lattice_point(rng, 2)).collect()),
        3 => rings(rng, 7, |rng| {
            let (a, b) = (lattice_point(rng, 2), lattice_point(rng, 2));
            vec![a, a.with_x(b.x), b, a.with_y(b.y)]
        }),
        // A walk along the axes often retraces its steps.
        _ => rings(rng, 2, |rng| {
            let mut at = lattice_point(rng, 2);
            let steps = 0..rng.usize(2..10);
            let step = |_| {
                at[rng.usize(..2)] = rng.i32(-2..=2) as f32;
                at
            };
            steps.map(step).collect()
        }),
    }
}

/// A valid core of any kind, off the lattice.
pub fn random_form(rng: &mut Rng) -> Form {
    let [a, b, c] = [(); 3].map(|()| random_point(rng, 2.0));
    let corners = rng.usize(4..10);
    match rng.u32(..8) {
        0 => Form::Point(a),
        1 => Form::Segment(a, b),
        2 => Form::Box(a, b),
        3 => Form::Polyline(vec![a, b, c]),
        4 => Form::Polygon(vec![star(rng, corners, 2.0, 2.0)]),
        5 => Form::Polygon(vec![star(rng, corners, 0.4, 2.0)]),
        6 => Form::polygon(&[U]),
        _ => Form::polygon(FRAME),
    }
}

fn on_lattice(form: Form, rng: &mut Rng, centre: Vec2) -> Specimen {
    let radius = pick(rng, &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.5, 1.0]);
    Specimen::new(form).rounded(radius).posed(lattice_pose(rng, centre))
}

/// Whole-number shapes at quarter turns, a quarter of them rounded. They often touch exactly.
pub fn lattice_shape(rng: &mut Rng, centre: Vec2) -> Specimen {
    on_lattice(lattice_form(rng), rng, centre)
}

/// Like [`lattice_shape`], of a [`messy_form`]. Rarely, all its rings cancel and it is empty.
pub fn messy_shape(rng: &mut Rng, centre: Vec2) -> Specimen {
    on_lattice(messy_form(rng), rng, centre)
}

/// Shapes at any angle, a third of them rounded.
pub fn random_shape(rng: &mut Rng, centre: Vec2) -> Specimen {
    let radius = if rng.u32(..3) == 0 { between(rng, 0.1, 1.0) } else { 0.0 };
    Specimen::new(random_form(rng)).rounded(radius).posed(random_pose(rng, centre))
}

/// A lattice, messy or random shape.
pub fn any_shape(rng: &mut Rng, centre: Vec2) -> Specimen {
    pick(rng, [lattice_shape, messy_shape, random_shape, random_shape].as_slice())(rng, centre)
}

/// Coordinates of any magnitude, from subnormal to the limit.
pub fn wild_point(rng: &mut Rng) -> Vec2 {
    let sizes = [0.0, 0.0, 1e-45, 1e-38, 1e-20, 1.0, 3.0, 1e7, 1e15];
    [(); 2].map(|()| pick(rng, &sizes) * pick(rng, &[-1.0, 1.0])).into()
}

/// A shape whose every number is like those of [`wild_point`].
pub fn wild_shape(rng: &mut Rng) -> Specimen {
    let [radius, angle] = [(); 2].map(|()| wild_point(rng).x * pick(rng, &[0.0, 1.0]));
    let pose = Pose { position: wild_point(rng), angle, mirror: rng.bool() };
    Specimen::new(lattice_form(rng).mapped(|_| wild_point(rng))).rounded(radius.abs()).posed(pose)
}

/// The neighbouring floats between which `holds` turns from true, at `yes`, to false, at `no`.
pub fn bisect(mut yes: f32, mut no: f32, mut holds: impl FnMut(f32) -> bool) -> [f32; 2] {
    loop {
        let middle = yes.midpoint(no);
        if middle == yes || middle == no {
            return [yes, no];
        }
        *(if holds(middle) { &mut yes } else { &mut no }) = middle;
    }
}

/// Unit vectors, evenly spread.
pub fn directions(count: u16) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |step| {
        graze2d::rotation(f32::from(step) * std::f32::consts::TAU / f32::from(count)).unwrap()
    })
}
