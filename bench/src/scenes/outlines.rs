//! The polygons. The concave ones reach about 1 from their origin.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::{Draw, Outline, Vec2};

pub fn octagon(rng: &mut Rng) -> Outline {
    on_ellipse(rng, 8)
}

/// Unevenly spaced points of an ellipse.
pub fn on_ellipse(rng: &mut Rng, corners: u8) -> Outline {
    let half = rng.half_extents();
    (0..corners)
        .map(|i| {
            half * Vec2::from_angle(
                (f32::from(i) + rng.between(-0.3, 0.3)) * TAU / f32::from(corners),
            )
        })
        .collect()
}

/// An ellipse, which rounding dents once its corners are some thousands.
pub fn oval(rng: &mut Rng, corners: usize) -> Outline {
    let half = rng.half_extents();
    (0..corners).map(|i| half * Vec2::from_angle(i as f32 * TAU / corners as f32)).collect()
}

/// A wavy blob, roughened by up to half the spacing of its corners.
pub fn star(rng: &mut Rng, corners: usize) -> Outline {
    let step = TAU / corners as f32;
    let corner = |i| {
        let t = i as f32 * step;
        let waves = 0.2 * (3.0 * t).sin() + 0.12 * (7.0 * t).sin() + 0.05 * (19.0 * t).sin();
        (0.6 + waves + 0.3 * step * rng.between(-1.0, 1.0)) * Vec2::from_angle(t)
    };
    (0..corners).map(corner).collect()
}

/// A band that winds about four times, with gaps as wide as itself.
pub fn spiral(rng: &mut Rng, corners: usize) -> Outline {
    let turns = rng.between(3.5, 4.5);
    let pitch = 0.9 / turns;
    let side = |inset: f32| {
        (0..corners / 2).map(move |i| {
            let turn = turns * i as f32 / (corners / 2) as f32;
            (0.15 + pitch * (turn - inset)) * Vec2::from_angle(turn * TAU)
        })
    };
    side(0.0).chain(side(0.5).rev()).collect()
}

/// A spine with a long thin tooth for every four corners.
pub fn comb(rng: &mut Rng, corners: usize) -> Outline {
    let teeth = corners / 4;
    let width = 1.6 / (2 * teeth - 1) as f32;
    let mut outline = Vec::new();
    for tooth in 0..teeth {
        let (right, tip) = (0.8 - 2.0 * width * tooth as f32, rng.between(0.3, 0.6));
        let root = |is_end| if is_end { -0.6 } else { -0.4 };
        outline.extend([
            Vec2::new(right, root(tooth == 0)),
            Vec2::new(right, tip),
            Vec2::new(right - width, tip),
            Vec2::new(right - width, root(tooth == teeth - 1)),
        ]);
    }
    outline
}
