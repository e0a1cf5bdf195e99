//! `relate` against the exact oracle.

use fastrand::Rng;
use graze2d::{Pose, Relation, Vec2};

use crate::support::answers::relation;
use crate::support::generate::*;
use crate::support::{Form, Specimen, oracle};

/// How often each relation came up, so that no test passes on easy cases alone.
#[derive(Default)]
struct Tally([usize; 3]);

impl Tally {
    #[track_caller]
    fn check(&mut self, a: &Specimen, b: &Specimen) {
        let want = oracle::relate(a, b);
        assert_eq!([relation(a, b), relation(b, a)], [want; 2], "\n{a:?}\n{b:?}");
        self.0[want as usize] += 1;
    }

    /// Slides `a` out of `b` along an axis, and checks the two floats between which they part.
    #[track_caller]
    fn check_grazing(&mut self, rng: &mut Rng, a: &Specimen, b: &Specimen, way_out: f32) {
        if relation(a, b) == Relation::Apart {
            return;
        }
        let axis = rng.usize(..2);
        let at = |value| {
            let mut position = a.pose.position;
            position[axis] = value;
            a.at(position)
        };
        let start = a.pose.position[axis];
        let end = start + pick(rng, &[-way_out, way_out]);
        for value in bisect(start, end, |value| relation(&at(value), b) != Relation::Apart) {
            self.check(&at(value), b);
        }
    }

    #[track_caller]
    fn saw_at_least(&self, counts: [usize; 3]) {
        assert!(self.0.iter().zip(counts).all(|(&seen, least)| seen >= least), "{:?}", self.0);
    }
}

fn seeded(seed: u64) -> (Rng, Tally) {
    (Rng::with_seed(seed), Tally::default())
}

#[test]
fn the_oracle_and_the_library_know_the_definitions() {
    use Relation::*;
    let polygon = |rings: &[&[[i32; 2]]]| Specimen::new(Form::polygon(rings));
    let segment = |a: [f32; 2], b: [f32; 2]| Specimen::new(Form::Segment(a.into(), b.into()));
    let bowtie = polygon(&[&[[-2, -2], [2, 2], [2, -2], [-2, 2]]]);
    let upright = polygon(&[&[[-2, -2], [2, 2], [-2, 2], [2, -2]]]);
    let neighbours = polygon(&[&[[0, 0], [0, 2], [-2, 0]], &[[0, 0], [0, 2], [2, 0]]]);
    let spike = polygon(&[&[[0, 0], [4, 0], [0, 0], [-1, 1], [-1, -1]]]);
    let cases = [
        (polygon(FRAME), polygon(&FRAME[1..]), Touching),
        (polygon(FRAME), polygon(FRAME), Overlapping),
        (polygon(FRAME), Specimen::point([0.0, 0.0]), Apart),
        (polygon(FRAME), Specimen::point([0.0, 0.0]).rounded(1.0), Touching),
        (bowtie.clone(), upright, Touching),
        (bowtie.clone(), segment([0.0, -3.0], [0.0, 3.0]), Touching),
        (bowtie, segment([0.0, 0.0], [1.0, 0.0]), Overlapping),
        (neighbours, Specimen::point([0.0, 1.0]), Overlapping),
        (spike.clone(), Specimen::point([3.0, 0.0]), Touching),
        (spike, segment([3.0, -1.0], [3.0, 1.0]), Overlapping),
        (polygon(&[U, U]), polygon(&[U]), Apart),
        (segment([0.0, 0.0], [2.0, 0.0]), segment([1.0, 0.0], [3.0, 0.0]), Touching),
    ];
    for (a, b, want) in cases {
        assert_eq!([oracle::relate(&a, &b), relation(&a, &b)], [want; 2], "\n{a:?}\n{b:?}");
    }
}

#[test]
fn lattice_shapes() {
    let (mut rng, mut tally) = seeded(1);
    for _ in 0..4000 {
        let centre = centre(&mut rng);
        tally.check(&lattice_shape(&mut rng, centre), &lattice_shape(&mut rng, centre));
    }
    tally.saw_at_least([500; 3]);
}

#[test]
fn messy_polygons() {
    let (mut rng, mut tally) = seeded(2);
    for _ in 0..800 {
        let centre = centre(&mut rng);
        let a = messy_shape(&mut rng, centre);
        let b = pick(&mut rng, [messy_shape, lattice_shape].as_slice())(&mut rng, centre);
        // Overlaps are the easy case, so most are left unchecked.
        for attempt in 0..12 {
            let b = b.posed(lattice_pose(&mut rng, centre));
            if attempt < 2 || relation(&a, &b) == Relation::Touching {
                tally.check(&a, &b);
            }
        }
    }
    tally.saw_at_least([150, 800, 500]);
}

/// Their edges are exactly parallel or square to each other, and nearly flush.
#[test]
fn shapes_that_are_turned_alike() {
    let (mut rng, mut tally) = seeded(31);
    for _ in 0..1500 {
        let pose = random_pose(&mut rng, Vec2::ZERO);
        let step = lattice_point(&mut rng, 2);
        let position = pose.position + Vec2::from_angle(pose.angle).rotate(step);
        let [a, b] = [pose, Pose { position, ..pose }].map(|pose| {
            let [a, b] = [(); 2].map(|()| lattice_point(&mut rng, 2));
            let form = if rng.bool() { Form::Box(a, b) } else { Form::Segment(a, b) };
            Specimen::new(form).posed(pose)
        });
        tally.check(&a, &b);
    }
    tally.saw_at_least([300, 3, 200]);
}

#[test]
fn small_probes_of_messy_polygons() {
    let (mut rng, mut tally) = seeded(3);
    for _ in 0..300 {
        let mess = Specimen::new(messy_form(&mut rng));
        // Sharing a pose keeps the coincidences exact at any angle.
        let pose = pick(&mut rng, [lattice_pose, random_pose].as_slice())(&mut rng, Vec2::ZERO);
        for _ in 0..12 {
            let middle = lattice_point(&mut rng, 4) * 0.5;
            let [a, b] = [(); 2].map(|()| lattice_point(&mut rng, 1) * 0.25);
            let probe = match rng.u32(..4) {
                0 => Form::Point(middle),
                1 => Form::Segment(middle - a, middle + a),
                2 => Form::Polygon(vec![vec![middle, middle + a, middle + b]]),
                _ => Form::Polygon(vec![vec![middle - a, middle + a, middle + b, middle - b]]),
            };
            tally.check(&mess.posed(pose), &Specimen::new(probe).posed(pose));
        }
    }
    tally.saw_at_least([300; 3]);
}

#[test]
fn a_crossing_anywhere_within_a_retraced_edge_overlaps() {
    let (mut rng, mut tally) = seeded(4);
    for _ in 0..300 {
        let stops = (0..rng.usize(2..9)).map(|_| Vec2::X * rng.i32(0..7) as f32);
        let flat = Specimen::new(Form::Polygon(vec![stops.collect()]));
        for x in 0..7 {
            tally
                .check(&flat, &Specimen::new(Form::Segment(Vec2::Y, -Vec2::Y)).at([x as f32, 0.0]));
        }
    }
    tally.saw_at_least([300; 3]);
}

#[test]
fn grazing_pairs() {
    let (mut rng, mut tally) = seeded(5);
    for _ in 0..1200 {
        let centre = centre(&mut rng);
        let (a, b) = (any_shape(&mut rng, centre), any_shape(&mut rng, centre));
        tally.check_grazing(&mut rng, &a, &b, 20.0);
    }
    tally.saw_at_least([500, 50, 400]);
}

#[test]
fn large_convex_polygons() {
    let (mut rng, mut tally) = seeded(6);
    // A lens of whole-number corners stays strictly convex however many it has.
    let lens = |rng: &mut Rng| {
        let half = pick(rng, &[2, 4, 8, 9, 20, 70]);
        let corner = |x: i32| Vec2::new((x * half) as f32, (x * x - half * half) as f32);
        let ring = (-half..half).map(corner).chain((-half..half).map(|x| -corner(x)));
        let scale = 2.0 / ((half * half) as u32).next_power_of_two() as f32;
        Specimen::new(Form::Polygon(vec![ring.collect()])).scaled(scale)
    };
    for _ in 0..120 {
        let pose = pick(&mut rng, [lattice_pose, random_pose].as_slice());
        let a = lens(&mut rng).posed(pose(&mut rng, Vec2::ZERO));
        let b = if rng.bool() { lens(&mut rng) } else { any_shape(&mut rng, Vec2::ZERO) };
        let b = b.posed(pose(&mut rng, Vec2::ZERO)).rounded(pick(&mut rng, &[0.0, 0.0, 0.25]));
        tally.check(&a, &b);
        tally.check_grazing(&mut rng, &a, &b, 20.0);
    }
    tally.saw_at_least([80, 3, 120]);
}

#[test]
fn polygons_with_deep_trees() {
    let (mut rng, mut tally) = seeded(7);
    let rings = vec![star(&mut rng, 500, 30.0, 34.0), star(&mut rng, 100, 10.0, 14.0)];
    let coast = Specimen::new(Form::Polygon(rings.clone()));
    let fence = Specimen::new(Form::Polyline(rings.concat()));
    for round in 0..50 {
        let large = if round % 4 == 0 { &fence } else { &coast };
        let large = large.posed(random_pose(&mut rng, Vec2::ZERO));
        let centre = random_point(&mut rng, 28.0);
        let other = match round % 10 {
            1 => coast.posed(random_pose(&mut rng, centre)),
            _ => any_shape(&mut rng, centre),
        };
        tally.check(&other, &large);
        tally.check_grazing(&mut rng, &other, &large, 120.0);
    }
    tally.saw_at_least([30, 0, 40]);
}

#[test]
fn a_chessboard_of_many_rings() {
    let (mut rng, mut tally) = seeded(8);
    let cells = (-5..5).flat_map(|x| (-5..5).map(move |y| Vec2::new(x as f32, y as f32) * 2.0));
    let square =
        |at: Vec2| [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|step| at + step * 2.0).to_vec();
    let board = Specimen::new(Form::Polygon(cells.filter(|_| rng.bool()).map(square).collect()));
    for _ in 0..150 {
        let centre = lattice_point(&mut rng, 9);
        let small = lattice_shape(&mut rng, centre * 2.0).scaled(0.5);
        tally.check(&board.posed(lattice_pose(&mut rng, Vec2::ZERO)), &small);
    }
    tally.saw_at_least([10; 3]);
}

#[test]
fn extreme_scales() {
    let (mut rng, mut tally) = seeded(9);
    for _ in 0..1500 {
        let scale = libm::scalbnf(1.0, pick(&mut rng, &[-149, -140, -126, -100, -70, -60, 44]));
        let [a, b] = [(); 2].map(|()| any_shape(&mut rng, Vec2::ZERO).scaled(scale));
        tally.check(&a, &b);
        if rng.u32(..4) == 0 {
            tally.check_grazing(&mut rng, &a, &b, 20.0 * scale);
        }
    }
    tally.saw_at_least([300, 40, 500]);
}

#[test]
fn mixed_magnitudes() {
    let (mut rng, mut tally) = seeded(10);
    for _ in 0..1500 {
        tally.check(&wild_shape(&mut rng), &wild_shape(&mut rng));
    }
    tally.saw_at_least([200, 0, 200]);
}
