//! The faces of one shape in SIMD lanes, each as an OBB of no width with the solid on its left.
//!
//! The lanes stay in the shape's own axes, so that a stored table serves as it is. Only the few faces that
//! are paired get placed.

use arrayvec::ArrayVec;
use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::math::simd::points8::Points8;
use crate::math::tolerances::concave_contacts::{LEAST_LANE_LENGTH, MAX_PLAIN_LEAVES};
use crate::shape::{NOWHERE, StoredFaces};

/// A mask has a bit for each face, and room for a carry.
pub(super) const GROUPS: usize = MAX_PLAIN_LEAVES;
/// The neighbour of a face that goes on out of reach.
pub(super) const NO_FACE: u8 = u8::MAX;
/// The lane of the face that meets each one at its start, and at its end.
pub(super) type Neighbours = [[u8; 64]; 2];

/// The table of a shape that has none stored.
pub(super) type TableRoom = ArrayVec<StoredFaces, GROUPS>;

/// What a table that is being made has in its lanes.
pub(super) struct TableLayout {
    pub faces: u64,
    pub points: u64,
    pub neighbours: Neighbours,
}

impl TableLayout {
    /// Adds the next group to `table`. `step` goes from the start of each face to its end. None if one is too short.
    #[inline(always)]
    pub fn push<S: Simd>(
        &self,
        table: &mut TableRoom,
        middle: Points8<S>,
        step: Points8<S>,
        radius: f32x8<S>,
    ) -> Option<()> {
        let (simd, index, length) = (radius.simd, table.len(), step.dot(step).sqrt());
        let (is_short, one) = (length.simd_lt(LEAST_LANE_LENGTH), f32x8::splat(simd, 1.0));
        let (is_face, divisor) =
            (mask32x8::from_bitmask(simd, self.faces >> (8 * index)), is_short.select(one, length));
        let links = |end: usize| self.neighbours[end].as_chunks().0[index % 8];
        let group = StoredFaces {
            middle: [is_face.select(middle.x, f32x8::splat(simd, NOWHERE)).into(), middle.y.into()],
            tangent: [(is_short.select(one, step.x) / divisor).into(), (step.y / divisor).into()],
            half_length: (length * 0.5).into(),
            radius: radius.into(),
            leading_sines: [[f32::MAX; 8]; 2],
            names: [[0; 2]; 8],
            neighbours: [links(0), links(1)],
        };
        table.try_push(group).ok()?;
        (is_short.to_bitmask() & (self.faces & !self.points) >> (8 * index) == 0).then_some(())
    }
}

/// Eight faces of a table, in registers.
#[derive(Clone, Copy)]
pub(super) struct FaceGroup<S: Simd> {
    pub middle: Points8<S>,
    pub tangent: Points8<S>,
    pub half_length: f32x8<S>,
    /// Without that of the whole shape.
    pub radius: f32x8<S>,
}

impl<S: Simd> FaceGroup<S> {
    #[inline(always)]
    pub fn load(simd: S, faces: &StoredFaces) -> Self {
        Self {
            middle: Points8::load(simd, &faces.middle[0], &faces.middle[1]),
            tangent: Points8::load(simd, &faces.tangent[0], &faces.tangent[1]),
            half_length: f32x8::from_slice(simd, &faces.half_length),
            radius: f32x8::from_slice(simd, &faces.radius),
        }
    }

    /// How far a point of the table is beside each face, and how far past either end.
    #[inline(always)]
    pub fn offsets_of(&self, point: Vec2) -> Points8<S> {
        let off = (self.middle - point).along(self.tangent).abs();
        Points8 { x: off.x - self.half_length, y: off.y }
    }
}

/// One face, out of its lane and placed in the frame.
#[derive(Clone, Copy)]
pub(super) struct LaneFace {
    pub lane: usize,
    pub middle: Vec2,
    pub tangent: Vec2,
    pub half_length: f32,
    pub radius: f32,
}

impl LaneFace {
    #[inline(always)]
    pub fn normal(&self) -> Vec2 {
        -self.tangent.perp()
    }

    #[inline(always)]
    pub fn end(&self, end: usize) -> Vec2 {
        self.middle + self.tangent * (self.half_length * toward(end))
    }

    #[inline(always)]
    pub fn is_point(&self) -> bool {
        self.half_length == 0.0
    }
}

/// The sign of the way from the middle of a face to one of its ends.
#[inline(always)]
pub(super) fn toward(end: usize) -> f32 {
    [-1.0, 1.0][end % 2]
}

/// An end of a face.
#[derive(Clone, Copy)]
pub(super) struct LaneJoint {
    /// The tangent of the face that meets it there, or zero if that is unknown.
    pub neighbour: Vec2,
    pub is_convex: bool,
}

impl LaneJoint {
    /// How far `direction` is within the normal cone of this end of `face`; negative if it is outside.
    #[inline(always)]
    pub fn within_cone(&self, face: &LaneFace, end: usize, direction: Vec2) -> f32 {
        let direction = direction * toward(end);
        direction.dot(face.tangent).min(-direction.dot(self.neighbour))
    }
}

pub(super) struct FaceLanes<'t, S: Simd> {
    pub simd: S,
    /// A bit for each lane that is a face. Lanes next to each other hold faces that meet.
    pub faces: u64,
    /// A bit for each of them that is a lone point.
    pub points: u64,
    pub table: &'t [StoredFaces],
    /// The table's x axis and y axis in the frame, each twice over. They never mirror.
    pub axes: [Vec4; 2],
    /// Where the table's origin is in the frame.
    pub place: Vec2,
    /// The middle of the core's box, in the table.
    pub box_centre: Vec2,
    /// That of the whole shape.
    pub radius: f32,
}

impl<S: Simd> FaceLanes<'_, S> {
    /// Takes a vector of the frame to the table's axes.
    #[inline(always)]
    pub fn turn_back(&self, vector: Vec2) -> Vec2 {
        Vec2::new(self.axes[0].xy().dot(vector), self.axes[1].xy().dot(vector))
    }

    /// Takes a point of the frame to the table.
    #[inline(always)]
    pub fn to_table(&self, point: Vec2) -> Vec2 {
        self.turn_back(point - self.place)
    }

    #[inline(always)]
    pub fn face(&self, lane: usize) -> LaneFace {
        let (faces, at) = (&self.table[lane / 8], lane % 8);
        let column = |axis: usize| {
            let (middle, tangent) = (faces.middle[axis][at], faces.tangent[axis][at]);
            self.axes[axis] * Vec4::new(middle, middle, tangent, tangent)
        };
        let turned = column(0) + column(1);
        LaneFace {
            lane,
            middle: turned.xy() + self.place,
            tangent: turned.zw(),
            half_length: faces.half_length[at],
            radius: faces.radius[at] + self.radius,
        }
    }

    /// The lane of the face that meets another at one end.
    #[inline(always)]
    pub fn neighbour(&self, lane: usize, end: usize) -> usize {
        self.table[lane / 8].neighbours[end % 2][lane % 8].into()
    }

    /// Whether whole rings wind round a point. Within `error` of them either answer may come. None if its ray passes
    /// that near a corner.
    #[inline(always)]
    pub fn encloses(&self, point: Vec2, error: f32) -> Option<bool> {
        let (point, [mut rising, mut falling, mut doubtful]) = (self.to_table(point), [0u64; 3]);
        for faces in self.table.iter().rev() {
            let group = FaceGroup::load(self.simd, faces);
            let (middle, rise) = (group.middle - point, group.tangent.y * group.half_length);
            let (is_left, off) = (middle.cross(group.tangent).simd_gt(0.0), middle.y.abs());
            rising = rising << 8 | (is_left & rise.simd_gt(off)).to_bitmask();
            falling = falling << 8 | (!is_left & (-rise).simd_gt(off)).to_bitmask();
            doubtful = doubtful << 8 | (rise.abs() - off).abs().simd_le(error).to_bitmask();
        }
        (doubtful & self.faces == 0)
            .then_some((rising & self.faces).count_ones() > (falling & self.faces).count_ones())
    }

    /// A tip that turns right back is convex.
    #[inline(always)]
    pub fn joint(&self, face: &LaneFace, end: usize) -> LaneJoint {
        let lane = self.neighbour(face.lane, end);
        let neighbour =
            self.table.get(lane / 8).map_or(Vec2::ZERO, |StoredFaces { tangent, .. }| {
                (self.axes[0] * tangent[0][lane % 8] + self.axes[1] * tangent[1][lane % 8]).xy()
            });
        let turn = face.tangent.perp_dot(neighbour) * toward(end);
        LaneJoint {
            neighbour,
            is_convex: (turn > 0.0) | ((turn == 0.0) & (face.tangent.dot(neighbour) < 0.0)),
        }
    }
}
