//! Slow, exact answers straight from the definitions, right for messy polygons too.
//!
//! All edges are cut wherever they meet. Nothing changes along a piece or in the face on either side of
//! it, so the middle of each piece speaks for all three. Floats only skip edges that are clearly far.

use std::cmp::Ordering;

use glam::DVec2;
use graze2d::{Relation, Vec2, rotation};

use super::real::{Point, Ratio, Real};
use super::specimen::{Form, Specimen};

pub fn relate(a: &Specimen, b: &Specimen) -> Relation {
    Truth::of(a).relate(&Truth::of(b))
}

/// The distance between the rounded shapes; infinite if either is empty.
pub fn distance(a: &Specimen, b: &Specimen) -> f64 {
    Truth::of(a).distance(&Truth::of(b))
}

/// A box that is sure to hold something.
#[derive(Clone, Copy, Debug)]
struct Bounds(DVec2, DVec2);

impl Bounds {
    fn around(a: DVec2, b: DVec2) -> Self {
        let pad = a.abs().max(b.abs()) * 1e-14;
        Self(a.min(b) - pad, a.max(b) + pad)
    }

    fn gap(self, other: Self) -> f64 {
        (self.0 - other.1).max(other.0 - self.1).max(DVec2::ZERO).length()
    }
}

/// The point `scaled`/`weight`, with a positive weight.
pub struct Spot {
    scaled: Point,
    pub weight: Real,
    bounds: Bounds,
}

impl Spot {
    fn new(scaled: Point, weight: Real) -> Self {
        let near = scaled.over(&weight);
        Self { scaled, weight, bounds: Bounds::around(near, near) }
    }

    pub fn at(point: &Point) -> Self {
        Self::new(point.clone(), Real::of(1))
    }

    pub fn rounded(&self) -> DVec2 {
        self.scaled.over(&self.weight)
    }

    pub fn is(&self, other: &Self) -> bool {
        self.scaled.times(&other.weight).minus(&other.scaled.times(&self.weight)).is_zero()
    }

    /// The vector from `origin` to here, times the weight.
    pub fn seen_from(&self, origin: &Point) -> Point {
        self.scaled.minus(&origin.times(&self.weight))
    }
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub from: Point,
    pub to: Point,
    pub along: Point,
    /// Of zero width. Across any other edge, inside and outside swap.
    pub thin: bool,
    bounds: Bounds,
}

impl Edge {
    pub fn new(from: Point, to: Point, thin: bool) -> Self {
        let bounds = Bounds::around(from.rounded(), to.rounded());
        Self { along: to.minus(&from), from, to, thin, bounds }
    }

    pub fn spot(&self, t: &Ratio) -> Spot {
        Spot::new(self.from.times(&t.bottom).plus(&self.along.times(&t.top)), t.bottom.clone())
    }

    fn side(&self, point: &Point) -> Ordering {
        self.along.cross(&point.minus(&self.from)).sign()
    }

    /// The parameter of a point on this edge's line.
    fn parameter(&self, point: &Point) -> Ratio {
        Ratio::new(self.along.dot(&point.minus(&self.from)), self.along.dot(&self.along))
    }

    pub fn holds(&self, spot: &Spot) -> bool {
        self.bounds.gap(spot.bounds) == 0.0 && {
            let (a, b) = (spot.seen_from(&self.from), spot.seen_from(&self.to));
            a.cross(&b).sign().is_eq() && a.dot(&b).sign().is_le()
        }
    }

    /// Whether the two cross at a point that is an end of neither.
    pub fn crosses(&self, other: &Self) -> bool {
        let parts = |a: &Self, b: &Self| a.side(&b.from) as i8 * (a.side(&b.to) as i8) < 0;
        self.bounds.gap(other.bounds) == 0.0 && parts(self, other) && parts(other, self)
    }

    /// 0, 1 and every parameter between at which another edge crosses, begins or ends, in order.
    pub fn cuts<'e>(&self, others: impl IntoIterator<Item = &'e Self>) -> Vec<Ratio> {
        let mut cuts = vec![Ratio::whole(Real::of(0)), Ratio::whole(Real::of(1))];
        for other in others.into_iter().filter(|other| self.bounds.gap(other.bounds) == 0.0) {
            if self.crosses(other) {
                let top = other.from.minus(&self.from).cross(&other.along);
                cuts.push(Ratio::new(top, self.along.cross(&other.along)));
            }
            for end in [&other.from, &other.to] {
                if !self.along.is_zero() && self.holds(&Spot::at(end)) {
                    cuts.push(self.parameter(end));
                }
            }
        }
        cuts.sort_by(Ratio::compare);
        cuts.dedup_by(|a, b| a.compare(b).is_eq());
        cuts
    }

    pub fn squared_gap_to(&self, point: &Point) -> Ratio {
        let (start, end) = (point.minus(&self.from), point.minus(&self.to));
        if self.along.dot(&start).sign().is_le() {
            Ratio::whole(start.dot(&start))
        } else if self.along.dot(&end).sign().is_ge() {
            Ratio::whole(end.dot(&end))
        } else {
            let across = self.along.cross(&start);
            Ratio::new(&across * &across, self.along.dot(&self.along))
        }
    }
}

/// A placed shape: the edges that remain of its core, and its radius.
#[derive(Clone, Debug)]
pub struct Truth {
    pub edges: Vec<Edge>,
    pub radius: f32,
}

/// What a core is like at a spot where no edges cross or end.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    pub on_edge: bool,
    /// Whether it is solid just east of the spot (north, along a level edge), and on the other side.
    pub solid: [bool; 2],
}

impl Surroundings {
    pub fn is_member(self) -> bool {
        self.on_edge || self.solid[0]
    }

    pub fn is_outline(self) -> bool {
        self.on_edge && !self.is_interior()
    }

    pub fn is_interior(self) -> bool {
        self.solid == [true; 2]
    }
}

impl Truth {
    pub fn of(specimen: &Specimen) -> Self {
        Self::shifted(specimen, DVec2::ZERO)
    }

    /// The shape moved by `shift`, without rounding.
    pub fn shifted(specimen: &Specimen, shift: DVec2) -> Self {
        Self::placed(specimen, Vec2::ONE, shift)
    }

    /// The shape with its local points multiplied by `scale`, without rounding.
    pub fn scaled(specimen: &Specimen, scale: Vec2) -> Self {
        Self::placed(specimen, scale, DVec2::ZERO)
    }

    fn placed(specimen: &Specimen, scale: Vec2, shift: DVec2) -> Self {
        let pose = specimen.pose;
        let turn = rotation(pose.angle).unwrap();
        let (x_axis, y_axis) = (Point::of(turn), Point::of(turn.perp()));
        let position = Point::of(pose.position).plus(&Point::of(shift));
        let place = |local: &Vec2| {
            // A product of two floats is exact in `f64`.
            let local = local.as_dvec2() * scale.as_dvec2();
            let x = Real::of(if pose.mirror { -local.x } else { local.x });
            x_axis.times(&x).plus(&y_axis.times(&Real::of(local.y))).plus(&position)
        };
        let path = |points: &[Vec2], closed: bool| {
            let ends = points.iter().skip(1).chain(points.first().filter(|_| closed));
            let long = points.iter().zip(ends).filter(|(from, to)| from != to);
            let mut edges: Vec<_> =
                long.map(|(a, b)| Edge::new(place(a), place(b), !closed)).collect();
            if let (true, Some(point)) = (edges.is_empty(), points.first()) {
                edges.push(Edge::new(place(point), place(point), true));
            }
            edges
        };
        let edges = match specimen.form() {
            &Form::Point(point) => path(&[point], false),
            &Form::Box(a, b) if a.cmpne(b).all() => {
                path(&[a, a.with_x(b.x), b, a.with_y(b.y)], true)
            }
            &Form::Segment(a, b) | &Form::Box(a, b) => path(&[a, b], false),
            Form::Polyline(points) => path(points, false),
            Form::Polygon(rings) => {
                remaining(&rings.iter().map(|ring| path(ring, true)).collect::<Vec<_>>())
            }
        };
        Self { edges, radius: specimen.radius }
    }

    /// The unrounded point.
    pub fn point(point: DVec2) -> Self {
        Self { edges: vec![Edge::new(Point::of(point), Point::of(point), true)], radius: 0.0 }
    }

    /// Whether the core has area.
    pub fn has_area(&self) -> bool {
        self.edges.iter().any(|edge| !edge.thin)
    }

    /// The parity of the boundary edges east of the spot, leaving out those that hold it.
    fn parity(&self, spot: &Spot) -> bool {
        let ray = Bounds(spot.bounds.0, spot.bounds.1.with_x(f64::INFINITY));
        let crossed = self.edges.iter().filter(|edge| {
            !edge.thin && edge.bounds.gap(ray) == 0.0 && {
                let (a, b) = (spot.seen_from(&edge.from), spot.seen_from(&edge.to));
                let (a_above, b_above) = (a.y.sign().is_lt(), b.y.sign().is_lt());
                let wanted = if b_above { Ordering::Greater } else { Ordering::Less };
                a_above != b_above && edge.along.cross(&a).sign() == wanted
            }
        });
        crossed.count() % 2 == 1
    }

    pub fn around(&self, spot: &Spot) -> Surroundings {
        let under: Vec<_> = self.edges.iter().filter(|edge| edge.holds(spot)).collect();
        let (solid, swaps) = (self.parity(spot), under.iter().any(|edge| !edge.thin));
        Surroundings { on_edge: !under.is_empty(), solid: [solid, solid != swaps] }
    }

    /// What both cores are like at the middle of every piece.
    fn pieces<'t>(&'t self, other: &'t Self) -> impl Iterator<Item = [Surroundings; 2]> + 't {
        let all = || self.edges.iter().chain(&other.edges);
        all().flat_map(move |edge| {
            let cuts = edge.cuts(all());
            (1..cuts.len()).map(move |index| {
                let middle = edge.spot(&cuts[index - 1].midpoint(&cuts[index]));
                [self, other].map(|core| {
                    let here = core.around(&middle);
                    // A lone point may stand on a corner, and has no sides.
                    let solid = [here.is_interior(); 2];
                    if edge.along.is_zero() { Surroundings { solid, ..here } } else { here }
                })
            })
        })
    }

    /// The squared distance between the edges of the two; none if either is empty.
    pub fn squared_edge_gap(&self, other: &Self) -> Option<Ratio> {
        let (mut least, mut limit) = (None::<Ratio>, f64::INFINITY);
        for ours in &self.edges {
            for theirs in &other.edges {
                if ours.bounds.gap(theirs.bounds) > limit {
                    continue;
                }
                if ours.crosses(theirs) {
                    return Some(Ratio::whole(Real::of(0)));
                }
                let ends =
                    [(ours, theirs), (theirs, ours)].map(|(a, b)| [(a, &b.from), (a, &b.to)]);
                let gaps = ends.into_iter().flatten().map(|(edge, end)| edge.squared_gap_to(end));
                least = gaps.chain(least).min_by(Ratio::compare);
                limit = least.as_ref()?.rounded().sqrt() * 1.001;
            }
        }
        least
    }

    /// The squared distance between the cores; none if either is empty.
    pub fn squared_core_gap(&self, other: &Self) -> Option<Ratio> {
        let gap = self.squared_edge_gap(other)?;
        let inside =
            |a: &Self, b: &Self| a.edges.iter().any(|edge| b.parity(&Spot::at(&edge.from)));
        let meet = gap.top.sign().is_eq() || inside(self, other) || inside(other, self);
        Some(if meet { Ratio::whole(Real::of(0)) } else { gap })
    }

    pub fn distance(&self, other: &Self) -> f64 {
        let gap = self.squared_core_gap(other).map_or(f64::INFINITY, |gap| gap.rounded().sqrt());
        (gap - f64::from(self.radius) - f64::from(other.radius)).max(0.0)
    }

    pub fn relate(&self, other: &Self) -> Relation {
        let reach = &Real::of(self.radius) + &Real::of(other.radius);
        let gap = self.squared_core_gap(other);
        match gap.map(|gap| gap.compare(&Ratio::whole(&reach * &reach))) {
            None | Some(Ordering::Greater) => Relation::Apart,
            Some(Ordering::Less) => Relation::Overlapping,
            _ if reach.sign().is_eq() && self.cores_overlap(other) => Relation::Overlapping,
            _ => Relation::Touching,
        }
    }

    fn cores_overlap(&self, other: &Self) -> bool {
        let thin_crossing = |ours: &Edge| {
            ours.thin && other.edges.iter().any(|edge| edge.thin && edge.crosses(ours))
        };
        self.edges.iter().any(thin_crossing)
            || self.pieces(other).any(|[a, b]| {
                (a.is_member() && b.is_interior())
                    || (b.is_member() && a.is_interior())
                    || (0..2).any(|side| a.solid[side] && b.solid[side])
            })
    }

    /// Whether every point of the core of `inner` belongs to this core.
    pub fn core_contains(&self, inner: &Self) -> bool {
        self.pieces(inner).all(|[outer, inner]| {
            outer.is_member() >= inner.is_member()
                && (0..2).all(|side| outer.solid[side] >= inner.solid[side])
        })
    }
}

/// A stretch covered an odd number of times is boundary. One that a single ring covers an even number
/// of times stays as a thin edge. What two rings share is gone.
fn remaining(rings: &[Vec<Edge>]) -> Vec<Edge> {
    let mut kept = Vec::new();
    for edge in rings.iter().flatten() {
        if edge.thin {
            kept.push(edge.clone());
            continue;
        }
        let in_line = |other: &&Edge| {
            !other.thin
                && edge.bounds.gap(other.bounds) == 0.0
                && edge.side(&other.from).is_eq()
                && edge.side(&other.to).is_eq()
        };
        let fellows: Vec<Vec<_>> =
            rings.iter().map(|ring| ring.iter().filter(in_line).collect()).collect();
        let ends = fellows.iter().flatten().flat_map(|other| [&other.from, &other.to]);
        let mut stops: Vec<_> = ends.filter(|end| edge.holds(&Spot::at(end))).collect();
        stops.sort_by(|a, b| edge.along.dot(&a.minus(b)).sign());
        stops.dedup_by(|a, b| a.minus(b).is_zero());

        let mut thin_since = None;
        for pair in stops.windows(2) {
            let middle = Spot::new(pair[0].plus(pair[1]), Real::of(2));
            let covers: Vec<Vec<&Edge>> = fellows
                .iter()
                .map(|ring| ring.iter().copied().filter(|other| other.holds(&middle)).collect())
                .collect();
            let all = covers.concat();
            if all.len() % 2 == 1 && std::ptr::eq(all[0], edge) {
                kept.push(Edge::new(pair[0].clone(), pair[1].clone(), false));
            }
            let ours =
                covers.iter().find(|ring| ring.iter().any(|&other| std::ptr::eq(other, edge)));
            if ours.unwrap().len() % 2 == 0 {
                thin_since.get_or_insert(pair[0]);
            } else if let Some(start) = thin_since.take() {
                kept.push(Edge::new(start.clone(), pair[0].clone(), true));
            }
        }
        kept.extend(thin_since.map(|start| Edge::new(start.clone(), edge.to.clone(), true)));
    }
    kept
}
