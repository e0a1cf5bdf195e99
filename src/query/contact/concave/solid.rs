//! One side of a contact: a shape alone, or together with the rest of the ground that it belongs to.

use std::cell::OnceCell;
use std::ops::ControlFlow::{self, Break, Continue};

use glam::{DVec2, Vec2};

use super::faces::{Face, Faces, SourceEdge};
use crate::math::aabb::Aabb;
use crate::math::aabb_f64::AabbF64;
use crate::math::exact::error_bounds::OUTWARD;
use crate::math::exact::frame::Frame;
use crate::math::measure::nearest_point;
use crate::math::pose::Placement;
use crate::math::tolerances::concave_contacts::{
    BURIED_DEPTHS, BURIED_RADII, BURIED_ROUNDINGS, LEVEL_COSINE, WELD,
};
use crate::query::rounded::Depth;
use crate::shape::{LooseEdges, Placed, ShapeView, SurfaceEdge};

/// Visits at least the other bodies of a ground that meet a box in world coordinates.
pub(crate) type Ground<'g> = &'g dyn Fn(Aabb, &mut dyn FnMut(&Placed<'_>));

pub(super) struct ContactShape<'s> {
    pub view: ShapeView<'s>,
    pub ground: Option<Ground<'s>>,
    core_bounds: OnceCell<AabbF64>,
    /// See [`ContactShape::has_bare_thin_edges`].
    is_capsule: bool,
}

impl<'s> ContactShape<'s> {
    #[inline(always)]
    pub fn new(shape: &Placed<'s>, origin: Vec2, ground: Option<Ground<'s>>) -> Self {
        let is_capsule = shape.radius > 0.0 && shape.core.convex().is_some();
        let view = ShapeView::new(shape, origin);
        Self { core_bounds: OnceCell::new(), view, ground, is_capsule }
    }

    pub fn core_bounds(&self) -> AabbF64 {
        *self.core_bounds.get_or_init(|| self.view.tight_core_extent())
    }

    #[inline]
    pub fn largest_radius(&self) -> f64 {
        self.view.largest_radius().into()
    }

    /// Whether the other shape may cross an edge of no width in a shallow overlap.
    #[inline]
    pub fn has_bare_thin_edges(&self) -> bool {
        !self.is_capsule && self.view.has_thin_edges()
    }

    /// Whether its faces are all of its surface, to within their error bound. Only those of rounded pieces
    /// may be buried.
    #[inline]
    pub fn has_complete_faces(&self) -> bool {
        self.ground.is_none() && self.view.knows_its_surface()
    }

    /// Adds and links the faces within `range` of `zone`. Returns false if there are too many.
    pub fn gather(&self, zone: AabbF64, range: f64, faces: &mut Faces<'_>) -> bool {
        let mut add =
            |edge: &SurfaceEdge| go_on_if(!edge.may_be_within(range, &zone) || faces.add(edge));
        let flow = match self.ground {
            Some(_) => self.surface_of_ground(zone.grown(range), &mut add),
            None => self.view.surface_near(zone.grown(range), &mut add),
        };
        if flow.is_continue() {
            faces.link(self.ground.is_none() && self.view.is_simple_ring());
        }
        flow.is_continue()
    }

    /// The surface of the union of all bodies of the ground in `region`.
    #[inline(never)]
    fn surface_of_ground(
        &self,
        region: AabbF64,
        visit: &mut dyn FnMut(&SurfaceEdge) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut loose, mut flow) = (LooseEdges::default(), Continue(()));
        // Bodies are placed by floats, so those that were meant to be flush may be a little off.
        let region = region.intersection(self.core_bounds().grown(self.core_bounds().size()));
        let distance = f64::from(self.view.frame.origin.abs().max_element()) + region.magnitude();
        let weld = distance * WELD;
        self.each_member(region.grown(weld), &mut |member, is_own| {
            let mut keep = |edge: &SurfaceEdge| {
                let edge = SurfaceEdge { is_own, may_run_on: true, ..*edge };
                if edge.radius > 0.0 { visit(&edge) } else { loose.push(&edge) }
            };
            if flow.is_continue() {
                flow = member.surface_near(region, &mut keep);
            }
        });
        flow?;
        loose.resolve(region, weld, &|point| self.holds(point), visit)
    }

    /// Visits this shape, and then the others of its ground near `region`. Says which is this one.
    fn each_member(&self, region: AabbF64, visit: &mut dyn FnMut(&ShapeView<'_>, bool)) {
        visit(&self.view, true);
        let origin = self.view.frame.origin;
        if let Some(ground) = self.ground {
            let bounds = Frame::new(Placement::IDENTITY, origin).local_box(region);
            ground(bounds, &mut |other| visit(&ShapeView::new(other, origin), false));
        }
    }

    /// Whether a point is strictly inside a core.
    pub fn holds(&self, point: DVec2) -> bool {
        let mut holds = self.view.core_holds(point);
        if !holds && self.ground.is_some() {
            self.each_member(AabbF64::at(point), &mut |member, is_own| {
                holds = holds || (!is_own && member.core_holds(point));
            });
        }
        holds
    }

    /// Whether a point of one rounded piece's surface is inside another piece. Cores are not rounded when
    /// buried edges are removed, so this is checked for each point instead. See [`flat_depth`] for `sunk`.
    #[inline]
    pub fn buries(&self, point: DVec2, face: &Face, sunk: f64) -> bool {
        (self.ground.is_some() || self.view.has_rounded_pieces())
            && self.pieces_bury(point, face, sunk)
    }

    #[inline(never)]
    fn pieces_bury(&self, point: DVec2, face: &Face, sunk: f64) -> bool {
        let origin = f64::from(self.view.frame.origin.abs().max_element());
        let placing = if self.ground.is_some() { origin * WELD } else { 0.0 };
        let size = face.ends[0].abs().max(face.ends[1].abs()).max_element() + self.largest_radius();
        let (thickness, mut is_buried) = (size * BURIED_ROUNDINGS * OUTWARD + placing, false);
        if self.ground.is_none() {
            return self.is_deep_in_pieces(point, thickness, sunk);
        }
        self.each_member(AabbF64::at(point), &mut |member, _| {
            let is_rounded = face.radius > 0.0 || member.largest_radius() > 0.0;
            is_buried =
                is_buried || (is_rounded && member.depth_of(point, thickness) == Depth::Inside);
        });
        is_buried
    }

    /// Whether a point on one piece of a compound is more than `thickness` inside the union.
    ///
    /// A corner that is wedged in the crease of two pieces has its foot on each just under the other.
    /// Both still bear it, so a foot may be buried in proportion to how far the corner has `sunk`.
    pub fn is_deep_in_pieces(&self, point: DVec2, thickness: f64, sunk: f64) -> bool {
        let thickness =
            thickness + (sunk * BURIED_DEPTHS).min(self.largest_radius() * BURIED_RADII);
        self.view.pieces_may_share(point, thickness)
            && self.view.depth_of(point, thickness) == Depth::Inside
    }

    /// The edge of this shape under a point of a face. None if it is another body's of the same ground.
    #[inline]
    pub fn source_at(&self, face: &Face, point: DVec2, error_bound: f64) -> Option<SourceEdge> {
        let along = face.along(point);
        let [first, last] = face.sources;
        let covers = |source: &SourceEdge, distance: f64| {
            distance <= f64::from(source.length.next_up()) && source.length >= 0.0
        };
        if covers(&first, along.min(face.length)) {
            Some(first)
        } else if covers(&last, face.length - along) {
            Some(last)
        } else {
            self.search_source(face, face.at(along.max(0.0).min(face.length)), error_bound)
        }
    }

    #[inline(never)]
    fn search_source(&self, face: &Face, foot: DVec2, error_bound: f64) -> Option<SourceEdge> {
        let range = 2.0 * error_bound;
        let (mut least, mut source) = (f64::MAX, None);
        let _ = self.view.surface_near(AabbF64::at(foot).grown(range), &mut |edge| {
            let distance = nearest_point(edge.ends, foot).distance(foot);
            let vector = edge.ends[1] - edge.ends[0];
            let is_along = vector.dot(face.tangent).abs() > vector.perp_dot(face.tangent).abs();
            if is_along && distance < least {
                let edge = if vector.dot(face.tangent) < 0.0 { edge.reversed() } else { *edge };
                least = distance;
                source = Some(SourceEdge { local: edge.local, part: edge.part, length: 0.0 });
            }
            Continue(())
        });
        match self.ground {
            Some(_) => source.filter(|_| least <= range),
            None => source.or(Some(face.sources[0])),
        }
    }
}

#[inline(always)]
fn go_on_if(condition: bool) -> ControlFlow<()> {
    if condition { Continue(()) } else { Break(()) }
}

/// How far a point has sunk behind a face without a radius that gives it its normal, or else 0. A rounding that
/// is buried may be at a seam instead of a crease, and only `shallow/` tells those apart.
#[inline(always)]
pub(super) fn flat_depth(depth: f64, radius: f32, cosine: f64) -> f64 {
    if radius == 0.0 && cosine.abs() > LEVEL_COSINE { depth.max(0.0) } else { 0.0 }
}
