//! i_overlay subtracts a crater, in `f64` on 64-bit integers, and with its buffers reused. Its result is a
//! list of points, and making that ready for queries is not counted.

use std::time::Duration;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::float::overlay::{FloatOverlay, OverlayOptions};
use i_overlay::i_shape::flat::float::FloatFlatContoursBuffer;

use crate::harness::{Entrant, Finding, Knob, Player, Settings, timed};
use crate::scenes::Vec2;
use crate::scenes::terrain::Terrain;

type Contours = FloatFlatContoursBuffer<[f64; 2]>;

const SOLVER: Knob =
    Knob { name: "solver", values: &["auto", "list", "tree", "frag"], first: "auto" };

pub fn entrant() -> Entrant<Terrain> {
    Entrant::new("i_overlay", &[SOLVER], Subtracter::new)
}

struct Subtracter {
    overlay: FloatOverlay<[f64; 2], i64>,
    ground: Contours,
    carved: Contours,
    probes: Vec<Vec2>,
}

fn placed(outline: &[Vec2], position: Vec2) -> Vec<[f64; 2]> {
    outline.iter().map(|corner| (corner.as_dvec2() + position.as_dvec2()).to_array()).collect()
}

impl Subtracter {
    fn new(scene: &Terrain, settings: &Settings) -> Self {
        let solver = match settings.get(&SOLVER) {
            "list" => Solver::LIST,
            "tree" => Solver::TREE,
            "frag" => Solver::FRAG,
            _ => Solver::AUTO,
        };
        let mut overlay =
            FloatOverlay::new_empty(OverlayOptions::default(), solver, scene.outline.len());
        let earlier =
            Vec::from_iter(scene.earlier.iter().map(|&blast| placed(&scene.crater, blast)));
        let mut ground = Contours::default();
        overlay.reinit_with_subj_and_clip(&placed(&scene.outline, Vec2::ZERO), &earlier);
        overlay.overlay_into(OverlayRule::Difference, FillRule::NonZero, &mut ground);
        Self { overlay, ground, carved: Contours::default(), probes: Vec::new() }
    }
}

impl Player<Terrain> for Subtracter {
    fn play(&mut self, scene: &Terrain) -> Duration {
        let crater = placed(&scene.crater, scene.blast);
        self.probes = scene.probes().collect();
        timed(|| {
            self.overlay.reinit_with_subj_and_clip(&self.ground, &crater);
            self.overlay.overlay_into(OverlayRule::Difference, FillRule::NonZero, &mut self.carved);
        })
    }

    fn findings(&self) -> Vec<Finding> {
        let rings = self.carved.ranges.iter().map(|range| &self.carved.points[range.clone()]);
        let edges = rings.flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        Finding::of_calls(self.probes.iter().map(|probe| {
            let [x, y] = probe.as_dvec2().to_array();
            let crossed = edges.clone().filter(|(a, b)| {
                (a[1] > y) != (b[1] > y) && a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]) > x
            });
            (crossed.count() % 2 == 1).then_some(0.0)
        }))
    }
}
