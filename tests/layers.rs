//! The layout of the source: layers go one way, imports form no circle, and type names are unique.

use std::collections::{BTreeMap, BTreeSet};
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

/// The text of each source file by its module path, such as `shape::view`.
type Modules = BTreeMap<String, String>;

fn read_modules(path: &Path, name: String, modules: &mut Modules) {
    if path.is_dir() {
        for path in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
            let name = match path.file_stem().unwrap().to_str().unwrap() {
                "mod" | "lib" => name.clone(),
                stem => format!("{name}::{stem}"),
            };
            read_modules(&path, name, modules);
        }
    } else if path.extension().is_some_and(|ending| ending == "rs") && !name.ends_with("::tests") {
        modules.insert(name, fs::read_to_string(path).unwrap());
    }
}

fn source_modules() -> Modules {
    let mut modules = Modules::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate".into(), &mut modules);
    assert!(modules.len() > 100);
    modules
}

/// The modules that a file imports from. Re-exports do not count, since they use nothing.
fn imports<'m>(module: &str, modules: &'m Modules) -> BTreeSet<&'m str> {
    let mut found = BTreeSet::new();
    for import in modules[module].split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next())
    {
        let (prefix, names) = import.split_once('{').unwrap_or((import, ""));
        for name in names.split(',').filter(|name| names.is_empty() || words(name).count() > 0) {
            let mut path: Vec<_> = module.split("::").collect();
            for segment in words(prefix).chain(words(name)) {
                match segment {
                    "crate" => path.truncate(1),
                    "super" => path.truncate(path.len() - 1),
                    "self" => {}
                    _ => path.push(segment),
                }
            }
            let mut prefixes = (1..=path.len()).rev().map(|length| path[..length].join("::"));
            found.extend(prefixes.find_map(|name| Some(modules.get_key_value(&name)?.0.as_str())));
        }
    }
    found.retain(|&other| other != module);
    found
}

/// The modules that are left once those which cannot be on a circle have been taken away.
fn on_circles(modules: &Modules) -> Vec<&str> {
    let mut left: BTreeMap<_, _> =
        modules.keys().map(|module| (module.as_str(), imports(module, modules))).collect();
    loop {
        let before = left.clone();
        left.retain(|module, imports| {
            imports.iter().any(|other| before.contains_key(other))
                && before.values().any(|imports| imports.contains(module))
        });
        if left.len() == before.len() {
            return left.into_keys().collect();
        }
    }
}

fn repeated_type_names(modules: &Modules) -> Vec<&str> {
    let (mut seen, mut repeated) = (BTreeSet::new(), Vec::new());
    for source in modules.values() {
        let items = source.lines().filter(|line| line.starts_with(char::is_alphabetic));
        let names = items.filter_map(|line| {
            let is_keyword = |word: &&str| ["struct", "enum", "trait", "type"].contains(word);
            words(line).skip_while(|word| !is_keyword(word)).nth(1)
        });
        // A file may define one name for each platform.
        let names: BTreeSet<_> = names.collect();
        repeated.extend(names.into_iter().filter(|&name| !seen.insert(name)));
    }
    repeated
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(on_circles(&source_modules()), [""; 0]);
}

#[test]
fn no_type_name_is_used_twice() {
    assert_eq!(repeated_type_names(&source_modules()), [""; 0]);
}

#[test]
fn circles_and_repeated_names_are_seen() {
    let files = [
        ("crate::a", "\nuse self::b::{B, f};\npub use self::d::D;\npub(crate) struct Node;"),
        ("crate::a::b", "\nuse glam::Vec2;\nuse super::{c, g};\nenum Node {}"),
        ("crate::a::c", "\nuse crate::a::b::B;\nstruct Leaf;"),
        ("crate::a::d", "\nuse super::g;"),
    ];
    let modules = files.map(|(name, source)| (name.to_owned(), source.to_owned())).into();
    assert_eq!(on_circles(&modules), ["crate::a", "crate::a::b", "crate::a::c"]);
    assert_eq!(repeated_type_names(&modules), ["Node"]);
}
