//! A budgeted overlap test for the push-out search, with a cache of blocked moves and a float filter.
//!
//! Where shapes mix very large and very small numbers, one relation can take a hundred times as long as
//! usual, so there it is the last resort.

use std::ops::ControlFlow::{Break, Continue};

use glam::{DVec2, Vec2};

use super::trial::Trial;
use crate::math::array::Mapped;
use crate::math::exact::error_bounds::VERTEX;
use crate::math::exact::number::{Estimate, Number};
use crate::math::exact::predicates::Segment;
use crate::shape::{STOP, ShapeView};

/// Most searches end within this many trials, and need not know what one costs.
const FEW_TRIALS: u32 = 16;

/// In the units of the search's budget.
const TRIAL_PRICE: i64 = 64;
/// A map works out its edges afresh for each trial.
const MAP_FACTOR: i64 = 4;
/// What a relation adds if every coordinate is tiny.
const EXACT_PRICE: i64 = 1 << 15;
/// A coordinate below this share of the shapes' size is lost in the error of a product.
const TINY: f64 = VERTEX * 1024.0;
const SAMPLED_EDGES: i64 = 64;

pub(super) struct MoveTester<'t> {
    trial: &'t Trial<'t>,
    trials: u32,
    trial_price: i64,
    exact_price: i64,
    /// The latest positions. Details too fine for floats give many candidates the same one.
    refused: [Vec2; FEW_TRIALS as usize],
}

impl<'t> MoveTester<'t> {
    pub fn new(trial: &'t Trial<'t>) -> Self {
        Self { trial, trials: 0, trial_price: TRIAL_PRICE, exact_price: 0, refused: [Vec2::NAN; _] }
    }

    pub fn frees(&mut self, offset: DVec2, work_left: &mut i64) -> bool {
        let moved = self.trial.a.moved_by(offset.as_vec2());
        if self.refused.contains(&moved.placement.position) {
            return false;
        }
        self.trials += 1;
        let views = || ShapeView::pair(&moved, self.trial.b);
        if self.trials == FEW_TRIALS {
            let (a, b) = views();
            self.trial_price *= if a.derives_edges() || b.derives_edges() { MAP_FACTOR } else { 1 };
            self.exact_price = exact_price(&a, &b);
        }
        *work_left -= self.trial_price;
        let frees = !(self.exact_price > 0 && outlines_surely_cross(views())) && {
            *work_left -= self.exact_price;
            self.trial.frees(offset)
        };
        if !frees {
            self.refused[(self.trials % FEW_TRIALS) as usize] = moved.placement.position;
        }
        frees
    }
}

/// Such shapes overlap, unless one is threaded through a self-crossing: a slot with no room to spare.
fn outlines_surely_cross((a, b): (ShapeView<'_>, ShapeView<'_>)) -> bool {
    let straddles = |line: &Segment<'_>, other: &Segment<'_>| {
        // The end with the smaller error bound adds less error to the product.
        let start =
            if line.from.error_bound <= line.to.error_bound { &line.from } else { &line.to };
        let [from, to] = [&other.from, &other.to].mapped(|end| {
            let toward = Estimate::point(end) - Estimate::point(start);
            line.exact_vector::<Estimate>().cross(toward).sign()
        });
        from.zip(to).is_some_and(|(from, to)| from != to)
    };
    let search = a.edge_pairs(&b, 0.0, &mut { usize::MAX }, |ours, theirs| {
        let (first, second) = (&ours.segment, &theirs.segment);
        if straddles(first, second) && straddles(second, first) { Break(()) } else { Continue(()) }
    });
    search.is_break()
}

/// Tiny coordinates send tests to the exact tier where they meet each other. Counting those tests
/// instead would let a polygon's method change the answer.
fn exact_price(a: &ShapeView<'_>, b: &ShapeView<'_>) -> i64 {
    let size = a.extent().size() + b.extent().size();
    let (mut tiny, mut all) = (0, 1);
    for (view, other) in [(a, b), (b, a)] {
        let enough = all + 2 * SAMPLED_EDGES;
        view.search_near(&other.extent(), size, |edge| {
            for coordinate in edge.segment.from.scaled().abs().to_array() {
                tiny += i64::from(coordinate > 0.0 && coordinate < size * TINY);
                all += 1;
            }
            if all < enough { size } else { STOP }
        });
    }
    EXACT_PRICE * tiny * tiny / (all * all)
}
