//! Splits resolved rings into connected pieces, each an outer ring with the holes in it.

use super::edge::{push_edges, sweep_key};
use super::overlay::trace;
use super::sweep::sweep_all;
use crate::error::{Result, TryGrow, error};
use crate::math::sort::Introsort;
use crate::shape::{Geometry, RingList};

/// The islands of a shape, largest first. Each becomes a geometry only when it is asked for.
pub(crate) struct Islands {
    list: RingList,
    /// The number of each ring after that of its island's outer ring, in order.
    members: Vec<(u32, u32)>,
    /// Twice the area of each island, with the number of its outer ring.
    areas: Vec<(f64, u32)>,
}

impl Islands {
    pub(super) fn of(resolved: &RingList) -> Result<Self> {
        let mut edges = Vec::new();
        push_edges(
            &mut edges,
            &mut (0..resolved.ring_count()).flat_map(|ring| resolved.edges_of(ring)),
        )?;
        let (boundary, mut list) =
            (sweep_all(&edges, &|winding| winding.x > 0)?, RingList::default());
        let rings = trace(&boundary, &mut list, &mut |_, _| Ok(None))?;
        let (mut members, mut areas) = (Vec::<(u32, u32)>::new(), Vec::new());
        for (edge, &ring) in boundary.edges.iter().zip(&rings) {
            if ring as usize != members.len() {
                continue;
            }
            // This is the left edge at the ring's lowest corner. If it rises, the ring is a hole in the
            // solid on its left, whose other side is on a ring that came earlier.
            let island = match edge.beside {
                _ if sweep_key(edge.from) > sweep_key(edge.to) => ring,
                Some(beside) => members[rings[beside as usize] as usize].0,
                None => return Err(error!(Internal, "a hole is in no island")),
            };
            members.try_push((island, ring))?;
            areas.try_push((0.0, ring))?;
            let anchor = edge.to.as_dvec2();
            for (from, to) in list.edges_of(ring as usize) {
                areas[island as usize].0 +=
                    (from.as_dvec2() - anchor).perp_dot(to.as_dvec2() - anchor);
            }
        }
        areas.retain(|&(_, ring)| members[ring as usize].0 == ring);
        areas.introsort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        members.introsort();
        Ok(Self { list, members, areas })
    }

    pub fn count(&self) -> usize {
        self.areas.len()
    }

    pub fn geometry(&self, index: usize) -> Result<Geometry> {
        let island = self.areas[index].1;
        let members = &self.members[self.members.partition_point(|member| member.0 < island)..];
        let mut own = RingList::over(Vec::new(), self.list.may_touch);
        for &(_, ring) in members.iter().take_while(|member| member.0 == island) {
            self.list.points_of(ring as usize).try_for_each(|point| own.push_point(point))?;
            own.close_ring()?;
        }
        own.into_geometry()
    }
}
