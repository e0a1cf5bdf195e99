//! The Rust API only grows: every fact in `rust.txt` still holds.
//!
//! The facts are read from the source text, which takes no time and gives the same lines with every
//! toolchain. That relies on rustfmt's layout, on `lib.rs` listing every name, and on unique type names.

use std::collections::BTreeSet;
use std::fs;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A declaration, a field or a variant.
#[derive(Default)]
struct Item<'s> {
    attributes: String,
    /// All that comes before the body, on one line.
    head: String,
    /// The lines between the braces, with one level of indentation less.
    body: Vec<&'s str>,
}

fn items<'s>(lines: impl IntoIterator<Item = &'s str>) -> Vec<Item<'s>> {
    let (mut found, mut item) = (Vec::new(), Item::default());
    let mut lines = lines.into_iter().filter(|line| !line.trim().starts_with("//"));
    while let Some(line) = lines.next() {
        if line.starts_with('#') {
            item.attributes += line;
            continue;
        }
        item.head = format!("{} {}", item.head, line.trim());
        let is_open = item.head.matches(['(', '<']).count()
            > item.head.replace("->", "").matches([')', '>']).count();
        if line.ends_with('{') {
            let inside = lines.by_ref().take_while(|line| !line.starts_with('}'));
            item.body = inside.filter_map(|line| line.strip_prefix("    ")).collect();
        } else if !line.ends_with(';')
            && (is_open || !line.ends_with([',', '}']) || line.starts_with(' '))
        {
            continue;
        }
        let head = item.head.replace("( ", "(").replace(", )", ")");
        item.head = head.trim_matches([' ', ',', ';', '{', '}']).to_owned();
        found.push(std::mem::take(&mut item));
    }
    found
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The name that follows one of these keywords at the start of a declaration.
fn declared<'h>(head: &'h str, keywords: &[&str]) -> Option<&'h str> {
    let mut rest = words(head).skip_while(|word| ["pub", "crate", "super", "const"].contains(word));
    rest.next().filter(|word| keywords.contains(word)).and(rest.next())
}

/// The facts of a public function or constant. A caller depends neither on the names of the
/// parameters nor on a constant's expression, and a function may become `const`.
fn signature(owner: &str, head: &str) -> Vec<String> {
    let Some(head) = head.strip_prefix("pub ") else { return Vec::new() };
    let Some((qualifiers, function)) = head.split_once("fn ") else {
        return vec![format!("{owner}{}", head["const ".len()..].split(" =").next().unwrap())];
    };
    let function =
        function.replace("(mut self", "(self").replace("(mut ", "(").replace(", mut ", ", ");
    let (mut text, mut depth) = (String::new(), 0);
    for piece in function.split_inclusive(['(', ')', ' ']) {
        if depth == 0 || !piece.ends_with(": ") {
            text += piece;
        }
        depth += i32::from(piece.ends_with('(')) - i32::from(piece.ends_with(')'));
    }
    let name = words(&text).next().unwrap();
    let qualified = qualifiers.split_whitespace().map(|word| format!("{owner}{name} is {word}"));
    qualified.chain([format!("{owner}{text}")]).collect()
}

/// The facts of a struct, an enum or an alias.
fn definition(name: &str, item: &Item<'_>) -> Vec<String> {
    let mut facts = vec![item.head["pub ".len()..].to_owned()];
    let derived = item.attributes.split("derive(").skip(1).flat_map(|rest| rest.split(')').next());
    facts.extend(derived.flat_map(words).map(|derived| format!("{name} implements {derived}")));
    let members = items(item.body.iter().copied());
    let is_enum = item.head.starts_with("pub enum");
    let public: Vec<&str> = (members.iter())
        .filter_map(
            |it| if is_enum { Some(it.head.as_str()) } else { it.head.strip_prefix("pub ") },
        )
        .collect();
    facts.extend(public.iter().map(|it| format!("{name}{}{it}", if is_enum { "::" } else { "." })));
    // A caller may list all the members of such a type, so one more would break it.
    if !public.is_empty()
        && public.len() == members.len()
        && !item.attributes.contains("non_exhaustive")
    {
        let names: Vec<_> = public.iter().flat_map(|member| words(member).next()).collect();
        facts.push(format!("{name} has only {}", names.join(", ")));
    }
    // A private tuple field is no part of the API.
    if !facts[0].contains("(pub ") && facts[0].starts_with("struct") {
        facts[0] = facts[0].split('(').next().unwrap().to_owned();
    }
    facts
}

/// Splits `impl<'g> Trait for Type<'g>` into the trait, if any, and the name of the type.
fn implemented(head: &str) -> Option<(Option<&str>, &str)> {
    let rest = head.trim_start_matches("unsafe ").strip_prefix("impl")?;
    let rest = if rest.starts_with('<') { rest.split_once("> ")?.1 } else { rest.trim() };
    let (name, target) = rest.split_once(" for ").map_or((None, rest), |(a, b)| (Some(a), b));
    Some((name, target.split(['<', ' ']).next()?))
}

/// Everything that a caller can rely on. `files` has the layer and the text of each source file.
fn describe(lib: &str, files: &[(String, String)]) -> BTreeSet<String> {
    let lists = lib.split("\npub use ").skip(1).flat_map(|rest| rest.split(';').next());
    let exports: BTreeSet<(&str, &str)> = lists
        .flat_map(|list| {
            let (path, names) = list.rsplit_once("::").unwrap();
            words(names).map(|name| (words(path).next().unwrap(), name))
        })
        .collect();
    let all: Vec<(&str, Item<'_>)> = (files.iter())
        .flat_map(|(layer, text)| items(text.lines()).into_iter().map(|it| (layer.as_str(), it)))
        .collect();
    let is_exported = |name: &str| exports.iter().any(|export| export.1 == name);
    let private: BTreeSet<&str> = (all.iter())
        .filter_map(|(_, item)| declared(&item.head, &["struct", "enum", "trait"]))
        .filter(|name| !is_exported(name))
        .collect();
    let is_shown = |item: &Item<'_>| {
        !item.attributes.contains("doc(hidden)") && !item.attributes.contains("cfg(")
    };

    let mut facts = BTreeSet::new();
    for &(layer, name) in &exports {
        if files.iter().all(|file| file.0 != layer) {
            facts.insert(format!("use {layer}::{name}"));
            continue;
        }
        let mut found = all.iter().filter(|(place, item)| {
            let kinds = ["fn", "struct", "enum", "type"];
            *place == layer
                && item.head.starts_with("pub ")
                && declared(&item.head, &kinds) == Some(name)
        });
        let (Some((_, item)), None) = (found.next(), found.next()) else {
            panic!("`{layer}` must have just one `pub` item named `{name}`");
        };
        let is_function = declared(&item.head, &["fn"]).is_some();
        facts.extend(if is_function { signature("", &item.head) } else { definition(name, item) });
    }
    for (_, item) in all.iter().filter(|(_, item)| is_shown(item)) {
        match implemented(&item.head).filter(|&(_, target)| is_exported(target)) {
            Some((None, target)) => {
                let members = items(item.body.iter().copied()).into_iter().filter(is_shown);
                facts.extend(members.flat_map(|it| signature(&format!("{target}::"), &it.head)));
            }
            Some((Some(name), target)) if !words(name).any(|word| private.contains(word)) => {
                let name = name.trim_start_matches("std::").trim_start_matches("fmt::");
                facts.insert(format!("{target} implements {name}"));
            }
            _ => {}
        }
    }
    facts
}

fn read_files(path: &Path, layer: &str, files: &mut Vec<(String, String)>) {
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|it| read_files(&it.unwrap().path(), layer, files));
    } else if path.extension().is_some_and(|ending| ending == "rs") {
        files.push((layer.to_owned(), fs::read_to_string(path).unwrap()));
    }
}

#[test]
fn every_released_item_is_still_there() {
    let (source, mut files) = (Path::new(ROOT).join("src"), Vec::new());
    for path in fs::read_dir(&source).unwrap().map(|entry| entry.unwrap().path()) {
        read_files(&path, path.file_stem().unwrap().to_str().unwrap(), &mut files);
    }
    let facts = describe(&fs::read_to_string(source.join("lib.rs")).unwrap(), &files);
    let baseline = Path::new(ROOT).join("tests/abi/rust.txt");
    let released = fs::read_to_string(&baseline).unwrap();
    assert!(released.lines().count() > 400);
    let lost: Vec<_> = released.lines().filter(|&fact| !facts.contains(fact)).collect();
    assert!(lost.is_empty(), "the API may only grow, but these no longer hold: {lost:#?}");
    if std::env::var_os("GRAZE_REFRESH_BASELINE").is_some() {
        let lines: String = facts.iter().flat_map(|fact| [fact, "\n"]).collect();
        fs::write(&baseline, lines).unwrap();
    }
}

#[test]
fn breaks_are_seen_and_additions_pass() {
    const SOURCE: &str = "
#[derive(Clone, Copy)]
pub struct Line {
    pub a: Vec2,
}
#[non_exhaustive]
pub enum Kind {
    Ray,
}
impl Line {
    pub const fn cut(
        &self,
        at: f32,
    ) -> Self {
        *self
    }
}
impl fmt::Display for Line {}
pub fn relate(a: &Line) -> Kind {
    Kind::Ray
}";
    let facts = |source: &str| {
        describe("\npub use query::{Kind, Line, relate};", &[("query".into(), source.into())])
    };
    let passes = |(old, new): (&str, &str)| {
        assert!(SOURCE.contains(old));
        facts(SOURCE).is_subset(&facts(&SOURCE.replace(old, new)))
    };
    let breaks = [
        (", Copy", ""),
        ("pub a: Vec2,", "pub a: DVec2,"),
        ("pub a: Vec2,", "pub a: Vec2,\n    pub b: Vec2,"),
        ("pub a: Vec2,", "pub a: Vec2,\n    b: Vec2,"),
        ("pub struct", "#[non_exhaustive]\npub struct"),
        ("    Ray,", "    Beam,"),
        ("pub const fn", "pub fn"),
        ("pub const fn", "pub(crate) const fn"),
        ("&self", "&mut self"),
        ("at: f32", "at: f64"),
        ("impl fmt::Display for Line {}", ""),
        ("-> Kind", "-> Line"),
    ];
    assert_eq!(breaks.into_iter().find(|&edit| passes(edit)), None);
    let additions = [
        ("Copy", "Copy, Debug"),
        ("    Ray,", "    Ray,\n    Beam,"),
        ("at: f32", "mut place: f32"),
        ("pub fn relate", "pub const fn relate"),
        ("impl Line {", "impl Line {\n    pub const ZERO: f32 = 0.0;"),
    ];
    assert_eq!(additions.into_iter().find(|&edit| !passes(edit)), None);
}

// The compiler derives these traits from private fields, so the text does not show them.
const _: () = {
    use graze2d::{Error, Geometry, Moved, PairFinder, Shape, Tile, World};
    const fn has_the_auto_traits<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    has_the_auto_traits::<(Error, Geometry, Moved, PairFinder, Shape<'_>, Tile<'_>, World)>();
};
