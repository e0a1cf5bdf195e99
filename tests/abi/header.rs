//! The committed header is the generated one, every entry in it is documented, and C++ covers it.

const GENERATED: &str = include_str!(concat!(env!("OUT_DIR"), "/graze2d.h"));
const COMMITTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/include/graze2d.h");

#[test]
fn the_committed_header_is_current() {
    if std::env::var_os("GRAZE_REFRESH_HEADER").is_some() {
        std::fs::write(COMMITTED, GENERATED).unwrap();
    }
    let committed = std::fs::read_to_string(COMMITTED).unwrap();
    assert!(
        committed.lines().eq(GENERATED.lines()),
        "include/graze2d.h is out of date: run `make header`"
    );
}

#[test]
fn every_entry_has_a_comment() {
    let lines: Vec<&str> = GENERATED.lines().collect();
    let mut in_struct = false;
    let mut entries = 0;
    for pair in lines.windows(2) {
        let (before, line) = (pair[0], pair[1]);
        let starts = [
            "#define GRAZE_",
            "typedef",
            "static inline",
            "graze_status ",
            "uint32_t ",
            "const char",
        ];
        let is_field = in_struct && line.ends_with(';') && !line.trim().starts_with(['}', '/']);
        if is_field || starts.iter().any(|start| line.starts_with(start)) {
            assert!(before.trim().starts_with("/// "), "no comment on `{line}`");
            entries += 1;
        }
        in_struct = (in_struct || line.starts_with("typedef struct")) && !line.starts_with('}');
    }
    assert!(entries > 50);
}

#[test]
fn the_cpp_layer_calls_every_function_that_can_fail() {
    let words = include_str!("../../include/graze2d.hpp")
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let functions: Vec<&str> = GENERATED
        .lines()
        .filter_map(|line| Some(line.strip_prefix("graze_status GRAZE_CALL ")?.split_once('(')?.0))
        .collect();
    assert!(functions.len() > 50);
    for function in functions {
        assert!(words.clone().any(|word| word == function), "graze2d.hpp lacks {function}");
    }
}
