//! Which pixel a point of a mask's outline belongs to. An edge runs along many pixels, and stores only
//! the number of the first.

use glam::{DMat2, DVec2, IVec2, Vec2};

/// The pixels of a mask, or of a transformed copy of one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PixelGrid {
    /// Takes a local vector to columns and rows.
    pub to_pixels: DMat2,
    /// Columns and rows.
    pub size: IVec2,
}

impl PixelGrid {
    /// The grid after a linear map with these axes. None if that flattens the pixels.
    pub fn transformed(self, x_axis: Vec2, y_axis: Vec2) -> Option<Self> {
        let forward = DMat2::from_cols(x_axis.as_dvec2(), y_axis.as_dvec2());
        let to_pixels = self.to_pixels * forward.try_inverse()?;
        to_pixels.is_finite().then_some(Self { to_pixels, ..self })
    }

    /// The pixels along an edge that starts at pixel `first`, and whose local vector is `along`.
    pub fn run(&self, first: u32, along: DVec2) -> PartRun {
        let way = self.to_pixels * along;
        let axis = way.abs().max_position();
        let start = [first as i32 % self.size.x, first as i32 / self.size.x][axis];
        let (sign, room) =
            if way[axis] < 0.0 { (-1, start + 1) } else { (1, self.size[axis] - start) };
        let count = (way[axis].abs().round() as i32).clamp(1, room);
        PartRun { first, step: (sign * [1, self.size.x][axis]) as i16, count: count as u16 }
    }
}

/// The parts along an edge. Only a mask's has more than one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PartRun {
    first: u32,
    step: i16,
    count: u16,
}

impl PartRun {
    /// An edge that is all one part.
    #[inline]
    pub fn single(part: u32) -> Self {
        Self { first: part, step: 0, count: 1 }
    }

    /// The part nearest to `point`, given the ends of the edge.
    #[inline]
    pub fn at(self, [from, to]: [DVec2; 2], point: DVec2) -> u32 {
        if self.count <= 1 {
            return self.first;
        }
        let share = (point - from).dot(to - from) / from.distance_squared(to);
        let steps = ((share * f64::from(self.count)) as u16).min(self.count - 1);
        self.first.wrapping_add_signed(i32::from(steps) * i32::from(self.step))
    }
}
