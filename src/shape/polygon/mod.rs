//! Builds polygons and polylines. Turns the caller's rings, however messy, into an outline, and also
//! into a convex polygon if they are one.

mod convexity;
mod shared_edges;
mod tangles;

use arrayvec::ArrayVec;
use glam::Vec2;

pub(super) use self::convexity::convex_form;
use self::convexity::wound_convex_form;
use self::shared_edges::cancel_shared_stretches;
use self::tangles::count_joints;
use super::classic::ClassicHierarchy;
use super::edge_tree::outline::{LocalEdge, Outline, path_edges, push_path};
use super::edge_tree::winding::Winding;
use super::geometry::{Geometry, MAX_POINTS, check_path};
use super::method::PolygonMethod;
use super::spatial_order::sort_along_curve;
use crate::convex::ConvexPolygon;
use crate::error::{Result, TryGrow, check_count, error};
use crate::math::aabb::Aabb;

/// A lone ring of up to this many points is put together on the stack.
const FEW_POINTS: usize = 16;

impl Geometry {
    /// A polygon of one ring, convex or not, in either winding.
    pub fn polygon(points: &[Vec2]) -> Result<Self> {
        Self::polygon_with_rings(points, &[])
    }

    /// The even-odd fill of several rings, plus their edges: holes, islands and self-crossings are
    /// all welcome. `ring_sizes` add up to the number of points; none means one ring.
    pub fn polygon_with_rings(points: &[Vec2], ring_sizes: &[u32]) -> Result<Self> {
        Self::polygon_with_method(points, ring_sizes, PolygonMethod::Automatic)
    }

    /// Like [`Geometry::polygon_with_rings`], with a choice of how its edges are searched.
    pub fn polygon_with_method(
        points: &[Vec2],
        ring_sizes: &[u32],
        method: PolygonMethod,
    ) -> Result<Self> {
        check_path(points)?;
        check_count("ring_sizes", ring_sizes.len(), MAX_POINTS)?;
        let total: u64 = ring_sizes.iter().copied().map(u64::from).sum();
        if !ring_sizes.is_empty() && total != points.len() as u64 {
            return Err(error!(
                Argument,
                "ring_sizes add up to {total}, but there are {} points",
                points.len()
            ));
        }
        let whole = [points.len() as u32];
        Self::of_rings(points, if ring_sizes.is_empty() { &whole } else { ring_sizes }, method)
    }

    /// [`Geometry::polygon_with_method`] of input that is known to be valid.
    pub(super) fn of_rings(points: &[Vec2], sizes: &[u32], method: PolygonMethod) -> Result<Self> {
        let (outline, hull) = prepare(points, sizes)?;
        let classic = ClassicHierarchy::new(method, outline.tree().leaves)?;
        Self::new(outline, hull, classic)
    }

    /// An open chain of zero-width edges. Repeat the first point to close it.
    pub fn polyline(points: &[Vec2]) -> Result<Self> {
        check_path(points)?;
        Self::new(Outline::of_polyline(points)?, None, None)
    }
}

/// One of the caller's rings: `size` points from index `first`.
#[derive(Clone, Copy)]
struct InputRing {
    first: u32,
    size: u32,
    centre: Vec2,
}

/// The outline of some rings, and their convex form if any. `ring_sizes` add up to the number of points.
fn prepare(points: &[Vec2], ring_sizes: &[u32]) -> Result<(Outline, Option<ConvexPolygon>)> {
    if ring_sizes.len() == 1 && points.len() <= FEW_POINTS {
        let edges = ArrayVec::<_, FEW_POINTS>::from_iter(path_edges(points, 0, true));
        return untangle(&edges, &[edges.len()]);
    }
    let rings = rings_in_spatial_order(points, ring_sizes)?;
    let (mut edges, mut ring_ends) = (Vec::new(), Vec::new());
    for ring in &rings {
        push_path(
            &mut edges,
            &points[ring.first as usize..][..ring.size as usize],
            ring.first,
            true,
        )?;
        ring_ends.try_push(edges.len())?;
    }
    untangle(&edges, &ring_ends)
}

/// The outline of edges once their shared stretches are resolved, and their convex form if any.
/// `ring_ends` has the index after each ring's last edge.
pub(super) fn untangle(
    edges: &[LocalEdge],
    ring_ends: &[usize],
) -> Result<(Outline, Option<ConvexPolygon>)> {
    let mut outline = Outline::new(edges)?;
    let one_ring =
        ring_ends.len() == 1 && outline.chains == 1 && edges.iter().all(|edge| !edge.thin);
    let hull = if one_ring { wound_convex_form(edges)? } else { None };
    let joints = if hull.is_some() { Some(edges.len()) } else { count_joints(&outline) };
    outline.untangled = joints.is_some();
    if one_ring && joints == Some(edges.len()) && edges[0].from == edges[edges.len() - 1].to {
        outline.winding = match &hull {
            Some((hull, solid_is_left)) => Some(Winding {
                solid_is_left: *solid_is_left,
                is_simple_ring: true,
                may_run_on: hull.corners().len() < edges.len(),
            }),
            None => Winding::of_simple_ring(edges.iter().map(|edge| edge.from)),
        };
    }
    // Every edge of a closed ring has one joint, so with no more than that, no rings touch.
    if ring_ends.len() > 1
        && joints == Some(edges.len())
        && outline.chains as usize == ring_ends.len()
        && edges.iter().all(|edge| !edge.thin)
    {
        outline.find_solid_sides()?;
    }
    if !outline.untangled
        && let Some(kept) = cancel_shared_stretches(edges, ring_ends)?
    {
        outline = Outline::new(&kept)?;
        outline.untangled = count_joints(&outline).is_some();
    }
    Ok((outline, hull.map(|(hull, _)| hull)))
}

/// The tree groups consecutive edges, so rings that are near each other must be consecutive.
fn rings_in_spatial_order(points: &[Vec2], ring_sizes: &[u32]) -> Result<Vec<InputRing>> {
    let mut next = 0;
    let mut rings = Vec::try_collect(ring_sizes.iter().filter(|&&size| size > 0).map(|&size| {
        let first = next;
        next += size;
        let bounds = Aabb::of_points(points[first as usize..next as usize].iter().copied());
        InputRing { first, size, centre: bounds.centre() }
    }))?;
    sort_along_curve(&mut rings, 0, Vec2::ONE, &|ring| (ring.centre, ring.first));
    Ok(rings)
}
