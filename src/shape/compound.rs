//! Compounds: the edges of all children in one tree, and the pieces that they belong to.
//!
//! Each piece is filled even-odd by itself, and the compound is the union of the pieces. So, unlike
//! anywhere else, a boundary edge here may have solid on both sides.

use std::ops::ControlFlow::Continue;

use super::bake::{Baked, Transform, bake};
use super::geometry::{MAX_POINTS, check_count};
use super::outline::{LocalEdge, Outline};
use super::polygon::sort_spatially;
use super::traverse::Probe;
use super::{Geometry, Placed, Shape};
use crate::error::{Result, TryGrow, error};
use crate::math::aabb::Aabb;
use crate::math::input::check_length;

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub edge_count: u32,
    pub radius: f32,
    last_edge: u32,
    bounds: Aabb,
}

/// Empty unless the outline is a compound's.
#[derive(Debug, Default)]
pub(super) struct Pieces {
    /// In the order of their edges.
    pub list: Vec<Piece>,
    pub largest_radius: f32,
    /// Whether every piece, taken alone, is plain.
    pub each_plain: bool,
    widest: f32,
}

impl Pieces {
    #[inline]
    pub fn index_of(&self, edge: u32) -> usize {
        self.list.partition_point(|piece| piece.last_edge < edge)
    }
}

impl Outline {
    /// The union, bit by bit, of each piece's sum of `crossings` along a ray toward +x from `start`.
    pub fn union_parity(&self, start: Aabb, mut crossings: impl FnMut(u32) -> u8) -> u8 {
        let ray =
            Aabb { max: start.max.with_x((start.max.x + self.pieces.widest).next_up()), ..start };
        let (mut solid, mut parity, mut piece) = (0, 0, &self.pieces.list[0]);
        // The search meets edges in order, so it finishes with each piece before the next.
        let _ = self.tree().search(&Probe::of_box(ray), &mut |edge| {
            let Some(edge) = edge else { return Continue(()) };
            if edge > piece.last_edge {
                (solid, parity, piece) =
                    (solid | parity, 0, &self.pieces.list[self.pieces.index_of(edge)]);
            }
            if piece.bounds.meets(start) {
                parity ^= crossings(edge);
            }
            Continue(())
        });
        solid | parity
    }
}

impl Geometry {
    /// The union of shapes of any kinds, compounds included. Results name a child by its index.
    ///
    /// The children are copied, each vertex rounded to the nearest floats where its pose puts it. A
    /// radius given to the compound adds to each child's, and that sum is rounded too.
    ///
    /// ```
    /// use graze2d::{Geometry, Shape, cast_ray};
    ///
    /// let body = Shape::rectangle([-2.0, 0.0], [2.0, 6.0]);
    /// let zombie = Geometry::compound(&[body, Shape::circle([0.0, 7.0], 1.5)])?;
    /// let hit = cast_ray([-9.0, 7.0], [20.0, 0.0], &Shape::geometry(&zombie))?;
    /// assert_eq!(hit.map(|hit| hit.part), Some(1));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn compound(children: &[Shape<'_>]) -> Result<Self> {
        check_count("children", children.len())?;
        let (mut pieces, mut edges) = (Vec::new(), 0);
        for (index, child) in children.iter().enumerate() {
            let name = format_args!("children[{index}]");
            child.check(name)?;
            let child = Placed::new(child);
            for piece in bake(child.core, &Transform::of(&child.placement), child.radius)
                .map_err(|error| error.within(name))?
            {
                check_length(format_args!("{name}.radius"), piece.radius)?;
                edges += piece.outline.local_edges().count();
                pieces.try_push((piece, Some(index as u32)))?;
            }
            if edges > MAX_POINTS {
                return Err(error!(
                    Limit,
                    "children have more edges than the limit of {MAX_POINTS}"
                ));
            }
        }
        join(pieces)
    }
}

/// Joins pieces, each with the part that all its edges get, if they are not to keep their own.
pub(super) fn join(baked: Vec<(Baked, Option<u32>)>) -> Result<Geometry> {
    let bounds = |index: usize| baked[index].0.outline.tree().bounds;
    let mut order =
        Vec::try_collect((0..baked.len()).filter(|&index| baked[index].0.outline.chains > 0))?;
    sort_spatially(&mut order, &|&index| (bounds(index).min.midpoint(bounds(index).max), index));

    let (mut edges, mut pieces) = (Vec::new(), Pieces { each_plain: true, ..Pieces::default() });
    for &index in &order {
        let ((Baked { outline, radius, .. }, part), before) = (&baked[index], edges.len());
        for (_, edge) in outline.local_edges() {
            edges.try_push(LocalEdge { part: part.unwrap_or(edge.part), ..edge })?;
        }
        let (edge_count, bounds) = ((edges.len() - before) as u32, bounds(index));
        pieces.list.try_push(Piece { edge_count, radius: *radius, last_edge: 0, bounds })?;
        pieces.largest_radius = pieces.largest_radius.max(*radius);
        pieces.widest = pieces.widest.max((bounds.max.x - bounds.min.x).next_up());
        pieces.each_plain &= outline.plain || !outline.has_area;
    }
    let mut outline = Outline::new(&edges)?;
    let mut numbers = outline.local_edges().map(|(number, _)| number);
    for piece in &mut pieces.list {
        piece.last_edge = numbers.nth(piece.edge_count as usize - 1).unwrap_or(u32::MAX);
    }
    drop(numbers);
    outline.pieces = pieces;
    Geometry::new(outline, None, None)
}
