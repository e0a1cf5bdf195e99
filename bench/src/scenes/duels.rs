//! Single queries: two posed shapes whose bounding boxes overlap.

use std::rc::Rc;

use fastrand::Rng;

use super::crowds::TURNED_SLACK;
use super::referee::Figure;
use super::{Draw, Form, Outline, Pose, Vec2, outlines, seeded};
use crate::harness::Scene;

/// Every frame has new duels, in all too many for a branch predictor to learn.
pub const FRAMES: usize = 64;
pub const CAST_LENGTH: f32 = 4.0;

const CONVEX_FORMS: u32 = 64;
const CONCAVE_FORMS: u32 = 4;

#[derive(Clone, Copy)]
pub struct Duel {
    /// Indices into [`Duels::forms`].
    pub forms: [usize; 2],
    pub poses: [Pose; 2],
    /// How the first shape moves in a cast.
    pub motion: Vec2,
}

#[derive(Clone)]
pub struct Duels {
    pub forms: Vec<Form>,
    pub outlines: Vec<Outline>,
    pub per_frame: usize,
    duels: Rc<[Duel]>,
    frame: usize,
    slack: f32,
    sampled: bool,
}

impl Duels {
    pub fn circles() -> Self {
        Self::convex(Vec::new(), |rng, _| Form::Circle { radius: rng.half_extent() })
    }

    pub fn boxes() -> Self {
        Self::convex(Vec::new(), |rng, _| Form::Box { half: rng.half_extents() })
    }

    pub fn octagons() -> Self {
        let mut rng = seeded();
        let octagons = (0..CONVEX_FORMS).map(|_| outlines::octagon(&mut rng)).collect();
        Self::convex(octagons, |_, outline| Form::Polygon { outline })
    }

    pub fn concave(outline: fn(&mut Rng, usize) -> Outline, corners: usize) -> Self {
        let (forms, outlines) = concave_forms(outline, corners);
        Self::new(forms, outlines, 64, 1e-4, None)
    }

    /// Outlines in pixels. Sampling at pixel centres misses overlaps thinner than about a pixel.
    pub fn sprites(outline: fn(&mut Rng, usize) -> Outline, side: usize) -> Self {
        let (forms, outlines) = concave_forms(outline, side);
        Self { sampled: true, ..Self::new(forms, outlines, 256, 1.5, None) }
    }

    /// A point first, a star second.
    pub fn points_in_stars(corners: usize) -> Self {
        let (mut forms, outlines) = concave_forms(outlines::star, corners);
        forms.push(Form::Circle { radius: 0.0 });
        Self::new(forms, outlines, 256, 1e-4, Some(CONCAVE_FORMS as usize))
    }

    /// Backs each first shape away, so that its cast passes through the place where it stood.
    pub fn into_casts(self) -> Self {
        let mut rng = seeded();
        let cast = |&(mut duel): &Duel| {
            duel.motion = CAST_LENGTH * rng.direction();
            duel.poses[0].position -= 0.75 * duel.motion;
            duel
        };
        // Box2D stops up to 0.00625 short.
        Self { duels: self.duels.iter().map(cast).collect(), slack: 0.012, ..self }
    }

    pub fn current(&self) -> &[Duel] {
        &self.duels[self.frame % FRAMES * self.per_frame..][..self.per_frame]
    }

    fn convex(outlines: Vec<Outline>, form: impl Fn(&mut Rng, u32) -> Form) -> Self {
        let mut rng = seeded();
        let forms = (0..CONVEX_FORMS).map(|index| form(&mut rng, index)).collect();
        Self::new(forms, outlines, 1024, TURNED_SLACK, None)
    }

    /// With `first`, that form and no other is the first of every duel. It comes last in `forms`.
    fn new(
        forms: Vec<Form>,
        outlines: Vec<Outline>,
        per_frame: usize,
        slack: f32,
        first: Option<usize>,
    ) -> Self {
        let mut rng = seeded();
        let duel = |_| {
            let mut pick = || rng.usize(..first.unwrap_or(forms.len()));
            let picked = [first.unwrap_or_else(&mut pick), pick()];
            let mut poses = picked.map(|_| Pose::new(Vec2::ZERO, rng.angle()));
            let [a, b] =
                [0, 1].map(|i| Figure::new(forms[picked[i]], &outlines, poses[i]).bounds());
            let (low, high) = (b.min - a.max, b.max - a.min);
            poses[1].position = rng.point(Vec2::splat(10.0));
            poses[0].position =
                poses[1].position + low.midpoint(high) + rng.point((high - low) / 2.0);
            Duel { forms: picked, poses, motion: Vec2::ZERO }
        };
        let duels = (0..FRAMES * per_frame).map(duel).collect();
        Self { forms, outlines, per_frame, duels, frame: 0, slack, sampled: false }
    }
}

fn concave_forms(
    outline: fn(&mut Rng, usize) -> Outline,
    corners: usize,
) -> (Vec<Form>, Vec<Outline>) {
    let mut rng = seeded();
    (0..CONCAVE_FORMS).map(|i| (Form::Polygon { outline: i }, outline(&mut rng, corners))).unzip()
}

impl Scene for Duels {
    fn advance(&mut self) {
        self.frame += 1;
    }

    fn is_sampled(&self) -> bool {
        self.sampled
    }

    fn excuses(&self, [call, _]: [u32; 2], lengths: [Option<f32>; 2]) -> bool {
        let Duel { forms, poses: [a, b], motion } = self.current()[call as usize];
        let figure = |form, pose| Figure::new(self.forms[form], &self.outlines, pose);
        let grazes_after = |travel: f32| {
            let moved = Pose::new(a.position + motion * travel / CAST_LENGTH, a.angle);
            figure(forms[0], moved).grazes(&figure(forms[1], b), self.slack)
        };
        match lengths {
            // Where two faces tie for the normal, clipping to each gives a different depth.
            [Some(_), Some(_)] if motion == Vec2::ZERO => true,
            _ => lengths.into_iter().flatten().all(grazes_after),
        }
    }
}
