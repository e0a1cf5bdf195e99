//! Views, against rays that are tried on every edge.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use fastrand::Rng;
use glam::DVec2;
use graze2d::{
    BodyId, BodyOptions, FieldOfView, Geometry, QueryFilter, Shape, Sighting, Tile, Vec2, World,
    distance, rotation,
};

use crate::support::generate::*;
use crate::support::heap::CALLS;
use crate::support::images::{Image, solid_pixels};
use crate::support::oracle::{Spot, Truth};
use crate::support::real::Point;
use crate::support::scenes::world_of;
use crate::support::specimen::{rectangle, ring};
use crate::support::{Form, Specimen};

/// What rounding to floats may move a point by, in scenes that reach some tens from the origin.
const CLOSE: f64 = 2e-5;

fn look(world: &World, view: &FieldOfView) -> Vec<Sighting> {
    let mut seen = Vec::new();
    world.visible(view, QueryFilter::default(), |sighting| seen.push(sighting)).unwrap();
    seen
}

fn ends(seen: &[Sighting]) -> Vec<[f32; 4]> {
    seen.iter().map(|it| [it.stroke.a.x, it.stroke.a.y, it.stroke.b.x, it.stroke.b.y]).collect()
}

/// A world, and its solids as the oracle knows them: each with its body, and its part if it is only a piece.
struct Stage {
    world: World,
    solids: Vec<(BodyId, Option<u32>, Specimen)>,
}

impl Stage {
    fn of(specimens: impl IntoIterator<Item = Specimen>) -> Self {
        let mut stage = Self { world: World::new().unwrap(), solids: Vec::new() };
        for specimen in specimens {
            let body = stage.world.create_body(&specimen.shape(), BodyOptions::default()).unwrap();
            stage.solids.push((body, None, specimen));
        }
        stage
    }

    fn add_union(&mut self, shape: Shape<'_>, pieces: impl Iterator<Item = (u32, Specimen)>) {
        let body = self.world.create_body(&shape, BodyOptions::default()).unwrap();
        self.solids.extend(pieces.map(|(part, piece)| (body, Some(part), piece)));
    }

    /// Returns how many rays it has compared with a stretch.
    fn check(&self, rng: &mut Rng, view: &FieldOfView) -> usize {
        let seen = look(&self.world, view);
        let case = || format!("{view:?}\n{:?}\n{:?}", self.solids, ends(&seen));
        let eye = view.eye.as_dvec2();
        let from_eye = |it: &Sighting| [it.stroke.a, it.stroke.b].map(|end| end.as_dvec2() - eye);
        let stretches: Vec<_> = seen.iter().map(from_eye).collect();
        let is_whole = view.spread == 0.0 || view.spread >= TAU;
        let spread = if is_whole { std::f64::consts::TAU } else { view.spread.into() };
        let start = f64::from(view.heading) - if is_whole { 0.0 } else { spread / 2.0 };
        let turned = |way: DVec2| (way.to_angle() - start).rem_euclid(std::f64::consts::TAU);

        let mut reached = 0.0;
        for (sighting, &[a, b]) in seen.iter().zip(&stretches) {
            let (width, slack) = (a.angle_to(b), CLOSE / a.length().min(b.length()));
            let middle = turned(a.normalize() + b.normalize());
            assert!(a.perp_dot(b) > 0.0, "{sighting:?} does not turn: {}", case());
            if width > 2.0 * slack {
                assert!(
                    middle - width / 2.0 >= reached - slack,
                    "{sighting:?} is early: {}",
                    case()
                );
                assert!(middle + width / 2.0 <= spread + slack, "{sighting:?} is late: {}", case());
                reached = middle + width / 2.0 - slack;
            }
            assert!(self.is_named_rightly(view, sighting), "{sighting:?}: {}", case());
        }

        let referee = Referee::new(self, view);
        let corners = referee.edges.iter().map(|edge| edge.0[0]).chain(stretches.concat());
        let mut angles: Vec<_> =
            corners.flat_map(|at| [-3e-4, 3e-4].map(|by| at.to_angle() + by)).collect();
        angles.extend(stretches.iter().map(|[a, b]| a.to_angle() + a.angle_to(*b) * 0.47));
        angles.extend((0..20).map(|_| rng.f64() * 7.0));
        rng.shuffle(&mut angles);
        let mut compared = 0;
        for way in angles.into_iter().take(300).map(DVec2::from_angle) {
            let grazes = |end: &DVec2| way.perp_dot(*end).abs() < CLOSE && way.dot(*end) > -CLOSE;
            let is_on_border = [0.0, spread].iter().any(|side| (turned(way) - side).abs() < CLOSE);
            if is_on_border || stretches.iter().flatten().any(grazes) {
                continue;
            }
            let holds = |[a, b]: &&[DVec2; 2]| a.perp_dot(way) > 0.0 && way.perp_dot(*b) > 0.0;
            let met: Vec<_> = stretches.iter().filter(holds).collect();
            let is_right = match (referee.depths(way).filter(|_| turned(way) < spread), &met[..]) {
                (None, []) => true,
                (Some([least, most]), [[a, b]]) => {
                    let beyond = |depth: f64| (way * depth - a).perp_dot((b - a).normalize());
                    compared += 1;
                    beyond(least) <= CLOSE && beyond(most) >= -CLOSE
                }
                _ => false,
            };
            assert!(is_right, "along {way}, {:?} and {met:?}: {}", referee.depths(way), case());
        }
        compared
    }

    /// Whether the part that a stretch names holds its start, and for an edge its end as well.
    fn is_named_rightly(
        &self,
        view: &FieldOfView,
        Sighting { body, stroke, .. }: &Sighting,
    ) -> bool {
        let holds = |shape: Shape<'_>, point| {
            f64::from(distance(&Shape::point(point), &shape).unwrap().distance) <= CLOSE
        };
        let edge_holds = |specimen: &Specimen| {
            let edge = edge_of(specimen.form(), stroke.part as usize);
            let edge =
                Shape::segment(edge[0], edge[1]).rounded(specimen.radius).posed(specimen.pose);
            holds(edge, stroke.a) && holds(edge, stroke.b)
        };
        let Some(body) = *body else {
            return edge_holds(&Specimen::new(Form::Box(view.corner_a, view.corner_b)));
        };
        self.solids.iter().filter(|solid| solid.0 == body).any(|(_, part, specimen)| match part {
            None => edge_holds(specimen),
            Some(part) => *part == stroke.part && holds(specimen.shape(), stroke.a),
        })
    }
}

fn edge_of(form: &Form, part: usize) -> [Vec2; 2] {
    let of_ring = |ring: &[Vec2], at: usize| [ring[at], ring[(at + 1) % ring.len()]];
    match form {
        &Form::Point(point) => [point; 2],
        &Form::Box(a, b) if a.cmpne(b).all() => {
            let (min, max) = (a.min(b), a.max(b));
            of_ring(&[min, min.with_x(max.x), max, min.with_y(max.y)], part)
        }
        &Form::Segment(a, b) | &Form::Box(a, b) => [a, b],
        Form::Polyline(points) => of_ring(points, part),
        Form::Polygon(rings) => {
            let mut edges =
                rings.iter().flat_map(|ring| (0..ring.len()).map(move |at| of_ring(ring, at)));
            edges.nth(part).unwrap()
        }
    }
}

/// Casts rays from the eye by brute force.
struct Referee {
    eye: DVec2,
    /// Every edge from the eye, the box's too, with its radius and the most that a chord may sag.
    edges: Vec<([DVec2; 2], f64, f64)>,
    /// The cores that the eye is on or in, and the box.
    cores: Vec<Truth>,
    bounds: Truth,
}

impl Referee {
    fn new(stage: &Stage, view: &FieldOfView) -> Self {
        let (eye, bounds) = (
            view.eye.as_dvec2(),
            Truth::of(&Specimen::new(Form::Box(view.corner_a, view.corner_b))),
        );
        let mut cores: Vec<_> = stage.solids.iter().map(|solid| Truth::of(&solid.2)).collect();
        let mut edges = Vec::new();
        for core in cores.iter().chain([&bounds]) {
            let radius = f64::from(core.radius);
            let sag = if view.tolerance == 0.0 { radius / 200.0 } else { view.tolerance.into() };
            let ends =
                core.edges.iter().map(|edge| [&edge.from, &edge.to].map(|end| end.rounded() - eye));
            edges.extend(ends.map(|ends| (ends, radius, sag.min(radius))));
        }
        cores.retain(|core| core.around(&Spot::at(&Point::of(eye))).is_member());
        Self { eye, edges, cores, bounds }
    }

    /// The least and the most depth at which a stretch may meet a ray. None if the ray starts into the solid.
    fn depths(&self, way: DVec2) -> Option<[f64; 2]> {
        let ahead = Spot::at(&Point::of(self.eye + way * 1e-7));
        let is_solid = |core: &Truth| core.around(&ahead).is_interior();
        if self.cores.iter().any(is_solid) || !is_solid(&self.bounds) {
            return None;
        }
        let [mut least, mut most] = [f64::INFINITY; 2];
        for &(ends, radius, sag) in &self.edges {
            let Some([entry, exit]) = passage(way, ends, radius).filter(|[_, exit]| *exit > 1e-9)
            else {
                continue;
            };
            if entry < 1e-9 {
                return None;
            }
            least = least.min(entry);
            most = most.min(passage(way, ends, radius - sag).map_or(exit, |deep| deep[0]));
        }
        Some([least, most])
    }
}

/// Where a line through the origin enters and leaves a capsule.
fn passage(way: DVec2, [a, b]: [DVec2; 2], radius: f64) -> Option<[f64; 2]> {
    let discs = [a, b].into_iter().filter(|_| radius > 0.0).flat_map(|centre| {
        let half = (radius * radius - way.perp_dot(centre).powi(2)).sqrt();
        [way.dot(centre) - half, way.dot(centre) + half]
    });
    let sides = [-radius, radius].map(|by| {
        let [a, b] = [a, b].map(|end| end + (b - a).perp().normalize_or_zero() * by);
        let is_met = way.perp_dot(a) * way.perp_dot(b) < 0.0;
        if is_met { a.perp_dot(b) / way.perp_dot(b - a) } else { f64::NAN }
    });
    let depths = discs.chain(sides).filter(|depth| !depth.is_nan());
    depths.map(|depth| [depth; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// On halves, so that the eye is often on an edge, a corner or the box, and in line with several corners.
fn lattice_view(rng: &mut Rng) -> FieldOfView {
    let eye = lattice_point(rng, 10) * 0.5;
    let [low, high] =
        [(); 2].map(|()| [(); 2].map(|()| pick(rng, &[0.0, 1.0, 2.5, 5.0, 9.0, 9.0, 12.0, 12.0])));
    let mut view = FieldOfView::new(eye, eye + Vec2::from(high), eye - Vec2::from(low));
    view.tolerance = pick(rng, &[0.0, 0.0, 0.001, 0.05]);
    let [heading, spread] =
        [rng.i32(-8..=8), rng.i32(-8..=9).max(0)].map(|eighths| eighths as f32 * PI / 4.0);
    view.cone(heading, spread)
}

fn random_view(rng: &mut Rng) -> FieldOfView {
    let view = FieldOfView::new(random_point(rng, 6.0), [-7.0, 8.0], [9.0, -6.5]);
    view.cone(between(rng, -7.0, 7.0), between(rng, -5.0, 7.0).max(0.0))
}

fn scattered(
    rng: &mut Rng,
    most: usize,
    kinds: &[fn(&mut Rng, Vec2) -> Specimen],
) -> Vec<Specimen> {
    let shapes = (0..rng.usize(..=most)).map(|_| {
        let centre = lattice_point(rng, 4);
        pick(rng, kinds)(rng, centre)
    });
    shapes.collect()
}

#[test]
fn whole_number_scenes_agree_with_rays() {
    let (mut rng, mut compared) = (Rng::with_seed(1), 0);
    for _ in 0..500 {
        let stage = Stage::of(scattered(&mut rng, 9, &[lattice_shape, messy_shape]));
        for _ in 0..3 {
            let view = lattice_view(&mut rng);
            compared += stage.check(&mut rng, &view);
        }
    }
    assert!(compared > 30_000, "{compared}");
}

#[test]
fn turned_and_rounded_scenes_agree_with_rays() {
    let (mut rng, mut compared) = (Rng::with_seed(2), 0);
    for _ in 0..300 {
        let (stage, view) =
            (Stage::of(scattered(&mut rng, 12, &[any_shape])), random_view(&mut rng));
        compared += stage.check(&mut rng, &view);
    }
    assert!(compared > 10_000, "{compared}");
}

#[test]
fn compounds_tile_maps_and_masks_are_seen_as_their_pieces() {
    let (mut rng, mut compared) = (Rng::with_seed(3), 0);
    let square = rectangle([0.0, 0.0], [1.0, 1.0]);
    let forms = [
        square.clone(),
        ring(vec![Vec2::ZERO, Vec2::X, Vec2::ONE]),
        rectangle([0.0, 0.0], [1.0, 0.5]),
    ];
    let palette = [
        Tile::default(),
        Tile::one_way(forms[0].shape()),
        Tile::solid(forms[1].shape()),
        Tile::solid(forms[2].shape()),
    ];
    for round in 0..300 {
        let mut stage = Stage::of(scattered(&mut rng, 2, &[lattice_shape]));
        let (pose, radius) =
            (lattice_pose(&mut rng, Vec2::ZERO), pick(&mut rng, &[0.0, 0.0, 0.0, 0.25]));
        let placed = |form: &Specimen, at: Vec2| {
            Specimen::new(form.form().mapped(|p| p + at)).rounded(radius).posed(pose)
        };
        if round % 3 == 0 {
            let children = scattered(&mut rng, 7, &[lattice_shape, messy_shape]);
            let compound =
                Geometry::compound(&Vec::from_iter(children.iter().map(Specimen::shape))).unwrap();
            stage.add_union(Shape::geometry(&compound), (0..).zip(children));
        } else if round % 3 == 1 {
            let tiles: Vec<u16> =
                (0..42).map(|_| pick(&mut rng, &[0, 0, 0, 0, 0, 1, 1, 2, 3])).collect();
            let map = Geometry::tile_map(&tiles, 7, Vec2::ONE, &palette).unwrap();
            let cells = (0..).zip(&tiles).filter(|(_, tile)| **tile != 0).map(|(cell, &tile)| {
                (
                    cell,
                    placed(
                        &forms[tile as usize - 1],
                        Vec2::new((cell % 7) as f32, (cell / 7) as f32),
                    ),
                )
            });
            stage.add_union(Shape::geometry(&map).rounded(radius).posed(pose), cells);
        } else {
            let image = Image::from_fn(7, 7, |_, _| rng.u32(..5) < 2);
            let mask = Geometry::mask(&image.sprite()).unwrap();
            let pixels = solid_pixels(&image.sprite())
                .into_iter()
                .map(|(part, at)| (part, placed(&square, at)));
            stage.add_union(Shape::geometry(&mask).rounded(radius).posed(pose), pixels);
        }
        for _ in 0..3 {
            let view = lattice_view(&mut rng);
            compared += stage.check(&mut rng, &view);
        }
    }
    assert!(compared > 20_000, "{compared}");
}

#[test]
fn a_scaled_polygon_is_seen_as_its_scaled_points() {
    let (mut rng, mut compared) = (Rng::with_seed(8), 0);
    for _ in 0..150 {
        let mut stage = Stage::of(scattered(&mut rng, 3, &[lattice_shape]));
        let plain = messy_shape(&mut rng, Vec2::ZERO).rounded(0.0);
        let scale = Vec2::from([(); 2].map(|()| pick(&mut rng, &[-2.0, -0.5, 1.0, 1.5])));
        let body = stage.world.create_body(&plain.shape().scaled(scale), BodyOptions::default());
        let scaled = Specimen::new(plain.form().mapped(|point| point * scale)).posed(plain.pose);
        stage.solids.push((body.unwrap(), None, scaled));
        let view = lattice_view(&mut rng);
        compared += stage.check(&mut rng, &view);
    }
    assert!(compared > 2000, "{compared}");
}

#[test]
fn a_view_of_thousands_of_stretches_agrees_with_rays() {
    let mut rng = Rng::with_seed(4);
    let mut wall = star(&mut rng, 3000, 5.99, 6.0);
    wall.push(wall[0]);
    let long = (0..40).map(|_| {
        Specimen::new(Form::Segment(random_point(&mut rng, 3.0) + 5.0, Vec2::new(-9.0, 8.0)))
    });
    let stage =
        Stage::of(Vec::from_iter(long).into_iter().chain([Specimen::new(Form::Polyline(wall))]));
    let view = FieldOfView::new([0.5, -1.0], [-7.0, -7.0], [7.0, 7.0]).cone(1.0, 0.0);
    assert!(look(&stage.world, &view).len() > 2000);
    assert!(stage.check(&mut rng, &view) > 200);
}

#[test]
fn a_box_casts_its_shadow_on_whole_numbers() {
    let world = world_of(&[Shape::rectangle([2.0, -1.0], [3.0, 1.0])]);
    let view = FieldOfView::new([0.0, 0.0], [-8.0, -8.0], [8.0, 8.0]);
    let seen = look(&world, &view);
    let want = [
        [2.0, 0.0, 2.0, 1.0],
        [8.0, 4.0, 8.0, 8.0],
        [8.0, 8.0, -8.0, 8.0],
        [-8.0, 8.0, -8.0, -8.0],
        [-8.0, -8.0, 8.0, -8.0],
        [8.0, -8.0, 8.0, -4.0],
        [2.0, -1.0, 2.0, 0.0],
    ];
    assert_eq!(ends(&seen), want);
    assert_eq!(Vec::from_iter(seen.iter().map(|it| it.stroke.part)), [3, 1, 2, 3, 0, 1, 3]);
    let upward = [[2.0, 0.0, 2.0, 1.0], want[1], want[2], [-8.0, 8.0, -8.0, 0.0]];
    assert_eq!(ends(&look(&world, &view.cone(FRAC_PI_2, PI))), upward);
    assert_eq!(look(&world, &view.cone(0.0, 1e-45)), []);
}

#[test]
fn nothing_is_seen_where_shapes_meet() {
    let mut rng = Rng::with_seed(5);
    let walls = [
        [Shape::circle([0.0, 1.0], 1.0), Shape::circle([0.0, -1.0], 1.0)],
        [Shape::circle([0.0, 1.0], 1.0), Shape::rectangle([-1.0, -2.0], [1.0, 0.0])],
        [
            Shape::capsule([-1.0, 1.0], [1.0, 1.0], 1.0),
            Shape::capsule([-1.0, -1.0], [1.0, -1.0], 1.0),
        ],
        [Shape::rectangle([0.0, 0.0], [1.0, 2.0]), Shape::rectangle([-1.0, -2.0], [0.0, 0.0])],
        [Shape::rectangle([-1.0, 0.0], [1.0, 2.0]), Shape::rectangle([-1.0, -2.0], [1.0, 0.0])],
        [Shape::segment([0.0, 0.0], [0.0, 2.0]), Shape::segment([0.0, 0.0], [1.0, -2.0])],
    ];
    for round in 0..600 {
        let angle = pick(&mut rng, &[0.0, FRAC_PI_2, PI]);
        let [first, second] = walls[round % walls.len()];
        let hidden = Shape::segment([3.0, -0.1], [3.0, 0.1]);
        let world = world_of(&[first, second, hidden].map(|shape| shape.turned(angle)));
        let eye = Vec2::new(
            -between(&mut rng, 3.0, 9.0),
            pick(&mut rng, &[0.0, 1e-30, 1e-9, 0.01, -0.2]),
        );
        let mut view =
            FieldOfView::new(rotation(angle).unwrap().rotate(eye), [-9.0, -9.0], [9.0, 9.0]);
        view.tolerance = pick(&mut rng, &[0.0, 1.0]);
        let seen = look(&world, &view.cone(angle, 0.1));
        let is_behind = |it: &Sighting| it.stroke.a.length() > 2.9;
        assert!(!seen.is_empty() && !seen.iter().any(is_behind), "{round} {view:?} {seen:?}");
    }
    // An eye in the seam between two flat sides is inside their union.
    for wall in [walls[2], walls[4]] {
        assert_eq!(
            look(&world_of(&wall), &FieldOfView::new([0.5, 0.0], [-9.0, -9.0], [9.0, 9.0])),
            []
        );
    }
}

#[test]
fn the_bits_do_not_depend_on_the_tree() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..150 {
        let mut stage =
            Stage::of(scattered(&mut rng, 20, &[lattice_shape, messy_shape, random_shape]));
        let views = [(); 4].map(|()| lattice_view(&mut rng));
        let before = views.map(|view| format!("{:?}", look(&stage.world, &view)));
        for away in [true, false] {
            for (body, _, specimen) in &stage.solids {
                let pose = if away { random_pose(&mut rng, Vec2::ZERO) } else { specimen.pose };
                stage.world.set_pose(*body, pose).unwrap();
                stage.world.prepare();
            }
        }
        assert_eq!(views.map(|view| format!("{:?}", look(&stage.world, &view))), before);
    }
}

#[test]
fn numbers_of_any_size_give_stretches_within_the_box() {
    let (mut rng, mut count) = (Rng::with_seed(7), 0);
    for _ in 0..1500 {
        let stage = Stage::of(Vec::from_iter((0..4).map(|_| wild_shape(&mut rng))));
        let [eye, a, b, cone] = [(); 4].map(|()| wild_point(&mut rng));
        let (min, max) = (eye.min(-a.abs()), eye.max(b.abs()));
        let view = FieldOfView::new(eye, min, max).cone(cone.x, cone.y.abs());
        for Sighting { stroke, .. } in look(&stage.world, &view) {
            let [a, b] = [stroke.a, stroke.b].map(|end| Point::of(end).minus(&Point::of(eye)));
            assert!(a.cross(&b).sign().is_gt(), "{view:?} {:?}", stage.solids);
            assert_eq!([stroke.a, stroke.b].map(|end| end.clamp(min, max)), [stroke.a, stroke.b]);
            count += 1;
        }
    }
    assert!(count > 1000, "{count}");
}

/// A view keeps every node that it queues, so its lists would grow with the level if it went through it.
#[test]
fn what_is_hidden_takes_no_memory() {
    let allocations = [4, 120].map(|side| {
        let cells = || {
            (0..side * side)
                .map(|cell| Vec2::new((cell % side) as f32, (cell / side) as f32) * 3.0 + 5.0)
        };
        let points = Vec::from_iter(cells().flat_map(|at| [at, at + Vec2::X, at + Vec2::Y]));
        let rocks = Geometry::polygon_with_rings(&points, &vec![3; side * side]).unwrap();
        let room = Specimen::new(Form::polygon(FRAME)).scaled(0.5);
        let mut shapes = vec![Shape::geometry(&rocks), room.shape()];
        shapes.extend(cells().map(|at| Shape::circle(-at, 1.0)));
        let world = world_of(&shapes);
        world.prepare();
        let (before, mut count) = (CALLS.get(), 0);
        let view = FieldOfView::new([0.1, 0.2], [-1e4, -1e4], [1e4, 1e4]);
        world.visible(&view, QueryFilter::default(), |_| count += 1).unwrap();
        (CALLS.get() - before, count)
    });
    assert_eq!(allocations[0].1, 5);
    assert_eq!(allocations[0], allocations[1]);
}
