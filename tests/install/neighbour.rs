//! Another Rust library in the same program, with its own copy of the runtime.

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_digits(number: u32) -> u32 {
    std::panic::catch_unwind(|| number.to_string().len() as u32).unwrap_or(0)
}
