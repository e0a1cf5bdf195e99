//! Mapping short arrays without a loop.

/// `array::map` for a few items. The standard one takes three generic functions for each closure, which the
/// compiler often leaves as calls, and which lengthen the build.
pub(crate) trait Mapped<T, const N: usize> {
    fn mapped<U>(self, change: impl FnMut(T) -> U) -> [U; N];
}

macro_rules! unrolled {
    ($count:literal: $($item:ident)+) => {
        impl<T> Mapped<T, $count> for [T; $count] {
            #[inline(always)]
            fn mapped<U>(self, mut change: impl FnMut(T) -> U) -> [U; $count] {
                let [$($item),+] = self;
                [$(change($item)),+]
            }
        }
    };
}

unrolled!(2: a b);
unrolled!(3: a b c);
unrolled!(4: a b c d);
