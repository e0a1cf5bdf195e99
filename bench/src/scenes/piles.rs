//! The layouts of the piles. Units are metres, and y points up.

use std::f32::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;

use super::pile::{Cell, Ground, Kind, Layout, Piece};
use super::{Draw, Outline, Pose, Vec2, seeded};

pub fn drum(n: usize) -> Layout {
    let rng = &mut seeded();
    let mut kinds = convex_kinds(rng, 0.35);
    let columns = n.isqrt() + 1;
    let half = 0.375 * columns as f32 + 0.5;
    let mut bodies = rain(rng, n, kinds.len(), columns, 0.75, 0.875 - half);
    kinds.push(whole(block([-half - 1.0, half], [half + 1.0, half + 1.0])));
    let wall = |side| (kinds.len() - 1, Pose::new(Vec2::ZERO, side as f32 * FRAC_PI_2));
    bodies.extend((0..4).map(wall));
    Layout { kinds, bodies, ground: Ground::Drum { walls: 4, spin: 0.2 }, lead_in: 240 }
}

pub fn pyramid(n: usize) -> Layout {
    let rows = (2 * n).isqrt();
    let place = |row: usize, column: usize| {
        Vec2::new(column as f32 - (rows - row) as f32 / 2.0, row as f32 + 0.5)
    };
    let row = |row| (0..rows - row).map(move |column| (0, Pose::new(place(row, column), 0.0)));
    Layout {
        kinds: vec![whole(block([-0.5; 2], [0.5; 2]))],
        bodies: (0..rows).flat_map(row).collect(),
        ground: Ground::Slab(block([-(rows as f32), -2.0], [rows as f32, 0.0])),
        lead_in: 30,
    }
}

pub fn on_terrain(n: usize) -> Layout {
    let rng = &mut seeded();
    let kinds = concave_kinds();
    let bodies = rain(rng, n, kinds.len(), 25, 1.8, 3.0);
    let height = |x: f32| (0.35 * x).sin() + 0.3 * (1.3 * x).sin();
    let top = (-50..=50).rev().map(|step| 0.5 * step as f32).map(|x| Vec2::new(x, height(x)));
    let rim = [[-25, 30], [-27, 30], [-27, -4], [27, -4], [27, 30], [25, 30]];
    let outline = top.chain(rim.map(|[x, y]| Vec2::new(x as f32, y as f32))).collect();
    Layout { kinds, bodies, ground: Ground::Terrain(outline), lead_in: 180 }
}

pub fn on_tiles(n: usize) -> Layout {
    const COLUMNS: usize = 80;
    const ROWS: usize = 20;
    let rng = &mut seeded();
    // The heights of each column's left and right side.
    let mut heights = vec![[ROWS; 2]];
    let mut level = 4;
    while heights.len() < COLUMNS - 1 {
        heights.extend(std::iter::repeat_n([level; 2], rng.usize(1..6)));
        let next = if level == 2 || (level < 7 && rng.bool()) { level + 1 } else { level - 1 };
        if rng.usize(..4) > 0 {
            heights.push([level, next]);
        }
        level = next;
    }
    heights.truncate(COLUMNS - 1);
    heights.push([ROWS; 2]);

    let cell = |row: usize, [left, right]: [usize; 2]| match (left > row, right > row) {
        (true, true) => Cell::Full,
        (false, true) => Cell::Rising,
        (true, false) => Cell::Falling,
        (false, false) => Cell::Empty,
    };
    let cells = (0..ROWS * COLUMNS).map(|i| cell(i / COLUMNS, heights[i % COLUMNS])).collect();
    let mut outline = vec![Vec2::ZERO, Vec2::X * COLUMNS as f32];
    for (column, &[left, right]) in heights.iter().enumerate().rev() {
        for (x, y) in [(column + 1, right), (column, left)] {
            extend_straight(&mut outline, Vec2::new(x as f32, y as f32));
        }
    }

    let kinds = convex_kinds(rng, 0.6);
    let mut bodies = rain(rng, n, kinds.len(), 60, 1.25, 8.0);
    bodies.iter_mut().for_each(|(_, pose)| pose.position.x += COLUMNS as f32 / 2.0);
    let ground = Ground::Tiles { cells, columns: COLUMNS, outline };
    Layout { kinds, bodies, ground, lead_in: 120 }
}

/// Adds a corner, in place of the last one if that lies on the way.
fn extend_straight(outline: &mut Outline, corner: Vec2) {
    if let [.., before, last] = outline[..]
        && (last - before).perp_dot(corner - last) == 0.0
    {
        outline.pop();
    }
    outline.push(corner);
}

/// Bodies of random kinds and angles, in rows about x = 0 from the height `lowest` up.
fn rain(
    rng: &mut Rng,
    n: usize,
    kinds: usize,
    columns: usize,
    spacing: f32,
    lowest: f32,
) -> Vec<(usize, Pose)> {
    let body = |i: usize| {
        let cell =
            Vec2::new((i % columns) as f32 - (columns - 1) as f32 / 2.0, (i / columns) as f32);
        (rng.usize(..kinds), Pose::new(spacing * cell + Vec2::Y * lowest, rng.angle()))
    };
    (0..n).map(body).collect()
}

/// A third each of circles, capsules and polygons of 3 to 8 corners, no larger than `reach`.
fn convex_kinds(rng: &mut Rng, reach: f32) -> Vec<Kind> {
    let kind = |i: usize| {
        let size = reach * rng.between(0.7, 1.0);
        whole(match (i % 3, 3 + i / 3 % 6) {
            (0, _) => Piece::Circle { centre: Vec2::ZERO, radius: 0.8 * size },
            (1, _) => {
                Piece::Capsule { ends: [-0.5, 0.5].map(|x| Vec2::X * x * size), radius: 0.5 * size }
            }
            (_, 4) => block([-0.8 * size, -0.6 * size], [0.8 * size, 0.6 * size]),
            (_, corners) => {
                let turns = (0..corners).map(|k| k as f32 + rng.between(-0.2, 0.2));
                Piece::Polygon(turns.map(|turn| spoke(size, turn, corners)).collect())
            }
        })
    };
    (0..72).map(kind).collect()
}

/// An L, a U, a star and a gear as polygons; a table and a dumbbell as compounds.
fn concave_kinds() -> Vec<Kind> {
    let polygon = |pieces, outline| Kind { pieces, outline: Some(outline) };
    let corners = |list: &[[f32; 2]]| list.iter().copied().map(Vec2::from).collect::<Outline>();
    let (near, far) = (0.3, 0.6);
    let foot = block([-far, -far], [far, -near]);
    let [left, right] = [-far, near].map(|x| block([x, -near], [x + near, far]));
    let hook = [[-near, -near], [-near, far], [-far, far], [-far, -far], [far, -far]];
    let l = corners(&[&hook[..], &[[far, -near]]].concat());
    let u = corners(&[&hook[..], &[[far, far], [near, far], [near, -near]]].concat());

    let ray = |k: f32| [spoke(0.35, k - 0.5, 5), spoke(0.75, k, 5), spoke(0.35, k + 0.5, 5)];
    let rays = || (0..5).map(|k| ray(k as f32));
    let kites = rays().map(|ray| Piece::Polygon([&ray[..], &[Vec2::ZERO]].concat())).collect();

    let tooth = |k: f32| {
        [(0.5, 0.0), (0.7, 0.3), (0.7, 0.7), (0.5, 1.0)].map(|(r, turn)| spoke(r, k + turn, 8))
    };
    let teeth = || (0..8).map(|k| tooth(k as f32));
    let hub = Piece::Polygon(teeth().map(|tooth| tooth[0]).collect());
    let cogs = teeth().map(|tooth| Piece::Polygon(tooth.to_vec())).chain([hub]).collect();

    let leg = |x: f32| block([x - 0.1, -0.5], [x + 0.1, 0.2]);
    let ball = |x: f32| Piece::Circle { centre: Vec2::X * x, radius: 0.3 };
    let compound = |pieces| Kind { pieces, outline: None };
    vec![
        polygon(vec![foot.clone(), left.clone()], l),
        polygon(vec![foot, left, right], u),
        polygon(kites, rays().flat_map(|[a, b, _]| [a, b]).collect()),
        polygon(cogs, teeth().flat_map(|[a, b, c, _]| [a, b, c]).collect()),
        compound(vec![block([-0.7, 0.2], [0.7, 0.4]), leg(-0.5), leg(0.5)]),
        compound(vec![ball(-0.5), ball(0.5), block([-0.5, -0.1], [0.5, 0.1])]),
    ]
}

/// The point at `radius`, after so many of a whole turn's `steps`.
fn spoke(radius: f32, step: f32, steps: usize) -> Vec2 {
    radius * Vec2::from_angle(step * TAU / steps as f32)
}

fn block(min: [f32; 2], max: [f32; 2]) -> Piece {
    Piece::Box { min: min.into(), max: max.into() }
}

fn whole(piece: Piece) -> Kind {
    Kind { pieces: vec![piece], outline: None }
}
