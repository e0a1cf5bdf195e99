//! The crowd of each workload.

use std::f32::consts::FRAC_PI_4;

use fastrand::Rng;

use super::crowd::{Course, Crowd, Motion, half_extents, size};
use super::{Draw, Form, Outline, Pose, Vec2, outlines, seeded};

/// Box2D's sine and cosine are good to about 0.002 radians.
pub(super) const TURNED_SLACK: f32 = 0.005;

pub fn shapes(n: usize) -> Crowd {
    const OCTAGONS: u32 = 64;
    let mut rng = seeded();
    let octagons = (0..OCTAGONS).map(|_| outlines::octagon(&mut rng)).collect();
    let crowd = scattered(n, rng, octagons, |rng, body| match body % 3 {
        0 => Form::Circle { radius: rng.half_extent() },
        1 => Form::Box { half: rng.half_extents() },
        _ => Form::Polygon { outline: rng.u32(..OCTAGONS) },
    });
    turning(crowd)
}

pub fn triangles(n: usize) -> Crowd {
    const KINDS: u32 = 64;
    let mut rng = seeded();
    let kinds = (0..KINDS).map(|_| outlines::on_ellipse(&mut rng, 3)).collect();
    turning(scattered(n, rng, kinds, |rng, _| Form::Polygon { outline: rng.u32(..KINDS) }))
}

/// At five times the speed: up to half a size a frame.
pub fn hurried(mut crowd: Crowd) -> Crowd {
    crowd.courses.iter_mut().for_each(|course| course.velocity *= 5.0);
    crowd
}

/// Circles of radius 0.4 to 0.6, whose areas add up to the share `cover` of the arena.
pub fn even_circles(n: usize, cover: f32) -> Crowd {
    let mut crowd =
        scattered(n, seeded(), Vec::new(), |rng, _| Form::Circle { radius: rng.between(0.4, 0.6) });
    crowd.arena = Vec2::splat((n as f32 * FRAC_PI_4 / cover).sqrt() / 2.0);
    crowd.courses.fill_with(|| Course::random(&mut crowd.rng, crowd.arena, 1.0));
    placed(crowd)
}

/// Concave polygons of 256 corners.
pub fn concave(n: usize, outline: fn(&mut Rng, usize) -> Outline) -> Crowd {
    const KINDS: u32 = 8;
    let mut rng = seeded();
    let kinds = (0..KINDS).map(|_| outline(&mut rng, 256)).collect();
    turning(scattered(n, rng, kinds, |rng, _| Form::Polygon { outline: rng.u32(..KINDS) }))
}

fn turning(mut crowd: Crowd) -> Crowd {
    for (pose, course) in crowd.poses.iter_mut().zip(&mut crowd.courses) {
        pose.angle = crowd.rng.angle();
        course.spin = crowd.rng.between(-0.05, 0.05);
    }
    Crowd { slack: TURNED_SLACK, ..crowd }
}

pub fn swarm(n: usize) -> Crowd {
    scattered(n, seeded(), Vec::new(), |rng, _| Form::Box { half: rng.half_extents() })
}

pub fn circles(n: usize) -> Crowd {
    scattered(n, seeded(), Vec::new(), |rng, _| Form::Circle { radius: rng.half_extent() })
}

pub fn mixed(n: usize) -> Crowd {
    scattered(n, seeded(), Vec::new(), |rng, body| {
        let (half, long) = (rng.half_extents(), rng.between(10.0, 30.0));
        let half = match body % 100 {
            0 => half.with_x(long),
            50 => half.with_y(long),
            _ => half * 10f32.powf(rng.between(-2.0, 1.0)),
        };
        Form::Box { half }
    })
}

pub fn clustered(n: usize) -> Crowd {
    const CLUMPS: usize = 8;
    let mut crowd = swarm(n);
    let homes = [(); CLUMPS].map(|()| crowd.rng.point(Vec2::splat(50_000.0)));
    let shrink = (CLUMPS as f32).sqrt().recip();
    crowd.arena *= shrink;
    for course in &mut crowd.courses {
        course.home = homes[crowd.rng.usize(..CLUMPS)];
        course.offset *= shrink;
    }
    placed(crowd)
}

/// All on the line through the origin along `axis`.
pub fn row(n: usize, axis: Vec2) -> Crowd {
    let mut crowd = swarm(n);
    crowd.arena = axis * n as f32 / 2.0;
    for course in &mut crowd.courses {
        course.offset = crowd.rng.point(crowd.arena);
        course.velocity = axis * course.velocity.length().copysign(course.velocity.x);
    }
    placed(crowd)
}

pub fn teleport(n: usize) -> Crowd {
    Crowd { motion: Motion::Teleport, ..swarm(n) }
}

pub fn churn(n: usize) -> Crowd {
    Crowd { motion: Motion::Churn, ..swarm(n) }
}

pub fn level(n: usize) -> Crowd {
    Crowd { movers: n / 20, sociable: n / 20, ..swarm(n) }
}

pub fn jitter(n: usize) -> Crowd {
    let mut crowd = Crowd { motion: Motion::Jitter, ..swarm(n) };
    for course in &mut crowd.courses {
        course.home = course.offset;
    }
    crowd
}

/// Tiles of 16 units, each touching its eight neighbours.
pub fn flush(n: usize) -> Crowd {
    let mut crowd = scattered(n, seeded(), Vec::new(), |_, _| Form::Box { half: Vec2::splat(8.0) });
    let columns = n.isqrt();
    for (tile, course) in crowd.courses.iter_mut().enumerate() {
        course.offset = 16.0 * Vec2::new((tile % columns) as f32, (tile / columns) as f32);
    }
    // Whole numbers leave nobody an excuse.
    Crowd { motion: Motion::Scroll, slack: 0.0, ..placed(crowd) }
}

/// A row of parallel diagonal bars, so long that all their bounding boxes meet.
pub fn diagonals(n: usize) -> Crowd {
    let mut crowd = row(n, Vec2::X);
    let across = Vec2::from_angle(-FRAC_PI_4);
    crowd.arena = crowd.arena.x * across.abs();
    for (form, course) in crowd.forms.iter_mut().zip(&mut crowd.courses) {
        *form = Form::Box { half: Vec2::new(n as f32, crowd.rng.half_extent()) };
        (course.offset, course.velocity) = (course.offset.x * across, course.velocity.x * across);
    }
    let mut crowd = placed(crowd);
    crowd.poses.iter_mut().for_each(|pose| pose.angle = FRAC_PI_4);
    Crowd { slack: TURNED_SLACK, ..crowd }
}

/// One body covers a quarter of the swarm.
pub fn giant(n: usize) -> Crowd {
    let mut crowd = swarm(n);
    crowd.forms[n / 2] = Form::Box { half: crowd.arena / 2.0 };
    crowd.courses[n / 2].offset = Vec2::ZERO;
    placed(crowd)
}

/// One body of the swarm is very far away.
pub fn outlier(n: usize) -> Crowd {
    let mut crowd = swarm(n);
    crowd.courses[n / 2].home = Vec2::splat(1e12);
    Crowd { slack: crowd.slack, ..placed(crowd) }
}

/// All mill about on one spot, and only one pairs with the others.
pub fn heap(n: usize) -> Crowd {
    let mut crowd = Crowd { arena: Vec2::splat(0.2), sociable: 1, ..swarm(n) };
    for course in &mut crowd.courses {
        course.offset = crowd.rng.point(crowd.arena);
    }
    placed(crowd)
}

/// The survivors of a swarm a thousand times as large.
pub fn emptied(n: usize) -> Crowd {
    Crowd { departed: 999, ..swarm(n) }
}

/// Bodies spread evenly over a square in which their boxes make about one pair a body.
fn scattered(
    n: usize,
    mut rng: Rng,
    outlines: Vec<Outline>,
    form: impl Fn(&mut Rng, usize) -> Form,
) -> Crowd {
    let forms: Vec<_> = (0..n).map(|body| form(&mut rng, body)).collect();
    let halves = || forms.iter().map(|&form| half_extents(form, &outlines));

    // Two boxes meet when one's centre falls in an area of (w₁ + w₂)(h₁ + h₂).
    let extents = || halves().map(|half| 2.0 * half.as_dvec2());
    let areas: f64 = extents().map(|extent| extent.element_product()).sum();
    let cross_terms = extents().sum::<glam::DVec2>().element_product() / n as f64;
    let arena = Vec2::splat((areas + cross_terms).sqrt() as f32 / 2.0);

    let sizes: Vec<_> = halves().map(size).collect();
    let courses = sizes.iter().map(|&size| Course::random(&mut rng, arena, size)).collect();
    placed(Crowd {
        forms,
        outlines,
        poses: Vec::new(),
        sizes,
        movers: n,
        sociable: n,
        departed: 0,
        replaced: Vec::new(),
        courses,
        motion: Motion::Straight,
        arena,
        slack: 0.0,
        rng,
    })
}

/// Puts each body at the start of its course, and allows for the peers' rounded boxes there.
fn placed(crowd: Crowd) -> Crowd {
    let start = |course: &Course| Pose::new(course.home + course.offset, 0.0);
    let poses: Vec<_> = crowd.courses.iter().map(start).collect();
    let reach = poses.iter().map(|pose| pose.position.abs().max_element()).fold(0.0, f32::max);
    Crowd { poses, slack: 4.0 * f32::EPSILON * reach, ..crowd }
}
