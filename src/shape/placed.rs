//! A shape whose numbers have been checked and whose rotation has been computed.

use glam::Vec2;

use super::classic::ClassicHierarchy;
use super::geometry::{Content, Geometry};
use super::shape::{Core, Shape};
use super::tiles::layers::HiddenTiles;
use super::tiles::seen::SeenTiles;
use crate::convex::{Convex, Piece};
use crate::error::{Error, Result, error};
use crate::math::aabb::Aabb;
use crate::math::input::{check_length, check_point, in_range, point_in_range};
use crate::math::pose::{Placement, Pose};

/// A checked shape, ready for queries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed<'g> {
    /// In the form that [`Core::simplified`] gives. Any scale is in the placement, so a core that is
    /// still [`Core::Scaled`] had a factor of zero, and has no points.
    pub core: Core<'g>,
    pub radius: f32,
    pub placement: Placement,
    /// Only a world hides any.
    pub hidden: HiddenTiles,
}

impl<'g> Core<'g> {
    /// The same points, as a segment only if they have length, and as a box only if they have area,
    /// with its least corner first. A scaled geometry that has points loses its scale.
    #[inline(always)]
    pub(crate) fn simplified(self) -> Self {
        match self {
            Self::Box(a, b) if a.cmpne(b).all() => Self::Box(a.min(b), a.max(b)),
            Self::Box(a, b) | Self::Segment(a, b) if a == b => Self::Point(a),
            Self::Box(a, b) => Self::Segment(a, b),
            Self::Scaled(geometry, scale) if scale.cmpne(Vec2::ZERO).all() => {
                Self::Geometry(geometry)
            }
            _ => self,
        }
    }

    /// The convex form of a simplified core, if it has one.
    #[inline(always)]
    pub(crate) fn convex(self) -> Option<Convex<'g>> {
        match self {
            Self::Point(point) => Some(Convex::Point(point)),
            Self::Segment(from, to) => Some(Convex::Segment(from, to)),
            Self::Box(min, max) => Some(Convex::Box(Aabb { min, max })),
            Self::Geometry(geometry) => geometry.hull().map(Convex::Polygon),
            Self::Scaled(..) => None,
        }
    }

    /// The geometry that the core names, be it scaled or not.
    #[inline]
    pub(crate) fn geometry(self) -> Option<&'g Geometry> {
        match self {
            Self::Geometry(geometry) | Self::Scaled(geometry, _) => Some(geometry),
            _ => None,
        }
    }

    /// The layers of each class of tiles, where 0 stands for the body's. Empty unless this is a map whose
    /// palette has layers.
    #[inline]
    pub(crate) fn tile_layers(self) -> &'g [u64] {
        match self.geometry().map(Geometry::content) {
            Some(Content::Tiles(map)) => map.classes(),
            _ => &[],
        }
    }

    /// What a simplified core holds, if it is a geometry.
    #[inline]
    pub(crate) fn content(self) -> Option<&'g Content> {
        if let Self::Geometry(geometry) = self { Some(geometry.content()) } else { None }
    }

    /// The local box of a simplified core, before any scale.
    #[inline(always)]
    pub(crate) fn bounds(self) -> Aabb {
        match self {
            Self::Point(point) => Aabb::at(point),
            Self::Segment(a, b) | Self::Box(a, b) => Aabb::spanning(a, b),
            Self::Geometry(geometry) => geometry.bounds(),
            Self::Scaled(..) => Aabb::at(Vec2::ZERO),
        }
    }

    #[inline(always)]
    pub(super) fn points(self) -> [Vec2; 2] {
        match self {
            Self::Point(point) => [point, Vec2::ZERO],
            Self::Segment(a, b) | Self::Box(a, b) => [a, b],
            Self::Geometry(_) | Self::Scaled(..) => [Vec2::ZERO; 2],
        }
    }
}

impl<'g> Shape<'g> {
    /// Checks the numbers. An error names the field as a part of `name`.
    #[inline(always)]
    pub(crate) fn check(&self, name: impl std::fmt::Display) -> Result<()> {
        let [a, b] = self.core.points();
        let valid = point_in_range(a)
            & point_in_range(b)
            & point_in_range(self.pose.position)
            & in_range(self.pose.angle)
            & in_range(self.radius)
            & (self.radius >= 0.0);
        match self.core {
            _ if !valid => Err(self.fault().within(name)),
            Core::Scaled(geometry, scale) => {
                geometry.check_scale(scale).map_err(|error| error.within(name))
            }
            _ => Ok(()),
        }
    }

    /// The error that names the first number out of range.
    #[cold]
    #[inline(never)]
    fn fault(self) -> Error {
        let [a, b] = self.core.points();
        let checks = check_point("a", a)
            .and(check_point("b", b))
            .and(check_length("radius", self.radius))
            .and(self.pose.check());
        checks.err().unwrap_or_else(|| error!(Internal, "a valid shape was refused"))
    }

    /// The commonest shape, a circle about its own origin, needs no rotation.
    #[inline(always)]
    fn effective_pose(&self) -> Pose {
        match self.core {
            Core::Point(Vec2::ZERO) => Pose::new(self.pose.position, 0.0),
            _ => self.pose,
        }
    }

    /// [`Shape::check`], then [`Placed::new`].
    #[inline(always)]
    pub(crate) fn place(&self, name: &str) -> Result<Placed<'g>> {
        self.check(name)?;
        Ok(Placed::new(self))
    }
}

impl<'g> Placed<'g> {
    /// Places a shape that has passed [`Shape::check`].
    #[inline(always)]
    pub fn new(shape: &Shape<'g>) -> Self {
        Self::at(shape, Placement::of(&shape.effective_pose()))
    }

    /// [`Placed::new`] of two shapes, in the time of one.
    #[inline(always)]
    pub fn two(a: &Shape<'g>, b: &Shape<'g>) -> (Self, Self) {
        let [first, second] = Placement::pair(&a.effective_pose(), &b.effective_pose());
        (Self::at(a, first), Self::at(b, second))
    }

    /// [`Shape::place`] of both arguments of a query.
    #[inline(always)]
    pub fn pair(names: [&str; 2], a: &Shape<'g>, b: &Shape<'g>) -> Result<(Self, Self)> {
        a.check(names[0])?;
        b.check(names[1])?;
        Ok(Self::two(a, b))
    }

    /// Places a checked shape, given the rigid `placement` of its pose.
    #[inline(always)]
    pub fn at(shape: &Shape<'g>, placement: Placement) -> Self {
        let core = shape.core.simplified();
        let placement = match (shape.core, core) {
            (Core::Scaled(_, scale), Core::Geometry(_)) => placement.after_scale(scale),
            _ => placement,
        };
        Self { radius: shape.radius, ..Self::of_core(core, placement) }
    }

    /// A simplified core, unrounded.
    #[inline(always)]
    pub fn of_core(core: Core<'g>, placement: Placement) -> Self {
        Self { core, radius: 0.0, placement, hidden: HiddenTiles::NONE }
    }

    /// The shape as the convex routines take it, if it is convex.
    #[inline(always)]
    pub fn piece(&self) -> Option<Piece<'_>> {
        Some(Piece { convex: self.core.convex()?, radius: self.radius, placement: &self.placement })
    }

    /// The tiles that are seen, if the shape is a tile map.
    #[inline]
    pub fn tiles(&self) -> Option<SeenTiles<'g>> {
        match self.core.content()? {
            Content::Tiles(map) => Some(SeenTiles { map, hidden: self.hidden }),
            Content::Outline(_) => None,
        }
    }

    /// The polygon's classic hierarchy, if it was built with a method other than the default. Its
    /// volumes cannot be scaled.
    #[inline(always)]
    pub fn classic(&self) -> Option<&'g ClassicHierarchy> {
        match self.core {
            Core::Geometry(geometry) => geometry.classic().filter(|_| !self.placement.is_scaled()),
            _ => None,
        }
    }

    /// This shape after a caller has added `offset` to its position.
    #[inline]
    pub fn moved_by(&self, offset: Vec2) -> Self {
        Self {
            placement: Placement { position: self.placement.position + offset, ..self.placement },
            ..*self
        }
    }

    #[inline]
    pub fn has_area(&self) -> bool {
        self.radius > 0.0
            || match self.core {
                Core::Point(_) | Core::Segment(..) | Core::Scaled(..) => false,
                Core::Box(..) => true,
                Core::Geometry(geometry) => {
                    let content = geometry.content();
                    content.has_area() || self.placement.child_radius(content.own_radius()) > 0.0
                }
            }
    }

    /// A box that is sure to hold the core after its scale, and before it is turned and moved.
    #[inline(always)]
    pub fn scaled_bounds(&self) -> Aabb {
        match self.core {
            Core::Geometry(geometry) if self.placement.is_scaled() => {
                geometry.scaled_bounds(self.placement.scale)
            }
            core => core.bounds(),
        }
    }

    /// A box that is sure to hold the shape.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.placement.bounds(self.scaled_bounds(), self.radius)
    }
}
