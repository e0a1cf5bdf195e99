//! A geometry as bytes: its edges or cells, and what is known about them. Trees and caches are built anew.
//!
//! Facts such as which side is solid are stored, because they depend on how the geometry was made. They
//! choose between routines that round differently, and a loaded world must give the same bits.

use glam::{DMat2, DVec2, IVec2};

use super::edge_tree::outline::{LocalEdge, Outline};
use super::edge_tree::pieces::CompoundPiece;
use super::edge_tree::pixel_grid::PixelGrid;
use super::edge_tree::stored::{read_edges, write_edges};
use super::edge_tree::winding::Winding;
use super::geometry::{Content, Geometry, MAX_POINTS};
use super::polygon::convex_form;
use super::rings::RingList;
use crate::error::{Result, error};
use crate::math::aabb::Aabb;
use crate::math::encoding::{Decoder, Encoder, require};

// The first byte of a geometry.
const EDGES: u8 = 1;
const RINGS: u8 = 2;
const COMPOUND: u8 = 3;
const TILE_MAP: u8 = 4;

impl Geometry {
    /// Geometries of equal content give equal bytes.
    pub(crate) fn write(&self, out: &mut Encoder) {
        match self.content() {
            Content::Tiles(map) => {
                out.u8(TILE_MAP);
                map.write(out);
            }
            Content::Outline(outline) => match outline.resolved_may_touch {
                Some(may_touch) => write_rings(out, outline, may_touch),
                // Only a compound sets `each_untangled`, which tells an empty one from a polygon.
                None if outline.pieces.each_untangled || !outline.pieces.list.is_empty() => {
                    write_compound(out, outline);
                }
                None => self.write_outline(out, outline),
            },
        }
    }

    pub(crate) fn read(input: &mut Decoder<'_>) -> Result<Self> {
        match input.u8()? {
            EDGES => Self::read_outline(input, true),
            RINGS => read_rings(input),
            COMPOUND => read_compound(input),
            TILE_MAP => Self::read_tile_map(input),
            kind => Err(error!(Argument, "a geometry is of the unknown kind {kind}")),
        }
    }

    fn write_outline(&self, out: &mut Encoder, outline: &Outline) {
        let winding = |flag: fn(Winding) -> bool| outline.winding.is_some_and(flag);
        out.u8(EDGES);
        out.flags(&[
            outline.untangled,
            self.hull().is_some(),
            winding(|_| true),
            winding(|it| it.solid_is_left),
            winding(|it| it.is_simple_ring),
            winding(|it| it.may_run_on),
            outline.pixels.is_some(),
            outline.pixels.is_some_and(|pixels| pixels.has_runs),
        ]);
        write_edges(out, &mut outline.local_edges().map(|(_, edge)| edge));
        if let Some(PixelGrid { to_pixels, size, corner, .. }) = outline.pixels {
            out.u32(size.x as u32);
            out.u32(size.y as u32);
            let numbers = [to_pixels.x_axis, to_pixels.y_axis, corner];
            numbers.iter().flat_map(DVec2::to_array).for_each(|number| out.u64(number.to_bits()));
        }
        out.count(self.split_one_way().len());
        self.split_one_way().iter().for_each(|subset| subset.write(out));
    }

    fn read_outline(input: &mut Decoder<'_>, may_split: bool) -> Result<Self> {
        let [
            untangled,
            is_convex,
            is_wound,
            solid_is_left,
            is_simple_ring,
            may_run_on,
            has_pixels,
            has_runs,
        ] = input.flags()?;
        let edges = read_edges(input)?;
        let mut outline = Outline::new(&edges)?;
        let is_ring = outline.chains == 1
            && edges.iter().all(|edge| !edge.thin)
            && edges[0].from == edges[edges.len() - 1].to;
        require(is_ring || !(is_convex || is_simple_ring), "a ring is not closed")?;
        outline.untangled = untangled;
        outline.winding = is_wound.then_some(Winding { solid_is_left, is_simple_ring, may_run_on });
        if has_pixels {
            outline.pixels = Some(read_pixels(input, has_runs, &edges)?);
        }
        let split = input.list(10, if may_split { 4 } else { 0 }, |input| {
            require(input.u8()? == EDGES, "the one-way tiles of a copied map are not edges")?;
            Self::read_outline(input, false)
        })?;
        if !split.is_empty() {
            require(split.len() > 1, "a copied map has solid tiles apart, but no one-way tiles")?;
            return Self::of(Content::Outline(outline), split);
        }
        let hull = if is_convex { convex_form(&edges)? } else { None };
        require(hull.is_some() == is_convex, "a convex polygon is not convex")?;
        Self::new(outline, hull, None)
    }
}

fn read_pixels(input: &mut Decoder<'_>, has_runs: bool, edges: &[LocalEdge]) -> Result<PixelGrid> {
    let (width, height, mut vectors) = (input.u32()?, input.u32()?, [DVec2::ZERO; 3]);
    for vector in &mut vectors {
        *vector = DVec2::new(f64::from_bits(input.u64()?), f64::from_bits(input.u64()?));
        require(vector.is_finite(), "a grid of pixels is not finite")?;
    }
    // These are the limits of a mask, and of a tile map.
    let (longest, count) =
        (if has_runs { 1 << 14 } else { 1 << 16 }, u64::from(width) * u64::from(height));
    require(width.max(height) <= longest && count <= 1 << 28, "a grid of pixels is too large")?;
    require(edges.iter().all(|edge| u64::from(edge.part) < count), "an edge is of no pixel")?;
    let [x_axis, y_axis, corner] = vectors;
    let size = IVec2::new(width as i32, height as i32);
    Ok(PixelGrid { to_pixels: DMat2::from_cols(x_axis, y_axis), size, corner, has_runs })
}

fn write_rings(out: &mut Encoder, outline: &Outline, may_touch: bool) {
    out.u8(RINGS);
    out.flags(&[may_touch]);
    out.u32(outline.chains);
    let (mut place, mut size) = (0, 0u32);
    for (number, edge) in outline.local_edges() {
        if outline.tree().starts_chain(number) {
            (place, size) = (out.bytes.len(), 0);
            out.count(0);
        }
        size += 1;
        out.fill_in(place, &size.to_le_bytes());
        out.point(edge.from);
    }
}

fn read_rings(input: &mut Decoder<'_>) -> Result<Geometry> {
    let [may_touch] = input.flags()?;
    let mut rings = RingList::over(Vec::new(), may_touch);
    for _ in 0..input.count(4, MAX_POINTS)? {
        for _ in 0..input.count(8, MAX_POINTS - rings.pool.len())? {
            rings.push_point(input.point()?)?;
        }
        rings.close_ring()?;
    }
    rings.to_geometry_in_order()
}

fn write_compound(out: &mut Encoder, outline: &Outline) {
    out.u8(COMPOUND);
    out.flags(&[outline.pieces.each_untangled]);
    write_edges(out, &mut outline.local_edges().map(|(_, edge)| edge));
    out.count(outline.pieces.list.len());
    for piece in &outline.pieces.list {
        out.flags(&[piece.solid_is_left.is_some(), piece.solid_is_left == Some(true)]);
        out.u32(piece.edge_count);
        out.number(piece.radius);
    }
}

fn read_compound(input: &mut Decoder<'_>) -> Result<Geometry> {
    let ([each_untangled], edges) = (input.flags()?, read_edges(input)?);
    let mut rest = &edges[..];
    let pieces = input.list(9, edges.len(), |input| {
        let ([has_side, is_left], edge_count, radius) =
            (input.flags()?, input.u32()?, input.number()?);
        let own = rest.split_off(..edge_count as usize).unwrap_or_default();
        require(!own.is_empty() && radius >= 0.0, "a piece has no edges, or a negative radius")?;
        let bounds =
            own.iter().fold(Aabb::EMPTY, |all, edge| all.union(Aabb::spanning(edge.from, edge.to)));
        let solid_is_left = has_side.then_some(is_left);
        Ok(CompoundPiece { edge_count, radius, last_edge: 0, bounds, solid_is_left })
    })?;
    require(rest.is_empty(), "an edge of a compound is of no piece")?;
    Geometry::of_pieces(&edges, pieces, each_untangled)
}
