//! The time of impact on whole numbers, where vertices meet vertices, against dense sampling of the
//! exact relation. A turn spoils every tie but those at the start and at a pivot, so the scenes aim at these.

use fastrand::Rng;
use graze2d::{Hit, Motion, Pose, Relation, Shape, Vec2, distance, relate, time_of_impact};

use crate::support::assembly::Assembly;
use crate::support::generate::{
    directions, lattice_point, lattice_pose, lattice_shape, messy_shape, pick,
};
use crate::support::motions::{Case, STILL};
use crate::support::specimen::{rectangle, segment};
use crate::support::{Form, Specimen};

/// An overlap is deep if no move of this length ends it.
const DEEP: f32 = 1e-3;

#[derive(Debug)]
struct Encounter<'g>([(Shape<'g>, Motion); 2]);

impl<'g> Encounter<'g> {
    fn at(&self, time: f32) -> [Shape<'g>; 2] {
        self.0.map(|(shape, motion)| shape.posed(motion.advance(shape.pose, time)))
    }

    fn overlaps(&self, time: f32, shift: Vec2) -> bool {
        let [a, b] = self.at(time);
        relate(&a.at(a.pose.position + shift), &b).unwrap() == Relation::Overlapping
    }

    fn is_deep(&self, time: f32) -> bool {
        self.overlaps(time, Vec2::ZERO) && directions(16).all(|way| self.overlaps(time, way * DEEP))
    }

    /// What is wrong with an answer, if anything is.
    fn fault(&self, hit: Option<Hit>) -> Option<&'static str> {
        let end = hit.map_or(1.0, |hit| hit.fraction);
        if end > 0.0 && (1..=48).any(|step| self.is_deep(end * step as f32 / 48.0)) {
            return Some("an overlap is missed");
        }
        let (hit, [a, b]) = (hit?, self.at(end));
        if [a, b]
            .iter()
            .any(|shape| distance(shape, &Shape::point(hit.point)).unwrap().distance > 1e-3)
        {
            return Some("the point is off the shapes");
        }
        let speed = |index: usize| {
            let motion = self.0[index].1;
            motion.translation + (hit.point - [a, b][index].pose.position).perp() * motion.turn
        };
        // Surfaces that sink in while they slide turn by a few thousandths before that can be measured.
        let velocity = speed(0) - speed(1);
        if hit.normal.dot(velocity) > 1e-3 + 1e-2 * velocity.length() {
            return Some("the shapes part along the normal");
        }
        let stops_at_a_touch = a.area().unwrap() == 0.0 && (end > 0.0 || b.area().unwrap() == 0.0);
        let overlaps_soon = (4..20).any(|bits| self.overlaps(end + 0.5f32.powi(bits), Vec2::ZERO));
        (!stops_at_a_touch && !overlaps_soon && !self.grazes(hit))
            .then_some("nothing is in the way")
    }

    /// Whether the hit is one of those that leave no overlap to sample: a point goes through an edge
    /// of no width, or a turning vertex just reaches a surface.
    fn grazes(&self, hit: Hit) -> bool {
        let [a, b] = self.at(hit.fraction);
        let pressed = a.at(a.pose.position - hit.normal * DEEP);
        let has_no_inside = relate(&pressed, &b).unwrap() != Relation::Overlapping;
        let gap = |time| distance(&self.at(time)[0], &self.at(time)[1]).unwrap().distance;
        hit.fraction > 0.0 && (has_no_inside || (gap(hit.fraction + 1e-3) < 3e-5))
    }
}

#[test]
fn ties_of_vertices_are_hits_exactly_if_an_overlap_follows() {
    let (mut rng, mut counts, mut faults) = (Rng::with_seed(5), [0; 4], Vec::new());
    for _ in 0..12_000 {
        let kinds = [lattice_shape, lattice_shape, messy_shape];
        let mut specimens = [(); 2].map(|()| pick(&mut rng, &kinds)(&mut rng, Vec2::ZERO));
        if rng.u32(..4) == 0 {
            let end = lattice_point(&mut rng, 2) * pick(&mut rng, &[0.0, 1.0]);
            specimens[0] = segment([0.0; 2], end.into());
        }
        let assembly = (rng.u32(..3) == 0).then(|| Assembly::random(&mut rng));
        let second = assembly.as_ref().map_or(specimens[1].shape(), Assembly::shape);
        let second =
            second.posed(Pose { position: Vec2::ZERO, ..lattice_pose(&mut rng, Vec2::ZERO) });

        let (start, turns) = (lattice_point(&mut rng, 4), [0.1, -0.1, 1.0, -2.0]);
        let translation = match rng.u32(..5) {
            0 => Vec2::ZERO,
            1 | 2 => lattice_point(&mut rng, 3),
            _ => (lattice_point(&mut rng, 1) * pick(&mut rng, &[0.0, 1.0]) - start) * 2.0,
        };
        let [turn_a, turn_b] = [(); 2].map(|()| pick(&mut rng, &turns));
        let [turn_a, turn_b] = pick(&mut rng, &[[turn_a, 0.0], [0.0, turn_b], [turn_a, turn_b]]);
        // A point's own turn is no turn, and a shape that is fixed to the other is stuck to rounding.
        let is_point = match *specimens[0].form() {
            Form::Segment(a, b) | Form::Box(a, b) => a == b,
            ref form => matches!(form, Form::Point(_)),
        };
        if (is_point && turn_b == 0.0)
            || (turn_a == turn_b && [start, translation] == [Vec2::ZERO; 2])
        {
            continue;
        }
        let mut encounter = Encounter([
            (specimens[0].shape().at(start), Motion::new(translation, turn_a)),
            (second, Motion::new(Vec2::ZERO, turn_b)),
        ]);
        if rng.bool() {
            encounter.0.reverse();
        }
        let [(a, motion_a), (b, motion_b)] = encounter.0;
        let relation = relate(&a, &b).unwrap();
        if relation != Relation::Overlapping {
            let hit = time_of_impact(&a, motion_a, &b, motion_b).unwrap();
            counts[2 * usize::from(relation == Relation::Touching) + usize::from(hit.is_some())] +=
                1;
            let case = |fault| format!("{fault}: {hit:?} {encounter:?} {specimens:?} {assembly:?}");
            faults.extend(encounter.fault(hit).map(case));
        }
    }
    assert!(faults.is_empty(), "{} of {counts:?}:\n{}", faults.len(), faults.join("\n"));
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn a_bullet_aimed_at_a_doors_hinge_hits_it() {
    let swing = Motion::new([0.0; 2], 0.1);
    for door in [rectangle([0.0; 2], [16.0; 2]), segment([0.0; 2], [16.0, 0.0])] {
        let bullet = Specimen::point([0.0; 2]).at([-12.0, -36.0]);
        let hit = Case::new(&bullet, Motion::new([20.0, 60.0], 0.0), &door, swing).hit().unwrap();
        assert!((hit.fraction - 0.6).abs() < 1e-5 && hit.point.length() < 1e-4, "{hit:?}");
    }
}

#[test]
fn a_box_that_touches_at_a_corner_may_fall_away_or_pass() {
    let (chest, block) =
        (rectangle([-8.0; 2], [8.0; 2]).at([-8.0; 2]), rectangle([0.0; 2], [16.0; 2]));
    assert_eq!(Case::new(&chest, Motion::new([-8.0, 8.0], 0.1), &block, STILL).hit(), None);
    // Its corner comes in at a shallow angle, and goes exactly through the one that the block turns about.
    let (passing, swing) = (chest.at([32.0, -9.0]), Motion::new([0.0; 2], 0.01));
    assert_eq!(Case::new(&passing, Motion::new([-80.0, 2.0], 0.0), &block, swing).hit(), None);
}

#[test]
fn a_side_that_sinks_in_slowly_is_hit_where_it_first_touches() {
    // After a quarter turn a corner of the hexagon meets that of the block, and its next side is tangent there.
    let corners = [[-2.0, 0.0], [-1.0, -1.0], [1.0, -1.0], [2.0, 0.0], [1.0, 1.0], [-1.0, 1.0]];
    let hexagon = Specimen::new(Form::Polygon(vec![corners.map(Vec2::from).to_vec()]));
    let (block, swing) = (rectangle([1.0; 2], [4.0; 2]), Motion::new([0.0; 2], -2.0));
    let encounter = Encounter([(hexagon.shape(), swing), (block.shape(), STILL)]);
    let hit = Case::new(&hexagon, swing, &block, STILL).hit();
    assert_eq!(encounter.fault(hit), None, "{hit:?}");
    assert!(hit.unwrap().fraction > std::f32::consts::FRAC_PI_4 - 1e-5, "{hit:?}");
}

#[test]
fn a_tip_that_slides_into_a_turning_wire_is_hit_where_it_stands() {
    let (needle, wire) = (segment([-2.0, 0.0], [-1.0, 2.0]), segment([-2.0, -2.0], [-2.0, 1.0]));
    let (slide, swing) = (Motion::new([0.0, -2.0], 0.0), Motion::new([0.0; 2], 0.1));
    let hit = Case::new(&needle, slide, &wire, swing).hit();
    assert_eq!(
        Encounter([(needle.shape(), slide), (wire.shape(), swing)]).fault(hit),
        None,
        "{hit:?}"
    );
}

#[test]
fn a_hit_that_is_backed_off_has_the_normal_of_that_time() {
    // The wedge's round corner stays where it is as it turns, so its normal there does not turn with it.
    let corners = [[0.0, 0.0], [3.0, 0.0], [0.0, -4.0]];
    let wedge = Specimen::new(Form::Polygon(vec![corners.map(Vec2::from).to_vec()])).rounded(1.0);
    let flap = rectangle([1.0, -2.0], [2.0, 0.0]).at([-3.0, 0.0]);
    let (slow, fast) = (Motion::new([0.0; 2], 0.1), Motion::new([0.0; 2], 1.0));
    let hit = Case::new(&flap, slow, &wedge, fast).hit();
    assert_eq!(
        Encounter([(flap.shape(), slow), (wedge.shape(), fast)]).fault(hit),
        None,
        "{hit:?}"
    );
}

#[test]
fn a_hit_that_is_backed_off_to_a_corner_has_its_point_there() {
    let corners = [[1.0, 2.0], [-2.0, -1.0], [2.0, -1.0], [-1.0, 2.0]].map(Vec2::from);
    let (wire, swing) =
        (graze2d::Geometry::polyline(&corners).unwrap(), Motion::new([0.0; 2], -2.0));
    let (a, b) = (Shape::geometry(&wire), Shape::segment([-1.0, 0.0], [1.0, 0.0]).at([-1.0, 1.0]));
    let hit = time_of_impact(&a, swing, &b, swing).unwrap();
    assert_eq!(Encounter([(a, swing), (b, swing)]).fault(hit), None, "{hit:?}");
    assert!(hit.unwrap().point.distance(Vec2::Y) < 1e-5, "{hit:?}");
}

#[test]
fn a_spear_that_goes_in_at_a_hinge_is_stopped_there() {
    let wedge =
        graze2d::Geometry::polygon(&[Vec2::ZERO, Vec2::NEG_Y * 3.0, Vec2::X * 4.0]).unwrap();
    let door = (Shape::geometry(&wedge), Motion::new([0.0; 2], 0.1));
    for (tail, gap, fraction) in [(Vec2::new(-1.0, 1.0), 4.0, 0.5), (Vec2::NEG_X, 0.0, 0.0)] {
        let spear = (Shape::segment([0.0; 2], tail).at(tail * gap), Motion::new(tail * -8.0, 0.0));
        for [a, b] in [[door, spear], [spear, door]] {
            let hit = time_of_impact(&a.0, a.1, &b.0, b.1).unwrap();
            assert_eq!(Encounter([a, b]).fault(hit), None, "{hit:?}");
            assert!((hit.unwrap().fraction - fraction).abs() < 1e-5, "{hit:?}");
        }
    }
}

#[test]
fn a_spear_hits_a_hinge_although_the_door_then_swings_clear() {
    let door = (Shape::rectangle([-8.0, 0.0], [0.0, 6.0]), Motion::new([0.0; 2], -2.0));
    let spear = (Shape::segment([0.0, -5.0], [0.0, -3.0]), Motion::new([0.0, 6.0], 0.0));
    let hit = time_of_impact(&spear.0, spear.1, &door.0, door.1).unwrap();
    assert_eq!(Encounter([spear, door]).fault(hit), None, "{hit:?}");
    assert!((hit.unwrap().fraction - 0.5).abs() < 1e-5, "{hit:?}");
}

#[test]
fn a_point_that_ends_a_few_skins_deep_in_a_vast_triangle_hits_it() {
    let corners = [[0.0, -1e14], [-1e14, -1e14], [6.0, 6.0]].map(Vec2::from);
    let triangle = graze2d::Geometry::polygon(&corners).unwrap();
    let a = Shape::geometry(&triangle).mirrored().at([1.0, 0.0]);
    let (b, quarter) = (Shape::point([0.0, 1.0000005]), std::f32::consts::FRAC_PI_2);
    let motions = [Motion::new(Vec2::ZERO, quarter), Motion::new([9.0, 3.0], 3.0 * quarter)];
    let fraction = time_of_impact(&a, motions[0], &b, motions[1]).unwrap().unwrap().fraction;
    let a = a.posed(motions[0].advance(a.pose, fraction));
    let b = b.posed(motions[1].advance(b.pose, fraction));
    assert_ne!(relate(&a, &b).unwrap(), Relation::Overlapping);
}
