//! Copies of a core under an affine map, with each vertex rounded once.

use glam::{DVec2, Vec2};

use super::geometry::{Content, MAX_POINTS};
use super::outline::{LocalEdge, Outline};
use super::polygon::{sort_spatially, untangle};
use super::{Core, Figure, Geometry, Placed, compound};
use crate::convex::Hull;
use crate::error::{Result, TryGrow, error};
use crate::math::input::{check_length, check_point};
use crate::math::pose::Placement;

/// Takes the point (x, y) to x·`x_axis` + y·`y_axis` + `offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where (1, 0) goes, before the offset.
    pub x_axis: Vec2,
    /// Where (0, 1) goes, before the offset.
    pub y_axis: Vec2,
    /// Where the origin goes.
    pub offset: Vec2,
}

impl Transform {
    /// Scales about the origin. A negative factor mirrors.
    pub fn scale(x: f32, y: f32) -> Self {
        Self { x_axis: Vec2::new(x, 0.0), y_axis: Vec2::new(0.0, y), offset: Vec2::ZERO }
    }

    pub(super) fn of(placement: &Placement) -> Self {
        Self { x_axis: placement.x_axis, y_axis: placement.y_axis, offset: placement.position }
    }

    fn apply(&self, point: Vec2) -> Result<Vec2> {
        let DVec2 { x, y } = point.as_dvec2();
        let moved =
            (self.x_axis.as_dvec2() * x + self.y_axis.as_dvec2() * y + self.offset.as_dvec2())
                .as_vec2();
        check_point("vertex", moved).map_err(|error| error.within("result"))?;
        Ok(moved + 0.0)
    }
}

/// One even-odd outline with one radius.
pub(super) struct Baked {
    pub outline: Outline,
    pub hull: Option<Hull>,
    pub radius: f32,
}

/// One for each piece of a compound, or else one. Their radii grow by `radius`.
pub(super) fn bake(core: Core<'_>, transform: &Transform, radius: f32) -> Result<Vec<Baked>> {
    let figure = Figure::new(&Placed { core, radius, placement: Placement::IDENTITY }, Vec2::ZERO);
    let mut edges = Vec::new();
    for edge in figure.edges() {
        if edges.len() == MAX_POINTS {
            return Err(error!(Limit, "result has more edges than the limit of {MAX_POINTS}"));
        }
        let (from, to) =
            (transform.apply(edge.segment.from.local)?, transform.apply(edge.segment.to.local)?);
        edges.try_push(LocalEdge { from, to, part: figure.part(&edge), thin: edge.thin })?;
    }
    let mut baked = Vec::new();
    let mut finish = |edges: &[LocalEdge], radius| {
        let (outline, hull) = untangle_rounded(edges)?;
        baked.try_push(Baked { outline, hull, radius })
    };
    match core.content() {
        Some(Content::Outline(outline)) if !outline.pieces.list.is_empty() => {
            let mut rest = edges.as_slice();
            for piece in &outline.pieces.list {
                finish(
                    rest.split_off(..piece.edge_count as usize).unwrap_or_default(),
                    piece.radius + radius,
                )?;
            }
        }
        Some(Content::Tiles(_)) => {
            sort_spatially(&mut edges, &|edge| {
                (
                    edge.from.midpoint(edge.to),
                    (
                        edge.part,
                        edge.thin,
                        [edge.from, edge.to].map(|end| end.to_array().map(f32::to_bits)),
                    ),
                )
            });
            finish(&edges, radius)?;
        }
        _ => finish(&edges, radius)?,
    }
    Ok(baked)
}

/// Rounding can shrink an edge, or a whole chain, to a point, and can lay edges on each other.
fn untangle_rounded(edges: &[LocalEdge]) -> Result<(Outline, Option<Hull>)> {
    let mut kept = Vec::new();
    for chain in edges.chunk_by(|edge, next| edge.to == next.from) {
        let before = kept.len();
        chain
            .iter()
            .filter(|edge| edge.from != edge.to)
            .try_for_each(|edge| kept.try_push(*edge))?;
        if kept.len() == before {
            kept.try_push(LocalEdge { thin: true, ..chain[0] })?;
        }
    }
    untangle(&kept, &[kept.len()])
}

impl Geometry {
    /// A scaled, sheared, mirrored or shifted copy, with each vertex rounded to the nearest floats.
    ///
    /// Parts keep their numbers. The radii in a compound are scaled by the square root of the change
    /// in area. The copy of a tile map holds its outer edges, and cannot be edited.
    pub fn transformed(&self, transform: &Transform) -> Result<Self> {
        check_point("transform.x_axis", transform.x_axis)?;
        check_point("transform.y_axis", transform.y_axis)?;
        check_point("transform.offset", transform.offset)?;
        let mut pieces = bake(Core::Geometry(self), transform, 0.0)?;
        let scale = transform.x_axis.as_dvec2().perp_dot(transform.y_axis.as_dvec2()).abs().sqrt();
        for piece in &mut pieces {
            piece.radius = (f64::from(piece.radius) * scale) as f32;
            check_length("result.radius", piece.radius)?;
        }
        if let Some([solid, one_way]) = self.split_one_way() {
            let split = [solid.transformed(transform)?, one_way.transformed(transform)?];
            return Self::of(Content::Outline(pieces.swap_remove(0).outline), Some(split));
        }
        if pieces.len() == 1 && pieces[0].radius == 0.0 {
            let Baked { mut outline, hull, .. } = pieces.swap_remove(0);
            if let Content::Outline(original) = self.content() {
                outline.pixels = original.pixels.and_then(|pixels| pixels.transformed(transform));
            }
            // A hull knows one part for each side, not its pixels.
            let hull = hull.filter(|_| outline.pixels.is_none());
            return Self::new(outline, hull, None);
        }
        compound::join(Vec::try_collect(pieces.into_iter().map(|piece| (piece, None)))?)
    }
}
