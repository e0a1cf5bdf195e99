//! The order of a polygon's resolved rings. The edge tree groups consecutive edges, so rings follow the Z-order
//! of their first points.
//!
//! The grid is fixed to the origin and its cells are powers of two, so rings that were in order stay so
//! when a terrain grows or shrinks, and an edit need only put its own rings in place.

use glam::Vec2;

pub(super) struct ZOrder {
    cells_per_unit: f64,
}

impl ZOrder {
    /// For points with no coordinate beyond `magnitude`.
    pub fn within(magnitude: f32) -> Self {
        Self { cells_per_unit: libm::scalbn(1.0, 31 - libm::frexpf(magnitude).1) }
    }

    pub fn key(&self, point: Vec2) -> u64 {
        let cell = point.as_dvec2() * self.cells_per_unit - f64::from(i32::MIN);
        spread(cell.x as u32) | spread(cell.y as u32) << 1
    }
}

/// Moves bit k to bit 2k.
fn spread(bits: u32) -> u64 {
    let step = |bits: u64, shift: u32| (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1));
    [16, 8, 4, 2, 1].into_iter().fold(bits.into(), step)
}
