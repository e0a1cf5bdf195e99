//! The mode in which a processor takes subnormal floats for zero, as audio and physics code set it.

use std::arch::asm;

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn toggle() {
    const FLUSH_TO_ZERO: u32 = 1 << 15;
    const DENORMALS_ARE_ZERO: u32 = 1 << 6;
    let mut control = 0u32;
    unsafe { asm!("stmxcsr [{}]", in(reg) &mut control) };
    control ^= FLUSH_TO_ZERO | DENORMALS_ARE_ZERO;
    unsafe { asm!("ldmxcsr [{}]", in(reg) &control) };
}

#[cfg(target_arch = "aarch64")]
fn toggle() {
    unsafe { asm!("mrs {0}, fpcr", "eor {0}, {0}, #0x1000000", "msr fpcr, {0}", out(reg) _) };
}

/// Keeps this thread in that mode.
pub struct Flushing;

impl Flushing {
    pub fn new() -> Self {
        toggle();
        Self
    }
}

impl Drop for Flushing {
    fn drop(&mut self) {
        toggle();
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
