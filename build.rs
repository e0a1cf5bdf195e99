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
        Ok("android") => {
            // Newer devices have pages of 16 KB, and older NDKs align to 4.
            println!("cargo::rustc-link-arg=-Wl,-z,max-page-size=16384");
            // An Android package holds only files that end in `.so`.
            "libgraze2d.so"
        }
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
        usize_is_size_t: true,
        line_length: 100,
        tab_width: 4,
        header: Some(read("src/ffi/opening.h")),
        trailer: Some(read("src/ffi/helpers.h")),
        ..Config::default()
    };
    let out = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let mut header = Vec::new();
    Builder::new()
        .with_config(config)
        // cbindgen would write it as a double, so helpers.h defines it.
        .exclude_item("GRAZE_ANY_DISTANCE")
        .with_src("src/ffi/mod.rs")
        .generate()
        .expect("cbindgen understands src/ffi")
        .write(&mut header);
    let header = with_calling_convention(&String::from_utf8_lossy(&header));
    std::fs::write(std::path::Path::new(&out).join("graze2d.h"), header)
        .expect("OUT_DIR is writable");
}

/// Puts `GRAZE_CALL` just before the name of each export and callback, where MSVC wants it and cbindgen cannot put it.
#[cfg(feature = "capi")]
fn with_calling_convention(header: &str) -> String {
    const CALL: &str = "GRAZE_CALL ";
    let (mut text, mut in_arguments) = (String::new(), false);
    for line in header.lines() {
        let is_export = line.starts_with(char::is_lowercase) && !line.starts_with("static");
        let name = line.split_once('(').and_then(|(start, _)| start.rfind("graze_"));
        let (place, addition) = match name.filter(|_| is_export) {
            Some(place) => (place, CALL.to_owned()),
            None => (0, " ".repeat(if in_arguments { CALL.len() } else { 0 })),
        };
        in_arguments = !addition.is_empty() && !line.ends_with(';');
        text.extend([&line[..place], &addition, &line[place..], "\n"]);
    }
    text.replace("(*graze_", "(GRAZE_CALL *graze_")
}
