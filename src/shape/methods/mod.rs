//! The classic ways to find the edges of two polygons that may meet. `docs/methods.md` compares them.

mod bound;
mod hierarchy;
mod meeting;

use std::ops::ControlFlow::{self, Continue};

use self::bound::{Bound, Oriented};
use self::hierarchy::Hierarchy;
use self::meeting::{EdgeSearch, PairSearch};
use super::edge_tree::Leaf;
use super::search::STOP;
use super::{Core, Edge, Figure, Placed, Volume};
use crate::convex::enclose::Circle;
use crate::error::Result;
use crate::math::aabb::Aabb;

/// How [`relate`](crate::relate) finds the edges of a polygon that another shape may meet. It changes
/// no result of any query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PolygonMethod {
    /// The tuned default: kernels for convex polygons, and an eight-wide tree of boxes for the rest.
    #[default]
    Automatic,
    /// Every edge against every other.
    BruteForce,
    /// One volume round the whole polygon, and then brute force.
    OneVolume(Volume),
    /// A binary tree of volumes.
    Hierarchy(Volume),
}

/// What a polygon keeps for a method other than the default.
#[derive(Debug)]
pub(crate) enum Classic {
    BruteForce,
    Boxes(Hierarchy<Aabb>),
    Circles(Hierarchy<Circle>),
    OrientedBoxes(Hierarchy<Oriented>),
}

/// Evaluates `$body` with `$hierarchy` bound to the hierarchy of whichever type, or else `$none`.
macro_rules! with_hierarchy {
    ($classic:expr, $hierarchy:ident => $body:expr, $none:expr) => {
        match $classic {
            Classic::BruteForce => $none,
            Classic::Boxes($hierarchy) => $body,
            Classic::Circles($hierarchy) => $body,
            Classic::OrientedBoxes($hierarchy) => $body,
        }
    };
}

impl<'g> Placed<'g> {
    /// What the shape keeps for its method, unless that is the default.
    #[inline(always)]
    pub fn classic(&self) -> Option<&'g Classic> {
        match self.core {
            Core::Geometry(geometry) => geometry.classic(),
            _ => None,
        }
    }
}

impl Classic {
    pub(super) fn new(method: PolygonMethod, leaves: &[Leaf]) -> Result<Option<Self>> {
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

    /// [`Figure::edge_pairs`] of the polygon `ours`, which keeps `self`, and any other figure.
    pub fn edge_pairs(
        &self,
        ours: &Figure<'_>,
        (theirs, their_method): (&Figure<'_>, Option<&Self>),
        reach: f32,
        visit: &mut dyn FnMut(&Edge<'_>, &Edge<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(their_method) = their_method else {
            return self.pairs_with_nearby_edges(ours, theirs, reach, visit);
        };
        let mut visit = |first, second| visit(&ours.edge(first), &theirs.edge(second));
        let mut search = PairSearch::new(ours, theirs, reach, &mut visit);
        with_hierarchy!(self, first => {
            with_hierarchy!(their_method, second => search.descend(first, second), search.all())
        }, search.all())
    }

    /// A figure without a method of its own offers its edges near our box, one by one.
    fn pairs_with_nearby_edges(
        &self,
        ours: &Figure<'_>,
        theirs: &Figure<'_>,
        reach: f32,
        visit: &mut dyn FnMut(&Edge<'_>, &Edge<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (region, mut flow) = (ours.extent(), Continue(()));
        theirs.search_near(&region, 0.0, |edge| {
            let mut visit = |index| visit(&ours.edge(index), edge);
            let mut search = EdgeSearch::new(ours, edge, reach, &mut visit);
            flow = with_hierarchy!(self, hierarchy => search.descend(hierarchy), search.all());
            if flow.is_break() { STOP } else { 0.0 }
        });
        flow
    }
}
