//! Contour tracing: follows the sides between solid and clear pixels, as marching squares does, and
//! notes each corner.

use std::ops::Range;

use glam::{IVec2, Vec2};

use super::bitmap::Bitmap;
use crate::error::{Result, TryGrow};
use crate::math::array::Mapped;

/// Each heading is a quarter turn from the one before, toward the solid side.
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// For each heading, from a grid point to the pixel ahead on the solid side.
const AHEAD: [IVec2; 4] = [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_ONE, IVec2::NEG_Y];
/// The side of the squares in which new rings are looked for. It divides a word, and fills a byte.
const BLOCK: i32 = 8;

/// A grid point at which a contour turns.
#[derive(Clone, Copy)]
pub(super) struct ContourCorner {
    at: IVec2,
    /// Of the edge that starts here.
    heading: u8,
    /// Whether two solid pixels share only this point, so that the outline passes it twice.
    pinched: bool,
}

impl ContourCorner {
    pub fn point(self) -> Vec2 {
        self.at.as_vec2()
    }

    /// The first solid pixel along the edge that starts here.
    pub fn pixel(self) -> IVec2 {
        self.at + AHEAD[usize::from(self.heading)]
    }

    /// At a pinch, the diagonal into the clear pixel that the outline turns round; otherwise zero.
    pub fn opening(self) -> Vec2 {
        let heading = usize::from(self.heading);
        if self.pinched {
            (STEPS[heading] + STEPS[(heading + 3) % 4]).as_vec2()
        } else {
            Vec2::ZERO
        }
    }
}

/// Rings that never cross, and touch only at pinches. Those near each other are consecutive, as the
/// edge tree needs.
pub(super) struct Contours {
    pub corners: Vec<ContourCorner>,
    pub rings: Vec<Range<usize>>,
}

impl Contours {
    pub fn of(bitmap: &Bitmap) -> Result<Self> {
        let mut contours = Self { corners: Vec::new(), rings: Vec::new() };
        contours.corners.try_reserve_exact(bitmap.corners)?;
        let mut tracer = Tracer { bitmap, unwalked: Vec::try_collect(bitmap.tops())?, contours };
        if bitmap.corners > 0 {
            tracer.scan(IVec2::ZERO, (bitmap.size + BLOCK - 1) / BLOCK)?;
        }
        debug_assert_eq!(tracer.contours.corners.len(), bitmap.corners);
        Ok(tracer.contours)
    }

    /// The corners at both ends of each edge.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.rings.iter().flat_map(|ring| {
            ring.clone().map(|from| [from, if from + 1 < ring.end { from + 1 } else { ring.start }])
        })
    }
}

struct Tracer<'b> {
    bitmap: &'b Bitmap,
    /// The top sides that are on no ring yet. Every ring has one.
    unwalked: Vec<u64>,
    contours: Contours,
}

impl Tracer<'_> {
    /// Finds the rings in a box of blocks, half by half.
    fn scan(&mut self, low: IVec2, high: IVec2) -> Result<()> {
        if high - low != IVec2::ONE {
            let axis = (high - low).max_position();
            let (mut first_end, mut second_start) = (high, low);
            let middle = low[axis].midpoint(high[axis]);
            (first_end[axis], second_start[axis]) = (middle, middle);
            self.scan(low, first_end)?;
            return self.scan(second_start, high);
        }
        let x = low.x * BLOCK;
        for y in low.y * BLOCK..(high.y * BLOCK).min(self.bitmap.size.y) {
            let word = self.bitmap.word_of(IVec2::new(x, y));
            while let tops @ 1.. = (self.unwalked[word] >> (x % 64)) as u8 {
                self.walk(IVec2::new(x + tops.trailing_zeros() as i32, y))?;
            }
        }
        Ok(())
    }

    /// Traces the ring that has a top side at `start`.
    fn walk(&mut self, start: IVec2) -> Result<()> {
        let Contours { corners, rings } = &mut self.contours;
        let (first, mut at, mut heading) = (corners.len(), start, 0);
        loop {
            if heading == 0 {
                self.unwalked[self.bitmap.word_of(at)] &= !(1 << (at.x % 64));
            }
            at += STEPS[heading];
            let outward = (heading + 3) % 4;
            let [ahead, across] =
                [heading, outward].mapped(|way| self.bitmap.is_solid(at + AHEAD[way]));
            if across || !ahead {
                heading = if across { outward } else { (heading + 1) % 4 };
                let pinched = across && !ahead;
                corners.push(ContourCorner { at, heading: heading as u8, pinched });
            }
            if at == start && heading == 0 {
                return rings.try_push(first..corners.len());
            }
        }
    }
}
