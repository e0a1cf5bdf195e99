//! Writes the raw C# layer with csbindgen: `generator FFI_FOLDER OUTPUT_FILE`.

use regex::{Captures, Regex};
use std::error::Error;
use std::fs;
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, output] = arguments.as_slice() else {
        return Err("usage: generator FFI_FOLDER OUTPUT_FILE".into());
    };
    let sources = read_sources(Path::new(folder))?;
    let input = Path::new(output).with_extension("rs");
    fs::write(&input, unroll_struct_arrays(&sources)?)?;

    csbindgen::Builder::default()
        .input_extern_file(&input)
        .csharp_dll_name("graze2d")
        .csharp_dll_name_if("GRAZE2D_STATIC", "__Internal")
        .csharp_namespace("Graze2D.Native")
        // .NET Framework 4.0 has neither.
        .csharp_use_function_pointer(false)
        .csharp_use_nint_types(false)
        .generate_csharp_file(output)?;
    fs::remove_file(input)?;

    let functions = fs::read_to_string(output)?;
    let tidy = Regex::new(r"\n(\s*\n){2,}")?.replace_all(functions.trim_end(), "\n\n");
    Ok(fs::write(output, format!("{tidy}\n\n{}", constants(&sources)?))?)
}

/// All files in order of name, without their comments: the header documents the C API, and rewording
/// it should not outdate the bindings.
fn read_sources(folder: &Path) -> Result<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|it| it == "rs") && !path.ends_with("mod.rs"));
    // An allocator in managed code would be called during garbage collections and after shutdown.
    paths.retain(|path| !path.ends_with("allocator.rs"));
    paths.sort();
    let mut sources = String::new();
    for path in paths {
        sources += &fs::read_to_string(path)?;
    }
    // csbindgen warns of a private function that has the C calling convention.
    let sources = Regex::new(r#"(?m)^(unsafe )?extern "C" fn"#)?.replace_all(&sources, "fn");
    Ok(Regex::new(r"(?m)^\s*(//|#!\[).*$")?.replace_all(&sources, "").into_owned())
}

/// csbindgen gives an array of structs one byte an item, so each item becomes a field.
fn unroll_struct_arrays(sources: &str) -> Result<String> {
    let array = Regex::new(r"pub (\w+): \[(graze_\w+); (\d+)\],")?;
    let unroll = |field: &Captures| {
        let length: usize = field[3].parse().expect("the pattern matched digits");
        (0..length).map(|i| format!("pub {}_{i}: {},", &field[1], &field[2])).collect::<String>()
    };
    Ok(array.replace_all(sources, unroll).into_owned())
}

/// csbindgen drops negative constants, so all of them are written here.
fn constants(sources: &str) -> Result<String> {
    let mut text = String::from("namespace Graze2D.Native\n{\n");
    text += "    internal static partial class NativeMethods\n    {\n";
    for found in Regex::new(r"pub const (GRAZE_\w+): (\w+) = ([^;]+);")?.captures_iter(sources) {
        let (_, [name, rust_type, value]) = found.extract();
        let (csharp_type, suffix) = match rust_type {
            "u32" => ("uint", ""),
            "u64" => ("ulong", ""),
            "i32" | "graze_status" => ("int", ""),
            "f32" => ("float", "f"),
            other => return Err(format!("{name} has the unknown type {other}").into()),
        };
        text += &format!("        internal const {csharp_type} {name} = {value}{suffix};\n");
    }
    Ok(text + "    }\n}\n")
}
