//! The SIMD token of the target's baseline, for code that works in four lanes.
//!
//! Every processor of the target has these instructions, so they need no run-time dispatch.

pub(crate) use token::{Baseline, baseline};

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod token {
    pub type Baseline = fearless_simd::Sse2;

    #[inline(always)]
    pub fn baseline() -> Baseline {
        fearless_simd::Level::baseline().as_sse2().expect("x86 targets include SSE2")
    }
}

#[cfg(target_arch = "aarch64")]
mod token {
    pub type Baseline = fearless_simd::Neon;

    #[inline(always)]
    pub fn baseline() -> Baseline {
        fearless_simd::Level::baseline().as_neon().expect("64-bit ARM targets include NEON")
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod token {
    pub type Baseline = fearless_simd::WasmSimd128;

    #[inline(always)]
    pub fn baseline() -> Baseline {
        fearless_simd::Level::baseline().as_wasm_simd128().expect("the build enables SIMD")
    }
}

#[cfg(not(any(
    target_arch = "x86",
    target_arch = "x86_64",
    target_arch = "aarch64",
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
mod token {
    pub type Baseline = fearless_simd::Fallback;

    #[inline(always)]
    pub fn baseline() -> Baseline {
        Baseline::new()
    }
}
