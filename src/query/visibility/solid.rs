//! The directions in which an eye that is on a shape, or in it, looks straight into the solid.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::horizon::Horizon;
use super::occluders::{Bearing, OccluderRank, PolarPoint};
use crate::error::{Result, TryGrow};
use crate::math::exact::frame::Vertex;
use crate::math::exact::predicates::ImplicitPoint;
use crate::math::relation::Relation;
use crate::shape::ShapeView;

impl Horizon {
    /// Makes blind every direction that enters the core of a shape at the eye. `frame` is the index of the
    /// shape's frame.
    pub fn blind_within(
        &mut self,
        view: &ShapeView<'_>,
        frame: u32,
        slot: u32,
        eye: &Vertex<'_>,
    ) -> Result<()> {
        match view.has_area().then(|| view.locate(eye)) {
            None | Some(Relation::Apart) => return Ok(()),
            Some(Relation::Overlapping) => return self.blind_all_round(),
            Some(Relation::Touching) => {}
        }
        // The boundary edges that leave the eye, each with whether solid follows it in rising angle.
        let (mut spokes, mut outcome) = (Vec::<(Bearing, bool)>::new(), Ok(()));
        view.edges_at(eye, |edge| {
            for ray in edge.segment.rays_from(eye).filter(|_| !edge.thin) {
                let end = PolarPoint::of_vertex(ray.to.local, &view.frame, frame);
                if let (Some(end), Ok(())) = (end, &outcome) {
                    let is_solid = view.solid_beside(ImplicitPoint::Vertex(eye), &ray).left;
                    let spoke = self.mark(&end, OccluderRank { slot, edge: edge.id });
                    outcome = spoke.and_then(|spoke| spokes.try_push((spoke, is_solid)));
                }
            }
        });
        outcome?;
        for &(from, _) in spokes.iter().filter(|(_, is_solid)| *is_solid) {
            let order = |a, b| self.occluders.order(a, b);
            let least = |side| {
                let others = spokes.iter().map(|spoke| spoke.0);
                others.filter(|&other| order(other, from) == side).min_by(|&a, &b| order(a, b))
            };
            let next = [Greater, Less, Equal].into_iter().find_map(least);
            self.blind(from, next.unwrap_or(from))?;
        }
        Ok(())
    }
}
