//! Prepared geometry: immutable, and shared by every shape and body that uses it.

use std::fmt;
use std::sync::OnceLock;
#[cfg(feature = "capi")]
use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec2;
use triomphe::Arc;

use super::classic::ClassicHierarchy;
use super::cover::strips::Strips;
use super::edge_tree::inner_discs::InnerDiscs;
use super::edge_tree::open_cells::OpenCells;
use super::edge_tree::outline::Outline;
use super::edge_tree::snug_disc::SnugDisc;
use super::lineage::Lineage;
use super::surface::sizes::SurfaceSizes;
use super::tiles::TileMap;
use crate::convex::ConvexPolygon;
use crate::error::{HeapBytes, Result, check_count, error, nested_bytes, sum_heap_bytes};
use crate::math::aabb::Aabb;
use crate::math::input::check_points;
use crate::math::obb::Obb;
use crate::math::pose::Placement;

/// The most points, rings, children or edges in one geometry.
pub(crate) const MAX_POINTS: usize = 1 << 24;

/// A polygon, polyline, tile map, mask or compound, indexed for queries.
/// Cloning shares it; clones compare equal.
#[derive(Clone)]
pub struct Geometry(Arc<Prepared>);

sum_heap_bytes!(Geometry: 0);

/// How a geometry stores its edges. Queries see this only through `view/storage.rs`.
#[allow(clippy::large_enum_variant, reason = "a box would cost every query a load")]
pub(crate) enum Content {
    Outline(Outline),
    Tiles(TileMap),
}

/// The convex hull of a geometry that is not convex, which stands in for it as a mover.
pub(super) enum HullProxy {
    Empty,
    Segment(Vec2, Vec2),
    Polygon(Geometry),
}

/// One piece of a compound's child. A child that was a compound itself has several.
pub(super) struct ChildPiece {
    pub part: u32,
    pub radius: f32,
    /// Kept beside the geometry, so that a scan need not follow the pointer.
    pub bounds: Aabb,
    pub geometry: Geometry,
}

sum_heap_bytes!(ChildPiece: geometry);

/// What the clones of a [`Geometry`] share.
struct Prepared {
    content: Content,
    bounds: Aabb,
    /// Without a radius or a scale.
    sizes: SurfaceSizes,
    /// A map's solid tiles and its one-way tiles, if its palette has a one-way tile.
    split: Vec<Geometry>,
    /// The same polygon in convex form, if it is convex.
    hull: Option<ConvexPolygon>,
    /// Only `relate` uses it, so that the choice of method cannot change any other result.
    classic: Option<ClassicHierarchy>,
    /// Made when a query first needs them, since that takes longer than building a small polygon.
    inner_discs: OnceLock<Option<InnerDiscs>>,
    slanted_box: OnceLock<Option<Obb>>,
    open_cells: OnceLock<OpenCells>,
    snug_disc: OnceLock<Option<SnugDisc>>,
    extras: OnceLock<Arc<Extras>>,
    lineage: Lineage,
    /// The id under which the C API knows this geometry, or 0.
    #[cfg(feature = "capi")]
    label: AtomicU64,
}

impl HeapBytes for Prepared {
    fn heap_bytes(&self) -> usize {
        // Every field is named, so that a new cache cannot be forgotten.
        let Self {
            content,
            split,
            hull,
            classic,
            extras,
            lineage,
            inner_discs: _,
            slanted_box: _,
            open_cells: _,
            snug_disc: _,
            sizes: _,
            bounds: _,
            #[cfg(feature = "capi")]
                label: _,
        } = self;
        let content = match content {
            Content::Outline(outline) => outline.heap_bytes(),
            Content::Tiles(map) => map.heap_bytes(),
        };
        content
            + nested_bytes(split)
            + hull.heap_bytes()
            + classic.heap_bytes()
            + extras.get().map_or(0, HeapBytes::heap_bytes)
            + lineage.heap_bytes()
    }
}

impl HeapBytes for Extras {
    fn heap_bytes(&self) -> usize {
        let Self { hull_proxy, child_pieces, strips } = self;
        let proxy = match hull_proxy.get() {
            Some(HullProxy::Polygon(polygon)) => polygon.heap_bytes(),
            _ => 0,
        };
        proxy
            + child_pieces.get().map_or(0, nested_bytes)
            + strips.get().map_or(0, Strips::heap_bytes)
    }
}

/// What few geometries ever need. Each part is made on first use, by a call that may allocate.
#[derive(Default)]
pub(super) struct Extras {
    /// For a mover.
    pub hull_proxy: OnceLock<HullProxy>,
    /// For listing the children of a compound that a shape meets.
    pub child_pieces: OnceLock<Vec<ChildPiece>>,
    /// For a push-out.
    pub strips: OnceLock<Strips>,
}

impl Prepared {
    fn new(mut content: Content, hull: Option<ConvexPolygon>) -> Result<Self> {
        if let Content::Outline(outline) = &mut content
            && outline.untangled
            && outline.pieces.list.is_empty()
            && outline.winding.is_some_and(|winding| winding.is_simple_ring && !winding.may_run_on)
        {
            outline.mark_as_plain();
            if hull.is_none() {
                outline.measure_faces(outline.tree().bounds)?;
            }
        }
        let bounds = match &content {
            Content::Outline(outline) => match outline.pieces.largest_radius {
                0.0 => outline.tree().bounds,
                radius => Placement::IDENTITY.bounds(outline.tree().bounds, radius),
            },
            Content::Tiles(map) => map.bounds(map.all_cells()),
        };
        let sizes = match &content {
            Content::Outline(outline) => SurfaceSizes::of_outline(outline),
            Content::Tiles(map) => SurfaceSizes::of_tiles(bounds, map.has_thin_edges()),
        };
        Ok(Self {
            sizes,
            content,
            bounds,
            split: Vec::new(),
            hull,
            classic: None,
            inner_discs: OnceLock::new(),
            slanted_box: OnceLock::new(),
            open_cells: OnceLock::new(),
            snug_disc: OnceLock::new(),
            extras: OnceLock::new(),
            lineage: Lineage::new(),
            #[cfg(feature = "capi")]
            label: AtomicU64::new(0),
        })
    }
}

impl Content {
    /// None for a tile map.
    #[inline(always)]
    pub fn outline(&self) -> Option<&Outline> {
        match self {
            Self::Outline(outline) => Some(outline),
            Self::Tiles(_) => None,
        }
    }

    #[inline]
    pub fn has_area(&self) -> bool {
        match self {
            Self::Outline(outline) => outline.has_area,
            Self::Tiles(map) => map.has_area(),
        }
    }

    /// The largest radius of a compound's children.
    #[inline]
    pub fn own_radius(&self) -> f32 {
        match self {
            Self::Outline(outline) => outline.pieces.largest_radius,
            Self::Tiles(_) => 0.0,
        }
    }
}

impl Geometry {
    /// The bytes of memory that this geometry holds. They grow when a query first needs something that
    /// is then kept, such as the hull of a mover. Tiles that edited maps share count for each of them.
    pub fn byte_count(&self) -> usize {
        self.heap_bytes()
    }

    /// A geometry of stored edges.
    pub(crate) fn new(
        outline: Outline,
        hull: Option<ConvexPolygon>,
        classic: Option<ClassicHierarchy>,
    ) -> Result<Self> {
        Ok(Self(Arc::try_new(Prepared {
            classic,
            ..Prepared::new(Content::Outline(outline), hull)?
        })?))
    }

    /// A geometry without a convex form, a classic hierarchy or inner discs.
    pub(crate) fn of(content: Content, split: Vec<Self>) -> Result<Self> {
        let inner_discs = OnceLock::from(None);
        Ok(Self(Arc::try_new(Prepared { split, inner_discs, ..Prepared::new(content, None)? })?))
    }

    /// The solid tiles as a map with its own outer edges, and then the one-way tiles as one or more
    /// such maps. Empty if no tile is one-way.
    #[inline]
    pub(crate) fn split_one_way(&self) -> &[Self] {
        &self.0.split
    }

    #[inline]
    pub(crate) fn hull(&self) -> Option<&ConvexPolygon> {
        self.0.hull.as_ref()
    }

    #[inline]
    pub(crate) fn classic(&self) -> Option<&ClassicHierarchy> {
        self.0.classic.as_ref()
    }

    /// Notes that this new geometry has the points of `parent`, except in the local box `changed`.
    pub(crate) fn edited_from(mut self, parent: &Self, changed: Aabb) -> Result<Self> {
        if let Some(prepared) = Arc::get_mut(&mut self.0) {
            prepared.lineage.descend_from(&parent.0.lineage, changed)?;
        }
        Ok(self)
    }

    /// Local boxes outside which this has the points of `ancestor`, if it was lately edited from that.
    pub(crate) fn changes_since(
        &self,
        ancestor: &Self,
    ) -> Option<impl Iterator<Item = Aabb> + use<'_>> {
        self.0.lineage.changes_since(&ancestor.0.lineage)
    }

    /// Discs inside the outline, which settle deep overlaps early. They change no result.
    #[inline(always)]
    pub(crate) fn inner_discs(&self) -> Option<&InnerDiscs> {
        let outline = || self.content().outline().filter(|it| it.has_area && it.untangled);
        self.0.inner_discs.get_or_init(|| InnerDiscs::of(&outline()?.tree())).as_ref()
    }

    /// None unless this is one outline, without pieces that may overlap.
    #[inline(always)]
    fn lone_outline(&self) -> Option<&Outline> {
        self.content().outline().filter(|outline| outline.pieces.list.is_empty())
    }

    /// They change no result.
    #[inline(always)]
    pub(super) fn open_cells(&self) -> Option<&OpenCells> {
        self.lone_outline().map(|outline| self.0.open_cells.get_or_init(|| OpenCells::of(outline)))
    }

    /// It changes no result.
    #[inline]
    pub(crate) fn snug_disc(&self) -> Option<SnugDisc> {
        *self.0.snug_disc.get_or_init(|| SnugDisc::of(self.lone_outline()?))
    }

    #[inline(always)]
    pub(super) fn surface_sizes(&self) -> &SurfaceSizes {
        &self.0.sizes
    }

    #[inline]
    pub(super) fn slanted_box_cell(&self) -> &OnceLock<Option<Obb>> {
        &self.0.slanted_box
    }

    #[inline]
    pub(super) fn extras(&self) -> Result<&Extras> {
        if let Some(known) = self.0.extras.get() {
            return Ok(known);
        }
        let made = Arc::try_new(Extras::default())?;
        Ok(self.0.extras.get_or_init(|| made))
    }

    /// Equal for clones only, for as long as they live.
    pub(crate) fn address(&self) -> usize {
        self.0.as_ptr().addr()
    }

    /// The local box. It holds the radii of a compound's children too.
    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        self.0.bounds
    }

    /// The local box without the radii of a compound's children.
    #[inline]
    pub(super) fn core_bounds(&self) -> Aabb {
        match self.content() {
            Content::Outline(outline) => outline.tree().bounds,
            Content::Tiles(_) => self.bounds(),
        }
    }

    #[inline]
    pub(crate) fn content(&self) -> &Content {
        &self.0.content
    }

    #[cfg(feature = "capi")]
    pub(crate) fn label(&self) -> u64 {
        self.0.label.load(Ordering::Relaxed)
    }

    #[cfg(feature = "capi")]
    pub(crate) fn set_label(&self, label: u64) {
        self.0.label.store(label, Ordering::Relaxed);
    }
}

#[cfg(test)]
impl Geometry {
    /// This polygon with the volumes of another, which shows whether they are consulted.
    pub(crate) fn with_volumes_of(mut self, mut other: Self) -> Self {
        Arc::get_mut(&mut self.0).unwrap().classic =
            Arc::get_mut(&mut other.0).unwrap().classic.take();
        self
    }
}

impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Geometry").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

/// Checks a list of points, which must not be empty.
pub(crate) fn check_path(points: &[Vec2]) -> Result<()> {
    if points.is_empty() {
        return Err(error!(Argument, "points is empty"));
    }
    check_count("points", points.len(), MAX_POINTS)?;
    check_points("points", points)
}
