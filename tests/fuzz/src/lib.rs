//! What the fuzz targets share: shapes made from bytes, and the laws that every shape obeys.

mod input;
mod laws;

pub use input::Input;
pub use laws::{check_law, check_union, relation};

/// Makes a function of an [`Input`] the program's fuzz target.
///
/// A slow input is checked like any other, but is not kept to be varied. Slow inputs reach the most code, and a
/// few of them would soon take all the time.
#[macro_export]
macro_rules! target {
    ($run:ident) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> libfuzzer_sys::Corpus {
            let start = std::time::Instant::now();
            $run(&mut $crate::Input::new(bytes));
            match start.elapsed() < std::time::Duration::from_micros(1500) {
                true => libfuzzer_sys::Corpus::Keep,
                false => libfuzzer_sys::Corpus::Reject,
            }
        });
    };
}

/// Prints the values if `GRAZE_FUZZ_TRACE` is set, so that a finding can be written as a test.
#[macro_export]
macro_rules! trace {
    ($($value:ident),+) => {
        if std::env::var_os("GRAZE_FUZZ_TRACE").is_some() {
            $(eprintln!("{} = {:?}", stringify!($value), $value);)+
        }
    };
}
