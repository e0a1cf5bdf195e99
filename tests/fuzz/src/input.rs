//! Turns bytes into valid arguments. Most numbers are on a small grid, where ties are common.

use std::f32::consts::FRAC_PI_4;

use graze2d::{Geometry, Pose, Shape, Vec2};

/// Leaves room for sums of a few numbers within the library's range.
const LARGEST: f32 = 1e14;

/// Gives zeros once the bytes run out.
pub struct Input<'b> {
    bytes: &'b [u8],
    last: f32,
}

impl<'b> Input<'b> {
    pub fn new(bytes: &'b [u8]) -> Self {
        Self { bytes, last: 0.0 }
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(0)
    }

    pub fn below(&mut self, count: u32) -> u32 {
        u32::from(self.byte()) % count
    }

    pub fn flag(&mut self) -> bool {
        self.below(2) == 1
    }

    pub fn number(&mut self) -> f32 {
        let number = match self.byte() {
            byte @ 0..192 => f32::from(byte % 16),
            byte @ 192..224 => f32::from(byte % 32) * 0.5 - 8.0,
            224..236 => f32::from(self.byte().cast_signed()) * 0.1,
            236..240 => self.last.next_up(),
            240..244 => self.last.next_down(),
            244..248 => self.last * 4096.0,
            248..250 => self.last / 4096.0,
            250.. => f32::from_le_bytes([(); 4].map(|()| self.byte())),
        };
        self.last = if number.is_nan() { 0.0 } else { number.clamp(-LARGEST, LARGEST) };
        self.last
    }

    pub fn point(&mut self) -> Vec2 {
        Vec2::new(self.number(), self.number())
    }

    pub fn points(&mut self, most: u32) -> Vec<Vec2> {
        (0..=self.below(most)).map(|_| self.point()).collect()
    }

    pub fn motion(&mut self) -> Vec2 {
        self.point() - self.point()
    }

    pub fn angle(&mut self) -> f32 {
        if self.flag() { self.number() } else { self.below(8) as f32 * FRAC_PI_4 }
    }

    /// `shape` with a pose and a radius, each often left as it is.
    pub fn dressed<'g>(&mut self, shape: Shape<'g>) -> Shape<'g> {
        let choice = self.byte();
        let position = if choice & 1 != 0 { self.point() } else { Vec2::ZERO };
        let angle = if choice & 6 == 6 { self.angle() } else { 0.0 };
        let radius = if choice & 24 == 24 { self.number().abs() } else { 0.0 };
        shape.posed(Pose { position, angle, mirror: choice & 96 == 96 }).rounded(radius)
    }

    pub fn primitive(&mut self) -> Shape<'static> {
        match self.below(4) {
            0 => Shape::point(self.point()),
            1 => Shape::segment(self.point(), self.point()),
            _ => Shape::rectangle(self.point(), self.point()),
        }
    }

    /// A primitive or one of `geometries`, dressed.
    pub fn shape<'g>(&mut self, geometries: &[&'g Geometry]) -> Shape<'g> {
        let choice = geometries.get(self.below(2 * geometries.len() as u32 + 1) as usize);
        let shape = choice.map_or_else(|| self.primitive(), |geometry| Shape::geometry(geometry));
        self.dressed(shape)
    }
}
