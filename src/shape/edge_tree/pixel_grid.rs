//! Which pixel a point of a mask belongs to. An edge runs along many pixels, and stores only the
//! number of the first. The cells of a tile map are numbered as pixels are.

use glam::{DMat2, DVec2, IVec2, Vec2};

/// The pixels of a mask or the cells of a tile map, or those of a transformed copy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PixelGrid {
    /// Takes a local vector to columns and rows.
    pub to_pixels: DMat2,
    /// Columns and rows.
    pub size: IVec2,
    /// The local point at which column 0 and row 0 begin.
    pub corner: DVec2,
    /// Whether an edge may run along several pixels. That of a tile map lies within one cell.
    pub has_runs: bool,
}

impl PixelGrid {
    /// The grid after a linear map with these axes, and a shift. None if that flattens the pixels.
    pub fn transformed(self, x_axis: Vec2, y_axis: Vec2, offset: Vec2) -> Option<Self> {
        let forward = DMat2::from_cols(x_axis.as_dvec2(), y_axis.as_dvec2());
        let to_pixels = self.to_pixels * forward.try_inverse()?;
        let corner = forward * self.corner + offset.as_dvec2();
        to_pixels.is_finite().then_some(Self { to_pixels, corner, ..self })
    }

    /// The number of the pixel at a local point.
    pub fn number_at(&self, point: DVec2) -> u32 {
        let pixel = (self.to_pixels * (point - self.corner)).as_ivec2().min(self.size - 1);
        pixel.max(IVec2::ZERO).dot(IVec2::new(1, self.size.x)) as u32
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
