//! What the answers about any shapes must have in common.

use graze2d::Relation::{Apart, Overlapping, Touching};
use graze2d::*;

use crate::{Input, trace};

pub fn relation(a: &Shape<'_>, b: &Shape<'_>) -> Relation {
    let relation = relate(a, b).unwrap();
    assert_eq!(relate(b, a).unwrap(), relation, "order matters for {a:?} {b:?}");
    relation
}

/// Checks `whole` against the union of `parts`, which are posed as it is.
pub fn check_union(input: &mut Input<'_>, whole: &Geometry, parts: &[Shape<'_>]) {
    let (probe, whole) = (input.shape(&[]), input.dressed(Shape::geometry(whole)));
    let each = parts.iter().map(|part| relation(&probe, &Shape { core: part.core, ..whole }));
    let (closest, got) = (each.max().unwrap_or(Apart), relation(&probe, &whole));
    // What has no area may lie in a seam: it touches two parts, and overlaps their union.
    let in_seam = closest == Touching && got == Overlapping && !has_area(&probe);
    assert!(got == closest || in_seam, "{got:?}, not {closest:?}, for {probe:?} {whole:?}");
}

/// Puts `subject`, or something made of it, to one law. One is enough for a run, and keeps it short.
pub fn check_law(input: &mut Input<'_>, subject: &Geometry) {
    let derived = match input.below(8) {
        6 => {
            let (x_axis, y_axis, offset) = (input.motion(), input.motion(), input.point());
            trace!(x_axis, y_axis, offset);
            unless_out_of_range(subject.transformed(&Transform { x_axis, y_axis, offset }))
        }
        7 => {
            let children: Vec<_> = (0..input.below(4)).map(|_| input.shape(&[subject])).collect();
            trace!(children);
            Some(Geometry::compound(&children).unwrap())
        }
        _ => None,
    };
    let subject = derived.as_ref().unwrap_or(subject);
    let law = LAWS[input.below(LAWS.len() as u32) as usize];
    let other = input.flag().then(|| {
        let points = input.points(8);
        trace!(points);
        if input.flag() { Geometry::polyline(&points) } else { Geometry::polygon(&points) }.unwrap()
    });
    let partner = match &other {
        Some(other) => input.dressed(Shape::geometry(other)),
        None => input.shape(&[subject]),
    };
    let mut pair = [partner, input.dressed(Shape::geometry(subject))];
    pair.rotate_left(input.below(2) as usize);
    trace!(pair);
    law(input, &pair[0], &pair[1], relation(&pair[0], &pair[1]));
}

type Law = fn(&mut Input<'_>, &Shape<'_>, &Shape<'_>, Relation);

const LAWS: [Law; 12] =
    [gap, push, sweep, turning_sweep, touch, depth, holding, outlines, line, drawing, mass, walk];

fn unless_out_of_range<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| assert!(error.message().contains("limit of 1e15"), "{error:?}")).ok()
}

/// Whether it is known to have some.
fn has_area(shape: &Shape<'_>) -> bool {
    let solid = matches!(shape.core, Core::Box(a, b) if a.x != b.x && a.y != b.y);
    solid || shape.radius > 0.0
}

#[track_caller]
fn assert_free(a: &Shape<'_>, offset: Vec2, b: &Shape<'_>) {
    assert!(offset.is_finite());
    let moved = unless_out_of_range(relate(&a.at(a.pose.position + offset), b));
    assert_ne!(moved, Some(Overlapping), "after {offset}");
}

#[track_caller]
fn assert_unit(normal: Vec2) {
    assert!((normal.length() - 1.0).abs() < 1e-5, "a normal of {normal}");
}

#[track_caller]
fn assert_sound(hit: Option<Hit>, relation: Relation) {
    assert_eq!(hit.is_some_and(|hit| hit.started_inside), relation == Overlapping, "{hit:?}");
    let Some(hit) = hit else { return };
    assert!((0.0..=1.0).contains(&hit.fraction) && hit.point.is_finite(), "{hit:?}");
    if hit.started_inside {
        assert_eq!((hit.fraction, hit.normal), (0.0, Vec2::ZERO));
    } else {
        assert_unit(hit.normal);
    }
}

fn gap(input: &mut Input<'_>, a: &Shape<'_>, b: &Shape<'_>, relation: Relation) {
    let gap = distance(a, b).unwrap();
    assert!(gap.distance.is_finite() && gap.point_a.is_finite() && gap.point_b.is_finite());
    assert_eq!(gap.distance > 0.0, relation == Apart, "{gap:?}");
    assert!(relation == Apart || gap.point_a == gap.point_b, "{gap:?}");
    if a.radius == 0.0 && !matches!(a.core, Core::Geometry(_)) {
        let margin = input.number().abs();
        let reached = relate(&a.rounded(margin), b).unwrap() != Apart;
        assert_eq!(within_distance(a, b, margin).unwrap(), reached, "within {margin}");
    }
}

fn push(_: &mut Input<'_>, a: &Shape<'_>, b: &Shape<'_>, relation: Relation) {
    let offset = push_out(a, b).unwrap().offset;
    assert_eq!(offset != Vec2::ZERO, relation == Overlapping, "{offset}");
    assert_free(a, offset, b);
}

fn sweep(input: &mut Input<'_>, a: &Shape<'_>, b: &Shape<'_>, relation: Relation) {
    let motion = input.motion();
    trace!(motion);
    let hit = cast(a, motion, b).unwrap();
    assert_sound(hit, relation);
    if relation != Overlapping && has_area(a) {
        assert_free(a, motion * hit.map_or(1.0, |hit| hit.fraction), b);
    }
    // From the origin, half of the way is not rounded.
    if hit.is_none() && a.pose.position == Vec2::ZERO && motion * 0.5 * 2.0 == motion {
        assert_free(a, motion * 0.5, b);
    }
}

fn turning_sweep(input: &mut Input<'_>, a: &Shape<'_>, b: &Shape<'_>, relation: Relation) {
    let motions = [(); 2].map(|()| Motion::new(input.motion(), input.angle()));
    trace!(motions);
    let hit = time_of_impact(a, motions[0], b, motions[1]).unwrap();
    assert_sound(hit, relation);
    let fraction = hit.map_or(1.0, |hit| hit.fraction);
    let [a, b] = [(a, motions[0]), (b, motions[1])]
        .map(|(shape, motion)| shape.posed(motion.advance(shape.pose, fraction)));
    assert_eq!(relate(&a, &b).unwrap() == Overlapping, relation == Overlapping, "{hit:?}");
}

fn touch(input: &mut Input<'_>, a: &Shape<'_>, b: &Shape<'_>, relation: Relation) {
    let (margin, mut deepest) = (input.number().abs(), None::<f32>);
    let note = |contact: Contact| {
        assert_unit(contact.normal);
        for point in contact.points() {
            assert!(point.point.is_finite() && point.depth.is_finite() && point.depth >= -margin);
            deepest = Some(deepest.map_or(point.depth, |depth| depth.max(point.depth)));
        }
    };
    contacts(a, b, margin, note).unwrap();
    assert_eq!(deepest.is_some(), within_distance(a, b, margin).unwrap(), "within {margin}");
    assert_eq!(deepest.is_some_and(|depth| depth > 0.0), relation == Overlapping, "{deepest:?}");
}

fn depth(input: &mut Input<'_>, _: &Shape<'_>, b: &Shape<'_>, _: Relation) {
    let point = input.point();
    let surface = signed_distance(point, b).unwrap();
    assert!(surface.distance.is_finite() && surface.point.is_finite(), "{point} {surface:?}");
    assert_unit(surface.normal);
    let by_sign = [Overlapping, Touching, Apart]
        [usize::from(surface.distance >= 0.0) + usize::from(surface.distance > 0.0)];
    assert_eq!(by_sign, relation(&Shape::point(point), b), "{point} {surface:?}");
}

fn holding(input: &mut Input<'_>, a: &Shape<'_>, b: &Shape<'_>, _: Relation) {
    assert!(contains(a, a).unwrap());
    // The answer need not be exact for a geometry, which may have rounded children.
    if contains(a, b).unwrap() && !matches!(a.core, Core::Geometry(_)) {
        let probe = input.primitive();
        assert!(relation(&probe, b) == Apart || relation(&probe, a) != Apart, "{probe:?}");
    }
}

fn outlines(_: &mut Input<'_>, a: &Shape<'_>, b: &Shape<'_>, relation: Relation) {
    let check = |crossing: OutlineCrossing| {
        assert!(crossing.point.is_finite() && relation != Apart, "{crossing:?}");
    };
    outline_crossings(a, b, check).unwrap();
}

fn line(input: &mut Input<'_>, _: &Shape<'_>, b: &Shape<'_>, _: Relation) {
    let (line, mut inside, mut t) = (Line::infinite(input.point(), input.point()), false, f32::MIN);
    let check = |passage: Passage| {
        assert!(passage.t >= t && passage.point.is_finite(), "{line:?} {passage:?}");
        assert_unit(passage.normal);
        if passage.kind != PassageKind::Touch {
            inside = !inside;
            assert_eq!(passage.kind == PassageKind::Enter, inside, "{line:?} {passage:?}");
        }
        t = passage.t;
    };
    line_passages(&line, b, check).unwrap();
    assert!(!inside, "{line:?} never leaves");
}

fn drawing(input: &mut Input<'_>, _: &Shape<'_>, b: &Shape<'_>, _: Relation) {
    let check = |stroke: Stroke| assert!(stroke.a.is_finite() && stroke.b.is_finite());
    strokes(b, input.number().abs(), check).unwrap();
    let volume = [Volume::Box, Volume::Circle, Volume::OrientedBox][input.below(3) as usize];
    let around = b.enclose(volume).unwrap();
    assert_ne!(unless_out_of_range(contains(&around, b)), Some(false), "{around:?}");
}

fn mass(_: &mut Input<'_>, _: &Shape<'_>, b: &Shape<'_>, _: Relation) {
    let (area, centroid) = (b.area().unwrap(), b.centroid().unwrap());
    assert!(area.is_finite() && area >= 0.0 && centroid.is_finite(), "{area} {centroid}");
    b.is_simple().unwrap();
    let (hull, bare) =
        (b.convex_hull().unwrap(), Shape { radius: 0.0, pose: Pose::default(), ..*b });
    if b.is_convex().unwrap() && !hull.is_empty() {
        assert!(contains(&bare, &Shape::geometry(&Geometry::polygon(&hull).unwrap())).unwrap());
    }
}

fn walk(input: &mut Input<'_>, a: &Shape<'_>, b: &Shape<'_>, _: Relation) {
    if !has_area(a) || a.convex_hull().unwrap().is_empty() {
        return;
    }
    let mut world = World::new().unwrap();
    world.create_body(b, BodyOptions::default()).unwrap();
    let (mut mover, mut state) = (*a, MoverState::default());
    let mut options = MoverOptions::with_up(input.motion());
    options.step_height = input.number().abs();
    for _ in 0..=input.below(3) {
        let motion = input.motion();
        trace!(options, motion);
        let moved = world.move_shape(&mover, motion, &options, &mut state);
        let Some(moved) = unless_out_of_range(moved) else { return };
        assert!(moved.kept_motion.is_finite() && moved.recovered.is_finite(), "{moved:?}");
        moved.surfaces().for_each(|surface| assert_unit(surface.normal));
        mover = mover.at(moved.position);
        assert!(moved.stuck || relation(&mover, b) != Overlapping, "{moved:?}");
    }
}
