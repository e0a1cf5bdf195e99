//! The loop that games write by hand for turned sprites.

use crate::harness::{Duellist, Entrant};
use crate::scenes::duels::{Duel, Duels};
use crate::scenes::sprites::{Color, draw};
use crate::scenes::{Pose, Vec2};

pub fn relate(side: usize) -> Entrant<Duels> {
    Entrant::new("pixel-loop", &[], move |duels: &Duels, _| {
        let images: Vec<_> = duels.outlines.iter().map(|outline| draw(outline, side)).collect();
        Duellist::new(move |duel: &Duel| {
            meet(duel.forms.map(|form| &images[form][..]), duel.poses, side).then_some(0.0)
        })
    })
}

/// Samples the second image at the centre of each opaque pixel of the first.
fn meet([first, second]: [&[Color]; 2], [a, b]: [Pose; 2], side: usize) -> bool {
    let (step, half) = (Vec2::from_angle(a.angle - b.angle), side as f32 / 2.0);
    let centre = Vec2::from_angle(-b.angle).rotate(a.position - b.position) + half;
    let mut row_start = centre + step.rotate(Vec2::splat(0.5 - half));
    for row in first.chunks_exact(side) {
        for (x, color) in (0u16..).zip(row) {
            if color[3] != 0 {
                let at = row_start + step * f32::from(x);
                let within = at.min_element() >= 0.0 && at.max_element() < side as f32;
                if within && second[at.y as usize * side + at.x as usize][3] != 0 {
                    return true;
                }
            }
        }
        row_start += step.perp();
    }
    false
}
