//! Polygon against polygon, under every two methods.

use std::f32::consts::PI;
use std::ptr::null;

use fastrand::Rng;
use graze2d::ffi::*;
use graze2d::{Geometry, PolygonMethod, Pose, Relation, Shape, Vec2, Volume, relate};

use super::support::{comb, ok, output, ring, spiral};
use crate::common::abi::assert_refused;
use crate::common::generate::*;
use crate::common::oracle;
use crate::common::specimen::{Form, Specimen, flatten};

/// Each with its `method` and `volume` in C.
pub const POLYGON_METHODS: [(PolygonMethod, [u32; 2]); 8] = {
    use PolygonMethod::*;
    let (one, tree) = (GRAZE_POLYGON_ONE_VOLUME, GRAZE_POLYGON_HIERARCHY);
    [
        (Automatic, [GRAZE_POLYGON_AUTOMATIC, 0]),
        (BruteForce, [GRAZE_POLYGON_BRUTE_FORCE, 0]),
        (OneVolume(Volume::Box), [one, GRAZE_VOLUME_BOX]),
        (OneVolume(Volume::Circle), [one, GRAZE_VOLUME_CIRCLE]),
        (OneVolume(Volume::OrientedBox), [one, GRAZE_VOLUME_ORIENTED_BOX]),
        (Hierarchy(Volume::Box), [tree, GRAZE_VOLUME_BOX]),
        (Hierarchy(Volume::Circle), [tree, GRAZE_VOLUME_CIRCLE]),
        (Hierarchy(Volume::OrientedBox), [tree, GRAZE_VOLUME_ORIENTED_BOX]),
    ]
};

/// A polygon built for every method. Any other shape has just its one form.
pub struct Variants(Vec<Geometry>);

impl Variants {
    pub fn of(specimen: &Specimen) -> Self {
        let Form::Polygon(rings) = specimen.form() else { return Self(Vec::new()) };
        let (points, sizes) = flatten(rings);
        let build = |(method, _)| Geometry::polygon_with_method(&points, &sizes, method).unwrap();
        Self(POLYGON_METHODS.map(build).into())
    }

    pub fn shapes<'s>(&'s self, specimen: &'s Specimen) -> Vec<Shape<'s>> {
        let like =
            |geometry| Shape::geometry(geometry).rounded(specimen.radius).posed(specimen.pose);
        if self.0.is_empty() { vec![specimen.shape()] } else { self.0.iter().map(like).collect() }
    }
}

#[track_caller]
pub fn assert_all_relate(a: (&Specimen, &Variants), b: (&Specimen, &Variants), want: Relation) {
    for (i, first) in a.1.shapes(a.0).iter().enumerate() {
        for (j, second) in b.1.shapes(b.0).iter().enumerate() {
            let got = [relate(first, second).unwrap(), relate(second, first).unwrap()];
            assert_eq!(got, [want; 2], "methods {i} and {j}\n{:?}\n{:?}", a.0, b.0);
        }
    }
}

fn any_polygon(rng: &mut Rng, centre: Vec2) -> Specimen {
    let mut shapes = std::iter::repeat_with(|| any_shape(rng, centre));
    shapes.find(|shape| matches!(shape.form(), Form::Polygon(_))).unwrap()
}

#[test]
fn small_shapes_agree_with_exact_arithmetic() {
    let (mut rng, mut seen) = (Rng::with_seed(5), [0; 3]);
    for _ in 0..2000 {
        let (centre, scale) =
            (centre(&mut rng), pick(&mut rng, &[1.0, 1.0, 1e-18, 1e-36, 65536.0]));
        let a = any_polygon(&mut rng, centre).scaled(scale);
        let b = any_shape(&mut rng, centre).scaled(scale);
        let want = oracle::relate(&a, &b);
        assert_all_relate((&a, &Variants::of(&a)), (&b, &Variants::of(&b)), want);
        seen[want as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

#[test]
fn large_outlines_agree_one_float_either_side_of_contact() {
    let mut rng = Rng::with_seed(6);
    let holes =
        (0..30).map(|i| star(&mut rng, 7, 0.5, 1.0).iter().map(move |&p| p + i as f32).collect());
    let outlines = [
        Specimen::new(Form::Polygon(holes.collect())),
        ring(spiral(3, 25)),
        ring(comb(20)),
        ring(comb(90).iter().map(|point| point.with_x(point.x / 64.0)).collect()),
        ring(star(&mut rng, 150, 5.0, 9.0)),
        ring(star(&mut rng, 70, 6.0, 6.0)),
        ring(star(&mut rng, 90, 1.0, 2.0).iter().map(|&point| point + 3000.0).collect()),
        Specimen::new(Form::Polyline(spiral(2, 20))),
        Specimen::new(Form::Segment(Vec2::splat(-900.0), Vec2::splat(900.0))),
        Specimen::new(Form::Box(Vec2::ZERO, Vec2::ONE)),
        Specimen::point(Vec2::ZERO),
    ];
    let variants: Vec<_> = outlines.iter().map(Variants::of).collect();
    for _ in 0..400 {
        let (i, j, centre) = (rng.usize(..7), rng.usize(..outlines.len()), centre(&mut rng));
        let [a, b] = [i, j].map(|index| {
            let turned = outlines[index].posed(random_pose(&mut rng, Vec2::ZERO));
            let corner = turned.shape().convex_hull().unwrap()[0];
            let corner = Shape::point(corner).posed(turned.pose).centroid().unwrap();
            turned.moved(centre - corner).rounded(pick(&mut rng, &[0.0, 0.0, 0.25]))
        });
        let direction = Vec2::from_angle(between(&mut rng, -PI, PI));
        let moved = |far: f32| b.moved(direction * far);
        let default = |far: f32| relate(&a.shape(), &moved(far).shape()).unwrap();
        for far in bisect(0.0, 4000.0, |far| default(far) != Relation::Apart) {
            assert_all_relate((&a, &variants[i]), (&moved(far), &variants[j]), default(far));
        }
    }
}

/// The default tree takes slender boxes as strips, which the box hierarchy knows nothing of.
#[test]
fn fine_combs_agree_one_float_either_side_of_contact() {
    let mut rng = Rng::with_seed(17);
    let tips = |point: &Vec2| Vec2::new(point.x / 256.0, point.y * between(&mut rng, 0.9, 1.0));
    let comb = ring(comb(700).iter().map(tips).collect());
    let variants = Variants::of(&comb);
    let shapes = variants.shapes(&comb);
    for _ in 0..600 {
        let (pose, radius) = (random_pose(&mut rng, Vec2::ZERO), pick(&mut rng, &[0.0, 0.01]));
        let direction = Vec2::from_angle(between(&mut rng, -PI, PI));
        let by = |method: usize, far: f32| {
            let moved = shapes[method].posed(pose).at(direction * far).rounded(radius);
            relate(&shapes[method], &moved).unwrap()
        };
        for far in bisect(0.0, 40.0, |far| by(5, far) != Relation::Apart) {
            assert_eq!(by(0, far), by(5, far), "{pose:?} {direction} {far}");
        }
    }
}

#[test]
fn interlocked_combs_and_spirals_have_their_known_relations() {
    let (comb, spiral) = (ring(comb(40)), ring(spiral(4, 40)));
    let (combs, spirals) = (Variants::of(&comb), Variants::of(&spiral));
    let facing = |x: f32, y: f32| comb.posed(Pose::new([x, y], PI));
    for (other, want) in [
        (facing(80.0, 11.0), Relation::Touching),
        (facing(80.0, 11f32.next_down()), Relation::Overlapping),
        (facing(80f32.next_up(), 15.0), Relation::Overlapping),
        (facing(80.5, 20.0), Relation::Touching),
        (facing(80.5, 20f32.next_up()), Relation::Apart),
    ] {
        assert_all_relate((&comb, &combs), (&other, &combs), want);
    }
    let thin = ring(super::support::spiral(4, 40).iter().map(|&point| point * 0.2).collect());
    let twin = spiral.posed(Pose::new(Vec2::ZERO, PI));
    for (other, variants) in [(&thin, &Variants::of(&thin)), (&twin, &spirals)] {
        assert_all_relate((&spiral, &spirals), (other, variants), oracle::relate(&spiral, other));
    }
}

#[test]
fn other_queries_keep_their_bits() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..300 {
        let (a, b) = (any_polygon(&mut rng, Vec2::ZERO), any_shape(&mut rng, Vec2::ZERO));
        let (variants, motion) = ([&a, &b].map(Variants::of), random_point(&mut rng, 9.0));
        let answers = |a: &Shape<'_>, b: &Shape<'_>| {
            let (gap, hit) = (graze2d::distance(a, b), graze2d::cast(a, motion, b));
            format!("{gap:?} {hit:?} {:?} {:?}", graze2d::push_out(a, b), a.centroid())
        };
        let (want, others) = (answers(&a.shape(), &b.shape()), variants[1].shapes(&b));
        for first in variants[0].shapes(&a) {
            assert_eq!(answers(&first, &pick(&mut rng, &others)), want, "{a:?}\n{b:?}");
        }
    }
}

fn create(points: &[Vec2], [method, volume]: [u32; 2], out: *mut u64) -> graze_status {
    let size = size_of::<graze_polygon_options>() as u32;
    let options = graze_polygon_options { size, flags: 0, method, volume };
    let (first, count) = (points.as_ptr().cast(), points.len() as u32);
    unsafe { graze_polygon_create(first, count, null(), 0, &options, out) }
}

#[test]
fn c_chooses_a_method_and_refuses_unknown_ones() {
    let points = comb(9);
    let shapes = POLYGON_METHODS.map(|(_, choice)| graze_shape {
        kind: GRAZE_SHAPE_GEOMETRY,
        geometry: output(|out| create(&points, choice, out)),
        ..Default::default()
    });
    for (a, b) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
        for (y, want) in [(10.5, GRAZE_OVERLAPPING), (11.0, GRAZE_TOUCHING), (21.0, GRAZE_APART)] {
            let b = graze_shape { pose: Pose::new([18.0, y], PI).into(), ..*b };
            assert_eq!(output(|out| unsafe { graze_relate(a, &b, out) }), want);
        }
    }
    shapes.iter().for_each(|shape| ok(graze_geometry_destroy(shape.geometry)));

    let mut id = 0;
    for (choice, start) in [
        ([4, 0], "options.method is 4"),
        ([GRAZE_POLYGON_HIERARCHY, 3], "options.volume is 3"),
        ([GRAZE_POLYGON_BRUTE_FORCE, GRAZE_VOLUME_CIRCLE], "options.volume must be zero"),
    ] {
        assert_refused(create(&points, choice, &mut id), GRAZE_ERROR_ARGUMENT, start);
    }
    assert_eq!(id, 0);
}
