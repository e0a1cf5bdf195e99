//! The floating-point control word, in which a host may have unmasked traps or chosen a rounding mode.
//!
//! The library makes infinities and NaNs on purpose, and its error bounds assume rounding to nearest. The
//! bits that flush subnormals stay as the host set them.

/// A thread's control word.
#[derive(Clone, Copy)]
pub(in crate::ffi) struct FloatControl(u32);

impl FloatControl {
    #[inline(always)]
    pub fn read() -> Self {
        Self(processor::read())
    }

    /// Whether nothing traps, and results round to nearest.
    #[inline(always)]
    pub fn is_default(self) -> bool {
        (self.0 ^ processor::DEFAULT) & processor::RELEVANT == 0
    }

    /// Gives the thread the default in place of this.
    #[cold]
    #[inline(never)]
    pub fn set_aside(self) {
        processor::write(self.0 & !processor::RELEVANT | processor::DEFAULT);
    }

    /// Undoes [`FloatControl::set_aside`].
    #[cold]
    #[inline(never)]
    pub fn put_back(self) {
        processor::write(self.0);
    }
}

/// MXCSR is in the low half. 32-bit code also converts and returns numbers on the x87, whose control word
/// is in the high half. Direct3D 9 cuts its precision to 24 bits.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod processor {
    use std::arch::asm;
    use std::mem::MaybeUninit;

    const HAS_X87: bool = cfg!(target_arch = "x86");
    /// The masks of the six exceptions and the rounding mode, and the x87's bit for at least 53 bits.
    pub(super) const RELEVANT: u32 = 0x7F80 | if HAS_X87 { 0x0E3F << 16 } else { 0 };
    pub(super) const DEFAULT: u32 = 0x1F80 | if HAS_X87 { 0x023F << 16 } else { 0 };

    #[inline(always)]
    pub fn read() -> u32 {
        let (mut sse, mut x87) = (MaybeUninit::<u32>::uninit(), 0u16);
        unsafe {
            asm!("stmxcsr [{}]", in(reg) sse.as_mut_ptr(), options(nostack, preserves_flags));
            if HAS_X87 {
                asm!("fnstcw [{}]", in(reg) &mut x87, options(nostack, preserves_flags));
            }
            sse.assume_init() | u32::from(x87) << 16
        }
    }

    #[inline(always)]
    pub fn write(word: u32) {
        unsafe {
            asm!("ldmxcsr [{}]", in(reg) &(word & 0xFFFF), options(nostack));
            if HAS_X87 {
                // An exception that was noted while it was masked would trap once it is unmasked.
                asm!("fnclex", "fldcw [{}]", in(reg) &((word >> 16) as u16), options(nostack));
            }
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod processor {
    use std::arch::asm;

    /// In FPCR: the rounding mode, and the bits that enable the six traps.
    pub(super) const RELEVANT: u32 = 0x00C0_9F00;
    pub(super) const DEFAULT: u32 = 0;

    #[inline(always)]
    pub fn read() -> u32 {
        let word: u64;
        unsafe { asm!("mrs {}, fpcr", out(reg) word, options(nostack, preserves_flags)) };
        word as u32
    }

    #[inline(always)]
    pub fn write(word: u32) {
        unsafe { asm!("msr fpcr, {}", in(reg) u64::from(word), options(nostack)) };
    }
}

/// WebAssembly has no control word. On other processors the host must keep the default.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
mod processor {
    pub(super) const RELEVANT: u32 = u32::MAX;
    pub(super) const DEFAULT: u32 = 0;

    pub fn read() -> u32 {
        DEFAULT
    }

    pub fn write(_: u32) {}
}
