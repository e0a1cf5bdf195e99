//! A module uses only itself and the layers below it.

use std::fs;
use std::path::Path;

/// Lowest first.
const LAYERS: [&str; 9] =
    ["error", "math", "convex", "broad", "shape", "query", "world", "mover", "ffi"];

fn rank(name: &str) -> Option<usize> {
    LAYERS.iter().position(|&layer| layer == name)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first segment of each path that `rest` begins with: one, or several in braces.
fn heads(rest: &str) -> Vec<&str> {
    let (mut found, mut depth) = (Vec::new(), 0);
    if !rest.starts_with('{') {
        return words(rest).take(1).collect();
    }
    for (index, c) in rest.char_indices() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        let next = rest[index + c.len_utf8()..].trim_start();
        match (c, depth) {
            (_, 0) => break,
            ('{' | ',', 1) if !next.starts_with('}') => found.extend(words(next).next()),
            _ => {}
        }
    }
    found
}

/// The layer that a name at the crate's root belongs to; none for another crate's.
fn layer_of(name: &str, lib: &str) -> Option<usize> {
    let exports = || lib.split("pub use ").skip(1).filter_map(|rest| rest.split(';').next());
    let by_name = exports().find(|export| words(export).any(|word| word == name));
    let by_glob = || exports().find(|export| export.ends_with('*'));
    rank(name).or_else(|| rank(words(by_name.or_else(by_glob)?).next()?))
}

/// The names from higher layers in a file of `layer`, which is `depth` modules from the root.
fn trespasses(source: &str, layer: usize, depth: usize, lib: &str) -> Vec<String> {
    let lines = source.lines().filter_map(|line| line.split("//").next());
    let code = lines.collect::<Vec<_>>().join("\n");
    let mut found = Vec::new();
    for root in ["crate::".to_owned(), "super::".repeat(depth)] {
        // Within an inline test module, `super` is the file itself.
        let end = code.find("mod tests {").filter(|_| root != "crate::").unwrap_or(code.len());
        let names = code[..end].split(&root).skip(1).flat_map(heads);
        found.extend(names.filter(|name| layer_of(name, lib) > Some(layer)).map(str::to_owned));
    }
    found
}

/// Returns how many files it read.
fn check(path: &Path, layer: usize, depth: usize, lib: &str) -> usize {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
        return entries
            .map(|path| check(&path, layer, depth + usize::from(!path.ends_with("mod.rs")), lib))
            .sum();
    }
    let found = trespasses(&fs::read_to_string(path).unwrap(), layer, depth, lib);
    assert!(found.is_empty(), "{} uses {found:?}, from a higher layer", path.display());
    1
}

#[test]
fn layers_go_one_way() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(source.join("lib.rs")).unwrap();
    let mut files = 0;
    for entry in fs::read_dir(source).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name != "lib" {
            let layer = rank(name).unwrap_or_else(|| panic!("`{name}` is not among the layers"));
            files += check(&path, layer, 1, &lib);
        }
    }
    assert!(files > 40);
}

#[test]
fn every_way_of_naming_a_higher_layer_is_seen() {
    let lib = "pub use glam::Vec2; pub use query::*; pub use shape::{Core, Shape};";
    let source = "use crate::{math::{world, a}, Shape, Vec2,}; // crate::ffi
        use super::super::broad::Tree; use super::query; fn f() { crate::relate(); crate::error::f() }";
    assert_eq!(trespasses(source, rank("convex").unwrap(), 2, lib), ["Shape", "relate", "broad"]);
}
