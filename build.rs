//! Sets the SONAME, and generates the C header into `OUT_DIR`; `make header` copies it to `include/`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    set_soname();
    #[cfg(feature = "capi")]
    write_header();
}

fn set_soname() {
    let soname = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "freebsd") => concat!("libgraze2d.so.", env!("CARGO_PKG_VERSION_MAJOR")),
        // An Android package holds only files that end in `.so`.
        Ok("android") => "libgraze2d.so",
        _ => return,
    };
    // Cargo hands `rustc-cdylib-link-arg` on to dependent crates, whose libraries would get this name.
    println!("cargo::rustc-link-arg=-Wl,-soname,{soname}");
}

#[cfg(feature = "capi")]
fn write_header() {
    use cbindgen::{Builder, Config, DocumentationStyle, Language, Style};

    println!("cargo::rerun-if-changed=src/ffi");
    let read = |path| std::fs::read_to_string(path).expect("the header's fixed parts are readable");
    let config = Config {
        language: Language::C,
        style: Style::Both,
        documentation_style: DocumentationStyle::Cxx,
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
        // cbindgen would write it as a double, so helpers.h defines it.
        .exclude_item("GRAZE_ANY_DISTANCE")
        .with_src("src/ffi/mod.rs")
        .generate()
        .expect("cbindgen understands src/ffi")
        .write_to_file(std::path::Path::new(&out).join("graze2d.h"));
}
