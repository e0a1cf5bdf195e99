//! The mover's options, and how they sort surfaces into floors, walls and ceilings.

use glam::{DVec2, Vec2};

use crate::error::{Result, error};
use crate::math::exact::error_bounds::ROUNDED_DIRECTION;
use crate::math::input::{check_length, check_point};
use crate::math::measure::unit;
use crate::math::rotation::cos_sin;
use crate::math::tolerances::mover::{DEFAULT_SLOPE, SLOPE_GRACE};
use crate::world::QueryFilter;

/// How a mover treats what it meets. The default is top-down: everything is a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MoverOptions {
    /// The direction against gravity, of any length; zero for none.
    pub up: Vec2,
    /// The steepest floor, in radians, under a quarter turn. 0 means 50°.
    pub max_slope: f32,
    /// The highest ledge that a mover on the floor walks up or down.
    pub step_height: f32,
    /// The deepest drop that a mover on the floor follows, besides steps and slopes.
    pub snap_distance: f32,
    /// Whether to leave the floor where it falls away, instead of following it.
    pub no_snap: bool,
    /// Whether to pass through one-way platforms in this move.
    pub drop_through: bool,
    /// Which bodies are in the way.
    pub filter: QueryFilter,
    /// How far the mover may be nudged sideways, round the corner of a ceiling or into a doorway.
    pub corner_correction: f32,
    /// If not 0, the mover keeps to multiples of this, and the state keeps the remainder.
    pub pixel_size: f32,
    /// The side on which one-way bodies and tiles block, in each body's own coordinates, so that it
    /// turns with the body. Zero means `up`, however the body is turned.
    pub one_way_side: Vec2,
    /// Whether a sloped ceiling ends a jump, instead of leading it aside.
    pub no_ceiling_slide: bool,
}

impl MoverOptions {
    /// The default options with floors and ceilings.
    #[inline]
    pub fn with_up(up: impl Into<Vec2>) -> Self {
        Self { up: up.into(), ..Self::default() }
    }
}

/// What a surface is to a mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurfaceKind {
    /// It can be stood on.
    Floor,
    /// Neither floor nor ceiling. Without an up direction, every surface is a wall.
    Wall,
    /// It would be a floor upside down.
    Ceiling,
}

/// [`MoverOptions`] once they are validated, in the form that a move uses.
pub(super) struct CheckedOptions {
    /// Of length 1, or zero.
    pub up: DVec2,
    /// The least dot product of a floor's normal with `up`.
    pub floor_cosine: f64,
    /// The rise of the steepest floor for a unit of run.
    pub floor_tangent: f64,
    pub step_height: f64,
    /// The deepest drop to snap down, on top of what slopes need. `None` turns snapping off.
    pub snap: Option<f64>,
    pub drop_through: bool,
    pub corner_correction: f64,
    pub pixel_size: f64,
    pub one_way_side: Option<DVec2>,
    pub no_ceiling_slide: bool,
}

impl CheckedOptions {
    #[inline]
    pub fn new(options: &MoverOptions) -> Result<Self> {
        let &MoverOptions { up, max_slope, step_height, snap_distance, .. } = options;
        check_point("options.up", up)?;
        check_length("options.max_slope", max_slope)?;
        check_length("options.step_height", step_height)?;
        check_length("options.snap_distance", snap_distance)?;
        check_length("options.corner_correction", options.corner_correction)?;
        check_length("options.pixel_size", options.pixel_size)?;
        check_point("options.one_way_side", options.one_way_side)?;
        if max_slope >= std::f32::consts::FRAC_PI_2 {
            return Err(error!(
                Argument,
                "options.max_slope is {max_slope}, but must be in radians, under a quarter turn"
            ));
        }
        let slope = if max_slope == 0.0 { DEFAULT_SLOPE } else { cos_sin(max_slope).as_dvec2() };
        let floor_cosine = slope.x * (1.0 - SLOPE_GRACE);
        Ok(Self {
            up: unit(up.as_dvec2()).unwrap_or_default(),
            floor_cosine,
            floor_tangent: slope.y / floor_cosine,
            step_height: step_height.into(),
            snap: (!options.no_snap).then_some(snap_distance.max(step_height).into()),
            drop_through: options.drop_through,
            corner_correction: options.corner_correction.into(),
            pixel_size: options.pixel_size.into(),
            one_way_side: unit(options.one_way_side.as_dvec2()),
            no_ceiling_slide: options.no_ceiling_slide,
        })
    }

    #[inline]
    pub fn has_up(&self) -> bool {
        self.up != DVec2::ZERO
    }

    #[inline]
    pub fn is_floor(&self, normal: DVec2) -> bool {
        self.faces(normal, self.up)
    }

    /// Whether a surface would be a floor if `direction` were up.
    #[inline]
    pub fn faces(&self, normal: DVec2, direction: DVec2) -> bool {
        normal.dot(direction) >= self.floor_cosine
    }

    /// Whether this move passes a one-way collider that blocks on this side. With an up direction, a drop
    /// opens only floors.
    #[inline]
    pub fn drops_through(&self, facing: DVec2) -> bool {
        self.drop_through && (!self.has_up() || self.is_floor(facing))
    }

    #[inline]
    pub fn kind_of(&self, normal: DVec2) -> SurfaceKind {
        if self.is_floor(normal) {
            SurfaceKind::Floor
        } else if self.is_floor(-normal) {
            SurfaceKind::Ceiling
        } else {
            SurfaceKind::Wall
        }
    }

    /// The part of `motion` that is perpendicular to `up`. It is exactly zero if the motion is
    /// vertical but for rounding, so that gravity at any angle causes no sideways creep.
    #[inline]
    pub fn horizontal(&self, motion: DVec2) -> DVec2 {
        let across = self.up.perp_dot(motion);
        let error_bound = (self.up.perp() * motion).abs().element_sum() * ROUNDED_DIRECTION;
        if across.abs() <= error_bound { DVec2::ZERO } else { self.up.perp() * across }
    }

    /// The rise of a floor for a unit of run.
    #[inline]
    pub fn steepness(&self, normal: DVec2) -> f64 {
        self.up.perp_dot(normal).abs() / normal.dot(self.up).max(self.floor_cosine)
    }
}
