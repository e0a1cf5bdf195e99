//! The methods that a caller may choose, and what each must agree with.

use graze2d::ffi::*;
use graze2d::{
    Geometry, Line, PairMethod, PolygonMethod, Relation, Shape, Vec2, Volume, line_intersect,
    relate, segment_crossings,
};

use super::specimen::{Form, Specimen, flatten};

pub const PAIR_METHODS: [(PairMethod, u32); 4] = [
    (PairMethod::Automatic, GRAZE_PAIRS_AUTOMATIC),
    (PairMethod::BruteForce, GRAZE_PAIRS_BRUTE_FORCE),
    (PairMethod::Sweep, GRAZE_PAIRS_SWEEP),
    (PairMethod::IntervalTree, GRAZE_PAIRS_INTERVAL_TREE),
];

pub const VOLUMES: [(Volume, u32); 3] = [
    (Volume::Box, GRAZE_VOLUME_BOX),
    (Volume::Circle, GRAZE_VOLUME_CIRCLE),
    (Volume::OrientedBox, GRAZE_VOLUME_ORIENTED_BOX),
];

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

pub fn meeting_boxes(boxes: &[[Vec2; 2]]) -> Vec<[u32; 2]> {
    let reaches = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| a.max(b).cmpge(c.min(d)).all();
    let all = (0..boxes.len()).flat_map(|i| (i + 1..boxes.len()).map(move |j| [i, j]));
    all.filter(|&[i, j]| reaches(boxes[i], boxes[j]) && reaches(boxes[j], boxes[i]))
        .map(|pair| pair.map(|index| index as u32))
        .collect()
}

/// Holds the list to a nested loop over the relation, and returns its length.
pub fn assert_crossings(name: &str, segments: &[[Vec2; 2]]) -> usize {
    let shape = |index: usize| Shape::segment(segments[index][0], segments[index][1]);
    let line = |index: usize| Line::segment(segments[index][0], segments[index][1]);
    let all = (0..segments.len()).flat_map(|a| (a + 1..segments.len()).map(move |b| (a, b)));
    let want = all
        .filter(|&(a, b)| relate(&shape(a), &shape(b)) != Ok(Relation::Apart))
        .map(|(a, b)| (a as u32, b as u32, line_intersect(&line(a), &line(b)).unwrap().unwrap()));
    let got = segment_crossings(segments).unwrap();
    assert!(got.iter().map(|found| (found.a, found.b, found.crossing)).eq(want), "{name}");
    got.len()
}
