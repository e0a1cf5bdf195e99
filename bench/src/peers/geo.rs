//! geo's indexed polygons.

use std::time::Duration;

use geo::indexed::IntervalTreeMultiPolygon;
use geo::{Contains, Coord, Intersects, MonotoneChainLineString, MonotoneChainPolygon, Polygon};

use crate::harness::{Duellist, Entrant, Finding, Knob, Player, timed};
use crate::scenes::duels::{Duel, Duels};
use crate::scenes::{Pose, Vec2};

const NAME: &str = "geo";

/// `MonotoneChainPolygon` scans every edge to see whether one polygon lies inside the other.
/// `rings` crosses only the outlines, and leaves that question to an interval tree.
const CHAINS: Knob = Knob { name: "chains", values: &["polygons", "rings"], first: "rings" };

pub fn relate() -> Entrant<Duels> {
    Entrant::new(NAME, &[CHAINS], |duels, settings| Relater {
        interiors: (settings.get(&CHAINS) == "rings").then(|| Interiors::new(duels)),
        answers: Vec::new(),
    })
}

pub fn point_in() -> Entrant<Duels> {
    Entrant::new(NAME, &[], |duels, _| {
        let interiors = Interiors::new(duels);
        Duellist::new(move |duel: &Duel| {
            interiors.contain(duel, 1, duel.poses[0].position).then_some(0.0)
        })
    })
}

/// An interval tree for each outline, unposed.
struct Interiors(Vec<IntervalTreeMultiPolygon<f64>>);

impl Interiors {
    fn new(duels: &Duels) -> Self {
        let polygons = duels.outlines.iter().map(|outline| polygon(outline, Pose::default()));
        Self(polygons.map(|polygon| IntervalTreeMultiPolygon::new(&polygon.into())).collect())
    }

    fn contain(&self, duel: &Duel, side: usize, point: Vec2) -> bool {
        let pose = duel.poses[side];
        let local = Vec2::from_angle(-pose.angle).rotate(point - pose.position);
        self.0[duel.forms[side]].contains(&coord(local))
    }
}

struct Relater {
    interiors: Option<Interiors>,
    answers: Vec<bool>,
}

impl Player<Duels> for Relater {
    /// geo has no poses. It gets each polygon placed and indexed for free, and still in the cache.
    fn play(&mut self, duels: &Duels) -> Duration {
        self.answers.clear();
        duels.current().chunks(8).map(|batch| self.play_batch(duels, batch)).sum()
    }

    fn findings(&self) -> Vec<Finding> {
        Finding::of_calls(self.answers.iter().map(|meet| meet.then_some(0.0)))
    }
}

impl Relater {
    fn play_batch(&mut self, duels: &Duels, batch: &[Duel]) -> Duration {
        let place =
            |duel: &Duel| [0, 1].map(|i| polygon(&duels.outlines[duel.forms[i]], duel.poses[i]));
        let placed: Vec<_> = batch.iter().map(place).collect();
        let Some(interiors) = &self.interiors else {
            let chains: Vec<_> =
                placed.iter().map(|two| two.each_ref().map(MonotoneChainPolygon::from)).collect();
            return timed(|| self.answers.extend(chains.iter().map(|[a, b]| a.intersects(b))));
        };
        let ring = |polygon| MonotoneChainLineString::from(Polygon::exterior(polygon));
        let rings: Vec<_> = placed.iter().map(|two| two.each_ref().map(ring)).collect();
        let meet = |(i, duel): (usize, &Duel)| {
            let holds_other = |side: usize| {
                let corner = placed[i][1 - side].exterior()[0];
                interiors.contain(duel, side, Vec2::new(corner.x as f32, corner.y as f32))
            };
            holds_other(0) || holds_other(1) || rings[i][0].intersects(&rings[i][1])
        };
        timed(|| self.answers.extend(batch.iter().enumerate().map(meet)))
    }
}

fn polygon(outline: &[Vec2], pose: Pose) -> Polygon {
    let rotation = Vec2::from_angle(pose.angle);
    let corners = outline.iter().map(|&corner| coord(rotation.rotate(corner) + pose.position));
    Polygon::new(corners.collect(), Vec::new())
}

/// geo's predicates work in double precision, whatever they are given.
fn coord(point: Vec2) -> Coord {
    Coord { x: point.x.into(), y: point.y.into() }
}
