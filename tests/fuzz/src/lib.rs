//! What the fuzz targets share: shapes made from bytes, and the laws that every shape obeys.

mod input;
mod laws;

pub use input::Input;
pub use laws::{check_law, check_union, relation};

/// Prints the values if `GRAZE_FUZZ_TRACE` is set, so that a finding can be written as a test.
#[macro_export]
macro_rules! trace {
    ($($value:ident),+) => {
        if std::env::var_os("GRAZE_FUZZ_TRACE").is_some() {
            $(eprintln!("{} = {:?}", stringify!($value), $value);)+
        }
    };
}
