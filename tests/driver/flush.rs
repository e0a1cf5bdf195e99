//! The floating-point modes that hosts set: subnormals taken for zero, traps, and directed rounding.

use std::arch::asm;

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod bits {
    /// Flush to zero, and denormals are zero.
    pub const FLUSHING: u32 = 1 << 15 | 1 << 6;
    /// The masks of all six exceptions.
    pub const TRAPS: u32 = 0x1F80;
    pub const ROUNDING_SHIFT: u32 = 13;
}

#[cfg(target_arch = "aarch64")]
mod bits {
    pub const FLUSHING: u32 = 1 << 24;
    /// Most processors have none.
    pub const TRAPS: u32 = 0;
    pub const ROUNDING_SHIFT: u32 = 22;
}

/// Inverts some bits of the control word, and gives what they were.
fn toggle(bits: u32) -> u32 {
    let mut control = 0u32;
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    unsafe {
        asm!("stmxcsr [{}]", in(reg) &mut control);
        asm!("ldmxcsr [{}]", in(reg) &(control ^ bits));
    }
    #[cfg(target_arch = "aarch64")]
    unsafe {
        asm!("mrs {0:x}, fpcr", out(reg) control);
        asm!("msr fpcr, {0}", in(reg) u64::from(control ^ bits));
    }
    control & bits
}

/// Makes a call with every trap unmasked and one of the four rounding modes, which it must leave so.
pub fn with_traps(rounding: u32, call: &dyn Fn() -> i32) -> i32 {
    let changed = bits::TRAPS | rounding << bits::ROUNDING_SHIFT;
    let (before, status, after) = (toggle(changed), call(), toggle(changed));
    assert_eq!(before ^ after, changed, "the call has changed the control word");
    status
}

/// Keeps this thread taking subnormals for zero.
pub struct Flushing;

impl Flushing {
    pub fn new() -> Self {
        toggle(bits::FLUSHING);
        Self
    }
}

impl Drop for Flushing {
    fn drop(&mut self) {
        toggle(bits::FLUSHING);
    }
}

#[test]
fn the_mode_flushes_inputs_and_results() {
    use std::hint::black_box;

    let product = |a: f32, b: f32| black_box(black_box(a) * b).to_bits();
    let bits = || [product(1e-30, 1e-10), product(1e-40, 1e10)];
    assert_eq!((Flushing::new(), bits()).1, [0, 0]);
    assert!(!bits().contains(&0));
}

/// The float just below a floor at 0 is subnormal.
#[test]
fn sprites_rest_on_a_floor_at_zero_while_subnormals_are_flushed() {
    use graze2d::{Relation, Shape, relate};

    let corners = [[0, 0], [4, 0], [4, 2], [2, 2], [2, 4], [0, 4]];
    let step =
        graze2d::Geometry::polygon(&corners.map(|[x, y]| [x as f32, y as f32].into())).unwrap();
    let (step, _flushing) = (Shape::geometry(&step), Flushing::new());
    for (top, expected) in
        [(-1.0, Relation::Apart), (0.0, Relation::Touching), (1.0, Relation::Overlapping)]
    {
        let floor = Shape::rectangle([1.0, -5.0], [3.0, top]);
        assert_eq!([relate(&floor, &step).unwrap(), relate(&step, &floor).unwrap()], [expected; 2]);
    }
}
