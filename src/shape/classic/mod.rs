//! The classic ways to find the edges of two polygons that may meet. `docs/methods.md` compares them.

pub(super) mod descent;
pub(super) mod hierarchy;
pub(super) mod volumes;

use std::ops::ControlFlow::{self, Continue};

use self::descent::{HierarchyEdgeSearch, HierarchyPairSearch};
use self::hierarchy::Hierarchy;
use self::volumes::Oriented;
use super::edge_tree::Leaf;
use super::method::{PolygonMethod, Volume};
use super::placed::Placed;
use super::shape::Core;
use super::view::best_first::STOP;
use super::view::{Edge, ShapeView};
use crate::convex::Circle;
use crate::error::Result;
use crate::math::aabb::Aabb;

/// What a polygon keeps for a method other than the default.
#[derive(Debug)]
pub(crate) enum ClassicHierarchy {
    BruteForce,
    Boxes(Hierarchy<Aabb>),
    Circles(Hierarchy<Circle>),
    OrientedBoxes(Hierarchy<Oriented>),
}

/// Evaluates `$body` with `$hierarchy` bound to the hierarchy of whichever type, or else `$none`.
macro_rules! with_hierarchy {
    ($classic:expr, $hierarchy:ident => $body:expr, $none:expr) => {
        match $classic {
            ClassicHierarchy::BruteForce => $none,
            ClassicHierarchy::Boxes($hierarchy) => $body,
            ClassicHierarchy::Circles($hierarchy) => $body,
            ClassicHierarchy::OrientedBoxes($hierarchy) => $body,
        }
    };
}

impl<'g> Placed<'g> {
    /// What the shape keeps for its method, unless that is the default.
    #[inline(always)]
    pub fn classic(&self) -> Option<&'g ClassicHierarchy> {
        match self.core {
            Core::Geometry(geometry) => geometry.classic(),
            _ => None,
        }
    }
}

impl ClassicHierarchy {
    pub(crate) fn new(method: PolygonMethod, leaves: &[Leaf]) -> Result<Option<Self>> {
        let (volume, run) = match method {
            PolygonMethod::Automatic => return Ok(None),
            PolygonMethod::BruteForce => return Ok(Some(Self::BruteForce)),
            PolygonMethod::OneVolume(volume) => (volume, leaves.len()),
            PolygonMethod::Hierarchy(volume) => (volume, 1),
        };
        Ok(Some(match volume {
            Volume::Box => Self::Boxes(Hierarchy::new(leaves, run)?),
            Volume::Circle => Self::Circles(Hierarchy::new(leaves, run)?),
            Volume::OrientedBox => Self::OrientedBoxes(Hierarchy::new(leaves, run)?),
        }))
    }

    /// [`ShapeView::edge_pairs`] of the polygon `ours`, which keeps `self`, and any other figure.
    pub fn edge_pairs(
        &self,
        ours: &ShapeView<'_>,
        (theirs, their_method): (&ShapeView<'_>, Option<&Self>),
        reach: f32,
        visit: &mut dyn FnMut(&Edge<'_>, &Edge<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(their_method) = their_method else {
            return self.pairs_with_nearby_edges(ours, theirs, reach, visit);
        };
        let mut visit = |first, second| visit(&ours.edge(first), &theirs.edge(second));
        let mut search = HierarchyPairSearch::new(ours, theirs, reach, &mut visit);
        with_hierarchy!(self, first => {
            with_hierarchy!(their_method, second => search.descend(first, second), search.all())
        }, search.all())
    }

    /// A figure without a method of its own offers its edges near our box, one by one.
    fn pairs_with_nearby_edges(
        &self,
        ours: &ShapeView<'_>,
        theirs: &ShapeView<'_>,
        reach: f32,
        visit: &mut dyn FnMut(&Edge<'_>, &Edge<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (region, mut flow) = (ours.extent(), Continue(()));
        theirs.search_near(&region, 0.0, |edge| {
            let mut visit = |index| visit(&ours.edge(index), edge);
            let mut search = HierarchyEdgeSearch::new(ours, edge, reach, &mut visit);
            flow = with_hierarchy!(self, hierarchy => search.descend(hierarchy), search.all());
            if flow.is_break() { STOP } else { 0.0 }
        });
        flow
    }
}
