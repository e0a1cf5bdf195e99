//! Generates the C header into `OUT_DIR`; `make header` copies it to `include/`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "capi")]
    write_header();
}

#[cfg(feature = "capi")]
fn write_header() {
    use cbindgen::{Builder, Config, DocumentationStyle, Language, Style};

    println!("cargo::rerun-if-changed=src/ffi");
    let read = |path| std::fs::read_to_string(path).expect("the header's fixed parts are readable");
    let config = Config {
        language: Language::C,
        style: Style::Both,
        documentation_style: DocumentationStyle::Doxy,
        cpp_compat: true,
        no_includes: true,
        line_length: 100,
        tab_width: 4,
        header: Some(read("src/ffi/opening.h")),
        trailer: Some(read("src/ffi/helpers.h")),
        ..Config::default()
    };
    let out = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    Builder::new()
        .with_config(config)
        .with_src("src/ffi/mod.rs")
        .generate()
        .expect("cbindgen understands src/ffi")
        .write_to_file(std::path::Path::new(&out).join("graze2d.h"));
}
