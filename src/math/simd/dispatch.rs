//! Run-time SIMD dispatch: AVX2 where the processor has it, or else the target's baseline. Every
//! level gives the same results.

use std::sync::OnceLock;

use fearless_simd::Level;

/// The best level of this machine, or the target's baseline if `GRAZE_SIMD=baseline` is set.
#[inline]
pub(crate) fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| match std::env::var_os("GRAZE_SIMD") {
        Some(name) if name == "baseline" => Level::baseline(),
        _ => Level::new(),
    })
}

/// Evaluates `$body` with `$simd` bound to a SIMD token. Whatever it calls with the token must be
/// `#[inline(always)]`, or it is compiled without the token's instructions.
///
/// Unlike `fearless_simd::dispatch!` this builds two copies, not four: all lanes here are 8 wide.
macro_rules! vectorized {
    ($simd:ident => $body:expr) => {{
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let result = {
            let level = $crate::math::simd::dispatch::level();
            match level.as_avx2() {
                Some($simd) => fearless_simd::Simd::vectorize(
                    $simd,
                    #[inline(always)]
                    || $body,
                ),
                None => {
                    let $simd = level.as_sse2().expect("x86 targets include SSE2");
                    $crate::math::simd::dispatch::out_of_line(
                        #[inline(always)]
                        || $body,
                    )
                }
            }
        };
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let result = fearless_simd::dispatch!($crate::math::simd::dispatch::level(), $simd => $body);
        result
    }};
}
pub(crate) use vectorized;

/// Like [`vectorized`], with the instructions that every machine of the target has. It costs no
/// dispatch, which suits a few steps in four lanes.
macro_rules! in_baseline {
    ($simd:ident => $body:expr) => {{
        let $simd = $crate::math::simd::baseline::baseline();
        $body
    }};
}
pub(crate) use in_baseline;

/// Keeps the baseline copy's stack frame off the AVX2 path.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[inline(never)]
pub(crate) fn out_of_line<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// The positions of the set bits of a lane mask, lowest first.
#[inline(always)]
pub(crate) fn set_lanes(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
            mask &= mask.wrapping_sub(1);
            lane
        },
    )
}
